//! What a scene is made of: paths with brushes, and lines of text. The window, the browser, PNG and
//! SVG all paint this one description. Units are pixels.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use crate::scene::{Path, Rect, Rgba};

/// How far a mitred corner of a stroke may stand out, in half widths.
pub(crate) const MITRE_LIMIT: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Brush {
    Solid(Rgba),
    /// A gradient from the first colour at the first point to the second at the second.
    Linear([Vec2; 2], [Rgba; 2]),
    /// A colour that fades to nothing at `radius`.
    Glow {
        centre: Vec2,
        radius: f32,
        colour: Rgba,
    },
}

impl Brush {
    /// The colour at each share of the way along a gradient.
    pub fn stops(&self) -> Vec<(f32, Rgba)> {
        const GLOW: [(f32, f32); 5] =
            [(0.0, 1.0), (0.25, 0.72), (0.5, 0.33), (0.75, 0.09), (1.0, 0.0)];
        match *self {
            Self::Solid(colour) => vec![(0.0, colour)],
            Self::Linear(_, [from, to]) => vec![(0.0, from), (1.0, to)],
            Self::Glow { colour, .. } => GLOW.map(|(at, share)| (at, colour.alpha(share))).into(),
        }
    }

    /// The same brush, where `place` puts it. `place` must keep circles round.
    pub fn placed(self, place: Affine2) -> Self {
        match self {
            Self::Solid(_) => self,
            Self::Linear(ends, colours) => {
                Self::Linear(ends.map(|end| place.transform_point2(end)), colours)
            }
            Self::Glow { centre, radius, colour } => Self::Glow {
                centre: place.transform_point2(centre),
                radius: radius * place.x_axis.length(),
                colour,
            },
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    /// Shared, because the same art is drawn in many places and in every frame.
    pub path: Arc<Path>,
    /// From the path's units to pixels.
    pub place: Affine2,
    /// The width of a stroke with flat ends, or `None` to fill the path.
    pub stroke: Option<f32>,
    pub brush: Brush,
    /// Whether it lights what is under it, by the "overlay" blend mode, and does not cover it.
    pub is_light: bool,
}

impl Shape {
    /// The path in pixels.
    pub fn curves(&self) -> impl Iterator<Item = kurbo::PathEl> {
        let place = kurbo::Affine::new(self.place.to_cols_array().map(f64::from));
        self.path.curves().iter().map(move |curve| place * curve)
    }

    /// It paints no pixel outside this.
    pub fn bounds(&self) -> Rect {
        let (local, matrix) = (self.path.bounds(), self.place.matrix2);
        let size = matrix.x_axis.abs() * local.size().x + matrix.y_axis.abs() * local.size().y;
        let overhang = self.stroke.map_or(0.0, |width| width * MITRE_LIMIT / 2.0);
        Rect::around(self.place.transform_point2(local.centre()), size).grown(overhang + 1.0)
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
