//! Filling in Moodle's and Canvas's sheets.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::common::Project;
use crate::fixtures::*;

/// `{1}` and `{2}` stand where the grades of participants 1 and 2 go.
const MOODLE: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"
\"Participant 1\",\"Ada Öhman\",ada@example.org,\"Submitted for grading\",{1},100.00,Yes,\"Monday, 5 October 2026, 11:59 PM\",-,\"Said \"\"hi\"\",\nand left\"
\"Participant 2\",\"Bo Berg\",bo@example.org,\"Submitted for grading - 5 mins late\",{2},100.00,Yes,\"Tuesday, 6 October 2026, 12:04 AM\",\"Friday, 9 October 2026, 9:00 AM\",
\"Participant 3\",\"Cy Doubt\",cy@example.org,\"Submitted for grading\",55.00,100.00,Yes,\"Monday, 5 October 2026, 12:30 PM\",-,
\"Participant 5\",\"Eve Away\",eve@example.org,\"No submission\",7.00,100.00,Yes,-,-,
";

const FINNISH: &str = "Kierros 6;;;;;\r\n\r\nTunniste;Koko nimi;Tila;Arviointi;Maksimiarvosana;Viimeksi muokattu (palautus)\r
Osallistuja 1;Ada Öhman;Palautettu;{1};7,50;maanantai, 5. lokakuuta 2026, 23.59\r
;;;;;\r
Osallistuja 2;Bo Berg;Palautettu;{2};7,50;tiistai, 3. marraskuuta 2026, 00.04";

const CANVAS: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Greeting (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
\"Öhman, Ada\",1,s1,ada,A,4.00,{1},80
\"Berg, Bo\",2,s2,bo,A,,{2},
\"Student, Test\",99,,,A,,,
";

/// Participant 1 earns 5 of 5 and participant 2 earns 2; 3 cannot be graded and 4 is in no sheet.
fn moodle_class() -> Project {
    let project = greet();
    let files = [
        ("Ada Öhman_1_assignsubmission_file/greet.py", RIGHT),
        ("Bo Berg_2_assignsubmission_file/greet.py", ONLY_ADA),
        ("Cy Doubt_3_assignsubmission_file/work.zip", "damaged"),
        ("Di Stranger_4_assignsubmission_file/greet.py", RIGHT),
    ];
    project.write("download.zip", zip(&files));
    project
}

fn with(sheet: &str, first: &str, second: &str) -> String {
    sheet.replace("{1}", first).replace("{2}", second)
}

fn fill(project: &Project, sheet: impl AsRef<[u8]>, flags: &[&str]) -> assert_cmd::assert::Assert {
    project.write("sheet.csv", sheet);
    grade(
        project,
        &[&["download.zip", "--gradebook", "sheet.csv"], flags].concat(),
    )
}

#[test]
fn moodles_worksheet_gets_scaled_grades_and_no_other_change() {
    let project = moodle_class();
    let told = stdout(&fill(&project, with(MOODLE, "", "1.00"), &[]).code(3));
    assert_eq!(
        project.read("out/gradebook.csv"),
        with(MOODLE, "100.00", "40.00")
    );
    insta::assert_snapshot!(told);
}

#[test]
fn separator_encoding_and_decimal_comma_stay_as_they_were() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let project = moodle_class();
    for (encode, separator) in encodings.into_iter().zip([";", ";", "\t", ";"]) {
        let sheet = FINNISH.replace(';', separator);
        fill(&project, encode(&with(&sheet, "", "")), &[]).code(3);
        let filled = std::fs::read(project.path("out/gradebook.csv")).unwrap();
        assert_eq!(filled, encode(&with(&sheet, "7,50", "3,00")));
    }
}

#[test]
fn unknown_headers_are_settled_by_the_cells_or_else_by_a_flag() {
    let project = moodle_class();
    let sheet = "Kód,Jméno,Stav,Body,Nejvíce\nÚčastník 1,Ada,Ano,{1},\"10,00\"\nÚčastník 2,Bo,Ano,{2},\"10,00\"\n";
    fill(&project, with(sheet, "", ""), &[]).code(3);
    assert_eq!(
        project.read("out/gradebook.csv"),
        with(sheet, "\"10,00\"", "\"4,00\"")
    );

    let sheet = "Kód,Skupina,Rok,Body,Nejvíce\nÚčastník 1,,2026,{1},10\nÚčastník 2,,2026,{2},10\n";
    let refusal = fill(&project, with(sheet, "", ""), &[]).code(2);
    refusal.stderr(contains("--grade-column").and(contains("2 `Skupina`, 4 `Body`")));
    fill(&project, with(sheet, "", ""), &["--grade-column", "4"]).code(3);
    assert_eq!(
        project.read("out/gradebook.csv"),
        with(sheet, "10.00", "4.00")
    );
}

#[test]
fn canvas_needs_a_flag_unless_one_column_is_plainly_the_tasks() {
    let project = greet();
    project.write(
        "download.zip",
        zip(&[
            ("ohmanada_1_5_greet.py", RIGHT),
            ("bergbo_2_6_greet.py", ONLY_ADA),
        ]),
    );
    fill(&project, with(CANVAS, "", ""), &[])
        .code(2)
        .stderr(contains("--grade-column"));
    let told = stdout(
        &fill(
            &project,
            with(CANVAS, "", ""),
            &["--grade-column", "greeting"],
        )
        .success(),
    );
    assert_eq!(
        project.read("out/gradebook.csv"),
        with(CANVAS, "20.00", "8.00")
    );
    assert_eq!(row(&project, "ohmanada_1")["student"]["name"], "Öhman, Ada");
    assert_says(
        told,
        "In the sheet, with no submission (1)\n  Student, Test (99)",
    );

    let pointless = with(&CANVAS.replace("20.00", "n/a"), "", "");
    fill(&project, pointless, &["--grade-column", "7"])
        .code(2)
        .stderr(contains("line 3: `n/a`"));

    let titled = CANVAS.replace("Greeting", "Task");
    fill(&project, with(&titled, "", ""), &[]).success();
    assert_eq!(
        project.read("out/gradebook.csv"),
        with(&titled, "20.00", "8.00")
    );
}

#[test]
fn plain_folders_are_matched_by_login_or_by_the_column_given() {
    let project = greet();
    project.write(
        "download.zip",
        zip(&[("ada.py", RIGHT), ("Bo.py", ONLY_ADA), ("A.py", RIGHT)]),
    );
    fill(&project, with(CANVAS, "", ""), &["--grade-column", "7"]).success();
    assert_eq!(
        project.read("out/gradebook.csv"),
        with(CANVAS, "20.00", "8.00")
    );

    let own = "Room,Login,Points\n1,ada,{1}\n2,bo{2}\n";
    fill(&project, with(own, "", ""), &[])
        .code(2)
        .stderr(contains("--id-column"));
    fill(
        &project,
        with(own, "", ""),
        &["--id-column", "Login", "--grade-column", "Points"],
    )
    .success();
    assert_eq!(
        project.read("out/gradebook.csv"),
        with(own, "5.00", ",2.00")
    );
}

#[test]
fn due_lists_those_whose_time_in_the_sheet_is_later() {
    let project = moodle_class();
    for (sheet, due, late) in [
        (
            MOODLE,
            "2026-10-05",
            "Late (1)\n  Bo Berg_2: 2026-10-06 00:04\n",
        ),
        (MOODLE, "2026-10-05 12:00", "Late (3)"),
        (
            FINNISH,
            "2026-11-02",
            "Late (1)\n  Bo Berg_2: 2026-11-03 00:04\n",
        ),
    ] {
        assert_says(
            stdout(&fill(&project, with(sheet, "", ""), &["--due", due])),
            late,
        );
    }
    let extended = fill(&project, with(MOODLE, "", ""), &["--due", "2026-10-07"]);
    extended.stdout(contains("Late").not());
    grade(&project, &["download.zip", "--due", "2026-10-05"])
        .code(2)
        .stderr(contains("--gradebook"));
}

#[test]
fn a_sheet_that_could_be_misread_is_refused_with_its_line() {
    let project = moodle_class();
    let header = "Identifier,Grade,Maximum Grade,Last modified (submission)\n";
    for (row, cause) in [
        (
            "Participant 1,,100,5/10/2026 14:03",
            "line 2: `5/10/2026 14:03` is no clear time",
        ),
        (
            "Participant 1,,\"1,000\",2026-10-05 14:03",
            "line 2: `1,000` is no clear maximum",
        ),
        (
            "Participant 1,,\"100,2026-10-05 14:03",
            "line 2 opens a quote",
        ),
        (
            "Participant 1,,100,46300.58",
            "line 2: `46300.58` is no clear time",
        ),
    ] {
        let refusal = fill(
            &project,
            format!("{header}{row}\n"),
            &["--due", "2026-10-05"],
        );
        refusal.code(2).stderr(contains(cause));
    }
    fill(&project, zip(&[("sheet.xml", "")]), &[])
        .code(2)
        .stderr(contains("save it as CSV"));
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_the_other_cells_hold_only_the_grade_changes(
        cells in prop::collection::vec("[a-zä,;\t\"\r\n =]{0,12}", 3),
        separator in prop::sample::select(vec![",", ";", "\t"]),
        ending in prop::sample::select(vec!["\n", "\r\n", "\r"]),
    ) {
        let quoted: Vec<_> = cells.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect();
        let header = ["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Feedback"];
        let student = ["Participant 1", &quoted[0], &quoted[1], "{1}", "10.00", &quoted[2]];
        let sheet = [header.join(separator), student.join(separator)].join(ending);
        let project = greet();
        project.write("download.zip", zip(&[("A_1_assignsubmission_file/empty.pdf", "")]));
        fill(&project, with(&sheet, "", ""), &[]).success();
        prop_assert_eq!(project.read("out/gradebook.csv"), with(&sheet, "0.00", ""));
    }
}
