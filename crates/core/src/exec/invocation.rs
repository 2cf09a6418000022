//! What to run, and within what bounds. Paths are `OsString`s, which travel whatever their bytes.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::value::Mebibytes;

/// One start of one program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invocation {
    pub executable: OsString,
    /// The program's name, then its arguments.
    pub command: Vec<OsString>,
    /// The working folder, if it is not the runner's.
    pub folder: Option<OsString>,
    /// `NAME=value` for each variable to set.
    pub environment: Vec<OsString>,
    /// Whether the runner's other variables are passed on.
    pub inherits_environment: bool,
    /// Its standard error then goes where its standard output does, and it is watched less closely.
    pub is_compiler: bool,
    pub limits: Limits,
    pub confinement: Option<Confinement>,
}

/// The most that a program and its children may use together. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent running or asleep. Waiting for a core, the runner or a partner does not count.
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    /// Standard output.
    pub output: u64,
    /// All files in the working folder together.
    pub files: Option<u64>,
}

impl Limits {
    /// The stack may grow to all of `memory`, and the files to as much as `output`.
    pub fn new(cpu: Duration, wall: Duration, memory: Mebibytes, output: u64) -> Self {
        Self {
            cpu,
            wall,
            memory: memory.bytes(),
            stack: memory.bytes(),
            output,
            files: Some(output),
        }
    }

    pub fn memory_in_mebibytes(self) -> Mebibytes {
        Mebibytes((self.memory >> 20) as u32)
    }
}

/// The files and folders that a confined program can reach. It can also write in its folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Confinement {
    /// To read and execute. Launchers keep these open from one run to the next.
    pub system: Vec<OsString>,
    /// To read, in this run only.
    pub given: Vec<OsString>,
    /// Whether it can make symbolic links in its folder, which the runner then must not follow.
    pub may_link: bool,
}
