//! A lower bound on the moves that lay a winning wire, where there are no crates.
//!
//! Call a wire's length along the axes its *stride*. A move changes the stride by one cell at most.
//! So if every winning wire that starts with given bends has some least stride, the difference is a
//! bound for as long as those bends are kept. To give a bend up, the robot must first return to the
//! line of the leg before it, where the stride is a linear function of position.
//!
//! ```text
//!  outlet ------- o - - - - - -     the bend at o lets go on the dashed line
//!                  `-.
//!                     robot
//! ```
//!
//! The bound is the least of those options. There are only four slopes, so each stack keeps four
//! numbers.

use rustc_hash::FxHashMap;

use super::distances::{NEVER, stride};
use super::tour::{ROUNDING, Tours};
use crate::grid::Point;
use crate::level::Board;
use crate::solve::budget::{map_bytes, vec_bytes};
use crate::solve::state::space::{Space, State};
use crate::solve::state::tree::{NO_NODE, NodeId};

const SLOPES: [Point; 4] =
    [Point::new(-1, -1), Point::new(1, -1), Point::new(-1, 1), Point::new(1, 1)];

/// The extra stride, in half cells, where a wire doubles back: the robot had to go half a cell past
/// the solid and return.
const REVERSAL: i32 = 2;

/// The stride of a wire so far, in half cells.
#[derive(Clone, Copy)]
struct Stride {
    total: i32,
    /// The sign of the wire's latest movement along each axis.
    signs: Point,
    /// The stride to add each time that the wire doubles back.
    reversal: i32,
}

impl Stride {
    fn new(reversal: i32) -> Self {
        Self { total: 0, signs: Point::new(0, 0), reversal }
    }

    #[inline]
    fn then(self, heading: Point) -> Self {
        let sign = |new: i32, old: i32| if new == 0 { old } else { new.signum() };
        Self {
            total: self.total + stride(heading) + self.reversals(heading),
            signs: Point::new(sign(heading.x, self.signs.x), sign(heading.y, self.signs.y)),
            ..self
        }
    }

    #[inline]
    fn reversals(self, heading: Point) -> i32 {
        let count =
            i32::from(heading.x * self.signs.x < 0) + i32::from(heading.y * self.signs.y < 0);
        self.reversal * count
    }
}

/// What the bound stores for one bend stack.
#[derive(Clone, Copy)]
struct StackBound {
    stride: Stride,
    /// The least stride of a winning wire that keeps every bend of this stack.
    needed: i32,
    /// For each slope, the best of the options that give up a bend.
    fallback: [i32; 4],
}

/// What is known of the winning wires.
enum Goals {
    /// Winning wires are known only to pass every lamp, so their reversals cannot be counted.
    Toured(Tours),
    /// All winning wires are listed. This maps each prefix of one to the least stride of a win with
    /// that prefix.
    Listed(FxHashMap<NodeId, i32>),
}

pub(crate) struct WireBound {
    goals: Goals,
    /// Indexed by node id.
    stack_bounds: Vec<StackBound>,
}

impl WireBound {
    pub fn by_tours(board: &Board) -> Self {
        Self { goals: Goals::Toured(Tours::new(board)), stack_bounds: Vec::new() }
    }

    /// `wins` must hold every state that wins.
    pub fn by_list(space: &Space, wins: impl IntoIterator<Item = State>) -> Self {
        let mut needed = FxHashMap::default();
        for win in wins {
            let legs = space.tree.chain(win.node).map(|node| &space.cache.legs[node.leg as usize]);
            // A stride is the same from either end.
            let last = Stride::new(REVERSAL).then(space.cache.last_leg(win.spot).heading());
            let total = legs.fold(last, |stride, leg| stride.then(leg.segment.heading())).total;
            let mut node = win.node;
            while node != NO_NODE && needed.get(&node).is_none_or(|&least| total < least) {
                needed.insert(node, total);
                node = space.tree.node(node).parent;
            }
        }
        Self { goals: Goals::Listed(needed), stack_bounds: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.stack_bounds)
            + match &self.goals {
                Goals::Toured(tours) => tours.bytes(),
                Goals::Listed(needed) => map_bytes(needed),
            }
    }

    /// Returns the bound, which is huge (of the order of [`NEVER`]) if `state` cannot be won.
    #[inline]
    pub fn moves_left(&mut self, space: &mut Space, state: State) -> i32 {
        let stack_bound = self.stack_bound(space, state.node);
        let leg = space.cache.last_leg(state.spot);
        let keeping = stack_bound.needed - stack_bound.stride.then(leg.heading()).total;
        let options = SLOPES.iter().zip(stack_bound.fallback);
        let least = options.map(|(&slope, at)| at - dot(slope, leg.to)).fold(keeping, i32::min);
        (least + 1) / 2
    }

    #[inline]
    fn stack_bound(&mut self, space: &mut Space, node: NodeId) -> StackBound {
        while self.stack_bounds.len() <= node as usize {
            self.add_stack_bound(space);
        }
        self.stack_bounds[node as usize]
    }

    fn add_stack_bound(&mut self, space: &mut Space) {
        let id = self.stack_bounds.len() as NodeId;
        let (cache, node) = (&mut space.cache, space.tree.node(id));
        cache.work += 6;
        let leg = &cache.legs[node.leg as usize];
        let (pivot, heading) = (cache.pivots[leg.pivot as usize].at, leg.segment.heading());
        let reversal = if let Goals::Listed(_) = self.goals { REVERSAL } else { 0 };
        let mut stack_bound =
            StackBound { stride: Stride::new(reversal), needed: 0, fallback: [NEVER; 4] };
        if let Some(&parent) = self.stack_bounds.get(node.parent as usize) {
            stack_bound = StackBound { stride: parent.stride.then(heading), ..parent };
            for (slope, option) in SLOPES.into_iter().zip(&mut stack_bound.fallback) {
                *option -= dot(slope, cache.shift(node.leg));
            }
            // Along an axis either slope is right; the one that faces away from the turn is tighter.
            let side = leg.side.sign() as i32;
            let x = if heading.x == 0 { heading.y * side } else { heading.x };
            let y = if heading.y == 0 { -heading.x * side } else { heading.y };
            let index = usize::from(x > 0) + 2 * usize::from(y > 0);
            let slope = SLOPES[index];
            let on_line = parent.stride.total + stride(heading) + parent.stride.reversals(slope);
            let option = parent.needed - on_line + dot(slope, pivot);
            stack_bound.fallback[index] = stack_bound.fallback[index].min(option);
        }
        if stack_bound.needed < NEVER {
            let needed = match &mut self.goals {
                Goals::Listed(needed) => needed.get(&id).copied(),
                Goals::Toured(tours) => {
                    let tour = tours.rest(cache, pivot, node.touch_bits);
                    let most = cache.puzzle.length.unwrap_or(f64::MAX) + ROUNDING;
                    let fits = node.length.in_cells() + tour.length <= most;
                    fits.then_some(stack_bound.stride.total + tour.stride)
                }
            };
            stack_bound.needed = stack_bound.needed.max(needed.unwrap_or(NEVER));
        }
        self.stack_bounds.push(stack_bound);
    }
}

fn dot(a: Point, b: Point) -> i32 {
    a.x * b.x + a.y * b.y
}
