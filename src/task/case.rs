//! What every case has, whatever its kind.

use super::Generated;
use crate::points::Points;

/// `C` is what the case checks, which only its kind understands.
#[derive(Clone, Debug)]
pub struct Case<C> {
    pub name: String,
    pub points: Points,
    pub hidden: bool,
    pub hint: Option<String>,
    pub group: Option<String>,
    pub generated: Option<Generated>,
    /// What the author says of making a failing input smaller.
    pub shrinks: Option<bool>,
    pub check: C,
}

impl<C> Case<C> {
    pub fn with<D>(&self, check: D) -> Case<D> {
        Case {
            name: self.name.clone(),
            points: self.points,
            hidden: self.hidden,
            hint: self.hint.clone(),
            group: self.group.clone(),
            generated: self.generated.clone(),
            shrinks: self.shrinks,
            check,
        }
    }

    pub fn may_shrink(&self) -> bool {
        self.shrinks.unwrap_or(self.generated.is_some())
    }

    /// The seed that this case's generator is given. It fits a 32-bit `int`, for any language's sake.
    pub fn own_seed(&self, task_seed: u64) -> u32 {
        let hash = blake3::hash(format!("{task_seed} {}", self.name).as_bytes());
        let [a, b, c, d, ..] = *hash.as_bytes();
        u32::from_le_bytes([a, b, c, d]) >> 1
    }
}

/// What a task's cases ask of the machine and of the build.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    pub display: bool,
    /// Patterns, each of which some word of a right program matches.
    pub keywords: Vec<&'static str>,
    /// Some case uses the program's functions instead of starting it.
    pub calls: bool,
    /// Some case types to the program, or pipes input to it.
    pub starts_program: bool,
    /// Every word of the code that cases run. Definitions of these names are graded.
    pub names: std::collections::BTreeSet<String>,
    /// The function cases that the task spells out.
    pub actions: Vec<super::Action>,
    /// The functions that cases call by name.
    pub functions: std::collections::BTreeSet<String>,
    /// The names of the files that suites lay over the student's.
    pub test_files: std::collections::BTreeSet<String>,
    /// The Debian and Ubuntu packages that cases need besides a language's.
    pub packages: std::collections::BTreeSet<&'static str>,
}

impl Needs {
    /// Each is asked only of the programs that the earlier ones leave.
    pub fn add_keywords(&mut self, patterns: &[&'static str]) {
        for pattern in patterns {
            if !self.keywords.contains(pattern) {
                self.keywords.push(pattern);
            }
        }
    }
}
