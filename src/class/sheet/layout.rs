//! Finds the rows and columns of a Moodle worksheet or a Canvas gradebook.
//!
//! Headers follow the site's language, so the cells decide where the headers cannot. Where two
//! columns would do, neither is taken, and the message names the flag that settles it.

use std::collections::HashSet;

use super::text::Row;
use super::{Columns, SheetError, number};
use crate::submission::letters_and_digits;

const GRADE: &[&str] = &[
    "grade",
    "arviointi",
    "arvosana",
    "bewertung",
    "betyg",
    "calificacion",
    "cijfer",
    "nota",
    "note",
    "ocena",
    "pont",
    "valutazione",
    "znamka",
];
/// Header words without accents, as each starts or is contained.
const MAXIMUM: &[&str] = &[
    "max",
    "maks",
    "bestwertung",
    "bestmogliche",
    "enimmais",
    "hogsta",
    "korkein",
];
const FULL_NAME: &[&str] = &[
    "fullname",
    "student",
    "name",
    "kokonimi",
    "opiskelija",
    "vollstandigername",
    "nomcomplet",
    "nombrecompleto",
    "teljesnev",
    "celemeno",
];
const SUBMISSION: &[&str] = &[
    "submission",
    "palautus",
    "abgabe",
    "entrega",
    "remis",
    "inlamning",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Platform {
    Moodle,
    Canvas,
    /// Any table, with both columns named by flags.
    Other,
}

pub struct Layout {
    pub platform: Platform,
    pub header: usize,
    pub id: usize,
    /// The rows that are students.
    pub students: Vec<usize>,
}

/// The number in Moodle's `Participant 1234`, in any language.
pub fn participant(cell: &str) -> Option<&str> {
    let words = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_words = words.starts_with(char::is_alphabetic)
        && !words.contains(|c: char| c.is_ascii_digit() || ",;\t|@".contains(c));
    (is_words && words.len() < cell.len()).then(|| &cell[words.len()..])
}

/// The title in Canvas's `Hangman (1234)`.
fn assignment(header: &str) -> Option<&str> {
    let (title, id) = header.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then(|| title.trim())
}

fn columns_where(row: &Row, test: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..row.cells.len())
        .filter(|&column| test(row.get(column)))
        .collect()
}

fn is_among(words: &[&str], header: &str) -> bool {
    words.contains(&&*letters_and_digits(header))
}

fn holds_any(words: &[&str], header: &str) -> bool {
    let header = letters_and_digits(header);
    words.iter().any(|word| header.contains(word))
}

impl Layout {
    pub fn find(rows: &[Row], columns: &Columns) -> Result<Self, SheetError> {
        let known = Self::canvas(rows).or_else(|| Self::moodle(rows));
        let Some(wish) = &columns.id else {
            return known.ok_or(SheetError::Unrecognised);
        };
        let has_wish = |row: &Row| !columns_where(row, |cell| cell == wish).is_empty();
        let widest = || (0..rows.len()).rev().max_by_key(|&at| rows[at].cells.len());
        let header = (known.as_ref().map(|layout| layout.header))
            .or_else(|| rows.iter().position(has_wish))
            .or_else(widest)
            .filter(|&header| rows[header].cells.len() > 1)
            .ok_or(SheetError::Unrecognised)?;
        let id = named(&rows[header], wish, "--id-column")?;
        Ok(match known {
            Some(layout) => Self { id, ..layout },
            None => Self::below(rows, Platform::Other, header, id, |cell| !cell.is_empty()),
        })
    }

    fn below(
        rows: &[Row],
        platform: Platform,
        header: usize,
        id: usize,
        is_id: impl Fn(&str) -> bool,
    ) -> Self {
        let students = (header + 1..rows.len()).filter(|&at| is_id(rows[at].get(id)));
        Self {
            platform,
            header,
            id,
            students: students.collect(),
        }
    }

    fn canvas(rows: &[Row]) -> Option<Self> {
        let is_id = |cell: &str| number::whole(cell).is_some();
        rows.iter().enumerate().take(20).find_map(|(header, row)| {
            let named_id = columns_where(row, |cell| cell.eq_ignore_ascii_case("id"))
                .first()
                .copied();
            let has_sis =
                !columns_where(row, |cell| cell.to_uppercase().contains("SIS")).is_empty();
            let has_assignment = !columns_where(row, |cell| assignment(cell).is_some()).is_empty();
            let signs = [named_id.is_some(), has_sis, has_assignment];
            let layout =
                || Self::below(rows, Platform::Canvas, header, named_id.unwrap_or(1), is_id);
            let is_header = signs.iter().filter(|&&sign| sign).count() >= 2;
            is_header
                .then(layout)
                .filter(|layout| !layout.students.is_empty())
        })
    }

    /// The identifiers are distinct and share their word, and a header stands above them.
    fn moodle(rows: &[Row]) -> Option<Self> {
        let word = |cell: &str| {
            participant(cell).map(|digits| letters_and_digits(&cell[..cell.len() - digits.len()]))
        };
        let found = rows
            .iter()
            .enumerate()
            .skip(1)
            .take(20)
            .flat_map(|(first, row)| {
                let is_wide = rows[first - 1].cells.len() >= 3;
                let ids = columns_where(row, |cell| is_wide && participant(cell).is_some());
                ids.into_iter().map(move |id| {
                    let is_id = |cell: &str| word(cell) == word(row.get(id));
                    Self::below(rows, Platform::Moodle, first - 1, id, is_id)
                })
            });
        found.min_by_key(|layout| {
            let ids = layout.students.iter().map(|&at| rows[at].get(layout.id));
            let distinct: HashSet<_> = ids.collect();
            let is_titled = is_among(&["identifier"], rows[layout.header].get(layout.id));
            (!is_titled, usize::MAX - distinct.len())
        })
    }

    fn cells<'a>(&self, rows: &'a [Row], column: usize) -> impl Iterator<Item = &'a str> {
        self.students.iter().map(move |&at| rows[at].get(column))
    }

    pub fn grade(
        &self,
        rows: &[Row],
        columns: &Columns,
        task: &[&str],
    ) -> Result<usize, SheetError> {
        let header = &rows[self.header];
        if let Some(wish) = &columns.grade {
            return named(header, wish, "--grade-column");
        }
        let found = match self.platform {
            Platform::Canvas => {
                let task: Vec<_> = task.iter().map(|name| letters_and_digits(name)).collect();
                let is_task = |title: &str| task.contains(&letters_and_digits(title));
                match columns_where(header, |cell| assignment(cell).is_some_and(is_task)) {
                    none if none.is_empty() => columns_where(header, |c| assignment(c).is_some()),
                    titled => titled,
                }
            }
            _ => {
                let is_grade = |&column: &usize| {
                    (self.cells(rows, column))
                        .all(|c| matches!(c, "" | "-") || number::is_number(c))
                };
                let is_before_maximum =
                    |column: &usize| is_grade(column) && self.holds_one_number(rows, column + 1);
                let titled = columns_where(header, |cell| is_among(GRADE, cell));
                match titled[..] {
                    [] => (0..header.cells.len()).filter(is_before_maximum).collect(),
                    _ => titled,
                }
            }
        };
        only(header, &found, "the grades", "--grade-column")
    }

    fn is_varied(&self, rows: &[Row], column: usize) -> bool {
        let distinct: HashSet<_> = self.cells(rows, column).collect();
        4 * distinct.len() > 3 * self.students.len()
    }

    fn holds_one_number(&self, rows: &[Row], column: usize) -> bool {
        let first = self.cells(rows, column).next().unwrap_or_default();
        number::is_number(first) && self.cells(rows, column).all(|cell| cell == first)
    }

    /// The row and column of the maximum grade that holds for the student in `row`.
    pub fn maximum(
        &self,
        rows: &[Row],
        grade: usize,
    ) -> Box<dyn Fn(usize) -> Option<(usize, usize)>> {
        if self.platform == Platform::Canvas {
            let first_student = self.students.first().copied().unwrap_or(rows.len());
            // The row of points has a label, which the row of posting states lacks.
            let is_points =
                |&at: &usize| !rows[at].get(0).is_empty() || number::is_number(rows[at].get(grade));
            let points_row = (self.header + 1..first_student).rfind(is_points);
            return Box::new(move |_| Some((points_row?, grade)));
        }
        let titled = columns_where(&rows[self.header], |cell| holds_any(MAXIMUM, cell));
        let is_next = self.platform == Platform::Moodle && self.holds_one_number(rows, grade + 1);
        let column = match titled[..] {
            [only] => Some(only),
            _ => (is_next || titled.contains(&(grade + 1))).then_some(grade + 1),
        };
        Box::new(move |row| Some((row, column?)))
    }

    pub fn name(&self, rows: &[Row]) -> usize {
        let titled = columns_where(&rows[self.header], |cell| is_among(FULL_NAME, cell));
        titled.first().copied().unwrap_or(match self.platform {
            // Blind marking leaves the names out, and then the status comes next.
            Platform::Moodle if self.is_varied(rows, self.id + 1) => self.id + 1,
            Platform::Canvas => 0,
            _ => self.id,
        })
    }

    /// `None` if the sheet has no times.
    pub fn time(&self, rows: &[Row], columns: &Columns) -> Result<Option<usize>, SheetError> {
        let header = &rows[self.header];
        if let Some(wish) = &columns.time {
            return named(header, wish, "--time-column").map(Some);
        }
        let has_times = |&column: &usize| self.cells(rows, column).any(super::time::looks_like_one);
        let found: Vec<_> = (0..header.cells.len()).filter(has_times).collect();
        // As in `Last modified (submission)`, which counts even if its cells cannot be read.
        let is_titled = |column: &usize| {
            let title = header.get(*column);
            holds_any(SUBMISSION, title) && (title.contains('(') || found.contains(column))
        };
        let titled: Vec<_> = (0..header.cells.len()).filter(is_titled).collect();
        match (&titled[..], &found[..]) {
            ([column], _) => Ok(Some(*column)),
            (_, []) => Ok(None),
            (_, [column]) if holds_any(GRADE, header.get(*column)) => Ok(None),
            _ => only(header, &found, "the times of submission", "--time-column").map(Some),
        }
    }
}

fn describe(header: &Row, columns: impl Iterator<Item = usize>) -> String {
    let names = columns.map(|column| format!("{} `{}`", column + 1, header.get(column)));
    names.collect::<Vec<_>>().join(", ")
}

fn only(
    header: &Row,
    found: &[usize],
    what: &'static str,
    flag: &'static str,
) -> Result<usize, SheetError> {
    let choices = match found {
        [only] => return Ok(*only),
        [] => describe(header, 0..header.cells.len()),
        _ => describe(header, found.iter().copied()),
    };
    Err(SheetError::Ambiguous {
        what,
        flag,
        choices,
    })
}

/// A column by its header, its Canvas title or its number.
fn named(header: &Row, wish: &str, flag: &'static str) -> Result<usize, SheetError> {
    let plain = letters_and_digits(wish);
    let is_like = |cell: &str| letters_and_digits(assignment(cell).unwrap_or(cell)) == plain;
    let numbered = (1..=header.cells.len()).filter(|number| number.to_string() == wish);
    let ways = [
        columns_where(header, |cell| cell == wish),
        numbered.map(|number| number - 1).collect(),
        columns_where(header, is_like),
    ];
    match ways.iter().find(|found| !found.is_empty()) {
        Some(found) => only(header, found, "what is asked for", flag),
        None => Err(SheetError::NoSuchColumn {
            flag,
            wish: wish.to_owned(),
            choices: describe(header, 0..header.cells.len()),
        }),
    }
}
