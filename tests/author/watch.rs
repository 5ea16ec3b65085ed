//! `tentti check --watch`

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::common::{Project, TENTTI};

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn each_save_is_checked() {
    let project = Project::with_task("[[case]]\nname = \"a\"\noutput = \"right\"\n");
    project.write("work/a.py", "print('no')");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = Command::new(TENTTI);
    command
        .args(["check", "task", "work", "--watch"])
        .current_dir(project.path(""))
        .env("TENTTI_CACHE", project.cache());
    let _watcher = KilledOnDrop(
        command
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap(),
    );
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader)
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let wait_for = |text: &str| {
        while !lines
            .recv_timeout(Duration::from_secs(120))
            .unwrap()
            .contains(text)
        {}
    };

    wait_for("Score: 0/1");
    project.write("work/a.py", "print('right')");
    wait_for("Score: 1/1");
    let manifest = project.read("task/task.toml");
    project.write("task/task.toml", format!("{manifest}pints = 2"));
    wait_for("unknown key `pints`");
    project.write("task/task.toml", format!("{manifest}points = 2"));
    wait_for("Score: 2/2");
}
