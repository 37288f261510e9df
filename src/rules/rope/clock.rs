//! A fixed time step: converts frames of any duration to a whole number of ticks.

use std::time::Duration;

use crate::level::moves::TICKS_PER_SECOND;

const NANOS_PER_SECOND: u128 = 1_000_000_000;
/// Below 10 frames per second the game slows down, instead of skipping ahead.
const MAX_TICKS_PER_FRAME: u128 = 6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TickClock {
    /// The part of a tick that is carried over, in billionths, so that nothing is lost to rounding.
    carried: u128,
}

impl Default for TickClock {
    /// Starts half way through a tick, where the jitter of a 60 Hz display cannot double or skip one.
    fn default() -> Self {
        Self { carried: NANOS_PER_SECOND / 2 }
    }
}

impl TickClock {
    /// How many ticks to run for a frame that took `elapsed`.
    pub fn advance(&mut self, elapsed: Duration) -> usize {
        let due = self.carried + elapsed.as_nanos() * u128::from(TICKS_PER_SECOND);
        self.carried = due % NANOS_PER_SECOND;
        (due / NANOS_PER_SECOND).min(MAX_TICKS_PER_FRAME) as usize
    }
}
