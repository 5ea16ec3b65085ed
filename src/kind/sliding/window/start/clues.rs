//! What an entry's source says about how it starts.

use std::collections::BTreeSet;

use regex::Regex;

use super::pictures::Entry;
use crate::kind::sliding::CHANCE;

pub const FILE_DIALOG: &str = "(?i)askopenfile|FileChooser|FileDialog";
pub const ARGUMENTS: &str = r"sys\.argv([^\[]|\[[^0])|import argv|argparse|\barg[sv]\s*(\[\s*\w|\.[lL]ength)|env::args|GetCommandLineArgs";

pub fn mentions(source: &str, pattern: &str) -> bool {
    Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(source))
}

impl Entry {
    /// A program whose source is out of sight may do anything.
    pub fn may_read_arguments(&self) -> bool {
        self.source.is_empty() || mentions(&self.source, ARGUMENTS)
    }

    pub fn loads_own_pictures(&self) -> bool {
        !self.may_read_arguments()
            && mentions(&self.source, r"(?i)\.(png|jpe?g|gif|bmp)\b|Resources")
    }

    pub fn has_file_dialog(&self) -> bool {
        mentions(&self.source, FILE_DIALOG)
    }

    /// Such a program misses no click, however short.
    pub fn handles_events(&self) -> bool {
        mentions(&self.source, r"tkinter|javax\.swing|Windows\.Forms")
            && !mentions(&self.source, "pygame")
    }

    /// The keys that the source names, less those that move or quit.
    pub fn keys(&self) -> Vec<&'static str> {
        const KEYS: &str =
            "Space Return 3 4 5 1 2 n r s m k e h l b c f g i j o p t u v x y z F1 F2 F3 F4 F5";
        let named = r#"(?:\bV?K_|\bKeys\.D?|["']<(?:Key(?:Press)?-)?|(?:keysym|char|KeyChar\(?\)?) *== *["']|\bord\(["'])(\w+)"#;
        let named = Regex::new(named).expect("the pattern is valid");
        let named: BTreeSet<_> = (named.captures_iter(&self.source))
            .map(|found| found[1].to_lowercase().replace("enter", "return"))
            .collect();
        let is_named = |key: &&str| named.contains(&key.to_lowercase());
        let moves = |key: &&str| *key == "s" && named.contains("w");
        KEYS.split(' ')
            .filter(|key| is_named(key) && !moves(key))
            .collect()
    }

    /// The name and the password that the source holds for a login of its own.
    pub fn account(&self) -> Option<[String; 2]> {
        let texts = |pattern: &str| {
            let found = Regex::new(pattern)
                .expect("the pattern is valid")
                .captures(&self.source)?;
            Some(Vec::from_iter(
                found
                    .iter()
                    .skip(1)
                    .flatten()
                    .map(|text| text.as_str().to_owned()),
            ))
        };
        const TEXT: &str = r#"\s*["']([a-zA-Z0-9]{1,20})["']"#;
        let given_to = |name: &str| {
            texts(&format!(
                r"(?i)\b(?:{name})\w*(?:\s*==?|[\w.()]*equals\(){TEXT}"
            ))
        };
        let apart = || Some([given_to("user|name|account")?, given_to("pas|pwd|psw")?].concat());
        let together = texts(&format!(r"\b(?:User|Account)\w*\({TEXT},{TEXT}"));
        together.or_else(apart)?.try_into().ok()
    }

    pub fn uses_chance(&self) -> bool {
        mentions(&self.source, CHANCE)
    }
}
