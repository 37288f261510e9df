//! The file on disk, and the copy that survives a crash.

use std::io;
use std::path::{Path, PathBuf};

use crate::export::write_atomically;
use crate::level::{PuzzleError, decode, read_limited};
use crate::save::{Home, fingerprint};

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

pub(super) struct File {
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
    pub fn open(path: &Path, home: &Home) -> Result<Self, PuzzleError> {
        let bytes = path.exists().then(|| read_limited(path)).transpose()?;
        let text = bytes.as_deref().map(decode).transpose().map_err(|error| error.in_file(path))?;
        let text = text.filter(|text| !text.trim().is_empty()).unwrap_or(NEW_PUZZLE.into());
        let path = std::path::absolute(path).unwrap_or(path.to_owned());
        let recovery = home
            .data
            .join("drafts")
            .join(fingerprint(path.as_os_str().as_encoded_bytes()) + ".toml");
        Ok(Self { path, bytes, text, recovery, draft_is_older: false })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn exists(&self) -> bool {
        self.bytes.is_some()
    }

    /// Whether saving would overwrite what somebody else has written.
    pub fn changed_on_disk(&self) -> bool {
        self.path.exists() && (self.draft_is_older || read_limited(&self.path).ok() != self.bytes)
    }

    /// Unchanged text keeps its very bytes. Changed text is UTF-8, with the line ends that it had.
    pub fn save(&mut self, text: &str) -> io::Result<()> {
        let bytes = match &self.bytes {
            Some(old) if text == self.text && !old.trim_ascii().is_empty() => old.clone(),
            Some(old) if old.contains(&b'\r') => text.replace('\n', "\r\n").into_bytes(),
            _ => text.as_bytes().to_vec(),
        };
        write_with_folder(&self.path, &bytes)?;
        (self.bytes, self.text, self.draft_is_older) = (Some(bytes), text.to_owned(), false);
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
        write_with_folder(&self.recovery, format!("# from {base}\n{text}").as_bytes())
    }

    /// The draft that was left, and whether the file has changed since it was begun.
    pub fn recovery(&self) -> Option<(String, bool)> {
        let kept = decode(&read_limited(&self.recovery).ok()?).ok()?;
        let (base, text) = kept.split_once('\n').filter(|(_, text)| *text != self.text)?;
        Some((text.to_owned(), !base.ends_with(&fingerprint(self.text.as_bytes()))))
    }

    pub fn drop_recovery(&self) {
        let _ = std::fs::remove_file(&self.recovery);
    }
}

fn write_with_folder(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    write_atomically(path, bytes)
}
