//! The runner: keeps idle launchers for reuse, and gives each one program at a time.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard};

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::net::{self, AddressFamily, SocketFlags, SocketType};
use rustix::process::{Pid, Signal, kill_process};

use super::protocol::{self, CONFINING, Company, LAUNCHER_FLAG, Request};
use super::{Process, procfs};
use crate::exec::{Invocation, Launcher};
use crate::files::{Data, Scratch};
use crate::interrupt::Hold;
use crate::parallel::locked;

/// A program's part in a conversation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Alone,
    Host,
    /// With the launcher of the host.
    Guest(Option<Pid>),
}

/// Starts programs, from any number of threads.
pub struct Runner {
    launcher: Option<Launcher>,
    idle: Mutex<Vec<LauncherProcess>>,
    scratch: Arc<Scratch>,
}

impl Runner {
    pub fn new(launcher: Option<Launcher>, scratch: Arc<Scratch>) -> Self {
        Self {
            launcher,
            idle: Mutex::default(),
            scratch,
        }
    }

    /// Starts a program, whose standard output can then be read from the process.
    pub fn start(&self, invocation: &Invocation, input: &Data) -> io::Result<Process<'_>> {
        // The input is a file, as on real judges, so a program that never reads it blocks nobody.
        let stdin = match input.place() {
            Ok(bytes) => {
                let file = File::from(memfd_create("case", MemfdFlags::CLOEXEC)?);
                file.write_all_at(bytes, 0).map(|()| file)?
            }
            Err(path) => File::open(path)?,
        };
        let (output, stdout) = io::pipe()?;
        let mut process = self.start_on(invocation, stdin.as_fd(), stdout.as_fd(), Role::Alone)?;
        process.read_from(output);
        Ok(process)
    }

    pub(super) fn start_on(
        &self,
        invocation: &Invocation,
        stdin: BorrowedFd,
        stdout: BorrowedFd,
        role: Role,
    ) -> io::Result<Process<'_>> {
        let launcher = self.take(invocation.confinement.is_some())?;
        let (errors, stderr) = io::pipe()?;
        let stderr = if invocation.is_compiler {
            stdout
        } else {
            stderr.as_fd()
        };
        let scratch = invocation.folder.as_ref().map(|_| self.scratch.path());
        let company = Company {
            is_host: role == Role::Host,
            partner: match role {
                Role::Guest(host) => host.map(|pid| pid.as_raw_nonzero().get()),
                _ => None,
            },
            scratch: scratch.transpose()?.map(Into::into),
        };
        let request = Request::Run(invocation, company);
        protocol::send(&launcher.socket, &request, &[stdin, stdout, stderr])?;
        Ok(Process::new(
            self,
            launcher,
            errors,
            invocation.limits.output,
        ))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<LauncherProcess>> {
        locked(&self.idle)
    }

    fn take(&self, confines: bool) -> io::Result<LauncherProcess> {
        let mut idle = self.idle();
        if let Some(index) = idle.iter().rposition(|idle| idle.confines == confines) {
            return Ok(idle.swap_remove(index));
        }
        drop(idle);
        let no_launcher = || io::Error::other("running programs needs a `Launcher` in the `Flags`");
        LauncherProcess::start(self.launcher.as_ref().ok_or_else(no_launcher)?, confines)
    }

    pub(super) fn give_back(&self, launcher: LauncherProcess) {
        self.idle().push(launcher);
    }
}

/// A running launcher. Dropping this ends it, and waits until its program is gone.
pub(super) struct LauncherProcess {
    pub(super) socket: OwnedFd,
    child: Child,
    confines: bool,
    _hold: Hold,
}

impl LauncherProcess {
    fn start(launcher: &Launcher, confines: bool) -> io::Result<Self> {
        let (socket, theirs) = net::socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        let mut command = Command::new(&launcher.0);
        command.arg0("gridjudge").arg(LAUNCHER_FLAG);
        command.args(confines.then_some(CONFINING));
        command
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(Self {
            _hold: Hold::new()?,
            socket,
            child: command.spawn()?,
            confines,
        })
    }

    pub(super) fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }
}

impl Drop for LauncherProcess {
    fn drop(&mut self) {
        let _ = protocol::send(&self.socket, &Request::<()>::Quit, &[]);
        let session = self.pid();
        // A launcher that was killed took only the program with it, not the program's children.
        if self.child.wait().is_ok_and(|end| end.signal().is_some()) {
            let left = procfs::all().filter(|stat| stat.session == Some(session));
            left.for_each(|stat| _ = kill_process(stat.pid, Signal::KILL));
        }
    }
}
