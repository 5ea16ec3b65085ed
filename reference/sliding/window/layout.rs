//! Where things lie in the window, in physical pixels.

use super::canvas::Rect;
use super::game::Action;
use crate::puzzle::Size;

// In logical pixels.
const MARGIN: u32 = 20;
const HEADER: u32 = 56;
const FOOTER: u32 = 84;
const BUTTON_HEIGHT: u32 = 48;
const BUTTON_SPACE: u32 = 8;
const NARROWEST: u32 = 480;

const BUTTONS: [Action; 5] = [
    Action::NewGame,
    Action::NextRows,
    Action::NextCols,
    Action::ToggleNumbers,
    Action::ToggleSolving,
];

pub struct Layout {
    pub window: (u32, u32),
    pub scale: f32,
    pub header: Rect,
    /// A whole number of equal tiles.
    pub board: Rect,
    pub buttons: [(Action, Rect); BUTTONS.len()],
    size: Size,
}

impl Layout {
    /// The logical size of a window that shows a picture unscaled.
    pub fn window_for((width, height): (u32, u32)) -> (u32, u32) {
        (width.max(NARROWEST) + 2 * MARGIN, HEADER + height + FOOTER)
    }

    pub fn new(window: (u32, u32), scale: f32, picture: (u32, u32), size: Size) -> Self {
        let physical = |length: u32| (length as f32 * scale).round() as i32;
        let room = Rect {
            x: physical(MARGIN),
            y: physical(HEADER),
            width: window.0 as i32 - 2 * physical(MARGIN),
            height: window.1 as i32 - physical(HEADER + FOOTER),
        };
        let zoom = f32::min(
            room.width as f32 / picture.0 as f32,
            room.height as f32 / picture.1 as f32,
        );
        let whole_tiles = |side: u32, tiles: usize| {
            ((side as f32 * zoom) as i32 / tiles as i32).max(1) * tiles as i32
        };
        let board = room.centred(
            whole_tiles(picture.0, size.cols),
            whole_tiles(picture.1, size.rows),
        );
        let column = room.centred(board.width.max(physical(NARROWEST)), board.height);

        let space = physical(BUTTON_SPACE);
        let edge = |index: usize| (column.width + space) * index as i32 / BUTTONS.len() as i32;
        let button = |index| Rect {
            x: column.x + edge(index),
            y: board.y + board.height + physical(FOOTER - BUTTON_HEIGHT) / 2,
            width: edge(index + 1) - edge(index) - space,
            height: physical(BUTTON_HEIGHT),
        };
        Self {
            window,
            scale,
            header: Rect {
                y: board.y - physical(HEADER),
                height: physical(HEADER),
                ..column
            },
            board,
            buttons: std::array::from_fn(|index| (BUTTONS[index], button(index))),
            size,
        }
    }

    pub fn cell(&self, cell: usize) -> Rect {
        let (row, col) = self.size.row_and_col(cell);
        let width = self.board.width / self.size.cols as i32;
        let height = self.board.height / self.size.rows as i32;
        Rect {
            x: self.board.x + col as i32 * width,
            y: self.board.y + row as i32 * height,
            width,
            height,
        }
    }

    pub fn action_at(&self, x: i32, y: i32) -> Option<Action> {
        let cells = (0..self.size.cells()).map(|cell| (Action::Slide(cell), self.cell(cell)));
        let (action, _) = cells
            .chain(self.buttons)
            .find(|(_, rect)| rect.contains(x, y))?;
        Some(action)
    }
}
