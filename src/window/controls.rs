//! Finds, from pixels alone, what a person could click or type into.

use crate::run::display::{Area, Frame};

const CONTRAST: u8 = 60;
/// The letters of a word, and the words of a small label, lie closer than this.
const LETTER_SPACE: i32 = 9;
const TEXT_HEIGHTS: std::ops::Range<i32> = 6..100;
/// A narrower mark is the side of a button or a frame.
const NARROWEST_TEXT: i32 = 5;
/// An upright edge this long is a border, which would join the items of a list.
const SHORTEST_BORDER: usize = 28;
const FIELD_HEIGHTS: std::ops::Range<i32> = 12..48;
const BUTTON_WIDTHS: std::ops::Range<i32> = 24..240;
const NARROWEST_FIELD: i32 = 14;
const NARROWEST_CAPTION: i32 = 20;
const FAINTEST_BORDER: u8 = 242;
/// A photograph is full of marks, and none of them is a label.
const MOST_MARKS: usize = 1500;

/// Each line of text or icon, in reading order. Any of them may be a button. What may be a detail
/// of a photograph comes last.
pub fn labels(frame: &Frame) -> Vec<Area> {
    let mut marks = marks(frame);
    marks.retain(|mark| TEXT_HEIGHTS.contains(&mark.height));
    let sides: Vec<_> = (marks.extract_if(.., |mark| mark.width < NARROWEST_TEXT)).collect();
    marks.truncate(MOST_MARKS);
    marks.sort_by_key(|mark| mark.x);

    // Large letters stand further apart, and so are still marks of their own.
    let mut labels: Vec<Area> = Vec::new();
    for mark in marks {
        let continues = |label: &&mut Area| {
            let height = label.height.min(mark.height);
            let shared = label.bottom().min(mark.bottom()) - label.y.max(mark.y);
            2 * shared > height && 3 * (mark.x - label.right()) < height
        };
        match labels.iter_mut().find(continues) {
            Some(label) => *label = label.union(mark),
            None => labels.push(mark),
        }
    }
    // Mono leaves out the words that do not fit on a button, as after scaling for a dense screen.
    for button in
        (sides.into_iter().take(MOST_MARKS)).filter_map(|side| button_left_of(frame, side))
    {
        if !labels.iter().any(|label| label.overlaps(button)) {
            labels.push(button);
        }
    }
    sort_for_reading(&mut labels, |&area| area);
    labels.sort_by_cached_key(|&label| !has_plain_ground(frame, label));
    labels
}

/// The button whose right side is `side`, if its shadow goes on along its bottom.
fn button_left_of(frame: &Frame, side: Area) -> Option<Area> {
    let (right, bottom) = (side.right() - 1, side.bottom() - 1);
    let shadow = frame.pixel(right, bottom)?;
    let is_shadow = |far: &i32| frame.pixel(right - far, bottom) == Some(shadow);
    let width = (0..BUTTON_WIDTHS.end).take_while(is_shadow).count() as i32;
    let is_line = frame.pixel(right - width / 2, side.centre().1) != Some(shadow);
    (is_line && BUTTON_WIDTHS.contains(&width) && FIELD_HEIGHTS.contains(&side.height)).then_some(
        Area {
            x: side.right() - width,
            width,
            ..side
        },
    )
}

/// Whether many neighbours in a row have just the same colour, as they seldom do in a photograph.
fn has_plain_ground(frame: &Frame, label: Area) -> bool {
    let area = label.grown(2);
    let is_plain = |&(x, y): &(i32, i32)| frame.pixel(x, y) == frame.pixel(x + 1, y);
    3 * area.points().filter(is_plain).count() as i32 > area.width * area.height
}

/// The text fields, in reading order. Every toolkit draws one as a low, white box.
pub fn fields(frame: &Frame) -> Vec<Area> {
    let is_white = |x, y| is_white(frame, x, y);
    let mut fields: Vec<Area> = Vec::new();
    for y in frame.area.y + 1..frame.area.bottom() {
        let top_edge = |&x: &i32| is_white(x, y) && !is_white(x, y - 1);
        for (x, right) in runs((frame.area.x..frame.area.right()).filter(top_edge), 1) {
            let depth = |x| {
                (y..y + FIELD_HEIGHTS.end)
                    .take_while(|&y| is_white(x, y))
                    .count() as i32
            };
            let field = Area {
                x,
                y,
                width: right - x,
                height: depth(x).max(depth(right - 1)),
            };
            if field.width < NARROWEST_FIELD || !FIELD_HEIGHTS.contains(&field.height) {
                continue;
            }
            let white = field.points().filter(|&(x, y)| is_white(x, y)).count() as i32;
            // The space between two things on a white window is open at its sides.
            let has_side = |side: i32, step: i32| {
                (0..4).any(|far| !is_white(side + far * step, field.centre().1))
            };
            // A button's gleam fades into it.
            let has_top = (1..4).any(|up| {
                let above = frame.pixel(field.centre().0, y - up);
                above.is_some_and(|colour| colour.iter().any(|&level| level < FAINTEST_BORDER))
            });
            if has_top
                && !has_caption(field, is_white)
                && 2 * white > field.width * field.height
                && has_side(x - 1, -1)
                && has_side(right, 1)
                && !fields.iter().any(|known| known.overlaps(field))
            {
                fields.push(field);
            }
        }
    }
    sort_for_reading(&mut fields, |&area| area);
    fields
}

/// Whether a large part of it is white, as a list of a few files is, and the rest is not.
pub fn has_list(frame: &Frame) -> bool {
    let samples = frame.area.points().step_by(7);
    let white = samples.filter(|&(x, y)| is_white(frame, x, y)).count() as i32;
    (25..75).contains(&(700 * white / (frame.area.width * frame.area.height).max(1)))
}

fn is_white(frame: &Frame, x: i32, y: i32) -> bool {
    (frame.pixel(x, y)).is_some_and(|colour| colour.iter().all(|&level| level >= 250))
}

/// Whether a word stands in the middle of a white box, as it does on a button.
fn has_caption(area: Area, is_white: impl Fn(i32, i32) -> bool) -> bool {
    let has_ink = |&x: &i32| (area.y + 1..area.bottom() - 1).any(|y| !is_white(x, y));
    let mut inked = (area.x..area.right()).filter(has_ink);
    (inked.next().zip(inked.next_back())).is_some_and(|(first, last)| {
        last - first >= NARROWEST_CAPTION && (first + last - 2 * area.centre().0).abs() <= 8
    })
}

/// Clusters of upright edges. Level ones are left out, or a border would join all that it holds.
fn marks(frame: &Frame) -> Vec<Area> {
    let (mut finished, mut growing) = (Vec::new(), Vec::<Area>::new());
    for (y, edges) in (frame.area.y..).zip(edges(frame)) {
        for (x, right) in runs(edges.into_iter(), LETTER_SPACE) {
            let run = Area {
                x,
                y,
                width: right - x,
                height: 1,
            };
            let touching = growing.extract_if(.., |mark| mark.overlaps(run.grown(2)));
            let joined = touching.fold(run, Area::union);
            growing.push(joined);
        }
        finished.extend(growing.extract_if(.., |mark| mark.bottom() < y));
    }
    finished.extend(growing);
    finished
}

/// For each row, where the colour changes sharply from left to right, but for borders.
fn edges(frame: &Frame) -> Vec<Vec<i32>> {
    let area = frame.area;
    let mut rows = vec![Vec::new(); area.height as usize];
    for x in area.x..area.right() {
        let is_edge = |&y: &i32| match (frame.pixel(x, y), frame.pixel(x + 1, y)) {
            (Some(here), Some(next)) => {
                here != next && (0..3).any(|part| here[part].abs_diff(next[part]) > CONTRAST)
            }
            _ => false,
        };
        let lines = runs((area.y..area.bottom()).filter(is_edge), 1).into_iter();
        let lines = lines.map(|(top, bottom)| top..bottom);
        for y in lines.filter(|line| line.len() < SHORTEST_BORDER).flatten() {
            rows[(y - area.y) as usize].push(x);
        }
    }
    rows
}

/// The start and end of each stretch of `places` in which no step is longer than `step`.
fn runs(places: impl Iterator<Item = i32>, step: i32) -> Vec<(i32, i32)> {
    let places: Vec<_> = places.collect();
    let stretches = places.chunk_by(|left, right| right - left <= step);
    stretches
        .map(|run| (run[0], run[run.len() - 1] + 1))
        .collect()
}

pub fn sort_for_reading<T>(things: &mut [T], area: impl Fn(&T) -> Area) {
    let level = |thing: &T| area(thing).centre().1;
    things.sort_by_key(level);
    for line in things.chunk_by_mut(|above, below| level(below) - level(above) < 6) {
        line.sort_by_key(|thing| area(thing).x);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grey(shade: impl Fn(i32, i32) -> u8) -> Frame {
        let area = Area {
            x: 0,
            y: 0,
            width: 100,
            height: 100,
        };
        let bytes = area.points().flat_map(|(x, y)| [shade(x, y); 4]);
        Frame::new(area, bytes.collect()).unwrap()
    }

    #[test]
    fn a_white_box_is_a_field_only_if_it_has_sides() {
        for (has_sides, count) in [(true, 1), (false, 0)] {
            let frame = grey(|x, y| {
                let is_level_edge = (20..=80).contains(&x) && [20, 45].contains(&y);
                let is_side = [20, 80].contains(&x) && (20..=45).contains(&y);
                if is_level_edge || has_sides && is_side {
                    0
                } else {
                    255
                }
            });
            assert_eq!(fields(&frame).len(), count);
        }
    }

    #[test]
    fn a_white_button_is_no_field_and_neither_is_a_gleam() {
        for (ground, word, count) in [(0, 24..50, 1), (0, 35..66, 0), (247, 0..0, 0)] {
            let frame = grey(|x, y| match (x, y) {
                (_, 28..38) if word.contains(&x) => 0,
                (21..80, 21..45) => 255,
                _ => ground,
            });
            assert_eq!(fields(&frame).len(), count, "{word:?}");
        }
    }

    #[test]
    fn a_button_without_words_is_found_by_its_shadow() {
        let frame = grey(|x, y| match (x, y) {
            (80, 20..=40) | (20..=80, 40) => 100,
            _ => 230,
        });
        let centres: Vec<_> = labels(&frame).iter().map(|label| label.centre()).collect();
        assert_eq!(centres, [(50, 30)]);
    }

    #[test]
    fn words_on_a_plain_ground_come_before_the_details_of_a_photograph() {
        let frame = grey(|x, y| match y {
            10..20 | 70..80 if (20..60).contains(&x) && x % 8 < 2 => 0,
            ..50 => 200 + (x % 5) as u8,
            _ => 200,
        });
        let tops: Vec<_> = labels(&frame).iter().map(|label| label.y).collect();
        assert_eq!(tops, [70, 10]);
    }
}
