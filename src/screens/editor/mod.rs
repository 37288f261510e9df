//! The puzzle editor: tools above, brushes left, the file's keys right and the solver's findings below.

mod advisor;
mod analysis;
mod bars;
mod brushes;
mod canvas;
mod clipboard;
mod draft;
mod drawer;
mod fields;
mod file;
mod gallery;
mod gesture;
mod guides;
mod listed;
mod offers;
mod panel;
mod region;
mod saving;
mod screen;
#[cfg(test)]
mod tests;
mod toolbar;
mod tools;

pub(super) use screen::Editor;
