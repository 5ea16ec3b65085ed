//! A folder of tasks.

use crate::common::Project;
use crate::fixtures::*;

const DOUBLE: &str = "def double(n):\n    return 2 * n\n";

/// `ex1` asks for greet.py, `ex2` for a function, and `ex10` for any program.
fn week() -> Project {
    let project = Project::new();
    for (folder, name, tables) in [
        ("ex1", "greet", GREET),
        (
            "ex2",
            "doubling",
            "[[case]]\nname = \"two\"\npoints = 3\ncall = \"double\"\nargs = [2]\nreturns = 4\n",
        ),
        (
            "ex10",
            "shout",
            "[[case]]\nname = \"hi\"\nstdin = \"\"\noutput = \"HI\\n\"\n",
        ),
    ] {
        project.write(
            &format!("task/{folder}/task.toml"),
            format!("format = 1\nname = \"{name}\"\n{tables}"),
        );
    }
    project
}

#[test]
fn each_exercise_has_a_column_and_one_not_attempted_is_a_plain_zero() {
    let project = week();
    for (path, text) in [
        ("by-content/Greet.py", RIGHT),
        ("by-content/mine.py", DOUBLE),
        ("by-content/other.py", "print('HI')"),
        ("by-folder/ex1/main.py", ONLY_ADA),
        ("by-folder/Ex 10/main.py", "print('HI')"),
        ("misnamed/doubling.py", DOUBLE),
        ("misnamed/shout.py", "print('HI')"),
        ("misnamed/first.py", RIGHT),
        ("one/doubling.py", "import helper\ndouble = helper.twice"),
        ("one/helper.py", "def twice(n):\n    return 2 * n"),
    ] {
        project.write(&format!("class/{path}"), text);
    }
    insta::assert_snapshot!(stdout(&grade(&project, &["class"]).success()));
    let grades = project.read("out/grades.csv");
    assert_says(&grades, "id,name,status,score,max_score,ex1,ex2,ex10,late");
    assert_says(&grades, "by-folder,,graded,3,9,2,0,1,");
    assert_eq!(row(&project, "one")["cases"][3]["name"], "ex2/two");

    let page = project.read("out/feedback/by-folder.html");
    for part in ["ex1: 2/5", "ex2: 0/3", "not attempted", "ex10: 1/1"] {
        assert_says(&page, part);
    }
    assert!(!page.contains("Zebulon"));
}

#[test]
fn check_reports_each_exercise_and_the_total() {
    let project = week();
    project
        .write("work/greet.py", ONLY_ADA)
        .write("work/doubling.py", DOUBLE);
    let told = stdout(&project.tentti(&["check", "task", "work"]).assert().code(1));
    assert_says(&told, "Rerun: tentti check task work --case ex1/bo\n");
    assert_says(&told, "not attempted: no file or folder is named ex10\n");
    assert!(
        told.ends_with(
            "  ex1      2/5\n  ex2      3/3\n  ex10     0/1\nScore: 5/9 (2 of 5 cases passed)\n"
        ),
        "{told}"
    );
}

#[test]
fn doubt_about_one_exercise_withholds_the_total_until_the_instructor_settles_it() {
    let project = week();
    project
        .write("class/ada/a/greet.py", WRONG)
        .write("class/ada/b/greet.py", RIGHT);
    project.write("class/ada/doubling.py", DOUBLE);
    grade(&project, &["class"]).code(3);
    assert_says(project.read("out/grades.csv"), "ada,,needs_review,,9,,3,0,");

    let overrides = "award = [\"ex10/hi\"]\n[student.ada]\nfiles = { ex1 = \"b/greet.py\" }\n";
    project.write("out/overrides.toml", overrides);
    grade(&project, &["class"]).success();
    assert_says(project.read("out/grades.csv"), "ada,,graded,9,9,5,3,1,");
}
