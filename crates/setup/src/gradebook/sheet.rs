//! A CSV file as a spreadsheet saves it, in which single cells can be changed and nothing else.

use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{CaseError, Error};
use crate::files::{read_settings, read_start};
use crate::text;

const LARGEST_FILE: usize = 16 << 20;
/// In the order in which a tie is decided. A comma is the likeliest to stand within cells.
const SEPARATORS: [u8; 3] = *b"\t;,";

/// A file's text, with how it was saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Sheet {
    text: String,
    encoding: String,
    has_bom: bool,
    pub(super) separator: u8,
}

/// A row that is not empty.
pub(super) struct Record {
    pub(super) line: u32,
    /// Without the spaces around them.
    pub(super) cells: Vec<String>,
    /// Where it lies in the text, without its line end.
    span: Range<usize>,
}

/// Where one cell lies in the text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Slot {
    span: Range<usize>,
    /// How many separators its row lacks before it.
    lacking: usize,
}

impl Record {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Sheet {
    pub(super) fn read(path: &Path) -> Result<(Self, Vec<Record>), Error> {
        let bytes = read_start(path, LARGEST_FILE).unwrap_or_default();
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Error::invalid(path, "it is a workbook; save it as CSV"));
        }
        let text = read_settings(path, LARGEST_FILE)?;
        let read = SEPARATORS.map(|separator| (separator, records(&text, separator)));
        let best = read
            .into_iter()
            .rev()
            .max_by_key(|(separator, it)| (evenness(it), *separator == b',' && evenness(it) == 0));
        let (separator, records) = best.unwrap_or_default();
        let is_open = |cell: Range<usize>| {
            let cell = text[cell].trim_end();
            // A later cell's quote may seem to close it, lines further down.
            cell.starts_with('"')
                && (cell.matches('"').count() % 2 == 1
                    || (cell.contains('\n') && !cell.ends_with('"')))
        };
        if let Some(open) = records
            .iter()
            .find(|it| cell_spans(&text, it, separator).any(is_open))
        {
            return Err(CaseError::on_line(path, open.line, "a quote is not closed").into());
        }
        let encoding = text::decode(&bytes).encoding.name().to_owned();
        Ok((
            Self {
                text,
                encoding,
                has_bom: Encoding::for_bom(&bytes).is_some(),
                separator,
            },
            records,
        ))
    }

    /// The name of its encoding, if that is not UTF-8.
    pub(super) fn other_encoding(&self) -> Option<&str> {
        Some(self.encoding.as_str()).filter(|&it| it != UTF_8.name())
    }

    pub(super) fn slot(&self, record: &Record, column: usize) -> Slot {
        let spans: Vec<_> = cell_spans(&self.text, record, self.separator)
            .take(column + 1)
            .collect();
        Slot {
            span: spans
                .get(column)
                .cloned()
                .unwrap_or(record.span.end..record.span.end),
            lacking: column + 1 - spans.len(),
        }
    }

    /// The file with these cells, which must be in order. Every other byte stays as it was saved.
    pub(super) fn with_cells<'a>(
        &self,
        cells: impl Iterator<Item = (&'a Slot, String)>,
    ) -> Vec<u8> {
        let (mut text, mut done, separator) = (
            String::from(if self.has_bom { "\u{feff}" } else { "" }),
            0,
            char::from(self.separator),
        );
        for (slot, cell) in cells {
            text += self.text.get(done..slot.span.start).unwrap_or_default();
            text.extend(std::iter::repeat_n(separator, slot.lacking));
            let was_quoted = self
                .text
                .get(slot.span.clone())
                .is_some_and(|it| it.starts_with('"'));
            text += &match was_quoted || cell.contains([separator, '"', '\n']) {
                true => format!("\"{}\"", cell.replace('"', "\"\"")),
                false => cell,
            };
            done = slot.span.end;
        }
        text += self.text.get(done..).unwrap_or_default();
        match Encoding::for_label(self.encoding.as_bytes()).unwrap_or(UTF_8) {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }
}

/// Where each cell of `record` lies in `text`, with its quotes.
fn cell_spans(text: &str, record: &Record, separator: u8) -> impl Iterator<Item = Range<usize>> {
    let (bytes, end) = (text.as_bytes(), record.span.end);
    let mut next = Some(record.span.start);
    std::iter::from_fn(move || {
        let (start, mut is_quoted) = (next?, false);
        let stop = (start..end).find(|&at| {
            // A quote within a bare cell is an ordinary character.
            is_quoted ^= bytes[at] == b'"' && bytes[start] == b'"';
            bytes[at] == separator && !is_quoted
        });
        next = stop.map(|at| at + 1);
        Some(start..stop.unwrap_or(end))
    })
}

/// The cells of each row that is not empty, or no rows if the file cannot be read.
pub fn rows_of(path: &Path) -> Vec<Vec<String>> {
    let records = Sheet::read(path)
        .map(|(_, records)| records)
        .unwrap_or_default();
    records.into_iter().map(|it| it.cells).collect()
}

fn records(text: &str, separator: u8) -> Vec<Record> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut records, mut record, mut line, mut counted) =
        (Vec::new(), csv::StringRecord::new(), 1, 0);
    while reader.read_record(&mut record).unwrap_or(false) {
        let (start, end) = (
            record.position().map_or(0, |it| it.byte() as usize),
            reader.position().byte() as usize,
        );
        let written = text[start..end].trim_start_matches(['\r', '\n']);
        let start = end - written.len();
        line += text[counted..start].matches('\n').count() as u32;
        counted = start;
        let cells: Vec<String> = record.iter().map(|it| it.trim().to_owned()).collect();
        // Excel takes a first line such as `sep=;` as a hint.
        if cells.iter().any(|it| !it.is_empty()) && !written.starts_with("sep=") {
            records.push(Record {
                line,
                cells,
                span: start..start + written.trim_end_matches(['\r', '\n']).len(),
            });
        }
    }
    records
}

/// The most rows that have one number of cells, above 1.
fn evenness(records: &[Record]) -> usize {
    let mut rows: FxHashMap<usize, usize> = FxHashMap::default();
    records
        .iter()
        .filter(|it| it.cells.len() > 1)
        .for_each(|it| *rows.entry(it.cells.len()).or_default() += 1);
    rows.into_values().max().unwrap_or(0)
}

/// A heading as it is compared: its letters and digits, in lower case.
pub(super) fn plain(heading: &str) -> String {
    heading
        .chars()
        .filter(|it| it.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
