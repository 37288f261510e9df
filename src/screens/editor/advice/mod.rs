//! The solver's findings about the draft, and what it suggests.

pub(super) mod advisor;
pub(super) mod analysis;
pub(super) mod listed_solution;
pub(super) mod status;
pub(super) mod suggestions;
