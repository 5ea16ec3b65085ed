//! Interruptions, rival runs, and files that are not ours.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use predicates::str::contains;

use crate::common::{Project, TENTTI};
use crate::fixtures::*;

#[test]
fn a_file_that_we_did_not_write_stops_the_run() {
    for name in [
        "results.json",
        "grades.csv",
        "report.html",
        "feedback/ada.html",
        "feedback",
    ] {
        let project = small_class();
        project.write(&format!("out/{name}"), "mine");
        grade(&project, &["class"])
            .code(2)
            .stderr(contains("tentti did not write it"));
        assert_eq!(project.read(&format!("out/{name}")), "mine");
    }
}

#[test]
fn an_edited_output_is_set_aside_and_other_files_stay() {
    let project = small_class();
    grade(&project, &["class"]).success();
    project
        .write("out/feedback/notes.html", "notes")
        .write("out/feedback/cy.html", "reworded");
    fs::remove_file(project.path("class/cy.py")).unwrap();
    for round in ["1", "2"] {
        project.write("out/grades.csv", round);
        grade(&project, &["class"])
            .success()
            .stdout(contains("moved out of the way"));
        assert_eq!(
            project.read(&format!("out/edited/{round}/grades.csv")),
            round
        );
    }
    assert_eq!(project.read("out/edited/1/feedback/cy.html"), "reworded");
    assert_eq!(project.read("out/feedback/notes.html"), "notes");
    assert_says(project.read("out/grades.csv"), "ada,,graded,5");
}

#[test]
fn results_copied_without_their_ledger_can_be_regraded() {
    let project = small_class();
    grade(&project, &["class"]).success();
    fs::remove_dir_all(project.path("out/.tentti")).unwrap();
    grade(&project, &["class"])
        .success()
        .stdout(contains("No score has changed."));
    assert!(!project.path("out/edited").exists());
}

#[test]
fn outputs_among_the_submissions_are_not_taken_for_students() {
    let project = greet();
    project.write("ada.py", RIGHT).write("overrides.toml", "");
    for _ in 0..2 {
        project
            .tentti(&["grade", "task", "."])
            .assert()
            .success()
            .stdout(contains("1 of 1 graded"));
    }
    assert!(project.path("grades.csv").exists());
}

fn start(project: &Project, flags: &[&str]) -> Child {
    let mut command = Command::new(TENTTI);
    command
        .args(["grade", "task", "class", "--out", "out"])
        .args(flags);
    command
        .current_dir(project.path(""))
        .env("TENTTI_CACHE", project.cache());
    command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

#[test]
fn a_killed_run_leaves_the_old_results_and_carries_on_even_without_the_cache() {
    let project = small_class();
    grade(&project, &["class"]).success();
    let before = project.read("out/results.json");
    // Ada prints something new on each run, and Bo holds the run up until he is replaced.
    project.write("class/ada.py", "import os\nprint(os.urandom(8).hex())");
    project.write("class/bo.py", "import time\ntime.sleep(9)");
    let flags = ["--no-cache", "--jobs", "1"];
    let mut run = start(&project, &flags);
    let journal = project.path("out/.tentti/journal");
    while !fs::read(&journal).is_ok_and(|bytes| bytes.ends_with(b"\n")) {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(project.read("out/results.json"), before);

    let finished = project.read("out/.tentti/journal");
    project.write("out/.tentti/journal", format!("{finished}a line cut sh"));
    project.write("class/bo.py", RIGHT);
    assert!(start(&project, &flags).wait().unwrap().success());
    assert_eq!(scores(&project), ["ada=0", "bo=5", "cy=0"]);
    let adas_case = || row(&project, "ada")["cases"][0].to_string();
    assert_says(&finished, &adas_case());

    assert!(start(&project, &flags).wait().unwrap().success());
    assert!(!finished.contains(&adas_case()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_old_results_whole() {
    let project = small_class();
    grade(&project, &["class"]).success();
    let outputs = || {
        ["results.json", "grades.csv", "report.html"]
            .map(|name| project.read(&format!("out/{name}")))
    };
    let before = outputs();
    project.write("class/cy.py", RIGHT);
    let draft = project.path("out/.tentti/results.json.new");
    std::os::unix::fs::symlink("/dev/full", draft).unwrap();
    grade(&project, &["class"])
        .code(3)
        .stderr(contains("make room, and run the same command again"));
    assert_eq!(outputs(), before);
    grade(&project, &["class"])
        .success()
        .stdout(contains("cy: 0 -> 5"));
}

#[test]
fn runs_into_one_folder_take_turns() {
    let project = small_class();
    let runs: Vec<_> = (0..3).map(|_| start(&project, &["--no-cache"])).collect();
    for mut run in runs {
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(scores(&project), ["ada=5", "bo=2", "cy=0"]);
    assert_eq!(project.read("out/grades.csv").lines().count(), 4);
    assert!(!project.path("out/edited").exists());
}
