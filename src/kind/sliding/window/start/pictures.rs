//! The pictures that an entry brings or names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use regex::Regex;

use super::clues::{ARGUMENTS, FILE_DIALOG, mentions};
use super::tiles::{self, TileSet};
use super::{folders, resx};
use crate::files::{Files, file_name, is_free, stem};
use crate::kind::sliding::window::meaning::Meaning;
use crate::kind::sliding::window::picture::{self, Format};
use crate::puzzle::Size;
use crate::run::Program;

/// Smaller pictures are icons, unless the entry has no others.
const SMALLEST_SIDES: [u32; 2] = [200, 100];
const SMALLEST_NAMED: u32 = 50;
const MOST_PICTURES: usize = 64;
const LONGEST_NAME: usize = 200;
/// Each of ours is drawn in memory.
const MOST_PIXELS: u64 = 64 << 20;
/// The largest that the exercise allows, for a picture that is named but not handed in.
const GUESSED_SIZE: (u32, u32) = (600, 600);
/// A picture of such sides fits the screen even if it is not scaled.
const SAMPLE_SIDES: std::ops::RangeInclusive<u32> = 300..=1000;

static QUOTED_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let name = r#"(?i)["']([^"'\n*{}%|;,()]*[^"'\n*{}%|;,()/\\. ]\.(?:jpe?g|png|gif|bmp|ppm))["']"#;
    Regex::new(name).expect("the pattern is valid")
});

/// A place for the grader's picture: one file, or one for each tile.
pub struct Picture {
    /// With `*` for the numbers of tiles.
    pub path: String,
    board: Size,
    parts: Vec<Part>,
    /// The entry does not hold it whole, so its size or its cut is inferred.
    pub is_guess: bool,
    files: OnceLock<Files>,
}

struct Part {
    path: String,
    format: Format,
    size: (u32, u32),
    cell: usize,
}

impl Part {
    fn like(path: &str, own: &[u8], cell: usize) -> Option<Self> {
        let size = imagesize::blob_size(own).ok()?;
        Some(Self {
            path: path.to_owned(),
            format: Format::of_content(own)?,
            size: (size.width.try_into().ok()?, size.height.try_into().ok()?),
            cell,
        })
    }

    fn named(path: &str, format: Format, size: (u32, u32)) -> Self {
        Self {
            path: path.to_owned(),
            format,
            size,
            cell: 0,
        }
    }

    fn pixels(&self) -> u64 {
        u64::from(self.size.0) * u64::from(self.size.1)
    }

    fn side(&self) -> u32 {
        self.size.0.min(self.size.1)
    }

    /// By its name, and by its shape if a photograph could have that name too.
    fn is_control(&self) -> bool {
        let meaning = Meaning::of(stem(&self.path));
        mentions(&self.path, DECORATION)
            || self.size.0 / 2 >= self.size.1
                && matches!(meaning, Meaning::Start | Meaning::Shuffle | Meaning::Quit)
    }

    fn whole(self, is_guess: bool) -> Picture {
        Picture {
            path: self.path.clone(),
            board: picture::WHOLE,
            parts: vec![self],
            is_guess,
            files: OnceLock::new(),
        }
    }
}

impl Picture {
    fn of_tiles(set: TileSet, own: &Files) -> Self {
        let parts =
            (set.cells.iter()).filter_map(|(path, cell)| Part::like(path, &own[path], (*cell)?));
        Self {
            parts: parts.collect(),
            path: set.pattern,
            board: set.board,
            is_guess: true,
            files: OnceLock::new(),
        }
    }

    pub fn is_whole(&self) -> bool {
        self.board == picture::WHOLE
    }

    pub fn files(&self) -> Files {
        let draw = |part: &Part| {
            let bytes = picture::encode(part.format, part.size, self.board, part.cell);
            (part.path.clone(), bytes)
        };
        (self
            .files
            .get_or_init(|| self.parts.iter().map(draw).collect()))
        .clone()
    }
}

pub struct Entry {
    /// The picture that arguments, dialogs and answers name.
    pub offered: Picture,
    /// The entry's own: those in tiles, and then the largest first.
    pub pictures: Vec<Picture>,
    /// Its own pictures, also under the paths that its source names them by. A background is blank.
    /// With them are the empty folders that it saves its tiles in.
    pub originals: Files,
    pub made_folders: Vec<String>,
    pub(super) source: String,
}

impl Entry {
    /// `offered` is the name that the instructor gave to the grader's picture.
    pub fn of(program: &Program, offered: Option<&str>) -> Self {
        let source = program.code();
        let (unpacked, linking): (Files, Files) = (resx::unpacked(program.files()).into_iter())
            .partition(|(path, _)| Format::of_name(path).is_some());
        let mut originals = program.files().clone();
        originals.extend(unpacked);
        originals.retain(|path, bytes| {
            Format::of_name(path).is_some() && Format::of_content(bytes).is_some()
        });
        let mut missing = BTreeMap::new();
        for path in named_paths(&source) {
            let base = |path: &str| file_name(&path.replace('\\', "/")).to_lowercase();
            match originals.iter().find(|(own, _)| base(own) == base(&path)) {
                _ if program.files().contains_key(&path) || originals.contains_key(&path) => {}
                Some((_, bytes)) => drop(originals.insert(path, bytes.clone())),
                None => drop(missing.insert(path.clone(), Format::of_name(&path))),
            }
        }

        let sets = tiles::sets(&originals);
        let cut: BTreeSet<_> = (sets.iter().flat_map(|set| &set.cells))
            .map(|(path, _)| path)
            .collect();
        let uncut = (originals.iter()).filter(|(path, _)| !cut.contains(path));
        let mut pictures = puzzle_pictures(uncut, &source);
        // Its own would look like many buttons, and ours like a board.
        let is_named = |picture: &Part, words| mentions(file_name(&picture.path), words);
        let is_background = |picture: &Part| is_named(picture, BACKGROUND);
        let is_other = |picture: &Part| !is_background(picture) && !is_named(picture, "(?i)screen");
        if pictures.iter().any(is_other) || !sets.is_empty() || mentions(&source, FILE_DIALOG) {
            let is_offered = |picture: &Part| Some(&*picture.path) == offered;
            for one in pictures.extract_if(.., |one| is_background(one) && !is_offered(one)) {
                originals.insert(one.path, picture::encode_blank(one.format, one.size));
            }
        }
        let guess = |(path, format): (String, Option<Format>)| {
            Some(Part::named(&path, format?, GUESSED_SIZE).whole(true))
        };
        let cut = sets
            .into_iter()
            .map(|set| Picture::of_tiles(set, &originals));
        let whole = pictures.into_iter().map(|part| part.whole(false));
        let mut pictures: Vec<_> = cut.chain(whole).collect();
        pictures.extend(missing.into_iter().filter_map(guess));
        pictures.truncate(MOST_PICTURES);

        originals.extend(linking);
        let is_lost = |folder: &String| {
            let mut taken = pictures.iter().map(|picture| &picture.path);
            [program.files(), &originals]
                .iter()
                .all(|files| is_free(files, folder))
                && !taken.any(|path| Path::new(folder).starts_with(path))
        };
        let lost: Vec<_> = folders::saved_in(&source)
            .into_iter()
            .filter(is_lost)
            .collect();
        originals.extend(
            lost.iter()
                .map(|folder| (format!("{folder}/"), Arc::default())),
        );

        // Tk reads no JPEG without Pillow.
        let wants_png = mentions(&source, "(?i)png|gif")
            && !mentions(&source, "(?i)jpe?g")
            && !mentions(&source, ARGUMENTS);
        let name = offered.unwrap_or(if wants_png {
            "picture.png"
        } else {
            "picture.jpg"
        });
        let offered = match pictures
            .iter()
            .position(|picture| picture.path == name && !picture.is_guess)
        {
            Some(index) => pictures.remove(index),
            None => {
                pictures.retain(|picture| picture.path != name);
                let format = Format::of_name(name).unwrap_or(Format::Jpeg);
                let size = usual_size(&pictures).filter(|_| !mentions(&source, ARGUMENTS));
                Part::named(name, format, size.unwrap_or(picture::SIZE)).whole(false)
            }
        };
        Self {
            offered,
            pictures,
            originals,
            made_folders: lost,
            source,
        }
    }
}

/// Those that may be cut into a board, the largest first. Icons, buttons and the gap are left out.
fn puzzle_pictures<'a>(
    files: impl Iterator<Item = (&'a String, &'a Arc<[u8]>)>,
    source: &str,
) -> Vec<Part> {
    let is_blank = Regex::new(BLANK).expect("the pattern is valid");
    let pictures = files.filter(|(path, _)| !is_blank.is_match(file_name(path)));
    let pictures = pictures.filter_map(|(path, bytes)| Some((Part::like(path, bytes, 0)?, bytes)));
    let (decorations, others): (Vec<_>, Vec<_>) =
        pictures.partition(|(picture, bytes)| picture.is_control() || tiles::is_gap(bytes));
    let likeliest = if others.is_empty() {
        decorations
    } else {
        others
    };
    let mut pictures: Vec<_> = likeliest.into_iter().map(|(picture, _)| picture).collect();

    let smallest =
        (SMALLEST_SIDES.into_iter()).find(|&least| pictures.iter().any(|one| one.side() >= least));
    // Large ones may be mere screenshots, beside a small one that the source names.
    let is_loaded =
        |one: &&Part| source.contains(file_name(&one.path)) && one.side() >= SMALLEST_NAMED;
    let largest = pictures.iter().filter(is_loaded).map(Part::pixels).max();
    let is_meant = |one: &Part| {
        is_loaded(&one)
            && (Some(one.pixels()) == largest || Meaning::of(stem(&one.path)) == Meaning::Picture)
    };
    let mut room = MOST_PIXELS;
    pictures.retain(|picture| {
        let fits = (smallest.is_some_and(|least| picture.side() >= least) || is_meant(picture))
            && picture.size.0.max(picture.size.1) <= u16::MAX.into()
            && picture.pixels() <= room;
        room -= if fits { picture.pixels() } else { 0 };
        fits
    });
    pictures.sort_by_key(|picture| std::cmp::Reverse(picture.pixels()));
    pictures
}

const BACKGROUND: &str =
    r"(?i)backg|(^|[^a-z])(bg|fond|fondo|fundo)[^a-z]|tausta|h[aá]tt[eé]r|pozad|hintergrund";
const DECORATION: &str = concat!(
    "(?i)button|btn|congrat|victory|game.?over|",
    // These may be for the gap, or may name a photograph.
    r"(^|[^a-z])(blank|empty|vide|vac[ií][oa]|vazio|leer|tyhj[aä]|[uü]res|pr[aá]zdn.)[^a-z/][^/]*$",
);
/// What stands in the gap.
const BLANK: &str = r"(?i)(blank|empty|^(null|gap|white|black|vide|vacio|tyhja|ures))\.";

/// A size that most of an entry's samples share may be the only one that it can cut.
fn usual_size(pictures: &[Picture]) -> Option<(u32, u32)> {
    let own = pictures
        .iter()
        .filter(|one| one.is_whole() && !one.is_guess);
    let mut sizes: Vec<_> = own.map(|one| one.parts[0].size).collect();
    sizes.sort_unstable();
    let usual @ (width, height) = *sizes.get(sizes.len() / 2)?;
    let count = sizes.iter().filter(|&&size| size == usual).count();
    let fits = [width, height]
        .iter()
        .all(|side| SAMPLE_SIDES.contains(side));
    (fits && count > 1 && 2 * count > sizes.len()).then_some(usual)
}

/// The pictures in string literals, as paths in the working folder. A backslash is an ordinary
/// letter of a name here, so even a path from Windows finds its file.
fn named_paths(source: &str) -> Vec<String> {
    let names = QUOTED_NAME.captures_iter(source).take(MOST_PICTURES);
    let paths = names.map(|found| {
        found[1]
            .replace(r"\\", r"\")
            .trim_start_matches("./")
            .trim_start_matches('/')
            .to_owned()
    });
    let is_usable = |path: &String| {
        path.len() < LONGEST_NAME
            && crate::files::stays_inside(&path.replace('\\', "_"))
            // One name must not be the folder of another.
            && path.rsplit('/').skip(1).all(|folder| Format::of_name(folder).is_none())
    };
    paths.filter(is_usable).collect()
}

#[cfg(test)]
mod tests {
    use super::named_paths;

    #[test]
    fn pictures_are_named_by_literals_but_not_by_patterns_or_paths_that_lead_out() {
        let source = r#"load("./a/kep.PNG"); load('C:\\pics\\cat.jpg'); getResource("/res/x.gif");
            ("*.png", ".jpg", f"{n}.png", "%d.bmp", "../up.png", "Images (a.png)", "a.png/b.png")"#;
        assert_eq!(
            named_paths(source),
            ["a/kep.PNG", r"C:\pics\cat.jpg", "res/x.gif"]
        );
    }
}
