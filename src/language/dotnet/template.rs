//! Lets Mono's compiler, which stops at C# 7, build what Visual Studio's newer templates for Windows
//! Forms lead to. Every change keeps the lines where they are.

use std::sync::LazyLock;

use regex::{Captures, Regex};

const USINGS: &str = "using System; using System.Collections.Generic; using System.Drawing; \
    using System.IO; using System.Linq; using System.Threading; using System.Threading.Tasks; \
    using System.Windows.Forms; ";
/// A `?` after these is older than nullable references, and means something.
const VALUE_TYPES: &str = "bool byte char decimal double float int long Color DateTime Point \
    Rectangle Size TimeSpan";

static CHANGES: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
    [
        (r"(?m)^[ \t]*#nullable.*", ""),
        (r"([\w)\]])!([.;,)])", "$1$2"),
        (
            r"([\w.]+(?:<[\w<>., ]+>)?)(\?? +\w+ *= *new) *\(",
            "$1$2 $1(",
        ),
        (r"(?s)(\bnamespace +[\w.]+) *;(.*)", "$1 {$2\n}"),
    ]
    .map(|(old, new)| (Regex::new(old).expect("the pattern is valid"), new))
});
static NULLABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\w+|[>\]])\?( +\w+\s*[,;=){])").expect("the pattern is valid"));

/// For the second of four tokens, in what Visual Studio suggests for any project.
pub fn older_token([before, token, next, after]: [&str; 4]) -> Option<String> {
    let older = match (before, token, next) {
        (_, "is", "null") => "==",
        (_, "is", "not") if after == "null" => "!=",
        ("is", "not", "null") => "",
        (_, "using", "var") => "",
        _ => return None,
    };
    Some(older.into())
}

pub fn in_older_words(source: &str, has_implicit_usings: bool) -> String {
    let mut text = source.to_owned();
    for (old, new) in &*CHANGES {
        text = old.replace_all(&text, *new).into_owned();
    }
    let text = NULLABLE.replace_all(&text, |found: &Captures| {
        let is_value = VALUE_TYPES.split_whitespace().any(|name| name == &found[1]);
        [&found[1], if is_value { "?" } else { "" }, &found[2]].concat()
    });
    // A directive must begin its line.
    match (has_implicit_usings, text.trim_start().starts_with('#')) {
        (false, _) => text.into_owned(),
        (true, false) => format!("{USINGS}{text}"),
        (true, true) => format!("{USINGS}\n#line 1\n{text}"),
    }
}
