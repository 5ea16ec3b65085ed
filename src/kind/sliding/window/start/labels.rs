//! The things on a screen that may take a click or a text, from its pixels and its toolkit's report.

use super::watch::View;
use crate::kind::sliding::window::meaning::{Meaning, named_size};
use crate::kind::sliding::window::picture::source;
use crate::run::display::{Area, Frame};
use crate::window::widgets::{Kind, Widget};
use crate::window::{Session, controls};

/// What the words may mean on a control that deals a new board, the likelier first.
pub const DEALING: [Meaning; 2] = [Meaning::Shuffle, Meaning::Start];
const MOST_FIELDS: usize = 4;
/// Of those whose words do not say that they lead to a game.
const MOST_LABELS: usize = 20;
/// As many as the tiles of the smallest board.
const TILES_OF_A_GRID: usize = 8;
const SPECK: i32 = 8;
const MOST_TILES: usize = 2;
/// A widget of more pixels may have buttons painted on it.
const LARGEST_BUTTON: i32 = 30_000;
/// How far to the left of a field, or above it, its caption may end.
const CAPTION_REACH: i32 = 120;

/// Areas are measured from the corner of the top window.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub area: Area,
    /// `None` if only the pixels tell of it.
    pub kind: Option<Kind>,
    pub words: Vec<String>,
    /// A menu has those of its items.
    pub meanings: Vec<Meaning>,
}

impl Label {
    pub fn unread(area: Area) -> Self {
        Self {
            area,
            kind: None,
            words: Vec::new(),
            meanings: vec![Meaning::Unknown],
        }
    }

    fn of(Widget { kind, area, words }: Widget) -> Self {
        // In a list, a bare number is a side or the number of tiles.
        let of_item = |text: &String| match text.parse::<u32>() {
            Ok(3..=5 | 8 | 9 | 15 | 16 | 24 | 25) => Meaning::Size,
            _ => Meaning::of(text),
        };
        let meanings = match (kind, words.first()) {
            (Kind::Text | Kind::Files, _) => vec![Meaning::Other],
            (Kind::Drawn, Some(text))
                if text.contains(':') && Meaning::of(text) == Meaning::Unknown =>
            {
                vec![Meaning::Other]
            }
            (Kind::Menu, Some(_)) => words
                .iter()
                .filter(|text| !text.is_empty())
                .map(of_item)
                .collect(),
            (Kind::Option, Some(text)) if of_item(text) == Meaning::Size => vec![Meaning::Size],
            _ => vec![Meaning::of_first(&words)],
        };
        Self {
            area,
            kind: Some(kind),
            words,
            meanings,
        }
    }

    pub fn means(&self, meaning: Meaning) -> bool {
        self.meanings.contains(&meaning)
    }

    /// The first of `wanted` that it means.
    pub fn rank(&self, wanted: &[Meaning]) -> Option<usize> {
        wanted.iter().position(|&meaning| self.means(meaning))
    }

    pub fn deals(&self) -> bool {
        !self.is_menu() && self.rank(&DEALING).is_some()
    }

    pub fn is_menu(&self) -> bool {
        self.kind == Some(Kind::Menu)
    }

    /// How many cells the board has that it names.
    pub fn cells(&self) -> Option<usize> {
        Some(named_size(self.words.first()?)?.cells())
    }

    fn is_like(&self, other: &Self) -> bool {
        let (one, two) = (self.area, other.area);
        (self.kind, &self.meanings) == (other.kind, &other.meanings)
            && (self.means(Meaning::Size)
                || self.means(Meaning::Unknown)
                    && (one.height - two.height).abs() <= 4
                    && one.width.max(two.width) <= 2 * one.width.min(two.width))
    }
}

pub struct Field {
    pub area: Area,
    /// By its caption or its name.
    pub meaning: Meaning,
    pub number: Option<u32>,
}

/// The controls of the window or menu in front.
#[derive(Default)]
pub struct Controls {
    pub labels: Vec<Label>,
    pub fields: Vec<Field>,
    /// The first tiles of a grid, the first sight of our picture, and the middle of the window.
    pub surfaces: Vec<Area>,
    /// Its toolkit has named buttons, so other marks are seldom any.
    pub has_buttons: bool,
    /// It shows a grid of numbers or like squares.
    pub has_tiles: bool,
    pub is_dialog: bool,
    pub is_menu: bool,
}

impl Controls {
    pub fn of(session: &Session, front: &Frame, view: &View) -> Self {
        let (Some(top), Some(in_front)) = (session.top_window(), session.windows.last()) else {
            return Self::default();
        };
        let from_top = |area: Area| area.moved(-top.area.x, -top.area.y);
        let on_screen = |area: Area| area.moved(in_front.area.x.max(0), in_front.area.y.max(0));
        let place = |areas: Vec<Area>| areas.into_iter().map(on_screen).map(from_top);
        let picture = view.layout.filter(|layout| {
            in_front.area.overlaps(layout.area) && !in_front.popup && !top.is_dialog
        });
        let layout = picture.filter(|_| view.shows_game());
        let board = layout.map(|layout| from_top(layout.area));

        let mut widgets = session.widgets();
        for widget in &mut widgets {
            widget.area = from_top(widget.area);
        }
        let mut fields = match widgets.iter().all(|widget| widget.kind == Kind::Drawn) {
            true => place(controls::fields(front))
                .filter(|_| !in_front.popup)
                .map(|area| Field {
                    area,
                    meaning: Meaning::Unknown,
                    number: None,
                })
                .collect(),
            false => fields(&widgets),
        };
        fields.truncate(MOST_FIELDS);
        let is_in = |label: &Label, area: Area| {
            let (x, y) = label.area.centre();
            area.contains(x, y)
        };
        let mut seen: Vec<_> = place(controls::labels(front)).map(Label::unread).collect();
        // Beside words that can be read, a speck is no button.
        seen.retain(|label| widgets.is_empty() || label.area.width.min(label.area.height) >= SPECK);
        seen.retain(|label| {
            let is_small = |area: &Area| area.width * area.height <= LARGEST_BUTTON;
            let areas = widgets.iter().map(|widget| widget.area).filter(is_small);
            !(areas.chain(fields.iter().map(|field| field.area))).any(|area| is_in(label, area))
        });
        widgets.retain(|widget| widget.kind != Kind::Field);
        let mut labels: Vec<_> = widgets.into_iter().map(Label::of).collect();
        controls::sort_for_reading(&mut labels, |label| label.area);
        labels.extend(seen);
        // A click on a tile would slide it. Swing draws a menu over the board.
        labels.retain(|label| {
            !board.is_some_and(|board| is_in(label, board))
                || !label.means(Meaning::Unknown)
                    && label.words.first().is_some_and(|text| !text.is_empty())
                    && label.kind != Some(Kind::Text)
        });
        let tiles = match in_front.popup {
            true => Vec::new(),
            false => take_tiles(&mut labels),
        };
        labels.sort_by_key(|label| label.kind == Some(Kind::Text));
        let mut room = MOST_LABELS;
        labels.retain(|label| {
            let is_guess =
                !label.is_menu() && label.rank(&[Meaning::Unknown, Meaning::Other]).is_some();
            let fits = !is_guess || room > 0;
            room -= usize::from(is_guess && fits);
            fits
        });

        let corner = layout.map(|layout| from_top(layout.cell(0)));
        let part = first_picture(front)
            .filter(|_| board.is_none())
            .map(on_screen)
            .map(from_top);
        let middle = board.is_none().then(|| from_top(top.area));
        Self {
            has_buttons: labels
                .iter()
                .any(|label| label.kind == Some(Kind::Button) || label.is_menu()),
            has_tiles: !tiles.is_empty(),
            labels,
            surfaces: (tiles.into_iter().take(MOST_TILES))
                .chain([corner, part, middle].into_iter().flatten())
                .collect(),
            fields,
            is_dialog: top.is_dialog,
            is_menu: in_front.popup,
        }
    }

    /// The others that are like `label`, as the buttons for the sizes of a board are.
    pub fn like<'s>(&'s self, label: &'s Label) -> impl Iterator<Item = &'s Label> {
        let is_own = self.labels.contains(label);
        (self.labels.iter()).filter(move |other| is_own && *other != label && label.is_like(other))
    }

    /// Whether `label` may well take a click.
    pub fn is_likely(&self, label: &Label) -> bool {
        label.kind.is_some() || !self.has_buttons
    }
}

fn fields(widgets: &[Widget]) -> Vec<Field> {
    let field = |field: &Widget| {
        let near = field
            .area
            .moved(-CAPTION_REACH, -field.area.height)
            .union(field.area);
        let captions = widgets
            .iter()
            .filter(|one| one.kind == Kind::Text && one.area.overlaps(near));
        let caption = captions.min_by_key(|one| {
            (4 * (one.area.centre().1 - field.area.centre().1).abs())
                + (field.area.x - one.area.x).abs()
        });
        let words = caption
            .map(|one| &one.words)
            .into_iter()
            .chain([&field.words]);
        // A spinner's arrows may be at its middle.
        let width = field.area.width - field.area.height.min(field.area.width / 2);
        Field {
            area: Area {
                width,
                ..field.area
            },
            meaning: Meaning::of_first(&words.flatten().cloned().collect::<Vec<_>>()),
            number: field.words.first().and_then(|text| text.parse().ok()),
        }
    };
    let mut fields: Vec<_> = widgets
        .iter()
        .filter(|one| one.kind == Kind::Field)
        .map(field)
        .collect();
    controls::sort_for_reading(&mut fields, |field| field.area);
    fields
}

/// Takes out any grid of numbers or like squares. It is a game without our picture, or a list of
/// levels or pictures, and either way its first ones are enough.
fn take_tiles(labels: &mut Vec<Label>) -> Vec<Area> {
    let is_square = |label: &&Label| {
        let text = label.words.first().map_or("", String::as_str);
        let is_number = text.parse::<u8>().is_ok();
        let is_square = label.area.width < 2 * label.area.height;
        label.kind != Some(Kind::Option)
            && (is_number || is_square && (text.is_empty() || label.means(Meaning::Unknown)))
    };
    let squares: Vec<_> = labels
        .iter()
        .filter(is_square)
        .map(|label| label.area)
        .collect();
    let is_tile = |label: &mut Label| {
        let is_like = |other: &&Area| (other.height - label.area.height).abs() <= 1;
        is_square(&&*label) && squares.iter().filter(is_like).count() >= TILES_OF_A_GRID
    };
    labels
        .extract_if(.., is_tile)
        .map(|label| label.area)
        .collect()
}

/// A small square that shows our picture, as a thumbnail to choose it by does.
fn first_picture(frame: &Frame) -> Option<Area> {
    const SIDE: i32 = 24;
    let lattice = Area {
        width: frame.area.width * 2 / SIDE,
        height: frame.area.height * 2 / SIDE,
        ..frame.area
    };
    let mut squares = (lattice.points()).map(|(x, y)| Area {
        x: x * SIDE / 2,
        y: y * SIDE / 2,
        width: SIDE,
        height: SIDE,
    });
    squares.find(|square| {
        let corners = [
            (square.x, square.y),
            square.centre(),
            (square.right(), square.bottom()),
        ];
        corners
            .into_iter()
            .all(|(x, y)| source(frame, x, y).is_some())
    })
}
