//! From files, folders and archives to sources with an owner.

mod account;
mod archive;
mod assemble;
mod candidate;
mod code;
mod companions;
mod doubt;
pub mod download;
mod entry;
mod examine;
mod exercise;
mod find;
mod keywords;
mod layout;
mod leftover;
mod limits;
mod listing;
mod names;
mod notebook;
mod pasted;
mod portable;
mod project;
mod references;
mod source_files;
mod student;
mod support;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use account::Reason;
pub use account::{Account, LeftOut};
use doubt::Doubt;
pub use doubt::Stage;
use entry::{Content, Entry};
pub use examine::Examined;
pub use exercise::Wanted;
use listing::{Listing, Search};
pub use names::{letters_and_digits, list, natural_order};
pub use student::{Platform, Student};

use crate::files::{self, Files};
use crate::language::Language;
use crate::message::{Message, message};
use crate::task::SubmissionRules;

/// What one student handed in. Nothing is read until it is graded.
#[derive(Clone, Debug)]
pub struct Submission {
    pub id: String,
    roots: Vec<Entry>,
    /// It is a folder that someone works in, and may hold tasks too.
    is_workspace: bool,
    /// The path of the program, where a person has settled it.
    chosen: Option<String>,
    /// Why there is no program, where that is known before any search.
    obstacle: Option<Unusable>,
    /// The answer, for one exercise of a submission that was searched for all of them at once.
    examined: Option<Arc<Examined>>,
}

/// The program found in a submission.
#[derive(Clone, Debug)]
pub struct Sources {
    /// The working folder, with the student's file under the name that the task expects and the
    /// task's support files laid over it. A key that starts with `../` lies beside that folder,
    /// and one that ends in `/` is an empty folder.
    pub files: Files,
    /// The student's own file, as a key of `files`.
    pub student_file: String,
    /// The file to start, as a key of `files`.
    pub main: String,
    /// The keys of `files` that are the task's own.
    pub support: std::collections::BTreeSet<String>,
    pub language: Language,
    /// Where `student_file` lay in what was handed in.
    pub graded_path: String,
    /// The non-empty documents anywhere in the submission.
    pub documents: Vec<String>,
    pub notes: Vec<Message>,
}

impl Sources {
    /// A program of ours.
    pub(crate) fn of_one_file(name: &str, text: &str, language: Language) -> Self {
        Self {
            files: Files::from([(name.to_owned(), text.as_bytes().into())]),
            student_file: name.into(),
            main: name.into(),
            language,
            graded_path: name.into(),
            support: Default::default(),
            documents: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// Why a submission holds no program to grade.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unusable {
    /// The student's fault: `missing_file`, and a zero.
    #[error("{0}")]
    Missing(Message),
    /// A person must look: `needs_review`.
    #[error("{0}")]
    Doubtful(Message),
    /// Our fault: `grader_error`.
    #[error("{0}")]
    Unreadable(Message),
}

impl Unusable {
    fn cannot_read(path: &str, error: &io::Error) -> Self {
        Self::Unreadable(message!(
            "cannot-read-path",
            path,
            cause = error.to_string()
        ))
    }

    pub fn message(&self) -> Message {
        let (Self::Missing(why) | Self::Doubtful(why) | Self::Unreadable(why)) = self;
        why.clone()
    }
}

/// The non-empty documents among files that a command runs in.
pub fn documents_among(files: &Files) -> Vec<String> {
    let written = files.iter().filter(|(_, bytes)| code::has_words(bytes));
    let paths = written.map(|(path, _)| path.clone());
    paths.filter(|path| names::is_document(path)).collect()
}

impl Submission {
    /// One file, folder or archive.
    pub fn at(path: &Path) -> Result<Self, Message> {
        let unreadable = |cause| message!("cannot-read-path", path = path.to_string_lossy(), cause);
        let named = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => unreadable(message!("no-such-path")),
            _ => unreadable(Message::verbatim(error)),
        };
        // The user named this path, so it may be a link.
        let metadata = fs::metadata(path).map_err(named)?;
        let name = match path.file_name() {
            Some(name) => names::of(name),
            None => names::of(
                path.canonicalize()
                    .map_err(named)?
                    .file_name()
                    .unwrap_or_default(),
            ),
        };
        let entry = Entry::on_disk(name, path.to_owned(), &metadata)
            .ok_or_else(|| unreadable(message!("neither-file-nor-folder")))?;
        Ok(Self {
            is_workspace: true,
            ..Self::of_entry(entry)
        })
    }

    pub fn from_files(id: &str, files: Files) -> Self {
        let entries = files.into_iter().map(|(path, bytes)| Entry {
            path,
            size: bytes.len() as u64,
            content: Content::Memory(bytes),
        });
        Self::new(id.to_owned(), entries.collect())
    }

    fn new(id: String, roots: Vec<Entry>) -> Self {
        Self {
            id,
            roots,
            is_workspace: false,
            chosen: None,
            obstacle: None,
            examined: None,
        }
    }

    fn of_entry(entry: Entry) -> Self {
        let name = entry.path.clone();
        match entry.content {
            Content::Folder(_) => Self::new(name, vec![entry.at("")]),
            _ => {
                let id = archive::stem(&name).unwrap_or_else(|| files::stem(&name));
                Self::new(id.to_owned(), vec![entry])
            }
        }
    }

    fn unusable(id: String, obstacle: Unusable) -> Self {
        Self {
            obstacle: Some(obstacle),
            ..Self::new(id, Vec::new())
        }
    }

    /// Settles which file is the program, by its path or the end of its path.
    pub fn choose(&mut self, path: &str) {
        self.chosen = Some(names::decode(path.replace('\\', "/").as_bytes()));
    }

    pub fn sources(&self, rules: &SubmissionRules) -> Result<Sources, Unusable> {
        self.examine(rules).sources
    }

    pub fn examine(&self, rules: &SubmissionRules) -> Examined {
        if let Some(examined) = &self.examined {
            return Examined::clone(examined);
        }
        let wanted = rules.file.as_deref().filter(|_| self.chosen.is_none());
        let listing = match self.listing(wanted, 1) {
            Ok(listing) => listing,
            Err(obstacle) => return self.unlisted(obstacle),
        };
        let program = match (&self.chosen, &listing.files[..]) {
            (Some(chosen), _) => find::chosen(&listing, chosen, rules),
            (None, [only]) if listing.is_lone => find::single(only, rules),
            _ => find::program(&listing, rules),
        };
        let assembly = program.and_then(|program| {
            let path = program.path();
            let is_guess =
                self.chosen.is_none() && candidate::Candidate::of(program.entry, rules).is_none();
            let mut assembly = assemble::assemble(&listing, program, rules, &HashSet::new())?;
            let doubt = || Doubt::up_to(Stage::NotBuilt, message!("doubt-not-code", path));
            assembly.doubts.extend(is_guess.then(doubt));
            Ok(assembly)
        });
        let assemblies = vec![assembly];
        let unneeded = examine::unneeded(&listing, &assemblies);
        examine::close(&listing, assemblies, &[rules], &unneeded).remove(0)
    }

    /// The account of a submission that is not even searched.
    fn unlisted(&self, obstacle: Unusable) -> Examined {
        let tops = self
            .roots
            .iter()
            .map(|root| match root.path.split_once('/') {
                Some((folder, _)) => format!("{folder}/"),
                None if root.is_file() => root.path.clone(),
                None => listing::folder_key(&root.path),
            });
        let tops: std::collections::BTreeSet<_> = tops.collect();
        let reason = Reason::Unused;
        let mut account = Account::default();
        account
            .left_out
            .extend(tops.into_iter().map(|path| LeftOut { path, reason }));
        Examined {
            sources: Err(obstacle),
            account,
        }
    }

    fn listing(&self, wanted: Option<&str>, task_depth: usize) -> Result<Listing, Unusable> {
        if let Some(obstacle) = &self.obstacle {
            return Err(obstacle.clone());
        }
        let search = Search {
            wanted,
            opens_archives: true,
            keeps_generated: false,
            skips_tasks_from: self.is_workspace.then_some(task_depth),
        };
        let mut listing = Listing::new(self.roots.clone(), search)?;
        listing.is_lone = self
            .lone_file()
            .is_some_and(|file| archive::stem(&file.path).is_none());
        Ok(listing)
    }

    fn lone_file(&self) -> Option<&Entry> {
        // An archive may list the folder that the file lies in.
        let mut roots = (self.roots.iter())
            .filter(|root| !(root.path.is_empty() && matches!(root.content, Content::Heading)));
        let only = roots.next().filter(|_| roots.next().is_none());
        only.filter(|only| only.is_file() && !only.path.contains('/'))
    }

    /// Each file's path, inside archives too, and its bytes unless it is too large to keep.
    pub fn contents(&self) -> Vec<(String, Option<std::sync::Arc<[u8]>>)> {
        let files = self.listing(None, 2).unwrap_or_default().files;
        let mut room = limits::FILE_BYTES;
        let read = |file: Entry| {
            let bytes = file.read_up_to(room.min(limits::PROGRAM_BYTES)).ok();
            room = room.saturating_sub(bytes.as_ref().map_or(0, |bytes| bytes.len() as u64));
            (file.path, bytes)
        };
        files
            .into_iter()
            .take(limits::PROGRAM_FILES)
            .map(read)
            .collect()
    }

    /// Everything handed in, for a command that runs in a copy of it.
    pub fn all_files(&self) -> Result<Files, Unusable> {
        let roots = match self.lone_file() {
            Some(file) if archive::stem(&file.path).is_some() => {
                archive::open(file, &mut archive::Budget::of_a_student())?
            }
            _ => self.roots.clone(),
        };
        // The command may be something built here; if that is too much to copy, do without.
        for keeps_generated in [true, false] {
            let search = Search {
                keeps_generated,
                skips_tasks_from: self.is_workspace.then_some(1),
                ..Search::default()
            };
            let listing = Listing::new(roots.clone(), search)?;
            let spare = listing.spare.iter().filter(|_| keeps_generated);
            let files: Vec<_> = listing.files.iter().chain(spare).collect();
            let size = Entry::total_size(files.iter().copied());
            if !listing.is_partial && size <= limits::FILE_BYTES {
                let read = |file: &Entry| Ok((file.path.clone(), file.read()?));
                return files.into_iter().map(read).collect();
            }
        }
        Err(Unusable::Doubtful(message!(
            "too-much-to-copy",
            count = limits::ENTRIES,
            megabytes = limits::megabytes(limits::FILE_BYTES)
        )))
    }
}
