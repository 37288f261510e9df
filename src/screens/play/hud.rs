//! The title and figures above the board, and the message below it.

use itertools::Itertools;

use super::figures::{self, Figure};
use super::session::{Session, Tone};
use super::source::Source;
use crate::level::{Problem, Puzzle, PuzzleError};
use crate::screens::prelude::*;

const NO_CROSSING: &str = "No crossing";

/// What the display is of.
pub(super) struct Status<'a> {
    pub source: Source,
    pub puzzle: &'a Puzzle,
    pub session: &'a dyn Session,
}

pub(super) struct Hud {
    figures: Vec<Figure>,
    title: String,
    caption: String,
    /// Where the sign of [`NO_CROSSING`] is, if the level has that rule.
    rule: Option<Rect>,
    message: (String, Tone),
    /// The line that a room opens with, until the first move.
    story: Option<&'static str>,
}

impl Hud {
    pub fn new() -> Self {
        Self {
            figures: Vec::new(),
            title: String::new(),
            caption: String::new(),
            rule: None,
            message: (String::new(), Tone::Plain),
            story: None,
        }
    }

    pub fn layout(&mut self, viewport: Viewport, status: &Status<'_>, app: &AppState) {
        let Status { source, puzzle, session, .. } = *status;
        let readout = session.readout(app);
        let width = (viewport.size.x - 2.0 * viewport.margin()) / scale(viewport);
        self.figures =
            figures::lay_out(width, puzzle, session.move_count(), session.is_solved(), &readout);
        let room = self.rows(viewport).0.last().map_or(0.0, |figure| figure.left) - 10.0;
        self.title = font::fit(&puzzle.title, 23.0, true, room);

        let rule_width = if puzzle.crossing { 0.0 } else { font::width(NO_CROSSING, 12.0, true) };
        let [heading, place] = source.caption(app);
        // The chapter that teaches the rule has its name, which need not be said twice.
        let heading = heading.filter(|heading| puzzle.crossing || heading != NO_CROSSING);
        let author = (!puzzle.author.is_empty()).then(|| format!("by {}", puzzle.author));
        let caption = [heading, place, author].into_iter().flatten().join(" · ");
        self.caption = font::fit(&caption, 13.0, false, room - rule_width - 28.0);
        let indent = if self.caption.is_empty() {
            0.0
        } else {
            font::width(&self.caption, 13.0, false) + 10.0
        };
        self.rule = (!puzzle.crossing).then(|| Rect::new(indent, 13.0, rule_width + 16.0, 20.0));

        self.story = source.opening(app).filter(|_| session.move_count() == 0);
        let has_ended = source.plays_itself() && session.is_solved();
        let ended = has_ended.then(|| ("That is the whole of it.".to_owned(), Tone::Hint));
        self.message = ended.or(readout.message).unwrap_or((puzzle.note.clone(), Tone::Plain));
    }

    /// The figures beside the title, and those that have a row of their own.
    fn rows(&self, viewport: Viewport) -> (&[Figure], &[Figure]) {
        let beside = if viewport.form == Form::Upright { 1 } else { usize::MAX };
        self.figures.split_at(beside.min(self.figures.len()))
    }

    /// `error` is a fault in the level's file.
    pub fn draw(&self, frame: &mut Frame, error: Option<&PuzzleError>) {
        frame.new_layer();
        let (palette, viewport, margin) = (frame.palette, frame.viewport, frame.viewport.margin());
        let (beside, below) = self.rows(viewport);
        let mut pen = frame.pen();
        if let [first, ..] = below {
            let (left, right) = (below[below.len() - 1].left, first.right());
            let scale = scale(viewport).min((viewport.size.x - 2.0 * margin) / (right - left));
            let mut pen = pen.inner(vec2(margin - left * scale, 50.0), scale);
            below.iter().for_each(|figure| figure.draw(&mut pen, palette));
        }
        let mut pen = pen.inner(vec2(margin, viewport.pick(0.0, -2.0, -3.0)), scale(viewport));
        beside.iter().for_each(|figure| figure.draw(&mut pen, palette));
        pen.text(&self.caption, [0.0, 23.0], 13.0, palette.muted).left();
        pen.text(&self.title, [0.0, 49.0], 23.0, palette.text).bold().left();
        if let Some(sign) = self.rule {
            pen.rounded(sign, 10.0, palette.danger.mix(palette.background, 0.7));
            pen.text(NO_CROSSING, sign.centre(), 12.0, palette.text).bold();
        }
        if let Some(story) = self.story {
            let (size, room) = (viewport.pick(15.0, 14.0, 13.0), viewport.size.x - 48.0);
            let lines = font::wrap(story, size, room, 2).len() as f32;
            let words = vec2(font::width(story, size, false).min(room) + 1.0, 21.0 * lines);
            let top = viewport.stage().min.y + viewport.pick(12.0, 12.0, 4.0);
            let rect = Rect::around(vec2(viewport.centre().x, top + words.y / 2.0), words);
            frame.pen().rounded(
                rect.grown(3.5).narrowed(-12.0),
                14.0,
                palette.background.alpha(0.85),
            );
            frame.paragraph(story, rect, size, palette.light);
        }
        let (message, tone) = &self.message;
        let colour = match tone {
            Tone::Plain => palette.text,
            Tone::Hint => palette.eyes,
            Tone::Refusal => palette.danger.mix(palette.text, 0.35),
        };
        let below = viewport.between(viewport.stage().max.y + 2.0, 0.0).narrowed(margin);
        let (height, size) = viewport.pick((46.0, 16.5), (82.0, 14.5), (41.0, 14.5));
        frame.paragraph(message, below.cut(height).0, size, colour);
        if let Some(error) = error {
            draw_error(frame, error);
        }
    }
}

/// Of the title and figures.
fn scale(viewport: Viewport) -> f32 {
    viewport.pick(1.0, 0.88, 0.82)
}

fn draw_error(frame: &mut Frame, error: &PuzzleError) {
    const SHOWN: usize = 3;
    let (palette, width, problems) =
        (frame.palette, (frame.viewport.size.x - 52.0).min(800.0), error.problems());
    let describe = |problem: &Problem| {
        format!("Line {}, column {}: {problem}", problem.line(), problem.column())
    };
    let mut lines: Vec<_> = problems
        .iter()
        .take(SHOWN)
        .flat_map(|problem| font::wrap(&describe(problem), 14.0, width, 2))
        .collect();
    lines.extend((problems.len() > SHOWN).then(|| "The terminal lists the rest.".to_owned()));
    let rect = Rect::new(
        (frame.viewport.size.x - width) / 2.0,
        frame.viewport.stage().min.y + 18.0,
        width,
        26.0 + 20.0 * lines.len() as f32,
    );
    frame.new_layer();
    frame.panel(rect.grown(14.0));
    let mut pen = frame.pen();
    pen.text(
        "The file has a mistake, so this is the last good board",
        rect.min + vec2(0.0, 8.0),
        15.0,
        palette.danger,
    )
    .bold()
    .left();
    for (row, line) in lines.iter().enumerate() {
        pen.text(line, rect.min + vec2(0.0, 36.0 + 20.0 * row as f32), 14.0, palette.text).left();
    }
}
