//! A scene on the window. ggez keeps the last frame, so only the patches that differ from it are
//! painted: as meshes, and a cached image for each line of text.

use ggez::graphics::{BlendMode, Canvas, Color, DrawParam, GraphicsContext, Image, ImageFormat};
use ggez::graphics::{Mesh, MeshData, Sampler, Shader, ShaderBuilder};
use ggez::{Context, GameResult};
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::mesh::Triangles;
use crate::export::lettering;
use crate::scene::{Damage, Label, Rect, Rgba, Scene, Shape};

/// In pixels. Over a larger patch, it pays to turn blending off for what is opaque.
const LARGE_PATCH: f32 = 60_000.0;
const MOST_COVERS: u8 = 6;
/// The images of text are dropped when there are more than this.
const MOST_LABELS: usize = 400;

/// Text, the bits of its size, whether it is bold, and whether it is light.
type LabelKey = (String, u32, bool, bool);

/// What all the triangles of one mesh have in common.
#[derive(Clone, Copy, PartialEq)]
struct Batch {
    clip: Rect,
    is_opaque: bool,
}

pub(super) struct Painter {
    flat: Shader,
    damage: Damage,
    /// Waiting to be drawn.
    batch: Option<Batch>,
    triangles: Triangles,
    labels: FxHashMap<LabelKey, Option<(Image, Vec2)>>,
}

impl Painter {
    pub fn new(gfx: &GraphicsContext) -> GameResult<Self> {
        let flat = ShaderBuilder::new()
            .fragment_code(include_str!("../../assets/flat.wgsl"))
            .build(gfx)?;
        let (damage, triangles, labels) = Default::default();
        Ok(Self { flat, damage, batch: None, triangles, labels })
    }

    /// The last frame is gone, so the next is painted whole.
    pub fn start_afresh(&mut self) {
        self.damage = Damage::default();
    }

    pub fn paint(&mut self, gfx: &mut GraphicsContext, scene: &Scene) -> GameResult {
        let patches = self.damage.since_last(scene);
        let is_whole = patches == [scene.bounds()];
        let mut canvas = Canvas::from_frame(gfx, is_whole.then(|| colour(scene.background)));
        canvas.set_sampler(Sampler::nearest_clamp());
        if self.labels.len() > MOST_LABELS {
            self.labels.clear();
        }
        for patch in patches {
            self.paint_patch(gfx, &mut canvas, scene, patch, is_whole);
        }
        self.begin(gfx, &mut canvas, None);
        canvas.finish(gfx)
    }

    fn paint_patch(
        &mut self,
        gfx: &GraphicsContext,
        canvas: &mut Canvas,
        scene: &Scene,
        patch: Rect,
        is_cleared: bool,
    ) {
        let is_large = patch.size().element_product() > LARGE_PATCH;
        let cover = scene.layers.iter().rposition(|(clip, layer)| {
            clip.within(patch) == Some(patch) && is_hidden(patch, &layer.shapes, MOST_COVERS)
        });
        if cover.is_none() && !is_cleared {
            self.begin(gfx, canvas, Some(Batch { clip: patch, is_opaque: is_large }));
            self.triangles.add(&Shape::Box {
                rect: patch,
                radii: [0.0; 4],
                colour: scene.background,
            });
        }
        for (clip, layer) in &scene.layers[cover.unwrap_or(0)..] {
            let Some(clip) = clip.within(patch) else { continue };
            let batch = Batch { clip, is_opaque: is_large && layer.shapes.iter().all(is_opaque) };
            for shape in layer.shapes.iter().filter(|shape| shape.bounds().within(clip).is_some()) {
                self.begin(gfx, canvas, Some(batch));
                self.triangles.add_within(shape, clip);
            }
            for label in layer.labels.iter().filter(|label| label.bounds().within(clip).is_some()) {
                self.begin(gfx, canvas, None);
                let key = (label.text.clone(), label.size.to_bits(), label.bold, is_light(label));
                let cached = self.labels.entry(key).or_insert_with(|| image_of(gfx, label));
                if let Some((image, corner)) = cached.as_ref().filter(|_| clip_to(canvas, clip)) {
                    let at = (label.pen_start() + *corner).to_array();
                    canvas.draw(image, DrawParam::new().dest(at).color(colour(label.colour)));
                }
            }
        }
    }

    /// Draws the triangles that are waiting, unless those of `next` can join them.
    fn begin(&mut self, gfx: &GraphicsContext, canvas: &mut Canvas, next: Option<Batch>) {
        let last = std::mem::replace(&mut self.batch, next);
        let Some(Batch { clip, is_opaque }) = last.filter(|_| last != next) else { return };
        let Triangles { vertices, indices } = &mut self.triangles;
        if !indices.is_empty() && clip_to(canvas, clip) {
            canvas.set_blend_mode(if is_opaque { BlendMode::REPLACE } else { BlendMode::ALPHA });
            canvas.set_shader(&self.flat);
            canvas.draw(&Mesh::from_data(gfx, MeshData { vertices, indices }), DrawParam::new());
            canvas.set_default_shader();
            canvas.set_blend_mode(BlendMode::ALPHA);
        }
        vertices.clear();
        indices.clear();
    }
}

/// Fails for a clip that is empty or off the window, where nothing would show.
fn clip_to(canvas: &mut Canvas, clip: Rect) -> bool {
    let (min, size) = (clip.min, clip.size());
    canvas.set_scissor_rect(ggez::graphics::Rect::new(min.x, min.y, size.x, size.y)).is_ok()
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

/// Whether opaque shapes hide all of `rect`, found by cutting away no more than `depth` of them.
fn is_hidden(rect: Rect, shapes: &[Shape], depth: u8) -> bool {
    let mut opaque = shapes.iter().filter(|shape| is_opaque(shape));
    let Some(hole) = opaque.find_map(|shape| shape.bounds().within(rect)) else { return false };
    let rest = [
        Rect { max: rect.max.with_y(hole.min.y), ..rect },
        Rect { min: rect.min.with_y(hole.max.y), ..rect },
        Rect { min: hole.min.with_x(rect.min.x), max: hole.max.with_x(hole.min.x) },
        Rect { min: hole.min.with_x(hole.max.x), max: hole.max.with_x(rect.max.x) },
    ];
    let mut rest = rest.into_iter().filter(|part| part.size().min_element() > 0.0);
    rest.all(|part| depth > 1 && is_hidden(part, shapes, depth - 1))
}

/// Whether it hides all that is within its bounds.
fn is_opaque(shape: &Shape) -> bool {
    match shape {
        Shape::Box { radii, colour, .. } => *radii == [0.0; 4] && colour.0[3] == 1.0,
        Shape::Fade { colours, .. } => colours.iter().all(|colour| colour.0[3] == 1.0),
        Shape::Polygon { .. } | Shape::Line { .. } | Shape::Haze { .. } | Shape::Glow { .. } => {
            false
        }
    }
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
