//! The title and figures above the board, and the message and keys below it.

use itertools::Itertools;

use super::figures::{self, Figure};
use super::session::{Session, Tone};
use super::source::Source;
use crate::level::{Mode, Problem, Puzzle, PuzzleError};
use crate::screens::prelude::*;

const NO_CROSSING: &str = "No crossing";

/// What the display is of.
pub(super) struct Status<'a> {
    pub source: Source,
    pub puzzle: &'a Puzzle,
    pub session: &'a dyn Session,
    pub paused: bool,
}

pub(super) struct Hud {
    pub prompts: Menu<Command>,
    figures: Vec<Figure>,
    title: String,
    caption: String,
    /// Where the sign of [`NO_CROSSING`] is, if the level has that rule.
    rule: Option<Rect>,
    message: (String, Tone),
    message_rect: Rect,
    /// The line that a room opens with, until the first move.
    story: Option<&'static str>,
}

impl Hud {
    pub fn new() -> Self {
        Self {
            prompts: Menu::new(None),
            figures: Vec::new(),
            title: String::new(),
            caption: String::new(),
            rule: None,
            message: (String::new(), Tone::Plain),
            message_rect: Rect::default(),
            story: None,
        }
    }

    pub fn layout(&mut self, viewport: Viewport, status: &Status<'_>, shared: &Shared) {
        let Status { source, puzzle, session, .. } = *status;
        let (readout, footer) = (session.readout(shared), viewport.footer(FOOTER));
        self.figures = figures::lay_out(
            viewport.size.x - MARGIN,
            puzzle,
            session.move_count(),
            session.is_solved(),
            &readout,
        );
        let room = self.figures.last().map_or(0.0, |figure| figure.left) - MARGIN - 10.0;
        self.title = font::fit(&puzzle.title, 23.0, true, room);

        let rule_width = if puzzle.crossing { 0.0 } else { font::width(NO_CROSSING, 12.0, true) };
        let [heading, place] = source.caption(shared);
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
        self.rule =
            (!puzzle.crossing).then(|| Rect::new(MARGIN + indent, 13.0, rule_width + 16.0, 20.0));

        self.story = source.opening(shared).filter(|_| session.move_count() == 0);
        let has_ended = source.plays_itself() && session.is_solved();
        let ended = has_ended.then(|| ("That is the whole of it.".to_owned(), Tone::Hint));
        self.message = ended.or(readout.message).unwrap_or((puzzle.note.clone(), Tone::Plain));
        self.message_rect =
            Rect::new(MARGIN, footer.min.y + 2.0, footer.size().x - 2.0 * MARGIN, 50.0);
        self.prompts.clear();
        self.prompts.add_prompts(viewport.footer(52.0).centre(), prompts(status, shared));
    }

    /// `error` is a fault in the level's file.
    pub fn draw(&self, ui: &mut Ui, error: Option<&PuzzleError>) {
        ui.new_layer();
        self.figures.iter().for_each(|figure| figure.draw(ui));
        let (palette, mut pen) = (ui.palette, ui.pen());
        pen.text(&self.caption, [MARGIN, 23.0], 13.0, palette.muted).left();
        pen.text(&self.title, [MARGIN, 49.0], 23.0, palette.text).bold().left();
        if let Some(sign) = self.rule {
            pen.rounded(sign, 10.0, palette.danger.mix(palette.background, 0.7));
            pen.text(NO_CROSSING, sign.centre(), 12.0, palette.text).bold();
        }
        if let Some(story) = self.story {
            let middle = vec2(self.message_rect.centre().x, HEADER + 22.0);
            let plate = Rect::around(middle, vec2(font::width(story, 15.0, false) + 32.0, 28.0));
            pen.rounded(plate, 14.0, palette.background.alpha(0.85));
            pen.text(story, middle, 15.0, palette.light);
        }
        let (message, tone) = &self.message;
        let colour = match tone {
            Tone::Plain => palette.text,
            Tone::Hint => palette.eyes,
            Tone::Refusal => palette.danger.mix(palette.text, 0.35),
        };
        ui.paragraph(message, self.message_rect, 16.5, colour);
        self.prompts.draw(ui);
        if let Some(error) = error {
            draw_error(ui, error);
        }
    }
}

fn prompts(status: &Status<'_>, shared: &Shared) -> Vec<Prompt<Command>> {
    let key = |command, label| Prompt::new(shared.key_for(command), label, Some(command));
    let act = |action, label| key(Command::Do(action), label);
    let steer = |actions: &[Action], label| {
        let keys = actions.iter().map(|&action| shared.key_for(Command::Do(action))).join(" ");
        Prompt::new(if shared.on_pad { "Stick" } else { &keys }, label, None)
    };
    if status.source.plays_itself() {
        let (back, close) = (act(Action::Left, "Step back"), key(Command::Back, "Close"));
        let pause = key(Command::Confirm, if status.paused { "Play" } else { "Pause" });
        return match status.session.is_solved() {
            true => vec![back, close],
            false => vec![pause, back, act(Action::Right, "Step"), close],
        };
    }
    let mut prompts = match status.puzzle.mode {
        Mode::Wire => vec![
            steer(&[Action::Left, Action::Up, Action::Down, Action::Right], "Move"),
            act(Action::Undo, "Undo"),
            act(Action::Redo, "Redo"),
        ],
        Mode::Rope => vec![
            steer(&[Action::Left, Action::Right], "Run"),
            Prompt { item: None, ..act(Action::Jump, "Jump") },
            steer(&[Action::Up, Action::Down], "Climb"),
            act(Action::Undo, "Rewind"),
        ],
    };
    if status.puzzle.twin().is_some() {
        prompts.insert(1, act(Action::Jump, "Swap"));
    }
    let back = if status.source == Source::Playtest { "Edit" } else { "Menu" };
    prompts.extend([
        act(Action::Restart, "Restart"),
        act(Action::Hint, "Hint"),
        key(Command::Back, back),
    ]);
    prompts
}

fn draw_error(ui: &mut Ui, error: &PuzzleError) {
    const SHOWN: usize = 3;
    let (palette, width, problems) =
        (ui.palette, (ui.viewport.size.x - 120.0).min(800.0), error.problems());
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
        (ui.viewport.size.x - width) / 2.0,
        HEADER + 18.0,
        width,
        26.0 + 20.0 * lines.len() as f32,
    );
    ui.new_layer();
    ui.panel(rect.grown(14.0));
    let mut pen = ui.pen();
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
