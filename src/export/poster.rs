//! Scenes that stand alone: a titled picture of a level, and the icon.

use glam::{DVec2, Vec2, vec2};

use crate::level::{Mode, Puzzle};
use crate::scene::{Ambience, Border, Palette, Pen, Rect, Robot, Scene, Stage, View, font};

/// The default size of a cell. This and the other sizes are in pixels, unless they say otherwise.
const CELL: f32 = 64.0;
const LONGEST_SIDE: f32 = 2400.0;
const HEADER: f32 = 52.0;
const NARROWEST: f32 = 360.0;

pub(crate) struct Poster<'a> {
    puzzle: &'a Puzzle,
    size: Vec2,
}

impl<'a> Poster<'a> {
    /// `width` is in pixels; without it, small boards get a comfortable size and large ones a cap.
    pub fn new(puzzle: &'a Puzzle, width: Option<u32>) -> Self {
        let cells = border_of(puzzle).around_board(puzzle.board.extent).size();
        let usual =
            (CELL * cells.x).min(if puzzle.mode == Mode::Rope { 1400.0 } else { LONGEST_SIDE });
        let width = width.map_or(usual.max(NARROWEST), |width| width as f32);
        let height = (cells.y * width / cells.x).min(LONGEST_SIDE.max(width));
        Self { puzzle, size: vec2(width, height + HEADER).round() }
    }

    pub fn scene(&self, stage: &Stage<'_>, status: &str, ambience: Ambience) -> Scene {
        let (palette, Vec2 { x: width, y: height }) = (Palette::get(false), self.size);
        let mut scene = Scene::new(self.size, palette.background);
        let port = Rect::new(0.0, HEADER, width, height - HEADER);
        let view = View::fitting(self.puzzle.board.extent, border_of(self.puzzle), port);
        stage.draw_surroundings(&mut scene, &view, palette);
        let mut pen = Pen::new(scene.top(), vec2(0.0, HEADER * 0.6), 1.0);
        let room = width - 72.0 - font::width(status, 15.0, false);
        pen.text(&font::fit(&self.puzzle.title, 21.0, true, room), [26.0, 0.0], 21.0, palette.text)
            .bold()
            .left();
        pen.text(status, [width - 26.0, 0.0], 15.0, palette.muted).right();
        stage.draw(&mut scene, &view, palette, ambience);
        scene
    }
}

fn border_of(puzzle: &Puzzle) -> Border {
    if puzzle.mode == Mode::Rope { Border::TIGHT } else { Border::ROOM }
}

/// The robot on the end of its wire, `side` pixels square.
pub(crate) fn icon(side: f32) -> Scene {
    let palette = Palette::get(false);
    let mut scene = Scene::new(Vec2::splat(side), palette.background.alpha(0.0));
    let mut pen = Pen::new(scene.top(), Vec2::ZERO, side);
    pen.rounded(Rect::new(0.0, 0.0, 1.0, 1.0), 0.22, palette.panel);
    pen.glow([0.5, 0.55], 0.45, palette.wire.alpha(0.45));
    pen.line([[-0.05, 0.76], [0.5, 0.6]], 0.1, palette.wire);
    let robot = Robot { gaze: vec2(0.6, 0.0), ..Robot::at(DVec2::ZERO) };
    robot.draw(&mut pen.inner(vec2(0.55, 0.52), 0.9), palette);
    scene
}

#[cfg(test)]
mod tests {
    use vello_cpu::Pixmap;

    use super::*;
    use crate::export::png;

    /// The site's icons are stored, so that building the site does not need the desktop's program.
    #[test]
    fn the_icons_of_the_site_are_as_the_game_draws_them() {
        // A phone cuts an icon to its own shape, so that one has no rounded corners.
        let mut square = icon(512.0);
        square.background = Palette::get(false).panel;
        let icons = [("192", icon(192.0)), ("512", icon(512.0)), ("square", square)];
        let pixels = |png: Vec<u8>| {
            Pixmap::from_png(std::io::Cursor::new(png))
                .map(|it| it.data_as_u8_slice().to_vec())
                .ok()
        };
        for (name, scene) in icons {
            let path = format!("{}/assets/web/static/icon-{name}.png", env!("CARGO_MANIFEST_DIR"));
            let drawn = png(&scene).unwrap();
            if std::env::var_os("TAUTLINE_REDRAW").is_some() {
                std::fs::write(&path, &drawn).unwrap();
            }
            let [drawn, stored] =
                [drawn, std::fs::read(&path).unwrap()].map(|it| pixels(it).unwrap());
            // Processors round colours a little differently.
            let is_same = drawn.len() == stored.len()
                && drawn.iter().zip(stored).all(|(a, b)| a.abs_diff(b) <= 3);
            assert!(is_same, "{path} is out of date; run this test with TAUTLINE_REDRAW=1");
        }
    }
}
