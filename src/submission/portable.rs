//! Rewrites the paths in a windowed program that lead to its files only on its author's machine.
//!
//! Such a program loads pictures, fonts and sounds, most often on Windows: with backslashes, in any
//! case of letters, or from `C:\Users`. A string counts as a path only if the files bear that out.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::{code, names};
use crate::files::{Files, file_name};
use crate::language::Language;
use crate::language::syntax::{Class, Syntax};

const PATH_BYTES: usize = 260;
/// After a single backslash, these make an escape.
const ESCAPES: &str = "abefnrtuUvxN0123456789'\"";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// A string that holds code comes in pieces, and only the first has a prefix and opening quotes.
static LITERAL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^([a-zA-Z@$]{0,2}["']+)?([^"'*?|<>\[\]^$+\n]+)["']*$"#));
static BACKSLASHES: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\+"));
static ABSOLUTE: LazyLock<Regex> = LazyLock::new(|| pattern("^([a-zA-Z]:|/Users|/home)/"));
static PICTURE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\w\.(jpe?g|png|gif|bmp)$"));
/// What comes before a string that is put on the screen.
static SHOWN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)(\btext\s*=|(\b(write|render|print|title)|Label|setText|drawString)\s*\()\s*$")
});
const LOOK_BACK: usize = 24;

/// The source files in which a path has changed.
pub fn rewritten(files: &Files, language: &Language) -> Files {
    let tree = Tree::of(files, language);
    // Python reads a file in the encoding that the file names.
    let can_be_saved = |bytes| language.wants_utf8 || std::str::from_utf8(bytes).is_ok();
    let sources =
        (files.iter()).filter(|(path, bytes)| language.claims(path) && can_be_saved(bytes));
    let changed = sources.filter_map(|(path, bytes)| {
        let text = tree.rewrite(&Syntax::read(bytes, language))?;
        Some((path.clone(), text.into_bytes().into()))
    });
    changed.collect()
}

/// Gives a file its public class's name, if they differ only in case. Git on Windows misses such a renaming.
pub fn rename_by_class(files: &mut Files, language: &Language, main: &str) {
    let proper = |(path, bytes): (&String, &std::sync::Arc<[u8]>)| {
        let class = code::naming_class(&Syntax::read(bytes, language))?.to_owned();
        let proper = format!("{}{class}.{}", names::folder(path), names::extension(path));
        (proper.eq_ignore_ascii_case(path) && !files.contains_key(&proper))
            .then(|| (path.clone(), proper))
    };
    let others = (files.iter()).filter(|(path, _)| {
        language.names_files_by_class && language.claims(path) && *path != main
    });
    for (path, proper) in others.filter_map(proper).collect::<Vec<_>>() {
        let bytes = files.remove(&path);
        files.extend(bytes.map(|bytes| (proper, bytes)));
    }
}

struct Tree<'a> {
    /// Each file's and folder's path, under every ending of it in lower case.
    by_ending: HashMap<String, &'a str>,
    endings: HashSet<&'a str>,
    has_pictures: bool,
    is_basic: bool,
    /// Visual Studio runs a program from `bin/Debug`, and we from the project's folder.
    runs_higher: bool,
}

impl<'a> Tree<'a> {
    fn of(files: &'a Files, language: &Language) -> Self {
        let data = files.keys().filter(|path| !language.claims(path));
        let paths = data.flat_map(|path| names::folders(path).chain([&**path]));
        let mut paths: Vec<_> = paths.map(|path| path.trim_end_matches('/')).collect();
        // The shortest comes last, and so is kept.
        paths.sort_by_key(|path| std::cmp::Reverse((path.len(), *path)));
        paths.dedup();
        let endings = paths.iter().flat_map(|&path| {
            let starts = names::folders(path).map(str::len).chain([0]);
            starts.map(move |start| (&path[start..], path))
        });
        let endings: Vec<_> = endings.collect();
        let is_basic = language.claims("a.vb");
        Self {
            by_ending: (endings
                .iter()
                .map(|&(end, path)| (end.to_lowercase(), path)))
            .collect(),
            endings: endings.into_iter().map(|(ending, _)| ending).collect(),
            has_pictures: paths.iter().any(|path| PICTURE.is_match(path)),
            is_basic,
            runs_higher: is_basic || language.claims("a.cs"),
        }
    }

    fn rewrite(&self, syntax: &Syntax) -> Option<String> {
        let (mut text, mut copied, mut is_raw) = (String::new(), 0, false);
        for token in syntax.code().filter(|token| token.class == Class::String) {
            let literal = syntax.text_of(token);
            if let Some((prefix, _)) = literal.split_once(['"', '\''])
                && prefix.len() <= 2
            {
                is_raw = self.is_basic || prefix.contains(['r', 'R', '@']);
            }
            let body = LITERAL.captures(literal).and_then(|parts| parts.get(2));
            let from = syntax
                .text
                .floor_char_boundary(token.range.start.saturating_sub(LOOK_BACK));
            if let Some(body) = body.filter(|body| body.len() <= PATH_BYTES)
                && !SHOWN.is_match(&syntax.text[from..token.range.start])
                && let Some(path) = self.path(body.as_str(), is_raw)
                && path != body.as_str()
            {
                text.extend([
                    &syntax.text[copied..token.range.start + body.start()],
                    &path,
                ]);
                copied = token.range.start + body.end();
            }
        }
        (copied > 0).then(|| text + &syntax.text[copied..])
    }

    /// What a string should be, if it is a path or a piece of one.
    fn path(&self, body: &str, is_raw: bool) -> Option<String> {
        let is_escape = |run: regex::Match| {
            run.len() % 2 == 1
                && (body[run.end()..].chars().next()).is_none_or(|next| ESCAPES.contains(next))
        };
        if !is_raw && BACKSLASHES.find_iter(body).any(is_escape) {
            return None;
        }
        let (path, has_backslash) = (BACKSLASHES.replace_all(body, "/"), body.contains('\\'));
        let inner = path.trim_matches('/');
        let parts: Vec<_> = inner.split('/').collect();
        let is_path = match has_backslash {
            true if inner.is_empty() => self.has_pictures,
            true => PICTURE.is_match(inner) || parts.iter().any(|part| self.begins_a_name(part)),
            false => path.contains(['/', '.']),
        };
        if !is_path {
            return None;
        }
        let (is_absolute, is_piece) = (ABSOLUTE.is_match(&path), path.starts_with('/'));
        // An IDE may run a program from above its project, and then a path begins with that.
        let names_project = has_backslash && !is_piece && !self.begins_a_name(parts[0]);
        let leads_out = is_absolute || parts[0] == ".." && self.runs_higher;
        let (before, after) = path.split_once(inner)?;
        for end in (1..=parts.len()).rev() {
            for start in 0..if leads_out || names_project { end } else { 1 } {
                let ending = parts[start..end].join("/");
                let Some(&whole) = self.by_ending.get(&ending.to_lowercase()) else {
                    continue;
                };
                let known = match start {
                    0 if self.endings.contains(&*ending) => return Some(path.into()),
                    0 => whole
                        .rmatch_indices('/')
                        .nth(end - 1)
                        .map_or(whole, |(at, _)| &whole[at + 1..]),
                    // A file alone may be a copy that the program is about to write.
                    _ if !leads_out && ending.contains('.') && end - start == 1 => continue,
                    _ => whole,
                };
                let before = if is_absolute { "" } else { before };
                let parts = [&[known], &parts[end..]].concat().join("/");
                let is_plain = !known.contains(['"', '\'', '\\', '{', '}', '\n', '\r']);
                return is_plain.then(|| format!("{before}{parts}{after}"));
            }
        }
        Some(path.into())
    }

    /// A name may be completed by a number.
    fn begins_a_name(&self, part: &str) -> bool {
        let part = part.to_lowercase();
        let is_begun = |ending: &String| file_name(ending).starts_with(&part);
        part.len() >= 2 && self.by_ending.contains_key(&part)
            || part.len() >= 3 && self.by_ending.keys().any(is_begun)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(name: &str, source: &str) -> String {
        let language = crate::language::builtin()
            .into_iter()
            .find(|one| one.claims(name));
        let paths = ["img/Cat.JPG", "img/set1/tile0.png", "fonts/a.ttf"];
        let mut files = Files::from(paths.map(|path| (path.to_owned(), [].into())));
        files.insert(name.into(), source.as_bytes().into());
        files.extend(rewritten(&files, &language.unwrap()));
        String::from_utf8(files[name].to_vec()).unwrap()
    }

    #[test]
    fn a_path_from_windows_leads_to_the_file() {
        for (name, written, meant) in [
            ("a.py", r"'fonts\\a.ttf'", "'fonts/a.ttf'"),
            ("a.py", r"r'FONTS\a.ttf'", "'fonts/a.ttf'"),
            ("a.py", r"'img\Cat.JPG'", "'img/Cat.JPG'"),
            ("a.py", "'cat.jpg'", "'Cat.JPG'"),
            (
                "a.py",
                r"f'img\\set{n}\\tile{i}.png'",
                "'img/set{n}/tile{i}.png'",
            ),
            ("a.py", "'/Users/ada/Desktop/cat.jpg'", "'img/Cat.JPG'"),
            (
                "A.java",
                r#""Game\\img\\set" + n + "\\""#,
                r#""img/set" + n + "/""#,
            ),
            ("A.java", r#""D:\\java\\IMG\\set1\\""#, r#""img/set1/""#),
            ("A.java", r#"dir + "\\new.png""#, r#"dir + "/new.png""#),
            ("a.cs", r#"dir + @"\..\..\img\set""#, r#""/img/set""#),
            ("a.cs", r#""../../img/cat.jpg""#, r#""img/Cat.JPG""#),
        ] {
            let result = after(name, &format!("x = {written};"));
            assert!(result.ends_with(&format!("{meant};")), "{result}");
        }
    }

    #[test]
    fn other_strings_stay() {
        for (name, written) in [
            ("a.py", r"'img\nCat.JPG'"),
            ("a.py", r"r'\d+\.jpg'"),
            ("a.py", r"'/\\ IMG \\/'"),
            ("a.py", "'IMG'"),
            ("a.py", r"Label(text=r'img\Cat.JPG')"),
            ("A.java", r#"g.drawString("img\\Cat.JPG", 0, 0)"#),
            ("a.py", "'../img/Cat.JPG'"),
            ("a.py", "'out/tile0.png'"),
            ("A.java", r#""\\.""#),
            ("A.java", r#""/set1/tile0.png""#),
            ("a.cs", r#"@"mm\:ss""#),
        ] {
            let source = format!("x = {written};");
            assert_eq!(after(name, &source), source);
        }
    }
}
