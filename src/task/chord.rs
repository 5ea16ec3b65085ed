//! Keys by name, as launch steps write them: `Return`, `n`, `Ctrl+o`.

use std::str::FromStr;

/// X11 keysyms. Those of printable ASCII characters are their codes.
const NAMED_KEYS: [(&str, u32); 19] = [
    ("Return", 0xff0d),
    ("Enter", 0xff0d),
    ("Space", 0x20),
    ("Tab", 0xff09),
    ("Escape", 0xff1b),
    ("Esc", 0xff1b),
    ("Backspace", 0xff08),
    ("Delete", 0xffff),
    ("Home", 0xff50),
    ("End", 0xff57),
    ("PageUp", 0xff55),
    ("PageDown", 0xff56),
    ("Left", 0xff51),
    ("Up", 0xff52),
    ("Right", 0xff53),
    ("Down", 0xff54),
    ("Shift", 0xffe1),
    ("Ctrl", 0xffe3),
    ("Alt", 0xffe9),
];
const F1: u32 = 0xffbe;

/// The keysyms of keys that go down in this order and are then released.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chord(pub Vec<u32>);

#[derive(Debug, thiserror::Error)]
#[error(
    "`{0}` is not a key; write one character, F1 to F12 or one of {names}, and join keys with +",
    names = NAMED_KEYS.map(|(name, _)| name).join(", ")
)]
pub struct UnknownKey(String);

impl FromStr for Chord {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Self, UnknownKey> {
        if let Some(key) = keysym(text) {
            return Ok(Self(vec![key]));
        }
        // People write Ctrl+O for the key marked O, and do not mean Shift by it.
        let key = |name: &str| {
            keysym(&name.trim().to_ascii_lowercase()).ok_or_else(|| UnknownKey(name.into()))
        };
        text.split('+').map(key).collect::<Result<_, _>>().map(Self)
    }
}

fn keysym(name: &str) -> Option<u32> {
    if let [character @ b' '..=b'~'] = name.as_bytes() {
        return Some(u32::from(*character));
    }
    if let Some(number @ 1..=12) = (name.strip_prefix(['F', 'f'])).and_then(|n| n.parse().ok()) {
        return Some(F1 + number - 1);
    }
    let mut named = NAMED_KEYS.iter();
    let (_, key) = named.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(*key)
}
