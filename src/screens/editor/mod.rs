//! The puzzle editor: tools above, brushes left, the file's keys right and the solver's findings below.

mod advice;
mod canvas;
mod document;
mod panels;
mod screen;
#[cfg(test)]
mod tests;

mod tools;
mod view;

pub(super) use screen::Editor;
