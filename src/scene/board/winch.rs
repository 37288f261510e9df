//! The winch's art: the reel on a robot, and the arrow on the crate that a tug would haul.

use glam::{Vec2, vec2};

use super::block::FACE;
use crate::rules::NextTug;
use crate::scene::draw::pen::heading;
use crate::scene::{Palette, Pen, Rgba};

/// Draws a toothed reel of wire round the pen's origin. Its crank goes round once in a tug, as
/// `progress` runs from 0 to 1.
pub(crate) fn draw_reel(
    pen: &mut Pen<'_>,
    progress: f32,
    dim: impl Fn(Rgba) -> Rgba,
    palette: &Palette,
) {
    const TEETH: u8 = 8;
    let crank = progress - 0.125;
    for (radius, colour) in [(0.028, palette.shadow), (0.0, dim(palette.brass))] {
        for tooth in 0..TEETH {
            let way = heading(crank + (f32::from(tooth) + 0.5) / f32::from(TEETH));
            pen.disc(way * 0.17, 0.042 + radius, colour);
        }
        pen.disc(Vec2::ZERO, 0.17 + radius, colour);
    }
    pen.disc(Vec2::ZERO, 0.128, palette.glass);
    pen.ring(Vec2::ZERO, 0.082, 0.045, dim(palette.wire));
    let handle = heading(crank) * 0.2;
    for (width, colour) in [(0.1, palette.shadow), (0.05, dim(palette.robot))] {
        pen.line([Vec2::ZERO, handle], width, colour);
        pen.disc(Vec2::ZERO, width / 2.0 + 0.012, colour);
        pen.disc(handle, width / 2.0 + 0.028, colour);
    }
}

/// Draws a sign on the lid of a crate whose top left is the pen's origin. A tug that is allowed has
/// a dark arrow on white. One that would be refused has a pale arrow on black, struck through, so
/// the two differ without colour.
pub(crate) fn draw_arrow(pen: &mut Pen<'_>, tug: NextTug, palette: &Palette) {
    const RADIUS: f32 = 0.33;
    let pen = &mut pen.inner(FACE, 1.0);
    let way = tug.pull.way.in_cells().as_vec2().try_normalize();
    let (ground, ink) = match tug.refusal {
        None => (Rgba::WHITE, palette.shadow),
        Some(_) => (palette.shadow, Rgba::WHITE),
    };
    pen.disc(Vec2::ZERO, RADIUS + 0.035, palette.shadow);
    pen.disc(Vec2::ZERO, RADIUS, ground);
    match way {
        Some(way) => {
            pen.line([-way * 0.24, way * 0.05], 0.13, ink);
            pen.arrowhead(way * 0.285, way * 0.26, ink);
        }
        // The legs pull exactly against each other.
        None => {
            pen.line([[-0.12, 0.0], [0.12, 0.0]], 0.09, ink);
            for way in [Vec2::X, Vec2::NEG_X] {
                pen.arrowhead(way * 0.3, way * 0.19, ink);
            }
        }
    }
    // A needle on the rim shows the true pull, so that the player can see when the arrow will turn.
    let pull: Vec2 = tug.pull.legs.iter().map(|leg| leg.in_cells().as_vec2().normalize()).sum();
    if let Some(pull) = way.and(pull.try_normalize()) {
        pen.arrowhead(pull * (RADIUS + 0.24), pull * 0.23, palette.shadow);
        pen.arrowhead(pull * (RADIUS + 0.19), pull * 0.15, Rgba::WHITE);
    }
    if tug.refusal.is_some() {
        // The stroke must not lie along a diagonal arrow.
        let slope = if tug.pull.way.x * tug.pull.way.y > 0 { -1.0 } else { 1.0 };
        let end = vec2(1.0, slope).normalize() * RADIUS;
        pen.line([-end, end], 0.075, palette.danger.mix(palette.shadow, 0.12));
        pen.ring(Vec2::ZERO, RADIUS, 0.06, palette.danger);
    }
}
