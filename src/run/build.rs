//! Builds a submission, in the sandbox like any other run.

use std::sync::Arc;
use std::time::Duration;

use super::folder::WORK;
use super::program::Start;
use super::python::{self, Script};
use super::sources::{adapted, selections};
use super::{Ending, Feed, Launch, Limit, Outcome, Program, RunError, Runner, Toolchain};
use crate::files::{self, Files};
use crate::language::sdk::Recipe;
use crate::language::syntax::Syntax;
use crate::language::{self, Language};
use crate::message::{Message, message};
use crate::submission::Sources;
use crate::task::Limits;

/// Where in its working folder a build puts its products.
const OUT: &str = ".tentti-build";

const BUILD_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(40),
    memory_mb: 2048,
    processes: 128,
    output_kb: 4096,
    disk_mb: 256,
};

pub(super) fn build_limits(language: &Language) -> Limits {
    let times = if language.is_slow_to_build { 4 } else { 1 };
    Limits {
        cpu: BUILD_LIMITS.cpu * times,
        wall: BUILD_LIMITS.wall * times,
        ..BUILD_LIMITS
    }
}

/// The files that a build produced, or the student's error.
pub type Built = Result<Files, BuildFailure>;

#[derive(Clone, Debug, Default)]
pub struct BuildFailure {
    /// One sentence.
    pub message: Message,
    /// What the compiler printed.
    pub details: String,
    /// Whether it could go differently on another day.
    pub is_wall_timeout: bool,
    /// Whether this machine may be at fault, and not the program.
    pub is_doubtful: bool,
}

impl BuildFailure {
    pub(super) fn of(outcome: &Outcome, language: &Language) -> Self {
        let stdout = String::from_utf8_lossy(&outcome.stdout);
        let details = without_working_folder(&stdout) + &outcome.stderr;
        let message = match outcome.ending {
            Ending::Limit(Limit::Cpu | Limit::Wall) => message!("build-too-slow"),
            Ending::Limit(Limit::Memory) => message!("build-too-much-memory"),
            Ending::Limit(Limit::Disk) => message!("build-too-much-disk"),
            _ => (language.behaviour.build_failure(&details)).unwrap_or(message!("build-failed")),
        };
        Self {
            message,
            details,
            is_wall_timeout: outcome.ending == Ending::Limit(Limit::Wall),
            is_doubtful: false,
        }
    }

    pub(super) fn doubt(&mut self, why: Message) {
        (self.message, self.is_doubtful) = (why, true);
    }
}

/// Some compilers print whole paths, whose start means nothing to a student.
fn without_working_folder(printed: &str) -> String {
    let folder = format!("/{WORK}/");
    let words = printed.split_inclusive(char::is_whitespace);
    let shorten = |word| str::split_once(word, &folder).map_or(word, |split| split.1);
    words.map(shorten).collect()
}

impl Runner {
    /// `for_functions` prepares a Python program for function cases too.
    pub fn build(
        &mut self,
        sources: &Sources,
        toolchain: &Arc<Toolchain>,
        for_functions: bool,
    ) -> Result<Built, RunError> {
        let unreadable =
            |path: &String| (sources.language.behaviour).unreadable(path, sources.files.get(path)?);
        if let Some(message) =
            unreadable(&sources.student_file).or_else(|| unreadable(&sources.main))
        {
            return Ok(Err(BuildFailure {
                message,
                ..BuildFailure::default()
            }));
        }
        if sources.language.has_launcher {
            return self.precompile(sources, toolchain, for_functions);
        }
        if let Some(project) = &sources.language.project {
            return self.build_project(project, sources, toolchain);
        }
        if sources.language.sdk.is_some() {
            return self.build_with_sdk(sources, toolchain);
        }
        if sources.language.build.is_empty() {
            return Ok(Ok(Files::new()));
        }
        Ok(self.compile(sources, toolchain)?.map(|(files, _)| files))
    }

    /// Builds with the language's checking flags. Returns the program and the compiler's warnings.
    pub fn build_checked(
        &mut self,
        sources: &Sources,
        unchecked: &Program,
    ) -> Result<Option<(Program, String)>, RunError> {
        let toolchain = unchecked.toolchain.clone();
        let harness = unchecked.driving.as_ref().map(|driving| &*driving.harness);
        let mut sources = harness.unwrap_or(sources).clone();
        let language = &mut sources.language;
        let checking = language.behaviour.checking_flags(&language.flags);
        language
            .flags
            .extend(checking.iter().map(|&flag| flag.to_owned()));
        let built = self.compile(&sources, &toolchain)?.ok();
        Ok(built.map(|(files, warnings)| {
            (
                Program::from_sources(&sources, toolchain, files, None),
                warnings,
            )
        }))
    }

    /// Returns the products and what the compiler printed, or the first attempt's failure.
    fn compile(
        &mut self,
        sources: &Sources,
        toolchain: &Arc<Toolchain>,
    ) -> Result<Result<(Files, String), BuildFailure>, RunError> {
        let sources = &adapted(sources);
        let extra = super::plain::unbuffering_source(&sources.language.name);
        let mut failure = None;
        for mut selection in selections(sources) {
            let mut files = sources.files.clone();
            if let Some((name, source)) = &extra {
                selection.push(name);
                files.insert(name.clone(), source.as_bytes().into());
            }
            let command = expand(&sources.language.build, sources, &selection, toolchain);
            let command = command.iter().map(|word| word.replace("{out}", OUT));
            let start = Start::Command(command.collect());
            let compiler = Program::new(toolchain.clone(), sources.language.clone(), files, start);
            let placeholder = format!("{OUT}/.keep");
            let launch = Launch {
                input: Feed::Piped(Vec::new()),
                files: Files::from([(placeholder.clone(), Arc::default())]),
                limits: build_limits(&sources.language),
                collect: vec![OUT.into()],
                is_build: true,
                ..Launch::default()
            };
            let mut outcome = self.run_compiler(&compiler, launch)?;
            if outcome.ending == Ending::Exited(0) {
                outcome.files.remove(&placeholder);
                let products = outcome.files.into_iter().filter_map(|(path, bytes)| {
                    Some((path.strip_prefix(OUT)?.strip_prefix('/')?.to_owned(), bytes))
                });
                return Ok(Ok((products.collect(), outcome.stderr)));
            }
            failure.get_or_insert_with(|| BuildFailure::of(&outcome, &sources.language));
            if matches!(outcome.ending, Ending::Limit(_)) {
                break;
            }
        }
        Ok(Err(failure.unwrap_or_default()))
    }

    fn precompile(
        &mut self,
        sources: &Sources,
        toolchain: &Arc<Toolchain>,
        for_functions: bool,
    ) -> Result<Built, RunError> {
        let start = Start::Python(Script::compiler(sources, for_functions));
        let (language, files) = (sources.language.clone(), sources.files.clone());
        let launch = Launch {
            input: Feed::Piped(Vec::new()),
            limits: BUILD_LIMITS,
            collect: python::COMPILED.map(Into::into).into(),
            ..Launch::default()
        };
        let outcome = self.run(
            &Program::new(toolchain.clone(), language, files, start),
            launch,
        )?;
        match outcome.ending {
            Ending::Exited(0) => Ok(Ok(outcome.files)),
            Ending::Exited(python::BAD_SOURCE) | Ending::Limit(_) => {
                Ok(Err(BuildFailure::of(&outcome, &sources.language)))
            }
            _ => Err(RunError::Start(outcome.stderr)),
        }
    }

    /// Builds and runs a correct program. If that fails too, a student's failure proves nothing.
    pub fn test_toolchain(
        &mut self,
        language: &Language,
        toolchain: &Arc<Toolchain>,
    ) -> Result<(), RunError> {
        let known = (language::builtin().into_iter()).find(|known| known.name == language.name);
        let Some(((name, source), language)) =
            known.and_then(|known| Some((known.smallest_program?, known)))
        else {
            return Ok(());
        };
        let sources = Sources::of_one_file(name, source, language.clone());
        let details = match self.build(&sources, toolchain, false)? {
            Err(failure) => failure.details,
            Ok(built) => {
                let program = Program::from_sources(&sources, toolchain.clone(), built, None);
                let input = Feed::Piped(Vec::new());
                let launch = Launch {
                    input,
                    ..Launch::default()
                };
                let outcome = self.run(&program, launch)?;
                if outcome.ending == Ending::Exited(0) && outcome.stdout.is_empty() {
                    return Ok(());
                }
                BuildFailure::of(&outcome, &language).details
            }
        };
        Err(RunError::Machine(message!(
            "run-broken-toolchain",
            language = language.name,
            hint = language.install_hint,
            details = details.chars().take(1000).collect::<String>(),
        )))
    }
}

impl Program {
    /// `prelude` is Python source for the namespace of the student's file.
    pub fn from_sources(
        sources: &Sources,
        toolchain: Arc<Toolchain>,
        built: Files,
        prelude: Option<&str>,
    ) -> Self {
        let (language, files) = (sources.language.clone(), sources.files.clone());
        let support = sources.support.clone();
        if language.has_launcher {
            let start = Start::Python(Script::new(sources, built, prelude));
            return Self {
                support,
                ..Self::new(toolchain, language, files, start)
            };
        }
        if let Some(project) = &language.project {
            return Self::of_project(project, sources, &toolchain, built);
        }
        // A script is its own build. A compiled program may read its folder as it was handed in.
        let adapted = adapted(sources);
        let all: Vec<_> = (files.keys().map(String::as_str))
            .filter(|path| language.claims(path))
            .collect();
        let recipe = Recipe::of(&language, &adapted.files, &adapted.main);
        let run = recipe.as_ref().map_or(&language.run, |recipe| &recipe.run);
        let start = Start::Command(expand(run, &adapted, &all, &toolchain));
        let files = if language.build.is_empty() {
            adapted.files
        } else {
            files
        };
        Self {
            built,
            support,
            ..Self::new(toolchain, language, files, start)
        }
    }
}

/// Fills in what the sources decide. `{out}`, `{tmp}` and `{memory_mb}` wait for the run.
fn expand(
    template: &[String],
    sources: &Sources,
    selection: &[&str],
    toolchain: &Toolchain,
) -> Vec<String> {
    let language = &sources.language;
    let mut words = Vec::new();
    for (index, word) in template.iter().enumerate() {
        match word.as_str() {
            "{flags}" => words.extend(language.flags.iter().cloned()),
            "{sources}" => words.extend(selection.iter().map(|path| as_operand(path))),
            "{main}" => words.push(as_operand(&sources.main)),
            _ if index == 0 && !word.contains('{') => words.push(toolchain.resolve(word)),
            _ if word.contains("{class}") => {
                let word = word.replace("{class}", &main_class(sources));
                words.push(word.replace("{main}", &sources.main));
            }
            _ => words.push(word.replace("{main}", &sources.main)),
        }
    }
    words
}

/// A student's file name must not pass for an option or a response file.
fn as_operand(path: &str) -> String {
    if path.starts_with(['-', '@', '/']) {
        format!("./{path}")
    } else {
        path.to_owned()
    }
}

/// The class that holds `main`, which need not be the one that the file is named after.
fn main_class(sources: &Sources) -> String {
    let bytes = sources.files.get(&sources.main);
    let syntax = Syntax::read(bytes.map_or(&[], |bytes| bytes), &sources.language);
    syntax.main_class(files::stem(&sources.main))
}
