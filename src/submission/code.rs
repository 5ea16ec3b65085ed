//! A rough reading of source text, good enough to tell which file starts a program.

use std::borrow::Cow;

use crate::files::stem;
use crate::language::Language;

pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub fn is_text(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some() || !bytes.contains(&0)
}

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|c| !is_word_part(c))).filter(|word| !word.is_empty())
}

/// Whether `phrase` occurs other than as part of a longer word.
pub fn mentions(text: &str, phrase: &str) -> bool {
    !phrase.is_empty()
        && text.match_indices(phrase).any(|(start, _)| {
            let (before, after) = (&text[..start], &text[start + phrase.len()..]);
            !(phrase.starts_with(is_word_part) && before.ends_with(is_word_part)
                || phrase.ends_with(is_word_part) && after.starts_with(is_word_part))
        })
}

fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| {
        let line = line.trim_start();
        ["/*", "* ", "# "].iter().any(|mark| line.starts_with(mark))
    };
    let code = text.lines().filter(move |line| !is_comment(line));
    code.map(|line| line.split("//").next().unwrap_or(line))
}

pub fn can_start(text: &str, language: &Language) -> bool {
    let code: String = code_lines(text).flat_map(|line| ["\n", line]).collect();
    (language.entry_marks.iter()).any(|mark| mentions(&code, mark))
}

/// Whether `text` loads the file at `path` as a module.
pub fn imports(text: &str, path: &str) -> bool {
    let package = path.strip_suffix("/__init__.py").unwrap_or(path);
    code_lines(text).any(|line| {
        let keywords = ["import", "require", "source", "mod", "include"];
        mentions(line, stem(package)) && keywords.iter().any(|word| mentions(line, word))
    })
}

/// Whether `text` holds what looks like a definition, or at least a call, of `function`.
pub fn defines(text: &str, function: &str, language: &Language) -> bool {
    match language.is_python() {
        true => mentions(text, &format!("def {function}")),
        false => mentions(text, function),
    }
}

/// The program named on a `#!` line.
pub fn interpreter(text: &str) -> Option<&str> {
    let words = text.lines().next()?.strip_prefix("#!")?.split_whitespace();
    let mut programs = words.filter_map(|word| word.rsplit('/').next());
    programs.find(|word| *word != "env" && !word.starts_with('-'))
}

/// The folders that a Java file's package stands for, with a closing `/`.
pub fn java_package_folder(text: &str) -> Option<String> {
    let name = code_lines(text).find_map(|line| line.trim().strip_prefix("package "))?;
    Some(name.split(';').next()?.trim().replace('.', "/") + "/")
}

/// The class that a Java file must be named after.
pub fn java_class(text: &str) -> Option<&str> {
    let declared = |start: &'static str| {
        code_lines(text).filter_map(move |line| {
            let line = line.strip_prefix(start)?;
            let name = line.strip_prefix("final ").unwrap_or(line);
            name.strip_prefix("class ")?
                .split(|c| !is_word_part(c))
                .next()
        })
    };
    let plain: Vec<_> = declared("").collect();
    let only = plain.first().copied().filter(|_| plain.len() == 1);
    declared("public ").next().or(only)
}
