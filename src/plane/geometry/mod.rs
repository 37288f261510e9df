//! Exact geometry that knows nothing of wires: convex regions, fractions and a spatial index.

pub(crate) mod area;
pub(crate) mod fraction;
pub(crate) mod quadtree;
