//! `report.html` in a real browser.

use base64::Engine;
use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::Project;
use crate::fixtures::*;

const MARKUP: &str = "<img src=x onerror=alert(1)>";

fn graded_class() -> Project {
    let solution = "[[solution]]\npath = 'solutions/fixed.py'\nfails = ['bo', 'unseen']\nmistake = 'always-ada'\nhint = 'Greet the name that was typed.'\n";
    let project = Project::with_task(&format!("{GREET}{solution}"));
    project.write("task/solutions/fixed.py", ONLY_ADA);
    let (named, printing) = (
        format!("{MARKUP}.py"),
        format!("print('</script><!--{MARKUP}')"),
    );
    let files = [
        ("Åsa.py", RIGHT),
        ("bo.py", ONLY_ADA),
        ("cy.py", WRONG),
        ("di.py", WRONG),
        ("eve.py", WRONG),
        ("fay.zip", "damaged"),
        (&named, &printing),
    ];
    project.write("download.zip", zip(&files));
    project
}

fn names_shown(browser: &mut Browser) -> Value {
    browser.evaluate("[...document.querySelectorAll('#students tbody a')].filter(a => a.checkVisibility()).map(a => a.innerText)")
}

fn tab_to(browser: &mut Browser, text: &str) {
    for _ in 0..40 {
        browser.press("Tab");
        if browser.evaluate("document.activeElement.innerText") == text {
            return;
        }
    }
    panic!("the Tab key does not reach {text}");
}

/// No script failed or came from a student, and nothing was fetched.
fn assert_quiet(browser: &Browser) {
    for event in &browser.events {
        let method = event["method"].as_str().unwrap_or_default();
        assert!(
            ![
                "Runtime.exceptionThrown",
                "Log.entryAdded",
                "Page.javascriptDialogOpening"
            ]
            .contains(&method),
            "{event}"
        );
        let url = event["params"]["request"]["url"].as_str();
        assert!(
            url.is_none_or(|url| url.starts_with("file:") || url.starts_with("data:")),
            "{event}"
        );
    }
}

#[test]
#[ignore = "needs Chromium; tests/run installs it"]
fn the_report_works_by_keyboard_in_the_dark_and_in_print() {
    let project = graded_class();
    grade(&project, &["download.zip"]).code(3);
    let browser = &mut Browser::start();
    browser.open(&project.path("out/report.html"));
    assert_eq!(
        browser.text(".figures"),
        "Handed in\n7\nMean score\n1.17 of 5 (23%)\nFull marks\n1\nNeed a look\n1"
    );
    assert_eq!(
        browser.evaluate(
            "[...document.querySelectorAll('.histogram b')].map(b => b.innerText).join()"
        ),
        "4,0,1,0,0,1"
    );
    assert_says(browser.text("#look"), "fay: fay.zip is damaged");
    assert_says(browser.text(".rates"), "ada\n33% 2/6");
    assert_says(
        browser.text("#mistakes summary"),
        "3 students (43%) ada: “Name: Goodbye, Ada” in place of “Name: Hello, Ada”",
    );
    assert_says(
        browser.text("#mistakes"),
        "always-ada Greet the name that was typed.",
    );
    let brightness = |browser: &mut Browser, name| browser.screenshot(name).get_pixel(2, 2)[0];
    browser.emulate("screen", "light");
    assert!(brightness(browser, "report-light") > 200);
    browser.emulate("screen", "dark");
    assert!(brightness(browser, "report-dark") < 50);

    tab_to(browser, "Score");
    browser.press("Enter");
    browser.press("Enter");
    assert_eq!(
        names_shown(browser),
        json!(["Åsa", "bo", MARKUP, "cy", "di", "eve", "fay"])
    );
    tab_to(browser, "bo");
    browser.press("Enter");
    assert_says(browser.text("dialog"), "Likely mistake: Greet the name");
    assert_says(browser.text("dialog .source"), "print('Hello, Ada')");
    browser.screenshot("report-student");
    browser.press("ArrowRight");
    assert_eq!(browser.text("dialog h1"), MARKUP);
    assert_says(
        browser.text("dialog .actual"),
        &format!("</script><!--{MARKUP}"),
    );
    assert_eq!(browser.evaluate("document.images.length"), 0);

    browser.emulate("print", "dark");
    assert!(brightness(browser, "report-student-print") > 200);
    assert_eq!(
        browser.evaluate("document.querySelector('main').checkVisibility()"),
        false
    );
    browser.emulate("screen", "light");
    browser.press("Escape");
    assert_eq!(
        browser.evaluate("document.querySelector('dialog').open"),
        false
    );

    browser.evaluate("document.getElementById('search').focus()");
    browser.call("Input.insertText", json!({"text": "asa"}));
    assert_eq!(names_shown(browser), json!(["Åsa"]));

    let pages = std::fs::read_dir(project.path("out/feedback"))
        .unwrap()
        .map(|page| page.unwrap().path());
    for page in pages
        .filter(|page| page.to_string_lossy().contains("img src"))
        .collect::<Vec<_>>()
    {
        std::fs::copy(page, project.path("page.html")).unwrap();
    }
    browser.open(&project.path("page.html"));
    assert_eq!(browser.text("h1"), format!("task: {MARKUP}"));
    browser.screenshot("feedback");
    assert_quiet(browser);
}

/// Results of this size are made from one real row, and passed through `merge`.
fn large_class(students: usize) -> Project {
    let project = small_class();
    grade(&project, &["class", "--shard", "1/1"]).success();
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(40, 30)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let png_base64 = base64::prelude::BASE64_STANDARD.encode(png.into_inner());
    let model = row(&project, "cy");
    let mut results = project.json("out/results.json");
    let copy = |number| {
        let mut row = model.clone();
        row["id"] = format!("s{number}").into();
        row
    };
    results["submissions"] = (0..students).map(copy).collect();
    results["submissions"][7]["cases"][0]["evidence"] = json!([
        {"kind": "board", "label": "As read", "rows": [[1, 2], [3, 0]]},
        {"kind": "screenshot", "label": "The window", "png_base64": png_base64},
    ]);
    // So large that those after it have to be linked.
    let mut bulky = results["submissions"][7]["cases"][0]["evidence"].clone();
    results["submissions"][9]["cases"][0]["evidence"] = bulky.clone();
    bulky[1]["png_base64"] = "A".repeat(9 << 20).into();
    results["submissions"][8]["cases"][0]["evidence"] = bulky;
    results["shard"]["students"] = students.into();
    project.write("many.json", results.to_string());
    project
        .tentti(&["merge", "many.json", "--out", "many"])
        .assert()
        .success();
    project
}

#[test]
fn screenshots_are_saved_as_files() {
    let picture = image::open(large_class(10).path("many/screenshots/s7/ada-2.png")).unwrap();
    assert_eq!(picture.width(), 40);
}

#[test]
#[ignore = "needs Chromium; tests/run installs it"]
fn with_2000_students_only_the_open_one_is_built() {
    let project = large_class(2000);
    let browser = &mut Browser::start();
    browser.open(&project.path("many/report.html"));
    let elements = browser.evaluate("document.querySelectorAll('*').length");
    assert!(elements.as_u64().unwrap() < 2000 * 10, "{elements}");
    browser.evaluate("document.getElementById('search').focus()");
    browser.call("Input.insertText", json!({"text": "s1999"}));
    assert_eq!(names_shown(browser), json!(["s1999"]));

    browser.evaluate("document.querySelector('a[href=\"#student-7\"]').click()");
    assert_eq!(
        browser
            .text("dialog .board")
            .split_whitespace()
            .collect::<String>(),
        "123"
    );
    browser.screenshot("report-board");
    assert_eq!(browser.evaluate("document.images[0].naturalWidth"), 40);

    browser.evaluate("document.querySelector('a[href=\"#student-9\"]').click()");
    assert_says(
        browser.evaluate("document.images[0].src"),
        "many/screenshots/s9/ada-2.png",
    );
    assert_eq!(
        browser.evaluate("document.images[0].decode().then(() => document.images[0].naturalWidth)"),
        40
    );
    assert_quiet(browser);
}
