//! From bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::error::{Place, ReadError, TextError};

/// How much text the detector is shown. It takes 0.1 s for each MiB.
const SAMPLE: usize = 1 << 14;

pub struct Decoded<'a> {
    /// Without a BOM.
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    /// Whether some bytes are not valid in that encoding, and have become U+FFFD.
    pub is_damaged: bool,
}

/// What the detector is told to expect. A few bytes are often valid in several encodings.
#[derive(Clone, Copy)]
pub enum Expect {
    /// UTF-8 if the bytes are valid in it, and otherwise most likely GBK.
    Utf8OrChinese,
    Utf8OrAnything,
    /// Not UTF-8, even if the bytes happen to be valid in it.
    Chinese,
}

/// Decodes a file or a name. A BOM tells the encoding, and otherwise chardetng does.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    decode_expecting(bytes, Expect::Utf8OrChinese)
}

pub fn decode_expecting(bytes: &[u8], expect: Expect) -> Decoded<'_> {
    let (text, encoding, is_damaged) = detect(bytes, expect).decode(bytes);
    Decoded {
        text,
        encoding,
        is_damaged,
    }
}

pub fn detect(bytes: &[u8], expect: Expect) -> &'static Encoding {
    let ascii = Encoding::ascii_valid_up_to(bytes);
    if ascii == bytes.len() {
        return UTF_8; // Setting up a detector for each case would add 2% to `check`.
    }
    let end = bytes.len().min(ascii + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    match expect {
        Expect::Utf8OrChinese => detector.guess(Some(b"cn"), Utf8Detection::Allow),
        Expect::Utf8OrAnything => detector.guess(None, Utf8Detection::Allow),
        Expect::Chinese => detector.guess(Some(b"cn"), Utf8Detection::Deny),
    }
}

/// As [`decode`], for a file that has to be text. The Ctrl-Z that DOS editors end it with is dropped.
pub fn decode_strictly(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let Decoded {
        mut text,
        encoding,
        is_damaged,
    } = decode(bytes);
    if let Some(fault) = is_damaged
        .then(|| text.find(char::REPLACEMENT_CHARACTER))
        .flatten()
    {
        return Err(Place::after(&text[..fault]).error(TextError::Encoding(encoding.name())));
    }
    if let Some(nul) = text.find('\0') {
        return Err(Place::after(&text[..nul]).error(TextError::Nul));
    }
    if let Some(before) = text.trim_ascii_end().strip_suffix('\x1a') {
        let length = before.len();
        text.to_mut().truncate(length);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_of_gbk_is_read_as_gbk_even_when_it_stands_alone() {
        for pair in (0x81..=0xfe).flat_map(|lead| (0x40..=0xfe).map(move |trail| [lead, trail])) {
            let gbk = encoding_rs::GBK.decode_without_bom_handling_and_without_replacement(&pair);
            let is_private =
                |text: &Cow<str>| text.contains(|it| matches!(it, '\u{e000}'..='\u{f8ff}'));
            if let Some(text) =
                gbk.filter(|text| !is_private(text) && str::from_utf8(&pair).is_err())
            {
                assert_eq!(decode(&pair).text, text);
            }
        }
    }
}
