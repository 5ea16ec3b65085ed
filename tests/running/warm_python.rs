//! A program cannot tell a forked Python from a fresh one.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::common::{PYTHON, Project, assert_verdicts, repository};

/// Each shows something of the interpreter that forking or a quick exit could get wrong.
const OBSERVERS: [&str; 21] = [
    "import sys; print(__name__, sys.argv, sys.modules['__main__'].__dict__ is globals(), sorted(globals()))",
    "import os, sys; print(os.path.isabs(__file__), sys.path[0] == os.getcwd(), __spec__, __doc__)",
    "import sys; print(sorted(sys.modules))",
    "import script, functions, gc; print(script.OWN, functions.OWN, gc.isenabled())",
    "import random; print(random.OWN)",
    "import atexit; atexit.register(print, 'second'); atexit.register(print, 'first')",
    "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()",
    "class Loud:\n    def __del__(self): print('gone')\nkept = Loud()",
    "def steps():\n    try: yield\n    finally: print('closed')\nkept = steps(); next(kept)",
    "kept = open(1, 'w', closefd=False); kept.write('never closed')",
    "print('unflushed', end=''); raise SystemExit(259)",
    "import sys; sys.exit('a message')",
    "import sys; sys.excepthook = lambda *error: print('hook', error[2].tb_lineno)\n1 / 0",
    "try: input('a', 'b')\nexcept TypeError as error: print(error)\ntry: input(7)\nexcept EOFError as error: print(error)",
    "import os; print(sorted(os.listdir()))",
    "import io, sys; print('kept'); sys.stdout = io.StringIO(); print('lost')",
    "import sys; print(sys.pycache_prefix, sys.dont_write_bytecode, sys.getrecursionlimit())",
    "print(__loader__.name, __loader__.path == __file__, __package__, list(globals()))",
    "import os; print([os.get_inheritable(stream) for stream in range(3)])",
    "WORD = 'still here'\nclass Last:\n    def __del__(self): print(WORD)\nkept = Last()",
    "import signal; print(signal.getsignal(15), signal.getsignal(13))",
];

#[test]
fn both_ways_behave_as_python_itself() {
    for observer in OBSERVERS {
        let project = Project::new();
        project.write("work/main.py", observer);
        for shadowing in ["script", "functions", "random"] {
            project.write(&format!("work/{shadowing}.py"), "OWN = 'mine'");
        }
        let real = Command::new(&*PYTHON)
            .args(["-B", "-s", "main.py", "first", "ä b"])
            .env_clear()
            .env("LANG", "C.UTF-8")
            .env("HOME", project.path(""))
            .current_dir(project.path("work"))
            .output()
            .unwrap();
        let output = Value::from(String::from_utf8(real.stdout).unwrap());
        project.write(
            "task/task.toml",
            format!(
                "format = 1\nname = 'task'\n[submission]\nfile = 'main.py'\n[[case]]\nname = 'same'\n\
                 args = ['first', 'ä b']\nstdin = ''\ncompare = 'exact'\noutput = {output}\nexit = {}",
                real.status.code().unwrap()
            ),
        );
        for flags in [&[][..], &["--cold"]] {
            let result = project.check(&[&["task", "work"], flags].concat());
            assert_eq!(result["score"], 1, "{observer} {flags:?}\n{result:#}");
        }
    }
}

fn piped_cases(count: usize, output: &str) -> String {
    let case =
        |index| format!("[[case]]\nname = 'c{index}'\nstdin = '{index}'\noutput = '{output}'\n");
    (0..count).map(case).collect()
}

#[test]
fn random_differs_from_launch_to_launch() {
    let result = crate::check(
        &piped_cases(8, "x"),
        "a.py",
        "import random; print(random.random())",
    );
    let cases = result["cases"].as_array().unwrap().iter();
    let printed = |case: &Value| {
        let mut evidence = case["evidence"].as_array().unwrap().iter();
        evidence
            .find_map(|shown| shown["actual"].as_str())
            .unwrap()
            .to_owned()
    };
    assert_eq!(cases.map(printed).collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn no_state_carries_from_one_case_to_the_next() {
    let source = "import builtins, os, sys\n\
        print('dirty' if hasattr(builtins, 'mark') or os.getenv('MARK') or 'json' in sys.modules else 'clean')\n\
        import json\nbuiltins.mark = os.environ['MARK'] = '1'\nbuiltins.print = None";
    assert_verdicts(
        &crate::check(&piped_cases(3, "clean"), "a.py", source),
        &["passed"; 3],
    );
}

#[test]
fn a_case_finds_nothing_of_the_rehearsal_or_of_a_longer_job_before_it() {
    let case = |name, args| {
        format!("[[case]]\nname = '{name}'\ncall = 'look'\nargs = ['{args}']\nreturns = [0, 0]\n")
    };
    let source = "import sys\ndef look(given):\n    \
        left = open('../../program/job', 'rb').read().count(b'SECRET'.lower()) - given.count('SECRET'.lower())\n    \
        return [left, int('rehearsed' in sys.modules)]";
    let cases = case("long", "secret".repeat(2000)) + &case("short", String::new());
    assert_verdicts(&crate::check(&cases, "a.py", source), &["passed"; 2]);
}

#[test]
fn only_the_standard_streams_are_open() {
    let source = "import os; print(*sorted(os.listdir('/proc/self/fd')))";
    // The fourth is the listing's own.
    assert_verdicts(
        &crate::check(&piped_cases(2, "0 1 2 3"), "a.py", source),
        &["passed"; 2],
    );
}

#[test]
fn the_server_imports_nothing_of_a_students() {
    let project = Project::with_task(&piped_cases(3, "clean"));
    let source = "import builtins\nif __name__ == '__main__': print(getattr(builtins, 'mark', 'clean'))\n\
                  else: builtins.mark = 'dirty'";
    for module in ["main", "resource", "_socket", "gc", "signal", "array"] {
        project.write(&format!("work/{module}.py"), source);
    }
    assert_verdicts(&project.check(&["task", "work"]), &["passed"; 3]);
}

#[test]
fn every_sample_solution_gets_the_same_result_both_ways() {
    for task in ["hangman", "rings"] {
        let project = Project::new();
        let solutions = repository(&format!("cases/{task}/solutions"));
        let grade = |out: &str, flags: &[&str]| {
            let mut command = project.tentti(&["grade", task, "--no-cache", "--out", out]);
            command.arg(&solutions).args(flags).assert().success();
            project.json(&format!("{out}/results.json"))["submissions"].clone()
        };
        let warm = grade("warm", &[]);
        assert!(warm.as_array().unwrap().len() > 8);
        assert_eq!(warm, grade("cold", &["--cold"]));
    }
}

/// They shuffle at random, so what must agree is which cases each fails; `verify` holds them to that.
#[test]
#[ignore = "starts Python over a thousand times"]
fn the_sliding_solutions_fare_the_same_cold() {
    Project::new()
        .tentti(&["verify", "sliding", "--cold"])
        .assert()
        .success();
}
