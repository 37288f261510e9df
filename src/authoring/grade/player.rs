//! The model player, and its chance of winning.
//!
//! The player chooses one plan after another at random, favouring those that are short and look
//! like progress, until it wins, is stuck or gives up. Nothing is sampled. The chance of being in
//! each state is carried forward a plan at a time, as if a great crowd were playing.
//!
//! A large puzzle has too many states for that, so only the likeliest are followed, and the rest of
//! the crowd is taken to fare as they do. The number followed grows until the answer is sound or the
//! effort is spent. Chances are whole numbers, whose sums do not depend on their order, and states
//! that tie are kept or dropped together. So a mirrored board gets exactly the same score.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::plans::{Planner, Playable, StateId};
use crate::solve::budget::{Budget, GaveUp};

/// The score of a puzzle that the player was never seen to win.
pub(crate) const TOP_SCORE: f64 = 30.0;
/// The numbers of states to follow, which are tried in turn.
const WIDTHS: [usize; 6] = [8, 32, 128, 512, 2048, 8192];
/// No further width is begun or finished after this much of a planner's effort.
const MOST_EFFORT: u64 = 16_000_000;
/// The whole crowd that is still playing.
const CROWD: u64 = 1 << 50;
/// A share of the crowd that is too small to matter.
const NEGLIGIBLE: f64 = 1.0 / (1 << 30) as f64;
/// The most states that are followed to see whether the nearest task always wins.
const GREEDY_WIDTH: usize = 512;
/// Most players miss a walk with more twists than this, so it is no part of an obvious route.
const GREEDY_TWISTS: u32 = 3;

pub(crate) struct Player<G: Playable>(Planner<G>);

/// What following a crowd has shown.
struct Outcome {
    chance: f64,
    /// The share of the first crowd that was not followed, summed over the plans.
    dropped: f64,
}

impl<G: Playable> Player<G> {
    pub fn new(game: G) -> Self {
        Self(Planner::new(game))
    }

    /// Returns log2 of the tries that the player needs for one win, up to [`TOP_SCORE`].
    pub fn score(&mut self, budget: &mut Budget<'_>) -> Result<f64, GaveUp> {
        let mut chance = 0.0;
        for width in WIDTHS {
            let Some(outcome) = self.follow(width, budget)? else { break };
            chance = outcome.chance;
            if chance == 0.0 && outcome.dropped < NEGLIGIBLE && self.0.look_further() {
                // Nearly everyone was followed and nobody won, so a plan that is needed was overlooked.
                return self.score(budget);
            }
            // Following more would change little if few were dropped, or if many that were followed won.
            if outcome.dropped <= chance / 4.0 || chance * width as f64 >= 4.0 {
                break;
            }
        }
        Ok(chance.recip().log2().min(TOP_SCORE))
    }

    /// Follows the `width` likeliest states. Returns `None` if the effort ran out.
    fn follow(&mut self, width: usize, budget: &mut Budget<'_>) -> Result<Option<Outcome>, GaveUp> {
        let planner = &mut self.0;
        let mut crowd = vec![(Planner::<G>::START, CROWD)];
        let mut next: FxHashMap<StateId, u64> = FxHashMap::default();
        let (mut playing, mut outcome) = (1.0, Outcome { chance: 0.0, dropped: 0.0 });
        while playing > (outcome.chance / 16.0).max(NEGLIGIBLE) {
            if planner.effort > MOST_EFFORT {
                return Ok(None);
            }
            let (mut followed, mut won, mut choices) = (0, 0, 0);
            for &(state, share) in &crowd {
                followed += share;
                for plan in planner.plans(state, budget)?.iter() {
                    let share = ((u128::from(share) * u128::from(plan.chance)) >> 32) as u64;
                    choices += 1;
                    if planner.is_won(plan.end) {
                        won += share;
                    } else {
                        *next.entry(plan.end).or_default() += share;
                    }
                }
            }
            planner.effort += choices;
            budget.spend(2 * choices, || 0)?;
            crowd = next.drain().filter(|&(_, share)| share > 0).collect();
            let left: u64 = crowd.iter().map(|state| state.1).sum();
            outcome.chance += playing * won as f64 / followed as f64;
            playing *= left as f64 / followed as f64;
            if crowd.len() > width {
                let least = crowd.select_nth_unstable_by_key(width - 1, |state| !state.1).1.1;
                crowd.retain(|state| state.1 >= least);
            }
            let kept: u64 = crowd.iter().map(|state| state.1).sum();
            outcome.dropped += playing * (left - kept) as f64 / left.max(1) as f64;
            for (_, share) in &mut crowd {
                *share = (u128::from(*share) * u128::from(CROWD) / u128::from(kept)) as u64;
            }
        }
        Ok(Some(outcome))
    }

    /// Whether always taking the shortest plan that looks like progress wins, however ties are
    /// broken. Returns `None` if there are too many ties to follow.
    pub fn greedy_wins(&mut self, budget: &mut Budget<'_>) -> Result<Option<bool>, GaveUp> {
        let mut states = vec![Planner::<G>::START];
        while (1..=GREEDY_WIDTH).contains(&states.len()) {
            let mut next = Vec::new();
            for state in states {
                let plans = self.0.plans(state, budget)?;
                let nearest =
                    plans.iter().filter(|plan| plan.gain > 0).min_set_by_key(|it| it.moves);
                if nearest.is_empty() || nearest.iter().any(|plan| plan.twists > GREEDY_TWISTS) {
                    return Ok(Some(false));
                }
                next.extend(nearest.iter().map(|plan| plan.end));
            }
            states = next.into_iter().unique().filter(|&state| !self.0.is_won(state)).collect();
        }
        Ok(states.is_empty().then_some(true))
    }
}
