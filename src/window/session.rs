//! One run of a windowed program: what it shows and says, and how much time it has had.
//!
//! Every wait is measured in the program's own time: the time that it slept, and the processor
//! time that it got. Queueing for a processor does not count, so a busy machine makes the judge
//! slower but no harsher.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::input::LONG_PRESS;
use super::widgets::{self, Kind, Report, Widget};
use super::{DriveError, OUT_OF_THE_WAY, controls, screenshot, toolkit};
use crate::judge::{Finding, ending_finding};
use crate::run::display::{Area, Display, Frame, Window};
use crate::run::{Ending, Limit, Running, Step};
use crate::task::Limits;

const TK_FILE_DIALOG: &str = "TkFDialog";
const POLL: Duration = Duration::from_millis(8);
/// A longer gap between two looks means that the grader or the X server was held up.
const LONGEST_GAP: Duration = Duration::from_millis(40);
/// How long a program that keeps drawing or working is waited for.
const LONGEST_UNREST: Duration = Duration::from_millis(2500);

pub struct Session<'a> {
    running: Option<Running<'a>>,
    pub display: &'a Display,
    pub limits: Limits,
    /// The program's own time so far.
    pub time: Duration,
    cpu: Duration,
    /// The own time and processor time from which the limits count.
    limits_start: (Duration, Duration),
    last_look: Instant,
    step: Option<Step>,
    /// From the bottom to the top.
    pub windows: Vec<Window>,
    /// The windows' pixels. It is replaced only when they change.
    pub frame: Arc<Frame>,
    /// The last frame that had a window in it.
    last_seen: Option<Arc<Frame>>,
    printed: Vec<u8>,
    /// Its error output so far.
    errors: String,
    report: Report,
    /// All that it printed, once it is finished.
    output: String,
    /// The files in its working folder.
    names: Vec<String>,
    /// How long a step holds a button or a key down.
    pub hold: Duration,
    /// The window that was given the keyboard, until any window opens or closes.
    pub(super) focused: Option<u32>,
    /// It has been seen to draw or work without end.
    never_rests: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        running: Running<'a>,
        display: &'a Display,
        limits: Limits,
        names: Vec<String>,
    ) -> Self {
        Self {
            running: Some(running),
            display,
            limits,
            time: Duration::ZERO,
            cpu: Duration::ZERO,
            limits_start: Default::default(),
            last_look: Instant::now(),
            step: None,
            windows: Vec::new(),
            frame: Arc::default(),
            last_seen: None,
            printed: Vec::new(),
            errors: String::new(),
            report: Report::default(),
            output: String::new(),
            names,
            hold: LONG_PRESS,
            focused: None,
            never_rests: false,
        }
    }

    /// Lets the program run for a moment, and then looks at the screen.
    pub fn look(&mut self) -> Result<(), DriveError> {
        self.run_a_moment()?;
        let mut windows = self.display.windows()?;
        // Tk's empty root may open after its dialog, which a window manager would keep on top.
        windows.sort_by_key(|window| window.popup || window.class.ends_with("Dialog\0"));
        if !windows
            .iter()
            .map(|window| window.id)
            .eq(self.windows.iter().map(|window| window.id))
        {
            self.focused = None;
        }
        self.windows = windows;
        let area = self
            .windows
            .iter()
            .map(|window| window.area)
            .reduce(Area::union);
        let frame = self.display.capture(area.unwrap_or_default())?;
        if frame != *self.frame {
            self.frame = Arc::new(frame);
            if area.is_some() {
                self.last_seen = Some(self.frame.clone());
            }
        }
        Ok(())
    }

    fn run_a_moment(&mut self) -> Result<(), DriveError> {
        let Some(running) = &mut self.running else {
            return Ok(());
        };
        self.step = running.advance(POLL)?;
        if self.step == Some(Step::Waiting) {
            std::thread::sleep(POLL);
        }
        let output = running.take_output();
        self.printed.extend(output.stdout);
        self.errors += &String::from_utf8_lossy(&output.stderr);
        if output.stderr.contains(&0x07)
            && let Some(report) = Report::take_from(&mut self.errors)
        {
            self.report = report;
        }
        let gap = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        let cpu = running.cpu_time().max(self.cpu);
        let worked = cpu - std::mem::replace(&mut self.cpu, cpu);
        self.time += if running.is_runnable() { worked } else { gap }.min(LONGEST_GAP);
        Ok(())
    }

    pub fn pause(&mut self, time: Duration) -> Result<(), DriveError> {
        let until = self.time + time;
        while self.time < until && !self.has_ended() {
            self.run_a_moment()?;
        }
        Ok(())
    }

    /// Looks until `area` has not changed for `quiet`, but for no longer than `most`.
    pub fn settle(
        &mut self,
        area: Area,
        quiet: Duration,
        most: Duration,
    ) -> Result<(), DriveError> {
        let (deadline, mut changed) = (self.time + most, self.time);
        while self.time < deadline.min(changed + quiet) && !self.has_ended() {
            let before = self.frame.clone();
            self.look()?;
            if !before.looks_the_same_in(area, &self.frame) {
                changed = self.time;
            }
        }
        Ok(())
    }

    /// Looks until the program has neither drawn nor done much work for `quiet`.
    pub fn come_to_rest(&mut self, quiet: Duration) -> Result<(), DriveError> {
        let mut deadline = self.time
            + if self.never_rests {
                2 * quiet
            } else {
                LONGEST_UNREST
            };
        let last_chance = self.time + LONGEST_UNREST;
        let (mut seen, mut since) = (self.frame.clone(), (self.time, self.cpu));
        while !self.has_ended() {
            self.look()?;
            let (still, worked) = (self.time - since.0, self.cpu - since.1);
            let is_unpainted = self.time < last_chance && self.shows_blank_dialog();
            if is_unpainted {
                deadline = deadline.max(self.time + quiet);
            }
            let has_changed = is_unpainted || !seen.resembles(&self.frame);
            if self.time >= deadline {
                self.never_rests = true;
                break;
            } else if still >= quiet && worked < still / 2 && !has_changed {
                break;
            } else if still >= quiet || has_changed {
                (seen, since) = (self.frame.clone(), (self.time, self.cpu));
            }
        }
        Ok(())
    }

    /// Such a dialog takes no keys yet.
    fn shows_blank_dialog(&self) -> bool {
        let is_dialog = |top: &&Window| top.is_dialog || top.class.contains(TK_FILE_DIALOG);
        self.top_window().filter(is_dialog).is_some_and(|dialog| {
            let mut pixels = dialog
                .area
                .points()
                .step_by(7)
                .filter_map(|(x, y)| self.frame.pixel(x, y));
            pixels
                .next()
                .is_some_and(|first| pixels.all(|pixel| pixel == first))
        })
    }

    pub fn has_ended(&self) -> bool {
        self.step == Some(Step::Ended)
    }

    pub fn wants_a_line(&self) -> bool {
        self.step == Some(Step::Waiting)
    }

    /// Which of the task's time limits the program has passed while getting ready.
    pub fn overdue(&self) -> Option<Limit> {
        let (time, cpu) = self.limits_start;
        if self.windows.is_empty() && self.cpu - cpu > self.limits.cpu {
            return Some(Limit::Cpu);
        }
        (self.time - time > self.limits.wall).then_some(Limit::Wall)
    }

    /// The program was waiting for us until now.
    pub fn restart_limits(&mut self) {
        self.limits_start = (self.time, self.cpu);
    }

    pub fn answer(&mut self, line: &str) -> Result<(), DriveError> {
        if let Some(running) = &mut self.running {
            running.type_line(line)?;
            self.step = None;
        }
        Ok(())
    }

    pub fn take_printed(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.printed)).into_owned()
    }

    /// Its error output, if that holds an exception. Tk and Swing print a handler's, and go on.
    pub fn thrown(&self) -> Option<&str> {
        let errors = self.errors.as_str();
        (errors.contains("Exception") || errors.contains("Traceback")).then_some(errors)
    }

    /// The window that a person would be using.
    pub fn top_window(&self) -> Option<&Window> {
        self.windows.iter().rfind(|window| !window.popup)
    }

    pub fn shows_menu(&self) -> bool {
        self.windows.last().is_some_and(|window| window.popup)
    }

    /// The pixels of the window or menu in front, wherever it is.
    pub fn front(&self) -> Option<Frame> {
        self.frame.cropped(self.windows.last()?.area)
    }

    /// Those of the window or menu in front, as far as its toolkit has reported them.
    pub fn widgets(&self) -> Vec<Widget> {
        (self.windows.last()).map_or_else(Vec::new, |front| self.report.widgets_in(front.area))
    }

    pub fn await_widgets(&mut self, most: Duration) -> Result<(), DriveError> {
        let deadline = self.time + most;
        while self.time < deadline && !self.has_ended() && self.widgets().is_empty() {
            self.look()?;
        }
        Ok(())
    }

    /// Tk marks its own. Others that no report names are known by their size and parts.
    pub fn shows_file_dialog(&self) -> bool {
        const TITLES: [&str; 7] = [
            "open", "select", "choose", "load", "avaa", "megnyit", "otvor",
        ];
        let has_wide_field = |dialog: &Frame| {
            (controls::fields(dialog).iter()).any(|field| 4 * field.width > dialog.area.width)
        };
        self.top_window().is_some_and(|window| {
            let widgets = self.report.widgets_in(window.area);
            if !widgets.is_empty() && !window.class.contains(TK_FILE_DIALOG) {
                return widgets.iter().any(|widget| widget.kind == Kind::Files);
            }
            let title = window.title.to_lowercase();
            let is_large = window.area.width >= 400 && window.area.height >= 280;
            window.class.contains(TK_FILE_DIALOG)
                || is_large
                    && self.frame.cropped(window.area).is_some_and(|dialog| {
                        let is_titled = TITLES.iter().any(|word| title.starts_with(word));
                        let is_over_another = self.windows.len() > 1 && controls::has_list(&dialog);
                        (window.is_dialog || is_titled || is_over_another)
                            && has_wide_field(&dialog)
                    })
        })
    }

    /// The full path of a file in the working folder, as the program sees it.
    pub fn path_of(&mut self, name: &str) -> Option<String> {
        let running = self
            .running
            .as_mut()
            .filter(|_| self.names.iter().any(|known| known == name))?;
        Some(format!("{}/{name}", running.working_folder()))
    }

    /// All that a finished program printed, and its error output.
    pub fn output(&self) -> (&str, &str) {
        (&self.output, &self.errors)
    }

    pub fn move_pointer_away(&self) -> Result<(), DriveError> {
        Ok(self.display.point_at(OUT_OF_THE_WAY)?)
    }

    pub fn last_seen(&self) -> Option<Arc<Frame>> {
        self.last_seen.clone()
    }

    /// Ends the program, and says what was wrong with its ending or that it passed a limit.
    pub fn finish(&mut self, passed: Option<Limit>) -> Result<Option<Finding>, DriveError> {
        self.step = Some(Step::Ended);
        let Some(running) = self.running.take() else {
            return Ok(None);
        };
        let mut outcome = running.finish()?;
        self.output = String::from_utf8_lossy(&outcome.stdout).into();
        outcome.stderr = widgets::without_reports(&outcome.stderr);
        self.errors.clone_from(&outcome.stderr);
        // Some programs catch the error and print it, or leave an empty window open.
        let said = outcome.stderr.clone() + &self.output;
        let ran_without_it = outcome.ending == Ending::Exited(0) && self.last_seen.is_some();
        if let Some(message) = toolkit::missing(&said).filter(|_| !ran_without_it) {
            return Err(DriveError::MissingToolkit(message));
        }
        outcome.limits = self.limits;
        match (outcome.ending, passed) {
            (Ending::Stopped, Some(limit)) => outcome.ending = Ending::Limit(limit),
            (Ending::Stopped, None) => return Ok(None),
            _ => {}
        }
        Ok(ending_finding(&outcome, 0).map(|mut finding| {
            finding
                .evidence
                .extend(screenshot(self.last_seen.as_deref()));
            finding
        }))
    }
}
