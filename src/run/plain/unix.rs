//! A process tree as a process group, on a pseudo-terminal.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal};

use super::process::Ends;
use crate::run::{Ending, pty};

/// macOS cuts a terminal's line at 1,024 bytes.
const PIECE: usize = 1000;
/// Each read past the end takes one.
const ENDS_OF_INPUT: usize = 8;

pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

pub struct Tree {
    child: Child,
    /// Leads the group, and kills it when its input closes: even a killed grader closes that.
    watchdog: Child,
    terminal: Option<OwnedFd>,
}

impl Tree {
    pub fn start(mut command: Command, on_terminal: bool) -> io::Result<(Self, Ends)> {
        let (stderr, far_stderr) = io::pipe()?;
        let (stdin, stdout, terminal): (OwnedFd, OwnedFd, _) = if on_terminal {
            let pty = pty::open(pty::CONTROL_D)?;
            command.stdin(pty.slave.try_clone()?).stdout(pty.slave);
            (
                pty.master.try_clone()?,
                pty.master.try_clone()?,
                Some(pty.master),
            )
        } else {
            let ((far_stdin, stdin), (stdout, far_stdout)) = (io::pipe()?, io::pipe()?);
            command.stdin(far_stdin).stdout(far_stdout);
            (stdin.into(), stdout.into(), None)
        };
        let mut watchdog = Command::new("/bin/sh")
            .args(["-c", "read line; kill -KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let started = command
            .stderr(far_stderr)
            .process_group(watchdog.id() as i32)
            .spawn();
        let child = started.inspect_err(|_| drop(watchdog.wait()))?;
        let ends = Ends {
            stdin: Box::new(File::from(stdin)),
            stdout: Box::new(File::from(stdout)),
            stderr: Box::new(stderr),
        };
        Ok((
            Self {
                child,
                watchdog,
                terminal,
            },
            ends,
        ))
    }

    pub fn try_wait(&mut self) -> io::Result<Option<Ending>> {
        Ok(self.child.try_wait()?.map(Ending::from))
    }

    pub fn kill(&mut self) {
        let _ = rustix::process::kill_process_group(Pid::from_child(&self.watchdog), Signal::KILL);
        let _ = self.child.kill();
        let _ = (self.child.wait(), self.watchdog.wait());
    }

    pub fn cpu_time(&self) -> Duration {
        activity(self.child.id()).map_or(Duration::ZERO, |(cpu, _)| cpu)
    }

    pub fn is_runnable(&self) -> bool {
        activity(self.child.id()).is_some_and(|(_, is_runnable)| is_runnable)
    }

    pub fn is_raw(&self) -> bool {
        (self.terminal.iter()).any(|terminal| pty::is_raw(terminal).unwrap_or(false))
    }

    pub fn keys_for(&self, line: &str) -> Vec<u8> {
        let line = [line.as_bytes(), b"\n"].concat();
        let hand_over: &[u8] = if self.is_raw() {
            &[]
        } else {
            &[pty::CONTROL_D]
        };
        line.chunks(PIECE).collect::<Vec<_>>().join(hand_over)
    }

    pub fn keys_for_the_end(&self) -> Vec<u8> {
        vec![pty::CONTROL_D; ENDS_OF_INPUT]
    }
}

/// A process's processor time, and whether it wants more right now.
#[cfg(target_os = "linux")]
fn activity(process: u32) -> Option<(Duration, bool)> {
    use crate::run::linux::procfs;
    let is_busy = procfs::activity(&[process])
        .iter()
        .any(|thread| thread.is_busy);
    Some((procfs::usage(process)?.cpu, is_busy))
}

#[cfg(target_os = "macos")]
fn activity(process: u32) -> Option<(Duration, bool)> {
    unsafe extern "C" {
        /// Fills in the numerator and denominator that turn the kernel's ticks into nanoseconds.
        fn mach_timebase_info(ratio: *mut [u32; 2]) -> libc::c_int;
    }
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    let mut ratio = [1, 1];
    // SAFETY: the structure is plain numbers, and both pointers are to live values of their size.
    let (task, filled) = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let buffer = (&raw mut task).cast();
        let filled = libc::proc_pidinfo(process as i32, libc::PROC_PIDTASKINFO, 0, buffer, size);
        mach_timebase_info(&raw mut ratio);
        (task, filled)
    };
    let ticks = task.pti_total_user + task.pti_total_system;
    let cpu = Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1]));
    (filled == size).then_some((cpu, task.pti_numrunning > 0))
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn activity(_process: u32) -> Option<(Duration, bool)> {
    None
}
