//! Python programs run through our launcher (`launcher/start.py`), which reads a job: compile
//! the sources, run the script, or use one of its functions.

mod imports;
mod marshal;

use std::io;

pub use imports::Imports;

use super::folder::{CASE, Folder, JOB, LAUNCHER};
use super::launch::{Feed, Launch};
use crate::files::Files;
use crate::submission::Sources;
use crate::task::Action;
use crate::value::Value;

macro_rules! modules {
    ($($name:literal),*) => {
        &[$((concat!($name, ".py"), include_str!(concat!("launcher/", $name, ".py")))),*]
    };
}

/// The first is the one that is started.
const MODULES: &[(&str, &str)] = modules![
    "start",
    "assertions",
    "fork_server",
    "functions",
    "imports",
    "keyboard",
    "libraries",
    "literal",
    "portability",
    "precompile",
    "recursion",
    "rehearsal",
    "script",
    "statements",
    "toolkits",
    "wait_marks",
    "widgets"
];

/// What the compiling job writes: the code of the script, that of each top-level statement of
/// the student's file, and the installed libraries that they import.
pub const COMPILED: [&str; 3] = [SCRIPT_CODE, STATEMENT_CODE, LIBRARIES];
const SCRIPT_CODE: &str = ".tentti-script";
const STATEMENT_CODE: &str = ".tentti-statements";
const LIBRARIES: &str = ".tentti-libraries";
pub const TRIAL_REPORT: &str = "report";
/// The compiling job's exit status when the source is at fault.
pub const BAD_SOURCE: i32 = 65;

#[derive(Clone, Debug)]
pub struct Script {
    pub(super) main: String,
    student_file: String,
    prelude: String,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Source {
        for_functions: bool,
    },
    Compiled(Files),
    /// Only imports libraries.
    Trial(Imports),
}

impl Script {
    pub fn new(sources: &Sources, built: Files, prelude: Option<&str>) -> Self {
        Self {
            main: sources.main.clone(),
            student_file: sources.student_file.clone(),
            prelude: prelude.unwrap_or_default().to_owned(),
            stage: Stage::Compiled(built),
        }
    }

    /// Compiles once for all cases, which also finds syntax errors.
    pub fn compiler(sources: &Sources, for_functions: bool) -> Self {
        Self {
            stage: Stage::Source { for_functions },
            ..Self::new(sources, Files::new(), None)
        }
    }

    pub fn trial(imports: Imports) -> Self {
        Self {
            main: String::new(),
            student_file: String::new(),
            prelude: String::new(),
            stage: Stage::Trial(imports),
        }
    }

    pub fn imports(&self, launch: &Launch) -> Imports {
        let Stage::Compiled(built) = &self.stage else {
            return Imports::default();
        };
        let listing = String::from_utf8_lossy(built.get(LIBRARIES).map_or(&[], |bytes| bytes));
        let (start, code) = match &launch.input {
            Feed::Functions { action, .. } => match action {
                Action::Code(statements) => ("functions", statements.as_str()),
                _ => ("functions", ""),
            },
            _ => ("script", ""),
        };
        Imports::new(&listing, start, [&self.prelude, code], &launch.preload)
    }

    /// Never holds an expected value.
    pub fn job(&self, launch: &Launch) -> Vec<u8> {
        let text = |text: &str| Value::Str(text.to_owned());
        let texts = |texts: &[String]| Value::List(texts.iter().map(|item| text(item)).collect());
        let env = (launch.env.iter()).map(|(name, value)| (text(name), text(value)));
        let mut job = vec![
            ("main", text(&self.main)),
            ("student_file", text(&self.student_file)),
            ("prelude", text(&self.prelude)),
            ("argv", texts(&launch.args)),
            ("env", Value::Dict(env.collect())),
        ];
        let code =
            |built: &Files, name| Value::Bytes(built.get(name).map_or(vec![], |b| b.to_vec()));
        match (&self.stage, &launch.input) {
            (Stage::Source { for_functions }, _) => job.extend([
                ("kind", text("compile")),
                ("script_path", text(SCRIPT_CODE)),
                ("statements_path", text(STATEMENT_CODE)),
                ("libraries_path", text(LIBRARIES)),
                ("for_functions", Value::Bool(*for_functions)),
                ("bad_source", Value::Int(BAD_SOURCE.to_string())),
            ]),
            (Stage::Trial(imports), _) => job.extend([
                ("kind", text("libraries")),
                ("shared", texts(&imports.shared)),
                ("others", texts(&imports.others)),
                ("report", text(TRIAL_REPORT)),
            ]),
            (
                Stage::Compiled(built),
                Feed::Functions {
                    action,
                    input,
                    count,
                },
            ) => {
                let (kind, source, args) = match action {
                    Action::Call { function, args } => ("call", function, args.clone()),
                    Action::Eval(expression) => ("eval", expression, Vec::new()),
                    Action::Code(statements) => ("code", statements, Vec::new()),
                };
                job.extend([
                    ("kind", text(kind)),
                    ("module", text(module_name(&self.student_file))),
                    ("source", text(source)),
                    ("args", Value::List(args)),
                    ("input", texts(input)),
                    ("read_mark", text(super::READ_MARK)),
                    ("count", Value::Int(count.to_string())),
                    ("code", code(built, STATEMENT_CODE)),
                ]);
            }
            (Stage::Compiled(built), _) => {
                job.extend([("kind", text("script")), ("code", code(built, SCRIPT_CODE))]);
            }
        }
        let entries = job.into_iter().map(|(key, value)| (text(key), value));
        marshal::dumps(&Value::Dict(entries.collect()))
    }
}

/// Never `__main__`, so that a guarded main part stays still.
fn module_name(file: &str) -> &str {
    Some(crate::files::stem(file))
        .filter(|&stem| stem != "__main__")
        .unwrap_or("main")
}

/// `python` is the interpreter with its options.
pub fn launcher_command(
    python: &[String],
    mode: &str,
    folder: &mut Folder,
) -> io::Result<Vec<String>> {
    folder.install_launcher(MODULES)?;
    let start = folder.inside(&format!("{LAUNCHER}/{}", MODULES[0].0));
    let (case, job) = (folder.inside(CASE), folder.inside(JOB));
    Ok([python, &[start, mode.into(), case, job]].concat())
}
