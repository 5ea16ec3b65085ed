//! Times as Moodle and spreadsheets write them. They have no zone, and are compared as written.

use jiff::civil::DateTime;

use crate::submission::letters_and_digits;

/// How each month's name starts, without accents, in English, Finnish, Swedish, German, Dutch,
/// French, Spanish, Portuguese, Italian, Hungarian and Slovak.
const MONTHS: [&str; 12] = [
    "jan tammi ene gen",
    "feb fev helmi",
    "mar maalis maart mrz",
    "apr avr abr huhti",
    "may mai maj mei mag touko",
    "jun juin giu kesa",
    "jul juil lug heina",
    "aug aou ago elo",
    "sep set szep syys",
    "oct okt ott out loka",
    "nov marras",
    "dec dez dic joulu",
];

/// Which comes first in a date such as `5/10/2026`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

pub fn looks_like_one(cell: &str) -> bool {
    [Order::DayFirst, Order::MonthFirst]
        .iter()
        .any(|&order| parse(cell, order).is_some())
}

fn month(word: &str) -> Option<i16> {
    let word = letters_and_digits(word);
    let starts = (1..)
        .zip(MONTHS)
        .flat_map(|(month, starts)| starts.split(' ').map(move |s| (month, s)));
    let found = starts.filter(|(_, start)| word.starts_with(start));
    found
        .max_by_key(|(_, start)| start.len())
        .map(|(month, _)| month)
}

/// A date and a time of day. `order` matters only for a date in numbers, with `/` or `-`.
pub fn parse(cell: &str, order: Order) -> Option<DateTime> {
    let digits = cell
        .split(|c: char| !c.is_ascii_digit())
        .filter(|run| !run.is_empty());
    let numbers: Vec<i16> = digits.take(6).map_while(|run| run.parse().ok()).collect();
    let mut words = cell.split(|c: char| !c.is_alphabetic());
    // The last one, since a weekday such as `martes` comes before the month.
    let named = words.clone().filter_map(month).next_back();
    let is_dotted = cell
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .starts_with('.');
    let ([year, month, day], clock) = match (named, &numbers[..]) {
        (Some(month), [year @ 1000..=9999, day, clock @ ..] | [day, year, clock @ ..]) => {
            ([*year, month, *day], clock)
        }
        (None, [year @ 1000..=9999, month, day, clock @ ..]) => ([*year, *month, *day], clock),
        (None, [day, month, year, clock @ ..]) if is_dotted || order == Order::DayFirst => {
            ([*year, *month, *day], clock)
        }
        (None, [month, day, year, clock @ ..]) => ([*year, *month, *day], clock),
        _ => return None,
    };
    let (hour, minute) = (*clock.first()?, *clock.get(1)?);
    let half = words.find_map(|word| {
        ["am", "pm"]
            .iter()
            .position(|half| word.eq_ignore_ascii_case(half))
    });
    let dotted_half = || {
        ["a.m.", "p.m."]
            .iter()
            .position(|half| cell.to_lowercase().replace(' ', "").ends_with(half))
    };
    let hour = half
        .or_else(dotted_half)
        .map_or(hour, |half| hour % 12 + 12 * half as i16);
    let year = if year < 100 { year + 2000 } else { year };
    let [month, day, hour, minute] = [month, day, hour, minute].map(|n| i8::try_from(n).ok());
    DateTime::new(year, month?, day?, hour?, minute?, 0, 0).ok()
}

/// The deadline that `--due` gives. A bare date lasts to its end.
pub fn deadline(text: &str) -> Result<DateTime, &'static str> {
    const FORMS: &str = "write it as `2026-10-05 23:59` or `2026-10-05`, on the sheet's own clock";
    let text = text.trim();
    let whole = if text.len() == 10 {
        format!("{text} 23:59")
    } else {
        text.to_owned()
    };
    let has_zone = whole
        .get(10..)
        .is_none_or(|time| time.contains(['+', '-', 'Z']));
    whole.parse().ok().filter(|_| !has_zone).ok_or(FORMS)
}

/// Sheets give whole minutes, so all of the deadline's minute is in time.
pub fn is_late(submitted: DateTime, due: DateTime) -> bool {
    let minute = |time: DateTime| (time.date(), time.hour(), time.minute());
    minute(submitted) > minute(due)
}
