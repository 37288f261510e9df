//! What the model player sees of a game, and the plans that it considers.
//!
//! A *plan* is a shortest walk that ends as soon as something changes that a player would notice,
//! such as a crate moving or a lamp lighting. Walking itself is mostly easy. The hard part of a
//! puzzle is to choose among the plans.
//!
//! Every search here stops only at the end of a layer of equally long walks, so the order in which
//! a game lists its moves never matters.

use std::hash::Hash;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::solve::budget::{Budget, GaveUp, map_bytes, vec_bytes};

/// The player stops looking for plans after `QUICK_LOOK` states if it has seen one that looks like
/// progress, and after `LONG_LOOK` states in any case.
const QUICK_LOOK: usize = 150;
const LONG_LOOK: usize = 20_000;
/// A win attracts the player as much as a plan that makes the game look this much nearer to won.
const GAIN_OF_A_WIN: i32 = 6;
/// Gains and losses beyond this are all alike, which keeps the weights within 64 bits.
const MOST_GAIN: i32 = 8;
/// The weight of a plan of one move that gains nothing.
const PLAIN_WEIGHT: u64 = 1 << 28;
/// The chance that the player goes on to another plan instead of giving up, out of 2^32.
const PATIENCE: u128 = (1 << 32) / 32 * 31;
/// The share of players who get past each twist in a walk.
const FINDERS: (u128, u128) = (13, 16);
/// The effort of a state that is new, where one that has been seen before costs 1.
const NEW_STATE_EFFORT: u64 = 40;

/// A game that the model player can play.
pub(crate) trait Playable {
    type State: Copy + Eq + Hash;

    fn start(&mut self) -> Self::State;
    /// The states one move away, without those that anyone can see are lost.
    fn moves(&mut self, state: Self::State) -> Vec<Self::State>;
    fn look(&mut self, state: Self::State) -> Look;
    /// The number of *twists* in a walk of `moves` between these states: things about the walk
    /// itself that some players will not find.
    fn twists(&mut self, from: Self::State, to: Self::State, moves: u32) -> u32;
    /// The work done since the last call, and the bytes in use, for the budget.
    fn take_cost(&mut self) -> (u64, usize) {
        (0, 0)
    }
}

/// How a state looks at a glance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Won,
    Open {
        /// How far the state looks from a win, in pushes of a crate.
        distance: i32,
        /// Identifies what a player would notice a change in. Merely walking leaves it the same.
        scene: (u32, u64),
    },
}

/// The index of a state in a [`Planner`].
pub(super) type StateId = u32;

pub(super) struct Plan {
    pub end: StateId,
    pub moves: u32,
    /// How much nearer to a win the game looks afterwards. It may be negative.
    pub gain: i32,
    pub twists: u32,
    /// The chance that the player chooses this plan and finds its walk, out of 2^32. What the plans
    /// of a state leave over is the chance of giving up there.
    pub chance: u32,
}

struct Known<S> {
    state: S,
    look: Look,
    next: Option<Rc<[StateId]>>,
    plans: Option<Rc<[Plan]>>,
    /// The last state whose search for plans came here.
    seen_from: Option<StateId>,
}

/// Finds the plans of each state once, and remembers the moves that it has tried on the way.
pub(super) struct Planner<G: Playable> {
    game: G,
    ids: FxHashMap<G::State, StateId>,
    known: Vec<Known<G::State>>,
    /// [`QUICK_LOOK`], until the player is told to look further.
    look_limit: usize,
    /// A measure of the time spent. Unlike a budget's work, it is the same for a mirrored board.
    pub effort: u64,
}

impl<G: Playable> Planner<G> {
    pub const START: StateId = 0;

    pub fn new(mut game: G) -> Self {
        let start = game.start();
        let (ids, known) = Default::default();
        let mut planner = Self { game, ids, known, look_limit: QUICK_LOOK, effort: 0 };
        planner.id_of(start);
        planner
    }

    pub fn is_won(&self, id: StateId) -> bool {
        self.known[id as usize].look == Look::Won
    }

    /// Forgets the plans, and from now on looks as far as it can for them. Returns `false` if it
    /// already did.
    pub fn look_further(&mut self) -> bool {
        for known in &mut self.known {
            (known.plans, known.seen_from) = (None, None);
        }
        std::mem::replace(&mut self.look_limit, LONG_LOOK) < LONG_LOOK
    }

    /// A plan's weight doubles with each push that it seems to gain, and falls in proportion to the
    /// length of its walk. Where several walks tie for one plan, they share its weight.
    pub fn plans(&mut self, from: StateId, budget: &mut Budget<'_>) -> Result<Rc<[Plan]>, GaveUp> {
        if let Some(plans) = &self.known[from as usize].plans {
            return Ok(plans.clone());
        }
        let walks = self.walks(from, budget)?;
        let mut weighed = Vec::new();
        for walks in self.grouped(walks, budget)? {
            let nearest = walks.into_iter().min_set_by_key(|walk| walk.moves);
            let ties = nearest.len() as u64;
            weighed.extend(nearest.into_iter().map(|plan| {
                let appeal = PLAIN_WEIGHT << (MOST_GAIN + plan.gain) >> MOST_GAIN;
                (appeal / u64::from(plan.moves) / ties, plan)
            }));
        }
        let total = u128::from(weighed.iter().map(|plan| plan.0).sum::<u64>());
        let plans = weighed.into_iter().map(|(weight, plan)| {
            let [start, end] = [from, plan.end].map(|id| self.known[id as usize].state);
            let twists = self.game.twists(start, end, plan.moves);
            let chosen = PATIENCE * u128::from(weight) / total.max(1);
            let found = (0..twists).fold(chosen, |chance, _| chance * FINDERS.0 / FINDERS.1);
            Plan { chance: found as u32, twists, ..plan }
        });
        let plans = plans.collect();
        Ok(self.known[from as usize].plans.insert(plans).clone())
    }

    /// Groups the walks that are one plan: those that win, and those whose ends are a step or two
    /// apart within one scene, as when the robot lights a lamp from neighbouring cells.
    fn grouped(
        &mut self,
        walks: Vec<Plan>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Vec<Plan>>, GaveUp> {
        let mut leaders: Vec<usize> = (0..walks.len()).collect();
        let mut first_near: FxHashMap<Option<StateId>, usize> = FxHashMap::default();
        for (index, walk) in walks.iter().enumerate() {
            let look = self.known[walk.end as usize].look;
            let mut link = |near| {
                let other = leader_of(&mut leaders, *first_near.entry(near).or_insert(index));
                leaders[other] = index;
            };
            if look == Look::Won {
                link(None);
                continue;
            }
            link(Some(walk.end));
            for &near in self.next(walk.end, budget)?.iter() {
                // A step that cannot be taken back, as off a gate that has shut, is a choice.
                if self.known[near as usize].look == look
                    && self.next(near, budget)?.contains(&walk.end)
                {
                    link(Some(near));
                }
            }
        }
        let walks = walks.into_iter().enumerate();
        let groups = walks.map(|(index, walk)| (leader_of(&mut leaders, index), walk));
        Ok(groups.into_group_map().into_values().collect())
    }

    /// Searches breadth first for the walks that change the scene.
    fn walks(&mut self, from: StateId, budget: &mut Budget<'_>) -> Result<Vec<Plan>, GaveUp> {
        let Look::Open { distance, scene } = self.known[from as usize].look else {
            return Ok(Vec::new());
        };
        self.known[from as usize].seen_from = Some(from);
        let (mut walks, mut layer) = (Vec::new(), vec![from]);
        let (mut moves, mut seen, mut enough) = (0, 0, LONG_LOOK);
        while !layer.is_empty() && seen < enough {
            moves += 1;
            seen += layer.len();
            for id in std::mem::take(&mut layer) {
                for &end in self.next(id, budget)?.iter() {
                    let known = &mut self.known[end as usize];
                    if known.seen_from.replace(from) == Some(from) {
                        continue;
                    }
                    let gain = match known.look {
                        Look::Open { scene: same, .. } if same == scene => {
                            layer.push(end);
                            continue;
                        }
                        Look::Open { distance: left, .. } => distance - left,
                        Look::Won => GAIN_OF_A_WIN,
                    };
                    if gain > 0 {
                        enough = self.look_limit;
                    }
                    let gain = gain.clamp(-MOST_GAIN, MOST_GAIN);
                    walks.push(Plan { end, moves, gain, twists: 0, chance: 0 });
                }
            }
        }
        self.effort += (seen + 10 * walks.len()) as u64;
        budget.spend((2 * seen + 20 * walks.len()) as u64, || 0)?;
        Ok(walks)
    }

    /// The states that are one move from `id`.
    fn next(&mut self, id: StateId, budget: &mut Budget<'_>) -> Result<Rc<[StateId]>, GaveUp> {
        if let Some(next) = &self.known[id as usize].next {
            return Ok(next.clone());
        }
        self.effort += NEW_STATE_EFFORT;
        let next = self.game.moves(self.known[id as usize].state);
        let (work, bytes) = self.game.take_cost();
        budget.visit(30 + work, || bytes + 2 * vec_bytes(&self.known) + map_bytes(&self.ids))?;
        let next = next.into_iter().map(|state| self.id_of(state)).collect();
        Ok(self.known[id as usize].next.insert(next).clone())
    }

    fn id_of(&mut self, state: G::State) -> StateId {
        *self.ids.entry(state).or_insert_with(|| {
            let look = self.game.look(state);
            self.known.push(Known { state, look, next: None, plans: None, seen_from: None });
            self.known.len() as StateId - 1
        })
    }
}

/// Finds the root of `index` in a union-find forest, and halves the path to it.
fn leader_of(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}
