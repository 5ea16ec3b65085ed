//! Entries that are not played as the statement says. Each is the tkinter sample with a change.

use crate::common::{Project, assert_verdicts, submission_from};
use crate::own_start::{assert_noted, replace, tkinter};
use crate::window::check;

const CLICKS: &str = r#"canvas.bind("<Button-1>", click)"#;

fn changed(changes: &[(&str, &str)]) -> Project {
    let project = tkinter("picture, rows, cols = Image.open('kep.jpg'), 3, 3\n");
    replace(&project, "entry/i414.py", changes);
    project
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_board_without_a_gap_costs_the_board_alone_though_a_console_version_lies_beside_it() {
    let arrows = "def press(event):
    down, right = dict(Up=(1, 0), Down=(-1, 0), Left=(0, 1), Right=(0, -1)).get(event.keysym, (0, 0))
    row, col = divmod(order.index(removed), cols)
    event.x, event.y = (col + right) * (width + SPACE), (row + down) * (height + SPACE)
    min(event.x, event.y) < 0 or click(event)
root.bind('<Key>', press)";
    let project = changed(&[
        ("        if tile != removed:", "        if True:"),
        (CLICKS, arrows),
    ]);
    project
        .write("entry/main.py", "import random\nprint(random.random())\n")
        .write(
            "entry/cutter.py",
            "import tkinter\ntkinter.Tk().mainloop()\n",
        );
    let result = submission_from(&mut check(&project, "entry", "", &["board", "moves"]));
    assert_verdicts(&result, &["wrong_output", "passed"]);
    assert_eq!(result["cases"][0]["message"], "At 3×3, there is no gap.");
    assert!(
        !result["cases"][0]["evidence"][0]["rows"]
            .to_string()
            .contains('0')
    );
    assert_noted(&result, "Arrow keys only");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn tiles_may_be_dragged_and_a_game_that_is_lost_is_no_early_win() {
    let drags = "def release(event):
    abs(event.x - pressed[-1].x) + abs(event.y - pressed[-1].y) > 50 and click(pressed[-1])
    moves.get() > 22 and root.destroy()
pressed = []
canvas.bind('<Button-1>', pressed.append)
canvas.bind('<ButtonRelease-1>', release)";
    // No start is further from the goal.
    let start = "order[:] = 7, 5, 6, 1, 4, 3, 2, 8, 0\nroot = tk.Tk()";
    let project = changed(&[(CLICKS, drags), ("root = tk.Tk()", start)]);
    let result = submission_from(&mut check(&project, "entry", "", &["moves", "win"]));
    assert_verdicts(&result, &["passed", "needs_review"]);
    assert!(
        result["cases"][1]
            .to_string()
            .contains("a limit on time or moves")
    );
    assert_noted(&result, "Dragging only");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_board_with_no_gap_on_which_nothing_slides_may_be_another_game() {
    let project = changed(&[
        ("        if tile != removed:", "        if True:"),
        (CLICKS, ""),
    ]);
    let result = submission_from(&mut check(&project, "entry", "", &["board", "moves"]));
    assert_verdicts(&result, &["needs_review"; 2]);
}
