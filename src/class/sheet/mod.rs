//! The grade sheet that the instructor downloaded: read as people save it, and filled in.

mod layout;
mod matching;
mod number;
mod text;
pub mod time;

use std::path::Path;

use jiff::civil::DateTime;

use layout::{Layout, Platform};
use text::Row;
pub use text::Text;
use time::Order;

use crate::points::Points;

/// How a Moodle status says that a submission was late.
const LATE: [&str; 7] = [
    " late",
    "myöhässä",
    "zu spät",
    "verspätet",
    "en retard",
    "retraso",
    "för sent",
];

/// Columns named by the instructor, each by its header or its number.
#[derive(Default)]
pub struct Columns {
    pub id: Option<String>,
    pub grade: Option<String>,
    pub time: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a text file; save it as CSV")]
    NotText,
    #[error("line {0} opens a quote that never closes")]
    OpenQuote(usize),
    #[error(
        "it has no rows of students as Moodle or Canvas writes them; \
         for another sheet, give --id-column and --grade-column"
    )]
    Unrecognised,
    #[error(
        "cannot tell which column holds {what}; give {flag} with the header or number of one of: {choices}"
    )]
    Ambiguous {
        what: &'static str,
        flag: &'static str,
        choices: String,
    },
    #[error("{flag}: there is no column `{wish}`; the columns are: {choices}")]
    NoSuchColumn {
        flag: &'static str,
        wish: String,
        choices: String,
    },
    #[error("the grades would overwrite the ids; give another --grade-column")]
    SameColumn,
    #[error("line {0}: `{1}` is no clear maximum grade; write it as a plain number, such as 100")]
    Maximum(usize, String),
    #[error("it has no column for the maximum grade, so it takes a scale's words and not points")]
    NoMaximum,
    #[error(
        "line {0}: `{1}` is no clear time; write the column as 2026-10-05 14:03, or give another --time-column"
    )]
    Time(usize, String),
}

pub struct Sheet {
    text: Text,
    separator: char,
    decimal_mark: char,
    rows: Vec<Row>,
    layout: Layout,
    grade: usize,
    pub members: Vec<Member>,
}

/// A student in the sheet.
pub struct Member {
    row: usize,
    id: String,
    pub name: String,
    maximum: Option<f64>,
    pub is_marked_late: bool,
    pub submitted: Option<DateTime>,
}

impl Sheet {
    /// `task` holds the names by which a Canvas column may be titled.
    pub fn read(path: &Path, columns: &Columns, task: &[&str]) -> Result<Self, SheetError> {
        let text = Text::decode(&std::fs::read(path)?).ok_or(SheetError::NotText)?;
        let readings = [',', ';', '\t', '|'].map(|separator| {
            let rows = text.rows(separator).map_err(SheetError::OpenQuote)?;
            Ok((separator, Layout::find(&rows, columns)?, rows))
        });
        let merit = |reading: &Result<(char, Layout, Vec<Row>), SheetError>| match reading {
            Ok((_, layout, rows)) => 1 + rows[layout.header].cells.len(),
            Err(SheetError::Unrecognised) => 0,
            Err(_) => 1,
        };
        let best = readings.into_iter().rev().max_by_key(merit);
        let (separator, layout, rows) = best.unwrap_or(Err(SheetError::Unrecognised))?;
        let grade = layout.grade(&rows, columns, task)?;
        if grade == layout.id {
            return Err(SheetError::SameColumn);
        }

        let (maximum_at, name) = (layout.maximum(&rows, grade), layout.name(&rows));
        let mut marks = Vec::new();
        let mut members = Vec::new();
        for &at in &layout.students {
            let row = &rows[at];
            let maximum = maximum_at(at).map(|(at, column)| {
                let cell = rows[at].get(column);
                let number = number::parse(cell).filter(|number| number.value > 0.0);
                number.ok_or_else(|| SheetError::Maximum(rows[at].line, cell.to_owned()))
            });
            let maximum = maximum.transpose()?;
            let is_scale = ["scale", "asteikko"]
                .contains(&&*rows[layout.header].get(grade + 1).to_lowercase());
            if is_scale {
                return Err(SheetError::NoMaximum);
            }
            let shown = [&maximum, &number::parse(row.get(grade))];
            marks.extend(shown.into_iter().flatten().filter_map(|number| number.mark));
            let id = row.get(layout.id);
            members.push(Member {
                row: at,
                id: match layout.platform {
                    Platform::Moodle => layout::participant(id).map(str::to_owned),
                    _ => number::whole(id),
                }
                .unwrap_or_else(|| id.to_owned()),
                name: row.get(name).to_owned(),
                maximum: maximum.map(|number| number.value),
                is_marked_late: layout.platform == Platform::Moodle && has_late_status(row),
                submitted: None,
            });
        }
        // A spreadsheet separates with `;` where `,` is the decimal mark.
        let usual_mark = if separator == ';' { ',' } else { '.' };
        Ok(Self {
            decimal_mark: marks.first().copied().unwrap_or(usual_mark),
            text,
            separator,
            rows,
            layout,
            grade,
            members,
        })
    }

    /// Reads each member's time of submission. False if the sheet has none.
    pub fn read_times(&mut self, columns: &Columns) -> Result<bool, SheetError> {
        let Some(column) = self.layout.time(&self.rows, columns)? else {
            return Ok(false);
        };
        let timed = self.members.iter().map(|member| &self.rows[member.row]);
        let timed: Vec<_> = timed
            .filter(|row| !matches!(row.get(column), "" | "-"))
            .collect();
        let fits = |&order: &Order| {
            timed
                .iter()
                .all(|row| time::parse(row.get(column), order).is_some())
        };
        let mut orders: Vec<_> = [Order::DayFirst, Order::MonthFirst]
            .into_iter()
            .filter(fits)
            .collect();
        if orders.is_empty() {
            orders = vec![Order::DayFirst, Order::MonthFirst];
        }
        for member in &mut self.members {
            let (row, cell) = (&self.rows[member.row], self.rows[member.row].get(column));
            let readings: Vec<_> = orders
                .iter()
                .map(|&order| time::parse(cell, order))
                .collect();
            member.submitted = readings[0].filter(|_| readings.iter().all(|r| *r == readings[0]));
            if member.submitted.is_none() && !matches!(cell, "" | "-") {
                return Err(SheetError::Time(row.line, cell.to_owned()));
            }
        }
        Ok(true)
    }

    /// Which column is filled, and on what scale.
    pub fn destination(&self) -> String {
        let header = self.rows[self.layout.header].get(self.grade);
        match self.members.first().and_then(|member| member.maximum) {
            Some(maximum) => format!("column `{header}`, scaled to a maximum of {maximum}"),
            None => format!("column `{header}`, unscaled: the sheet gives no maximum"),
        }
    }

    /// The sheet's bytes with a score, out of `max_score`, for each member who has one.
    pub fn filled(&self, scores: &[Option<Points>], max_score: Points) -> Vec<u8> {
        let changes = self
            .members
            .iter()
            .zip(scores)
            .filter_map(|(member, &score)| {
                let grade = match member.maximum.filter(|_| max_score > Points::ZERO) {
                    // Moodle skips a grade above the maximum, even by rounding.
                    Some(top) => (score?.scaled(top / max_score.to_f64()).to_f64()).min(top),
                    None => score?.to_f64(),
                };
                let grade = format!("{grade:.2}").replace('.', &self.decimal_mark.to_string());
                let cells = &self.rows[member.row].cells;
                let missing = (self.grade + 1).saturating_sub(cells.len());
                let span = match cells.get(self.grade) {
                    Some(cell) => cell.span.clone(),
                    None => cells.last().map(|last| last.span.end..last.span.end)?,
                };
                let is_quoted = self.text.text[span.clone()].starts_with('"');
                let quote = if is_quoted || grade.contains(self.separator) {
                    "\""
                } else {
                    ""
                };
                let padding = self.separator.to_string().repeat(missing);
                Some((span, format!("{padding}{quote}{grade}{quote}")))
            });
        self.text.with(&changes.collect::<Vec<_>>())
    }
}

/// As in `Submitted for grading - 2 hours late - Graded`.
fn has_late_status(row: &Row) -> bool {
    let pieces = row
        .cells
        .iter()
        .flat_map(|cell| cell.value.split(" - ").skip(1));
    let mut timed = pieces.filter(|piece| piece.contains(|c: char| c.is_ascii_digit()));
    timed.any(|piece| {
        let piece = piece.to_lowercase();
        LATE.iter()
            .any(|word| piece.ends_with(word) || piece.starts_with(word))
    })
}
