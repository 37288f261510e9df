//! The joined edges of a wrapping board.

use glam::{Vec2, dvec2, vec2};

use crate::grid::Extent;
use crate::scene::{Brush, Layer, Palette, Pen, Rect, View};

/// Fades every lap but lap 0 into the dark, and marks the two joined edges.
pub(crate) fn draw_seams(layer: &mut Layer, view: &View, extent: Extent, palette: &Palette) {
    let port = view.port;
    let [left, right] = [0, extent.width].map(|x| view.to_pixel(dvec2(x.into(), 0.0)).x);
    // A camera that follows the robot may be far from lap 0, and must still show the board.
    let far = if view.is_centred_on(extent) { 0.92 } else { 0.5 };
    let shades = [0.42, far].map(|alpha| palette.background.alpha(alpha));
    let sides = [(port.min.x, left, left, port.min.x), (right, port.max.x, right, port.max.x)];
    for (min, max, seam, edge) in sides {
        let side = Rect { min: port.min.with_x(min), max: port.max.with_x(max) };
        let brush = Brush::Linear([seam, edge].map(|x| vec2(x, 0.0)), shades);
        Pen::new(layer, Vec2::ZERO, 1.0).cover(side, brush);
    }
    for x in [0, extent.width] {
        for y in view.cells(extent).1 {
            let mut pen = view.pen(layer, dvec2(x.into(), y.into()));
            pen.line([[0.0, 0.25], [0.0, 0.75]], 0.035, palette.eyes.alpha(0.55));
        }
        for y in [-0.2, f64::from(extent.height) + 0.22] {
            let mut pen = view.pen(layer, dvec2(x.into(), y));
            for way in [-1.0, 1.0] {
                pen.arrowhead(vec2(0.28 * way, 0.0), vec2(0.2 * way, 0.0), palette.eyes);
            }
        }
    }
}
