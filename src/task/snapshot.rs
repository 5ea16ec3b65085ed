//! What the reference did on a case, kept as an insta `.snap` file.
//!
//! A program's snapshot is its dialogue, a line for each file written, and a line for the exit
//! status. A function's has a line for each effect, with Python literals. The header notes a
//! hash of what the case gave the reference, so that a snapshot of an edited case is noticed,
//! and for a generated case the input itself.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use super::{Case, Check, ExpectedEffects, ExpectedOutput, ExpectedRun, Input, Recorded};
use crate::files;
use crate::transcript::Transcript;
use crate::value::Value;

pub const FOLDER: &str = "snapshots";
const FORMAT: &str = "1";
const UNENDED: &str = ", no final line break";
/// Editors and Git rewrite line endings, so a carriage return is stored as its symbol.
const RETURNS_SHOWN: &str = ", ␍ is a carriage return";

/// What the reference did.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Run(ExpectedRun),
    Effects(ExpectedEffects),
}

#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error("it was recorded before the case was last changed")]
    Stale,
    #[error("it is in format {0}, which needs a newer tentti")]
    Format(String),
    #[error("{problem}")]
    Damaged { line: usize, problem: String },
}

fn damaged(line: usize, problem: impl ToString) -> SnapshotError {
    let problem = problem.to_string();
    SnapshotError::Damaged { line, problem }
}

/// Where a case's snapshot lies in the task's folder.
pub fn path(case_name: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    let name = case_name.replace(|c| !is_safe(c), "_");
    let name = name
        .strip_prefix('.')
        .map_or(name.clone(), |rest| format!("_{rest}"));
    format!("{FOLDER}/{name}.snap")
}

/// The whole file for `case`, which must already be fed if it is generated.
pub fn write(case: &Case, seed: Option<u64>, answer: &Answer) -> String {
    let mut header = format!(
        "info:\n  format: {FORMAT}\n  given: \"{}\"\n",
        given(case, seed)
    );
    if let Some(generated) = &case.generated {
        let text = serde_json::Value::from(generated.text.as_str());
        let _ = writeln!(header, "  generated: {text}");
    }
    format!("---\nsource: tentti record\n{header}---\n{answer}")
}

/// Fills in `case` from the text of its snapshot.
pub fn apply(case: &mut Case, seed: Option<u64>, text: &str) -> Result<(), SnapshotError> {
    let (header, body) = split(text);
    let field = |name: &str| {
        let mut lines = header.lines().map(str::trim);
        lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    };
    if let Some(format) = field("format").filter(|&format| format != FORMAT) {
        return Err(SnapshotError::Format(format.to_owned()));
    }
    if case.generated.is_some() {
        let text = field("generated").and_then(|text| serde_json::from_str::<String>(text).ok());
        case.feed(&text.ok_or(SnapshotError::Stale)?)
            .map_err(|_| SnapshotError::Stale)?;
    }
    if field("given").is_some_and(|hash| hash.trim_matches('"') != given(case, seed)) {
        return Err(SnapshotError::Stale);
    }
    case.adopt_text(body).map_err(|error| match error {
        SnapshotError::Damaged { line, problem } => damaged(line + header.lines().count(), problem),
        other => other,
    })
}

/// The header with both its `---` lines, and the body.
pub fn split(text: &str) -> (&str, &str) {
    let is_rule = |line: &&str| line.trim_end() == "---";
    let mut lines = text.split_inclusive('\n');
    let mut length = 0;
    if let Some(first) = lines.next().filter(is_rule) {
        length += first.len();
        lines.inspect(|line| length += line.len()).find(is_rule);
    }
    text.split_at(length)
}

/// A hash of all that the case gives the program. It is stored, so its recipe must not change.
pub fn given(case: &Case, seed: Option<u64>) -> String {
    let (mut parts, files) = match &case.check {
        Check::Program(case) => {
            let input = match &case.input {
                Input::Typed(lines) => format!("typed {}", lines.join("\n")),
                Input::Piped(bytes) => format!("piped {}", String::from_utf8_lossy(bytes)),
            };
            ([vec![input], case.args.clone()].concat(), &case.files)
        }
        Check::Function(case) => {
            let parts = [vec![case.action.to_string()], case.input.clone()].concat();
            (parts, &case.files)
        }
        Check::Sliding(_) | Check::Forbid(_) => return String::new(),
    };
    for (name, bytes) in files {
        parts.extend([name.clone(), String::from_utf8_lossy(bytes).into_owned()]);
    }
    if let (Some(generated), Some(seed)) = (&case.generated, seed) {
        let generator = &generated.generator;
        let name = files::file_name(&generator.path);
        parts.push(format!("{name} {seed} {}", generated.size));
        parts.extend(generator.args.iter().cloned());
    }
    let text = parts.join("\0").replace("\r\n", "\n");
    blake3::hash(text.as_bytes()).to_hex()[..12].to_owned()
}

impl Case {
    /// Takes the body of a snapshot as what is expected.
    pub fn adopt_text(&mut self, body: &str) -> Result<(), SnapshotError> {
        let answer = match &self.check {
            Check::Program(case) => Answer::Run(parse_run(body, &case.input, &case.writes)?),
            _ => Answer::Effects(parse_effects(body)?),
        };
        self.adopt(answer)
    }

    /// Takes from `answer` the parts that `task.toml` leaves to the reference.
    pub fn adopt(&mut self, answer: Answer) -> Result<(), SnapshotError> {
        let recorded = self.recorded.unwrap_or_default();
        match (&mut self.check, answer) {
            (Check::Program(case), Answer::Run(run)) => {
                if recorded.exit.is_some_and(|exit| exit != run.exit) {
                    return Err(SnapshotError::Stale);
                }
                case.expected = Some(run);
            }
            (Check::Function(case), Answer::Effects(effects)) => {
                let expected = &mut case.expected;
                if recorded.returns {
                    expected.returns = Some(effects.returns.ok_or(SnapshotError::Stale)?);
                }
                if recorded.args_after {
                    expected.args_after = Some(effects.args_after.ok_or(SnapshotError::Stale)?);
                }
                if recorded.output {
                    expected.output = Some(effects.output.ok_or(SnapshotError::Stale)?);
                }
            }
            _ => return Err(SnapshotError::Stale),
        }
        Ok(())
    }

    /// Makes the case take from the reference even what `task.toml` spells out.
    pub fn record_all_that_is_checked(&mut self) {
        self.recorded = match &self.check {
            Check::Program(case) => Some(Recorded {
                exit: case.expected.as_ref().map(|run| run.exit),
                ..Recorded::default()
            }),
            Check::Function(case) => Some(Recorded {
                returns: case.expected.returns.is_some(),
                args_after: case.expected.args_after.is_some(),
                output: case.expected.output.is_some(),
                exit: None,
            }),
            Check::Sliding(_) | Check::Forbid(_) => None,
        };
    }

    /// The parts of what is expected that came from the reference.
    pub fn answer(&self) -> Option<Answer> {
        let recorded = self.recorded?;
        match &self.check {
            Check::Program(case) => case.expected.clone().map(Answer::Run),
            Check::Function(case) => {
                let expected = case.expected.clone();
                Some(Answer::Effects(ExpectedEffects {
                    returns: expected.returns.filter(|_| recorded.returns),
                    args_after: expected.args_after.filter(|_| recorded.args_after),
                    output: expected.output.filter(|_| recorded.output),
                    raises: None,
                }))
            }
            Check::Sliding(_) | Check::Forbid(_) => None,
        }
    }
}

/// The body of a snapshot.
impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Run(run) => write_run(out, run),
            Self::Effects(effects) => write_effects(out, effects),
        }
    }
}

fn write_run(out: &mut fmt::Formatter<'_>, run: &ExpectedRun) -> fmt::Result {
    let mut text = match &run.output {
        ExpectedOutput::Dialogue(transcript) => transcript.to_string(),
        ExpectedOutput::Text(text) => text.replace('«', "««"),
    };
    let mut remarks = String::new();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
        remarks.push_str(UNENDED);
    }
    if text.contains('\r') && !text.contains('␍') {
        text = text.replace('\r', "␍");
        remarks.push_str(RETURNS_SHOWN);
    }
    out.write_str(&text)?;
    for (name, contents) in &run.written {
        writeln!(out, "[wrote {name}: {}]", Value::Str(contents.clone()))?;
    }
    writeln!(out, "[exit {}{remarks}]", run.exit)
}

/// Removes the last line of `text` and returns it.
fn pop_line<'a>(text: &mut &'a str) -> &'a str {
    let trimmed = text.strip_suffix('\n').unwrap_or(text);
    let (before, line) = trimmed.split_at(trimmed.rfind('\n').map_or(0, |end| end + 1));
    *text = before;
    line
}

fn parse_run(body: &str, input: &Input, writes: &[String]) -> Result<ExpectedRun, SnapshotError> {
    let mut body = body.trim_end();
    let last_line = body.lines().count().max(1);
    let no_exit = || damaged(last_line, "its last line should be like `[exit 0]`");
    let status = pop_line(&mut body)
        .strip_prefix("[exit ")
        .ok_or_else(no_exit)?;
    let exit = status
        .split([',', ']'])
        .next()
        .and_then(|code| code.parse().ok());

    let mut written = BTreeMap::new();
    for name in writes.iter().rev() {
        let literal = pop_line(&mut body).strip_prefix(&format!("[wrote {name}: "));
        match literal.and_then(|rest| Value::parse(rest.strip_suffix(']')?).ok()) {
            Some(Value::Str(text)) => written.insert(name.clone(), text),
            _ => return Err(SnapshotError::Stale),
        };
    }
    if status.contains(UNENDED) {
        body = body.strip_suffix('\n').unwrap_or(body);
    }
    let body = if status.contains(RETURNS_SHOWN) {
        body.replace('␍', "\r")
    } else {
        body.to_owned()
    };
    let transcript = Transcript::parse(&body).map_err(|error| damaged(error.line, error))?;
    let output = match input {
        Input::Piped(_) if transcript.turns.is_empty() => ExpectedOutput::Text(transcript.closing),
        Input::Typed(lines) if *lines == transcript.typed_lines() => {
            ExpectedOutput::Dialogue(transcript)
        }
        _ => return Err(SnapshotError::Stale),
    };
    Ok(ExpectedRun {
        output,
        exit: exit.ok_or_else(no_exit)?,
        written,
    })
}

fn write_effects(out: &mut fmt::Formatter<'_>, effects: &ExpectedEffects) -> fmt::Result {
    if let Some(output) = &effects.output {
        let lines = output.split_inclusive('\n');
        for line in lines.chain(output.is_empty().then_some("")) {
            writeln!(out, "output: {}", Value::Str(line.to_owned()))?;
        }
    }
    if let Some(value) = &effects.returns {
        writeln!(out, "returns: {value}")?;
    }
    if let Some(args) = &effects.args_after {
        writeln!(out, "args_after: {}", Value::List(args.clone()))?;
    }
    Ok(())
}

fn parse_effects(body: &str) -> Result<ExpectedEffects, SnapshotError> {
    let mut effects = ExpectedEffects::default();
    for (line, number) in body.trim_end().lines().zip(1..) {
        let unknown = || {
            damaged(
                number,
                "a line should give `returns`, `args_after` or `output`",
            )
        };
        let (key, literal) = line.split_once(": ").ok_or_else(unknown)?;
        match (
            key,
            Value::parse(literal).map_err(|error| damaged(number, error))?,
        ) {
            ("returns", value) => effects.returns = Some(value),
            ("args_after", Value::List(args)) => effects.args_after = Some(args),
            ("output", Value::Str(text)) => effects.output.get_or_insert_default().push_str(&text),
            _ => return Err(unknown()),
        }
    }
    Ok(effects)
}
