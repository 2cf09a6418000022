//! A rule file as TOML has it, before any of it is checked.

use serde::Deserialize;
use toml::Spanned;
use toml::de::Error;

/// A value that may be written in several ways, such as one item or a list.
pub type Loose = Spanned<toml::Value>;

/// The `version` of a rule file, which can be read whatever else the file holds.
pub fn version_of(text: &str) -> Result<Option<Spanned<i64>>, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<Spanned<i64>>,
    }
    toml::from_str(text).map(|file: Versioned| file.version)
}

/// The tables of a rule file of today's version.
pub fn parse(text: &str) -> Result<File, Error> {
    toml::from_str(text)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    #[serde(rename = "version")]
    _version: i64,
    pub board: Spanned<BoardTable>,
    #[serde(rename = "move")]
    pub moves: Vec<Spanned<MoveTable>>,
    pub turns: Option<TurnsTable>,
    pub start: Option<StartTable>,
    pub goal: Option<Spanned<GoalTable>>,
    #[serde(default)]
    pub case: CaseTable,
    #[serde(default)]
    pub answer: AnswerTable,
    #[serde(default)]
    pub budget: BudgetTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardTable {
    pub rows: Option<Loose>,
    pub columns: Option<Loose>,
    pub shape: Option<Spanned<Vec<String>>>,
    pub symbols: Loose,
    pub counts: Option<Loose>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Swap,
    Reverse,
    Rotate,
    Permute,
    Cycle,
    Replace,
}

/// What becomes of an offset that leaves the board.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edges {
    Forbid,
    Clip,
    Wrap,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveTable {
    #[serde(rename = "do")]
    pub action: Spanned<Action>,
    pub cells: Option<Loose>,
    pub offsets: Option<Loose>,
    pub directions: Option<Spanned<i64>>,
    pub edges: Option<Spanned<Edges>>,
    pub at: Option<Loose>,
    pub when: Option<Loose>,
    pub from: Option<Loose>,
    pub with: Option<Loose>,
    pub cycle: Option<Loose>,
    pub side: Option<Loose>,
    pub name: Option<Loose>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurnsTable {
    pub sides: Loose,
    pub first: Option<Loose>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartTable {
    pub board: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct GoalTable {
    #[serde(alias = "boards")]
    pub board: Option<Loose>,
    pub any_equal: Option<Loose>,
    pub all_equal: Option<Loose>,
    pub symbols: Option<Loose>,
    pub runs: Option<Loose>,
    pub anywhere: Option<Loose>,
}

/// What a board in a case file stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Start,
    Goal,
}

/// What a number in the header of a case stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SizeField {
    Rows,
    Columns,
    /// Both, of a square.
    Side,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct CaseTable {
    pub holds: Option<Spanned<Vec<Role>>>,
    pub header: Option<Spanned<Vec<SizeField>>>,
    pub order: Option<Loose>,
    pub count: bool,
    pub end: Option<Loose>,
    pub most_boards: Option<Spanned<i64>>,
    pub one_line: bool,
    pub separator: Option<Spanned<String>>,
    pub space: Option<Spanned<String>>,
    pub between: Option<Spanned<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct AnswerTable {
    pub solved: Option<Spanned<String>>,
    pub already: Option<Spanned<String>>,
    pub unsolvable: Option<Spanned<String>>,
    pub limit: Option<Spanned<i64>>,
    pub beyond: Option<Spanned<String>>,
    pub any_shortest: Option<Spanned<bool>>,
    pub separator: Option<String>,
    pub wrap: Option<Spanned<i64>>,
    pub between: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BudgetTable {
    pub nodes: Option<Spanned<i64>>,
    pub memory: Option<Spanned<i64>>,
}
