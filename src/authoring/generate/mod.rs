//! Generates puzzles that have exactly one solution and no redundant piece.
//!
//! Pieces are scattered at random, the wire is cut to the shortest length that wins, and pieces
//! that make no difference are removed. The result is kept if it still has every requested mechanic
//! and the requested difficulty; otherwise the generator starts again.

mod mechanic;
mod outline;
mod quick_proof;
mod scale;
pub(super) mod search;

use std::sync::Arc;

use self::search::{least_wire, shortest, survey};
use super::review::{Simplification, pieces_of};
use super::rng::Rng;
use crate::grid::{Cell, Direction, Extent, Side};
use crate::level::{Board, Colour, Dye, Puzzle, Tile, moves};
use crate::solve::budget::{Budget, GaveUp};
pub(crate) use mechanic::Mechanic;
pub(crate) use outline::Outline;

/// Limits on states: for one search (doubled for each level of difficulty), and for the whole run.
/// They count states rather than time, so that a seed gives the same puzzle on any machine.
const STATES: (u64, u64) = (3000, 160_000_000);
const TWIN_STATES: (u64, u64) = (6000, 60_000_000);

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub seed: u64,
    pub width: i32,
    pub height: i32,
    pub mechanics: Vec<Mechanic>,
    /// From 1 to 5; see `scale`.
    pub difficulty: u8,
    /// Without one, the board is a plain rectangle.
    pub outline: Option<Outline>,
}

impl Recipe {
    pub fn new(seed: u64) -> Self {
        let mechanics = vec![Mechanic::Lamps, Mechanic::NoCrossing];
        Self { seed, width: 9, height: 7, mechanics, difficulty: 3, outline: None }
    }

    fn has(&self, mechanic: Mechanic) -> bool {
        self.mechanics.contains(&mechanic)
    }
}

/// `carry_on` gets the fraction of the budget that is spent, and returns `false` to cancel.
pub(crate) fn generate(recipe: &Recipe, carry_on: &dyn Fn(f64) -> bool) -> Result<Puzzle, GaveUp> {
    let mut rng = Rng(recipe.seed);
    // Twins have more states, each of them slower.
    let (each, in_all) = if recipe.has(Mechanic::Twins) { TWIN_STATES } else { STATES };
    let mut budget = Budget::of_states_alone(each << recipe.difficulty);
    while budget.states < in_all && carry_on(budget.states as f64 / in_all as f64) {
        // Charge a fixed cost for setting up each board, so that trivial boards still use up the
        // budget.
        budget.states += 1000;
        if let Some(draft) = scatter(recipe, &mut rng)
            && let Ok(Some(mut puzzle)) = refine(draft, recipe, &mut budget)
        {
            puzzle.title = format!("Seed {}", recipe.seed);
            return Ok(puzzle);
        }
    }
    Err(GaveUp)
}

fn scatter(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
    let Recipe { width, height, .. } = *recipe;
    let extent = Extent { width, height, wrap: recipe.has(Mechanic::Wrap) };
    let is_floor = |cell| recipe.outline.is_none_or(|outline| outline.contains(cell, extent));
    let mut board =
        Board::from_fn(extent, |cell| if is_floor(cell) { Tile::Floor } else { Tile::Void });
    let leftmost = extent.row(rng.below(height)).find(|&cell| is_floor(cell))?;
    board.set(leftmost, if recipe.has(Mechanic::Twins) { Tile::Twin } else { Tile::Charger });
    board.set(leftmost.step(Direction::Right), Tile::Start);
    for tile in pieces(recipe, rng) {
        let cell = Cell::new(1 + rng.below(width - 2), 1 + rng.below(height - 2));
        // A pool or a gate is a run of cells; a gate's runs to the edge, as a door in a wall.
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
    text.parse().ok().filter(|puzzle| has_every_mechanic(puzzle, recipe))
}

fn pieces(recipe: &Recipe, rng: &mut Rng) -> Vec<Tile> {
    let size = i32::from(recipe.difficulty);
    let lamp_kinds =
        [Mechanic::Lamps, Mechanic::Spin, Mechanic::Order, Mechanic::Dyes, Mechanic::Double];
    let kinds = lamp_kinds.iter().filter(|&&kind| recipe.has(kind)).count().max(1) as i32;
    // Twins are at their best on a short wire, which reaches few lamps.
    let share = if recipe.has(Mechanic::Twins) { 2 * kinds } else { kinds };
    let lamps = ((2 + size / 2 + rng.below(2)) / share).max(1);
    let mut tiles = vec![Tile::Socket];
    tiles.extend((0..rng.below(3)).map(|_| Tile::Pillar));
    // Obstacles alone only make a maze, so a recipe that sets no task gets lamps.
    let has_crate = recipe.has(Mechanic::Crates) || recipe.has(Mechanic::Winch);
    let has_task = has_crate || lamp_kinds.iter().any(|&kind| recipe.has(kind));
    let is_wanted = |mechanic| match mechanic {
        Mechanic::Lamps if !has_task => true,
        Mechanic::Crates => has_crate,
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

fn has_every_mechanic(puzzle: &Puzzle, recipe: &Recipe) -> bool {
    puzzle.has_socket() && recipe.mechanics.iter().all(|mechanic| mechanic.is_in(puzzle))
}

fn refine(
    mut puzzle: Puzzle,
    recipe: &Recipe,
    budget: &mut Budget<'_>,
) -> Result<Option<Puzzle>, GaveUp> {
    let Some(least) = least_wire(&puzzle, budget)? else { return Ok(None) };
    puzzle.length = Some((least * 2.0).ceil() / 2.0);
    loop {
        let survey = survey(&puzzle, budget)?;
        if survey.solutions != 1 {
            return Ok(None);
        }
        // Taking pieces off rarely makes a puzzle harder.
        let difficulty = scale::difficulty(&puzzle, &survey, budget)?;
        let steps = shortest(&puzzle, budget)?;
        let Some(steps) = steps.filter(|_| difficulty >= recipe.difficulty) else {
            return Ok(None);
        };
        let Some(idle) = first_idle_piece(&puzzle, steps.len(), budget)? else {
            let fits = difficulty == recipe.difficulty
                && needs_wrap(&puzzle, steps.len(), budget)?
                && needs_winch(&puzzle, budget)?;
            puzzle.solution = Some(moves::format_steps(steps));
            return Ok(fits.then_some(puzzle));
        };
        puzzle = idle.removed_from(&puzzle);
        if !has_every_mechanic(&puzzle, recipe) {
            return Ok(None);
        }
    }
}

/// Finds the first piece that makes no difference. The later pieces are still tried, because a
/// search that gives up on any of them rejects the draft, and seeds depend on that.
fn first_idle_piece(
    puzzle: &Puzzle,
    par: usize,
    budget: &mut Budget<'_>,
) -> Result<Option<Simplification>, GaveUp> {
    let mut first = None;
    for piece in pieces_of(puzzle).ok_or(GaveUp)? {
        let plainer = piece.removed_from(puzzle);
        if shortest(&plainer, budget)?.is_some_and(|steps| steps.len() == par)
            && survey(&plainer, budget)?.solutions == 1
        {
            first.get_or_insert(piece);
        }
    }
    Ok(first)
}

/// Whether par depends on the joined edges. Always true for a board that does not wrap.
fn needs_wrap(puzzle: &Puzzle, par: usize, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
    let mut flat = puzzle.clone();
    Arc::make_mut(&mut flat.board).extent.wrap = false;
    Ok(!puzzle.board.extent.wrap || shortest(&flat, budget)?.is_none_or(|steps| steps.len() != par))
}

/// Whether the puzzle cannot be won by pushing alone. Always true for a puzzle with no winch.
fn needs_winch(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
    Ok(!puzzle.winch || shortest(&Simplification::Winch.removed_from(puzzle), budget)?.is_none())
}
