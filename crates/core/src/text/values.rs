//! Picks the values out of a beginner's output, and leaves its prompts and punctuation.

use super::is_one_of;

/// The words that ask for input. Those in the second list are also labels, as in `Input 3: 5`.
const ASKING: &str = "enter please insert provide give 请输入 請輸入 digite ingrese introduzca introduza insira entrez saisissez geben inserisci введите";
const MAYBE_ASKING: &str = "input type 输入";
/// The words that are a value in any task.
const VERDICTS: &str =
    "yes no true false not impossible possible valid invalid odd even none inf nan 否 不";
const CLOSING: [char; 5] = [':', '>', '?', '：', '？'];
/// In pieces.
const LONGEST_PROMPT: usize = 64;
const PUNCTUATION: &str = ".,;:!?()[]\"'、，。：；！？（）“”";

/// A word in lower case, a number, a sign, or a line that has only signs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub kind: PieceKind,
    pub text: String,
    /// From 1.
    pub line: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceKind {
    Number,
    Word,
    /// [`pieces`] leaves these out.
    Article,
    Sign,
    Punctuation,
    Drawing,
}

impl Piece {
    pub fn is_verdict(&self) -> bool {
        self.kind == PieceKind::Word && is_one_of(&self.text, VERDICTS)
    }
}

/// What to do with a line such as `Enter 3 numbers`. With no closing `:`, `>` or `?`, it may run into
/// the answer, or be the answer, as `Give 3 coins` is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OpenPrompts {
    Keep,
    /// Drop the 3.
    #[default]
    DropAmount,
    /// Drop the 3 and the words.
    Drop,
}

/// The pieces of `text` that are in no prompt.
pub fn pieces(text: &str, open_prompts: OpenPrompts) -> Vec<Piece> {
    let (mut all, text) = (
        Vec::new(),
        text.replace('−', "-")
            .replace("n't", " not")
            .replace("n’t", " not"),
    );
    for (mut line, number) in text.lines().map(str::trim_end).zip(1..) {
        while let Some((before, end)) = closed_prompt(line, number) {
            all.extend(before);
            line = line[end..].strip_prefix(' ').unwrap_or(&line[end..]);
        }
        let mut own: Vec<Piece> = split(line, number).collect();
        if !own.is_empty() && !line.contains(char::is_alphanumeric) {
            own = vec![Piece {
                kind: PieceKind::Drawing,
                text: line.to_owned(),
                line: number,
            }];
        }
        if let Some(start) = asking_word(&own).filter(|_| open_prompts != OpenPrompts::Keep) {
            // Only the number of `Enter 3 numbers` belongs to such a prompt.
            let is_amount = |at: usize| {
                at <= start + 3 && own.get(at + 1).is_some_and(|it| it.kind == PieceKind::Word)
            };
            let amount = (start..own.len())
                .find(|&at| own[at].kind == PieceKind::Number)
                .filter(|&at| is_amount(at));
            let stays = |(at, it): &(usize, Piece)| {
                Some(*at) != amount
                    && (open_prompts != OpenPrompts::Drop
                        || *at < start
                        || it.kind == PieceKind::Number
                        || it.is_verdict())
            };
            own = own
                .into_iter()
                .enumerate()
                .filter(stays)
                .map(|(_, it)| it)
                .collect();
        }
        all.extend(own);
    }
    all.retain(|it| it.kind != PieceKind::Article);
    all
}

/// Whether `word` is an article, between `before` and `after`. The `A` of `an A grade` is none, nor is the `a` of `a b c` or `a is odd`.
fn is_article(before: &str, word: &str, after: &str) -> bool {
    let next = after
        .trim_start()
        .split(|it: char| !it.is_alphabetic())
        .next()
        .unwrap_or_default();
    let may_be_noun =
        (next.len() > 1 || next.starts_with(char::is_uppercase)) && !is_one_of(next, "is and or");
    let follows_word = before.trim_end().ends_with(char::is_alphabetic);
    // In capitals, `AN` may be a value.
    may_be_noun && (matches!(word, "the" | "The" | "an" | "An") || (word == "a" && follows_word))
}

/// The pieces before the first prompt that a mark closes, and where in `line` that prompt ends.
fn closed_prompt(line: &str, number: u64) -> Option<(Vec<Piece>, usize)> {
    let mut start: Vec<Piece> = split(line, number).take(LONGEST_PROMPT).collect();
    let is_mark = |it: &Piece| it.text.starts_with(CLOSING);
    let first_mark = start.iter().position(is_mark)?;
    let words = start[..first_mark]
        .iter()
        .filter(|it| matches!(it.kind, PieceKind::Word | PieceKind::Article));
    let is_question = start[first_mark].text.starts_with(['?', '？']) && words.count() > 2;
    let from = if is_question { 0 } else { asking_word(&start)? };
    start[from..].iter().find(|it| is_mark(it))?;
    start.truncate(from);
    let (at, mark) = line
        .match_indices(CLOSING)
        .nth(start.iter().filter(|it| is_mark(it)).count())?;
    Some((
        start,
        line.len() - line[at..].trim_start_matches(mark).len(),
    ))
}

/// The index of the piece that asks for input.
fn asking_word(pieces: &[Piece]) -> Option<usize> {
    let kind = |at: usize| pieces.get(at).map(|it| it.kind);
    let is_verb = |at: usize| {
        matches!(kind(at + 1), Some(PieceKind::Word | PieceKind::Article))
            || (kind(at + 1) == Some(PieceKind::Number) && kind(at + 2) == Some(PieceKind::Word))
    };
    let is_noun = |at: usize| at > 0 && is_one_of(&pieces[at - 1].text, "the an your this of");
    (0..pieces.len()).find(|&at| {
        // Each Chinese character is a piece.
        let word = |length: usize| {
            pieces[at..]
                .iter()
                .take(length)
                .map(|it| it.text.as_str())
                .collect::<String>()
        };
        let lengths = if pieces[at].text.is_ascii() {
            1..=1
        } else {
            1..=3
        };
        lengths.into_iter().any(|length| {
            is_one_of(&word(length), ASKING)
                || (is_one_of(&word(length), MAYBE_ASKING)
                    && is_verb(at + length - 1)
                    && !is_noun(at))
        })
    })
}

/// `number` is that of the line.
fn split(line: &str, number: u64) -> impl Iterator<Item = Piece> {
    let is_letter = |it: char| it.is_alphanumeric() && it < '\u{2e80}';
    let mut at = 0;
    std::iter::from_fn(move || {
        at = line.len() - line[at..].trim_start().len();
        let (rest, follows_digit) = (
            &line[at..],
            line[..at].ends_with(|it: char| it.is_ascii_digit()),
        );
        let first = rest.chars().next()?;
        let (kind, length) = match number_length(
            rest,
            follows_digit || line[..at].ends_with(is_letter) && first == '.',
        ) {
            Some(length) => (PieceKind::Number, length),
            None if is_letter(first) => (
                PieceKind::Word,
                rest.find(|it| !is_letter(it)).unwrap_or(rest.len()),
            ),
            None if first.is_alphanumeric() => (PieceKind::Word, first.len_utf8()),
            None if PUNCTUATION.contains(first) => (PieceKind::Punctuation, first.len_utf8()),
            None => (PieceKind::Sign, first.len_utf8()),
        };
        let kind = if kind == PieceKind::Word
            && is_article(&line[..at], &rest[..length], &rest[length..])
        {
            PieceKind::Article
        } else {
            kind
        };
        at += length;
        Some(Piece {
            kind,
            text: rest[..length].to_lowercase(),
            line: number,
        })
    })
}

/// That of the number which `text` starts with. If it `is_joined` to what came before, a `-` or a `.` is no part of it.
fn number_length(text: &str, is_joined: bool) -> Option<usize> {
    let digits = |from: usize| {
        text.get(from..)
            .unwrap_or_default()
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count()
    };
    let has =
        |at: usize, signs: &[u8]| text.as_bytes().get(at).is_some_and(|it| signs.contains(it));
    let sign = usize::from(!is_joined && has(0, b"-"));
    let mut end = sign + digits(sign);
    if has(end, b".") && digits(end + 1) > 0 && (end > sign || !is_joined) {
        end += 1 + digits(end + 1);
    }
    let exponent = end + 1 + usize::from(has(end + 1, b"+-"));
    (end > sign).then(|| {
        if has(end, b"eE") && digits(exponent) > 0 {
            exponent + digits(exponent)
        } else {
            end
        }
    })
}
