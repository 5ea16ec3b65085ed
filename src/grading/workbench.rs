//! One program under test. It is built only if something is not in the cache.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::cache::Key;
use super::{Engine, Subject};
use crate::judge::{Clock, Finding, text_evidence};
use crate::result::Verdict;
use crate::run::{BuildFailure, Program, Protection, RunError, Runner};
use crate::task::Task;

/// Findings of earlier versions of a task stay for a while, in case an edit is undone.
const OLD_ENTRIES_KEPT: usize = 200;

/// All that the cache knows of one program. One file a program keeps a regrade quick.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    protections: Option<Vec<Protection>>,
    entries: Vec<(Key, Vec<Finding>)>,
}

pub struct Workbench<'a> {
    engine: &'a Engine,
    runner: &'a mut Runner,
    task: &'a Task,
    subject: &'a Subject,
    program: Option<Result<Program, Finding>>,
    /// `None` for a program whose findings are not cached.
    record_key: Option<Key>,
    old: Record,
    used: Vec<(Key, Vec<Finding>)>,
    /// Those of the runs before the last [`Self::aside`].
    protections: Vec<Vec<Protection>>,
    has_hits: bool,
    has_news: bool,
}

impl<'a> Workbench<'a> {
    pub fn new(
        engine: &'a Engine,
        runner: &'a mut Runner,
        task: &'a Task,
        subject: &'a Subject,
    ) -> Self {
        // A command depends on files that we know nothing of.
        let record_key = match subject {
            Subject::Sources(sources) if engine.cache.is_on() => engine.program_key(sources).ok(),
            _ => None,
        };
        let record_key = record_key.map(|key| engine.cache.key(&(key, &task.submission.prelude)));
        runner.take_protections();
        Self {
            old: record_key
                .and_then(|key| engine.cache.json(key))
                .unwrap_or_default(),
            engine,
            runner,
            task,
            subject,
            program: None,
            record_key,
            used: Vec::new(),
            protections: Vec::new(),
            has_hits: false,
            has_news: false,
        }
    }

    /// The cached findings for `question`, or else those of `judge`. `question` must hold all
    /// that they depend on besides the program. The error stands for every case: the program
    /// does not build, or we could not run it.
    pub fn findings(
        &mut self,
        question: &impl Debug,
        judge: impl FnMut(&mut Runner, &Program) -> Result<Vec<Finding>, RunError>,
    ) -> Result<Vec<Finding>, Finding> {
        let key = self.record_key.map(|_| self.engine.cache.key(question));
        if let Some(findings) = key.and_then(|key| self.recall(key)) {
            return Ok(findings);
        }
        let findings = self.run(judge)?;
        if findings
            .iter()
            .any(|found| found.verdict == Verdict::Crashed)
            && let Subject::Sources(sources) = self.subject
            && !sources.language.is_python()
        {
            self.engine
                .trust_toolchain(self.runner, &sources.language)?;
        }
        if let Some(key) = key {
            self.remember(key, &findings);
        }
        Ok(findings)
    }

    /// Runs the program past the cache.
    pub fn run<T>(
        &mut self,
        mut work: impl FnMut(&mut Runner, &Program) -> Result<T, RunError>,
    ) -> Result<T, Finding> {
        let program = self.program.take().unwrap_or_else(|| self.prepare());
        let program = self
            .program
            .insert(program)
            .as_ref()
            .map_err(Finding::clone)?;
        Ok(self
            .engine
            .patiently(self.runner, |runner| work(runner, program))?)
    }

    pub fn subject(&self) -> &'a Subject {
        self.subject
    }

    /// Lends the runner to the task's own programs, whose runs say nothing of this one's protections.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Runner) -> T) -> T {
        self.protections.extend(self.runner.take_protections());
        let value = work(self.runner);
        self.runner.take_protections();
        value
    }

    /// Stores what was found. Returns the protections under which all of it was.
    pub fn close(mut self) -> Vec<Protection> {
        let earlier = self.old.protections.take().filter(|_| self.has_hits);
        let protections = [earlier, self.runner.take_protections()]
            .into_iter()
            .flatten()
            .chain(self.protections);
        let protections = protections.reduce(|mut common, others| {
            common.retain(|protection| others.contains(protection));
            common
        });
        if let Some(key) = self.record_key.filter(|_| self.has_news) {
            self.used
                .extend(self.old.entries.into_iter().take(OLD_ENTRIES_KEPT));
            let record = Record {
                protections: protections.clone(),
                entries: self.used,
            };
            self.engine.cache.put_json(key, &record);
        }
        protections.unwrap_or_default()
    }

    fn recall(&mut self, key: Key) -> Option<Vec<Finding>> {
        if let Some(index) = self
            .old
            .entries
            .iter()
            .position(|(stored, _)| *stored == key)
        {
            self.used.push(self.old.entries.remove(index));
            self.has_hits = true;
        }
        let (_, findings) = self.used.iter().rfind(|(stored, _)| *stored == key)?;
        Some(findings.clone())
    }

    fn remember(&mut self, key: Key, findings: &[Finding]) {
        if findings.iter().all(Finding::is_lasting) {
            self.used.push((key, findings.to_vec()));
            self.has_news = true;
        }
    }

    fn prepare(&mut self) -> Result<Program, Finding> {
        let sources = match self.subject {
            Subject::Builtin(name) => return Ok(Program::reference(name)?),
            Subject::Command(words, files) => return Ok(Program::command(words, files.clone())?),
            Subject::Sources(sources) => sources,
        };
        let for_functions = (self.task.cases.iter())
            .any(|case| matches!(case.check, crate::task::Check::Function(_)));
        let failure_key = self.engine.cache.key(&("build failure", for_functions));
        if let Some(failure) = self.recall(failure_key).into_iter().flatten().next() {
            return Err(failure);
        }
        let prelude = self.task.submission.prelude.as_deref();
        let built = self
            .engine
            .build(self.runner, sources, prelude, for_functions)?;
        built.map_err(|failure| {
            let finding = build_finding(failure);
            self.remember(failure_key, std::slice::from_ref(&finding));
            finding
        })
    }
}

fn build_finding(failure: BuildFailure) -> Finding {
    let details = text_evidence("Compiler's messages", &failure.details);
    Finding {
        timed_out: failure.is_wall_timeout.then_some(Clock::Wall),
        ..Finding::new(Verdict::BuildFailed, failure.message)
            .because("build")
            .with(details)
    }
}
