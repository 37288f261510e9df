//! Writing a file so that a crash cannot leave half of it.

use std::io::{self, Write};
use std::path::Path;

/// Replaces the file whole or not at all. A link is followed, not replaced.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    match path.metadata() {
        // Renaming would get round the file's own permissions.
        Ok(file) if file.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok(file) if !file.is_file() => return std::fs::write(path, bytes),
        _ => {}
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Removes the temporary files, such as `.progress.toml.x7Kq2b`, that killed saves of `path` left.
/// No save of it may be under way.
pub(crate) fn remove_leftovers(path: &Path) {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().display());
    // A word or a number, as in `.progress.toml.backup`, is more likely to be the player's own.
    let is_random = |ending: &str| {
        let all = |test: fn(&u8) -> bool| ending.as_bytes().iter().all(test);
        ending.len() == 6
            && all(u8::is_ascii_alphanumeric)
            && !all(u8::is_ascii_lowercase)
            && !all(u8::is_ascii_digit)
    };
    for entry in
        path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten()
    {
        if entry.file_name().to_string_lossy().strip_prefix(&prefix).is_some_and(is_random) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
