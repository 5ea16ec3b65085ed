//! Recognises a picture that was handed in as ready-cut tiles, and where each tile belongs.
//!
//! The files' numbers give an order, but not the board's shape, nor whether it is counted by rows
//! or by columns. The tiles show that themselves: neighbours continue each other at their seam.

use std::collections::BTreeMap;

use image::RgbImage;

use crate::files::Files;
use crate::puzzle::{Direction, Size};

const SIDES: std::ops::RangeInclusive<usize> = 3..=6;
const TILE_SIDES: std::ops::RangeInclusive<usize> = 24..=2000;
/// Each is decoded.
const MOST_PIXELS: usize = 96 << 20;
/// Whether the files are numbered by columns, and whether from the last tile.
const ORDERS: [(bool, bool); 3] = [(false, false), (true, false), (false, true)];
const LARGEST_GAP: usize = 250;
const SAMPLES: u32 = 32;

pub struct TileSet {
    /// The files' names, with `*` for their numbers.
    pub pattern: String,
    pub board: Size,
    /// Each file with its cell. `None` is the file that stands for the gap.
    pub cells: Vec<(String, Option<usize>)>,
}

pub fn sets(pictures: &Files) -> Vec<TileSet> {
    let mut numbered = BTreeMap::<_, Vec<_>>::new();
    for (path, bytes) in pictures {
        let is_tile = |size: imagesize::ImageSize| {
            TILE_SIDES.contains(&size.width) && TILE_SIDES.contains(&size.height)
        };
        let (pattern, numbers) = split_numbers(path);
        if imagesize::blob_size(bytes).is_ok_and(is_tile) {
            (numbered.entry(pattern).or_default()).push((numbers, path));
        }
    }
    let (mut sets, mut room) = (Vec::new(), MOST_PIXELS);
    for (pattern, mut files) in numbered {
        // The whole picture may have the next number.
        let width =
            |path: &String| imagesize::blob_size(&pictures[path]).map_or(0, |size| size.width);
        files.sort_by_key(|(_, path)| width(path));
        let usual = width(files[files.len() / 2].1);
        files.retain(|(_, path)| width(path) < 2 * usual);
        files.sort();
        let mut as_set = |files: &[(Vec<u64>, &String)]| {
            shapes(files.len()).next()?;
            let sizes = files
                .iter()
                .filter_map(|(_, path)| imagesize::blob_size(&pictures[*path]).ok());
            room = room.checked_sub(sizes.map(|size| size.width * size.height).sum())?;
            let decode = |bytes| Some(image::load_from_memory(bytes).ok()?.into_rgb8());
            let tiles: Option<Vec<_>> = files
                .iter()
                .map(|(_, path)| decode(&pictures[*path]))
                .collect();
            let (board, cells) = arrange(&tiles?)?;
            let paths = files.iter().map(|(_, path)| (*path).clone());
            Some(TileSet {
                pattern: pattern.clone(),
                board,
                cells: paths.zip(cells).collect(),
            })
        };
        // Several pictures may share a pattern, as 1 to 9 and 11 to 19.
        let runs =
            files.chunk_by(|a, b| a.0.last().map(|n| n.wrapping_add(1)) == b.0.last().copied());
        match as_set(&files) {
            Some(set) => sets.push(set),
            None => sets.extend(
                runs.filter(|run| run.len() < files.len())
                    .filter_map(as_set),
            ),
        }
    }
    sets
}

fn split_numbers(path: &str) -> (String, Vec<u64>) {
    let (folder, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let (mut pattern, mut numbers) = (folder.to_owned(), Vec::new());
    let letters: Vec<_> = name.chars().collect();
    for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let run = String::from_iter(run);
        match run.parse() {
            Ok(number) => {
                numbers.push(number);
                pattern.push('*');
            }
            Err(_) => pattern += &run,
        }
    }
    (pattern, numbers)
}

/// A board that `count` files may fill, and how many of them come before its first tile: the gap's
/// may be number 0. The last tile may have no file.
fn shapes(count: usize) -> impl Iterator<Item = (Size, usize)> {
    let boards = SIDES.flat_map(|rows| SIDES.map(move |cols| Size::new(rows, cols)));
    let shapes = boards.flat_map(|board| [(board, 0), (board, 1)]);
    shapes.filter(move |(board, skipped)| {
        (board.cells() - 1..=board.cells()).contains(&count.saturating_sub(*skipped))
    })
}

/// The board that agrees with the sure seams, if only one does, and each tile's cell on it.
fn arrange(tiles: &[RgbImage]) -> Option<(Size, Vec<Option<usize>>)> {
    let count = tiles.len();
    let sure = [true, false].map(|is_beside| sure_seams(tiles, is_beside));
    let layouts = shapes(count).flat_map(|(board, skipped)| {
        ORDERS.map(|(by_columns, is_backwards)| {
            let cell = |number: usize| match by_columns {
                true => board.cell(number % board.rows, number / board.rows),
                false => number,
            };
            let place = |cell: usize| {
                if is_backwards {
                    board.cells() - 1 - cell
                } else {
                    cell
                }
            };
            let cells = (0..count).map(|index| index.checked_sub(skipped).map(cell).map(place));
            (board, Vec::from_iter(cells))
        })
    });
    let kept = |board: Size, cells: &[Option<usize>]| -> Vec<(usize, usize)> {
        let ways = sure.iter().zip([Direction::Right, Direction::Down]);
        let seams = ways.flat_map(|(seams, way)| seams.iter().map(move |&seam| (seam, way)));
        let is_kept = |&((first, second), way): &((usize, usize), Direction)| {
            let next = cells[first].and_then(|cell| board.neighbour(cell, way));
            next.is_some() && next == cells[second]
        };
        seams.filter(is_kept).map(|(seam, _)| seam).collect()
    };
    let mut ranked: Vec<_> = layouts
        .map(|(board, cells)| (kept(board, &cells), board, cells))
        .collect();
    ranked.sort_by_key(|(seams, ..)| seams.len());
    let (seams, board, mut cells) = ranked.pop()?;
    let is_clear = 2 * seams.len() >= count
        && 4 * seams.len() >= 3 * (sure[0].len() + sure[1].len())
        && ranked.last()?.0.len() < seams.len();
    // The gap's file is the first or the last, and continues nothing.
    let is_joined = |index| seams.iter().any(|&(a, b)| a == index || b == index);
    for index in [0, count - 1] {
        if is_flat(&tiles[index]) && !is_joined(index) {
            cells[index] = None;
        }
    }
    is_clear.then_some((board, cells))
}

/// The pairs that fit each other clearly better than any other tile. Plain edges fit everywhere.
fn sure_seams(tiles: &[RgbImage], is_beside: bool) -> Vec<(usize, usize)> {
    let all = || 0..tiles.len();
    let row = |first| Vec::from_iter(tiles.iter().map(|second| seam(first, second, is_beside)));
    let misfit: Vec<_> = tiles.iter().map(row).collect();
    let is_sure = |&(first, second): &(usize, usize)| {
        let rivals = all().filter(|&other| other != first && other != second);
        let mut rivals = rivals.map(|other| misfit[first][other].min(misfit[other][second]));
        first != second && rivals.all(|rival| 4 * misfit[first][second] < 3 * rival)
    };
    let pairs = all().flat_map(|first| all().map(move |second| (first, second)));
    pairs.filter(is_sure).collect()
}

/// `second` lies to the right of `first`, or else below it. Tiles often have a thin border.
fn seam(first: &RgbImage, second: &RgbImage, is_beside: bool) -> u32 {
    const BORDER: u32 = 2;
    let edge = |tile: &RgbImage, is_far: bool, sample: u32| {
        let across = |side: u32| if is_far { side - 1 - BORDER } else { BORDER };
        let along = |side: u32| sample * side / SAMPLES;
        match (is_beside, tile.dimensions()) {
            (true, (width, height)) => tile[(across(width), along(height))].0,
            (false, (width, height)) => tile[(along(width), across(height))].0,
        }
    };
    let differences = (0..SAMPLES).flat_map(|sample| {
        let (one, other) = (edge(first, true, sample), edge(second, false, sample));
        [0, 1, 2].map(|part| u32::from(one[part].abs_diff(other[part])))
    });
    differences.sum()
}

/// Whether a file is as small as a tile, and holds one colour alone.
pub fn is_gap(bytes: &[u8]) -> bool {
    let is_small =
        |size: imagesize::ImageSize| (1..=LARGEST_GAP).contains(&size.width.max(size.height));
    imagesize::blob_size(bytes).is_ok_and(is_small)
        && image::load_from_memory(bytes).is_ok_and(|tile| is_flat(&tile.into_rgb8()))
}

fn is_flat(tile: &RgbImage) -> bool {
    let middle = tile[(tile.width() / 2, tile.height() / 2)].0;
    let is_like =
        |pixel: &&image::Rgb<u8>| (0..3).all(|part| pixel[part].abs_diff(middle[part]) < 4);
    10 * tile.pixels().filter(is_like).count() > 9 * tile.pixels().len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Waves, in which only neighbours continue each other.
    fn tile(board: Size, cell: usize) -> RgbImage {
        let (row, col) = board.row_and_col(cell);
        RgbImage::from_fn(40, 30, |x, y| {
            let (x, y) = ((40 * col) as f32 + x as f32, (30 * row) as f32 + y as f32);
            let waves = [x / 53.0, y / 41.0, (x + y) / 67.0];
            image::Rgb(waves.map(|angle| (128.0 + 120.0 * angle.sin()) as u8))
        })
    }

    #[test]
    fn tiles_in_no_order_are_left_alone() {
        let board = Size::new(3, 3);
        let tiles = [4, 0, 7, 2, 8, 3, 1, 6, 5].map(|cell| tile(board, cell));
        assert_eq!(arrange(&tiles), None);
    }

    #[test]
    fn tiles_may_be_numbered_from_the_last() {
        let (board, cells) = (Size::new(3, 3), (0..9).rev());
        let tiles: Vec<_> = cells.clone().map(|cell| tile(board, cell)).collect();
        assert_eq!(arrange(&tiles), Some((board, cells.map(Some).collect())));
    }

    /// Counted from the second file, the rows would fit just as well.
    #[test]
    fn a_blank_first_tile_is_not_passed_over_though_the_picture_has_a_plain_margin() {
        let board = Size::new(3, 4);
        let mut tiles: Vec<_> = (0..12).map(|cell| tile(board, cell)).collect();
        tiles[0].fill(255);
        for (index, tile) in tiles.iter_mut().enumerate() {
            for (x, _, pixel) in tile.enumerate_pixels_mut() {
                if !(4..156).contains(&(index as u32 % 4 * 40 + x)) {
                    pixel.0 = [255; 3];
                }
            }
        }
        let cells = (0..12).map(|cell| (cell > 0).then_some(cell)).collect();
        assert_eq!(arrange(&tiles), Some((board, cells)));
    }

    proptest! {
        #![proptest_config(crate::seeded(48))]

        #[test]
        fn each_tile_finds_its_cell(rows in 3..=5usize, cols in 3..=5usize, by_columns: bool, gap in 0..4) {
            let board = Size::new(rows, cols);
            let mut cells: Vec<_> = (0..board.cells()).map(Some).collect();
            cells.sort_by_key(|cell| cell.filter(|_| by_columns).map(|cell| cell % cols));
            // The last tile is there, or is absent, or a blank comes first or last in its place.
            cells.truncate(board.cells() - usize::from(gap > 0));
            match gap {
                2 => cells.insert(0, None),
                3 => cells.push(None),
                _ => {}
            }
            let draw = |cell: &Option<usize>| cell.map_or(RgbImage::new(40, 30), |cell| tile(board, cell));
            let tiles: Vec<_> = cells.iter().map(draw).collect();
            prop_assert_eq!(arrange(&tiles), Some((board, cells)));
        }
    }
}
