//! One tile by itself, for palettes and help.

use glam::{DVec2, Vec2};

use super::pieces::Art;
use super::terrain::ripples;
use crate::grid::Mover;
use crate::level::Tile;
use crate::scene::{Ambience, Palette, Pen, Rect, Robot};

/// Draws from (0, 0) to (1, 1). `on` is lit, switched on, open or ready.
pub(crate) fn draw_tile(pen: Pen<'_>, tile: Tile, on: bool, palette: &Palette) {
    use Tile::*;
    let mut art = Art { pen, palette, ambience: Ambience::default() };
    let cell = Rect::new(0.0, 0.0, 1.0, 1.0);
    match tile {
        Void => art.pen.frame(cell.grown(-0.1), 0.12, 0.04, palette.rim),
        Floor => art.pen.rounded(cell.grown(-0.06), 0.1, palette.floor_alt.mix(palette.rim, 0.6)),
        Wall => art.block(palette.wall),
        Start | Twin => {
            let who = if tile == Twin { Mover::Twin } else { Mover::Robot };
            let robot = Robot { who, ..Robot::at(DVec2::ZERO) };
            robot.draw(&mut art.pen.inner(Vec2::splat(0.5), 1.0), palette);
        }
        Water => {
            art.pen.rounded(cell.grown(-0.04), 0.22, palette.water);
            ripples(&mut art.pen, 0.0, palette.ripple);
        }
        Crate | CrateOnPad => art.crate_box(tile.is_pad()),
        Pillar | Charger | Fuse | Switch(_) | Dye(_) => art.standing(tile, on.into()),
        Lamp | SpinLamp(_) | Numbered(_) | ColourLamp(_) | DoubleLamp => {
            art.standing(tile, on.into());
        }
        Socket | Gate(_) | Pad => art.underlay(tile, on.into()),
    }
}
