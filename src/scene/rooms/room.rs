//! How each theme looks, read from `assets/rooms.toml`, which describes these fields.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::level::Theme;
use crate::scene::art::{Drawing, Look};
use crate::scene::{Palette, Rgba};

/// The light on the floor, on the walls and on the furniture of a dark room. Whatever stands up
/// catches more of the moon, which keeps it distinct from the floor.
const MOONLIGHT: [f32; 3] = [0.13, 0.34, 0.6];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Room {
    pub name: String,
    pub(super) floor: Rgba,
    pub(super) tiles: Vec<Drawing>,
    pub(super) wall_top: Rgba,
    pub(super) wall: Rgba,
    pub(super) paper: Drawing,
    pub(super) wide: Vec<Drawing>,
    pub(super) narrow: Vec<Drawing>,
    pub(super) water: Rgba,
    pub(super) shore: Rgba,
    #[serde(default)]
    pub(super) afloat: Drawing,
    pub(crate) lamp: Drawing,
    pub(crate) pillars: Vec<Drawing>,
    /// By footprint: 1 by 1, 2 wide, 2 deep, and 2 by 2.
    pub(super) furniture: [Vec<Drawing>; 4],
    pub(super) landscape: Option<Landscape>,
}

/// A rope level's ground and sky.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Landscape {
    pub earth: Rgba,
    pub surface: Rgba,
    pub soil: Vec<Drawing>,
    pub turf: Vec<Drawing>,
    pub strips: Vec<Strip>,
}

/// Art that repeats from side to side.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Strip {
    pub every: f32,
    /// The parallax factor: 0 stands still, and 1 moves with the ground.
    pub speed: f32,
    pub art: Drawing,
}

static ROOMS: LazyLock<BTreeMap<String, Room>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/rooms.toml")).expect("the rooms are well formed")
});

impl Room {
    pub fn of(theme: Theme) -> &'static Self {
        &ROOMS[theme.name()]
    }

    /// The bare room that high contrast has in place of every theme.
    pub fn plain() -> &'static Self {
        &ROOMS["plain"]
    }

    pub fn is_outdoors(&self) -> bool {
        self.landscape.is_some()
    }
}

/// A room, and how far its lights have come on, from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct LitRoom {
    pub room: &'static Room,
    pub light: f32,
}

impl PartialEq for LitRoom {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.room, other.room) && self.light == other.light
    }
}

impl LitRoom {
    pub fn new(theme: Theme, light: f32, palette: &Palette) -> Self {
        match palette.scenery {
            true => Self { room: Room::of(theme), light },
            false => Self { room: Room::plain(), light: 1.0 },
        }
    }

    /// The colour of the glow on the dark background round the room.
    pub fn glow(self) -> Rgba {
        self.room.wall.shaded(self.on_walls().light).alpha(0.5)
    }

    pub fn on_floor(self) -> Look {
        self.look(MOONLIGHT[0])
    }

    pub fn on_walls(self) -> Look {
        self.look(MOONLIGHT[1])
    }

    pub fn on_furniture(self) -> Look {
        self.look(MOONLIGHT[2])
    }

    fn look(self, moonlight: f32) -> Look {
        Look { light: moonlight + (1.0 - moonlight) * self.light, ..Look::of_room(self.light) }
    }
}
