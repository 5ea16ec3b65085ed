//! Draws the two rings in a terminal.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// In rows.
const RADIUS: f64 = 8.0;
/// A terminal's cells are about twice as tall as they are wide.
const COLUMNS_PER_ROW: f64 = 2.0;
const ROWS: usize = 17;
const COLUMNS: usize = 60;

/// Each ring has 24 marbles, so the crossings are a quarter of a turn apart. They are in brackets.
pub fn draw(rings: &[Vec<char>; 2]) -> String {
    let mut canvas = [[' '; COLUMNS]; ROWS];
    let centres = [RADIUS, RADIUS + 2.0 * RADIUS * FRAC_1_SQRT_2];
    // Seen from ring 1 the upper crossing is up and right; from ring 2, up and left.
    let first_angles = [TAU / 8.0, 3.0 * TAU / 8.0];
    for (index, ring) in rings.iter().enumerate() {
        for (position, &marble) in ring.iter().enumerate() {
            let angle = first_angles[index] - TAU * position as f64 / ring.len() as f64;
            let row = (RADIUS - RADIUS * angle.sin()).round() as usize;
            let column =
                ((centres[index] + RADIUS * angle.cos()) * COLUMNS_PER_ROW).round() as usize + 1;
            canvas[row][column] = marble;
            if index == 0 && [0, super::CROSSING_DISTANCE].contains(&position) {
                canvas[row][column - 1] = '[';
                canvas[row][column + 1] = ']';
            }
        }
    }
    for (label, column) in [("ring 1", 10), ("ring 2", 41)] {
        for (offset, character) in label.chars().enumerate() {
            canvas[ROWS / 2][column + offset] = character;
        }
    }
    let line = |row: &[char; COLUMNS]| String::from_iter(row).trim_end().to_owned() + "\n";
    canvas.iter().map(line).collect()
}
