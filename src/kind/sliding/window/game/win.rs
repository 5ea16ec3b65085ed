//! Looks for the announcement of the win.

use std::sync::Arc;
use std::time::Duration;

use super::{LONG, STILL, WindowGame};
use crate::judge::text_evidence;
use crate::kind::sliding::interface::{Move, Observation, RESTLESS, Response, WinSign, finding};
use crate::kind::sliding::window::locate::is_whole_picture;
use crate::kind::sliding::window::signs::Change;
use crate::message::message;
use crate::puzzle::Board;
use crate::result::Verdict;
use crate::window::{DriveError, screenshot};

/// Longer than a timer's tick.
const TICK: Duration = Duration::from_millis(1100);
const PATIENCE: Duration = Duration::from_secs(3);

impl WindowGame<'_> {
    /// Watches a timer tick, and returns just after a tick, so that none comes with the win.
    pub(super) fn idle(&mut self, board: &Board) -> Result<(), DriveError> {
        self.session.settle(self.layout.area, STILL, LONG)?;
        self.history.note_frame(&self.session.frame, board);
        let began = self.session.time;
        let mut ticked = None;
        while !self.session.has_ended() {
            let before = self.session.frame.clone();
            self.session.look()?;
            let now = self.session.time;
            if now - began > if ticked.is_some() { 2 * TICK } else { TICK } {
                break;
            }
            if !Arc::ptr_eq(&before, &self.session.frame)
                && ticked.is_none_or(|at| now - at > STILL)
            {
                self.history.note_frame(&self.session.frame, board);
                ticked = Some(now);
                if now - began > TICK - STILL {
                    break;
                }
            }
        }
        Ok(())
    }

    /// What looks like an announcement may be half of one, such as an empty window.
    pub(super) fn unless_thrown(&mut self, won: Response) -> Result<Response, DriveError> {
        self.session.pause(STILL)?;
        let Some(errors) = self.session.thrown().filter(|_| !self.session.has_ended()) else {
            return Ok(won);
        };
        let evidence = text_evidence(message!("caption-errors-in-window"), errors);
        let evidence = evidence
            .into_iter()
            .chain(screenshot(Some(&self.session.frame)));
        let message = message!("sliding-error-at-win");
        Ok(Response::Failed(finding(
            Verdict::NeedsReview,
            "an error at the win",
            message,
            evidence,
        )))
    }

    pub(super) fn await_sign(&mut self, attempt: &Move) -> Result<Response, DriveError> {
        let deadline = self.session.time + PATIENCE;
        let mut last_change = None;
        loop {
            if self.announced.is_some() || self.listen() || self.dialog().is_some() {
                return Ok(self.won(WinSign::Change));
            }
            if self.session.has_ended() {
                return self.ending();
            }
            // A tile that is still sliding would look new.
            let before = self.session.frame.clone();
            self.session.settle(self.layout.area, STILL, LONG)?;
            let (now, frame) = (self.session.time, self.session.frame.clone());
            let came_with_the_move = last_change.is_none();
            if came_with_the_move || frame != before {
                last_change = Some(now);
            }
            let clock_stopped = last_change.is_some_and(|at| now - at > TICK + STILL);
            let out_of_time = now >= deadline;
            // Windows also vanish in a crash, so the ending is worth waiting for.
            if self.session.has_ended() || self.session.windows.is_empty() && !out_of_time {
                continue;
            }

            let Some(grid) = self
                .layout
                .read(&frame)
                .ok()
                .filter(|grid| !is_whole_picture(grid))
            else {
                return Ok(self.won(WinSign::Change));
            };
            // A program may announce the win and never draw the last move.
            let unmoved = grid == attempt.before.grid();
            if unmoved {
                self.session.move_pointer_away()?;
            }
            let board = if unmoved {
                &attempt.before
            } else {
                &attempt.after
            };
            self.history.note_widgets(&self.session.widgets(), false);
            return Ok(match self.history.compare(&frame, board, &self.layout) {
                _ if unmoved && !out_of_time => continue,
                Change::New => self.won(WinSign::Change),
                Change::BesideRestless if came_with_the_move || clock_stopped => {
                    self.won(WinSign::Change)
                }
                _ if !out_of_time => continue,
                Change::BesideRestless | Change::Restless => {
                    self.doubt(RESTLESS, message!("sliding-restless-window"))
                }
                Change::Ordinary => Response::Shows(Observation::new(grid, Some(frame))),
            });
        }
    }
}
