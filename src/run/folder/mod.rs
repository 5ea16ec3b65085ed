//! A cell's files, seen from the grader.
//!
//! ```text
//! launcher/   our Python launcher                           read-only to the program
//! program/    what the build produced, or the Python job    read-only to the program
//! case/       emptied for every run: work/, tmp/ and the reply
//! ```

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod tree;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

pub use system::Root;
#[cfg(target_os = "linux")]
pub use tree::MAX_ENTRIES;

use crate::files::Files;
use tree::Kind;

pub const LAUNCHER: &str = "launcher";
pub const PROGRAM: &str = "program";
pub const JOB: &str = "program/job";
pub const CASE: &str = "case";
pub const WORK: &str = "case/work";
pub const TEMPORARY: &str = "case/tmp";
pub const REPLY: &str = "case/reply";

pub struct Folder {
    root: Root,
    inside: PathBuf,
    installed_program: Option<u64>,
    /// Kept open, since writing over it costs far less than making it anew.
    job: Option<File>,
    has_launcher: bool,
    /// What we laid in `case/` is not charged to the program.
    laid_bytes: u64,
}

impl Folder {
    /// `inside` is the path by which the program reaches `root`.
    pub fn new(root: Root, inside: PathBuf) -> Self {
        Self {
            root,
            inside,
            installed_program: None,
            job: None,
            has_launcher: false,
            laid_bytes: 0,
        }
    }

    /// Removes all that is in the folder, whatever a program has done to it.
    pub fn empty(&mut self) -> io::Result<()> {
        self.job = None;
        tree::empty(&self.root, Path::new("."))
    }

    pub fn create_layout(root: &Path) -> io::Result<()> {
        let mut parts = [LAUNCHER, PROGRAM, CASE].into_iter();
        parts.try_for_each(|part| std::fs::create_dir(root.join(part)))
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
            (self.installed_program, self.job) = (None, None);
            tree::empty(&self.root, Path::new(PROGRAM))?;
            for (path, bytes) in built {
                self.write(&format!("{PROGRAM}/{path}"), bytes)?;
            }
            self.installed_program = Some(id);
        }
        Ok(())
    }

    /// Makes a fresh working folder of `files`, with `overlay` laid over them.
    pub fn reset_case(&mut self, files: &Files, overlay: &Files) -> io::Result<()> {
        tree::empty(&self.root, Path::new(CASE))?;
        self.laid_bytes = 0;
        self.root.create_folder(Path::new(WORK))?;
        self.root.create_folder(Path::new(TEMPORARY))?;
        let nests = |inner: &str, outer: &str| Path::new(inner).starts_with(outer);
        let covered = |path: &str| (overlay.keys()).any(|top| nests(path, top) || nests(top, path));
        let uncovered = files.iter().filter(|(path, _)| !covered(path));
        for (path, bytes) in uncovered.chain(overlay) {
            self.laid_bytes += bytes.len() as u64;
            self.write(&format!("{WORK}/{path}"), bytes)?;
        }
        Ok(())
    }

    /// Leaves nothing of the last job, which may have held a hidden case's arguments.
    pub fn set_job(&mut self, bytes: &[u8]) -> io::Result<()> {
        let job = match &mut self.job {
            Some(job) => job,
            none => none.insert(self.root.create_file(Path::new(JOB))?),
        };
        job.rewind()?;
        job.write_all(bytes)?;
        job.set_len(bytes.len() as u64)
    }

    fn write(&self, part: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.with_parents(Path::new(part), Root::create_file)?;
        file.write_all(bytes)
    }

    fn with_parents<T>(
        &self,
        path: &Path,
        create: fn(&Root, &Path) -> io::Result<T>,
    ) -> io::Result<T> {
        create(&self.root, path).or_else(|error| match path.parent() {
            Some(parent) if error.kind() == io::ErrorKind::NotFound => {
                self.with_parents(parent, Root::create_folder)?;
                create(&self.root, path)
            }
            _ => Err(error),
        })
    }

    /// The bytes that the program has added. A tree that cannot be measured counts as endless.
    pub fn bytes_used(&self) -> u64 {
        let mut total = 0u64;
        let walked = tree::walk(&self.root, Path::new(CASE), &mut |_, size| {
            total = total.saturating_add(size);
            Ok(())
        });
        walked.map_or(u64::MAX, |()| total.saturating_sub(self.laid_bytes))
    }

    /// Reads the plain files at and under `base/path`, keyed from `path` on. Call it only once
    /// the program has ended: the checks against links would race with it.
    pub fn collect(&self, base: &str, path: &str, into: &mut Files) -> io::Result<()> {
        let (mut top, mut kind) = (PathBuf::new(), Kind::Folder);
        for part in Path::new(base).iter().chain(Path::new(path)) {
            top.push(part);
            kind = self.root.kind(&top).unwrap_or(Kind::Other);
            if kind == Kind::Other {
                return Ok(());
            }
        }
        let mut add = |file: &Path, size| {
            let opened = self.root.open_file(file).or_else(|_| {
                self.root.make_accessible(file);
                self.root.open_file(file)
            })?;
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(size as usize)?;
            opened.take(size).read_to_end(&mut bytes)?;
            let key = file.strip_prefix(base).unwrap_or(file).to_string_lossy();
            into.insert(key.replace(std::path::MAIN_SEPARATOR, "/"), bytes.into());
            Ok(())
        };
        match kind {
            Kind::File(size) => add(&top, size),
            _ => tree::walk(&self.root, &top, &mut add),
        }
    }
}
