//! Gets a move across: by a click, a slower click, a key, a button, or dragging.

use std::time::Duration;

use super::{LONG, STILL, WindowGame};
use crate::kind::sliding::interface::{Move, MoveKind};
use crate::kind::sliding::window::meaning::Meaning;
use crate::kind::sliding::window::pace::{Controls, Pad};
use crate::puzzle::Direction;
use crate::window::DriveError;
use crate::window::input::RETURN;
use crate::window::widgets::{Kind, Widget};

/// How long nothing may happen before a click is taken as lost, at each try.
const PATIENCE: [Duration; 4] = [
    Duration::from_millis(300),
    Duration::from_millis(400),
    Duration::from_millis(600),
    LONG,
];
/// How long an illegal move is given to show. A later effect is found at the next move.
const ILLEGAL_HOLD: Duration = Duration::from_millis(50);

impl WindowGame<'_> {
    pub(super) fn make_legal(&mut self, attempt: &Move) -> Result<(), DriveError> {
        let MoveKind::Legal(direction) = attempt.kind else {
            return Ok(());
        };
        let unknown = self.controls == Controls::Unknown;
        let pace_before = *self.pace;
        for (index, patience) in PATIENCE.into_iter().enumerate() {
            match self.controls {
                // A second click does no harm if the first was only slow: it hits the gap.
                Controls::Unknown | Controls::Clicks => self.click(attempt.cell, self.pace.hold)?,
                Controls::Drags => self.drag(attempt)?,
                // A second key press would.
                _ => self.push(direction, self.pace.hold)?,
            }
            let by_keys = !unknown && self.controls != Controls::Clicks;
            if self.watch(attempt, if by_keys { LONG } else { patience })? {
                if unknown {
                    self.controls = Controls::Clicks;
                }
                return Ok(());
            }
            self.pace.slow_down();
            if index == 1 && unknown && self.own_windows.len() > 1 {
                // A greeting may have to be closed first.
                self.session.press_in_top_window(&[RETURN])?;
            }
        }
        *self.pace = pace_before;
        for pad in self.pads() {
            if self.controls == Controls::Unknown {
                self.try_pad(pad, attempt, direction)?;
            }
        }
        // To a program that wants a swipe, a click may be one in some direction.
        let may_drag = matches!(self.controls, Controls::Unknown | Controls::Clicks);
        if may_drag && !self.must_take_moves {
            self.drag(attempt)?;
            if self.watch(attempt, PATIENCE[2])? {
                self.controls = Controls::Drags;
            }
        }
        Ok(())
    }

    /// The statement allows only the arrows.
    fn pads(&self) -> Vec<Pad> {
        let has_buttons = Direction::ALL.iter().all(|&way| self.button(way).is_some());
        match (self.must_take_moves, has_buttons) {
            (true, _) => vec![Pad::Arrows],
            (false, true) => vec![Pad::Buttons, Pad::Arrows],
            (false, false) => vec![Pad::Arrows, Pad::Letters],
        }
    }

    /// It may be disabled while it has no tile to move.
    fn button(&self, direction: Direction) -> Option<Widget> {
        let mut buttons = self.session.widgets();
        buttons.retain(|widget| Meaning::of_first(&widget.words) == Meaning::Move(direction));
        buttons
            .into_iter()
            .min_by_key(|widget| widget.kind == Kind::Text)
    }

    /// Finds out whether a direction names the way that the tile goes, or the way that the gap does.
    fn try_pad(
        &mut self,
        pad: Pad,
        attempt: &Move,
        direction: Direction,
    ) -> Result<(), DriveError> {
        self.session.move_pointer_away()?;
        // Tk drops the keyboard when the pointer leaves, and must not drop it after it is given.
        self.session.pause(STILL)?;
        self.session.focus()?;
        let mut other_way = attempt.before.clone();
        let beyond = other_way.size().neighbour(other_way.gap(), direction);
        beyond.map(|cell| other_way.slide(cell));

        self.controls = Controls::Pushes {
            pad,
            moves_gap: false,
        };
        self.push(direction, self.pace.hold.max(ILLEGAL_HOLD))?;
        let moved = self.watch(attempt, PATIENCE[2])?;
        if moved && !self.shows(&other_way) {
            return Ok(());
        }
        self.controls = Controls::Pushes {
            pad,
            moves_gap: true,
        };
        if moved {
            let back = Move {
                before: other_way,
                after: attempt.before.clone(),
                ..attempt.clone()
            };
            self.push(direction, self.pace.hold.max(ILLEGAL_HOLD))?;
            self.watch(&back, LONG)?;
            self.session.pause(STILL)?;
        }
        self.push(direction, self.pace.hold.max(ILLEGAL_HOLD))?;
        if !self.watch(attempt, if moved { LONG } else { 2 * PATIENCE[2] })? {
            self.controls = Controls::Unknown;
        }
        Ok(())
    }

    pub(super) fn make_illegal(&mut self, attempt: &Move) -> Result<(), DriveError> {
        let hold = self.pace.hold.max(ILLEGAL_HOLD);
        match (self.controls, attempt.kind) {
            (Controls::Unknown | Controls::Clicks, _) => self.click(attempt.cell, hold)?,
            (Controls::Drags, _) => self.drag(attempt)?,
            (_, MoveKind::Wrapping(direction)) => self.push(direction, hold)?,
            // No key asks for a diagonal or a distant move.
            _ => return Ok(()),
        }
        self.moves_since_illegal = 0;
        self.session.pause(hold)?;
        self.watch(attempt, Duration::ZERO).map(drop)
    }

    fn click(&mut self, cell: usize, hold: Duration) -> Result<(), DriveError> {
        let (x, y) = self.pace.aim(self.layout.cell(cell));
        let (row, col) = self.layout.size.row_and_col(cell);
        // To Mono, two clicks at the same place of two like controls are a double click.
        let aside = (row % 2 * 2 + col % 2) as i32;
        self.session.click((x, y + 2 * aside), hold)
    }

    fn drag(&mut self, attempt: &Move) -> Result<(), DriveError> {
        let [tile, gap] = [attempt.cell, attempt.before.gap()].map(|cell| self.layout.cell(cell));
        self.session.drag(tile.centre(), gap.centre())
    }

    fn push(&mut self, tile_direction: Direction, hold: Duration) -> Result<(), DriveError> {
        let Controls::Pushes { pad, moves_gap } = self.controls else {
            return Ok(());
        };
        let direction = if moves_gap {
            tile_direction.opposite()
        } else {
            tile_direction
        };
        if let Some(key) = pad.key(direction) {
            return self.session.press(&[key], hold);
        }
        match self.button(direction) {
            Some(button) => self.session.click(button.area.centre(), hold),
            None => Ok(()),
        }
    }
}
