//! Checkers, files, groups, partial credit and `forbid`.

use serde_json::{Value, json};

use crate::common::{Project, assert_verdicts};

fn scores(result: &Value) -> Value {
    result["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["score"].clone())
        .collect()
}

fn message(result: &Value) -> &str {
    result["cases"][0]["message"].as_str().unwrap()
}

const DIVISOR_CASE: &str = r#"
[[case]]
name = "a"
points = 4
stdin = "12\n"
output = "2\n"
checker = "check.py"
checker_args = ["half-for-trivial"]
"#;

const DIVISOR_CHECKER: &str = r#"
import sys
number, answer, feedback, flag = open(sys.argv[1]).read(), open(sys.argv[2]).read(), sys.argv[3], sys.argv[4]
assert (answer, flag) == ("2\n", "half-for-trivial")
open(feedback + "judgemessage.txt", "w").write("for the instructor")
divisor = int(sys.stdin.read())
if int(number) % divisor:
    open(feedback + "teammessage.txt", "w").write(f"{divisor} is no divisor")
    sys.exit(43)
if divisor == 1:
    open(feedback + "score_multiplier.txt", "w").write("0.5")
sys.exit(42)
"#;

#[test]
fn a_checker_accepts_rejects_and_gives_part() {
    let project = Project::with_task(DIVISOR_CASE);
    project.write("task/check.py", DIVISOR_CHECKER);
    assert_eq!(project.check_python("print(3)")["score"], 4);
    assert_eq!(project.check_python("print(1)")["score"], 2);
    let rejected = project.check_python("print(5)");
    assert_eq!(
        (message(&rejected), &rejected["score"]),
        ("5 is no divisor", &json!(0))
    );
    assert!(!rejected.to_string().contains("for the instructor"));
    assert_verdicts(&project.check_python("print(3)\n1 / 0"), &["crashed"]);
}

#[test]
fn a_checkers_failure_is_no_grade() {
    let project = Project::with_task(DIVISOR_CASE);
    let overpays =
        "import sys\nopen(sys.argv[3] + 'score_multiplier.txt', 'w').write('2')\nsys.exit(42)";
    for checker in [DIVISOR_CHECKER, "", "def broken(:", overpays] {
        project.write("task/check.py", checker);
        let result = project.check_python("print('three')");
        assert_verdicts(&result, &["grader_error"]);
        assert_eq!(result["score"], Value::Null);
        project
            .tentti(&["check", "task", "student.py"])
            .assert()
            .code(3);
    }
}

#[test]
fn a_checker_in_c_judges_a_dialogue_and_its_files() {
    let case = "[[case]]\nname = \"a\"\ninput = [\"7\"]\noutput = \"\"\nwrites = { \"n.txt\" = \"\" }\nchecker = \"check.c\"\n";
    let checker = "#include <stdio.h>\nint main(int count, char **words) {\n  int given, got;\n  FILE *file = fopen(\"written/n.txt\", \"r\");\n  \
        fscanf(fopen(words[1], \"r\"), \"%d\", &given);\n  return file && fscanf(file, \"%d\", &got) == 1 && got > given ? 42 : 43;\n}\n";
    let project = Project::with_task(case);
    project.write("task/check.c", checker);
    assert_verdicts(
        &project.check_python("open('n.txt', 'w').write(input('Any prompt: ') + '0')"),
        &["passed"],
    );
    assert_verdicts(&project.check_python("input()"), &["wrong_output"]);
    assert_verdicts(
        &project.check_python("input(); input()"),
        &["waiting_for_input"],
    );
}

#[test]
fn arguments_files_and_exit_status() {
    let case = r#"
[[case]]
name = "a"
args = ["in.txt", "out/copy.txt"]
files = ["data/in.txt"]
output = ""
writes = { "out/copy.txt" = "Some text\n" }
exit = 3
"#;
    let project = Project::with_task(case);
    project.write("task/data/in.txt", "Some text\n");
    let program = |action: &str, status| {
        project.check_python(&format!("import os, sys\nsource, to = sys.argv[1:]\ntext = open(source).read()\nos.mkdir('out')\n{action}\nsys.exit({status})"))
    };
    assert_verdicts(&program("open(to, 'w').write(text)", 3), &["passed"]);
    assert_verdicts(&program("open(to, 'w').write(text)", 0), &["wrong_output"]);
    assert_verdicts(
        &program("open(to, 'w').write(text.upper())", 3),
        &["wrong_format"],
    );
    assert!(
        message(&program("open(to, 'w').write('Other')", 3))
            .contains("out/copy.txt that the program wrote differs")
    );
    assert!(message(&program("", 3)).contains("did not write the file out/copy.txt"));
    #[cfg(unix)]
    assert_verdicts(
        &program("os.symlink('../in.txt', to)", 3),
        &["wrong_output"],
    );
}

#[test]
fn groups_and_credit_for_format() {
    let case = |name, group| {
        format!(
            "[[case]]\nname = \"{name}\"\ngroup = \"{group}\"\nstdin = \"{name}\"\noutput = \"{name}\"\n"
        )
    };
    let groups = "wrong_format_credit = 0.25\n[[group]]\nname = \"basic\"\nall_or_nothing = true\n[[group]]\nname = \"more\"\nrequires = [\"basic\"]\n";
    let cases = [
        case("a", "basic"),
        case("b", "basic"),
        case("c", "more"),
        case("d", "more"),
    ];
    let project = Project::with_task(&format!("{groups}{}", cases.concat()));
    let replacing =
        |from, to| project.check_python(&format!("print(input().replace('{from}', '{to}'))"));

    assert_eq!(scores(&replacing("c", "C")), json!([1, 1, 0.25, 1]));
    let spoilt = replacing("b", "B");
    assert_verdicts(&spoilt, &["passed", "wrong_format", "skipped", "skipped"]);
    assert_eq!(spoilt["score"], 0);
    assert!(message(&spoilt).contains("all or nothing"));
    assert_eq!(
        project.check(&["task", "student.py", "--case", "d"])["score"],
        1
    );
}

#[test]
fn forbid_matches_whole_tokens_in_the_students_own_code() {
    let tables = "[submission]\nfile = \"a.py\"\nsupport = [\"given.py\"]\n[[case]]\nname = \"a\"\nforbid = [\"sorted\", \"while True\"]\n\
        [[solution]]\npath = \"lazy.py\"\nmistake = \"built-in-sort\"\nhint = \"sort by hand\"\n";
    let project = Project::with_task(tables);
    project
        .write("task/given.py", "sorted([])")
        .write("task/lazy.py", "x = sorted(input())")
        .write("work/other.py", "\nsorted([])");
    let check = |source: &str| project.write("work/a.py", source).check(&["task", "work"]);

    assert_verdicts(
        &check("import given\nis_sorted = 'sorted'  # while True\nwhile Trueish: other = 1"),
        &["passed"],
    );
    for (source, place) in [
        (
            "x = '''\n'''\r\nwhile   True: pass",
            "`while True` is not allowed in this task, but line 3 of a.py",
        ),
        ("print(f'{sorted([])}')", "line 1 of a.py"),
        ("import other", "line 2 of other.py"),
    ] {
        let result = check(source);
        assert_eq!(
            result["mistakes"] == json!(["built-in-sort"]),
            !source.contains("while")
        );
        assert!(
            result["score"] == 0 && message(&result).contains(place),
            "{result:#}"
        );
    }
}
