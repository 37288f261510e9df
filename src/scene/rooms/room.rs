//! How each theme looks, read from `assets/rooms.toml`: the board's materials, and what is behind it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{Vec2, vec2};
use serde::Deserialize;

use super::drawing::Drawing;
use crate::level::Theme;
use crate::scene::{Palette, Pen, Rect, Rgba, Scene};

/// A room's size in art units, and the height of the floorboards that show below its wall.
pub(crate) const ROOM: Vec2 = vec2(150.0, 100.0);
const FLOORBOARDS: f32 = 8.0;

/// Art that repeats from side to side.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Strip {
    every: f32,
    /// The parallax factor in a rope level: 0 stands still, and 1 moves with the ground.
    #[serde(default = "just_behind")]
    speed: f32,
    art: Drawing,
}

fn just_behind() -> f32 {
    0.6
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Room {
    pub name: String,
    /// The back wall's colour, or `None` for open sky.
    paper: Option<Rgba>,
    floor: Rgba,
    wall: Rgba,
    /// The board's kerb, and the top of the ground in a rope level.
    rim: Rgba,
    /// Two patterns that alternate on the floor's cells, each 10 art units square.
    pub(crate) tiles: [Drawing; 2],
    /// The alternating patterns for a rope level's ground.
    #[serde(default)]
    pub(crate) soil: [Drawing; 2],
    /// The alternating patterns for what grows on that ground.
    #[serde(default)]
    pub(crate) turf: [Drawing; 2],
    strips: Vec<Strip>,
    /// Furniture, measured in from each side.
    left: Drawing,
    right: Drawing,
}

static ROOMS: LazyLock<BTreeMap<String, Room>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/rooms.toml")).expect("the rooms are well formed")
});

impl Room {
    pub fn of(theme: Theme) -> &'static Self {
        &ROOMS[theme.name()]
    }

    pub fn is_outdoors(&self) -> bool {
        self.paper.is_none()
    }

    /// Returns `base` with this room's board colours under `light`, from 0 to 1. Pieces always stay
    /// paler than the floor.
    pub(crate) fn palette(&self, base: &Palette, light: f32) -> Palette {
        let mut palette = base.clone();
        if base.scenery {
            let raised = 0.5 + 0.5 * light;
            palette.floor = self.floor.shaded(0.14 + 0.86 * light);
            palette.floor_alt = palette.floor.mix(Rgba::WHITE, 0.03);
            palette.wall = self.wall.shaded(raised);
            palette.pillar = palette.wall.mix(base.pillar, 0.6);
            palette.rim = self.rim.shaded(raised);
        }
        palette
    }

    /// The room from the side, on a new layer that fills `port`.
    pub fn draw(&self, scene: &mut Scene, port: Rect, light: f32) {
        self.draw_passing(scene, port, light, 0.0);
        self.draw_furniture(scene, port, light);
    }

    /// Draws only the wall or sky, for a camera that has moved `travel` pixels to the right. The
    /// picture depends on distance and not on the lap, so the world's seam never shows.
    pub(crate) fn draw_passing(&self, scene: &mut Scene, port: Rect, light: f32, travel: f64) {
        let colours = match self.paper {
            Some(paper) => [paper.mix(Rgba::BLACK, 0.3), paper].map(|ink| ink.shaded(light)),
            None => Palette::get(false).sky_at(light),
        };
        Pen::new(scene.new_layer(port), Vec2::ZERO, 1.0).fade(port, colours);
        let unit = (port.size().y / ROOM.y).max(0.1);
        let mut pen = Pen::new(scene.new_layer(port), foot_of(port), unit);
        for Strip { every, speed, art } in &self.strips {
            let shift = (travel * f64::from(speed / unit)).rem_euclid(f64::from(*every)) as f32;
            let copies = ((port.size().x / unit + shift) / every).ceil() as i32;
            for copy in -1..=copies {
                art.draw(&mut pen.inner(vec2(copy as f32 * every - shift, 0.0), 1.0), light);
            }
        }
    }

    pub(crate) fn draw_furniture(&self, scene: &mut Scene, port: Rect, light: f32) {
        let (unit, foot) = ((port.size() / ROOM).min_element(), foot_of(port));
        self.left.draw(&mut Pen::new(scene.top(), foot, unit), light);
        self.right.draw_mirrored(&mut Pen::new(scene.top(), foot.with_x(port.max.x), unit), light);
    }
}

/// Where the wall meets the floor, at the left.
fn foot_of(port: Rect) -> Vec2 {
    vec2(port.min.x, port.max.y - port.size().y * FLOORBOARDS / ROOM.y)
}
