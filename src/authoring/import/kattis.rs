//! Kattis problem packages, in the legacy layout and the later one.

use std::collections::BTreeSet;

use yaml_rust2::{Yaml, YamlLoader};

use super::{Imported, pairs};
use crate::authoring::tables::Builder;
use crate::authoring::{AuthoringError, put};
use crate::files::{self, Files};
use crate::language;
use crate::task::STATEMENT;

/// Where contest systems keep the time limit that the legacy format lacks.
pub const TIME_LIMIT_FILE: &str = ".timelimit";
const METADATA: &str = "problem.yaml";
/// What the format calls typical of a judging system.
const USUAL_MEMORY_MB: i64 = 2048;
const USUAL_OUTPUT_MB: i64 = 8;
const WRONG_FOLDERS: [&str; 5] = [
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
    "partially_accepted",
    "rejected",
];

pub fn is_package(package: &Files) -> bool {
    let is_data =
        |path: &String| path.starts_with("data/sample/") || path.starts_with("data/secret/");
    package.contains_key(METADATA) || package.keys().any(is_data)
}

pub fn convert(package: &Files) -> Result<Imported, AuthoringError> {
    let metadata = yaml(package, METADATA)?;
    let kind = [words(&metadata["type"]), words(&metadata["validation"])].concat();
    let is = |word: &str| kind.iter().any(|known| known == word);
    if let Some(kind) = ["interactive", "multi-pass", "submit-answer"]
        .into_iter()
        .find(|kind| is(kind))
    {
        return Err(AuthoringError::Refused(format!(
            "this problem is {kind}, and tentti can import only those that read an input and \
             print an answer"
        )));
    }
    let mut imported = Imported::default();
    let has_validators = !programs(package, "output_validators/").is_empty();
    let is_custom = is("custom") || has_validators && !is("default");
    let checker = checker(package, is_custom, &mut imported)?;
    let usual = words(&metadata["validator_flags"]);
    let mut groups = Vec::new();
    for pair in pairs::find(package, &["data/sample/", "data/secret/"])? {
        let folders: Vec<&str> = pair.base.split('/').collect();
        let group = (is("scoring") && folders.len() > 3).then(|| folders[1..3].join("-"));
        let mut case = pair
            .add_to(&mut imported, package)?
            .maybe("group", group.clone());
        let own = own_flags(package, pair.base)?;
        if !own.is_empty() {
            case = judged_by(case, &[usual.clone(), own].concat(), checker.as_deref())?;
        }
        groups.extend(group.filter(|name| !groups.contains(name)));
        imported.cases.push(case.0);
    }
    let group = |name| {
        Builder::default()
            .with("name", name)
            .with("all_or_nothing", true)
            .0
    };
    let (reference, wrong) = submissions(package, &mut imported);
    let name = &metadata["name"];
    imported.settings = Builder::default()
        .maybe("title", name.as_str().or(name["en"].as_str()))
        .with(
            "limits",
            limits(package, &metadata["limits"], &mut imported).0,
        )
        .maybe(
            "reference",
            reference.map(|path| Builder::default().with("path", path).0),
        )
        .with(
            "defaults",
            judged_by(Builder::default(), &usual, checker.as_deref())?.0,
        )
        .list("group", groups.into_iter().map(group).collect())
        .list("solution", wrong);
    statement(package, &mut imported);
    if is("scoring") {
        imported
            .notes
            .push("the package's scores were not carried over: set `points` in task.toml".into());
    }
    if !programs(package, "include/").is_empty() {
        imported
            .notes
            .push("include/ was left out: name its files in `support` under [submission]".into());
    }
    Ok(imported)
}

fn yaml(package: &Files, path: &str) -> Result<Yaml, AuthoringError> {
    let text = package
        .get(path)
        .map(|bytes| encoding_rs::UTF_8.decode(bytes).0);
    let documents = YamlLoader::load_from_str(&text.unwrap_or_default());
    let documents = documents
        .map_err(|error| AuthoringError::Refused(format!("{path} is not valid YAML: {error}")))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// The legacy format writes a list as one string of words.
fn words(yaml: &Yaml) -> Vec<String> {
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => {
            text.split_whitespace().map(str::to_owned).collect()
        }
        Yaml::Integer(integer) => vec![integer.to_string()],
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        Yaml::Hash(_) => words(&yaml["flags"]),
        _ => Vec::new(),
    }
}

/// The validator's flags from the settings nearest to a test.
fn own_flags(package: &Files, base: &str) -> Result<Vec<String>, AuthoringError> {
    let folders = base.rmatch_indices('/').map(|(end, _)| &base[..end]);
    let settings = folders
        .flat_map(|folder| ["test_group", "testdata"].map(|name| format!("{folder}/{name}")));
    for path in std::iter::once(base.to_owned()).chain(settings) {
        let settings = yaml(package, &format!("{path}.yaml"))?;
        let flags = ["output_validator_args", "output_validator_flags"]
            .map(|key| words(&settings[key]))
            .concat();
        if !flags.is_empty() {
            return Ok(flags);
        }
    }
    Ok(Vec::new())
}

/// Adds the keys that do what the validator does with these flags.
fn judged_by(
    table: Builder,
    flags: &[String],
    checker: Option<&str>,
) -> Result<Builder, AuthoringError> {
    if let Some(checker) = checker {
        return Ok(table
            .with("checker", checker)
            .list("checker_args", flags.to_vec()));
    }
    let mut table = table.with("compare", "tokens").with("ignore_case", true);
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        table = match flag {
            "case_sensitive" => table.with("ignore_case", false),
            "space_change_sensitive" => table.with("compare", "exact"),
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let number = flags.next().and_then(|word| word.parse::<f64>().ok());
                let missing = || {
                    AuthoringError::Refused(format!(
                        "the validator's flag {flag} needs a number after it"
                    ))
                };
                table.with(flag, number.ok_or_else(missing)?)
            }
            _ => {
                return Err(AuthoringError::Refused(format!(
                    "the default validator has no flag `{flag}`"
                )));
            }
        };
    }
    Ok(table)
}

/// The files and folders directly in `folder`.
fn programs(package: &Files, folder: &str) -> BTreeSet<String> {
    let name = |path: &String| {
        Some(format!(
            "{folder}{}",
            path.strip_prefix(folder)?.split('/').next()?
        ))
    };
    package.keys().filter_map(name).collect()
}

/// Copies the file or folder `from`, unless it is in a language that we lack.
fn copy_program(package: &Files, from: &str, to: &str, imported: &mut Imported) -> bool {
    let languages = language::builtin();
    let inside = |path: &str| {
        Some(
            path.strip_prefix(from)
                .filter(|rest| rest.is_empty() || rest.starts_with('/'))?
                .to_owned(),
        )
    };
    let files: Vec<_> = package
        .iter()
        .filter_map(|(path, bytes)| Some((to.to_owned() + &inside(path)?, bytes.clone())))
        .collect();
    let is_known = files
        .iter()
        .any(|(path, _)| languages.iter().any(|language| language.claims(path)));
    if is_known {
        imported.files.extend(files);
    }
    is_known
}

fn checker(
    package: &Files,
    is_custom: bool,
    imported: &mut Imported,
) -> Result<Option<String>, AuthoringError> {
    let mut found: Vec<String> = programs(package, "output_validators/")
        .into_iter()
        .filter(|_| is_custom)
        .collect();
    if !programs(package, "output_validator/").is_empty() {
        found = vec!["output_validator".to_owned()];
    }
    let problem = match &found[..] {
        [] if !is_custom => return Ok(None),
        [] => "the validation is custom, but output_validators/ is empty".to_owned(),
        [only] => {
            let path = format!("checker/{}", files::file_name(only));
            if copy_program(package, only, &path, imported) {
                return Ok(Some(path));
            }
            format!("{only} is in a language that tentti does not know")
        }
        _ => format!(
            "a case can have one checker, and there are several: {}",
            found.join(", ")
        ),
    };
    Err(AuthoringError::Refused(problem))
}

/// Copies the example submissions, and gives the first accepted one and the tables of the wrong
/// ones.
fn submissions(package: &Files, imported: &mut Imported) -> (Option<String>, Vec<toml::Table>) {
    let (mut reference, mut wrong) = (None, Vec::new());
    for verdict in ["accepted"].into_iter().chain(WRONG_FOLDERS) {
        for program in programs(package, &format!("submissions/{verdict}/")) {
            let path = format!("solutions/{verdict}_{}", files::file_name(&program));
            if !copy_program(package, &program, &path, imported) {
                imported.notes.push(format!(
                    "{program} was left out: tentti does not know its language"
                ));
            } else if verdict == "accepted" {
                reference.get_or_insert(path);
            } else {
                wrong.push(Builder::default().with("path", path).with("wrong", true).0);
            }
        }
    }
    (reference, wrong)
}

fn limits(package: &Files, limits: &Yaml, imported: &mut Imported) -> Builder {
    let in_file = package
        .get(TIME_LIMIT_FILE)
        .map(|bytes| String::from_utf8_lossy(bytes).trim().to_owned());
    let seconds = words(&limits["time_limit"])
        .pop()
        .or(in_file)
        .and_then(|word| word.parse::<f64>().ok());
    if seconds.is_none() {
        imported.notes.push(
            "the package states no time limit: set `cpu_seconds` under [limits] \
            if the default is wrong"
                .into(),
        );
    }
    let output_kb = limits["output"]
        .as_i64()
        .unwrap_or(USUAL_OUTPUT_MB)
        .saturating_mul(1024);
    Builder::default()
        .maybe("cpu_seconds", seconds)
        .with(
            "memory_mb",
            limits["memory"].as_i64().unwrap_or(USUAL_MEMORY_MB),
        )
        .with(
            "output_kb",
            output_kb.max(pairs::output_limit_kb(&imported.files)),
        )
}

fn statement(package: &Files, imported: &mut Imported) {
    let is_statement = |path: &&String| {
        let is_inside = path.starts_with("problem_statement/problem.")
            || path.starts_with("statement/problem.");
        is_inside && (path.ends_with(".md") || path.ends_with(".tex"))
    };
    let found = package.keys().filter(is_statement);
    match found.min_by_key(|path| (!path.ends_with(".md"), !path.contains(".en."))) {
        Some(path) => {
            put(
                &mut imported.files,
                STATEMENT,
                String::from_utf8_lossy(&package[path]).as_bytes(),
            );
            if path.ends_with(".tex") {
                imported
                    .notes
                    .push(format!("{STATEMENT} holds LaTeX, as {path} did"));
            }
        }
        None => imported
            .notes
            .push(format!("there is no statement as text: write {STATEMENT}")),
    }
}
