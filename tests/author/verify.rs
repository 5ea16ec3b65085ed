//! `tentti verify` finds each kind of fault in a task.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Project;
use crate::{GREET, stdout, with_model};

const CASES: &str =
    "[[case]]\nname = \"ada\"\ninput = [\"Ada\"]\n[[case]]\nname = \"bo\"\ninput = [\"Bo\"]\n";

#[track_caller]
fn assert_fault(project: &Project, message: &str) {
    project
        .tentti(&["verify", "task"])
        .assert()
        .code(1)
        .stdout(contains(message));
}

#[test]
fn solutions_are_held_to_what_is_declared() {
    let declared = r#"
[[solution]]
path = "solutions/as_declared.py"
fails = ["bo"]
[[solution]]
path = "solutions/fails_another.py"
fails = ["ada"]
[[solution]]
path = "solutions/uncaught.py"
wrong = true
"#;
    let project = with_model(GREET, &format!("{CASES}{declared}"));
    let only_ada = "input('Name: ')\nprint('Hello, Ada')\n";
    for name in ["as_declared", "fails_another", "undeclared"] {
        project.write(&format!("task/solutions/{name}.py"), only_ada);
    }
    project
        .write("task/solutions/uncaught.py", GREET)
        .write("task/solutions/right/greet.py", GREET)
        .record();
    project.write("task/snapshots/old.snap", "");
    insta::assert_snapshot!(stdout(
        &project.tentti(&["verify", "task"]).assert().code(1)
    ));

    project
        .tentti(&["verify", "task", "--solution", "as_declared"])
        .assert()
        .success();
    project
        .tentti(&["verify", "task", "--solution", "absent"])
        .assert()
        .code(2);
}

#[test]
fn a_reference_that_is_not_deterministic() {
    let model = "import random\ndef roll(): return random.random()\nprint(roll())\n";
    let project = with_model(
        model,
        "[[case]]\nname = \"a\"\n[[case]]\nname = \"b\"\ncall = \"roll\"\n",
    );
    assert_fault(
        project.record(),
        "not deterministic: it answers differently from run to run in a, b.",
    );
}

#[test]
fn a_reference_that_has_changed_is_not_called_random() {
    let project = with_model(GREET, CASES);
    project
        .record()
        .write("task/model.py", GREET.replace("Hello", "Hi"));
    let verified = project.tentti(&["verify", "task"]).assert().code(1);
    verified.stdout(
        contains("It should pass, but fails: ada, bo.").and(contains("deterministic").not()),
    );
}

#[test]
fn a_generator_that_ignores_its_seed_or_has_changed() {
    let project = with_model(
        GREET,
        "[[case]]\nname = \"a\"\ngenerator = \"names.py\"\nsizes = [1]\n",
    );
    project
        .write("task/names.py", "import random\nprint(random.random())")
        .record();
    assert_fault(&project, "names.py is not deterministic");
    assert_fault(
        project.write("task/names.py", "print('Cy')"),
        "no longer prints the recorded input of a-1",
    );
}

#[test]
fn cases_that_check_nothing() {
    let cases = r#"
[[case]]
name = "silent"
[[case]]
name = "forgot-return"
call = "f"
[[case]]
name = "forgot-print"
code = "f()"
[[case]]
name = "asserts"
code = "assert f() is None"
[[case]]
name = "means-none"
eval = "f()"
equals = "None"
[[case]]
name = "lenient"
checker = "yes.py"
"#;
    let project = with_model("def f(): pass", cases);
    project
        .write("task/yes.py", "raise SystemExit(42)")
        .record();
    insta::assert_snapshot!(stdout(
        &project.tentti(&["verify", "task"]).assert().code(1)
    ));
}

#[test]
fn running_nothing_is_not_success() {
    assert_fault(
        &Project::with_task("[[case]]\nname = \"a\"\noutput = \"x\"\n"),
        "Nothing shows",
    );
}
