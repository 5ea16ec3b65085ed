//! What course platforms hand out. All names are invented.

use predicates::str::contains;

use crate::fixtures::*;

#[test]
fn each_thing_in_a_plain_folder_is_a_submission_under_its_name() {
    let project = greet();
    for path in ["ada.py", "ada/greet.py", "s10.py", "s9.py", ".hidden.py"] {
        project.write(&format!("class/{path}"), RIGHT);
    }
    project.write("class/blank.py", "\n");
    project.write("class/README.md", "Hand in here.");
    std::fs::create_dir(project.path("class/empty")).unwrap();
    grade(&project, &["class", "--jobs", "2"]).success();
    assert_eq!(
        scores(&project),
        [
            "ada=5", "ada.py=5", "blank=0", "empty=0", "README=0", "s9=5", "s10=5"
        ]
    );
    assert_says(project.read("out/grades.csv"), "the submission is empty");
    assert_says(project.read("out/grades.csv"), "blank.py is empty");
}

#[test]
fn grading_no_one_is_not_success() {
    let project = greet();
    project.write("class/.DS_Store", "");
    grade(&project, &["class"])
        .code(2)
        .stderr(contains("no submissions in class"));
    grade(&project, &["nowhere"])
        .code(2)
        .stderr(contains("cannot read nowhere"));
}

#[test]
fn moodle_is_read_alike_from_a_folder_a_zip_and_a_repacked_tar() {
    let own_zip = zip(&[("src/greet.py", ONLY_ADA)]);
    let files: [(&str, &[u8]); 6] = [
        (
            "Ka\u{308}the O\u{308}hman_12_assignsubmission_file/greet.py",
            b"import helper\n",
        ),
        (
            "Ka\u{308}the O\u{308}hman_12_assignsubmission_file/helper.py",
            RIGHT.as_bytes(),
        ),
        ("Bo de_Vries_13_assignsubmission_file_/work.zip", &own_zip),
        (
            "Participant_14_assignsubmission_file_my_greet.py",
            RIGHT.as_bytes(),
        ),
        (
            "Participant_14_assignsubmission_onlinetext/onlinetext.html",
            b"<p>Hello",
        ),
        (
            "__MACOSX/Participant_14_assignsubmission_file/._greet.py",
            b"",
        ),
    ];
    let project = greet();
    for (path, bytes) in files {
        project.write(&format!("folder/{path}"), bytes);
    }
    let wrapped = files.map(|(path, bytes)| (format!("week 6/{path}"), bytes));
    project.write("download.zip", zip(&files));
    project.write(
        "again.tgz",
        tar_gz(&wrapped.each_ref().map(|(path, bytes)| (&**path, bytes))),
    );
    for download in ["folder", "download.zip", "again.tgz"] {
        grade(&project, &[download]).success();
        assert_eq!(
            scores(&project),
            ["Bo de_Vries_13=2", "Käthe Öhman_12=5", "Participant_14=5"]
        );
        assert_eq!(
            row(&project, "Käthe Öhman_12")["student"]["platform_id"],
            "12"
        );
    }
}

#[test]
fn names_in_a_legacy_code_page_survive() {
    let project = greet();
    let archive = zip(&[("K?the/greet.py", RIGHT), ("S?ren/greet.py", RIGHT)]);
    let archive = patched(
        patched(archive, b"K?the", b"K\x84the"),
        b"S?ren",
        b"S\xf8ren",
    );
    project.write("download.zip", archive);
    grade(&project, &["download.zip"]).success();
    assert_eq!(scores(&project), ["Käthe=5", "Søren=5"]);
}

#[test]
fn on_canvas_the_latest_upload_counts_and_late_ones_are_listed() {
    let project = greet();
    let files = [
        ("doeada_7_99_greet.py", WRONG),
        ("doeada_7_100_greet-1.py", "exec(open('part-1.py').read())"),
        ("doeada_7_98_part-1.py", RIGHT),
        (
            "van_der_bérgbo_LATE_8_300_greet-123e4567-e89b-12d3-a456-426614174000.py",
            ONLY_ADA,
        ),
        ("van_der_bérgbo_8_200_greet.py", RIGHT),
    ];
    project.write("submissions.zip", zip(&files));
    let told = stdout(&grade(&project, &["submissions.zip"]).success());
    assert_eq!(scores(&project), ["doeada_7=5", "van_der_bérgbo_8=2"]);
    assert_says(told, "Late (1)\n  van_der_bérgbo_8\n");
}

#[test]
fn names_that_only_resemble_canvas_stay_apart() {
    let project = greet();
    project.write("class/ada_2026_1_greet.py", RIGHT);
    project.write("class/bo_2026_1_greet.py", WRONG);
    grade(&project, &["class"]).success();
    assert_eq!(
        scores(&project),
        ["ada_2026_1_greet=5", "bo_2026_1_greet=0"]
    );
}

const GRADESCOPE: &str = r#"---
submission_20:
  :submitters:
  - :name: "K\xE4the O'Hara"
    :sid: '007'
    :email: kathe@example.org
  - :name: 'Bo: the ''second'''
    :sid:
    :email: bo@example.org
  :created_at: 2026-10-06 00:10:00.000000000 Z
  :results:
    output: |
      :submitters:
      - :name: Intruder
  :history:
  - :submitters:
    - :name: Earlier Partner
...
submission_9:
  :submitters:
  - :name: !binary |-
      S8OkdGhlIE8nSGFyYQ==
    :sid: '007'
submission_21:
  :submitters:
  - :name: Cy
    :sid: c3
  :created_at: 2026-10-05 23:59:30.000000000 Z
"#;

#[test]
fn gradescope_gives_each_submitter_a_row() {
    let project = greet();
    let files = [
        ("export/submission_metadata.yml", GRADESCOPE),
        ("export/submission_20/greet.py", RIGHT),
        ("export/submission_9/greet.py", WRONG),
        ("export/submission_30/greet.py", ONLY_ADA),
    ];
    project.write("export.zip", zip(&files));
    let told = stdout(&grade(&project, &["export.zip", "--due", "2026-10-05"]).code(3));
    let expected = [
        "Bo: the 'second'_bo@example.org=5",
        "Cy_c3=null",
        "Käthe O'Hara_007=5",
        "submission_30=2",
    ];
    assert_eq!(scores(&project), expected);
    assert_says(&told, "Late (2)");
    assert_says(&told, "lists submission_21, which the download lacks");
}

#[test]
fn clones_are_known_by_their_logins_too() {
    let project = greet();
    for (login, program) in [("ada-l", RIGHT), ("bo", WRONG)] {
        project.write(&format!("clones/week-6-{login}/greet.py"), program);
        project.write(&format!("clones/week-6-{login}/.git/greet.py"), ONLY_ADA);
    }
    grade(&project, &["clones", "--only", "ada-l"]).success();
    assert_eq!(scores(&project), ["week-6-ada-l=5"]);
}

#[test]
fn the_later_download_wins() {
    let project = greet();
    let first = [
        ("Ada Old_1_assignsubmission_file/greet.py", WRONG),
        ("Bo_2_assignsubmission_file/greet.py", ONLY_ADA),
    ];
    project.write("first.zip", zip(&first));
    project.write(
        "late.zip",
        zip(&[("Ada New_1_assignsubmission_file/a.py", RIGHT)]),
    );
    grade(&project, &["first.zip", "late.zip"]).success();
    assert_eq!(scores(&project), ["Ada New_1=5", "Bo_2=2"]);
}

#[test]
fn a_packed_class_folder_is_unwrapped_but_one_students_is_not() {
    let project = greet();
    project.write(
        "all.zip",
        zip(&[("class/ada.py", WRONG), ("class/bo/greet.py", RIGHT)]),
    );
    project.write(
        "late.zip",
        zip(&[("ada/greet.py", "import a"), ("ada/a.py", RIGHT)]),
    );
    grade(&project, &["all.zip", "late.zip"]).success();
    assert_eq!(scores(&project), ["ada=5", "bo=5"]);
}
