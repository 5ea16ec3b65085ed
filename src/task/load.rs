//! Puts a task together from its manifest, its files and its snapshots.

use super::document::{Document, Place};
use super::schema::Manifest;
use super::snapshot::{self, SnapshotError};
use super::source::MANIFEST;
use super::{Case, Check, ExpectedEffects, Exported, Source, Task, TaskError, read};
use crate::files::Files;
use crate::points::Points;

const DEFAULT_SEED: u64 = 1;
pub const STATEMENT: &str = "statement.md";
/// In a students' copy, the small examples and the behaviour of the named mistakes.
pub const FEEDBACK: &str = "snapshots/feedback.json";

/// Reads the built-in task of this name, or the task in this folder.
pub fn load(spec: &str) -> Result<Task, TaskError> {
    assemble(spec, true)
}

/// Reads a task without its snapshots, in order to record them. It may have no cases yet.
pub fn load_unrecorded(spec: &str) -> Result<Task, TaskError> {
    assemble(spec, false)
}

fn assemble(spec: &str, with_snapshots: bool) -> Result<Task, TaskError> {
    let source = Source::find(spec)?;
    let text = source.read_text(MANIFEST)?.unwrap_or_default();
    let (document, manifest) = Document::parse(&source, &text)?;
    let root = document.root();
    read::check_name(root.key("name"), &manifest.name)?;

    let (mut cases, places): (Vec<_>, Vec<_>) = read::cases(root, &manifest)?.into_iter().unzip();
    let is_generated = cases.iter().any(|case| case.generated.is_some());
    let seed = is_generated.then(|| manifest.seed.unwrap_or(DEFAULT_SEED));
    if with_snapshots {
        if cases.is_empty() {
            return Err(root.key("name").error(
                "the task has no cases",
                format!("add a [[case]], or play one in with `tentti record {spec} --interactive`"),
            ));
        }
        for (case, place) in cases.iter_mut().zip(places) {
            fill_in(case, place, seed, &manifest, spec)?;
        }
    }

    let languages = read::languages(root, &manifest)?;
    let mut task = Task {
        title: manifest.title.clone().unwrap_or(manifest.name.clone()),
        statement: source.read_text(STATEMENT)?.unwrap_or_default(),
        folder: match &source {
            Source::Builtin(_) => None,
            Source::Folder(folder) => Some(folder.clone()),
        },
        revision: String::new(),
        submission: read::submission(root.key("submission"), &manifest, &languages)?,
        limits: read::limits(root.key("limits"), &manifest.limits)?,
        reference: read::reference(root.key("reference"), manifest.reference.as_ref())?,
        solutions: read::solutions(root.key("solution"), &manifest.solution, &cases)?,
        groups: read::groups(root.key("group"), &manifest.group, &cases)?,
        wrong_format_credit: wrong_format_credit(root, &manifest)?,
        exported: exported(root.key("exported"), &manifest)?,
        starter: match &manifest.submission.starter {
            Some(path) => root.key("submission").key("starter").tree(path)?,
            None => Files::new(),
        },
        name: manifest.name,
        seed,
        languages,
        cases,
    };
    // A students' copy answers to the revision of the task that it was made from.
    task.revision = manifest
        .exported
        .map_or_else(|| revision(&task), |table| table.revision);
    Ok(task)
}

/// Completes `case` from its snapshot, if it needs one.
fn fill_in(
    case: &mut Case,
    place: Place<'_>,
    seed: Option<u64>,
    manifest: &Manifest,
    spec: &str,
) -> Result<(), TaskError> {
    if case.recorded.is_none() {
        return Ok(());
    }
    let path = snapshot::path(&case.name);
    let file = place.source.display(&path);
    let Some(text) = place.source.read_text(&path)? else {
        let can_record = manifest.reference.is_some();
        if !can_record && !place.has("record") && checks_other_effects(case) {
            case.recorded = None;
            return Ok(());
        }
        let key = match &case.check {
            Check::Function(_) if place.has("call") => "returns",
            Check::Function(_) if place.has("eval") => "equals",
            _ => "output",
        };
        let first = if can_record {
            ""
        } else {
            "name a [reference] and "
        };
        return Err(place.key("name").error(
            format!("case `{}` has no snapshot: {file} is missing", case.name),
            match case.generated {
                Some(_) => format!("{first}run `tentti record {spec}`"),
                None => format!("{first}run `tentti record {spec}`, or give the case `{key}`"),
            },
        ));
    };
    let remedy = format!("record it again with `tentti record {spec} --overwrite`");
    snapshot::apply(case, seed, &text).map_err(|error| match error {
        SnapshotError::Damaged { line, problem } => {
            let start = text
                .split_inclusive('\n')
                .take(line - 1)
                .map(str::len)
                .sum();
            let message = format!("the snapshot is damaged: {problem}");
            TaskError::at(&file, &text, start..text.len(), &message, &remedy)
        }
        _ => place
            .key("name")
            .error(format!("cannot use {file}: {error}"), &remedy),
    })
}

/// Whether a function case has something to check even without a returned value.
fn checks_other_effects(case: &Case) -> bool {
    matches!(&case.check, Check::Function(case) if case.expected != ExpectedEffects::default())
}

fn wrong_format_credit(root: Place<'_>, manifest: &Manifest) -> Result<f64, TaskError> {
    let credit = manifest.wrong_format_credit.unwrap_or(0.0);
    if (0.0..=1.0).contains(&credit) {
        return Ok(credit);
    }
    Err(root.key("wrong_format_credit").error(
        "the credit is a share of the case's points",
        "write a number from 0 to 1, such as 0.5 for half",
    ))
}

fn exported(place: Place<'_>, manifest: &Manifest) -> Result<Option<Exported>, TaskError> {
    let Some(table) = &manifest.exported else {
        return Ok(None);
    };
    let hidden_points: Points = read::points(place.key("hidden_points"), table.hidden_points)?;
    Ok(Some(Exported {
        hidden_points,
        feedback: place.source.read(FEEDBACK).ok(),
    }))
}

fn revision(task: &Task) -> String {
    let mut hasher = blake3::Hasher::new();
    let mut add = |part: &dyn std::fmt::Debug| {
        hasher.update(format!("{part:?}").as_bytes());
    };
    add(&(
        &task.submission,
        task.limits,
        &task.groups,
        task.wrong_format_credit,
    ));
    for case in &task.cases {
        add(&(
            &case.name,
            case.points,
            &case.group,
            &case.check,
            &case.generated,
        ));
    }
    if task.seed.is_some() {
        add(&task.reference);
    }
    hasher.finalize().to_hex()[..12].to_owned()
}
