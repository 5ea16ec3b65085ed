//! How fast to play, and where on a tile to click.

use std::time::Duration;

use crate::puzzle::Direction;
use crate::run::display::Area;

const SLOWEST: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Controls {
    #[default]
    Unknown,
    Clicks,
    Pushes {
        pad: Pad,
        /// Across and down: whether a direction names the way that the gap goes, and not the tile.
        moves_gap: [Option<bool>; 2],
    },
    Drags,
}

/// Four things, one for each direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pad {
    Arrows,
    Letters,
    Buttons,
}

/// Starts as fast as can be, and slows down whenever the program misses something.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// How long a button or a key stays down. A program that polls misses a short press.
    pub hold: Duration,
    /// How long to wait before a move. Some programs ignore clicks while a tile is sliding.
    pub rest: Duration,
    /// A number drawn over a tile may swallow clicks, so a missed click also moves the aim.
    aims_at_middle: bool,
    /// What has moved a tile in an earlier game.
    pub controls: Controls,
}

impl Pace {
    pub fn aim(&self, cell: Area) -> (i32, i32) {
        let (x, y) = cell.centre();
        (
            if self.aims_at_middle {
                x
            } else {
                cell.x + cell.width / 5
            },
            y,
        )
    }

    pub fn slow_down(&mut self) {
        self.aims_at_middle = !self.aims_at_middle;
        let slower = |time: Duration| (time * 3 / 2 + Duration::from_millis(25)).min(SLOWEST);
        (self.hold, self.rest) = (slower(self.hold), slower(self.rest));
    }
}

impl Pad {
    pub fn key(self, direction: Direction) -> Option<u32> {
        let (arrow, letter) = match direction {
            Direction::Left => (0xff51, 'a'),
            Direction::Up => (0xff52, 'w'),
            Direction::Right => (0xff53, 'd'),
            Direction::Down => (0xff54, 's'),
        };
        match self {
            Self::Arrows => Some(arrow),
            Self::Letters => Some(letter.into()),
            Self::Buttons => None,
        }
    }
}
