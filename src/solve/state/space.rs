//! A puzzle's state space: its states, and the moves between them, in a form that is quick to
//! search.
//!
//! A state is three ids: a node of the `tree` of bend stacks, a *spot* (the robot's cell together
//! with the last bend), and a *layout* of crates. Moves use the game's own geometry and rules, with
//! the results cached in `swing_cache`.
//!
//! A wire between twins is stored from the twin's end, shifted so that the twin is on lap 0. The
//! rules do not depend on the wire's direction, so a twin's move is made by reversing the wire,
//! moving the robot, and reversing it again.

use rustc_hash::FxHashMap;

use super::layouts::{FIRST_LAYOUT, LayoutId, Layouts};
use super::swing_cache::{BARRIER_BITS, Exit, Passage, Spot, SpotId, Swing, SwingCache};
use super::touches::{FUSE, switches_in};
use super::tree::{NO_NODE, NodeId, ROOT, Tree};
use crate::grid::{Cell, Direction, Mover, Point, Step, StepKind};
use crate::level::{Puzzle, Tile};
use crate::rules::{Ahead, Position, StepLine, Tasks};
use crate::wire::{Bend, Length, Push, Wire, releases};

/// The wire's bends, its last leg, and the crates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct State {
    pub node: NodeId,
    pub spot: SpotId,
    pub layout: LayoutId,
}

pub(crate) struct Space {
    pub cache: SwingCache,
    pub tree: Tree,
    /// The root node for each cell that the twin has stood on. Empty without twins.
    roots: FxHashMap<Point, NodeId>,
    /// Caches the last state that the twin moved from, and that state with its wire reversed.
    turned: Option<[State; 2]>,
    /// A reusable buffer that [`Self::trace`] fills.
    bends: Vec<Bend>,
}

/// The robot's moves, and then the twin's. The tugs are at the two ends, so that the moves of any
/// puzzle are one slice.
const STEPS: [Step; 10] = {
    let mut steps = [Step::tug(Mover::Robot); 10];
    let mut index = 0;
    while index < 4 {
        steps[1 + index] = Step::walk(Mover::Robot, Direction::ALL[index]);
        steps[5 + index] = Step::walk(Mover::Twin, Direction::ALL[index]);
        index += 1;
    }
    steps[9] = Step::tug(Mover::Twin);
    steps
};

impl Space {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            cache: SwingCache::new(puzzle),
            tree: Tree::new(),
            roots: FxHashMap::default(),
            turned: None,
            bends: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.cache.bytes() + self.tree.bytes()
    }

    /// Returns the work done since the last call, for the caller to charge to its budget.
    #[inline]
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.cache.work)
    }

    pub fn has_crates(&self) -> bool {
        self.cache.layouts.crate_count() > 0
    }

    #[inline]
    pub fn has_twin(&self) -> bool {
        self.cache.puzzle.twin().is_some()
    }

    /// Every move that a player could try.
    #[inline]
    pub fn steps(&self) -> &'static [Step] {
        let tugs = usize::from(self.cache.puzzle.winch);
        &STEPS[1 - tugs..if self.has_twin() { 9 + tugs } else { 5 }]
    }

    pub fn start(&mut self) -> State {
        let puzzle = &self.cache.puzzle;
        self.intern(FIRST_LAYOUT, puzzle.outlet(), [], puzzle.start.centre())
    }

    pub fn state_of(&mut self, position: &Position) -> State {
        let (layout, wire) = (self.cache.layouts.id_of(position.crates()), position.wire());
        self.intern(layout, wire.outlet(), wire.bends(), wire.end())
    }

    /// Returns the state with this layout and wire, adding the wire's bends to the tree if they are
    /// new.
    pub fn intern(
        &mut self,
        layout: LayoutId,
        outlet: Point,
        bends: impl IntoIterator<Item = Bend>,
        end: Point,
    ) -> State {
        let mut node = if self.has_twin() { self.root_on(outlet.cell()) } else { ROOT };
        let mut pivot = self.cache.legs[self.tree.node(node).leg as usize].pivot;
        let mut frame = outlet - self.cache.pivots[pivot as usize].at;
        for bend in bends {
            let leg = self.cache.leg(pivot, Bend { at: bend.at - frame, ..bend });
            node = self.tree.child(&self.cache, node, leg);
            pivot = self.cache.legs[leg as usize].pivot;
            frame = frame + self.cache.shift(leg);
            self.cache.work += 4;
        }
        State { node, spot: self.cache.spot(pivot, (end - frame).cell()), layout }
    }

    /// The stack with no bends, for a twin that stands on this cell.
    pub fn root_on(&mut self, twin: Cell) -> NodeId {
        let at = self.cache.extent.fold(twin).centre();
        *self.roots.entry(at).or_insert_with(|| self.tree.add_root(self.cache.add_root_leg(at)))
    }

    fn outlet(&self, state: State) -> Point {
        self.cache.legs[self.tree.root_of(state.node).leg as usize].segment.to
    }

    /// The twin's cell, if there is a twin. Its lap is not meaningful.
    pub fn twin(&self, state: State) -> Option<Cell> {
        self.has_twin().then(|| self.outlet(state).cell())
    }

    pub fn robots(&self, state: State) -> impl Iterator<Item = Cell> + use<> {
        self.twin(state).into_iter().chain([self.spot(state).cell])
    }

    /// A canonical form of `win`, so that two wins that differ only by swapping the twins count as
    /// one.
    pub fn solution_of(&mut self, win: State) -> State {
        if self.has_twin() { win.min(self.reversed(win)) } else { win }
    }

    fn reversed(&mut self, state: State) -> State {
        let (outlet, end) = self.trace(state);
        let bends = std::mem::take(&mut self.bends);
        let turned =
            self.intern(state.layout, end, bends.iter().rev().map(|bend| bend.reversed()), outlet);
        self.bends = bends;
        turned
    }

    #[inline]
    pub fn spot(&self, state: State) -> &Spot {
        &self.cache.spots[state.spot as usize]
    }

    pub fn crates(&self, state: State) -> &[Cell] {
        &self.cache.layouts[state.layout].crates
    }

    /// The cells on lap 0 that a crate left and entered, if the move between these states moved one.
    pub fn crate_move(&self, before: State, after: State) -> Option<[Cell; 2]> {
        if before.layout == after.layout {
            return None;
        }
        let only_in = |these: State, others: State| {
            let others = self.crates(others);
            self.crates(these).iter().copied().find(|cell| others.binary_search(cell).is_err())
        };
        Some([only_in(before, after)?, only_in(after, before)?])
    }

    pub fn length(&self, state: State) -> Length {
        self.tree.node(state.node).length + self.spot(state).length
    }

    /// The bit set of everything that the wire touches. `touches` describes its layout.
    pub fn touch_bits(&self, state: State) -> u64 {
        self.cache.coder.apply(self.tree.node(state.node).touch_bits, self.spot(state).touches)
    }

    /// The tasks left in `state`. Lamps that do not fit in the touch bits are not counted.
    pub fn tasks(&self, state: State) -> Tasks {
        Tasks {
            dark_lamps: (self.cache.coder.all_lamps & !self.touch_bits(state)).count_ones()
                as usize,
            bare_pads: self.cache.layouts[state.layout].bare_pads,
        }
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
            self.cache.work += 20 * wire.length() as u64;
            tasks.dark_lamps = self.cache.coder.dark_lamps(&wire);
        }
        match self.twin(state) {
            Some(twin) => tasks.win_on_both([tile, self.cache.puzzle.board.tile(twin)]),
            None => tasks.win_on(tile),
        }
    }

    pub fn wire(&mut self, state: State) -> Wire {
        let (outlet, end) = self.trace(state);
        self.cache.work += 10 + 12 * self.bends.len() as u64;
        Wire::with_bends(outlet, &self.bends, end)
    }

    /// Writes the wire's bends to `self.bends`, and returns its first and last points.
    fn trace(&mut self, state: State) -> (Point, Point) {
        // On a wrapping board each leg is stored as if it started on lap 0. Add up the laps from
        // the end.
        let mut laps = Point::new(0, 0);
        self.bends.clear();
        for node in self.tree.chain(state.node) {
            let leg = &self.cache.legs[node.leg as usize];
            laps = laps + self.cache.shift(node.leg);
            self.bends.push(Bend { at: leg.segment.to - laps, side: leg.side });
        }
        self.bends.reverse();
        self.bends.iter_mut().for_each(|bend| bend.at = bend.at + laps);
        self.cache.work += 6 + self.bends.len() as u64;
        (self.outlet(state), self.spot(state).cell.centre() + laps)
    }

    /// Returns `from` and the state after each of `steps`, stopping at a win or the first refused
    /// move.
    pub fn play(&mut self, from: State, steps: &[Step]) -> Vec<State> {
        let mut states = vec![from];
        for &step in steps {
            let state = states[states.len() - 1];
            self.cache.work += 3;
            match (self.is_won(state), self.step(state, step)) {
                (false, Some(next)) => states.push(next),
                _ => break,
            }
        }
        states
    }

    /// The state after all of `steps`, unless the game refuses one.
    pub fn after(&mut self, from: State, steps: &[Step]) -> Option<State> {
        self.play(from, steps).get(steps.len()).copied()
    }

    /// The state after a move, or `None` where the game refuses it.
    #[inline(always)]
    pub fn step(&mut self, state: State, step: Step) -> Option<State> {
        self.step_if(state, step, |_, _, _| true)
    }

    /// Like [`Self::step`], but a crate moves only if `is_worthwhile` accepts the resulting layout
    /// and the mover's new cell. That is checked first, because dragging the wire is slow.
    #[inline(always)]
    pub fn step_if(
        &mut self,
        state: State,
        step: Step,
        mut is_worthwhile: impl FnMut(&Layouts, LayoutId, Cell) -> bool,
    ) -> Option<State> {
        match step.kind {
            _ if self.has_twin() => self.step_either_end(state, step, &mut is_worthwhile),
            StepKind::Walk(direction) => self.lead(state, direction, is_worthwhile),
            StepKind::Tug => self.tug(state, &mut is_worthwhile),
        }
    }

    #[inline(never)]
    fn step_either_end(
        &mut self,
        state: State,
        Step { mover, kind }: Step,
        is_worthwhile: &mut dyn FnMut(&Layouts, LayoutId, Cell) -> bool,
    ) -> Option<State> {
        let from = match (mover, self.turned) {
            (Mover::Robot, _) => state,
            (Mover::Twin, Some([last, turned])) if last == state => turned,
            (Mover::Twin, _) => {
                let turned = self.reversed(state);
                self.turned = Some([state, turned]);
                turned
            }
        };
        let next = match kind {
            StepKind::Walk(way) if self.is_blocked_with_twin(from, way) => return None,
            StepKind::Walk(way) => self.lead(from, way, is_worthwhile)?,
            StepKind::Tug => self.tug(from, is_worthwhile)?,
        };
        Some(if mover == Mover::Twin { self.reversed(next) } else { next })
    }

    /// Whether a solid or the other robot stops the robot at the wire's last point.
    fn is_blocked_with_twin(&mut self, state: State, direction: Direction) -> bool {
        let cell = self.spot(state).cell.step(direction);
        let met = match self.cache.exit(state.layout, state.spot, direction) {
            Exit::Closed => return true,
            Exit::Push => Ahead::Push(Push { from: cell, direction }),
            Exit::Open(_) => Ahead::Open,
        };
        self.cache.work += 2;
        met.with_partner(cell, self.outlet(state).cell(), self.cache.extent) == Ahead::Blocked
    }

    /// Moves the robot at the wire's last point one cell, pushing a crate if one is there.
    #[inline(always)]
    fn lead(
        &mut self,
        mut state: State,
        way: Direction,
        mut is_worthwhile: impl FnMut(&Layouts, LayoutId, Cell) -> bool,
    ) -> Option<State> {
        loop {
            match self.cache.exit(state.layout, state.spot, way) {
                Exit::Closed => return None,
                Exit::Push => {
                    let push = Push { from: self.spot(state).cell.step(way), direction: way };
                    let layout = self.cache.layouts.after(state.layout, push);
                    self.cache.work += 5 + 2 * self.cache.layouts.crate_count() as u64;
                    if !is_worthwhile(&self.cache.layouts, layout, push.from) {
                        return None;
                    }
                    state = self.drag(State { layout, ..state }, push, false)?;
                }
                Exit::Open(passage) if self.is_barred(state, way, passage) => return None,
                Exit::Open(passage) => return self.follow::<true>(state, way, passage.swing),
            }
        }
    }

    /// Undoes a move that pushed nothing. Returns the earlier state, whose robot is one cell in
    /// direction `way`, if a legal move leads from it to `state`.
    pub fn step_back(&mut self, state: State, way: Direction) -> Option<State> {
        let Exit::Open(back) = self.cache.exit(state.layout, state.spot, way) else { return None };
        let before = self.follow::<true>(state, way, back.swing)?;
        match self.cache.exit(before.layout, before.spot, way.opposite()) {
            Exit::Open(forth) if !self.is_barred(before, way.opposite(), forth) => {
                (!self.is_won(before)).then_some(before)
            }
            Exit::Open(_) | Exit::Closed | Exit::Push => None,
        }
    }

    /// Undoes a push, as [`Self::step_back`] undoes a plain move. The crate returns to the robot's
    /// current cell, which `may_hold_crate` must accept.
    pub fn pull_back(
        &mut self,
        state: State,
        way: Direction,
        may_hold_crate: impl FnOnce(Cell) -> bool,
    ) -> Option<State> {
        let robot = self.spot(state).cell;
        let pull = Push { from: robot.step(way.opposite()), direction: way };
        self.crates(state).binary_search(&self.cache.extent.fold(pull.from)).ok()?;
        let exit = may_hold_crate(robot).then(|| self.cache.exit(state.layout, state.spot, way))?;
        let Exit::Open(back) = exit else { return None };
        // The wire is not checked here, because halfway through a push it may break the rules.
        let halfway = self.follow::<false>(state, way, back.swing)?;
        let layout = self.cache.layouts.after(state.layout, pull);
        let before = self.drag(State { layout, ..halfway }, pull, false)?;
        self.leads_to(before, way.opposite().into(), state).then_some(before)
    }

    /// Whether `before` obeys the rules, is not yet won, and becomes `after` by `step`.
    pub(super) fn leads_to(&mut self, before: State, step: Step, after: State) -> bool {
        self.is_allowed(before) && !self.is_won(before) && self.step(before, step) == Some(after)
    }

    /// Whether the wire is short enough, and clear of fuses.
    pub(super) fn is_allowed(&self, state: State) -> bool {
        self.cache.laws.allow_wire(self.length(state), self.touch_bits(state) & FUSE != 0).is_ok()
    }

    /// Whether a gate or the wire is in the way.
    #[inline(always)]
    fn is_barred(&mut self, state: State, way: Direction, passage: Passage) -> bool {
        if passage.gate.is_some_and(|gate| !switches_in(self.touch_bits(state)).open(gate)) {
            return true;
        }
        if self.cache.laws.crossing {
            return false;
        }
        let line = passage.line as usize;
        let barrier = self.tree.barrier(&mut self.cache, state.node);
        let may_cross = barrier[line % BARRIER_BITS / 64] >> (line % 64) & 1 == 1;
        let shares_bits = 2 * self.cache.extent.area() > BARRIER_BITS;
        passage.crosses_own_leg || may_cross && (!shares_bits || self.is_crossed(state, way))
    }

    fn is_crossed(&mut self, state: State, way: Direction) -> bool {
        let line = StepLine::new(self.spot(state).cell, way);
        self.tree.chain(state.node).any(|node| {
            self.cache.work += 1;
            self.cache.laws.fixed_leg_bars(self.cache.legs[node.leg as usize].segment, line)
        })
    }

    /// Applies a cached swing: pops the bends that it releases and pushes those that it catches.
    /// With `IS_JUDGED`, returns `None` if the new wire is too long or touches a fuse.
    #[inline(always)]
    pub fn follow<const IS_JUDGED: bool>(
        &mut self,
        state: State,
        way: Direction,
        mut swing: Swing,
    ) -> Option<State> {
        let mut id = state.node;
        let mut cell = self.spot(state).cell;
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
            swing = self.cache.after_release(state.layout, from, node.leg, cell, way);
        }
        let (node, spot) = (self.tree.node(id), &self.cache.spots[swing.spot as usize]);
        let mut length = node.length + spot.length;
        let mut touched = node.touch_bits | spot.touches.bits;
        let caught = &self.cache.caught[swing.caught()];
        for &leg in caught {
            let leg = &self.cache.legs[leg as usize];
            length = length + leg.length;
            touched |= leg.touches.bits;
        }
        self.cache.work += 2 * caught.len() as u64;
        if IS_JUDGED {
            self.cache.laws.allow_wire(length, touched & FUSE != 0).ok()?;
        }
        for &leg in caught {
            id = self.tree.child(&self.cache, id, leg);
        }
        Some(State { node: id, spot: swing.spot, ..state })
    }

    /// Drags the wire with a moving crate. The layout of `state` must already include `push`, and
    /// the robot must not have moved yet. Returns `None` if the wire would be pinched, or if
    /// `spares_robot` is set and the wire would be carried onto or past the robot.
    #[inline(never)]
    pub(super) fn drag(&mut self, state: State, push: Push, spares_robot: bool) -> Option<State> {
        let extent = self.cache.extent;
        let fixed = self.tree.chain(state.node).map(|node| node.leg as usize);
        let mut legs = fixed.map(|leg| self.cache.legs[leg].segment);
        let mut work = 0;
        let mut is_met = |leg| {
            work += 2;
            push.meets(leg, extent)
        };
        let is_disturbed = is_met(self.cache.last_leg(state.spot)) || legs.any(is_met);
        drop(legs);
        self.cache.work += work;
        if !is_disturbed {
            return Some(state);
        }
        let mut wire = self.wire(state);
        let disturbed = wire.legs().filter(|&(_, leg)| push.meets(leg, extent));
        let disturbed = disturbed.map(|(rank, leg)| {
            self.cache.work += 30 + 12 * (leg.length() as usize).min(extent.area()) as u64;
            rank
        });
        let splices = push.drag(&wire, disturbed, self.cache.layouts.solids(state.layout)).ok()?;
        if spares_robot && push.overruns(wire.end(), &wire, &splices, extent) {
            return None;
        }
        wire.apply(splices, &mut ());
        Some(self.intern(state.layout, wire.outlet(), wire.bends(), wire.end()))
    }
}
