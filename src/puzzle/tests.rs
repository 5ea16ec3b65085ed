use std::collections::{HashMap, HashSet};

use super::board::Flaw;
use super::{Board, Shuffler, Size};

/// Every board that moves can reach from `home`, and the distance of the farthest.
fn full_search(home: Board) -> (HashSet<Board>, usize) {
    let mut reached = HashSet::from([home.clone()]);
    let mut frontier = vec![home];
    for distance in 0.. {
        let mut next = Vec::new();
        for board in &frontier {
            for cell in board.size().neighbours(board.gap()) {
                let mut moved = board.clone();
                moved.slide(cell);
                if reached.insert(moved.clone()) {
                    next.push(moved);
                }
            }
        }
        if next.is_empty() {
            return (reached, distance);
        }
        frontier = next;
    }
    unreachable!()
}

fn each_arrangement(board: &mut Board, from: usize, visit: &mut impl FnMut(&Board)) {
    if from == board.size().cells() {
        return visit(board);
    }
    for cell in from..board.size().cells() {
        board.swap(from, cell);
        each_arrangement(board, from + 1, visit);
        board.swap(from, cell);
    }
}

fn assert_parity_matches_search(mut home: Board) -> (usize, usize) {
    let (reached, farthest) = full_search(home.clone());
    each_arrangement(&mut home, 0, &mut |board| {
        assert_eq!(board.is_solvable(), reached.contains(board), "{board}");
    });
    (reached.len(), farthest)
}

fn assert_solution_wins_at_its_end(start: &Board) {
    let mut board = start.clone();
    for cell in start.solution().unwrap() {
        assert!(!board.is_solved(), "{start}");
        assert!(board.slide(cell), "{start}");
    }
    assert!(board.is_solved(), "{start}");
}

#[test]
fn parity_agrees_with_a_full_search_of_3x3() {
    let found = assert_parity_matches_search(Board::solved(Size::new(3, 3)));
    assert_eq!(found, (181_440, 31));
}

#[test]
fn parity_agrees_with_a_full_search_of_even_widths_lines_and_other_removed_tiles() {
    for home in [
        "1 2 3 4/5 6 7 _",
        "1 2/3 4/5 _",
        "1 2/_ 4/5 6",
        "1 _ 3/4 5 6",
        "1 2 3 _",
        "1/2/3/_",
    ] {
        assert_parity_matches_search(home.parse().unwrap());
    }
}

#[test]
fn solutions_replay_to_the_win_at_every_size() {
    let mut shuffler = Shuffler::new(1);
    let others = [(2, 2), (2, 3), (3, 2), (2, 7), (7, 2), (6, 7)];
    let others = others.map(|(rows, cols)| Size::new(rows, cols));
    for size in Size::ALL.into_iter().chain(others) {
        for _ in 0..if size.cells() > 25 { 2 } else { 12 } {
            assert_solution_wins_at_its_end(&shuffler.deal(size));
        }
    }
}

#[test]
fn every_small_board_is_solved_or_refused_whichever_tile_it_lacks() {
    for home in ["1 2 3/4 5 _", "_ 2/3 4/5 6", "1 2 3/4 _ 6", "1 _ 3 4"] {
        each_arrangement(&mut home.parse().unwrap(), 0, &mut |board| {
            if board.is_solvable() {
                assert_solution_wins_at_its_end(board);
            } else {
                assert_eq!(board.solution(), None);
            }
        });
    }
}

#[test]
fn deals_are_uniform_over_the_solvable_unsolved_boards() {
    let mut shuffler = Shuffler::new(2);
    let mut counts = HashMap::new();
    for _ in 0..359 * 100 {
        *counts.entry(shuffler.deal(Size::new(3, 2))).or_insert(0.0) += 1.0;
    }
    assert_eq!(counts.len(), 359);
    assert!(counts.keys().all(|b| b.is_solvable() && !b.is_solved()));
    // With 358 degrees of freedom, chi-squared exceeds 447 once in a thousand.
    let chi_squared: f64 = counts
        .values()
        .map(|n| (n - 100.0) * (n - 100.0) / 100.0)
        .sum();
    assert!(chi_squared < 447.0, "{chi_squared}");
}

#[test]
fn a_printed_board_reads_back() {
    let mut shuffler = Shuffler::new(3);
    for size in Size::ALL {
        let board = shuffler.any_arrangement(size);
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn flaws_are_named() {
    let flaw = |rows: &[[u32; 2]]| {
        let grid: Vec<_> = rows.iter().map(Vec::from).collect();
        Board::from_grid(&grid).map_err(|flaw: Flaw| flaw.to_string())
    };
    assert_eq!(
        flaw(&[[1, 1], [3, 0]]).unwrap_err(),
        "tile 1 appears more than once, and tile 2 is missing"
    );
    assert_eq!(
        flaw(&[[1, 0], [0, 0]]).unwrap_err(),
        "there are 3 gaps, and tiles 2, 3 are missing"
    );
    assert_eq!(flaw(&[[1, 2], [3, 4]]).unwrap_err(), "there is no gap");
    assert_eq!(flaw(&[[1, 0], [3, 4]]).unwrap().removed(), 2);
}
