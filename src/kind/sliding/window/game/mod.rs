//! Makes moves in a window, and watches what comes of them.

mod moves;
mod win;

use std::time::Duration;

use super::layout::Layout;
use super::locate::{Reading, is_whole_picture, locate, misplaced_tiles};
use super::pace::{Controls, Pace};
use super::signs::History;
use crate::kind::sliding::interface::{Game, Move, Observation, Response, WinSign, fault, finding};
use crate::message::{Message, message};
use crate::puzzle::{Board, GAP};
use crate::result::Verdict;
use crate::run::display::Area;
use crate::window::input::LONG_PRESS;
use crate::window::{DriveError, Session, screenshot};

/// How long a wrong board must stay before it is believed.
const LONG: Duration = Duration::from_secs(2);
const STILL: Duration = Duration::from_millis(200);
const LONGEST_MOVE: Duration = Duration::from_secs(8);
/// After this many moves, what looks like an early win may be a game that was lost.
const FEWEST_MOVES_ALLOWED: usize = 20;
/// The tiles that circle the last block.
const NEARLY_SOLVED: usize = 3;

pub const NO_WAY_TO_MOVE: &str = "no way to move";

pub struct WindowGame<'a> {
    session: Session<'a>,
    layout: Layout,
    pace: &'a mut Pace,
    controls: Controls,
    reading: Reading,
    history: History,
    /// The windows that the game started with.
    own_windows: Vec<u32>,
    first_area: Area,
    /// The window has changed its size, and may do so at any move.
    is_shifting: bool,
    moves: usize,
    /// A dialog soon after an illegal move complains of that move.
    moves_since_illegal: usize,
    /// How the program seemed to announce a win during the current move.
    announced: Option<WinSign>,
    /// Whether it is surely a fault if neither clicks nor arrow keys move a tile.
    must_take_moves: bool,
}

impl Game for WindowGame<'_> {
    fn attempt(&mut self, attempt: &Move) -> Result<Response, DriveError> {
        self.prepare(attempt)?;
        let is_clean_win = attempt.wins() && self.session.thrown().is_none();
        if attempt.is_legal() {
            self.moves_since_illegal = self.moves_since_illegal.saturating_add(1);
            self.make_legal(attempt)?;
            if self.controls != Controls::Unknown {
                self.pace.controls = self.controls;
            }
            if self.controls == Controls::Unknown
                && !self.must_take_moves
                && !self.session.has_ended()
            {
                return Ok(self.doubt(NO_WAY_TO_MOVE, message!("sliding-no-way-to-move")));
            }
        } else {
            self.make_illegal(attempt)?;
        }
        if attempt.wins() {
            return match self.await_sign(attempt)? {
                won @ Response::Won(..) if is_clean_win => self.unless_thrown(won),
                other => Ok(other),
            };
        }
        let answer = self.answer(attempt)?;
        self.moves += usize::from(attempt.is_legal());
        let may_be_lost = !self.must_take_moves
            && self.moves > FEWEST_MOVES_ALLOWED
            && misplaced_tiles(&attempt.after.grid()) > NEARLY_SOLVED;
        Ok(match answer {
            Response::Won(..) if may_be_lost => self.doubt(
                "the game may have a limit",
                message!("sliding-may-have-limit"),
            ),
            answer => answer,
        })
    }
}

impl<'a> WindowGame<'a> {
    pub fn new(
        session: Session<'a>,
        layout: Layout,
        pace: &'a mut Pace,
        must_take_moves: bool,
    ) -> Self {
        Self {
            own_windows: session.windows.iter().map(|window| window.id).collect(),
            first_area: session.frame.area,
            is_shifting: false,
            session,
            layout,
            pace,
            controls: Controls::Unknown,
            reading: Reading::Nothing,
            history: History::default(),
            moves: 0,
            moves_since_illegal: usize::MAX,
            announced: None,
            must_take_moves,
        }
    }

    /// Notes what the screen does when nothing is won.
    fn prepare(&mut self, attempt: &Move) -> Result<(), DriveError> {
        let board = &attempt.before;
        // A label that grows can widen the window and push the board aside, a moment after a click.
        self.is_shifting |= self.session.frame.area != self.first_area;
        if self.is_shifting {
            self.session.come_to_rest(STILL / 2)?;
            self.relocate();
        }
        if attempt.wins() {
            self.idle(board)?;
        } else if board.gap() == board.home(GAP) {
            // This is the one chance to see the corner as it will be at the win.
            self.session.settle(self.layout.area, STILL, LONG)?;
        } else {
            self.session.pause(self.pace.rest)?;
        }
        self.listen();
        if self.dialog().is_none() {
            self.history.note_widgets(&self.session.widgets(), true);
            self.history.note_frame(&self.session.frame, board);
        }
        Ok(())
    }

    /// Looks until the board is as it should be, or has come to rest as something else.
    /// `false` if it stays as it was for as long as `patience`.
    fn watch(&mut self, attempt: &Move, patience: Duration) -> Result<bool, DriveError> {
        let began = self.session.time;
        let mut changed = began;
        let mut is_read = false;
        let mut relocated = false;
        loop {
            let before = self.session.frame.clone();
            self.session.look()?;
            let moving = !before.looks_the_same_in(self.layout.area, &self.session.frame);
            if moving {
                (changed, relocated) = (self.session.time, false);
            }
            if moving || !std::mem::replace(&mut is_read, true) {
                let grid = self.layout.read(&self.session.frame);
                self.reading = grid.map_or(Reading::Unclear(Vec::new()), Reading::Grid);
            }
            let (still, spent) = (self.session.time - changed, self.session.time - began);
            if self.listen() && attempt.wins() {
                self.announced = Some(WinSign::Change);
            }
            // Until a tile has moved, it may be about our way of trying.
            let is_complaint = self.moves_since_illegal <= 1
                || !self.must_take_moves && self.moves == 0 && !self.shows(&attempt.after);
            match self.dialog() {
                Some(dialog) if is_complaint && !attempt.wins() => {
                    self.session.pause(LONG_PRESS)?;
                    self.session.dismiss(dialog)?;
                    is_read = false;
                    if spent < LONGEST_MOVE && !self.session.has_ended() {
                        continue;
                    }
                }
                Some(_) => self.announced = Some(WinSign::Dialog),
                None => {}
            }
            if self.session.has_ended() || self.announced.is_some() {
                return Ok(true);
            }
            // Parts of the board may never rest, as under a clock that shows hundredths.
            if self.shows(&attempt.after) && (!moving || spent >= STILL) {
                return Ok(true);
            } else if attempt.is_legal() && self.shows(&attempt.before) {
                if still >= patience || spent >= patience + LONG {
                    return Ok(false);
                }
            } else if still >= LONG || spent >= LONGEST_MOVE || attempt.wins() && still >= STILL {
                return Ok(true);
            } else if still >= STILL && !std::mem::replace(&mut relocated, true) {
                // A tile may be lit by the pointer, or the board may have shifted.
                self.session.move_pointer_away()?;
                self.relocate();
            }
        }
    }

    fn relocate(&mut self) {
        let (reading, layout) = locate(&self.session.frame, self.layout.size);
        let is_same = |found: &Layout| {
            (found.size, found.is_gapless) == (self.layout.size, self.layout.is_gapless)
        };
        (self.layout, self.reading) = (layout.filter(is_same).unwrap_or(self.layout), reading);
    }

    fn shows(&self, board: &Board) -> bool {
        matches!(&self.reading, Reading::Grid(grid) if *grid == board.grid())
    }

    /// Whether a title or a printed line is new.
    fn listen(&mut self) -> bool {
        let mut said = self.session.take_printed();
        for window in self
            .session
            .windows
            .iter()
            .filter(|it| self.own_windows.contains(&it.id))
        {
            said += &format!("\n{}", window.title);
        }
        self.history.note_text(&said)
    }

    fn dialog(&self) -> Option<u32> {
        let mut windows = self.session.windows.iter();
        let dialog =
            windows.rfind(|window| !window.popup && !self.own_windows.contains(&window.id))?;
        Some(dialog.id)
    }

    fn answer(&mut self, attempt: &Move) -> Result<Response, DriveError> {
        if self.session.has_ended() {
            return self.ending();
        }
        if let Some(sign) = self.announced.take() {
            self.session.pause(STILL)?;
            self.session.look()?;
            return Ok(self.won(sign));
        }
        let frame = self.session.frame.clone();
        Ok(match &self.reading {
            Reading::Grid(grid) if is_whole_picture(grid) => self.won(WinSign::CompletedPicture),
            Reading::Grid(grid) => Response::Shows(Observation::new(grid.clone(), Some(frame))),
            Reading::Nothing if attempt.is_legal() => self.won(WinSign::RemovedBoard),
            Reading::Nothing => Response::Failed(fault(
                "board vanished",
                message!("sliding-board-vanished"),
                screenshot(Some(&frame)),
            )),
            Reading::Unclear(_) | Reading::Miscut => self.doubt(
                "the board can no longer be made out",
                message!("sliding-board-lost"),
            ),
        })
    }

    fn ending(&mut self) -> Result<Response, DriveError> {
        Ok(match self.session.finish(None)? {
            Some(finding) => Response::Failed(finding),
            None => self.won(WinSign::Ended),
        })
    }

    fn won(&self, sign: WinSign) -> Response {
        Response::Won(sign, self.session.last_seen())
    }

    fn doubt(&self, reason: &str, message: Message) -> Response {
        let screen = screenshot(Some(&self.session.frame));
        Response::Failed(finding(Verdict::NeedsReview, reason, message, screen))
    }
}
