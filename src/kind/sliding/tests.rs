//! The judge against simulated programs, on a simulated clock.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::SlidingAspect::{self, Moves, Shuffled, Solvable, Win};
use super::interface::{
    Clock, Game, Interface, Move, MoveKind, Observation, Purpose, Response, Start, WinSign,
};
use super::{Finding, judge_aspects};
use crate::message::Message;
use crate::puzzle::{Board, Direction, GAP, Shuffler, Size};
use crate::result::Verdict;
use crate::window::DriveError;

const ASPECTS: [SlidingAspect; 5] = [SlidingAspect::Board, Shuffled, Solvable, Moves, Win];
const LAUNCH_TIME: Duration = Duration::from_millis(5);

#[derive(Default)]
struct Time(Cell<Duration>);

impl Clock for Time {
    fn now(&self) -> Duration {
        self.0.get()
    }

    fn sleep(&self, time: Duration) {
        self.0.set(self.0.get() + time);
    }
}

/// `None` hangs.
type Deal = fn(&mut Shuffler, Size) -> Option<Board>;
type Respond = fn(&Move) -> Response;

struct Simulation {
    deal: Deal,
    respond: Respond,
    shuffler: Shuffler,
    seeds_by_clock: bool,
    time: Rc<Time>,
    launches: usize,
    /// How it deals when it is launched on several displays at once, if it is.
    deal_together: Option<Deal>,
}

impl Simulation {
    fn new(seed: u64, deal: Deal) -> Self {
        let time = Rc::new(Time::default());
        time.sleep(Duration::from_secs(1000 * seed + 1));
        Self {
            deal,
            respond: by_the_rules,
            shuffler: Shuffler::new(seed),
            seeds_by_clock: false,
            time,
            launches: 0,
            deal_together: None,
        }
    }

    fn judge_aspects(&mut self, aspects: &[SlidingAspect]) -> Vec<Finding> {
        judge_aspects(self, &Size::ALL, aspects).unwrap()
    }

    fn failures(&mut self, aspects: &[SlidingAspect]) -> Vec<SlidingAspect> {
        let judged = self.judge_aspects(aspects).into_iter().zip(aspects);
        judged
            .filter(|(finding, _)| finding.verdict != Verdict::Passed)
            .map(|(_, &aspect)| aspect)
            .collect()
    }
}

impl Interface for Simulation {
    fn launch(&mut self, size: Size, _: Purpose) -> Result<Start<'_>, DriveError> {
        self.launches += 1;
        self.time.sleep(LAUNCH_TIME);
        if self.seeds_by_clock {
            self.shuffler = Shuffler::new(self.time.now().as_secs());
        }
        Ok(match (self.deal)(&mut self.shuffler, size) {
            Some(board) => Start::Board(observation(&board), Box::new(self.respond)),
            None => Start::Failed(Finding::new(Verdict::Timeout, Message::default())),
        })
    }

    fn launch_together(&mut self, sizes: &[Size]) -> Result<Vec<(Size, Observation)>, DriveError> {
        let start = |&size: &Size| {
            Some((
                size,
                observation(&(self.deal_together?)(&mut self.shuffler, size)?),
            ))
        };
        Ok(sizes.iter().filter_map(start).collect())
    }

    fn wants_full_game(&self, _: Size, wins: usize) -> bool {
        wins < 3
    }

    fn clock(&self) -> Rc<dyn Clock> {
        self.time.clone()
    }
}

impl Game for Respond {
    fn attempt(&mut self, attempt: &Move) -> Result<Response, DriveError> {
        Ok(self(attempt))
    }
}

fn observation(board: &Board) -> Observation {
    Observation::new(board.grid(), None)
}

fn by_the_rules(attempt: &Move) -> Response {
    match attempt.wins() {
        true => Response::Won(WinSign::Change, None),
        false => Response::Shows(observation(&attempt.after)),
    }
}

const FAIR: Deal = |shuffler, size| Some(shuffler.deal(size));

/// Shuffles until a parity rule, right or wrong, is satisfied.
fn deal_by_parity(shuffler: &mut Shuffler, size: Size, row_counts: bool) -> Option<Board> {
    std::iter::repeat_with(|| shuffler.any_arrangement(size))
        .find(|board| board.has_even_parity(row_counts))
}

#[test]
fn a_right_program_passes_on_eleven_starts_a_size_without_any_waiting() {
    let mut program = Simulation::new(1, FAIR);
    let began = program.time.now();
    assert_eq!(program.failures(&ASPECTS), []);
    assert_eq!(program.launches, 9 * 11 + 4);
    assert_eq!(program.time.now() - began, LAUNCH_TIME * 103);
}

#[test]
fn starts_that_are_dealt_together_count_like_any_other_but_their_repeats_are_no_fault() {
    let any: Deal = |shuffler, size| Some(shuffler.any_arrangement(size));
    let same: Deal = |_, size| Some(Shuffler::new(0).deal(size));
    for (deal, failures, launches) in [
        (FAIR, &[][..], 9 * 2),
        (any, &[Solvable], 9 * 2),
        (same, &[], 9 * 10),
    ] {
        let mut program = Simulation {
            deal_together: Some(deal),
            ..Simulation::new(1, FAIR)
        };
        assert_eq!(program.failures(&[Shuffled, Solvable]), failures);
        assert_eq!(program.launches, launches);
    }
}

#[test]
fn a_shuffle_seeded_by_the_clock_passes_in_eleven_ticks() {
    let mut program = Simulation {
        seeds_by_clock: true,
        ..Simulation::new(2, FAIR)
    };
    let began = program.time.now();
    assert_eq!(program.failures(&ASPECTS), []);
    assert!(program.time.now() - began < Duration::from_secs(11));
}

#[test]
fn the_usual_shuffle_faults_are_caught_and_cost_only_solvable() {
    let faults: [Deal; 3] = [
        |shuffler, size| Some(shuffler.any_arrangement(size)),
        |shuffler, size| deal_by_parity(shuffler, size, false),
        |shuffler, size| deal_by_parity(shuffler, size, size.rows.is_multiple_of(2)),
    ];
    for deal in faults {
        for seed in 0..100 {
            let aspects = if seed < 6 {
                &ASPECTS[..]
            } else {
                &ASPECTS[..3]
            };
            let mut program = Simulation {
                seeds_by_clock: seed % 2 == 0,
                ..Simulation::new(seed, deal)
            };
            assert_eq!(program.failures(aspects), [Solvable], "seed {seed}");
        }
    }
}

#[test]
fn a_start_that_is_solved_now_and_then_is_no_fault() {
    let deal: Deal = |shuffler, size| match shuffler.below(10) {
        0 => Some(Board::solved(size)),
        _ => Some(shuffler.deal(size)),
    };
    for seed in 0..200 {
        let mut program = Simulation {
            seeds_by_clock: seed % 2 == 0,
            ..Simulation::new(seed, deal)
        };
        assert_eq!(program.failures(&ASPECTS[..3]), [], "seed {seed}");
    }
}

#[test]
fn starts_that_never_vary_or_are_mostly_solved_fail_only_shuffled() {
    let faults: [Deal; 4] = [
        |_, size| Some(Board::solved(size)),
        |_, size| Some(Shuffler::new(1).deal(size)),
        |shuffler, size| {
            Some(if size.cells() == 25 {
                Shuffler::new(1).deal(size)
            } else {
                shuffler.deal(size)
            })
        },
        |shuffler, size| {
            Some(if shuffler.below(5) > 0 {
                Board::solved(size)
            } else {
                shuffler.deal(size)
            })
        },
    ];
    for deal in faults {
        assert_eq!(Simulation::new(3, deal).failures(&ASPECTS), [Shuffled]);
    }
}

#[test]
fn a_program_that_always_hangs_is_launched_three_times() {
    let mut program = Simulation::new(4, |_, _| None);
    assert!(
        program
            .judge_aspects(&ASPECTS)
            .iter()
            .all(|finding| finding.verdict == Verdict::Timeout)
    );
    assert_eq!(program.launches, 3);
}

#[test]
fn a_program_that_fails_at_some_sizes_loses_only_board() {
    let faults: [Deal; 3] = [
        |shuffler, size| (size.rows == size.cols).then(|| shuffler.deal(size)),
        |shuffler, size| (size.cells() == 25).then(|| shuffler.deal(size)),
        |shuffler, _| Some(shuffler.deal(Size::new(4, 4))),
    ];
    for deal in faults {
        assert_eq!(
            Simulation::new(5, deal).failures(&ASPECTS),
            [SlidingAspect::Board]
        );
    }
}

#[test]
fn each_fault_in_play_is_named_and_costs_once() {
    fn accepts(attempt: &Move, accepted: bool) -> Response {
        if !accepted {
            return by_the_rules(attempt);
        }
        let mut grid = attempt.before.grid();
        for tile in grid
            .iter_mut()
            .flatten()
            .filter(|tile| [GAP, attempt.tile()].contains(tile))
        {
            *tile = attempt.tile() - *tile;
        }
        Response::Shows(Observation::new(grid, None))
    }
    fn nearly_solved(board: &Board) -> bool {
        board
            .tiles()
            .iter()
            .filter(|&&tile| tile != GAP)
            .is_sorted()
    }
    let faults: [(Respond, [&str; 2]); 6] = [
        (
            |m| accepts(m, m.kind == MoveKind::Diagonal),
            ["diagonal-moves", ""],
        ),
        (
            |m| accepts(m, m.kind == MoveKind::Distant),
            ["distant-moves", ""],
        ),
        (
            |m| accepts(m, m.kind == MoveKind::Wrapping(Direction::Down)),
            ["wraps-round-edges", ""],
        ),
        (
            |m| Response::Shows(observation(&m.after)),
            ["", "no-sign-of-win"],
        ),
        (
            |m| {
                if nearly_solved(&m.after) {
                    Response::Won(WinSign::Change, None)
                } else {
                    by_the_rules(m)
                }
            },
            ["", "early-win"],
        ),
        (
            |m| {
                if m.before.tiles().starts_with(&[1, 2, 3]) {
                    Response::Shows(observation(&m.before))
                } else {
                    by_the_rules(m)
                }
            },
            ["", "early-win"],
        ),
    ];
    for (respond, reasons) in faults {
        let findings = Simulation {
            respond,
            ..Simulation::new(6, FAIR)
        }
        .judge_aspects(&[Moves, Win]);
        assert_eq!([&findings[0].reason, &findings[1].reason], reasons);
    }
}
