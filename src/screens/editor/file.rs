//! The file on disk, and the copy that survives a crash.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::level::{PuzzleError, decode};
use crate::save::{Storage, fingerprint};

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

/// A draft that was never saved.
pub(super) struct Recovery {
    pub text: String,
    /// The file has changed since it was begun.
    pub is_older: bool,
}

pub(super) struct File {
    storage: Rc<dyn Storage>,
    pub path: PathBuf,
    /// As last read or written; `None` if there was no file.
    bytes: Option<Vec<u8>>,
    /// What those bytes say, or a new puzzle.
    pub text: String,
    recovery: PathBuf,
    /// The draft was recovered from before the file's last change.
    pub draft_is_older: bool,
}

impl File {
    pub fn at(path: &Path, storage: Rc<dyn Storage>) -> Result<Self, PuzzleError> {
        let bytes = storage.exists(path).then(|| storage.read_puzzle(path)).transpose()?;
        let text = bytes.as_deref().map(decode).transpose().map_err(|error| error.in_file(path))?;
        let text = text.filter(|text| !text.trim().is_empty()).unwrap_or(NEW_PUZZLE.into());
        let path = storage.real_path(path);
        let recovery = storage
            .home()
            .data
            .join("drafts")
            .join(fingerprint(path.as_os_str().as_encoded_bytes()) + ".toml");
        Ok(Self { storage, path, bytes, text, recovery, draft_is_older: false })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_on_disk(&self) -> bool {
        self.bytes.is_some()
    }

    /// Whether saving would overwrite what somebody else has written.
    pub fn changed_on_disk(&self) -> bool {
        self.storage.exists(&self.path)
            && (self.draft_is_older || self.storage.read(&self.path).ok() != self.bytes)
    }

    /// Unchanged text keeps its very bytes. Changed text is UTF-8, with the line ends that it had.
    pub fn save(&mut self, text: &str) -> io::Result<()> {
        let bytes = match &self.bytes {
            Some(old) if text == self.text && !old.trim_ascii().is_empty() => old.clone(),
            Some(old) if old.contains(&b'\r') => text.replace('\n', "\r\n").into_bytes(),
            _ => text.as_bytes().to_vec(),
        };
        self.storage.write(&self.path, &bytes)?;
        self.bytes = Some(bytes);
        self.text = text.to_owned();
        self.draft_is_older = false;
        self.drop_recovery();
        Ok(())
    }

    pub fn keep_recovery(&self, text: &str) -> io::Result<()> {
        if text == self.text {
            self.drop_recovery();
            return Ok(());
        }
        let base = if self.draft_is_older {
            "an older file".into()
        } else {
            fingerprint(self.text.as_bytes())
        };
        self.storage.write(&self.recovery, format!("# from {base}\n{text}").as_bytes())
    }

    pub fn recovery(&self) -> Option<Recovery> {
        let kept = decode(&self.storage.read(&self.recovery).ok()?).ok()?;
        let (base, text) = kept.split_once('\n').filter(|(_, text)| *text != self.text)?;
        Some(Recovery {
            text: text.to_owned(),
            is_older: !base.ends_with(&fingerprint(self.text.as_bytes())),
        })
    }

    pub fn drop_recovery(&self) {
        self.storage.remove(&self.recovery);
    }
}
