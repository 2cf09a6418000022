//! The standards, dialects and editions that a source is tried under.

use std::str::FromStr;

use super::template::Template;
use crate::files::has_extension;
use crate::value::BadValue;

/// A standard of C or of C++, as `gcc -std=` names it: `c++14`, `gnu11`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Standard(String);

impl FromStr for Standard {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let name = text.trim().to_lowercase();
        let year = name
            .strip_prefix("gnu")
            .or(name.strip_prefix('c'))
            .map(|it| it.trim_start_matches("++"));
        match year.map(str::as_bytes) {
            Some([b'0'..=b'9', b'0'..=b'9' | b'a'..=b'z']) => Ok(Self(name)),
            _ => Err(BadValue(
                "a standard of C or C++, such as c11, c++14 or gnu++17",
            )),
        }
    }
}

impl Standard {
    /// The compiler's option, if this is a standard of `language`.
    pub(super) fn option_for(&self, language: &str) -> Option<String> {
        let own = if self.0.contains("++") { "cpp" } else { "c" };
        (own == language).then(|| format!("-std={}", self.0))
    }
}

/// The options to try in turn on the file `title` in `language`. The first is the usual one.
pub(super) fn options_to_try(language: &str, title: &str) -> &'static [&'static str] {
    match language {
        // The last of each is for sources that use `linux` or `typeof` as a name.
        "c" => &[
            "-std=gnu17",
            "-std=gnu11",
            "-std=gnu89",
            "-std=gnu2x",
            "-std=c11",
        ],
        "cpp" => &[
            "-std=gnu++20",
            "-std=gnu++17",
            "-std=gnu++14",
            "-std=gnu++11",
            "-std=gnu++98",
            "-std=gnu++2b",
            "-std=c++14",
        ],
        "pascal" if has_extension(title.as_ref(), &["dpr"]) => &["-Mdelphi", "-Mfpc"],
        "pascal" if has_extension(title.as_ref(), &["lpr"]) => &["-Mobjfpc", "-Mfpc"],
        "pascal" => &["-Mfpc", "-Mobjfpc", "-Mdelphi", "-Mtp"],
        "rust" => &[
            "--edition=2021",
            "--edition=2024",
            "--edition=2018",
            "--edition=2015",
        ],
        _ => &[],
    }
}

/// `command` with `option` in place of the one of its kind.
pub(super) fn with_option(command: &Template, option: &str) -> Template {
    let kind = option.split_inclusive(['=', 'M']).next().unwrap_or(option);
    let swap = |word: &String| {
        if word.starts_with(kind) {
            option.to_owned()
        } else {
            word.clone()
        }
    };
    Template(command.0.iter().map(swap).collect())
}
