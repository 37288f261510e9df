//! Rasterises a scene with tiny-skia.

use cosmic_text::skrifa::outline::OutlinePen;
use glam::{Vec2, vec2};
use tiny_skia::{Color, FillRule, GradientStop, LineJoin, Paint, Path, PathBuilder, Pixmap};
use tiny_skia::{IntRect, LinearGradient, RadialGradient, SpreadMode, Stroke, Transform};

use super::needs_clip;
use crate::scene::{Label, Layer, Rect, Rgba, Scene, Shape, font};

pub(crate) fn rasterise(scene: &Scene) -> Pixmap {
    let size = scene.size.max(Vec2::ONE);
    let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("the size is not zero");
    pixmap.fill(colour(scene.background));
    for &(clip, ref layer) in &scene.layers {
        if needs_clip(scene, clip) {
            draw_clipped(&mut pixmap, clip, layer);
        } else {
            Rasteriser { pixmap: &mut pixmap, shift: Transform::identity() }.layer(layer);
        }
    }
    pixmap
}

/// Draws `layer` on a copy of the `clip` region, and copies it back. Returns `None` if the region
/// is empty.
fn draw_clipped(pixmap: &mut Pixmap, clip: Rect, layer: &Layer) -> Option<()> {
    let (min, max) = (clip.min.max(Vec2::ZERO).as_ivec2(), clip.max.as_ivec2());
    let mut part = pixmap.clone_rect(IntRect::from_ltrb(min.x, min.y, max.x, max.y)?)?;
    let shift = Transform::from_translate(-min.x as f32, -min.y as f32);
    Rasteriser { pixmap: &mut part, shift }.layer(layer);
    let width = pixmap.width() as usize;
    let rows = pixmap.pixels_mut().chunks_mut(width).skip(min.y as usize);
    for (row, drawn) in rows.zip(part.pixels().chunks(part.width() as usize)) {
        row[min.x as usize..][..drawn.len()].copy_from_slice(drawn);
    }
    Some(())
}

pub(crate) fn png(scene: &Scene) -> std::io::Result<Vec<u8>> {
    rasterise(scene).encode_png().map_err(std::io::Error::other)
}

/// Renders `label` in white. Also returns the image's top left, relative to the start of the
/// baseline.
pub(crate) fn lettering(label: &Label) -> Option<(Pixmap, Vec2)> {
    /// The widest texture allowed, in pixels.
    const WIDEST: u32 = 8192;
    let path = outline(label, Vec2::ZERO)?;
    let bounds = path.bounds().round_out()?;
    let corner = vec2(bounds.x() as f32, bounds.y() as f32);
    let mut pixmap = Pixmap::new(bounds.width().min(WIDEST), bounds.height().min(WIDEST))?;
    let shift = Transform::from_translate(-corner.x, -corner.y);
    Rasteriser { pixmap: &mut pixmap, shift }.fill(&path, &paint(Rgba::WHITE));
    Some((pixmap, corner))
}

struct Rasteriser<'a> {
    pixmap: &'a mut Pixmap,
    /// From the scene's pixels to the pixmap's.
    shift: Transform,
}

impl Rasteriser<'_> {
    fn layer(&mut self, layer: &Layer) {
        for shape in &layer.shapes {
            self.shape(shape);
        }
        for label in &layer.labels {
            if let Some(path) = outline(label, label.pen_start()) {
                self.fill(&path, &paint(label.colour));
            }
        }
    }

    /// `None` for a shape that covers nothing.
    fn shape(&mut self, shape: &Shape) -> Option<()> {
        match shape {
            Shape::Box { rect, radii, colour } => {
                self.fill(&path(&Shape::outline(*rect, *radii))?, &paint(*colour));
            }
            Shape::Fade { rect: Rect { min, max }, colours } => {
                let [top, bottom] = [min.y, max.y].map(|y| tiny_skia::Point::from_xy(0.0, y));
                let stops = [0, 1].map(|end| GradientStop::new(end as f32, colour(colours[end])));
                let (stops, spread) = (stops.to_vec(), SpreadMode::Pad);
                let shader =
                    LinearGradient::new(top, bottom, stops, spread, Transform::identity())?;
                let rect = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y)?;
                self.fill(&PathBuilder::from_rect(rect), &Paint { shader, ..Paint::default() });
            }
            Shape::Polygon { points, colour } => self.fill(&path(points)?, &paint(*colour)),
            Shape::Line { points, width, colour } => self.stroke(&path(points)?, *width, *colour),
            Shape::Haze { points, width, colour } => {
                let path = path(points)?;
                for (share, strength) in Shape::HAZE {
                    self.stroke(&path, width * share, colour.alpha(strength));
                }
            }
            Shape::Glow { centre, radius, edge, colour: tint } => {
                let at = tiny_skia::Point::from_xy(centre.x, centre.y);
                let stops = Shape::GLOW.map(|(share, strength)| {
                    GradientStop::new(share, colour(tint.alpha(strength)))
                });
                let (stops, spread) = (stops.to_vec(), SpreadMode::Pad);
                let shader = RadialGradient::new(
                    at,
                    0.0,
                    at,
                    *radius,
                    stops,
                    spread,
                    Transform::identity(),
                )?;
                let disc = path(edge).or_else(|| PathBuilder::from_circle(at.x, at.y, *radius))?;
                self.fill(&disc, &Paint { shader, ..Paint::default() });
            }
        }
        Some(())
    }

    fn fill(&mut self, path: &Path, paint: &Paint<'_>) {
        self.pixmap.fill_path(path, paint, FillRule::Winding, self.shift, None);
    }

    fn stroke(&mut self, path: &Path, width: f32, colour: Rgba) {
        let stroke =
            Stroke { width, line_join: LineJoin::Miter, miter_limit: 2.0, ..Stroke::default() };
        self.pixmap.stroke_path(path, &paint(colour), &stroke, self.shift, None);
    }
}

fn colour(rgba: Rgba) -> Color {
    let [r, g, b, a] = rgba.bytes();
    Color::from_rgba8(r, g, b, a)
}

fn paint(rgba: Rgba) -> Paint<'static> {
    Paint { shader: tiny_skia::Shader::SolidColor(colour(rgba)), ..Paint::default() }
}

fn path(points: &[Vec2]) -> Option<Path> {
    let (mut builder, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    builder.move_to(first.x, first.y);
    rest.iter().for_each(|point| builder.line_to(point.x, point.y));
    builder.finish()
}

fn outline(label: &Label, start: Vec2) -> Option<Path> {
    let mut tracer = Tracer { path: PathBuilder::new(), origin: start };
    font::trace(label, &mut tracer, |tracer, offset| tracer.origin = start + offset);
    tracer.path.finish()
}

struct Tracer {
    path: PathBuilder,
    origin: Vec2,
}

impl Tracer {
    /// Converts a point of a glyph, whose y axis points up, to pixels.
    fn place(&self, x: f32, y: f32) -> Vec2 {
        self.origin + vec2(x, -y)
    }
}

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (by, to) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(by.x, by.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (a, b, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
