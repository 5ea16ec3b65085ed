//! A pseudo-terminal that neither echoes nor changes text, nor acts on control characters.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use rustix::termios::{
    self, InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex,
};

pub const CONTROL_D: u8 = 0x04;

pub struct Pty {
    pub master: OwnedFd,
    pub slave: OwnedFd,
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub path: PathBuf,
}

/// Typing `hand_over` passes on an unfinished line, or else signals the end of input.
pub fn open(hand_over: u8) -> io::Result<Pty> {
    let master = open_end(Path::new("/dev/ptmx"))?;
    rustix::pty::grantpt(&master)?;
    rustix::pty::unlockpt(&master)?;
    let name = rustix::pty::ptsname(&master, Vec::new())?;
    let path = PathBuf::from(OsString::from_vec(name.into_bytes()));
    let slave = open_end(&path)?;

    let mut modes = termios::tcgetattr(&slave)?;
    modes.input_modes = InputModes::IUTF8;
    modes.output_modes = OutputModes::empty();
    modes.local_modes = LocalModes::ICANON;
    modes.special_codes[SpecialCodeIndex::VERASE] = libc::_POSIX_VDISABLE;
    modes.special_codes[SpecialCodeIndex::VKILL] = libc::_POSIX_VDISABLE;
    modes.special_codes[SpecialCodeIndex::VEOF] = hand_over;
    termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;
    Ok(Pty {
        master,
        slave,
        path,
    })
}

pub fn open_end(path: &Path) -> io::Result<OwnedFd> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    Ok(rustix::fs::open(path, flags, Mode::empty())?)
}

/// Whether the program has turned line mode off, to read key by key.
pub fn is_raw(either_end: &OwnedFd) -> io::Result<bool> {
    let modes = termios::tcgetattr(either_end)?;
    Ok(!modes.local_modes.contains(LocalModes::ICANON))
}
