//! Tells a sign of the win from the changes that time and ordinary moves bring.
//!
//! A sign is something new: a title or a printed line not seen before, numbers aside, or pixels
//! in colours that they never had. So a timer is no sign, and neither is an announcement that
//! was already made while the game was on.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::layout::Layout;
use crate::puzzle::Board;
use crate::run::display::{Area, Frame};
use crate::window::widgets::{Kind, Widget};

const FRAMES_KEPT: usize = 48;
/// What changed between this many of the last frames is taken to change all the time.
const RECENT_FRAMES: usize = 12;
/// The side of the squares in which such restless parts are noted.
const BLOCK: i32 = 8;
/// How many blocks to either side a growing number can push the rest of its label.
const LABEL_REACH: i32 = 24;
const FEWEST_PIXELS: usize = 12;

type Point = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    New,
    /// New, but beside something that changes all the time, such as a clock that gained a digit.
    BesideRestless,
    Ordinary,
    /// So much of the screen moves all the time that a sign could hide in it.
    Restless,
}

/// What a program has shown and said during one game.
#[derive(Default)]
pub struct History {
    phrases: HashSet<String>,
    frames: VecDeque<(Arc<Frame>, Board)>,
    /// What the widgets have said, numbers aside.
    wordings: HashSet<String>,
    /// Where a label now has an old wording with a number in it, and where one has a new wording.
    counters: Vec<Area>,
    news: Vec<Area>,
}

impl History {
    /// Notes a title or printed text, and says whether any line of it is new.
    pub fn note_text(&mut self, text: &str) -> bool {
        let phrases = text
            .lines()
            .map(wording)
            .filter(|phrase| !phrase.is_empty());
        phrases
            .filter(|phrase| self.phrases.insert(phrase.clone()))
            .count()
            > 0
    }

    /// By its pixels, a clock that gains a digit looks new, and a word in its place may not.
    pub fn note_widgets(&mut self, widgets: &[Widget], is_playing: bool) {
        (self.counters, self.news) = Default::default();
        for widget in widgets {
            let text = widget.words.first().map_or("", String::as_str);
            if is_playing {
                self.wordings.insert(wording(text));
            } else if !self.wordings.contains(&wording(text)) {
                self.news.push(widget.area);
            } else if widget.kind == Kind::Text && text.contains(|c: char| c.is_ascii_digit()) {
                self.counters.push(widget.area);
            }
        }
    }

    pub fn note_frame(&mut self, frame: &Arc<Frame>, board: &Board) {
        if self.frames.back().is_some_and(|(last, _)| last == frame) {
            return;
        }
        if self.frames.len() == FRAMES_KEPT {
            self.frames.pop_front();
        }
        self.frames.push_back((frame.clone(), board.clone()));
    }

    /// Compares the screen after the winning move with all that came before.
    pub fn compare(&self, frame: &Frame, solved: &Board, layout: &Layout) -> Change {
        let history: Vec<_> = (self.frames.iter())
            .filter(|(seen, _)| seen.area == frame.area)
            .map(|(seen, board)| (&**seen, board))
            .collect();
        let Some((_, last_board)) = history.last() else {
            return Change::New;
        };
        let mut novel = novel_pixels(frame, solved, &history, layout);
        // The tile that moved last may be framed, and so may the button that was clicked for it.
        for cell in [last_board.gap(), solved.gap()].map(|cell| layout.cell(cell)) {
            let inner = cell.grown(-cell.width.min(cell.height) / 7);
            novel.retain(|&(x, y)| !cell.grown(BLOCK).contains(x, y) || inner.contains(x, y));
        }
        let is_in = |areas: &[Area], &(x, y): &Point| areas.iter().any(|area| area.contains(x, y));
        if !self.wordings.is_empty()
            && novel
                .iter()
                .filter(|point| is_in(&self.news, point))
                .nth(FEWEST_PIXELS)
                .is_some()
        {
            return Change::New;
        }
        novel.retain(|point| is_in(&[layout.area], point) || !is_in(&self.counters, point));

        let mut restless = HashSet::new();
        let mut widest_novelty = 0;
        for index in history.len().saturating_sub(RECENT_FRAMES).max(1)..history.len() {
            let ((before, old), (after, new)) = (history[index - 1], history[index]);
            let idle = |&(x, y): &Point| old == new || !layout.area.grown(BLOCK).contains(x, y);
            let changed = after.differences(before).filter(idle);
            let blocks: HashSet<_> = changed.map(|(x, y)| (x / BLOCK, y / BLOCK)).collect();
            for (x, y) in blocks {
                // A number may grow by a digit at either end.
                restless.extend((-3..=3).flat_map(|dx| (-1..=1).map(move |dy| (x + dx, y + dy))));
            }
            let unseen = |&(x, y): &Point| {
                history[..index]
                    .iter()
                    .all(|(seen, _)| seen.pixel(x, y) != after.pixel(x, y))
            };
            let novelty: Vec<_> = after
                .differences(before)
                .filter(idle)
                .filter(unseen)
                .collect();
            widest_novelty = widest_novelty.max(extent(&novelty).0);
        }

        let (hidden, plain): (Vec<_>, Vec<_>) =
            (novel.iter()).partition(|(x, y)| restless.contains(&(x / BLOCK, y / BLOCK)));
        // Where a label changes all the time, a new text is wider than a few new digits.
        let (width, height) = extent(&hidden);
        let new_text = 2 * width > 5 * height && width > 2 * widest_novelty;
        let restless_pixels = restless.len() as i32 * BLOCK * BLOCK;
        let is_apart = |&&(x, y): &&Point| {
            (-LABEL_REACH..=LABEL_REACH).all(|dx| !restless.contains(&(x / BLOCK + dx, y / BLOCK)))
        };
        if plain.iter().filter(is_apart).nth(FEWEST_PIXELS).is_some() {
            Change::New
        } else if plain.len() >= FEWEST_PIXELS || new_text && hidden.len() >= FEWEST_PIXELS {
            Change::BesideRestless
        } else if 4 * restless_pixels > frame.area.width * frame.area.height {
            Change::Restless
        } else {
            Change::Ordinary
        }
    }
}

fn wording(line: &str) -> String {
    line.replace(|c: char| c.is_ascii_digit() || c.is_whitespace(), "")
}

/// The pixels whose colour no earlier frame had there. On the board, only frames count in which
/// that cell held the same tile, and a pixel without any such frame is not judged.
fn novel_pixels(
    frame: &Frame,
    board: &Board,
    history: &[(&Frame, &Board)],
    layout: &Layout,
) -> Vec<Point> {
    let is_novel = |&(x, y): &Point| {
        // A cell's edge is known only to a few pixels.
        let cells =
            [(-4, -4), (4, -4), (-4, 4), (4, 4)].map(|(dx, dy)| layout.cell_at(x + dx, y + dy));
        let is_alike = |then: &Board| {
            (cells.iter().flatten()).all(|&cell| then.tiles()[cell] == board.tiles()[cell])
        };
        let mut comparable = (history.iter().rev())
            .filter(|(_, then)| is_alike(then))
            .peekable();
        comparable.peek().is_some()
            && comparable.all(|(seen, _)| seen.pixel(x, y) != frame.pixel(x, y))
    };
    let last = history.last().map(|(last, _)| frame.differences(last));
    last.into_iter().flatten().filter(is_novel).collect()
}

/// In how many columns and rows of the screen the points lie.
fn extent(points: &[Point]) -> (usize, usize) {
    let (columns, rows): (HashSet<_>, HashSet<_>) = points.iter().copied().unzip();
    (columns.len(), rows.len())
}
