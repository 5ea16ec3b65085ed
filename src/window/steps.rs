//! Takes the steps that a task or an instructor wrote down.

use std::time::Duration;

use super::{DriveError, Session};
use crate::message::message;
use crate::run::RunError;
use crate::run::display::SCREEN;
use crate::task::{Chord, LaunchAction};

const QUIET: Duration = Duration::from_millis(250);
const LONGEST_SETTLING: Duration = Duration::from_secs(2);
const KEYSTROKE: Duration = Duration::from_millis(5);

/// Takes one step when the program is ready for it. `false` if it never is.
pub fn take(session: &mut Session, action: &LaunchAction) -> Result<bool, DriveError> {
    let is_ready = |session: &Session| match action {
        LaunchAction::Answer(_) => session.wants_a_line(),
        LaunchAction::Wait(_) => true,
        _ => session.top_window().is_some(),
    };
    if !matches!(action, LaunchAction::Answer(_) | LaunchAction::Wait(_)) {
        // The last step may be about to close one window and open another.
        session.settle(SCREEN, QUIET, LONGEST_SETTLING)?;
    }
    let was_ready = is_ready(session);
    while !is_ready(session) {
        if session.has_ended() || session.overdue().is_some() {
            return Ok(false);
        }
        session.look()?;
    }
    if !was_ready && !matches!(action, LaunchAction::Answer(_)) {
        session.settle(SCREEN, QUIET, LONGEST_SETTLING)?;
    }
    act(session, action)?;
    Ok(true)
}

/// Takes one step at once.
pub fn act(session: &mut Session, action: &LaunchAction) -> Result<(), DriveError> {
    match action {
        LaunchAction::Answer(line) => session.answer(line)?,
        LaunchAction::Wait(time) => session.pause(*time)?,
        LaunchAction::Type(text) => {
            // A file dialog may open in any folder.
            let full_path = session
                .path_of(text)
                .filter(|_| session.shows_file_dialog());
            session.focus()?;
            for key in full_path.as_ref().unwrap_or(text).chars() {
                session.press(&[key.into()], KEYSTROKE.min(session.hold))?;
            }
        }
        LaunchAction::Press(keys) => {
            let Chord(keys) = (keys.parse::<Chord>())
                .map_err(|_| RunError::Machine(message!("window-unknown-key", keys)))?;
            session.press_in_top_window(&keys)?;
        }
        LaunchAction::Click(right, down) => {
            // Tk takes the keyboard when the pointer enters, unless it has it, and drops it when
            // the pointer leaves. A menu would close if it lost the keyboard.
            if !session.shows_menu() {
                session.focus()?;
            }
            let corner = session
                .top_window()
                .map(|window| window.area)
                .unwrap_or_default();
            session.click_and_leave((corner.x + i32::from(*right), corner.y + i32::from(*down)))?;
        }
    }
    session.restart_limits();
    Ok(())
}
