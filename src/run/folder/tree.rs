//! Measures and removes whatever a program has made of its folder.

use std::io;
use std::path::{Path, PathBuf};

use super::system::{Root, Stamp};

/// More files than this count as a full disk, however small they are.
pub const MAX_ENTRIES: usize = 10_000;
/// Deeper folders count as a full disk too: their paths would grow too long to measure.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Folder,
    /// With its size.
    File(u64),
    Other,
}

impl Kind {
    pub fn file_size(self) -> Option<u64> {
        match self {
            Self::File(size) => Some(size),
            _ => None,
        }
    }
}

#[derive(PartialEq)]
pub struct Status {
    pub kind: Kind,
    /// Its identity, owner, mode and times of change, as far as the system has them.
    pub stamp: Stamp,
}

/// All that is under `top`. What vanishes meanwhile is passed over.
pub fn survey(root: &Root, top: &Path) -> io::Result<Vec<(PathBuf, Status)>> {
    let mut pending = vec![(top.to_owned(), 0)];
    let mut found = Vec::new();
    while let Some((folder, depth)) = pending.pop() {
        let entries = match root.list(&folder) {
            Err(error) if vanished(&error) => continue,
            entries => entries?,
        };
        for (path, _) in entries.flatten() {
            if found.len() >= MAX_ENTRIES || depth > MAX_DEPTH {
                return Err(io::ErrorKind::QuotaExceeded.into());
            }
            let status = match root.status(&path) {
                Err(error) if vanished(&error) => continue,
                status => status?,
            };
            if status.kind == Kind::Folder {
                pending.push((path.clone(), depth + 1));
            }
            found.push((path, status));
        }
    }
    Ok(found)
}

fn vanished(error: &io::Error) -> bool {
    use io::ErrorKind::{NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory)
}

/// Removes all that is in `top`, whatever its permissions. Folders are hoisted to the top, so
/// no depth of nesting can overflow the stack or a path.
pub fn empty(root: &Root, top: &Path) -> io::Result<()> {
    let mut pending = vec![top.to_owned()];
    let mut hoisted = 0u64;
    while let Some(folder) = pending.pop() {
        root.make_accessible(&folder);
        for (path, is_folder) in root.list(&folder)?.collect::<io::Result<Vec<_>>>()? {
            if !is_folder {
                root.remove_file(&path)?;
            } else if root.remove_folder(&path).is_ok() {
                continue;
            } else if folder == top {
                pending.push(path);
            } else {
                let mut target = top.to_owned();
                while root.status(&target).is_ok() {
                    hoisted += 1;
                    target = top.join(hoisted.to_string());
                }
                root.make_accessible(&path);
                root.rename(&path, &target)?;
                pending.push(target);
            }
        }
        if folder != top {
            root.remove_folder(&folder)?;
        }
    }
    Ok(())
}
