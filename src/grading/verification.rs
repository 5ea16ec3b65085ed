//! Holds a task's reference, solutions and checkers to what the task says of them.

use super::{Fault, Grader, Oracle};
use crate::files::Files;
use crate::judge::checker::{self, Work};
use crate::result::{CaseResult, SubmissionResult, Verdict};
use crate::run::Runner;
use crate::task::snapshot::Answer;
use crate::task::{Case, Check, ExpectedRun, Solution};

/// How often the reference is asked for each answer, besides being graded.
const REPEATS: usize = 3;
const NONSENSE: &[u8] = b"?! this is not an answer to anything ?!\n";

pub struct Problem {
    pub text: String,
    /// Otherwise it is only worth a note.
    pub is_fault: bool,
    pub shown: Option<CaseResult>,
}

impl Problem {
    pub fn fault(text: String) -> Self {
        Self {
            text,
            is_fault: true,
            shown: None,
        }
    }

    fn showing(self, case: &CaseResult) -> Self {
        Self {
            shown: Some(case.clone()),
            ..self
        }
    }

    pub fn is_undecided(&self) -> bool {
        self.shown
            .as_ref()
            .is_some_and(|case| case.verdict.is_undecided())
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        Self::fault(format!("The {} fails.", fault.culprit)).showing(&fault.as_result())
    }
}

fn names<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> String {
    let names: Vec<&str> = cases.into_iter().map(|case| case.name.as_str()).collect();
    names.join(", ")
}

/// The cases that fail although `declared` does not list them.
fn unexpected_failures(result: &SubmissionResult, declared: &[String]) -> Option<Problem> {
    if let Some(case) = result.cases.iter().find(|case| case.verdict.is_undecided()) {
        return Some(Problem::fault("It could not be graded.".to_owned()).showing(case));
    }
    let failed: Vec<_> = result
        .cases
        .iter()
        .filter(|case| !case.passed() && !declared.contains(&case.name))
        .collect();
    let first = failed.first()?;
    Some(
        Problem::fault(format!(
            "It should pass, but fails: {}.",
            names(failed.clone())
        ))
        .showing(first),
    )
}

pub fn of_solution(solution: &Solution, result: &SubmissionResult) -> Vec<Problem> {
    let may_fail: Vec<String> = match solution.is_wrong && solution.fails.is_empty() {
        true => result.cases.iter().map(|case| case.name.clone()).collect(),
        false => solution.fails.clone(),
    };
    let mut problems = Vec::from_iter(unexpected_failures(result, &may_fail));
    let escaped = names(
        result
            .cases
            .iter()
            .filter(|case| case.passed() && solution.fails.contains(&case.name)),
    );
    if solution.is_wrong
        && result
            .cases
            .iter()
            .all(|case| case.passed() && case.score == case.max_score)
    {
        problems.push(Problem::fault(
            "It is wrong on purpose, but no case catches it. Add one that does.".to_owned(),
        ));
    } else if !escaped.is_empty() {
        problems.push(Problem::fault(format!(
            "It should fail, but passes: {escaped}."
        )));
    }
    if let Some(mistake) = solution.mistake.as_ref().filter(|_| problems.is_empty()) {
        let advice = "Add a visible case that tells it from the other wrong solutions.";
        if let Some(other) = result.mistakes.iter().find(|name| **name != mistake.name) {
            problems.push(Problem::fault(format!(
                "It is taken for the mistake {other}. {advice}"
            )));
        } else if result.mistakes.is_empty() {
            let text =
                format!("Its mistake is not recognised, so no student gets its hint. {advice}");
            problems.push(Problem {
                is_fault: false,
                ..Problem::fault(text)
            });
        }
    }
    problems
}

pub fn of_reference(
    grader: &Grader,
    runner: &mut Runner,
    result: &SubmissionResult,
) -> Vec<Problem> {
    let task = grader.task();
    let mut problems = Vec::new();
    let mut oracle = Oracle::new(grader.engine(), runner, task);
    let mut unsteady = Vec::new();
    for (case, graded) in task.cases.iter().zip(&result.cases) {
        if problems.is_empty() {
            problems.extend(of_generator(&mut oracle, case, task.seed));
        }
        if !graded.verdict.is_undecided() && !is_steady(&mut oracle, case) {
            unsteady.push(graded);
        }
    }
    if !unsteady.is_empty() {
        problems.push(Problem::fault(format!(
            "It is not deterministic: it answers differently from run to run in {}. Remove the \
             clock and unseeded randomness.",
            names(unsteady)
        )));
    }
    problems.extend(unexpected_failures(result, &[]));
    problems
}

fn is_steady(oracle: &mut Oracle<'_>, case: &Case) -> bool {
    // With a checker, different outputs may all be right.
    let has_one_answer = match &case.check {
        Check::Program(check) => check.checker.is_none(),
        Check::Function(_) => true,
        Check::Sliding(_) | Check::Forbid(_) => false,
    };
    let mut case = case.clone();
    case.record_all_that_is_checked();
    let mut answers = (0..REPEATS).filter(|_| has_one_answer).map(|_| {
        oracle
            .answer(&mut case)
            .ok()
            .as_ref()
            .map(Answer::to_string)
    });
    let first = answers.next();
    answers.all(|other| Some(other) == first)
}

fn of_generator(oracle: &mut Oracle<'_>, case: &Case, seed: Option<u64>) -> Option<Problem> {
    let (recorded, seed) = (case.generated.as_ref()?, case.own_seed(seed?));
    let mut texts = Vec::new();
    for _ in 0..2 {
        let mut case = case.clone();
        if let Err(fault) = oracle.generate(&mut case, seed) {
            return Some(fault.into());
        }
        texts.push(case.generated?.text);
    }
    let (path, name) = (&recorded.generator.path, &case.name);
    if texts[0] != texts[1] {
        Some(Problem::fault(format!(
            "The generator {path} is not deterministic: it prints another input each time for \
             {name}. Use only the seed that it is given."
        )))
    } else {
        let text = format!(
            "The generator {path} no longer prints the recorded input of {name}. Run `tentti \
             record` with --overwrite."
        );
        (texts[0] != recorded.text).then(|| Problem::fault(text))
    }
}

/// Finds the cases whose checker accepts nonsense, or fails on it.
pub fn of_checkers(grader: &Grader, runner: &mut Runner) -> Vec<Problem> {
    let (engine, task) = (grader.engine(), grader.task());
    let work = Work {
        output: NONSENSE,
        written: &Files::new(),
    };
    let mut ruling = |case: &Case| {
        let Check::Program(check) = &case.check else {
            return None;
        };
        let expected: &ExpectedRun = check
            .expected
            .as_ref()
            .filter(|_| check.writes.is_empty())?;
        let program = grader
            .helpers
            .program(engine, runner, task, check.checker.as_ref()?)
            .ok()?;
        Some(
            checker::judge(runner, &program, check, expected, &work, task.limits)
                .ok()?
                .verdict,
        )
    };
    let rulings: Vec<_> = task
        .cases
        .iter()
        .filter_map(|case| Some((case.name.as_str(), ruling(case)?)))
        .collect();
    let with = |wanted| {
        let names: Vec<&str> = rulings
            .iter()
            .filter(|(_, verdict)| *verdict == wanted)
            .map(|(name, _)| *name)
            .collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    let lenient = with(Verdict::Passed).map(|names| {
        Problem::fault(format!(
            "The checker accepts nonsense, and so checks nothing, in {names}."
        ))
    });
    let fragile = with(Verdict::GraderError).map(|names| Problem {
        is_fault: false,
        ..Problem::fault(format!(
            "The checker fails on nonsense in {names}, so a student who \
            prints some gets no grade. Make it exit with 43."
        ))
    });
    lenient.into_iter().chain(fragile).collect()
}
