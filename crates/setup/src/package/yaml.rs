//! Reads YAML files within budgets, and the loose ways in which judges write values in them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::de::{
    self, Deserialize, DeserializeOwned, Deserializer, IgnoredAny, MapAccess, SeqAccess,
};
use serde_saphyr::options::DuplicateKeyPolicy;

use crate::error::{CaseError, Error, Warning};
use crate::files::read_settings;
use crate::value::BadValue;

const LARGEST_FILE: usize = 2 << 20;

/// An empty file gives the default.
pub(super) fn load<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Error> {
    let text = read_settings(path, LARGEST_FILE)?;
    let options = serde_saphyr::options! {
        // Aliases count as often as they are used.
        budget: serde_saphyr::budget! { max_depth: 32, max_nodes: 1 << 20, max_events: 1 << 21, enforce_alias_anchor_ratio: false },
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    let loaded = serde_saphyr::from_str_with_options::<Option<T>>(&text, options);
    loaded.map(Option::unwrap_or_default).map_err(|error| {
        let said = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        let mut cause = said
            .split(" at line ")
            .next()
            .unwrap_or_default()
            .to_owned();
        if cause.starts_with("expected mapping start") {
            cause = "expected keys with values".to_owned();
        }
        if cause.contains("limits breached") {
            cause =
                "it is nested too deeply, or too large once its aliases are expanded".to_owned();
        }
        if text.contains('：') {
            cause += "; a key needs a plain colon and a space after it, not a full-width ：";
        }
        match error.location() {
            Some(place) => CaseError::on_line(path, place.line() as u32, cause).into(),
            None => Error::invalid(path, cause),
        }
    })
}

/// The keys of a map that its type has no field for.
#[derive(Clone, Default, serde::Deserialize)]
pub(super) struct OtherKeys(BTreeMap<String, IgnoredAny>);

impl OtherKeys {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// A warning for each, since it may be a mistyped key. The `harmless` ones, which stand apart by
    /// spaces, are known to change no result.
    pub(super) fn warnings(&self, file: &Path, harmless: &str) -> impl Iterator<Item = Warning> {
        let unknown = self
            .names()
            .filter(move |&key| harmless.split(' ').all(|it| it != key));
        unknown.map(|key| {
            Warning::new(
                file,
                format!("the key `{key}` is unknown, and does not apply"),
            )
        })
    }
}

/// A single value, parsed from its text whether that is written as a number or a string.
#[derive(Clone, Copy)]
pub(super) struct Parsed<T>(pub(super) T);

impl<'de, T: FromStr<Err = BadValue>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let parsed = text.trim().parse().map(Self);
        parsed.map_err(|cause| de::Error::custom(format!("{cause}, not `{text:.60}`")))
    }
}

/// A value that may be written as one string, as a list or as a map.
#[derive(Clone, Default)]
pub(super) enum Loose {
    #[default]
    Nothing,
    Text(String),
    List(Vec<String>),
    Map(BTreeMap<String, Loose>),
}

impl Loose {
    /// The items of a list, or the words of a string. A map has none.
    pub(super) fn words(&self) -> Vec<String> {
        match self {
            Self::Text(text) => text.split_whitespace().map(str::to_owned).collect(),
            Self::List(items) => items.clone(),
            Self::Nothing | Self::Map(_) => Vec::new(),
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Those of a map.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        let map = match self {
            Self::Map(entries) => Some(entries),
            _ => None,
        };
        map.into_iter().flatten()
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Map(entries) => entries.get(key),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LooseVisitor)
    }
}

struct LooseVisitor;

impl<'de> de::Visitor<'de> for LooseVisitor {
    type Value = Loose;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a word, a list or a map")
    }

    fn visit_unit<E>(self) -> Result<Loose, E> {
        Ok(Loose::Nothing)
    }

    fn visit_str<E>(self, text: &str) -> Result<Loose, E> {
        Ok(Loose::Text(text.to_owned()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Loose, E> {
        Ok(Loose::Text(value.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Loose, E> {
        Ok(Loose::Text(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Loose, E> {
        Ok(Loose::Text(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Loose, E> {
        Ok(Loose::Text(format!("{number:?}")))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Loose, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Loose::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Loose, A::Error> {
        BTreeMap::deserialize(de::value::MapAccessDeserializer::new(entries)).map(Loose::Map)
    }
}

/// A scalar that reads back as `text`, whatever is in it.
pub(super) fn quoted(text: &str) -> String {
    let mut scalar = String::from('"');
    for letter in text.chars() {
        let is_unprintable = letter.is_control()
            || matches!(
                letter,
                '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
            );
        match letter {
            '"' | '\\' => scalar.extend(['\\', letter]),
            _ if is_unprintable => scalar += &format!("\\u{:04x}", u32::from(letter)),
            _ => scalar.push(letter),
        }
    }
    scalar + "\""
}
