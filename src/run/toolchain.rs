//! Finds a language's real interpreter or compiler, behind any version manager's shim.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::RunError;
use crate::files::Files;
use crate::language::{self, Language};

#[derive(Clone, Debug, Default)]
pub struct Toolchain {
    /// The real executable behind each command's name.
    tools: BTreeMap<String, PathBuf>,
    pub version: String,
    /// What the sandbox must let a program read.
    pub(super) readable: Vec<PathBuf>,
    /// Folders whose change means that a library was installed or removed.
    libraries: Vec<PathBuf>,
}

const PYTHON_PROBE: &str = "import sys; assert sys.version_info >= (3, 8); print(\
    sys.executable, 'Python ' + sys.version.split()[0], sys.prefix, sys.base_prefix, *sys.path, \
    sep='\\n')";

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self, RunError> {
        let mut toolchain = Self {
            readable: language.readable.clone(),
            ..Self::default()
        };
        let commands = [language.build.first(), language.run.first()];
        for tool in commands.into_iter().flatten() {
            if !tool.contains('{') && !tool.starts_with("./") {
                (toolchain.add(tool, true)).ok_or_else(|| missing(tool, &language.install_hint))?;
            }
        }
        Ok(toolchain)
    }

    pub(super) fn of_executable(executable: PathBuf) -> Self {
        Self {
            readable: vec![executable],
            ..Self::default()
        }
    }

    /// The user's own command may read each file that it names by an absolute path.
    pub(super) fn of_command(
        words: &[String],
        files: &Files,
    ) -> Result<(Self, Language, Vec<String>), RunError> {
        let mut command = words.to_vec();
        let Some(first) = command.first_mut() else {
            return Err(RunError::Start("the command is empty".into()));
        };
        let mut toolchain = Self::default();
        let tool = if first == "python" {
            "python3"
        } else {
            &*first
        };
        let mut languages = language::builtin().into_iter();
        let language = languages.find(|language| language.run.first().is_some_and(|t| t == tool));
        let own_file = first.strip_prefix("./").unwrap_or(first);
        if !first.contains('/') || !files.contains_key(own_file) {
            let hint = "it is neither on PATH nor among the files checked";
            let found = toolchain
                .add(tool, false)
                .ok_or_else(|| missing(tool, hint));
            *first = found?.to_string_lossy().into_owned();
        }
        let named = command.iter().map(PathBuf::from);
        let named = named.filter(|path| path.is_absolute() && path.exists());
        toolchain.readable.extend(named);
        Ok((toolchain, language.unwrap_or_default(), command))
    }

    /// The executable for a command's first word.
    pub(super) fn resolve(&self, tool: &str) -> String {
        let path = self.tools.get(tool);
        path.map_or_else(|| tool.into(), |path| path.to_string_lossy().into_owned())
    }

    /// The folders that lead a program's `PATH`.
    pub(super) fn tool_folders(&self) -> impl Iterator<Item = &Path> {
        self.tools.values().filter_map(|tool| tool.parent())
    }

    /// Changes when the toolchain is replaced or gains a library.
    pub fn identity(&self) -> String {
        let stamp = |path: &PathBuf| {
            let stamp = path.metadata().map(|m| (m.len(), m.modified().ok()));
            format!("{path:?} {:?}\n", stamp.ok())
        };
        let stamps = self.tools.values().chain(&self.libraries).map(stamp);
        stamps.chain([self.version.clone()]).collect()
    }

    /// `ask_version` is off for a command that may not know `--version`.
    fn add(&mut self, tool: &str, ask_version: bool) -> Option<PathBuf> {
        let (path, version) = match tool {
            "python3" => self.add_python()?,
            "javac" | "java" => self.add_java(tool)?,
            "rustc" => {
                let sysroot = PathBuf::from(ask(tool, &["--print", "sysroot"])?.first()?);
                let rustc = on_path(sysroot.join("bin/rustc"))?;
                self.readable.push(sysroot);
                let version = ask(&rustc, &["--version"])?.first()?.clone();
                (rustc, version)
            }
            "node" => {
                let lines = ask(tool, &["-p", "process.execPath + '\\n' + process.version"])?;
                let node = PathBuf::from(lines.first()?);
                self.allow_installation(&node);
                (node, format!("Node.js {}", lines.get(1)?))
            }
            _ => {
                let alias = || on_path(usual_alias(tool)?);
                let path = on_path(tool).or_else(alias)?;
                if ask_version || !tool.contains('/') {
                    self.allow_installation(&path);
                }
                let lines = ask_version.then(|| ask(&path, &["--version"])).flatten();
                let version = lines.and_then(|lines| lines.into_iter().next());
                (path, version.unwrap_or_else(|| tool.to_owned()))
            }
        };
        if self.version.is_empty() {
            self.version = version;
        }
        self.readable.push(path.clone());
        self.tools.insert(tool.to_owned(), path.clone());
        Some(path)
    }

    /// The Microsoft Store's `python` stub fails the probe, as does a Python that is too old.
    fn add_python(&mut self) -> Option<(PathBuf, String)> {
        let probe = |python: &OsStr| ask(python, &["-I", "-X", "utf8", "-c", PYTHON_PROBE]);
        let lines = match std::env::var_os("TENTTI_PYTHON") {
            Some(chosen) => probe(&chosen),
            None => {
                let names: &[&str] = if cfg!(windows) {
                    &["py", "python", "python3"]
                } else {
                    &["python3", "python"]
                };
                names.iter().find_map(|name| probe(name.as_ref()))
            }
        }?;
        let [executable, version, prefix, base_prefix, search_path @ ..] = &lines[..] else {
            return None;
        };
        for prefix in [prefix, base_prefix] {
            let parts = ["bin", "lib", "lib64", "pyvenv.cfg"];
            (self.readable).extend(parts.map(|part| Path::new(prefix).join(part)));
        }
        self.libraries.extend(search_path.iter().map(PathBuf::from));
        Some((executable.into(), version.clone()))
    }

    fn add_java(&mut self, tool: &str) -> Option<(PathBuf, String)> {
        // Classes must run on the Java that compiled them.
        if let Some(compiler) = self.tools.get("javac") {
            return Some((on_path(compiler.with_file_name(tool))?, String::new()));
        }
        let settings = ask("java", &["-XshowSettings:properties", "-version"])?;
        let setting = |key: &str| settings.iter().find_map(|line| line.strip_prefix(key));
        let home = PathBuf::from(setting("java.home = ")?);
        let path = on_path(home.join("bin").join(tool))?;
        self.readable.push(home);
        Some((path, format!("Java {}", setting("java.version = ")?)))
    }

    /// Allows `PREFIX` for a tool in `PREFIX/bin`, unless the user's own files live there.
    fn allow_installation(&mut self, tool: &Path) {
        let home = std::env::home_dir().unwrap_or_default();
        let Ok(real) = tool.canonicalize() else {
            return;
        };
        let bin = real.parent().filter(|folder| folder.ends_with("bin"));
        if let Some(prefix) = bin.and_then(Path::parent) {
            let is_personal = home.starts_with(prefix) || prefix == home.join(".local");
            let allowed = if is_personal { "lib" } else { "" };
            self.readable.push(prefix.join(allowed));
        }
    }
}

/// Windows' compilers come without the traditional names.
fn usual_alias(tool: &str) -> Option<&'static str> {
    match tool {
        "cc" => Some("gcc"),
        "c++" => Some("g++"),
        _ => None,
    }
}

fn missing(tool: &str, hint: &str) -> RunError {
    let chosen_python = std::env::var("TENTTI_PYTHON").ok();
    let (tool, hint) = match chosen_python.filter(|_| tool == "python3") {
        Some(chosen) => (chosen, "TENTTI_PYTHON must name Python 3.8 or later"),
        None if hint.is_empty() => (tool.into(), "install it, or put it on PATH"),
        None => (tool.into(), hint),
    };
    let hint = hint.into();
    RunError::MissingToolchain { tool, hint }
}

/// Relative entries of `PATH` are passed over: they could lead into a student's folder.
fn on_path(tool: impl AsRef<OsStr>) -> Option<PathBuf> {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&search_path).filter(|folder| folder.is_absolute());
    let search_path = std::env::join_paths(folders).ok();
    which::which_in(tool, search_path, std::env::current_dir().ok()?).ok()
}

/// The lines that a successful run prints. It runs unconfined, so not in the current folder,
/// where a student's `rust-toolchain.toml` could choose what a shim starts.
fn ask(tool: impl AsRef<OsStr>, args: &[&str]) -> Option<Vec<String>> {
    let path = on_path(tool)?;
    let output = Command::new(&path)
        .args(args)
        .current_dir(path.ancestors().last()?)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let printed = if output.stdout.is_empty() {
        &output.stderr
    } else {
        &output.stdout
    };
    let printed = String::from_utf8_lossy(printed);
    let lines = printed.lines().map(|line| line.trim().to_owned());
    output.status.success().then(|| lines.collect())
}
