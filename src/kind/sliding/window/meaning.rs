//! Guesses from its words what a control does. A wrong guess only changes what is tried first.

use std::sync::LazyLock;

use regex::Regex;

use crate::puzzle::{Direction, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Picture,
    Start,
    Shuffle,
    Size,
    Settings,
    Move(Direction),
    Quit,
    /// Help, scores, a solver and the like, which lead to no game.
    Other,
    Unknown,
}

/// A longer text is a sentence, in which any word may turn up.
const MOST_WORDS: usize = 6;
const WHOLE_WORD: usize = 3;
const FIRST_IDEOGRAPH: char = '\u{3000}';

static VOCABULARY: LazyLock<Vec<(Meaning, Vec<&str>)>> = LazyLock::new(|| {
    let line = |line: &'static str| {
        let (name, stems) = line.split_once(": ")?;
        let meaning = match name {
            "up" => Meaning::Move(Direction::Up),
            "down" => Meaning::Move(Direction::Down),
            "left" => Meaning::Move(Direction::Left),
            "right" => Meaning::Move(Direction::Right),
            "quit" => Meaning::Quit,
            "other" => Meaning::Other,
            "shuffle" => Meaning::Shuffle,
            "size" => Meaning::Size,
            "picture" => Meaning::Picture,
            "start" => Meaning::Start,
            "settings" => Meaning::Settings,
            _ => return None,
        };
        Some((meaning, stems.split(' ').collect()))
    };
    include_str!("meanings.txt")
        .lines()
        .filter_map(line)
        .collect()
});
/// Also the parts of a name such as `btnNewGame2`.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\p{Lu}?\p{Ll}+|\p{Lu}+|\p{Lo}+|[←-⬇]").expect("the pattern is valid")
});
static AFFIX: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("^(btn|button)|(btn|button)$").expect("the pattern is valid"));
static SIDES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|\D)([0-9]{1,2}) *(?:[xX×*х]|by) *([0-9]{1,2})(?:$|\D)")
        .expect("the pattern is valid")
});

impl Meaning {
    pub fn of(text: &str) -> Self {
        if let Some(size) = named_size(text) {
            return if Size::ALL.contains(&size) {
                Self::Size
            } else {
                Self::Other
            };
        }
        let words = WORD
            .find_iter(text)
            .map(|word| word.as_str().to_lowercase());
        let mut words: Vec<_> = words
            .map(|word| AFFIX.replace_all(&word, "").into_owned())
            .collect();
        // These name the kind of a control, and not what it does.
        let is_box = words.iter().any(|word| word == "box");
        words.retain(|word| {
            !(["", "move", "click"].contains(&&**word) || is_box && word == "picture")
        });
        let is_said = |(meaning, stems): &&(Self, Vec<&str>)| match (meaning, &words[..]) {
            // As in "Time left" and "Sign up".
            (Self::Move(_), words) => matches!(words, [only] if stems.contains(&only.as_str())),
            (_, words) => words
                .iter()
                .any(|word| stems.iter().any(|stem| has_stem(word, stem))),
        };
        if words.len() > MOST_WORDS {
            return Self::Other;
        }
        (VOCABULARY.iter().find(is_said)).map_or(Self::Unknown, |&(meaning, _)| meaning)
    }

    /// That of the first text which has one.
    pub fn of_first(texts: &[String]) -> Self {
        let mut meanings = texts.iter().map(|text| Self::of(text));
        meanings
            .find(|&meaning| meaning != Self::Unknown)
            .unwrap_or(Self::Unknown)
    }
}

fn has_stem(word: &str, stem: &str) -> bool {
    if stem.starts_with(|letter| letter >= FIRST_IDEOGRAPH) {
        word.contains(stem)
    } else if stem.chars().count() <= WHOLE_WORD || stem.ends_with('.') {
        word == stem.trim_end_matches('.')
    } else {
        word.starts_with(stem)
    }
}

pub fn named_size(text: &str) -> Option<Size> {
    let sides = SIDES.captures(text)?;
    Some(Size::new(sides[1].parse().ok()?, sides[2].parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_names_say_what_a_control_does() {
        for (text, meaning) in [
            ("Shuffle picture", Meaning::Shuffle),
            ("Show picture", Meaning::Other),
            ("Kép megnyitása…", Meaning::Picture),
            ("btnNewGame2", Meaning::Start),
            ("重新游戏", Meaning::Start),
            ("How to play", Meaning::Other),
            ("Easy (3 x 4)", Meaning::Size),
            ("Easy (2×2)", Meaning::Other),
            ("move_left", Meaning::Move(Direction::Left)),
            ("upbtn", Meaning::Move(Direction::Up)),
            ("pictureBox1", Meaning::Unknown),
            ("Time left", Meaning::Unknown),
            ("Newton", Meaning::Unknown),
        ] {
            assert_eq!(Meaning::of(text), meaning, "{text}");
        }
    }
}
