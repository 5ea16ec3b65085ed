//! A cell's terminal, which its programs use one after another.

use std::collections::VecDeque;
use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::termios::{self, OptionalActions, QueueSelector, Termios, Winsize};

use crate::run::pty::{self, CONTROL_D, Pty};

/// Hands over what was typed so far, or signals the end of input if nothing was. It is a byte
/// that UTF-8 never uses, so that every character can be typed.
const HAND_OVER: u8 = 0xff;
/// The terminal would cut a line at 4,095 bytes, so longer ones go in pieces.
const PIECE: usize = 4000;

pub struct Terminal {
    pub master: OwnedFd,
    pub path: PathBuf,
    pub device: u64,
    /// For looking at the input queue.
    slave: OwnedFd,
    modes: Termios,
    pieces: VecDeque<Vec<u8>>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let Pty {
            master,
            slave,
            path,
        } = pty::open(HAND_OVER)?;
        rustix::io::ioctl_fionbio(&master, true)?;
        let modes = termios::tcgetattr(&slave)?;
        Ok(Self {
            device: rustix::fs::fstat(&slave)?.st_rdev,
            master,
            path,
            slave,
            modes,
            pieces: VecDeque::new(),
        })
    }

    /// Undoes all that the last program did to the terminal, and opens it for the next.
    pub fn open_fresh(&mut self) -> io::Result<OwnedFd> {
        self.pieces.clear();
        termios::tcsetattr(&self.slave, OptionalActions::Now, &self.modes)?;
        termios::tcflush(&self.slave, QueueSelector::IOFlush)?;
        termios::tcflush(&self.master, QueueSelector::IOFlush)?;
        let size = Winsize {
            ws_row: 24,
            ws_col: 80,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(&self.slave, size)?;
        pty::open_end(&self.path)
    }

    pub fn is_raw(&self) -> io::Result<bool> {
        pty::is_raw(&self.slave)
    }

    /// Unlike `FIONREAD`, a poll also counts what the kernel has yet to move into the queue.
    pub fn has_unread_input(&self) -> io::Result<bool> {
        let mut slave = [PollFd::new(&self.slave, PollFlags::IN)];
        let now = Timespec::default();
        Ok(rustix::io::retry_on_intr(|| rustix::event::poll(&mut slave, Some(&now)))? > 0)
    }

    pub fn type_line(&mut self, line: &str) -> io::Result<()> {
        let line = [line.as_bytes(), b"\n"].concat();
        self.pieces.extend(line.chunks(PIECE).map(<[u8]>::to_vec));
        self.type_next_piece().map(drop)
    }

    /// Returns whether a line was still being typed.
    pub fn type_next_piece(&mut self) -> io::Result<bool> {
        let Some(mut piece) = self.pieces.pop_front() else {
            return Ok(false);
        };
        if !piece.ends_with(b"\n") && !self.is_raw()? {
            piece.push(HAND_OVER);
        }
        match rustix::io::write(&self.master, &piece) {
            Ok(written) if written == piece.len() => {}
            Ok(written) => self.pieces.push_front(piece.split_off(written)),
            Err(rustix::io::Errno::AGAIN) => self.pieces.push_front(piece),
            Err(error) => return Err(error.into()),
        }
        Ok(true)
    }

    pub fn end_input(&mut self) -> io::Result<()> {
        let key = if self.is_raw()? { CONTROL_D } else { HAND_OVER };
        rustix::io::write(&self.master, &[key])?;
        Ok(())
    }
}
