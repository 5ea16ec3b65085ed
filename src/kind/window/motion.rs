//! Whether something moves in a series of pictures, and which way.
//!
//! Only the order of the pictures counts, and not their times, so neither the frame rate nor the
//! speed matters.

use std::sync::Arc;

use serde::Serialize;

use super::corners::shifts;
use super::viewer::FILM_LENGTH;
use crate::judge::picture::PictureRules;
use crate::run::display::Frame;
use crate::task::{Place, TaskError};

/// Less may be rounding, or a digit that became another.
const SHORTEST_STRIDE: f32 = 4.0;
/// So few that a ball has not bounced yet, and enough to outvote a jump over the window's edge.
const VOTING_STRIDES: usize = 5;
/// Among things that move anyway, the answer to a key may come when it is let go. This is more than
/// the viewer films while it is down.
const STEERED_STRIDES: usize = FILM_LENGTH + 8;
/// Among several things, a longer way is rather one thing gone and a like one come.
const LONGEST_IN_COMPANY: f32 = 100.0;
/// A way is straight while it strays less than this to the side, and slanting when it strays more
/// than the second. In between it counts as both.
const STRAIGHT: f32 = 0.45;
const SLANTING: f32 = 0.15;

const DIRECTIONS: [Direction; 8] = [
    Direction("left", -1, 0),
    Direction("right", 1, 0),
    Direction("up", 0, -1),
    Direction("down", 0, 1),
    Direction("up-left", -1, -1),
    Direction("up-right", 1, -1),
    Direction("down-left", -1, 1),
    Direction("down-right", 1, 1),
];

/// Its name, and its signs to the right and down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Direction(pub &'static str, #[serde(skip)] i8, #[serde(skip)] i8);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    None,
    Any,
    Towards(Direction),
}

/// Pixels to the right and down.
type Shift = [f32; 2];

impl Motion {
    pub fn read(place: Place<'_>, value: &toml::Value) -> Result<Self, TaskError> {
        let named = (DIRECTIONS.into_iter()).find(|one| value.as_str() == Some(one.0));
        match (value.as_bool(), named) {
            (Some(true), _) => Ok(Self::Any),
            (Some(false), _) => Ok(Self::None),
            (_, Some(direction)) => Ok(Self::Towards(direction)),
            _ => {
                let names = DIRECTIONS.map(|one| format!("\"{}\"", one.0)).join(", ");
                let remedy = format!("write true, false, or one of {names}");
                Err(place.error("this is not a direction", remedy))
            }
        }
    }
}

impl Direction {
    fn fits(self, [right, down]: Shift) -> bool {
        let (across, along) = (right * f32::from(self.1), down * f32::from(self.2));
        match (self.1, self.2) {
            (_, 0) => down.abs() < STRAIGHT * across,
            (0, _) => right.abs() < STRAIGHT * along,
            _ => across.min(along) > SLANTING * across.max(along).abs(),
        }
    }
}

fn length([right, down]: Shift) -> f32 {
    right.hypot(down)
}

/// Follows the first strides of whatever moves.
pub struct Tracker<'a> {
    rules: &'a PictureRules,
    /// The first picture is from just before a key or a click.
    is_steered: bool,
    /// Where the next stride starts.
    anchor: Option<Arc<Frame>>,
    latest: Option<Arc<Frame>>,
    /// The way of each thing that moved, the one with the most detail first.
    strides: Vec<Vec<Shift>>,
    /// The pictures before the first stride and after the last that votes.
    pub ends: Option<[Arc<Frame>; 2]>,
}

impl<'a> Tracker<'a> {
    pub fn new(rules: &'a PictureRules, is_steered: bool) -> Self {
        Self {
            rules,
            is_steered,
            anchor: None,
            latest: None,
            strides: Vec::new(),
            ends: None,
        }
    }

    pub fn add(&mut self, frame: Arc<Frame>) {
        if self.is_full() {
            return;
        }
        let latest = self.latest.replace(frame.clone());
        let anchor = self.anchor.get_or_insert_with(|| frame.clone()).clone();
        // The scene may have changed since the anchor.
        let latest = latest.filter(|latest| !Arc::ptr_eq(latest, &anchor));
        let from = |start: Arc<Frame>| {
            let ways = shifts(&start, &frame, self.rules).into_iter();
            let ways: Vec<_> = ways
                .map(|(right, down)| [right as f32, down as f32])
                .collect();
            Some((*ways.first()?, ways, start))
        };
        let Some((stride, ways, start)) = from(anchor).or_else(|| from(latest?)) else {
            return;
        };
        if length(stride) < SHORTEST_STRIDE {
            self.anchor = Some(start);
            return;
        }
        self.strides.push(ways);
        if self.strides.len() <= VOTING_STRIDES {
            let first = self.ends.take().map_or(start, |[first, _]| first);
            self.ends = Some([first, frame.clone()]);
        }
        self.anchor = Some(frame);
    }

    /// Without a key or a click to cause it, one jump is not yet an animation.
    fn fewest_strides(&self) -> usize {
        if self.is_steered { 1 } else { 3 }
    }

    fn is_full(&self) -> bool {
        let most = match self.is_steered {
            true => STEERED_STRIDES,
            false => VOTING_STRIDES,
        };
        self.strides.len() >= most
    }

    pub fn has_seen_enough(&self, wanted: Motion) -> bool {
        match wanted {
            Motion::Towards(direction) if !self.goes(direction) => self.is_full(),
            _ => self.has_all_votes(),
        }
    }

    pub fn has_all_votes(&self) -> bool {
        self.strides.len() >= VOTING_STRIDES
    }

    /// Whether no direction has more votes than this one, or something else goes that way.
    pub fn goes(&self, direction: Direction) -> bool {
        let Some(best) = self.direction() else {
            return false;
        };
        // The way back, taken by the only thing that moves, is its bounce.
        let is_back = direction.1 * best.1 < 0 || direction.2 * best.2 < 0;
        let strides = (self.strides.iter()).filter(|ways| ways.len() > 1 || !is_back);
        let fits = |way: &Shift| direction.fits(*way) && length(*way) <= LONGEST_IN_COMPANY;
        let fitting = strides.filter_map(|ways| ways.iter().copied().find(fits));
        let lengths: Vec<_> = fitting.map(length).collect();
        self.votes(direction) == self.votes(best)
            || lengths.len() >= self.fewest_strides()
                && lengths.iter().sum::<f32>() >= SHORTEST_STRIDE
    }

    /// Of the thing with the most detail. `None` if nothing moves.
    pub fn direction(&self) -> Option<Direction> {
        let best = DIRECTIONS
            .into_iter()
            .rev()
            .max_by_key(|&one| self.votes(one));
        best.filter(|_| self.strides.len() >= self.fewest_strides())
    }

    /// A tie goes to the later stride: the first may still be the old way.
    fn votes(&self, direction: Direction) -> (usize, Option<usize>) {
        let voters = || self.strides.iter().take(VOTING_STRIDES);
        let fits = |ways: &Vec<Shift>| direction.fits(ways[0]);
        let count = voters().filter(|ways| fits(ways)).count();
        (count, voters().rposition(fits))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::run::display::Area;

    const WINDOW: Area = Area {
        x: 0,
        y: 0,
        width: 160,
        height: 160,
    };

    /// A square of `level` over a sky, a ground and a wall of the square's own colour.
    fn scene(left: i32, top: i32, side: i32, level: u8) -> Arc<Frame> {
        let bytes = WINDOW.points().flat_map(|(x, y)| {
            let is_square = (left..left + side).contains(&x) && (top..top + side).contains(&y);
            match (x, y) {
                _ if is_square => [level, 0, 0, 0],
                (..3, _) => [level, 0, 0, 0],
                (_, ..90) => [200, 200, 200, 0],
                _ => [0, 120, 0, 0],
            }
        });
        Frame::new(WINDOW, bytes.collect()).unwrap().into()
    }

    fn direction(frames: impl Iterator<Item = Arc<Frame>>) -> Option<&'static str> {
        let rules = PictureRules::default();
        let mut tracker = Tracker::new(&rules, false);
        frames.for_each(|frame| tracker.add(frame));
        tracker.direction().map(|direction| direction.0)
    }

    proptest! {
        #![proptest_config(crate::seeded(24))]

        #[test]
        fn the_direction_is_found_at_any_speed_and_however_unevenly_it_is_seen(
            way in 0..8_usize, side in 4..36, gaps in prop::collection::vec(1..12, 5),
        ) {
            let Direction(name, right, down) = DIRECTIONS[way];
            let distances = gaps.iter().scan(0, |sum, gap| Some(std::mem::replace(sum, *sum + gap)));
            let at = |far| scene(60 + i32::from(right) * far, 60 + i32::from(down) * far, side, 255);
            prop_assert_eq!(direction(distances.chain([48, 52, 56]).map(at)), Some(name));
        }
    }

    #[test]
    fn a_jump_over_the_edge_and_a_later_bounce_do_not_count() {
        let along = |places: &[i32]| direction(places.iter().map(|&x| scene(x, 20, 12, 255)));
        assert_eq!(along(&[140, 10, 20, 30, 40, 50]), Some("right"));
        assert_eq!(
            along(&[100, 110, 120, 130, 120, 110, 100, 90, 80]),
            Some("right")
        );
    }

    #[test]
    fn what_comes_in_over_the_edge_is_followed() {
        let falling = (0..12).map(|n| scene(70, 6 * n - 30, 30, 255));
        assert_eq!(direction(falling), Some("down"));
    }

    #[test]
    fn each_of_two_things_has_its_direction() {
        let frame = |ball: i32, paddle: i32| {
            let bytes = WINDOW.points().flat_map(|(x, y)| {
                let is_ball = (x - 140 + 9 * ball).pow(2) + (y - 30).pow(2) < 100;
                let is_paddle = (140..150).contains(&x) && (paddle..paddle + 30).contains(&y);
                [255 * u8::from(is_ball || is_paddle); 4]
            });
            Arc::new(Frame::new(WINDOW, bytes.collect()).unwrap())
        };
        let rules = PictureRules::default();
        // The paddle jumps late: with the ball, or between two of its steps.
        for ball_at_jump in [7, 8] {
            let ways = |is_steered| {
                let mut tracker = Tracker::new(&rules, is_steered);
                (0..8).for_each(|ball| tracker.add(frame(ball, 120)));
                (ball_at_jump..10).for_each(|ball| tracker.add(frame(ball, 100)));
                let taken = DIRECTIONS.into_iter().filter(|&one| tracker.goes(one));
                taken.map(|one| one.0).collect::<Vec<_>>()
            };
            assert_eq!(ways(true), ["left", "up"]);
            assert_eq!(ways(false), ["left"]);
        }
    }

    #[test]
    fn flashing_and_growing_are_not_moving() {
        assert_eq!(direction((0..6).map(|n| scene(50, 50, 20, 40 * n))), None);
        assert_eq!(direction((0..6).map(|n| scene(50, 50, 8 * n, 255))), None);
    }
}
