//! The winning states of a puzzle, found without a search of all the others.

use super::budget::{Budget, GaveUp};
use super::space::{Space, State};
use super::way_back::WayBack;
use super::wire_list::WireList;

pub(super) struct Wins {
    list: WireList,
    way_back: Option<WayBack>,
    /// Listed, but not yet known to be in reach.
    unproved: Option<State>,
}

impl Wins {
    /// Exactly the solutions, or `None` where they cannot be listed.
    pub fn new(space: &mut Space) -> Option<Self> {
        let list = WireList::new(space)?;
        Some(Self { list, way_back: Some(WayBack::new(space)), unproved: None })
    }

    /// With crates it keeps those that are out of reach: they only weaken a bound, and the proof is
    /// slow.
    pub fn for_a_bound(space: &mut Space) -> Option<Self> {
        let wins = Self::new(space)?;
        Some(Self { way_back: wins.way_back.filter(|_| !space.has_crates()), ..wins })
    }

    pub fn bytes(&self) -> usize {
        self.list.bytes() + self.way_back.as_ref().map_or(0, WayBack::bytes)
    }

    /// If it is stopped, it can be asked again.
    pub fn next(
        &mut self,
        space: &mut Space,
        budget: &mut Budget<'_>,
    ) -> Result<Option<State>, GaveUp> {
        let Some(way_back) = &mut self.way_back else { return self.list.next(space, budget) };
        loop {
            if self.unproved.is_none() {
                self.unproved = self.list.next(space, budget)?;
            }
            let Some(win) = self.unproved else { return Ok(None) };
            let is_in_reach = way_back.can_reach(space, win, budget)?;
            self.unproved = None;
            if is_in_reach {
                return Ok(Some(win));
            }
        }
    }
}
