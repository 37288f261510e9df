//! The light of the lamps and the robots, and the shadows that solids cast in it.

use glam::{DVec2, IVec2, Vec2};

use crate::grid::Cell;
use crate::scene::draw::path::polyline;
use crate::scene::draw::pen::heading;
use crate::scene::{Brush, Layer, Rgba, View};

/// With more lights than this in view, none casts shadows, and each lights only its own cell.
const MOST_BEAMS: usize = 48;
/// Rays cast at even angles, besides those aimed at corners.
const EVEN_RAYS: u8 = 20;
/// In radians. A ray passes this close on each side of a corner.
const GRAZE: f32 = 0.002;

pub(crate) struct Light {
    pub at: DVec2,
    /// How far it reaches, in cells.
    pub radius: f32,
    pub colour: Rgba,
}

/// Dims lights that stand close together, which would otherwise bleach the floor between them.
pub(crate) fn dim_crowded(lights: &mut [Light]) {
    let places: Vec<_> = lights.iter().take(MOST_BEAMS).map(|light| light.at).collect();
    for light in lights {
        let overlap =
            |at: &DVec2| (1.0 - at.distance(light.at) as f32 / (1.2 * light.radius)).max(0.0);
        light.colour = light.colour.alpha(1.0 / places.iter().map(overlap).sum::<f32>().max(1.0));
    }
}

/// Lights the floor, except behind the cells that `blocks` accepts.
pub(crate) fn draw_beams(
    layer: &mut Layer,
    view: &View,
    lights: &[Light],
    blocks: impl Fn(Cell) -> bool,
) {
    for &Light { at, radius, colour } in lights.iter().filter(|_| lights.len() <= MOST_BEAMS) {
        let brush = Brush::Glow { centre: Vec2::ZERO, radius, colour };
        view.pen(layer, at)
            .fill(polyline(visibility_polygon(at, radius, &blocks)), brush)
            .is_light = true;
    }
}

/// Lights all that is near, walls and furniture too. This also softens the beams' shadows.
pub(crate) fn draw_halos(layer: &mut Layer, view: &View, lights: &[Light]) {
    for &Light { at, radius, colour } in lights {
        let radius = if lights.len() <= MOST_BEAMS { 0.8 * radius } else { 1.0 };
        view.pen(layer, at).glow(Vec2::ZERO, radius, colour.alpha(0.75)).is_light = true;
    }
}

/// How far a ray goes before it enters a cell that `blocks` it, up to `most` cells.
/// The cell that it starts in never does.
pub(crate) fn cast_ray(from: DVec2, way: Vec2, most: f32, blocks: &impl Fn(Cell) -> bool) -> f32 {
    let (mut cell, step) = (from.floor().as_ivec2(), way.signum().as_ivec2());
    let within = (from - from.floor()).as_vec2();
    let across = way.recip().abs();
    // The distances at which the ray next crosses a vertical and a horizontal cell edge.
    let mut next = Vec2::select(step.cmpgt(IVec2::ZERO), 1.0 - within, within) * across;
    loop {
        let axis = usize::from(next.y < next.x || next.x.is_nan());
        if next[axis] >= most {
            return most;
        }
        cell[axis] += step[axis];
        if blocks(Cell::new(cell.x, cell.y)) {
            return next[axis];
        }
        next[axis] += across[axis];
    }
}

/// The visibility polygon of a light at `from`: its vertices in order, relative to `from`.
fn visibility_polygon(from: DVec2, radius: f32, blocks: &impl Fn(Cell) -> bool) -> Vec<Vec2> {
    let even = (0..EVEN_RAYS).map(|ray| heading(f32::from(ray) / f32::from(EVEN_RAYS)).to_angle());
    let mut angles: Vec<_> = even.collect();
    let (home, span) = (Cell::containing(from), radius as i32 + 1);
    for (dx, dy) in itertools::iproduct!(-span..=span, -span..=span) {
        let cell = home.shifted(dx, dy);
        let corner = (cell.corner().in_cells() - from).as_vec2();
        let round = [(0, 0), (-1, 0), (-1, -1), (0, -1)].map(|(dx, dy)| cell.shifted(dx, dy));
        let shut = round.map(|cell| cell != home && blocks(cell));
        // Along a flat side, the rays to its two ends are enough.
        let is_flat =
            shut[0] == shut[1] && shut[2] == shut[3] || shut[0] == shut[3] && shut[1] == shut[2];
        if !is_flat && corner.length() < radius {
            angles.extend([-GRAZE, GRAZE].map(|aside| corner.to_angle() + aside));
        }
    }
    angles.sort_by(f32::total_cmp);
    let reach = |way: Vec2| way * cast_ray(from, way, radius, blocks);
    angles.into_iter().map(Vec2::from_angle).map(reach).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pillar_casts_a_shadow_as_wide_as_it_looks_from_the_lamp() {
        let edge = visibility_polygon(DVec2::splat(0.5), 4.0, &|cell| cell == Cell::new(2, 0));
        let half_width = (0.5_f32 / 1.5).atan();
        for point in &edge {
            let is_shaded = point.to_angle().abs() < half_width;
            let expected = if is_shaded { 1.49..1.8 } else { 3.99..4.01 };
            assert!(expected.contains(&point.length()), "{point}");
        }
        assert!(edge.iter().any(|point| point.length() < 2.0));
    }
}
