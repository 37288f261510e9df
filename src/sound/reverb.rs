//! Reverb: a feedback delay network of eight lines, fed through three all-pass filters for
//! diffusion.

use std::array::from_fn;
use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec4, vec2};

use super::tone::RATE;

/// The delay lines' lengths in samples. They are primes, so that echoes seldom coincide.
const DELAYS: [[usize; 4]; 2] = [[1433, 2081, 2753, 3499], [1777, 2383, 3109, 3943]];
const ALL_PASS_DELAYS: [usize; 3] = [241, 379, 613];
/// The samples of history that are kept, which is more than the longest delay.
pub(super) const MEMORY: usize = 4096;
const WET: f32 = 0.12;
/// Keeps a dying echo clear of subnormal numbers, which are slow.
const FLOOR: f32 = 1e-12;

#[derive(Clone, Copy, Default)]
struct Slot {
    lines: [Vec4; 2],
    all_passes: [f32; 3],
}

pub(super) struct Reverb {
    past: Vec<Slot>,
    now: usize,
    /// The feedback gain of each delay line.
    feedback: [Vec4; 2],
    /// Low-pass filters: walls soak up the treble, and the bass is left dry so as not to boom.
    low_passed: [Vec4; 2],
    bass: f32,
}

impl Reverb {
    pub fn new() -> Self {
        let (past, none) = (vec![Slot::default(); MEMORY], [Vec4::ZERO; 2]);
        Self { past, now: 0, feedback: none, low_passed: none, bass: 0.0 }
    }

    /// Sets how long an echo takes to fall by 60 dB.
    pub fn set_decay(&mut self, seconds: f32) {
        let gain = |delay| 0.001_f32.powf(delay as f32 / RATE as f32 / seconds);
        self.feedback = DELAYS.map(|delays| delays.map(gain).into());
    }

    pub fn echo(&mut self, input: f32) -> Vec2 {
        self.now = (self.now + 1) % MEMORY;
        let ago = |delay: usize| &self.past[(self.now + MEMORY - delay) % MEMORY];
        self.bass += 0.025 * (input + FLOOR - self.bass);
        let mut diffused = input - self.bass + 2.0 * FLOOR;
        let all_passes = from_fn(|index| {
            let old = ago(ALL_PASS_DELAYS[index]).all_passes[index];
            let new = diffused + 0.6 * old;
            diffused = old - 0.6 * new;
            new
        });
        let [left, right] = from_fn(|side| {
            let heard = Vec4::from(from_fn(|line| ago(DELAYS[side][line]).lines[side][line]));
            self.low_passed[side] += 0.55 * (heard * self.feedback[side] - self.low_passed[side]);
            self.low_passed[side]
        });
        // A Householder reflection within each four lines and a rotation between the fours. Every
        // line feeds every other, and no energy is added.
        let sums = vec2(left.element_sum(), right.element_sum());
        let (left, right) = (left - 0.5 * sums.x, right - 0.5 * sums.y);
        let fed = diffused * Vec4::new(1.0, -1.0, 1.0, -1.0);
        let lines = [(left + right) * FRAC_1_SQRT_2 + fed, (left - right) * FRAC_1_SQRT_2 + fed];
        self.past[self.now] = Slot { lines, all_passes };
        WET * sums
    }
}
