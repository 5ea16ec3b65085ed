use predicates::str::contains;

use crate::common::{Project, assert_verdicts, repository};

const ALL_PASSED: [&str; 5] = ["passed"; 5];

/// Checks the plainest right solution with one piece of it replaced.
fn check_changed(from: &str, to: &str) -> serde_json::Value {
    let right = repository("cases/sliding/solutions/right_parity.py");
    let source = std::fs::read_to_string(right).unwrap();
    assert!(source.contains(from));
    let project = Project::new();
    project.write("game.py", source.replace(from, to));
    project.check(&["sliding", "game.py"])
}

#[test]
fn the_reference_and_every_solution_get_what_the_task_says() {
    Project::new()
        .tentti(&["verify", "sliding"])
        .assert()
        .success();
}

#[test]
fn an_unsolvable_start_is_shown_with_the_reason() {
    let solution = repository("cases/sliding/solutions/wrong_plain_shuffle.py");
    let project = Project::new();
    let mut check = project.tentti(&["check", "sliding", "--case", "solvable"]);
    let assert = check.arg(solution).assert().code(1);
    assert
        .stdout(contains("cannot be solved"))
        .stdout(contains("inversion"));
}

#[test]
fn saying_solved_without_a_game_earns_nothing() {
    for source in ["print('Solved')", "", "input()"] {
        let project = Project::new();
        project.write("game.py", format!("import sys\n{source}\n"));
        assert_verdicts(
            &project.check(&["sliding", "game.py"]),
            &["wrong_output"; 5],
        );
    }
}

#[test]
fn a_crash_costs_only_the_case_that_it_belongs_to() {
    for (from, to, case) in [
        ("    goal = [", "    assert rows == cols\n    goal = [", 0),
        (
            "if beside(place, gap, cols):",
            "if 1 / beside(place, gap, cols):",
            3,
        ),
        ("print(\"Solved\")", "print(\"Solved\", moves)", 4),
    ] {
        let mut expected = ALL_PASSED;
        expected[case] = "crashed";
        assert_verdicts(&check_changed(from, to), &expected);
    }
}

#[test]
fn the_win_needs_the_word() {
    let result = check_changed("print(\"Solved\")", "print(\"Not solved\")");
    assert_verdicts(
        &result,
        &["passed", "passed", "passed", "passed", "wrong_output"],
    );
}
