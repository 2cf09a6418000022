//! `bits/stdc++.h`, compiled once for all the sources that begin with it.
//!
//! The compiler takes `bits/stdc++.h.gch` only in place of that very header. It is offered only
//! where nothing comes before the `#include`, so the source means what it would without it.

use std::path::Path;

use super::bundle::{Bundle, SourceFile};
use super::template::Template;
use crate::code::tokens;

const HEADER: &str = "bits/stdc++.h";

/// What the header is built from. That build must not wait for its own result.
const OWN_SOURCE: &str = "bits/all.hpp";

/// Building the header takes as long as it saves on about so many sources.
pub(super) const WORTH_IT: usize = 3;

pub(super) fn would_serve(bundle: &Bundle) -> bool {
    let [only] = &bundle.files[..] else {
        return false;
    };
    let text = String::from_utf8_lossy(&only.bytes);
    bundle.language.dialect.name == "cpp"
        && bundle.language.is_stock
        && only.name != Path::new(OWN_SOURCE)
        && begins_with_header(&text)
}

fn begins_with_header(text: &str) -> bool {
    tokens(text).starts_with(&tokens(&format!("#include <{HEADER}>")))
}

/// What to build so that the folder, named with `-I`, serves sources like that of `served`.
pub(super) fn bundle(served: &Bundle) -> Bundle {
    let mut language = served.language.clone();
    let rest = [
        "-x",
        "c++-header",
        "{source}",
        "-o",
        &format!("{HEADER}.gch"),
    ];
    let words = served.language.compile.without_files().chain(rest);
    (language.compile, language.other_options) =
        (Template(words.map(str::to_owned).collect()), Vec::new());
    let file = SourceFile {
        is_unit: true,
        ..SourceFile::as_it_is(
            OWN_SOURCE.into(),
            format!("#include <{HEADER}>\n").into_bytes(),
        )
    };
    Bundle::new(language, vec![file], HEADER.to_owned(), String::new())
}

#[cfg(test)]
mod tests {
    use super::begins_with_header;

    #[test]
    fn only_comments_may_come_before_the_header() {
        assert!(begins_with_header("#include<bits/stdc++.h>\nint main() {}"));
        assert!(begins_with_header("// sum\n# include <bits/stdc++.h>"));
        assert!(!begins_with_header(
            "#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>"
        ));
        assert!(!begins_with_header("#include <vector>"));
    }
}
