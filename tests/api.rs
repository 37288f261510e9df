//! The public API as a program outside the crate sees it. Nothing here may change or go.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::BitOr;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Serialize;
use tautline::{Cell, Direction, Event, Game, Mode, MovesError, Problem, Puzzle, PuzzleError};
use tautline::{Chapter, Collection, Colour, Dye, Keys, RopeEvent, Tile, Trace, TraceStep};
use tautline::{Count, Limit, Solution, SolveError, Solver};
use tautline::{Idea, Mover};
use tautline::{Refusal, Refused, RopeGame, RopeNode, Side, WalkError, Wire, WirePoint};

type Made<T> = Result<T, PuzzleError>;
type Played<T> = Result<T, MovesError>;
type Searched<T> = Result<T, SolveError>;

const _: fn(&str) -> Made<Puzzle> = Puzzle::from_str;
const _: fn(PathBuf) -> Made<Puzzle> = Puzzle::load;
const _: fn(&Puzzle) -> &str = Puzzle::title;
const _: fn(&Puzzle) -> Mode = Puzzle::mode;
const _: fn(&Puzzle) -> (i32, i32) = Puzzle::size;
const _: fn(&Puzzle) -> Option<&str> = Puzzle::solution;
const _: fn(&PuzzleError) -> &[Problem] = PuzzleError::problems;
const _: [fn(&Problem) -> usize; 2] = [Problem::line, Problem::column];

const _: fn(&Puzzle) -> Made<Game> = Game::new;
const _: fn(&mut Game, Direction) -> Result<Vec<Event>, Refusal> = Game::step;
const _: fn(&mut Game, &str) -> Played<Vec<Refused>> = Game::play;
const _: [fn(&mut Game) -> bool; 2] = [Game::undo, Game::redo];
const _: fn(&mut Game) = Game::restart;
const _: fn(&Game) -> &Wire = Game::wire;
const _: fn(&Game) -> Cell = Game::robot;
const _: [fn(&Game) -> Vec<Cell>; 2] = [Game::lit, Game::crates];
const _: fn(&Game) -> bool = Game::is_solved;
const _: fn(&Game) -> String = Game::moves;
const _: fn(&mut Game) -> bool = Game::hand_over;
const _: fn(&Game) -> Option<Cell> = Game::twin;
const _: fn(&Game) -> Mover = Game::active;
const _: [Mover; 2] = [Mover::Robot, Mover::Twin];
const _: fn(&Wire) -> f64 = Wire::length;

const _: fn(&Puzzle) -> bool = Puzzle::has_winch;
const _: fn(&mut Game) -> Result<Vec<Event>, Refusal> = Game::tug;
const _: fn(Cell) -> Event = Event::Hauled;
const _: [Refusal; 2] = [Refusal::Slack, Refusal::Balanced];
const _: fn(&TraceStep) -> bool = TraceStep::is_tug;

const _: fn(&mut Game, &str) -> Result<(), WalkError> = Game::walk;
const _: fn(&mut RopeGame, &str) -> Result<(), WalkError> = RopeGame::walk;
const _: fn(&Game) -> String = Game::to_string;
const _: fn(&RopeGame) -> Vec<Cell> = RopeGame::lit;
const _: fn(MovesError) -> WalkError = WalkError::Unreadable;
const _: fn(Refused) -> WalkError = WalkError::Refused;
const _: fn(WalkError) -> Option<(usize, Cell)> = |error| match error {
    WalkError::Zapped { tick, fuse, .. } => Some((tick, fuse)),
    _ => None,
};

const _: fn(&Puzzle) -> Made<RopeGame> = RopeGame::new;
const _: fn(&mut RopeGame, &str) -> Played<()> = RopeGame::play;
const _: fn(&RopeGame) -> Option<RopeNode> = |game| game.nodes().next();
const _: fn(&RopeGame) -> (f64, f64) = RopeGame::robot;
const _: fn(&RopeGame) -> f64 = RopeGame::length;
const _: fn(&RopeGame) -> bool = RopeGame::is_solved;
const _: fn(&RopeGame) -> String = RopeGame::moves;

const _: fn(Cell) -> [i32; 2] = |Cell { x, y }| [x, y];
const _: fn(WirePoint) -> (f64, f64, Option<Side>) = |point| (point.x, point.y, point.side);
const _: fn(RopeNode) -> (f64, f64, i32) = |node| (node.x, node.y, node.laps);
const _: fn(Refused) -> (usize, Refusal) = |refused| (refused.number, refused.reason);
const _: [fn(Cell) -> Event; 4] = [Event::Moved, Event::Pushed, Event::TurnedOn, Event::TurnedOff];
const _: [fn(usize) -> Event; 2] = [Event::Released, Event::Caught];

const _: [fn(&Puzzle) -> &str; 2] = [Puzzle::author, Puzzle::note];
const _: fn(&Puzzle) -> &[String] = Puzzle::hints;
const _: fn(&Puzzle, Cell) -> Tile = Puzzle::tile;
const _: fn(&Puzzle) -> Option<(Cell, Tile)> = |puzzle| puzzle.tiles().next();
const _: fn(&Puzzle) -> Option<f64> = Puzzle::length;
const _: [fn(&Puzzle) -> bool; 2] = [Puzzle::allows_crossing, Puzzle::wraps];
const _: fn(&Puzzle) -> Option<i32> = Puzzle::laps;
const _: fn(&Puzzle) -> Option<u32> = Puzzle::physics;
const _: fn(Tile) -> char = Tile::glyph;
const _: [fn(Tile) -> bool; 2] = [Tile::is_solid, Tile::is_lamp];

const _: fn(PathBuf) -> Made<Collection> = Collection::load;
const _: fn(&Collection) -> Option<(&Path, &Puzzle)> = |all| all.puzzles().next();
const _: fn(&Collection) -> &[Chapter] = Collection::chapters;
const _: [fn(&Chapter) -> &str; 2] = [Chapter::title, Chapter::note];
const _: fn(&Chapter) -> Option<(&Path, &Puzzle)> = |chapter| chapter.puzzles().next();
const _: fn(&Chapter) -> usize = |chapter| chapter.puzzles().len();

const _: fn(&Game, &str) -> Played<Trace> = Game::trace;
const _: fn(&mut Trace) -> Option<TraceStep> = Trace::next;
const _: fn(&Trace) -> usize = Trace::len;
const _: fn(&TraceStep) -> usize = TraceStep::number;
const _: fn(&TraceStep) -> Mover = TraceStep::mover;
const _: fn(&TraceStep) -> Direction = TraceStep::direction;
const _: fn(&TraceStep) -> &[Event] = TraceStep::events;
const _: fn(&TraceStep) -> Option<Refusal> = TraceStep::refusal;
const _: fn(&TraceStep) -> &Wire = TraceStep::wire;
const _: [fn(&TraceStep) -> &[Cell]; 2] = [TraceStep::lit, TraceStep::crates];
const _: fn(&TraceStep) -> bool = TraceStep::is_solved;

const _: fn(&mut RopeGame, Keys) -> Vec<RopeEvent> = RopeGame::step;
const _: [fn(&mut RopeGame) -> bool; 2] = [RopeGame::undo, RopeGame::redo];
const _: fn(&mut RopeGame) = RopeGame::restart;
const _: fn(&RopeGame) -> Vec<RopeNode> = RopeGame::outline;
const _: fn(&RopeGame) -> String = RopeGame::to_string;
const _: fn(&RopeGame) -> usize = RopeGame::tick_count;
const _: [Keys; 6] = [Keys::NONE, Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN, Keys::JUMP];
const _: fn(Keys, Keys) -> Keys = Keys::bitor;
const _: [RopeEvent; 4] = [RopeEvent::Jumped, RopeEvent::Landed, RopeEvent::Taut, RopeEvent::Won];
const _: [fn(Cell) -> RopeEvent; 3] =
    [RopeEvent::TurnedOn, RopeEvent::TurnedOff, RopeEvent::Zapped];

const _: Solver = Solver::new().max_states(1_u64).max_bytes(1_usize);
const _: fn() -> (Solver, Keys) = Default::default;
const _: fn(&Solver, &Puzzle) -> Searched<Option<Solution>> = Solver::solve;
const _: fn(&Solver, &Puzzle) -> Searched<Count> = Solver::count;
const _: fn(&Solver, &Puzzle) -> Searched<Vec<Idea>> = Solver::needs;
const _: fn(&Solver, &Puzzle, Idea) -> Searched<Option<Solution>> = Solver::solve_without;
const _: fn(&Puzzle) -> &[Idea] = Puzzle::needs;
const _: fn(&Puzzle) -> Option<&Puzzle> = Puzzle::practice;
const _: fn(&Solver, &Puzzle) -> Searched<Option<RopeGame>> = Solver::solve_rope;
const _: fn(&Solver, &Puzzle, usize) -> Searched<Vec<Solution>> = Solver::list;
const _: fn(&Solution) -> String = Solution::moves;
const _: fn(&Solution) -> usize = Solution::move_count;
const _: fn(&Solution) -> &Wire = Solution::wire;
const _: fn(&Solution) -> &[Cell] = Solution::crates;
const _: [Count; 3] = [Count::Exactly(1_u64), Count::AtLeast(1_u64), Count::Endless];
const _: fn(SolveError) -> Box<dyn Error + Send + Sync> = Box::from;
const _: [Limit; 3] = [Limit::States, Limit::Work, Limit::Memory];
const _: fn(SolveError) -> Option<Limit> = |error| match error {
    SolveError::GaveUp { limit, .. } => Some(limit),
    _ => None,
};
type Unanswered = (String, u64, Vec<Solution>);
const _: fn(SolveError) -> Option<Unanswered> = |error| match error {
    SolveError::RopeLevel { title, .. } | SolveError::WirePuzzle { title, .. } => {
        Some((title, 0, Vec::new()))
    }
    SolveError::GaveUp { title, states, found, .. } => Some((title, states, found)),
    _ => None,
};

#[cfg(feature = "pictures")]
const _: () = {
    use tautline::Picture;
    const _: fn(&Game) -> Picture<'_> = |game| Picture::of(game).width(400_u32);
    const _: fn(&RopeGame) -> Picture<'_> = |game| Picture::of_rope(game);
    const _: fn(Picture<'_>) -> (String, Vec<u8>) = |picture| (picture.svg(), picture.png());
    is_shared::<Picture<'static>>();
};

const fn is_shared<T: Clone + Debug + Send + Sync + 'static>() {}
const fn is_value<T: Copy + PartialEq>() {}
const fn is_key<T: Copy + Eq + Hash>() {}
const fn is_shown<T: Display + PartialEq>() {}
const fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
const fn is_serialised<T: Serialize>() {}
const fn is_snapshot<T: Display + Serialize>() {}

const _: () = {
    is_shared::<(Puzzle, Game, RopeGame, Wire, Problem, Event, Refused, WirePoint, RopeNode)>();
    is_value::<(Event, Refused, WirePoint, RopeNode)>();
    is_key::<(Cell, Direction, Side, Mode, Refusal)>();
    is_key::<Mover>();
    is_shown::<Wire>();
    is_shown::<Side>();
    is_shown::<Problem>();
    is_error::<PuzzleError>();
    is_error::<MovesError>();
    is_error::<Refusal>();
    is_error::<WalkError>();

    is_shared::<(Collection, Chapter, Trace, TraceStep, Solver, Solution, SolveError)>();
    is_shared::<(Tile, Colour, Dye, Keys, RopeEvent, Count)>();
    is_value::<(RopeEvent, Count)>();
    is_key::<(Tile, Colour, Dye, Keys, Limit)>();
    is_shown::<TraceStep>();
    is_shown::<Count>();
    is_serialised::<(WirePoint, Side, Cell, Direction, Mover, Event, Refusal, Refused)>();
    is_serialised::<(RopeNode, RopeEvent, Limit)>();
    is_snapshot::<Wire>();
    is_snapshot::<Trace>();
    is_snapshot::<TraceStep>();
    is_snapshot::<Solution>();
};

#[test]
fn points_know_their_number_and_run_both_ways() {
    let mut game = Game::new(&"map = ['.....', 'C@.O.']".parse().unwrap()).unwrap();
    game.play("URRRD").unwrap();
    let mut points = game.wire().points();
    assert_eq!(points.len(), 4);
    assert_eq!(points.next_back().map(|point| point.x), Some(4.5));
    assert_eq!(points.next().map(|point| point.x), Some(1.0));
    assert_eq!(points.len(), 2);
    assert_eq!(points.rev().map(|point| point.x).collect::<Vec<_>>(), [4.0, 3.0]);
}

#[test]
fn wires_with_the_same_points_are_equal_however_they_were_laid() {
    let puzzle = "map = ['......', 'C@.$..', '......']".parse().unwrap();
    let [direct, dragged] = ["U4RD", "U4RDL DLLU R U3RD"].map(|moves| {
        let mut game = Game::new(&puzzle).unwrap();
        game.play(moves).unwrap();
        game
    });
    let mut undone = dragged.clone();
    while undone.moves() != direct.moves() {
        undone.undo();
    }
    assert_ne!(dragged.wire(), direct.wire());
    assert_eq!(undone.wire(), direct.wire());
    assert_eq!(format!("{:?}", undone.wire()), format!("{:?}", direct.wire()));
}

#[test]
fn each_tile_has_its_name() {
    use {
        Colour::*,
        Tile::*,
        tautline::Dye::{Aqua, Pink},
    };
    let map = "map = ['C@.#O-X~*)(1!', 'rgbRGB$_%paPA', ':............']";
    let tiles: Vec<_> = map.parse::<Puzzle>().unwrap().tiles().map(|(_, tile)| tile).collect();
    #[rustfmt::skip]
    let named = [
        Charger, Start, Floor, Wall, Pillar, Void, Socket, Water, Lamp, SpinLamp(Side::Cw),
        SpinLamp(Side::Ccw), Numbered(1), Fuse, Switch(Red), Switch(Green), Switch(Blue), Gate(Red),
        Gate(Green), Gate(Blue), Crate, Pad, CrateOnPad, Tile::Dye(Pink), Tile::Dye(Aqua),
        ColourLamp(Pink), ColourLamp(Aqua), DoubleLamp,
    ];
    assert_eq!(tiles[..named.len()], named);
    let glyphs = |test: fn(Tile) -> bool| -> String {
        named.into_iter().filter(|&tile| test(tile)).map(Tile::glyph).collect()
    };
    assert_eq!(glyphs(Tile::is_solid), "C#O-*)(1!rgb$%paPA:");
    assert_eq!(glyphs(Tile::is_lamp), "*)(1PA:");
    assert_eq!([Twin, Numbered(0)].map(Tile::glyph), ['&', '?']);
}
