//! The winning states of a puzzle, found without a search of all the others.

use super::way_back::WayBack;
use super::wire_list::WireList;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::state::space::{Space, State};

pub(crate) struct Wins {
    list: WireList,
    way_back: WayBack,
    /// Listed, but not yet known to be in reach.
    unproved: Option<State>,
}

impl Wins {
    /// `None` where they cannot be listed.
    pub fn new(space: &mut Space) -> Option<Self> {
        Some(Self { list: WireList::new(space)?, way_back: WayBack::new(space), unproved: None })
    }

    pub fn bytes(&self) -> usize {
        self.list.bytes() + self.way_back.bytes()
    }

    /// If it is stopped, it can be asked again.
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
