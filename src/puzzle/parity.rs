//! Which boards can be solved, and why.
//!
//! An inversion is a pair of tiles in the wrong order when the board is read row by row. A move
//! along a row keeps that order. A move along a column takes a tile past one fewer tiles than
//! there are columns, and moves the gap one row. So with an odd number of columns the parity of
//! the inversions never changes, and with an even number that of the inversions plus the gap's
//! row never does. On boards of at least 2×2, nothing else stands in the way.

use super::{Board, GAP};

impl Board {
    pub fn is_solvable(&self) -> bool {
        if self.is_one_line() {
            return self.inversions() == 0;
        }
        self.has_even_parity(self.size().cols.is_multiple_of(2))
    }

    /// Whether the inversions are even, with or without the gap's distance in rows from home.
    pub fn has_even_parity(&self, gap_row_counts: bool) -> bool {
        let rows = if gap_row_counts {
            self.gap_rows_from_home()
        } else {
            0
        };
        (self.inversions() + rows).is_multiple_of(2)
    }

    /// The reason for [`Self::is_solvable`], in a few sentences.
    pub fn solvability_reason(&self) -> String {
        let inversions = self.inversions();
        let cols = self.size().cols;
        let counted = format!(
            "It has {} (pairs of tiles in the wrong order, read row by row).",
            amount(inversions, "inversion")
        );
        if self.is_one_line() {
            return format!("{counted} In a single line, tiles can never pass each other.");
        }
        if cols % 2 == 1 {
            return format!(
                "{counted} That is {}. With {cols} columns no move changes whether it is odd or \
                 even, and the solved board has 0.",
                odd_or_even(inversions)
            );
        }
        let rows = self.gap_rows_from_home();
        format!(
            "{counted} The gap is {} from {}, and {inversions} + {rows} is {}. With {cols} columns \
             no move changes whether this sum is odd or even, and the solved board has 0.",
            amount(rows, "row"),
            if self.lacks_last_tile() {
                "the bottom row"
            } else {
                "the removed tile's row"
            },
            odd_or_even(inversions + rows)
        )
    }

    fn is_one_line(&self) -> bool {
        self.size().rows == 1 || self.size().cols == 1
    }

    fn inversions(&self) -> usize {
        let tiles = self.tiles();
        let smaller_after = |cell: usize| {
            let later = tiles[cell + 1..].iter();
            later
                .filter(|&&tile| tile != GAP && tile < tiles[cell])
                .count()
        };
        (0..tiles.len()).map(smaller_after).sum()
    }

    fn gap_rows_from_home(&self) -> usize {
        let cols = self.size().cols;
        (self.gap() / cols).abs_diff(self.home(GAP) / cols)
    }
}

fn amount(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn odd_or_even(number: usize) -> &'static str {
    ["even", "odd"][number % 2]
}
