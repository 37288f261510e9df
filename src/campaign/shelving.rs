//! Putting the player's own puzzles in order. Names decide the order and folders the chapters, so
//! the result is a collection like any other. No file is ever overwritten by another.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use toml_edit::DocumentMut;

use super::chapters::{Chapter, Level, Shelf, stem_of};
use crate::level::collection::{CHAPTER_FILE, Heading, is_chapter_file, is_toml};
use crate::level::{Document, FileKey, PuzzleError, decode, pack};
use crate::save::{Identities, Storage, numbered};
use crate::solve::fit_to_send;

type Result<T> = std::result::Result<T, PuzzleError>;

const LONGEST_NAME: usize = 40;

/// A file name for `title`, without an extension, that every file system accepts.
pub(crate) fn file_name_for(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.map(str::to_lowercase).join("-").chars().take(LONGEST_NAME).collect();
    // Windows keeps some short names, such as `con` and `com1`, for devices.
    let is_reserved = name.len() <= 4 || is_chapter_file(format!("{name}.toml").as_ref());
    if is_reserved { format!("puzzle-{name}").trim_end_matches('-').into() } else { name }
}

/// The puzzle and chapter files under `folder`, by their paths within it. A zip's limits apply.
pub(crate) fn files_in(folder: &Path, storage: &dyn Storage) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let paths: Vec<_> =
        storage.puzzle_files(folder).into_iter().filter(|file| is_toml(file)).collect();
    let (mut files, mut size) = (Vec::new(), 0);
    for path in &paths {
        let bytes = storage.read_puzzle(path)?;
        size += bytes.len() as u64;
        if paths.len() > pack::MAX_ENTRIES || size > pack::MAX_UNPACKED_BYTES {
            let cause = "this folder is over the limit of 10,000 puzzles or 32 MiB";
            return Err(PuzzleError::whole(cause, "choose a smaller one").in_file(folder));
        }
        files.push((path.strip_prefix(folder).unwrap_or(path).to_owned(), bytes));
    }
    Ok(files)
}

/// Copies `level` into `folder`, and returns the copy's path. `file` is the level's own, if it has one.
pub(crate) fn duplicate(
    level: &Level,
    file: Option<&Path>,
    folder: &Path,
    storage: &dyn Storage,
) -> Result<PathBuf> {
    let text = match file {
        Some(path) => decode(&storage.read_puzzle(path)?)?,
        None => level.puzzle.clone()?.0.to_toml(),
    };
    let stem = file.map_or(file_name_for(&level.name), stem_of);
    let copy = storage.unused(&folder.join(format!("{stem}-copy.toml")));
    let text = retitled(&text, &format!("{} (copy)", level.name)).unwrap_or(text);
    storage.write_puzzle(&copy, text.as_bytes()).map(|_| copy)
}

pub(crate) fn retitle(path: &Path, title: &str, storage: &dyn Storage) -> Result<()> {
    let text = retitled(&decode(&storage.read_puzzle(path)?)?, title);
    storage.write_puzzle(path, text.ok_or_else(|| has_a_mistake(path))?.as_bytes()).map(drop)
}

/// Moves `path` so many places on in its folder. This and the three that follow return the file's
/// new path.
pub(crate) fn reorder(path: &Path, places: isize, storage: &dyn Storage) -> Result<PathBuf> {
    renumber(puzzles_in(path.parent().unwrap_or(path), storage), path, places, storage)
}

/// Puts `path` last in `folder`. A file from outside the player's data is copied, not moved.
pub(crate) fn refile(path: &Path, folder: &Path, storage: &dyn Storage) -> Result<PathBuf> {
    let name = name_at(puzzles_in(folder, storage).len() + 1, path);
    let there = storage.unused(&folder.join(name));
    if is_in_data(path, storage) {
        relocate(path, &there, storage)?;
    } else {
        storage.write_puzzle(&there, &storage.read_puzzle(path)?)?;
    }
    reorder(&there, isize::MAX, storage)
}

pub(crate) fn delete(path: &Path, storage: &dyn Storage) -> Result<PathBuf> {
    let within = path.strip_prefix(storage.real_path(&storage.home().data));
    let name = within.unwrap_or(path.file_name().unwrap_or_default().as_ref());
    relocate(path, &Shelf::Deleted.root(storage).join(name), storage)
}

pub(crate) fn restore(path: &Path, storage: &dyn Storage) -> Result<PathBuf> {
    let within = path.strip_prefix(Shelf::Deleted.root(storage)).unwrap_or(path);
    let was = storage.real_path(&storage.home().data).join(within);
    let loose = Shelf::Own.root(storage).join(path.file_name().unwrap_or_default());
    relocate(path, if is_in_data(&was, storage) { &was } else { &loose }, storage)
}

pub(crate) fn destroy(path: &Path, storage: &dyn Storage) -> Result<()> {
    Identities::remove(path, storage).map_err(|error| {
        let help = "check that the folder may be written to";
        PuzzleError::whole(&format!("it cannot be deleted ({error})"), help).in_file(path)
    })
}

pub(crate) fn is_deleted(path: &Path, storage: &dyn Storage) -> bool {
    path.starts_with(Shelf::Deleted.root(storage))
}

/// Whether `path` is among the player's own or received puzzles, which the game may move.
pub(crate) fn is_in_data(path: &Path, storage: &dyn Storage) -> bool {
    [Shelf::Own, Shelf::Received].iter().any(|shelf| path.starts_with(shelf.root(storage)))
}

/// Makes a chapter after all the others, and returns its folder.
pub(crate) fn new_chapter(title: &str, storage: &dyn Storage) -> Result<PathBuf> {
    let root = Shelf::Own.root(storage);
    let folder = storage.unused(
        &root.join(name_at(chapters_in(&root, storage).len() + 1, file_name_for(title).as_ref())),
    );
    retitle_chapter(&folder, title, storage)?;
    let is_last = chapters_in(&root, storage).last() == Some(&folder);
    if is_last { Ok(folder) } else { reorder_chapter(&folder, isize::MAX, storage) }
}

/// Moves a chapter so many places on among those beside it, and returns its new folder.
pub(crate) fn reorder_chapter(
    folder: &Path,
    places: isize,
    storage: &dyn Storage,
) -> Result<PathBuf> {
    let chapters = chapters_in(folder.parent().unwrap_or(folder), storage);
    // A chapter with no title of its own is shown by its folder's name, which is about to change.
    for untitled in chapters.iter().filter(|it| !storage.exists(&it.join(CHAPTER_FILE))) {
        retitle_chapter(untitled, &Heading::of_folder(untitled).title, storage)?;
    }
    renumber(chapters, folder, places, storage)
}

pub(crate) fn retitle_chapter(folder: &Path, title: &str, storage: &dyn Storage) -> Result<()> {
    let path = folder.join(CHAPTER_FILE);
    let bytes = if storage.exists(&path) { storage.read_puzzle(&path)? } else { Vec::new() };
    let mut document: DocumentMut = decode(&bytes)?.parse().map_err(|_| has_a_mistake(&path))?;
    let spelling =
        document.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case("title"));
    let key = spelling.unwrap_or("title").to_owned();
    document[&key] = title.into();
    storage.write_puzzle(&path, document.to_string().as_bytes()).map(drop)
}

/// `chapters` as a zip. With several, it has their folders as they are under `root`.
pub(crate) fn zipped(chapters: &[&Chapter], root: &Path, storage: &dyn Storage) -> Result<Vec<u8>> {
    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    for chapter in chapters {
        let folder = chapter.folder.strip_prefix(root).unwrap_or("".as_ref());
        let levels = chapter.levels.iter().filter_map(|level| level.file()?.locate(storage));
        let levels = levels.filter(|path| !is_deleted(path, storage));
        let headings = chapter.folder.ancestors().take_while(|above| above.starts_with(root));
        let headings =
            headings.map(|above| above.join(CHAPTER_FILE)).filter(|file| storage.exists(file));
        for path in headings.chain(levels) {
            let name = path
                .strip_prefix(root)
                .map_or(folder.join(path.file_name().unwrap_or_default()), Path::to_owned);
            let is_free = |name: &PathBuf| files.iter().all(|file| file.0 != *name);
            if is_free(&name) || !is_chapter_file(&name) {
                let name = numbered(&name).find(is_free).unwrap_or_default();
                files.push((name, fit_to_send(storage.read_puzzle(&path)?)));
            }
        }
    }
    pack::write(&files)
}

fn has_a_mistake(path: &Path) -> PuzzleError {
    PuzzleError::whole("the file has a mistake", "mend it first").in_file(path)
}

fn retitled(text: &str, title: &str) -> Option<String> {
    let mut document = Document::parse(text)?;
    document.set(FileKey::Title, title.into());
    Some(document.text())
}

fn puzzles_in(folder: &Path, storage: &dyn Storage) -> Vec<PathBuf> {
    let mut files = storage.puzzle_files(folder);
    files.retain(|file| file.parent() == Some(folder) && is_toml(file) && !is_chapter_file(file));
    files
}

fn chapters_in(folder: &Path, storage: &dyn Storage) -> Vec<PathBuf> {
    let files = storage.puzzle_files(folder);
    let deeper =
        files.iter().filter_map(|file| file.parent()?.strip_prefix(folder).ok()?.iter().next());
    deeper.unique().map(|name| folder.join(name)).collect()
}

/// Moves `moving` so many places on among `all`, by giving each of them a new number.
fn renumber(
    mut all: Vec<PathBuf>,
    moving: &Path,
    places: isize,
    storage: &dyn Storage,
) -> Result<PathBuf> {
    let Some(from) = all.iter().position(|path| path == moving) else { return Ok(moving.into()) };
    let to = from.saturating_add_signed(places).min(all.len() - 1);
    let moved = all.remove(from);
    all.insert(to, moved);
    for (number, path) in (1..).zip(&mut all) {
        *path = relocate(path, &path.with_file_name(name_at(number, path)), storage)?;
    }
    Ok(all.swap_remove(to))
}

/// The name of a file or folder with `number` in front, in place of any that it had.
fn name_at(number: usize, path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let has_number = |(front, _): &(&str, &str)| front.bytes().all(|byte| byte.is_ascii_digit());
    format!(
        "{number:02}-{}",
        name.split_once('-').filter(has_number).map_or(&*name, |(_, rest)| rest)
    )
}

fn relocate(from: &Path, to: &Path, storage: &dyn Storage) -> Result<PathBuf> {
    if from == to {
        return Ok(to.into());
    }
    let to = storage.unused(to);
    Identities::rename(from, &to, storage).map_err(|error| {
        let help = "make room, or check that the folder may be written to";
        PuzzleError::whole(&format!("it cannot be moved ({error})"), help).in_file(from)
    })?;
    Ok(to)
}
