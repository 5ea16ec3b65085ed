//! Starts the program, and takes a case's steps when it is ready for them.

use std::time::Duration;

use super::viewer::Viewer;
use super::{Setup, Step};
use crate::judge::{Clock, Finding, text_evidence};
use crate::message::{Message, message};
use crate::result::{Evidence, Verdict};
use crate::run::{Program, Runner};
use crate::task::{LaunchAction, Limits};
use crate::window::{Desktop, DriveError, addons};

const SHORTEST_PATIENCE: Duration = Duration::from_secs(3);
/// A picture may keep changing for this many wall limits.
const DRAWING_LIMITS: u32 = 3;
const QUIET_BEFORE_FIRST_STEP: Duration = Duration::from_millis(700);
const QUIET_BEFORE_STEP: Duration = Duration::from_millis(200);

/// What a case is after. The Python launcher's `toolkits.py` takes these names.
#[derive(Clone, Copy, PartialEq)]
pub enum Interest {
    Picture,
    /// Motion from the first moment.
    Start,
    /// Motion after a wait.
    Motion,
    /// Motion after a key or a click.
    Steered,
}

/// One program on one display.
pub struct Stage<'a> {
    desktop: Desktop<'a>,
    program: Program,
    setup: &'a Setup,
    interest: Interest,
    /// Multiplies the time for which keys stay down.
    pub stretch: u32,
}

/// One start of the program.
pub struct Run<'a> {
    pub viewer: Viewer<'a>,
    pub setup: &'a Setup,
    interest: Interest,
    stretch: u32,
}

impl<'a> Stage<'a> {
    pub fn new(
        runner: &'a mut Runner,
        program: &'a Program,
        setup: &'a Setup,
        interest: Interest,
        limits: Limits,
    ) -> Result<Self, DriveError> {
        let mode = match interest {
            Interest::Picture => "picture",
            Interest::Start => "start",
            Interest::Motion => "motion",
            Interest::Steered => "steered",
        };
        Ok(Self {
            program: addons::silenced(runner, program)?,
            desktop: Desktop::start(runner, limits, mode)?,
            setup,
            interest,
            stretch: 1,
        })
    }

    /// Starts the program for `judge`. A crash outranks what that finds.
    pub fn play(
        &mut self,
        judge: impl FnOnce(&mut Run) -> Result<Finding, DriveError>,
    ) -> Result<Finding, DriveError> {
        let setup = self.setup;
        let session =
            (self.desktop).launch(&self.program, setup.args.clone(), setup.files.clone())?;
        let mut run = Run {
            viewer: Viewer::new(session, setup),
            setup,
            interest: self.interest,
            stretch: self.stretch,
        };
        let mut finding = judge(&mut run)?;
        let viewer = &mut run.viewer;
        if let Some(failure) = viewer.session.finish(None)? {
            return Ok(failure.after(given(setup)));
        }
        if finding.verdict == Verdict::Passed && finding.evidence.is_empty() {
            return Ok(finding);
        }
        if viewer.lacks_a_line && finding.verdict == Verdict::WrongOutput {
            finding.add(message!("window-waits-for-a-line"));
        }
        // Tk and Swing print a handler's exception, and go on.
        let errors = text_evidence(message!("label-error-output"), viewer.session.output().1);
        Ok(finding.after(given(setup)).with(errors))
    }
}

impl Run<'_> {
    /// How long a program may show nothing new before that is taken for its answer.
    pub fn patience(&self) -> Duration {
        let computing = self.viewer.session.limits.cpu;
        SHORTEST_PATIENCE.max(computing.saturating_add(Duration::from_secs(1)))
    }

    pub fn drawing_time(&self) -> Duration {
        self.viewer
            .session
            .limits
            .wall
            .saturating_mul(DRAWING_LIMITS)
    }

    /// Calls `before` with the number of each step when the program is ready for it. Returns why
    /// there is no window, if there is none.
    pub fn take_steps(
        &mut self,
        mut before: impl FnMut(usize, &mut Viewer),
    ) -> Result<Option<Finding>, DriveError> {
        let mut is_first = true;
        for (index, step) in self.setup.steps.iter().enumerate() {
            if !matches!(step, Step::Act(LaunchAction::Answer(_), _))
                && let Some(absence) = self.await_window()?
            {
                return Ok(Some(absence));
            }
            if step.is_input() {
                self.await_readiness(std::mem::take(&mut is_first))?;
            }
            before(index, &mut self.viewer);
            step.take(&mut self.viewer, self.stretch)?;
            self.viewer.expect_change();
        }
        self.await_window()
    }

    fn await_window(&mut self) -> Result<Option<Finding>, DriveError> {
        let viewer = &mut self.viewer;
        let wall = viewer.session.limits.wall;
        // A toolkit may open the window in one thread while another reads a line.
        let is_late = viewer.watch(wall, |viewer| viewer.shown.is_none())?;
        Ok(Some(match (&viewer.shown, is_late) {
            (Some(_), _) => return Ok(None),
            _ if viewer.lacks_a_line => {
                Finding::new(Verdict::WaitingForInput, message!("asked-again"))
            }
            (None, true) => {
                let message = message!("window-never-opens", seconds = wall.as_secs_f64());
                timed_out(message)
            }
            (None, false) => Finding::new(Verdict::WrongOutput, message!("window-ends-without")),
        }))
    }

    /// A key that comes before its handler is lost.
    fn await_readiness(&mut self, is_first: bool) -> Result<(), DriveError> {
        let (patience, wall) = (self.patience(), self.viewer.session.limits.wall);
        let viewer = &mut self.viewer;
        let quiet = match is_first {
            true => QUIET_BEFORE_FIRST_STEP,
            false => QUIET_BEFORE_STEP,
        };
        if is_first && (viewer.picture()).is_some_and(|one| one.is_blank(&self.setup.rules)) {
            let changes = viewer.changes_seen;
            viewer.watch(patience, |viewer| viewer.changes_seen == changes)?;
        }
        // What is meant to move never comes to rest.
        let most = match self.interest {
            Interest::Picture if is_first => wall,
            Interest::Picture => patience,
            _ => quiet,
        };
        (viewer.watch(most, |viewer| viewer.stillness() < quiet)).map(drop)
    }
}

pub fn timed_out(message: Message) -> Finding {
    Finding {
        timed_out: Some(Clock::Wall),
        ..Finding::new(Verdict::Timeout, message)
    }
}

fn given(setup: &Setup) -> impl Iterator<Item = Evidence> {
    let words = shlex::try_join(setup.args.iter().map(String::as_str)).unwrap_or_default();
    let steps: Vec<_> = setup.steps.iter().map(Step::to_string).collect();
    let texts = [
        text_evidence(message!("label-arguments"), &words),
        text_evidence(message!("label-input"), &setup.input.join("\n")),
        text_evidence(message!("label-window-steps"), &steps.join("\n")),
    ];
    texts.into_iter().flatten()
}
