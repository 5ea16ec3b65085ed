//! Looks for a way to start the program, among arguments, pictures and steps.

use std::collections::VecDeque;
use std::time::Duration;

use super::Starter;
use super::explore::{Effort, Exploration};
use super::explorer::Explorer;
use super::failure::Attempts;
use super::launcher::Setup;
use super::script::{QUICK_PRESS, Step};
use super::watch::{Stage, View};
use crate::kind::sliding::window::locate::Reading;
use crate::puzzle::{Board, Size};
use crate::window::DriveError;

/// Of the program's own time, after which no further launch is tried.
const SEARCH_TIME: Duration = Duration::from_secs(70);
const MOST_LAUNCHES_A_SETUP: usize = 12;

pub struct Found {
    pub setup: Setup,
    pub script: Vec<Step>,
    pub size: Option<Size>,
    pub board: Option<Board>,
    /// `false` for a board that nothing would shuffle.
    pub is_shuffled: bool,
    pub is_gapless: bool,
}

#[derive(Default)]
pub struct Search {
    pub attempts: Attempts,
    pub spent: Duration,
    /// For the setups that are still to be tried.
    reserved: Duration,
    avoided: Option<Step>,
}

impl Search {
    pub fn within(time: Duration) -> Self {
        Self {
            reserved: SEARCH_TIME.saturating_sub(time),
            ..Self::default()
        }
    }

    /// A short one, for a better way than the one that was found.
    pub fn second(avoided: Option<Step>) -> Self {
        Self {
            avoided,
            ..Self::within(SEARCH_TIME / 4)
        }
    }
}

impl Starter<'_> {
    /// First gives every setup the chance to start by itself, which is quick, and then explores.
    pub(super) fn search(
        &mut self,
        search: &mut Search,
        numbers: Size,
    ) -> Result<Option<Found>, DriveError> {
        let mut waiting = VecDeque::from(self.launcher.first_setups());
        let first_count = waiting.len();
        if !self.launcher.entry.may_read_arguments() && !self.launcher.is_instructed() {
            self.launcher.ask_for_reports()?;
        }
        let (mut promising, mut has_answered) = (Vec::new(), false);
        for index in 0.. {
            let Some(setup) = waiting
                .pop_front()
                .filter(|_| search.spent < SEARCH_TIME / 2)
            else {
                break;
            };
            // With its own pictures, it shows ours only by way of a dialog or a field.
            if index == 1
                && setup.replaced.is_empty()
                && !promising.is_empty()
                && !has_answered
                && !self.launcher.entry.may_read_arguments()
            {
                promising.push(((true, true, true), setup));
                continue;
            }
            let mut explorer = self.explorer(numbers);
            let is_patient = index == 0 && self.launcher.entry.may_read_arguments();
            let effort = Effort::Answer { is_patient };
            let exploration =
                self.launch_and_explore(search, &mut explorer, &setup, numbers, effort)?;
            if exploration.has_board {
                return Ok(Some(found(setup, exploration)));
            }
            has_answered |= !exploration.script.is_empty();
            let is_dead =
                exploration.script.is_empty() && exploration.view.stage == Stage::NoWindow;
            if index < first_count && is_dead {
                waiting.extend(self.launcher.with_other_arguments(&setup));
            }
            let is_confusing = exploration.saw_picture
                && exploration.steps_to_solved.is_none()
                && exploration.view.stage != Stage::Unshuffled;
            let mut fewer = self.launcher.with_fewer_pictures(&setup);
            fewer.retain(|_| index < first_count && is_confusing);
            if !is_dead {
                let rank = (
                    exploration.steps_to_solved.is_none(),
                    !exploration.saw_picture,
                    // A menu may lead to the entry's own pictures before it leads to a file dialog.
                    (self.launcher.replaced(&setup)).all(|picture| picture.is_guess),
                );
                promising.push((rank, setup));
            }
            match exploration.offers_game && exploration.view.stage != Stage::Flawed {
                true => {
                    promising.extend(fewer.into_iter().map(|setup| ((true, false, false), setup)))
                }
                false => waiting.extend(fewer),
            }
        }
        promising.sort_by_key(|(rank, _)| *rank);
        let last = promising.len().saturating_sub(1);
        for (index, (_, setup)) in promising.into_iter().enumerate() {
            // A setup that leads nowhere must leave some time for the next.
            let left = SEARCH_TIME.saturating_sub(search.spent);
            search.reserved = if index < last {
                left / 3
            } else {
                Duration::ZERO
            };
            if let Some(found) = self.explore(search, setup, numbers)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    pub(super) fn explore(
        &mut self,
        search: &mut Search,
        setup: Setup,
        numbers: Size,
    ) -> Result<Option<Found>, DriveError> {
        self.launcher.ask_for_reports()?;
        let mut explorer = self.explorer(numbers);
        explorer.avoided.clone_from(&search.avoided);
        for _ in 0..MOST_LAUNCHES_A_SETUP {
            if search.spent + search.reserved >= SEARCH_TIME {
                break;
            }
            let mut exploration = self.launch_and_explore(
                search,
                &mut explorer,
                &setup,
                numbers,
                Effort::Everything,
            )?;
            if exploration.has_board {
                return Ok(Some(found(setup, exploration)));
            }
            if !exploration.is_worth_retrying {
                let steps = exploration
                    .steps_to_solved
                    .filter(|_| !exploration.has_menus);
                return Ok(steps.map(|steps| {
                    exploration.script.truncate(steps);
                    found(setup, exploration)
                }));
            }
        }
        Ok(None)
    }

    fn explorer(&self, numbers: Size) -> Explorer {
        Explorer::new(
            numbers,
            !self.launcher.is_instructed(),
            &self.launcher.entry,
        )
    }

    fn launch_and_explore(
        &mut self,
        search: &mut Search,
        explorer: &mut Explorer,
        setup: &Setup,
        numbers: Size,
        effort: Effort,
    ) -> Result<Exploration, DriveError> {
        // Several copies of our picture, or one of the wrong size, may look like a bad cut.
        let believes_flaws =
            setup.replaced.len() <= 1 && !self.launcher.guesses_picture_size(setup);
        let knows_size = self.launcher.entry.may_read_arguments() || self.launcher.is_instructed();
        let is_board = |view: &View, script: &[Step]| match (&view.reading, view.stage) {
            (Reading::Miscut, _) => {
                believes_flaws && (knows_size || script.iter().any(|step| step.gives("{rows}")))
            }
            (_, Stage::Flawed) => believes_flaws,
            _ => script.is_empty() || view.size().is_some_and(|size| !size.is_too_small()),
        };
        let placeholders = self.launcher.placeholders(numbers);
        let handles_events = self.launcher.entry.handles_events();
        let mut session = self.launcher.launch(setup, numbers)?;
        if handles_events {
            session.hold = QUICK_PRESS;
        }
        let exploration = explorer.run(
            &mut session,
            &mut self.watcher,
            &placeholders,
            effort,
            is_board,
        )?;
        search.spent += session.time;
        if !exploration.has_board {
            search.attempts.add(&mut session, setup, &exploration)?;
        }
        Ok(exploration)
    }
}

fn found(setup: Setup, exploration: Exploration) -> Found {
    Found {
        setup,
        size: exploration.view.size(),
        board: exploration.view.board(),
        is_shuffled: exploration.has_board,
        is_gapless: exploration.view.is_gapless(),
        script: exploration.script,
    }
}
