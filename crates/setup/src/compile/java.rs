//! What Java needs to know of sources: their files' names, the class with `main`, and which are used.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::bundle::SourceFile;
use super::error::BuildError;
use super::project::two_copies;
use crate::code::{Syntax, tokens};
use crate::files::folder_of;

/// What one source declares.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Outline {
    /// The public top-level class, after which the file has to be named.
    pub(super) public: Option<String>,
    /// The class with `main`, as `java` wants it named.
    pub(super) main: Option<String>,
    classes: Vec<String>,
    /// The classes that lie in no other, and so can be named from another file.
    top_level: Vec<String>,
    /// With a full stop after it, or empty.
    pub(super) package: String,
}

impl Outline {
    pub(super) fn of(text: &str) -> Self {
        let tokens = tokens(text);
        let package = tokens
            .iter()
            .position(|&token| token == "package")
            .map(|start| {
                let name = tokens[start + 1..]
                    .iter()
                    .take_while(|&&token| token != ";");
                name.copied().collect::<String>() + "."
            });
        let mut outline = Self::default();
        // For each open brace, the class that it starts, if it starts one.
        let mut open: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        let mut mains = Vec::new();
        for three in [&[""], &tokens[..], &[""]].concat().windows(3) {
            match *three {
                [_, "public", _] => is_public = true,
                [before, "class" | "interface" | "enum" | "record", name]
                    if before != "." && name.starts_with(char::is_alphabetic) =>
                {
                    declared = Some(name);
                    outline.classes.push(name.to_owned());
                    outline
                        .top_level
                        .extend(open.is_empty().then(|| name.to_owned()));
                    if is_public && open.is_empty() {
                        outline.public = Some(name.to_owned());
                    }
                }
                [_, "{", _] => open.push(declared.take()),
                [_, "}", _] => (_, is_public) = (open.pop(), false),
                ["void", "main", "("] => {
                    mains.extend(
                        open.iter()
                            .copied()
                            .collect::<Option<Vec<_>>>()
                            .map(|path| path.join("$")),
                    );
                }
                _ => {}
            }
        }
        let rank = |class: &String| (Some(class) != outline.public.as_ref(), class != "Main");
        let main = mains.into_iter().min_by_key(rank);
        outline.package = package.unwrap_or_default();
        outline.main = main.map(|class| outline.package.clone() + &class);
        outline
    }

    fn is_same_class(&self, other: &Self) -> bool {
        self.package == other.package && self.classes.first() == other.classes.first()
    }

    /// Where the source belongs, as a path from the top of the sources.
    fn proper_place(&self) -> PathBuf {
        let class = self.public.as_ref().or(self.classes.first());
        let class = class.map_or("", String::as_str);
        format!("{}{class}.java", self.package.replace('.', "/")).into()
    }

    /// Whether this source names a class of `other` that it can see. It has these `words`, and its
    /// dotted names such as `java.util.List` begin with one of the `roots`.
    fn uses(&self, words: &FxHashSet<&str>, roots: &FxHashSet<&str>, other: &Self) -> bool {
        let mut steps = other.package.split_terminator('.');
        let is_visible = self.package == other.package
            || (steps.next().is_some_and(|it| roots.contains(it))
                && steps.all(|it| words.contains(it)));
        let is_named = |it: &String| words.contains(it.as_str()) && !self.classes.contains(it);
        is_visible && other.top_level.iter().any(is_named)
    }
}

/// The folder that holds the packages of the program that starts in `main`.
pub(super) fn top_of_sources(main: &SourceFile) -> &Path {
    let package = Outline::of(&Syntax::LIKE_C.code_of(&main.bytes)).package;
    let folder = folder_of(&main.name);
    let lies_in_its_package = folder.ends_with(package.replace('.', "/"));
    let top = folder.ancestors().nth(package.matches('.').count());
    top.filter(|_| lies_in_its_package).unwrap_or(folder)
}

/// Keeps the `files` that the first one needs, directly or not. If two declare one class, it keeps the
/// one that lies where `javac` would look, and fails if nothing tells them apart.
pub(super) fn keep_needed(files: &mut Vec<SourceFile>) -> Result<(), BuildError> {
    let code = |file: &SourceFile| Syntax::LIKE_C.code_of(&file.bytes);
    let texts: Vec<String> = files.iter().map(code).collect();
    let outlines: Vec<Outline> = texts.iter().map(|text| Outline::of(text)).collect();
    let top = top_of_sources(&files[0]);
    let rank = |index: usize| {
        let (path, proper) = (&files[index].name, outlines[index].proper_place());
        (
            index != 0,
            *path != top.join(&proper),
            path.parent() != files[0].name.parent(),
            !path.ends_with(&proper),
            path.file_name() != proper.file_name(),
        )
    };
    let (mut is_needed, mut waiting) = (vec![false; files.len()], vec![0]);
    let mut left: Vec<usize> = (1..files.len()).collect();
    while let Some(next) = waiting.pop() {
        let is_copy = |other: &usize| outlines[*other].is_same_class(&outlines[next]);
        let copies: Vec<usize> = (0..files.len()).filter(is_copy).collect();
        let best = copies.iter().copied().min_by_key(|&it| rank(it));
        let best = best.unwrap_or(next);
        let is_rival = |it: &&usize| rank(**it) == rank(best) && texts[**it] != texts[best];
        if let Some(&rival) = copies.iter().find(is_rival) {
            let class = outlines[best].classes.first().map_or("", String::as_str);
            return Err(BuildError::Unusable(two_copies(
                class,
                &files[best].name,
                &files[rival].name,
            )));
        }
        if !std::mem::replace(&mut is_needed[best], true) {
            let tokens = tokens(&texts[best]);
            let starts = tokens.windows(3).filter(|it| it[0] != "." && it[2] == ".");
            let roots = starts.map(|it| it[1]).collect();
            let words = tokens.iter().copied().collect();
            waiting.extend(
                left.extract_if(.., |it| outlines[best].uses(&words, &roots, &outlines[*it])),
            );
        }
    }
    let mut is_needed = is_needed.into_iter();
    files.retain(|_| is_needed.next() == Some(true));
    Ok(())
}

/// A file for each class that the source mentions but does not declare, and for each that it imports.
pub(super) fn classes_used(text: &str) -> Vec<String> {
    let (own, tokens) = (Outline::of(text).classes, tokens(text));
    let mut names = tokens.clone();
    names.retain(|name| name.starts_with(char::is_uppercase) && own.iter().all(|it| it != name));
    names.sort_unstable();
    names.dedup();
    let imports = tokens
        .split(|&it| it == ";")
        .filter_map(|it| it.strip_prefix(&["import"]));
    let imported = imports.map(|it| it.concat().replace('.', "/"));
    let names = names.into_iter().map(str::to_owned).chain(imported);
    names.map(|name| format!("{name}.java")).collect()
}

#[cfg(test)]
mod tests {
    use super::Outline;

    #[test]
    fn the_main_class_is_found_past_comments_strings_packages_and_nesting() {
        let outline = Outline::of(
            r#"// public class Decoy { void main( }
            package hw.one;
            class Helper { public String s = "class X {"; char c = '{'; Object o = Helper.class; }
            public final class Outer { static class Run { public static void main(String[] a) {} } }"#,
        );
        assert_eq!(outline.public.as_deref(), Some("Outer"));
        assert_eq!(outline.main.as_deref(), Some("hw.one.Outer$Run"));
    }
}
