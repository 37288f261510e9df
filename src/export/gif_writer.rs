//! Scenes as an animated GIF.

use std::io;

use super::rasterise;
use crate::scene::Scene;

/// How hard the colour quantiser tries: 1 is slowest, 30 fastest.
const QUANTISER_SPEED: i32 = 8;

pub(crate) struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    width: usize,
    /// The previous frame's pixels, so that the next frame need store only what has changed.
    shown: Vec<[u8; 4]>,
}

impl GifWriter {
    pub fn new(first: &Scene) -> io::Result<Self> {
        let (width, height) = (first.size.x as u16, first.size.y as u16);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let width = usize::from(width);
        Ok(Self { encoder, width, shown: vec![[0; 4]; width * usize::from(height)] })
    }

    pub fn add(&mut self, scene: &Scene, hundredths: u16) -> io::Result<()> {
        let pixels = rasterise(scene).data_as_u8_slice().as_chunks::<4>().0.to_vec();
        let changed = (0..pixels.len()).filter(|&index| pixels[index] != self.shown[index]);
        let places = changed.map(|index| glam::usizevec2(index % self.width, index / self.width));
        let bounds = places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (min, max) = bounds.unwrap_or_default();
        let indices = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| (x, y)));
        // Unchanged pixels are transparent, so that each frame's new palette does not make them
        // flicker.
        let mut patch: Vec<u8> = (indices.map(|(x, y)| y * self.width + x))
            .flat_map(
                |index| if pixels[index] == self.shown[index] { [0; 4] } else { pixels[index] },
            )
            .collect();
        let size = (max - min + 1).as_u16vec2();
        let mut frame = gif::Frame::from_rgba_speed(size.x, size.y, &mut patch, QUANTISER_SPEED);
        frame.left = min.x as u16;
        frame.top = min.y as u16;
        frame.delay = hundredths;
        frame.dispose = gif::DisposalMethod::Keep;
        self.shown = pixels;
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
