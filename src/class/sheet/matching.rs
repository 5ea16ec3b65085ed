//! Says which student each row of a sheet is.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{Platform, Sheet};
use crate::submission::Student;

/// In Canvas, the columns up to the section say who a row is.
const CANVAS_IDENTITY_COLUMNS: usize = 5;

fn key(text: &str) -> String {
    text.trim().nfc().collect::<String>().to_lowercase()
}

impl Sheet {
    /// For each member, the place of their submission in `class`, which holds ids and owners.
    ///
    /// The platform's number decides. A student without one is matched by an id, login, address or
    /// name that stands in exactly one row, and only if nobody else leads to that row.
    pub fn match_class(&self, class: &[(&str, &Student)]) -> Vec<Option<usize>> {
        let columns = match self.layout.platform {
            Platform::Moodle => 0..self.grade,
            Platform::Canvas => 0..CANVAS_IDENTITY_COLUMNS.min(self.grade),
            Platform::Other => self.layout.id..self.layout.id + 1,
        };
        // To the id of the one member with such a cell; `None` if there are several.
        let mut owners: HashMap<String, Option<&str>> = HashMap::new();
        for member in &self.members {
            let cells = columns
                .clone()
                .map(|column| self.rows[member.row].get(column));
            for cell in cells.chain([&*member.id]).filter(|cell| !cell.is_empty()) {
                let owner = owners.entry(key(cell)).or_insert(Some(&member.id));
                owner.take_if(|owner| *owner != member.id);
            }
        }
        let (mut numbered, mut named) = (HashMap::new(), HashMap::new());
        for (place, (id, student)) in class.iter().enumerate() {
            if !student.platform_id.is_empty() {
                numbered.insert(student.platform_id.as_str(), place);
                continue;
            }
            let aliases = student.aliases.iter().map(String::as_str);
            // Two people may share a name, so it serves only where nothing better is known.
            let name = student.aliases.is_empty().then_some(&*student.name);
            let mut keys = [*id].into_iter().chain(aliases).chain(name);
            if let Some(owner) = keys.find_map(|text| *owners.get(&key(text))?) {
                let claim = named.entry(owner).or_insert(Some(place));
                claim.take_if(|claim| *claim != place);
            }
        }
        let place = |id: &str| numbered.get(id).copied().or_else(|| *named.get(id)?);
        (self.members.iter())
            .map(|member| place(&member.id))
            .collect()
    }

    /// How to name a member to the instructor.
    pub fn describe(&self, member: usize) -> String {
        let member = &self.members[member];
        format!(
            "{} ({})",
            member.name,
            self.rows[member.row].get(self.layout.id)
        )
    }
}
