//! A scene as pixels.

use cosmic_text::skrifa::outline::OutlinePen;
use glam::{Vec2, vec2};
use tiny_skia::{Color, FillRule, GradientStop, LineJoin, Paint, Path, PathBuilder, Pixmap};
use tiny_skia::{RadialGradient, SpreadMode, Stroke, Transform};

use super::HAZE_COATS;
use crate::scene::{Label, Rgba, Scene, Shape, font};

/// Clipping is left to the picture's own edge, which is all that a poster needs.
pub(crate) fn rasterise(scene: &Scene) -> Pixmap {
    let size = scene.size.max(Vec2::ONE);
    let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("the size is not zero");
    pixmap.fill(colour(scene.background));
    for (_, layer) in &scene.layers {
        for shape in &layer.shapes {
            draw(&mut pixmap, shape);
        }
        for label in &layer.labels {
            if let Some(path) = outline(label, label.pen_start()) {
                fill(&mut pixmap, &path, &paint(label.colour));
            }
        }
    }
    pixmap
}

pub(crate) fn png(scene: &Scene) -> std::io::Result<Vec<u8>> {
    rasterise(scene).encode_png().map_err(std::io::Error::other)
}

/// The label alone in white, and where its top left lies from the start of the baseline.
pub(crate) fn lettering(label: &Label) -> Option<(Pixmap, Vec2)> {
    /// No texture may be wider.
    const WIDEST: u32 = 8192;
    let path = outline(label, Vec2::ZERO)?;
    let bounds = path.bounds().round_out()?;
    let corner = vec2(bounds.x() as f32, bounds.y() as f32);
    let mut pixmap = Pixmap::new(bounds.width().min(WIDEST), bounds.height().min(WIDEST))?;
    let path = path.transform(Transform::from_translate(-corner.x, -corner.y))?;
    fill(&mut pixmap, &path, &paint(Rgba::WHITE));
    Some((pixmap, corner))
}

/// `None` for a shape that covers nothing.
fn draw(pixmap: &mut Pixmap, shape: &Shape) -> Option<()> {
    match shape {
        Shape::Box { rect, radii, colour } => {
            fill(pixmap, &path(&Shape::outline(*rect, *radii))?, &paint(*colour));
        }
        Shape::Polygon { points, colour } => fill(pixmap, &path(points)?, &paint(*colour)),
        Shape::Line { points, width, colour } => stroke(pixmap, &path(points)?, *width, *colour),
        Shape::Haze { points, width, colour } => {
            let path = path(points)?;
            for (share, strength) in HAZE_COATS {
                stroke(pixmap, &path, width * share, colour.alpha(strength));
            }
        }
        Shape::Glow { centre, radius, colour: tint } => {
            let at = tiny_skia::Point::from_xy(centre.x, centre.y);
            let stops = Shape::GLOW
                .map(|(share, strength)| GradientStop::new(share, colour(tint.alpha(strength))));
            let (stops, spread) = (stops.to_vec(), SpreadMode::Pad);
            let shader =
                RadialGradient::new(at, 0.0, at, *radius, stops, spread, Transform::identity())?;
            let disc = PathBuilder::from_circle(centre.x, centre.y, *radius)?;
            fill(pixmap, &disc, &Paint { shader, ..Paint::default() });
        }
    }
    Some(())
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

fn fill(pixmap: &mut Pixmap, path: &Path, paint: &Paint<'_>) {
    pixmap.fill_path(path, paint, FillRule::Winding, Transform::identity(), None);
}

fn stroke(pixmap: &mut Pixmap, path: &Path, width: f32, colour: Rgba) {
    let stroke =
        Stroke { width, line_join: LineJoin::Miter, miter_limit: 2.0, ..Stroke::default() };
    pixmap.stroke_path(path, &paint(colour), &stroke, Transform::identity(), None);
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
    /// A font's y runs up.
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
