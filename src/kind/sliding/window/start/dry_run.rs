//! Shows the instructor what each launch step does.

use std::time::Duration;

use super::Starter;
use super::script::take_given;
use super::watch::{LONG, Watch};
use crate::judge::Finding;
use crate::kind::sliding::interface::finding;
use crate::kind::sliding::terminal::excerpt;
use crate::message::{Message, message};
use crate::puzzle::Size;
use crate::result::{Evidence, Verdict};
use crate::window::{DriveError, Session};

const QUIET: Duration = Duration::from_millis(400);

impl Starter<'_> {
    /// Takes the given steps once, and tries nothing else.
    pub fn dry_run(&mut self, size: Size) -> Result<Finding, DriveError> {
        let setup = self.launcher.first_setups().remove(0);
        let actions = self.launcher.given_actions(size);
        let mut session = self.launcher.launch_without_steps(&setup, size)?;
        let watch = Watch::new(size, QUIET);
        let mut view = self.watcher.watch(&mut session, &watch)?;
        let mut evidence = shown(&mut session, message!("caption-before-steps"))?;
        let mut stopped = Message::default();
        for (action, number) in actions.iter().zip(1_usize..) {
            if !take_given(&mut session, action)? {
                stopped = message!("sliding-dry-run-stopped", number);
                break;
            }
            session.come_to_rest(QUIET)?;
            view = self.watcher.watch(
                &mut session,
                &Watch {
                    patience: if number == actions.len() { LONG } else { QUIET },
                    ..watch
                },
            )?;
            evidence.extend(shown(
                &mut session,
                message!("caption-after-step", number, step = action.to_string()),
            )?);
        }
        let outcome = match view.board() {
            Some(board) => {
                evidence.push(Evidence::board(message!("caption-board"), board.grid()));
                message!("sliding-dry-run-board", asked = size, size = board.size())
            }
            None => message!("sliding-dry-run-no-board", asked = size),
        };
        let crash = session.finish(None)?;
        let crash = crash.map_or_else(Message::default, |crash| crash.message);
        Ok(finding(
            Verdict::NeedsReview,
            "dry run",
            outcome.then(stopped).then(crash),
            evidence,
        ))
    }
}

fn shown(session: &mut Session, caption: Message) -> Result<Vec<Evidence>, DriveError> {
    session.come_to_rest(QUIET / 4)?;
    let screen = session
        .frame
        .png()
        .map(|png| Evidence::screenshot(caption, &png));
    Ok(excerpt(&session.take_printed())
        .into_iter()
        .chain(screen)
        .collect())
}
