//! Hangman, in Finnish. `cases/hangman/statement.md` has the rules.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::calls::{self, CallError, Reply};

const LOSING_MISTAKE: u32 = 7;

const USAGE: &str = r#"Plays hangman: type a word, then guess it a letter at a time.

Usage: tentti-hangman [--calls]

Examples:
  tentti-hangman
  echo '{"call": "ratkaistu", "args": [[true, false]]}' | tentti-hangman --calls"#;

pub fn main(args: Vec<OsString>) -> ExitCode {
    calls::start(&args, USAGE, play, call)
}

fn play() -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Anna arvattava sana.")?;
    let word = read_letters()?;
    if word.is_empty() {
        return Err(io::Error::other("the word has no letters"));
    }
    writeln!(out, "Tervetuloa pelaamaan hirsipuuta!")?;

    let mut found = vec![false; word.chars().count()];
    let mut mistakes = 0;
    while !is_solved(&found) {
        if mistakes == LOSING_MISTAKE {
            return writeln!(out, "Havisit! Oikea sana on {word}");
        }
        writeln!(out, "Sana on nyt {}", masked(&word, &found))?;
        writeln!(out, "Arvaa seuraava kirjain.")?;
        if reveal(&read_letters()?, &word, &mut found) {
            writeln!(out, "Hyva, se kuuluu sanaan.")?;
        } else {
            mistakes += 1;
            writeln!(
                out,
                "Kirjain ei esiinny sanassa tai se on arvattu aikaisemmin."
            )?;
        }
    }
    writeln!(out, "Voitit! Sana todellakin on {word}")
}

/// Composed, so that an ä typed as a letter and an accent is one letter.
fn read_letters() -> io::Result<String> {
    let line = calls::read_line()?;
    let line = line.ok_or_else(|| io::Error::other("the input ended before the game did"))?;
    Ok(line.nfc().collect())
}

fn masked(word: &str, found: &[bool]) -> String {
    let shown = |(letter, &is_found)| if is_found { letter } else { '_' };
    word.chars().zip(found).map(shown).collect()
}

/// Marks every position of `guess`, and says whether any was new.
fn reveal(guess: &str, word: &str, found: &mut [bool]) -> bool {
    let mut is_new = false;
    for (letter, is_found) in word.chars().zip(found) {
        if guess.chars().eq([letter]) {
            is_new |= !*is_found;
            *is_found = true;
        }
    }
    is_new
}

fn is_solved(found: &[bool]) -> bool {
    found.iter().all(|&is_found| is_found)
}

fn call(function: &str, mut args: Value) -> Result<Reply, CallError> {
    let returns = match function {
        "tee_arvattava_sana" => {
            let (word, found): (String, Vec<bool>) = calls::arguments(&args)?;
            check_lengths(&word, &found)?;
            json!(masked(&word, &found))
        }
        "loytyy" => {
            let (guess, word, mut found): (String, String, Vec<bool>) = calls::arguments(&args)?;
            check_lengths(&word, &found)?;
            let is_new = reveal(&guess, &word, &mut found);
            args = json!([guess, word, found]);
            json!(is_new)
        }
        "ratkaistu" => {
            let (found,): (Vec<bool>,) = calls::arguments(&args)?;
            json!(is_solved(&found))
        }
        _ => return Err(CallError::unknown_function(function)),
    };
    Ok(Reply { returns, args })
}

fn check_lengths(word: &str, found: &[bool]) -> Result<(), CallError> {
    if word.chars().count() == found.len() {
        return Ok(());
    }
    Err(CallError::bad_value(
        "the list needs one entry for each letter of the word",
    ))
}
