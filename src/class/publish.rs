//! Writes every output of a class, in one pass over its rows.

use std::collections::HashMap;
use std::io::{self, Write};

use jiff::civil::DateTime;

use super::folder::{self, Folder};
use super::overrides::Overrides;
use super::sheet::{Sheet, time};
use super::stored::{self, Standing};
use super::tidings::{Tidings, section};
use super::{Journal, Row};
use crate::points::Points;
use crate::report::grades::Grades;
use crate::report::html::{self, ClassPage, Roster};
use crate::report::table::{Section, Table};
use crate::report::{file_safe, screenshots};
use crate::result::{Results, SubmissionResult};

pub struct Publication<'a> {
    /// Without its submissions.
    pub results: &'a Results,
    pub case_names: Vec<String>,
    pub rows: Vec<Row>,
    pub earlier: Vec<Standing>,
    /// `None` leaves the rows amended as they are.
    pub overrides: Option<&'a Overrides>,
    pub sheet: Option<&'a Sheet>,
    pub due: Option<DateTime>,
    pub reveals_hidden: bool,
}

/// What to tell the instructor.
pub struct Published {
    pub table: Table,
    pub sections: Vec<Section>,
    pub is_all_graded: bool,
    pub is_unchanged: bool,
    pub has_gradebook: bool,
}

/// A name for each student's files. Many systems cannot tell `Ada` from `ada`.
fn file_names<'a>(ids: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    ids.clone()
        .for_each(|id| *uses.entry(id.to_lowercase()).or_default() += 1);
    let name = |id: &str| match uses[&id.to_lowercase()] {
        1 => file_safe(id),
        _ => file_safe(&format!("{id} ")),
    };
    ids.map(name).collect()
}

fn page(file_name: &str) -> String {
    format!("{}/{file_name}.html", folder::FEEDBACK)
}

fn screenshot_folder(file_name: &str) -> String {
    format!("{}/{file_name}", folder::SCREENSHOTS)
}

/// The files that publishing these students writes, screenshots aside.
pub fn outputs<'a>(ids: impl Iterator<Item = &'a str> + Clone, has_sheet: bool) -> Vec<String> {
    let always = [
        folder::RESULTS,
        folder::GRADES,
        folder::REPORT,
        folder::SOURCES,
    ];
    let whole_class = always
        .into_iter()
        .chain(has_sheet.then_some(folder::GRADEBOOK));
    let pages = file_names(ids).into_iter().map(|name| page(&name));
    whole_class.map(str::to_owned).chain(pages).collect()
}

impl Publication<'_> {
    pub fn write(mut self, mut folder: Folder, journal: Journal) -> io::Result<Published> {
        let results = self.results;
        let places = self.consult_sheet();
        let (results_file, sources_file) = (
            folder.draft(folder::RESULTS)?,
            folder.draft(folder::SOURCES)?,
        );
        let mut store = stored::Writer::new(results_file, sources_file, results)?;
        let case_names = std::mem::take(&mut self.case_names);
        let mut grades = Grades::new(folder.draft(folder::GRADES)?, results, case_names)?;
        let mut report = ClassPage::new(folder.draft(folder::REPORT)?, results)?;
        let mut tidings = Tidings::new(std::mem::take(&mut self.earlier));
        let (mut table, mut scores, mut waiting) = (Table::default(), Vec::new(), Vec::new());

        let names = file_names(self.rows.iter().map(|row| row.id.as_str()));
        for (row, file_name) in self.rows.iter().zip(&names) {
            let (mut result, sources) = journal.read(row.place)?;
            result.student = row.student.clone();
            match self.overrides {
                Some(overrides) if row.is_kept => {
                    let mut amended = result.clone();
                    overrides.apply(&mut amended, results.max_score);
                    waiting.extend((amended.amendment != result.amendment).then(|| row.id.clone()));
                }
                Some(overrides) => overrides.apply(&mut result, results.max_score),
                None => {}
            }
            store.add(&result, &sources)?;
            grades.add(&result)?;
            report.add(&result, &sources, &screenshot_folder(file_name))?;
            tidings.add(results, &result);
            if !row.is_kept {
                table.add(results, &result);
            }
            scores.push(result.score);
            self.write_own_files(&mut folder, file_name, result, row.is_kept)?;
        }

        // A shard holds too little of the class to say who is missing from it.
        let sheet = self.sheet.filter(|_| results.shard.is_none());
        let mut sections = sheet.map_or(Vec::new(), |sheet| self.mismatches(sheet, &places));
        let roster = Roster {
            absent: sections.first().map(|absent| absent.lines.len()),
            lists: &sections,
        };
        let mut drafts = vec![report.finish(roster)?, grades.finish()?];
        if let Some(sheet) = sheet {
            let scores: Vec<Option<Points>> = places.iter().map(|&place| scores[place?]).collect();
            let mut draft = folder.draft(folder::GRADEBOOK)?;
            draft.write_all(&sheet.filled(&scores, results.max_score))?;
            drafts.push(draft);
        }
        // The results go last: until then, a rerun still sees the scores that it replaces.
        drafts.extend(store.finish()?);
        folder.commit(drafts)?;
        journal.discard()?;
        let moved = folder.close()?;

        let (is_all_graded, is_unchanged) = (tidings.is_all_graded(), tidings.is_unchanged());
        sections.extend(tidings.sections());
        let moved = moved.iter().map(|path| path.display().to_string());
        sections.extend([
            section("Overrides that wait for a run without --only", waiting),
            section(
                "Files changed by someone else, moved out of the way",
                moved.collect(),
            ),
        ]);
        Ok(Published {
            table,
            sections,
            is_all_graded,
            is_unchanged,
            has_gradebook: sheet.is_some(),
        })
    }

    /// Completes each student from the sheet and the deadline. Returns each member's row.
    fn consult_sheet(&mut self) -> Vec<Option<usize>> {
        let class: Vec<_> = self
            .rows
            .iter()
            .map(|row| (&*row.id, &row.student))
            .collect();
        let places = self
            .sheet
            .map(|sheet| sheet.match_class(&class))
            .unwrap_or_default();
        let members = self.sheet.iter().flat_map(|sheet| &sheet.members);
        for (member, place) in members.zip(&places) {
            if let Some(row) = place
                .map(|place| &mut self.rows[place])
                .filter(|row| !row.is_kept)
            {
                let student = &mut row.student;
                // Canvas squeezes a name into one word in its files' names.
                if !student.name.contains(' ') && !member.name.is_empty() {
                    student.name.clone_from(&member.name);
                }
                student.late |= member.is_marked_late && self.due.is_none();
                if let Some(time) = member.submitted {
                    student.submitted = time.to_string();
                }
            }
        }
        for row in self.rows.iter_mut().filter(|row| !row.is_kept) {
            if let Some((submitted, due)) = row.student.submitted.parse().ok().zip(self.due) {
                row.student.late = time::is_late(submitted, due);
            }
        }
        places
    }

    /// Those with no submission, then those with no row in the sheet.
    fn mismatches(&self, sheet: &Sheet, places: &[Option<usize>]) -> Vec<Section> {
        let absent = (0..places.len()).filter(|&member| places[member].is_none());
        let mut strangers: Vec<_> = self.rows.iter().map(|row| Some(row.id.clone())).collect();
        places
            .iter()
            .flatten()
            .for_each(|&place| strangers[place] = None);
        vec![
            section(
                "In the sheet, with no submission",
                absent.map(|at| sheet.describe(at)).collect(),
            ),
            section(
                "Handed in, but not in the sheet",
                strangers.into_iter().flatten().collect(),
            ),
        ]
    }

    fn write_own_files(
        &self,
        folder: &mut Folder,
        file_name: &str,
        mut result: SubmissionResult,
        is_kept: bool,
    ) -> io::Result<()> {
        for case in &result.cases {
            for (name, png) in (0..case.evidence.len()).filter_map(|at| screenshots::file(case, at))
            {
                folder.write(&format!("{}/{name}", screenshot_folder(file_name)), &png)?;
            }
        }
        let page = page(file_name);
        if is_kept && folder.path(&page).exists() {
            folder.keep(&page);
            return Ok(());
        }
        if !self.reveals_hidden {
            result.conceal();
        }
        folder.write(
            &page,
            html::feedback_page(self.results, &result)?.as_bytes(),
        )
    }
}
