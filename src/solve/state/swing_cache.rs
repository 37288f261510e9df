//! Caches the geometry of moves, so that each swing of the wire is computed once.
//!
//! Millions of states share a few thousand pairs of last bend (the *pivot*) and robot cell. Until a
//! swing releases its pivot, it depends only on that pair and on nearby crates, so layouts that
//! differ elsewhere share the entry. Positions are shifted by whole laps so that the pivot is on
//! lap 0, which lets all laps share entries too.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::layouts::{CellSet, LayoutId, Layouts};
use super::touches::{LegTouches, TouchCoder};
use crate::grid::{Cell, Direction, Extent, Point, Segment, Side};
use crate::level::{Colour, Puzzle, Tile};
use crate::rules::{Ahead, Laws, StepLine, ahead};
use crate::solve::budget::{map_bytes, vec_bytes};
use crate::wire::{Bend, Length, Sweep};

pub(crate) type PivotId = u32;
pub(crate) type LegId = u32;
pub(crate) type SpotId = u32;

/// A leg of zero length at the outlet, which starts every wire.
pub(crate) const ROOT_LEG: LegId = 0;

/// A bit set of the robot's steps that would cross the wire. On a large board several steps share a
/// bit, so a set bit must be confirmed.
pub(crate) type Barrier = [u64; 4];
pub(crate) const BARRIER_BITS: usize = 256;

/// A point that the wire swings about: the outlet, a twin, or a corner with the side that the wire
/// turns to.
pub(crate) struct Pivot {
    pub at: Point,
    spots: u32,
}

/// A fixed leg, from one pivot to the next.
pub(crate) struct FixedLeg {
    pub segment: Segment,
    pub side: Side,
    pub pivot: PivotId,
    pub length: Length,
    pub touches: LegTouches,
    pub barrier: Barrier,
}

impl FixedLeg {
    /// Whether this is the leg of no length that a wire starts with.
    pub fn is_root(&self) -> bool {
        self.segment.from == self.segment.to
    }
}

/// A pivot paired with the robot's cell, which together give the wire's last leg.
pub(crate) struct Spot {
    pub pivot: PivotId,
    pub cell: Cell,
    /// Its number among the spots of its pivot.
    pub bit: u32,
    pub length: Length,
    pub touches: LegTouches,
    pub tile: Tile,
    /// The cached result of a step in each direction, valid when no crate is near.
    exits: [Option<Exit>; 4],
}

/// What happens when the robot tries to step from a spot in one direction.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Closed,
    Push,
    Open(Passage),
}

#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub gate: Option<Colour>,
    pub crosses_own_leg: bool,
    /// The [`StepLine::number`] of this step.
    pub line: u32,
    pub swing: Swing,
}

/// A swing about one pivot, computed as if that pivot were never released.
#[derive(Clone, Copy)]
pub(crate) struct Swing {
    pub turn: Option<Side>,
    /// The vector from the pivot to the first corner caught, or to the step's end if none is.
    pub next: Point,
    caught: (u32, u32),
    pub spot: SpotId,
}

impl Swing {
    /// The range of [`SwingCache::caught`] that holds the legs which this swing adds.
    pub fn caught(self) -> Range<usize> {
        self.caught.0 as usize..self.caught.1 as usize
    }
}

/// The bit set of crates near a swing. Two `u64`s need less alignment than a `u128`, which keeps
/// keys small.
type Nearby = [u64; 2];
const NO_CRATES: Nearby = [0; 2];

pub(crate) struct SwingCache {
    pub puzzle: Puzzle,
    pub laws: Laws,
    pub extent: Extent,
    pub coder: TouchCoder,
    pub layouts: Layouts,
    pub pivots: Vec<Pivot>,
    pub legs: Vec<FixedLeg>,
    pub spots: Vec<Spot>,
    /// The legs that each swing adds, end to end.
    pub caught: Vec<LegId>,
    /// Work that has not yet been charged to a budget.
    pub work: u64,
    pivot_ids: FxHashMap<Bend, PivotId>,
    leg_ids: FxHashMap<(PivotId, Bend), LegId>,
    spot_ids: FxHashMap<(PivotId, Cell), SpotId>,
    /// Caches [`Layouts::near_swing`] for each spot and direction. Zero means not yet computed.
    near: Vec<[CellSet; 4]>,
    exits_by_crates: FxHashMap<(SpotId, Direction, Nearby), Exit>,
    released: FxHashMap<(LegId, Cell, Direction, Nearby), Swing>,
}

impl SwingCache {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut cache = Self {
            puzzle: puzzle.clone(),
            laws: Laws::of(puzzle),
            extent: puzzle.board.extent,
            coder: TouchCoder::new(puzzle),
            layouts: Layouts::new(&puzzle.board),
            pivots: Vec::new(),
            legs: Vec::new(),
            spots: Vec::new(),
            caught: Vec::new(),
            work: 10 * puzzle.board.extent.area() as u64,
            pivot_ids: FxHashMap::default(),
            leg_ids: FxHashMap::default(),
            spot_ids: FxHashMap::default(),
            near: Vec::new(),
            exits_by_crates: FxHashMap::default(),
            released: FxHashMap::default(),
        };
        cache.add_root_leg(puzzle.outlet());
        cache
    }

    pub fn bytes(&self) -> usize {
        let pivots = vec_bytes(&self.pivots) + map_bytes(&self.pivot_ids);
        let legs = vec_bytes(&self.legs) + map_bytes(&self.leg_ids) + vec_bytes(&self.caught);
        let spots = vec_bytes(&self.spots) + map_bytes(&self.spot_ids) + vec_bytes(&self.near);
        let swings = map_bytes(&self.exits_by_crates) + map_bytes(&self.released);
        pivots + legs + spots + swings + self.layouts.bytes()
    }

    /// A leg of no length, for wires that start on `at`.
    pub fn add_root_leg(&mut self, at: Point) -> LegId {
        self.pivots.push(Pivot { at, spots: 0 });
        self.new_leg(Segment::new(at, at), Side::Cw, self.pivots.len() as PivotId - 1)
    }

    /// Interns the leg from `from` to `bend`. `bend` is in coordinates where `from` is on lap 0.
    pub fn leg(&mut self, from: PivotId, bend: Bend) -> LegId {
        if let Some(&id) = self.leg_ids.get(&(from, bend)) {
            return id;
        }
        let start = self.pivots[from as usize].at;
        let at = self.extent.fold(bend.at.cell()).corner();
        let pivot = *self.pivot_ids.entry(Bend { at, ..bend }).or_insert_with(|| {
            self.pivots.push(Pivot { at, spots: 0 });
            self.pivots.len() as PivotId - 1
        });
        let id = self.new_leg(Segment::new(start, bend.at), bend.side, pivot);
        self.leg_ids.insert((from, bend), id);
        id
    }

    /// The offset, in whole laps, between the end of `leg` and the copy of that point on lap 0.
    pub fn shift(&self, leg: LegId) -> Point {
        let leg = &self.legs[leg as usize];
        leg.segment.to - self.pivots[leg.pivot as usize].at
    }

    pub fn spot(&mut self, pivot: PivotId, cell: Cell) -> SpotId {
        *self.spot_ids.entry((pivot, cell)).or_insert_with(|| {
            let owner = &mut self.pivots[pivot as usize];
            let leg = Segment::new(owner.at, cell.centre());
            self.work += 30;
            self.spots.push(Spot {
                pivot,
                cell,
                bit: owner.spots,
                length: Length::of(leg),
                touches: self.coder.touches(leg),
                tile: self.puzzle.board.tile(cell),
                exits: [None; 4],
            });
            owner.spots += 1;
            self.spots.len() as SpotId - 1
        })
    }

    /// The last leg of a wire that ends on `spot`.
    pub fn last_leg(&self, spot: SpotId) -> Segment {
        let spot = &self.spots[spot as usize];
        Segment::new(self.pivots[spot.pivot as usize].at, spot.cell.centre())
    }

    #[inline(always)]
    pub fn exit(&mut self, layout: LayoutId, spot: SpotId, way: Direction) -> Exit {
        if self.layouts[layout].mask != 0 {
            let nearby = self.nearby(layout, spot, way);
            if nearby != NO_CRATES {
                return self.exit_by_crates(layout, spot, way, nearby);
            }
        }
        if let Some(exit) = self.spots[spot as usize].exits[way as usize] {
            return exit;
        }
        let exit = self.explore(layout, spot, way);
        self.spots[spot as usize].exits[way as usize] = Some(exit);
        exit
    }

    /// The rest of a step from `cell`, after the bend at the end of `leg` has been released. `from`
    /// is the pivot that `leg` starts on, and `cell` is in coordinates where `from` is on lap 0.
    pub fn after_release(
        &mut self,
        layout: LayoutId,
        from: PivotId,
        leg: LegId,
        cell: Cell,
        way: Direction,
    ) -> Swing {
        let mut nearby = NO_CRATES;
        if self.layouts[layout].mask != 0 {
            let spot = self.spot(from, cell);
            nearby = self.nearby(layout, spot, way);
        }
        self.work += 2;
        if let Some(&swing) = self.released.get(&(leg, cell, way, nearby)) {
            return swing;
        }
        let FixedLeg { segment, side, .. } = self.legs[leg as usize];
        let step = Segment::new(cell.centre(), cell.step(way).centre());
        let sweep = Sweep::after_release(segment, side.opposite(), step);
        let swing = self.swing(layout, from, Some(sweep), step);
        self.released.insert((leg, cell, way, nearby), swing);
        swing
    }

    fn exit_by_crates(
        &mut self,
        layout: LayoutId,
        spot: SpotId,
        way: Direction,
        nearby: Nearby,
    ) -> Exit {
        self.work += 3;
        if let Some(&exit) = self.exits_by_crates.get(&(spot, way, nearby)) {
            return exit;
        }
        let exit = self.explore(layout, spot, way);
        self.exits_by_crates.insert((spot, way, nearby), exit);
        exit
    }

    #[inline]
    fn nearby(&mut self, layout: LayoutId, spot: SpotId, way: Direction) -> Nearby {
        if self.near.get(spot as usize).is_none_or(|near| near[way as usize] == 0) {
            let leg = self.last_leg(spot);
            let step = Segment::new(leg.to, leg.to.cell().step(way).centre());
            self.near.resize(self.spots.len(), [0; 4]);
            self.near[spot as usize][way as usize] = self.layouts.near_swing(leg.from, step);
            self.work += 15;
        }
        let crates = self.near[spot as usize][way as usize] & self.layouts[layout].mask;
        [crates as u64, (crates >> 64) as u64]
    }

    #[cold]
    fn explore(&mut self, layout: LayoutId, spot: SpotId, way: Direction) -> Exit {
        let Spot { pivot, cell, .. } = self.spots[spot as usize];
        let gate = match ahead(&self.puzzle.board, self.layouts.solids(layout), cell, way) {
            Ahead::Push(_) => return Exit::Push,
            Ahead::Blocked => return Exit::Closed,
            Ahead::Gate(colour) => Some(colour),
            Ahead::Open => None,
        };
        let (leg, line) = (self.last_leg(spot), StepLine::new(cell, way));
        let step = Segment::new(leg.to, cell.step(way).centre());
        Exit::Open(Passage {
            gate,
            crosses_own_leg: self.laws.own_leg_bars(leg, line),
            line: line.number(self.extent) as u32,
            swing: self.swing(layout, pivot, Sweep::start(leg.from, step), step),
        })
    }

    fn swing(
        &mut self,
        layout: LayoutId,
        mut pivot: PivotId,
        mut sweep: Option<Sweep>,
        step: Segment,
    ) -> Swing {
        let start = self.pivots[pivot as usize].at;
        let turn = sweep.map(|sweep| sweep.turn);
        let first = self.caught.len() as u32;
        let mut next = None;
        let mut shift = Point::new(0, 0);
        self.work += self.layouts.crate_count() as u64;
        while let Some(rest) = sweep {
            let reach = step.to - rest.pivot;
            self.work += 25 + reach.y.abs().min(2 * reach.x.abs()) as u64;
            let Some(corner) = rest.first_catch(self.layouts.solids(layout)) else { break };
            next.get_or_insert(corner);
            let leg = self.leg(pivot, Bend { at: corner - shift, side: rest.turn });
            self.caught.push(leg);
            pivot = self.legs[leg as usize].pivot;
            shift = shift + self.shift(leg);
            sweep = Some(rest.caught_on(corner));
        }
        Swing {
            turn,
            next: next.unwrap_or(step.to) - start,
            caught: (first, self.caught.len() as u32),
            spot: self.spot(pivot, (step.to - shift).cell()),
        }
    }

    fn new_leg(&mut self, segment: Segment, side: Side, pivot: PivotId) -> LegId {
        let mut barrier = Barrier::default();
        self.work += 30;
        if segment.from != segment.to {
            self.laws.lines_barred_by(segment, |line| {
                barrier[line % BARRIER_BITS / 64] |= 1 << (line % 64);
                self.work += 2;
            });
        }
        let (length, touches) = (Length::of(segment), self.coder.touches(segment));
        self.legs.push(FixedLeg { segment, side, pivot, length, touches, barrier });
        self.legs.len() as LegId - 1
    }
}
