//! Search, and what is built on it: proofs, advice for authors, hints and new puzzles.

mod bound;
mod budget;
mod generate;
mod grade;
mod hint;
mod quick_proof;
mod review;
mod search;
mod space;
mod stored;
mod swing_cache;
#[cfg(test)]
mod tests;
mod touches;
mod tree;

pub(crate) use budget::{Budget, GaveUp};
pub(crate) use generate::{Mechanic, Recipe, generate};
pub(crate) use grade::grade;
pub(crate) use hint::{Advice, advise};
pub(crate) use review::{Piece, idle_pieces, tightest_length};
pub(crate) use search::{Census, Ending, census, least_wire, shortest};
pub(crate) use stored::{Flaw, flaw_in_solution};
