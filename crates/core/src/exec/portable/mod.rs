//! Running a program on macOS or Windows, unconfined.
//!
//! A `Job` is a program with all its children, and is all that the two systems do differently. One
//! thread [watches](watch) each job, and two read its streams for its [`Process`].

mod conversation;
#[cfg_attr(unix, path = "posix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[allow(unsafe_code)]
mod job;
mod process;
mod watch;

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use super::{Invocation, Launcher, cannot_confine};
use crate::files::{Data, Scratch};
use crate::parallel::locked;
use job::Job;
use process::Process;
use watch::Watcher;

/// Nothing is confined, so nothing needs to be allowed.
pub const READABLE: &[&str] = &[];

/// macOS makes a pipe and closes it to children in two steps, so no child may start between them.
static STARTING: Mutex<()> = Mutex::new(());

/// There is no launcher here.
pub(super) fn serve_if_asked() {}

/// Starts programs, from any number of threads.
pub struct Runner {
    scratch: Arc<Scratch>,
}

impl Runner {
    pub fn new(_: Option<Launcher>, scratch: Arc<Scratch>) -> Self {
        Self { scratch }
    }

    /// Starts a program, whose standard output can then be read from the process.
    pub fn start(&self, invocation: &Invocation, input: &Data) -> io::Result<Process> {
        // The input is a file, as on real judges, so a program that never reads it blocks nobody.
        let stdin = match input.place() {
            Ok(bytes) => {
                let mut file = tempfile::tempfile_in(self.scratch.path()?)?;
                file.write_all(bytes)
                    .and_then(|()| file.rewind())
                    .map(|()| file)?
            }
            Err(path) => File::open(path)?,
        };
        let (output, stdout) = pipe()?;
        let mut process = start_on(invocation, stdin.into(), stdout, None)?;
        process.read_from(output)?;
        Ok(process)
    }
}

fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let _alone = locked(&STARTING);
    io::pipe()
}

/// The time that `partner` works does not count as this one's waiting.
fn start_on(
    invocation: &Invocation,
    stdin: Stdio,
    stdout: PipeWriter,
    partner: Option<&Process>,
) -> io::Result<Process> {
    if invocation.confinement.is_some() {
        return Err(cannot_confine("only Linux has the means"));
    }
    let (errors, stderr) = pipe()?;
    let stderr = if invocation.is_compiler {
        stdout.try_clone()?
    } else {
        stderr
    };
    let mut command = command(invocation);
    command.stdin(stdin).stdout(stdout).stderr(stderr);
    let job = {
        let _alone = locked(&STARTING);
        Job::start(command, invocation)?
    };
    let watcher = Watcher::start(job, invocation, partner.map(|it| &it.watcher))?;
    Process::new(watcher, errors, invocation.limits.output)
}

fn command(invocation: &Invocation) -> Command {
    let folder = invocation.folder.as_deref().map(Path::new);
    let mut command = Command::new(folder.unwrap_or(Path::new("")).join(&invocation.executable));
    command.args(&invocation.command[1..]);
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    if !invocation.inherits_environment {
        command.env_clear();
    }
    for variable in &invocation.environment {
        command.envs(variable.to_string_lossy().split_once('='));
    }
    command
}
