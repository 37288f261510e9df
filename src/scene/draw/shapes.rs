//! The narrow interface between what is drawn and what draws it. Units are pixels.

use glam::{Vec2, vec2};

use crate::scene::Rgba;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// With these opposite corners.
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that is in `other`, if any is.
    pub fn within(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The top `height` of it and the rest. A negative height cuts that much off the bottom.
    pub fn cut(self, height: f32) -> (Self, Self) {
        let y = if height < 0.0 { self.max.y } else { self.min.y } + height;
        (Self { max: self.max.with_y(y), ..self }, Self { min: self.min.with_y(y), ..self })
    }

    /// With this much off the left and the right.
    pub fn narrowed(self, by: f32) -> Self {
        Self { min: self.min + vec2(by, 0.0), max: self.max - vec2(by, 0.0) }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// Corner radii run clockwise from the top left. A disc is a box that is all corner.
    Box { rect: Rect, radii: [f32; 4], colour: Rgba },
    /// From the first colour at the top to the second at the bottom.
    Fade { rect: Rect, colours: [Rgba; 2] },
    /// Convex.
    Polygon { points: Vec<Vec2>, colour: Rgba },
    /// With flat ends.
    Line { points: Vec<Vec2>, width: f32, colour: Rgba },
    /// A line that fades from its middle to nothing at its edges.
    Haze { points: Vec<Vec2>, width: f32, colour: Rgba },
    /// A disc that fades as [`Shape::GLOW`] says. Where there are shadows, `edge` is the outline of
    /// what is left, in order round the centre; otherwise it is empty.
    Glow { centre: Vec2, radius: f32, edge: Vec<Vec2>, colour: Rgba },
}

impl Shape {
    /// A glow's strength at each share of its radius.
    pub const GLOW: [(f32, f32); 4] = [(0.0, 1.0), (0.35, 0.5), (0.65, 0.16), (1.0, 0.0)];
    /// The widths and strengths of plain lines that add up to a haze.
    pub const HAZE: [(f32, f32); 4] = [(0.9, 0.2), (0.7, 0.22), (0.5, 0.26), (0.3, 0.3)];

    /// It paints no pixel outside this.
    pub fn bounds(&self) -> Rect {
        // A mitre may stand out by a line's whole width, and a smoothed edge by two pixels.
        let round = |points: &[Vec2], width: f32| {
            let each = points.iter().map(|&point| Rect { min: point, max: point });
            each.reduce(Rect::union).unwrap_or_default().grown(width + 2.0)
        };
        match self {
            Self::Box { rect, radii: [0.0, 0.0, 0.0, 0.0], .. } | Self::Fade { rect, .. } => *rect,
            Self::Box { rect, .. } => rect.grown(2.0),
            Self::Polygon { points, .. } => round(points, 0.0),
            Self::Line { points, width, .. } | Self::Haze { points, width, .. } => {
                round(points, *width)
            }
            Self::Glow { centre, radius, .. } => round(&[*centre], *radius),
        }
    }

    /// The corners of a rounded box, clockwise, close enough to look smooth.
    pub fn outline(rect: Rect, radii: [f32; 4]) -> Vec<Vec2> {
        let corners =
            [rect.min, vec2(rect.max.x, rect.min.y), rect.max, vec2(rect.min.x, rect.max.y)];
        let mut points = Vec::new();
        for (quarter, (corner, radius)) in corners.into_iter().zip(radii).enumerate() {
            // Two corners share each side.
            let (across, down) = (radii[quarter ^ 1], radii[3 - quarter]);
            let share = |side: f32, other: f32| side * radius / (radius + other).max(f32::EPSILON);
            let radius = radius.min(share(rect.size().x, across)).min(share(rect.size().y, down));
            let centre = corner + (rect.centre() - corner).signum() * radius;
            let steps = if radius < 0.75 { 0 } else { (radius.sqrt() * 0.9).round() as usize };
            points.extend((0..=steps).map(|step| {
                let turn = 2.0 + quarter as f32 + step as f32 / steps.max(1) as f32;
                let arc = centre + Vec2::from_angle(turn * std::f32::consts::FRAC_PI_2) * radius;
                if steps == 0 { corner } else { arc }
            }));
        }
        points
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub text: String,
    /// Level with the middle of a capital letter.
    pub at: Vec2,
    pub size: f32,
    pub bold: bool,
    pub align: Align,
    pub colour: Rgba,
}

/// Shapes, and text above them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub size: Vec2,
    pub background: Rgba,
    /// Each is clipped to its rectangle.
    pub layers: Vec<(Rect, Layer)>,
}

impl Scene {
    pub fn new(size: Vec2, background: Rgba) -> Self {
        let mut scene = Self { size, background, layers: Vec::new() };
        scene.new_layer(scene.bounds());
        scene
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    pub fn new_layer(&mut self, clip: Rect) -> &mut Layer {
        self.layers.push((clip, Layer::default()));
        self.top()
    }

    pub fn top(&mut self) -> &mut Layer {
        &mut self.layers.last_mut().expect("a scene starts with a layer").1
    }
}
