//! The colours in a drawing, which depend on the light and on what the drawing is used for.

use std::collections::BTreeMap;

use crate::scene::Rgba;

/// How much paler each `+` makes an ink, and how much darker each `-`.
const TONE_STEP: f32 = 0.22;

/// What a drawing's colours depend on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    /// The light that falls on it, from 0 for moonlight to 1 for lamplight.
    pub light: f32,
    /// How far it is switched on, from 0 to 1.
    pub power: f32,
    /// The colour of the ink `it`, where no prop has been given another.
    pub tint: Rgba,
}

impl Look {
    /// For part of a room, whose own lamps come on with the room's light.
    pub fn of_room(light: f32) -> Self {
        Self { light, power: light, tint: Rgba::WHITE }
    }
}

#[derive(Clone, Copy, Debug)]
enum Finish {
    Shaded,
    Fixed,
    OnlyOn,
    OnlyOff,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ink {
    /// `None` stands for the look's tint.
    base: Option<Rgba>,
    /// Each part of the base colour is multiplied by `gain`, and then has `lift` added.
    gain: f32,
    lift: f32,
    alpha: f32,
    finish: Finish,
}

impl Ink {
    pub const TINT: Self =
        Self { base: None, gain: 1.0, lift: 0.0, alpha: 1.0, finish: Finish::Shaded };

    /// Parses an ink such as `*flame++/50`. The name `it` stands for the ink that the prop was
    /// called with.
    pub fn read(word: &str, it: Self, names: &BTreeMap<String, Rgba>) -> Option<Self> {
        let (word, percent) = word.split_once('/').unwrap_or((word, "100"));
        let mut ink = match word.trim_matches(['=', '*', '~', '+', '-']) {
            "it" => it,
            name => Self { base: Some(*names.get(name)?), ..Self::TINT },
        };
        ink.alpha *= percent.parse::<f32>().ok()? / 100.0;
        for sign in word.chars() {
            match sign {
                '=' => ink.finish = Finish::Fixed,
                '*' => ink.finish = Finish::OnlyOn,
                '~' => ink.finish = Finish::OnlyOff,
                '+' | '-' => {
                    ink.gain *= 1.0 - TONE_STEP;
                    ink.lift *= 1.0 - TONE_STEP;
                    ink.lift += if sign == '+' { TONE_STEP } else { 0.0 };
                }
                _ => {}
            }
        }
        Some(ink)
    }

    pub fn colour(self, look: Look) -> Rgba {
        let Rgba([r, g, b, a]) = self.base.unwrap_or(look.tint);
        let [r, g, b] = [r, g, b].map(|part| part * self.gain + self.lift);
        let colour = Rgba([r, g, b, a * self.alpha]);
        match self.finish {
            Finish::Shaded => colour.shaded(look.light),
            Finish::Fixed => colour,
            Finish::OnlyOn => colour.alpha(look.power),
            Finish::OnlyOff => colour.alpha(1.0 - look.power),
        }
    }
}
