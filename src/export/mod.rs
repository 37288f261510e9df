//! Scenes as files: SVG, PNG and GIF, with no display.

mod film;
mod raster;
mod svg;

use std::io::{self, Write};
use std::path::Path;

pub(crate) use film::Film;
pub(crate) use raster::{lettering, png, rasterise};
pub(crate) use svg::svg;

/// The widths and strengths of plain lines that add up to a haze.
const HAZE_COATS: [(f32, f32); 4] = [(0.9, 0.2), (0.7, 0.22), (0.5, 0.26), (0.3, 0.3)];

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
