//! Random puzzles with every tile and rule.

use std::collections::HashSet;
use std::sync::Arc;

use super::plain;
use crate::grid::{Direction, StepKind};
use crate::level::{Puzzle, Tile};
use crate::rules::Game;

/// The glyphs of `tile` and of what it needs, or none for a tile that every board gets once.
fn with_company(tile: Tile) -> String {
    let glyph = tile.glyph();
    match tile {
        Tile::Charger | Tile::Start | Tile::Twin => String::new(),
        Tile::ColourLamp(dye) => format!("{glyph}{}", Tile::Dye(dye).glyph()),
        Tile::Numbered(last) => (1..=last).map(|number| Tile::Numbered(number).glyph()).collect(),
        Tile::Gate(colour) => format!("{glyph}{glyph}{}", colour.letter()),
        Tile::Pad => format!("{glyph}$"),
        Tile::Floor
        | Tile::Wall
        | Tile::Pillar
        | Tile::Void
        | Tile::Socket
        | Tile::Water
        | Tile::Lamp
        | Tile::SpinLamp(_)
        | Tile::Dye(_)
        | Tile::DoubleLamp
        | Tile::Fuse
        | Tile::Switch(_)
        | Tile::Crate
        | Tile::CrateOnPad => glyph.into(),
    }
}

fn random_puzzle(rng: &mut fastrand::Rng) -> Option<Puzzle> {
    let has_twin = rng.u8(..4) == 0;
    let (width, height) = match rng.u8(..12) {
        _ if has_twin => (rng.usize(3..6), rng.usize(2..5)),
        // Too large for each step to have a bit of its own.
        0 => (30, 6),
        _ => (rng.usize(3..8), rng.usize(3..6)),
    };
    let mut rows = vec![vec!['.'; width]; height];
    let tiles: Vec<_> = Tile::all().collect();
    // A kind first, so that nine numbers weigh no more than one lamp.
    let kinds: Vec<_> = tiles.chunk_by(|a, b| a.is_same_kind(*b)).collect();
    let mut pieces = String::from(["", "", "$_", "$"][rng.usize(..4)]);
    // These are seldom lit by chance, so they get more boards, with fewer other pieces.
    let hard_lamp = ["", "", "", "pP", "paA", ":"][rng.usize(..6)];
    pieces += hard_lamp;
    for _ in 0..if hard_lamp.is_empty() { rng.usize(1..5) } else { rng.usize(..2) } {
        let kind = kinds[rng.usize(..kinds.len())];
        pieces += &with_company(kind[rng.usize(..kind.len().min(3))]);
    }
    for glyph in pieces.chars().chain(if has_twin { "XX" } else { "X" }.chars()) {
        let margin = usize::from(height > 2 && rng.bool());
        rows[rng.usize(margin..height - margin)][rng.usize(margin..width.min(9) - margin)] = glyph;
    }
    let (x, y) = (rng.usize(..width.min(9) - 1), rng.usize(..height - 1));
    rows[y][x] = if has_twin { '&' } else { 'C' };
    *if rng.bool() { &mut rows[y][x + 1] } else { &mut rows[y + 1][x] } = '@';
    let rows: Vec<String> = rows.iter().map(|row| row.iter().collect()).collect();
    let length = f64::from(if has_twin { rng.u8(4..18) } else { rng.u8(8..32) }) / 2.0;
    let (crossing, wrap) = (rng.bool(), rng.u8(..3) == 0);
    format!("length = {length}\ncrossing = {crossing}\nwrap = {wrap}\nmap = {rows:?}").parse().ok()
}

/// A puzzle with a winch. Chance seldom gives one that needs it, so this plays at random with no
/// pushes, puts pads and sockets where the play ends, and floods much of the floor that it did not
/// use. Most of these puzzles can be won, but not all.
fn winch_puzzle(rng: &mut fastrand::Rng) -> Option<Puzzle> {
    let mut puzzle = Puzzle { winch: true, ..random_puzzle(rng)? };
    puzzle.length = puzzle.length.map(|length| length.min(8.0));
    let board = Arc::make_mut(&mut puzzle.board);
    for cell in board.extent.cells() {
        match board.tile(cell) {
            Tile::Socket | Tile::Pad => board.set(cell, Tile::Floor),
            tile if tile.is_lamp() && rng.u8(..4) > 0 => board.set(cell, Tile::Crate),
            _ => {}
        }
    }
    // Water beside a crate leaves no place to push it from, though the wire can still reach it.
    for cell in board.find(Tile::starts_with_crate).collect::<Vec<_>>() {
        for beside in Direction::ALL.map(|way| cell.step(way)) {
            if board.tile(beside) == Tile::Floor && rng.bool() {
                board.set(beside, Tile::Water);
            }
        }
    }
    let mut game = Game::start(&puzzle);
    let (steps, mut used, mut tugs_left) = (plain::steps(&game), HashSet::new(), rng.u8(1..4));
    let pieces = |game: &Game| {
        let robots = game.twin().into_iter().chain([game.robot()]).map(|at| (at, Tile::Socket));
        robots.chain(game.crates().into_iter().map(|at| (at, Tile::Pad))).collect::<Vec<_>>()
    };
    for _ in 0..80 {
        let step = steps[rng.usize(..steps.len())];
        let is_tug = step.kind == StepKind::Tug;
        let is_wanted = tugs_left > 0 && (is_tug || game.position().crate_move(step).is_none());
        if is_wanted && game.step_with(step, drop).is_ok() {
            tugs_left -= u8::from(is_tug);
            used.extend(pieces(&game).iter().map(|piece| puzzle.board.extent.fold(piece.0)));
        }
    }
    let board = Arc::make_mut(&mut puzzle.board);
    let flooded = board.extent.cells().filter(|cell| !used.contains(cell) && rng.u8(..4) > 0);
    for (cell, tile) in pieces(&game).into_iter().chain(flooded.map(|cell| (cell, Tile::Water))) {
        if board.tile(cell) == Tile::Floor {
            board.set(cell, tile);
        }
    }
    puzzle.length = puzzle.length.map(|length| length - f64::from(rng.u8(..4) / 3));
    let has_tugged = game.moves().contains('T');
    has_tugged.then(|| puzzle.to_toml().parse().ok().filter(Puzzle::has_socket))?
}

fn puzzles(
    make: fn(&mut fastrand::Rng) -> Option<Puzzle>,
    seed: u64,
    count: usize,
) -> impl Iterator<Item = Puzzle> {
    let times = std::env::var("TAUTLINE_BOARDS").map_or(1, |times| times.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || make(&mut rng)).flatten().take(count * times)
}

pub fn random_puzzles(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    puzzles(random_puzzle, seed, count)
}

pub fn winch_puzzles(seed: u64, count: usize) -> impl Iterator<Item = Puzzle> {
    puzzles(winch_puzzle, seed, count)
}
