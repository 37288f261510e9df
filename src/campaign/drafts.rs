//! The editor's unsaved work, kept in `drafts/` against a crash.
//!
//! A draft is a puzzle file under a first line that says which file it is a draft of:
//! `# from BASE in ID at PATH`.

use std::io;
use std::path::{Path, PathBuf};

use super::chapters::{Shelf, stem_of};
use super::shelving::file_name_for;
use crate::level::{decode, printable};
use crate::save::{FileId, Identities, Progress, Storage, TrackedFile, fingerprint};

/// Written in place of an id, for a puzzle that has never been saved.
const NO_FILE: &str = "none";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeptDraft {
    /// The file that it changes, unless it is a new puzzle.
    pub id: Option<FileId>,
    /// Where that file was, or was going to be.
    pub path: PathBuf,
    /// The fingerprint of the file's text when the draft was begun.
    pub base: String,
    pub text: String,
}

impl KeptDraft {
    /// Every draft that is waiting, with the file that it is kept in.
    pub fn all(storage: &dyn Storage) -> impl Iterator<Item = (PathBuf, Self)> {
        let files = storage.puzzle_files(&Shelf::Drafts.root(storage));
        files.into_iter().filter_map(|file| Self::read(&file, storage).map(|draft| (file, draft)))
    }

    pub fn read(file: &Path, storage: &dyn Storage) -> Option<Self> {
        let (header, text) = header_and_text(file, storage)?;
        // A draft that there was no room to migrate is still named after its id.
        let unmigrated = format!("{} at ", stem_of(file));
        let (base, rest) = header.split_once(" in ").unwrap_or((&header, &unmigrated));
        let (id, path) = rest.split_once(" at ")?;
        let id = (id != NO_FILE).then(|| FileId(id.into()));
        Some(Self { id, path: path.into(), base: base.into(), text })
    }

    pub fn write(&self, file: &Path, storage: &dyn Storage) -> io::Result<()> {
        let Self { base, text, .. } = self;
        let id = self.id.as_ref().map_or(NO_FILE, |id| &id.0);
        let path = printable(&self.path.to_string_lossy());
        storage.write(file, format!("# from {base} in {id} at {path}\n{text}").as_bytes()).map(drop)
    }

    /// A file to keep it in, which holds no other draft.
    pub fn unused_file(&self, storage: &dyn Storage) -> PathBuf {
        let name = file_name_for(&stem_of(&self.path)) + ".toml";
        storage.unused(&Shelf::Drafts.root(storage).join(name))
    }

    /// Where its puzzle's file is now.
    pub fn locate(&self, storage: &dyn Storage) -> Option<PathBuf> {
        TrackedFile { id: self.id.clone()?, path: self.path.clone() }.locate(storage)
    }
}

fn header_and_text(file: &Path, storage: &dyn Storage) -> Option<(String, String)> {
    let kept = decode(&storage.read(file).ok()?).ok()?;
    let (header, text) = kept.strip_prefix("# from ")?.split_once('\n')?;
    Some((header.into(), text.into()))
}

/// Before version 1.2, a draft's first line was `# from BASE`, and it was named after the
/// fingerprint of its puzzle's path. The puzzle may have moved since, so its text is the better clue.
pub(crate) fn migrate_drafts(storage: &dyn Storage, progress: &Progress) {
    for (file, draft) in KeptDraft::all(storage).filter(|(_, draft)| draft.path == Path::new("")) {
        let identities = Identities::read(storage);
        let shelves = [Shelf::Own, Shelf::Received, Shelf::Deleted];
        let shelved = shelves.iter().flat_map(|shelf| storage.puzzle_files(&shelf.root(storage)));
        let puzzles = shelved.chain(progress.authored.iter().map(|path| storage.real_path(path)));
        let clues = |path: &PathBuf| {
            let text = storage.read(path).ok().and_then(|bytes| decode(&bytes).ok());
            let has_base = text.is_some_and(|text| fingerprint(text.as_bytes()) == draft.base);
            (has_base, Some(identities.id_of(path)) == draft.id)
        };
        let likeliest = puzzles.map(|path| (clues(&path), path)).max();
        let migrated = match likeliest.filter(|(clues, _)| *clues != (false, false)) {
            Some((_, path)) => KeptDraft { id: Some(identities.id_of(&path)), path, ..draft },
            None => KeptDraft { path: "draft.toml".into(), ..draft },
        };
        // If this fails, the old file still opens, and the next start tries again.
        let _ = migrated
            .write(&migrated.unused_file(storage), storage)
            .and_then(|()| storage.remove(&file));
    }
}
