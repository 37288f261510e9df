//! Keeps a wire taut among stationary obstacles, when an end moves or an obstacle is removed.

use super::chain::{Chain, End, Hold, Link};
use super::obstacles::ObstacleSet;
use crate::grid::{Point, Segment};
use crate::wire::{Bend, BendStack, Sweep, swing_among};

/// Moves one end along `path`, which must be clear of obstacles. It uses the grid's swing
/// algorithm, with the polygons' search for the first corner caught.
pub(super) fn move_end(chain: &mut Chain, obstacles: &ObstacleSet, end: End, path: Segment) {
    let mut stack = ChainStack { chain, obstacles, end };
    swing_among(&mut stack, path, |sweep| obstacles.first_catch(sweep));
    chain.set(end.link(), path.to, None);
}

/// Pulls the wire taut at the `loose` bends, whose obstacles may be gone. It stops early if the
/// wire exceeds the limit on bends.
///
/// Each loose bend is treated as a wire's end that moves to the next point. The corners caught by
/// that swing replace the bend, and its two neighbours are then checked in turn. If the first
/// corner caught is the bend's own, it is still held and stays.
///
/// ```text
///          loose
///          .'  `.
///        .' *--* `.       * is caught
///   before.'####`.after
/// ```
pub(super) fn slip(chain: &mut Chain, obstacles: &ObstacleSet, mut loose: Vec<Link>) {
    while !chain.is_over_limit()
        && let Some(link) = loose.pop()
    {
        if chain.node(link).hold.is_none() {
            continue;
        }
        let (before, after) = (chain.before(link), chain.after(link));
        let [pivot, at, to] = [before, link, after].map(|link| chain.node(link).at);
        let catch = |sweep: Sweep| Some(sweep.caught_on(obstacles.first_catch(&sweep)?));
        let hold = |on: Sweep| Hold { obstacle: obstacles.holder(on.pivot), side: on.turn };
        let mut caught = Sweep::start(pivot, Segment::new(at, to)).and_then(catch);
        if let Some(sweep) = caught.filter(|sweep| sweep.pivot == at) {
            chain.set(link, at, Some(hold(sweep)));
            continue;
        }
        chain.remove(link);
        let mut last = before;
        while let Some(sweep) = caught {
            last = chain.insert_after(last, sweep.pivot, hold(sweep));
            caught = catch(sweep);
        }
        loose.extend([after, before]);
    }
}

/// A view of a chain as a bend stack, with the bends nearest `end` on top.
struct ChainStack<'a> {
    chain: &'a mut Chain,
    obstacles: &'a ObstacleSet,
    end: End,
}

impl ChainStack<'_> {
    fn under(&self, link: Link) -> Link {
        self.chain.towards(self.end.other(), link)
    }

    fn top_link(&self) -> Link {
        self.under(self.end.link())
    }
}

impl BendStack for ChainStack<'_> {
    fn pivot(&self) -> Point {
        self.chain.node(self.top_link()).at
    }

    fn top(&self) -> Option<(Point, Bend)> {
        let link = self.top_link();
        let top = self.chain.node(link);
        let bend = Bend { at: top.at, side: self.end.facing(top.hold?.side) };
        Some((self.chain.node(self.under(link)).at, bend))
    }

    fn push(&mut self, Bend { at, side }: Bend) {
        let before = if self.end == End::Last { self.top_link() } else { self.end.link() };
        let hold = Hold { obstacle: self.obstacles.holder(at), side: self.end.facing(side) };
        self.chain.insert_after(before, at, hold);
    }

    fn pop(&mut self) {
        self.chain.remove(self.top_link());
    }
}
