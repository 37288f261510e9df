//! A grid puzzle game on an exact wire: a robot drags a taut wire from its charger round pillars.
//!
//! With `default-features = false` this is the rules and the solver, with no window, sound or
//! system package. A snapshot test of a wire's point list takes three lines:
//!
//! ```
//! let mut game = tautline::Game::new(&"map = ['.....', 'C@.O.']".parse()?)?;
//! game.walk("URRRD")?;
//! insta::assert_snapshot!(game.wire(), @"
//! 1 1.5
//! 3 1 cw
//! 4 1 cw
//! 4.5 1.5
//! ");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Read a puzzle, or a folder of them | [`Puzzle`], [`Collection`] |
//! | Play, and snapshot the end or every step | [`Game`], [`Trace`], [`RopeGame`] |
//! | Solve, count and list | [`Solver`] |
//! | Draw a state | `Picture`, with the feature `pictures` |

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The inner modules also serve the two hosts, so only a build of both can tell what is unused.
#![cfg_attr(not(all(feature = "game", feature = "web")), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod atomic;
mod authoring;
#[cfg(feature = "screens")]
mod campaign;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "game")]
mod desktop;
#[cfg(feature = "pictures")]
mod export;
mod grid;
mod level;
#[cfg(feature = "pictures")]
mod picture;
pub mod plane;
mod rope;
mod rules;
#[cfg(feature = "screens")]
mod save;
#[cfg(feature = "pictures")]
mod scene;
#[cfg(feature = "screens")]
mod screens;
mod solve;
#[cfg(feature = "screens")]
mod sound;
#[cfg(feature = "screens")]
mod ui;
#[cfg(feature = "web")]
mod web;
mod wire;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_program;
pub use grid::{Cell, Direction, Mover, Side};
pub use level::{Chapter, Collection, Colour, Dye, Idea, Tile};
pub use level::{Mode, MovesError, Problem, Puzzle, PuzzleError};
#[cfg(feature = "pictures")]
pub use picture::Picture;
pub use rules::{Event, Game, Refusal, Refused, RopeGame, RopeNode};
pub use rules::{Keys, RopeEvent, Trace, TraceStep, WalkError};
pub use solve::{Count, Limit, Solution, SolveError, Solver};
pub use wire::{Wire, WirePoint};

/// Runs the examples in the manual.
#[cfg(all(doctest, feature = "pictures"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/plane.md")]
struct PlanePage;
