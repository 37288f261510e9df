//! What each button of the toolbar does.

use super::Editor;
use super::analysis::Analysis;
use super::fields::Field;
use super::saving::{Question, Then};
use crate::app::screens::Play;
use crate::app::screens::prelude::*;
use crate::level::{Key, Mode, Puzzle, moves};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    Test,
    Save,
    Undo,
    Redo,
    Tighten,
    Store,
    NextSolution,
    Close,
}

impl Editor {
    pub(super) fn use_tool(&mut self, tool: Tool, shared: &mut Shared) -> Go {
        match (tool, &self.draft.puzzle) {
            (Tool::Save, _) => return self.save(Then::Stay, shared),
            (Tool::Close, _) => {
                return if self.is_dirty() {
                    self.ask(Question::Unsaved(Then::Close))
                } else {
                    Go::BACK
                };
            }
            (Tool::Undo, _) => self.draft.undo(),
            (Tool::Redo, _) => self.draft.redo(),
            (_, Err(_)) => shared.sounds.push(Sound::Refuse),
            (Tool::Test, Ok(puzzle)) => {
                let title =
                    if puzzle.title.is_empty() { self.file.name() } else { puzzle.title.clone() };
                return Go::open(Play::playtest(&Puzzle { title, ..puzzle.clone() }));
            }
            (Tool::Store, Ok(puzzle)) if puzzle.mode == Mode::Rope => match self.played.clone() {
                Some(moves) => {
                    self.draft.edit(|document| document.set(Key::Solution, moves.into()))
                }
                None => {
                    self.remark =
                        Some("Win a playtest first; that play becomes the solution.".into())
                }
            },
            (_, Ok(puzzle)) if puzzle.mode == Mode::Rope => {
                self.remark = Some("The solver is for wire puzzles.".into())
            }
            _ => self.pending = Some(tool),
        }
        Go::Stay
    }

    /// Uses the waiting tool once the solver has its answer, and tells whether it has.
    pub(super) fn use_solver(&mut self, tool: Tool) -> bool {
        let Analysis { shortest, least, census, .. } = &self.analysis;
        match (tool, shortest, least) {
            (Tool::Tighten, _, None) | (_, None, _) => return false,
            (Tool::Tighten, _, Some(Some(length))) => {
                drop(Field::Key(Key::Length).set(&mut self.draft, &length.to_string()))
            }
            (Tool::Store, Some(Ok(Some(steps))), _) => {
                let moves = moves::format_steps(steps.iter().copied());
                self.draft.edit(|document| document.set(Key::Solution, moves.into()));
            }
            (Tool::NextSolution, Some(Ok(Some(_))), _) if census.is_none() => return false,
            (Tool::NextSolution, ..) if !self.analysis.endings().is_empty() => {
                let next = self.shown_solution.map_or(0, |shown| shown + 1);
                self.shown_solution = (next < self.analysis.endings().len()).then_some(next);
            }
            _ => self.remark = Some("The solver has no solution to work from.".into()),
        }
        true
    }
}
