//! Exit codes, and the errors that end a command.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// What was checked is wrong.
    Failed = 1,
    /// Bad usage or a bad task.
    Usage = 2,
    /// Something could not be graded.
    Ungraded = 3,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

#[derive(Debug)]
pub struct Failure {
    exit: Exit,
    cause: Box<dyn Error + Send + Sync>,
}

impl Failure {
    /// The user asked for something impossible, or the task is bad.
    pub fn usage(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self {
            exit: Exit::Usage,
            cause: cause.into(),
        }
    }

    /// We could not do what was asked.
    pub fn grader(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self {
            exit: Exit::Ungraded,
            cause: cause.into(),
        }
    }

    pub fn report(self) -> Exit {
        let reader_left = (self.cause.downcast_ref::<io::Error>())
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if !reader_left {
            // A message may quote a file's name or contents, which must not drive the terminal.
            let message = self.cause.to_string();
            let message = message.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
            let message = message.strip_prefix("error: ").unwrap_or(&message);
            let _ = writeln!(io::stderr(), "error: {}", message.trim_end());
        }
        self.exit
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::grader(error)
    }
}
