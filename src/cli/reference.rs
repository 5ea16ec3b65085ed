//! `tentti reference`

use std::ffi::OsString;
use std::process::ExitCode;

use super::Failure;
use crate::reference::ALL;

/// Run a built-in task's reference solution
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tentti reference hangman\n  tentti reference sliding 4 4")]
pub struct Args {
    /// hangman, rings or sliding, and then the program's own arguments
    #[arg(
        value_name = "NAME [ARGS]",
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    words: Vec<OsString>,
}

impl Args {
    pub fn run(mut self) -> ExitCode {
        let name = self.words.remove(0);
        start(&name.to_string_lossy(), self.words)
    }
}

pub fn start(name: &str, args: Vec<OsString>) -> ExitCode {
    // One program plays both sliding tasks.
    let program = name
        .strip_suffix("-picture")
        .filter(|&base| base == "sliding");
    match ALL
        .iter()
        .find(|(known, _)| *known == program.unwrap_or(name))
    {
        Some((_, main)) => main(args),
        None => {
            let known = ALL.map(|(name, _)| name).join(", ");
            let message = format!("there is no reference `{name}`; choose one of {known}");
            Failure::usage(message).report().into()
        }
    }
}
