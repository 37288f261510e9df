//! Art as data: the small language that the drawings in `assets/` are written in.
//! `assets/props.toml` describes it.

mod drawing;
mod ink;

pub(crate) use drawing::Drawing;
pub(crate) use ink::Look;
