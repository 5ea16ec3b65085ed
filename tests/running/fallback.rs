//! The way that macOS and Windows run programs, tried on Linux.

use crate::common::{Project, assert_verdicts, repository};
use crate::machine::{self, Machine};
use crate::{GREETER, GREETING};

fn check(tables: &str, file: &str, source: &str) -> serde_json::Value {
    let project = Project::with_task(tables);
    Machine::own("linux").check(project.write(file, source), &["task", file])
}

#[test]
fn sample_solutions_score_as_they_do_with_the_kernels_help() {
    let project = Project::new();
    for task in ["hangman", "rings"] {
        let scores = |without| {
            let solutions = repository(&format!("cases/{task}/solutions"));
            let mut command = project.tentti(&["grade", task, "--no-sandbox", "--out", task]);
            command
                .arg(solutions)
                .env("TENTTI_WITHOUT", without)
                .assert()
                .success();
            let results = project.json(&format!("{task}/results.json"));
            let submissions = results["submissions"].as_array().unwrap().iter();
            submissions
                .map(|one| (one["id"].clone(), one["score"].clone()))
                .collect::<Vec<_>>()
        };
        assert_eq!(scores("linux"), scores(""));
    }
}

#[test]
fn right_sliding_puzzles_get_full_marks() {
    let solutions = repository("cases/sliding/solutions")
        .read_dir()
        .unwrap()
        .flatten();
    let right: Vec<_> = solutions
        .filter(|entry| entry.file_name().to_string_lossy().starts_with("right"))
        .collect();
    for extension in ["py", "c"] {
        let path = right
            .iter()
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|e| e == extension))
            .min()
            .unwrap();
        let result =
            Machine::own("linux").check(&Project::new(), &["sliding", path.to_str().unwrap()]);
        assert_eq!(result["score"], 10, "{result:#}");
    }
}

#[test]
fn right_programs_pass_however_they_pause_or_prompt() {
    let pauses = "printf Na; sleep 0.3; printf 'me: '; read -r name; sleep 0.1\n\
                  printf 'Age: '; read -r age; sleep 0.3; echo \"Hello, $name ($age)\"";
    let on_stderr =
        "read -r -p 'Name: ' name; read -r -p 'Age: ' age; echo \"Hello, $name ($age)\"";
    let past_the_launcher = format!("import sys\nsys.stdin = open(0)\n{GREETER}");
    for (file, source) in [
        ("a.sh", pauses),
        ("a.sh", on_stderr),
        ("a.py", &past_the_launcher),
    ] {
        assert_verdicts(&check(GREETING, file, source), &["passed"]);
    }
}

#[test]
fn python_is_still_held_to_the_order_and_the_rest_is_said_to_go_unchecked() {
    let late = "name = input()\nage = input('Name: ')\nprint(f'Age: Hello, {name} ({age})')";
    let result = check(GREETING, "a.py", late);
    assert_verdicts(&result, &["wrong_output"]);
    assert!(
        result["notes"].to_string().contains("order of prompts"),
        "{result:#}"
    );
    assert_verdicts(
        &check(GREETING, "a.py", &format!("{GREETER}input()")),
        &["waiting_for_input"],
    );
}

#[test]
fn time_and_output_are_limited() {
    let task = format!("[limits]\ncpu_seconds = 0.3\nwall_seconds = 1\noutput_kb = 8\n{GREETING}");
    let bounded =
        |body| format!("import signal, time\nsignal.alarm(20)\n{GREETER}while True: {body}");
    for (body, verdict) in [
        ("pass", "timeout"),
        ("time.sleep(1)", "timeout"),
        ("print('x')", "output_limit"),
    ] {
        assert_verdicts(&check(&task, "a.py", &bounded(body)), &[verdict]);
    }
}

#[test]
fn in_a_class_a_wall_time_out_is_tried_again_alone() {
    let project = Project::with_task(&format!(
        "[limits]\ncpu_seconds = 1\nwall_seconds = 1\n{GREETING}"
    ));
    let stalls_once = format!(
        "import os, time\nmark = {:?}\nif not os.path.exists(mark):\n    os.mkdir(mark); time.sleep(20)\n{GREETER}",
        project.path("stalled")
    );
    project
        .write("class/a.py", stalls_once)
        .write("class/b.py", GREETER);
    let mut grade = project.tentti(&["grade", "task", "class", "--jobs", "2", "--no-sandbox"]);
    grade.env("TENTTI_WITHOUT", "linux").assert().success();
    assert!(project.path("stalled").exists());
    assert_eq!(project.json("results.json")["submissions"][0]["score"], 1);
}

#[test]
fn the_whole_process_tree_ends() {
    let seconds = machine::unique_seconds();
    let source = format!("import os\nos.system('sleep {seconds} &')\n{GREETER}");
    assert_verdicts(&check(GREETING, "a.py", &source), &["passed"]);
    assert!(!machine::is_running(&seconds));
}
