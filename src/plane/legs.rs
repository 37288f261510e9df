//! A spatial index of all wires' legs, so that a moving obstacle finds those that it meets without
//! a scan.
//!
//! The legs at a wire's ends change on every move, so they are indexed only when an obstacle needs
//! them.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::chain::{Link, LinkedLeg};
use super::geometry::area::{Aabb, Area, Swath};
use super::geometry::quadtree::Quadtree;
use super::ids::WireId;
use super::shape::Corner;
use crate::grid::{Point, Segment};

#[derive(Clone, Default)]
pub(super) struct Legs {
    /// Each distinct segment once, however many legs lie on it.
    lines: Quadtree<Segment>,
    strands: FxHashMap<Segment, FxHashSet<(WireId, Link)>>,
    /// The wires whose end legs are out of date.
    pub unfiled: FxHashSet<WireId>,
}

impl Legs {
    pub fn replace(&mut self, wire: WireId, old: Option<LinkedLeg>, new: Option<LinkedLeg>) {
        if old == new {
            return;
        }
        // Insert before removing, so that the quadtree keeps the squares that both legs use.
        if let Some((line, link)) = new {
            let strands = self.strands.entry(line).or_default();
            if strands.is_empty() {
                self.lines.insert(Aabb::of(line), line);
            }
            strands.insert((wire, link));
        }
        if let Some((line, link)) = old {
            let strands = self.strands.get_mut(&line).expect("the leg was filed");
            strands.remove(&(wire, link));
            if strands.is_empty() {
                self.strands.remove(&line);
                self.lines.remove(Aabb::of(line), &line);
            }
        }
    }

    /// The legs that `outline` touches as it slides by `by`, which may be zero.
    pub fn met_by(&self, outline: &[Corner], by: Point) -> BTreeMap<WireId, Vec<Link>> {
        let mut lines = FxHashSet::default();
        for corner in outline {
            let swath = Swath::new(corner.edge(), by);
            self.lines.each(swath.area, |&line| lines.extend(swath.touches(line).then_some(line)));
        }
        let mut met: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(wire, link) in lines.iter().flat_map(|line| &self.strands[line]) {
            met.entry(wire).or_default().push(link);
        }
        met.values_mut().for_each(|links| links.sort_unstable());
        met
    }

    /// The oldest wire on each line that passes near `rect`.
    pub fn wires_near(&self, rect: Aabb) -> FxHashSet<WireId> {
        let mut wires = FxHashSet::default();
        self.lines.each(Area::of_rect(rect), |line| {
            wires.extend(self.strands[line].iter().map(|&(wire, _)| wire).min());
        });
        wires
    }
}
