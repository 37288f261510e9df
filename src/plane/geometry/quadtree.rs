//! A spatial index whose query time does not depend on how many items are far away.
//!
//! It is a loose quadtree whose squares are kept in a hash map. An item is stored by its top left
//! corner, in the smallest square that is at least twice its size, so it overhangs by at most half
//! a square. A query starts at squares of its own size, not at the root, and descends from there.
//! Larger items are in the few ancestors of those squares.

use std::hash::{Hash, Hasher};

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::area::{Aabb, Area};
use crate::grid::Point;

const LEVELS: usize = 32;

/// A square that is `2^level` wide, at column `at.x` and row `at.y` of that level's grid.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Square {
    level: usize,
    at: IVec2,
}

impl Hash for Square {
    /// Hashes as one integer, since a query is mostly look-ups.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (x, y) = (u64::from(self.at.x as u32), u64::from(self.at.y as u32));
        state.write_u64((x << 32 | y) ^ (self.level as u64) << 27);
    }
}

impl Square {
    fn home_of(rect: Aabb) -> Self {
        let level = level_over(rect) + 1;
        Self { level, at: rect.min >> level as u32 }
    }

    /// The square that this is a quarter of, and the bit for that quarter.
    fn parent(self) -> Option<(Self, u8)> {
        let parent = Self { level: self.level + 1, at: self.at >> 1 };
        (parent.level < LEVELS).then_some((parent, 1 << (self.at.x & 1 | (self.at.y & 1) << 1)))
    }

    fn quarter(self, index: i32) -> Self {
        Self { level: self.level - 1, at: self.at * 2 + IVec2::new(index & 1, index >> 1) }
    }

    /// A box that contains every item stored in this square or its descendants.
    fn reach(self) -> Aabb {
        let min = self.at << self.level as u32;
        let last = min + (i32::MAX >> (LEVELS - 1 - self.level));
        Aabb { min, max: last.saturating_add(IVec2::splat(overhang(self.level))) }
    }
}

/// The first level whose squares are as big as `rect`.
fn level_over(rect: Aabb) -> usize {
    ((rect.max - rect.min).max_element() as u32).next_power_of_two().ilog2() as usize
}

fn overhang(level: usize) -> i32 {
    (1_u32 << level >> 1) as i32
}

#[derive(Clone)]
struct QuadNode<T> {
    items: Vec<(Aabb, T)>,
    /// A bit for each quarter that has items in it or below it.
    quarters: u8,
}

impl<T> Default for QuadNode<T> {
    fn default() -> Self {
        Self { items: Vec::new(), quarters: 0 }
    }
}

impl<T> QuadNode<T> {
    fn is_empty(&self) -> bool {
        self.items.is_empty() && self.quarters == 0
    }
}

#[derive(Clone)]
pub(crate) struct Quadtree<T> {
    nodes: FxHashMap<Square, QuadNode<T>>,
    items_by_level: [usize; LEVELS],
    /// A bit for each level that has items.
    levels: u32,
}

impl<T> Default for Quadtree<T> {
    fn default() -> Self {
        Self { nodes: FxHashMap::default(), items_by_level: [0; LEVELS], levels: 0 }
    }
}

impl<T: PartialEq> Quadtree<T> {
    pub fn insert(&mut self, rect: Aabb, item: T) {
        let mut square = Square::home_of(rect);
        self.items_by_level[square.level] += 1;
        self.levels |= 1 << square.level;
        let node = self.nodes.entry(square).or_default();
        let mut is_new = node.is_empty();
        node.items.push((rect, item));
        while is_new && let Some((parent, bit)) = square.parent() {
            let node = self.nodes.entry(parent).or_default();
            is_new = node.is_empty();
            node.quarters |= bit;
            square = parent;
        }
    }

    /// Takes away what was inserted with the same arguments.
    pub fn remove(&mut self, rect: Aabb, item: &T) {
        let mut square = Square::home_of(rect);
        self.items_by_level[square.level] -= 1;
        if self.items_by_level[square.level] == 0 {
            self.levels &= !(1 << square.level);
        }
        let mut node = self.nodes.get_mut(&square).expect("the item was filed");
        // Search from the end: items that move often were inserted recently.
        let index = node.items.iter().rposition(|(_, other)| other == item);
        node.items.swap_remove(index.expect("the item was filed"));
        while node.is_empty() {
            self.nodes.remove(&square);
            let Some((parent, bit)) = square.parent() else { break };
            node = self.nodes.get_mut(&parent).expect("a square has its parent");
            node.quarters &= !bit;
            square = parent;
        }
    }

    /// Visits every item that touches `area`, and possibly some nearby ones.
    pub fn each(&self, area: Area, mut visit: impl FnMut(&T)) {
        self.search(area, Point::new(0, 0), |item, _| visit(item));
    }

    /// Like [`Self::each`], but visits items roughly in direction `onward`. A search for the
    /// nearest item can shrink the area after each find, and so skip nearly all the rest.
    pub fn search(&self, mut area: Area, onward: Point, mut visit: impl FnMut(&T, &mut Area)) {
        let first_quarter = i32::from(onward.x < 0) | i32::from(onward.y < 0) << 1;
        let own_level = level_over(area.bounds);
        let has_smaller = self.levels.trailing_zeros() < own_level as u32;
        let mut levels = (self.levels >> own_level | u32::from(has_smaller)) << own_level;
        while levels != 0 {
            let level = levels.trailing_zeros() as usize;
            levels &= levels - 1;
            let low = area.bounds.min.saturating_sub(IVec2::splat(overhang(level))) >> level as u32;
            let high = area.bounds.max >> level as u32;
            let descent = (level == own_level).then_some(first_quarter);
            for y in in_order(low.y, high.y, onward.y) {
                for x in in_order(low.x, high.x, onward.x) {
                    let square = Square { level, at: IVec2::new(x, y) };
                    if let Some(node) = self.nodes.get(&square) {
                        self.look_in(square, node, descent, &mut area, &mut visit);
                    }
                }
            }
        }
    }

    /// Visits one square's items, and descends into it if `descent` names a quarter to start with.
    fn look_in(
        &self,
        square: Square,
        node: &QuadNode<T>,
        descent: Option<i32>,
        area: &mut Area,
        visit: &mut impl FnMut(&T, &mut Area),
    ) {
        for (rect, item) in &node.items {
            if area.bounds.meets(*rect) {
                visit(item, area);
            }
        }
        let Some(first) = descent.filter(|_| node.quarters != 0) else { return };
        for index in [first, first ^ 1, first ^ 2, first ^ 3] {
            let quarter = square.quarter(index);
            if node.quarters & 1 << index != 0 && area.may_touch(quarter.reach()) {
                self.look_in(quarter, &self.nodes[&quarter], descent, area, visit);
            }
        }
    }
}

fn in_order(low: i32, high: i32, direction: i32) -> impl Iterator<Item = i32> {
    (0..high - low + 1).map(move |count| if direction < 0 { high - count } else { low + count })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_scan_finds_at_every_scale_and_leaves_nothing_behind() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut rect = || {
            let (spread, size) = (1 << rng.u32(0..=28), 1 << rng.u32(0..=28));
            let mut point = |most: i32| Point::new(rng.i32(-most..=most), rng.i32(-most..=most));
            Aabb::round([point(spread); 2].map(|centre| centre + point(size / 2)))
        };
        let (mut tree, rects) = (Quadtree::default(), Vec::from_iter((0..300).map(|_| rect())));
        rects.iter().enumerate().for_each(|(index, &rect)| tree.insert(rect, index));
        for gone in 0..rects.len() {
            let (sought, mut found) = (rect(), Vec::new());
            tree.each(Area::of_rect(sought), |&index| found.push(index));
            found.sort_unstable();
            let scan = (gone..rects.len()).filter(|&at| rects[at].meets(sought));
            assert_eq!(found, Vec::from_iter(scan));
            tree.remove(rects[gone], &gone);
        }
        assert!(tree.nodes.is_empty());
    }
}
