//! Compilers and their programs on Windows.

use std::ffi::OsString;
use std::fs::File;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::fs::FileExt;
use std::path::{Path, PathBuf};
use std::{env, io};

use windows_sys::Win32::Foundation as codes;
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;

/// That of the file which a compiler is asked to write.
pub const PROGRAM_NAME: &str = "program.exe";

/// For C and C++: no other compiler's libraries, and `printf` and testlib's line ends as on Linux.
pub const C_OPTIONS: &[&str] = &["-static", "-D__USE_MINGW_ANSI_STDIO=1", "-DFOR_LINUX"];

/// Each is a function's name, and a source that wraps it, for a program which mentions it.
pub const STAND_INS: &[(&str, &str)] = &[("system", include_str!("system.c"))];

/// The cause of a crash at an address that the program does not have.
pub(in crate::exec) const BAD_ACCESS: i32 = codes::STATUS_ACCESS_VIOLATION;

/// Where installers put a compiler without adding it to `PATH`: the variable for the folder, and the rest.
const COMPILERS: [(&str, &str); 10] = [
    ("SystemDrive", r"\msys64\ucrt64\bin"),
    ("SystemDrive", r"\msys64\mingw64\bin"),
    ("SystemDrive", r"\mingw64\bin"),
    ("SystemDrive", r"\TDM-GCC-64\bin"),
    ("ProgramFiles", r"\CodeBlocks\MinGW\bin"),
    ("ProgramFiles", r"\RedPanda-Cpp\mingw64\bin"),
    ("ProgramFiles(x86)", r"\Embarcadero\Dev-Cpp\TDM-GCC-64\bin"),
    ("ProgramFiles(x86)", r"\Dev-Cpp\MinGW64\bin"),
    ("ProgramFiles(x86)", r"\Dev-Cpp\MinGW32\bin"),
    ("SystemDrive", r"\MinGW\bin"),
];

pub(in crate::exec) fn crash_name(exception: i32) -> String {
    let name = match exception {
        codes::STATUS_ACCESS_VIOLATION => "access violation",
        codes::STATUS_STACK_OVERFLOW => "stack overflow",
        codes::STATUS_INTEGER_DIVIDE_BY_ZERO => "division by zero",
        codes::STATUS_INTEGER_OVERFLOW => "integer overflow",
        codes::STATUS_ILLEGAL_INSTRUCTION => "illegal instruction",
        codes::STATUS_HEAP_CORRUPTION => "heap corruption",
        codes::STATUS_STACK_BUFFER_OVERRUN => "abort or buffer overrun",
        codes::STATUS_DLL_NOT_FOUND => "a DLL is missing",
        codes::STATUS_NO_MEMORY => "out of memory",
        _ => "exception",
    };
    format!("crashed: {name} ({exception:#010X})")
}

/// Where the user's commands and tools are looked for.
pub(in crate::exec) fn search_path() -> OsString {
    env::join_paths(tool_folders()).unwrap_or_default()
}

/// The `PATH` of a compiler or a build, after its own folder. Libraries are found through it too.
pub fn tool_folders() -> Vec<PathBuf> {
    let usual = COMPILERS.iter().filter_map(|&(variable, rest)| {
        let mut folder = env::var_os(variable)?;
        folder.push(rest);
        Some(PathBuf::from(folder)).filter(|it| it.is_dir())
    });
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .chain(usual)
        .collect()
}

/// What the tool may be called here.
pub fn names_of_tool(name: &str) -> Vec<&str> {
    match name {
        "python3" => vec!["py", "python3", "python"],
        _ => vec![name],
    }
}

/// Whether a file of a tool's name only offers to install it, as the Store's `python` does.
pub fn is_placeholder(tool: &Path) -> bool {
    tool.parent().is_some_and(|it| it.ends_with("WindowsApps"))
}

/// The variables that a program in `folder` needs, when it gets none of the user's.
pub fn clean_variables(folder: &Path) -> Vec<(&'static str, OsString)> {
    let own = ["TEMP", "TMP", "USERPROFILE"].map(|name| (name, folder.into()));
    let needed = [
        "SystemRoot",
        "SystemDrive",
        "ComSpec",
        "PATHEXT",
        "LOCALAPPDATA",
    ];
    needed
        .into_iter()
        .filter_map(|name| Some((name, env::var_os(name)?)))
        .chain(own)
        .collect()
}

/// For each file that a compiler has written. A program's stack is stated in its header, and is mostly 1
/// or 2 MiB. It is raised, whatever the language, so that the memory limit is met first, as on Linux.
pub fn make_runnable(path: &Path) -> io::Result<()> {
    // Places in the PE format: of the header's own place, and from there of its kind and its stack's size.
    const HEADER: u64 = 0x3c;
    const KIND: u64 = 24;
    const STACK: u64 = KIND + 72;
    if !path.ends_with(PROGRAM_NAME) {
        return Ok(());
    }
    let file = File::options().read(true).write(true).open(path)?;
    let read = |at: u64| {
        let mut bytes = [0; 4];
        file.seek_read(&mut bytes, at).map(|_| bytes)
    };
    let header = u64::from(u32::from_le_bytes(read(HEADER)?));
    let stack: u32 = match (&read(header)?, read(header + KIND)?) {
        (b"PE\0\0", [0x0b, 2, ..]) => 1 << 30,
        // A 32-bit program has only 2 GiB of addresses.
        (b"PE\0\0", [0x0b, 1, ..]) => 1 << 28,
        _ => return Ok(()),
    };
    file.seek_write(&stack.to_le_bytes(), header + STACK)
        .map(drop)
}

/// Whether the system refused to start a file for its format.
pub fn is_no_program(error: &io::Error) -> bool {
    let formats = [
        codes::ERROR_BAD_EXE_FORMAT,
        codes::ERROR_EXE_MACHINE_TYPE_MISMATCH,
    ];
    formats
        .iter()
        .any(|&code| error.raw_os_error() == Some(code as i32))
}

/// Windows has nothing like `ulimit`.
pub fn tight_system_limit(_: u64) -> Option<String> {
    None
}

/// The path by which to start a tool. Some builds of GCC cannot link from a folder with a space in its name,
/// so that gets its short name, if the disk keeps those.
#[allow(unsafe_code)]
pub fn spelled_for_start(tool: PathBuf) -> PathBuf {
    let (Some(folder), Some(name)) = (
        tool.parent()
            .filter(|it| it.to_string_lossy().contains(' ')),
        tool.file_name(),
    ) else {
        return tool;
    };
    let (long, mut short): (Vec<u16>, _) = (
        folder.as_os_str().encode_wide().chain([0]).collect(),
        [0; 512],
    );
    // SAFETY: the name ends in NUL, and the length is that of the buffer.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) }
        as usize;
    match short.get(..length) {
        Some(short @ [_, ..]) => Path::new(&OsString::from_wide(short)).join(name),
        _ => tool,
    }
}
