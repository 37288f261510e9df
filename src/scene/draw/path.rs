//! Outlines made of lines and curves.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use glam::{Vec2, vec2};
use kurbo::{BezPath, PathEl, Point, Shape as _};
use rustc_hash::FxHasher;

use crate::scene::Rect;

/// How closely curves follow a true arc, as a share of its radius.
const ARC_ERROR: f64 = 0.001;

/// Curves that never change, so their bounds and hash are worked out only once.
#[derive(Debug)]
pub(crate) struct Path {
    curves: BezPath,
    bounds: Rect,
    pub hash: u64,
}

/// From (0, 0) to (1, 1).
pub(super) static SQUARE: LazyLock<Arc<Path>> =
    LazyLock::new(|| Path::new(rounded(Rect::new(0.0, 0.0, 1.0, 1.0), [0.0; 4])));
/// Of radius 1, round the origin.
pub(super) static CIRCLE: LazyLock<Arc<Path>> =
    LazyLock::new(|| Path::new(arc(Vec2::ZERO, Vec2::ONE, (0.0, 1.0))));

impl Path {
    pub fn new(curves: BezPath) -> Arc<Self> {
        let (mut hasher, edges) = (FxHasher::default(), curves.control_box());
        for curve in curves.iter() {
            let points: &[Point] = match curve {
                PathEl::MoveTo(a) | PathEl::LineTo(a) => &[a],
                PathEl::QuadTo(a, b) => &[a, b],
                PathEl::CurveTo(a, b, c) => &[a, b, c],
                PathEl::ClosePath => &[],
            };
            std::mem::discriminant(&curve).hash(&mut hasher);
            points.iter().for_each(|at| [at.x, at.y].map(f64::to_bits).hash(&mut hasher));
        }
        let [min, max] = [(edges.x0, edges.y0), (edges.x1, edges.y1)];
        let [min, max] = [min, max].map(|(x, y)| vec2(x as f32, y as f32));
        Arc::new(Self { curves, bounds: Rect { min, max }, hash: hasher.finish() })
    }

    pub fn curves(&self) -> &BezPath {
        &self.curves
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }
}

pub(crate) fn point(at: Vec2) -> Point {
    Point::new(at.x.into(), at.y.into())
}

pub(crate) fn polyline(points: impl IntoIterator<Item = Vec2>) -> BezPath {
    let segment = |(index, at)| if index == 0 { PathEl::MoveTo(at) } else { PathEl::LineTo(at) };
    points.into_iter().map(point).enumerate().map(segment).collect()
}

/// A rounded box. `radii` go clockwise from the top left corner.
pub(crate) fn rounded(rect: Rect, radii: [f32; 4]) -> BezPath {
    let rect = kurbo::Rect::from_points(point(rect.min), point(rect.max));
    let [a, b, c, d] = radii.map(f64::from);
    match a.max(b).max(c).max(d) {
        0.0 => rect.to_path(0.0),
        radius => rect.to_rounded_rect((a, b, c, d)).to_path(ARC_ERROR * radius),
    }
}

/// Part of an ellipse. Angles are in turns, from the x axis towards the y axis.
pub(crate) fn arc(centre: Vec2, radii: Vec2, (from, to): (f32, f32)) -> BezPath {
    let [from, sweep] = [from, to - from].map(|turns| f64::from(turns) * std::f64::consts::TAU);
    let unit = kurbo::Arc::new(Point::ZERO, (1.0, 1.0), from, sweep, 0.0).to_path(ARC_ERROR);
    kurbo::Affine::new([radii.x, 0.0, 0.0, radii.y, centre.x, centre.y].map(f64::from)) * unit
}
