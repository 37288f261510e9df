//! The commands and the library give the same.

use serde_json::json;
use tautline::{Game, Picture, RopeGame, Solver};

use crate::desk::{Desk, ROPE, WIRE};

#[test]
fn traces_and_lists_are_the_same() {
    let (desk, puzzle) = (Desk::with(WIRE), WIRE.parse().unwrap());
    let trace = Game::new(&puzzle).unwrap().trace("UU4RD2RL").unwrap();
    assert_eq!(desk.run("trace a.toml UU4RD2RL --every-step").out, format!("{trace}\n"));
    let mut states = desk.run("trace a.toml UU4RD2RL --every-step --json").objects();
    states.last_mut().unwrap().as_object_mut().unwrap().remove("refusals");
    assert_eq!(json!(states), json!(trace));
    let listed = Solver::new().list(&puzzle, 5).unwrap();
    assert_eq!(desk.run("solve a.toml --list 5 --json").object()["list"], json!(listed));
}

#[test]
fn pictures_are_the_same() {
    let desk = Desk::with(WIRE);
    let mut game = Game::new(&tautline::Puzzle::load(desk.path("a.toml")).unwrap()).unwrap();
    game.play("U4RD").unwrap();
    desk.run("render a.toml U4RD -o a.png --width 240").exits(0);
    assert!(std::fs::read(desk.path("a.png")).unwrap() == Picture::of(&game).width(240).png());

    desk.write("b.toml", ROPE);
    let mut rope = RopeGame::new(&tautline::Puzzle::load(desk.path("b.toml")).unwrap()).unwrap();
    rope.play("40R").unwrap();
    desk.run("render b.toml 40R -o b.svg").exits(0);
    assert_eq!(desk.read("b.svg"), Picture::of_rope(&rope).svg());
}
