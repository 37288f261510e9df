//! The solver: it finds shortest solutions, counts and lists solutions, and proves that there are
//! none. For a rope level, `rope` looks for any win.
//!
//! `solver` is the public interface, and `budget` limits every search. Start reading at
//! `state/space`, which defines a state and a move, and then `search/par`.

pub(crate) mod bounds;
pub(crate) mod budget;
mod ideas;
pub(crate) mod proofs;
mod rope;
pub(crate) mod search;
mod solver;
pub(crate) mod state;
mod stored;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod winning_wires;

pub use budget::Limit;
pub(crate) use budget::{Budget, GaveUp};
pub(crate) use proofs::needs::{dodge, needs};
pub(crate) use proofs::why_not::{WhyNot, why_not};
pub(crate) use rope::find_rope_win;
pub use search::count::Count;
pub(crate) use search::count::{Wanted, count_solutions};
pub(crate) use search::hint::{Advice, advise};
pub(crate) use search::least_wire::{least_wire, tightest_length};
pub use search::list::Solution;
pub(crate) use search::list::list_solutions;
pub(crate) use search::par::shortest;
pub use solver::{SolveError, Solver};
#[cfg(any(feature = "cli", feature = "screens"))]
pub(crate) use stored::fit_to_send;
pub(crate) use stored::{Flaw, flaw_in_solution, without_false_solution};
