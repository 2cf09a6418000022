//! The puzzles: for each, its format, moves, bound, answer, drawing and generation. No I/O.

mod any;
mod bits;
mod boards;
mod case;
mod dice;
mod distance;
mod drawing;
mod eight;
mod fifteen;
mod four;
mod knights;
mod layout;
mod recipe;
mod rulefile;
mod rules;
mod sliding;
mod soldier;
mod spread;
mod tables;

use std::fmt;

pub use case::{Answer, Case};
pub use drawing::{Drawing, Frame};
pub use recipe::RecipeError;
pub use recipe::{Density, MoveRange, Recipe, Side};
pub use rulefile::{LARGEST_RULE_FILE, load_rules};
pub use rules::{Key, Options, Rules, WrongAnswer};
pub use rules::{Mistake, Oversized};
pub use soldier::{AnswerKind, DepthLimit};
pub(crate) use tables::{BuildTable, TableStore};

use boards::BoardRules;

/// Declares [`Puzzle`] and ties each of its variants to its [`Rules`]. Those of the first list are
/// told from a file's content, and those of the second are chosen by name only.
macro_rules! register {
    (
        told { $($(#[$doc:meta])+ $variant:ident => $rules:expr,)+ }
        named { $($(#[$named_doc:meta])+ $named:ident => $named_rules:expr,)+ }
    ) => {
        /// A kind of puzzle.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum, serde::Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Puzzle {
            $($(#[$doc])+ $variant,)+
            /// Any other problem: cases are bytes, and a program gives the answers
            Any,
            $($(#[$named_doc])+ $named,)+
        }

        impl Puzzle {
            /// The puzzles that a file can be told to be.
            const ALL: &[Self] = &[$(Self::$variant),+];

            fn rules(self) -> &'static dyn Rules {
                match self {
                    $(Self::$variant => &$rules,)+
                    Self::Any => &any::ANY,
                    $(Self::$named => $named_rules,)+
                }
            }
        }
    };
}

register! {
    told {
        /// Slide pieces on a 4×4 board until one colour has four in a line
        Four => BoardRules::<four::Four>::NEW,
        /// Lead a soldier from the top row of a grid to the bottom row
        Soldier => soldier::Soldier,
        /// Slide eight tiles on a 3×3 board into a ring
        Eight => BoardRules::<eight::Eight>::NEW,
        /// Jump knights on a 5×5 board into their camps
        Knights => BoardRules::<knights::Knights>::NEW,
    }
    named {
        /// Slide toys on a 4×4 board from one arrangement to another
        Toys => *rulefile::TOYS,
        /// Flip crosses of cells on a 4×4 board until it has one colour
        Flip => *rulefile::FLIP,
        /// Reach an arrangement of a 2×4 board with three fixed moves
        Magic => *rulefile::MAGIC,
        /// Turn groups of nine clocks until all show 12
        Clocks => *rulefile::CLOCKS,
        /// Rotate four crossing lines until the cells round the centre are equal
        Rotation => *rulefile::ROTATION,
        /// Slide fifteen tiles on a 4×4 board into order
        Fifteen => &fifteen::Fifteen,
        /// The puzzle that a rule file describes
        #[value(skip)]
        #[serde(skip)]
        Rules => &any::NO_RULE_FILE,
    }
}

impl Puzzle {
    /// The name in commands, settings and reports.
    pub fn name(self) -> &'static str {
        self.rules().name()
    }

    /// The rules, which for [`Puzzle::Rules`] are those in `options`.
    pub(crate) fn rules_under(self, options: Options) -> &'static dyn Rules {
        match (self, options.rules) {
            (Self::Rules, Some(rules)) => rules,
            _ => self.rules(),
        }
    }

    /// Whether hardly any other problem's input has this puzzle's shape. Many are 0s and 1s, or nine digits.
    #[doc(hidden)]
    pub fn is_distinctive(self) -> bool {
        matches!(self, Self::Four | Self::Knights)
    }

    /// Whether `answer` and `depth-limit` bear on this puzzle.
    #[doc(hidden)]
    pub fn has_answer_kinds(self) -> bool {
        self == Self::Soldier
    }

    /// Whether an answer may consist of moves, which only a rule file can say.
    #[doc(hidden)]
    pub fn may_list_moves(self) -> bool {
        matches!(
            self,
            Self::Magic | Self::Clocks | Self::Rotation | Self::Rules
        )
    }

    /// The mistakes that generated cases are chosen to catch.
    pub fn mistakes(self) -> Vec<Mistake> {
        self.rules().mistakes()
    }

    /// As [`Puzzle::mistakes`], for a rule file too.
    #[doc(hidden)]
    pub fn mistakes_under(self, options: Options) -> Vec<Mistake> {
        self.rules_under(options).mistakes()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
