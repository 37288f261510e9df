//! How a chapter's heading and a level's card look.

use crate::campaign::{Level, LevelLock, Tally, Track};
use crate::level::{Mode, Puzzle};
use crate::rules::Game;
use crate::save::Progress;
use crate::scene::{Ambience, Pen, Stage, View};
use crate::screens::prelude::*;
use crate::ui::icons;

/// A longer win would make the list slow to open.
const LONGEST_SHOWN_WIN: usize = 2000;

pub(super) fn draw_heading(frame: &mut Frame, chapter: usize, rect: Rect, app: &AppState) {
    let (palette, heading) = (frame.palette, &app.library.chapters[chapter].heading);
    let title = font::fit(&heading.title, 19.0, true, rect.size().x.min(484.0) - 24.0);
    let indent = font::width(&title, 19.0, true) + 28.0;
    let note = if frame.viewport.form == Form::Upright { "" } else { &heading.note };
    let note = font::fit(note, 13.5, false, (rect.size().x - indent - 12.0).max(0.0));
    let plate = Rect::new(0.0, 10.0, indent + font::width(&note, 13.5, false) + 12.0, 33.0);
    let mut pen = frame.pen();
    let mut pen = pen.inner(rect.min, 1.0);
    pen.rounded(plate, 10.0, palette.background.alpha(0.88));
    pen.text(&title, [12.0, 26.0], 19.0, palette.text).bold().left();
    pen.text(&note, [indent, 28.0], 13.5, palette.muted).left();
}

/// Wins and stars, in a row that starts at `left`.
pub(in crate::screens) fn draw_tally(frame: &mut Frame, tally: Tally, left: Vec2) {
    let (palette, Tally { solved, stars, all }, mut pen) = (frame.palette, tally, frame.pen());
    let mut pen = pen.inner(left, 1.0);
    let solved = format!("{solved} of {all}");
    let star = font::width(&solved, 16.0, false) + 54.0;
    icons::tick(&mut pen, vec2(10.0, 0.0), 10.0, palette);
    pen.text(&solved, [27.0, 0.0], 16.0, palette.text).left();
    icons::star(&mut pen, vec2(star, 0.0), 12.0, palette.light);
    pen.text(&stars.to_string(), [star + 17.0, 0.0], 16.0, palette.text).left();
}

/// A wire puzzle as the player's best win left it.
pub(super) fn best_win(level: &Level, progress: &Progress) -> Option<Game> {
    let (puzzle, key) =
        level.puzzle.as_ref().ok().filter(|(puzzle, _)| puzzle.mode == Mode::Wire)?;
    let steps = puzzle.read_walk(progress.winning_moves(key)?).ok()?.steps;
    (steps.len() <= LONGEST_SHOWN_WIN).then(|| Game::after(puzzle, steps))
}

/// For a finger, which cannot give a card the focus without playing it.
pub(super) fn more_button(card: Rect) -> Rect {
    Rect { max: card.min + THUMB, ..card }
}

pub(super) struct Card<'a> {
    pub level: &'a Level,
    pub lock: Option<LevelLock>,
    pub win: Option<&'a Game>,
    pub is_focused: bool,
}

impl Card<'_> {
    pub fn draw(&self, frame: &mut Frame, rect: Rect, app: &AppState) {
        let Self { level, lock, win, is_focused: focused } = *self;
        let (palette, open) = (frame.palette, lock.is_none());
        let is_won = app.journey().is_won(level);
        let picture = Rect { max: rect.max - vec2(0.0, 26.0), ..rect }.grown(-7.0);
        frame.pen().rounded(
            rect.grown(if focused { 2.5 } else { 0.0 }),
            12.0,
            if focused { palette.wire } else { palette.panel },
        );
        frame.pen().rounded(rect, 10.0, if focused { palette.raised } else { palette.panel });
        frame.pen().rounded(picture, 6.0, palette.background);
        match &level.puzzle {
            Ok((puzzle, _)) => draw_thumbnail(frame, picture, puzzle, win, is_won),
            Err(error) => frame.paragraph(
                &error.problems()[0].cause,
                picture.grown(-6.0),
                12.0,
                palette.danger,
            ),
        }
        let name = font::fit(&level.name, 13.0, true, rect.size().x - 12.0);
        let mut pen = frame.pen();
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
            draw_lock(&mut pen.inner(picture.centre(), 1.0), lock, palette);
        } else if level.has_star(&app.progress) {
            pen.disc(badge, 13.0, palette.panel);
            icons::star(&mut pen, badge, 11.5, palette.light);
        } else if is_won {
            pen.disc(badge, 13.0, palette.panel);
            icons::tick(&mut pen, badge, 10.0, palette);
        }
        if level.holder.is_some() && app.device == Device::Touch {
            let middle = more_button(rect).centre() - 3.0;
            pen.disc(middle, 16.0, palette.housing);
            [-7.0, 0.0, 7.0]
                .into_iter()
                .for_each(|x| pen.disc(middle + vec2(x, 0.0), 2.2, palette.text));
        }
        let (word, colour) = match level.track {
            Track::Main => return,
            Track::Hard => ("Hard", palette.danger.mix(palette.panel, 0.45)),
            Track::Extra => ("Extra", palette.housing),
        };
        let tag = Rect::new(4.0, 4.0, 44.0, 19.0).moved(rect.min);
        pen.rounded(tag, 7.0, colour);
        pen.text(word, tag.centre(), 11.5, palette.text).bold();
    }
}

fn draw_lock(pen: &mut Pen<'_>, lock: Option<LevelLock>, palette: &Palette) {
    if let Some(LevelLock::StarsHere(owed) | LevelLock::StarsAnywhere(owed)) = lock {
        pen.rounded(Rect::around(Vec2::ZERO, vec2(102.0, 34.0)), 17.0, palette.panel);
        icons::star(pen, vec2(-31.0, 0.0), 11.0, palette.light);
        pen.text(&format!("{owed} more"), [12.0, 0.0], 13.5, palette.text).bold();
    } else {
        pen.disc(Vec2::ZERO, 18.0, palette.panel);
        icons::lock(pen, Vec2::ZERO, 9.5, palette.muted);
    }
}

fn draw_thumbnail(
    frame: &mut Frame,
    picture: Rect,
    puzzle: &Puzzle,
    win: Option<&Game>,
    is_won: bool,
) {
    let port = frame.viewport.pixels(picture);
    let view = View::thumbnail(puzzle.board.extent, puzzle.start, port, 22.0 * frame.viewport.unit);
    let mut stage = match win {
        Some(game) => Stage::of_position(game.position()),
        None => Stage::of_board(&puzzle.board, puzzle.mode, puzzle.theme),
    };
    stage.light = f32::from(is_won);
    stage.draw(&mut frame.scene, &view, frame.palette, Ambience::default());
    frame.new_layer();
}
