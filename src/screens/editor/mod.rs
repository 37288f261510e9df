//! The puzzle editor: tools above, brushes left, the file's keys right and the solver's verdict below.

mod analysis;
mod bars;
mod brushes;
mod canvas;
mod draft;
mod fields;
mod file;
mod panel;
mod saving;
mod screen;
#[cfg(test)]
mod tests;

pub(super) use screen::Editor;
