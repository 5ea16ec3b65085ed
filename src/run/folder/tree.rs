//! Measures and removes whatever a program has made of its folder.

use std::io;
use std::path::Path;

use super::Root;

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

/// Visits the plain files under `top`, with their sizes. What vanishes meanwhile is passed over.
pub fn walk(
    root: &Root,
    top: &Path,
    visit: &mut dyn FnMut(&Path, u64) -> io::Result<()>,
) -> io::Result<()> {
    let mut pending = vec![(top.to_owned(), 0)];
    let mut seen = 0;
    while let Some((folder, depth)) = pending.pop() {
        let entries = match root.list(&folder) {
            Err(error) if vanished(&error) => continue,
            entries => entries?,
        };
        for (path, is_folder) in entries.flatten() {
            seen += 1;
            if seen > MAX_ENTRIES || depth > MAX_DEPTH {
                return Err(io::ErrorKind::QuotaExceeded.into());
            }
            if is_folder {
                pending.push((path, depth + 1));
                continue;
            }
            match root.kind(&path) {
                Ok(Kind::File(size)) => visit(&path, size)?,
                Err(error) if !vanished(&error) => return Err(error),
                _ => {}
            }
        }
    }
    Ok(())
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
                while root.kind(&target).is_ok() {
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
