//! `[submission]`, `[limits]`, `[reference]` and `[[language]]`.

use std::path::Path;
use std::time::Duration;

use super::check_name;
use crate::language::project::Project;
use crate::language::{self, Language};
use crate::message::Message;
use crate::task::document::Place;
use crate::task::error::suggestion;
use crate::task::schema::{LanguageTable, LimitsTable, Manifest, ReferenceTable, SubmissionTable};
use crate::task::{Limits, Needs, Reference, SubmissionRules, TaskError, builtin_names};

const MAX_SECONDS: f64 = 86_400.0;
/// Keeps a limit far from overflow when it is turned into bytes.
const MAX_AMOUNT: u64 = 1 << 30;
const WALL_PER_CPU: u32 = 5;

/// The task's own languages, then the built-in ones.
pub fn languages(root: Place<'_>, manifest: &Manifest) -> Result<Vec<Language>, TaskError> {
    let mut languages: Vec<Language> = Vec::new();
    for (index, table) in manifest.language.iter().enumerate() {
        let place = root.key("language").item(index);
        if languages.iter().any(|known| known.name == table.name) {
            let message = format!("duplicate language name `{}`", table.name);
            return Err(place.key("name").error(message, "rename or remove one"));
        }
        languages.push(own_language(place, table)?);
    }
    let is_replaced = |name: &str| manifest.language.iter().any(|table| table.name == name);
    languages.extend(
        language::builtin()
            .into_iter()
            .filter(|known| !is_replaced(&known.name)),
    );
    Ok(languages)
}

fn own_language(place: Place<'_>, table: &LanguageTable) -> Result<Language, TaskError> {
    check_name(place.key("name"), &table.name)?;
    for (key, words, example) in [
        ("extensions", &table.extensions, "[\"rb\"]"),
        ("run", &table.run, "[\"ruby\", \"{main}\"]"),
    ] {
        if words.is_empty() {
            let remedy = format!("write a list such as {example}");
            return Err(place.key(key).error(format!("`{key}` is empty"), remedy));
        }
    }
    if !(0.0..=MAX_SECONDS).contains(&table.extra_cpu_seconds) || table.extra_memory_mb > MAX_AMOUNT
    {
        return Err(place.error(
            "an allowance is out of range",
            "write small numbers, 0 or above",
        ));
    }
    let is_mark =
        |mark: &String| mark.split(' ').count() <= 2 && !mark.split(' ').any(str::is_empty);
    if let Some(index) = table.comments.iter().position(|mark| !is_mark(mark)) {
        return Err(place.key("comments").item(index).error(
            "this is not a comment mark",
            "write one mark, as in \"--\", or two with a space between, as in \"{- -}\"",
        ));
    }
    let bare = |extension: &String| extension.trim_start_matches('.').to_lowercase();
    Ok(Language {
        name: table.name.clone(),
        extensions: table.extensions.iter().map(bare).collect(),
        comments: table.comments.clone(),
        entry_marks: table.entry_marks.clone(),
        build: table.build.clone(),
        run: table.run.clone(),
        flags: table.flags.clone(),
        env: table.env.clone().into_iter().collect(),
        readable: table.readable.clone(),
        extra_cpu_seconds: table.extra_cpu_seconds,
        extra_memory_mb: table.extra_memory_mb,
        out_of_memory_marks: table.out_of_memory_marks.clone(),
        install_hint: match table.install_hint.as_str() {
            "" => Message::default(),
            hint => Message::verbatim(hint),
        },
        ..Language::default()
    }
    .completed())
}

fn position(place: Place<'_>, name: &str, languages: &[Language]) -> Result<usize, TaskError> {
    let names = || languages.iter().map(|language| language.name.as_str());
    names().position(|known| known == name).ok_or_else(|| {
        place.error(
            format!("unknown language `{name}`"),
            suggestion(name, names()),
        )
    })
}

pub fn submission(
    place: Place<'_>,
    manifest: &Manifest,
    known: &[Language],
    needs: &Needs,
) -> Result<SubmissionRules, TaskError> {
    let table = &manifest.submission;
    let mut known = known.to_vec();
    for (name, flags) in &table.flags {
        let index = position(place.key("flags").key(name), name, &known)?;
        known[index].flags = flags.clone();
    }

    let mut languages = Vec::new();
    for (index, name) in table.languages.iter().flatten().enumerate() {
        languages.push(known[position(place.key("languages").item(index), name, &known)?].clone());
    }
    if table.languages.is_none() {
        languages = known;
    } else if languages.is_empty() {
        return Err(place
            .key("languages")
            .error("no language is accepted", "remove the key to accept all"));
    }
    let source_file = |key: &str, path: &Option<String>| match path {
        Some(path) if key == "main" && !languages.iter().any(|language| language.claims(path)) => {
            Err(place.key(key).error(
                format!("`{path}` is in none of the task's languages"),
                "give the name with its extension, or add the language",
            ))
        }
        Some(path) => place.key(key).inner_path(path).map(Some),
        None => Ok(None),
    };
    Ok(SubmissionRules {
        file: source_file("file", &table.file)?,
        main: source_file("main", &table.main)?,
        project: project(place, table)?,
        starter: match &table.starter {
            Some(path) => place.key("starter").tree(path)?,
            None => Default::default(),
        },
        support: place.key("support").trees(&table.support)?,
        prelude: table
            .prelude
            .as_ref()
            .map(|path| place.key("prelude").text(path))
            .transpose()?,
        functions: needs.functions.iter().cloned().collect(),
        keywords: needs.keywords.clone(),
        opens_windows: needs.display,
        names: needs.names.clone(),
        test_files: needs.test_files.clone(),
        languages,
    })
}

fn project(place: Place<'_>, table: &SubmissionTable) -> Result<Option<Project>, TaskError> {
    for (key, words) in [("build", &table.build), ("run", &table.run)] {
        let Some(words) = words else { continue };
        let is_path = |word: &str| Path::new(word).is_absolute() && Path::new(word).exists();
        let is_line = |word: &str| word.contains(' ') && !is_path(word);
        if words
            .first()
            .is_none_or(|first| first.is_empty() || is_line(first))
        {
            return Err(place.key(key).error(
                format!("`{key}` does not begin with a command"),
                "write a word an entry, as in [\"make\", \"all\"], or a whole line after \
                 [\"sh\", \"-c\"]",
            ));
        }
    }
    let Some(run) = table.run.clone() else {
        return table.build.as_ref().map_or(Ok(None), |_| {
            let remedy = "add the command that starts what it makes, such as `run = [\"./prog\"]`";
            Err(place.key("build").error("`build` needs `run`", remedy))
        });
    };
    let unused = [
        ("flags", !table.flags.is_empty()),
        ("main", table.main.is_some()),
        ("prelude", table.prelude.is_some()),
    ];
    if let Some((key, _)) = unused.into_iter().find(|&(_, is_given)| is_given) {
        return Err(place.key(key).error(
            format!("`{key}` has no effect beside `run`"),
            "remove it, and say the same in the project's own commands",
        ));
    }
    let build = table.build.clone().unwrap_or_default();
    Ok(Some(Project { build, run }))
}

pub fn limits(place: Place<'_>, table: &LimitsTable) -> Result<Limits, TaskError> {
    let out_of_range = |key: &str, max: &dyn std::fmt::Display| {
        let remedy = format!("write a number above 0 and at most {max}");
        place
            .key(key)
            .error(format!("`{key}` is out of range"), remedy)
    };
    let seconds = |key, value: Option<f64>, default| match value {
        None => Ok(default),
        Some(value) if value > 0.0 && value <= MAX_SECONDS => Ok(Duration::from_secs_f64(value)),
        Some(_) => Err(out_of_range(key, &MAX_SECONDS)),
    };
    let amount = |key, value: Option<u64>, default| match value.unwrap_or(default) {
        value @ 1..=MAX_AMOUNT => Ok(value),
        _ => Err(out_of_range(key, &MAX_AMOUNT)),
    };
    let default = Limits::default();
    let cpu = seconds("cpu_seconds", table.cpu_seconds, default.cpu)?;
    Ok(Limits {
        cpu,
        wall: seconds(
            "wall_seconds",
            table.wall_seconds,
            default.wall.max(cpu * WALL_PER_CPU),
        )?,
        memory_mb: amount("memory_mb", table.memory_mb, default.memory_mb)?,
        processes: amount("processes", table.processes, default.processes)?,
        output_kb: amount("output_kb", table.output_kb, default.output_kb)?,
        disk_mb: amount("disk_mb", table.disk_mb, default.disk_mb)?,
    })
}

pub fn reference(
    place: Place<'_>,
    table: Option<&ReferenceTable>,
) -> Result<Option<Reference>, TaskError> {
    let Some(table) = table else {
        return Ok(None);
    };
    match (&table.path, &table.builtin) {
        (Some(path), None) => Ok(Some(Reference::Model(place.key("path").tree(path)?))),
        (None, Some(name)) if builtin_names().contains(name) => {
            Ok(Some(Reference::Builtin(name.clone())))
        }
        (None, Some(name)) => Err(place.key("builtin").error(
            format!("there is no built-in reference `{name}`"),
            suggestion(name, builtin_names().iter().map(String::as_str)),
        )),
        _ => Err(place.error(
            "the reference needs either `path` or `builtin`",
            "name your model solution: `path = \"model.py\"`",
        )),
    }
}
