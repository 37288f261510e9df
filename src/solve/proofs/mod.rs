//! Proofs about a whole puzzle: that it has no solution and why, that it has infinitely many, and
//! which ideas it needs.

pub(crate) mod infinite_solutions;
pub(crate) mod needs;
pub(crate) mod reach;
pub(crate) mod untouched;
pub(crate) mod why_not;
