//! Enumerates a puzzle's reachable winning states: those from `WireList` that `WayBack` confirms.

use super::way_back::WayBack;
use super::wire_list::WireList;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::state::space::{Space, State};

pub(crate) struct Wins {
    list: WireList,
    way_back: WayBack,
    /// A listed win whose reachability is still being checked.
    unproved: Option<State>,
}

impl Wins {
    /// Returns `None` if the puzzle's wires cannot be listed; see `WireList::new`. It also returns
    /// `None` with twins, because `WayBack` undoes only the moves of one robot.
    pub fn new(space: &mut Space) -> Option<Self> {
        if space.has_twin() {
            return None;
        }
        Some(Self { list: WireList::new(space)?, way_back: WayBack::new(space), unproved: None })
    }

    pub fn bytes(&self) -> usize {
        self.list.bytes() + self.way_back.bytes()
    }

    /// Returns the next win. After running out of budget, it can be called again to resume.
    pub fn next(
        &mut self,
        space: &mut Space,
        budget: &mut Budget<'_>,
    ) -> Result<Option<State>, GaveUp> {
        loop {
            if self.unproved.is_none() {
                self.unproved = self.list.next(space, budget)?;
            }
            let Some(win) = self.unproved else { return Ok(None) };
            let is_in_reach = self.way_back.can_reach(space, win, budget)?;
            self.unproved = None;
            if is_in_reach {
                return Ok(Some(win));
            }
        }
    }
}
