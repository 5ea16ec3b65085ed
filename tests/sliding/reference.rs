use assert_cmd::Command;
use predicates::str::{contains, ends_with};

use crate::common::{Project, repository};

fn sliding(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tentti-sliding"));
    command.args(args).env_remove("DISPLAY");
    command
}

fn printed(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn a_seed_fixes_the_start() {
    let start = printed(&mut sliding(&["3", "4", "--seed", "7"]));
    assert!(
        start.starts_with("\n 3  5  7 10\n 8  2  9  1\n _ 11  6  4\n"),
        "{start}"
    );
}

#[test]
fn the_moves_from_solvable_win_the_game_whatever_nonsense_comes_between() {
    let game = || sliding(&["--seed", "1", "5", "4"]);
    let start = printed(&mut game());
    let rows: Vec<_> = start.lines().skip(1).take(5).collect();
    let solution = printed(&mut Project::new().tentti(&["solvable", &rows.join("/")]));
    let (_, tiles) = solution.split_once("tiles:").unwrap();

    let mut input = b"\n0\n99\n-1\nx\n\xff\n".to_vec();
    input.extend(
        tiles
            .split_whitespace()
            .flat_map(|tile| format!(" {tile}\r\n").into_bytes()),
    );
    let win = format!("Solved in {} moves!\n", tiles.split_whitespace().count());
    game()
        .write_stdin(input)
        .assert()
        .success()
        .stdout(ends_with(win));
}

#[test]
fn bad_arguments_and_pictures_are_named() {
    let project = Project::new();
    let jpeg = std::fs::read(repository("tests/sliding/pictures/progressive.jpg")).unwrap();
    project
        .write("cut.jpg", &jpeg[..jpeg.len() / 2])
        .write("text.jpg", "hello");
    project.write("hollow.jpg", b"\xff\xd8\xff\xd9");
    for (args, cause) in [
        (&["2", "3"][..], "ROWS must be 3, 4 or 5, not `2`"),
        (
            &["cut.jpg", "3", "six"],
            "COLS must be 3, 4 or 5, not `six`",
        ),
        (&["3"], "a size is two numbers"),
        (
            &["absent.jpg", "3", "3"],
            "cannot use absent.jpg as the picture",
        ),
        (&["text.jpg", "3", "3"], "neither a JPEG nor a PNG"),
        (&["cut.jpg", "3", "3"], "ends in the middle"),
        (&["hollow.jpg", "3", "3"], "damaged"),
    ] {
        let assert = sliding(args).current_dir(project.path("")).assert();
        assert.code(2).stderr(contains(cause));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_points_to_the_terminal_game() {
    let assert = sliding(&[]).assert().code(2);
    assert
        .stderr(contains("there is no display"))
        .stderr(contains("tentti-sliding 4 4"));
}
