//! `tentti check` on a folder of tasks.

use predicates::str::contains;

use crate::common::{Project, assert_verdicts, submission_from};

fn week() -> Project {
    let project = Project::new();
    for name in ["one", "two"] {
        let cases = format!(
            "[[case]]\nname = \"a\"\noutput = \"{name}\"\n[[case]]\nname = \"b\"\nhidden = true\npoints = 2\noutput = \"{name}\"\n"
        );
        project.write(
            &format!("week/{name}/task.toml"),
            format!("format = 1\nname = \"{name}\"\n[submission]\nfile = \"{name}.py\"\n{cases}"),
        );
    }
    project
}

#[test]
fn each_exercise_is_checked_and_one_not_attempted_is_a_zero() {
    let project = week();
    project.write("work/two.py", "print('two')");
    let result = project.check(&["week", "work"]);
    assert_verdicts(
        &result,
        &["missing_file", "missing_file", "passed", "passed"],
    );
    assert_eq!(result["score"], 3);
    project
        .tentti(&["check", "week", "work", "--case", "two/b"])
        .assert()
        .success()
        .stdout(contains("2/2"));
    project
        .tentti(&["check", "week", "work", "--case", "b"])
        .assert()
        .code(2)
        .stderr(contains("one/a, one/b"));
}

#[test]
fn a_folder_of_students_copies_needs_no_arguments() {
    let project = week();
    for name in ["one", "two"] {
        project
            .tentti(&[
                "export",
                &format!("week/{name}"),
                "--out",
                &format!("copies/{name}"),
            ])
            .assert()
            .success();
    }
    project.write("copies/one/one.py", "print('one')");
    let check = |args| {
        let mut command = project.tentti(args);
        command.current_dir(project.path("copies"));
        command
    };
    assert_verdicts(
        &submission_from(&mut check(&["check", "--format", "json"])),
        &["passed", "wrong_output"],
    );
    check(&["check"])
        .assert()
        .code(1)
        .stdout(contains("4 more points are tested after hand-in."));
}
