//! Games against the program, and what they say about `moves` and `win`.

use super::interface::{
    Game, Move, MoveKind, Observation, Purpose, RESTLESS, Response, WinSign, fault, finding,
    keep_first, passed,
};
use super::route::{Route, legal_move};
use super::survey::Survey;
use crate::judge::Finding;
use crate::message::{Message, message};
use crate::puzzle::{Board, Direction, Size};
use crate::result::{Evidence, Verdict};
use crate::window::{DriveError, screenshot};

/// How often to launch for a board that can be won, at a size that has dealt one before.
const DEALS: usize = 24;
/// After this many games that went wrong, the win is out of reach.
const FAULTY_GAMES: usize = 4;

#[derive(Default)]
pub struct Games {
    moves_fault: Option<Finding>,
    win_fault: Option<Finding>,
    tours: usize,
    wins: usize,
    faulty: usize,
}

impl Games {
    /// Plays from the smallest size up. The largest gets a tour even if the games are enough.
    pub fn play(survey: &mut Survey) -> Result<Self, DriveError> {
        let mut order: Vec<_> = (0..survey.tallies.len()).collect();
        order.retain(|&index| survey.tallies[index].starts.iter().any(is_playable));
        order.sort_by_key(|&index| survey.tallies[index].size.cells());

        let mut games = Self::default();
        for &index in &order {
            let size = survey.tallies[index].size;
            let to_win = games.win_is_open() && survey.interface.wants_full_game(size, games.wins);
            let last = Some(&index) == order.last();
            if games.moves_fault.is_none() && (to_win || last || games.tours == 0) {
                games.play_at(survey, index, to_win)?;
            }
            // One fault costs once: without the illegal moves, the game may still be won.
            let to_win = to_win && games.win_is_open();
            if games.moves_fault.is_some() && to_win {
                games.play_at(survey, index, true)?;
            }
        }
        // With one size, no second game has had the chance to settle a doubt.
        if let [only] = order[..]
            && games
                .win_fault
                .as_ref()
                .is_some_and(|doubt| doubt.reason == RESTLESS)
        {
            let doubt = games.win_fault.take();
            games.play_at(survey, only, true)?;
            games.win_fault = games.win_fault.or(doubt.filter(|_| games.wins == 0));
        }
        Ok(games)
    }

    /// A doubt is worth another game, which may settle it.
    fn win_is_open(&self) -> bool {
        let in_doubt = |finding: &Finding| finding.verdict == Verdict::NeedsReview;
        self.faulty < FAULTY_GAMES && self.win_fault.as_ref().is_none_or(in_doubt)
    }

    fn play_at(
        &mut self,
        survey: &mut Survey,
        index: usize,
        to_win: bool,
    ) -> Result<(), DriveError> {
        // Some programs take a solved start as won, so it is played only for want of any other.
        let rank = |board: &Board| (!board.is_solved(), to_win && board.is_solvable());
        let best = survey.tallies[index].starts.iter().map(rank).max();
        for deal in 1..=DEALS {
            match survey.launch(index, Purpose::Play)? {
                Ok(Some((board, mut game))) if is_playable(&board) => {
                    if Some(rank(&board)) >= best || deal == DEALS {
                        return self.play_game(game.as_mut(), &board, to_win);
                    }
                }
                Ok(_) if best.is_some_and(|(unsolved, _)| unsolved) => {}
                _ => break,
            }
            survey.wait_for_fresh_start(index);
        }
        Ok(())
    }

    fn play_game(
        &mut self,
        game: &mut dyn Game,
        start: &Board,
        to_win: bool,
    ) -> Result<(), DriveError> {
        let mut route = Route::tour(start, self.moves_fault.is_none());
        let tour = route.moves.len();
        if to_win {
            route.finish();
        }
        for (index, attempt) in route.moves.iter().enumerate() {
            let finding = match game.attempt(attempt)? {
                Response::Won(..) if attempt.wins() => {
                    self.wins += 1;
                    None
                }
                Response::Shows(observation) if attempt.wins() => {
                    Some((true, unannounced(attempt, &observation)))
                }
                Response::Shows(observation) if observation.shows(&attempt.after) => None,
                Response::Shows(observation)
                    if index >= tour && is_frozen(game, attempt, &observation)? =>
                {
                    let message = message!("sliding-frozen");
                    Some((
                        true,
                        fault(
                            "early-win",
                            message,
                            observation.evidence(message!("caption-board")),
                        ),
                    ))
                }
                Response::Shows(observation) => Some((false, misplayed(attempt, &observation))),
                Response::Won(sign, frame) => {
                    let message = early_win(sign);
                    let board = Evidence::board(message!("caption-board"), attempt.after.grid());
                    let evidence = [board].into_iter().chain(screenshot(frame.as_deref()));
                    Some((attempt.is_legal(), fault("early-win", message, evidence)))
                }
                Response::Failed(finding) => {
                    // A doubt that comes only after the tour leaves the moves as they were seen.
                    let is_late_doubt = index >= tour && finding.verdict == Verdict::NeedsReview;
                    Some((attempt.wins() || is_late_doubt, during(attempt, finding)))
                }
            };
            match finding {
                None => self.tours += usize::from(index + 1 == tour),
                Some((about_win, finding)) => {
                    self.note_fault(about_win, finding);
                    break;
                }
            }
        }
        Ok(())
    }

    fn note_fault(&mut self, about_win: bool, finding: Finding) {
        self.faulty += 1;
        if about_win {
            keep_first(&mut self.win_fault, finding);
        } else {
            keep_first(&mut self.moves_fault, finding);
        }
    }

    pub fn moves(&self) -> Finding {
        match &self.moves_fault {
            Some(finding) => finding.clone(),
            None if self.tours > 0 => passed(message!("sliding-moves-right")),
            None => {
                (self.win_fault.clone()).unwrap_or_else(|| unplayed(message!("sliding-no-game")))
            }
        }
    }

    pub fn win(&self) -> Finding {
        match &self.win_fault {
            Some(finding) => finding.clone(),
            None if self.wins > 0 => passed(message!("sliding-win-right")),
            None => (self.moves_fault.clone())
                .unwrap_or_else(|| unplayed(message!("sliding-no-game-to-win"))),
        }
    }
}

/// The tour needs three rows and columns, and the solver is quick only on small boards.
fn is_playable(board: &Board) -> bool {
    let Size { rows, cols } = board.size();
    !board.size().is_too_small() && rows.max(cols) <= super::LONGEST_SIDE
}

/// Whether the program ignored a legal move, and ignores every other one too.
fn is_frozen(
    game: &mut dyn Game,
    ignored: &Move,
    observation: &Observation,
) -> Result<bool, DriveError> {
    let board = &ignored.before;
    if !observation.shows(board) {
        return Ok(false);
    }
    let others = (board.size().neighbours(board.gap())).filter(|&cell| cell != ignored.cell);
    for other in others.filter_map(|cell| legal_move(board, cell)) {
        if !matches!(game.attempt(&other)?, Response::Shows(observation) if observation.shows(board))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

fn unplayed(message: Message) -> Finding {
    finding(Verdict::Skipped, "no game", message, [])
}

fn early_win(sign: WinSign) -> Message {
    match sign {
        WinSign::PrintedSolved => message!("sliding-early-solved"),
        WinSign::Dialog => message!("sliding-early-dialog"),
        WinSign::Ended => message!("sliding-early-end"),
        WinSign::CompletedPicture => message!("sliding-early-picture"),
        WinSign::RemovedBoard => message!("sliding-early-removal"),
        WinSign::Change => message!("sliding-early-announcement"),
    }
}

fn board_before(attempt: &Move) -> Evidence {
    Evidence::board(message!("caption-before-move"), attempt.before.grid())
}

fn during(attempt: &Move, mut failure: Finding) -> Finding {
    let (tile, finding) = (attempt.tile(), &failure.message);
    failure.message = match attempt.kind {
        _ if attempt.wins() => message!("sliding-after-winning-move", tile, finding),
        MoveKind::Legal(_) => message!("sliding-after-legal-move", tile, finding),
        _ => message!("sliding-after-illegal-move", tile, finding),
    };
    failure.after([board_before(attempt)])
}

fn unannounced(attempt: &Move, observation: &Observation) -> Finding {
    let evidence = observation.evidence(message!("caption-after-move"));
    during(
        attempt,
        fault(
            "no-sign-of-win",
            message!("sliding-no-sign-of-win"),
            evidence,
        ),
    )
}

fn misplayed(attempt: &Move, observation: &Observation) -> Finding {
    let tile = attempt.tile();
    let (reason, message) = match attempt.kind {
        MoveKind::Legal(direction) => {
            let direction = match direction {
                Direction::Up => "up",
                Direction::Down => "down",
                Direction::Left => "left",
                Direction::Right => "right",
            };
            match observation.shows(&attempt.before) {
                true => (
                    "legal move ignored",
                    message!("sliding-move-ignored", tile, direction),
                ),
                false => (
                    "wrong move",
                    message!("sliding-wrong-move", tile, direction),
                ),
            }
        }
        MoveKind::Wrapping(_) => ("wraps-round-edges", message!("sliding-wrapping-move", tile)),
        MoveKind::Diagonal => ("diagonal-moves", message!("sliding-diagonal-move", tile)),
        MoveKind::Distant => ("distant-moves", message!("sliding-distant-move", tile)),
    };
    fault(
        reason,
        message,
        observation.evidence(message!("caption-after-move")),
    )
    .after([board_before(attempt)])
}
