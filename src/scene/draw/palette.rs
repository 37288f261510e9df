//! Colours, read from `assets/palette.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::level::{Colour, Dye};

/// sRGB from 0 to 1, with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Rgba(pub [f32; 4]);

impl Rgba {
    pub const WHITE: Self = Self([1.0; 4]);
    pub const BLACK: Self = Self([0.0, 0.0, 0.0, 1.0]);

    pub fn alpha(self, alpha: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, a * alpha.clamp(0.0, 1.0)])
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| self.0[i] + (other.0[i] - self.0[i]) * share))
    }

    /// This colour under `light`, which runs from 0 for moonlight to 1 for lamplight.
    pub fn shaded(self, light: f32) -> Self {
        let [r, g, b, a] = self.0;
        let by_moon = Self([0.23 * r + 0.015, 0.28 * g + 0.02, 0.42 * b + 0.06, a]);
        let Self([r, g, half_blue, a]) = by_moon.mix(Self([r, 0.95 * g, 0.86 * b, a]), light);
        // Half way from blue light to yellow would be a dull grey, so extra blue is added there.
        Self([r, g, half_blue + 0.4 * b * light * (1.0 - light), a])
    }

    pub fn bytes(self) -> [u8; 4] {
        self.0.map(|part| (part * 255.0).round() as u8)
    }
}

impl TryFrom<String> for Rgba {
    type Error = std::num::ParseIntError;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        let rgba = u32::from_str_radix(hex.trim_start_matches('#'), 16)? << 8 | 0xff;
        Ok(Self(rgba.to_be_bytes().map(|byte| f32::from(byte) / 255.0)))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Palette {
    /// Whether rooms have their own colours and furniture, and lamps light the floor.
    pub scenery: bool,
    /// The sky's gradients, each from the top to the horizon.
    night: [Rgba; 2],
    dawn: [Rgba; 2],
    pub background: Rgba,
    pub rim: Rgba,
    pub shadow: Rgba,
    pub wall: Rgba,
    pub pillar: Rgba,
    pub housing: Rgba,
    pub brass: Rgba,
    pub glass: Rgba,
    pub water: Rgba,
    pub light: Rgba,
    pub wire: Rgba,
    pub wire_short: Rgba,
    pub danger: Rgba,
    pub good: Rgba,
    pub wood: Rgba,
    red: Rgba,
    green: Rgba,
    blue: Rgba,
    pink: Rgba,
    aqua: Rgba,
    pub robot: Rgba,
    pub twin: Rgba,
    pub eyes: Rgba,
    pub panel: Rgba,
    pub raised: Rgba,
    pub text: Rgba,
    pub muted: Rgba,
}

static PALETTES: LazyLock<[Palette; 2]> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct PaletteFile {
        normal: toml::Table,
        high_contrast: toml::Table,
    }
    let PaletteFile { normal, high_contrast } =
        toml::from_str(include_str!("../../../assets/palette.toml")).expect("the palette is TOML");
    let changed = normal.clone().into_iter().chain(high_contrast).collect();
    [normal, changed].map(|table| table.try_into().expect("the palette has every colour"))
});

impl Palette {
    pub fn get(high_contrast: bool) -> &'static Self {
        &PALETTES[usize::from(high_contrast)]
    }

    pub fn of(&self, colour: Colour) -> Rgba {
        [self.red, self.green, self.blue][colour as usize]
    }

    pub fn of_dye(&self, dye: Dye) -> Rgba {
        match dye {
            Dye::Pink => self.pink,
            Dye::Aqua => self.aqua,
        }
    }

    pub fn sky_at(&self, dawn: f32) -> [Rgba; 2] {
        [0, 1].map(|end| self.night[end].mix(self.dawn[end], dawn))
    }

    /// The side of a block whose top is `top`.
    pub fn side(&self, top: Rgba) -> Rgba {
        top.mix(self.shadow, 0.42)
    }

    /// The wire's colour when the fraction `used` of its length is in use.
    pub fn wire_at(&self, used: f32) -> Rgba {
        self.wire.mix(self.wire_short, (used - 0.7) / 0.3 * 0.85)
    }
}
