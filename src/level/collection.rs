//! A folder as a collection: files in natural name order, subfolders as chapters.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use super::problem::{Report, excerpt};
use super::syntax::parse_toml;
use super::{PuzzleError, decode};

pub(crate) const CHAPTER_FILE: &str = "chapter.toml";

/// What a folder's `chapter.toml` says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heading {
    pub title: String,
    pub note: String,
}

impl Heading {
    pub fn from_file(path: &Path, bytes: &[u8]) -> Result<Self, PuzzleError> {
        decode(bytes).and_then(|text| Self::parse(&text)).map_err(|error| error.in_file(path))
    }

    fn parse(text: &str) -> Result<Self, PuzzleError> {
        let (mut heading, mut report) = (Self::default(), Report::new(text));
        for (key, value) in &parse_toml(text)? {
            let name = key.get_ref().to_ascii_lowercase();
            match (name.as_str(), value.get_ref().as_str()) {
                ("title", Some(title)) => heading.title = title.to_owned(),
                ("note", Some(note)) => heading.note = note.to_owned(),
                ("title" | "note", None) => {
                    report.add(value.span(), &format!("`{name}` must be text"), "put it in quotes");
                }
                _ => {
                    let cause = format!("unknown key `{}`", excerpt(&name));
                    report.add(key.span(), &cause, "a chapter has only `title` and `note`");
                }
            }
        }
        if report.is_clean() { Ok(heading) } else { Err(report.into_error()) }
    }
}

pub(crate) fn is_chapter_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CHAPTER_FILE))
}

/// Natural order by name, with a folder's own files before its subfolders.
pub(crate) fn natural_order(a: &Path, b: &Path) -> Ordering {
    let by_parts = |a: &Path, b: &Path| {
        let names = a.iter().zip(b).map(|(a, b)| (a.to_string_lossy(), b.to_string_lossy()));
        let mut orders = names.map(|(a, b)| natord::compare_ignore_case(&a, &b).then(a.cmp(&b)));
        orders.find(|order| order.is_ne()).unwrap_or(a.iter().count().cmp(&b.iter().count()))
    };
    by_parts(a.parent().unwrap_or(a), b.parent().unwrap_or(b)).then_with(|| by_parts(a, b))
}

/// Every `.toml` file under `path` in order, chapter files too; a file stands for itself.
pub(crate) fn toml_files(path: &Path) -> Result<Vec<PathBuf>, PuzzleError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut files, mut folders, mut seen) = (Vec::new(), vec![path.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let unreadable = |error: std::io::Error| {
            let cause = format!("cannot read the folder: {error}");
            PuzzleError::whole(&cause, "check that you may read it").in_file(&folder)
        };
        // A link may lead back to a folder that is already listed.
        let real = folder.canonicalize().map_err(unreadable)?;
        if seen.contains(&real) {
            continue;
        }
        seen.push(real);
        for entry in folder.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let path = entry.path();
            if entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            }
            if path.is_dir() {
                folders.push(path);
            } else if path.is_file() && is_toml(&path) {
                files.push(path);
            }
        }
    }
    files.sort_by(|a, b| natural_order(a, b));
    Ok(files)
}

pub(crate) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
