//! Writes files so that nothing is overwritten by accident or left half-written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::AuthoringError;
use crate::files::Files;

/// Writes `files` into a folder that is new or empty. `programs` are made executable.
pub fn create(folder: &Path, files: &Files, programs: &[&str]) -> Result<(), AuthoringError> {
    let existed = folder.symlink_metadata().is_ok();
    if existed && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(occupied(folder));
    }
    let written = files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        let is_program = programs.contains(&name.as_str());
        write(&path, bytes, is_program).map_err(AuthoringError::writing(path))
    });
    if written.is_err() && !existed {
        let _ = fs::remove_dir_all(folder);
    }
    written
}

pub fn create_file(path: &Path, bytes: &[u8]) -> Result<(), AuthoringError> {
    if path.symlink_metadata().is_ok() {
        return Err(occupied(path));
    }
    replace(path, bytes)
}

/// Writes or replaces one file, all at once.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), AuthoringError> {
    // Through a link, so that the link stays one.
    let target = path.canonicalize().unwrap_or(path.to_owned());
    let draft = target.with_extension(format!("{}.part", std::process::id()));
    let written = write(&draft, bytes, false).and_then(|()| {
        if let Ok(old) = target.metadata() {
            fs::set_permissions(&draft, old.permissions())?;
        }
        fs::rename(&draft, &target)
    });
    if written.is_err() {
        let _ = fs::remove_file(&draft);
    }
    written.map_err(AuthoringError::writing(path))
}

fn occupied(path: &Path) -> AuthoringError {
    let path = path.display();
    AuthoringError::Refused(format!(
        "{path} already exists; remove it, or choose another name"
    ))
}

fn write(path: &Path, bytes: &[u8], is_program: bool) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_program { 0o777 } else { 0o666 });
    #[cfg(not(unix))]
    let _ = is_program;
    options
        .write(true)
        .create_new(true)
        .open(path)?
        .write_all(bytes)
}
