use predicates::str::contains;

use crate::common::Project;

fn answer(board: &str, exit: i32) -> String {
    let assert = Project::new()
        .tentti(&["solvable", board])
        .assert()
        .code(exit);
    let output = assert.get_output();
    String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
}

#[test]
fn a_solvable_board_gets_its_moves() {
    insta::assert_snapshot!(answer("1 2 3/4 0 6/7 5 8", 0), @r"
    1 2 3
    4 _ 6
    7 5 8

    Solvable in 2 moves. Slide these tiles:
    5 8
    ");
    assert!(answer("1 2/3 _", 0).contains("already solved"));
}

#[test]
fn an_unsolvable_board_gets_its_reason() {
    assert!(answer("1 2 3/4 5 6/8 7 0", 1).contains("1 inversion"));
    // No inversions, but the gap's row counts.
    let reason = answer("1 2 3 4/5 6 7 0/8 9 10 11", 1);
    assert!(
        reason.contains("1 row from the bottom row, and 0 + 1 is odd"),
        "{reason}"
    );
}

#[test]
fn what_is_no_board_is_refused_with_the_cause() {
    for (board, cause) in [
        ("", "there are no tiles"),
        ("1 2/3", "row 2 is 1 wide, but row 1 is 2 wide"),
        ("1 2/x 0", "`x` is neither"),
        ("1 2/-3 0", "`-3` is neither"),
        (
            "1 2/2 0",
            "tile 2 appears more than once, and tile 3 is missing",
        ),
        ("1 2/3 4", "there is no gap"),
        ("1 2/4 0", "tile 3 is missing"),
        ("1 2/99 0", "there is a tile 99"),
        ("1 2 3 0", "only one row"),
    ] {
        assert!(answer(board, 2).contains(cause), "{board}");
    }
}

#[test]
fn a_board_is_read_from_a_file_as_editors_save_it() {
    let utf16 = "\u{feff}1\t2\r\n_\t3\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    let framed = "+---+---+\n| 1 | 2 |\n| . | 3 |\n+---+---+\n";
    for input in [
        utf16.collect(),
        framed.into(),
        Vec::from("[[1, 2], [0, 3]]"),
    ] {
        let project = Project::new();
        let assert = project
            .tentti(&["solvable", "-"])
            .write_stdin(input)
            .assert();
        assert.success().stdout(contains("in 1 move"));
    }
}
