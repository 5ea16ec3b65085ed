//! The pixel reader and the signs of a win, on screens drawn here.

use std::sync::{Arc, LazyLock};

use image::RgbImage;
use proptest::prelude::*;
use proptest::sample::select;

use super::locate::{Reading, locate};
use super::picture::{self, Format};
use super::signs::{Change, History};
use crate::puzzle::{Board, GAP, Grid, Shuffler, Size};
use crate::run::display::{Area, Frame};
use crate::window::widgets::{Kind, Widget};

static PICTURE: LazyLock<RgbImage> = LazyLock::new(|| {
    image::load_from_memory(&picture::encode(
        Format::Jpeg,
        picture::SIZE,
        picture::WHOLE,
        0,
    ))
    .unwrap()
    .into_rgb8()
});
const WINDOW: Area = area(30, 10, 620, 480);
const WHOLE: Area = area(0, 0, 480, 420);
const WHITE: [u8; 3] = [255; 3];

const fn area(x: i32, y: i32, width: i32, height: i32) -> Area {
    Area {
        x,
        y,
        width,
        height,
    }
}

#[derive(Clone, Debug)]
struct Style {
    board: Area,
    crop: Area,
    space: i32,
    background: [u8; 3],
    numbers: bool,
    preview: Option<Area>,
}

const PLAIN: Style = Style {
    board: area(50, 60, 300, 300),
    crop: WHOLE,
    space: 0,
    background: WHITE,
    numbers: false,
    preview: None,
};

#[derive(Clone)]
struct Screen(Vec<u8>);

impl Screen {
    fn new(grid: &Grid, style: &Style) -> Self {
        let [red, green, blue] = style.background;
        let mut screen =
            Self([blue, green, red, 0].repeat((WINDOW.width * WINDOW.height) as usize));
        let size = Size::new(grid.len(), grid[0].len());
        let part = |whole: Area, cell: usize| {
            let (row, col) = size.row_and_col(cell);
            let (width, height) = (
                whole.width / size.cols as i32,
                whole.height / size.rows as i32,
            );
            area(
                whole.x + col as i32 * width,
                whole.y + row as i32 * height,
                width,
                height,
            )
        };
        for (cell, &tile) in grid
            .concat()
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| tile != GAP)
        {
            let place = part(style.board, cell);
            let face = area(
                place.x,
                place.y,
                place.width - style.space,
                place.height - style.space,
            );
            screen.copy(part(style.crop, tile as usize - 1), face);
            if style.numbers {
                screen.fill(place.grown(-place.width.min(place.height) / 3), [0; 3]);
            }
        }
        if let Some(preview) = style.preview {
            screen.copy(WHOLE, preview);
        }
        screen
    }

    fn paint(&mut self, to: Area, colour: impl Fn(i32, i32) -> [u8; 3]) {
        for y in 0..to.height {
            for x in 0..to.width {
                let [red, green, blue] = colour(x, y);
                let at = 4 * ((to.y + y - WINDOW.y) * WINDOW.width + to.x + x - WINDOW.x) as usize;
                (self.0[at], self.0[at + 1], self.0[at + 2]) = (blue, green, red);
            }
        }
    }

    fn fill(&mut self, to: Area, colour: [u8; 3]) {
        self.paint(to, |_, _| colour);
    }

    fn copy(&mut self, from: Area, to: Area) {
        self.paint(to, |x, y| {
            let (x, y) = (
                from.x + x * from.width / to.width,
                from.y + y * from.height / to.height,
            );
            PICTURE.get_pixel(x as u32, y as u32).0
        });
    }

    /// Stands in for text: each character is a block in a shade of its own.
    fn write(mut self, x: i32, y: i32, text: &str) -> Self {
        for (character, index) in text.bytes().zip(0..) {
            self.fill(area(x + 9 * index, y, 7, 11), [character, 0, 0]);
        }
        self
    }

    fn frame(self) -> Frame {
        Frame::new(WINDOW, self.0).unwrap()
    }
}

fn styles() -> impl Strategy<Value = Style> {
    let boards = (31..45, 11..45, 220..400, 220..430).prop_map(|(x, y, w, h)| area(x, y, w, h));
    let crops = select(vec![
        WHOLE,
        area(30, 0, 420, 420),
        area(0, 66, 480, 288),
        area(0, 0, 300, 300),
    ]);
    // The last two are colours that the picture has too.
    let backgrounds = select(&[WHITE, [0; 3], [112; 3], [200, 90, 112]][..]);
    let previews = proptest::option::of((90..190).prop_map(|side| area(450, 40, side, side)));
    (boards, crops, 0..=12, backgrounds, any::<bool>(), previews).prop_map(
        |(board, crop, space, background, numbers, preview)| Style {
            board,
            crop,
            space,
            background,
            numbers,
            preview,
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(100))]



    #[test]
    fn a_board_is_read_at_any_scale_crop_and_spacing(
        size in select(&Size::ALL[..]), seed in 0..500u64, swapped: bool, style in styles(),
    ) {
        let board = if seed % 8 == 0 { Board::solved(size) } else { Shuffler::new(seed).any_arrangement(size) };
        // A solved board shows its cut only by the shape of its gap, so it has the benefit of doubt.
        let asked = if swapped && !board.is_solved() { size.transposed() } else { size };
        let frame = Screen::new(&board.grid(), &style).frame();
        let (reading, layout) = locate(&frame, asked);
        prop_assert_eq!(reading, Reading::Grid(board.grid()));
        prop_assert!(!layout.unwrap().is_cut_short(&frame, &board.grid()));
    }
}

fn read(screen: Screen) -> Reading {
    locate(&screen.frame(), Size::new(3, 3)).0
}

fn shuffled() -> Grid {
    vec![vec![4, 1, 3], vec![0, 2, 5], vec![7, 8, 6]]
}

#[test]
fn doubled_missing_and_wrongly_removed_tiles_are_read_as_they_are() {
    for rows in [
        [[4, 4, 3], [0, 2, 5], [7, 8, 6]],
        [[4, 1, 3], [0, 2, 0], [7, 0, 6]],
        [[4, 9, 3], [0, 2, 5], [7, 8, 6]],
    ] {
        let grid: Grid = rows.map(Vec::from).into();
        assert_eq!(read(Screen::new(&grid, &PLAIN)), Reading::Grid(grid));
    }
}

#[test]
fn where_no_tile_was_removed_the_last_one_is_the_gap() {
    let screen = Screen::new(&vec![vec![4, 1, 3], vec![9, 2, 5], vec![7, 8, 6]], &PLAIN);
    let (reading, layout) = locate(&screen.frame(), Size::new(3, 3));
    assert_eq!(reading, Reading::Grid(shuffled()));
    assert!(layout.unwrap().is_gapless);
}

#[test]
fn tiles_far_apart_and_boards_of_eight_columns_are_read() {
    for (size, space) in [(Size::new(4, 4), 36), (Size::new(6, 8), 0)] {
        let board = area(60, 40, 480, 420);
        for seed in 0..8 {
            let grid = Shuffler::new(seed).deal(size).grid();
            let style = Style {
                board,
                space,
                ..PLAIN
            };
            assert_eq!(read(Screen::new(&grid, &style)), Reading::Grid(grid));
        }
    }
}

#[test]
fn tiles_that_continue_each_other_are_not_taken_for_fewer_that_lie_apart() {
    let grid = vec![vec![5, 2, 3, 4], vec![9, 6, 7, 8], vec![12, 10, 11, 0]];
    let board = area(50, 60, 444, 363);
    assert_eq!(
        read(Screen::new(&grid, &Style { board, ..PLAIN })),
        Reading::Grid(grid)
    );
}

#[test]
fn a_board_whose_last_row_the_window_cuts_off_is_read_and_is_not_cut_short() {
    let grid = vec![vec![2, 4, 6], vec![5, 1, 3], vec![8, 0, 7]];
    let frame = Screen::new(&grid, &PLAIN).frame();
    let frame = frame.cropped(area(50, 60, 292, 272)).unwrap();
    let (reading, layout) = locate(&frame, Size::new(3, 3));
    assert!(!layout.unwrap().is_cut_short(&frame, &grid));
    assert_eq!(reading, Reading::Grid(grid));
}

#[test]
fn a_covered_board_is_not_guessed_at() {
    for cover in [area(90, 150, 220, 110), area(150, 60, 100, 100)] {
        let mut screen = Screen::new(&shuffled(), &PLAIN);
        screen.paint(cover, |x, y| [x as u8, y as u8, 200]);
        assert!(matches!(read(screen), Reading::Unclear(_)));
    }
}

#[test]
fn tiles_that_overlap_in_the_picture_are_miscut() {
    let mut screen = Screen::new(&shuffled(), &PLAIN);
    for (tile, cell) in shuffled()
        .concat()
        .into_iter()
        .zip(0..)
        .filter(|&(tile, _)| tile != GAP)
    {
        let home = tile as i32 - 1;
        screen.copy(
            area(home % 3 * 96, home / 3 * 140, 160, 140),
            area(50 + cell % 3 * 100, 60 + cell / 3 * 100, 100, 100),
        );
    }
    assert_eq!(read(screen), Reading::Miscut);
}

#[test]
fn tiles_that_reach_past_one_edge_of_the_picture_are_cut_short_but_a_frame_is_no_fault() {
    let is_cut_short = |bands: &[(u32, i32)]| {
        let mut screen = Screen::new(&shuffled(), &PLAIN);
        for (tile, cell) in shuffled().concat().into_iter().zip(0..) {
            for &(_, top) in bands
                .iter()
                .filter(|&&(row, _)| tile != GAP && (tile - 1) / 3 == row)
            {
                screen.fill(
                    area(50 + cell % 3 * 100, 60 + cell / 3 * 100 + top, 100, 20),
                    [0; 3],
                );
            }
        }
        let frame = screen.frame();
        let (reading, layout) = locate(&frame, Size::new(3, 3));
        assert_eq!(reading, Reading::Grid(shuffled()));
        layout.unwrap().is_cut_short(&frame, &shuffled())
    };
    assert!(is_cut_short(&[(2, 80)]) && is_cut_short(&[(0, 0)]));
    assert!(!is_cut_short(&[(0, 0), (2, 80)]));
}

#[test]
fn a_frame_round_the_gap_is_no_sign_of_a_win_but_a_word_in_it_is() {
    let solved = Board::solved(Size::new(3, 3));
    let mut before = solved.clone();
    before.slide(7);
    let screen = |board: &Board| Screen::new(&board.grid(), &PLAIN);
    let mut history = History::default();
    for board in [&solved, &before] {
        history.note_frame(&Arc::new(screen(board).frame()), board);
    }
    let (_, layout) = locate(&screen(&before).frame(), solved.size());
    for (y, change) in [(348, Change::Ordinary), (305, Change::New)] {
        let frame = screen(&solved).write(280, y, "----").frame();
        assert_eq!(history.compare(&frame, &solved, &layout.unwrap()), change);
    }
}

#[test]
fn a_timer_and_a_counter_are_no_sign_of_a_win_but_new_text_is() {
    let solved = Board::solved(Size::new(3, 3));
    let screen =
        |board: &Board, status: &str| Screen::new(&board.grid(), &PLAIN).write(60, 400, status);
    let mut history = History::default();
    let mut board = solved.clone();
    for (cell, count) in [7, 4, 5, 8, 5, 4, 7].into_iter().zip(93..) {
        board.slide(cell);
        history.note_frame(
            &Arc::new(screen(&board, &format!("Moves {count}")).frame()),
            &board,
        );
    }
    let (_, layout) = locate(&screen(&board, "").frame(), board.size());
    let change = |screen: Screen| history.compare(&screen.frame(), &solved, &layout.unwrap());

    assert_eq!(change(screen(&solved, "Moves 100")), Change::Ordinary);
    assert_eq!(change(screen(&solved, "Solved")), Change::BesideRestless);
    assert_eq!(
        change(screen(&solved, "Moves 100").write(400, 20, "!")),
        Change::New
    );
    assert_eq!(
        change(screen(&solved, "Moves 100").write(170, 100, "Won")),
        Change::New
    );

    // A label may shift as its number grows, which only its toolkit can tell from a new text.
    let shifted = screen(&solved, "").write(35, 400, "Moves 100").frame();
    let label = |text: &str| {
        let area = Area {
            x: 0,
            y: 390,
            width: 400,
            height: 60,
        };
        [Widget {
            kind: Kind::Text,
            area,
            words: vec![text.into()],
        }]
    };
    history.note_widgets(&label("Moves 99"), true);
    let replaced = screen(&solved, "Moves OK").frame();
    for (frame, text, change) in [
        (shifted, "Moves 100", Change::Ordinary),
        (replaced, "Moves OK", Change::New),
    ] {
        history.note_widgets(&label(text), false);
        assert_eq!(history.compare(&frame, &solved, &layout.unwrap()), change);
    }
}

#[test]
fn words_are_a_sign_only_the_first_time_and_numbers_never() {
    let mut history = History::default();
    assert!(history.note_text("Move 9: not solved"));
    assert!(!history.note_text("Move 10:  not solved\n\n"));
    assert!(history.note_text("Move 11: solved"));
    assert!(!history.note_text("Move 31: solved"));
}
