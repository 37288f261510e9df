//! The states of a puzzle and the moves between them, in the form that is quickest to search.
//!
//! The geometry and the tile rules are the game's own; only the bookkeeping differs.

use super::swing_cache::{BARRIER_BITS, Exit, LayoutId, Spot, SpotId, Swing, SwingCache};
use super::touches::{FUSE, switches_in};
use super::tree::{NO_NODE, NodeId, Tree};
use crate::grid::{Cell, Direction, Point};
use crate::level::{Puzzle, Tile};
use crate::rules::{StepLine, Tasks};
use crate::wire::{Bend, Length, Push, Wire, releases};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct State {
    pub node: NodeId,
    pub spot: SpotId,
}

pub(super) struct Space {
    pub cache: SwingCache,
    pub tree: Tree,
    /// Legs visited one by one. A very deep wire can cost time without costing memory.
    slow_work: usize,
}

impl Space {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { cache: SwingCache::new(puzzle), tree: Tree::default(), slow_work: 0 }
    }

    /// Memory held, or slow work done if that is more, so that one budget bounds both.
    pub fn footprint(&self) -> usize {
        (self.cache.bytes() + self.tree.bytes()).max(self.slow_work * 4)
    }

    pub fn start(&mut self) -> State {
        let puzzle = &self.cache.puzzle;
        let wire = Wire::straight(puzzle.outlet(), puzzle.start.centre());
        let crates = puzzle.board.find(Tile::starts_with_crate).collect();
        self.state_of(&wire, crates)
    }

    pub fn state_of(&mut self, wire: &Wire, crates: Vec<Cell>) -> State {
        let layout = self.cache.layout(crates);
        self.intern(layout, wire.bends(), wire.end())
    }

    pub fn spot(&self, state: State) -> &Spot {
        &self.cache.spots[state.spot as usize]
    }

    pub fn layout(&self, state: State) -> LayoutId {
        self.cache.pivots[self.spot(state).pivot as usize].layout
    }

    pub fn length(&self, state: State) -> Length {
        self.tree.node(state.node).length + self.spot(state).length
    }

    /// What the whole wire touches.
    pub fn word(&self, state: State) -> u64 {
        self.cache.coder.apply(self.tree.node(state.node).word, self.spot(state).touches)
    }

    /// Lamps that have no bit are left out.
    fn tasks(&self, state: State) -> Tasks {
        Tasks {
            dark_lamps: (self.cache.coder.all_lamps & !self.word(state)).count_ones() as usize,
            bare_pads: self.cache.layouts[self.layout(state) as usize].bare_pads,
        }
    }

    /// The dark lamps, plus one if a pad is bare.
    pub fn tasks_left(&self, state: State) -> u32 {
        let tasks = self.tasks(state);
        tasks.dark_lamps as u32 + u32::from(tasks.bare_pads > 0)
    }

    #[inline]
    pub fn is_won(&mut self, state: State) -> bool {
        let tile = self.spot(state).tile;
        if tile != Tile::Socket {
            return false;
        }
        let mut tasks = self.tasks(state);
        if tasks.are_done() && !self.cache.coder.has_every_lamp() {
            let wire = self.wire(state);
            tasks.dark_lamps = self.cache.coder.dark_lamps(&wire);
        }
        tasks.win_on(tile)
    }

    /// Marks `state` as seen, and tells whether it is new.
    #[inline]
    pub fn see(&mut self, state: State) -> bool {
        self.tree.see(state.node, self.cache.spots[state.spot as usize].bit)
    }

    #[inline]
    pub fn is_seen(&self, state: State) -> bool {
        self.tree.is_seen(state.node, self.spot(state).bit)
    }

    pub fn wire(&mut self, state: State) -> Wire {
        let mut legs: Vec<_> = self.tree.chain(state.node).map(|node| node.leg).collect();
        self.slow_work += legs.len();
        let (mut bends, mut frame) = (Vec::with_capacity(legs.len()), Point::new(0, 0));
        while let Some(id) = legs.pop() {
            let leg = &self.cache.legs[id as usize];
            bends.push(Bend { at: leg.segment.to + frame, side: leg.side });
            frame = frame + self.cache.shift(id);
        }
        Wire::with_bends(self.cache.puzzle.outlet(), &bends, self.spot(state).cell.centre() + frame)
    }

    /// The state after a move, or `None` where the game refuses it.
    #[inline(always)]
    pub fn step(&mut self, state: State, direction: Direction) -> Option<State> {
        let mut state = state;
        loop {
            match self.spot(state).exits[direction as usize] {
                Exit::Closed => return None,
                Exit::Unknown => self.cache.explore(state.spot, direction),
                Exit::Push => state = self.drag(state, direction)?,
                Exit::Open { gate, step, swing } => {
                    let shut = gate.is_some_and(|gate| !switches_in(self.word(state)).open(gate));
                    if shut || self.is_barred(state, direction, step as usize) {
                        return None;
                    }
                    return self.follow(state, direction, swing);
                }
            }
        }
    }

    #[inline(always)]
    fn is_barred(&mut self, state: State, direction: Direction, step: usize) -> bool {
        if self.cache.laws.crossing {
            return false;
        }
        let barrier = self.tree.barrier(&self.cache, state.node, &mut self.slow_work);
        barrier[step % BARRIER_BITS / 64] >> (step % 64) & 1 == 1
            && (2 * self.cache.extent.area() <= BARRIER_BITS || self.is_crossed(state, direction))
    }

    fn is_crossed(&mut self, state: State, direction: Direction) -> bool {
        let line = StepLine::new(self.spot(state).cell, direction);
        self.tree.chain(state.node).any(|node| {
            self.slow_work += 1;
            self.cache.laws.fixed_leg_bars(self.cache.legs[node.leg as usize].segment, line)
        })
    }

    #[inline(always)]
    fn follow(&mut self, state: State, direction: Direction, mut swing: Swing) -> Option<State> {
        let (mut id, mut cell) = (state.node, self.spot(state).cell);
        while let Some(turn) = swing.turn {
            let node = self.tree.node(id);
            let leg = &self.cache.legs[node.leg as usize];
            if node.parent == NO_NODE
                || !releases(leg.segment.heading(), leg.side, turn, swing.next)
            {
                break;
            }
            id = node.parent;
            cell = cell.shifted(self.cache.shift(node.leg).x / 2, 0);
            let from = self.cache.legs[self.tree.node(id).leg as usize].pivot;
            swing = self.cache.after_release(from, node.leg, cell, direction);
        }
        let (node, spot) = (self.tree.node(id), &self.cache.spots[swing.spot as usize]);
        let (mut length, mut touched) = (node.length, node.word | spot.touches.bits);
        let caught = &self.cache.caught[swing.caught()];
        for &leg in caught {
            let leg = &self.cache.legs[leg as usize];
            length = length + leg.length;
            touched |= leg.touches.bits;
        }
        self.cache.laws.allow_wire(length + spot.length, touched & FUSE != 0).ok()?;
        for &leg in caught {
            id = self.tree.child(&self.cache, id, leg);
        }
        Some(State { node: id, spot: swing.spot })
    }

    /// The state when the crate has moved and the robot has not yet, or `None` for a pinch.
    #[cold]
    fn drag(&mut self, state: State, direction: Direction) -> Option<State> {
        let (mut wire, layout, extent) = (self.wire(state), self.layout(state), self.cache.extent);
        let push = Push { from: wire.end().cell().step(direction), direction };
        let [from, to] = push.path().map(|cell| extent.fold(cell));
        let crates = self.cache.layouts[layout as usize].crates.iter();
        let crates: Vec<_> = crates.map(|&cell| if cell == from { to } else { cell }).collect();
        self.slow_work += crates.len();
        let layout = self.cache.layout(crates);
        let solids = self.cache.solids(layout);
        let disturbed = wire.legs().filter(|&(_, leg)| push.disturbs(leg, solids));
        let disturbed = disturbed.map(|(rank, leg)| {
            self.slow_work += (leg.length() as usize).min(extent.area());
            rank
        });
        wire.apply(push.drag(&wire, disturbed, solids).ok()?, &mut ());
        Some(self.intern(layout, wire.bends(), wire.end()))
    }

    fn intern(&mut self, layout: LayoutId, bends: impl Iterator<Item = Bend>, end: Point) -> State {
        let mut node = self.tree.root(&self.cache, layout);
        let mut pivot = self.cache.legs[self.cache.layouts[layout as usize].root as usize].pivot;
        let mut frame = Point::new(0, 0);
        for bend in bends {
            let leg = self.cache.leg(pivot, Bend { at: bend.at - frame, ..bend });
            node = self.tree.child(&self.cache, node, leg);
            (pivot, frame) = (self.cache.legs[leg as usize].pivot, frame + self.cache.shift(leg));
        }
        State { node, spot: self.cache.spot(pivot, (end - frame).cell()) }
    }
}
