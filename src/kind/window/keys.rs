//! What a `[[case]]` table with `window` says.

use schemars::JsonSchema;
use serde::Deserialize;

use super::draft::WindowDraft;
use super::motion::Motion;
use super::steps::{Step, WrittenStep};
use super::{Expected, Setup, WindowCheck};
use crate::judge::picture::{PictureKeys, PictureRules};
use crate::kind::Reading;
use crate::kind::manual::ManualKeys;
use crate::kind::shared_keys::{self, ArgsKey, GivenKeys};
use crate::task::{CaseTable, Form, Keys, Needs, TaskError};

const MOST_STEPS: usize = 200;

#[derive(Deserialize, JsonSchema)]
struct WindowKeys {
    /// Steps to take in the program's window, which is then compared with the snapshot. `[]` takes
    /// none.
    #[schemars(with = "Option<Vec<WrittenStep>>")]
    window: Vec<Step>,
    /// In place of a snapshot: `true` if something must move, `false` if nothing may, or a
    /// direction such as `"right"` or `"up-left"`.
    #[schemars(with = "Option<serde_json::Value>")]
    moves: Option<toml::Value>,
}

pub fn form() -> Form<Reading> {
    Form {
        markers: &["window"],
        description: "a `window` case",
        keys: vec![
            Keys::of::<WindowKeys>(),
            Keys::of::<GivenKeys>(),
            Keys::of::<ArgsKey>(),
            Keys::of::<ManualKeys>(),
            Keys::with_defaults::<PictureKeys>(),
        ],
        rivals: &[],
        generates: None,
        read,
    }
}

fn read(table: &CaseTable<'_>, needs: &mut Needs) -> Result<Reading, TaskError> {
    (needs.display, needs.starts_program) = (true, true);
    needs.add_keywords(&[crate::window::toolkit::KEYWORDS]);
    let keys: WindowKeys = table.keys()?;
    let (input, files) = GivenKeys::read(table)?;
    if keys.window.len() > MOST_STEPS {
        let message = format!("a case has at most {MOST_STEPS} steps");
        return Err(table.key("window").error(message, "make two cases"));
    }
    let args = shared_keys::args(table)?.into_iter();
    let setup = Setup {
        args: args.map(shared_keys::word).collect(),
        files,
        input,
        steps: keys.window,
        rules: PictureRules::read(table)?,
    };
    let expected = match (&keys.moves, ManualKeys::read(table)?) {
        (None, None) => return Ok(Reading::unrecorded(WindowDraft(setup))),
        (None, Some(rubric)) => Expected::Marks(rubric),
        (Some(moves), None) => Expected::Motion(Motion::read(table.key("moves"), moves)?),
        (Some(_), Some(_)) => {
            let message = "a case cannot have both `manual` and `moves`";
            return Err((table.key("moves")).error(message, "remove one, or make two cases"));
        }
    };
    Ok(Reading::ready(WindowCheck { setup, expected }))
}
