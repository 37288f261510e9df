//! The solver's side of the editor: its tools, and what it shows on the board and under it.

use glam::DVec2;

use super::analysis::Analysis;
use super::gallery::Gallery;
use super::suggestions::Suggestions;
use crate::level::{FileKey, Puzzle, moves};
use crate::scene::{Stage, View};
use crate::screens::editor::canvas::board_editor::BoardEditor;
use crate::screens::editor::document::draft::Draft;
use crate::screens::editor::document::fields::Field;
use crate::screens::editor::panels::bars::Status;
use crate::screens::editor::tools::SolverTool;
use crate::screens::host::{Jobs, Study};
use crate::screens::prelude::*;
use crate::solve::Count;
use crate::ui::Key;

/// Seconds for which a tool waits for the best answer before it makes do with what there is.
const PATIENCE: f32 = 0.6;

pub(crate) struct Advisor {
    analysis: Analysis,
    offers: Option<Suggestions>,
    gallery: Gallery,
    /// A tool that is waiting for the solver, and for how many seconds it has.
    pending: Option<(SolverTool, f32)>,
    /// Each search for harder versions gets a new seed.
    searches: u64,
}

impl Advisor {
    pub fn new() -> Self {
        let (analysis, gallery) = (Analysis::default(), Gallery::new());
        Self { analysis, offers: None, gallery, pending: None, searches: 0 }
    }

    /// The draft has changed.
    pub fn restart(&mut self, draft: &Draft, jobs: &mut Jobs) {
        let puzzle = draft.puzzle.as_ref();
        self.analysis = puzzle.map(|puzzle| Analysis::start(puzzle, jobs)).unwrap_or_default();
        self.offers = None;
        self.gallery = Gallery::new();
        self.pending.take_if(|_| puzzle.is_err());
    }

    pub fn ask(&mut self, ask: SolverTool) {
        self.pending = Some((ask, 0.0));
    }

    /// A shortest solution, if one is known and the stored one has a flaw.
    pub fn better_solution(&self) -> Option<String> {
        let Some(Ok(Some(steps))) = &self.analysis.shortest else { return None };
        let is_flawed = self.analysis.solution_holds == Some(false);
        is_flawed.then(|| moves::format_steps(steps.iter().copied()))
    }

    pub fn has_offers(&self) -> bool {
        self.offers.is_some()
    }

    /// Goes back to the draft, and tells whether anything else was on show.
    pub fn dismiss(&mut self) -> bool {
        self.pending = None;
        self.gallery.shown.take().is_some() | self.offers.take().is_some()
    }

    pub fn update(&mut self, seconds: f32, draft: &mut Draft, app: &mut AppState) {
        let Ok(puzzle) = &draft.puzzle else { return };
        app.redraw |= self.analysis.poll(puzzle, &mut app.jobs);
        if let Some(offers) = &mut self.offers {
            let last = |offers: &Suggestions| offers.variations.len().checked_sub(1);
            let follows = offers.kept.is_none() && self.gallery.shown == last(offers);
            let is_new = offers.poll();
            app.redraw |= is_new;
            if follows || is_new && offers.has_ended_with_no_blocker() {
                self.gallery.shown = last(offers);
            }
        }
        if let Some((ask, waited)) = self.pending {
            let is_done = self.try_tool(ask, waited > PATIENCE, draft, &mut app.jobs);
            self.pending = (!is_done).then_some((ask, waited + seconds));
            app.redraw |= is_done;
        }
    }

    /// Tells whether the solver knew enough for `ask` to be dealt with.
    fn try_tool(
        &mut self,
        ask: SolverTool,
        in_haste: bool,
        draft: &mut Draft,
        jobs: &mut Jobs,
    ) -> bool {
        let (Ok(puzzle), analysis) = (draft.puzzle.clone(), &self.analysis) else { return true };
        let place = self.solution_shown().unwrap_or(0);
        let leanest = analysis.solutions.iter().map(|listed| listed.length).reduce(f64::min);
        let set_length = |draft: &mut Draft, length: f64| {
            draft.remark = Field::Key(FileKey::Length).set(draft, &length.to_string()).err();
        };
        match (ask, analysis.solutions.get(place)) {
            (SolverTool::Accept, _) => {
                let offers = self.offers.as_ref().zip(self.gallery.shown);
                offers
                    .into_iter()
                    .for_each(|(offers, shown)| draft.adopt(&offers.variations[shown].0));
            }
            (SolverTool::Next, _) if self.offers.is_some() => {
                self.gallery.show_next(self.card_count())
            }
            (SolverTool::Harder, _) => {
                self.dismiss();
                self.searches += 1;
                self.offers = Some(Suggestions::start(Study::Harder(self.searches), &puzzle, jobs));
            }
            (SolverTool::Tighten, _) if let Some(Some(least)) = analysis.least => {
                set_length(draft, least)
            }
            (SolverTool::Tighten, _) if let Some(length) = leanest.filter(|_| in_haste) => {
                set_length(draft, length);
                draft
                    .remark
                    .get_or_insert("That fits the solutions found so far; less may do.".into());
            }
            (SolverTool::Tighten, _) if analysis.least.is_none() || leanest.is_some() => {
                return false;
            }
            (SolverTool::Store, _) if let Some(Ok(Some(steps))) = &analysis.shortest => {
                let moves = moves::format_steps(steps.iter().copied());
                draft.edit(|document| document.set(FileKey::Solution, moves.into()));
            }
            _ if analysis.awaits_solution() => return false,
            (SolverTool::Next, Some(_)) => self.gallery.show_next(self.card_count()),
            (SolverTool::Keep, Some(_)) if analysis.count == Some(Count::Exactly(1)) => {
                draft.remark = Some("It is the only solution already.".into())
            }
            (SolverTool::Keep, Some(listed)) => {
                self.offers = Some(Suggestions::to_keep(place, &listed.steps, &puzzle, jobs));
                self.gallery.shown = None;
            }
            _ => draft.remark = Some("The solver has no solution to work from.".into()),
        }
        true
    }

    /// Tells whether `input` was used up.
    pub fn input(&mut self, input: &Input, canvas: &mut BoardEditor, draft: &mut Draft) -> bool {
        if let Some(card) = self.gallery.cards.clicked(input) {
            self.gallery.shown = (self.gallery.shown != Some(card)).then_some(card);
            return true;
        }
        let chosen = match input {
            Input::Click(_, at) => canvas.cell_at(*at),
            Input::Press(press) if matches!(press.key, Key::Space | Key::Enter) => {
                Some(canvas.cursor)
            }
            Input::Press(_) if self.offers.is_none() => None,
            _ => return false,
        };
        match (&self.offers, chosen, self.gallery.shown.take()) {
            (Some(offers), Some(cell), None) => offers.take_blocker(cell, canvas.brush, draft),
            (Some(_), ..) => {}
            // The marks are on their way, and this was meant for one of them.
            (None, Some(_), _) if matches!(self.pending, Some((SolverTool::Keep, _))) => {}
            (None, ..) => return false,
        }
        true
    }

    pub fn shows_variation(&self) -> bool {
        self.offers.is_some() && self.gallery.shown.is_some()
    }

    /// Takes the bottom of `area`, and returns where it starts.
    pub fn layout(&mut self, area: Rect) -> f32 {
        self.gallery.layout(area, self.card_count())
    }

    pub fn hide(&mut self) {
        self.gallery.hide();
    }

    /// What the large board shows, if not the draft.
    pub fn stage<'a>(&'a self, puzzle: &'a Puzzle) -> Option<Stage<'a>> {
        let kept = self.solution_shown().map(|place| self.analysis.solutions[place].ending(puzzle));
        self.gallery.shown.map(|shown| self.card(shown, puzzle).0).or(kept)
    }

    pub fn draw_marks(&self, frame: &mut Frame, view: &View, canvas: &BoardEditor) {
        if self.shows_variation() {
            return;
        }
        self.offers.iter().for_each(|offers| offers.draw_blockers(frame, view, canvas.brush));
        let palette = frame.palette;
        let mut pen = view.pen(frame.scene.top(), DVec2::ZERO);
        let middle = |cell: &crate::grid::Cell| cell.centre().in_cells().as_vec2();
        for at in self.analysis.culprits.iter().map(middle) {
            pen.glow(at, 0.9, palette.danger.alpha(0.45));
            pen.ring(at, 0.6, 0.08, palette.danger);
        }
        let shown = self.gallery.shown.map(|shown| &self.analysis.solutions[shown]);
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

    pub fn draw_gallery(&self, frame: &mut Frame, puzzle: &Puzzle) {
        self.gallery.draw(frame, puzzle.board.extent, |index| self.card(index, puzzle));
    }

    pub fn status(&self, puzzle: &Puzzle) -> Status {
        match (&self.offers, self.gallery.shown) {
            (Some(offers), shown) => offers.status(shown),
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

    /// Its place in the list.
    fn solution_shown(&self) -> Option<usize> {
        match &self.offers {
            Some(offers) => offers.kept.as_ref().map(|kept| kept.0),
            None => self.gallery.shown,
        }
    }

    fn card_count(&self) -> usize {
        self.offers.as_ref().map_or(self.analysis.solutions.len(), |offers| offers.variations.len())
    }

    fn card<'a>(&'a self, index: usize, puzzle: &'a Puzzle) -> (Stage<'a>, String) {
        if let Some((other, caption)) = self.offers.as_ref().map(|offers| &offers.variations[index])
        {
            return (
                Stage::of_board(&other.board, other.mode, other.theme),
                font::capitalised(caption),
            );
        }
        let listed = &self.analysis.solutions[index];
        let caption = match listed.is_reordered {
            true => format!("{}, reordered", listed.number),
            false => format!("{} · {} moves", listed.number, listed.steps.len()),
        };
        (listed.ending(puzzle), caption)
    }
}
