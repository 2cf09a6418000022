//! Commands with placeholders such as `{source}`. No shell is involved, so names stay text.

use std::ffi::OsString;

use serde::de::{Deserialize, Deserializer, Error};

const PLACEHOLDERS: [&str; 7] = [
    "source", "sources", "exe", "folder", "main", "memory", "heap",
];

/// The words of a command. In settings it is a list, or one string that is split as by a shell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Template(pub(super) Vec<String>);

/// What the placeholders stand for.
#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    pub(super) source: OsString,
    pub(super) sources: Vec<OsString>,
    pub(super) exe: OsString,
    pub(super) folder: OsString,
    pub(super) main: String,
}

impl Template {
    pub(super) fn of(command: &str) -> Self {
        Self(command.split_whitespace().map(str::to_owned).collect())
    }

    /// The first word, if it names a tool and not a file of the build.
    pub(super) fn tool(&self) -> Option<&str> {
        let first = self.0.first()?;
        (!first.contains('{') && !first.starts_with("./")).then_some(first)
    }

    /// The tool and its options, without the files that it reads and writes.
    pub(super) fn without_files(&self) -> impl Iterator<Item = &str> {
        let words = self.0.iter().map(String::as_str);
        words.filter(|&word| !word.contains('{') && word != "-o")
    }

    /// `memory` is the limit in MiB. `{heap}` leaves a fifth of it to the runtime.
    pub(super) fn fill(&self, values: &Values, memory: u64) -> Vec<OsString> {
        let fill = |word: &String| {
            let (mut filled, mut rest) = (OsString::new(), word.as_str());
            while let Some((before, name, after)) = next_placeholder(rest) {
                filled.push(before);
                match name {
                    "source" => filled.push(&values.source),
                    "sources" => filled.push(values.sources.join(" ".as_ref())),
                    "exe" => filled.push(&values.exe),
                    "folder" => filled.push(&values.folder),
                    "main" => filled.push(&values.main),
                    "memory" => filled.push(memory.to_string()),
                    _ => filled.push((memory - memory / 5).to_string()),
                }
                rest = after;
            }
            filled.push(rest);
            filled
        };
        let words = self.0.iter().flat_map(|word| match word.as_str() {
            "{sources}" => values.sources.clone(),
            _ => vec![fill(word)],
        });
        words.collect()
    }
}

/// The text before the first `{word}`, the word, and the text after it. `${word}` is a shell's.
fn next_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices('{').find_map(|(start, _)| {
        let (name, after) = text[start + 1..].split_once('}')?;
        let is_word = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
        (is_word && !text[..start].ends_with('$')).then_some((&text[..start], name, after))
    })
}

impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(untagged, expecting = "a command, as a string or a list of words")]
        enum Written {
            Line(String),
            Words(Vec<String>),
        }
        let words = match Written::deserialize(deserializer)? {
            Written::Words(words) => words,
            Written::Line(line) => {
                shlex::split(&line).ok_or_else(|| D::Error::custom("a quote is not closed"))?
            }
        };
        for word in &words {
            let mut rest = word.as_str();
            while let Some((_, name, after)) = next_placeholder(rest) {
                if !PLACEHOLDERS.contains(&name) {
                    let known = PLACEHOLDERS.map(|name| format!("{{{name}}}")).join(", ");
                    return Err(D::Error::custom(format!(
                        "{{{name}}} is not one of {known}"
                    )));
                }
                rest = after;
            }
        }
        Ok(Self(words))
    }
}
