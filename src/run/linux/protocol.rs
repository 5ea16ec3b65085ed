//! The messages between the grader and a cell's server, on a socket that keeps them apart.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::run::Capabilities;
use crate::run::backend::CellPlan;
use crate::run::sandbox::Features;

/// The first message, to the keeper.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub plan: CellPlan,
    pub is_confined: bool,
    pub features: Features,
    /// JSON cannot hold a `PathBuf` that is not UTF-8.
    pub secrets: Vec<OsString>,
    pub terminal: PathBuf,
    /// Where to make the cell's folder when it cannot have a file system of its own.
    pub scratch: PathBuf,
}

/// The answer, as `Result<Confined, String>`. It carries the cell's folder and, if there are
/// notifications, their descriptor.
#[derive(Serialize, Deserialize)]
pub struct Confined {
    pub capabilities: Capabilities,
    /// The folder's path inside the cell.
    pub folder: PathBuf,
    pub user: Option<u32>,
}

/// Starts a program on the three streams that it carries. Without streams, the server becomes
/// the command instead.
#[derive(Serialize, Deserialize)]
pub struct Start {
    pub command: Vec<String>,
    pub env: Vec<(String, String)>,
    pub folder: String,
}

/// How a run ended. It is plain text, because the warm Python writes it too.
pub struct Exit {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_memory_kb: u64,
    pub left_children: bool,
}

impl Exit {
    pub fn parse(message: &[u8]) -> Option<Self> {
        let text = std::str::from_utf8(message).ok()?.strip_prefix("exit ")?;
        let mut numbers = text.split(' ').map(|word| word.parse::<u64>().ok());
        Some(Self {
            status: ExitStatus::from_raw(numbers.next()??.try_into().ok()?),
            cpu: Duration::from_micros(numbers.next()??),
            peak_memory_kb: numbers.next()??,
            left_children: numbers.next()?? != 0,
        })
    }

    pub fn to_message(&self) -> String {
        let (status, cpu) = (self.status.into_raw(), self.cpu.as_micros());
        let left_children = u8::from(self.left_children);
        format!(
            "exit {status} {cpu} {} {left_children}",
            self.peak_memory_kb
        )
    }
}

const MAX_MESSAGE: usize = 192 * 1024;

pub struct Channel {
    socket: OwnedFd,
    buffer: Vec<u8>,
}

impl From<OwnedFd> for Channel {
    fn from(socket: OwnedFd) -> Self {
        let buffer = vec![0; MAX_MESSAGE];
        Self { socket, buffer }
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Channel {
    /// Our end, and the descriptor of the other.
    pub fn pair() -> io::Result<(Self, OwnedFd)> {
        let (family, kind) = (AddressFamily::UNIX, SocketType::SEQPACKET);
        let (ours, theirs) = rustix::net::socketpair(family, kind, SocketFlags::CLOEXEC, None)?;
        Ok((ours.into(), theirs))
    }

    pub fn send(&self, message: &[u8], descriptors: &[BorrowedFd<'_>]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            rights.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        let parts = [IoSlice::new(message)];
        retry_on_intr(|| rustix::net::sendmsg(self, &parts, &mut rights, SendFlags::NOSIGNAL))?;
        Ok(())
    }

    pub fn send_json(
        &self,
        message: &impl Serialize,
        descriptors: &[BorrowedFd<'_>],
    ) -> io::Result<()> {
        self.send(&serde_json::to_vec(message)?, descriptors)
    }

    /// The message is empty once the other end is gone.
    pub fn receive(&mut self) -> io::Result<(&[u8], Vec<OwnedFd>)> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut rights = RecvAncillaryBuffer::new(&mut space);
        let mut parts = [IoSliceMut::new(&mut self.buffer)];
        let flags = RecvFlags::CMSG_CLOEXEC;
        let received =
            retry_on_intr(|| rustix::net::recvmsg(&self.socket, &mut parts, &mut rights, flags))?;
        let mut descriptors = Vec::new();
        for message in rights.drain() {
            if let RecvAncillaryMessage::ScmRights(more) = message {
                descriptors.extend(more);
            }
        }
        Ok((&self.buffer[..received.bytes], descriptors))
    }

    pub fn receive_json<T: DeserializeOwned>(&mut self) -> io::Result<(T, Vec<OwnedFd>)> {
        match self.receive()? {
            ([], _) => Err(io::Error::other("the cell's process ended")),
            (message, descriptors) => Ok((serde_json::from_slice(message)?, descriptors)),
        }
    }
}
