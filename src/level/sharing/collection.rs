//! Lists the files of a collection: a folder whose files play in natural name order, and whose
//! subfolders are chapters.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::level::format::read;
use crate::level::{Puzzle, PuzzleError, decode};

pub(crate) const CHAPTER_FILE: &str = "chapter.toml";

/// The title and note from a folder's `chapter.toml`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heading {
    pub title: String,
    pub note: String,
}

impl Heading {
    /// The default heading of a folder or zip: its name, and no note.
    pub fn of_folder(folder: &Path) -> Self {
        let name = if is_zip_name(folder) { folder.file_stem() } else { folder.file_name() };
        Self { title: name.unwrap_or_default().to_string_lossy().into_owned(), note: String::new() }
    }

    /// Updates this heading from a `chapter.toml`. The title is kept if the file gives none.
    pub fn read(&mut self, path: &Path, bytes: &[u8]) -> Result<(), PuzzleError> {
        let Self { title, note } = Self::from_file(path, bytes)?;
        self.note = note;
        if !title.is_empty() {
            self.title = title;
        }
        Ok(())
    }

    pub fn from_file(path: &Path, bytes: &[u8]) -> Result<Self, PuzzleError> {
        let read = decode(bytes).and_then(|text| read::title_and_note(&text));
        read.map(|(title, note)| Self { title, note }).map_err(|error| error.in_file(path))
    }
}

pub(crate) fn is_chapter_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CHAPTER_FILE))
}

/// Orders paths by name with numbers compared by value (`2-a` before `10-b`), and a folder's own
/// files before its subfolders.
pub(crate) fn natural_order(a: &Path, b: &Path) -> Ordering {
    let by_parts = |a: &Path, b: &Path| {
        let unequal = a.iter().zip(b).filter(|(a, b)| a != b);
        let names = unequal.map(|(a, b)| (a.to_string_lossy(), b.to_string_lossy()));
        let mut orders = names.map(|(a, b)| {
            natord::compare_ignore_case(&unpadded(&a), &unpadded(&b)).then(a.cmp(&b))
        });
        orders.find(|order| order.is_ne()).unwrap_or(a.iter().count().cmp(&b.iter().count()))
    };
    by_parts(a.parent().unwrap_or(a), b.parent().unwrap_or(b))
        .then_with(|| by_parts(&a.with_extension(""), &b.with_extension("")))
        .then_with(|| a.cmp(b))
}

/// Strips leading zeros from the numbers in `name`, because natord would compare them as fractions.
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

/// Lists every `.toml` file under `path` in playing order, including chapter files. If `path` is a
/// file, it is the only entry. A folder that cannot be listed appears as an entry too, so that
/// reading it reports the error.
pub(crate) fn toml_files(path: &Path) -> Vec<PathBuf> {
    files_under(path, is_toml)
}

/// As [`toml_files`], with zips too.
pub(crate) fn puzzle_files(path: &Path) -> Vec<PathBuf> {
    files_under(path, |file| is_toml(file) || is_zip_name(file))
}

/// The files in `folder` that are no part of the collection, but may have been meant to be.
pub(crate) fn misnamed_files(folder: &Path) -> Vec<PathBuf> {
    // Notepad saves `b` as `b.txt`. Only its contents tell such a puzzle from a page of notes.
    let is_misnamed = |file: &Path| {
        looks_misnamed(file) || has_extension(file, "txt") && Puzzle::load(file).is_ok()
    };
    files_under(folder, is_misnamed).into_iter().filter(|file| file.is_file()).collect()
}

fn files_under(path: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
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
        let shown = entries.flatten().filter(|entry| !is_hidden(&entry.file_name()));
        for path in shown.map(|entry| entry.path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.is_file() && is_wanted(&path) {
                files.push(path);
            }
        }
    }
    files.sort_by(|a, b| natural_order(a, b));
    files
}

pub(crate) fn is_toml(path: &Path) -> bool {
    has_extension(path, "toml")
}

pub(crate) fn is_zip_name(path: &Path) -> bool {
    has_extension(path, "zip")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether `name` is a hidden file or folder, or macOS metadata.
pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Whether the name looks like a mistake for `.toml`, as in `a.tml` or `a.toml.txt`. Backups such
/// as `a.toml~` do not.
pub(crate) fn looks_misnamed(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_document = ["txt", "text", "rtf", "md", "doc", "docx", "odt"].contains(&&*extension);
    is_document && is_toml(&path.with_extension(""))
        || strsim::osa_distance(&extension, "toml") == 1 && !extension.ends_with('~')
}

/// The text of each puzzle in the campaign.
#[cfg(test)]
pub(crate) fn shipped_texts() -> Vec<String> {
    let files = toml_files("puzzles".as_ref()).into_iter().filter(|file| !is_chapter_file(file));
    let texts: Vec<_> = files.map(|file| decode(&std::fs::read(file).unwrap()).unwrap()).collect();
    assert!(texts.len() > 50);
    texts
}
