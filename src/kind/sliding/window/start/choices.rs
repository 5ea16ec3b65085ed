//! What a person would try on a program that shows no shuffled board yet.

use super::labels::{Controls, Field, Label};
use super::script::{CODE, Step};
use super::watch::Stage;
use crate::kind::sliding::window::meaning::Meaning;
use crate::run::display::Area;
use crate::task::LaunchAction::{self, Answer, Click, Press, Type};
use crate::window::widgets::Kind;

/// New, shuffle, random or restart, mix, and Hungarian `kever`.
const SHUFFLE_KEYS: [&str; 7] = ["n", "s", "r", "m", "k", "F2", "F5"];
/// Stems of the words for a picture or a file, in English, Finnish, Hungarian and Slovak.
const PICTURE_WORDS: [&str; 15] = [
    "image", "pic", "photo", "file", "path", "jpg", "png", "kuva", "tiedosto", "kép", "kep",
    "fájl", "fajl", "obráz", "súbor",
];
const OTHER_ANSWERS: [&str; 7] = [
    "{picture}",
    "{rows} {cols}",
    "{rows}x{cols}",
    "1",
    "y",
    "no",
    "",
];
/// A field this wide is not for a number.
const PATH_FIELD_WIDTH: i32 = 260;
/// A field that holds so much is for pixels, seconds or shuffles.
const LARGE_NUMBER: u32 = 26;

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Answer {
        prompt: String,
        line: String,
    },
    OpenFile,
    Fill {
        /// Each with its text.
        fields: Vec<(Area, String)>,
        /// A spinner takes its number only when it is left. A question is answered by Return.
        leaves: bool,
    },
    Click(Label),
    Press(&'static str),
}

/// The ways to fill in a form, which are tried in this order.
#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    PictureInWideField,
    PictureInFirstField,
    Untouched,
}

impl Choice {
    pub fn label(&self) -> Option<&Label> {
        match self {
            Self::Click(label) => Some(label),
            _ => None,
        }
    }

    /// Such a choice counts even if the screen hardly shows it.
    pub fn is_setting(&self) -> bool {
        self.label().is_some_and(|label| {
            label.kind == Some(Kind::Option) || label.means(Meaning::Size) && !label.is_menu()
        })
    }

    pub fn step(&self) -> Step {
        Step {
            is_setting: self.is_setting(),
            words: self
                .label()
                .map(|label| label.words.clone())
                .unwrap_or_default(),
            ..Step::new(self.actions())
        }
    }

    pub fn actions(&self) -> Vec<LaunchAction> {
        let press = |keys: &str| Press(keys.into());
        let overwrite = |text: &str| [press("End"), press("Shift+Home"), Type(text.into())];
        match self {
            Self::Answer { line, .. } => vec![Answer(line.clone())],
            Self::OpenFile => overwrite("{picture}")
                .into_iter()
                .chain([press("Return")])
                .collect(),
            // To Mono, two clicks at the same place of two like controls are a double click.
            Self::Fill { fields, leaves } => (fields.iter().zip(0..))
                .flat_map(|((field, text), index)| {
                    [click(field.moved(2 * index, 0))]
                        .into_iter()
                        .chain(overwrite(text))
                })
                .chain(leaves.then(|| press("Tab")))
                .collect(),
            Self::Click(label) => vec![click(label.area)],
            Self::Press(key) => vec![press(key)],
        }
    }
}

pub fn click(area: Area) -> LaunchAction {
    let (x, y) = area.centre();
    Click(x.max(0) as u16, y.max(0) as u16)
}

/// Rows and columns by turns. If the program means them the other way, its board will show that.
fn numbers(script: &[Step]) -> impl Iterator<Item = &'static str> + use<> {
    let given = script
        .iter()
        .flat_map(Step::texts)
        .filter(|text| matches!(*text, "{rows}" | "{cols}"));
    ["{rows}", "{cols}"].into_iter().cycle().skip(given.count())
}

/// For a question on standard input, the likeliest first.
pub fn answers(prompt: &str, script: &[Step]) -> Vec<Choice> {
    let words = prompt.to_lowercase();
    let wants_picture = PICTURE_WORDS.iter().any(|word| words.contains(word))
        && !script.iter().any(|step| step.gives("{picture}"));
    // A question that names only large numbers is not about a side.
    let mut named = words
        .split(|c: char| !c.is_ascii_digit())
        .filter(|word| !word.is_empty());
    let is_large = |number: &str| number.len() > 2;
    let bound = named
        .clone()
        .all(is_large)
        .then(|| named.next_back())
        .flatten();
    let lines = (wants_picture.then_some("{picture}").into_iter())
        .chain(bound)
        .chain(numbers(script).next())
        .chain(OTHER_ANSWERS);
    // Questions without words are told apart by their turn.
    let prompt = if prompt.is_empty() {
        script.len().to_string()
    } else {
        words.clone()
    };
    lines
        .map(|line| Choice::Answer {
            prompt: prompt.clone(),
            line: line.into(),
        })
        .collect()
}

pub fn fill(controls: &Controls, filling: Filling, script: &[Step]) -> Option<Choice> {
    let mut numbers = numbers(script);
    let lacks_picture = !script.iter().any(|step| step.gives("{picture}"));
    let is_question = controls.is_dialog && controls.fields.len() == 1;
    let names_sizes = filling == Filling::PictureInWideField
        && controls
            .fields
            .iter()
            .filter(|field| field.meaning == Meaning::Size)
            .count()
            > 1;
    let text = |(index, field): (usize, &Field)| {
        let takes_picture = match (filling, field.meaning) {
            (Filling::PictureInFirstField, _) => index == 0 && lacks_picture,
            (_, Meaning::Picture) => field.number.is_none(),
            (_, Meaning::Size) => false,
            _ => field.area.width >= PATH_FIELD_WIDTH && !is_question,
        };
        match field.number {
            _ if takes_picture => Some((field.area, "{picture}".into())),
            Some(LARGE_NUMBER..) => None,
            _ if names_sizes && field.meaning != Meaning::Size => None,
            _ => Some((field.area, numbers.next()?.into())),
        }
    };
    let fields: Vec<_> = controls
        .fields
        .iter()
        .enumerate()
        .filter_map(text)
        .collect();
    (filling != Filling::Untouched && !fields.is_empty()).then_some(Choice::Fill {
        fields,
        leaves: !controls.is_dialog,
    })
}

/// A login asks for a name, a password, and perhaps a code that it shows.
pub fn log_in(controls: &Controls, account: &[String; 2]) -> Option<Choice> {
    let texts = account.iter().cloned().chain([CODE.into()]);
    let is_login = (2..=3).contains(&controls.fields.len())
        && controls
            .fields
            .iter()
            .all(|field| field.meaning != Meaning::Size);
    is_login.then(|| Choice::Fill {
        fields: controls
            .fields
            .iter()
            .map(|field| field.area)
            .zip(texts)
            .collect(),
        leaves: false,
    })
}

/// What the words of a control should mean, the best first.
pub fn wanted(stage: Stage, has_picture: bool, has_tiles: bool) -> [Meaning; 6] {
    use Meaning::{Picture, Settings, Shuffle, Size, Start, Unknown};
    match stage {
        Stage::Unshuffled => [Shuffle, Start, Size, Settings, Unknown, Picture],
        _ if has_picture => [Start, Shuffle, Size, Settings, Unknown, Picture],
        // A game of numbers may have its picture among the settings.
        _ if has_tiles => [Picture, Settings, Start, Shuffle, Size, Unknown],
        _ => [Picture, Start, Shuffle, Size, Settings, Unknown],
    }
}

/// The clicks and keys, the likeliest first, and apart from them the last resorts. `labels` are those
/// of `controls` in some order, and `keys` those that the source names.
pub fn clicks_and_keys(
    controls: &Controls,
    mut labels: Vec<Label>,
    (stage, wanted): (Stage, &[Meaning]),
    keys: &[&'static str],
) -> [Vec<Choice>; 2] {
    labels.retain(|label| label.is_menu() || !label.means(Meaning::Quit));
    labels.sort_by_key(|label| {
        let rank = label.rank(wanted).unwrap_or(usize::MAX);
        (rank, label.cells().unwrap_or(usize::MAX))
    });
    let (likely, unlikely): (Vec<_>, Vec<_>) = (labels.into_iter())
        .partition(|label| label.rank(wanted).is_some() && controls.is_likely(label));
    let read = (likely.iter())
        .take_while(|label| label.rank(&wanted[..3]).is_some())
        .count();
    let mut choices: Vec<_> = likely.into_iter().map(Choice::Click).collect();
    if (controls.is_dialog || controls.has_buttons && !controls.fields.is_empty())
        && !controls.is_menu
    {
        choices.insert(read, Choice::Press("Return"));
    }
    if controls.is_dialog || controls.is_menu {
        choices.push(Choice::Press("Escape"));
    } else {
        choices.push(Choice::Press("Return"));
        choices.extend(
            controls
                .surfaces
                .iter()
                .map(|&area| Choice::Click(Label::unread(area))),
        );
    }
    // A letter would go into a field.
    if !controls.is_dialog && !controls.is_menu && controls.fields.is_empty() {
        let letters = SHUFFLE_KEYS
            .into_iter()
            .filter(|_| stage == Stage::Unshuffled);
        let all = keys.iter().copied().chain(["Space"]).chain(letters);
        choices.extend(all.map(Choice::Press));
        // A title that waits for one of these is full of words that do nothing.
        let goes_on =
            |key: &&str| keys.contains(key) && stage == Stage::NoBoard && !controls.has_buttons;
        choices.splice(
            ..0,
            ["Space", "Return"]
                .into_iter()
                .filter(goes_on)
                .map(Choice::Press),
        );
    }
    let takes_clicks = |label: &Label| label.kind != Some(Kind::Text) || !controls.has_buttons;
    [
        choices,
        unlikely
            .into_iter()
            .filter(takes_clicks)
            .map(Choice::Click)
            .collect(),
    ]
}
