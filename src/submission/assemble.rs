//! Gathers the folder that a program is built and run in.

use std::collections::{BTreeSet, HashSet};

use super::account::{Reason, Usage};
use super::candidate::Candidate;
use super::companions::{Companion, Project};
use super::doubt::{self, Doubt, Stage};
use super::entry::Entry;
use super::layout::Layout;
use super::listing::Listing;
use super::references::References;
use super::{Sources, Unusable, code, names, notebook, portable, support};
use crate::files::{Files, file_name, stem};
use crate::message::message;
use crate::task::SubmissionRules;

/// A longer stem may not fit a file system once a compiler has added to it.
const STEM_BYTES: usize = 200;

/// A program in its folder, and what that leaves to be accounted for.
pub struct Assembly<'a> {
    pub program: Candidate<'a>,
    pub sources: Sources,
    pub usage: Usage,
    /// The program and the files that it refers to.
    pub needed: Vec<String>,
    pub doubts: Vec<Doubt>,
}

/// `reserved` are the paths of other exercises' programs.
pub fn assemble<'a>(
    listing: &'a Listing,
    program: Candidate<'a>,
    rules: &SubmissionRules,
    reserved: &HashSet<&str>,
) -> Result<Assembly<'a>, Unusable> {
    if let Some(project) = &rules.project {
        return super::project::assemble(listing, program, project, rules, reserved);
    }
    let (path, bytes) = (program.path(), program.read()?);
    let is_fixed = !rules.support.is_empty() || rules.main.is_some();
    let name = proper_name(&program, rules)?;
    let (home, folder) = home_and_folder(&program, &name, rules);
    let project = Project {
        listing,
        program: &program,
        home,
        reserved,
        opens_windows: rules.opens_windows,
    };

    let mut references = References::new(program.language);
    let is_alone = listing.all_files().count() + listing.reasons.len() + listing.folders.len() == 1;
    if !is_alone {
        references.add(&bytes);
    }
    let loaded = project.follow(&mut references);
    let layout = Layout::find((path, home), listing, &references, &loaded, is_fixed);
    let student_file = format!("{}{name}", &folder[layout.working.len()..]);

    let (mut usage, mut doubts) = (Usage::default(), Vec::new());
    let mut companions = project.companions(&references, &loaded, &layout, &mut usage);
    companions
        .retain_mut(|one| support::admit(one, rules, program.language, &mut usage, &mut doubts));
    project.drop_other_programs(&mut companions, rules);
    // Nothing is missed without the student's own copy of the tests.
    let copies = listing.all_files().filter(|file| {
        rules.test_files.contains(file_name(&file.path))
            && companions.iter().all(|one| one.path != file.path)
    });
    (usage.reasons).extend(copies.map(|file| (file.path.clone(), Reason::Replaced)));
    drop_clashes(&mut companions, &student_file);

    let laid = companions.iter().filter(|one| !one.path.ends_with('/'));
    usage
        .used
        .extend(laid.map(|one| one.path).chain([path]).map(str::to_owned));
    let needed = companions
        .iter()
        .filter(|one| one.is_needed)
        .map(|one| one.path);
    let needed = needed.chain([path]).map(str::to_owned).collect();
    let mut language = program.language.clone();
    language
        .flags
        .extend(header_flags(&companions, &references, &layout));
    let mut files: Files = companions
        .into_iter()
        .map(|one| (one.place, one.bytes))
        .collect();
    files.extend(rules.support.clone());
    files.insert(student_file.clone(), bytes.clone());

    let main = rules.main.clone().unwrap_or_else(|| student_file.clone());
    if !files.contains_key(&main) {
        let why = message!("program-file-not-found", file = main);
        let is_elsewhere = listing
            .paths()
            .any(|path| file_name(path) == file_name(&main));
        return Err(if is_elsewhere {
            Unusable::Doubtful(why)
        } else {
            Unusable::Missing(why)
        });
    }

    let mut notes = Vec::new();
    if rules.opens_windows {
        portable::rename_by_class(&mut files, &language, &main);
        let mut changed = portable::rewritten(&files, &language);
        changed.retain(|path, _| !rules.support.contains_key(path));
        if !changed.is_empty() {
            let paths = names::list(changed.keys().map(String::as_str));
            notes.push(message!("paths-rewritten", paths));
        }
        files.extend(changed);
    }
    if program.extract.is_some() {
        notes.push(message!("graded-extract", path));
    } else if rules.file.is_some() && !listing.is_lone && file_name(path) != file_name(&name) {
        notes.push(message!("graded-as", path, name));
    }
    if layout.working != home {
        notes.push(message!("run-from-above", path = student_file));
    }
    if !code::has_words(&bytes) {
        notes.push(message!("program-file-empty", path));
    }

    let extracted = program.extract.as_ref().and_then(|one| one.doubtful_up_to);
    doubts.extend(extracted.map(|stage| Doubt::up_to(stage, message!("doubt-extract", path))));
    if program.extract.is_none() && is_in_another_format(&bytes) {
        doubts.push(Doubt::up_to(
            Stage::Ran,
            message!("doubt-other-format", path),
        ));
    }
    let elsewhere = || message!("doubt-folder");
    doubts.extend(
        layout
            .is_uncertain
            .then(|| Doubt::up_to(Stage::Ran, elsewhere())),
    );
    if loaded.iter().any(|path| !path.starts_with(home)) {
        doubts.push(Doubt::about_modules(elsewhere()));
    }
    doubts.extend(doubt::about_left_out(listing, &usage, &references));
    let sources = Sources {
        files,
        student_file,
        main,
        language,
        support: rules.support.keys().cloned().collect(),
        graded_path: path.to_owned(),
        documents: documents(listing, path),
        notes,
    };
    Ok(Assembly {
        program,
        sources,
        usage,
        needed,
        doubts,
    })
}

/// Whether it is a document or a notebook that was only given a source file's name.
fn is_in_another_format(bytes: &[u8]) -> bool {
    let marks: [&[u8]; 3] = [b"PK\x03\x04", b"{\\rtf", b"%PDF"];
    marks.iter().any(|mark| bytes.starts_with(mark))
        || bytes.starts_with(b"{") && notebook::extract(bytes).is_some()
}

/// The folder that holds the whole program, and the one that `name` starts from.
fn home_and_folder<'a>(
    program: &Candidate<'a>,
    name: &str,
    rules: &SubmissionRules,
) -> (&'a str, &'a str) {
    let folder = names::folder(program.path());
    // To Windows, the folder `GUI` holds the package `gui`.
    let above = |inner: &str| {
        let (above, own) = folder.split_at_checked(folder.len().checked_sub(inner.len())?)?;
        (own.eq_ignore_ascii_case(inner) && (above.is_empty() || above.ends_with('/')))
            .then_some(above)
    };
    // The task may ask for `src/main.py`.
    let folder = above(names::folder(name)).unwrap_or(folder);
    let has_package = program.language.names_files_by_class && rules.support.is_empty();
    let package = has_package.then(|| code::package_folder(program.syntax()));
    (
        package
            .flatten()
            .and_then(|inner| above(&inner))
            .unwrap_or(folder),
        folder,
    )
}

/// The name that the task expects, or else one that the toolchain takes.
fn proper_name(program: &Candidate, rules: &SubmissionRules) -> Result<String, Unusable> {
    let language = program.language;
    let usual = language.extensions.first().cloned().unwrap_or_default();
    let class = language
        .names_files_by_class
        .then(|| code::naming_class(program.syntax()));
    let class = class.flatten().filter(|class| class.len() <= STEM_BYTES);
    let expected = rules.file.clone().filter(|file| language.claims(file));

    let path = names::without_txt(program.path());
    let extension = if language.claims(path) {
        names::extension(path)
    } else {
        usual.clone()
    };
    // A compiler would take such a name for an option.
    let own = Some(stem(path).trim_start_matches(['-', '@']));
    let own =
        own.filter(|stem| (1..=STEM_BYTES).contains(&stem.len()) && program.extract.is_none());
    let own = format!("{}.{extension}", own.unwrap_or("main"));

    let mut names = (class.map(|class| format!("{class}.{usual}")).into_iter())
        .chain([expected.unwrap_or(own)]);
    let is_free = |name: &String| {
        rules.file.as_ref() == Some(name) || !support::displaces(name, &rules.support, language)
    };
    (names.find(is_free))
        .ok_or_else(|| Unusable::Doubtful(message!("named-as-support", path = program.path())))
}

/// Tells a C compiler of the folders that the author's own build must have named.
fn header_flags(companions: &[Companion], references: &References, layout: &Layout) -> Vec<String> {
    let is_c = ["a.c", "a.cpp"]
        .iter()
        .any(|name| references.language.claims(name));
    let headers = companions
        .iter()
        .filter(|one| is_c && one.is_needed && !one.path.ends_with('/'));
    let folders = headers.flat_map(|one| {
        let names = references
            .search_folders(one.path)
            .map(|folder| &one.path[folder.len()..]);
        names.filter_map(|name| one.place.strip_suffix(name))
    });
    let home = &layout.home[layout.working.len()..];
    let mut others: BTreeSet<_> = folders.collect();
    others.remove(home);
    let all = (!others.is_empty())
        .then_some(home)
        .into_iter()
        .chain(others);
    // Unlike -I, these let no student's header hide the system's.
    let flags = all.flat_map(|folder| {
        ["-iquote", "-idirafter"].map(|flag| [flag.to_owned(), format!("./{folder}")])
    });
    flags.flatten().collect()
}

/// Only one file can have a path, and no file can have a folder's.
pub fn drop_clashes(companions: &mut Vec<Companion>, student_file: &str) {
    let places = companions
        .iter()
        .map(|one| &*one.place)
        .chain([student_file]);
    let folders = places
        .flat_map(names::folders)
        .map(|folder| folder.trim_end_matches('/'));
    let mut taken: HashSet<_> = folders.map(str::to_owned).collect();
    companions
        .retain(|one| !names::lies_at(&one.place, student_file) && taken.insert(one.place.clone()));
}

pub fn documents(listing: &Listing, program: &str) -> Vec<String> {
    let is_written = |file: &Entry| {
        file.size > 256
            || file.size > 0 && file.read().map_or(true, |bytes| code::has_words(&bytes))
    };
    let documents = (listing.files.iter())
        .filter(|file| file.path != program && names::is_document(&file.path) && is_written(file));
    documents.map(|file| file.path.clone()).collect()
}
