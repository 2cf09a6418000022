//! Runs programs: one [`Invocation`] gives one [`Termination`]. Nothing here knows a verdict, and
//! nothing outside knows one system from another.
//!
//! | Part | Job |
//! |---|---|
//! | `linux` | The back end that confines |
//! | `portable` | The back ends for macOS and Windows, and what they share |
//! | [`system`] | Links, owners, signals and the places of tools |
//! | [`formats`] | What an executable file's first bytes say |

mod folder_size;
pub mod formats;
mod invocation;
mod line_ends;
#[cfg(all(target_os = "linux", not(feature = "posix-back-end")))]
mod linux;
#[cfg(not(all(target_os = "linux", not(feature = "posix-back-end"))))]
mod portable;
pub mod system;
mod termination;
mod watching;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::{env, io};

#[cfg(all(target_os = "linux", not(feature = "posix-back-end")))]
use linux as back_end;
#[cfg(not(all(target_os = "linux", not(feature = "posix-back-end"))))]
use portable as back_end;

pub use back_end::{READABLE, Runner};
pub use invocation::{Confinement, Invocation, Limits};
pub use line_ends::restore_line_ends;
pub use system::tight_system_limit;
pub(crate) use termination::Conversation;
pub use termination::{EXCERPT, Limit, Speaker, Status, Termination};

/// An executable that can act as the small helper process that starts an outside program. Only Linux
/// needs one; elsewhere it is not started.
#[derive(Clone, Debug)]
pub struct Launcher(#[allow(dead_code, reason = "only one back end reads it")] PathBuf);

impl Launcher {
    /// Uses the running executable. Call this first in `main`: if the process was started as a
    /// launcher, it does that job and never returns.
    pub fn this_executable() -> Self {
        back_end::serve_if_asked();
        Self("/proc/self/exe".into())
    }

    /// Uses the `gridjudge` binary at `path`, which must be of this library's version.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }
}

/// Whether the user's environment asks for what `--unconfined` does.
pub fn is_confinement_off() -> bool {
    env::var_os("GRIDJUDGE_UNCONFINED").is_some_and(|it| it == "1")
}

fn cannot_confine(reason: &str) -> io::Error {
    let advice = "if you trust the code, give --unconfined or set GRIDJUDGE_UNCONFINED=1";
    io::Error::new(
        io::ErrorKind::Unsupported,
        format!("this system cannot confine it: {reason}; {advice}"),
    )
}

/// The files that a command's first word may name, in the order in which a shell tries them.
pub fn locate(name: &OsStr) -> Vec<PathBuf> {
    if name.to_string_lossy().contains(std::path::is_separator) {
        let with_suffix =
            PathBuf::from([name, env::consts::EXE_SUFFIX.as_ref()].join(OsStr::new("")));
        return vec![if with_suffix.is_file() {
            with_suffix
        } else {
            name.into()
        }];
    }
    which::which_in_all(name, Some(system::search_path()), ".")
        .into_iter()
        .flatten()
        .collect()
}
