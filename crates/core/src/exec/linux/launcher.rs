//! The launcher: starts the programs that the runner asks for, and kills what they leave behind.

use std::ffi::{CString, OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;
use std::{env, process};

use rustix::process::{Pid, Resource, Rlimit, getpid, getrlimit, setrlimit};

use super::landlock::Landlock;
use super::protocol::{self, CONFINING, Company, LAUNCHER_FLAG, Reply, Request};
use super::seccomp::Supervisor;
use super::sys::{self, Pass, Spawn};
use super::wait_for;
use super::watch::{Audience, Watch};
use crate::exec::Invocation;
use crate::exec::termination::Usage;
use crate::files::remove_tree;

/// More than the kernel lets one packet hold. Only the pages that are written to are resident.
const LONGEST_REQUEST: usize = 1 << 20;

/// If this process was started as a launcher, serves until the runner is gone, and exits.
pub(in crate::exec) fn serve_if_asked() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == LAUNCHER_FLAG) {
        let confines = arguments.next().is_some_and(|second| second == CONFINING);
        let served = serve(io::stdin().as_fd(), confines);
        process::exit(if served.is_ok() { 0 } else { 2 });
    }
}

fn serve(socket: BorrowedFd, confines: bool) -> io::Result<()> {
    let mut server = Server::new(socket, confines)?;
    sys::shed_pages();
    let mut buffer = vec![0; LONGEST_REQUEST];
    let mut scratch: Option<OsString> = None;
    while let Some((request, streams)) = protocol::receive(socket, &mut buffer)? {
        match (request, streams.try_into()) {
            (Request::Run(invocation, company), Ok(streams)) => {
                let reply = server.run(&invocation, &company, streams);
                scratch = company.scratch.or(scratch);
                let _ = protocol::send(socket, &reply, &[]);
            }
            (Request::Stop, _) => {}
            _ => return Ok(()),
        }
    }
    scratch
        .iter()
        .for_each(|folder| remove_tree(folder.as_ref()));
    Ok(())
}

struct Server<'a> {
    socket: BorrowedFd<'a>,
    /// Can be read whenever a child has ended.
    child_signals: File,
    /// `NAME=value` for each of the runner's variables.
    environment: Vec<CString>,
    /// The largest stack to ask for. glibc gives each thread as much, and the kernel refuses a
    /// mapping larger than the machine.
    largest_stack: u64,
    pass: Pass,
    /// For a confining launcher: its Landlock and seccomp state, or why the system lacks them.
    confiner: Option<Result<(Landlock, Supervisor), String>>,
}

impl<'a> Server<'a> {
    fn new(socket: BorrowedFd<'a>, confines: bool) -> io::Result<Self> {
        // Only the end of the runner ends a launcher: not a signal that was meant for both.
        let _ = rustix::process::setsid();
        let child_signals = sys::block_signals()?.into();
        rustix::process::set_child_subreaper(Some(getpid()))?;
        // Only root can lift a hard limit. Programs inherit both of these.
        let lifted = Rlimit {
            maximum: None,
            ..getrlimit(Resource::Stack)
        };
        let _ = setrlimit(Resource::Stack, lifted);
        let no_cores = Rlimit {
            current: Some(0),
            maximum: Some(0),
        };
        setrlimit(Resource::Core, no_cores)?;

        let variables = env::vars_os().map(|(name, value)| [name, value].join(OsStr::new("=")));
        let machine = rustix::system::sysinfo();
        let pass = Pass::new()?;
        let confiner = || Ok((Landlock::new()?, Supervisor::install(pass)?));
        Ok(Self {
            socket,
            child_signals,
            environment: variables.flat_map(|variable| c_string(&variable)).collect(),
            largest_stack: machine.totalram as u64 * u64::from(machine.mem_unit) / 2,
            pass,
            confiner: confines.then(confiner),
        })
    }

    fn run(&mut self, invocation: &Invocation, company: &Company, streams: [OwnedFd; 3]) -> Reply {
        if let Some(Err(reason)) = &self.confiner {
            return Reply::CannotConfine(reason.clone());
        }
        match self.start_and_watch(invocation, company, streams) {
            Ok(usage) => Reply::Ended(usage),
            Err(error) => Reply::CannotStart(error.raw_os_error().unwrap_or(libc::EINVAL)),
        }
    }

    fn start_and_watch(
        &mut self,
        invocation: &Invocation,
        company: &Company,
        streams: [OwnedFd; 3],
    ) -> io::Result<Usage> {
        let wanted = invocation.limits.stack.min(self.largest_stack);
        let stack_cap = getrlimit(Resource::Stack)
            .maximum
            .filter(|&cap| cap < wanted);
        let leader = self.start(
            invocation,
            streams.each_ref().map(AsFd::as_fd),
            stack_cap.unwrap_or(wanted),
        )?;

        // A copy of a conversation's pipe would keep the other program from seeing its end.
        let [_, stdout, stderr] = streams;
        let stdout = (!company.is_host).then_some(stdout);
        let audience = match company.partner.and_then(Pid::from_raw) {
            Some(partner) => Audience::Partner(partner, stderr.as_fd()),
            None => {
                Audience::Runner([stdout.as_ref().unwrap_or(&stderr), &stderr].map(AsFd::as_fd))
            }
        };
        let mut watch = Watch::new(leader, invocation, audience);
        let watched = self.watch(&mut watch);
        watch.family.finish(self.pass);
        watch.add_up_files();
        watched.map(|()| Usage {
            status: watch.family.status.unwrap_or_default(),
            exceeded: watch.exceeded(),
            cpu: watch.family.cpu,
            is_by_clock: false,
            memory_kb: Some(watch.family.memory_kb),
            stack_cap,
        })
    }

    fn start(
        &mut self,
        invocation: &Invocation,
        streams: [BorrowedFd; 3],
        stack: u64,
    ) -> io::Result<Pid> {
        let all = |words: &[OsString]| {
            words
                .iter()
                .map(|word| c_string(word))
                .collect::<io::Result<Vec<_>>>()
        };
        let (command, own) = (all(&invocation.command)?, all(&invocation.environment)?);
        let name = |variable: &CString| variable.as_bytes().iter().position(|&byte| byte == b'=');
        let is_passed_on = |variable: &&CString| {
            let prefix = &variable.as_bytes()[..name(variable).map_or(0, |end| end + 1)];
            invocation.inherits_environment
                && !own.iter().any(|own| own.as_bytes().starts_with(prefix))
        };
        let ruleset = match (&mut self.confiner, &invocation.confinement) {
            (Some(Ok((landlock, supervisor))), Some(confinement)) => {
                supervisor.begin();
                Some(landlock.ruleset(confinement, invocation.folder.as_deref(), streams[0])?)
            }
            _ => None,
        };
        let spawn = Spawn {
            executable: &c_string(&invocation.executable)?,
            command: command.iter().collect(),
            environment: self
                .environment
                .iter()
                .filter(is_passed_on)
                .chain(&own)
                .collect(),
            folder: invocation.folder.as_deref().map(c_string).transpose()?,
            streams,
            stack,
            // One byte more can be written, so that the excess shows even if the signal is ignored.
            file_size: invocation.limits.files.map(|limit| limit + 1),
            ruleset: ruleset.as_ref().map(AsFd::as_fd),
        };
        // A fresh build is busy for a moment if the runner forked while it was writing it.
        for _ in 0..200 {
            match spawn.start(self.pass) {
                Err(error) if error.raw_os_error() == Some(libc::ETXTBSY) => {
                    std::thread::sleep(Duration::from_millis(5));
                }
                started => return started,
            }
        }
        spawn.start(self.pass)
    }

    /// Returns when the program has exited or has to be killed.
    fn watch(&mut self, watch: &mut Watch) -> io::Result<()> {
        let mut supervisor = self.confiner.iter_mut().flatten().map(|(_, it)| it).next();
        while watch.family.status.is_none() && watch.exceeded().is_none() {
            let asking = supervisor.as_ref().map(|supervisor| supervisor.listener());
            let sources = [Some(self.socket), Some(self.child_signals.as_fd()), asking];
            let [told_to_stop, signalled, asked] = wait_for(sources, watch.until_next_look())?;
            if told_to_stop {
                break;
            }
            if signalled {
                let _ = self
                    .child_signals
                    .read(&mut [0; size_of::<libc::signalfd_siginfo>()])?;
                watch.family.reap();
            }
            if let Some(supervisor) = supervisor.as_mut().filter(|_| asked) {
                supervisor.answer(watch.family.leader);
                watch.has_asked = true;
            }
            if watch.family.status.is_none() && watch.until_next_look().is_zero() {
                watch.look();
            }
        }
        Ok(())
    }
}

fn c_string(word: &OsStr) -> io::Result<CString> {
    Ok(CString::new(word.as_bytes())?)
}
