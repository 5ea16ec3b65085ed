//! Plain folders, and folders of clones: each thing at the top is a submission.

use std::collections::{HashMap, HashSet};

use super::{HandIn, Item};
use crate::files;
use crate::submission::entry::Content;
use crate::submission::{Student, Submission, archive};

pub fn take(items: Vec<Item>) -> Vec<HandIn> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for item in &items {
        *uses.entry(short_name(item).to_owned()).or_default() += 1;
    }
    let prefix = assignment_prefix(&items).to_owned();
    let hand_ins = items.into_iter().map(|item| {
        let short = short_name(&item);
        let id = if uses[short] > 1 { &item.name } else { short };
        let login = (item.name.strip_prefix(&prefix)).filter(|_| !prefix.is_empty());
        let student = Student {
            name: login.unwrap_or_default().to_owned(),
            ..Student::default()
        };
        HandIn {
            submission: Submission::new(id.to_owned(), item.entries),
            student,
        }
    });
    let mut class: Vec<_> = hand_ins.collect();
    make_ids_distinct(&mut class);
    class
}

fn short_name(item: &Item) -> &str {
    match item.is_folder {
        true => &item.name,
        false => archive::stem(&item.name).unwrap_or_else(|| files::stem(&item.name)),
    }
}

/// The `<assignment>-` that several clones share before their logins, or nothing.
fn assignment_prefix(items: &[Item]) -> &str {
    let is_clone = |item: &&Item| {
        let mut contents = item.entries.iter().map(|entry| &entry.content);
        contents.any(|content| matches!(content, Content::Folder(at) if at.join(".git").exists()))
    };
    let clones: Vec<_> = items.iter().filter(is_clone).collect();
    let [first, _, ..] = clones[..] else {
        return "";
    };
    let ends = first.name.rmatch_indices('-');
    let mut prefixes = ends.map(|(end, _)| &first.name[..=end]);
    let is_shared = |prefix: &&str| clones.iter().all(|clone| clone.name.starts_with(prefix));
    prefixes.find(is_shared).unwrap_or_default()
}

/// Two names may differ only in how their accents are stored.
pub fn make_ids_distinct(class: &mut [HandIn]) {
    let mut taken = HashSet::new();
    for HandIn { submission, .. } in class {
        let wish = submission.id.clone();
        for number in 2.. {
            if taken.insert(submission.id.clone()) {
                break;
            }
            submission.id = format!("{wish} ({number})");
        }
    }
}
