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
