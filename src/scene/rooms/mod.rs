//! The room round a puzzle: its floor, walls, furniture and water, and a rope level's landscape.

pub(crate) mod dressing;
pub(crate) mod furniture;
pub(crate) mod landscape;
pub(crate) mod room;
pub(crate) mod terrain;
pub(crate) mod walls;
pub(crate) mod water;
