//! Gives a C# program with windows what it has on Windows, and lacks under Mono.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Program, add, has, is, words};
use crate::language::sdk::Recipe;

/// No IDE builds the resources in, so ours read them from the project's files.
const FOR_RESOURCES: [(&str, &str); 4] = [
    ("ResourceManager (", "ResxManager"),
    ("ComponentResourceManager (", "ComponentResxManager"),
    ("GetManifestResourceNames (", "EmbeddedNames"),
    ("GetManifestResourceStream (", "EmbeddedStream"),
];
const FOR_SETUP: (&str, &str) = ("Application . SetHighDpiMode", "ApplicationConfiguration");
const SETUP: &str = "enum HighDpiMode { DpiUnaware, SystemAware, PerMonitor, PerMonitorV2 }
static class ApplicationConfiguration {
    public static void Initialize() {}
    public static void SetHighDpiMode(HighDpiMode mode) {}
}
static class FormScale {
    public static void Set(System.Windows.Forms.ContainerControl form, float across, float down) {
        form.AutoScaleMode = System.Windows.Forms.AutoScaleMode.Font;
        var own = form.CurrentAutoScaleDimensions;
        form.AutoScaleDimensions = new System.Drawing.SizeF(own.Width / across, own.Height / down);
    }
}
";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static MEASURES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:(\w+)\.)?AutoScaleDimensions = new (?:System\.Drawing\.)?SizeF\(([0-9]{1,2})F, ([0-9]{1,2})F\)",
    )
});
static NEW_PICTURE_BOX: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(new (?:System\.Windows\.Forms\.)?PictureBox)\(\);"));

pub fn fit(recipe: &mut Recipe, program: &Program) {
    recipe.files.extend(program.rewritten(|[_, run @ ..]| {
        let mut ours = FOR_RESOURCES.iter().chain([&FOR_SETUP]);
        Some(ours.find(|(call, _)| is(&run, call))?.1.into())
    }));
    let is_dpi_aware = ["ApplicationConfiguration", "SetHighDpiMode"]
        .iter()
        .any(|word| program.has(word));
    let loads_by_path = program.has("ImageLocation");
    for (path, syntax) in &program.0 {
        let text = String::from_utf8_lossy(&recipe.files[path]);
        // A form with a font of its own has other measures at any density.
        let mut text = scaled_as_on_windows(&text, is_dpi_aware || has(syntax, "this . Font ="));
        if loads_by_path {
            // Mono throws if a box is given a picture while it is loading another.
            text = NEW_PICTURE_BOX
                .replace_all(&text, "$1 { WaitOnLoad = true };")
                .into();
        }
        recipe.files.insert(path.clone(), text.into_bytes().into());
    }
    if FOR_RESOURCES.iter().any(|(call, _)| program.has(call)) {
        add(recipe, "tentti-resources", include_str!("Resources.cs"));
    }
    add(recipe, "tentti-setup", &(namespaces(program) + SETUP));
}

/// Mono's font is wider than that of Windows, and would move the controls away from the places
/// that the program counts on. Windows itself shrinks a form that was designed on a dense screen.
fn scaled_as_on_windows(text: &str, keeps_its_measures: bool) -> String {
    let scaled = |found: &Captures| {
        let (width, height) = (&found[2], &found[3]);
        let usual = match (width, height) {
            ("8", "16") | ("9", "20") | ("11", "24") | ("12", "25") if !keeps_its_measures => {
                ("6", "13")
            }
            ("8", "15") | ("9", "18") | ("12", "24") if !keeps_its_measures => ("6", "12"),
            // A form that is made for a dense screen must still fit on ours.
            _ if keeps_its_measures && width.len() > 1 => ("7", "15"),
            _ => (width, height),
        };
        let form = found.get(1).map_or("this", |form| form.as_str());
        format!(
            "FormScale.Set({form}, {}F / {width}, {}F / {height})",
            usual.0, usual.1
        )
    };
    MEASURES.replace_all(text, scaled).into()
}

/// Declares those that the program opens, since Visual Studio adds a `using` for any name that is
/// completed by mistake.
fn namespaces(program: &Program) -> String {
    let mut declared = String::new();
    for (_, syntax) in &program.0 {
        let words: Vec<_> = words(syntax).collect();
        for statement in words.split(|&word| word == ";") {
            if let ["using", "Microsoft" | "System", ".", ..] = statement
                && statement.iter().skip(2).step_by(2).all(|&word| word == ".")
            {
                declared += &format!("namespace {} {{}}\n", statement[1..].concat());
            }
        }
    }
    declared
}
