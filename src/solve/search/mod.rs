//! The searches that answer questions about a puzzle: par, the number of solutions, a list of them,
//! the least wire, and hints.

pub(crate) mod a_star;
pub(crate) mod count;
mod detours;
pub(crate) mod hand_overs;
pub(crate) mod hint;
pub(crate) mod least_wire;
pub(crate) mod list;
pub(crate) mod par;
