//! How a chapter's heading and a level's card look.

use crate::campaign::{Level, Lock, Track};
use crate::level::Puzzle;
use crate::scene::{Ambience, Pen, Stage, View};
use crate::screens::prelude::*;
use crate::ui::icons;

pub(super) fn draw_heading(ui: &mut Ui, index: usize, y: f32, shared: &Shared) {
    let (palette, right, chapter) =
        (ui.palette, ui.viewport.size.x - MARGIN, &shared.library.chapters[index]);
    let open = shared.journey().wins_owed(index) == 0;
    let title = font::fit(&chapter.heading.title, 19.0, true, 460.0);
    let left = MARGIN + font::width(&title, 19.0, true) + 16.0;
    let note = match shared.journey().wins_owed(index) {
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
    let count = format!("{}/{}", chapter.solved(&shared.progress), chapter.levels.len());
    pen.text(&count, [right, y + 2.0], 14.0, palette.muted).bold().right();
}

pub(super) fn draw_card(
    ui: &mut Ui,
    rect: Rect,
    level: &Level,
    lock: Option<Lock>,
    focused: bool,
    shared: &Shared,
) {
    let (palette, open) = (ui.palette, lock.is_none());
    let picture = Rect { max: rect.max - vec2(0.0, 26.0), ..rect }.grown(-7.0);
    ui.pen().rounded(
        rect.grown(if focused { 2.5 } else { 0.0 }),
        12.0,
        if focused { palette.wire } else { palette.panel },
    );
    ui.pen().rounded(rect, 10.0, if focused { palette.raised } else { palette.panel });
    ui.pen().rounded(picture, 6.0, palette.background);
    match &level.puzzle {
        Ok((puzzle, _)) => draw_thumbnail(ui, picture, puzzle),
        Err(error) => {
            ui.paragraph(&error.problems()[0].cause, picture.grown(-6.0), 12.0, palette.danger)
        }
    }
    let name = font::fit(&level.name, 13.0, true, rect.size().x - 12.0);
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
        draw_lock(&mut pen.inner(picture.centre(), 1.0), lock, palette);
    } else if level.has_star(&shared.progress) {
        pen.disc(badge, 13.0, palette.panel);
        icons::star(&mut pen, badge, 11.5, palette.light);
    } else if level.best(&shared.progress).is_some() {
        pen.disc(badge, 13.0, palette.panel);
        icons::tick(&mut pen, badge, 10.0, palette);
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

fn draw_lock(pen: &mut Pen<'_>, lock: Option<Lock>, palette: &Palette) {
    if let Some(Lock::StarsHere(owed) | Lock::StarsAnywhere(owed)) = lock {
        pen.rounded(Rect::around(Vec2::ZERO, vec2(102.0, 34.0)), 17.0, palette.panel);
        icons::star(pen, vec2(-31.0, 0.0), 11.0, palette.light);
        pen.text(&format!("{owed} more"), [12.0, 0.0], 13.5, palette.text).bold();
    } else {
        pen.disc(Vec2::ZERO, 18.0, palette.panel);
        icons::lock(pen, Vec2::ZERO, 9.5, palette.muted);
    }
}

fn draw_thumbnail(ui: &mut Ui, picture: Rect, puzzle: &Puzzle) {
    let port = ui.viewport.pixels(picture);
    let view = View::thumbnail(puzzle.board.extent, puzzle.start, port, 22.0 * ui.viewport.unit);
    Stage::of_board(&puzzle.board, puzzle.mode).draw(
        &mut ui.scene,
        &view,
        ui.palette,
        Ambience::default(),
    );
    ui.new_layer();
}
