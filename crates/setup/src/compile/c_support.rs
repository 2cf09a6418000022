//! What a build of C or C++ gets besides its command: options, and stand-ins for what a system lacks.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::bundle::Bundle;
use super::error::BuildError;
use super::stored::{self, DEPENDENCIES, TEMPORARY};
use crate::exec::system;
use crate::files::WorkFolder;

/// They list the headers that were read, and ask for the warnings that can explain a failure.
const OPTIONS: [&str; 5] = ["-MD", "-MF", DEPENDENCIES, "-Wreturn-type", "-Wformat"];

/// glibc's own `tmpfile` ignores `TMPDIR`, and a confined program cannot write in `/tmp`.
const TMPFILE: &str = include_str!("tmpfile.c");

/// For a compiler that has no `bits/stdc++.h`, as Apple's has not.
const ALL_HEADERS: &str = include_str!("all_headers.hpp");

/// Adds to the command `words`, and writes the files that it then names into `folder`.
pub(super) fn add(
    words: &mut Vec<OsString>,
    bundle: &Bundle,
    folder: &WorkFolder,
    is_confined: bool,
) -> Result<(), BuildError> {
    words.extend(OPTIONS.iter().chain(system::C_OPTIONS).map(Into::into));
    let mentions = |word: &str| {
        let mut files = bundle.files.iter().chain(&bundle.extras);
        files.any(|file| memchr::memmem::find(&file.bytes, word.as_bytes()).is_some())
    };
    // An author's own `math.h` must not stand in for the system's `<math.h>`.
    let beside = Path::new(".").join(bundle.files[0].name.parent().unwrap_or("".as_ref()));
    words.extend(["-iquote", ".", "-idirafter", ".", "-idirafter"].map(Into::into));
    words.push(beside.into());
    // Before GCC 10, several sources in C could each define one variable, as by a shared header.
    if bundle.language.dialect.name == "c" && bundle.files[1..].iter().any(|it| it.is_unit) {
        words.push("-fcommon".into());
    }
    // g++ takes a source in C for C++, which is wrong where the program calls it as C.
    if bundle.language.dialect.name == "cpp" && mentions("extern \"C\"") {
        let as_c = |word: OsString| match Path::new(&word).extension().is_some_and(|it| it == "c") {
            true => vec!["-xc".into(), word, "-xnone".into()],
            false => vec![word],
        };
        *words = words.drain(..).flat_map(as_c).collect();
    }
    if mentions("stdc++.h") {
        stored::write(
            &folder.join(TEMPORARY).join("bits/stdc++.h"),
            ALL_HEADERS.as_bytes(),
        )?;
        // The compiler's own comes first.
        words.extend(["-idirafter", TEMPORARY].map(Into::into));
    }
    let wrapping = system::STAND_INS
        .iter()
        .map(|&(name, source)| (name, source, Some(format!("-Wl,--wrap={name}"))));
    let stand_ins = wrapping.chain(is_confined.then_some(("tmpfile", TMPFILE, None)));
    for (name, source, option) in stand_ins.filter(|(name, ..)| mentions(name)) {
        let file = format!("{TEMPORARY}/{name}.c");
        fs::write(folder.join(&file), source)?;
        // It goes first, since the list of headers is that of the last source.
        words.splice(1..1, [file].into_iter().chain(option).map(Into::into));
    }
    Ok(())
}
