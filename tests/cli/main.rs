#![cfg(feature = "cli")]
//! The commands that need no window, run as a user runs them.

mod check;
mod desk;
mod generate;
mod library;
mod manual;
mod output;
mod refine;
mod render;
mod schema;
mod share;
mod solve;
mod trace;
mod usage;
mod winch;
