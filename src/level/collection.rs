//! A folder as a collection: files in natural name order, subfolders as chapters.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{PuzzleError, decode, read};

pub(crate) const CHAPTER_FILE: &str = "chapter.toml";

/// What a folder's `chapter.toml` says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heading {
    pub title: String,
    pub note: String,
}

impl Heading {
    pub fn from_file(path: &Path, bytes: &[u8]) -> Result<Self, PuzzleError> {
        let read = decode(bytes).and_then(|text| read::title_and_note(&text));
        read.map(|(title, note)| Self { title, note }).map_err(|error| error.in_file(path))
    }
}

pub(crate) fn is_chapter_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CHAPTER_FILE))
}

/// Natural order by name, with a folder's own files before its subfolders.
pub(crate) fn natural_order(a: &Path, b: &Path) -> Ordering {
    let by_parts = |a: &Path, b: &Path| {
        let names = a.iter().zip(b).map(|(a, b)| (a.to_string_lossy(), b.to_string_lossy()));
        let mut orders = names.map(|(a, b)| {
            natord::compare_ignore_case(&unpadded(&a), &unpadded(&b)).then(a.cmp(&b))
        });
        orders.find(|order| order.is_ne()).unwrap_or(a.iter().count().cmp(&b.iter().count()))
    };
    by_parts(a.parent().unwrap_or(a), b.parent().unwrap_or(b))
        .then_with(|| by_parts(&a.with_extension(""), &b.with_extension("")))
        .then_with(|| a.cmp(b))
}

/// `name` with no zeros in front of its numbers, which natord would read as fractions.
fn unpadded(name: &str) -> String {
    let (mut plain, mut rest) = (String::new(), name.chars().peekable());
    while let Some(c) = rest.next() {
        let starts_number = !plain.ends_with(|last: char| last.is_ascii_digit());
        if !(c == '0' && starts_number && rest.peek().is_some_and(char::is_ascii_digit)) {
            plain.push(c);
        }
    }
    plain
}

/// Every `.toml` file under `path` in order, chapter files too. A file stands for itself, and so
/// does a folder that cannot be listed: reading it gives the error, and hides no other file.
pub(crate) fn toml_files(path: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders, mut seen) =
        (Vec::new(), vec![path.to_owned()], FxHashSet::default());
    while let Some(folder) = folders.pop() {
        let (Ok(real), Ok(entries)) = (folder.canonicalize(), folder.read_dir()) else {
            files.push(folder);
            continue;
        };
        // A link may lead back to a folder that is already listed.
        if !seen.insert(real) {
            continue;
        }
        let shown =
            entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        for path in shown.map(|entry| entry.path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.is_file() && is_toml(&path) {
                files.push(path);
            }
        }
    }
    files.sort_by(|a, b| natural_order(a, b));
    files
}

pub(crate) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
