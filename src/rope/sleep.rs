//! Decides which part of the rope sleeps, which means that it is not simulated.
//!
//! The whole rope sleeps once it is still. The far part of a long rope also sleeps once it keeps
//! its shape: new rope from the winch then passes through it as through a pipe, at no cost.

use std::ops::Range;

use super::LINK;

/// Speeds in cells per tick: a node is at rest below the first, and falling above the second.
const STILL: f64 = 0.001;
const FALLING: f64 = 0.2;
/// The rope is idle while its end moves less than this many cells per tick.
const IDLE: f64 = 0.003;
/// The range of idle ticks over which the remaining motion fades to nothing.
const FADE: Range<u32> = 180..420;
/// How many ticks a stretch must stay calm.
const PERIOD: u32 = 30;
/// This many links next to the robot sleep only when the whole rope does.
const NEAR_LINKS: usize = 512;
/// The calm links that are left awake beside a sleeping stretch, to feel what should wake it.
const MARGIN: usize = 32;

/// The node at which a sleeping stretch ends, and the length of rope up to there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Border {
    pub node: usize,
    pub rope: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sleep {
    borders: Vec<Border>,
    /// The ticks so far in this period, and the fewest calm links past the border in any of them.
    watched: u32,
    calm_links: usize,
    still_ticks: u32,
    /// The ticks for which the rope has been idle with no node falling.
    idle_ticks: u32,
}

impl Sleep {
    /// The end of the sleeping part. All nodes before it sleep.
    pub fn border(&self) -> Border {
        self.borders.last().copied().unwrap_or_default()
    }

    pub fn is_total(&self) -> bool {
        self.still_ticks >= PERIOD
    }

    /// The fraction of their motion that nodes keep. It fades while the rope is idle, because a
    /// fold that hangs between two nodes would otherwise tremble for ever.
    pub fn motion_kept(&self) -> f64 {
        let fading = self.idle_ticks.saturating_sub(FADE.start);
        1.0 - f64::from(fading) / f64::from(FADE.end - FADE.start)
    }

    /// Records that the rope's end has moved, or its length has changed, by `amount` cells.
    pub fn disturb(&mut self, amount: f64) {
        self.still_ticks = 0;
        if amount > IDLE {
            self.idle_ticks = 0;
        }
    }

    /// Takes note of the speed of the fastest node.
    pub fn note_speed(&mut self, speed: f64) {
        self.still_ticks = if speed < STILL { self.still_ticks + 1 } else { 0 };
        self.idle_ticks = (self.idle_ticks + u32::from(speed < FALLING)).min(FADE.end);
    }

    /// Wakes the stretches that end after `node`. Returns whether there were any.
    pub fn wake_back_to(&mut self, node: usize) -> bool {
        let woke = self.border().node > node;
        if woke {
            while self.borders.pop_if(|border| border.node > node).is_some() {}
            self.watched = 0;
        }
        woke
    }

    /// Records one tick: `links` links are awake, the first is `first_link` long, and the first
    /// `calm` of them kept their shape.
    pub fn watch(&mut self, links: usize, first_link: f64, calm: usize) {
        let border = self.border();
        let spare = links.saturating_sub(NEAR_LINKS);
        if calm < MARGIN / 4 && self.wake_back_to(border.node.saturating_sub(1)) {
            return;
        }
        self.calm_links = if self.watched == 0 { calm } else { self.calm_links.min(calm) };
        self.watched = (self.watched + 1) % PERIOD;
        let sleepy = self.calm_links.saturating_sub(MARGIN).min(spare);
        if self.watched == 0 && sleepy >= MARGIN {
            let rope = border.rope + first_link + (sleepy - 1) as f64 * LINK;
            self.borders.push(Border { node: border.node + sleepy, rope });
        }
    }
}
