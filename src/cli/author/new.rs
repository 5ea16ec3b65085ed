//! `tentti new`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Exit, Failure, task_word};
use crate::authoring::{folder, scaffold};
use crate::files::stays_inside;
use crate::task::{Source, builtin_names};

/// Make a task from a model solution, or from a copy of another task
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tentti new greet --from greet.py\n  tentti new my-hangman --from \
        hangman"
)]
pub struct Args {
    /// The folder to make; its name is the task's name
    folder: PathBuf,
    /// Your model solution (a file or folder), or the task to copy
    #[arg(long, value_name = "MODEL|TASK")]
    from: String,
    /// The file that students hand in [default: the model's name]
    #[arg(long, value_name = "NAME")]
    file: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<Exit, Failure> {
        let name = scaffold::name_of(&self.folder);
        let is_copy = Source::find(&self.from).is_ok();
        let files = match &self.file {
            Some(_) if is_copy => {
                return Err(Failure::usage(
                    "--file goes with a model solution; in a copy, change `file` in task.toml",
                ));
            }
            Some(file) if !stays_inside(file) => {
                return Err(Failure::usage(format!(
                    "--file takes a file's name, not `{file}`"
                )));
            }
            _ if is_copy => scaffold::from_task(&name, &self.from)?,
            _ if !Path::new(&self.from).exists() => {
                let (from, builtins) = (&self.from, builtin_names().join(", "));
                return Err(Failure::usage(format!(
                    "there is no file `{from}`, and the built-in tasks are {builtins}"
                )));
            }
            file => scaffold::from_model(&name, Path::new(&self.from), file.as_deref())?,
        };
        folder::create(&self.folder, &files, &[])?;

        let task = task_word(&self.folder);
        let record = match is_copy {
            true => format!(
                "Change task.toml, then bring the answers up to date:  tentti record {task} \
                 --overwrite"
            ),
            false => {
                format!("Play the model once for each case:  tentti record {task} --interactive")
            }
        };
        writeln!(
            io::stdout(),
            "Made the task {task}. Next:\n  1. Say what to do in its statement.md.\n  2. \
             {record}\n  \
             3. Check the task:  tentti verify {task}\n  4. Make the students' copy:  tentti export {task}"
        )?;
        Ok(Exit::Success)
    }
}
