//! Drops code that has no effect: functions that are never called, variables that are never read,
//! and branches that are never taken.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::{Kind, Token, hash_of};

/// Each round can free what only the last one's code used.
const ROUNDS: usize = 5;
/// The functions that a runtime calls.
const CALLED_UNSEEN: [&str; 9] = [
    "main",
    "run",
    "compareTo",
    "compare",
    "toString",
    "operator",
    "__init__",
    "__lt__",
    "cmp",
];
/// The most tokens between a function's name and its body.
const LONGEST_HEAD: usize = 80;

pub(super) struct Function {
    name: u64,
    pub(super) span: Range<usize>,
}

/// For each token that opens a block, the index after its end.
fn block_ends(tokens: &[Token]) -> Vec<usize> {
    let (mut ends, mut open) = (vec![tokens.len(); tokens.len()], Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        if token.is(b'{') {
            open.push(at);
        } else if let Some(start) = open.pop_if(|_| token.is(b'}')) {
            ends[start] = at + 1;
        }
    }
    ends
}

/// Those that lie in no other, in order.
pub(super) fn functions(tokens: &[Token]) -> Vec<Function> {
    let (ends, mut functions, mut at) = (block_ends(tokens), Vec::new(), 1);
    while at < tokens.len() {
        let Some(body) = body_after(tokens, at) else {
            at += 1;
            continue;
        };
        let start = tokens[..at]
            .iter()
            .rposition(Token::ends_statement)
            .map_or(0, |it| it + 1);
        functions.push(Function {
            name: tokens[at].hash,
            span: start..ends[body],
        });
        at = ends[body] + 1;
    }
    functions
}

/// Where the body opens, if the token `at` is the name in a function's definition.
fn body_after(tokens: &[Token], at: usize) -> Option<usize> {
    let is_announced = tokens[at - 1].kind == Kind::Defining;
    let follows_type = matches!(
        tokens[at - 1].kind,
        Kind::Name | Kind::Type | Kind::Sign(b'*' | b'&' | b'>' | b']')
    );
    if tokens[at].kind != Kind::Name
        || !(is_announced || (follows_type && tokens.get(at + 1)?.is(b'(')))
    {
        return None;
    }
    let mut head = tokens[at..].iter().take(LONGEST_HEAD);
    // Pascal declares its variables between a function's head and its body.
    let end = head.position(|it| {
        it.is(b'{') || (!is_announced && (it.ends_statement() || it.kind == Kind::Keyword))
    })?;
    let is_in_a_condition = tokens[at..at + end].iter().filter(|it| it.is(b')')).count()
        > tokens[at..at + end].iter().filter(|it| it.is(b'(')).count();
    Some(at + end).filter(|&body| tokens[body].is(b'{') && !is_in_a_condition)
}

/// The variable that a statement only declares or writes to.
fn written(statement: &[Token]) -> Option<u64> {
    let head = statement
        .split(|it| it.is(b'=') || it.is(b':') || it.is(b'['))
        .next()?;
    let words = head
        .iter()
        .take_while(|it| matches!(it.kind, Kind::Name | Kind::Type))
        .count();
    let is_assigned = statement.iter().any(|it| it.is(b'='))
        || (head.len() < statement.len() && statement[head.len()].is(b':'));
    let is_plain = match &head[words..] {
        [] => words > 1 || is_assigned,
        [operator] => is_assigned && b"+-*/%^|&".iter().any(|&it| operator.is(it)),
        [one, other] => one.kind == other.kind && (one.is(b'+') || one.is(b'-')),
        _ => false,
    };
    head[..words]
        .last()
        .filter(|it| is_plain && it.kind == Kind::Name)
        .map(|it| it.hash)
}

/// The places of the statements that are no block's head, each with its semicolon.
fn statements(tokens: &[Token]) -> Vec<Range<usize>> {
    let (mut all, mut start, mut brackets) = (Vec::new(), 0, 0usize);
    for (at, token) in tokens.iter().enumerate() {
        brackets = (brackets + usize::from(token.is(b'('))).saturating_sub(token.is(b')').into());
        if token.ends_statement() && brackets == 0 {
            all.extend(token.is(b';').then_some(start..at + 1));
            start = at + 1;
        }
    }
    all
}

/// The places of the likes of `if (0) { … }` and `while False: …`.
fn untaken(tokens: &[Token]) -> Vec<Range<usize>> {
    let ends = block_ends(tokens);
    let [tests, never, then] = [
        &["if", "while"][..],
        &["0", "false", "False"],
        &["then", "do"],
    ]
    .map(|words| words.iter().map(|&word| hash_of(word)).collect::<Vec<_>>());
    let branch = |at: usize| {
        let is_frame =
            |it: &Token| it.is(b'(') || it.is(b')') || it.is(b':') || then.contains(&it.hash);
        let mut rest = (at + 1..tokens.len())
            .take(6)
            .filter(|&it| !is_frame(&tokens[it]));
        let body = rest
            .next()
            .filter(|&it| never.contains(&tokens[it].hash))
            .and(rest.next())?;
        match tokens[body].kind {
            Kind::Sign(b'{') => Some(at..ends[body]),
            Kind::Name | Kind::Keyword => {
                Some(at..body + 1 + tokens[body..].iter().position(Token::ends_statement)?)
            }
            _ => None,
        }
    };
    (0..tokens.len())
        .filter(|&at| tests.contains(&tokens[at].hash))
        .filter_map(branch)
        .collect()
}

/// `files` are all those of one program.
pub(super) fn remove(files: &mut [Vec<Token>]) {
    let entries = CALLED_UNSEEN.map(hash_of);
    for _ in 0..ROUNDS {
        // Each part of each file that only serves one name, with that name.
        let parts: Vec<Vec<(u64, Range<usize>)>> = files
            .iter()
            .map(|tokens| {
                let functions = functions(tokens)
                    .into_iter()
                    .filter(|it| !entries.contains(&it.name))
                    .map(|it| (it.name, it.span));
                let writes = statements(tokens)
                    .into_iter()
                    .filter_map(|span| Some((written(&tokens[span.start..span.end - 1])?, span)));
                functions.chain(writes).collect()
            })
            .collect();
        let mut uses: FxHashMap<u64, isize> = FxHashMap::default();
        for (tokens, parts) in files.iter().zip(&parts) {
            tokens
                .iter()
                .filter(|it| it.kind == Kind::Name)
                .for_each(|it| *uses.entry(it.hash).or_default() += 1);
            for (name, span) in parts {
                *uses.entry(*name).or_default() -= tokens[span.clone()]
                    .iter()
                    .filter(|it| it.hash == *name)
                    .count() as isize;
            }
        }
        let before: usize = files.iter().map(Vec::len).sum();
        for (tokens, parts) in files.iter_mut().zip(parts) {
            let mut is_dead = vec![false; tokens.len()];
            let unused = parts
                .into_iter()
                .filter(|(name, _)| uses[name] <= 0)
                .map(|(_, span)| span);
            unused
                .chain(untaken(tokens))
                .for_each(|span| is_dead[span].fill(true));
            // A solution that is only a function, for a grader to call, is not dead.
            if is_dead
                .iter()
                .zip(&*tokens)
                .any(|(dead, it)| !dead && it.kind == Kind::Sign(b'('))
            {
                let mut is_dead = is_dead.into_iter();
                tokens.retain(|_| is_dead.next() == Some(false));
            }
        }
        if files.iter().map(Vec::len).sum::<usize>() == before {
            return;
        }
    }
}
