//! A scene on the window: one mesh a layer, and a cached image for each line of text.

use ggez::graphics::{BlendMode, Canvas, Color, DrawParam, GraphicsContext, Image, ImageFormat};
use ggez::graphics::{Mesh, MeshData, Sampler, Shader, ShaderBuilder};
use ggez::{Context, GameResult};
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::mesh::Triangles;
use crate::export::lettering;
use crate::scene::{Label, Rgba, Scene, Shape};

/// Text, the bits of its size, whether it is bold, and whether it is light.
type LabelKey = (String, u32, bool, bool);

pub(super) struct Painter {
    flat: Shader,
    triangles: Triangles,
    /// The images that the last frame used; those that the next does not are dropped.
    labels: FxHashMap<LabelKey, Option<(Image, Vec2)>>,
}

impl Painter {
    pub fn new(gfx: &GraphicsContext) -> GameResult<Self> {
        let flat = ShaderBuilder::new()
            .fragment_code(include_str!("../../assets/flat.wgsl"))
            .build(gfx)?;
        Ok(Self { flat, triangles: Triangles::default(), labels: FxHashMap::default() })
    }

    pub fn paint(&mut self, gfx: &mut GraphicsContext, scene: &Scene) -> GameResult {
        let mut canvas = Canvas::from_frame(gfx, colour(scene.background));
        canvas.set_sampler(Sampler::nearest_clamp());
        let mut last_labels = std::mem::take(&mut self.labels);
        for (clip, layer) in &scene.layers {
            let (min, max) = (clip.min.max(Vec2::ZERO), clip.max);
            let size = (max - min).max(Vec2::ZERO);
            // This fails for a clip that is empty or off the window, where nothing would show.
            if canvas
                .set_scissor_rect(ggez::graphics::Rect::new(min.x, min.y, size.x, size.y))
                .is_err()
            {
                continue;
            }
            self.triangles.vertices.clear();
            self.triangles.indices.clear();
            layer.shapes.iter().for_each(|shape| self.triangles.add(shape));
            let Triangles { vertices, indices } = &self.triangles;
            if !indices.is_empty() {
                // The floor covers most of the window, and is far quicker without blending.
                canvas.set_blend_mode(if layer.shapes.iter().all(is_opaque_box) {
                    BlendMode::REPLACE
                } else {
                    BlendMode::ALPHA
                });
                canvas.set_shader(&self.flat);
                canvas
                    .draw(&Mesh::from_data(gfx, MeshData { vertices, indices }), DrawParam::new());
                canvas.set_default_shader();
                canvas.set_blend_mode(BlendMode::ALPHA);
            }
            for label in &layer.labels {
                let entry = self.labels.entry((
                    label.text.clone(),
                    label.size.to_bits(),
                    label.bold,
                    is_light(label),
                ));
                let cached = entry.or_insert_with_key(|key| {
                    last_labels.remove(key).unwrap_or_else(|| image_of(gfx, label))
                });
                if let Some((image, corner)) = cached {
                    let at = (label.pen_start() + *corner).to_array();
                    canvas.draw(image, DrawParam::new().dest(at).color(colour(label.colour)));
                }
            }
        }
        canvas.finish(gfx)
    }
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

fn is_opaque_box(shape: &Shape) -> bool {
    let Shape::Box { radii, colour, .. } = shape else { return false };
    *radii == [0.0; 4] && colour.0[3] == 1.0
}

fn colour(Rgba([r, g, b, a]): Rgba) -> Color {
    Color::new(r, g, b, a)
}

fn is_light(label: &Label) -> bool {
    label.colour.0[1] > 0.3
}

fn image_of(gfx: &GraphicsContext, label: &Label) -> Option<(Image, Vec2)> {
    let (pixmap, corner) = lettering(label)?;
    // Blending in linear light fattens light text and starves dark text; this evens them out.
    let gamma = if is_light(label) { 1.5 } else { 0.7 };
    let white = |alpha: u8| [255, 255, 255, ((f32::from(alpha) / 255.0).powf(gamma) * 255.0) as u8];
    let pixels: Vec<_> = pixmap.pixels().iter().flat_map(|pixel| white(pixel.alpha())).collect();
    Some((
        Image::from_pixels(gfx, &pixels, ImageFormat::Rgba8Unorm, pixmap.width(), pixmap.height()),
        corner,
    ))
}
