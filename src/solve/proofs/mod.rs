//! Proofs that a puzzle has no solution, or infinitely many, which no finite search could show.

pub(crate) mod infinite_solutions;
pub(crate) mod needs;
pub(crate) mod reach;
pub(crate) mod untouched;
pub(crate) mod why_not;
