//! Which files a confined program can open. Landlock denies all that no rule allows.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};
use rustix::fs::{Mode, OFlags};

use crate::exec::Confinement;

/// An older kernel applies as much of this version as it knows.
const VERSION: ABI = ABI::V6;

pub(super) const READ: BitFlags<AccessFs> =
    make_bitflags!(AccessFs::{Execute | ReadFile | ReadDir});

/// Not links, pipes or devices, which could lead the runner astray when it reads the folder.
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{WriteFile | RemoveDir | RemoveFile | MakeDir | MakeReg | Refer | Truncate});

pub(super) struct Landlock {
    null: OwnedFd,
    /// The system paths of the last run, and those of them that exist, opened.
    system: (Vec<OsString>, Vec<OwnedFd>),
}

impl Landlock {
    /// Fails, with the reason, if the kernel has no Landlock.
    pub(super) fn new() -> Result<Self, String> {
        let probe = denying_all().map_err(io::Error::other).and_then(descriptor);
        probe.map_err(|cause| cause.to_string())?;
        Ok(Self {
            null: open("/dev/null".as_ref())
                .map_err(|cause| format!("cannot open /dev/null ({cause})"))?,
            system: Default::default(),
        })
    }

    pub(super) fn ruleset(
        &mut self,
        confinement: &Confinement,
        folder: Option<&OsStr>,
        stdin: BorrowedFd,
    ) -> io::Result<OwnedFd> {
        if self.system.0 != confinement.system {
            // A place may be absent or closed to the user, but none may be left out for want of descriptors.
            let is_shortage = |cause: &io::Error| {
                matches!(cause.raw_os_error(), Some(libc::EMFILE | libc::ENFILE))
            };
            self.system = Default::default();
            let places = confinement.system.iter().map(|path| open(path));
            let places = places.filter(|it| it.as_ref().err().is_none_or(is_shortage));
            self.system = (
                confinement.system.clone(),
                places.collect::<io::Result<_>>()?,
            );
        }
        let mut ruleset = denying_all().map_err(io::Error::other)?;
        let mut allow = |place: &OwnedFd, rights| {
            (&mut ruleset)
                .add_rule(PathBeneath::new(place, rights))
                .map(drop)
                .map_err(io::Error::other)
        };
        for place in &self.system.1 {
            allow(place, READ)?;
        }
        for path in &confinement.given {
            allow(&open(path)?, READ)?;
        }
        if let Some(folder) = folder {
            let links = if confinement.may_link {
                AccessFs::MakeSym.into()
            } else {
                BitFlags::EMPTY
            };
            allow(&open(folder)?, READ | WRITE | links)?;
        }
        allow(
            &self.null,
            AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate,
        )?;
        // For `/dev/stdin`. A pipe or a file in memory needs no rule, and can have none.
        let _ = (&mut ruleset).add_rule(PathBeneath::new(stdin, AccessFs::ReadFile));
        descriptor(ruleset)
    }
}

/// Denies all files, and the signals and abstract sockets of other programs.
fn denying_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()
}

fn descriptor(ruleset: RulesetCreated) -> io::Result<OwnedFd> {
    Option::from(ruleset).ok_or_else(|| {
        io::Error::other("Landlock, which needs Linux 5.13, is absent or turned off")
    })
}

fn open(path: &OsStr) -> io::Result<OwnedFd> {
    Ok(rustix::fs::open(
        path,
        OFlags::PATH | OFlags::CLOEXEC,
        Mode::empty(),
    )?)
}
