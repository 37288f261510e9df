//! The campaign's map: a cross-section of the house, read from `assets/house.toml`.

use std::sync::LazyLock;

use glam::{Vec2, vec2};
use serde::Deserialize;

use super::walls::WALL_ART_HEIGHT;
use crate::level::Theme;
use crate::scene::art::{Drawing, Look};
use crate::scene::{LitRoom, Palette, Pen, Rect, Rgba, Room, Scene};

/// A room's size in art units.
const ROOM: Vec2 = vec2(150.0, 100.0);
/// The wire's height in a room, in art units, and the number of optional-level markers in a row
/// below it.
const WIRE_HEIGHT: f32 = 91.0;
const DIAMONDS_A_ROW: usize = 11;

/// A room's position in the house, and the wire that leads to it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomSite {
    pub theme: Theme,
    /// Its bottom left corner, with y up from the ground.
    at: [f32; 2],
    /// The wire's route from the previous room.
    #[serde(default)]
    lead: Vec<[f32; 2]>,
    /// Whether the wire crosses the room from right to left.
    #[serde(default)]
    leftward: bool,
    pub opening: String,
    pub closing: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct House {
    /// The bounding boxes that must be visible: with the grounds, and without them.
    estate: [f32; 4],
    building: [f32; 4],
    /// The structure drawn behind the rooms.
    shell: Drawing,
    /// In the order that the wire reaches them.
    pub places: Vec<RoomSite>,
}

static HOUSE: LazyLock<House> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/house.toml")).expect("the house is well formed")
});

/// The player's progress in a room, as the house shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lighting {
    /// The room's brightness, from 0 to 1.
    pub light: f32,
    /// Whether the wire has reached the room.
    pub is_open: bool,
    /// Whether each level is won: those of the main path, and the optional ones.
    pub bulbs: Vec<bool>,
    pub diamonds: Vec<bool>,
}

/// The house's position and scale on screen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plot {
    /// The pixel at the foot of the house.
    origin: Vec2,
    /// Pixels per art unit.
    pub scale: f32,
}

impl Plot {
    pub fn pixel(self, [x, y]: [f32; 2]) -> Vec2 {
        self.origin + vec2(x, -y) * self.scale
    }

    pub fn rect_of(self, place: &RoomSite) -> Rect {
        let corner = Vec2::from(place.at);
        Rect::spanning(self.pixel(place.at).round(), self.pixel((corner + ROOM).into()).round())
    }
}

impl House {
    pub fn get() -> &'static Self {
        &HOUSE
    }

    pub fn place_of(&self, theme: Theme) -> &RoomSite {
        self.places.iter().find(|place| place.theme == theme).expect("each theme has a place")
    }

    /// Fits the house into `port`, as large as possible and standing on the bottom edge.
    pub fn plot(&self, port: Rect, with_grounds: bool) -> Plot {
        let [left, bottom, right, top] = if with_grounds { self.estate } else { self.building };
        let scale = (port.size() / vec2(right - left, top - bottom)).min_element().max(0.05);
        let foot = vec2(port.centre().x, port.max.y);
        Plot { origin: foot - vec2((left + right) / 2.0, -bottom) * scale, scale }
    }

    /// The size of the house with its grounds, in art units.
    pub fn size(&self) -> Vec2 {
        let [left, bottom, right, top] = self.estate;
        vec2(right - left, top - bottom)
    }

    /// Fills the scene. `rooms` are in the order of `places`, and `dawn` runs from 0 to 1.
    pub fn draw(
        &self,
        scene: &mut Scene,
        plot: Plot,
        rooms: &[Lighting],
        dawn: f32,
        palette: &Palette,
    ) {
        let all = scene.bounds();
        if palette.scenery {
            let sky = Rect { max: all.max.with_y(plot.origin.y), ..all };
            Pen::new(scene.new_layer(all), Vec2::ZERO, 1.0).fade(sky, palette.sky_at(dawn));
        }
        self.shell.draw(
            &mut Pen::new(scene.new_layer(all), plot.origin, plot.scale),
            Look::of_room(dawn),
        );
        for (place, state) in self.places.iter().zip(rooms) {
            let (room, rect) = (Room::of(place.theme), plot.rect_of(place));
            let lit = LitRoom { room, light: state.light };
            lit.draw_backdrop(scene.new_layer(rect), rect, 0.0);
            let (foot, unit) = (rect.centre().with_y(rect.max.y), rect.size().y / WALL_ART_HEIGHT);
            room.wide[0].draw(&mut Pen::new(scene.top(), foot, unit), lit.on_walls());
            let veil = if state.is_open && palette.scenery { 0.0 } else { 0.6 };
            Pen::new(scene.top(), Vec2::ZERO, 1.0).rounded(rect, 0.0, palette.shadow.alpha(veil));
        }
        let mut pen = Pen::new(scene.new_layer(all), plot.origin, plot.scale);
        let mut end = None;
        for (place, state) in self.places.iter().zip(rooms) {
            end = Some(place.draw_wire(&mut pen, end, state, palette));
        }
    }
}

impl RoomSite {
    /// Draws the wire from `start` through this room, with its lamps. Returns where it ends.
    fn draw_wire(
        &self,
        pen: &mut Pen<'_>,
        start: Option<Vec2>,
        state: &Lighting,
        palette: &Palette,
    ) -> Vec2 {
        let left = vec2(self.at[0], -self.at[1] - WIRE_HEIGHT);
        let mut ends = [left - Vec2::X * 4.0, left + Vec2::X * (ROOM.x + 4.0)];
        if self.leftward {
            ends.reverse();
        }
        // Outdoors it is a rope, which sags, and is not joined to the wire.
        let is_rope = Room::of(self.theme).is_outdoors();
        let sag = if is_rope { 60.0 } else { 0.0 };
        let along =
            |share: f32| ends[0].lerp(ends[1], share) + Vec2::Y * sag * share * (1.0 - share);
        let lead = start.into_iter().chain(self.lead.iter().map(|&[x, y]| vec2(x, -y)));
        let span = (0..=12).map(|step| along(step as f32 / 12.0));
        let path: Vec<_> = lead.filter(|_| !is_rope).chain(span).collect();
        if state.is_open {
            pen.haze(path.clone(), 11.0, palette.wire.alpha(0.4));
        }
        pen.line(path, 2.2, if state.is_open { palette.wire } else { palette.housing });
        let outline = if state.is_open { palette.text } else { palette.housing };
        for (index, &is_lit) in state.bulbs.iter().enumerate() {
            let hook = along(0.04 + 0.92 * (index as f32 + 0.5) / state.bulbs.len() as f32);
            pen.line([hook, hook + Vec2::Y * 4.0], 2.6, palette.housing);
            draw_bulb(&mut pen.inner(hook + Vec2::Y * 8.0, 4.4), is_lit, outline, palette);
        }
        for (row, diamonds) in state.diamonds.chunks(DIAMONDS_A_ROW).enumerate() {
            let top = if state.bulbs.is_empty() { 11.0 } else { 23.0 };
            for (index, &is_lit) in diamonds.iter().enumerate() {
                let x = ROOM.x / 2.0 + 12.0 * (index as f32 - (diamonds.len() - 1) as f32 / 2.0);
                let at = left + vec2(x, top + 13.0 * row as f32);
                draw_diamond(&mut pen.inner(at, 4.4), is_lit, outline, palette);
            }
        }
        ends[1]
    }
}

/// Draws the marker for a main-path level, one unit in radius round the pen's origin.
pub(crate) fn draw_bulb(pen: &mut Pen<'_>, is_lit: bool, outline: Rgba, palette: &Palette) {
    if is_lit {
        pen.glow(Vec2::ZERO, 3.4, palette.light.alpha(0.7));
        return pen.disc(Vec2::ZERO, 1.0, palette.light.mix(Rgba::WHITE, 0.5));
    }
    pen.disc(Vec2::ZERO, 1.0, outline.mix(palette.glass, 0.3));
    pen.disc(Vec2::ZERO, 0.7, palette.glass);
}

/// Draws the marker for an optional level.
pub(crate) fn draw_diamond(pen: &mut Pen<'_>, is_lit: bool, outline: Rgba, palette: &Palette) {
    let corners = |size: f32| [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| way * size);
    if is_lit {
        pen.glow(Vec2::ZERO, 3.0, palette.eyes.alpha(0.6));
        return pen.polygon(corners(1.15), palette.eyes.mix(Rgba::WHITE, 0.5));
    }
    pen.polygon(corners(1.15), outline.mix(palette.glass, 0.4));
    pen.polygon(corners(0.72), palette.glass);
}
