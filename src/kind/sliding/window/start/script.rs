//! Steps that led to a board once, and are taken again at each launch.

use std::sync::Arc;
use std::time::Duration;

use super::choices::{Choice, click};
use super::labels::DEALING;
use super::watch::Stage;
use crate::kind::sliding::window::meaning::Meaning;
use crate::puzzle::Size;
use crate::run::display::{Area, Frame};
use crate::task::LaunchAction;
use crate::window::input::LONG_PRESS;
use crate::window::widgets::Kind;
use crate::window::{DriveError, Session, steps};

/// Stands for the code that a login shows.
pub const CODE: &str = "{code}";
/// Long enough for a program that handles events. One that polls may need more.
pub const QUICK_PRESS: Duration = Duration::from_millis(30);
/// How long a window is given to look as it did before, at first and if it seldom does.
const PATIENCE: [Duration; 2] = [Duration::from_millis(1500), Duration::from_millis(400)];
/// The same for a window of another size, which may be a title that goes by itself.
const PATIENCE_AT_OTHER_SIZE: Duration = Duration::from_secs(4);
/// The same once the widget that is to be clicked is there.
const PATIENCE_WITH_WIDGET: Duration = Duration::from_millis(250);

/// How far from the place where a list is clicked it shows its value.
const LIST_REACH: i32 = 40;
const LONGEST_WORDS: usize = 40;

/// Fills in `{picture}`, `{rows}` and `{cols}`.
pub struct Placeholders {
    pub picture: String,
    pub numbers: Size,
}

impl Placeholders {
    pub fn fill(&self, text: &str) -> String {
        text.replace("{rows}", &self.numbers.rows.to_string())
            .replace("{cols}", &self.numbers.cols.to_string())
            .replace("{picture}", &self.picture)
    }
}

/// What tells a screen from others, whatever moves on it: the stage of its game, and its words.
pub type Wording = Option<(Stage, Vec<String>)>;

pub fn wording(session: &Session, stage: Stage) -> Wording {
    let texts = session
        .widgets()
        .into_iter()
        .filter_map(|widget| widget.words.into_iter().next());
    let mut words: Vec<_> = texts
        .map(|text| text.replace(|c: char| !c.is_alphabetic(), ""))
        .collect();
    words.retain(|word| !word.is_empty());
    words.sort();
    (!words.is_empty()).then_some((stage, words))
}

#[derive(Clone)]
pub struct Step {
    /// With their placeholders not yet filled in.
    pub actions: Vec<LaunchAction>,
    /// The window or menu that it was taken on. `None` for an answer on standard input.
    pub before: Option<Arc<Frame>>,
    pub wording: Wording,
    /// That window came after the step before.
    pub is_in_new_window: bool,
    pub is_in_menu: bool,
    pub is_setting: bool,
    /// Those of the widget that it clicks, which may lie elsewhere beside another board.
    pub words: Vec<String>,
    /// For one of several like buttons or keys, the others.
    pub alternatives: Vec<Choice>,
    /// How often the window has not looked as `before`.
    pub misses: usize,
}

impl Step {
    pub fn new(actions: Vec<LaunchAction>) -> Self {
        Self {
            actions,
            before: None,
            wording: None,
            is_in_new_window: false,
            is_in_menu: false,
            is_setting: false,
            words: Vec::new(),
            alternatives: Vec::new(),
            misses: 0,
        }
    }

    /// What is typed or answered counts even if the screen does not show it.
    pub fn gives_text(&self) -> bool {
        self.texts().next().is_some()
    }

    /// Whether it may have hit a tile, or moved one by a key.
    pub fn may_slide(&self) -> bool {
        !self.gives_text() && !DEALING.contains(&Meaning::of_first(&self.words))
    }

    pub fn presses_a_key(&self) -> bool {
        matches!(self.actions[..], [LaunchAction::Press(_)])
    }

    pub fn window_size(&self) -> Option<Area> {
        self.before.as_ref().map(|window| window.area)
    }

    pub fn gives(&self, placeholder: &str) -> bool {
        self.texts().any(|text| text.contains(placeholder))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.actions.iter().filter_map(|action| match action {
            LaunchAction::Answer(text) | LaunchAction::Type(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn take(
        &self,
        session: &mut Session,
        placeholders: &Placeholders,
    ) -> Result<(), DriveError> {
        // Text goes to a toolkit's own fields, which need no long presses.
        let hold = session.hold;
        if self.gives_text() {
            session.hold = hold.saturating_sub(LONG_PRESS - QUICK_PRESS / 2);
        }
        for action in &self.actions {
            let action = &with_code(session, &action.filled(|text| placeholders.fill(text)));
            steps::act(session, action)?;
            // A busy toolkit may give the next keys to the field that it had.
            if self.gives_text() && matches!(action, LaunchAction::Click(..)) {
                session.come_to_rest(2 * QUICK_PRESS)?;
            }
        }
        session.hold = hold;
        Ok(())
    }

    /// Where the one widget with the step's words is now, from the corner of the top window.
    fn target(&self, session: &Session) -> Option<Area> {
        let mut widgets = session.widgets();
        widgets.retain(|widget| widget.kind != Kind::Text && widget.words == self.words);
        let top = session.top_window()?.area;
        (widgets.len() == 1 && self.actions.len() == 1)
            .then(|| widgets[0].area.moved(-top.x, -top.y))
    }

    /// Waits until the program looks as it did. `false` if it ends, runs out of time, or
    /// opens no window where it did.
    fn await_turn(
        &mut self,
        session: &mut Session,
        last_window: Option<u32>,
    ) -> Result<bool, DriveError> {
        let mut shown = None;
        loop {
            session.look()?;
            if session.has_ended() || session.overdue().is_some() {
                return Ok(false);
            }
            let Some(before) = &self.before else {
                match session.wants_a_line() {
                    true => return Ok(true),
                    false => continue,
                }
            };
            let Some(front) = session.front() else {
                continue;
            };
            let is_stale = self.is_in_new_window && top_id(session) == last_window;
            if !is_stale && front.resembles(before) {
                return Ok(true);
            }
            let target = self.target(session).filter(|_| !is_stale);
            // A widget may slide into its place.
            let since = shown
                .filter(|(places, _)| *places == (front.area, target))
                .map_or(session.time, |(_, since)| since);
            shown = Some(((front.area, target), since));
            let is_expected = !is_stale && front.area == before.area;
            let is_hurried = last_window.is_some() && session.hold == QUICK_PRESS;
            let patience = if target.is_some() {
                PATIENCE_WITH_WIDGET
            } else if last_window.is_none() && self.misses == 0 && !self.words.is_empty() {
                PATIENCE_AT_OTHER_SIZE
            } else if is_expected || is_hurried {
                PATIENCE[usize::from(self.misses > 1)]
            } else {
                PATIENCE_AT_OTHER_SIZE
            };
            if session.time - since >= patience {
                if is_stale && is_hurried {
                    return Ok(false);
                }
                self.actions = target.map_or(self.actions.clone(), |area| vec![click(area)]);
                (self.before, self.misses) = (Some(Arc::new(front)), self.misses + 1);
                return Ok(true);
            }
        }
    }
}

/// Takes one of the instructor's steps. `false` if the program never gets ready for it.
pub fn take_given(session: &mut Session, action: &LaunchAction) -> Result<bool, DriveError> {
    steps::take(session, &with_code(session, action))
}

/// Fills in `{code}`, which differs from launch to launch.
fn with_code(session: &Session, action: &LaunchAction) -> LaunchAction {
    action.filled(|text| match text {
        CODE => shown_code(session),
        _ => text.to_owned(),
    })
}

/// The letters beside the last field, which a login wants to have typed into it.
fn shown_code(session: &Session) -> String {
    let widgets = session.widgets();
    let fields = widgets.iter().filter(|widget| widget.kind == Kind::Field);
    let field = fields.map(|field| field.area).max_by_key(|area| area.y);
    let beside = field
        .map(|area| area.moved(area.width, 0))
        .unwrap_or_default();
    let near = widgets
        .iter()
        .filter(|widget| widget.kind != Kind::Field && widget.area.overlaps(beside));
    near.filter_map(|widget| widget.words.first().cloned())
        .next()
        .unwrap_or_default()
}

pub fn top_id(session: &Session) -> Option<u32> {
    session.top_window().map(|window| window.id)
}

pub fn actions(script: &[Step]) -> Vec<LaunchAction> {
    script
        .iter()
        .flat_map(|step| step.actions.clone())
        .collect()
}

/// Each action as it is written in TOML, with the quoted words of the control that it clicks.
pub fn written(script: &[Step]) -> Vec<(String, Option<String>)> {
    let of_step = |step: &Step| {
        let words = step.words.iter().find(|words| !words.is_empty());
        let words = words.map(|words| String::from_iter(words.chars().take(LONGEST_WORDS)));
        // Its line breaks must not end a comment.
        let quoted = words.map(|words| format!("{words:?}"));
        Vec::from_iter((step.actions.iter()).map(|action| (action.to_string(), quoted.clone())))
    };
    script.iter().flat_map(of_step).collect()
}

pub fn replay(
    session: &mut Session,
    script: &mut [Step],
    placeholders: &Placeholders,
) -> Result<(), DriveError> {
    let mut last_window = None;
    for step in script {
        if !step.await_turn(session, last_window)? {
            break;
        }
        last_window = top_id(session);
        step.take(session, placeholders)?;
    }
    Ok(())
}

pub fn shortened(script: &[Step]) -> Vec<Step> {
    without_detours(script, looks_alike)
}

/// The way from screen to screen. It may lack a step that changes only the pixels of one.
pub fn route(script: &[Step]) -> Vec<Step> {
    without_detours(script, |one, other| {
        one.wording.is_some() && one.wording == other.wording || looks_alike(one, other)
    })
}

fn looks_alike(one: &Step, other: &Step) -> bool {
    (one.before.as_ref().zip(other.before.as_ref()))
        .is_some_and(|(one, other)| one.resembles(other))
}

/// The steps less each detour that gave no new text or setting, and came back to where it began.
fn without_detours(script: &[Step], is_same_place: fn(&Step, &Step) -> bool) -> Vec<Step> {
    let mut short: Vec<Step> = Vec::new();
    for step in script {
        let mut step = step.clone();
        let gives_new_text = |&index: &usize| {
            let had_picture = short[..index].iter().any(|one| one.gives("{picture}"));
            short[index].is_setting
                || (short[index].texts()).any(|text| text != "{picture}" || !had_picture)
        };
        let first_free = ((0..short.len()).rfind(gives_new_text)).map_or(0, |last| last + 1);
        // A list shows what was chosen from it, if only by one digit.
        let has_chosen = |pair: &[Step]| {
            let (Some(&LaunchAction::Click(x, y)), Some(then), Some(now)) =
                (pair[0].actions.first(), &pair[0].before, &step.before)
            else {
                return false;
            };
            let around = Area::pixel(x.into(), y.into()).grown(LIST_REACH);
            pair[1].is_in_menu
                && !pair[0].is_in_menu
                && pair[1].actions != [LaunchAction::Press("Escape".into())]
                && then.cropped(around) != now.cropped(around)
        };
        let is_detour = |&start: &usize| {
            is_same_place(&short[start], &step) && !short[start..].windows(2).any(has_chosen)
        };
        if let Some(start) = (first_free..short.len()).find(is_detour) {
            step.is_in_new_window = short[start].is_in_new_window;
            short.truncate(start);
        }
        short.push(step);
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;
    use LaunchAction::{Click, Type};

    #[test]
    fn choosing_the_picture_a_second_time_is_a_detour() {
        let on = |shade: u8, action: LaunchAction| Step {
            before: Frame::new(
                Area {
                    x: 0,
                    y: 0,
                    width: 20,
                    height: 20,
                },
                vec![shade; 1600],
            )
            .map(Arc::new),
            ..Step::new(vec![action])
        };
        let (menu, dialog) = (1, 2);
        let browse = [on(menu, Click(1, 1)), on(dialog, Type("{picture}".into()))];
        let script = [&browse[..], &browse[..], &[on(menu, Click(9, 9))]].concat();
        assert_eq!(
            actions(&shortened(&script)),
            [Click(1, 1), Type("{picture}".into()), Click(9, 9)]
        );
    }
}
