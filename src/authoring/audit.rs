//! Faults of a task that show without running anything.

use std::collections::HashSet;

use crate::points::Points;
use crate::task::{
    Action, Case, Check, ExpectedOutput, FunctionCase, ProgramCase, Source, Task, snapshot,
};
use crate::value::Value;

/// The paths of the snapshots that no case reads.
pub fn orphaned_snapshots(task: &Task) -> Vec<String> {
    let recorded = task.cases.iter().filter(|case| case.recorded.is_some());
    let used: HashSet<String> = recorded.map(|case| snapshot::path(&case.name)).collect();
    let names = Source::of(task).list(snapshot::FOLDER).unwrap_or_default();
    let paths = names
        .iter()
        .map(|name| format!("{}/{name}", snapshot::FOLDER));
    paths
        .filter(|path| path.ends_with(".snap") && !used.contains(path))
        .collect()
}

/// Whether a program or function that does nothing would earn this case's points.
pub fn checks_nothing(case: &Case) -> bool {
    case.points > Points::ZERO
        && match &case.check {
            Check::Program(case) => expects_no_output(case),
            Check::Function(function) => expects_no_effect(function, case.recorded.is_some()),
            Check::Sliding(_) | Check::Forbid(_) => false,
        }
}

fn expects_no_output(case: &ProgramCase) -> bool {
    case.expected.as_ref().is_some_and(|run| {
        let printed = match &run.output {
            ExpectedOutput::Text(text) => text.clone(),
            ExpectedOutput::Dialogue(transcript) => transcript.printed(),
        };
        printed.trim().is_empty()
            && run.exit == 0
            && run.written.is_empty()
            && case.checker.is_none()
    })
}

fn expects_no_effect(case: &FunctionCase, is_recorded: bool) -> bool {
    let expected = &case.expected;
    let is_idle = match &case.action {
        Action::Call { args, .. } => expected
            .args_after
            .as_ref()
            .is_none_or(|after| after == args),
        Action::Eval(_) => true,
        Action::Code(code) => !code.contains("assert") && !code.contains("raise"),
    };
    // An author who writes out `None` means it; a recorded one may be a forgotten `return`.
    let is_recorded_none = |value: &Value| is_recorded && *value == Value::None;
    is_idle
        && expected.returns.as_ref().is_none_or(is_recorded_none)
        && expected
            .output
            .as_ref()
            .is_none_or(|text| text.trim().is_empty())
        && expected.raises.is_none()
}
