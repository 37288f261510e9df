//! Lower bounds on the moves that are left: the heuristics for A*.

pub(crate) mod bound;
pub(crate) mod crossings;
pub(crate) mod distances;
pub(crate) mod floor_bound;
pub(crate) mod push_table;
pub(crate) mod shadow;
pub(crate) mod tour;
pub(crate) mod wire_bound;
pub(crate) mod wire_routes;
