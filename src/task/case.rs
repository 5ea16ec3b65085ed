//! The kinds of case, and what each expects.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Generated, Helper};
use crate::files::Files;
use crate::points::Points;
use crate::transcript::Transcript;
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub points: Points,
    pub hidden: bool,
    pub hint: Option<String>,
    pub group: Option<String>,
    pub check: Check,
    /// `None` if `task.toml` spells out all that is expected.
    pub recorded: Option<Recorded>,
    pub generated: Option<Generated>,
}

/// What a case takes from the reference. A program's output and written files always are.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Recorded {
    pub returns: bool,
    pub args_after: bool,
    pub output: bool,
    /// The exit status that `task.toml` insists on.
    pub exit: Option<i32>,
}

/// The result cache hashes the `Debug` form, so all that decides a verdict belongs in it.
#[derive(Clone, Debug)]
pub enum Check {
    Program(ProgramCase),
    Function(FunctionCase),
    Sliding(SlidingCase),
    /// Names and phrases that the student's source must not hold.
    Forbid(Vec<String>),
}

/// A run of the whole program.
#[derive(Clone, Debug)]
pub struct ProgramCase {
    pub args: Vec<String>,
    /// Laid in the working folder.
    pub files: Files,
    pub input: Input,
    /// `None` until the snapshot is recorded.
    pub expected: Option<ExpectedRun>,
    pub comparison: Comparison,
    /// The files that the program must leave in its working folder.
    pub writes: Vec<String>,
    /// Judges the output in place of `comparison`.
    pub checker: Option<Helper>,
}

#[derive(Clone)]
pub enum Input {
    /// Lines typed on a terminal, each when the program waits for it.
    Typed(Vec<String>),
    Piped(Vec<u8>),
}

/// Piped input may be many megabytes, which would be slow to spell out for each cache key.
impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Typed(lines) => write!(formatter, "Typed({lines:?})"),
            Self::Piped(bytes) => write!(formatter, "Piped({})", blake3::hash(bytes)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExpectedRun {
    pub output: ExpectedOutput,
    pub exit: i32,
    /// The text of each file in [`ProgramCase::writes`].
    pub written: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExpectedOutput {
    /// What is printed, whenever the program reads.
    Text(String),
    /// What is printed, and in which order with the reads.
    Dialogue(Transcript),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub mode: CompareMode,
    /// Numbers may differ by this much, absolutely or relatively.
    pub float_tolerance: Option<f64>,
    pub float_absolute_tolerance: Option<f64>,
    pub float_relative_tolerance: Option<f64>,
    pub ignore_case: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CompareMode {
    Exact,
    #[default]
    Lines,
    Tokens,
}

/// A use of the student's functions or classes.
#[derive(Clone, Debug)]
pub struct FunctionCase {
    pub action: Action,
    /// Laid in the working folder.
    pub files: Files,
    /// Lines for a Python function that calls `input`.
    pub input: Vec<String>,
    pub expected: ExpectedEffects,
    pub comparison: Comparison,
}

#[derive(Clone, Debug)]
pub enum Action {
    Call {
        function: String,
        args: Vec<Value>,
    },
    /// A Python expression.
    Eval(String),
    /// Python statements.
    Code(String),
}

/// As Python source.
impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Call { function, args } => {
                let args: Vec<String> = args.iter().map(Value::to_string).collect();
                write!(formatter, "{function}({})", args.join(", "))
            }
            Self::Eval(source) | Self::Code(source) => formatter.write_str(source),
        }
    }
}

/// Only what is `Some` is checked, except that an exception always fails unless `raises` names it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExpectedEffects {
    pub returns: Option<Value>,
    pub args_after: Option<Vec<Value>>,
    pub output: Option<String>,
    pub raises: Option<String>,
}

/// One aspect of a sliding puzzle. All such cases of a task share one set of launches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlidingCase {
    pub interface: SlidingInterface,
    pub aspect: SlidingAspect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SlidingInterface {
    Terminal,
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SlidingAspect {
    Board,
    Shuffled,
    Solvable,
    Moves,
    Win,
    Documentation,
}
