//! The messages between the runner and a launcher, one in each packet.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::io::{Errno, retry_on_intr};
use rustix::net::{self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::exec::termination::Usage;

/// The first argument of a launcher.
pub(super) const LAUNCHER_FLAG: &str = "--gridjudge-launcher";

/// The second argument of a launcher that confines all that it starts.
pub(super) const CONFINING: &str = "confining";

/// Standard input, output and error.
const STREAMS: usize = 3;

/// From the runner. `I` is an invocation, or a reference to one.
#[derive(Serialize, Deserialize)]
pub(super) enum Request<I> {
    /// It comes with the program's three streams.
    Run(I, Company),
    /// Kill the program, if it is still running.
    Stop,
    /// The runner is done. A launcher that loses its runner without this cleans up in its place.
    Quit,
}

/// What surrounds one run.
#[derive(Serialize, Deserialize)]
pub(super) struct Company {
    /// Whether the program is the host of a conversation.
    pub(super) is_host: bool,
    /// The launcher of the program that this one talks with. Otherwise the runner reads its output.
    pub(super) partner: Option<i32>,
    /// The runner's scratch folder, if the run has a folder in it.
    pub(super) scratch: Option<OsString>,
}

/// From the launcher, one for each run.
#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Ended(Usage),
    /// With the system's number for the error.
    CannotStart(i32),
    CannotConfine(String),
}

pub(super) fn send(
    socket: impl AsFd,
    message: &impl Serialize,
    streams: &[BorrowedFd],
) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(STREAMS))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !streams.is_empty() {
        control.push(SendAncillaryMessage::ScmRights(streams));
    }
    let packet = [IoSlice::new(&bytes)];
    retry_on_intr(|| net::sendmsg(&socket, &packet, &mut control, SendFlags::NOSIGNAL))?;
    Ok(())
}

/// The next message and the streams that came with it, or `None` if the other side is gone.
pub(super) fn receive<M: DeserializeOwned>(
    socket: impl AsFd,
    buffer: &mut [u8],
) -> io::Result<Option<(M, Vec<OwnedFd>)>> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(STREAMS))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut packet = [IoSliceMut::new(buffer)];
    let flags = RecvFlags::CMSG_CLOEXEC;
    let length = match retry_on_intr(|| net::recvmsg(&socket, &mut packet, &mut control, flags)) {
        Ok(received) if received.bytes > 0 => received.bytes,
        Ok(_) | Err(Errno::CONNRESET) => return Ok(None),
        Err(error) => return Err(error.into()),
    };
    let streams = match control.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(streams)) => streams.collect(),
        _ => Vec::new(),
    };
    let message = postcard::from_bytes(&buffer[..length]).map_err(io::Error::other)?;
    Ok(Some((message, streams)))
}
