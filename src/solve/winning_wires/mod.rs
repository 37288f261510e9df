//! Finding wins without a search by moves: build every taut wire that would win, then check that
//! the robot can lay each one.

pub(crate) mod leg_graph;
pub(crate) mod visibility;
pub(crate) mod way_back;
pub(crate) mod wins;
pub(crate) mod wire_list;
pub(crate) mod wire_needed;
