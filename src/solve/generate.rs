//! New puzzles with exactly one solution and no spare piece.
//!
//! Pieces are scattered, the wire is cut to the least that wins, idle pieces are taken off, and the
//! result is kept if it still has every mechanic and the right grade.

use std::sync::Arc;

use super::budget::{Budget, GaveUp};
use super::grade::grade;
use super::review::idle_pieces;
use super::search::{census, least_wire, shortest};
use crate::grid::{Cell, Direction, Extent, Side};
use crate::level::{Board, Colour, Puzzle, Tile, moves};
use crate::rules::Position;

/// Counted in states rather than time, so that a seed gives the same puzzle on any machine.
const STATES_IN_ALL: u64 = 150_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mechanic {
    Lamps,
    NoCrossing,
    Fuses,
    Water,
    Spin,
    Order,
    Gates,
    Crates,
    Wrap,
}

impl Mechanic {
    pub const ALL: [Self; 9] = [
        Self::Lamps,
        Self::NoCrossing,
        Self::Fuses,
        Self::Water,
        Self::Spin,
        Self::Order,
        Self::Gates,
        Self::Crates,
        Self::Wrap,
    ];

    pub fn name(self) -> &'static str {
        ["lamps", "no-crossing", "fuses", "water", "spin", "order", "gates", "crates", "wrap"]
            [self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub seed: u64,
    pub width: i32,
    pub height: i32,
    pub mechanics: Vec<Mechanic>,
    /// From 1 to 5; see `grade`.
    pub difficulty: u8,
}

impl Recipe {
    pub fn new(seed: u64) -> Self {
        let mechanics = vec![Mechanic::Lamps, Mechanic::NoCrossing];
        Self { seed, width: 9, height: 7, mechanics, difficulty: 3 }
    }

    fn has(&self, mechanic: Mechanic) -> bool {
        self.mechanics.contains(&mechanic)
    }
}

/// `carry_on` is told the share of the effort that is spent, and may call the search off.
pub(crate) fn generate(recipe: &Recipe, carry_on: &dyn Fn(f64) -> bool) -> Result<Puzzle, GaveUp> {
    let mut dice = Dice(recipe.seed);
    let mut budget = Budget::new(3000 << recipe.difficulty, Budget::DEFAULT_BYTES);
    while budget.states < STATES_IN_ALL && carry_on(budget.states as f64 / STATES_IN_ALL as f64) {
        // Setting a board up costs as much as this many states, however few it has.
        budget.states += 1000;
        if let Some(draft) = scatter(recipe, &mut dice)
            && let Ok(Some(mut puzzle)) = refine(draft, recipe, &mut budget)
        {
            puzzle.title = format!("Seed {}", recipe.seed);
            return Ok(puzzle);
        }
    }
    Err(GaveUp)
}

fn scatter(recipe: &Recipe, dice: &mut Dice) -> Option<Puzzle> {
    let Recipe { width, height, .. } = *recipe;
    let extent = Extent { width, height, wrap: recipe.has(Mechanic::Wrap) };
    let mut board = Board::from_fn(extent, |_| Tile::Floor);
    let row = dice.below(height);
    board.set(Cell::new(0, row), Tile::Charger);
    board.set(Cell::new(1, row), Tile::Start);
    for tile in pieces(recipe, dice) {
        let cell = Cell::new(1 + dice.below(width - 2), 1 + dice.below(height - 2));
        // A pool or a gate is a run of cells; a gate's runs to the edge, as a door in a wall.
        let (rest, count) = if tile == Tile::Water {
            (tile, 1 + dice.below(3))
        } else if let Tile::Gate(_) = tile {
            (Tile::Wall, 3)
        } else {
            (tile, 0)
        };
        let way = Direction::ALL[dice.below(4) as usize];
        let run = std::iter::successors(Some(cell), |cell| Some(cell.step(way)));
        for (index, cell) in run.take(count as usize + 1).enumerate() {
            if board.tile(cell) == Tile::Floor {
                board.set(cell, if index == 0 { tile } else { rest });
            }
        }
    }
    // Through the reader, which refuses the draft if a piece that others need found no room.
    let rows: Vec<_> = board.rows().collect();
    let crossing = !recipe.has(Mechanic::NoCrossing);
    let text = format!("crossing = {crossing}\nwrap = {}\nmap = {rows:?}", extent.wrap);
    text.parse().ok().filter(|puzzle| has_every_mechanic(puzzle, recipe))
}

fn pieces(recipe: &Recipe, dice: &mut Dice) -> Vec<Tile> {
    let size = i32::from(recipe.difficulty);
    let lamp_kinds = [Mechanic::Lamps, Mechanic::Spin, Mechanic::Order];
    let kinds = lamp_kinds.iter().filter(|&&kind| recipe.has(kind)).count().max(1) as i32;
    let lamps = ((2 + size / 2 + dice.below(2)) / kinds).max(1);
    let mut tiles = vec![Tile::Socket];
    tiles.extend((0..dice.below(3)).map(|_| Tile::Pillar));
    // Obstacles alone only make a maze, so a recipe that sets no task gets lamps.
    let has_task = recipe.has(Mechanic::Crates) || lamp_kinds.iter().any(|&kind| recipe.has(kind));
    let is_wanted = |mechanic| recipe.has(mechanic) || mechanic == Mechanic::Lamps && !has_task;
    // In a fixed order, so that the order of the flags makes no difference.
    for mechanic in Mechanic::ALL.into_iter().filter(|&mechanic| is_wanted(mechanic)) {
        match mechanic {
            Mechanic::Lamps => tiles.extend((0..lamps).map(|_| Tile::Lamp)),
            Mechanic::Order => tiles.extend((1..=lamps.max(2) as u8).map(Tile::Numbered)),
            Mechanic::Spin => tiles.extend(
                (0..lamps).map(|_| Tile::SpinLamp([Side::Cw, Side::Ccw][dice.below(2) as usize])),
            ),
            Mechanic::Fuses => tiles.extend([Tile::Fuse; 2]),
            Mechanic::Water => tiles.extend([Tile::Water; 2]),
            Mechanic::Gates => tiles.extend([Tile::Switch(Colour::Red), Tile::Gate(Colour::Red)]),
            Mechanic::Crates => tiles.extend([Tile::Crate, Tile::Pad]),
            Mechanic::NoCrossing | Mechanic::Wrap => {}
        }
    }
    tiles
}

fn has_every_mechanic(puzzle: &Puzzle, recipe: &Recipe) -> bool {
    let has = |test: fn(Tile) -> bool| puzzle.board.find(test).next().is_some();
    has(|tile| tile == Tile::Socket)
        && recipe.mechanics.iter().all(|mechanic| match mechanic {
            Mechanic::Lamps => has(|tile| tile == Tile::Lamp),
            Mechanic::NoCrossing => !puzzle.crossing,
            Mechanic::Fuses => has(|tile| tile == Tile::Fuse),
            Mechanic::Water => has(|tile| tile == Tile::Water),
            Mechanic::Spin => has(|tile| matches!(tile, Tile::SpinLamp(_))),
            Mechanic::Order => has(|tile| tile == Tile::Numbered(2)),
            Mechanic::Gates => has(|tile| matches!(tile, Tile::Gate(_))),
            Mechanic::Crates => has(|tile| tile == Tile::Pad),
            Mechanic::Wrap => true,
        })
}

fn refine(
    mut puzzle: Puzzle,
    recipe: &Recipe,
    budget: &mut Budget<'_>,
) -> Result<Option<Puzzle>, GaveUp> {
    let Some(least) = least_wire(&puzzle, budget)? else { return Ok(None) };
    puzzle.length = Some((least * 2.0).ceil() / 2.0);
    loop {
        let census = census(&puzzle, 0, budget)?;
        if census.solutions != 1 {
            return Ok(None);
        }
        // Taking pieces off rarely makes a puzzle harder.
        let difficulty = grade(&puzzle, &census, budget)?.difficulty;
        let steps = shortest(&Position::new(&puzzle), budget)?;
        let Some(steps) = steps.filter(|_| difficulty >= recipe.difficulty) else {
            return Ok(None);
        };
        let Some(idle) = idle_pieces(&puzzle, steps.len(), 1, budget)?.into_iter().next() else {
            let fits = difficulty == recipe.difficulty && needs_wrap(&puzzle, steps.len(), budget)?;
            puzzle.solution = Some(moves::format_steps(steps));
            return Ok(fits.then_some(puzzle));
        };
        puzzle = idle.removed_from(&puzzle);
        if !has_every_mechanic(&puzzle, recipe) {
            return Ok(None);
        }
    }
}

/// True of a board that does not wrap.
fn needs_wrap(puzzle: &Puzzle, par: usize, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
    let mut flat = puzzle.clone();
    Arc::make_mut(&mut flat.board).extent.wrap = false;
    Ok(!puzzle.board.extent.wrap
        || shortest(&Position::new(&flat), budget)?.is_none_or(|steps| steps.len() != par))
}

/// SplitMix64. It is written out because no crate promises its sequence for good, and seeds are
/// shared between players.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as i32
    }
}
