//! Makes picture files without a display. `poster` and `sheet` lay out scenes of one puzzle or of a
//! collection, and the other modules encode a scene as SVG, PNG or GIF.

#[cfg(feature = "cli")]
mod gif_writer;
mod poster;
mod raster;
mod sheet;
mod svg;

#[cfg(feature = "cli")]
pub(crate) use gif_writer::GifWriter;
pub(crate) use poster::{Poster, icon};
pub(crate) use raster::{Rasteriser, png, rasterise};
pub(crate) use sheet::{Section, Sheet, SheetCard};
pub(crate) use svg::svg;
