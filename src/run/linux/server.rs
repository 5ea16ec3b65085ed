//! The confined process that starts a cell's programs.

use std::convert::Infallible;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::process::{DumpableBehavior, Signal, WaitOptions};

use super::protocol::{Channel, Confined, Exit, Setup, Start};
use super::{checked, confine};

/// Where the warm Python expects the channel.
const CHANNEL_DESCRIPTOR: i32 = 3;

pub fn serve(
    channel: &mut Channel,
    setup: &Setup,
    scratch: Option<PathBuf>,
    keeper: u32,
) -> io::Result<Infallible> {
    rustix::process::setsid()?;
    // The lifeline's descriptor is free, and must not be taken by something that a program gets.
    let _stdout = rustix::io::dup(io::stderr())?;
    let (confined, descriptors) = confine::apply(setup, scratch, keeper)?;
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    // Keeps programs out of this process's memory and executable, which hold the answers.
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    let borrowed: Vec<_> = descriptors.iter().map(AsFd::as_fd).collect();
    channel.send_json(&Ok::<Confined, String>(confined), &borrowed)?;
    drop(descriptors);

    loop {
        let (start, streams): (Start, _) = channel.receive_json()?;
        let (program, args) = (start.command.split_first()).ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        (command.args(args).env_clear().envs(start.env)).current_dir(start.folder);
        let outcome = match <[OwnedFd; 3]>::try_from(streams) {
            Ok([stdin, stdout, stderr]) => run(command.stdin(stdin).stdout(stdout).stderr(stderr)),
            Err(_) => become_warm_python(&mut command, channel).map(|never| match never {}),
        };
        let message = match outcome {
            Ok(exit) => exit.to_message(),
            Err(error) => format!("{program}: {error}"),
        };
        channel.send(message.as_bytes(), &[])?;
    }
}

/// Python's own streams lead to the channel, so that the grader hears why it could not start.
fn become_warm_python(command: &mut Command, channel: &Channel) -> io::Result<Infallible> {
    // SAFETY: the process owns no descriptor of that number, and is about to be replaced.
    checked(unsafe { libc::dup2(channel.as_fd().as_raw_fd(), CHANNEL_DESCRIPTOR) })?;
    rustix::stdio::dup2_stdout(channel)?;
    rustix::stdio::dup2_stderr(channel)?;
    Err(command.exec())
}

fn run(command: &mut Command) -> io::Result<Exit> {
    let child = spawn(command)?;
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        checked(libc::wait4(child as i32, &mut status, 0, &mut usage))?;
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok(Exit {
        status: ExitStatus::from_raw(status),
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_memory_kb: usage.ru_maxrss as u64,
        left_children: rustix::process::wait(WaitOptions::NOHANG).is_ok(),
    })
}

/// While the grader writes an executable, another of its threads may start a keeper, which
/// holds the file open for an instant.
fn spawn(command: &mut Command) -> io::Result<u32> {
    for _ in 0..5000 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(1));
            }
            spawned => return Ok(spawned?.id()),
        }
    }
    Err(io::ErrorKind::ExecutableFileBusy.into())
}
