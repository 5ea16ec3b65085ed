//! Numbers as spreadsheets write them.

/// A number, and the decimal mark that it shows.
pub struct Number {
    pub value: f64,
    pub mark: Option<char>,
}

/// `None` also for `1,000` and `1.000`, which may be one or a thousand.
pub fn parse(cell: &str) -> Option<Number> {
    let text = cell.replace([' ', '\u{a0}', '\u{202f}', '\''], "");
    if !is_number(&text) {
        return None;
    }
    let Some(at) = text.rfind(['.', ',']) else {
        let value = text.parse().ok()?;
        return Some(Number { value, mark: None });
    };
    let (whole, mark, decimals) = (&text[..at], text[at..].chars().next()?, &text[at + 1..]);
    let is_grouped = whole.contains(['.', ',']);
    if whole.contains(mark) || decimals.len() == 3 && !is_grouped {
        return None;
    }
    let value = format!("{}.{decimals}", whole.replace(['.', ','], ""));
    Some(Number {
        value: value.parse().ok()?,
        mark: Some(mark),
    })
}

pub fn is_number(cell: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,'".contains(c);
    cell.contains(|c: char| c.is_ascii_digit()) && cell.chars().all(is_part)
}

/// The digits of an id, which a spreadsheet may have grouped or given decimals.
pub fn whole(cell: &str) -> Option<String> {
    let endings = [".0", ",0", ".00", ",00"];
    let bare = endings.iter().find_map(|ending| cell.strip_suffix(ending));
    let digits = bare.unwrap_or(cell).chars().filter(char::is_ascii_digit);
    is_number(cell).then(|| digits.collect())
}
