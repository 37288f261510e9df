//! A wire puzzle as the model player sees it.

use rustc_hash::FxHashMap;

use super::crates::CrateJudge;
use super::plans::{Look, Playable};
use crate::grid::Cell;
use crate::level::Puzzle;
use crate::solve::bounds::distances::Distances;
use crate::solve::state::layouts::{LayoutId, Layouts};
use crate::solve::state::space::{Space, State};
use crate::solve::state::touches::switches_in;

/// Lighting a lamp looks as good as this many pushes towards a pad. A step on the way to one, which
/// is a switch, a dye or the first visit to a double lamp, looks as good as one push.
const PUSHES_PER_LAMP: i32 = 2;

/// The wire may make a walk this much longer than the walls do, which is enough to go round a lamp
/// or a crate. Every two moves beyond that are a twist.
const FREE_DETOUR: u32 = 4;
/// The twists in a walk for which both twins must move.
const TWISTS_OF_TEAMWORK: u32 = 3;

pub(super) struct WireGame {
    space: Space,
    crates: CrateDistances,
    /// The steps from each cell on which a plan has begun.
    walks_from: FxHashMap<Cell, Distances>,
}

/// The verdict of a [`CrateJudge`] on each layout, in the order of their ids.
struct CrateDistances {
    judge: CrateJudge,
    known: Vec<Option<i32>>,
    work: u64,
}

impl CrateDistances {
    fn of(&mut self, layouts: &Layouts, layout: LayoutId) -> Option<i32> {
        for id in self.known.len() as LayoutId..=layout {
            self.known.push(self.judge.distance(&layouts[id].crates));
            self.work += self.judge.work(layouts.crate_count());
        }
        self.known[layout as usize]
    }
}

impl WireGame {
    pub fn new(puzzle: &Puzzle) -> Self {
        let crates = CrateDistances { judge: CrateJudge::new(puzzle), known: Vec::new(), work: 0 };
        Self { space: Space::new(puzzle), crates, walks_from: FxHashMap::default() }
    }

    /// Returns a number that changes with what the wire touches, and how far that looks from a win.
    fn touches(&mut self, state: State) -> (u64, i32) {
        let bits = self.space.touch_bits(state);
        if self.space.cache.coder.has_every_lamp() {
            let on_the_way = (bits & !self.space.cache.coder.all_lamps).count_ones() as i32;
            return (
                bits,
                PUSHES_PER_LAMP * self.space.tasks(state).dark_lamps as i32 - on_the_way,
            );
        }
        // Which lamps get a bit depends on which way up the board is, so here none of them is used.
        let wire = self.space.wire(state);
        self.space.cache.work += 20 * wire.length() as u64;
        let (dark, switches) = (self.space.cache.coder.dark_lamps(&wire), switches_in(bits).0);
        let distance = PUSHES_PER_LAMP * dark as i32 - switches.count_ones() as i32;
        ((dark as u64) << u8::BITS | u64::from(switches), distance)
    }
}

impl Playable for WireGame {
    type State = State;

    fn start(&mut self) -> State {
        self.space.start()
    }

    fn moves(&mut self, state: State) -> Vec<State> {
        let Self { space, crates, .. } = self;
        let steps = space.steps().iter();
        let mut is_not_lost = |all: &Layouts, layout, _| crates.of(all, layout).is_some();
        steps.filter_map(|&step| space.step_if(state, step, &mut is_not_lost)).collect()
    }

    fn look(&mut self, state: State) -> Look {
        if self.space.is_won(state) {
            return Look::Won;
        }
        let (touches, lamps) = self.touches(state);
        let pushes = self.crates.of(&self.space.cache.layouts, state.layout).unwrap_or(0);
        Look::Open { distance: lamps + pushes, scene: (state.layout, touches) }
    }

    fn twists(&mut self, from: State, to: State, moves: u32) -> u32 {
        let (mut plain, mut movers) = (0, 0);
        for (from, to) in self.space.robots(from).zip(self.space.robots(to)) {
            let cache = &mut self.space.cache;
            let walks = self.walks_from.entry(cache.extent.fold(from)).or_insert_with(|| {
                cache.work += 4 * cache.extent.area() as u64;
                Distances::walks_to(&cache.puzzle.board, [from])
            });
            plain += walks.at(to) as u32;
            movers += u32::from(walks.at(to) > 0);
        }
        moves.saturating_sub(plain + FREE_DETOUR) / 2 + TWISTS_OF_TEAMWORK * (movers / 2)
    }

    fn take_cost(&mut self) -> (u64, usize) {
        let walks = self.walks_from.len() * self.space.cache.extent.area() * size_of::<i32>();
        (self.space.take_work() + std::mem::take(&mut self.crates.work), self.space.bytes() + walks)
    }
}
