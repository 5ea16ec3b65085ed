//! Words for crashes and exceeded limits.

use super::finding::shortened;
use super::{Clock, Finding, text_evidence};
use crate::result::{Evidence, Verdict};
use crate::run::{Ending, Limit, Outcome};
use crate::task::Limits;

/// `None` if the program exited with `expected_exit`, or we stopped it.
pub fn ending_finding(outcome: &Outcome, expected_exit: i32) -> Option<Finding> {
    let finding = match outcome.ending {
        Ending::Stopped => return None,
        Ending::Exited(status) if status == expected_exit => return None,
        Ending::Limit(limit) => over_limit(limit, &outcome.limits),
        Ending::Signalled(signal) => Finding::new(
            Verdict::Crashed,
            format!("The program crashed: {}.", signal_words(signal)),
        ),
        Ending::Exited(0) => Finding::new(
            Verdict::WrongOutput,
            format!("The program ended with exit status 0, but should end with {expected_exit}."),
        ),
        Ending::Exited(status) => match error_line(&outcome.stderr) {
            Some(line) => {
                let message = format!("The program crashed: {}", shortened(line));
                Finding::new(Verdict::Crashed, message).because(error_name(line))
            }
            None => Finding::new(
                Verdict::Crashed,
                format!(
                    "The program ended with exit status {status}, but should end with \
                     {expected_exit}."
                ),
            ),
        },
    };
    Some(finding.with(stderr_evidence(outcome)))
}

pub fn stderr_evidence(outcome: &Outcome) -> Option<Evidence> {
    text_evidence("Error output", &outcome.stderr)
}

fn over_limit(limit: Limit, limits: &Limits) -> Finding {
    let (verdict, message) = match limit {
        Limit::Cpu => (
            Verdict::Timeout,
            format!(
                "The program used more than {} s of processor time. Look for a loop that never \
                 ends.",
                limits.cpu.as_secs_f64()
            ),
        ),
        Limit::Wall => (
            Verdict::Timeout,
            format!(
                "The program neither ended nor asked for input in {} s. Look for a sleep or a \
                 wait that never ends.",
                limits.wall.as_secs_f64()
            ),
        ),
        Limit::Memory => (
            Verdict::MemoryLimit,
            format!(
                "The program needed more than {} MB of memory. Look for a list or a text that \
                 keeps growing.",
                limits.memory_mb
            ),
        ),
        Limit::Output => (
            Verdict::OutputLimit,
            format!(
                "The program printed more than {} KB. Look for a loop that prints and never ends.",
                limits.output_kb
            ),
        ),
        Limit::Processes => (
            Verdict::ProcessLimit,
            format!(
                "The program had more than {} processes and threads at once.",
                limits.processes
            ),
        ),
        Limit::Disk => (
            Verdict::DiskLimit,
            format!(
                "The program wrote more than {} MB to disk, or made too many files.",
                limits.disk_mb
            ),
        ),
    };
    Finding {
        timed_out: match limit {
            Limit::Cpu => Some(Clock::Cpu),
            Limit::Wall => Some(Clock::Wall),
            _ => None,
        },
        ..Finding::new(verdict, message).because(format!("{limit:?}"))
    }
}

/// These numbers are the same on Linux and macOS.
fn signal_words(signal: i32) -> String {
    match signal {
        4 => "it ran an illegal instruction".into(),
        6 => "it aborted".into(),
        8 => "an arithmetic error, such as a division by zero".into(),
        11 => "a segmentation fault. It used memory that is not its own, such as past the end \
               of an array or through a null pointer"
            .into(),
        _ => format!("it was ended by signal {signal}"),
    }
}

/// The last line that names an exception, as Python, Java, C# and JavaScript write them.
pub(super) fn error_line(stderr: &str) -> Option<&str> {
    let mut lines = stderr.lines().rev();
    lines.find(|line| !line.starts_with([' ', '\t']) && !error_name(line).is_empty())
}

fn error_name(line: &str) -> &str {
    let words = line.split(|c: char| !c.is_alphanumeric());
    let mut names = words.filter(|word| word.ends_with("Error") || word.ends_with("Exception"));
    let first = names.next().unwrap_or_default();
    // Java's line starts "Exception in thread".
    names
        .next()
        .filter(|_| first == "Exception")
        .unwrap_or(first)
}
