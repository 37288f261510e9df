//! The file on disk, and the copy that survives a crash.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::campaign::{KeptDraft, Shelf, shelving};
use crate::level::{PuzzleError, decode};
use crate::save::{FileId, Identities, Storage, Stored, TrackedFile, fingerprint};

const NEW_PUZZLE: &str = "length = 12
map = '''
...........
...........
...........
C@.......X.
...........
...........
...........
'''
";

/// A draft, with the file in `drafts/` that it is kept in.
pub(crate) type Recovery = (PathBuf, KeptDraft);

pub(crate) struct File {
    storage: Rc<dyn Storage>,
    /// Where it was when last looked for.
    pub path: PathBuf,
    /// `None` for a new puzzle, whose path is only a suggestion until it is saved.
    id: Option<FileId>,
    /// As last read or written; `None` if there was no file.
    bytes: Option<Vec<u8>>,
    /// What those bytes say, or a new puzzle.
    pub text: String,
    /// How long it will last, if it exists.
    pub stored: Option<Stored>,
    /// The copy that this editor has made, or taken over.
    recovery: Option<Recovery>,
    /// The fingerprint of the text that the draft was begun from.
    base: String,
}

impl File {
    pub fn at(path: &Path, storage: Rc<dyn Storage>) -> Result<Self, PuzzleError> {
        let bytes = storage.exists(path).then(|| storage.read_puzzle(path)).transpose()?;
        let text = bytes.as_deref().map(decode).transpose().map_err(|error| error.in_file(path))?;
        let text = text.filter(|text| !text.trim().is_empty()).unwrap_or(NEW_PUZZLE.into());
        let TrackedFile { id, path } = TrackedFile::at(path, &*storage);
        let (stored, base) =
            (bytes.as_ref().map(|_| Stored::Lasting), fingerprint(text.as_bytes()));
        Ok(Self { storage, path, id: Some(id), bytes, text, stored, recovery: None, base })
    }

    pub fn new_puzzle(storage: Rc<dyn Storage>) -> Self {
        let (path, base) = (unused_path(&*storage), fingerprint(NEW_PUZZLE.as_bytes()));
        let text = NEW_PUZZLE.into();
        Self { storage, path, id: None, bytes: None, text, stored: None, recovery: None, base }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Finds the file again, since another window may have moved it. One that has been deleted for
    /// good becomes a new puzzle, as does a new puzzle whose name has been taken.
    pub fn follow(&mut self) {
        let tracked = self.id.take().map(|id| TrackedFile { id, path: self.path.clone() });
        match tracked.and_then(|file| Some((file.locate(&*self.storage)?, file.id))) {
            Some((path, id)) => (self.path, self.id) = (path, Some(id)),
            None => self.path = unused_path(&*self.storage),
        }
    }

    /// Whether saving would overwrite what somebody else has written.
    pub fn changed_on_disk(&self) -> bool {
        let is_draft_older = self.base != fingerprint(self.text.as_bytes());
        self.storage.exists(&self.path)
            && (is_draft_older || self.storage.read(&self.path).ok() != self.bytes)
    }

    /// Unchanged text keeps its very bytes. Changed text is UTF-8, with the line ends that it had.
    pub fn save(&mut self, text: &str) -> io::Result<Stored> {
        let bytes = match &self.bytes {
            Some(old) if text == self.text && !old.trim_ascii().is_empty() => old.clone(),
            Some(old) if old.contains(&b'\r') => text.replace('\n', "\r\n").into_bytes(),
            _ => text.as_bytes().to_vec(),
        };
        let stored = self.storage.write(&self.path, &bytes)?;
        self.id = Some(TrackedFile::at(&self.path, &*self.storage).id);
        (self.bytes, self.stored) = (Some(bytes), Some(stored));
        (self.text, self.base) = (text.to_owned(), fingerprint(text.as_bytes()));
        self.drop_recovery();
        Ok(stored)
    }

    pub fn keep_recovery(&mut self, text: &str) -> io::Result<()> {
        if text == self.text {
            self.drop_recovery();
            return Ok(());
        }
        let (id, path, base) = (self.id.clone(), self.path.clone(), self.base.clone());
        let draft = KeptDraft { id, path, base, text: text.into() };
        let file = self.own_recovery().unwrap_or_else(|| draft.unused_file(&*self.storage));
        draft.write(&file, &*self.storage)?;
        self.recovery = KeptDraft::read(&file, &*self.storage).map(|kept| (file, kept));
        Ok(())
    }

    /// A waiting draft of this file. If a draft's own file has gone, as after a rename in a file
    /// manager, then it belongs to the file that has the text it was begun from.
    pub fn waiting_draft(&self) -> Option<Recovery> {
        let (id, storage) = (self.id.as_ref()?, &*self.storage);
        let is_mine = |draft: &KeptDraft| {
            let is_orphan = || draft.locate(storage).is_some_and(|path| !storage.exists(&path));
            draft.id.as_ref() == Some(id)
                || draft.base == self.base && self.text != NEW_PUZZLE && is_orphan()
        };
        KeptDraft::all(storage).find(|(_, draft)| is_mine(draft))
    }

    /// Takes over a waiting draft, to go on with it or to drop it.
    pub fn adopt(&mut self, recovery: Recovery) {
        self.base.clone_from(&recovery.1.base);
        self.recovery = Some(recovery);
    }

    /// Gives the draft's copy to the file that takes this one's place.
    pub fn pass_recovery_to(&self, successor: &mut Self) {
        successor.recovery.clone_from(&self.recovery);
    }

    pub fn drop_recovery(&mut self) {
        // A copy that cannot be removed stays on the list of drafts, where it does no harm.
        let _ = self.own_recovery().map(|file| self.storage.remove(&file));
        (self.recovery, self.base) = (None, fingerprint(self.text.as_bytes()));
    }

    /// The file that has this editor's copy, unless another window has since used it for its own.
    fn own_recovery(&self) -> Option<PathBuf> {
        let (file, draft) = self.recovery.as_ref()?;
        (KeptDraft::read(file, &*self.storage).as_ref() == Some(draft)).then(|| file.clone())
    }

    /// Brings the file back from Deleted if it is there, so that what is saved is not thrown away.
    pub fn restore_if_deleted(&mut self) -> Result<(), PuzzleError> {
        if shelving::is_deleted(&self.path, &*self.storage) && self.storage.exists(&self.path) {
            self.path = shelving::restore(&self.path, &*self.storage)?;
        }
        Ok(())
    }
}

/// A path for a new puzzle, which neither a file nor a waiting draft has.
fn unused_path(storage: &dyn Storage) -> PathBuf {
    let (folder, identities) = (Shelf::Own.root(storage), Identities::read(storage));
    let drafted: Vec<_> = KeptDraft::all(storage).filter_map(|(_, draft)| draft.id).collect();
    let is_free =
        |path: &PathBuf| !storage.exists(path) && !drafted.contains(&identities.id_of(path));
    (1..)
        .map(|number| folder.join(format!("puzzle-{number}.toml")))
        .find(is_free)
        .unwrap_or_default()
}
