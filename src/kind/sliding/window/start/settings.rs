//! Finds the controls that may choose the size: radio buttons, lists, menus, buttons and keys.
//!
//! One whose words do not tell is clicked once, to see what kind it is. The caller then starts a game with each choice, and reads the size from the board.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::Starter;
use super::choices::Choice;
use super::labels::{Controls, Label};
use super::script::{Placeholders, Step, top_id};
use super::watch::{INTRO, LONG, View, Watch};
use crate::kind::sliding::window::meaning::Meaning;
use crate::puzzle::Size;
use crate::run::display::Frame;
use crate::task::LaunchAction;
use crate::window::widgets::Kind;
use crate::window::{DriveError, Session};

const QUIET: Duration = Duration::from_millis(200);
const SIZE_KEYS: [&str; 3] = ["4", "5", "3"];
/// A list of sizes begins at 2 or 3.
const MOST_ITEMS: usize = 5;

#[derive(Default)]
pub struct Settings {
    /// The steps that make each choice. The choices of one control lie together.
    pub choices: Vec<Vec<Step>>,
    /// A click that deals a new board, which a choice made during a game may need.
    pub restart: Option<Step>,
}

enum Effect {
    None,
    /// A little changed, as when a radio button is chosen.
    Marked,
    /// A menu or a list opened, with the steps to each item.
    Listed(Vec<Vec<Step>>),
    /// The same window shows something else.
    Redrawn,
    Dialog(u32),
    /// Any other window opened or closed.
    OtherWindow,
}

/// The places in `script` where a setting may be chosen: before each screen is left, from the last
/// to the first, and then during the game.
pub fn places(script: &[Step]) -> Vec<usize> {
    let mut seen: Vec<&Frame> = Vec::new();
    let mut places = Vec::new();
    for (index, step) in script.iter().enumerate().rev() {
        if let Some(screen) = step.before.as_deref()
            && !step.is_in_menu
            && !step.gives_text()
            && !seen.iter().any(|known| is_same_screen(known, screen))
        {
            seen.push(screen);
            places.push(index);
        }
    }
    places.push(script.len());
    places
}

impl Starter<'_> {
    /// What can be chosen on the screen that the first `place` steps of `script` lead to.
    pub(super) fn settings(
        &mut self,
        script: &[Step],
        place: usize,
        numbers: Size,
    ) -> Result<Settings, DriveError> {
        let is_in_game = place == script.len();
        let placeholders = self.launcher.placeholders(numbers);
        let is_reported = self.launcher.entry.handles_events();
        if is_reported {
            self.launcher.ask_for_reports()?;
        }
        let named_keys = self.launcher.entry.keys();
        let mut settings = Settings::default();
        let mut untried: Option<VecDeque<Choice>> = None;
        while untried.as_ref().is_none_or(|rest| !rest.is_empty()) && self.has_time_for_sizes() {
            let mut beginning = script[..place].to_vec();
            // A step without actions only waits for its screen.
            beginning.extend(script.get(place).map(|next| Step {
                actions: Vec::new(),
                ..next.clone()
            }));
            let mut session = (self.launcher).replay(
                &self.setup,
                numbers,
                &mut beginning,
                self.needs_long_presses,
            )?;
            let patience = if is_in_game { INTRO } else { QUIET };
            let view = self
                .watcher
                .watch(&mut session, &Watch::new(numbers, patience))?;
            // A board may be read before the toolkit has reported its widgets.
            session.come_to_rest(QUIET)?;
            if is_reported {
                session.await_widgets(LONG)?;
            }
            let Some(front) = session.front() else {
                break;
            };
            let controls = Controls::of(&session, &front, &view);
            let untried = untried.get_or_insert_with(|| {
                let mut labels = controls.labels.clone();
                labels.retain(|label| {
                    controls.is_likely(label)
                        && (may_set_size(label) || is_in_game && label.deals())
                });
                // Beside the sizes themselves, the rest are captions.
                if labels
                    .iter()
                    .any(|label| label.cells().is_some() && label.means(Meaning::Size))
                {
                    labels.retain(|label| {
                        label.cells().is_some() || label.deals() || label.is_menu()
                    });
                } else if labels
                    .iter()
                    .any(|label| label.means(Meaning::Size) && label.kind != Some(Kind::Drawn))
                {
                    labels.retain(|label| label.means(Meaning::Size) || label.deals());
                }
                labels.sort_by_key(|label| {
                    label.rank(&[
                        Meaning::Size,
                        Meaning::Shuffle,
                        Meaning::Start,
                        Meaning::Unknown,
                    ])
                });
                let clicks = labels.into_iter().map(Choice::Click);
                let keys = SIZE_KEYS.into_iter().filter(|key| {
                    is_in_game && (named_keys.contains(key) || !controls.has_buttons)
                });
                let keys = keys.map(Choice::Press);
                // The menu that deals may hold the sizes too.
                let is_next = |choice: &Choice| {
                    !choice.label().is_some_and(Label::is_menu)
                        && (script.get(place)).is_some_and(|next| next.actions == choice.actions())
                };
                clicks.filter(|click| !is_next(click)).chain(keys).collect()
            });
            while let Some(choice) = untried.pop_front() {
                let step = Step {
                    before: session.front().map(Arc::new),
                    is_in_new_window: (script.get(place)).is_some_and(|next| next.is_in_new_window),
                    ..choice.step()
                };
                let label = choice.label();
                if label.is_some_and(|label| label.means(Meaning::Size) && !label.is_menu()) {
                    settings.choices.push(vec![step]);
                    continue;
                } else if label.is_some_and(Label::deals) {
                    settings.restart.get_or_insert(step);
                    continue;
                }
                let has_fellows = label.is_some_and(|label| controls.like(label).next().is_some());
                match effect(&mut session, &step, &placeholders, &controls.labels)? {
                    Effect::Marked if has_fellows => settings.choices.push(vec![step]),
                    Effect::None | Effect::Marked => {}
                    Effect::Listed(items) => {
                        let choices = items
                            .into_iter()
                            .map(|rest| [vec![step.clone()], rest].concat());
                        settings.choices.extend(choices);
                        let escape = Step::new(vec![LaunchAction::Press("Escape".into())]);
                        escape.take(&mut session, &placeholders)?;
                        session.come_to_rest(QUIET)?;
                        if !session.front().is_some_and(|now| now.resembles(&front)) {
                            break;
                        }
                    }
                    Effect::Redrawn if is_in_game => {
                        let now = self
                            .watcher
                            .watch(&mut session, &Watch::new(numbers, QUIET))?;
                        if now.size() != view.size() {
                            settings.choices.insert(0, vec![step]);
                        } else if now.stage.is_dealt() {
                            settings.restart.get_or_insert(step);
                            continue;
                        }
                        break;
                    }
                    Effect::Dialog(dialog) => {
                        session.dismiss(dialog)?;
                        session.come_to_rest(QUIET)?;
                        if !session.front().is_some_and(|now| now.resembles(&front)) {
                            break;
                        }
                    }
                    Effect::Redrawn | Effect::OtherWindow => break,
                }
            }
            self.time_on_sizes += session.time;
        }
        Ok(settings)
    }
}

/// Takes the step. `labels` are those that the screen had.
fn effect(
    session: &mut Session,
    step: &Step,
    placeholders: &Placeholders,
    labels: &[Label],
) -> Result<Effect, DriveError> {
    let (window, count) = (top_id(session), session.windows.len());
    step.take(session, placeholders)?;
    session.come_to_rest(QUIET)?;
    let (Some(before), Some(after)) = (step.before.as_deref(), session.front()) else {
        return Ok(Effect::OtherWindow);
    };
    if session.has_ended() || top_id(session) != window {
        let dialog = session
            .top_window()
            .filter(|top| top.is_dialog && session.windows.len() > count);
        return Ok(dialog.map_or(Effect::OtherWindow, |dialog| Effect::Dialog(dialog.id)));
    }
    if *before == after {
        return Ok(Effect::None);
    }
    let is_menu = |label: &Label| label.is_menu() && label.words == step.words;
    let is_in_menu = session.shows_menu() || labels.iter().any(is_menu);
    if !is_in_menu && !is_same_screen(before, &after) {
        return Ok(Effect::Redrawn);
    }
    // Swing draws a list into its window, and over the board.
    let mut items = Controls::of(session, &after, &View::NOTHING).labels;
    let is_changed = |item: &Label| {
        (before.cropped(item.area).zip(after.cropped(item.area)))
            .is_some_and(|(old, new)| old != new)
    };
    let is_new = |item: &Label| match item.kind {
        None => !labels.iter().any(|label| label.area.overlaps(item.area)) && is_changed(item),
        Some(_) => !labels.contains(item),
    };
    items.retain(|item| session.shows_menu() || is_new(item));
    if items.iter().any(|item| item.kind.is_some()) {
        items.retain(|item| item.kind.is_some() && may_set_size(item));
    }
    // Under a title such as "Level", an unknown word names a level too.
    let lists_sizes = step
        .words
        .first()
        .is_some_and(|title| Meaning::of(title) == Meaning::Size);
    if !lists_sizes && items.iter().any(|item| item.means(Meaning::Size)) {
        items.retain(|item| item.means(Meaning::Size));
    }
    if !is_in_menu && items.len() < 2 {
        return Ok(Effect::Marked);
    }
    let after = Arc::new(after);
    let mut choices = Vec::new();
    for item in items.into_iter().take(MOST_ITEMS) {
        let step = Step {
            before: Some(after.clone()),
            is_in_menu: true,
            ..Choice::Click(item.clone()).step()
        };
        if !item.is_menu() {
            choices.push(vec![step]);
        } else if choices.is_empty()
            && let Effect::Listed(inner) = effect(session, &step, placeholders, &[item])?
        {
            choices.extend(
                inner
                    .into_iter()
                    .map(|rest| [vec![step.clone()], rest].concat()),
            );
        }
    }
    Ok(Effect::Listed(choices))
}

fn may_set_size(label: &Label) -> bool {
    // The words of a menu's own title, or of its other items, may be unknown too.
    let unknown = label
        .meanings
        .iter()
        .filter(|&&one| one == Meaning::Unknown);
    label.means(Meaning::Size) || 2 * unknown.count() > label.meanings.len()
}

fn is_same_screen(one: &Frame, other: &Frame) -> bool {
    let eighth = (one.area.width * one.area.height / 8) as usize;
    one.area == other.area && one.differences(other).nth(eighth).is_none()
}
