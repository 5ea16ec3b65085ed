//! A quick solver whose solutions are short, though not the shortest.
//!
//! It finishes the top row or the left column, whichever is shorter, and goes on with the smaller
//! board that remains. Tiles go home a few at a time, by a breadth-first search that follows only
//! them and the gap. The last two of a line always go together, as neither can be placed alone
//! once the other is fixed.

use std::collections::VecDeque;

use super::{Board, GAP, Size};

/// How many states one search may have, unless even two tiles need more.
const SEARCH_BUDGET: usize = 50_000;

impl Board {
    /// The cells whose tiles to slide, in order. Only the last move leaves the board solved.
    pub fn solution(&self) -> Option<Vec<usize>> {
        if !self.is_solvable() {
            return None;
        }
        let size = self.size();
        let gap_home = self.home(GAP);
        if size.rows == 1 || size.cols == 1 {
            return Some(size.path(self.gap(), gap_home));
        }

        // The method ends with the gap in the last cell. If its home is elsewhere, aim for the
        // solved board with the gap pushed there, and then walk it back.
        let mut way_back = vec![gap_home];
        way_back.extend(size.path(gap_home, size.cells() - 1));
        let mut goal: Vec<u32> = (1..=size.cells() as u32).collect();
        for step in way_back.windows(2) {
            goal.swap(step[0], step[1]);
        }
        way_back.pop();

        let mut solver = Solver {
            board: self.clone(),
            goal,
            free: (0..size.cells()).collect(),
            moves: Vec::new(),
        };
        solver.place_all()?;
        solver.moves.extend(way_back.into_iter().rev());
        Some(self.without_detours(&solver.moves))
    }

    /// Drops moves that the next one undoes, and all that follow the first win.
    fn without_detours(&self, moves: &[usize]) -> Vec<usize> {
        let mut board = self.clone();
        let mut trail = vec![self.gap()];
        for &cell in moves {
            if board.is_solved() {
                break;
            }
            board.slide(cell);
            if trail.len() >= 2 && trail[trail.len() - 2] == cell {
                trail.pop();
            } else {
                trail.push(cell);
            }
        }
        trail.split_off(1)
    }
}

struct Solver {
    board: Board,
    /// The tile that belongs in each cell.
    goal: Vec<u32>,
    /// The cells that may still be disturbed.
    free: Vec<usize>,
    moves: Vec<usize>,
}

impl Solver {
    fn place_all(&mut self) -> Option<()> {
        let size = self.board.size();
        let (mut top, mut left) = (0, 0);
        loop {
            let rest = Size::new(size.rows - top, size.cols - left);
            if rest.cells() <= 6 {
                let last = self.free[..rest.cells() - 1].to_vec();
                return self.place(&last);
            }
            let line: Vec<_> = if rest.rows >= rest.cols {
                top += 1;
                (left..size.cols)
                    .map(|col| size.cell(top - 1, col))
                    .collect()
            } else {
                left += 1;
                (top..size.rows)
                    .map(|row| size.cell(row, left - 1))
                    .collect()
            };
            let affordable = SEARCH_BUDGET.ilog(self.free.len()) as usize - 1;
            let (early, last_two) = line.split_at(line.len() - affordable.clamp(2, line.len()));
            for group in early.chunks(affordable.max(1)).chain([last_two]) {
                self.place(group)?;
            }
        }
    }

    /// Fills `cells` with their tiles by the fewest moves, and fixes them there.
    fn place(&mut self, cells: &[usize]) -> Option<()> {
        let size = self.board.size();
        let slot = |cell: usize| self.free.binary_search(&cell).ok();
        let exits: Vec<Vec<usize>> = (self.free.iter())
            .map(|&cell| size.neighbours(cell).filter_map(slot).collect())
            .collect();

        // A state is a number with a digit for the slot of each tile, and last for the gap's.
        let base = self.free.len();
        let (mut start, mut target) = (0, 0);
        for &cell in cells {
            start = start * base + slot(self.board.cell_of(self.goal[cell])?)?;
            target = target * base + slot(cell)?;
        }
        start = start * base + slot(self.board.gap())?;

        for slot in search(&exits, cells.len(), start, target)? {
            self.board.slide(self.free[slot]);
            self.moves.push(self.free[slot]);
        }
        self.free.retain(|cell| !cells.contains(cell));
        Some(())
    }
}

/// The slots that the gap visits from `start` to the nearest state whose tiles spell `target`.
fn search(exits: &[Vec<usize>], tiles: usize, start: usize, target: usize) -> Option<Vec<usize>> {
    const UNSEEN: usize = usize::MAX;
    let base = exits.len();
    let weights: Vec<_> = (1..=tiles as u32).map(|digit| base.pow(digit)).collect();
    let mut came_from = vec![UNSEEN; base.pow(tiles as u32 + 1)];
    came_from[start] = start;
    let mut queue = VecDeque::from([start]);
    let mut state = loop {
        let state = queue.pop_front()?;
        if state / base == target {
            break state;
        }
        let gap = state % base;
        for &exit in &exits[gap] {
            let mut next = state - gap + exit;
            if let Some(weight) = weights.iter().find(|&weight| state / weight % base == exit) {
                next = next + gap * weight - exit * weight;
            }
            if came_from[next] == UNSEEN {
                came_from[next] = state;
                queue.push_back(next);
            }
        }
    };
    let mut slots = Vec::new();
    while state != start {
        slots.push(state % base);
        state = came_from[state];
    }
    slots.reverse();
    Some(slots)
}
