//! What a program's toolkit says of its widgets.
//!
//! A reporter inside the program (see [`super::addons`], and the Python launcher's `widgets.py`)
//! writes to the error stream whenever they change. A program could forge a report, so one only
//! suggests a click, or says which change on the screen is a new text.

use std::sync::LazyLock;

use regex::Regex;

use crate::run::display::{Area, SCREEN};

const MOST_WIDGETS: usize = 600;
/// Each line is `KIND X Y WIDTH HEIGHT`, and then its words. A window comes before what it holds.
const LINE_END: char = '\x1e';
const WORD_START: char = '\x1f';

static REPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\x1b\]tentti;widgets;([^\x07\x1b]*)(\x07)?").expect("the pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Button,
    /// A radio button, a check box or a row of a list.
    Option,
    /// It opens a list, and its words are also those of the items.
    Menu,
    Field,
    /// It takes no clicks.
    Text,
    /// Words on a canvas, which may take clicks or not.
    Drawn,
    /// The list of a standard file dialog.
    Files,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Widget {
    pub kind: Kind,
    /// On the screen.
    pub area: Area,
    /// What it shows, and then its other names: in the code, in a tool tip, or of its icon.
    pub words: Vec<String>,
}

struct Window {
    area: Area,
    /// Its place is not known, and its widgets are measured from its corner.
    is_loose: bool,
    widgets: Vec<Widget>,
}

#[derive(Default)]
pub struct Report(Vec<Window>);

impl Report {
    /// Takes the finished reports out of a program's error output, and gives the last.
    pub fn take_from(errors: &mut String) -> Option<Self> {
        let whole = REPORT
            .captures_iter(errors)
            .filter(|one| one.get(2).is_some());
        let last = whole.last()?;
        let (report, end) = (Self::parse(&last[1]), last.get(0)?.end());
        *errors = without_reports(&errors[..end]) + &errors[end..];
        Some(report)
    }

    fn parse(text: &str) -> Self {
        let mut windows = Vec::<Window>::new();
        for line in text.split(LINE_END).take(MOST_WIDGETS) {
            let mut words = line.split(WORD_START).map(str::trim);
            let Some((name, area)) = words.next().and_then(parse_head) else {
                continue;
            };
            let kind = match name {
                "window" | "surface" => {
                    let (is_loose, widgets) = (name == "surface", Vec::new());
                    windows.push(Window {
                        area,
                        is_loose,
                        widgets,
                    });
                    continue;
                }
                "button" => Kind::Button,
                "option" => Kind::Option,
                "menu" => Kind::Menu,
                "field" => Kind::Field,
                "drawn" => Kind::Drawn,
                "files" => Kind::Files,
                _ => Kind::Text,
            };
            let words = words.map(str::to_owned).collect();
            if let Some(window) = windows.last_mut() {
                window.widgets.push(Widget { kind, area, words });
            }
        }
        Self(windows)
    }

    /// The parts in sight of the widgets of the window that lies at `area`.
    pub fn widgets_in(&self, area: Area) -> Vec<Widget> {
        let corner = |window: &Window| {
            if window.is_loose {
                (area.x, area.y)
            } else {
                (0, 0)
            }
        };
        let pixels = |area: Area| i64::from(area.width) * i64::from(area.height);
        // A toolkit may leave a menu bar or a frame out of a window's area.
        let percent_shared = |window: &&Window| {
            let (right, down) = corner(window);
            let own = window.area.moved(right, down);
            100 * own.intersection(area).map_or(0, pixels) / pixels(own.union(area))
        };
        let best = self.0.iter().max_by_key(percent_shared);
        let Some(window) = best.filter(|window| percent_shared(window) >= 50) else {
            return Vec::new();
        };
        let (right, down) = corner(window);
        let in_sight = |widget: &Widget| {
            let part = widget.area.moved(right, down).intersection(area)?;
            Some(Widget {
                area: part.intersection(SCREEN)?,
                ..widget.clone()
            })
        };
        window.widgets.iter().filter_map(in_sight).collect()
    }
}

fn parse_head(head: &str) -> Option<(&str, Area)> {
    let (name, numbers) = head.split_once(' ')?;
    let numbers = numbers
        .split(' ')
        .map(|number| number.parse::<i16>().ok().map(i32::from));
    let [x, y, width, height] = numbers.collect::<Option<Vec<_>>>()?[..] else {
        return None;
    };
    (width > 0 && height > 0).then_some((
        name,
        Area {
            x,
            y,
            width,
            height,
        },
    ))
}

pub fn without_reports(errors: &str) -> String {
    REPORT.replace_all(errors, "").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_whole_report_counts_and_the_programs_own_errors_stay() {
        let report = |lines: &str| format!("\x1b]tentti;widgets;{lines}");
        let lines = "window 0 0 9 9\x1ebutton 1 1 2 2\x1fother\x1ewindow 100 0 50 50\x1e\
                     button 140 5 30 10\x1fStart\x1ebutton 1 x 2 2\x1efield 99999999 0 1 1\x1e";
        let unfinished = report("window");
        let mut errors = format!("a{}\x07b{}\x07c{unfinished}", report(""), report(lines));
        let taken = Report::take_from(&mut errors).unwrap();
        assert_eq!(errors, format!("abc{unfinished}"));
        let window = Area {
            x: 100,
            y: 0,
            width: 50,
            height: 60,
        };
        let area = Area {
            x: 140,
            y: 5,
            width: 10,
            height: 10,
        };
        let (kind, words) = (Kind::Button, vec!["Start".into()]);
        assert_eq!(taken.widgets_in(window), [Widget { kind, area, words }]);
        assert_eq!(taken.widgets_in(window.moved(300, 0)), []);
    }
}
