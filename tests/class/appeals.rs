//! Overrides, awards and regrades.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Project, repository};
use crate::fixtures::*;

#[test]
fn only_regrades_one_student_and_leaves_the_others_as_they_were() {
    let project = small_class();
    grade(&project, &["class"]).success();
    let (before, page) = (row(&project, "cy"), project.read("out/feedback/cy.html"));
    project
        .write("class/bo.py", RIGHT)
        .write("class/cy.py", RIGHT);
    let told = stdout(&grade(&project, &["class", "--only", "bo", "--reveal-hidden"]).success());
    assert_says(told, "Changed (1)\n  bo: 2 -> 5\n");
    assert_eq!(scores(&project), ["ada=5", "bo=5", "cy=0"]);
    assert_eq!(row(&project, "cy"), before);
    assert_eq!(project.read("out/feedback/cy.html"), page);
    assert_says(project.read("out/report.html"), "print(&#39;Goodbye,");
    grade(&project, &["class", "--only", "adda"])
        .code(2)
        .stderr(contains("did you mean `ada`?"));
}

#[test]
fn rows_from_before_a_change_of_the_task_keep_their_revision() {
    let project = small_class();
    grade(&project, &["class"]).success();
    let (task, old) = (
        project.read("task/task.toml"),
        project.json("out/results.json"),
    );
    project.write("task/task.toml", task.replace("Bo", "Bob"));
    grade(&project, &["class", "--only", "bo"])
        .success()
        .stderr(contains("task has changed"));
    assert_eq!(row(&project, "ada")["revision"], old["revision"]);
    assert!(row(&project, "bo")["revision"].is_null());

    project.write("task/task.toml", task.replace("points = 2", "points = 3"));
    grade(&project, &["class", "--only", "bo"])
        .code(2)
        .stderr(contains("without --only"));
}

const OVERRIDES: &str = "\u{feff}[student.ada]\r\nadjust = -1.5\r\ncomment = \"Two days <late>\"\r\n[student.cy]\r\nscore = 4\r\n";

#[test]
fn overrides_survive_regrading_show_as_such_and_can_be_withdrawn() {
    let project = small_class();
    project.write("out/overrides.toml", OVERRIDES);
    for flags in [
        &["class"][..],
        &["class", "--no-cache"],
        &["class", "--only", "ada"],
    ] {
        grade(&project, flags).success();
        assert_eq!(scores(&project), ["ada=3.5", "bo=2", "cy=4"]);
    }
    assert_eq!(project.read("out/overrides.toml"), OVERRIDES);
    assert_eq!(row(&project, "cy")["amendment"]["automatic_score"], 0);
    for file in ["grades.csv", "report.html", "feedback/cy.html"] {
        assert_says(
            project.read(&format!("out/{file}")),
            "set to 4 by the instructor (automatic score 0)",
        );
    }
    assert_says(
        project.read("out/feedback/ada.html"),
        "Two days &#60;late&#62;",
    );

    project.write("out/overrides.toml", "");
    let told = stdout(&grade(&project, &["class", "--only", "ada"]).success());
    assert_says(told, "wait for a run without --only (1)\n  cy\n");
    assert_eq!(scores(&project), ["ada=5", "bo=2", "cy=4"]);
}

#[test]
fn a_score_or_a_file_settles_a_doubt_but_an_adjustment_does_not() {
    let project = greet();
    project
        .write("class/ada/one.py", WRONG)
        .write("class/ada/two.py", ONLY_ADA);
    for (decision, score, code) in [
        ("adjust = 1", "ada=null", 3),
        ("score = 1", "ada=1", 0),
        ("file = 'two.py'", "ada=2", 0),
        ("file = 'two.py'\nadjust = 9", "ada=5", 0),
    ] {
        project.write("mine.toml", format!("[student.ada]\n{decision}"));
        grade(&project, &["class", "--overrides", "mine.toml"]).code(code);
        assert_eq!(scores(&project), [score]);
    }
}

#[test]
fn a_faulty_case_is_awarded_to_everyone_and_frees_its_group() {
    let project = class_with_a_faulty_group();
    grade(&project, &["class"]).success();
    assert_eq!(scores(&project), ["ada=0", "cy=0"]);
    project.write("out/overrides.toml", "award = [\"bo\"]");
    grade(&project, &["class"]).success();
    assert_eq!(scores(&project), ["ada=5", "cy=1"]);
    assert_says(
        project.read("out/feedback/cy.html"),
        "awarded to everyone: bo",
    );
}

#[test]
fn a_regrade_lists_the_lowered_apart_and_warns_of_a_moved_override() {
    let project = small_class();
    project
        .write("class/di.py", RIGHT)
        .write("out/overrides.toml", "[student.cy]\nscore = 1");
    grade(&project, &["class"])
        .success()
        .stdout(contains("hanged").not());
    grade(&project, &["class"])
        .success()
        .stdout(contains("No score has changed."));
    project
        .write("class/ada.py", ONLY_ADA)
        .write("class/bo.py", RIGHT)
        .write("class/cy.py", RIGHT);
    std::fs::rename(project.path("class/di.py"), project.path("class/eve.py")).unwrap();
    insta::assert_snapshot!(stdout(&grade(&project, &["class"]).success()));
    assert!(!project.path("out/feedback/di.html").exists());
}

#[test]
fn a_mistake_in_the_overrides_stops_the_run_and_names_its_cause() {
    let project = small_class();
    for (text, cause) in [
        ("[student.ada]\nscor = 1", "line 2"),
        ("[student.ada]\nscore = 1.234", "two decimals"),
        ("[student.ada]\nscore = 50", "between 0 and the maximum, 5"),
        ("[student.ada]\nscore = 1\nadjust = 1", "keep one"),
        (
            "[student.ada]\nfiles = { ex1 = 'a.py' }",
            "with a single task",
        ),
        (
            "[student.ada.launch]\npicture = '../a.jpg'",
            "inside the working folder",
        ),
        ("[student.zed]\nscore = 1", "no student `zed`"),
        ("award = ['cy']", "none of the cases: ada, bo, unseen"),
        ("task = 'rings'", "belongs to the task `rings`"),
        ("format = 2", "reads format 1"),
    ] {
        project.write("out/overrides.toml", text);
        grade(&project, &["class"])
            .code(2)
            .stderr(contains("overrides.toml").and(contains(cause)));
        assert!(!project.path("out/results.json").exists());
    }
}

#[test]
fn the_guides_overrides_work_as_written() {
    let guide = std::fs::read_to_string(repository("docs/instructor.md")).unwrap();
    let example = guide.split("```toml").nth(1).unwrap().split("```").next();
    let right = std::fs::read(repository(
        "cases/hangman/solutions/right_unguarded_main.py",
    ))
    .unwrap();
    let project = Project::new();
    project.write("out/overrides.toml", example.unwrap());
    let files: [(_, &[u8]); 4] = [
        ("Ada Öhman_1234_assignsubmission_file/hirsipuu.py", &right),
        ("Bo_1235_assignsubmission_file/work.zip", b"damaged"),
        ("Cy_1236_assignsubmission_file/draft/hirsipuu.py", b""),
        ("Cy_1236_assignsubmission_file/final/hirsipuu.py", &right),
    ];
    project.write("download.zip", zip(&files));
    project
        .tentti(&["grade", "hangman", "download.zip", "--out", "out"])
        .assert()
        .success();
    assert_eq!(
        scores(&project),
        ["Ada Öhman_1234=230", "Bo_1235=200", "Cy_1236=250"]
    );
}

#[test]
fn a_regrade_reuses_the_seed() {
    let project = Project::new();
    project.write("class/ada.pdf", "");
    for (flags, seed) in [
        (&["--seed", "77"][..], 77),
        (&[], 77),
        (&["--seed", "5"], 5),
    ] {
        project
            .tentti(&["grade", "rings", "class"])
            .args(flags)
            .assert()
            .success();
        assert_eq!(project.json("results.json")["seed"], seed);
    }
}
