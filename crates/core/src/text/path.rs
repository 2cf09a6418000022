//! How paths appear in messages.
//!
//! A zip is unpacked into a temporary folder, whose path means nothing to the user. So that
//! folder's name records the path of the zip, and a file below it is shown as `data.zip/1.in`.

use std::path::{Component, Path, PathBuf};

use super::visible::os_text;

/// How the name of such a folder begins.
const UNPACKED: &str = "gridjudge-unpacked=";
/// File systems allow a name 255 bytes.
const LONGEST_ZIP_PATH: usize = 255 - UNPACKED.len();

/// The relative path to unpack `zip` at, so that its files are shown through it. Its last part is
/// the zip's name without `.zip`, which is also the name of a problem in it.
pub fn place_to_unpack(zip: &Path) -> PathBuf {
    let escaped = |path: &Path| {
        let text = shown(path).replace('%', "%25");
        text.replace('/', "%2F")
            .replace('\\', "%5C")
            .replace(':', "%3A")
    };
    let names = [
        escaped(zip),
        escaped(zip.file_name().map_or(zip, Path::new)),
    ];
    let name = names.iter().find(|name| name.len() <= LONGEST_ZIP_PATH);
    let folder = format!("{UNPACKED}{}", name.map_or("the zip", String::as_str));
    let stem = zip
        .file_stem()
        .filter(|stem| Path::new(stem).file_name().is_some());
    Path::new(&folder).join(stem.unwrap_or("cases".as_ref()))
}

/// A path, for a message.
pub fn shown(path: &Path) -> String {
    let mut parts = path.components();
    let zip_of = |part: Component| {
        Some(
            part.as_os_str()
                .to_str()?
                .strip_prefix(UNPACKED)?
                .to_owned(),
        )
    };
    let Some(zip) = parts.find_map(zip_of) else {
        return os_text(path.as_os_str()).into_owned();
    };
    let zip = zip
        .replace("%3A", ":")
        .replace("%2F", "/")
        .replace("%5C", "\\");
    let mut through = PathBuf::from(zip.replace("%25", "%"));
    through.extend(parts.skip(1));
    os_text(through.as_os_str()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unpacked_file_is_shown_through_its_zip() {
        let file_of = |zip: &str| {
            Path::new("/tmp/x")
                .join(place_to_unpack(zip.as_ref()))
                .join("a/1.in")
        };
        for zip in ["data.zip", "../up/100%2F.zip", "/srv/题目.ZIP", "...zip"] {
            assert_eq!(shown(&file_of(zip)), format!("{zip}/a/1.in"));
        }
        let deep = "folder/".repeat(60) + "data.zip";
        assert_eq!(shown(&file_of(&deep)), "data.zip/a/1.in");
        assert_eq!(shown("cases/1.in".as_ref()), "cases/1.in");
    }
}
