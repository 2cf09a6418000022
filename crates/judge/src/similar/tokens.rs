//! Splits a source in any of the languages into tokens of one kind: blocks are in braces, and
//! statements end in semicolons.

use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::compile::Languages;

/// The words that say what a program does, in all languages together.
const KEYWORDS: &str = "if else elif then for while do switch case match of return break continue new class struct true false null nil none and or not in \
    to downto repeat until loop range try catch except div mod";
const DEFINING: &str = "def fn func function procedure";
const TYPES: &str = "int long short unsigned signed double float char bool boolean string void auto integer longint int64 real i32 i64 u32 u64 usize f64 var let";
/// The words that can be added or left out at will.
const IDLE: &str = "public private protected static final const inline register mut pub std pass";
/// What starts a statement that only names a module.
const IMPORTS: &str = "import from package using use uses program";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Keyword,
    /// A keyword that starts a function.
    Defining,
    Type,
    Number,
    Text,
    Sign(u8),
    Idle,
    Import,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// Of its text.
    pub(super) hash: u64,
    pub(super) line: u32,
}

impl Token {
    pub(super) fn is(&self, sign: u8) -> bool {
        self.kind == Kind::Sign(sign)
    }

    pub(super) fn ends_statement(&self) -> bool {
        matches!(self.kind, Kind::Sign(b';' | b'{' | b'}'))
    }
}

pub(super) fn hash_of(item: impl Hash) -> u64 {
    FxBuildHasher.hash_one(item)
}

fn kind_of(word: &str) -> Kind {
    static KINDS: LazyLock<FxHashMap<&str, Kind>> = LazyLock::new(|| {
        let lists = [
            (KEYWORDS, Kind::Keyword),
            (DEFINING, Kind::Defining),
            (TYPES, Kind::Type),
            (IDLE, Kind::Idle),
            (IMPORTS, Kind::Import),
        ];
        lists
            .into_iter()
            .flat_map(|(words, kind)| words.split_whitespace().map(move |word| (word, kind)))
            .collect()
    });
    match word {
        "True" | "False" | "None" => Kind::Keyword,
        "String" | "Integer" | "Long" => Kind::Type,
        _ if word.starts_with(|it: char| it.is_ascii_digit()) => Kind::Number,
        _ => KINDS.get(word).copied().unwrap_or(Kind::Name),
    }
}

#[derive(Default)]
struct Lexer {
    language: &'static str,
    tokens: Vec<Token>,
    line: u32,
    /// How many round and square brackets are open.
    brackets: usize,
    /// Python's open blocks.
    indents: Vec<usize>,
    is_in_import: bool,
}

/// `name` is the file's, and tells the language.
pub(super) fn of(name: &str, source: &str) -> Vec<Token> {
    let (language, syntax) = Languages::syntax_of(name.as_ref());
    let lowered = (language == "pascal").then(|| source.to_ascii_lowercase());
    let bytes = lowered.as_deref().unwrap_or(source).as_bytes();
    let (mut lexer, mut at, mut line_start) = (
        Lexer {
            language,
            ..Lexer::default()
        },
        0,
        Some(0),
    );
    let is_of_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    while let Some(rest @ [first, ..]) = bytes.get(at..) {
        let line_length = || memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        let skipped = syntax
            .comment_at(rest)
            .or(first.is_ascii_whitespace().then_some(1))
            .or_else(|| rest.starts_with(b"#include").then(line_length));
        let length = skipped.unwrap_or_else(|| {
            if let Some(start) = line_start.take() {
                lexer.indent(at - start);
            }
            let (text, word) = (
                syntax.string_at(rest),
                rest.iter().take_while(|it| is_of_word(it)).count(),
            );
            let length = text.unwrap_or(word.max(1));
            match (text, str::from_utf8(&rest[..word])) {
                (None, Ok(word)) if !word.is_empty() => lexer.word(word),
                (None, _) => lexer.sign(*first),
                (Some(_), _) => lexer.push(Kind::Text, hash_of(&rest[1..length.max(2) - 1])),
            }
            length
        });
        if *first == b'\n' && lexer.end_line() {
            line_start = Some(at + 1);
        }
        lexer.line += rest[..length].iter().filter(|&&it| it == b'\n').count() as u32;
        at += length;
    }
    lexer.end_line();
    lexer.indent(0);
    lexer.tokens
}

impl Lexer {
    fn push(&mut self, kind: Kind, hash: u64) {
        if !self.is_in_import {
            self.tokens.push(Token {
                kind,
                hash,
                line: self.line,
            });
        }
    }

    fn is_between_statements(&self) -> bool {
        self.tokens.last().is_none_or(Token::ends_statement)
    }

    fn word(&mut self, word: &str) {
        match (self.language, word, kind_of(word)) {
            ("pascal", "begin" | "case" | "record", _) => self.sign(b'{'),
            ("pascal", "end", _) => self.sign(b'}'),
            (.., Kind::Idle) => {}
            (_, "from", _) if self.language != "python" => self.push(Kind::Name, hash_of(word)),
            (.., Kind::Import) if self.is_between_statements() => self.is_in_import = true,
            (.., Kind::Import) => self.push(Kind::Name, hash_of(word)),
            (.., kind) => self.push(kind, hash_of(word)),
        }
    }

    fn sign(&mut self, sign: u8) {
        // Python's braces are no blocks.
        let sign = match (self.language, sign) {
            ("python", b'{') => b'[',
            ("python", b'}') => b']',
            _ => sign,
        };
        match sign {
            b'(' | b'[' => self.brackets += 1,
            b')' | b']' => self.brackets = self.brackets.saturating_sub(1),
            b';' if std::mem::take(&mut self.is_in_import) => return,
            _ => {}
        }
        self.push(Kind::Sign(sign), sign.into());
    }

    /// Ends the statement, in a language where a line does. Tells whether a new one starts.
    fn end_line(&mut self) -> bool {
        if self.brackets > 0 || !matches!(self.language, "python" | "go" | "javascript") {
            return false;
        }
        self.is_in_import = false;
        let is_whole = match self.tokens[..] {
            [.., one, other] if one.kind == other.kind && (one.is(b'+') || one.is(b'-')) => true,
            [.., last] => !matches!(last.kind, Kind::Sign(sign) if !b")]".contains(&sign)),
            [] => false,
        };
        if is_whole {
            self.sign(b';');
        }
        self.language == "python"
    }

    fn indent(&mut self, width: usize) {
        if self.language != "python" {
            return;
        }
        while self.indents.pop_if(|open| width < *open).is_some() {
            self.push(Kind::Sign(b'}'), b'}'.into());
        }
        if width > self.indents.last().copied().unwrap_or(0) {
            self.indents.push(width);
            self.push(Kind::Sign(b'{'), b'{'.into());
        }
    }
}
