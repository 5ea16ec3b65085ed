//! Canvas: `<lastfirst>[_LATE]_<user>_<attachment>_<file name>`.

use std::collections::{BTreeMap, HashMap};

use super::{Context, HandIn, Item};
use crate::files::file_name;
use crate::submission::entry::Entry;
use crate::submission::{archive, names};

struct Name {
    student: String,
    is_late: bool,
    user: String,
    /// Grows with each upload.
    attachment: u128,
    file: String,
}

fn parse(item: &Item) -> Option<Name> {
    let words: Vec<_> = item.name.split('_').collect();
    let (at, attachment, file) = (1..words.len()).find_map(|at| match &words[at..] {
        [user, ..] if item.is_folder || !names::is_number(user) => None,
        // Text that was typed in has no attachment.
        [_, file @ ("text.html" | "link.html")] => Some((at, 0, (*file).to_owned())),
        [_, attachment, file @ ..] if !file.is_empty() => {
            Some((at, attachment.parse().ok()?, file.join("_")))
        }
        _ => None,
    })?;
    let is_late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
    Some(Name {
        student: words[..at - usize::from(is_late)].join("_"),
        is_late,
        user: words[at].to_owned(),
        attachment,
        file,
    })
}

/// Any file can happen to have such a name. In a real download most do, and no two students
/// share a number, as `ada_2026_1_a.py` and `bo_2026_1_a.py` would.
pub fn recognises(items: &[Item]) -> bool {
    let found: Vec<_> = items.iter().filter_map(parse).collect();
    let mut owners = HashMap::new();
    let mut is_consistent = |name: &'_ Name| {
        *owners
            .entry(name.user.clone())
            .or_insert(name.student.clone())
            == name.student
    };
    !found.is_empty() && 2 * found.len() >= items.len() && found.iter().all(&mut is_consistent)
}

pub fn take(items: &mut Vec<Item>, context: &Context) -> Vec<HandIn> {
    if !recognises(items) {
        return Vec::new();
    }
    let mut uploads: BTreeMap<String, Vec<(Name, Entry)>> = BTreeMap::new();
    for mut item in items.extract_if(.., |item| parse(item).is_some()) {
        if let Some((name, entry)) = parse(&item).zip(item.entries.pop()) {
            let user = name.user.clone();
            uploads.entry(user).or_default().push((name, entry));
        }
    }
    let class = uploads.into_values();
    class.map(|uploads| latest(uploads, context)).collect()
}

/// The last upload of each file, under its first name.
fn latest(mut uploads: Vec<(Name, Entry)>, context: &Context) -> HandIn {
    uploads.sort_by_key(|(name, _)| name.attachment);
    let mut hand_in = HandIn::numbered(&uploads[0].0.student, &uploads[0].0.user);
    let mut files = BTreeMap::new();
    for (name, entry) in uploads {
        // `part-1.py` may be the student's own choice of name.
        let is_meant = |first: &String| {
            let mut expected = context.expected.iter().map(|path| file_name(path));
            let is_free = context.expected.is_empty() || archive::stem(first).is_some();
            expected.any(|expected| expected.eq_ignore_ascii_case(first))
                || is_free && files.contains_key(&first.to_lowercase())
        };
        let is_expected = context.expected.contains(&&*name.file);
        let first = first_name(&name.file).filter(|first| !is_expected && is_meant(first));
        let path = first.unwrap_or(name.file);
        files.insert(path.to_lowercase(), entry.at(path));
        hand_in.student.late |= name.is_late;
    }
    hand_in.submission.roots.extend(files.into_values());
    hand_in
}

fn first_name(file: &str) -> Option<String> {
    // The mark stands before the last extension, even in `work.tar-1.gz`.
    let (stem, extension) = file.rsplit_once('.')?;
    Some(format!("{}.{extension}", names::without_upload_mark(stem)?))
}
