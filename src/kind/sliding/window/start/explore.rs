//! Tries one thing after another on a running program, until it shows a shuffled board.

use std::sync::Arc;
use std::time::Duration;

use super::explorer::Explorer;
use super::labels::{Controls, Label};
use super::script::{Placeholders, Step};
use super::tried::Tried;
use super::watch::{BRIEF, INTRO, Stage, View, Watch, Watcher};
use crate::kind::sliding::window::locate::Reading;
use crate::run::display::Frame;
use crate::window::controls::labels;
use crate::window::{DriveError, Session};

const QUIET: Duration = Duration::from_millis(250);
const MOST_STEPS: usize = 48;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Only waits, and answers what the program asks of its own accord.
    Answer {
        /// Even a screen that looks like a menu is given time to go by itself.
        is_patient: bool,
    },
    Everything,
}

/// What one launch came to.
pub struct Exploration {
    pub view: View,
    pub script: Vec<Step>,
    pub has_board: bool,
    /// How many steps it took to a board that is solved and has its gap.
    pub steps_to_solved: Option<usize>,
    /// A menu or a dialog opened over that board, and may hold the way to shuffle.
    pub has_menus: bool,
    pub saw_picture: bool,
    /// Its first screen has a control that says that it starts a game.
    pub offers_game: bool,
    pub first_screen: Option<Arc<Frame>>,
    /// Another launch would go differently.
    pub is_worth_retrying: bool,
}

impl Explorer {
    /// `is_board` says whether a shuffled board, or a flawed one, is what was looked for.
    pub fn run(
        &mut self,
        session: &mut Session,
        watcher: &mut Watcher,
        placeholders: &Placeholders,
        effort: Effort,
        is_board: impl Fn(&View, &[Step]) -> bool,
    ) -> Result<Exploration, DriveError> {
        let size = self.numbers;
        let mut look = |session: &mut Session, patience, is_after_input| {
            let watch = Watch {
                is_after_input,
                ..Watch::new(size, patience)
            };
            watcher.watch(session, &watch)
        };
        let mut exploration = Exploration {
            view: look(session, QUIET, false)?,
            script: Vec::new(),
            has_board: false,
            steps_to_solved: None,
            has_menus: false,
            saw_picture: false,
            offers_game: false,
            first_screen: None,
            is_worth_retrying: false,
        };
        let (mut tried, mut has_waited, mut solved_size) = (Tried::default(), false, None);
        let mut windows_at_solved = usize::MAX;
        loop {
            let mut may_await_deal = false;
            let is_cut =
                exploration.view.stage.is_dealt() || exploration.view.stage == Stage::Flawed;
            if !is_cut && exploration.view.stage != Stage::NoWindow {
                session.come_to_rest(if exploration.script.is_empty() {
                    QUIET
                } else {
                    BRIEF
                })?;
                exploration.view = look(
                    session,
                    BRIEF,
                    exploration.script.iter().any(Step::may_slide),
                )?;
            }
            exploration.first_screen = exploration.first_screen.or(session.last_seen());
            exploration.saw_picture |= exploration.view.reading != Reading::Nothing;
            exploration.has_menus |= session.windows.len() > windows_at_solved;
            // Such a board is often solved by chance, so that says nothing of its shuffle.
            if !exploration.script.is_empty() && exploration.view.is_too_small() {
                break;
            }
            if exploration.view.stage.is_dealt() || exploration.view.stage == Stage::Flawed {
                // A key that deals a board of another size changes the size, and is no shuffle.
                let is_resized = exploration.script.last().is_some_and(Step::presses_a_key)
                    && solved_size.is_some_and(|size| Some(size) != exploration.view.size());
                // The tile that a dialog hides would pass for the gap.
                exploration.has_board = !is_resized
                    && !session.shows_file_dialog()
                    && is_board(&exploration.view, &exploration.script);
                // A board without a gap may get one when the game begins.
                may_await_deal = exploration.has_board
                    && self.may_type
                    && exploration.view.is_gapless()
                    && !tried.has_dealt();
                if !may_await_deal && (exploration.has_board || exploration.view.stage.is_dealt()) {
                    break;
                }
            } else if exploration.steps_to_solved.is_none() && exploration.view.shows_game() {
                (exploration.steps_to_solved, solved_size) =
                    (Some(exploration.script.len()), exploration.view.size());
                windows_at_solved = session.windows.len();
            }
            if session.has_ended()
                || session.overdue().is_some()
                || exploration.script.len() >= MOST_STEPS
            {
                break;
            }
            match self.next_step(session, &exploration, &mut tried, effort) {
                None if may_await_deal => {
                    exploration.has_board = effort != Effort::Answer { is_patient: false };
                    break;
                }
                Some(step) => {
                    exploration.has_board = false;
                    step.take(session, placeholders)?;
                    exploration.script.push(step);
                    session.come_to_rest(QUIET)?;
                    exploration.view = look(
                        session,
                        BRIEF,
                        exploration.script.iter().any(Step::may_slide),
                    )?;
                }
                None if effort != Effort::Everything
                    && !std::mem::replace(&mut has_waited, true)
                    && exploration.view.stage != Stage::NoWindow =>
                {
                    let front = session.front().unwrap_or_default();
                    exploration.offers_game = Controls::of(session, &front, &exploration.view)
                        .labels
                        .iter()
                        .any(Label::deals);
                    let has_words =
                        exploration.view.stage != Stage::Unshuffled && labels(&front).len() > 1;
                    let is_menu = effort == Effort::Answer { is_patient: false }
                        && (exploration.offers_game || has_words);
                    exploration.view = look(session, if is_menu { QUIET } else { INTRO }, false)?;
                }
                None => break,
            }
        }
        if !exploration.has_board && effort == Effort::Everything {
            exploration.is_worth_retrying = self.learn(session, &exploration, &tried);
        }
        Ok(exploration)
    }
}
