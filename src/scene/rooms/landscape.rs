//! A rope level's world, which is seen from the side: the ground, and the sky or wall behind it.

use glam::{Vec2, dvec2, vec2};

use super::room::LitRoom;
use super::terrain::Terrain;
use super::walls::{WALL_ART_HEIGHT, WALL_UNITS};
use crate::grid::Cell;
use crate::level::Tile;
use crate::scene::art::Look;
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::{Layer, Palette, Pen, Rect, Rgba};

/// The height of the view in the units of a landscape's art, and how much of that is below zero.
const HEIGHT: f32 = 100.0;
const BELOW_ZERO: f32 = 8.0;
/// How fast an indoor level's wallpaper passes the camera.
const WALLPAPER_SPEED: f32 = 0.6;

impl LitRoom {
    /// Fills `port` with the sky or the wall, for a camera that has moved `travel` pixels to the
    /// right. The picture depends on distance and not on the lap, so the world's seam never shows.
    pub fn draw_backdrop(self, layer: &mut Layer, port: Rect, travel: f64) {
        let (room, look) = (self.room, Look::of_room(self.light));
        let (height, foot, colours, strips) = match &room.landscape {
            Some(land) => {
                let strips = land.strips.iter().map(|strip| (strip.every, strip.speed, &strip.art));
                (HEIGHT, BELOW_ZERO, Palette::get(false).sky_at(self.light), strips.collect())
            }
            None => {
                let wall =
                    [room.wall.mix(Rgba::BLACK, 0.3), room.wall].map(|ink| ink.shaded(self.light));
                (WALL_ART_HEIGHT, 0.0, wall, vec![(WALL_UNITS, WALLPAPER_SPEED, &room.paper)])
            }
        };
        Pen::new(layer, Vec2::ZERO, 1.0).fade(port, colours);
        let unit = (port.size().y / height).max(0.1);
        for (every, speed, art) in strips {
            // A whole number of pixels apart, so that the copies meet with no seam.
            let gap = (every * unit).ceil();
            let shift = (travel * f64::from(speed)).rem_euclid(gap.into()).round() as f32;
            for copy in -1..=((port.size().x + shift) / gap).ceil() as i32 {
                let origin = vec2(port.min.x + copy as f32 * gap - shift, port.max.y - foot * unit);
                art.draw(&mut Pen::new(layer, origin, gap / every), look);
            }
        }
    }
}

impl Terrain<'_> {
    /// Draws a rope level's walls, with an edge on each open side, and what grows on them.
    pub fn draw_ground(&self, layer: &mut Layer) {
        const EDGE: f32 = 0.07;
        let lit = (self.room_at)(Cell::new(0, 0));
        let (look, land) = (lit.on_furniture(), lit.room.landscape.as_ref());
        let colours = land.map_or([lit.room.floor, lit.room.shore], |it| [it.earth, it.surface]);
        let [earth, surface] = colours.map(|colour| colour.shaded(look.light));
        let is_ground = |cell: Cell| self.board.tile(cell) == Tile::Wall;
        let rows = self.board.extent.height;
        // The ground does not float: under the last row it goes on down.
        let (port, foot) = (self.view.port, self.view.to_pixel(dvec2(0.0, rows.into())).y);
        let bedrock = Rect { min: port.min.with_y(foot), ..port };
        Pen::new(layer, Vec2::ZERO, 1.0).rounded(bedrock, 0.0, earth);
        for run in self.runs(is_ground) {
            let mut pen = self.pen(layer, run.first);
            pen.rounded(run.band(0.0, 1.0), 0.0, earth);
            for x in [0.0, run.width as f32 - EDGE] {
                pen.rounded(Rect::new(x, 0.0, EDGE, 1.0), 0.0, earth.mix(Rgba::WHITE, 0.14));
            }
        }
        for (dy, top, bottom, colour) in
            [(1, 0.88, 1.0, earth.mix(Rgba::BLACK, 0.4)), (-1, 0.0, 0.2, surface)]
        {
            let is_edge = |cell: Cell| {
                is_ground(cell) && !is_ground(cell.shifted(0, dy)) && cell.y + dy < rows
            };
            for run in self.runs(is_edge) {
                self.pen(layer, run.first).rounded(run.band(top, bottom), 0.0, colour);
            }
        }
        let Some(land) = land.filter(|_| self.view.scale >= 2.0 * FINE_SCALE) else { return };
        for (cell, _) in self.cells().filter(|&(cell, _)| is_ground(cell)) {
            self.place(layer, cell, self.one_of(&land.soil, cell), look);
            if self.board.tile(cell.shifted(0, -1)) == Tile::Floor {
                self.place(layer, cell, self.one_of(&land.turf, cell), look);
            }
        }
    }
}
