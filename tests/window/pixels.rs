//! The window's pixels against the same scene as `render` draws it.

use tiny_skia::Pixmap;

use crate::desk::Desk;

const PUZZLE: &str = "length = 30
map = ['#......-', 'C@.*.(.X', '~~.O.$._', 'r.R.1.!.']";
const MOVES: &str = "URRRDDR";
/// In pixels: the largest that the window draws a cell, and the board's middle there.
const CELL: usize = 72;
const WINDOW_MIDDLE: (usize, usize) = (640, 346);
/// The width at which a picture's cells are as large, and the height of its heading.
const WIDTH: usize = 910;
const HEADING: usize = 52;

/// The share of the board's pixels that differ by more than smoothed edges do.
fn mismatch(window: impl Fn(usize, usize) -> [u8; 3], picture: &Pixmap) -> f64 {
    let middle = (WIDTH / 2, (picture.height() as usize + HEADING).div_ceil(2));
    let board = (0..4 * CELL).flat_map(|y| (0..8 * CELL).map(move |x| (x, y)));
    let differs = |&(x, y): &(usize, usize)| {
        let at = |middle: (usize, usize)| (middle.0 + x - 4 * CELL, middle.1 + y - 2 * CELL);
        let (shown, drawn) = (at(WINDOW_MIDDLE), at(middle));
        let drawn = picture.pixel(drawn.0 as u32, drawn.1 as u32).unwrap();
        let pairs =
            window(shown.0, shown.1).into_iter().zip([drawn.red(), drawn.green(), drawn.blue()]);
        pairs.into_iter().any(|(a, b)| a.abs_diff(b) > 40)
    };
    board.filter(differs).count() as f64 / (32 * CELL * CELL) as f64
}

#[test]
fn the_window_shows_what_render_draws() {
    let mut desk = Desk::new();
    desk.write("a.toml", PUZZLE);
    std::fs::create_dir(desk.path("home")).unwrap();
    desk.write("home/settings.toml", "format = 1\nreduced_motion = true");
    let render = |desk: &Desk, moves| {
        let args = ["render", "a.toml", moves, "-o", "a.png", "--width", &WIDTH.to_string()];
        assert!(desk.command(&args).status().unwrap().success());
        Pixmap::load_png(desk.path("a.png")).unwrap()
    };
    let (before, after) = (render(&desk, ""), render(&desk, MOVES));
    desk.start(&["play", "a.toml"]);
    desk.until("the board as it starts", || mismatch(desk.screenshot(), &before) < 0.005);
    assert!(mismatch(desk.screenshot(), &after) > 0.05);
    desk.walk(MOVES);
    desk.until("the board after the walk", || mismatch(desk.screenshot(), &after) < 0.005);
}
