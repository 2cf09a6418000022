//! A file's name, kept without an allocation if it is short text, as nearly all are.

use std::ffi::{OsStr, OsString};
use std::ops::Deref;

use arrayvec::ArrayString;

#[derive(Clone)]
pub enum FileName {
    Short(ArrayString<20>),
    Other(Box<OsStr>),
}

impl From<OsString> for FileName {
    #[inline]
    fn from(name: OsString) -> Self {
        match name.to_str().and_then(|text| ArrayString::from(text).ok()) {
            Some(short) => Self::Short(short),
            None => Self::Other(name.into()),
        }
    }
}

impl Deref for FileName {
    type Target = OsStr;

    #[inline]
    fn deref(&self) -> &OsStr {
        match self {
            Self::Short(name) => name.as_str().as_ref(),
            Self::Other(name) => name,
        }
    }
}
