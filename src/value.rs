//! The error of every flag or setting that is parsed from text.

/// A flag's or a setting's value that is out of range, or of the wrong form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct BadValue(pub(crate) &'static str);
