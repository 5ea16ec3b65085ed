//! Drives a windowed program on a private display: starts it, takes steps, and looks at it.
//!
//! A window never says that it has finished drawing, so every wait here is for the screen to
//! stay still, and is measured in the program's own time (see [`Session`]).

pub mod addons;
pub mod controls;
pub mod input;
mod session;
pub mod steps;
pub mod toolkit;
pub mod widgets;

use std::time::{Duration, Instant};

pub use session::Session;

use crate::files::Files;
use crate::judge::Finding;
use crate::message::{Message, message};
use crate::result::Evidence;
use crate::run::display::{Display, DisplayError, Frame, SCREEN};
use crate::run::{Launch, Program, RunError, Runner};
use crate::task::Limits;

const AUTHORITY_FILE: &str = ".Xauthority";
/// The task's time limits apply until the window is ready. Playing it takes longer, and a program
/// that redraws without pause uses the processor all that time.
const SESSION_TIME: Duration = Duration::from_secs(600);
/// The modes in which a program keeps its own timing. In the second, it reports its widgets.
pub const PLAYED: &str = "played";
pub const REPORTED: &str = "reported";
const REPORTS_KB: u64 = 32 << 10;
const CLEARING_TIME: Duration = Duration::from_secs(30);
const OUT_OF_THE_WAY: (i32, i32) = (SCREEN.width - 1, SCREEN.height - 1);

/// Our fault or the machine's, and never the program's.
#[derive(Debug)]
pub enum DriveError {
    Run(RunError),
    /// The machine lacks what the program draws with.
    MissingToolkit(Message),
}

impl DriveError {
    /// A missing toolkit is a verdict on the cases, and anything else an error of the run.
    pub fn into_finding(self) -> Result<Finding, RunError> {
        match self {
            Self::Run(error) => Err(error),
            Self::MissingToolkit(message) => Ok(toolkit::finding(message)),
        }
    }
}

impl From<RunError> for DriveError {
    fn from(error: RunError) -> Self {
        Self::Run(error)
    }
}

impl From<DisplayError> for DriveError {
    fn from(error: DisplayError) -> Self {
        RunError::Machine(error.message()).into()
    }
}

/// A display, on which one program runs at a time.
pub struct Desktop<'a> {
    pub runner: &'a mut Runner,
    pub limits: Limits,
    display: Display,
    /// How Python's launcher adapts the toolkits. Its `toolkits.py` names the modes.
    pub mode: &'static str,
}

impl<'a> Desktop<'a> {
    pub fn start(
        runner: &'a mut Runner,
        limits: Limits,
        mode: &'static str,
    ) -> Result<Self, DriveError> {
        Ok(Self {
            display: Display::start()?,
            runner,
            limits,
            mode,
        })
    }

    /// Starts the program on an empty screen, with `files` laid over its own.
    pub fn launch(
        &mut self,
        program: &Program,
        args: Vec<String>,
        mut files: Files,
    ) -> Result<Session<'_>, DriveError> {
        self.clear()?;
        let env = [
            ("DISPLAY", self.display.name().as_str()),
            ("XAUTHORITY", &format!("{{work}}/{AUTHORITY_FILE}")),
            ("TENTTI_WINDOW", self.mode),
            // There is no sound card, graphics card or desktop to look for.
            ("SDL_AUDIODRIVER", "dummy"),
            ("SDL_FRAMEBUFFER_ACCELERATION", "0"),
            ("NO_AT_BRIDGE", "1"),
            ("_JAVA_AWT_WM_NONREPARENTING", "1"),
        ]
        .map(|(name, value)| (name.to_owned(), value.to_owned()));
        files.insert(AUTHORITY_FILE.to_owned(), self.display.authority().into());
        let names = files
            .keys()
            .chain(program.files().keys())
            .cloned()
            .collect();
        let reports_kb = if self.mode == REPORTED { REPORTS_KB } else { 0 };
        let launch = Launch {
            args,
            files,
            limits: Limits {
                cpu: SESSION_TIME.max(self.limits.cpu),
                wall: SESSION_TIME.max(self.limits.wall),
                output_kb: self.limits.output_kb.saturating_add(reports_kb),
                ..self.limits
            },
            env: env.into(),
            display: Some(self.display.socket()),
            ..Launch::default()
        };
        let running = self.runner.start(program, launch)?;
        Ok(Session::new(running, &self.display, self.limits, names))
    }

    /// Waits until the last program's windows are gone.
    fn clear(&self) -> Result<(), DriveError> {
        self.display.point_at(OUT_OF_THE_WAY)?;
        let deadline = Instant::now() + CLEARING_TIME;
        while !self.display.windows()?.is_empty() {
            if Instant::now() > deadline {
                return Err(RunError::Machine(message!("display-not-cleared")).into());
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(())
    }
}

pub fn screenshot(frame: Option<&Frame>) -> Option<Evidence> {
    Some(Evidence::screenshot(
        message!("caption-screen"),
        &frame?.png()?,
    ))
}
