//! `--shard` and `merge`.

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::common::Project;
use crate::fixtures::*;

fn shard(project: &Project, part: &str, out: &str) {
    let mut command = project.tentti(&["grade", "task", "class", "--shard", part, "--out", out]);
    command.assert().success();
}

fn merge(project: &Project, args: &[&str]) -> Assert {
    project
        .tentti(&["merge", "--out", "merged"])
        .args(args)
        .assert()
}

#[test]
fn merged_shards_equal_a_single_run_byte_for_byte() {
    let project = small_class();
    project.write(
        "sheet.csv",
        "Student,ID,SIS Login ID,Greet (1)\n\"Berg, Bo\",1,bo,\n",
    );
    project.write("mine.toml", "award = ['bo']\n[student.cy]\nadjust = 1");
    let flags = ["--gradebook", "sheet.csv", "--overrides", "mine.toml"];
    grade(&project, &[&["class"], &flags[..]].concat()).success();
    // The last shard has no students.
    for index in ["1", "2", "3", "4"] {
        shard(&project, &format!("{index}/4"), index);
    }
    merge(
        &project,
        &[&["4", "2/results.json", "1", "3"], &flags[..]].concat(),
    )
    .success();
    for name in [
        "results.json",
        "grades.csv",
        "gradebook.csv",
        "report.html",
        "feedback/cy.html",
    ] {
        assert_eq!(
            project.read(&format!("merged/{name}")),
            project.read(&format!("out/{name}"))
        );
    }
}

#[test]
fn an_award_in_a_group_must_be_the_same_for_the_shards_and_the_merge() {
    let project = class_with_a_faulty_group();
    project.write("award.toml", "award = ['bo']");
    project.write("none.toml", "");
    let merge_with = |overrides| merge(&project, &["out", "--overrides", overrides]);
    for (graded, other, score) in [
        ("none.toml", "award.toml", 0),
        ("award.toml", "none.toml", 5),
    ] {
        grade(
            &project,
            &["class", "--shard", "1/1", "--overrides", graded],
        )
        .success();
        merge_with(other)
            .code(2)
            .stderr(contains("`bo` is in a group"));
        merge_with(graded).success();
        assert_eq!(
            project.json("merged/results.json")["submissions"][0]["score"],
            score
        );
    }
}

#[test]
fn a_missing_repeated_or_mismatched_shard_is_an_error() {
    let project = small_class();
    shard(&project, "1/2", "first");
    shard(&project, "2/3", "of-three");
    grade(&project, &["class"]).success();
    project.write("class/ada.py", WRONG);
    shard(&project, "2/2", "other-class");
    project.write(
        "task/task.toml",
        project.read("task/task.toml").replace("Bo", "Bob"),
    );
    shard(&project, "2/2", "other-task");
    for (second, cause) in [
        (None, "a shard is missing: 2/2"),
        (Some("first"), "shard 1/2 is repeated"),
        (Some("of-three"), "differ in the number of shards"),
        (Some("other-class"), "differ in the submissions"),
        (Some("other-task"), "differ in the task's revision"),
        (Some("out"), "is no shard"),
        (Some("class"), "cannot read"),
    ] {
        let shards: Vec<_> = ["first"].into_iter().chain(second).collect();
        merge(&project, &shards).code(2).stderr(contains(cause));
        assert!(!project.path("merged/results.json").exists());
    }
    let mut again = project.tentti(&["grade", "task", "class", "--shard", "2/2", "--out", "first"]);
    again.assert().code(2).stderr(contains("holds shard 1/2"));
    for bad in ["0/2", "3/2", "2"] {
        grade(&project, &["class", "--shard", bad]).code(2);
    }
}
