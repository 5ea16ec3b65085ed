//! Chooses the files that go with a program.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::account::{Reason, Usage};
use super::candidate::Candidate;
use super::entry::Entry;
use super::layout::Layout;
use super::limits::{FILE_BYTES, LAID_FILES, PROGRAM_BYTES, PROGRAM_FILES, UNNAMED_FILE_BYTES};
use super::listing::Listing;
use super::references::References;
use super::{archive, code, names};
use crate::files::{self, file_name, stem};
use crate::language::syntax::Syntax;
use crate::task::SubmissionRules;

/// A file, or an empty folder, with its path in what was handed in and from the working folder.
pub struct Companion<'a> {
    pub path: &'a str,
    pub place: String,
    pub bytes: Arc<[u8]>,
    /// The program refers to it, so it does not merely lie in the same folder.
    pub is_needed: bool,
}

/// One program among all that was handed in.
pub struct Project<'a> {
    pub listing: &'a Listing,
    pub program: &'a Candidate<'a>,
    /// The program's folder, or the one that holds its package.
    pub home: &'a str,
    /// Other exercises' programs.
    pub reserved: &'a HashSet<&'a str>,
    pub opens_windows: bool,
}

impl<'a> Project<'a> {
    /// Each other file, the nearest first, with whether it goes with the program unasked.
    fn neighbours(&self) -> Vec<(&'a Entry, bool)> {
        let own = self.listing.files.iter().map(|file| {
            let is_at_home =
                file.path.starts_with(self.home) && archive::stem(&file.path).is_none();
            (file, is_at_home && !self.reserved.contains(&*file.path))
        });
        let mut all: Vec<_> = own
            .chain(self.listing.spare.iter().map(|file| (file, false)))
            .collect();
        all.retain(|(file, _)| self.is_within_reach(&file.path));
        all.sort_by_cached_key(|(file, is_at_home)| {
            let rest = self.relative(&file.path);
            (
                !is_at_home,
                std::cmp::Reverse(file.path.len() - rest.len()),
                rest.matches('/').count(),
            )
        });
        all
    }

    /// The program sees into no archive but those that it lies in itself.
    fn is_within_reach(&self, path: &str) -> bool {
        let program = self.program.path();
        let is_packed = |folder: &str| {
            self.listing.opened.contains(folder.trim_end_matches('/'))
                && !program.starts_with(folder)
        };
        !(names::lies_at(program, path) || names::folders(path).any(is_packed))
    }

    /// `path` from the last folder that it shares with the program's home.
    fn relative<'p>(&self, path: &'p str) -> &'p str {
        let shared = names::folders(self.home).take_while(|folder| path.starts_with(folder));
        &path[shared.last().map_or(0, str::len)..]
    }

    /// Follows the imports from the program on, and returns the paths that they lead to.
    pub fn follow(&self, references: &mut References) -> Vec<&'a str> {
        let language = self.program.language;
        let mut waiting = self.neighbours();
        let (mut loaded, mut room) = (Vec::new(), PROGRAM_BYTES);
        // What each import was answered with, so that a copy further away is not taken too.
        let mut answered: HashSet<_> = [file_name(self.program.path())].into();
        let mut headers = HashSet::new();
        loop {
            let mut found = Vec::new();
            waiting.retain(|&(file, is_at_home)| {
                let path = &*file.path;
                let is_compiled = language.compiles_all() && language.claims(path);
                let is_class = || path.starts_with(self.home) && references.uses_name(stem(path));
                let name = match references
                    .search_folders(path)
                    .min_by_key(|folder| folder.len())
                {
                    Some(folder) => &path[folder.len()..],
                    None if is_compiled && (headers.contains(stem(path)) || is_class()) => {
                        file_name(path)
                    }
                    None => return true,
                };
                if answered.insert(name) || is_at_home {
                    found.push(file);
                }
                false
            });
            if found.is_empty() {
                return loaded;
            }
            for file in found {
                loaded.push(&*file.path);
                if names::is_header(&file.path) {
                    headers.insert(stem(&file.path));
                }
                if let Some(left) = room
                    .checked_sub(file.size)
                    .filter(|_| loaded.len() <= PROGRAM_FILES)
                    && let Ok(bytes) = file.read()
                {
                    room = left;
                    references.add(&bytes);
                }
            }
        }
    }

    /// All of a small folder and, from anywhere, what the program refers to.
    pub fn companions(
        &self,
        references: &References,
        loaded: &[&str],
        layout: &Layout,
        usage: &mut Usage,
    ) -> Vec<Companion<'a>> {
        let language = self.program.language;
        let neighbours = self.neighbours();
        let at_home = || neighbours.iter().filter(|one| one.1).map(|one| one.0);
        let is_partial = self.listing.is_partial;
        let is_crowded = is_partial
            || at_home().count() > PROGRAM_FILES
            || Entry::total_size(at_home()) > PROGRAM_BYTES;
        // A compiled program need not name its other source files.
        let sources = at_home().filter(|file| language.claims(&file.path)).count();
        let takes_sources =
            !is_crowded || language.compiles_all() && !is_partial && sources <= PROGRAM_FILES;

        let loaded: HashSet<_> = loaded.iter().copied().collect();
        let mut wanted = Vec::new();
        for &(file, is_at_home) in &neighbours {
            let (path, is_source) = (&*file.path, language.claims(&file.path));
            let is_named = || references.points_to(self.relative(path));
            let is_needed = loaded.contains(path)
                || !(is_source && language.compiles_all()) && is_named()
                || is_at_home && !is_source && references.has_pattern_for(path);
            let is_cheap = match is_source {
                true => takes_sources && !self.is_other_version(path),
                // No source names a form's resources, nor each of many tiles.
                false if self.opens_windows && names::is_picture_or_resx(path) => !is_partial,
                false => !is_crowded && file.size <= UNNAMED_FILE_BYTES,
            };
            // An IDE puts such a folder on the class path, and so no source names it.
            let is_resource = self.opens_windows
                && !is_source
                && ["resources/", "res/"]
                    .iter()
                    .any(|root| self.relative(path).to_lowercase().starts_with(root));
            if is_needed || (is_at_home || is_resource) && is_cheap {
                wanted.push((file, is_needed));
            }
        }
        wanted.sort_by_key(|&(file, is_needed)| (!loaded.contains(&*file.path), !is_needed));

        let (mut taken, mut room) = (Vec::new(), FILE_BYTES);
        for (file, is_needed) in wanted {
            let Some(place) = layout.place(&file.path) else {
                continue;
            };
            let bytes = match room.checked_sub(file.size) {
                Some(left) if taken.len() < LAID_FILES => {
                    room = left;
                    (file.read().ok().filter(|_| can_be_laid(&place))).ok_or(Reason::Unreadable)
                }
                _ => Err(Reason::TooLarge),
            };
            match bytes {
                Ok(bytes) => taken.push(Companion {
                    path: &file.path,
                    place,
                    bytes,
                    is_needed,
                }),
                Err(reason) => drop(usage.reasons.insert(file.path.clone(), reason)),
            }
        }
        taken.extend(self.empty_folders(&taken, references, layout, is_crowded));
        taken
    }

    /// Such as `main_final.py` beside `main.py`. Leaving it out gets it named in the result.
    fn is_other_version(&self, path: &str) -> bool {
        let own = names::plain_stem(self.program.path());
        !self.program.language.compiles_all()
            && !names::is_test(path)
            && own.len() > 2
            && names::plain_stem(path).contains(&own)
    }

    fn empty_folders(
        &self,
        taken: &[Companion],
        references: &References,
        layout: &Layout,
        is_crowded: bool,
    ) -> Vec<Companion<'a>> {
        let paths = taken
            .iter()
            .map(|one| one.path)
            .chain([self.program.path()]);
        let filled: BTreeSet<_> = paths.flat_map(names::folders).collect();
        let folders = self.listing.folders.iter().filter(|folder| {
            let rest = self.relative(folder);
            let is_own = !rest
                .split('/')
                .any(|part| files::is_litter(part) || files::is_generated_folder(part));
            let is_wanted = folder.starts_with(self.home) && is_own && !is_crowded
                || references.points_to(rest);
            !filled.contains(folder.as_str()) && is_wanted && self.is_within_reach(folder)
        });
        let placed = folders.filter_map(|path| {
            let place = layout.place(path).filter(|place| can_be_laid(place))?;
            Some(Companion {
                path,
                place,
                bytes: Arc::default(),
                is_needed: false,
            })
        });
        placed.take(PROGRAM_FILES).collect()
    }

    /// A compiler is given every source file, and a second `main` or a stray test would stop it.
    pub fn drop_other_programs(&self, companions: &mut Vec<Companion>, rules: &SubmissionRules) {
        let (language, wanted) = (self.program.language, rules.file.as_deref());
        if !language.compiles_all() || !companions.iter().any(|one| language.claims(one.path)) {
            return;
        }
        let is_rival = |(path, syntax): &(&str, Syntax)| {
            let is_copy = wanted.is_some_and(|file| file_name(file) == file_name(path));
            is_copy || names::is_test(self.relative(path)) || code::can_start(syntax, language)
        };
        let sources = companions.iter().filter(|one| language.claims(one.path));
        let parsed = sources.map(|one| (one.path, Syntax::read(&one.bytes, language)));
        let (rivals, others): (Vec<_>, Vec<_>) = parsed.partition(is_rival);
        let program = self.program.syntax();
        // A class that the program uses may have a `main` of its own to try it out.
        let is_used = |path: &str| {
            let mut users = others.iter().map(|(_, syntax)| syntax).chain([program]);
            let is_tested = language.names_files_by_class
                && rules.names.contains(stem(path))
                && !rules.test_files.contains(file_name(path));
            is_tested || users.any(|syntax| code::uses(syntax, language, path))
        };
        let own_class = code::naming_class(program).filter(|_| language.names_files_by_class);
        let paths = rivals.iter().map(|(path, _)| *path);
        let unused: Vec<_> = paths
            .filter(|path| own_class == Some(stem(path)) || !is_used(path))
            .collect();
        companions.retain(|one| !unused.contains(&one.path));
    }
}

/// Whether every file system takes this path, and a run's folder stays measurable with it.
pub fn can_be_laid(place: &str) -> bool {
    const NAME_BYTES: usize = 255;
    const PATH_BYTES: usize = 900;
    const DEPTH: usize = 32;
    place.len() <= PATH_BYTES
        && place.split('/').count() <= DEPTH
        && place.split('/').all(|name| name.len() <= NAME_BYTES)
}
