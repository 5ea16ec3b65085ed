//! Fair shuffles. A seed gives the same boards in every release and on every system.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Board, Size};

pub struct Shuffler(ChaCha8Rng);

impl Shuffler {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// Every solvable board but the solved one is equally likely. `size` is at least 2×2.
    pub fn deal(&mut self, size: Size) -> Board {
        loop {
            let board = self.any_arrangement(size);
            if board.is_solvable() && !board.is_solved() {
                return board;
            }
        }
    }

    /// Every arrangement is equally likely, so half of them cannot be solved.
    pub fn any_arrangement(&mut self, size: Size) -> Board {
        let mut board = Board::solved(size);
        for cell in (1..size.cells()).rev() {
            board.swap(cell, self.below(cell + 1));
        }
        board
    }

    pub fn below(&mut self, bound: usize) -> usize {
        // Draws from the last, incomplete run of remainders would favour the small ones.
        let bound = bound as u64;
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < fair {
                return (draw % bound) as usize;
            }
        }
    }
}
