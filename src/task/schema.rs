//! The shape of `task.toml`. The comments on its keys become the editors' help.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;

use super::{CompareMode, Generates, LaunchSteps, SlidingAspect, SlidingInterface};

pub const FORMAT: u32 = 1;

/// A task for the tentti grader.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "task.toml")]
pub struct Manifest {
    /// The version of this file's format.
    #[schemars(range(min = 1, max = 1))]
    #[expect(dead_code, reason = "it is checked before the rest is read")]
    pub format: u32,
    /// The task's name in results and reports.
    pub name: String,
    /// A longer name, for people.
    pub title: Option<String>,
    /// The seed of the generated cases, unless `--seed` gives another. Default 1.
    pub seed: Option<u64>,
    /// The share of a case's points, from 0 to 1, for output that is wrong only in spacing, case
    /// or accents.
    pub wrong_format_credit: Option<f64>,
    #[serde(default)]
    pub submission: SubmissionTable,
    #[serde(default)]
    pub limits: LimitsTable,
    pub reference: Option<ReferenceTable>,
    #[serde(default)]
    pub defaults: DefaultsTable,
    pub exported: Option<ExportedTable>,
    #[serde(default)]
    pub language: Vec<LanguageTable>,
    #[serde(default)]
    pub group: Vec<GroupTable>,
    #[serde(default)]
    pub case: Vec<CaseTable>,
    #[serde(default)]
    pub solution: Vec<SolutionTable>,
}

/// What students hand in, and how it is started.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SubmissionTable {
    /// The name of the student's file.
    pub file: Option<String>,
    /// The file to start, if it is another one, such as the course's driver.
    pub main: Option<String>,
    /// The languages accepted. Default: all.
    pub languages: Option<Vec<String>>,
    /// Compiler flags by language, in place of the default ones.
    pub flags: BTreeMap<String, Vec<String>>,
    /// Files and folders of the task that are laid over the student's files.
    pub support: Vec<String>,
    /// A Python file that runs first, in the namespace of the student's file.
    pub prelude: Option<String>,
    /// The file or folder that students start from, for `tentti export`.
    pub starter: Option<String>,
}

/// What one run of a program may use.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LimitsTable {
    /// Processor time. Default 2.
    pub cpu_seconds: Option<f64>,
    /// Time on the clock. Default: five times `cpu_seconds`, and at least 10.
    pub wall_seconds: Option<f64>,
    /// Default 256.
    pub memory_mb: Option<u64>,
    /// Processes and threads together. Default 64.
    pub processes: Option<u64>,
    /// Default 1024.
    pub output_kb: Option<u64>,
    /// Default 64.
    pub disk_mb: Option<u64>,
}

/// The solution that supplies the answers. Give one of the two keys.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReferenceTable {
    /// The model solution: a file or folder of the task.
    pub path: Option<String>,
    /// A reference built into tentti.
    pub builtin: Option<String>,
}

/// Keys for every case that does not set them itself.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DefaultsTable {
    pub points: Option<f64>,
    pub compare: Option<CompareMode>,
    pub float_tolerance: Option<f64>,
    pub float_absolute_tolerance: Option<f64>,
    pub float_relative_tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
    pub checker: Option<String>,
    pub checker_args: Option<Vec<String>>,
}

/// Written by `tentti export`: marks a students' copy.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportedTable {
    /// The revision of the whole task.
    pub revision: String,
    /// The points of the cases that were left out.
    pub hidden_points: f64,
}

/// A language of the task's own. In commands, {main}, {sources}, {flags}, {out}, {tmp}, {class}
/// and {memory_mb} are replaced.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LanguageTable {
    /// A built-in language's name replaces that language.
    pub name: String,
    /// The endings of its source files.
    pub extensions: Vec<String>,
    /// The command that starts the program, a word an entry.
    pub run: Vec<String>,
    /// The command that builds it into {out}.
    #[serde(default)]
    pub build: Vec<String>,
    /// What {flags} stands for.
    #[serde(default)]
    pub flags: Vec<String>,
    /// Among several files, the one to start holds one of these texts.
    #[serde(default)]
    pub entry_marks: Vec<String>,
    /// Environment variables for building and running.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// Further folders that the toolchain must be able to read.
    #[serde(default)]
    pub readable: Vec<PathBuf>,
    /// What the runtime itself uses, granted on top of the limit.
    #[serde(default)]
    pub extra_cpu_seconds: f64,
    /// What the runtime itself uses, granted on top of the limit.
    #[serde(default)]
    pub extra_memory_mb: u64,
    /// What the runtime prints when it runs out of memory.
    #[serde(default)]
    pub out_of_memory_marks: Vec<String>,
    /// Shown when the toolchain is missing.
    #[serde(default)]
    pub install_hint: String,
}

/// Cases that score together. A case joins with `group = "NAME"`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupTable {
    pub name: String,
    /// No case of the group scores unless all pass.
    #[serde(default)]
    pub all_or_nothing: bool,
    /// Earlier groups that must pass in full for this one to score.
    #[serde(default)]
    pub requires: Vec<String>,
}

/// One test, or with `generator` one for each of `sizes`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseTable {
    pub name: String,
    /// At most two decimals. Default 1.
    pub points: Option<f64>,
    /// Students see only the name and the verdict.
    #[serde(default)]
    pub hidden: bool,
    /// Shown when the case fails.
    pub hint: Option<String>,
    /// The name of a [[group]].
    pub group: Option<String>,

    /// Lines to type, each when the program asks for it.
    pub input: Option<Vec<String>>,
    /// The whole dialogue, with typed text as «Ada».
    pub transcript: Option<String>,
    /// Text to pipe in.
    pub stdin: Option<String>,
    /// A file of the task to pipe in.
    pub stdin_file: Option<String>,
    /// What is printed, without the typed text. Leave out to use the snapshot.
    pub output: Option<String>,
    /// A file of the task that holds `output`.
    pub output_file: Option<String>,
    /// The program's command-line arguments, or the arguments of `call`.
    #[schemars(with = "Option<Vec<Json>>")]
    pub args: Option<Vec<toml::Value>>,
    /// Laid in the working folder: a list of the task's files and folders, or a table of names and
    /// texts.
    #[schemars(with = "Option<Json>")]
    pub files: Option<toml::Value>,
    /// Files that the program must write: a table of names and texts, or a list of names to use
    /// the snapshot.
    #[schemars(with = "Option<Json>")]
    pub writes: Option<toml::Value>,
    /// The exit status. Default 0.
    pub exit: Option<i32>,

    /// How output is compared. Default "lines".
    pub compare: Option<CompareMode>,
    /// Numbers may differ by this much, absolutely or relatively.
    pub float_tolerance: Option<f64>,
    /// Numbers may differ by this much.
    pub float_absolute_tolerance: Option<f64>,
    /// Numbers may differ by this share of the expected one.
    pub float_relative_tolerance: Option<f64>,
    /// Capital and small letters count as equal.
    pub ignore_case: Option<bool>,
    /// A program of the task that judges the output, by the Kattis protocol.
    pub checker: Option<String>,
    /// Further arguments for the checker.
    pub checker_args: Option<Vec<String>>,

    /// The function to call.
    pub call: Option<String>,
    /// What `call` returns. Leave out to use the snapshot.
    #[schemars(with = "Option<Json>")]
    pub returns: Option<toml::Value>,
    /// The arguments as they must be after the call.
    #[schemars(with = "Option<Vec<Json>>")]
    pub args_after: Option<Vec<toml::Value>>,
    /// The name of the exception that must be raised.
    pub raises: Option<String>,
    /// A Python expression to evaluate.
    pub eval: Option<String>,
    /// The expected value as a Python literal. Leave out to use the snapshot.
    pub equals: Option<String>,
    /// Python statements, judged on what they print.
    pub code: Option<String>,
    /// Exactly what is taken from the snapshot of a function case.
    pub record: Option<Vec<Effect>>,

    /// A program of the task, started with a seed and a size, that prints an input.
    pub generator: Option<String>,
    /// Arguments that follow the seed and the size.
    pub generator_args: Option<Vec<String>>,
    /// The key whose value the generator prints. Default: "args" beside `call`, else "input".
    pub generates: Option<Generates>,
    /// One case is generated for each size, and each is worth `points`.
    pub sizes: Option<Vec<u32>>,

    /// Names and phrases that the source must not hold outside comments and strings.
    pub forbid: Option<Vec<String>>,

    /// What to judge of a sliding puzzle.
    pub sliding: Option<SlidingAspect>,
    /// How the sliding puzzle is played. Default "terminal".
    pub interface: Option<SlidingInterface>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Returns,
    ArgsAfter,
    Output,
}

/// A sample solution. Those in solutions/ that are not declared must pass every case.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SolutionTable {
    /// A file or folder of the task.
    pub path: String,
    /// The cases that it fails, and no others. A group's name or `prefix*` stands for several.
    pub fails: Option<Vec<String>>,
    /// Marks it as wrong without saying which cases catch it.
    #[serde(default)]
    pub wrong: bool,
    /// The name of its mistake, given to every student whose program misbehaves alike.
    pub mistake: Option<String>,
    /// What those students are told.
    pub hint: Option<String>,
    /// How to bring a windowed program to its board.
    #[serde(default)]
    pub launch: LaunchSteps,
}

/// The JSON Schema of `task.toml`.
pub fn json_schema() -> String {
    let settings = schemars::generate::SchemaSettings::draft07();
    let schema = settings.into_generator().into_root_schema_for::<Manifest>();
    format!("{:#}\n", schema.to_value())
}
