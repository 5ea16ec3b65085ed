//! Sliding-puzzle boards, their solvability and a solver.

mod board;
mod notation;
mod parity;
mod shuffle;
mod size;
mod solver;

pub use board::{Board, Flaw, GAP, Grid};
pub use shuffle::Shuffler;
pub use size::{Direction, Size};

#[cfg(test)]
mod tests;
