//! Scenes as files: SVG, PNG and GIF, with no display.

#[cfg(feature = "cli")]
mod gif_writer;
mod poster;
mod raster;
mod sheet;
mod svg;

#[cfg(feature = "cli")]
pub(crate) use gif_writer::GifWriter;
pub(crate) use poster::{Poster, icon};
pub(crate) use raster::{lettering, png, rasterise};
pub(crate) use sheet::{Section, Sheet, SheetCard};
pub(crate) use svg::svg;

use crate::scene::{Rect, Scene};

/// Clipping is slow, and most layers do without.
fn needs_clip(scene: &Scene, clip: Rect) -> bool {
    clip != scene.bounds()
}
