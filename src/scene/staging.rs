//! The order in which a stage is drawn, from the floor up.

use glam::{DVec2, Vec2, vec2};

use super::board::light::{Light, dim_crowded, draw_beams, draw_halos};
use super::board::pieces::{Art, Power, draw_shadow, light_of};
use super::board::robot::Turn;
use super::board::seams::draw_seams;
use super::board::winch::draw_arrow;
use super::draw::view::FINE_SCALE;
use super::rooms::room::LitRoom;
use super::rooms::terrain::{Terrain, corner_of};
use super::{
    Ambience, Layer, Mood, Palette, Pen, Rect, Rgba, Robot, Scene, Stage, ThingLook, View,
};
use crate::grid::Cell;
use crate::level::Tile;

/// How far the light of a lamp and of a robot reaches, in cells.
const LAMP_RADIUS: f32 = 4.4;
const ROBOT_RADIUS: f32 = 1.9;

/// A stage, with all that is needed to draw it.
struct Staging<'a> {
    stage: &'a Stage<'a>,
    terrain: Terrain<'a>,
    view: &'a View,
    palette: &'a Palette,
    ambience: Ambience,
}

impl Stage<'_> {
    /// Draws on new layers that are clipped to the view, and leaves the last of them on top.
    pub fn draw(&self, scene: &mut Scene, view: &View, palette: &Palette, ambience: Ambience) {
        let lit = LitRoom::new(self.theme, self.light, palette);
        let rooms = self.dressing.iter().flat_map(|dressing| &dressing.rooms);
        let rooms: Vec<_> =
            rooms.map(|&(theme, light)| LitRoom::new(theme, light, palette)).collect();
        let room_at = &|cell| self.dressing.map_or(lit, |dressing| rooms[(dressing.room_at)(cell)]);
        let terrain = Terrain { board: self.board, view, room_at };
        let staging = Staging { stage: self, terrain, view, palette, ambience };
        let (lights, layer) = (staging.lights(), scene.new_layer(view.port));
        if self.side_on {
            lit.draw_backdrop(layer, view.port, view.centre.x * f64::from(view.scale));
            staging.terrain.draw_ground(layer);
        } else {
            staging.floor(layer);
            draw_beams(layer, view, &lights, |cell| self.is_solid(cell));
        }
        staging.furniture(layer);
        draw_halos(layer, view, &lights);
        staging.pieces(layer);
        staging.wire_and_robots(scene);
        if self.board.extent.wrap && !self.side_on {
            draw_seams(scene.new_layer(view.port), view, self.board.extent, palette);
        }
    }

    /// Fills the whole scene with the glow of the room, which keeps it from floating in the dark.
    pub fn draw_surroundings(&self, scene: &mut Scene, view: &View, palette: &Palette) {
        let (lit, all) = (LitRoom::new(self.theme, self.light, palette), scene.bounds());
        if palette.scenery && !self.side_on && self.dressing.is_none() {
            let mut pen = Pen::new(scene.new_layer(all), Vec2::ZERO, 1.0);
            pen.glow(view.port.centre(), 0.72 * all.size().length(), lit.glow());
        }
    }

    fn is_solid(&self, cell: Cell) -> bool {
        self.board.tile(cell).is_fixed_solid() || (self.has_crate)(cell)
    }
}

impl Staging<'_> {
    /// The place of each copy of `at` that is in view.
    fn copies(&self, at: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        self.view.copies(self.stage.board.extent, at - 1.0, at + 1.0).map(move |shift| at + shift)
    }

    fn robots(&self) -> impl Iterator<Item = &Robot> {
        self.stage.partner.iter().chain(&self.stage.robot)
    }

    /// The things of the house that are in view.
    fn things(&self) -> impl Iterator<Item = &ThingLook> {
        let things = self.stage.dressing.into_iter().flat_map(|dressing| &dressing.things);
        things.filter(|thing| self.terrain.shows(thing.cell, 1.0))
    }

    fn sliding_crates(&self) -> impl Iterator<Item = DVec2> {
        self.stage.sliding_crate.into_iter().flat_map(|corner| self.copies(corner))
    }

    fn art<'l>(&'l self, layer: &'l mut Layer, corner: DVec2) -> Art<'l> {
        let room = (self.terrain.room_at)(Cell::containing(corner + 0.5)).room;
        Art { pen: self.view.pen(layer, corner), palette: self.palette, room }
    }

    fn lights(&self) -> Vec<Light> {
        if self.view.scale < FINE_SCALE || !self.palette.scenery {
            return Vec::new();
        }
        // In a room that is lit as a whole, one light adds little.
        let light = |at: DVec2, radius, colour: Rgba| {
            let flood = (self.terrain.room_at)(Cell::containing(at)).light;
            Light { at, radius, colour: colour.alpha(1.0 - 0.72 * flood) }
        };
        let lamps = self.terrain.cells().filter(|(_, tile)| tile.feels_wire()).filter_map(
            |(cell, tile)| {
                let colour = light_of(tile, (self.stage.power)(cell), self.palette)?;
                let radius = if self.stage.side_on { 0.6 * LAMP_RADIUS } else { LAMP_RADIUS };
                Some(light(cell.centre().in_cells(), radius, colour))
            },
        );
        let mut lamps: Vec<_> = lamps.collect();
        dim_crowded(&mut lamps);
        let robots = self.robots().flat_map(|robot| self.copies(robot.at));
        lamps
            .into_iter()
            .chain(robots.map(|at| {
                light(at, ROBOT_RADIUS, self.palette.light.mix(Rgba::WHITE, 0.3).alpha(0.45))
            }))
            .collect()
    }

    /// The room, and the shadows of all that stands in it.
    fn floor(&self, layer: &mut Layer) {
        let terrain = &self.terrain;
        terrain.draw_walls(layer);
        terrain.draw_floor(layer);
        terrain.draw_water(layer, self.ambience);
        terrain.dress_walls(layer);
        if self.view.scale < FINE_SCALE {
            return;
        }
        for (cell, tile) in terrain.cells() {
            let size = match tile {
                Tile::Wall | Tile::Void => terrain.footprint(cell),
                _ => self.stage.is_solid(cell).then_some((1, 1)),
            };
            if let Some((width, depth)) = size {
                draw_shadow(
                    &mut terrain.pen(layer, cell),
                    vec2(width as f32, depth as f32),
                    self.palette,
                );
            }
        }
        self.sliding_crates()
            .for_each(|at| draw_shadow(&mut self.view.pen(layer, at), Vec2::ONE, self.palette));
    }

    /// The solids that belong to the room, and so share its light.
    fn furniture(&self, layer: &mut Layer) {
        let terrain = &self.terrain;
        let is_thing = |cell| {
            self.stage.dressing.is_some_and(|it| it.things.iter().any(|thing| thing.cell == cell))
        };
        for (cell, tile) in terrain.cells() {
            if tile == Tile::Wall && !self.stage.side_on {
                terrain.draw_furniture(layer, cell);
            } else if tile == Tile::Pillar && !is_thing(cell) {
                let lit = (terrain.room_at)(cell);
                if self.stage.side_on {
                    // A potted tree would look odd in mid-air.
                    self.art(layer, corner_of(cell)).stone_block();
                    continue;
                }
                terrain.place(
                    layer,
                    cell,
                    terrain.one_of(&lit.room.pillars, cell),
                    lit.on_furniture(),
                );
            }
        }
    }

    fn pieces(&self, layer: &mut Layer) {
        let (stage, view) = (self.stage, self.view);
        for (cell, tile) in self.terrain.cells().filter(|(_, tile)| !tile.is_fixed_solid()) {
            self.art(layer, corner_of(cell)).flat(tile, (stage.power)(cell), self.ambience);
        }
        if let Some(arc) = stage.range_arc.as_ref().filter(|_| view.scale >= FINE_SCALE) {
            let colour = self.palette.wire_at(stage.cord.used).alpha(0.8);
            arc.draw(layer, view, stage.board.extent, colour, &|cell| stage.is_solid(cell));
        }
        for (cell, tile) in self.terrain.cells() {
            if tile.is_fixed_solid() {
                self.art(layer, corner_of(cell)).standing(tile, (stage.power)(cell));
            } else if (stage.has_crate)(cell) {
                self.art(layer, corner_of(cell)).crate_box(tile.is_pad());
            }
        }
        self.sliding_crates().for_each(|corner| self.art(layer, corner).crate_box(false));
        self.things()
            .for_each(|thing| thing.draw(&mut self.terrain.pen(layer, thing.cell), self.palette));
    }

    fn wire_and_robots(&self, scene: &mut Scene) {
        let Self { stage, view, palette, ambience, .. } = *self;
        let (extent, layer) = (stage.board.extent, scene.top());
        stage.cord.draw(layer, view, extent, palette, ambience);
        // The wire runs behind a lamp, and so never hides its sign.
        for (cell, tile) in self.terrain.cells().filter(|(_, tile)| tile.is_lamp()) {
            self.art(layer, corner_of(cell)).lamp(tile, (stage.power)(cell));
        }
        if let Some((tug, corner)) = stage.arrow {
            self.copies(corner).for_each(|at| draw_arrow(&mut view.pen(layer, at), tug, palette));
        }
        for outlet in stage.outlet.into_iter().flat_map(|at| self.copies(at)) {
            view.pen(layer, outlet).disc(Vec2::ZERO, 0.13, palette.glass);
            view.pen(layer, outlet).disc(Vec2::ZERO, 0.085, palette.wire);
        }
        for robot in self.robots() {
            for at in self.copies(robot.at) {
                let mut pen = view.pen(scene.top(), at);
                if let Some(colour) = self.socket_ring(robot) {
                    pen.ring(Vec2::ZERO, 0.46, 0.055, colour);
                }
                robot.draw(&mut pen, palette);
                // The wire passes over a waiting twin, so it is drawn again there.
                let cell = Rect::spanning(view.to_pixel(at - 0.5), view.to_pixel(at + 0.5));
                if let Some(clip) = cell.within(view.port).filter(|_| robot.turn == Turn::Waiting) {
                    let passing = stage.cord.without_end_at(robot.at);
                    passing.draw(scene.new_layer(clip), view, extent, palette, ambience);
                    scene.new_layer(view.port);
                }
            }
        }
    }

    /// The colour of a ring that marks a socket hidden under `robot`, for a waiting twin or the end
    /// of a rope level.
    fn socket_ring(&self, robot: &Robot) -> Option<Rgba> {
        let (stage, cell) = (self.stage, Cell::containing(robot.at));
        let is_centred = robot.at.distance(cell.centre().in_cells()) < 0.1;
        let stays = stage.partner.is_some() || stage.side_on && robot.mood == Mood::Happy;
        let is_ready = (stage.power)(cell) == Power::On;
        let colour = if is_ready { self.palette.good } else { self.palette.muted };
        (stays && is_centred && stage.board.tile(cell) == Tile::Socket).then_some(colour)
    }
}
