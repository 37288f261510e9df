//! A refusal shows its cause.

use super::*;
use crate::rules::{Cause, Fault, Game};

/// A name, a puzzle, and moves of which the last is refused.
pub(super) const CASES: [(&str, &str, &str); 16] = [
    ("wall", "map = ['.....', 'C@.#X', '.....']", "RR"),
    ("crate", "map = ['......', 'C@.$OX', '......']", "RR"),
    ("gate", "map = ['..r...', 'C@..RX', '......']", "RRR"),
    ("length", "length = 4.5\nmap = ['......', 'C@.O.X', '......']", "URRRR"),
    ("fuse", "map = ['......', 'C@.!.X', '......']", "URRRD"),
    ("crossing", "crossing = false\nmap = ['......', 'C@.O.X', '......']", "URRRDDLLUU"),
    ("pinch", "map = ['...O...', 'C@....X', '...$...', '.......']", "RRRRDDLLU"),
    ("corner pinch", "map = ['....O..', 'C@.....', '...$...', '......X']", "RRRRDDLLU"),
    ("slack", "winch = true\nmap = ['......', 'C@.$.X', '......']", "T"),
    ("balanced", "winch = true\nmap = ['......', '......', '..@$.X', '..&..X']", "URRT"),
    ("blocked tug", "winch = true\nmap = ['......', 'C@.$.X', '...O..']", "URRRDT"),
    ("twin", "map = ['......', 'X.&@.X', '......']", "/R"),
    ("twin length", "length = 3.5\nmap = ['.......', 'X..&@.X', '.......']", "/LLL"),
    (
        "wrapped crossing",
        "wrap = true\ncrossing = false\nmap = ['.....', 'C@...', '.....', '.X...']",
        "RRDRRRRRU",
    ),
    ("wrapped fuse", "wrap = true\nmap = ['.....', 'C@.!.', '....X']", "ULLLLD"),
    ("water", "map = ['.....', 'C@.~X', '.....']", "RR"),
];

fn cause_of(text: &str, moves: &str) -> Cause {
    let puzzle: Puzzle = text.parse().unwrap();
    let mut steps = puzzle.read_walk(moves).unwrap().steps;
    let (last, count) = (steps.pop().unwrap(), steps.len());
    let mut game = Game::after(&puzzle, steps);
    assert_eq!(game.move_count(), count, "an earlier move of {moves} is refused");
    let (reason, blame) = game.step_with(last, drop).expect_err(moves);
    Cause::of(game.position(), last, reason, blame).unwrap()
}

#[test]
fn each_refusal_names_its_exact_place() {
    let lines = CASES.map(|(name, text, moves)| {
        let Cause { walker, push, wire, fault } = cause_of(text, moves);
        let ghosts = [walker.map(|it| it.1), push.map(|it| it.to())];
        let ghosts = ghosts.map(|cell| cell.map_or("-".into(), |it| format!("{},{}", it.x, it.y)));
        let line = format!("{name}: ghosts {}; wire {wire:.1?}; {fault:.2?}", ghosts.join(" "));
        line.replace("DVec2", "").replace("Cell ", "")
    });
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_refusal_is_drawn_until_the_next_input_while_the_game_rests() {
    for ((name, text, moves), is_still) in itertools::iproduct!(CASES, [false, true]) {
        let mut rig = Rig::new(text, Launch::Play);
        rig.machine.app.system_reduces_motion = is_still;
        let shapes = |rig: &mut Rig| {
            rig.settle();
            rig.machine.scene().layers.iter().map(|it| it.1.shapes.len()).sum::<usize>()
        };
        let (before, last) = moves.split_at(moves.len() - 1);
        rig.walk(before);
        let (plain, words) = (shapes(&mut rig), rig.words());
        rig.walk(last);
        assert!(shapes(&mut rig) > plain + 3 && rig.words() != words, "{name}");
        rig.machine.app.redraw = false;
        rig.advance(0.1);
        assert!(!rig.machine.app.redraw && !rig.machine.is_lively(), "{name}");
        // There is nothing to redo, so this changes nothing else.
        rig.keys("y");
        assert_eq!((shapes(&mut rig), rig.words()), (plain, words), "{name}");
    }
}

#[test]
fn every_refusal_of_a_random_walk_has_a_cause_and_a_ring_on_the_ghost_wire() {
    let (library, mut rng) = (Library::campaign(), fastrand::Rng::with_seed(5));
    let puzzles = library.levels().map(|level| level.puzzle.clone().unwrap().0);
    for puzzle in puzzles.filter(|it| it.mode == crate::level::Mode::Wire) {
        let mut game = Game::start(&puzzle);
        for _ in 0..400 {
            let way = rng.choice(crate::grid::Direction::ALL).unwrap();
            let step = match rng.u8(..8) {
                0 if puzzle.winch => game.position().tug_step(),
                1 if game.hand_over() => continue,
                _ => game.position().step_towards(way),
            };
            let Err((reason, blame)) = game.step_with(step, drop) else { continue };
            let Some(cause) = Cause::of(game.position(), step, reason, blame) else {
                assert!(game.is_solved(), "{}: {reason}", puzzle.title);
                break;
            };
            let is_on = |at: glam::DVec2, line: &[glam::DVec2]| {
                let detour =
                    |[a, b]: &[glam::DVec2; 2]| a.distance(at) + b.distance(at) - a.distance(*b);
                line.array_windows().any(|leg| detour(leg) < 1e-6)
            };
            let is_right = match &cause.fault {
                Fault::Fuse { at, .. } => is_on(*at, &cause.wire),
                Fault::Crossing { at, strand } => is_on(*at, strand),
                Fault::Length { short_by, .. } => *short_by > 0.0,
                Fault::Pinch { at, .. } => {
                    at.distance(cause.push.unwrap().to().centre().in_cells()) < 0.8
                }
                _ => true,
            };
            assert!(is_right, "{} after {}: {cause:?}", puzzle.title, game.moves());
        }
    }
}
