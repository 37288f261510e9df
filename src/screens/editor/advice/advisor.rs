//! The solver's side of the editor: its tools, and what it shows on the board and under it.

use glam::DVec2;

use super::analysis::Analysis;
use super::status::Status;
use super::suggestions::Suggestions;
use crate::level::{FileKey, Puzzle, moves};
use crate::scene::{Ambience, Border, Stage, View};
use crate::screens::editor::canvas::board_editor::BoardEditor;
use crate::screens::editor::document::draft::Draft;
use crate::screens::editor::document::fields::Field;
use crate::screens::editor::tools::{Item, SolverTool};
use crate::screens::host::{Jobs, Study};
use crate::screens::prelude::*;
use crate::solve::Count;
use crate::ui::Key;

/// Seconds for which a tool waits for the best answer before it makes do with what there is.
const PATIENCE: f32 = 0.6;

#[derive(Default)]
pub(crate) struct Advisor {
    analysis: Analysis,
    suggestions: Option<Suggestions>,
    /// The card of the gallery that is on the large board.
    shown: Option<usize>,
    /// A tool that is waiting for the solver, and for how many seconds it has.
    pending: Option<(SolverTool, f32)>,
    /// Each search for harder versions gets a new seed.
    searches: u64,
}

impl Advisor {
    /// Starts the analysis again, after the draft has changed.
    pub fn restart(&mut self, draft: &Draft, jobs: &mut Jobs) {
        let puzzle = draft.puzzle.as_ref();
        self.analysis = puzzle.map(|puzzle| Analysis::start(puzzle, jobs)).unwrap_or_default();
        self.suggestions = None;
        self.shown = None;
        self.pending.take_if(|_| puzzle.is_err());
    }

    pub fn ask(&mut self, tool: SolverTool) {
        self.pending = Some((tool, 0.0));
    }

    /// The moves of the solver's win, which for a wire puzzle is a shortest one.
    fn found_solution(&self) -> Option<String> {
        match &self.analysis.shortest {
            Some(Ok(Some(steps))) => Some(moves::format_steps(steps.iter().copied())),
            _ => self.analysis.rope_win.clone(),
        }
    }

    /// The solver's win, if one is known and the stored one has a flaw.
    pub fn better_solution(&self) -> Option<String> {
        self.found_solution().filter(|_| self.analysis.solution_holds == Some(false))
    }

    /// The moves of a win that does without an intended idea.
    pub fn dodge(&self) -> Option<String> {
        self.analysis.dodge.as_ref().map(|(_, steps)| moves::format_steps(steps.iter().copied()))
    }

    pub fn has_suggestions(&self) -> bool {
        self.suggestions.is_some()
    }

    /// Goes back to the draft, and tells whether anything else was on show.
    pub fn dismiss(&mut self) -> bool {
        self.pending = None;
        self.shown.take().is_some() | self.suggestions.take().is_some()
    }

    pub fn update(&mut self, seconds: f32, draft: &mut Draft, app: &mut AppState) {
        let Ok(puzzle) = &draft.puzzle else { return };
        app.redraw |= self.analysis.poll(puzzle, &mut app.jobs);
        if let Some(suggestions) = &mut self.suggestions {
            let last = |suggestions: &Suggestions| suggestions.variations.len().checked_sub(1);
            let follows = suggestions.kept.is_none() && self.shown == last(suggestions);
            let is_new = suggestions.poll();
            app.redraw |= is_new;
            if follows || is_new && suggestions.has_ended_with_no_blocker() {
                self.shown = last(suggestions);
            }
        }
        if let Some((tool, waited)) = self.pending {
            let is_done = self.try_tool(tool, waited > PATIENCE, draft, &mut app.jobs);
            self.pending = (!is_done).then_some((tool, waited + seconds));
            app.redraw |= is_done;
        }
    }

    /// Tells whether the solver knew enough for `tool` to be dealt with.
    fn try_tool(
        &mut self,
        tool: SolverTool,
        has_waited_enough: bool,
        draft: &mut Draft,
        jobs: &mut Jobs,
    ) -> bool {
        let (Ok(puzzle), analysis) = (draft.puzzle.clone(), &self.analysis) else { return true };
        let place = self.solution_shown().unwrap_or(0);
        let least_listed = analysis.solutions.iter().map(|listed| listed.length).reduce(f64::min);
        let set_length = |draft: &mut Draft, length: f64| {
            draft.remark = Field::Key(FileKey::Length).set(draft, &length.to_string()).err();
        };
        match (tool, analysis.solutions.get(place)) {
            (SolverTool::Accept, _) => {
                if let (Some(suggestions), Some(shown)) = (&self.suggestions, self.shown) {
                    draft.adopt(&suggestions.variations[shown].0);
                }
            }
            (SolverTool::Next, _) if self.suggestions.is_some() => self.show_next(),
            (SolverTool::Harder, _) => {
                self.dismiss();
                self.searches += 1;
                self.suggestions =
                    Some(Suggestions::start(Study::Harder(self.searches), &puzzle, jobs));
            }
            (SolverTool::Tighten, _) if let Some(Some(least)) = analysis.least => {
                set_length(draft, least)
            }
            (SolverTool::Tighten, _)
                if let Some(length) = least_listed.filter(|_| has_waited_enough) =>
            {
                set_length(draft, length);
                draft
                    .remark
                    .get_or_insert("That fits the solutions found so far; less may do.".into());
            }
            (SolverTool::Tighten, _) if analysis.least.is_none() || least_listed.is_some() => {
                return false;
            }
            (SolverTool::Store, _) if let Some(moves) = self.found_solution() => {
                draft.edit(|document| document.set(FileKey::Solution, moves.into()));
            }
            (SolverTool::Store, _) if analysis.solution_holds == Some(true) => {
                draft.remark = Some("Win a playtest to store another solution.".into())
            }
            _ if analysis.awaits_solution() => return false,
            (SolverTool::Next, Some(_)) => self.show_next(),
            (SolverTool::Keep, Some(_)) if analysis.count == Some(Count::Exactly(1)) => {
                draft.remark = Some("It is the only solution already.".into())
            }
            (SolverTool::Keep, Some(listed)) => {
                self.suggestions = Some(Suggestions::to_keep(place, &listed.steps, &puzzle, jobs));
                self.shown = None;
            }
            _ => draft.remark = Some("The solver has no solution to work from.".into()),
        }
        true
    }

    /// Tells whether `input` was used up.
    pub fn input(&mut self, input: &Input, canvas: &mut BoardEditor, draft: &mut Draft) -> bool {
        let chosen = match input {
            Input::Click(_, at) => canvas.cell_at(*at),
            Input::Press(press) if matches!(press.key, Key::Space | Key::Enter) => {
                Some(canvas.cursor)
            }
            Input::Press(_) if self.suggestions.is_none() => None,
            _ => return false,
        };
        match (&self.suggestions, chosen, self.shown.take()) {
            (Some(suggestions), Some(cell), None) => {
                suggestions.take_blocker(cell, canvas.brush, draft)
            }
            (Some(_), ..) => {}
            // The marks are still being found. This click was meant for one, so it must not paint.
            (None, Some(_), _) if matches!(self.pending, Some((SolverTool::Keep, _))) => {}
            (None, ..) => return false,
        }
        true
    }

    pub fn shows_variation(&self) -> bool {
        self.suggestions.is_some() && self.shown.is_some()
    }

    /// Puts a card on the large board, or takes it off again.
    pub fn show(&mut self, card: usize) {
        self.shown = (self.shown != Some(card)).then_some(card);
    }

    /// Shows the next card, or the draft again after the last.
    fn show_next(&mut self) {
        self.shown =
            Some(self.shown.map_or(0, |it| it + 1)).filter(|&next| next < self.card_count());
    }

    /// What the large board shows, if not the draft.
    pub fn stage<'a>(&'a self, puzzle: &'a Puzzle) -> Option<Stage<'a>> {
        let kept = self.solution_shown().map(|place| self.analysis.solutions[place].ending(puzzle));
        self.shown.map(|shown| self.card_stage(shown, puzzle)).or(kept)
    }

    pub fn draw_marks(&self, frame: &mut Frame, view: &View, canvas: &BoardEditor) {
        if self.shows_variation() {
            return;
        }
        self.suggestions
            .iter()
            .for_each(|suggestions| suggestions.draw_blockers(frame, view, canvas.brush));
        let palette = frame.palette;
        let mut pen = view.pen(frame.scene.top(), DVec2::ZERO);
        let middle = |cell: &crate::grid::Cell| cell.centre().in_cells().as_vec2();
        for at in self.analysis.culprits.iter().map(middle) {
            pen.glow(at, 0.9, palette.danger.alpha(0.45));
            pen.ring(at, 0.6, 0.08, palette.danger);
        }
        let shown = self.shown.map(|shown| &self.analysis.solutions[shown]);
        for (number, stretch) in (1..).zip(shown.iter().flat_map(|listed| &listed.pushes)) {
            let path: Vec<_> = stretch.iter().map(middle).collect();
            let (end, way) = (path[path.len() - 1], path[path.len() - 1] - path[path.len() - 2]);
            pen.line(path.iter().copied(), 0.06, palette.eyes);
            pen.arrowhead(end + way * 0.08, way * 0.28, palette.eyes);
            let badge = path[0].lerp(path[1], 0.35);
            pen.disc(badge, 0.2, palette.eyes);
            pen.text(&number.to_string(), badge, 0.28, palette.background).bold();
        }
    }

    /// The strip of small boards. It keeps its height while empty, so that the board does not jump.
    pub fn gallery(&self, app: &AppState) -> Node<Item> {
        let cards = (0..self.card_count()).map(|index| {
            let (words, is_shown) = (self.card_caption(index), self.shown == Some(index));
            let parts = [
                space().canvas(Item::Thumbnail(index)),
                text(&words, 12.0).centred().most_lines(1),
            ];
            let card = column(parts).padding(6.0, 4.0).at_least(108.0, 0.0).on(Surface::Card);
            card.control(Role::Choice(is_shown), &words, Item::Card(index)).wants_view(is_shown)
        });
        let empty = (self.card_count() == 0)
            .then(|| caption("What the solver finds appears here.").centred().grow_from(0.0));
        row(cards)
            .and(empty)
            .gap(8.0)
            .padding(0.0, 6.0)
            .scrolling()
            .at_least(0.0, 80.0 + 16.0 * app.viewport.text_scale)
    }

    pub fn paint_card(&self, index: usize, puzzle: &Puzzle, frame: &mut Frame) {
        let view = View::fitting(puzzle.board.extent, Border::TIGHT, frame.canvas);
        // At a smaller scale the board cannot be read, and is slow to draw.
        if view.scale >= 2.0 {
            self.card_stage(index, puzzle).draw(
                &mut frame.scene,
                &view,
                frame.palette,
                Ambience::default(),
            );
        }
    }

    pub fn status(&self, puzzle: &Puzzle) -> Status {
        match (&self.suggestions, self.shown) {
            (Some(suggestions), shown) => suggestions.status(shown),
            (None, None) => self.analysis.status(puzzle),
            (None, Some(shown)) => {
                let (listed, all) = (&self.analysis.solutions[shown], self.analysis.listed());
                let order = if listed.is_reordered { ", by another order of pushes" } else { "" };
                let (number, moves) = (listed.number, listed.steps.len());
                let headline = format!("Solution {number} of {all}{order} · {moves} moves");
                Status::good(&headline, "Keep this one finds what would kill the others.")
            }
        }
    }

    /// The index of the solution that is on the large board, or that is being kept.
    fn solution_shown(&self) -> Option<usize> {
        match &self.suggestions {
            Some(suggestions) => suggestions.kept.as_ref().map(|kept| kept.0),
            None => self.shown,
        }
    }

    fn card_count(&self) -> usize {
        self.suggestions
            .as_ref()
            .map_or(self.analysis.solutions.len(), |suggestions| suggestions.variations.len())
    }

    fn card_stage<'a>(&'a self, index: usize, puzzle: &'a Puzzle) -> Stage<'a> {
        match self.suggestions.as_ref().map(|suggestions| &suggestions.variations[index].0) {
            Some(other) => Stage::of_start(other),
            None => self.analysis.solutions[index].ending(puzzle),
        }
    }

    fn card_caption(&self, index: usize) -> String {
        match (&self.suggestions, self.analysis.solutions.get(index)) {
            (Some(suggestions), _) => font::capitalised(&suggestions.variations[index].1),
            (_, Some(listed)) if listed.is_reordered => format!("{}, reordered", listed.number),
            (_, listed) => listed
                .map(|it| format!("{} · {} moves", it.number, it.steps.len()))
                .unwrap_or_default(),
        }
    }
}
