//! `[[case]]` and `[[group]]`: names, points, and the cases that a generator stands for.

use std::collections::HashMap;

use super::check::CaseReader;
use super::{check_name, points};
use crate::files::Files;
use crate::task::document::Place;
use crate::task::error::suggestion;
use crate::task::schema::{GroupTable, Manifest};
use crate::task::{Case, Generated, Group, Helper, TaskError, snapshot};

/// Each case, with the table that it came from.
pub fn cases<'a>(
    root: Place<'a>,
    manifest: &Manifest,
) -> Result<Vec<(Case, Place<'a>)>, TaskError> {
    let mut cases = Vec::new();
    for (index, table) in manifest.case.iter().enumerate() {
        let reader = CaseReader {
            place: root.key("case").item(index),
            table,
            defaults_place: root.key("defaults"),
            defaults: &manifest.defaults,
        };
        let case = case(&reader, &manifest.group)?;
        cases.extend(
            expand(&reader, case, manifest.exported.is_some())?
                .into_iter()
                .map(|case| (case, reader.place)),
        );
    }
    reject_duplicates(&cases)?;
    Ok(cases)
}

fn case(reader: &CaseReader<'_, '_>, groups: &[GroupTable]) -> Result<Case, TaskError> {
    let (place, table) = (reader.place, reader.table);
    check_name(place.key("name"), &table.name)?;
    let group_names = || groups.iter().map(|group| group.name.as_str());
    if let Some(group) = &table.group
        && !group_names().any(|name| name == group)
    {
        let remedy = match groups {
            [] => format!("declare it: a [[group]] table with `name = \"{group}\"`"),
            _ => suggestion(group, group_names()),
        };
        return Err(place
            .key("group")
            .error(format!("there is no group `{group}`"), remedy));
    }
    let (check, recorded) = reader.check()?;
    let number = table.points.or(reader.defaults.points).unwrap_or(1.0);
    Ok(Case {
        name: table.name.clone(),
        points: points(reader.setting("points"), number)?,
        hidden: table.hidden,
        hint: table.hint.clone(),
        group: table.group.clone(),
        check,
        recorded,
        generated: None,
    })
}

/// One case for each size if the table names a generator, or else just `case`.
fn expand(
    reader: &CaseReader<'_, '_>,
    case: Case,
    is_exported: bool,
) -> Result<Vec<Case>, TaskError> {
    let (place, table) = (reader.place, reader.table);
    let (Some(path), Some(generates)) = (&table.generator, reader.generates()) else {
        return Ok(vec![case]);
    };
    let sizes = table.sizes.as_deref().unwrap_or_default();
    if sizes.is_empty() {
        return Err(place.key("generator").error(
            "a generator needs sizes",
            "add `sizes = [5, 10, 20]`: one case is generated for each",
        ));
    }
    if case.recorded.is_none() {
        return Err(place.key("generator").error(
            "the answers to generated cases come from the reference",
            "remove what the case says it expects",
        ));
    }
    let args = table.generator_args.as_deref().unwrap_or_default();
    // A students' copy has the generated cases in its snapshots, but not the generator.
    let generator = match is_exported {
        true => Helper {
            path: path.clone(),
            files: Files::new(),
            args: args.to_vec(),
        },
        false => place.key("generator").helper(path, args)?,
    };
    let numbered = |(&size, number): (&u32, usize)| Case {
        name: format!("{}-{number}", case.name),
        generated: Some(Generated {
            generator: generator.clone(),
            generates,
            size,
            text: String::new(),
        }),
        ..case.clone()
    };
    Ok(sizes.iter().zip(1..).map(numbered).collect())
}

fn reject_duplicates(cases: &[(Case, Place<'_>)]) -> Result<(), TaskError> {
    let mut names = HashMap::new();
    // Some file systems do not tell capitals from small letters.
    let mut snapshots = HashMap::new();
    for (case, place) in cases {
        let (name, place) = (&case.name, place.key("name"));
        let remedy =
            |first: Place<'_>| format!("rename this one or the one on line {}", first.line());
        if let Some(first) = names.insert(name, place) {
            return Err(place.error(format!("duplicate case name `{name}`"), remedy(first)));
        }
        if case.recorded.is_some()
            && let Some(first) = snapshots.insert(snapshot::path(name).to_lowercase(), place)
        {
            let message = format!("`{name}` would share its snapshot file with another case");
            return Err(place.error(message, remedy(first)));
        }
    }
    Ok(())
}

pub fn groups(
    place: Place<'_>,
    tables: &[GroupTable],
    cases: &[Case],
) -> Result<Vec<Group>, TaskError> {
    let mut groups: Vec<Group> = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let (place, name) = (place.item(index), &table.name);
        let is_declared = |name: &String| groups.iter().any(|group| group.name == *name);
        check_name(place.key("name"), name)?;
        if is_declared(name) {
            return Err(place
                .key("name")
                .error(format!("duplicate group name `{name}`"), "rename one"));
        }
        if !cases.iter().any(|case| case.group.as_ref() == Some(name)) {
            let remedy = format!("add `group = \"{name}\"` to its cases, or remove it");
            return Err(place
                .key("name")
                .error(format!("group `{name}` has no cases"), remedy));
        }
        if let Some(unknown) = table.requires.iter().position(|name| !is_declared(name)) {
            return Err(place.key("requires").item(unknown).error(
                format!(
                    "no group `{}` comes before this one",
                    table.requires[unknown]
                ),
                "a group can require only those that are declared above it",
            ));
        }
        groups.push(Group {
            name: name.clone(),
            all_or_nothing: table.all_or_nothing,
            requires: table.requires.clone(),
        });
    }
    Ok(groups)
}
