//! The one interface through which the judge plays, with a terminal or a window behind it.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crate::judge::Finding;
use crate::message::Message;
use crate::puzzle::{Board, Direction, Grid, Size};
use crate::result::{Evidence, Verdict};
use crate::run::display::Frame;
use crate::window::{DriveError, screenshot};

/// The reason for a doubt that a clock may cause by chance.
pub const RESTLESS: &str = "the window changes all the time, and may or may not announce the win";

pub trait Interface {
    /// Starts the program afresh and reads the board that it deals.
    fn launch(&mut self, size: Size, purpose: Purpose) -> Result<Start<'_>, DriveError>;

    /// Starts at some or all of these sizes, if it has a quicker way than one after another.
    fn launch_together(&mut self, _: &[Size]) -> Result<Vec<(Size, Observation)>, DriveError> {
        Ok(Vec::new())
    }

    /// Whether a game of this size is worth playing to its end, after so many wins.
    fn wants_full_game(&self, size: Size, wins: usize) -> bool;

    /// Whether the sizes are those that the program was found to have.
    fn chose_its_own_sizes(&self) -> bool {
        false
    }

    fn starts_slowly(&self) -> bool {
        false
    }

    fn clock(&self) -> Rc<dyn Clock> {
        Rc::new(SystemClock)
    }
}

/// The clock that a program may seed its shuffle with.
pub trait Clock {
    /// The time since 1970.
    fn now(&self) -> Duration;
    fn sleep(&self, time: Duration);
}

struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn sleep(&self, time: Duration) {
        std::thread::sleep(time);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Look,
    Play,
}

pub enum Start<'a> {
    Board(Observation, Box<dyn Game + 'a>),
    /// The program announced the win before any move, after showing this board or none.
    Won(Option<Observation>),
    Failed(Finding),
    /// The judge tried something that did not work, and will not try it again.
    Again,
}

/// A running program. Dropping it ends the program.
pub trait Game {
    fn attempt(&mut self, attempt: &Move) -> Result<Response, DriveError>;
}

pub enum Response {
    /// Play goes on.
    Shows(Observation),
    Won(WinSign, Option<Arc<Frame>>),
    Failed(Finding),
}

/// How a program announced the win.
#[derive(Clone, Copy, Debug)]
pub enum WinSign {
    PrintedSolved,
    Dialog,
    Ended,
    CompletedPicture,
    RemovedBoard,
    /// A new title, line or text, which is believed only at the winning move.
    Change,
}

/// An attempt to slide the tile in `cell`.
#[derive(Clone, Debug)]
pub struct Move {
    pub cell: usize,
    pub kind: MoveKind,
    pub before: Board,
    /// The board that the rules demand.
    pub after: Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// The tile slides in this direction.
    Legal(Direction),
    /// The tile would have to leave the board in this direction, and enter at the other side.
    Wrapping(Direction),
    Diagonal,
    Distant,
}

impl Move {
    pub fn tile(&self) -> u32 {
        self.before.tiles()[self.cell]
    }

    pub fn is_legal(&self) -> bool {
        matches!(self.kind, MoveKind::Legal(_))
    }

    pub fn wins(&self) -> bool {
        self.is_legal() && self.after.is_solved()
    }
}

/// A board as it was read, and the screen that it was read from.
#[derive(Clone)]
pub struct Observation {
    pub grid: Grid,
    pub frame: Option<Arc<Frame>>,
    /// The tiles along one edge of the picture reach past it.
    pub is_cut_short: bool,
    /// No tile was removed, and the last one stands for the gap.
    pub is_gapless: bool,
}

impl Observation {
    pub fn new(grid: Grid, frame: Option<Arc<Frame>>) -> Self {
        Self {
            grid,
            frame,
            is_cut_short: false,
            is_gapless: false,
        }
    }

    pub fn shows(&self, board: &Board) -> bool {
        self.grid == board.grid()
    }

    pub fn evidence(&self, caption: Message) -> Vec<Evidence> {
        let board = Evidence::board(caption, self.grid.clone());
        [board]
            .into_iter()
            .chain(screenshot(self.frame.as_deref()))
            .collect()
    }
}

/// `reason` names the kind of fault, and is the same for every student who has it.
pub fn finding(
    verdict: Verdict,
    reason: &str,
    message: Message,
    evidence: impl IntoIterator<Item = Evidence>,
) -> Finding {
    Finding::new(verdict, message)
        .because(reason)
        .with(evidence)
}

pub fn fault(
    reason: &str,
    message: Message,
    evidence: impl IntoIterator<Item = Evidence>,
) -> Finding {
    finding(Verdict::WrongOutput, reason, message, evidence)
}

pub fn passed(message: Message) -> Finding {
    finding(Verdict::Passed, "", message, [])
}

/// Keeps the first fault, but lets a certain one replace a doubt.
pub fn keep_first(slot: &mut Option<Finding>, found: Finding) {
    let in_doubt = |finding: &Finding| finding.verdict == Verdict::NeedsReview;
    if slot
        .as_ref()
        .is_none_or(|kept| in_doubt(kept) && !in_doubt(&found))
    {
        *slot = Some(found);
    }
}
