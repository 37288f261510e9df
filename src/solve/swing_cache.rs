//! Geometry worked out once and looked up from then on.
//!
//! Millions of states share a few thousand pairs of last bend and robot cell, and a swing depends
//! on nothing else until it lets go of that bend. Positions here are in the frame of their pivot,
//! which is folded onto lap 0, so that every lap shares its entries too.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::budget::{map_bytes, vec_bytes};
use super::touches::{TouchCoder, Touches};
use crate::grid::{Cell, Direction, Extent, Point, Segment, Side, Solids};
use crate::level::{Colour, Puzzle, Tile};
use crate::rules::{Ahead, Laws, StepLine, ahead};
use crate::wire::{Bend, Length, Sweep};

pub(super) type LayoutId = u32;
pub(super) type PivotId = u32;
pub(super) type LegId = u32;
pub(super) type SpotId = u32;

/// A bit for each step of the robot that a wire lies across; large boards share bits.
pub(super) type Barrier = [u64; 4];
pub(super) const BARRIER_BITS: usize = 256;

/// Where the crates are.
pub(super) struct Layout {
    pub crates: Rc<[Cell]>,
    pub bare_pads: usize,
    /// The leg of no length that ends on the outlet.
    pub root: LegId,
}

pub(super) struct Pivot {
    pub layout: LayoutId,
    pub at: Point,
    spots: u32,
}

/// A fixed leg, from one pivot to the next.
pub(super) struct Leg {
    pub segment: Segment,
    pub side: Side,
    pub pivot: PivotId,
    pub length: Length,
    pub touches: Touches,
    pub barrier: Barrier,
}

/// A cell as seen from a pivot: the last leg of a wire.
pub(super) struct Spot {
    pub pivot: PivotId,
    pub cell: Cell,
    /// Its number among the spots of its pivot.
    pub bit: u32,
    pub length: Length,
    pub touches: Touches,
    pub tile: Tile,
    pub exits: [Exit; 4],
}

#[derive(Clone, Copy)]
pub(super) enum Exit {
    Unknown,
    Closed,
    Push,
    /// `step` numbers the line that is walked.
    Open {
        gate: Option<Colour>,
        step: u32,
        swing: Swing,
    },
}

/// A swing from one pivot, supposing that it does not let go of it.
#[derive(Clone, Copy)]
pub(super) struct Swing {
    pub turn: Option<Side>,
    /// The heading of the first catch, or else of the step's end.
    pub next: Point,
    caught: (u32, u32),
    pub spot: SpotId,
}

impl Swing {
    /// Its place in [`SwingCache::caught`].
    pub fn caught(self) -> Range<usize> {
        self.caught.0 as usize..self.caught.1 as usize
    }
}

pub(super) struct SwingCache {
    pub puzzle: Puzzle,
    pub laws: Laws,
    pub extent: Extent,
    pub coder: TouchCoder,
    pub layouts: Vec<Layout>,
    pub pivots: Vec<Pivot>,
    pub legs: Vec<Leg>,
    pub spots: Vec<Spot>,
    /// The legs that each swing adds, end to end.
    pub caught: Vec<LegId>,
    pub pads: Vec<Cell>,
    solids: Solids,
    solids_layout: Rc<[Cell]>,
    layout_ids: FxHashMap<Rc<[Cell]>, LayoutId>,
    pivot_ids: FxHashMap<(LayoutId, Bend), PivotId>,
    leg_ids: FxHashMap<(PivotId, Bend), LegId>,
    spot_ids: FxHashMap<(PivotId, Cell), SpotId>,
    released: FxHashMap<(LegId, Cell, Direction), Swing>,
}

impl SwingCache {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            laws: Laws::of(puzzle),
            extent: puzzle.board.extent,
            coder: TouchCoder::new(puzzle),
            layouts: Vec::new(),
            pivots: Vec::new(),
            legs: Vec::new(),
            spots: Vec::new(),
            caught: Vec::new(),
            pads: puzzle.board.find(Tile::is_pad).collect(),
            solids: puzzle.board.solids(),
            solids_layout: puzzle.board.find(Tile::starts_with_crate).collect(),
            layout_ids: FxHashMap::default(),
            pivot_ids: FxHashMap::default(),
            leg_ids: FxHashMap::default(),
            spot_ids: FxHashMap::default(),
            released: FxHashMap::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        let vecs = vec_bytes(&self.layouts) + vec_bytes(&self.pivots) + vec_bytes(&self.legs);
        let maps = map_bytes(&self.layout_ids) + map_bytes(&self.pivot_ids);
        let crates = self.layouts.len() * (size_of_val(&*self.solids_layout) + 32);
        (vecs + vec_bytes(&self.spots) + vec_bytes(&self.caught) + crates)
            + (maps + map_bytes(&self.leg_ids) + map_bytes(&self.spot_ids))
            + map_bytes(&self.released)
    }

    pub fn layout(&mut self, mut crates: Vec<Cell>) -> LayoutId {
        crates.sort_unstable();
        if let Some(&id) = self.layout_ids.get(crates.as_slice()) {
            return id;
        }
        let (id, outlet) = (self.layouts.len() as LayoutId, self.puzzle.outlet());
        let covered = crates.iter().filter(|&&cell| self.puzzle.board.tile(cell).is_pad()).count();
        self.pivots.push(Pivot { layout: id, at: outlet, spots: 0 });
        let pivot = self.pivots.len() as PivotId - 1;
        let root = self.new_leg(Segment::new(outlet, outlet), Side::Cw, pivot);
        let crates: Rc<[Cell]> = crates.into();
        self.layout_ids.insert(crates.clone(), id);
        self.layouts.push(Layout { crates, bare_pads: self.pads.len() - covered, root });
        id
    }

    pub fn solids(&mut self, layout: LayoutId) -> &Solids {
        let wanted = &self.layouts[layout as usize].crates;
        if !Rc::ptr_eq(wanted, &self.solids_layout) {
            let moved = || self.solids_layout.iter().zip(wanted.iter()).filter(|(a, b)| a != b);
            moved().for_each(|(&old, _)| self.solids.set(old, false));
            moved().for_each(|(_, &new)| self.solids.set(new, true));
            self.solids_layout = wanted.clone();
        }
        &self.solids
    }

    /// The leg from `from` to `bend`, which is given in the frame of `from`.
    pub fn leg(&mut self, from: PivotId, bend: Bend) -> LegId {
        if let Some(&id) = self.leg_ids.get(&(from, bend)) {
            return id;
        }
        let Pivot { layout, at: start, .. } = self.pivots[from as usize];
        let at = self.extent.fold(bend.at.cell()).corner();
        let pivot = *self.pivot_ids.entry((layout, Bend { at, ..bend })).or_insert_with(|| {
            self.pivots.push(Pivot { layout, at, spots: 0 });
            self.pivots.len() as PivotId - 1
        });
        let id = self.new_leg(Segment::new(start, bend.at), bend.side, pivot);
        self.leg_ids.insert((from, bend), id);
        id
    }

    /// How far the frame moves from the start of `leg` to its end: a whole number of laps.
    pub fn shift(&self, leg: LegId) -> Point {
        let leg = &self.legs[leg as usize];
        leg.segment.to - self.pivots[leg.pivot as usize].at
    }

    pub fn spot(&mut self, pivot: PivotId, cell: Cell) -> SpotId {
        *self.spot_ids.entry((pivot, cell)).or_insert_with(|| {
            let owner = &mut self.pivots[pivot as usize];
            let leg = Segment::new(owner.at, cell.centre());
            self.spots.push(Spot {
                pivot,
                cell,
                bit: owner.spots,
                length: Length::of(leg),
                touches: self.coder.touches(leg),
                tile: self.puzzle.board.tile(cell),
                exits: [Exit::Unknown; 4],
            });
            owner.spots += 1;
            self.spots.len() as SpotId - 1
        })
    }

    #[cold]
    pub fn explore(&mut self, spot: SpotId, direction: Direction) {
        let Spot { pivot, cell, .. } = self.spots[spot as usize];
        let Pivot { layout, at, .. } = self.pivots[pivot as usize];
        self.solids(layout);
        let line = StepLine::new(cell, direction);
        let crosses_copy = self.laws.own_leg_bars(Segment::new(at, cell.centre()), line);
        let exit = match ahead(&self.puzzle.board, &self.solids, cell, direction) {
            Ahead::Push(_) => Exit::Push,
            Ahead::Blocked => Exit::Closed,
            _ if crosses_copy => Exit::Closed,
            way => {
                let step = Segment::new(cell.centre(), cell.step(direction).centre());
                Exit::Open {
                    gate: if let Ahead::Gate(colour) = way { Some(colour) } else { None },
                    step: line.number(self.extent) as u32,
                    swing: self.swing(pivot, Sweep::start(at, step), step),
                }
            }
        };
        self.spots[spot as usize].exits[direction as usize] = exit;
    }

    /// The rest of a step from `cell` once it has let go of the bend that ends `leg`.
    /// `from` is the pivot that `leg` starts on, and `cell` is in its frame.
    pub fn after_release(
        &mut self,
        from: PivotId,
        leg: LegId,
        cell: Cell,
        way: Direction,
    ) -> Swing {
        if let Some(&swing) = self.released.get(&(leg, cell, way)) {
            return swing;
        }
        let Leg { segment, side, .. } = self.legs[leg as usize];
        let turn = side.opposite();
        let step = Segment::new(cell.centre(), cell.step(way).centre());
        self.solids(self.pivots[from as usize].layout);
        let swing = self.swing(from, Some(Sweep::after_release(segment, turn, step)), step);
        self.released.insert((leg, cell, way), swing);
        swing
    }

    fn swing(&mut self, mut pivot: PivotId, mut sweep: Option<Sweep>, step: Segment) -> Swing {
        let (start, turn) = (self.pivots[pivot as usize].at, sweep.map(|sweep| sweep.turn));
        let (first, mut next, mut shift) = (self.caught.len() as u32, None, Point::new(0, 0));
        while let Some(rest) = sweep
            && let Some(corner) = rest.first_catch(&self.solids)
        {
            next.get_or_insert(corner);
            let leg = self.leg(pivot, Bend { at: corner - shift, side: rest.turn });
            self.caught.push(leg);
            (pivot, shift) = (self.legs[leg as usize].pivot, shift + self.shift(leg));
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
        if segment.from != segment.to {
            self.laws.lines_barred_by(segment, |line| {
                barrier[line % BARRIER_BITS / 64] |= 1 << (line % 64);
            });
        }
        let (length, touches) = (Length::of(segment), self.coder.touches(segment));
        self.legs.push(Leg { segment, side, pivot, length, touches, barrier });
        self.legs.len() as LegId - 1
    }
}
