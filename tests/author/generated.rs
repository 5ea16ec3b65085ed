//! Generated cases, and `--seed`.

use predicates::str::contains;
use serde_json::Value;

use crate::common::{Project, assert_verdicts, repository};
use crate::{stdout, with_model};

const ECHO: &str = "print(input())\n";
const CASE: &str = "[[case]]\nname = \"a\"\ngenerator = \"seeds.py\"\nsizes = [4, 5]\n";

#[test]
fn the_recorded_seed_needs_neither_generator_nor_reference_to_run() {
    let project = with_model(ECHO, CASE);
    project
        .write("task/seeds.py", "import sys\nprint(*sys.argv[1:])")
        .record();
    project
        .write("task/seeds.py", "1 / 0")
        .write("task/model.py", "1 / 0");
    assert_verdicts(&project.check_python(ECHO), &["passed"; 2]);
    project
        .tentti(&["check", "task", "student.py", "--seed", "2"])
        .assert()
        .code(2)
        .stderr(contains("the generator fails on case `a-1`"));
}

/// These numbers pin the way that a case's seed follows from the task's, on every machine.
#[test]
fn a_seed_always_gives_the_same_cases() {
    let project = with_model(ECHO, CASE);
    project
        .write("task/seeds.py", "import sys\nprint(*sys.argv[1:])")
        .record()
        .write("student.py", "input()");
    let expected = |extra: &[&str]| {
        let result = project.check(&[&["task", "student.py", "--seed", "7"], extra].concat());
        result["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| case["evidence"][1]["expected"].to_string())
            .collect::<Vec<_>>()
    };
    let first = expected(&[]);
    insta::assert_snapshot!(first.join("\n"));
    assert_eq!(first, expected(&[]));
    assert_eq!(first, expected(&["--no-cache"]));
}

#[test]
fn memorised_answers_gain_nothing_on_another_seed() {
    let project = with_model(ECHO, CASE);
    project
        .write("task/seeds.py", "import sys\nprint(sys.argv[1])")
        .record();
    let published = [1, 2]
        .map(|number| project.read(&format!("task/snapshots/a-{number}.snap")))
        .concat();
    let memoriser = format!("line = input()\nprint(line if line in {published:?} else '?')");
    assert_eq!(project.check_python(&memoriser)["score"], 2);

    let checked = project
        .tentti(&[
            "check",
            "task",
            "student.py",
            "--seed",
            "99",
            "--format",
            "json",
        ])
        .assert()
        .code(1);
    let results: Value = serde_json::from_str(&stdout(&checked)).unwrap();
    assert_eq!(
        (&results["seed"], &results["submissions"][0]["score"]),
        (&99.into(), &0.into())
    );
    project
        .tentti(&["check", "task", "student.py", "--seed", "99"])
        .assert()
        .stdout(contains("--seed 99 --case a-1"));
}

#[test]
fn right_solutions_pass_on_unseen_seeds() {
    let project = Project::new();
    for (task, solution) in [
        ("hangman", "right_top_level_loop"),
        ("rings", "right_deques"),
    ] {
        let path = repository(&format!("cases/{task}/solutions/{solution}.py"));
        for seed in ["2", "18446744073709551615"] {
            project
                .tentti(&["check", task, path.to_str().unwrap(), "--seed", seed])
                .assert()
                .success();
        }
    }
}

#[test]
fn a_generator_in_any_language_supplies_any_input() {
    let case = |name, keys| {
        format!("[[case]]\nname = \"{name}\"\ngenerator = \"echo.c\"\nsizes = [3]\n{keys}\n")
    };
    let cases = [
        case("stdin", "generates = \"stdin\"\ngenerator_args = [\"%d\"]"),
        case(
            "words",
            "generates = \"args\"\ngenerator_args = ['[\"a\", %d]']",
        ),
        case("call", "call = \"f\"\ngenerator_args = [\"[(None, %d)]\"]"),
        case("eval", "generates = \"eval\"\ngenerator_args = [\"f(%d)\"]"),
        case(
            "code",
            "generates = \"code\"\ngenerator_args = [\"print(f(%d))\"]",
        ),
    ];
    let model = "import sys\ndef f(x): return [x]\nif __name__ == '__main__': print(sys.argv[1:] or input())\n";
    let project = with_model(model, &cases.concat());
    let generator = "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) { printf(words[3], atoi(words[2])); }\n";
    project.write("task/echo.c", generator).record();
    for (name, answer) in [
        ("stdin", "\n3\n"),
        ("words", "['a', '3']"),
        ("call", "returns: [(None, 3)]"),
        ("eval", "returns: [3]"),
        ("code", "output: '[3]\\n'"),
    ] {
        assert!(
            project
                .read(&format!("task/snapshots/{name}-1.snap"))
                .contains(answer),
            "{name}"
        );
    }
    assert_verdicts(&project.check_python(model), &["passed"; 5]);
}
