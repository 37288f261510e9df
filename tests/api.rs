//! The public API as a program outside the crate sees it. Nothing here may change or go.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::PathBuf;
use std::str::FromStr;

use tautline::Mover;
use tautline::{Cell, Direction, Event, Game, Mode, MovesError, Problem, Puzzle, PuzzleError};
use tautline::{Refusal, Refused, RopeGame, RopeNode, Side, Wire, WirePoint};

type Made<T> = Result<T, PuzzleError>;
type Played<T> = Result<T, MovesError>;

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

const fn is_shared<T: Clone + Debug + Send + Sync + 'static>() {}
const fn is_value<T: Copy + PartialEq>() {}
const fn is_key<T: Copy + Eq + Hash>() {}
const fn is_shown<T: Display + PartialEq>() {}
const fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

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
