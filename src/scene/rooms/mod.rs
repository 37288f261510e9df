//! Drawing the scenery that `assets/` describes: each room, and the house.

pub(crate) mod drawing;
pub(crate) mod house;
pub(crate) mod room;
