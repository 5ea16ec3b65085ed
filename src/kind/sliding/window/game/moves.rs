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
        if let Controls::Pushes { pad, moves_gap } = self.controls
            && moves_gap[axis(direction)].is_none()
        {
            return self.try_pad(pad, moves_gap, attempt, direction).map(drop);
        }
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
            if self.controls == Controls::Unknown
                && !self.try_pad(pad, [None; 2], attempt, direction)?
            {
                self.controls = Controls::Unknown;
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
    /// `false` if neither moves a tile.
    fn try_pad(
        &mut self,
        pad: Pad,
        known: [Option<bool>; 2],
        attempt: &Move,
        direction: Direction,
    ) -> Result<bool, DriveError> {
        // Only an entry with its own rules may have the two axes differ.
        let is_uniform = self.must_take_moves;
        let pushes = |guess: bool| {
            let mut moves_gap = known.map(|known| known.or(is_uniform.then_some(guess)));
            moves_gap[axis(direction)] = Some(guess);
            Controls::Pushes { pad, moves_gap }
        };
        let likelier = known.contains(&Some(true));
        self.session.move_pointer_away()?;
        // Tk drops the keyboard when the pointer leaves, and must not drop it after it is given.
        self.session.pause(STILL)?;
        self.session.focus()?;
        let mut other_way = attempt.before.clone();
        let beyond = other_way.size().neighbour(other_way.gap(), direction);
        beyond.map(|cell| other_way.slide(cell));

        self.controls = pushes(likelier);
        self.push(direction, self.pace.hold.max(ILLEGAL_HOLD))?;
        let moved = self.watch(attempt, PATIENCE[2])?;
        if moved && !self.shows(&other_way) {
            return Ok(true);
        }
        self.controls = pushes(!likelier);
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
        self.watch(attempt, if moved { LONG } else { 2 * PATIENCE[2] })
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
        let direction = match moves_gap[axis(tile_direction)] {
            Some(true) => tile_direction.opposite(),
            Some(false) => tile_direction,
            // A guess could make a legal move of one that is meant to be illegal.
            None => return Ok(()),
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

fn axis(direction: Direction) -> usize {
    usize::from(matches!(direction, Direction::Up | Direction::Down))
}
