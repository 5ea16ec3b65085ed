//! Launches at every size, and what they say about `board`, `shuffled` and `solvable`.
//!
//! `docs/sliding.md` derives the chances of a wrong verdict from the numbers here.

use std::time::Duration;

use super::faults;
use super::interface::{Game, Interface, Observation, Purpose, Start, fault, keep_first, passed};
use super::tally::{IDENTICAL_LAUNCHES, SOLVED_SAMPLE, Tally};
use crate::judge::Finding;
use crate::message::message;
use crate::puzzle::{Board, Size};
use crate::result::Verdict;
use crate::window::DriveError;

/// The narrowest of the usual faults shows at two of the nine sizes, half the time.
const STARTS: usize = 11;
/// With fewer sizes, it may show at only one: one whose sides are odd or even as no other's are.
const STARTS_AT_FEW_SIZES: usize = 22;
/// In place of those two, for a program that is slow to get to its board.
const SLOW_STARTS: [usize; 2] = [6, 12];
/// Enough to see that starts vary, once `solvable` is settled or was not asked for.
const FEW_STARTS: usize = 3;
/// These show how long a launch takes, and that the starts vary.
const ROUNDS_ONE_BY_ONE: usize = 2;
/// After this many slow failures, sizes that have not yet worked are given up.
const FAILURES_ALLOWED: usize = 3;
/// How far the coarse clock behind C's `time` may lag behind ours.
const CLOCK_LAG: Duration = Duration::from_millis(20);

pub struct Survey<'t> {
    pub interface: &'t mut dyn Interface,
    pub tallies: Vec<Tally>,
    board_fault: Option<Finding>,
    shuffle_fault: Option<Finding>,
    unsolvable: Option<Finding>,
}

impl<'t> Survey<'t> {
    pub fn new(interface: &'t mut dyn Interface, sizes: &[Size]) -> Self {
        Self {
            interface,
            tallies: sizes.iter().copied().map(Tally::new).collect(),
            board_fault: None,
            shuffle_fault: None,
            unsolvable: None,
        }
    }

    /// Goes round all the sizes, so that one tick of the clock serves them all.
    pub fn collect_starts(&mut self, thorough: bool) -> Result<(), DriveError> {
        let mut slow_failures = 0;
        for round in 0.. {
            if round == ROUNDS_ONE_BY_ONE {
                self.collect_together(thorough)?;
            }
            let mut wanting: Vec<_> = (0..self.tallies.len()).collect();
            wanting.retain(|&index| {
                self.tallies[index].wants_more(self.starts_wanted(index, thorough))
            });
            if wanting.is_empty() {
                break;
            }
            let second = self.second();
            wanting.retain(|&index| !self.tallies[index].just_repeated(second));
            if wanting.is_empty() {
                self.wait_for_tick();
            }
            for index in wanting {
                if slow_failures >= FAILURES_ALLOWED && self.tallies[index].starts.is_empty() {
                    self.tallies[index].closed = true;
                } else if let Err(verdict) = self.look(index)? {
                    let slow = matches!(verdict, Verdict::Timeout | Verdict::NeedsReview);
                    slow_failures += usize::from(slow || self.starts().next().is_none());
                }
            }
        }
        Ok(())
    }

    /// Only for a shuffle that has looked sound so far, since these starts say nothing of the clock.
    fn collect_together(&mut self, thorough: bool) -> Result<(), DriveError> {
        let is_sound = |tally: &Tally| {
            tally.starts.len() == ROUNDS_ONE_BY_ONE && tally.solved_among(usize::MAX) == 0
        };
        let mut sizes = Vec::new();
        for count in ROUNDS_ONE_BY_ONE..STARTS_AT_FEW_SIZES {
            let wanting = (self.tallies.iter().enumerate()).filter(|&(index, tally)| {
                !tally.closed && is_sound(tally) && count < self.starts_wanted(index, thorough)
            });
            sizes.extend(wanting.map(|(_, tally)| tally.size));
        }
        let began = self.second();
        for (size, observation) in self.interface.launch_together(&sizes)? {
            let seconds = began..=self.second();
            if let Some(tally) = self.tallies.iter_mut().find(|tally| tally.size == size)
                && let Ok(board) = Board::from_grid(&observation.grid)
                && !tally.starts.contains(&board)
            {
                tally.record(&board, Some(&observation), seconds);
                note_faults(
                    [&mut self.board_fault, &mut self.unsolvable],
                    size,
                    &board,
                    &observation,
                );
            }
        }
        Ok(())
    }

    fn starts_wanted(&self, index: usize, thorough: bool) -> usize {
        let parities = |tally: &Tally| (tally.size.rows % 2, tally.size.cols % 2);
        let is_alone = |tally| {
            self.tallies
                .iter()
                .filter(|other| parities(other) == parities(tally))
                .count()
                == 1
        };
        let settled = self.unsolvable.is_some() && self.starts().any(Board::is_solvable);
        let needs_more = self.tallies.len() < Size::ALL.len() && is_alone(&self.tallies[index]);
        // Each usual fault that shows with two odd sides shows at every other size too.
        let is_covered = parities(&self.tallies[index]) == (1, 1)
            && self.tallies.iter().any(|tally| parities(tally) != (1, 1));
        let is_slow = self.interface.starts_slowly();
        if settled || !thorough || is_slow && is_covered {
            FEW_STARTS
        } else if is_slow {
            SLOW_STARTS[usize::from(needs_more)]
        } else if needs_more {
            STARTS_AT_FEW_SIZES
        } else {
            STARTS
        }
    }

    /// Gathers more starts wherever the shuffle looks weak, since bad luck can look the same.
    pub fn examine_shuffle(&mut self) -> Result<(), DriveError> {
        let undecided = |tally: &Tally| {
            let mostly_solved = 2 * tally.solved_among(usize::MAX) > tally.draws.len();
            match tally.never_varied() {
                true => tally.launches < IDENTICAL_LAUNCHES,
                false => mostly_solved && tally.draws.len() < SOLVED_SAMPLE,
            }
        };
        for index in 0..self.tallies.len() {
            while !self.tallies[index].closed && undecided(&self.tallies[index]) {
                if !self.tallies[index].never_varied() {
                    self.wait_for_fresh_start(index);
                }
                let _ = self.look(index)?;
            }
            self.shuffle_fault = faults::shuffle_fault(&self.tallies[index]);
            if self.shuffle_fault.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn look(&mut self, index: usize) -> Result<Result<(), Verdict>, DriveError> {
        Ok(self.launch(index, Purpose::Look)?.map(drop))
    }

    /// Launches the program and records its start. `None` is a launch with nothing to play.
    pub fn launch(&mut self, index: usize, purpose: Purpose) -> Result<Launched<'_>, DriveError> {
        let began = self.second();
        let clock = self.interface.clock();
        let tally = &mut self.tallies[index];
        let (observation, game) = match self.interface.launch(tally.size, purpose)? {
            Start::Board(observation, game) => (Some(observation), Some(game)),
            Start::Won(observation) => (observation, None),
            Start::Again => return Ok(Ok(None)),
            Start::Failed(mut finding) => {
                finding.message = message!(
                    "sliding-at-size",
                    size = tally.size,
                    finding = finding.message
                );
                return Ok(close(tally, &mut self.board_fault, finding));
            }
        };
        let board = match &observation {
            None => Board::solved(tally.size),
            Some(observation) => match Board::from_grid(&observation.grid) {
                Ok(board) => board,
                Err(flaw) => {
                    let finding = faults::flawed(tally.size, &flaw, observation);
                    return Ok(close(tally, &mut self.board_fault, finding));
                }
            },
        };
        tally.record(&board, observation.as_ref(), began..=clock.now().as_secs());
        if let Some(observation) = &observation {
            note_faults(
                [&mut self.board_fault, &mut self.unsolvable],
                tally.size,
                &board,
                observation,
            );
        }
        Ok(Ok(game.map(|game| (board, game))))
    }

    pub fn wait_for_fresh_start(&mut self, index: usize) {
        if self.tallies[index].needs_tick(self.second()) {
            self.wait_for_tick();
        }
    }

    /// The earliest second that a program started now can read.
    fn second(&self) -> u64 {
        self.interface
            .clock()
            .now()
            .saturating_sub(CLOCK_LAG)
            .as_secs()
    }

    fn wait_for_tick(&self) {
        let clock = self.interface.clock();
        let into_second = clock.now().saturating_sub(CLOCK_LAG).subsec_nanos();
        clock.sleep(Duration::from_secs(1) - Duration::from_nanos(into_second.into()));
    }

    fn starts(&self) -> impl Iterator<Item = &Board> {
        self.tallies.iter().flat_map(|tally| &tally.starts)
    }

    /// Why nothing at all can be said for the program, if it never showed a board.
    pub fn obstacle(&self) -> Option<Finding> {
        let saw_nothing = self.tallies.iter().all(|tally| tally.sample.is_none());
        saw_nothing.then(|| self.board())
    }

    pub fn board(&self) -> Finding {
        let unseen = self.tallies.iter().find(|tally| tally.sample.is_none());
        match (&self.board_fault, unseen) {
            (Some(finding), _) => finding.clone(),
            (None, Some(Tally { size, .. })) => {
                fault("no board", message!("sliding-won-without-board", size), [])
            }
            (None, None) if self.tallies.len() == Size::ALL.len() => {
                passed(message!("sliding-all-sizes-right"))
            }
            (None, None) => {
                let sizes: Vec<_> = self.tallies.iter().map(|t| t.size.to_string()).collect();
                let sizes = sizes.join(", ");
                passed(match self.interface.chose_its_own_sizes() {
                    true => message!("sliding-found-sizes-right", sizes),
                    false => message!("sliding-given-sizes-right", sizes),
                })
            }
        }
    }

    pub fn shuffled(&self) -> Finding {
        (self.shuffle_fault.clone()).unwrap_or_else(|| passed(message!("sliding-starts-vary")))
    }

    pub fn solvable(&self) -> Finding {
        let starts: Vec<_> = self.starts().collect();
        match self.unsolvable.clone() {
            Some(finding) => finding.because(faults::shuffle_mistake(&starts)),
            None => passed(message!("sliding-starts-solvable", count = starts.len())),
        }
    }
}

/// A board and its game, or the verdict on a launch that gave no board.
pub type Launched<'a> = Result<Option<(Board, Box<dyn Game + 'a>)>, Verdict>;

fn note_faults(
    [board_fault, unsolvable]: [&mut Option<Finding>; 2],
    size: Size,
    board: &Board,
    observation: &Observation,
) {
    if let Some(finding) = faults::wrong_board(size, board, observation) {
        keep_first(board_fault, finding);
    }
    if unsolvable.is_none() && !board.is_solvable() {
        *unsolvable = Some(faults::unsolvable(board, observation));
    }
}

fn close<'a>(
    tally: &mut Tally,
    board_fault: &mut Option<Finding>,
    finding: Finding,
) -> Launched<'a> {
    let verdict = finding.verdict;
    tally.closed = true;
    keep_first(board_fault, finding);
    Err(verdict)
}
