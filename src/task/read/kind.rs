//! Which kind of case a `[[case]]` table is, and whether its keys go together.

use super::check::CaseReader;
use crate::task::{Generates, TaskError};

const COMMON_KEYS: &str = "name points hidden hint group";
const RUN_KEYS: &str = "files input output output_file compare float_tolerance \
    float_absolute_tolerance float_relative_tolerance ignore_case \
    generator generator_args generates sizes";

/// No case may have two keys of one of these sets.
const RIVAL_KEYS: [&[&str]; 6] = [
    &["call", "eval", "code", "forbid", "sliding"],
    &["input", "transcript", "stdin", "stdin_file"],
    &["output", "output_file", "transcript"],
    &["returns", "equals", "raises"],
    &["generator", "transcript"],
    &["checker", "transcript"],
];

/// A key that means nothing without another.
const DEPENDENT_KEYS: [(&str, &str); 3] = [
    ("sizes", "generator"),
    ("generates", "generator"),
    ("generator_args", "generator"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Program,
    Call,
    Eval,
    Code,
    Forbid,
    Sliding,
}

impl Kind {
    fn description(self) -> &'static str {
        match self {
            Self::Program => "a case that runs the whole program",
            Self::Call => "a `call` case",
            Self::Eval => "an `eval` case",
            Self::Code => "a `code` case",
            Self::Forbid => "a `forbid` case",
            Self::Sliding => "a `sliding` case",
        }
    }

    fn takes(self, key: &str) -> bool {
        let (shared, own) = match self {
            Self::Program => (
                RUN_KEYS,
                "transcript stdin stdin_file args writes exit checker checker_args",
            ),
            Self::Call => (
                RUN_KEYS,
                "call args returns equals args_after raises record",
            ),
            Self::Eval => (RUN_KEYS, "eval equals raises record"),
            Self::Code => (RUN_KEYS, "code raises record"),
            Self::Forbid => ("", "forbid"),
            Self::Sliding => ("", "sliding interface"),
        };
        let mut keys = [COMMON_KEYS, shared, own]
            .into_iter()
            .flat_map(str::split_whitespace);
        keys.any(|known| known == key)
    }
}

impl CaseReader<'_, '_> {
    pub fn generates(&self) -> Option<Generates> {
        let usual = if self.table.call.is_some() {
            Generates::Args
        } else {
            Generates::Input
        };
        self.table
            .generator
            .as_ref()
            .map(|_| self.table.generates.unwrap_or(usual))
    }

    pub fn kind(&self) -> Kind {
        let has = |key| self.place.has(key);
        match self.table.generates {
            _ if has("sliding") => Kind::Sliding,
            _ if has("forbid") => Kind::Forbid,
            _ if has("call") => Kind::Call,
            _ if has("eval") => Kind::Eval,
            _ if has("code") => Kind::Code,
            Some(Generates::Eval) => Kind::Eval,
            Some(Generates::Code) => Kind::Code,
            _ => Kind::Program,
        }
    }

    pub fn check_keys(&self, kind: Kind) -> Result<(), TaskError> {
        let place = self.place;
        for rivals in RIVAL_KEYS {
            let mut present = rivals.iter().filter(|key| place.has(key));
            if let (Some(first), Some(second)) = (present.next(), present.next()) {
                let message = format!("a case cannot have both `{first}` and `{second}`");
                return Err(place
                    .key(second)
                    .error(message, "remove one, or make two cases"));
            }
        }
        if let Some(key) = place.keys().find(|key| !kind.takes(key)) {
            let kinds = [Kind::Program, Kind::Call, Kind::Eval, Kind::Sliding];
            let home = kinds
                .into_iter()
                .find(|kind| kind.takes(key))
                .unwrap_or(Kind::Program);
            return Err(place.key(key).error(
                format!("`{key}` has no meaning in {}", kind.description()),
                format!("remove it: it belongs in {}", home.description()),
            ));
        }
        for (key, needed) in DEPENDENT_KEYS {
            if place.has(key) && !place.has(needed) {
                let message = format!("`{key}` has no meaning without `{needed}`");
                return Err(place
                    .key(key)
                    .error(message, format!("add `{needed}`, or remove this")));
            }
        }
        let supplied: &[&str] = match self.generates() {
            None => return Ok(()),
            Some(Generates::Input) => &["input", "stdin", "stdin_file"],
            Some(Generates::Stdin) => &["stdin", "stdin_file", "input"],
            Some(Generates::Args) => &["args"],
            Some(Generates::Eval) => &["eval"],
            Some(Generates::Code) => &["code"],
        };
        if !kind.takes(supplied[0]) {
            let message = format!(
                "{} has no `{}` to generate",
                kind.description(),
                supplied[0]
            );
            return Err(place
                .key("generates")
                .error(message, "name a key that this case takes"));
        }
        match supplied.iter().find(|key| place.has(key)) {
            Some(key) => Err(place.key(key).error(
                format!("the generator supplies `{}`", supplied[0]),
                format!("remove `{key}`, or say with `generates` what else the generator prints"),
            )),
            None => Ok(()),
        }
    }
}
