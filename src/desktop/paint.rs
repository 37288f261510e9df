//! A scene on the window. The last frame is kept in an image, and only the patches that differ from
//! it are rasterised and sent to the graphics card.

use ggez::graphics::{GraphicsContext, Image, ImageFormat};
use ggez::{Context, GameError, GameResult};
use glam::UVec2;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::export::Rasteriser;
use crate::scene::{Damage, Rect, Scene};

/// A taller patch is cut into bands of this many rows, which threads share out.
const BAND: f32 = 128.0;

pub(super) struct Painter {
    damage: Damage,
    frame: Option<Image>,
    /// Not rayon's global pool, which a search may fill for seconds.
    threads: ThreadPool,
}

impl Painter {
    pub fn new() -> GameResult<Self> {
        let threads = ThreadPoolBuilder::new().build();
        let threads = threads.map_err(|error| GameError::CustomError(error.to_string()))?;
        Ok(Self { damage: Damage::default(), frame: None, threads })
    }

    pub fn paint(&mut self, gfx: &mut GraphicsContext, scene: &Scene) -> GameResult {
        let UVec2 { x: width, y: height } = scene.size.as_uvec2().max(UVec2::ONE);
        self.frame.take_if(|frame| (frame.width(), frame.height()) != (width, height));
        let frame = self.frame.get_or_insert_with(|| {
            let blank = vec![0; 4 * width as usize * height as usize];
            Image::from_pixels(gfx, &blank, ImageFormat::Rgba8UnormSrgb, width, height)
        });
        let patches: Vec<_> = self.damage.since_last(scene).into_iter().flat_map(bands).collect();
        let rasteriser = Rasteriser::new(scene);
        let paint = || patches.par_iter().map(|&patch| rasteriser.paint(patch)).collect::<Vec<_>>();
        for (patch, pixels) in patches.iter().zip(self.threads.install(paint)) {
            let (width, height) = (u32::from(pixels.width()), u32::from(pixels.height()));
            let origin = wgpu::Origin3d { x: patch.min.x as u32, y: patch.min.y as u32, z: 0 };
            gfx.wgpu().queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..frame.wgpu().texture().as_image_copy() },
                pixels.data_as_u8_slice(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * width),
                    ..Default::default()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
        gfx.present(frame)
    }
}

fn bands(patch: Rect) -> impl Iterator<Item = Rect> {
    let band = move |index| {
        Rect::new(patch.min.x, patch.min.y + BAND * index as f32, patch.size().x, BAND)
    };
    (0..).map_while(move |index| band(index).within(patch))
}

/// The frame is ended even after a failure: wgpu panics if one is left open.
pub(super) fn in_frame(
    context: &mut Context,
    draw: impl FnOnce(&mut Context) -> GameResult,
) -> GameResult {
    context.gfx.begin_frame()?;
    let drawn = draw(context);
    context.gfx.end_frame().and(drawn)
}
