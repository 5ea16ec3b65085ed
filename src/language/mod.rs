//! Programming languages: how each is recognised, built and started.

mod builtin;
pub mod java;

pub use builtin::{builtin, smallest_program};

/// In `build` and `run`, these are replaced:
///
/// | | |
/// |---|---|
/// | `{main}` | the file to start |
/// | `{sources}` | every source file, one word each |
/// | `{flags}` | the compiler flags, one word each |
/// | `{out}` | the folder that the build fills and the program runs from |
/// | `{tmp}` | the run's own temporary folder |
/// | `{class}` | the main file's Java class, with its package |
/// | `{memory_mb}` | the memory limit |
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    /// Lower case, without the dot.
    pub extensions: Vec<String>,
    /// Among several files, the one to start holds one of these texts.
    pub entry_marks: Vec<String>,
    /// Empty if there is nothing to build.
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub flags: Vec<String>,
    pub env: Vec<(String, String)>,
    /// Folders that the toolchain needs, besides the system's and its own.
    pub readable: Vec<std::path::PathBuf>,
    /// What the runtime itself uses, granted on top of the task's limits.
    pub extra_cpu_seconds: f64,
    pub extra_memory_mb: u64,
    /// What the runtime prints when an allocation fails.
    pub out_of_memory_marks: Vec<String>,
    /// How to install the toolchain.
    pub install_hint: String,
}

impl Language {
    pub const PYTHON: &str = "python";

    pub fn is_python(&self) -> bool {
        self.name == Self::PYTHON
    }

    /// Whether `path` names a source file of this language.
    pub fn claims(&self, path: &str) -> bool {
        path.rsplit_once('.').is_some_and(|(_, extension)| {
            let mut known = self.extensions.iter();
            known.any(|known| known.eq_ignore_ascii_case(extension))
        })
    }
}
