//! A cell's files, seen from the grader.
//!
//! ```text
//! launcher/   our Python launcher       read-only to the program
//! program/    what the build produced   read-only to the program
//! case/       emptied for every run: work/, tmp/, and the job and reply files
//! ```

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::files::Files;

pub const LAUNCHER: &str = "launcher";
pub const PROGRAM: &str = "program";
pub const CASE: &str = "case";
pub const WORK: &str = "case/work";
pub const TEMPORARY: &str = "case/tmp";
pub const JOB: &str = "case/job";
pub const REPLY: &str = "case/reply";

/// More files than this count as a full disk, however small they are.
pub const MAX_ENTRIES: usize = 10_000;
/// Deeper folders count as a full disk too: their paths would grow too long to measure.
const MAX_DEPTH: usize = 64;

pub struct Folder {
    outside: PathBuf,
    inside: PathBuf,
    /// The user that the program runs as, if it is not ours.
    #[cfg_attr(not(unix), allow(dead_code))]
    owner: Option<u32>,
    installed_program: Option<u64>,
    has_launcher: bool,
    /// What we laid in `case/` is not charged to the program.
    laid_bytes: u64,
}

impl Folder {
    /// `outside` and `inside` are the same folder, as we and as the program reach it.
    pub fn new(outside: PathBuf, inside: PathBuf, owner: Option<u32>) -> Self {
        Self {
            outside,
            inside,
            owner,
            installed_program: None,
            has_launcher: false,
            laid_bytes: 0,
        }
    }

    pub fn create_layout(root: &Path) -> io::Result<()> {
        let mut parts = [LAUNCHER, PROGRAM, CASE].into_iter();
        parts.try_for_each(|part| fs::create_dir(root.join(part)))
    }

    /// The path of `part` as the program sees it.
    pub fn inside(&self, part: &str) -> String {
        let path: PathBuf = self.inside.iter().chain(Path::new(part)).collect();
        path.to_string_lossy().into_owned()
    }

    pub fn install_launcher(&mut self, modules: &[(&str, &str)]) -> io::Result<()> {
        if !self.has_launcher {
            for (name, source) in modules {
                self.write(&format!("{LAUNCHER}/{name}"), source.as_bytes())?;
            }
            self.has_launcher = true;
        }
        Ok(())
    }

    /// Replaces the last program's build, unless it is this same one.
    pub fn install_program(&mut self, id: u64, built: &Files) -> io::Result<()> {
        if self.installed_program != Some(id) {
            self.installed_program = None;
            empty(&self.outside.join(PROGRAM))?;
            for (path, bytes) in built {
                self.write(&format!("{PROGRAM}/{path}"), bytes)?;
            }
            self.installed_program = Some(id);
        }
        Ok(())
    }

    /// Makes a fresh working folder of `files`, with `overlay` laid over them.
    pub fn reset_case(&mut self, files: &Files, overlay: &Files) -> io::Result<()> {
        empty(&self.outside.join(CASE))?;
        self.laid_bytes = 0;
        self.create_folder(&self.outside.join(WORK))?;
        self.create_folder(&self.outside.join(TEMPORARY))?;
        let nests = |inner: &str, outer: &str| Path::new(inner).starts_with(outer);
        let covered = |path: &str| (overlay.keys()).any(|top| nests(path, top) || nests(top, path));
        let uncovered = files.iter().filter(|(path, _)| !covered(path));
        for (path, bytes) in uncovered.chain(overlay) {
            self.lay(&format!("{WORK}/{path}"), bytes)?;
        }
        Ok(())
    }

    /// Adds a file under `case/`.
    pub fn lay(&mut self, part: &str, bytes: &[u8]) -> io::Result<()> {
        self.laid_bytes += bytes.len() as u64;
        self.write(part, bytes)
    }

    fn write(&self, part: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.outside.join(part);
        let mut options = File::options();
        options.write(true).create_new(true);
        // Any file may be the one that a command starts.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
        let mut file = options.open(&path).or_else(|error| match path.parent() {
            Some(parent) if error.kind() == io::ErrorKind::NotFound => {
                self.create_folder(parent)?;
                options.open(&path)
            }
            _ => Err(error),
        })?;
        #[cfg(unix)]
        if self.owner.is_some() {
            std::os::unix::fs::fchown(&file, self.owner, self.owner)?;
        }
        file.write_all(bytes)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path).or_else(|error| match path.parent() {
            Some(parent) if error.kind() == io::ErrorKind::NotFound => {
                self.create_folder(parent)?;
                fs::create_dir(path)
            }
            _ => Err(error),
        })?;
        #[cfg(unix)]
        if self.owner.is_some() {
            std::os::unix::fs::lchown(path, self.owner, self.owner)?;
        }
        Ok(())
    }

    /// The bytes that the program has added. A tree that cannot be measured counts as endless.
    pub fn bytes_used(&self) -> u64 {
        let mut total = 0u64;
        let walked = walk(&self.outside.join(CASE), &mut |_, metadata| {
            total = total.saturating_add(metadata.len());
            Ok(())
        });
        walked.map_or(u64::MAX, |()| total.saturating_sub(self.laid_bytes))
    }

    /// Reads the plain files at and under `base/path`, keyed from `path` on. Call it only once
    /// the program has ended: the checks against links would race with it.
    pub fn collect(&self, base: &str, path: &str, into: &mut Files) -> io::Result<()> {
        let mut top = self.outside.clone();
        for part in Path::new(base).iter().chain(Path::new(path)) {
            top.push(part);
            if !(top.symlink_metadata()).is_ok_and(|found| found.is_file() || found.is_dir()) {
                return Ok(());
            }
        }
        let base = self.outside.join(base);
        let mut add = |file: &Path| {
            let key = file.strip_prefix(&base).unwrap_or(file).to_string_lossy();
            let bytes = fs::read(file).or_else(|_| {
                make_accessible(file);
                fs::read(file)
            })?;
            into.insert(key.replace(std::path::MAIN_SEPARATOR, "/"), bytes.into());
            Ok(())
        };
        if top.is_file() {
            add(&top)
        } else {
            walk(&top, &mut |file, _| add(file))
        }
    }
}

/// Visits the plain files under `root`. What vanishes meanwhile is passed over.
fn walk(
    root: &Path,
    visit: &mut dyn FnMut(&Path, &fs::Metadata) -> io::Result<()>,
) -> io::Result<()> {
    let mut pending = vec![(root.to_owned(), 0)];
    let mut seen = 0;
    while let Some((folder, depth)) = pending.pop() {
        let entries = match fs::read_dir(folder) {
            Err(error) if vanished(&error) => continue,
            entries => entries?,
        };
        for entry in entries.flatten() {
            seen += 1;
            if seen > MAX_ENTRIES || depth > MAX_DEPTH {
                return Err(io::ErrorKind::QuotaExceeded.into());
            }
            match entry.metadata() {
                Ok(metadata) if metadata.is_dir() => pending.push((entry.path(), depth + 1)),
                Ok(metadata) if metadata.is_file() => visit(&entry.path(), &metadata)?,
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

/// Removes all that is in `root`, whatever its permissions. Folders are hoisted to the top, so
/// no depth of nesting can overflow the stack or a path.
pub fn empty(root: &Path) -> io::Result<()> {
    let mut pending = vec![root.to_owned()];
    let mut hoisted = 0u64;
    while let Some(folder) = pending.pop() {
        make_accessible(&folder);
        for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
            let path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(&path).or_else(|_| fs::remove_dir(&path))?;
            } else if fs::remove_dir(&path).is_ok() {
                continue;
            } else if folder == root {
                pending.push(path);
            } else {
                let mut target = root.to_owned();
                while target.symlink_metadata().is_ok() {
                    hoisted += 1;
                    target = root.join(hoisted.to_string());
                }
                make_accessible(&path);
                fs::rename(path, &target)?;
                pending.push(target);
            }
        }
        if folder != root {
            fs::remove_dir(folder)?;
        }
    }
    Ok(())
}

/// A failure shows in the access that follows.
fn make_accessible(path: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755));
    #[cfg(not(unix))]
    let _ = path;
}
