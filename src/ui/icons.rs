//! The small signs for solved, starred, locked, bookmarked and more. Each is drawn from -1 to 1.

use glam::{Vec2, vec2};

use crate::scene::{Palette, Pen, Rect};

pub(crate) fn tick(pen: &mut Pen<'_>, palette: &Palette) {
    pen.disc(Vec2::ZERO, 1.0, palette.good);
    pen.line([[-0.5, 0.02], [-0.14, 0.38], [0.5, -0.36]], 0.26, palette.background);
}

pub(crate) fn star(pen: &mut Pen<'_>, palette: &Palette) {
    let spoke = |tenth: i32| Vec2::from_angle(std::f32::consts::TAU * (tenth as f32 / 10.0 - 0.25));
    for point in (0..10).step_by(2) {
        let ray =
            [spoke(point), spoke(point + 1) * 0.5, spoke(point + 5) * 0.2, spoke(point - 1) * 0.5];
        pen.polygon(ray, palette.light);
    }
}

pub(crate) fn lock(pen: &mut Pen<'_>, palette: &Palette) {
    pen.arc(vec2(0.0, -0.25), 0.48, (0.42, 1.08), 0.22, palette.muted);
    pen.rounded(Rect::new(-0.8, -0.15, 1.6, 1.15), 0.2, palette.muted);
}

pub(crate) fn more(pen: &mut Pen<'_>, palette: &Palette) {
    pen.disc(Vec2::ZERO, 1.0, palette.housing);
    [-0.44, 0.0, 0.44].into_iter().for_each(|x| pen.disc([x, 0.0], 0.14, palette.text));
}

/// A ribbon, which is filled in where there is a bookmark.
pub(crate) fn bookmark(pen: &mut Pen<'_>, is_set: bool, palette: &Palette) {
    let ribbon =
        [[0.0, -0.85], [0.6, -0.85], [0.6, 0.85], [0.0, 0.35], [-0.6, 0.85], [-0.6, -0.85]];
    let colour = if is_set { palette.eyes } else { palette.text };
    if is_set {
        pen.polygon(ribbon, colour);
    }
    pen.line(ribbon.into_iter().chain([ribbon[0]]), 0.2, colour);
}

pub(crate) fn list(pen: &mut Pen<'_>, palette: &Palette) {
    for y in [-0.6, 0.0, 0.6] {
        pen.disc([-0.75, y], 0.15, palette.text);
        pen.line([[-0.3, y], [0.85, y]], 0.2, palette.text);
    }
}
