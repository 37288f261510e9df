//! The best bound that a search has earned so far: the larger of the floor's and the wire's.
//!
//! Each starts cheap, and has a far sharper form that takes time to prepare. That time is spent in
//! turns with the search, so an easy puzzle never pays for it.

use super::a_star::Estimate;
use super::budget::{Budget, GaveUp, TURN, vec_bytes};
use super::floor::NEVER;
use super::floor_bound::FloorBound;
use super::shadow::{shadow_of, shadow_space};
use super::space::{Space, State};
use super::wins::Wins;
use super::wire_bound::WireBound;
use crate::grid::Step;

/// A puzzle with more wins than this is loose enough to do without a list of them.
const MAX_WINS: usize = 100_000;

enum Listing {
    NotBegun,
    UnderWay(Box<Wins>),
    Over,
}

pub(super) struct Bound {
    floor: FloorBound,
    /// With crates it judges shadows, and there is none until the wins are listed. Twins have none.
    wire: Option<WireBound>,
    shadows: Option<Space>,
    listing: Listing,
    /// Those listed so far, or their shadows.
    wins: Vec<State>,
}

impl Bound {
    pub fn new(space: &Space) -> Self {
        let is_toured = !space.has_crates() && !space.has_twin();
        Self {
            floor: FloorBound::new(space),
            wire: is_toured.then(|| WireBound::by_tours(&space.cache.puzzle.board)),
            shadows: None,
            listing: Listing::NotBegun,
            wins: Vec::new(),
        }
    }

    /// Gives each sharper form a turn, and tells whether one has just become ready.
    pub fn sharpen(
        &mut self,
        space: &mut Space,
        search_bytes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, GaveUp> {
        // With crates, a search by the cheap bounds seldom gets anywhere.
        let work = if space.has_crates() { 3 * TURN } else { TURN };
        let waiting = search_bytes + self.bytes();
        let has_table = budget
            .turn(work, waiting + space.bytes(), |budget| self.floor.sharpen(space, budget))?;
        let has_list = budget.turn(work, waiting, |budget| self.list_wins(space, budget))?;
        Ok(has_table == Some(true) || has_list == Some(true))
    }

    fn list_wins(&mut self, space: &mut Space, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
        if let Listing::NotBegun = self.listing {
            self.listing = Wins::for_a_bound(space)
                .map_or(Listing::Over, |wins| Listing::UnderWay(wins.into()));
            let is_listing = matches!(self.listing, Listing::UnderWay(_));
            self.shadows =
                (is_listing && space.has_crates()).then(|| shadow_space(&space.cache.puzzle));
        }
        let Listing::UnderWay(wins) = &mut self.listing else { return Ok(false) };
        while let Some(win) = wins.next(space, budget)? {
            let shadow = self.shadows.as_mut().map(|shadows| shadow_of(space, win, shadows));
            self.wins.push(shadow.unwrap_or(win));
            if self.wins.len() > MAX_WINS {
                self.listing = Listing::Over;
                return Ok(false);
            }
        }
        self.listing = Listing::Over;
        let wins = std::mem::take(&mut self.wins);
        self.wire = Some(WireBound::by_list(self.shadows.as_ref().unwrap_or(space), wins));
        Ok(true)
    }

    fn shadows_in_use(&mut self) -> Option<&mut Space> {
        self.shadows.as_mut().filter(|_| self.wire.is_some())
    }
}

impl Estimate for Bound {
    /// The state's shadow, when shadows are in use.
    type Note = State;

    fn note_for(&mut self, space: &mut Space, state: State) -> State {
        self.shadows_in_use().map_or(state, |shadows| shadow_of(space, state, shadows))
    }

    #[inline]
    fn note_after(&mut self, shadow: State, step: Step) -> State {
        let Some(shadows) = self.shadows_in_use() else { return shadow };
        shadows.step(shadow, step).expect("a shadow goes wherever the robot can")
    }

    #[inline]
    fn moves_left(&mut self, space: &mut Space, state: State, shadow: State) -> Option<u32> {
        let (layouts, robot) = (&space.cache.layouts, space.spot(state).cell);
        let by_floor = match space.twin(state) {
            Some(twin) => self.floor.moves_left_for_twins(layouts, state.layout, [robot, twin]),
            None => self.floor.moves_left(layouts, state.layout, robot),
        };
        space.cache.work += std::mem::take(&mut self.floor.work);
        let by_wire = match (&mut self.wire, &mut self.shadows) {
            (None, _) => 0,
            (Some(wire), None) => wire.moves_left(space, state),
            (Some(wire), Some(shadows)) => {
                space.cache.work += 3 + shadows.take_work();
                wire.moves_left(shadows, shadow)
            }
        };
        Some(by_floor.max(by_wire)).filter(|&moves| moves < NEVER / 4).map(|moves| moves as u32)
    }

    #[inline(always)]
    fn step(&mut self, space: &mut Space, state: State, step: Step) -> Option<State> {
        space.step_if(state, step, |layouts, layout, robot| {
            self.floor.may_win(layouts, layout, robot)
        })
    }

    fn bytes(&self) -> usize {
        let listing = if let Listing::UnderWay(wins) = &self.listing { wins.bytes() } else { 0 };
        let wire = self.wire.as_ref().map_or(0, WireBound::bytes);
        let shadows = self.shadows.as_ref().map_or(0, Space::bytes);
        self.floor.bytes() + listing + wire + shadows + vec_bytes(&self.wins)
    }
}
