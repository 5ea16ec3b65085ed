//! Making tasks and handing them out: everything here turns files into other files.

pub mod audit;
pub mod export;
pub mod folder;
pub mod import;
pub mod scaffold;
pub mod tables;

use std::io;
use std::path::{Path, PathBuf};

use crate::task::TaskError;

#[derive(Debug, thiserror::Error)]
pub enum AuthoringError {
    #[error(transparent)]
    Task(#[from] TaskError),
    #[error("cannot {action} {}: {error}", path.display())]
    Io {
        action: &'static str,
        path: PathBuf,
        error: io::Error,
    },
    /// What was asked for cannot be done; the text says why, and what to do.
    #[error("{0}")]
    Refused(String),
}

impl AuthoringError {
    fn reading(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        Self::during("read", path.as_ref().to_owned())
    }

    fn writing(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        Self::during("write", path.as_ref().to_owned())
    }

    fn during(action: &'static str, path: PathBuf) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io {
            action,
            path,
            error,
        }
    }
}

fn put(files: &mut crate::files::Files, path: &str, contents: impl AsRef<[u8]>) {
    files.insert(path.to_owned(), contents.as_ref().into());
}
