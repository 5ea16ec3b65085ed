//! Looks past a first board that is not the game: a fixed opening, or another kind of puzzle.

use super::Starter;
use super::script::{self, Step};
use super::search::{Found, Search};
use super::watch::LONG;
use crate::judge::Finding;
use crate::kind::sliding::interface::finding;
use crate::message::message;
use crate::puzzle::Size;
use crate::result::Verdict;
use crate::task::LaunchAction;
use crate::window::{DriveError, screenshot};

const MOST_FORKS: usize = 2;

impl Starter<'_> {
    /// A program may open with the same board each time, and shuffle when it is asked to.
    pub(super) fn past_fixed_opening(
        &mut self,
        mut found: Found,
        numbers: Size,
    ) -> Result<Found, DriveError> {
        let entry = &self.launcher.entry;
        let may_be_fixed = found.is_shuffled
            && found.script.is_empty()
            && entry.uses_chance()
            && !entry.may_read_arguments()
            && !self.launcher.is_instructed();
        if !may_be_fixed
            || self.view_after(&mut found.script, numbers, LONG)?.board() != found.board
        {
            return Ok(found);
        }
        self.watcher.opening = found.board.clone();
        let mut search = Search::second(None);
        let dealt = self.explore(&mut search, found.setup.clone(), numbers)?;
        let dealt = dealt.filter(|dealt| dealt.is_shuffled && dealt.size == found.size);
        self.watcher.opening = self.watcher.opening.take().filter(|_| dealt.is_some());
        Ok(dealt.unwrap_or(found))
    }

    /// A board with no gap may be a jigsaw, with the sliding puzzle behind another button.
    /// A person must look if like buttons lead to no board at all.
    pub(super) fn past_other_game(
        &mut self,
        mut found: Found,
        numbers: Size,
    ) -> Result<Result<Found, Finding>, DriveError> {
        if !found.is_gapless || self.launcher.is_instructed() {
            return Ok(Ok(found));
        }
        let mut forks = script::route(&found.script);
        forks.retain(is_fork);
        forks.sort_by_key(|fork| fork.alternatives.is_empty());
        let mut is_doubtful = false;
        for fork in forks.into_iter().take(MOST_FORKS) {
            let mut search = Search::second(Some(fork.clone()));
            match self.explore(&mut search, found.setup.clone(), numbers)? {
                Some(other) if other.is_shuffled && !other.is_gapless => return Ok(Ok(other)),
                Some(other) if other.is_gapless => {}
                _ => is_doubtful |= !fork.alternatives.is_empty(),
            }
        }
        if !is_doubtful {
            return Ok(Ok(found));
        }
        let mut session = (self.launcher).replay(&found.setup, numbers, &mut found.script, true)?;
        session.come_to_rest(LONG / 4)?;
        Ok(Err(finding(
            Verdict::NeedsReview,
            "it may be another game",
            message!("sliding-other-game").then(message!("sliding-needs-steps")),
            screenshot(Some(&session.frame)),
        )))
    }
}

/// Whether the step may have chosen one of several games.
fn is_fork(step: &Step) -> bool {
    matches!(step.actions[..], [LaunchAction::Click(..)]) && !step.is_setting
}
