//! Waits for the board that a windowed program deals.
//!
//! The first board is watched for long, to learn whether the program shuffles in view. Later ones
//! are taken as soon as they have stood as long as any step of that shuffle did. A board that
//! would cost a point is again watched for long.

use std::sync::Arc;
use std::time::Duration;

use crate::kind::sliding::interface::Purpose;
use crate::kind::sliding::window::layout::Layout;
use crate::kind::sliding::window::locate::{Reading, locate, misplaced_tiles};
use crate::puzzle::{Board, GAP, Size};
use crate::window::{DriveError, Session};

pub const BRIEF: Duration = Duration::from_millis(25);
pub const LONG: Duration = Duration::from_millis(1200);
/// How long the goal, or a title, may be shown before the game starts by itself.
pub const INTRO: Duration = Duration::from_secs(4);
/// The same for a program that is known to shuffle, and may be slower at another launch.
pub const LONGEST_INTRO: Duration = Duration::from_secs(9);
/// How long a program may take between closing one window and opening the next.
const BETWEEN_WINDOWS: Duration = Duration::from_secs(5);
const BEFORE_SPREADING: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    NoWindow,
    NoBoard,
    /// Every tile in sight is at home.
    Unshuffled,
    Flawed,
    Unsolvable,
    /// Of the wrong size, or with the wrong tile removed.
    WrongBoard,
    Sound,
}

impl Stage {
    pub fn is_dealt(self) -> bool {
        matches!(self, Self::Unsolvable | Self::WrongBoard | Self::Sound)
    }
}

/// What the screen shows of the game.
pub struct View {
    pub reading: Reading,
    pub layout: Option<Layout>,
    pub stage: Stage,
}

impl View {
    pub const NOTHING: Self = Self {
        reading: Reading::Nothing,
        layout: None,
        stage: Stage::NoBoard,
    };

    /// `is_after_input` says that a key or a click was tried, which may have slid one tile.
    fn of(session: &Session, size: Size, is_after_input: bool) -> Self {
        let (reading, layout) = locate(&session.frame, size);
        let mut view = Self {
            reading,
            layout,
            stage: Stage::NoBoard,
        };
        let windows_over_board = (session.windows.iter())
            .filter(|window| layout.is_some_and(|layout| window.area.overlaps(layout.area)))
            .count();
        view.stage = match (&view.reading, view.board()) {
            _ if session.windows.is_empty() => Stage::NoWindow,
            (Reading::Nothing | Reading::Unclear(_), _) => Stage::NoBoard,
            (Reading::Grid(grid), Some(_))
                if misplaced_tiles(grid) <= usize::from(is_after_input) =>
            {
                Stage::Unshuffled
            }
            (_, Some(board)) if !board.is_solvable() => Stage::Unsolvable,
            (_, Some(board)) if board.size() == size && board.lacks_last_tile() => Stage::Sound,
            (_, Some(_)) => Stage::WrongBoard,
            _ if windows_over_board > 1 => Stage::NoBoard,
            (Reading::Grid(grid), None) if misplaced_tiles(grid) == 0 => Stage::Unshuffled,
            _ => Stage::Flawed,
        };
        view
    }

    pub fn board(&self) -> Option<Board> {
        match &self.reading {
            Reading::Grid(grid) => Board::from_grid(grid).ok(),
            _ => None,
        }
    }

    /// Whether this is a board, and not a background with a button where a gap would be.
    pub fn shows_game(&self) -> bool {
        let lacks_corner = |board: &Board| board.lacks_last_tile() || board.home(GAP) == 0;
        (self.board()).is_some_and(|board| self.stage != Stage::Unshuffled || lacks_corner(&board))
    }

    /// Its stage, and whether it would fail `board` at the size that it has.
    fn kind(&self) -> (Stage, bool) {
        let is_wrong =
            self.is_gapless() || self.board().is_some_and(|board| !board.lacks_last_tile());
        (self.stage, self.stage.is_dealt() && is_wrong)
    }

    pub fn is_gapless(&self) -> bool {
        self.layout.is_some_and(|layout| layout.is_gapless)
    }

    pub fn is_too_small(&self) -> bool {
        self.shows_game() && self.size().is_some_and(Size::is_too_small)
    }

    /// The size of a board that was cut up, rightly or not.
    pub fn size(&self) -> Option<Size> {
        let is_cut = self.stage == Stage::Flawed || self.board().is_some();
        self.layout.filter(|_| is_cut).map(|layout| layout.size)
    }
}

/// What earlier launches have shown of a program's timing.
#[derive(Clone, Default)]
pub struct Watcher {
    /// The longest that a shuffled board stood before it changed by itself.
    longest_rest: Duration,
    /// The [kinds](View::kind) of board that have been watched for long and stayed.
    lasting: Vec<(Stage, bool)>,
    /// The board that the program always opens with, which then counts as no shuffle.
    pub opening: Option<Board>,
}

#[derive(Clone, Copy)]
pub struct Watch {
    pub size: Size,
    pub purpose: Purpose,
    /// How long a window without a shuffled board is given to show one.
    pub patience: Duration,
    pub is_after_input: bool,
}

impl Watch {
    pub fn new(size: Size, patience: Duration) -> Self {
        Self {
            size,
            purpose: Purpose::Look,
            patience,
            is_after_input: false,
        }
    }
}

impl Watcher {
    /// Looks until the screen has stayed as it is for long enough, or the program is done for.
    pub fn watch(&mut self, session: &mut Session, watch: &Watch) -> Result<View, DriveError> {
        let mut seen = session.frame.clone();
        let mut view = self.view(session, watch);
        let (mut since, mut spread) = (session.time, 0);
        loop {
            session.look()?;
            if !Arc::ptr_eq(&seen, &session.frame) {
                seen = session.frame.clone();
                let new = self.view(session, watch);
                if (&new.reading, new.stage) != (&view.reading, view.stage) {
                    if view.stage.is_dealt() {
                        self.longest_rest = self.longest_rest.max(BRIEF).max(session.time - since);
                    }
                    since = session.time;
                }
                view = new;
            }
            if session.has_ended() || session.overdue().is_some() {
                view.stage = if session.windows.is_empty() {
                    Stage::NoWindow
                } else {
                    Stage::NoBoard
                };
                return Ok(view);
            }
            let stood = session.time - since;
            let may_be_hidden = !view.stage.is_dealt() && session.windows.len() > spread;
            if may_be_hidden
                && stood >= BEFORE_SPREADING.min(watch.patience)
                && session.spread_windows()?
            {
                spread = session.windows.len();
                session.come_to_rest(BEFORE_SPREADING)?;
                since = session.time;
            } else if stood >= self.patience(session, &view, watch) {
                if view.stage.is_dealt() && !self.lasting.contains(&view.kind()) {
                    self.lasting.push(view.kind());
                }
                return Ok(view);
            }
        }
    }

    fn view(&self, session: &Session, watch: &Watch) -> View {
        let mut view = View::of(session, watch.size, watch.is_after_input);
        if let Some((opening, board)) = self.opening.as_ref().zip(view.board()) {
            let moved =
                (opening.tiles().iter().zip(board.tiles())).filter(|(then, now)| then != now);
            if opening.size() == board.size()
                && moved.count() <= 2 * usize::from(watch.is_after_input)
            {
                view.stage = Stage::Unshuffled;
            }
        }
        view
    }

    fn patience(&self, session: &Session, view: &View, watch: &Watch) -> Duration {
        let usual = BRIEF.max(2 * self.longest_rest);
        let has_lasted = self.lasting.contains(&view.kind());
        let is_known = has_lasted && watch.purpose == Purpose::Look;
        match view.stage {
            Stage::NoWindow if session.wants_a_line() => watch.patience.min(LONG),
            Stage::NoWindow if session.last_seen().is_some() => BETWEEN_WINDOWS,
            Stage::NoWindow => Duration::MAX,
            Stage::Unshuffled if is_known => usual.max(BEFORE_SPREADING),
            Stage::Unshuffled if has_lasted => usual.max(LONG),
            Stage::NoBoard | Stage::Unshuffled => watch.patience,
            _ if is_known => usual,
            _ => usual.max(LONG),
        }
    }

    /// A solved board has been seen to stay solved, so the next one needs no long watch.
    pub fn expect_unshuffled(&mut self) {
        self.lasting.push((Stage::Unshuffled, false));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_of_another_size_does_not_vouch_for_one_that_lacks_the_wrong_tile() {
        let kind = |stage, last_row: [u32; 3]| {
            let reading = Reading::Grid(vec![vec![2, 3, 1], vec![4, 5, 6], last_row.into()]);
            View {
                reading,
                layout: None,
                stage,
            }
            .kind()
        };
        for stage in [Stage::WrongBoard, Stage::Unsolvable] {
            assert_eq!(kind(stage, [7, 8, GAP]), kind(stage, [GAP, 7, 8]));
            assert_ne!(kind(stage, [7, 8, GAP]), kind(stage, [7, GAP, 9]));
        }
    }
}
