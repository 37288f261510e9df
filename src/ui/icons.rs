//! The small signs for solved, par and locked.

use glam::{Vec2, vec2};

use crate::scene::{Palette, Pen, Rect, Rgba};

pub(crate) fn tick(pen: &mut Pen<'_>, centre: Vec2, radius: f32, palette: &Palette) {
    let mut pen = pen.inner(centre, radius);
    pen.disc(Vec2::ZERO, 1.0, palette.good);
    pen.line([[-0.5, 0.02], [-0.14, 0.38], [0.5, -0.36]], 0.26, palette.background);
}

pub(crate) fn star(pen: &mut Pen<'_>, centre: Vec2, radius: f32, colour: Rgba) {
    let mut pen = pen.inner(centre, radius);
    let spoke = |tenth: i32| Vec2::from_angle(std::f32::consts::TAU * (tenth as f32 / 10.0 - 0.25));
    for point in (0..10).step_by(2) {
        pen.polygon(
            [spoke(point), spoke(point + 1) * 0.5, spoke(point + 5) * 0.2, spoke(point - 1) * 0.5],
            colour,
        );
    }
}

pub(crate) fn lock(pen: &mut Pen<'_>, centre: Vec2, radius: f32, colour: Rgba) {
    let mut pen = pen.inner(centre, radius);
    pen.arc(vec2(0.0, -0.25), 0.48, (0.42, 1.08), 0.22, colour);
    pen.rounded(Rect::new(-0.8, -0.15, 1.6, 1.15), 0.2, colour);
}
