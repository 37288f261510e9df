//! Tools for a puzzle's author, built on the solver: grading, reviewing, refining and generating.

mod generate;
pub(crate) mod grade;
mod harder;
mod push_order;
mod review;
mod rng;
mod shuffle;
#[cfg(test)]
mod tests;
mod unique;

pub(crate) use generate::{Mechanic, Outline, Recipe, generate};
pub(crate) use grade::grade;
pub(crate) use harder::{Variation, effort_budget, harder};
pub(crate) use push_order::other_push_order;
pub(crate) use review::{Simplification, idle_pieces};
pub(crate) use unique::{Keep, NoEdits, PuzzleEdit, lone_edits, make_unique};
