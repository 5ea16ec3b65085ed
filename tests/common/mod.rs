//! Runs the real binary in a temporary project.

// Each test executable uses its own share of these helpers.
#![allow(dead_code)]

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

pub const TENTTI: &str = env!("CARGO_BIN_EXE_tentti");

/// The interpreter behind `TENTTI_PYTHON` or `python3`, which may be a slow shim.
pub static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let mut python = Command::new(std::env::var_os("TENTTI_PYTHON").unwrap_or("python3".into()));
    let found = python
        .args(["-c", "import sys; print(sys.executable)"])
        .unwrap();
    String::from_utf8(found.stdout).unwrap().trim().to_owned()
});

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An empty folder to work in, with a cache of its own.
pub struct Project {
    folder: TempDir,
    cache: TempDir,
}

impl Project {
    pub fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            cache: TempDir::new().unwrap(),
        }
    }

    /// A project whose folder `task` holds a task with these tables.
    pub fn with_task(tables: &str) -> Self {
        let project = Self::new();
        project.write(
            "task/task.toml",
            format!("format = 1\nname = \"task\"\n{tables}"),
        );
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn cache(&self) -> &Path {
        self.cache.path()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    pub fn tentti(&self, args: &[&str]) -> Command {
        let mut command = Command::new(TENTTI);
        command
            .args(args)
            .current_dir(self.folder.path())
            .env("TENTTI_CACHE", self.cache.path())
            .env("TENTTI_PYTHON", &*PYTHON)
            .env("NO_COLOR", "1");
        command
    }

    /// The one submission in the result of `tentti check ARGS --format json`.
    pub fn check(&self, args: &[&str]) -> Value {
        submission_from(self.tentti(&["check", "--format", "json"]).args(args))
    }
}

/// Runs a `check --format json` command and returns its one submission.
pub fn submission_from(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("no result: {}", String::from_utf8_lossy(&output.stderr)));
    result["submissions"][0].clone()
}

pub fn verdicts(submission: &Value) -> Vec<&str> {
    let cases = submission["cases"].as_array().unwrap().iter();
    cases
        .map(|case| case["verdict"].as_str().unwrap())
        .collect()
}

#[track_caller]
pub fn assert_verdicts(submission: &Value, expected: &[&str]) {
    assert_eq!(verdicts(submission), expected, "{submission:#}");
}

pub fn zip<P: AsRef<str>, T: AsRef<[u8]>>(files: &[(P, T)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        zip.start_file(path.as_ref(), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
