//! Chooses what to try next on a program that shows no shuffled board.
//!
//! Where the toolkit tells what a button says, the likeliest comes first. A step that ends the
//! program, or after which there is no way on, is remembered, and the next launch does without it.

use std::sync::Arc;

use super::choices::{self, Choice, Filling};
use super::explore::{Effort, Exploration};
use super::labels::{Controls, DEALING, Label};
use super::pictures::Entry;
use super::script::{self, Step, actions, top_id, wording};
use super::tried::Tried;
use super::watch::Stage;
use crate::kind::sliding::window::locate::Reading;
use crate::kind::sliding::window::meaning::Meaning;
use crate::puzzle::Size;
use crate::run::display::Area;
use crate::task::LaunchAction;
use crate::window::Session;
use crate::window::widgets::Kind;

/// Of the labels that only the pixels tell of, on a screen after the first.
const MOST_MARKS: usize = 8;
/// One for a game with a picture, and one for the picture.
const MOST_SETTINGS: usize = 2;
const FILLINGS: [Filling; 3] = [
    Filling::PictureInWideField,
    Filling::PictureInFirstField,
    Filling::Untouched,
];

pub struct Explorer {
    pub numbers: Size,
    /// Whether to answer questions and fill in fields.
    pub may_type: bool,
    /// Those that the source names.
    keys: Vec<&'static str>,
    account: Option<[String; 2]>,
    /// Choices that ended the program, each with the texts that had been given before.
    fatal: Vec<(Vec<String>, Choice)>,
    /// Beginnings that lead nowhere.
    dead_ends: Vec<Vec<LaunchAction>>,
    /// The click on a control that is to be left alone, by whatever way its screen is reached.
    pub avoided: Option<Step>,
    /// How many launches have come to a dead end.
    failures: usize,
    /// Each label as it was first seen, since a button's frame may shift it once it has been
    /// clicked. How many the screen had tells it from another screen's label in the same place.
    labels: Vec<(Area, usize)>,
}

impl Explorer {
    pub fn new(numbers: Size, may_type: bool, entry: &Entry) -> Self {
        Self {
            numbers,
            may_type,
            keys: entry.keys(),
            account: entry.account(),
            fatal: Vec::new(),
            dead_ends: Vec::new(),
            avoided: None,
            failures: 0,
            labels: Vec::new(),
        }
    }

    /// Whether there is anything to do differently next time.
    pub(super) fn learn(
        &mut self,
        session: &Session,
        exploration: &Exploration,
        tried: &Tried,
    ) -> bool {
        let Some(last) = tried.last() else {
            return false;
        };
        if session.has_ended()
            || exploration.steps_to_solved.is_some() && exploration.view.stage.is_dealt()
        {
            self.fatal.push((
                texts(&exploration.script[..exploration.script.len() - 1]),
                last.clone(),
            ));
            return true;
        }
        if exploration.steps_to_solved.is_some() && exploration.view.stage == Stage::Unshuffled {
            return false;
        }
        // A step from the last screen shows which of the earlier ones were detours.
        let mut script = exploration.script.clone();
        script.push(Step {
            before: session.front().map(Arc::new),
            wording: wording(session, exploration.view.stage),
            ..Step::new(Vec::new())
        });
        let beginning = actions(&script::route(&script));
        let is_new = !beginning.is_empty() && !self.dead_ends.contains(&beginning);
        self.dead_ends.push(beginning);
        // A board that is too small shows that the form was filled in rightly.
        let view = &exploration.view;
        self.failures += usize::from(!view.stage.is_dealt() && !view.is_too_small());
        is_new || tried.has_fields && self.failures < FILLINGS.len()
    }

    fn as_first_seen(&mut self, label: Area, count: usize) -> Area {
        let (x, y) = label.centre();
        let is_same = |&&(known, among): &&(Area, usize)| {
            let (left, top) = known.centre();
            among == count
                && label.contains(left, top)
                && (left - x).abs() <= 10
                && (top - y).abs() <= 4
        };
        let known = self.labels.iter().find(is_same).map(|&(known, _)| known);
        self.labels
            .extend(known.is_none().then_some((label, count)));
        known.unwrap_or(label)
    }

    pub(super) fn next_step(
        &mut self,
        session: &mut Session,
        exploration: &Exploration,
        tried: &mut Tried,
        effort: Effort,
    ) -> Option<Step> {
        let front = session.front().map(Arc::new);
        let mut place = (
            top_id(session),
            front.as_ref().map(|front| front.area),
            exploration.view.stage,
        );
        let (mut controls, mut last_resorts) = (Controls::default(), Vec::new());
        let asks = session.wants_a_line() && self.may_type;
        let mut choices = match &front {
            _ if asks => {
                place = (None, None, Stage::NoWindow);
                let printed = session.take_printed();
                choices::answers(
                    printed.trim_end().lines().last().unwrap_or_default(),
                    &exploration.script,
                )
            }
            None => Vec::new(),
            Some(front) => {
                let mut choices =
                    Vec::from_iter(session.shows_file_dialog().then_some(Choice::OpenFile));
                if !choices.is_empty() && !session.widgets().is_empty() {
                    // It is surely one, and not a form that looks like it.
                    choices
                        .extend((effort == Effort::Everything).then_some(Choice::Press("Escape")));
                } else if effort == Effort::Everything {
                    controls = Controls::of(session, front, &exploration.view);
                    let count = controls.labels.len();
                    for label in controls
                        .labels
                        .iter_mut()
                        .filter(|label| label.kind.is_none())
                    {
                        label.area = self.as_first_seen(label.area, count);
                    }
                    let [likely, unlikely] = self.choices_in_window(&controls, exploration, tried);
                    choices.extend(likely);
                    last_resorts = unlikely;
                }
                choices
            }
        };

        // What has once ended the program is most likely a button that quits. One picture is
        // most likely enough.
        choices.sort_by_key(|choice| !asks && self.fatal.iter().any(|(_, fatal)| fatal == choice));
        choices.sort_by_key(|choice| tried.file_button.as_ref() == Some(choice));
        let given = texts(&exploration.script);
        let is_character = |key: &&str| key.len() == 1;
        let alike = |choice: &Choice| match choice {
            Choice::Click(label) => {
                Vec::from_iter(controls.like(label).cloned().map(Choice::Click))
            }
            Choice::Press(key) if is_character(key) && place.2 == Stage::NoBoard => {
                let keys = self.keys.iter().copied().filter(is_character);
                keys.map(Choice::Press).collect()
            }
            _ => Vec::new(),
        };
        let wording = wording(session, place.2);
        let step_for = |choice: &Choice| Step {
            before: front.clone().filter(|_| !asks),
            is_in_new_window: top_id(session) != tried.last_window,
            wording: wording.clone(),
            is_in_menu: session.shows_menu(),
            alternatives: (alike(choice).into_iter())
                .filter(|other| other != choice && tried.uses(&place, other) == 0)
                .collect(),
            ..choice.step()
        };
        let is_hopeless = |choice: &Choice| {
            let step = step_for(choice);
            let is_avoided = match (&self.avoided, choice.label()) {
                (Some(avoided), Some(label)) if avoided.wording == step.wording => {
                    matches!(avoided.actions[..], [LaunchAction::Click(x, y)]
                        if label.area.contains(x.into(), y.into()))
                }
                _ => false,
            };
            let script = [&exploration.script[..], &[step]].concat();
            is_avoided
                || self
                    .fatal
                    .iter()
                    .any(|fatal| (&fatal.0, &fatal.1) == (&given, choice))
                || !matches!(choice, Choice::Fill { .. } | Choice::OpenFile)
                    && self.dead_ends.contains(&actions(&script::route(&script)))
        };
        let is_fresh = |choice: &&Choice| tried.uses(&place, choice) == 0;
        let opens_more = |choice: &&Choice| tried.opens_more(&place, choice, |_| true);
        // A menu's other commands come before any guess, but its other options do not.
        let is_named_menu = |choice: &&Choice| {
            choice.label().is_some_and(Label::is_menu)
                && tried.opens_more(&place, choice, |item| item.kind != Some(Kind::Option))
        };
        let mut usable = (choices
            .iter()
            .filter(|choice| is_fresh(choice) || is_named_menu(choice)))
        .chain(choices.iter().filter(opens_more))
        .chain(last_resorts.iter().filter(is_fresh));
        let choice = usable.find(|choice| !is_hopeless(choice))?.clone();
        let step = step_for(&choice);
        tried.last_window = top_id(session);
        tried.add(place, choice);
        Some(step)
    }

    fn choices_in_window(
        &self,
        controls: &Controls,
        exploration: &Exploration,
        tried: &mut Tried,
    ) -> [Vec<Choice>; 2] {
        tried.has_fields |= !controls.fields.is_empty() && self.may_type;
        let mut labels = tried.newest_first(&controls.labels);
        // The button that starts the game is often the last, and the settings may be best left.
        if self.failures % 2 == 1 {
            labels.reverse();
        }
        let (stage, script) = (exploration.view.stage, &exploration.script);
        // An earlier screen has more to offer than the details of a photograph.
        if script.iter().any(|step| step.wording.is_some()) && stage == Stage::NoBoard {
            let mut room = 0..MOST_MARKS;
            labels.retain(|label| label.kind.is_some() || room.next().is_some());
        }
        let has_picture = exploration.view.reading != Reading::Nothing
            || script.iter().any(|step| step.gives("{picture}"));
        let wanted = choices::wanted(stage, has_picture, controls.has_tiles);
        if exploration.has_board {
            labels.retain(|label| label.rank(&DEALING).is_some());
            labels.sort_by_key(|label| label.rank(&DEALING));
            return [labels.into_iter().map(Choice::Click).collect(), Vec::new()];
        }
        let mut choices = choices::clicks_and_keys(controls, labels, (stage, &wanted), &self.keys);
        let account = self
            .account
            .as_ref()
            .filter(|_| self.failures == 0 && !script.iter().any(Step::gives_text));
        // Thumbnails show our picture, though the game may still be set to numbers.
        let chooses_picture = |choice: &Choice| {
            choice.is_setting()
                && choice
                    .label()
                    .is_some_and(|label| label.means(Meaning::Picture))
        };
        if !exploration.view.shows_game()
            && script.iter().filter(|step| step.is_setting).count() < MOST_SETTINGS
        {
            choices[0].sort_by_key(|choice| !chooses_picture(choice));
        }
        let fill = (account.and_then(|account| choices::log_in(controls, account)))
            .or_else(|| choices::fill(controls, FILLINGS[self.failures % FILLINGS.len()], script));
        choices[0].splice(..0, fill.filter(|_| self.may_type));
        choices
    }
}

fn texts(script: &[Step]) -> Vec<String> {
    script
        .iter()
        .flat_map(Step::texts)
        .map(str::to_owned)
        .collect()
}
