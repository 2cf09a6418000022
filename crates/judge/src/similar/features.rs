//! What is left of a program once names, layout and the order of its functions are forgotten.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{self, Kind, Token, hash_of};
use super::{Files, dead};

/// How many tokens in a row make a feature.
const RUN: usize = 8;

/// One of three things: a run of tokens, the surroundings of two successive uses of one name, or a string.
/// One that a program has several times gets another hash each time.
pub(super) struct Feature {
    pub(super) hash: u64,
    /// The index of its file.
    pub(super) file: u16,
    /// Those of a run's first and last token, from 0. The other kinds say too little to be shown.
    pub(super) lines: [Option<u32>; 2],
}

/// The runs of the code that was handed out.
#[derive(Default)]
pub(super) struct HandedOut(FxHashSet<u64>);

impl HandedOut {
    pub(super) fn of(template: &Files) -> Self {
        let mut runs = FxHashSet::default();
        for (name, source) in template {
            let tokens: Vec<Token> = tokens::of(name, &source.text)
                .into_iter()
                .filter(counts)
                .collect();
            runs.extend(tokens.windows(RUN).map(shape_of));
        }
        Self(runs)
    }

    /// For each of `tokens`, whether it is part of such a run.
    fn covers(&self, tokens: &[Token]) -> Vec<bool> {
        let mut is_covered = vec![false; tokens.len()];
        for (start, run) in tokens
            .windows(RUN)
            .enumerate()
            .filter(|_| !self.0.is_empty())
        {
            if self.0.contains(&shape_of(run)) {
                is_covered[start..start + RUN].fill(true);
            }
        }
        is_covered
    }
}

/// Braces and semicolons are partly a matter of taste.
fn counts(token: &Token) -> bool {
    !token.ends_statement()
}

fn shape_of(tokens: &[Token]) -> u64 {
    let shape = |token: &Token| match token.kind {
        Kind::Name => 1,
        Kind::Type => 2,
        Kind::Text => 3,
        _ => token.hash,
    };
    tokens
        .iter()
        .fold(0, |hash, token| hash_of((hash, shape(token))))
}

pub(super) fn of(files: &Files, handed_out: &HandedOut) -> Vec<Feature> {
    let mut all: Vec<Vec<Token>> = files
        .iter()
        .map(|(name, source)| tokens::of(name, &source.text))
        .collect();
    dead::remove(&mut all);
    let (mut features, mut seen) = (Vec::new(), FxHashMap::<u64, u32>::default());
    for (tokens, file) in all.iter().zip(0..) {
        let mut add = |hash: u64, lines| {
            let times = seen.entry(hash).and_modify(|it| *it += 1).or_default();
            features.push(Feature {
                hash: hash_of((hash, *times)),
                file,
                lines,
            });
        };
        for part in parts(tokens) {
            let mut is_covered = handed_out.covers(&part).into_iter();
            let own: Vec<Token> = part
                .into_iter()
                .filter(|_| is_covered.next() == Some(false))
                .collect();
            for run in own.windows(RUN) {
                add(shape_of(run), [Some(run[0].line), Some(run[RUN - 1].line)]);
            }
            let mut last_uses = FxHashMap::default();
            for (at, token) in own.iter().enumerate() {
                let around = || shape_of(&own[at.saturating_sub(1)..own.len().min(at + 2)]);
                match token.kind {
                    Kind::Text => add(token.hash, [None; 2]),
                    Kind::Name => last_uses
                        .insert(token.hash, around())
                        .into_iter()
                        .for_each(|last| add(hash_of((last, around(), 0)), [None; 2])),
                    _ => {}
                }
            }
        }
    }
    features
}

/// Each function by itself, and then all that lies between them.
fn parts(tokens: &[Token]) -> Vec<Vec<Token>> {
    let (mut parts, mut between, mut done) = (Vec::new(), Vec::new(), 0);
    for function in dead::functions(tokens) {
        between.extend_from_slice(&tokens[done..function.span.start.max(done)]);
        done = function.span.end;
        parts.push(tokens[function.span].to_vec());
    }
    between.extend_from_slice(&tokens[done..]);
    parts.push(between);
    parts.iter_mut().for_each(|part| part.retain(counts));
    parts
}
