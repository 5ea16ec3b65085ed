//! A program that is ready to start.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::driven::Driving;
use super::python::Script;
use super::{Launch, RunError, Toolchain};
use crate::files::Files;
use crate::language::Language;
use crate::language::syntax::{Class, Syntax};

#[derive(Clone, Debug)]
pub struct Program {
    /// Tells a cell whether it already holds this program's build.
    pub(super) id: u64,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) language: Language,
    /// Copied to the working folder of each run.
    pub(super) files: Files,
    /// Those of `files` that are the task's own.
    pub(super) support: BTreeSet<String>,
    pub(super) built: Files,
    pub(super) start: Start,
    pub(super) driving: Option<Driving>,
}

#[derive(Clone, Debug)]
pub(super) enum Start {
    /// `{out}` in a word stands for the folder that holds the build.
    Command(Vec<String>),
    Python(Script),
}

impl Program {
    pub(super) fn new(
        toolchain: Arc<Toolchain>,
        language: Language,
        files: Files,
        start: Start,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            toolchain,
            language,
            files,
            support: BTreeSet::new(),
            built: Files::new(),
            driving: None,
            start,
        }
    }

    /// A built-in reference, which is this very executable.
    pub fn reference(name: &str) -> Result<Self, RunError> {
        let executable = std::env::current_exe()?;
        let command = [&executable.to_string_lossy(), "reference", name];
        let toolchain = Toolchain::of_executable(executable.clone());
        let start = Start::Command(command.map(str::to_owned).into());
        let language = Language::default();
        Ok(Self::new(toolchain.into(), language, Files::new(), start))
    }

    /// Any command, run in a copy of `files`.
    pub fn command(words: &[String], files: Files) -> Result<Self, RunError> {
        let (toolchain, language, command) = Toolchain::of_command(words, &files)?;
        let start = Start::Command(command);
        Ok(Self::new(toolchain.into(), language, files, start))
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// What its build produced.
    pub fn built(&self) -> &Files {
        &self.built
    }

    pub fn is_compiled(&self) -> bool {
        !self.built.is_empty() && !self.language.has_launcher
    }

    /// The contents of its source files.
    pub fn sources(&self) -> impl Iterator<Item = &[u8]> {
        let sources = self
            .files
            .iter()
            .filter(|(path, _)| self.language.claims(path));
        sources.map(|(_, bytes)| &**bytes)
    }

    /// Its source files as one text, without their comments, or a script that it does not import.
    pub fn code(&self) -> String {
        let sources = self
            .files
            .iter()
            .filter(|(path, _)| self.language.claims(path));
        let mut waiting: Vec<_> = sources
            .map(|(path, bytes)| (path, Syntax::read(bytes, &self.language)))
            .collect();
        let mut others: Vec<_> = match &self.start {
            Start::Python(script) => waiting
                .extract_if(.., |(path, _)| **path != script.main)
                .collect(),
            Start::Command(_) => Vec::new(),
        };
        let mut code = String::new();
        while let Some((_, syntax)) = waiting.pop() {
            waiting
                .extend(others.extract_if(.., |(path, _)| syntax.may_load(path, &self.language)));
            let mut copied = 0;
            for comment in syntax
                .tokens
                .iter()
                .filter(|token| token.class == Class::Comment)
            {
                code += &syntax.text[copied..comment.range.start];
                copied = comment.range.end;
            }
            code.extend([&syntax.text[copied..], "\n"]);
        }
        code
    }

    /// The same program with `files` beside its build, if it has one.
    pub fn with_resources(&self, files: &Files) -> Self {
        if self.built.is_empty() {
            return self.clone();
        }
        let Self {
            toolchain,
            language,
            files: own,
            support,
            built,
            start,
            ..
        } = self.clone();
        let mut resources = files.clone();
        // A file may lie above the working folder, but none above the build.
        resources.retain(|path, _| {
            crate::files::stays_inside(&path.replace('\\', "_"))
                && crate::files::is_free(&built, path)
        });
        resources.extend(built);
        Self {
            built: resources,
            support,
            ..Self::new(toolchain, language, own, start)
        }
    }

    /// The working folder of one run. A file that the run is to write is not there from the
    /// student's own try at home, which would pass for its work or spoil it.
    pub(super) fn files_for(&self, launch: &Launch) -> Files {
        let is_in = |inner: &str, outer: &str| Path::new(inner).starts_with(outer);
        let overlap = |one: &str, other: &str| is_in(one, other) || is_in(other, one);
        let mut files = self.files.clone();
        let is_covered = |path: &str| launch.files.keys().any(|given| overlap(path, given));
        let mut emptied = Vec::new();
        files.retain(|path, _| {
            let is_written = launch.collect.iter().any(|written| overlap(path, written));
            let is_left_over = is_written && !self.support.contains(path);
            // At home its folder is there, so the program need not make that.
            let is_target = |folder: &&str| {
                (launch.collect.iter()).any(|written| written != folder && is_in(written, folder))
            };
            let folders = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
            let mut kept = folders.filter(|_| is_left_over).filter(is_target);
            emptied.extend(kept.next().map(|folder| format!("{folder}/")));
            !is_left_over && !is_covered(path)
        });
        emptied.retain(|folder| !is_covered(folder));
        files.extend(emptied.into_iter().map(|folder| (folder, Arc::default())));
        files.extend(launch.files.clone());
        files
    }

    /// Only then are its prompts known to be on standard output.
    pub fn has_launcher(&self) -> bool {
        matches!(self.start, Start::Python(_))
    }

    /// The launcher's `input` prompts there, but `getpass` and a child do so on the error stream.
    pub fn prompts_on_stdout(&self) -> bool {
        let mut code = (self.files.iter()).filter(|(path, _)| self.language.claims(path));
        let may_prompt_elsewhere = |source: &str| {
            ["getpass", "subprocess", "system(", "os.exec"]
                .iter()
                .any(|word| source.contains(word))
        };
        self.has_launcher()
            && !code.any(|(_, bytes)| may_prompt_elsewhere(&String::from_utf8_lossy(bytes)))
    }

    /// What starts the launcher: the language's command without the file.
    pub(super) fn interpreter(&self) -> Vec<String> {
        let mut words = self.language.run.clone();
        words.pop();
        if let Some(tool) = words.first_mut() {
            *tool = self.toolchain.resolve(tool);
        }
        words
    }
}
