//! Level select: chapters of thumbnails, scrolled to the current level.

use super::prelude::*;
use super::{Editor, Play, marks};
use crate::app::library::{Entry, LevelId};
use crate::level::Puzzle;
use crate::scene::{Ambience, Stage, View};

const TOP: f32 = 72.0;
const BOTTOM: f32 = 52.0;
const CHAPTER_HEAD: f32 = 50.0;
const CARD: Vec2 = vec2(146.0, 134.0);
const GAP: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
enum Prompt {
    Edit,
    Back,
}

pub(in crate::app) struct Levels {
    /// Laid out from the top of the list, whatever the scroll.
    cards: Menu<LevelId>,
    back: Menu<Prompt>,
    /// `None` until the first layout has found the current level.
    scroll: Option<f32>,
    target: f32,
    /// The keys have moved the focus, so the list should show it.
    reveal: bool,
    /// The scroll bar is held.
    dragging: bool,
    window: Rect,
    height: f32,
}

impl Levels {
    pub fn new(shared: &mut Shared) -> Self {
        shared.library.refresh(&shared.home, &shared.progress);
        Self::on(shared.library.current(&shared.progress))
    }

    pub fn on(level: Option<LevelId>) -> Self {
        Self {
            cards: Menu::new(level),
            dragging: false,
            back: Menu::new(None),
            scroll: None,
            target: 0.0,
            reveal: true,
            window: Rect::default(),
            height: 0.0,
        }
    }

    fn choose(id: LevelId, shared: &mut Shared) -> Go {
        if !shared.library.is_open(id, &shared.progress) {
            shared.sounds = vec![Sound::Refuse];
            return Go::Stay;
        }
        let path = shared.library.entry(id).and_then(|entry| entry.path.clone());
        match (Play::level(id, shared), path) {
            (Some(play), _) => Go::open(play),
            (None, Some(path)) => Editor::go_to(&path, shared),
            (None, None) => Go::Stay,
        }
    }

    fn focused_file(&self, shared: &Shared) -> Option<std::path::PathBuf> {
        shared.library.entry(self.cards.focus?)?.path.clone()
    }

    /// Places every card, and returns the top of each chapter.
    fn lay_out(&mut self, ui: &Ui, shared: &Shared) -> Vec<f32> {
        let room = ui.size.x - 2.0 * MARGIN + GAP;
        let columns = ((room / (CARD.x + GAP)) as usize).max(1);
        let (step, mut y, mut tops) = (vec2(room / columns as f32, CARD.y + GAP), 0.0, Vec::new());
        self.cards.clear();
        for (index, chapter) in shared.library.chapters.iter().enumerate() {
            tops.push(y);
            for level in 0..chapter.entries.len() {
                let at = vec2(MARGIN, y + CHAPTER_HEAD)
                    + step * vec2((level % columns) as f32, (level / columns) as f32);
                self.cards.add(Rect::new(at.x, at.y, step.x - GAP, CARD.y), (index, level));
            }
            y += CHAPTER_HEAD + step.y * chapter.entries.len().div_ceil(columns) as f32;
        }
        (self.window, self.height) = (Rect::new(0.0, TOP, ui.size.x, ui.size.y - TOP - BOTTOM), y);
        let room = self.window.size().y;
        // The list ends with a heading at the top, not half of one.
        self.height = tops.iter().map(|top| top + room).find(|&end| end >= y).unwrap_or(y);
        if let Some(card) =
            self.cards.focus.and_then(|id| self.cards.rect_of(id)).filter(|_| self.reveal)
        {
            // It opens on a chapter's heading: the one before, where there is room.
            let heading = tops.iter().copied().find(|top| top + room >= card.max.y + 160.0);
            let wanted = self.scroll.map_or(heading.unwrap_or(card.min.y), |_| self.target);
            self.target = wanted.max(card.max.y + 60.0 - room).min(card.min.y - CHAPTER_HEAD);
        }
        (self.reveal, self.target) = (false, self.target.min(self.height - room).max(0.0));
        tops
    }

    fn draw_frame(&mut self, ui: &mut Ui, shared: &Shared) {
        let (palette, Vec2 { x: width, y: height }) = (ui.palette, ui.size);
        let (solved, at_par, all) = shared.library.tally(&shared.progress);
        ui.new_layer();
        ui.heading("Levels");
        let mut pen = ui.pen();
        marks::tick(&mut pen, vec2(width - 260.0, 38.0), 10.0, palette);
        pen.text(&format!("{solved} of {all}"), [width - 243.0, 38.0], 16.0, palette.text).left();
        marks::star(&mut pen, vec2(width - 130.0, 38.0), 12.0, palette.light);
        pen.text(&format!("{at_par} at par"), [width - 112.0, 38.0], 16.0, palette.text).left();
        for y in [self.window.min.y, self.window.max.y] {
            pen.rounded(Rect::new(0.0, y - 1.0, width, 1.5), 0.0, palette.rim);
        }
        let room = self.window.size().y;
        if self.height > room {
            let share = room / self.height;
            let thumb = Rect::new(
                width - 11.0,
                TOP + self.scroll.unwrap_or(0.0) * share,
                5.0,
                room * share,
            );
            pen.rounded(thumb, 2.5, palette.pillar);
        }
        let locked = self.cards.focus.is_some_and(|id| {
            shared.library.entry(id).is_some() && !shared.library.is_open(id, &shared.progress)
        });
        let choose = if locked {
            ("", "Solve more of the levels before it to open this one", None)
        } else {
            (shared.prompt(Command::Confirm), "Play", None)
        };
        let edit = self
            .focused_file(shared)
            .filter(|_| !shared.on_pad)
            .map(|_| ("E", "Edit", Some(Prompt::Edit)));
        let prompts: Vec<_> = [choose]
            .into_iter()
            .chain(edit)
            .chain([(shared.prompt(Command::Back), "Back", Some(Prompt::Back))])
            .collect();
        self.back.clear();
        self.back.prompts(ui, vec2(width / 2.0, height - BOTTOM / 2.0), &prompts);
    }
}

impl Screen for Levels {
    fn name(&self) -> String {
        "Levels".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        let clicked = self.back.clicked(input);
        if clicked == Some(Prompt::Back) || input.is(Command::Back) {
            return Go::BACK;
        }
        let edits = clicked == Some(Prompt::Edit)
            || input.fresh().is_some_and(|press| press.command.is_none() && press.is_letter('E'));
        if let Some(path) = edits.then(|| self.focused_file(shared)).flatten() {
            return Editor::go_to(&path, shared);
        }
        self.dragging = match input {
            Input::Click(_, at) => self.window.contains(*at) && at.x > self.window.max.x - MARGIN,
            Input::Point(_) => self.dragging,
            _ => false,
        };
        let in_list = |at: &Vec2| *at + vec2(0.0, self.scroll.unwrap_or(0.0) - TOP);
        let input = match input {
            Input::Point(at) | Input::Click(_, at) if self.dragging => {
                let room = self.window.size().y;
                self.target = (at.y - TOP) / room * self.height - room / 2.0;
                return Go::Stay;
            }
            Input::Point(at) | Input::Click(_, at) if !self.window.contains(*at) => {
                return Go::Stay;
            }
            Input::Point(at) => Input::Point(in_list(at)),
            Input::Click(button, at) => Input::Click(*button, in_list(at)),
            Input::Wheel(lines) => {
                self.target -= 60.0 * lines;
                return Go::Stay;
            }
            other => other.clone(),
        };
        self.reveal |= input.direction().is_some();
        self.cards.chosen(&input, shared).map_or(Go::Stay, |id| Self::choose(id, shared))
    }

    fn update(&mut self, seconds: f32, _: bool, shared: &mut Shared) -> Go {
        if let Some(scroll) = self.scroll.as_mut().filter(|scroll| **scroll != self.target) {
            let gap = (self.target - *scroll) * (-16.0 * seconds).exp();
            *scroll = if gap.abs() < 1.0 || shared.settings.reduced_motion {
                self.target
            } else {
                self.target - gap
            };
            shared.redraw = true;
        }
        Go::Stay
    }

    fn resume(&mut self, _: Reply, shared: &mut Shared) -> Go {
        // An author stays among their own puzzles.
        let is_own = |id: &LevelId| {
            shared.library.is_campaign()
                && shared.library.first_authored().is_some_and(|first| *id >= first)
        };
        let own = self.cards.focus.filter(is_own);
        *self = Self::new(shared);
        self.cards.focus =
            own.filter(|&id| shared.library.entry(id).is_some()).or(self.cards.focus);
        Go::Stay
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared) {
        let tops = self.lay_out(ui, shared);
        let shift = vec2(0.0, TOP - self.scroll.get_or_insert(self.target).round());
        let (first_layer, window) = (ui.scene.layers.len() - 1, self.window);
        let shows = |top: f32, bottom: f32| bottom > window.min.y && top < window.max.y;
        for (index, top) in tops
            .into_iter()
            .enumerate()
            .filter(|(_, top)| shows(top + shift.y, top + shift.y + CHAPTER_HEAD))
        {
            draw_heading(ui, index, top + shift.y + 28.0, shared);
        }
        for (rect, id) in self.cards.targets().map(|(rect, id)| (rect.moved(shift), id)) {
            if let Some(entry) = shared.library.entry(id).filter(|_| shows(rect.min.y, rect.max.y))
            {
                draw_card(
                    ui,
                    rect,
                    entry,
                    shared.library.is_open(id, &shared.progress),
                    self.cards.focus == Some(id),
                    shared,
                );
            }
        }
        let window = ui.pixels(window);
        for (clip, _) in &mut ui.scene.layers[first_layer..] {
            *clip = Rect { min: clip.min.max(window.min), max: clip.max.min(window.max) };
        }
        self.draw_frame(ui, shared);
    }

    fn is_level_select(&self) -> bool {
        true
    }
}

fn draw_heading(ui: &mut Ui, index: usize, y: f32, shared: &Shared) {
    let (palette, right, chapter) =
        (ui.palette, ui.size.x - MARGIN, &shared.library.chapters[index]);
    let open = shared.library.chapter_is_open(index, &shared.progress);
    let title = font::fit(&chapter.heading.title, 19.0, true, 300.0);
    let left = MARGIN + font::width(&title, 19.0, true) + 16.0;
    let note = match shared.library.wins_owed(index, &shared.progress) {
        0 => chapter.heading.note.clone(),
        owed => format!(
            "Solve {owed} more in {} to open this.",
            shared.library.chapters[index - 1].heading.title
        ),
    };
    let mut pen = ui.pen();
    pen.text(&title, [MARGIN, y], 19.0, if open { palette.text } else { palette.muted })
        .bold()
        .left();
    pen.text(
        &font::fit(&note, 13.5, false, right - left - 56.0),
        [left, y + 2.0],
        13.5,
        palette.muted,
    )
    .left();
    let count = format!("{}/{}", chapter.solved(&shared.progress), chapter.entries.len());
    pen.text(&count, [right, y + 2.0], 14.0, palette.muted).bold().right();
}

fn draw_card(ui: &mut Ui, rect: Rect, entry: &Entry, open: bool, focused: bool, shared: &Shared) {
    let palette = ui.palette;
    let picture = Rect { max: rect.max - vec2(0.0, 26.0), ..rect }.grown(-7.0);
    ui.pen().rounded(
        rect.grown(if focused { 2.5 } else { 0.0 }),
        12.0,
        if focused { palette.wire } else { palette.panel },
    );
    ui.pen().rounded(rect, 10.0, if focused { palette.raised } else { palette.panel });
    ui.pen().rounded(picture, 6.0, palette.background);
    match &entry.puzzle {
        Ok((puzzle, _)) => draw_thumbnail(ui, picture, puzzle),
        Err(error) => {
            ui.paragraph(&error.problems()[0].cause, picture.grown(-6.0), 12.0, palette.danger)
        }
    }
    let name = font::fit(&entry.name, 13.0, true, rect.size().x - 12.0);
    let mut pen = ui.pen();
    pen.text(
        &name,
        [rect.centre().x, rect.max.y - 17.0],
        13.0,
        if open { palette.text } else { palette.muted },
    )
    .bold();
    let badge = vec2(rect.max.x - 16.0, rect.min.y + 16.0);
    if !open {
        pen.rounded(picture, 6.0, palette.background.alpha(0.62));
        pen.disc(picture.centre(), 18.0, palette.panel);
        marks::lock(&mut pen, picture.centre(), 9.5, palette.muted);
    } else if entry.is_at_par(&shared.progress) {
        pen.disc(badge, 13.0, palette.panel);
        marks::star(&mut pen, badge, 11.5, palette.light);
    } else if entry.best(&shared.progress).is_some() {
        pen.disc(badge, 13.0, palette.panel);
        marks::tick(&mut pen, badge, 10.0, palette);
    }
}

/// A board too large to show is shown round its start.
fn draw_thumbnail(ui: &mut Ui, picture: Rect, puzzle: &Puzzle) {
    let mut view = View::fitting(puzzle.board.extent, ui.pixels(picture));
    view.scale = view.scale.min(22.0 * ui.unit).floor();
    if view.scale < 2.0 {
        (view.scale, view.centre) = (4.0, puzzle.start.centre().in_cells());
    }
    Stage::of_board(&puzzle.board, puzzle.mode).draw(
        &mut ui.scene,
        &view,
        ui.palette,
        Ambience::default(),
    );
    ui.new_layer();
}
