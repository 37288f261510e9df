//! The sounds that no event tells of. They are found by comparing a game with a moment before.

use glam::DVec2;

use crate::level::moves::Held;
use crate::level::{Colour, Puzzle};
use crate::rules::{Position, RopeGame};
use crate::sound::Sound;

/// The share of the wire that is out when it starts to hum.
const HUMS_FROM: f64 = 0.6;
/// The length of a running step, in cells.
const FOOTSTEP: f64 = 1.25;
/// In cells a tick: the least swing that is heard, and the speed of the loudest swing or fall.
const QUIETEST_SWING: f64 = 0.04;
const LOUDEST_SPEED: f64 = 0.3;

fn hum(puzzle: &Puzzle, used: f64) -> Option<Sound> {
    let tightness = (used / puzzle.length? - HUMS_FROM) / (1.0 - HUMS_FROM);
    (tightness > 0.0).then_some(Sound::Hum(tightness.min(1.0) as f32))
}

pub(super) struct WireMoment {
    used: f64,
    open: [bool; 3],
}

impl WireMoment {
    pub fn of(position: &Position) -> Self {
        let open = Colour::ALL.map(|colour| position.switch_is_on(colour));
        Self { used: position.wire().length(), open }
    }

    pub fn sounds_until(self, position: &Position) -> impl Iterator<Item = Sound> + use<> {
        let now = Self::of(position);
        let moved = self.open.into_iter().zip(now.open).filter(|(was, is)| was != is);
        let gates = moved.map(|(_, is)| if is { Sound::GateOpens } else { Sound::GateShuts });
        gates.chain(hum(position.puzzle(), now.used).filter(|_| now.used > self.used))
    }
}

pub(in crate::screens) struct RopeMoment {
    tick: usize,
    used: f64,
    centre: DVec2,
    fall: f64,
    grounded: bool,
}

impl RopeMoment {
    pub fn of(game: &RopeGame) -> Self {
        let body = game.body();
        Self {
            tick: game.tick_count(),
            used: game.paid_out(),
            centre: body.centre,
            fall: body.velocity.y,
            grounded: body.grounded,
        }
    }

    /// `game` has played one tick of `held`.
    pub fn sounds_until(self, game: &RopeGame, held: Held) -> Vec<Sound> {
        let (body, tick, used) = (game.body(), game.tick_count(), game.paid_out());
        // A fuse has put the robot back.
        if tick != self.tick + 1 {
            return Vec::new();
        }
        let strength = |speed: f64| (speed / LOUDEST_SPEED).clamp(0.0, 1.0) as f32;
        let has_paced = (body.centre.x / FOOTSTEP).floor() != (self.centre.x / FOOTSTEP).floor();
        let feet = match (self.grounded, body.grounded) {
            (false, true) => Some(Sound::Land(strength(self.fall))),
            (true, true) if has_paced => Some(Sound::Step),
            _ => None,
        };
        let winch = match used - self.used {
            turned if turned < -0.01 => Some(Sound::ReelIn),
            turned if turned > 0.01 && held.down && !body.grounded => Some(Sound::PayOut),
            _ => None,
        };
        let sway = body.velocity.x.abs();
        let wind = (body.hanging && sway > QUIETEST_SWING).then(|| Sound::Swing(strength(sway)));
        let hum = hum(game.puzzle(), used).filter(|_| used.floor() > self.used.floor());
        let every =
            |ticks: usize, sound: Option<Sound>| sound.filter(|_| tick.is_multiple_of(ticks));
        [feet, every(4, winch), every(5, wind), hum].into_iter().flatten().collect()
    }
}
