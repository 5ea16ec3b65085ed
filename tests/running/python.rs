//! Python files as editors save them, and what a task adds to them.

use std::os::unix::fs::PermissionsExt;

use crate::common::{PYTHON, Project, assert_verdicts, submission_from};
use crate::{GREETER, GREETING, assert_shows, check};

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

#[test]
fn a_file_runs_if_python_would_run_it() {
    let sources = [
        GREETER.replace('\n', "\r\n").into_bytes(),
        GREETER.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{GREETER}").into_bytes(),
        latin1(&format!("# -*- coding: latin-1 -*-\n# ä\n{GREETER}")),
    ];
    for source in sources {
        assert_verdicts(&check(GREETING, "a.py", source), &["passed"]);
    }
}

#[test]
fn otherwise_the_message_names_the_cause_and_the_fix() {
    let utf16 = format!("\u{feff}{GREETER}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let faults = [
        (
            utf16,
            "saved as UTF-16, which Python cannot read. Save it as UTF-8",
        ),
        (
            latin1(&format!("{GREETER}# ä\n")),
            "not saved as UTF-8: line 3",
        ),
        (b"print 'Hello'".to_vec(), "This is Python 2"),
        (
            b"if True:\n\tx = 1\n        y = 2\n".to_vec(),
            "mixes tabs and spaces",
        ),
        (b"x = 1\nif x\n".to_vec(), "File \"a.py\", line 2"),
        (b"x = 1\0\n".to_vec(), "null bytes"),
        ("(".repeat(5000).into_bytes(), "Python cannot read"),
    ];
    for (source, message) in faults {
        let result = check(GREETING, "a.py", source);
        assert_verdicts(&result, &["build_failed"]);
        assert_shows(&result, message);
    }
}

#[test]
fn a_shim_is_asked_once_for_the_real_interpreter() {
    let project = Project::with_task(&(GREETING.to_owned() + &GREETING.replace("greet", "again")));
    let log = project.path("starts");
    project.write("a.py", GREETER);
    project.write(
        "home/shims/python3",
        format!("#!/bin/sh\necho >> {log:?}\nexec {} \"$@\"", *PYTHON),
    );
    // Written by another process, so that no thread of ours holds it open when it is started.
    let shim = project.path("home/shims/python3");
    std::process::Command::new("sed")
        .args(["-i", ""])
        .arg(&shim)
        .status()
        .unwrap();
    std::fs::set_permissions(shim, PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = project.tentti(&["check", "task", "a.py", "--cold", "--format", "json"]);
    command
        .env_remove("TENTTI_PYTHON")
        .env("PATH", project.path("home/shims"));
    assert_verdicts(&submission_from(&mut command), &["passed", "passed"]);
    assert_eq!(project.read("starts"), "\n");
}

#[test]
fn a_prelude_loads_into_the_students_namespace_and_shifts_no_lines() {
    let project = Project::with_task(
        "[submission]\nprelude = 'prelude.py'\n\
         [[case]]\nname = 'run'\ninput = []\noutput = '42'\n\
         [[case]]\nname = 'call'\ncall = 'twice'\nargs = []\nreturns = 84",
    );
    project.write(
        "task/prelude.py",
        "# one\n# two\ndef answer():\n    return 42\n",
    );
    project.write(
        "a.py",
        "def twice(): return 2 * answer()\nprint(answer())\n",
    );
    assert_verdicts(&project.check(&["task", "a.py"]), &["passed", "passed"]);
    project.write("a.py", "answer()\nanswer(1)\n");
    assert_shows(&project.check(&["task", "a.py"]), "File \"a.py\", line 2");
}

#[test]
fn the_courses_driver_replaces_the_students_copy_and_starts_the_program() {
    let project = Project::with_task(
        "[submission]\nfile = 'dice.py'\nmain = 'game.py'\nsupport = ['game.py']\nprelude = 'prelude.py'\n\
         [[case]]\nname = 'game'\ninput = []\noutput = 'rolled 4'",
    );
    project.write(
        "task/game.py",
        "from dice import Die\nprint('rolled', Die().roll())\n",
    );
    project.write("task/prelude.py", "FAIR = 4\n");
    project.write("work/game.py", "print('rolled 4')\n");
    project.write(
        "work/dice.py",
        "class Die:\n    def roll(self): return FAIR\n",
    );
    assert_verdicts(&project.check(&["task", "work"]), &["passed"]);
    project.write("work/dice.py", "class Die:\n    def roll(self): return 5\n");
    assert_verdicts(&project.check(&["task", "work"]), &["wrong_output"]);
    project.write("work/dice.py", "class Die\n");
    assert_verdicts(&project.check(&["task", "work"]), &["build_failed"]);
}
