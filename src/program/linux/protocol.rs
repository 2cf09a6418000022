//! The messages between the runner and a launcher: a few numbers each, in one packet.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::io::{Errno, retry_on_intr};
use rustix::net::{self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
use rustix::process::Pid;

use crate::program::Limits;
use crate::program::run::Usage;
use crate::settings::{Mebibytes, Seconds};

/// The first argument of a launcher. The program and its arguments follow.
pub(super) const LAUNCHER_FLAG: &str = "--gridjudge-launcher";

const WORDS: usize = 5;
const STREAMS: usize = 3;

pub(super) enum Message {
    /// Run the program with these as its standard input, output and error.
    Run(Limits, [OwnedFd; STREAMS]),
    /// Kill the program, if it is still running.
    Stop,
    /// The program runs, as the leader of this process group.
    Started(Pid),
    Ended(Usage),
    CannotStart(io::Error),
}

impl Message {
    pub(super) fn send(self, socket: impl AsFd) -> io::Result<()> {
        let nanos = |time: Duration| time.as_nanos() as u64;
        let (words, streams): ([u64; WORDS], Vec<BorrowedFd>) = match &self {
            Self::Run(
                Limits {
                    cpu,
                    memory,
                    output,
                },
                streams,
            ) => (
                [0, nanos(cpu.0), memory.0.into(), output.0.into(), 0],
                streams.iter().map(AsFd::as_fd).collect(),
            ),
            Self::Stop => ([1, 0, 0, 0, 0], Vec::new()),
            Self::Ended(Usage {
                cpu,
                wall,
                memory_kb,
                status,
            }) => (
                [
                    2,
                    nanos(*cpu),
                    nanos(*wall),
                    *memory_kb,
                    status.into_raw() as u64,
                ],
                Vec::new(),
            ),
            Self::CannotStart(error) => {
                let code = error.raw_os_error().unwrap_or(libc::EINVAL);
                ([3, code as u64, 0, 0, 0], Vec::new())
            }
            Self::Started(group) => {
                let group = group.as_raw_nonzero().get();
                ([4, group as u64, 0, 0, 0], Vec::new())
            }
        };
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(STREAMS))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !streams.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(&streams));
        }
        let bytes = words.map(u64::to_ne_bytes);
        let packet = [IoSlice::new(bytes.as_flattened())];
        retry_on_intr(|| net::sendmsg(&socket, &packet, &mut control, SendFlags::NOSIGNAL))?;
        Ok(())
    }

    /// The next message, or `None` if the other side is gone.
    pub(super) fn receive(socket: impl AsFd) -> io::Result<Option<Self>> {
        let mut bytes = [[0; 8]; WORDS];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(STREAMS))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut packet = [IoSliceMut::new(bytes.as_flattened_mut())];
        match retry_on_intr(|| {
            net::recvmsg(&socket, &mut packet, &mut control, RecvFlags::CMSG_CLOEXEC)
        }) {
            Ok(received) if received.bytes > 0 => {}
            Ok(_) | Err(Errno::CONNRESET) => return Ok(None),
            Err(error) => return Err(error.into()),
        }
        let streams: Vec<OwnedFd> = match control.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(streams)) => streams.collect(),
            _ => Vec::new(),
        };
        Ok(Some(
            match (bytes.map(u64::from_ne_bytes), streams.try_into()) {
                ([0, cpu, memory, output, _], Ok(streams)) => {
                    let cpu = Seconds(Duration::from_nanos(cpu));
                    let [memory, output] = [memory, output].map(|size| Mebibytes(size as u32));
                    Self::Run(
                        Limits {
                            cpu,
                            memory,
                            output,
                        },
                        streams,
                    )
                }
                ([1, ..], _) => Self::Stop,
                ([2, cpu, wall, memory_kb, status], _) => Self::Ended(Usage {
                    cpu: Duration::from_nanos(cpu),
                    wall: Duration::from_nanos(wall),
                    memory_kb,
                    status: ExitStatus::from_raw(status as i32),
                }),
                ([3, code, ..], _) => Self::CannotStart(io::Error::from_raw_os_error(code as i32)),
                ([4, group, ..], _) => {
                    Self::Started(Pid::from_raw(group as i32).ok_or(io::ErrorKind::InvalidData)?)
                }
                _ => return Err(io::ErrorKind::InvalidData.into()),
            },
        ))
    }
}
