//! What has been tried in one launch, so that nothing is tried in circles.

use super::choices::Choice;
use super::labels::{DEALING, Label};
use super::watch::Stage;
use crate::kind::sliding::window::meaning::Meaning;
use crate::run::display::Area;
use crate::window::widgets::Kind;

/// How often a menu is opened for its other items, and a dialog for its other buttons.
const MOST_USES: [usize; 2] = [5, 2];

/// Where a choice was made: in which window, of what size, and at what stage of the game.
pub type Place = (Option<u32>, Option<Area>, Stage);

#[derive(Default)]
pub struct Tried {
    choices: Vec<(Place, Choice)>,
    /// Choices that may be made again, as long as any of these labels has not been clicked.
    openers: Vec<(Choice, Vec<Label>)>,
    /// What opened the file dialog.
    pub file_button: Option<Choice>,
    labels: Vec<Label>,
    pub last_window: Option<u32>,
    pub has_fields: bool,
}

impl Tried {
    pub fn last(&self) -> Option<&Choice> {
        self.choices.last().map(|(_, choice)| choice)
    }

    pub fn has_dealt(&self) -> bool {
        self.last()
            .and_then(Choice::label)
            .is_some_and(|label| label.deals() && label.means(Meaning::Shuffle))
    }

    pub fn add(&mut self, place: Place, choice: Choice) {
        if choice == Choice::OpenFile && self.file_button.is_none() {
            // A button that did nothing without a picture may work now.
            self.file_button = self.last().cloned();
            (self.choices).retain(|(_, made)| matches!(made, Choice::Fill { .. }));
        } else if choice.is_setting() {
            // So may one that started a game of numbers, or none.
            let starts = |label: &Label| label.rank(&DEALING).is_some();
            (self.choices)
                .retain(|(_, made)| !made.label().is_some_and(starts) || made.is_setting());
        }
        self.choices.push((place, choice));
    }

    /// The labels of the present screen. What the last step brought into view comes first, as the
    /// items of a menu do.
    pub fn newest_first(&mut self, labels: &[Label]) -> Vec<Label> {
        let (old, new): (Vec<_>, Vec<_>) =
            (labels.iter().cloned()).partition(|label| self.labels.contains(label));
        if let Some(opener @ Choice::Click(_)) = self.last() {
            let mut useful = new.clone();
            useful.retain(|label| {
                label.is_menu() || label.rank(&[Meaning::Other, Meaning::Quit]).is_none()
            });
            self.openers.push((opener.clone(), useful));
        }
        self.labels = labels.to_vec();
        [new, old].concat()
    }

    pub fn uses(&self, here: &Place, choice: &Choice) -> usize {
        let is_same = |(place, made): &&(Place, Choice)| match (made, choice) {
            // A form is filled in once, though the texts would be others by now.
            (Choice::Fill { fields: filled, .. }, Choice::Fill { fields, .. }) => {
                let columns = |fields: &[(Area, String)]| {
                    Vec::from_iter(fields.iter().map(|(area, _)| area.x))
                };
                place.0 == here.0
                    && (filled[0].0.overlaps(fields[0].0)
                        || fields.len() > 1 && columns(filled) == columns(fields))
            }
            // Its words may be others after each click.
            (Choice::Click(one), Choice::Click(other))
                if place == here
                    && one.area == other.area
                    && [&one.meanings, &other.meanings] == [&[Meaning::Unknown]; 2] =>
            {
                true
            }
            // A menu may be a new window each time that it opens.
            (Choice::Click(label), _) if label.kind.is_some() => {
                place.2 == here.2 && made == choice
            }
            _ => place == here && made == choice,
        };
        self.choices.iter().filter(is_same).count()
    }

    /// Whether `choice` brought labels into view that have not been clicked, and pass `test`.
    pub fn opens_more(&self, here: &Place, choice: &Choice, test: fn(&Label) -> bool) -> bool {
        let is_clicked =
            |label: &Label| (self.choices.iter()).any(|(_, made)| made.label() == Some(label));
        let is_button = choice
            .label()
            .is_some_and(|label| label.kind == Some(Kind::Button));
        self.uses(here, choice) < MOST_USES[usize::from(is_button)]
            && (self.openers.iter()).any(|(opener, labels)| {
                opener == choice && labels.iter().any(|label| test(label) && !is_clicked(label))
            })
    }
}
