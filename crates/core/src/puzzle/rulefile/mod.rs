//! Puzzles that a TOML file describes.
//!
//! ```text
//! rule file ─ load ─▶ Game ─┬─ case_text: case files to queries, and back
//!                           ├─ solve: a query to its first shortest solution
//!                           ├─ answer_text, replay, checker, draw: solutions to text, and back
//!                           ╰─ sample, mistakes, generate: new cases
//! ```

mod answer_text;
mod board;
mod case_text;
mod checker;
mod draw;
mod format;
mod game;
mod generate;
mod load;
mod mistakes;
mod moves;
mod queries;
mod query;
mod replay;
mod sample;
mod set;
mod sizes;
mod solve;
mod wording;

use std::sync::{LazyLock, Mutex};

use rustc_hash::FxHashSet;

use super::rules::{Hunt, Instance, Key, Parsed};
use super::{Mistake, Options, Recipe, RecipeError, Rules};
use crate::parallel::locked;
use crate::text::{self, Alphabet, ReadError};
use game::Game;
use mistakes::Modelled;
use queries::Engine;
use solve::Solvers;

pub const LARGEST_RULE_FILE: usize = 256 << 10;

/// The puzzle that the rule file `text` describes, under `name`. It lives as long as the process,
/// and so do its tables: the same name and text give the same puzzle again.
pub fn load_rules(name: &str, text: &str) -> Result<&'static dyn Rules, ReadError> {
    static LOADED: Mutex<Vec<(blake3::Hash, &'static dyn Rules)>> = Mutex::new(Vec::new());
    let digest = blake3::hash(text.as_bytes());
    let mut loaded = locked(&LOADED);
    let mut known = loaded.iter().copied();
    if let Some((_, rules)) = known.find(|(seen, rules)| *seen == digest && rules.name() == name) {
        return Ok(rules);
    }
    let games: &'static [(Game, Vec<Modelled>)] = load::load(name, text)?.leak();
    let first = &games[0].0;
    let symbols = first.symbols.0.iter().map(String::as_str).collect();
    let alphabet: &'static _ = Box::leak(Box::new(Alphabet::flowing(
        symbols,
        &first.format.separator,
    )));
    let of_size = |(game, mistakes): &'static (Game, Vec<Modelled>)| RuleFile {
        digest,
        game,
        alphabet,
        mistakes,
        solvers: Box::leak(Box::default()),
    };
    let sizes: &'static [RuleFile] = games.iter().map(of_size).collect::<Vec<_>>().leak();
    let rules: &'static dyn Rules = match sizes {
        [only] if first.format.header.is_empty() => only,
        _ => Box::leak(Box::new(sizes::SizedRules(sizes))),
    };
    loaded.push((digest, rules));
    Ok(rules)
}

/// Declares a puzzle for each of these files in `rules/`, read when it is first used.
macro_rules! ship {
    ($($constant:ident = $name:literal,)+) => {$(
        pub(super) static $constant: LazyLock<&'static dyn Rules> = LazyLock::new(|| {
            load_rules($name, gridjudge_rules::$constant).expect("a shipped rule file is valid")
        });
    )+};
}

ship! {
    TOYS = "toys",
    FLIP = "flip",
    MAGIC = "magic",
    CLOCKS = "clocks",
    ROTATION = "rotation",
}

struct RuleFile {
    digest: blake3::Hash,
    game: &'static Game,
    alphabet: &'static Alphabet,
    mistakes: &'static [Modelled],
    solvers: &'static Solvers,
}

impl RuleFile {
    fn engine(&self, options: Options) -> Engine {
        Engine {
            game: self.game,
            solvers: self.solvers,
            mistakes: self.mistakes,
            tables: options.tables,
        }
    }
}

impl Rules for RuleFile {
    fn name(&self) -> &'static str {
        self.game.name
    }

    fn identity(&self) -> String {
        self.digest.to_string()
    }

    fn alphabet(&self) -> &'static Alphabet {
        self.alphabet
    }

    fn fits(&self, _: usize) -> bool {
        false
    }

    fn read(&self, text: &str, options: Options) -> Result<Parsed, ReadError> {
        let (queries, file) = case_text::read(self.game, self.alphabet, text)?;
        Ok(file.into_parsed(self.engine(options).case(queries)))
    }

    fn check_strict(&self, bytes: &[u8], count_line: Option<u32>) -> Result<(), ReadError> {
        let format = &self.game.format;
        let marks = [
            format.separator.trim(),
            format.end.as_deref().unwrap_or_default().trim(),
        ];
        text::check_strict(
            bytes,
            &(self.alphabet.symbols().to_owned() + &marks.concat()),
            count_line,
        )
    }

    fn accepts_any_shortest(&self) -> bool {
        self.game.wording.accepts_any_shortest
    }

    fn checker_source(&self) -> Option<String> {
        let lists_moves = self.game.wording.solved.lists_moves();
        lists_moves.then(|| checker::source(self.game))
    }

    fn mistakes(&self) -> Vec<Mistake> {
        self.mistakes.iter().map(|model| model.mistake).collect()
    }

    fn generate(
        &self,
        recipe: &Recipe,
        options: Options,
        count: usize,
        taken: FxHashSet<Key>,
    ) -> Result<Vec<Box<dyn Instance>>, RecipeError> {
        generate::generate(self.engine(options), recipe, count, &taken)
    }

    fn hunt(&self, recipe: &Recipe, options: Options) -> Result<Hunt, RecipeError> {
        generate::hunt(self.engine(options), recipe)
    }
}
