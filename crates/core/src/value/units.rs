//! The units of flags and settings, and the error of every value that is parsed from text.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::de::{Deserialize, Deserializer, Error};

/// A flag's or a setting's value that is out of range, or of the wrong form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct BadValue(#[doc(hidden)] pub &'static str);

/// A time limit or budget, parsed from a positive number such as `2` or `0.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seconds(#[doc(hidden)] pub Duration);

impl Seconds {
    #[doc(hidden)]
    pub const fn whole(seconds: u64) -> Self {
        Self(Duration::from_secs(seconds))
    }
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mebibytes(#[doc(hidden)] pub u32);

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

/// Reads a TOML number or string as the flag of the same name would be read.
pub fn as_flag<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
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

/// How one of a flag's choices is written, on the command line and in settings.
pub fn name_of(choice: &impl clap::ValueEnum) -> String {
    choice
        .to_possible_value()
        .map(|it| it.get_name().to_owned())
        .unwrap_or_default()
}
