//! What the first bytes of a file say about running it.

/// Whether `start` is how a compiled program begins: ELF, Mach-O or PE.
pub fn starts_as_binary(start: &[u8]) -> bool {
    let marks: [&[u8]; 4] = [
        b"\x7fELF",
        b"\xcf\xfa\xed\xfe",
        b"\xca\xfe\xba\xbe",
        b"MZ\x90\0",
    ];
    marks.iter().any(|mark| start.starts_with(mark))
}

/// What follows `#!` on the first line, if `start` is that of a script. A CRLF leaves its `\r`.
pub fn script_line(start: &[u8]) -> Option<String> {
    let line = start
        .strip_prefix(b"#!")?
        .split(|&byte| byte == b'\n')
        .next()?;
    Some(String::from_utf8_lossy(line).into_owned())
}

/// Whether `start` is that of a script or of a compiled program.
pub fn starts_as_program(start: &[u8]) -> bool {
    script_line(start).is_some() || starts_as_binary(start)
}

/// The interpreter and the options that a script's line names. Windows has none of its folders, so there
/// the interpreter is looked for by its name.
pub fn interpreter_words(line: &str) -> Vec<&str> {
    let words = line
        .split_whitespace()
        .skip_while(|word| word.ends_with("/env") || *word == "-S");
    let mut words: Vec<&str> = words.collect();
    if let Some(first) = words.first_mut().filter(|_| cfg!(windows)) {
        *first = first.rsplit('/').next().unwrap_or(first);
    }
    words
}

/// Why the system would not find the interpreter of the script that begins with `start`, for all that it is installed.
pub fn script_fault(start: &[u8]) -> Option<&'static str> {
    let line = script_line(start)?;
    let last_word = line.rsplit(' ').next()?;
    (last_word.ends_with('\r') && !last_word.starts_with('-')).then_some(
        "its #! line has a Windows line end (CRLF), so its interpreter is not found; save it with LF line ends, or give it with --solution",
    )
}

/// The memory that a 64-bit little-endian ELF file asks for when it is loaded, from its first 4 KiB.
pub fn static_size(start: &[u8]) -> Option<u64> {
    const LOAD: u64 = 1;
    start.strip_prefix(b"\x7fELF\x02\x01")?;
    let number = |at: u64, length: usize| {
        let bytes = start.get(usize::try_from(at).ok()?..)?.get(..length)?;
        Some(
            bytes
                .iter()
                .rfold(0, |number, &byte| number << 8 | u64::from(byte)),
        )
    };
    let (table, entry_size, entries) = (number(32, 4)?, number(54, 2)?, number(56, 2)?);
    let segments = (0..entries).map(|index| table + index * entry_size);
    let loaded = segments.filter(|&at| number(at, 4) == Some(LOAD));
    Some(
        loaded
            .filter_map(|at| number(at + 40, 8))
            .fold(0, u64::saturating_add),
    )
}
