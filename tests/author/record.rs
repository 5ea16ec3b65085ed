//! `tentti record`, and `tentti new`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Project, assert_verdicts};
use crate::{GREET, stdout, with_model};

const ADA: &str = "[[case]]\nname = \"ada\"\ninput = [\"Ada\"]\n";

#[test]
fn a_snapshot_changes_only_when_told_to() {
    let project = with_model(GREET, ADA);
    let first = project.record().read("task/snapshots/ada.snap");
    assert!(
        first.ends_with("---\nName: «Ada»\nHello, Ada\n[exit 0]\n"),
        "{first}"
    );

    project.write("task/model.py", GREET.replace("Hello", "Hi"));
    insta::assert_snapshot!(stdout(
        &project.tentti(&["record", "task"]).assert().code(1)
    ));
    project
        .tentti(&["check", "task", "--reference"])
        .assert()
        .code(1);
    assert_eq!(project.read("task/snapshots/ada.snap"), first);

    project
        .tentti(&["record", "task", "--overwrite"])
        .assert()
        .success();
    project
        .tentti(&["check", "task", "--reference"])
        .assert()
        .success();
}

#[test]
fn spaces_after_a_snapshots_lines_do_no_harm() {
    let project = with_model(GREET, ADA);
    let snapshot = project.record().read("task/snapshots/ada.snap");
    project.write("task/snapshots/ada.snap", snapshot.replace('\n', "  \n"));
    assert_verdicts(&project.check_python(GREET), &["passed"]);
}

#[test]
fn an_edited_case_does_not_use_its_old_snapshot() {
    let project = with_model(
        "print(input())",
        "[[case]]\nname = \"a\"\nstdin = \"old\"\n",
    );
    let manifest = project.record().read("task/task.toml");
    project.write("task/task.toml", manifest.replace("old", "new"));
    project
        .tentti(&["check", "task", "--reference"])
        .assert()
        .code(2)
        .stderr(contains("--overwrite"));
}

#[test]
fn awkward_output_survives_the_snapshot_exactly() {
    let model = "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())\n";
    let outputs = [
        "\n\n x \n\n",
        "no end",
        "a\r\nb\r",
        "«a» ««\n",
        "---\n[exit 3]\n",
        "␍\n",
        "\u{feff}x",
    ];
    let case = |(index, text)| {
        format!(
            "[[case]]\nname = \"{index}\"\nstdin = {}\n",
            toml::Value::from(text)
        )
    };
    let cases: String = outputs.into_iter().enumerate().map(case).collect();
    let project = with_model(model, &format!("[defaults]\ncompare = \"exact\"\n{cases}"));
    assert_verdicts(&project.record().check_python(model), &["passed"; 7]);
    assert_eq!(project.check_python(&format!("{model}print()"))["score"], 0);
}

#[test]
fn every_kind_of_answer_is_recorded() {
    let model = "import sys
def pair(items):
    items.append(None)
    print('done')
    return {(1, 2.5): b'x'}
if __name__ == '__main__':
    open('out.txt', 'w').write(sys.argv[1] + '\\n')
    sys.exit(3)
";
    let cases = r#"
[[case]]
name = "call"
call = "pair"
args = [[1]]
record = ["returns", "args_after", "output"]
[[case]]
name = "eval"
eval = "list(pair([]))"
[[case]]
name = "code"
code = "pair([]); pair([])"
[[case]]
name = "program"
args = [7]
writes = ["out.txt"]
"#;
    let project = with_model(model, cases);
    project.record();
    let body = |name| {
        project
            .read(&format!("task/snapshots/{name}.snap"))
            .rsplit("---\n")
            .next()
            .unwrap()
            .to_owned()
    };
    insta::assert_snapshot!(["call", "eval", "code", "program"].map(body).join("\n"));
    assert_verdicts(&project.check_python(model), &["passed"; 4]);
    let changed = model
        .replace("append(None)", "append(0)")
        .replace("[1] +", "[0] +");
    assert_verdicts(
        &project.check_python(&changed),
        &["wrong_output", "passed", "passed", "wrong_output"],
    );
}

#[test]
fn a_failing_reference_is_never_recorded() {
    for (model, keys, message) in [
        ("print(1 / 0)", "", "ZeroDivisionError"),
        (GREET, "", "asked for more input"),
        (
            GREET,
            "input = [\"a\", \"b\"]",
            "without reading the last line",
        ),
        ("print(1)", "exit = 2", "should end with 2"),
        (
            "print(1)",
            "writes = [\"a.txt\"]",
            "did not write the file a.txt",
        ),
        (
            "def f(): raise KeyError",
            "call = \"f\"",
            "raises = \"KeyError\"",
        ),
        (
            "def f(): return object()",
            "call = \"f\"",
            "an object equals nothing",
        ),
    ] {
        let project = with_model(model, &format!("[[case]]\nname = \"a\"\n{keys}\n"));
        project
            .tentti(&["record", "task"])
            .assert()
            .code(1)
            .stdout(contains(message));
        assert!(!project.path("task/snapshots").exists());
    }
}

#[test]
fn a_built_in_task_is_copied_before_it_is_changed() {
    let project = Project::new();
    project
        .tentti(&["record", "rings", "--overwrite"])
        .assert()
        .code(2)
        .stderr(contains("tentti new my-rings"));
    project
        .tentti(&["new", "marbles", "--from", "rings"])
        .assert()
        .success();
    assert!(
        project
            .read("marbles/task.toml")
            .contains("name = \"marbles\"")
    );
    project
        .tentti(&["record", "marbles"])
        .assert()
        .success()
        .stdout(contains("Wrote 0 snapshots; 13 were up to date."));
}

#[test]
fn a_model_in_c_becomes_a_task() {
    let project = Project::new();
    let model = "#include <stdio.h>\nint main(int count, char **words) {\n  int n;\n  printf(\"%s? \", words[1]);\n  scanf(\"%d\", &n);\n  printf(\"%d\\n\", 2 * n);\n}\n";
    project.write("twice.c", model);
    project
        .tentti(&["new", "twice", "--from", "twice.c"])
        .assert()
        .success();
    project
        .tentti(&["record", "twice", "-i", "--", "Number"])
        .write_stdin("21\r\n")
        .assert()
        .success()
        .stdout(contains("Number? «21»\n42\n"));
    project.tentti(&["verify", "twice"]).assert().success();
    project.write(
        "twice.py",
        "import sys\nprint(2 * int(input(sys.argv[1] + '? ')))",
    );
    assert_verdicts(&project.check(&["twice", "twice.py"]), &["passed"]);
}

#[test]
fn a_game_that_is_broken_off_saves_nothing() {
    let project = with_model(GREET, ADA);
    let manifest = project.read("task/task.toml");
    project
        .tentti(&["record", "task", "-i"])
        .write_stdin("")
        .assert()
        .code(1)
        .stdout(contains("Nothing was saved"));
    project
        .tentti(&["record", "task", "-i", "--name", "ada"])
        .write_stdin("Bo\n")
        .assert()
        .code(2);
    project
        .tentti(&["record", "task", "-i", "--name", " "])
        .write_stdin("Bo\n")
        .assert()
        .code(2);
    assert_eq!(project.read("task/task.toml"), manifest);
}

#[test]
fn a_played_case_keeps_the_manifests_line_endings() {
    let project = with_model(GREET, "");
    project.write(
        "task/task.toml",
        project
            .read("task/task.toml")
            .replace('\n', "\r\n")
            .trim_end(),
    );
    project
        .tentti(&["record", "task", "-i"])
        .write_stdin("\"Bo\" \\ «x»\n")
        .assert()
        .success();
    assert!(
        !project
            .read("task/task.toml")
            .replace("\r\n", "")
            .contains('\n')
    );
    assert_verdicts(&project.check_python(GREET), &["passed"]);
}

#[test]
fn new_overwrites_nothing_and_names_what_it_cannot_use() {
    let project = Project::new();
    project
        .write("greet.py", GREET)
        .write("taken/notes.txt", "mine")
        .write("essay.txt", "");
    for (folder, from, message) in [
        ("taken", "greet.py", "already exists"),
        ("a", "gret.py", "there is no file `gret.py`"),
        ("a", "essay.txt", "no program in a language"),
    ] {
        project
            .tentti(&["new", folder, "--from", from])
            .assert()
            .code(2)
            .stderr(contains(message));
    }
    assert!(!project.path("a").exists() && !project.path("taken/task.toml").exists());
}

#[test]
fn the_schema_is_written_beside_a_new_task() {
    let project = Project::new();
    project
        .write("greet.py", GREET)
        .tentti(&["new", "greet", "--from", "greet.py"])
        .assert()
        .success();
    let schema = project.read("greet/task.schema.json");
    assert!(
        project
            .read("greet/task.toml")
            .starts_with("#:schema ./task.schema.json\n")
    );
    project
        .tentti(&["schema"])
        .assert()
        .success()
        .stdout(predicate::eq(schema.as_str()).and(contains("\"transcript\"")));
}
