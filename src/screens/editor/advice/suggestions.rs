//! Changes that the solver offers: ways to keep one solution, or harder versions.

use super::status::Status;
use crate::authoring::PuzzleEdit;
use crate::grid::{Cell, Step};
use crate::level::{Puzzle, Tile, moves};
use crate::scene::{View, draw_tile};
use crate::screens::editor::document::draft::Draft;
use crate::screens::host::{Finding, Job, Jobs, Study, Task};
use crate::screens::prelude::*;

pub(crate) struct Suggestions {
    job: Option<Job>,
    /// The index and the moves of the solution to keep. It is `None` in a search for harder
    /// versions.
    pub kept: Option<(usize, Vec<Step>)>,
    blockers: Vec<(Cell, Tile)>,
    pub variations: Vec<(Puzzle, String)>,
}

impl Suggestions {
    pub fn to_keep(place: usize, steps: &[Step], puzzle: &Puzzle, jobs: &mut Jobs) -> Self {
        let suggestions = Self::start(Study::Keep(steps.into()), puzzle, jobs);
        Self { kept: Some((place, steps.into())), ..suggestions }
    }

    pub fn start(study: Study, puzzle: &Puzzle, jobs: &mut Jobs) -> Self {
        let job = Some(jobs.start(Task::Study(study, puzzle.clone().into())));
        Self { job, kept: None, blockers: Vec::new(), variations: Vec::new() }
    }

    /// Tells whether anything new is known.
    pub fn poll(&mut self) -> bool {
        let findings = Job::findings(&mut self.job);
        let is_new = !findings.is_empty();
        for finding in findings {
            match finding {
                Finding::BlockingPiece(cell, tile) => self.blockers.push((cell, tile)),
                Finding::Variation(puzzle, caption) => self.variations.push((*puzzle.0, caption)),
                _ => {}
            }
        }
        is_new
    }

    pub fn has_ended_with_no_blocker(&self) -> bool {
        self.kept.is_some() && self.job.is_none() && self.blockers.is_empty()
    }

    /// The piece to offer at `cell`. The author's brush is preferred, if it is one that works.
    fn blocker_at(&self, cell: Cell, brush: Tile) -> Option<Tile> {
        let tiles =
            self.blockers.iter().filter(|blocker| blocker.0 == cell).map(|blocker| blocker.1);
        tiles.min_by_key(|&tile| tile != brush)
    }

    /// Puts down the piece that is offered at `cell`, if one is, and stores the kept solution.
    pub fn take_blocker(&self, cell: Cell, brush: Tile, draft: &mut Draft) {
        if let (Some(tile), Some((_, steps)), Ok(puzzle)) =
            (self.blocker_at(cell, brush), &self.kept, &draft.puzzle)
        {
            let solution = Some(moves::format_steps(steps.iter().copied()));
            draft.adopt(&Puzzle { solution, ..PuzzleEdit::Tile(cell, tile).applied_to(puzzle) });
        }
    }

    pub fn draw_blockers(&self, frame: &mut Frame, view: &View, brush: Tile) {
        let palette = frame.palette;
        for &(cell, tile) in &self.blockers {
            if self.blocker_at(cell, brush) == Some(tile) {
                let mut pen = view.pen(frame.scene.top(), cell.corner().in_cells());
                let square = Rect::new(0.08, 0.08, 0.84, 0.84);
                pen.rounded(square, 0.16, palette.good.alpha(0.2));
                pen.frame(square, 0.16, 0.05, palette.good);
                draw_tile(pen.inner(Vec2::splat(0.25), 0.5), tile, false, palette);
            }
        }
    }

    pub fn status(&self, shown: Option<usize>) -> Status {
        let more = if self.job.is_some() { " · looking for more…" } else { "" };
        if let Some((_, caption)) = shown.map(|shown| &self.variations[shown]) {
            let headline = format!("{}{more}", font::capitalised(caption));
            return Status::good(
                &headline,
                "It has one solution. Once accepted, it can be undone.",
            );
        }
        let is_empty = self.variations.is_empty();
        match (self.kept.is_some(), self.job.is_some()) {
            _ if !self.blockers.is_empty() => Status::good(
                &format!("One piece would kill the other solutions{more}"),
                "Choose a marked cell. It gets your brush if that would do.",
            ),
            _ if !is_empty => Status::good(&format!("Choose a version below{more}"), ""),
            (true, true) => Status::good("Looking for what would kill the others…", ""),
            (false, true) => Status::good("Moving the pieces about…", ""),
            (true, false) => {
                Status::bad("No way was found to keep only that one", "Try another solution.")
            }
            (false, false) => Status::bad(
                "No harder version was found",
                "Try again, or give it more pieces to work with.",
            ),
        }
    }
}
