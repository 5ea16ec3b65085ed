//! Builds code of ours, and has a program's runtime load it beside the program.

use super::program::Start;
use super::{Program, RunError, Runner};
use crate::files::{Files, stem};
use crate::language::Language;
use crate::submission::Sources;

/// Where among the program's build the addon's lies.
const FOLDER: &str = "tentti/";

pub struct Addon {
    /// Its file's name and text.
    pub source: (&'static str, &'static str),
    pub build_flag: Option<&'static str>,
    /// The command that starts the programs that it is for.
    pub runtime: &'static str,
    /// What has the runtime load it: an option, or a file beside the build.
    pub option: Option<&'static str>,
    pub resource: Option<(&'static str, &'static str)>,
}

impl Runner {
    /// The program stays as it is if the addon is not for it, or its compiler is too old for that.
    pub fn with_addon(&mut self, program: &Program, addon: &Addon) -> Result<Program, RunError> {
        let (name, text) = addon.source;
        let is_for_it = program.is_compiled()
            && program.language.claims(name)
            && matches!(&program.start, Start::Command(words)
                if words.first().is_some_and(|first| stem(first) == addon.runtime));
        if !is_for_it {
            return Ok(program.clone());
        }
        let language = Language {
            flags: addon.build_flag.map(str::to_owned).into_iter().collect(),
            ..program.language.clone()
        };
        let sources = Sources::of_one_file(name, text, language);
        let Ok(built) = self.build(&sources, &program.toolchain, false)? else {
            return Ok(program.clone());
        };
        let place = |path: String| format!("{FOLDER}{}", path.trim_start_matches(FOLDER));
        let mut files: Files = built
            .into_iter()
            .map(|(path, bytes)| (place(path), bytes))
            .collect();
        files.extend(
            addon
                .resource
                .map(|(path, text)| (path.into(), text.as_bytes().into())),
        );
        let mut program = program.with_resources(&files);
        if let Start::Command(words) = &mut program.start {
            words.splice(1..1, addon.option.map(str::to_owned));
        }
        Ok(program)
    }
}
