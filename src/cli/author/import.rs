//! `tentti import`

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Exit, Failure, task_word};
use crate::authoring::{import, scaffold};
use crate::files::stem;
use crate::report::{count, printable};

/// Make a task from .in files with .out or .ans, or from a Kattis package
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tentti import tests --out sums\n  tentti import hello.zip")]
pub struct Args {
    /// A folder or an archive
    source: PathBuf,
    /// The folder to make, or a task to add the .in files to [default: SOURCE-task]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Exit, Failure> {
        let usual = || format!("{}-task", stem(&scaffold::name_of(&self.source))).into();
        let folder = self.out.clone().unwrap_or_else(usual);
        let imported = import::import(&self.source, &folder)?;
        let (cases, task) = (count(imported.case_count(), "case"), task_word(&folder));
        let mut out = io::stdout().lock();
        writeln!(out, "Imported {cases} into {task}.")?;
        for note in &imported.notes {
            writeln!(out, "Note: {}", printable(note))?;
        }
        writeln!(out, "Next: tentti verify {task}")?;
        Ok(Exit::Success)
    }
}
