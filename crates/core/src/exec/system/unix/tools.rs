//! Compilers and their programs on Linux and macOS.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io};

/// That of the file which a compiler is asked to write.
pub const PROGRAM_NAME: &str = "program";

/// For C and C++. macOS takes a stack above 64 MiB only from the program's file, and at most 512 MiB.
pub const C_OPTIONS: &[&str] = if cfg!(target_os = "macos") {
    &["-Wl,-stack_size,0x20000000"]
} else {
    &[]
};

/// Each is a function's name, and a source that wraps it, for a program which mentions it.
pub const STAND_INS: &[(&str, &str)] = &[];

/// The cause of a crash at an address that the program does not have.
pub(in crate::exec) const BAD_ACCESS: i32 = libc::SIGSEGV;

pub(in crate::exec) fn crash_name(signal: i32) -> String {
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("killed by signal {signal} ({name})"),
        None => format!("killed by signal {signal}"),
    }
}

/// Where the user's commands and tools are looked for.
pub(in crate::exec) fn search_path() -> OsString {
    env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into())
}

/// The `PATH` of a compiler or a build, after its own folder.
pub fn tool_folders() -> Vec<PathBuf> {
    let homebrew = cfg!(target_os = "macos").then_some("/opt/homebrew/bin");
    homebrew
        .into_iter()
        .chain(["/usr/local/bin", "/usr/bin", "/bin"])
        .map(Into::into)
        .collect()
}

/// What the tool may be called here.
pub fn names_of_tool(name: &str) -> Vec<&str> {
    vec![name]
}

/// Whether a file of a tool's name only offers to install it.
pub fn is_placeholder(_: &Path) -> bool {
    false
}

/// The variables that a program in `folder` needs, when it gets none of the user's.
pub fn clean_variables(folder: &Path) -> Vec<(&'static str, OsString)> {
    vec![("HOME", folder.into()), ("TMPDIR", folder.into())]
}

/// For each file that a compiler has written.
pub fn make_runnable(path: &Path) -> io::Result<()> {
    super::make_executable(path)
}

/// Whether the system refused to start a file for its format.
pub fn is_no_program(error: &io::Error) -> bool {
    error.raw_os_error() == Some(libc::ENOEXEC)
}

/// A limit of the system's, as `ulimit` sets them, under which a right program or its compiler may
/// fail. `file_bytes` is how much it is allowed to write.
pub fn tight_system_limit(file_bytes: u64) -> Option<String> {
    use rustix::process::{Resource, getrlimit};
    /// Java, Go and the sanitizers reserve far more addresses than they use.
    const AMPLE_ADDRESSES: u64 = 64 << 30;
    let needs = [
        (
            Resource::As,
            AMPLE_ADDRESSES,
            "virtual memory (ulimit -v)",
            1024,
            " KiB",
        ),
        (
            Resource::Data,
            AMPLE_ADDRESSES,
            "data (ulimit -d)",
            1024,
            " KiB",
        ),
        (
            Resource::Fsize,
            file_bytes,
            "the size of files (ulimit -f)",
            1024,
            " KiB",
        ),
        (Resource::Nofile, 256, "open files (ulimit -n)", 1, ""),
        (Resource::Nproc, 1000, "processes (ulimit -u)", 1, ""),
    ];
    needs
        .into_iter()
        .find_map(|(resource, ample, what, scale, unit)| {
            let limit = getrlimit(resource).current.filter(|&limit| limit < ample)?;
            Some(format!(
                "the system limits {what} to {}{unit}",
                limit / scale
            ))
        })
}

/// The path by which to start a tool.
pub fn spelled_for_start(tool: PathBuf) -> PathBuf {
    tool
}
