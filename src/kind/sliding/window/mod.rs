//! The game in a window, read from its pixels and played by clicks or arrow keys.
//!
//! A window never says that it has finished drawing. So the judge looks until it sees what the
//! rules demand, which is quick, and holds anything else against a program only after it has
//! stayed on the screen for a good while of the program's own time.

mod game;
mod layout;
mod locate;
mod meaning;
mod pace;
mod patches;
mod picture;
mod signs;
mod start;
#[cfg(test)]
mod tests;

use super::interface::{Interface, Observation, Purpose, Start};
use super::{SlidingAspect, judge_aspects};
use crate::judge::Finding;
use crate::message::message;
use crate::puzzle::Size;
use crate::run::{Program, Runner};
use crate::task::{LaunchSteps, Limits};
use crate::window::{Desktop, DriveError, PLAYED, addons};
use game::{NO_WAY_TO_MOVE, WindowGame};
use pace::{Controls, Pace, Pad};
use start::{Opening, Starter};

pub fn judge(
    runner: &mut Runner,
    program: &Program,
    limits: Limits,
    given: &LaunchSteps,
    aspects: &[SlidingAspect],
) -> Result<Vec<Finding>, DriveError> {
    let wanted: Vec<_> = match &given.sizes {
        Some(sizes) => sizes
            .0
            .iter()
            .map(|&(rows, cols)| Size::new(rows, cols))
            .collect(),
        None => Size::ALL.into(),
    };
    let program = &addons::silenced(runner, program)?;
    let mut starter = Starter::new(Desktop::start(runner, limits, PLAYED)?, program, given);
    if given.dry_run {
        return Ok(vec![starter.dry_run(wanted[0])?; aspects.len()]);
    }
    let sizes = match starter.find_way_in(&wanted)? {
        Ok(sizes) => sizes,
        Err(review) => return Ok(vec![review; aspects.len()]),
    };
    let mut window = Window {
        starter,
        pace: Pace::default(),
        has_given_sizes: sizes == wanted,
    };
    let mut findings = judge_aspects(&mut window, &sizes, aspects)?;
    // With no gap and no sliding, nothing says that this is the game to be graded.
    let stuck = findings.iter().find(|one| one.reason == NO_WAY_TO_MOVE);
    if let Some(mut doubt) = stuck.filter(|_| window.starter.is_gapless).cloned() {
        doubt.add(message!("sliding-other-game"));
        findings.fill(doubt);
    }
    let mut notes = window.starter.notes();
    notes.extend(match window.pace.controls {
        Controls::Unknown | Controls::Clicks => None,
        Controls::Pushes { pad, .. } => Some(match pad {
            Pad::Arrows => message!("sliding-arrows-only"),
            Pad::Letters => message!("sliding-letters-only"),
            Pad::Buttons => message!("sliding-buttons-only"),
        }),
        Controls::Drags => Some(message!("sliding-drags-only")),
    });
    if let Some(first) = findings.first_mut() {
        first.notes = notes;
    }
    Ok(findings)
}

struct Window<'a> {
    starter: Starter<'a>,
    pace: Pace,
    has_given_sizes: bool,
}

impl Interface for Window<'_> {
    fn launch(&mut self, size: Size, purpose: Purpose) -> Result<Start<'_>, DriveError> {
        let must_take_moves = self.starter.follows_statement;
        Ok(match self.starter.open(size, purpose)? {
            Opening::Board(session, observation, layout) => {
                let game = WindowGame::new(*session, layout, &mut self.pace, must_take_moves);
                Start::Board(observation, Box::new(game))
            }
            Opening::Failed(finding) => Start::Failed(finding),
            Opening::Won => Start::Won(None),
            Opening::Again => Start::Again,
        })
    }

    fn launch_together(&mut self, sizes: &[Size]) -> Result<Vec<(Size, Observation)>, DriveError> {
        self.starter.open_together(sizes)
    }

    fn starts_slowly(&self) -> bool {
        self.starter.is_slow_to_start
    }

    /// A large board takes hundreds of moves, and each may be animated.
    fn wants_full_game(&self, size: Size, wins: usize) -> bool {
        wins == 0 || wins < 3 && size.cells() <= 12
    }

    fn chose_its_own_sizes(&self) -> bool {
        !self.has_given_sizes
    }
}
