//! Finds the class to start in a Java file.

/// The full name of the top-level type that declares `main`, or else of `fallback`.
pub fn main_class(source: &str, fallback: &str) -> String {
    let tokens = tokens(source);
    let mut package = String::new();
    let mut current = fallback;
    let mut with_main = Vec::new();
    let mut depth = 0i32;
    for pair in tokens.windows(2) {
        match (pair[0], pair[1]) {
            ("{", _) => depth += 1,
            ("}", _) => depth -= 1,
            ("package", name) if depth == 0 => package = format!("{name}."),
            ("class" | "interface" | "enum" | "record", name) if depth == 0 => current = name,
            ("void", "main") if depth == 1 => with_main.push(current),
            _ => {}
        }
    }
    let named_like_file = with_main.iter().find(|&&name| name == fallback);
    let class = named_like_file.or(with_main.first()).unwrap_or(&fallback);
    package + class.trim_start_matches(['-', '@'])
}

/// Names and braces, outside comments and literals.
fn tokens(source: &str) -> Vec<&str> {
    let in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
    let mut tokens = Vec::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let skipped = [
            ("//", "\n"),
            ("/*", "*/"),
            ("\"\"\"", "\"\"\""),
            ("\"", "\""),
            ("'", "'"),
        ];
        if let Some((open, close)) = skipped.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = after(&rest[open.len()..], close, !open.starts_with('/'));
            continue;
        }
        let name_length = rest.len() - rest.trim_start_matches(in_name).len();
        let (token, following) = rest.split_at(name_length.max(first.len_utf8()));
        if in_name(first) || matches!(first, '{' | '}') {
            tokens.push(token);
        }
        rest = following;
    }
    tokens
}

fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut characters = text.chars();
    loop {
        if let Some(rest) = characters.as_str().strip_prefix(close) {
            return rest;
        }
        match characters.next() {
            None => return "",
            Some('\\') if has_escapes => drop(characters.next()),
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::main_class;

    #[test]
    fn the_class_with_main_is_found_past_comments_and_literals() {
        let source = r#"// package wrong;
            package fi.kurssi;
            class Helper { String brace = "\"{"; char other = '{'; /* void main( */ }
            class Game { class Inner {} public static void main(String[] args) {} }"#;
        assert_eq!(main_class(source, "Tehtava"), "fi.kurssi.Game");
    }

    #[test]
    fn a_file_without_main_gives_its_own_name() {
        assert_eq!(main_class("class A {}", "Main"), "Main");
    }
}
