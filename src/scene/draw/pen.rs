//! Drawing in handy units: a cell for a tile, a point for a menu.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use kurbo::BezPath;

use super::path::{self, CIRCLE, SQUARE};
use crate::scene::{Align, Brush, Label, Layer, Path, Rect, Rgba, Shape};

pub(crate) struct Pen<'a> {
    layer: &'a mut Layer,
    origin: Vec2,
    /// Pixels to a unit.
    pub scale: f32,
}

impl<'a> Pen<'a> {
    pub fn new(layer: &'a mut Layer, origin: Vec2, scale: f32) -> Self {
        Self { layer, origin, scale }
    }

    /// A pen whose origin is at `origin`, and whose unit is `unit` of this one's.
    pub fn inner(&mut self, origin: Vec2, unit: f32) -> Pen<'_> {
        Pen { origin: self.pixel(origin), scale: self.scale * unit, layer: self.layer }
    }

    fn pixel(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    /// Adds a shape that is measured in this pen's units, and returns it to be styled further.
    pub fn shape(&mut self, path: Arc<Path>, stroke: Option<f32>, brush: Brush) -> &mut Shape {
        let place =
            Affine2::from_scale_angle_translation(Vec2::splat(self.scale), 0.0, self.origin);
        let (stroke, brush) = (stroke.map(|width| width * self.scale), brush.placed(place));
        self.layer.shapes.push_mut(Shape { path, place, stroke, brush, is_light: false })
    }

    pub fn fill(&mut self, curves: BezPath, brush: Brush) -> &mut Shape {
        self.shape(Path::new(curves), None, brush)
    }

    /// No stroke is under a pixel wide.
    pub fn stroke(&mut self, curves: BezPath, width: f32, colour: Rgba) {
        self.shape(Path::new(curves), Some(width.max(1.0 / self.scale)), Brush::Solid(colour));
    }

    /// Moves the edges of `rect` onto whole pixels, so that they are sharp and neighbours meet with
    /// no seam. It is `None` if nothing is left.
    fn snapped(&self, rect: Rect) -> Option<Rect> {
        let rect = Rect { min: self.pixel(rect.min).round(), max: self.pixel(rect.max).round() };
        (rect.size().min_element() > 0.0).then_some(rect)
    }

    /// Fills a box with square corners.
    pub fn cover(&mut self, rect: Rect, brush: Brush) {
        if let Some(rect) = self.snapped(rect) {
            self.shape(SQUARE.clone(), None, brush).place =
                Affine2::from_scale_angle_translation(rect.size(), 0.0, rect.min);
        }
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, colour: Rgba) {
        if radius == 0.0 {
            self.cover(rect, Brush::Solid(colour));
        } else if let Some(rect) = self.snapped(rect) {
            let curves = path::rounded(rect, [radius * self.scale; 4]);
            self.fill(curves, Brush::Solid(colour)).place = Affine2::IDENTITY;
        }
    }

    /// From the first colour at the top to the second at the bottom.
    pub fn fade(&mut self, rect: Rect, colours: [Rgba; 2]) {
        self.cover(rect, Brush::Linear([rect.min, rect.min.with_y(rect.max.y)], colours));
    }

    /// The border of a rounded box, centred on its edge.
    pub fn frame(&mut self, rect: Rect, radius: f32, width: f32, colour: Rgba) {
        self.stroke(path::rounded(rect, [radius; 4]), width, colour);
    }

    fn circle(&mut self, centre: Vec2, radius: f32, brush: Brush) -> &mut Shape {
        let shape = self.shape(CIRCLE.clone(), None, brush);
        shape.place *= Affine2::from_scale_angle_translation(Vec2::splat(radius), 0.0, centre);
        shape
    }

    pub fn disc(&mut self, centre: impl Into<Vec2>, radius: f32, colour: Rgba) {
        self.circle(centre.into(), radius, Brush::Solid(colour));
    }

    /// Angles are in turns, clockwise from the right.
    pub fn arc(&mut self, centre: Vec2, radius: f32, turns: (f32, f32), width: f32, colour: Rgba) {
        self.stroke(path::arc(centre, Vec2::splat(radius), turns), width, colour);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Rgba) {
        self.arc(centre, radius, (0.0, 1.0), width, colour);
    }

    pub fn line(
        &mut self,
        points: impl IntoIterator<Item = impl Into<Vec2>>,
        width: f32,
        colour: Rgba,
    ) {
        self.stroke(path::polyline(points.into_iter().map(Into::into)), width, colour);
    }

    /// A line that fades from its middle to nothing at its edges.
    pub fn haze(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Rgba) {
        let path = Path::new(path::polyline(points));
        for (share, strength) in [(0.9, 0.2), (0.65, 0.3), (0.4, 0.4)] {
            self.shape(path.clone(), Some(width * share), Brush::Solid(colour.alpha(strength)));
        }
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>, colour: Rgba) {
        self.fill(path::polyline(points.into_iter().map(Into::into)), Brush::Solid(colour));
    }

    /// An arrowhead with its tip at `tip`; `reach` runs from its base to its tip.
    pub fn arrowhead(&mut self, tip: Vec2, reach: Vec2, colour: Rgba) {
        let wing = reach.perp() * 0.7;
        self.polygon([tip, tip - reach + wing, tip - reach - wing], colour);
    }

    pub fn glow(&mut self, centre: impl Into<Vec2>, radius: f32, colour: Rgba) -> &mut Shape {
        let centre = centre.into();
        self.circle(centre, radius, Brush::Glow { centre, radius, colour })
    }

    /// Adds centred text, and returns it to be styled further.
    pub fn text(&mut self, text: &str, at: impl Into<Vec2>, size: f32, colour: Rgba) -> &mut Label {
        let (at, size) = (self.pixel(at.into()), size * self.scale);
        let text = super::font::drawable_part(text);
        self.layer.labels.push_mut(Label {
            text,
            at,
            size,
            bold: false,
            align: Align::Centre,
            colour,
        })
    }
}

impl Label {
    pub fn bold(&mut self) -> &mut Self {
        self.bold = true;
        self
    }

    pub fn left(&mut self) -> &mut Self {
        self.align = Align::Left;
        self
    }

    pub fn right(&mut self) -> &mut Self {
        self.align = Align::Right;
        self
    }
}

/// The unit vector that is `turns` clockwise from the right.
pub(crate) fn heading(turns: f32) -> Vec2 {
    Vec2::from_angle(turns * std::f32::consts::TAU)
}
