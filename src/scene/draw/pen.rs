//! Drawing in handy units: a cell for a tile, a point for a menu.

use glam::Vec2;

use crate::scene::{Align, Label, Layer, Rect, Rgba, Shape};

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

    fn pixels(&self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<Vec2> {
        points.into_iter().map(|point| self.pixel(point.into())).collect()
    }

    /// Edges fall on whole pixels, so that they are sharp and neighbours meet with no seam.
    pub fn box_with(&mut self, rect: Rect, radii: [f32; 4], colour: Rgba) {
        let rect = Rect { min: self.pixel(rect.min).round(), max: self.pixel(rect.max).round() };
        if rect.size().min_element() > 0.0 {
            let radii = radii.map(|radius| radius * self.scale);
            self.layer.shapes.push(Shape::Box { rect, radii, colour });
        }
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, colour: Rgba) {
        self.box_with(rect, [radius; 4], colour);
    }

    /// From the first colour at the top to the second at the bottom.
    pub fn fade(&mut self, rect: Rect, colours: [Rgba; 2]) {
        let rect = Rect { min: self.pixel(rect.min).round(), max: self.pixel(rect.max).round() };
        if rect.size().min_element() > 0.0 {
            self.layer.shapes.push(Shape::Fade { rect, colours });
        }
    }

    /// The border of a rounded box, centred on its edge.
    pub fn frame(&mut self, rect: Rect, radius: f32, width: f32, colour: Rgba) {
        let rect = Rect { min: self.pixel(rect.min), max: self.pixel(rect.max) };
        let mut points = Shape::outline(rect, [radius * self.scale; 4]);
        // It starts and ends along the left edge, where flat ends meet cleanly.
        let seam = Vec2::new(rect.min.x, rect.centre().y);
        points.insert(0, seam);
        points.push(seam);
        self.layer.shapes.push(Shape::Line { points, width: width * self.scale, colour });
    }

    pub fn disc(&mut self, centre: impl Into<Vec2>, radius: f32, colour: Rgba) {
        let radius = radius * self.scale;
        let rect = Rect::around(self.pixel(centre.into()), Vec2::splat(2.0 * radius));
        self.layer.shapes.push(Shape::Box { rect, radii: [radius; 4], colour });
    }

    /// Angles are in turns, clockwise from the right.
    pub fn arc(&mut self, centre: Vec2, radius: f32, turns: (f32, f32), width: f32, colour: Rgba) {
        let steps =
            ((turns.1 - turns.0).abs() * 4.5 * (radius * self.scale).sqrt()).ceil().max(3.0);
        let at = |step| turns.0 + (turns.1 - turns.0) * step as f32 / steps;
        self.line(
            (0..=steps as u32).map(|step| centre + heading(at(step)) * radius),
            width,
            colour,
        );
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Rgba) {
        self.arc(centre, radius, (0.0, 1.01), width, colour);
    }

    pub fn line(
        &mut self,
        points: impl IntoIterator<Item = impl Into<Vec2>>,
        width: f32,
        colour: Rgba,
    ) {
        let (points, width) = (self.pixels(points), (width * self.scale).max(1.0));
        self.layer.shapes.push(Shape::Line { points, width, colour });
    }

    pub fn haze(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Rgba) {
        let (points, width) = (self.pixels(points), width * self.scale);
        self.layer.shapes.push(Shape::Haze { points, width, colour });
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>, colour: Rgba) {
        let points = self.pixels(points);
        self.layer.shapes.push(Shape::Polygon { points, colour });
    }

    /// An arrowhead with its tip at `tip`; `reach` runs from its base to its tip.
    pub fn arrowhead(&mut self, tip: Vec2, reach: Vec2, colour: Rgba) {
        let wing = reach.perp() * 0.7;
        self.polygon([tip, tip - reach + wing, tip - reach - wing], colour);
    }

    pub fn glow(&mut self, centre: impl Into<Vec2>, radius: f32, colour: Rgba) {
        let (centre, radius) = (self.pixel(centre.into()), radius * self.scale);
        self.layer.shapes.push(Shape::Glow { centre, radius, edge: Vec::new(), colour });
    }

    /// A glow round the origin that goes no further than `edge`.
    pub fn beam(&mut self, edge: Vec<Vec2>, radius: f32, colour: Rgba) {
        let (centre, radius, edge) = (self.origin, radius * self.scale, self.pixels(edge));
        self.layer.shapes.push(Shape::Glow { centre, radius, edge, colour });
    }

    /// Adds centred text, and returns it to be styled further.
    pub fn text(&mut self, text: &str, at: impl Into<Vec2>, size: f32, colour: Rgba) -> &mut Label {
        let (at, size) = (self.pixel(at.into()), size * self.scale);
        let text = super::font::drawable_part(text);
        self.layer.labels.push(Label { text, at, size, bold: false, align: Align::Centre, colour });
        self.layer.labels.last_mut().expect("one was just added")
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
