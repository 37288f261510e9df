//! Which part of the rope sleeps.
//!
//! The whole rope sleeps once it is still. So does the far part of a long rope once it keeps its
//! shape: rope from the winch then passes through it as through a pipe, at no cost.

use super::LINK;

/// How many ticks a stretch must stay calm.
const PERIOD: u32 = 30;
/// This many links behind the robot sleep only when all do.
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
pub(super) struct Slumber {
    borders: Vec<Border>,
    /// The ticks of this period so far, and the fewest calm links past the border in any of them.
    watched: u32,
    calm_links: usize,
    still_ticks: u32,
}

impl Slumber {
    /// Everything before this sleeps.
    pub fn border(&self) -> Border {
        self.borders.last().copied().unwrap_or_default()
    }

    pub fn is_total(&self) -> bool {
        self.still_ticks >= PERIOD
    }

    pub fn note_stillness(&mut self, still: bool) {
        self.still_ticks = if still { self.still_ticks + 1 } else { 0 };
    }

    /// Wakes the stretches that end after `node`, and tells whether there were any.
    pub fn wake_back_to(&mut self, node: usize) -> bool {
        let woke = self.border().node > node;
        if woke {
            while self.borders.pop_if(|border| border.node > node).is_some() {}
            self.watched = 0;
        }
        woke
    }

    /// Takes note that of `links` awake, whose first is `first_link` long, `calm` kept their shape
    /// before any did not.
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
