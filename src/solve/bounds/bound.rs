//! The heuristic for A*: the larger of two lower bounds, one from the robot and crates and one from
//! the wire.
//!
//! Each bound has a cheap form and a much tighter form that is slow to prepare. Preparation is
//! interleaved with the search, so an easy puzzle is solved before it has paid for it.

use super::crossings::CrossingBound;
use super::distances::NEVER;
use super::floor_bound::FloorBound;
use super::shadow::{shadow_of, shadow_space};
use super::wire_bound::WireBound;
use crate::grid::{Step, StepKind};
use crate::level::Idea;
use crate::solve::budget::{Budget, GaveUp, TURN, vec_bytes};
use crate::solve::ideas::{Move, win_uses};
use crate::solve::state::space::{Space, State};
use crate::solve::winning_wires::way_back::WayBack;
use crate::solve::winning_wires::wire_list::WireList;

/// Listing stops past this many wins. A puzzle with so many is easy to solve without the list.
const MAX_WINS: usize = 100_000;
/// The bound for twins compares each state with every win, so it can use fewer.
const MAX_WINS_FOR_TWINS: usize = 1000;
const SHADOW_WORK_PER_CELL: u64 = 30;

enum Listing {
    NotBegun,
    UnderWay(Box<WireList>),
    /// All winning wires are listed, and the bound uses them all. Those that the robot cannot lay
    /// are being removed; `wins[..proved]` are known to be reachable.
    Proving {
        way_back: Box<WayBack>,
        proved: usize,
        listed: usize,
    },
    Over,
}

pub(crate) struct Bound {
    floor: FloorBound,
    /// `None` with twins. With crates it is applied to shadows, and is `None` until the wins are
    /// listed.
    wire: Option<WireBound>,
    shadows: Option<Space>,
    /// The bound from the wire for twins, once the wins are listed.
    crossings: Option<CrossingBound>,
    listing: Listing,
    wins: Vec<State>,
    /// Moves and wins that use this idea are left out.
    pub forbidden: Option<Idea>,
}

impl Bound {
    pub fn new(space: &Space) -> Self {
        let uses_tours = !space.has_crates() && !space.has_twin();
        Self {
            floor: FloorBound::new(space),
            wire: uses_tours.then(|| WireBound::by_tours(&space.cache.puzzle.board)),
            shadows: None,
            crossings: None,
            listing: Listing::NotBegun,
            wins: Vec::new(),
            forbidden: None,
        }
    }

    /// Spends one turn preparing each tighter bound. Returns whether one has just become ready.
    pub fn sharpen(
        &mut self,
        space: &mut Space,
        search_bytes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, GaveUp> {
        // With crates the cheap bounds are seldom enough, so preparation gets longer turns.
        let work = if space.has_crates() { 3 * TURN } else { TURN };
        let waiting = search_bytes + self.bytes();
        let has_table = budget
            .turn(work, waiting + space.bytes(), |budget| self.floor.sharpen(space, budget))?;
        // Removing unreachable wires is slow and seldom gains much, so it gets shorter turns.
        let work = if let Listing::Proving { .. } = self.listing { work / 3 } else { work };
        let has_list = budget.turn(work, waiting, |budget| self.list_wins(space, budget))?;
        Ok(has_table == Some(true) || has_list == Some(true))
    }

    fn list_wins(&mut self, space: &mut Space, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
        match &mut self.listing {
            Listing::NotBegun => {
                let list = WireList::new(space).map(Box::new);
                self.listing = list.map_or(Listing::Over, Listing::UnderWay);
                return self.list_wins(space, budget);
            }
            Listing::UnderWay(list) => {
                let most = if space.has_twin() { MAX_WINS_FOR_TWINS } else { MAX_WINS };
                while let Some(win) = list.next(space, budget)? {
                    if self.forbidden.is_none_or(|idea| !win_uses(space, win, idea)) {
                        self.wins.push(win);
                        // Its shadow is paid for now, since all shadows are cast later with no pause.
                        let cells =
                            if space.has_crates() { space.length(win).in_cells() } else { 0.0 };
                        space.cache.work += SHADOW_WORK_PER_CELL * cells as u64;
                    }
                    if self.wins.len() > most {
                        self.listing = Listing::Over;
                        return Ok(false);
                    }
                }
                if space.has_twin() {
                    self.crossings = Some(CrossingBound::new(space, &self.wins));
                    self.listing = Listing::Over;
                    return Ok(true);
                }
                let way_back = WayBack::new(space).into();
                self.listing = Listing::Proving { way_back, proved: 0, listed: self.wins.len() };
            }
            Listing::Proving { way_back, proved, listed } => {
                while let Some(&win) = self.wins.get(*proved) {
                    if way_back.can_reach(space, win, budget)? {
                        *proved += 1;
                    } else {
                        self.wins.swap_remove(*proved);
                    }
                }
                let is_sharper = proved < listed;
                self.listing = Listing::Over;
                if !is_sharper {
                    return Ok(false);
                }
            }
            Listing::Over => return Ok(false),
        }
        self.wire = Some(self.bound_by_wins(space));
        Ok(true)
    }

    fn bound_by_wins(&mut self, space: &mut Space) -> WireBound {
        if !space.has_crates() {
            return WireBound::by_list(space, self.wins.iter().copied());
        }
        let shadows = self.shadows.insert(shadow_space(&space.cache.puzzle));
        let wins: Vec<_> = self.wins.iter().map(|&win| shadow_of(space, win, shadows)).collect();
        WireBound::by_list(shadows, wins)
    }

    /// Returns the state's shadow if shadows are in use, and otherwise the state itself. A search
    /// keeps it beside each open state, because updating it is cheaper than computing it again.
    pub fn shadow_for(&mut self, space: &mut Space, state: State) -> State {
        self.shadows.as_mut().map_or(state, |shadows| shadow_of(space, state, shadows))
    }

    #[inline]
    pub fn shadow_after(&mut self, shadow: State, step: Step) -> State {
        // A tug moves neither end of the wire, so it leaves the shadow as it is.
        let (Some(shadows), StepKind::Walk(_)) = (self.shadows.as_mut(), step.kind) else {
            return shadow;
        };
        shadows.step(shadow, step).expect("a shadow goes wherever the robot can")
    }

    /// Returns the lower bound, or `None` if `state` can never be won.
    #[inline]
    pub fn moves_left(&mut self, space: &mut Space, state: State, shadow: State) -> Option<u32> {
        let (layouts, robot) = (&space.cache.layouts, space.spot(state).cell);
        let by_floor = match space.twin(state) {
            Some(twin) => self.floor.moves_left_for_twins(layouts, state.layout, [robot, twin]),
            None => self.floor.moves_left(layouts, state.layout, robot),
        };
        space.cache.work += std::mem::take(&mut self.floor.work);
        let by_wire = match (&mut self.wire, &mut self.shadows) {
            (None, _) => self.crossings.as_mut().map_or(0, |bound| bound.moves_left(space, state)),
            (Some(wire), None) => wire.moves_left(space, state),
            (Some(wire), Some(shadows)) => {
                space.cache.work += 3 + shadows.take_work();
                wire.moves_left(shadows, shadow)
            }
        };
        Some(by_floor.max(by_wire)).filter(|&moves| moves < NEVER / 4).map(|moves| moves as u32)
    }

    /// Makes a move as [`Space::step`] does, but may return `None` for a move that cannot lead to a
    /// win.
    #[inline(always)]
    pub fn step(&mut self, space: &mut Space, state: State, step: Step) -> Option<State> {
        let after = space.step_if(state, step, |layouts, layout, robot| {
            self.floor.may_win(layouts, layout, robot)
        })?;
        let mut made = Move { space, before: state, step, after };
        self.forbidden.is_none_or(|idea| !made.uses(idea)).then_some(after)
    }

    pub fn bytes(&self) -> usize {
        let listing = match &self.listing {
            Listing::UnderWay(list) => list.bytes(),
            Listing::Proving { way_back, .. } => way_back.bytes(),
            Listing::NotBegun | Listing::Over => 0,
        };
        let wire = self.wire.as_ref().map_or(0, WireBound::bytes);
        let shadows = self.shadows.as_ref().map_or(0, Space::bytes);
        let crossings = self.crossings.as_ref().map_or(0, CrossingBound::bytes);
        self.floor.bytes() + listing + wire + shadows + crossings + vec_bytes(&self.wins)
    }
}
