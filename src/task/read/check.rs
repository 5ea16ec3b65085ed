//! What a `[[case]]` table gives the program, and what it expects.

use super::kind::Kind;
use super::values::{self, Named};
use crate::task::document::Place;
use crate::task::generated::word;
use crate::task::schema::{CaseTable, DefaultsTable, Effect};
use crate::task::{
    Action, Check, Comparison, ExpectedEffects, ExpectedOutput, ExpectedRun, FunctionCase, Helper,
    Input, ProgramCase, Recorded, SlidingCase, SlidingInterface, TaskError,
};
use crate::transcript::Transcript;
use crate::value::Value;

pub struct CaseReader<'a, 'm> {
    pub place: Place<'a>,
    pub table: &'m CaseTable,
    pub defaults_place: Place<'a>,
    pub defaults: &'m DefaultsTable,
}

type Read = Result<(Check, Option<Recorded>), TaskError>;

impl<'a> CaseReader<'a, '_> {
    pub fn check(&self) -> Read {
        let kind = self.kind();
        self.check_keys(kind)?;
        if let Some(aspect) = self.table.sliding {
            let interface = self.table.interface.unwrap_or(SlidingInterface::Terminal);
            return Ok((Check::Sliding(SlidingCase { interface, aspect }), None));
        }
        match kind {
            Kind::Forbid => self.forbid(),
            Kind::Program => self.program(),
            _ => self.function(kind),
        }
    }

    /// Where the value of a key that `[defaults]` may give is written.
    pub fn setting(&self, key: &str) -> Place<'a> {
        let table = if self.place.has(key) {
            self.place
        } else {
            self.defaults_place
        };
        table.key(key)
    }

    fn forbid(&self) -> Read {
        let phrases = self.table.forbid.clone().unwrap_or_default();
        if phrases.is_empty() || phrases.iter().any(|phrase| phrase.trim().is_empty()) {
            return Err(self.place.key("forbid").error(
                "there is nothing here to forbid",
                "list names or phrases, such as [\"sorted\", \"while True\"]",
            ));
        }
        Ok((Check::Forbid(phrases), None))
    }

    fn program(&self) -> Read {
        let (place, table) = (self.place, self.table);
        let transcript = table
            .transcript
            .as_deref()
            .map(Transcript::parse)
            .transpose();
        let transcript = transcript.map_err(|error| {
            let message = "the transcript cannot be read";
            place
                .key("transcript")
                .error_on_line(error.line, message, error.problem)
        })?;
        let input = match (&transcript, &table.stdin, &table.stdin_file) {
            (Some(transcript), ..) => Input::Typed(transcript.typed_lines()),
            (_, Some(text), _) => Input::Piped(text.clone().into_bytes()),
            (.., Some(path)) => Input::Piped(place.key("stdin_file").bytes(path)?),
            _ => Input::Typed(self.typed_lines()?),
        };
        let output = match transcript {
            Some(transcript) => Some(ExpectedOutput::Dialogue(transcript)),
            None => self.output()?.map(ExpectedOutput::Text),
        };
        let writes = table
            .writes
            .as_ref()
            .map(|toml| values::named(place.key("writes"), toml));
        let (mut writes, written) = match (writes.transpose()?, &output) {
            (None, _) => Default::default(),
            (Some(Named::Texts(texts)), Some(_)) => (texts.keys().cloned().collect(), texts),
            (Some(Named::Names(names)), None) => (names, Default::default()),
            (Some(_), _) => {
                return Err(place.key("writes").error(
                    "the output and the written files come from one place",
                    "give both here (`output = \"\"` for none, and a table of names and texts), \
                     or leave out the output and list only the names",
                ));
            }
        };
        writes.sort();
        writes.dedup();
        let exit = table.exit.unwrap_or(0);
        if !(0..=255).contains(&exit) {
            return Err(place
                .key("exit")
                .error("no program exits so", "write a number from 0 to 255"));
        }
        let recorded = output.is_none().then_some(Recorded {
            exit: table.exit,
            ..Recorded::default()
        });
        let case = ProgramCase {
            args: self.args()?.into_iter().map(word).collect(),
            files: values::files(place.key("files"), table.files.as_ref())?,
            input,
            expected: output.map(|output| ExpectedRun {
                output,
                exit,
                written,
            }),
            comparison: self.comparison()?,
            writes,
            checker: self.checker()?,
        };
        Ok((Check::Program(case), recorded))
    }

    fn function(&self, kind: Kind) -> Read {
        let (place, table) = (self.place, self.table);
        let action = match &table.call {
            Some(function) => Action::Call {
                function: function.clone(),
                args: self.args()?,
            },
            None if kind == Kind::Eval => Action::Eval(table.eval.clone().unwrap_or_default()),
            None => Action::Code(table.code.clone().unwrap_or_default()),
        };
        if table
            .call
            .as_ref()
            .is_some_and(|name| name.is_empty() || name.contains(['(', ' ']))
        {
            return Err(place.key("call").error(
                "`call` takes only the function's name",
                "give its arguments in `args`, or use `eval` for a whole expression",
            ));
        }
        let args_after = table.args_after.as_deref();
        let expected = ExpectedEffects {
            returns: self.returns()?,
            args_after: args_after
                .map(|args| values::list(place.key("args_after"), args))
                .transpose()?,
            output: self.output()?,
            raises: table.raises.clone(),
        };
        if let (Some(after), Some(before)) = (args_after, &table.args)
            && after.len() != before.len()
        {
            let message = format!(
                "`args` has {} entries, and this has {}",
                before.len(),
                after.len()
            );
            return Err(place
                .key("args_after")
                .error(message, "list every argument, changed or not"));
        }
        let recorded = self.recorded(kind, &expected)?;
        let case = FunctionCase {
            action,
            files: values::files(place.key("files"), table.files.as_ref())?,
            input: self.typed_lines()?,
            expected,
            comparison: self.comparison()?,
        };
        Ok((Check::Function(case), recorded))
    }

    fn recorded(&self, kind: Kind, given: &ExpectedEffects) -> Result<Option<Recorded>, TaskError> {
        let is_open = |effect: &Effect| match effect {
            Effect::Returns => {
                kind != Kind::Code && given.returns.is_none() && given.raises.is_none()
            }
            Effect::ArgsAfter => kind == Kind::Call && given.args_after.is_none(),
            Effect::Output => given.output.is_none(),
        };
        let effects = match (&self.table.record, kind) {
            (Some(effects), _) => effects.clone(),
            (None, Kind::Code) if given.raises.is_some() => Vec::new(),
            (None, Kind::Code) => [Effect::Output].into_iter().filter(is_open).collect(),
            (None, _) => [Effect::Returns].into_iter().filter(is_open).collect(),
        };
        if let Some(index) = effects.iter().position(|effect| !is_open(effect)) {
            return Err(self.place.key("record").item(index).error(
                "the case already gives this, or has no such effect",
                "remove it from `record`",
            ));
        }
        Ok((!effects.is_empty()).then(|| Recorded {
            returns: effects.contains(&Effect::Returns),
            args_after: effects.contains(&Effect::ArgsAfter),
            output: effects.contains(&Effect::Output),
            exit: None,
        }))
    }

    fn returns(&self) -> Result<Option<Value>, TaskError> {
        if let Some(toml) = &self.table.returns {
            return values::value(self.place.key("returns"), toml).map(Some);
        }
        let literal = self.table.equals.as_deref().map(Value::parse).transpose();
        literal.map_err(|error| {
            self.place.key("equals").error(
                format!("this is not a Python literal: {error}"),
                "write the value itself, such as \"(None, 'a', {1: 2.5})\"; it is never run",
            )
        })
    }

    fn args(&self) -> Result<Vec<Value>, TaskError> {
        values::list(
            self.place.key("args"),
            self.table.args.as_deref().unwrap_or_default(),
        )
    }

    fn typed_lines(&self) -> Result<Vec<String>, TaskError> {
        let lines = self.table.input.clone().unwrap_or_default();
        match lines.iter().position(|line| line.contains(['\n', '\r'])) {
            Some(index) => Err(self.place.key("input").item(index).error(
                "an entry of `input` is one line, without its line break",
                "give each line as its own entry, or pipe exact text in with `stdin`",
            )),
            None => Ok(lines),
        }
    }

    fn output(&self) -> Result<Option<String>, TaskError> {
        match &self.table.output_file {
            Some(path) => self.place.key("output_file").text(path).map(Some),
            None => Ok(self.table.output.clone()),
        }
    }

    fn comparison(&self) -> Result<Comparison, TaskError> {
        let (table, defaults) = (self.table, self.defaults);
        let tolerance = |key, own: Option<f64>, default| match own.or(default) {
            Some(number) if !(number.is_finite() && number >= 0.0) => Err(self.setting(key).error(
                "this cannot be a tolerance",
                "write a small positive number, such as 1e-6",
            )),
            tolerance => Ok(tolerance),
        };
        Ok(Comparison {
            mode: table.compare.or(defaults.compare).unwrap_or_default(),
            float_tolerance: tolerance(
                "float_tolerance",
                table.float_tolerance,
                defaults.float_tolerance,
            )?,
            float_absolute_tolerance: tolerance(
                "float_absolute_tolerance",
                table.float_absolute_tolerance,
                defaults.float_absolute_tolerance,
            )?,
            float_relative_tolerance: tolerance(
                "float_relative_tolerance",
                table.float_relative_tolerance,
                defaults.float_relative_tolerance,
            )?,
            ignore_case: table.ignore_case.or(defaults.ignore_case).unwrap_or(false),
        })
    }

    fn checker(&self) -> Result<Option<Helper>, TaskError> {
        let (table, defaults) = (self.table, self.defaults);
        let args = table
            .checker_args
            .as_deref()
            .or(defaults.checker_args.as_deref());
        let path = table.checker.as_ref().or(defaults.checker.as_ref());
        let path = path.filter(|_| table.transcript.is_none());
        path.map(|path| {
            self.setting("checker")
                .helper(path, args.unwrap_or_default())
        })
        .transpose()
    }
}
