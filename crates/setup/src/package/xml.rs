//! XML, read within bounds. Nothing in it expands, and every error names its file and line.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use crate::error::{CaseError, Error, ErrorKind};
use crate::files::read_settings;

const MOST_BYTES: usize = 8 << 20;
const MOST_NODES: u32 = 500_000;

/// The parser compares each attribute of an element with all the others.
const MOST_ATTRIBUTES: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: Node<'a, 'a>,
    file: &'a Path,
}

/// Parses `file` and hands its root to `take`. The parser does not recurse, so depth needs no bound.
pub(super) fn read<T>(
    file: &Path,
    take: impl FnOnce(Element) -> Result<T, Error>,
) -> Result<T, Error> {
    let text = read_settings(file, MOST_BYTES)?;
    let line_at = |offset: usize| text[..offset].split('\n').count() as u32;
    let has_too_many = |tag: &str| {
        tag.matches('=').count() > MOST_ATTRIBUTES
            && tag.matches(['"', '\'']).count() > 2 * MOST_ATTRIBUTES
    };
    if text.split('<').any(has_too_many) {
        return Err(Error::invalid(
            file,
            format!("an element has more than {MOST_ATTRIBUTES} attributes"),
        ));
    }
    let options = ParsingOptions {
        allow_dtd: false,
        nodes_limit: MOST_NODES,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(&text, options).map_err(|cause| match cause {
        roxmltree::Error::DtdDetected => {
            let line = line_at(text.find("<!DOCTYPE").unwrap_or(0));
            at(
                file,
                line,
                "a DOCTYPE is refused, since its entities could expand without bound",
            )
        }
        roxmltree::Error::NodesLimitReached => {
            Error::invalid(file, format!("more than {MOST_NODES} nodes"))
        }
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            at(file, line_at(text.trim_end().len()), cause)
        }
        _ => at(file, cause.pos().row, cause),
    })?;
    take(Element {
        node: document.root_element(),
        file,
    })
}

fn at(file: &Path, line: u32, cause: impl Display) -> Error {
    CaseError::on_line(file, line, cause).into()
}

impl<'a> Element<'a> {
    /// The elements at `path` below this one, such as `tests/test`, in order.
    pub(super) fn all(self, path: &str) -> Vec<Self> {
        let mut nodes = vec![self.node];
        for name in path.split('/') {
            let children = nodes.into_iter().flat_map(|node| node.children());
            nodes = children.filter(|child| child.has_tag_name(name)).collect();
        }
        nodes
            .into_iter()
            .map(|node| Self { node, ..self })
            .collect()
    }

    pub(super) fn first(self, path: &str) -> Option<Self> {
        self.all(path).into_iter().next()
    }

    pub(super) fn required(self, path: &str) -> Result<Self, Error> {
        self.first(path)
            .ok_or_else(|| self.error(format!("<{}> has no <{path}>", self.node.tag_name().name())))
    }

    /// `None` if it is absent or empty.
    pub(super) fn attribute(self, name: &str) -> Option<&'a str> {
        self.node
            .attribute(name)
            .map(str::trim)
            .filter(|value| !value.is_empty())
    }

    pub(super) fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    pub(super) fn parse<T: FromStr>(self, expected: &str) -> Result<T, Error> {
        self.text()
            .parse()
            .map_err(|_| self.error(format!("expected {expected}")))
    }

    pub(super) fn unsupported(self, feature: impl Display) -> Error {
        self.error(format!("{feature} is not supported"))
            .of_kind(ErrorKind::Unsupported)
    }

    pub(super) fn error(self, cause: impl Display) -> Error {
        at(
            self.file,
            self.node
                .document()
                .text_pos_at(self.node.range().start)
                .row,
            cause,
        )
    }
}
