//! A tree of files held in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Contents by relative path. Paths use `/` and never leave the tree, but see `Sources::files`.
pub type Files = BTreeMap<String, Arc<[u8]>>;

/// Whether `path` can be a key of [`Files`].
pub fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', '\0'])
        && path.split('/').all(|part| !matches!(part, "" | "." | ".."))
        && !(cfg!(windows) && path.contains(':'))
}

/// Whether `place` is no file or folder yet, and lies in no file.
pub fn is_free(files: &Files, place: &str) -> bool {
    let folder = format!("{place}/");
    let mut beginnings = folder.match_indices('/').map(|(end, _)| &folder[..end]);
    !beginnings.any(|path| files.contains_key(path))
        && !(files.range(folder.clone()..).next())
            .is_some_and(|(path, _)| path.starts_with(&folder))
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A file's name without its folders and its last extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// What systems, editors and version control leave behind.
pub fn is_litter(part: &str) -> bool {
    // A person with one name is often enrolled with a dot for the other.
    (part.starts_with('.') && !matches!(part, "." | "..") && !part.starts_with(". "))
        || part.ends_with('~')
        || matches!(
            part,
            "__MACOSX" | "__pycache__" | "Thumbs.db" | "desktop.ini"
        )
}

/// A folder that a tool filled, whose source files are not the student's.
pub fn is_generated_folder(name: &str) -> bool {
    matches!(
        name,
        "node_modules" | "venv" | "site-packages" | "target" | "obj" | "CMakeFiles"
    )
}

/// The text of bytes whose encoding nobody stated, without its byte order mark, and the encoding
/// that it was read in. Short of a mark or valid UTF-8, that is a guess.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// A hash of the names and contents.
pub fn digest(files: &Files) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for (path, bytes) in files {
        for part in [path.as_bytes(), bytes] {
            hasher.update(&(part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
    }
    hasher.finalize()
}
