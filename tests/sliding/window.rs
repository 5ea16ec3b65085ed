//! Real windows on a real Xvfb. Launch steps keep each test to one size;
//! `tentti verify sliding-picture` tries every solution at all nine.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use assert_cmd::Command;
use base64::Engine;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Project, TENTTI, assert_verdicts, repository, submission_from, zip};

/// Debian's, for which tests/run installs tkinter, Pillow and pygame.
pub const PYTHON: &str = "/usr/bin/python3";
const PLAY: [&str; 2] = ["moves", "win"];

pub fn check(project: &Project, path: impl AsRef<Path>, launch: &str, cases: &[&str]) -> Command {
    project.write("launch.toml", launch);
    let mut command = project.tentti(&["check", "sliding-picture", "--launch", "launch.toml"]);
    command
        .arg(path.as_ref())
        .args(["--format", "json"])
        .env("TENTTI_PYTHON", PYTHON);
    for case in cases {
        command.args(["--case", case]);
    }
    command
}

fn check_solution(name: &str, sizes: &str, cases: &[&str]) -> Value {
    check_solution_with(&[], name, sizes, cases)
}

fn check_solution_with(flags: &[&str], name: &str, sizes: &str, cases: &[&str]) -> Value {
    let path = repository(&format!("cases/sliding-picture/solutions/{name}"));
    let launch = format!("sizes = {:?}", sizes.split(' ').collect::<Vec<_>>());
    submission_from(check(&Project::new(), path, &launch, cases).args(flags))
}

pub fn evidence<'a>(case: &'a Value, kind: &str) -> &'a Value {
    let mut evidence = case["evidence"].as_array().unwrap().iter();
    evidence
        .find(|item| item["kind"] == kind)
        .unwrap_or_else(|| panic!("no {kind}: {case}"))
}

fn screenshot_size(case: &Value) -> (u32, u32) {
    let text = evidence(case, "screenshot")["png_base64"].as_str().unwrap();
    let png = base64::engine::general_purpose::STANDARD
        .decode(text)
        .unwrap();
    image::load_from_memory(&png)
        .unwrap()
        .into_rgb8()
        .dimensions()
}

#[test]
#[ignore = "needs Xvfb; tests/run installs it"]
fn the_reference_changes_its_size_by_key_and_plays_to_the_win() {
    let launch = "sizes = ['3x3']\nargs = ['{picture}', '5', '3']\nsteps = [{ press = 'r' }]";
    let cases = ["board", "moves", "win"];
    let result = submission_from(&mut check(&Project::new(), "--reference", launch, &cases));
    assert_verdicts(&result, &["passed"; 3]);
}

#[test]
#[ignore = "needs Xvfb and pygame; tests/run installs them"]
fn pygame_is_played_by_polled_clicks_and_by_arrow_keys() {
    for (name, has_only_keys) in [("right_pygame_mouse", false), ("right_pygame_keys", true)] {
        let result = check_solution(name, "3x3", &PLAY);
        assert_verdicts(&result, &["passed"; 2]);
        let notes = result["notes"].to_string();
        assert_eq!(notes.contains("Arrow keys only"), has_only_keys, "{notes}");
    }
}

#[test]
#[ignore = "needs Xvfb, tkinter and pygame; tests/run installs them"]
fn both_toolkits_fare_the_same_cold() {
    for (name, moves) in [
        ("right_pygame_keys", "passed"),
        ("wrong_wraps", "wrong_output"),
    ] {
        let result = check_solution_with(&["--cold"], name, "3x3", &PLAY);
        assert_verdicts(&result, &[moves, "passed"]);
    }
}

#[test]
#[ignore = "needs Xvfb and a JDK; tests/run installs them"]
fn swing_is_played_beside_its_preview() {
    assert_verdicts(&check_solution("right_swing", "3x3", &PLAY), &["passed"; 2]);
}

#[test]
#[ignore = "needs Xvfb, Mono and the .NET SDK; tests/more-languages installs them"]
fn more_languages_windows_forms_are_built_by_the_sdk() {
    for name in ["right_visual_basic", "right_winforms"] {
        assert_verdicts(&check_solution(name, "3x3", &PLAY), &["passed"; 2]);
    }
}

#[test]
#[ignore = "needs Xvfb, Mono and the .NET SDK; tests/more-languages installs them"]
fn more_languages_a_visual_studio_project_starts_with_its_main_form() {
    let project = Project::new();
    let solution = repository("cases/sliding-picture/solutions/right_visual_basic/TiliToli.vb");
    let solution = std::fs::read_to_string(solution).unwrap();
    let (start, _) = solution.split_once("    <STAThread>").unwrap();
    let opens = "Sub New()\nMe.New(Image.FromFile(Environment.GetCommandLineArgs()(1)), 3, 3)\n\
                 About.Text = \"About\"\nEnd Sub\nEnd Class\n";
    let settings = "Namespace My\nPartial Friend Class MyApplication\n\
                    Protected Overrides Sub OnCreateMainForm()\n\
                    Me.MainForm = Global.Puzzle.TiliToli\nEnd Sub\nEnd Class\nEnd Namespace\n";
    project.write("work/Puzzle/TiliToli.vb", format!("\u{feff}{start}{opens}"));
    project.write(
        "work/Puzzle/About.vb",
        "Class About\nInherits Form\nEnd Class\n",
    );
    project.write("work/Puzzle/My Project/Application.Designer.vb", settings);
    let result = submission_from(&mut check(&project, "work", "sizes = ['3x3']", &PLAY));
    assert_verdicts(&result, &["passed"; 2]);
}

#[test]
#[ignore = "needs Xvfb and Mono; tests/run installs them"]
fn a_zip_of_winforms_source_is_graded_as_handed_in() {
    let project = Project::new();
    let solution = repository("cases/sliding-picture/solutions/right_winforms");
    let read = |file| std::fs::read(solution.join(file)).unwrap();
    let files = [
        ("i414/TiliToli/Form1.cs", read("TiliToli.cs")),
        ("i414/leírás.txt", read("README.txt")),
    ];
    project.write("i414.zip", zip(&files));
    let cases = ["moves", "win", "documentation"];
    let result = submission_from(&mut check(&project, "i414.zip", "sizes = ['3x3']", &cases));
    assert_verdicts(&result, &["passed"; 3]);
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_program_with_its_own_start_needs_review_until_it_has_launch_steps() {
    let project = Project::new();
    let path = repository("cases/sliding-picture/solutions/right_tkinter_own_start");
    let mut launch = "sizes = ['3x3']\npicture = 'kep.jpg'\n".to_owned();
    let result = submission_from(&mut check(&project, &path, &launch, &PLAY));
    assert_verdicts(&result, &["needs_review"; 2]);
    assert_eq!(result["score"], Value::Null);

    launch += "steps = [{ answer = '{rows}' }, { type = '{cols}' }, { click = [100, 58] }]";
    let result = submission_from(&mut check(&project, &path, &launch, &PLAY));
    assert_verdicts(&result, &["passed"; 2]);
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn faults_in_the_start_keep_a_screenshot_and_the_board_as_it_was_read() {
    for (name, case, reason) in [
        ("wrong_plain_shuffle", "solvable", "cannot be solved"),
        ("wrong_doubled_tiles", "board", "more than once"),
    ] {
        let result = check_solution(name, "3x4", &[case]);
        assert_verdicts(&result, &["wrong_output"]);
        let case = &result["cases"][0];
        assert!(
            case["message"].as_str().unwrap().contains(reason),
            "{}",
            case["message"]
        );
        assert_eq!(
            evidence(case, "board")["rows"][2].as_array().unwrap().len(),
            4
        );
        assert!(screenshot_size(case) > (480, 420));
    }
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_wrapping_move_costs_once_and_a_timer_is_no_win() {
    assert_verdicts(
        &check_solution("wrong_wraps", "3x3", &PLAY),
        &["wrong_output", "passed"],
    );
    assert_verdicts(
        &check_solution("wrong_no_win", "3x3 3x4 4x3", &["win"]),
        &["wrong_output"],
    );
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_window_without_a_board_needs_review_and_keeps_its_screenshot() {
    let project = Project::new();
    project.write(
        "a.py",
        "import tkinter\ntkinter.Tk().geometry('150x90')\ntkinter.mainloop()\n",
    );
    let result = submission_from(&mut check(
        &project,
        "a.py",
        "sizes = ['3x3']",
        &["board", "documentation"],
    ));
    assert_verdicts(&result, &["needs_review", "missing_file"]);
    assert_eq!(screenshot_size(&result["cases"][0]), (150, 90));
}

#[test]
#[ignore = "needs Xvfb; tests/run installs it"]
fn a_missing_toolkit_is_our_fault_but_a_missing_module_of_the_student_is_not() {
    let project = Project::new();
    for (file, source, verdict) in [
        ("a.py", "import ttkbootstrap\n", "grader_error"),
        ("a.py", "import my_tiles\n", "crashed"),
        (
            "b.c",
            "#include <windows.h>\nint main() {}\n",
            "grader_error",
        ),
        (
            "b.c",
            "#include \"tiles.h\"\nint main() {}\n",
            "build_failed",
        ),
    ] {
        project.write(file, source);
        assert_verdicts(
            &submission_from(&mut check(&project, file, "", &["board"])),
            &[verdict],
        );
    }
}

#[test]
#[ignore = "needs Xvfb; tests/run installs it"]
fn a_program_reaches_neither_another_display_nor_a_port() {
    let project = Project::new();
    project.write(".X11-unix/keep", "");
    let socket = project.path(".X11-unix/X0");
    let other_display = UnixListener::bind(&socket).unwrap();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let source = format!(
        "import socket\n\
         socket.socket(socket.AF_UNIX).connect_ex({socket:?})\n\
         socket.socket().connect_ex(('127.0.0.1', {port}))\n\
         print('tried')\n"
    );
    project.write("a.py", source);
    let result = submission_from(&mut check(&project, "a.py", "", &["board"]));
    assert_eq!(evidence(&result["cases"][0], "text")["text"], "tried");
    other_display.set_nonblocking(true).unwrap();
    server.set_nonblocking(true).unwrap();
    assert_eq!(
        other_display.accept().unwrap_err().kind(),
        ErrorKind::WouldBlock
    );
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn documentation_counts_beside_a_command() {
    let project = Project::new();
    let args = [
        "sliding-picture",
        "entry",
        "--cmd",
        "true",
        "--case",
        "documentation",
    ];
    project.write("entry/README.txt", " \n");
    assert_verdicts(&project.check(&args), &["missing_file"]);
    project.write("entry/README.txt", "Build with cc.");
    assert_verdicts(&project.check(&args), &["passed"]);
}

#[test]
fn documentation_counts_even_if_the_build_fails() {
    let project = Project::new();
    project
        .write("entry/a.c", "oops")
        .write("entry/README.txt", "Build with cc.");
    let result = submission_from(&mut check(&project, "entry", "", &["win", "documentation"]));
    assert_verdicts(&result, &["build_failed", "passed"]);
}

#[test]
fn an_entry_for_other_tools_needs_review() {
    let project = Project::new();
    project
        .write("old/a.py", "print 'Tili-toli'\n")
        .write(
            "linked/a.c",
            "int draw(void); int main() { return draw(); }",
        )
        .write("linked/a.cbp", "<CodeBlocks_project_file/>");
    for entry in ["old", "linked"] {
        let result = submission_from(&mut check(&project, entry, "", &["win"]));
        assert_verdicts(&result, &["needs_review"]);
    }
}

#[test]
#[ignore = "needs Xvfb; tests/run installs it"]
fn new_launch_steps_from_the_instructor_regrade_a_cached_submission() {
    let project = Project::new();
    project.write("class/ada/a.py", "import sys\nprint(*sys.argv[1:])\n");
    // A student's own file of that name is not read.
    project.write(
        "class/ada/overrides.toml",
        "[student.ada.launch]\nargs = ['mine']\n",
    );
    let printed = || {
        project
            .tentti(&["grade", "sliding-picture", "class", "--out", "out"])
            .assert()
            .success();
        let results = project.json("out/results.json");
        evidence(&results["submissions"][0]["cases"][0], "text")["text"].clone()
    };
    assert_eq!(printed(), "picture.jpg 3 3");
    project.write(
        "out/overrides.toml",
        "[student.ada.launch]\nargs = ['-n{rows}']\n",
    );
    assert_eq!(printed(), "-n3");
}

#[test]
#[ignore = "needs Xvfb; tests/run installs it"]
fn xvfb_ends_with_a_killed_grader() {
    fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            assert!(Instant::now() < deadline);
            match look() {
                Some(found) => return found,
                None => std::thread::sleep(Duration::from_millis(20)),
            }
        }
    }
    let project = Project::new();
    let mut grader = std::process::Command::new(TENTTI)
        .args(["check", "sliding-picture", "--reference"])
        .env("TENTTI_CACHE", project.cache())
        .env("TMPDIR", project.path(""))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let child_of_grader = format!("(Xvfb) S {} ", grader.id());
    let stat = eventually(|| {
        let mut stats = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .map(|it| it.path().join("stat"));
        stats.find(|stat| {
            std::fs::read_to_string(stat).is_ok_and(|text| text.contains(&child_of_grader))
        })
    });
    grader.kill().unwrap();
    grader.wait().unwrap();
    eventually(|| {
        let text = std::fs::read_to_string(&stat).unwrap_or_default();
        (!text.contains("(Xvfb)") || text.contains("(Xvfb) Z")).then_some(())
    });
}

#[test]
fn without_xvfb_nobody_gets_a_zero() {
    let project = Project::new();
    let mut command = check(&project, "--reference", "", &["board"]);
    command
        .env("PATH", project.path(""))
        .assert()
        .code(3)
        .stdout(contains("apt install xvfb"));
}

#[test]
fn mistakes_in_launch_steps_are_named() {
    for (launch, cause) in [
        ("picture = '../a.jpg'", "inside the working folder"),
        ("sizes = ['6x3']", "`6x3` is not a size"),
        ("sizes = []", "at least one size"),
        ("steps = [{ press = 'Retrun' }]", "`Retrun` is not a key"),
        ("steps = [{ press = 'n', wait = 1 }]", "exactly one of"),
        ("steps = [{ wait = -1 }]", "`wait` is from 0 to 30"),
        ("step = []", "unknown field `step`"),
    ] {
        let project = Project::new();
        check(&project, "--reference", launch, &[])
            .assert()
            .code(2)
            .stderr(contains(cause));
    }
}
