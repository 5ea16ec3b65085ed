//! The folders that an entry saves its tiles in. Git, and many a zip, drop one that is empty.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::clues::mentions;
use crate::files::stays_inside;

const MOST_CALLS: usize = 16;
const MOST_WORDS: usize = 24;
/// From the call to the variable for the file, and from that to the one for its folder.
const DEPTH: usize = 2;

static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let folder = concat!(
        r#"["'](?:\./)?((?:\.?\w[\w.-]{0,40}/){1,4})|"#,
        r#"(?:^|join\(|Combine\(|Path\()["'](?:\./)?(\.?[\w-]{1,40})["']"#,
    );
    let call = r"(?:\b[sS]ave|ImageIO\.write)\((.+)";
    [call, r"(\w+) *= *([^=;\n][^;\n]*)", folder]
        .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

/// None if it makes folders itself, since that may fail on one that is there.
pub fn saved_in(source: &str) -> BTreeSet<String> {
    if mentions(source, "(?i)mkdir|makedirs|createDirector") {
        return BTreeSet::new();
    }
    let [call, assignment, folder] = &*PATTERNS;
    let values: HashMap<_, _> = (assignment.captures_iter(source))
        .map(|found| found.extract().1)
        .map(|[name, value]| (name, value))
        .collect();
    let calls = call.captures_iter(source).take(MOST_CALLS);
    let mut texts: Vec<_> = calls.map(|found| found.extract::<1>().1[0]).collect();
    for _ in 0..DEPTH {
        let words = texts.iter().flat_map(|text| {
            let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            words.filter(|word| !word.is_empty()).take(MOST_WORDS)
        });
        let used: BTreeSet<_> = words.filter_map(|word| values.get(word).copied()).collect();
        texts.extend(used);
    }
    let names = texts.iter().filter_map(|text| folder.captures(text));
    names
        .filter_map(|found| {
            Some(
                found
                    .get(1)
                    .or(found.get(2))?
                    .as_str()
                    .trim_end_matches('/'),
            )
        })
        .filter(|name| stays_inside(name))
        .map(str::to_owned)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::saved_in;

    #[test]
    fn a_folder_is_followed_through_joins_and_variables() {
        for source in [
            "tile.save(f'tiles/t{i}.png')",
            "pygame.image.save(tile, os.path.join('tiles', name))",
            "N = 4; DIR = 'tiles'\nway = 'up'\ntile.save(f'{DIR}/t{i}.png')",
            "DIR = './tiles'\npath = os.path.join(DIR, name)\ntile.save(path, 'PNG')",
            r#"ImageIO.write(tile, "png", new File("tiles/" + i + ".png"));"#,
        ] {
            assert_eq!(Vec::from_iter(saved_in(source)), ["tiles"], "{source}");
        }
        for source in [
            "os.mkdir('tiles')\ntile.save('tiles/a.png')",
            "tile.save('../up/a.png')",
            "tile.save('a.png')\nload('images/b.png')",
        ] {
            assert!(saved_in(source).is_empty(), "{source}");
        }
    }
}
