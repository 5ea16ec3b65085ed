//! What to say of a program that showed no board.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::explore::Exploration;
use super::launcher::{Launcher, Setup};
use super::script::{Step, shortened, written};
use super::watch::{Stage, View};
use crate::files::stays_inside;
use crate::judge::{Finding, text_evidence};
use crate::kind::sliding::interface::{fault, finding};
use crate::kind::sliding::terminal::excerpt;
use crate::kind::sliding::window::locate::Reading;
use crate::message::{Message, message};
use crate::result::{Evidence, Verdict};
use crate::run::display::Frame;
use crate::window::{DriveError, Session, screenshot};

const MOST_SCREENS: usize = 6;
/// Later steps are only the search's groping.
const MOST_STEPS_SHOWN: usize = 16;

/// Errors that come of how a program was started, or of its being written for another system.
static NOT_ITS_FAULT: LazyLock<Regex> = LazyLock::new(|| {
    let marks = concat!(
        // A sentence about our picture, and not a mere echo of the arguments.
        r"(?i)\w.*picture\.jpg|picture\.jpg.*[a-z]|",
        "argv|usage|no such file|(file|directory)notfound|IOException|EOFError|TclError|",
        r"pygame\.error|MissingManifestResource|windll|winsound|win32|msvcrt|",
        "'Tkinter'|tkMessageBox|ANTIALIAS",
    );
    Regex::new(marks).expect("the pattern is valid")
});

/// Ends the program, and says why this launch gave no board.
pub fn of_launch(session: &mut Session, view: &View) -> Result<Finding, DriveError> {
    let (has_ended, asks, last_seen) = (
        session.has_ended(),
        session.wants_a_line(),
        session.last_seen(),
    );
    let is_tiny = session.display.has_tiny_window()?;
    let ending = session.finish(session.overdue())?;
    let (printed, errors) = session.output();
    let (reason, message) = match (view.stage, &view.reading) {
        _ if has_ended => return Ok(ended(ending, last_seen.as_deref(), session.output())),
        (Stage::NoWindow, _) if asks => (
            "the program asks for input before it opens a window",
            message!("sliding-asks-before-window"),
        ),
        (Stage::NoWindow, _) if is_tiny => ("a tiny window", message!("sliding-tiny-window")),
        (Stage::NoWindow, _) if last_seen.is_some() => {
            ("the window closed", message!("sliding-window-closed"))
        }
        (Stage::NoWindow, _) if session.thrown().is_some() => (
            "an error and no window",
            message!("sliding-error-without-window"),
        ),
        (Stage::NoWindow, _) => return Ok(ended(ending, None, session.output())),
        _ if view.is_too_small() => {
            let size = view.size().map(|size| size.to_string()).unwrap_or_default();
            ("too small", message!("sliding-too-small", size))
        }
        (Stage::Unshuffled, _) => (
            "the picture is not shuffled, by any key or button that was tried",
            message!("sliding-never-shuffled"),
        ),
        (stage, _) if stage.is_dealt() => ("another size", message!("sliding-other-size")),
        (_, Reading::Nothing) => (
            "the window shows no part of the picture",
            message!("sliding-no-picture"),
        ),
        (Stage::NoBoard, Reading::Grid(_)) if view.board().is_some() => (
            "the board never stops changing",
            message!("sliding-restless-board"),
        ),
        _ => (
            "parts of the picture are on the screen, but no board can be made out",
            message!("sliding-unclear-board"),
        ),
    };
    let evidence = [
        excerpt(printed),
        text_evidence(message!("caption-errors-in-window"), errors),
        screenshot(last_seen.as_deref()),
    ];
    let message = message.then(message!("sliding-needs-steps"));
    Ok(finding(
        Verdict::NeedsReview,
        reason,
        message,
        evidence.into_iter().flatten(),
    ))
}

fn ended(
    ending: Option<Finding>,
    last_seen: Option<&Frame>,
    (printed, errors): (&str, &str),
) -> Finding {
    let mut finding = ending.unwrap_or_else(|| {
        fault(
            "no window",
            message!("sliding-ended-before-game"),
            text_evidence(message!("caption-errors-in-window"), errors)
                .into_iter()
                .chain(screenshot(last_seen)),
        )
    });
    finding.add(message!("sliding-needs-steps"));
    finding.after(excerpt(printed))
}

/// The launches that looked for a board in vain.
#[derive(Default)]
pub struct Attempts {
    count: usize,
    /// The first one's finding, or the doubt of the one that got furthest.
    finding: Option<Finding>,
    /// The program may well work when it is started in its own way.
    is_doubtful: bool,
    /// It has an error that no way of starting would mend.
    is_broken: bool,
    screens: Vec<(Arc<Frame>, Message)>,
    /// The arguments and steps that got furthest.
    furthest: Option<(bool, String, Vec<Step>)>,
}

impl Attempts {
    pub fn add(
        &mut self,
        session: &mut Session,
        setup: &Setup,
        exploration: &Exploration,
    ) -> Result<(), DriveError> {
        self.count += 1;
        let caption = match setup.replaced.is_empty() {
            true => message!(
                "caption-attempt",
                number = self.count,
                args = setup.written_arguments()
            ),
            false => message!(
                "caption-attempt-replacing",
                number = self.count,
                args = setup.written_arguments()
            ),
        };
        for screen in [exploration.first_screen.clone(), session.last_seen()]
            .into_iter()
            .flatten()
        {
            if self.screens.len() < MOST_SCREENS
                && !self
                    .screens
                    .iter()
                    .any(|(known, _)| known.resembles(&screen))
            {
                self.screens.push((screen, caption.clone()));
            }
        }
        let found = of_launch(session, &exploration.view)?;
        if self.count == 1 {
            let (printed, errors) = session.output();
            self.is_doubtful = NOT_ITS_FAULT.is_match(printed) || NOT_ITS_FAULT.is_match(errors);
            self.is_broken = exploration.script.is_empty()
                && (found.reason == "NameError" || found.verdict == Verdict::Timeout);
        }
        self.is_doubtful |= !exploration.script.is_empty();
        let is_furthest = (self.furthest.as_ref())
            .is_none_or(|(saw_picture, ..)| exploration.saw_picture && !saw_picture);
        if is_furthest {
            self.furthest = Some((
                exploration.saw_picture,
                setup.written_arguments(),
                shortened(&exploration.script),
            ));
        }
        let is_doubt = |finding: &Finding| finding.verdict == Verdict::NeedsReview;
        if self
            .finding
            .as_ref()
            .is_none_or(|kept| is_doubt(&found) && (is_furthest || !is_doubt(kept)))
        {
            self.finding = Some(found);
        }
        Ok(())
    }

    /// `None` if the program is at fault however it is started.
    pub fn into_review(self, launcher: &Launcher) -> Option<Finding> {
        let mut finding = self.finding?;
        let entry = &launcher.entry;
        if finding.verdict != Verdict::NeedsReview {
            let has_own_way = !launcher.is_instructed()
                && (!entry.pictures.is_empty()
                    || entry.has_file_dialog()
                    || entry.loads_own_pictures());
            if self.is_broken || !(self.is_doubtful || has_own_way) {
                return None;
            }
            finding = Finding {
                verdict: Verdict::NeedsReview,
                timed_out: None,
                ..finding
            };
        }
        finding
            .evidence
            .retain(|evidence| !matches!(evidence, Evidence::Screenshot { .. }));
        let screens = self
            .screens
            .into_iter()
            .filter_map(|(screen, caption)| Some(Evidence::screenshot(caption, &screen.png()?)));
        let mut names: Vec<_> = entry
            .pictures
            .iter()
            .map(|picture| picture.path.as_str())
            .collect();
        names.dedup();
        let pictures = text_evidence(message!("caption-pictures-found"), &names.join("\n"));
        let block = self
            .furthest
            .filter(|_| !launcher.is_instructed())
            .map(|(_, args, steps)| {
                // With no `picture`, all of the entry's own are replaced.
                let picture = match &entry.pictures[..] {
                    [] => Some(&entry.offered),
                    [only] => Some(only).filter(|only| only.is_whole() && stays_inside(&only.path)),
                    _ => None,
                };
                let picture =
                    picture.map(|one| format!("picture = {}\n", toml::Value::from(&*one.path)));
                let picture = picture.unwrap_or_default();
                let steps: String = written(&steps)
                    .into_iter()
                    .take(MOST_STEPS_SHOWN)
                    .map(|(action, words)| match words {
                        Some(words) => format!("    {action},  # {words}\n"),
                        None => format!("    {action},\n"),
                    })
                    .collect();

                let keys =
                    format!("{picture}args = {args}\nsizes = [\"3x3\"]\nsteps = [\n{steps}]");
                Evidence::text(message!("caption-launch-block"), keys)
            });
        Some(finding.with(screens.chain(pictures).chain(block)))
    }
}
