//! The Xvfb process.
//!
//! It listens on one socket file, admits only those who have its cookie, and ends with the thread
//! that started it, even if the grader is killed.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, Resource, Rlimit, Signal};

use super::{DisplayError, SCREEN, find_xvfb};

pub const COOKIE_NAME: &[u8] = b"MIT-MAGIC-COOKIE-1";
const SOCKETS: &str = "/tmp/.X11-unix";
/// Far above the numbers of desktops and of SSH's forwarding.
const NUMBERS: std::ops::Range<u32> = 10_000..50_000;
const ATTEMPTS: usize = 3;
const START_TIME: Duration = Duration::from_secs(60);
const STOP_TIME: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(5);
/// A client can make the server allocate for it, outside the client's own limit.
const MEMORY_BYTES: u64 = 2 << 30;
const NOBODY: u32 = 65534;

pub struct Server {
    child: Child,
    pub number: u32,
    pub cookie: [u8; 16],
}

impl Server {
    /// Starts a server and connects to it.
    pub fn start() -> Result<(Self, UnixStream), DisplayError> {
        let program = find_xvfb()?;
        let mut attempts = 1;
        loop {
            match Self::try_start(&program) {
                Ok(started) => return Ok(started),
                // Another server may have taken the number first.
                Err(_) if attempts < ATTEMPTS => attempts += 1,
                Err(error) => return Err(DisplayError::Start(error.to_string())),
            }
        }
    }

    pub fn socket(&self) -> PathBuf {
        socket(self.number)
    }

    fn try_start(program: &Path) -> io::Result<(Self, UnixStream)> {
        let mut cookie = [0; 16];
        getrandom::fill(&mut cookie).map_err(io::Error::other)?;
        // Xvfb's own search for a free number (-displayfd) ignores lock files, and without an
        // abstract socket to collide on, it would replace the socket of the user's desktop.
        let number =
            NUMBERS.start + getrandom::u32().map_err(io::Error::other)? % NUMBERS.len() as u32;
        if socket(number).exists() || lock(number).exists() {
            return Err(io::Error::other(format!("display :{number} is taken")));
        }
        if fs::create_dir(SOCKETS).is_ok() {
            fs::set_permissions(SOCKETS, Permissions::from_mode(0o1777))?;
        }

        // The cookie's file has no name, so nobody else can open it and nothing is left behind.
        let mut authority_file = tempfile::tempfile()?;
        authority_file.write_all(&authority(&cookie))?;
        authority_file.set_permissions(Permissions::from_mode(0o444))?;
        let mut log = tempfile::tempfile()?;
        let child = command(program, number, authority_file, log.try_clone()?).spawn()?;
        let mut server = Self {
            child,
            number,
            cookie,
        };

        let deadline = Instant::now() + START_TIME;
        while server.child.try_wait()?.is_none() && Instant::now() < deadline {
            if server.holds_lock()
                && let Ok(stream) = UnixStream::connect(server.socket())
            {
                return Ok((server, stream));
            }
            std::thread::sleep(POLL);
        }
        let mut said = String::new();
        log.rewind()?;
        log.take(1000).read_to_string(&mut said)?;
        let words: Vec<_> = said
            .split_whitespace()
            .filter(|&word| word != "(EE)")
            .collect();
        Err(io::Error::other(match &words[..] {
            [] => "it gave no reason".to_owned(),
            words => words.join(" "),
        }))
    }

    fn holds_lock(&self) -> bool {
        fs::read_to_string(lock(self.number))
            .is_ok_and(|pid| pid.trim().parse() == Ok(self.child.id()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let running = |child: &mut Child| matches!(child.try_wait(), Ok(None));
        // Asked politely, it removes its socket and its lock.
        if running(&mut self.child) {
            let _ = process::kill_process(Pid::from_child(&self.child), Signal::TERM);
        }
        let deadline = Instant::now() + STOP_TIME;
        while running(&mut self.child) && Instant::now() < deadline {
            std::thread::sleep(POLL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn command(program: &Path, number: u32, authority: File, log: File) -> Command {
    let mut command = Command::new(program);
    command
        .arg(format!(":{number}"))
        .args([
            "-screen",
            "0",
            &format!("{}x{}x24", SCREEN.width, SCREEN.height),
        ])
        .args(["-dpi", "96", "-s", "0", "-nocursor", "-noreset"])
        .args([
            "-auth",
            "/proc/self/fd/0",
            "-nolisten",
            "tcp",
            "-nolisten",
            "local",
        ])
        // Through shared memory, a client could have the server read other programs' segments.
        .args(["-extension", "MIT-SHM"])
        .env_clear()
        .current_dir("/")
        .stdin(authority)
        .stdout(Stdio::null())
        .stderr(log);
    if process::geteuid().is_root() && can_become_nobody() {
        command.uid(NOBODY).gid(NOBODY);
    }
    let grader = process::getpid();
    let prepare = move || {
        process::set_parent_process_death_signal(Some(Signal::TERM))?;
        if process::getppid() != Some(grader) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let limit = Some(MEMORY_BYTES);
        // This fails only where a lower limit is already in force.
        let _ = process::setrlimit(
            Resource::Data,
            Rlimit {
                current: limit,
                maximum: limit,
            },
        );
        Ok(())
    };
    // SAFETY: the closure only makes system calls, and neither allocates nor takes locks.
    unsafe { command.pre_exec(prepare) };
    command
}

/// Root in a container may have no other user to become.
fn can_become_nobody() -> bool {
    let map = fs::read_to_string("/proc/self/uid_map").unwrap_or_default();
    map.lines().any(|line| {
        let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        matches!(numbers[..], [first, _, count] if (first..first + count).contains(&NOBODY.into()))
    })
}

fn socket(number: u32) -> PathBuf {
    format!("{SOCKETS}/X{number}").into()
}

fn lock(number: u32) -> PathBuf {
    format!("/tmp/.X{number}-lock").into()
}

/// An Xauthority file with one entry, for any host and any display.
pub fn authority(cookie: &[u8]) -> Vec<u8> {
    const ANY_FAMILY: [u8; 2] = [0xff, 0xff];
    let mut file = ANY_FAMILY.to_vec();
    for field in [&[], &[], COOKIE_NAME, cookie] {
        file.extend((field.len() as u16).to_be_bytes());
        file.extend(field);
    }
    file
}

#[cfg(test)]
mod tests {
    use x11rb::rust_connection::{DefaultStream, RustConnection};

    use super::*;

    #[test]
    #[ignore = "needs Xvfb; tests/run installs it"]
    fn a_display_admits_only_its_own_cookie_and_leaves_nothing_behind() {
        let ((first, _), (second, _)) = (Server::start().unwrap(), Server::start().unwrap());
        let admits = |name: &[u8], cookie: &[u8]| {
            let stream = UnixStream::connect(first.socket()).unwrap();
            let (stream, _) = DefaultStream::from_unix_stream(stream).unwrap();
            RustConnection::connect_to_stream_with_auth_info(stream, 0, name.into(), cookie.into())
                .is_ok()
        };
        assert!(admits(COOKIE_NAME, &first.cookie));
        assert!(!admits(COOKIE_NAME, &second.cookie));
        assert!(!admits(b"", b""));
        let number = first.number;
        drop(first);
        assert!(!socket(number).exists() && !lock(number).exists());
    }
}
