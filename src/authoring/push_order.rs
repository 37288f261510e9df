//! Looks for an essentially different way to push the crates into the same winning position.
//!
//! Two ways differ if some crate ends on another cell, or the crates come to rest in another order.
//! A way with more pushes does not count, since pushing a crate away and back would always give
//! one.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Mover, Step};
use crate::level::Puzzle;
use crate::solve::bounds::distances::steps_apart;
use crate::solve::bounds::floor_bound::FloorBound;
use crate::solve::budget::{Budget, GaveUp, map_bytes, vec_bytes};
use crate::solve::search::hand_overs::with_fewer_hand_overs;
use crate::solve::state::layouts::{LayoutId, Layouts};
use crate::solve::state::space::{Space, State};

/// Each crate's starting cell and current cell, with the most recently pushed crate last.
type PushOrder = Rc<[[Cell; 2]]>;

struct Visit {
    state: State,
    order: PushOrder,
    pushes: usize,
    /// The visit before it, and the move from there.
    from: Option<(usize, Step)>,
}

/// Returns the shortest essentially different way to the position that `steps` wins with, or `None`
/// if it is proved that there is none. `steps` must win.
pub(crate) fn other_push_order(
    puzzle: &Puzzle,
    steps: &[Step],
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Step>>, GaveUp> {
    let space = &mut Space::new(puzzle);
    let start = space.start();
    let states = space.play(start, steps);
    let unmoved: PushOrder = space.crates(start).iter().map(|&cell| [cell; 2]).collect();
    let pushes: Vec<_> =
        states.windows(2).filter_map(|pair| space.crate_move(pair[0], pair[1])).collect();
    if unmoved.len() < 2 || pushes.is_empty() {
        return Ok(None);
    }
    let known = pushes.iter().fold(unmoved.clone(), |order, &push| after_push(&order, push));
    let goal = space.solution_of(states[states.len() - 1]);
    let mut floor = FloorBound::new(space);
    let mut visits = vec![Visit { state: start, order: unmoved, pushes: 0, from: None }];
    let mut fewest_pushes: FxHashMap<(State, PushOrder), usize> = FxHashMap::default();
    budget.search(|budget| {
        for index in 0.. {
            let Some(&Visit { state, pushes: made, .. }) = visits.get(index) else { break };
            let work = 40 + space.take_work() + std::mem::take(&mut floor.work);
            let bytes = || space.bytes() + 2 * vec_bytes(&visits) + map_bytes(&fewest_pushes);
            budget.visit(work, bytes)?;
            let order = visits[index].order.clone();
            if space.is_won(state) {
                if space.solution_of(state) == goal && order != known {
                    let steps = retrace(&visits, index);
                    return Ok(Some(with_fewer_hand_overs(space, start, Mover::Robot, steps)));
                }
                continue;
            }
            let extent = space.cache.extent;
            let mut is_worthwhile = |layouts: &Layouts, layout: LayoutId, robot| {
                let crates = &layouts[layout].crates;
                let to_fill =
                    |&to: &Cell| crates.iter().map(|&at| steps_apart(extent, at, to)).min();
                let needed: i32 = layouts[goal.layout].crates.iter().filter_map(to_fill).sum();
                made + (needed as usize) < pushes.len() && floor.may_win(layouts, layout, robot)
            };
            for &step in space.steps() {
                let Some(next) = space.step_if(state, step, &mut is_worthwhile) else { continue };
                let push = space.crate_move(state, next);
                let order = push.map_or_else(|| order.clone(), |push| after_push(&order, push));
                let pushes = made + usize::from(push.is_some());
                let fewest = fewest_pushes.entry((next, order.clone())).or_insert(usize::MAX);
                if pushes < *fewest {
                    *fewest = pushes;
                    visits.push(Visit { state: next, order, pushes, from: Some((index, step)) });
                }
            }
        }
        Ok(None)
    })
}

fn after_push(order: &PushOrder, [from, to]: [Cell; 2]) -> PushOrder {
    let pushed = order.iter().filter(|[_, at]| *at == from).map(|&[start, _]| [start, to]);
    order.iter().copied().filter(|[_, at]| *at != from).chain(pushed).collect()
}

fn retrace(visits: &[Visit], last: usize) -> Vec<Step> {
    let back = std::iter::successors(visits[last].from, |&(before, _)| visits[before].from);
    let mut steps: Vec<_> = back.map(|(_, step)| step).collect();
    steps.reverse();
    steps
}
