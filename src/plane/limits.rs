//! Limits on the size of a world.

/// No corner or end may lie farther than this from zero, in x or in y.
// A difference then fits in 30 bits, a cross product in 61, and a comparison of two `Fraction`s
// in 122.
pub const MAX_COORDINATE: i32 = 1 << 28;

/// The most points that one obstacle may be given.
pub const MAX_CORNERS: usize = 1_000_000;

/// The most bends that one wire may have. An obstacle led round others in a figure of eight
/// multiplies them each time round, and would otherwise fill the memory.
pub const MAX_BENDS: usize = 4_000_000;
