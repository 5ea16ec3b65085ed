//! Words and evidence for faulty starts. A reason with hyphens is a mistake's name, to which a
//! task may attach a hint.

use super::interface::{Observation, fault};
use super::tally::{IDENTICAL_LAUNCHES, SOLVED_SAMPLE, Tally};
use crate::judge::Finding;
use crate::message::{Message, message};
use crate::puzzle::{Board, Flaw, GAP, Size};
use crate::result::Evidence;

pub fn flawed(asked: Size, flaw: &Flaw, observation: &Observation) -> Finding {
    let reason = match flaw {
        Flaw::Doubled { .. } => "tiles-doubled",
        Flaw::ManyGaps { .. } => "tiles-missing",
        _ => "wrong tiles",
    };
    fault(
        reason,
        message!("sliding-flawed", size = asked, flaw = flaw.message()),
        observation.evidence(message!("caption-start")),
    )
}

/// What is wrong with a board that can be played all the same.
pub fn wrong_board(asked: Size, board: &Board, observation: &Observation) -> Option<Finding> {
    let size = board.size();
    let (rows, cols) = (asked.rows, asked.cols);
    let (reason, message) = if observation.is_gapless {
        let mut as_shown = observation.clone();
        let gap = as_shown
            .grid
            .iter_mut()
            .flatten()
            .filter(|tile| **tile == GAP);
        gap.for_each(|tile| *tile = size.cells() as u32);
        return Some(flawed(size, &Flaw::NoGap, &as_shown));
    } else if size == asked && observation.is_cut_short {
        ("tiles-past-the-edge", message!("sliding-cut-short", size))
    } else if size == asked && board.lacks_last_tile() {
        return None;
    } else if size == asked {
        let (removed, last) = (board.removed(), size.cells());
        (
            "wrong-tile-removed",
            message!("sliding-wrong-tile-removed", size, removed, last),
        )
    } else if size == asked.transposed() {
        (
            "rows-and-columns-swapped",
            message!("sliding-swapped-size", rows, cols, size),
        )
    } else {
        (
            "wrong size",
            message!("sliding-wrong-size", rows, cols, size),
        )
    };
    Some(fault(
        reason,
        message,
        observation.evidence(message!("caption-start")),
    ))
}

pub fn unsolvable(board: &Board, observation: &Observation) -> Finding {
    let mut evidence = observation.evidence(message!("caption-start"));
    let why = board
        .solvability_reason()
        .into_iter()
        .fold(Message::default(), Message::above);
    evidence.insert(1, Evidence::explanation(message!("caption-why"), why));
    let message = message!("sliding-unsolvable", size = board.size());
    fault("unsolvable start", message, evidence)
}

pub fn shuffle_fault(tally: &Tally) -> Option<Finding> {
    let size = tally.size;
    let solved = tally.solved_among(SOLVED_SAMPLE);
    let (reason, message) = if tally.never_varied() && tally.launches >= IDENTICAL_LAUNCHES {
        let launches = tally.launches;
        match solved {
            0 => ("same-start", message!("sliding-same-start", size, launches)),
            _ => (
                "not-shuffled",
                message!("sliding-always-solved", size, launches),
            ),
        }
    } else if 2 * solved > SOLVED_SAMPLE {
        let draws = tally.draws.len().min(SOLVED_SAMPLE);
        (
            "not-shuffled",
            message!("sliding-mostly-solved", size, solved, draws),
        )
    } else {
        return None;
    };
    let evidence = tally
        .sample
        .iter()
        .flat_map(|observation| observation.evidence(message!("caption-start")));
    Some(fault(reason, message, evidence))
}

/// Names the faulty parity rule that all the starts obey, if just one of the usual two fits.
pub fn shuffle_mistake(starts: &[&Board]) -> &'static str {
    let obeyed = |gap_row_counts: fn(Size) -> bool| {
        starts
            .iter()
            .all(|board| board.has_even_parity(gap_row_counts(board.size())))
    };
    match (
        obeyed(|_| false),
        obeyed(|size| size.rows.is_multiple_of(2)),
    ) {
        (true, false) => "gap-row-ignored",
        (false, true) => "parity-by-rows",
        (false, false) => "unsolvable-shuffle",
        (true, true) => "unsolvable start",
    }
}
