//! Tugs in the solver's state space, forwards and backwards. The robot that tugs is the one at the
//! wire's last point.

use super::layouts::{LayoutId, Layouts};
use super::space::{Space, State};
use crate::grid::{Cell, Mover, Step};
use crate::rules::{Pull, has_room_to_haul};
use crate::wire::Push;

impl Space {
    /// The state after a tug, unless the game or `is_worthwhile` refuses it.
    #[inline(never)]
    pub(super) fn tug(
        &mut self,
        state: State,
        is_worthwhile: &mut dyn FnMut(&Layouts, LayoutId, Cell) -> bool,
    ) -> Option<State> {
        let haul = self.pull(state)?.haul()?;
        let layout = self.layout_after(state, haul)?;
        if !is_worthwhile(&self.cache.layouts, layout, self.spot(state).cell) {
            return None;
        }
        let next = self.drag(State { layout, ..state }, haul, !self.cache.laws.crossing)?;
        self.is_allowed(next).then_some(next)
    }

    /// Undoes a tug by moving a crate `back`. Returns the earlier state, if a tug leads from it to
    /// `state`.
    pub fn haul_back(&mut self, state: State, back: Push) -> Option<State> {
        let layout = self.layout_after(state, back)?;
        let before = self.drag(State { layout, ..state }, back, false)?;
        self.leads_to(before, Step::tug(Mover::Robot), state).then_some(before)
    }

    fn pull(&mut self, state: State) -> Option<Pull> {
        let last = self.cache.last_leg(state.spot);
        let mut work = 2;
        // Each leg is stored as if it started on lap 0, so the bends are placed by their headings.
        let earlier = self.tree.chain(state.node).scan(last.from, |at, node| {
            work += 2;
            *at = *at - self.cache.legs[node.leg as usize].segment.heading();
            Some(*at)
        });
        let points = [last.to, last.from].into_iter().chain(earlier);
        let pull = Pull::of(points, |cell| self.has_crate(state, cell));
        self.cache.work += work;
        pull
    }

    /// The layout after `haul`, or `None` if the crate has no room.
    fn layout_after(&mut self, state: State, haul: Push) -> Option<LayoutId> {
        self.cache.work += 5 + 2 * self.cache.layouts.crate_count() as u64;
        let has_crate = |cell| self.has_crate(state, cell);
        has_room_to_haul(&self.cache.puzzle.board, haul.to(), has_crate, self.robots(state))
            .then(|| self.cache.layouts.after(state.layout, haul))
    }

    fn has_crate(&self, state: State, cell: Cell) -> bool {
        self.crates(state).binary_search(&self.cache.extent.fold(cell)).is_ok()
    }
}
