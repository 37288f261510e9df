//! How a chapter's heading and a level's card look.

use crate::campaign::Level;
use crate::level::Puzzle;
use crate::scene::{Ambience, Stage, View};
use crate::screens::prelude::*;
use crate::ui::icons;

pub(super) fn draw_heading(ui: &mut Ui, index: usize, y: f32, shared: &Shared) {
    let (palette, right, chapter) =
        (ui.palette, ui.viewport.size.x - MARGIN, &shared.library.chapters[index]);
    let open = shared.library.chapter_is_open(index, &shared.progress);
    let title = font::fit(&chapter.heading.title, 19.0, true, 460.0);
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
    let count = format!("{}/{}", chapter.solved(&shared.progress), chapter.levels.len());
    pen.text(&count, [right, y + 2.0], 14.0, palette.muted).bold().right();
}

pub(super) fn draw_card(
    ui: &mut Ui,
    rect: Rect,
    level: &Level,
    open: bool,
    focused: bool,
    shared: &Shared,
) {
    let palette = ui.palette;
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
        pen.disc(picture.centre(), 18.0, palette.panel);
        icons::lock(&mut pen, picture.centre(), 9.5, palette.muted);
    } else if level.is_at_par(&shared.progress) {
        pen.disc(badge, 13.0, palette.panel);
        icons::star(&mut pen, badge, 11.5, palette.light);
    } else if level.best(&shared.progress).is_some() {
        pen.disc(badge, 13.0, palette.panel);
        icons::tick(&mut pen, badge, 10.0, palette);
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
