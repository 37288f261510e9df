//! The window's pixels against the same scene as `render` draws it.

use vello_cpu::Pixmap;

use crate::desk::Desk;

/// So shallow that the window draws its cells at their largest.
const PUZZLE: &str = "length = 30
map = ['...#...~.r.', 'C@.*.(.$_RX']";
const MOVES: &str = "URRRD";
/// In pixels: the size of those cells, and the board's left edge in the window.
const CELL: usize = 97;
const WINDOW_LEFT: usize = 107;
/// The width at which a picture's cells are as large, and the board's top left in that picture.
const WIDTH: usize = 1204;
const PICTURE_CORNER: (usize, usize) = (69, 256);

/// The share of the board's pixels that differ, at the height in the window where fewest do.
fn mismatch(window: impl Fn(usize, usize) -> [u8; 3], picture: &Pixmap) -> f64 {
    let samples =
        (0..2 * CELL).step_by(7).flat_map(|y| (0..11 * CELL).step_by(7).map(move |x| (x, y)));
    let differing = |top: usize| {
        let differs = |&(x, y): &(usize, usize)| {
            let drawn =
                picture.sample((PICTURE_CORNER.0 + x) as u16, (PICTURE_CORNER.1 + y) as u16);
            let pairs =
                window(WINDOW_LEFT + x, top + y).into_iter().zip([drawn.r, drawn.g, drawn.b]);
            pairs.into_iter().any(|(a, b)| a.abs_diff(b) > 24)
        };
        samples.clone().filter(differs).count()
    };
    (250..400).map(differing).min().unwrap() as f64 / samples.clone().count() as f64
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
        Pixmap::from_png(std::io::Cursor::new(std::fs::read(desk.path("a.png")).unwrap())).unwrap()
    };
    let (before, after) = (render(&desk, ""), render(&desk, MOVES));
    desk.start(&["play", "a.toml"]);
    desk.until("the board as it starts", || mismatch(desk.screenshot(), &before) < 0.005);
    assert!(mismatch(desk.screenshot(), &after) > 0.05);
    desk.walk(MOVES);
    desk.until("the board after the walk", || mismatch(desk.screenshot(), &after) < 0.005);
}
