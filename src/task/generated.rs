//! Cases whose input a generator prints.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, Case, Check, Helper, Input};
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Generated {
    pub generator: Helper,
    pub generates: Generates,
    pub size: u32,
    /// What the generator printed; empty until the case is fed.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Generates {
    /// The lines to type.
    Input,
    /// The text to pipe in.
    Stdin,
    /// A list of arguments, in JSON or as a Python literal.
    Args,
    /// A Python expression.
    Eval,
    /// Python statements.
    Code,
}

#[derive(Debug, thiserror::Error)]
#[error("It must print a list of arguments, in JSON or as a Python literal.")]
pub struct NotAList;

impl Case {
    /// The seed that this case's generator is given. It fits a 32-bit `int`, for any language's sake.
    pub fn own_seed(&self, task_seed: u64) -> u32 {
        let hash = blake3::hash(format!("{task_seed} {}", self.name).as_bytes());
        let [a, b, c, d, ..] = *hash.as_bytes();
        u32::from_le_bytes([a, b, c, d]) >> 1
    }

    /// Takes what the generator printed as the input.
    pub fn feed(&mut self, text: &str) -> Result<(), NotAList> {
        let Some(generated) = &mut self.generated else {
            return Ok(());
        };
        generated.text = text.replace("\r\n", "\n");
        let text = generated.text.as_str();
        let lines = || text.lines().map(str::to_owned).collect();
        match (generated.generates, &mut self.check) {
            (Generates::Input, Check::Program(case)) => case.input = Input::Typed(lines()),
            (Generates::Stdin, Check::Program(case)) => case.input = Input::Piped(text.into()),
            (Generates::Args, Check::Program(case)) => {
                case.args = arguments(text)?.into_iter().map(word).collect();
            }
            (Generates::Input, Check::Function(case)) => case.input = lines(),
            (_, Check::Function(case)) => match &mut case.action {
                Action::Call { args, .. } => *args = arguments(text)?,
                Action::Eval(source) | Action::Code(source) => *source = text.trim_end().into(),
            },
            _ => {}
        }
        Ok(())
    }
}

fn arguments(text: &str) -> Result<Vec<Value>, NotAList> {
    // JSON comes second, since it would round a large integer.
    let literal = Value::parse(text).ok().filter(|_| !text.contains("\\u"));
    let json = || {
        serde_json::from_str(text)
            .ok()
            .map(|json| Value::from_json(&json))
    };
    match literal.or_else(json).or_else(|| Value::parse(text).ok()) {
        Some(Value::List(args) | Value::Tuple(args)) => Ok(args),
        _ => Err(NotAList),
    }
}

/// A value as a command-line argument.
pub(super) fn word(value: Value) -> String {
    match value {
        Value::Str(text) => text,
        other => other.to_string(),
    }
}
