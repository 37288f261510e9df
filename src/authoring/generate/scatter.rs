//! First drafts: the pieces that a recipe calls for, scattered at random.

use std::sync::Arc;

use itertools::Itertools;

use super::mechanic::Mechanic;
use super::recipe::Recipe;
use crate::authoring::rng::Rng;
use crate::grid::{Cell, Direction, Extent, Side};
use crate::level::{Board, Colour, Dye, Puzzle, Tile};

/// The floor that is left on a board with twins or crates, as a percentage of the board and a least
/// number of cells. The rest is walled in, because in the open they multiply the states, and other
/// pieces seldom make a difference.
const TWINS_ROOM: (i32, i32) = (25, 16);
const CRATES_ROOM: (i32, i32) = (40, 22);

/// Returns a draft with no `length`, or `None` if some piece found no free cell.
pub(super) fn scatter(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
    let Recipe { width, height, .. } = *recipe;
    let extent = Extent { width, height, wrap: recipe.has(Mechanic::Wrap) };
    let is_floor = |cell| recipe.outline.is_none_or(|outline| outline.contains(cell, extent));
    let mut board =
        Board::from_fn(extent, |cell| if is_floor(cell) { Tile::Floor } else { Tile::Void });
    let has_twins = recipe.has(Mechanic::Twins);
    if has_twins || recipe.has_crate() {
        let (percent, least) = if has_twins { TWINS_ROOM } else { CRATES_ROOM };
        let floor = (width * height * percent / 100).max(least) + rng.below(8);
        shrink(&mut board, floor as usize, rng);
    }
    let row = rng.pick(&board.find(|tile| tile == Tile::Floor).collect_vec())?.y;
    let leftmost = extent.row(row).find(|&cell| board.tile(cell) == Tile::Floor)?;
    board.set(leftmost, if has_twins { Tile::Twin } else { Tile::Charger });
    board.set(leftmost.step(Direction::Right), Tile::Start);
    for tile in pieces(recipe, rng) {
        let cell = free_cell(&board, rng)?;
        // A pool or a gate is a run of cells; a gate's runs on as a wall, like a door.
        let (rest, count) = if tile == Tile::Water {
            (tile, 1 + rng.below(3))
        } else if let Tile::Gate(_) = tile {
            (Tile::Wall, 3)
        } else {
            (tile, 0)
        };
        let way = Direction::ALL[rng.below(4) as usize];
        let run = std::iter::successors(Some(cell), |cell| Some(cell.step(way)));
        for (index, cell) in run.take(count as usize + 1).enumerate() {
            if board.tile(cell) == Tile::Floor {
                board.set(cell, if index == 0 { tile } else { rest });
            }
        }
    }
    // Parsing validates the draft: it is refused if, say, a gate's switch found no free cell.
    let rows: Vec<_> = board.rows().collect();
    let crossing = !recipe.has(Mechanic::NoCrossing);
    let (wrap, winch) = (extent.wrap, recipe.has(Mechanic::Winch));
    let text = format!("crossing = {crossing}\nwrap = {wrap}\nwinch = {winch}\nmap = {rows:?}");
    let draft = Puzzle { needs: recipe.needs.clone(), ..text.parse().ok()? };
    (draft.has_socket() && recipe.missing_from(&draft) == 0).then_some(draft)
}

/// Returns a copy with one more or one fewer of some piece that a board can have any number of.
pub(super) fn recounted(draft: &Puzzle, rng: &mut Rng) -> Option<Puzzle> {
    let mut draft = draft.clone();
    let board = Arc::make_mut(&mut draft.board);
    let is_repeatable = |tile: Tile| {
        [Tile::Pillar, Tile::Water, Tile::Fuse].contains(&tile)
            || tile.is_lamp() && !matches!(tile, Tile::Numbered(_))
    };
    let piece = rng.pick(&board.find(is_repeatable).collect_vec());
    match (piece, rng.below(5)) {
        (Some(piece), 0..2) => board.set(piece, Tile::Floor),
        (Some(piece), 2..4) => board.set(free_cell(board, rng)?, board.tile(piece)),
        _ => board.set(free_cell(board, rng)?, Tile::Pillar),
    }
    Some(draft)
}

/// A floor cell. Those away from the edge come first, since the wire can go round a piece there.
fn free_cell(board: &Board, rng: &mut Rng) -> Option<Cell> {
    let is_edge = |cell| [Tile::Wall, Tile::Void].contains(&board.tile(cell));
    let is_clear = |at: &Cell| !Direction::ALL.iter().any(|&way| is_edge(at.step(way)));
    rng.pick(&board.find(|tile| tile == Tile::Floor).max_set_by_key(is_clear))
}

/// Walls the board in from its edges, unevenly, until `floor` cells are left. Joined edges stay open.
fn shrink(board: &mut Board, floor: usize, rng: &mut Rng) {
    let Extent { width, height, wrap } = board.extent;
    let middle = Cell::new(width - 1 + rng.below(3) - 1, height - 1 + rng.below(3) - 1);
    let across = if wrap { 0 } else { 2 + rng.below(2) };
    let mut cells = board.find(|tile| tile == Tile::Floor).collect_vec();
    cells.sort_by_cached_key(|at| {
        let (x, y) = (across * (2 * at.x - middle.x).abs(), 3 * (2 * at.y - middle.y).abs());
        2 * x.max(y) + x.min(y) + rng.below(4)
    });
    cells.iter().skip(floor).for_each(|&cell| board.set(cell, Tile::Wall));
}

fn pieces(recipe: &Recipe, rng: &mut Rng) -> Vec<Tile> {
    // With two ends to move, twins take more pieces to mislead as much.
    let more = if recipe.has(Mechanic::Twins) { 2 } else { 1 };
    let size = 1 + (i32::from(recipe.difficulty) - 1) * more;
    let kinds = Mechanic::LAMPS.iter().filter(|&&kind| recipe.has(kind)).count().max(1) as i32;
    let lamps = ((1 + size / 2 + rng.below(2 + size % 2)) / kinds).max(1);
    let mut tiles = vec![Tile::Socket];
    tiles.extend((0..rng.below(3)).map(|_| Tile::Pillar));
    // Obstacles alone only make a maze, so a recipe that sets no task gets lamps.
    // So does one with only a crate to make the rule against crossing matter, as it seldom can.
    let has_task = recipe.has_crate() && !recipe.has(Mechanic::NoCrossing)
        || Mechanic::LAMPS.iter().any(|&kind| recipe.has(kind));
    let is_wanted = |mechanic| match mechanic {
        Mechanic::Lamps if !has_task => true,
        Mechanic::Crates => recipe.has_crate(),
        _ => recipe.has(mechanic),
    };
    // In a fixed order, so that the order of the flags makes no difference.
    for mechanic in Mechanic::ALL.into_iter().filter(|&mechanic| is_wanted(mechanic)) {
        match mechanic {
            Mechanic::Lamps => tiles.extend((0..lamps).map(|_| Tile::Lamp)),
            Mechanic::Order => tiles.extend((1..=lamps.max(2) as u8).map(Tile::Numbered)),
            Mechanic::Spin => tiles.extend(
                (0..lamps).map(|_| Tile::SpinLamp([Side::Cw, Side::Ccw][rng.below(2) as usize])),
            ),
            // A second fuse leaves little of a small room that the wire can use.
            Mechanic::Fuses if recipe.has(Mechanic::Twins) || recipe.has_crate() => {
                tiles.push(Tile::Fuse)
            }
            Mechanic::Fuses => tiles.extend([Tile::Fuse; 2]),
            Mechanic::Water => tiles.extend([Tile::Water; 2]),
            Mechanic::Gates => tiles.extend([Tile::Switch(Colour::Red), Tile::Gate(Colour::Red)]),
            Mechanic::Crates => tiles.extend([Tile::Crate, Tile::Pad]),
            Mechanic::Twins => tiles.push(Tile::Socket),
            Mechanic::Dyes => {
                let dyes = Dye::ALL.into_iter().cycle().take((lamps as usize).div_ceil(2));
                tiles.extend(dyes.clone().take(Dye::ALL.len()).map(Tile::Dye));
                tiles.extend(dyes.map(Tile::ColourLamp));
            }
            Mechanic::Double => tiles.extend((0..(lamps + 1) / 2).map(|_| Tile::DoubleLamp)),
            // Water keeps the robot from getting behind a crate, but lets the wire round it.
            Mechanic::Winch => tiles.extend([Tile::Water; 2]),
            Mechanic::NoCrossing | Mechanic::Wrap => {}
        }
    }
    tiles
}
