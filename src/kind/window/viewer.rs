//! Keeps an eye on the window in front: what it shows, and for how long it has.
//!
//! All times are the program's own (see [`Session`]).

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::lapses::Gap;
use super::{Setup, Step};
use crate::judge::picture::Picture;
use crate::message::Message;
use crate::result::Evidence;
use crate::run::display::{Area, Frame, SCREEN};
use crate::window::{DriveError, Session};

/// What the Python launcher prints before it waits for a line, when a window is about to close.
const CLOSING_MARK: &str = "\x1b]tentti;closing\x07";
/// The same, for each of an animation's first frames.
const FRAME_MARK: &str = "\x1b]tentti;frame\x07";
/// A window that was about to close and is still there after this is a new one.
const CLOSING_TIME: Duration = Duration::from_secs(1);
const BETWEEN_LOOKS: Duration = Duration::from_millis(30);
const CARET_WIDTH: i32 = 3;
const CARET_LENGTH: i32 = 48;
pub const FILM_LENGTH: usize = 16;

pub struct Viewer<'a> {
    pub session: Session<'a>,
    setup: &'a Setup,
    lines_typed: usize,
    /// The program waits for a line, and `input` has no more.
    pub lacks_a_line: bool,
    /// The last that any window showed, with its corner at 0, 0.
    pub shown: Option<Arc<Frame>>,
    /// What was shown before that.
    pub previous: Option<Arc<Frame>>,
    /// The two take turns, and differ only by a text cursor.
    is_blinking: bool,
    pub changes_seen: usize,
    changed_at: Duration,
    /// The screen that `shown` was last compared with.
    screen: Arc<Frame>,
    /// A window that is being taken apart, and since when.
    closing: Option<(u32, Duration)>,
    /// While there is one, each new picture is added, up to [`FILM_LENGTH`].
    pub film: Option<Vec<Arc<Frame>>>,
    filming_since: Option<Duration>,
    looked_at: Instant,
    /// A motion may have gone unseen between two looks.
    pub has_lapsed: bool,
}

impl<'a> Viewer<'a> {
    pub fn new(session: Session<'a>, setup: &'a Setup) -> Self {
        Self {
            session,
            setup,
            lines_typed: 0,
            lacks_a_line: false,
            shown: None,
            previous: None,
            is_blinking: false,
            changes_seen: 0,
            changed_at: Duration::ZERO,
            screen: Arc::default(),
            closing: None,
            film: None,
            filming_since: None,
            looked_at: Instant::now(),
            has_lapsed: false,
        }
    }

    /// From what is shown now, unless it has begun.
    pub fn start_film(&mut self) {
        if self.film.is_none() {
            self.film = Some(Vec::from_iter(self.shown.clone()));
            self.filming_since = Some(self.session.time);
        }
    }

    /// Looks while `goes_on`, for at most `most`. Returns whether that time ran out.
    pub fn watch(
        &mut self,
        most: Duration,
        goes_on: impl Fn(&Self) -> bool,
    ) -> Result<bool, DriveError> {
        let deadline = self.session.time.saturating_add(most);
        while goes_on(self) && !self.session.has_ended() {
            let Some(left) = (deadline.checked_sub(self.session.time)).filter(|t| !t.is_zero())
            else {
                return Ok(true);
            };
            self.session.pause(left.min(BETWEEN_LOOKS))?;
            self.look()?;
        }
        Ok(false)
    }

    pub fn watch_for(&mut self, time: Duration) -> Result<(), DriveError> {
        self.watch(time, |_| true).map(drop)
    }

    /// For how long nothing that counts has changed.
    pub fn stillness(&self) -> Duration {
        self.session.time - self.changed_at
    }

    /// The program has been given something, and may be about to draw.
    pub fn expect_change(&mut self) {
        self.changed_at = self.session.time;
    }

    pub fn picture(&self) -> Option<Picture> {
        Picture::of_frame(self.shown.as_deref()?)
    }

    pub fn screenshot(&self, caption: Message) -> Option<Evidence> {
        Some(self.picture()?.evidence(caption))
    }

    /// What is shown. If a text cursor blinks, it is first without the cursor, and then with it.
    pub fn pictures(&self) -> Vec<Picture> {
        let (Some(shown), Some(previous), true) = (&self.shown, &self.previous, self.is_blinking)
        else {
            return Vec::from_iter(self.picture());
        };
        let mut frames = [shown, previous];
        frames.sort_by_key(|frame| {
            let stands_out =
                |&(x, y): &_| frame.pixel(x, y) != frame.pixel(x + CARET_WIDTH, y - CARET_WIDTH);
            self.changes(shown, previous).filter(stands_out).count()
        });
        (frames.iter().filter_map(|frame| Picture::of_frame(frame))).collect()
    }

    /// The outline of the last change.
    pub fn last_change(&self) -> Option<Area> {
        Area::around(self.changes(self.shown.as_ref()?, self.previous.as_ref()?))
    }

    /// Typing takes long without a look on any machine, which is no lapse.
    pub fn excuse_gap(&mut self) {
        self.looked_at = Instant::now();
    }

    pub fn point_at(&mut self, right: u16, down: u16) -> Result<(), DriveError> {
        let corner = self.session.top_window().map(|window| window.area);
        let Area { x, y, .. } = corner.unwrap_or_default();
        let point = (x + i32::from(right), y + i32::from(down));
        Ok(self.session.display.point_at(point)?)
    }

    /// Types the line when the program asks for one.
    pub fn answer(&mut self, line: &str) -> Result<(), DriveError> {
        self.watch(self.session.limits.wall, |viewer| !viewer.lacks_a_line)?;
        if std::mem::take(&mut self.lacks_a_line) {
            self.session.answer(line)?;
        }
        Ok(())
    }

    fn look(&mut self) -> Result<(), DriveError> {
        let changes = self.changes_seen;
        self.session.look()?;
        let is_waiting = self.session.wants_a_line();
        let front = self.session.top_window().cloned();
        let is_closing = |id| {
            (self.closing)
                .is_some_and(|(one, since)| one == id && self.session.time - since < CLOSING_TIME)
        };
        let front = front.filter(|window| !is_closing(window.id));
        if let Some(window) = &front {
            self.note(window.area)?;
        }
        let printed = match is_waiting {
            true => self.session.take_printed(),
            false => String::new(),
        };
        self.note_gap(changes, printed.contains(FRAME_MARK));
        if printed.contains(FRAME_MARK) {
            self.expect_change();
            return self.session.answer("");
        } else if printed.contains(CLOSING_MARK) {
            self.closing = (front.map(|window| (window.id, self.session.time))).or(self.closing);
            return self.session.answer("");
        }
        let line = self.setup.input.get(self.lines_typed);
        self.lacks_a_line = is_waiting && line.is_none();
        if let Some(line) = line.filter(|_| is_waiting) {
            self.lines_typed += 1;
            self.expect_change();
            self.session.answer(line)?;
        }
        let Some(window) = front else {
            return Ok(());
        };
        let area = window.area;
        if area.intersection(SCREEN) != Some(area) && (area.x, area.y) != (0, 0) {
            self.session.display.place(window.id, 0, 0)?;
        }
        // A menu would close if it lost the keyboard.
        if self.session.windows.last().is_some_and(|top| !top.popup) {
            self.session.focus()?;
        }
        Ok(())
    }

    /// `changes` were seen before this look.
    fn note_gap(&mut self, changes: usize, has_waited: bool) {
        // How soon a window is first seen does not matter if a key is to set it going.
        let is_opening = changes == 0 && self.setup.steps.iter().any(Step::is_input);
        let gap = Gap {
            length: std::mem::replace(&mut self.looked_at, Instant::now()).elapsed(),
            has_waited,
            has_changed: self.changes_seen > changes && !is_opening || self.session.has_ended(),
            watched: self.filming_since.map(|since| self.session.time - since),
        };
        self.has_lapsed |= gap.may_hide_motion();
    }

    fn note(&mut self, area: Area) -> Result<(), DriveError> {
        if Arc::ptr_eq(&self.screen, &self.session.frame) {
            return Ok(());
        }
        // A window that closed or moved while its picture was taken has left a hole in it.
        let windows = self.session.display.windows()?;
        let places = [&windows, &self.session.windows].map(|all| all.iter().map(|one| one.area));
        let [now, before] = places;
        let Some(frame) = self.session.frame.cropped(area).filter(|_| now.eq(before)) else {
            return Ok(());
        };
        self.screen = self.session.frame.clone();
        let is_same = |other: &Option<Arc<Frame>>| {
            other.as_ref().is_some_and(|other| {
                other.area == frame.area && self.changes(other, &frame).next().is_none()
            })
        };
        if is_same(&self.shown) {
            return Ok(());
        }
        let is_caret = |area: Area| {
            area.width.min(area.height) <= CARET_WIDTH
                && area.width.max(area.height) <= CARET_LENGTH
        };
        self.is_blinking = is_same(&self.previous) && self.last_change().is_some_and(is_caret);
        let frame = Arc::new(frame);
        if !self.is_blinking {
            self.changes_seen += 1;
            self.changed_at = self.session.time;
            if let Some(film) = self.film.as_mut().filter(|film| film.len() < FILM_LENGTH) {
                film.push(frame.clone());
            }
        }
        self.previous = self.shown.replace(frame);
        Ok(())
    }

    fn changes<'f>(&'f self, a: &'f Frame, b: &'f Frame) -> impl Iterator<Item = (i32, i32)> {
        (a.differences(b)).filter(|&(x, y)| !self.setup.rules.masks(x, y))
    }
}
