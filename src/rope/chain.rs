//! The rope as a chain of nodes. Each tick integrates the nodes, pulls out excess length, spaces
//! the nodes evenly, and lets still parts sleep.

use std::iter::{once, repeat_n};

use glam::DVec2;

use super::collide::{NODE, limited, slide};
use super::polyline::Polyline;
use super::sleep::Sleep;
use super::tension::Tension;
use super::{LINK, TautPath};
use crate::grid::Solids;

// Distances are in cells and times in ticks.
const GRAVITY: f64 = 0.01;
/// The fraction of its speed that a node keeps from one tick to the next.
const DAMPING: f64 = 0.975;
/// The speed that a node loses in a tick on the ground.
const FRICTION: f64 = 0.02;
const MAX_SPEED: f64 = 0.35;
/// Tightening stops once the rope exceeds its length by less than this fraction.
const TOLERANCE: f64 = 0.005;
/// The most rounds of tightening in one tick.
const MAX_PULLS: usize = 12;
/// A rope that is still stretched by more than this fraction is laid on its taut path.
const MAX_STRETCH: f64 = 0.015;
/// The limits on the tension with which the rope is pulled in.
const MIN_STRENGTH: f64 = 0.02;
const MAX_STRENGTH: f64 = 1e6;
/// A node that moves sideways more slowly than this, in cells per tick, counts as keeping the
/// rope's shape.
const CALM: f64 = 0.01;
/// More rope is woken before the awake part gets shorter than this many links.
const LEAST_AWAKE: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Rope {
    /// From the anchor to the robot, as if the world did not wrap.
    nodes: Vec<DVec2>,
    /// Where each node was a tick ago.
    previous: Vec<DVec2>,
    paid_out: f64,
    /// The tension that the next pull starts from.
    strength: f64,
    sleep: Sleep,
    scratch: Scratch,
}

/// Scratch buffers. They carry nothing from one tick to the next, so cloning a rope does not copy
/// them.
#[derive(Debug, Default)]
struct Scratch {
    polyline: Polyline,
    tension: Tension,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Rope {
    /// A rope of length `paid_out` that lies evenly along `path`, at rest.
    pub fn along(path: impl Iterator<Item = DVec2>, paid_out: f64) -> Self {
        let mut rope = Self {
            nodes: Vec::new(),
            previous: Vec::new(),
            paid_out,
            strength: MIN_STRENGTH,
            sleep: Sleep::default(),
            scratch: Scratch::default(),
        };
        rope.lay_along(path);
        rope
    }

    pub fn nodes(&self) -> &[DVec2] {
        &self.nodes
    }

    /// Runs one tick, with the last node pinned to the end of `taut_path`. `paid_out` must be at
    /// least that path's length. Returns how many nodes at the start are unchanged.
    pub fn step(&mut self, solids: &Solids, taut_path: &TautPath, paid_out: f64) -> usize {
        let moved = self.nodes[self.nodes.len() - 1].distance(taut_path.end());
        let disturbance = moved + (paid_out - self.paid_out).abs();
        if disturbance > 0.0 {
            self.sleep.disturb(disturbance);
        } else if self.sleep.is_total() {
            return self.nodes.len();
        }
        self.paid_out = paid_out;
        while self.awake_rope() < LEAST_AWAKE as f64 * LINK && self.wake_more() {}
        self.integrate(solids, taut_path.end());
        while !self.tighten(solids) {
            // The slack that is needed may lie in the part that sleeps.
            if !self.wake_more() {
                self.lay_along(taut_path.points());
                return 0;
            }
        }
        let start = self.sleep.border().node;
        let first_link = self.space_out();
        self.settle(first_link);
        start
    }

    fn awake_rope(&self) -> f64 {
        self.paid_out - self.sleep.border().rope
    }

    /// Doubles the awake part of the rope. Returns whether any of it was asleep.
    fn wake_more(&mut self) -> bool {
        let start = self.sleep.border().node;
        self.sleep.wake_back_to(start.saturating_sub(self.nodes.len() - start))
    }

    /// The Verlet step: each node repeats its last move, and falls.
    fn integrate(&mut self, solids: &Solids, end: DVec2) {
        let (start, last) = (self.sleep.border().node + 1, self.nodes.len() - 1);
        let inner = self.nodes[start..last].iter_mut().zip(&mut self.previous[start..last]);
        let motion_kept = self.sleep.motion_kept();
        for (node, previous) in inner {
            let velocity = limited((*node - *previous) * DAMPING, MAX_SPEED);
            let target = *node + (velocity + DVec2::new(0.0, GRAVITY)) * motion_kept;
            *previous = *node;
            *node = slide(solids, *node, NODE, target);
            if node.y < target.y && node.y == previous.y {
                node.x -= (node.x - previous.x).clamp(-FRICTION, FRICTION);
            }
        }
        self.previous[last] = std::mem::replace(&mut self.nodes[last], end);
    }

    /// Pulls until the awake part is short enough. Returns whether it succeeded.
    fn tighten(&mut self, solids: &Solids) -> bool {
        let allowed = self.awake_rope();
        let Scratch { polyline, tension } = &mut self.scratch;
        let nodes = &mut self.nodes[self.sleep.border().node..];
        polyline.trace(solids, nodes);
        if polyline.length() <= allowed {
            tension.smooth(solids, polyline, nodes, self.sleep.motion_kept());
            polyline.trace(solids, nodes);
        }
        let mut strength = self.strength;
        for round in 0..MAX_PULLS {
            let excess = polyline.length() - allowed;
            if excess <= if round == 0 { 0.0 } else { allowed * TOLERANCE } {
                break;
            }
            let share = tension.pull(solids, polyline, nodes, strength, excess);
            polyline.trace(solids, nodes);
            if round == 0 {
                // Aim for twice the strength that was needed, in case the next tick needs more.
                let wanted = strength * (2.0 * share).clamp(0.1, 4.0).sqrt();
                self.strength = wanted.clamp(MIN_STRENGTH, MAX_STRENGTH);
            }
            strength = (strength * (2.0 * share).clamp(1.0, 8.0)).min(MAX_STRENGTH);
        }
        polyline.length() <= allowed * (1.0 + MAX_STRETCH)
    }

    /// Adds or removes links at the winch's end, and slides the nodes until no link is too long.
    /// Returns the length of the first link, which is the only short one.
    fn space_out(&mut self) -> f64 {
        let (start, rope) = (self.sleep.border().node, self.awake_rope());
        let (links, first_link) = divide(rope);
        let surplus = (self.nodes.len() - 1 - start) as isize - links as isize;
        let anchor = self.nodes[start];
        let added = repeat_n(anchor, (-surplus).max(0) as usize);
        let removed = start + 1..start + 1 + surplus.max(0) as usize;
        let polyline = &mut self.scratch.polyline;
        polyline.renumber(surplus);
        self.nodes.splice(removed.clone(), added.clone());
        self.previous.splice(removed, added);
        let stretch = (polyline.length() / rope).max(1.0);
        let places = polyline.space_out(links, first_link * stretch, LINK * stretch);
        let (nodes, previous) = (&mut self.nodes[start + 1..], &mut self.previous[start + 1..]);
        places.enumerate().for_each(|(index, place)| {
            // A slide may slow a node but not speed it up, or rope would shoot off every corner.
            let (velocity, slide) = (nodes[index] - previous[index], place - nodes[index]);
            let braking = -velocity.dot(slide) / slide.length_squared().max(1e-18);
            previous[index] += slide * (1.0 - braking.clamp(0.0, 1.0));
            nodes[index] = place;
        });
        first_link
    }

    /// Lets what has come to rest fall asleep.
    fn settle(&mut self, first_link: f64) {
        let start = self.sleep.border().node;
        let (nodes, previous) = (&self.nodes[start..], &self.previous[start..]);
        let moves = nodes.iter().zip(previous).map(|(now, then)| now.distance_squared(*then));
        let most = moves.fold(0.0, |most, next| if next > most { next } else { most });
        self.sleep.note_speed(most.sqrt());
        // A node that only slides along the rope comes from the line of one of its two links.
        let keeps_shape = |(around, then): (&[DVec2], &DVec2)| {
            let near_line = |other: DVec2| {
                let link = other - around[1];
                let across = link.perp_dot(*then - around[1]);
                across * across <= CALM * CALM * link.length_squared()
            };
            near_line(around[0]) || near_line(around[2]) || is_bent(around)
        };
        let calm = nodes.windows(3).zip(&previous[1..]).take_while(|&node| keeps_shape(node));
        self.sleep.watch(nodes.len() - 1, first_link, calm.count());
    }

    fn lay_along(&mut self, path: impl Iterator<Item = DVec2>) {
        let polyline = &mut self.scratch.polyline;
        polyline.follow(path);
        let (links, first_link) = divide(self.paid_out);
        let scale = polyline.length() / self.paid_out;
        let inner = (0..links - 1).map(|link| (first_link + link as f64 * LINK) * scale);
        let (first, last) = (polyline.marks[0].at, polyline.marks[polyline.marks.len() - 1].at);
        self.nodes = once(first).chain(polyline.points_at(inner)).chain([last]).collect();
        self.previous.clone_from(&self.nodes);
    }
}

/// How many links make up `rope`, and the length of the first.
fn divide(rope: f64) -> (usize, f64) {
    let links = (rope / LINK).ceil().max(1.0);
    (links as usize, rope - (links - 1.0) * LINK)
}

/// Whether the middle of three nodes is going round a corner.
fn is_bent(around: &[DVec2]) -> bool {
    (around[1] - around[0]).perp_dot(around[2] - around[1]).abs() > 0.05 * LINK * LINK
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Extent;

    #[test]
    fn a_rope_that_cannot_be_pulled_in_fast_enough_is_laid_on_its_taut_path() {
        let solids = Solids::from_fn(Extent { width: 8, height: 64, wrap: true }, |_| false);
        let path = [DVec2::new(1.0, 1.0), DVec2::new(3.0, 60.0), DVec2::new(5.0, 1.0)];
        let mut rope = Rope::along(path.into_iter(), 120.0);
        rope.step(&solids, &TautPath::new(path[0], path[2]), 4.0);
        let straight = (0..=16).map(|node| DVec2::new(1.0 + f64::from(node) * LINK, 1.0));
        assert_eq!(rope.nodes(), straight.collect::<Vec<_>>());
    }
}
