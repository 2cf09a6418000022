//! What flags and `gridjudge.toml` can set, and how they combine.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::de::{Deserialize, Deserializer, Error};

use crate::puzzle::{AnswerKind, Case, DepthLimit, Options, Puzzle};
use crate::text::{self, Place, ReadError};
use crate::value::BadValue;
use crate::verdict::Compare;

/// One layer of settings: the flags, or one folder's file. `None` leaves the choice to the next
/// layer, and in the end to the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Settings {
    /// The puzzle of every case. By default each is told from its content.
    pub puzzle: Option<Puzzle>,
    /// What a soldier grid's answer says.
    pub answer: Option<AnswerKind>,
    /// The limit of a soldier grid whose header has none. By default it is 5.
    #[serde(deserialize_with = "as_flag")]
    pub depth_limit: Option<DepthLimit>,
    /// How answers are compared.
    pub compare: Option<Compare>,
    /// An outside program's CPU time. By default it is 1 second.
    #[serde(deserialize_with = "as_flag")]
    pub time_limit: Option<Seconds>,
    /// An outside program's resident memory. By default it is 256 MiB.
    #[serde(deserialize_with = "as_flag")]
    pub memory_limit: Option<Mebibytes>,
}

impl Settings {
    /// Reads a case file's bytes under these settings.
    ///
    /// # Errors
    ///
    /// If the bytes are no valid case.
    pub fn read_case(&self, bytes: &[u8]) -> Result<Case, ReadError> {
        Case::read(bytes, self.options())
    }

    /// Reads the bytes of a `gridjudge.toml`.
    pub(crate) fn from_toml(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = text::decode(bytes)?;
        toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            Place::after(before.unwrap_or_default()).error(error.message())
        })
    }

    /// These settings, and those of `weaker` for each key that these leave open.
    pub(crate) fn or(self, weaker: Self) -> Self {
        Self {
            puzzle: self.puzzle.or(weaker.puzzle),
            answer: self.answer.or(weaker.answer),
            depth_limit: self.depth_limit.or(weaker.depth_limit),
            compare: self.compare.or(weaker.compare),
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
        }
    }

    pub(crate) fn options(&self) -> Options {
        Options {
            puzzle: self.puzzle,
            answer: self.answer.unwrap_or_default(),
            depth_limit: self.depth_limit,
        }
    }

    pub(crate) fn comparison(&self) -> Compare {
        self.compare.unwrap_or_default()
    }
}

/// Reads a TOML number or string as its flag would be read.
fn as_flag<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err = BadValue>,
{
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::Integer(number) => number.to_string(),
        toml::Value::Float(number) => number.to_string(),
        toml::Value::String(text) => text,
        _ => String::new(),
    };
    text.parse().map(Some).map_err(D::Error::custom)
}

/// A time limit or budget, parsed from a positive number such as `2` or `0.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds(pub(crate) Duration);

impl FromStr for Seconds {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let seconds = text.parse().ok().filter(|s| (0.001..=1e9).contains(s));
        let seconds = seconds.ok_or(BadValue("a number of seconds, from 0.001 to 1000000000"))?;
        Ok(Self(Duration::from_secs_f64(seconds)))
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s", self.0.as_secs_f64())
    }
}

/// A size limit, parsed from a positive whole number of MiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mebibytes(pub(crate) u32);

impl Mebibytes {
    /// The size in bytes.
    pub fn bytes(self) -> u64 {
        u64::from(self.0) << 20
    }
}

impl FromStr for Mebibytes {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let size = text.parse().ok().filter(|&size| size > 0);
        size.map(Self)
            .ok_or(BadValue("a whole number of MiB, from 1"))
    }
}

impl fmt::Display for Mebibytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MiB", self.0)
    }
}
