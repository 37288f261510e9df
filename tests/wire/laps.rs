//! Legs that are many laps long, where the game skips the laps that repeat.

use fastrand::Rng;
use tautline::Game;

use crate::boards::{DIRECTIONS, Level, letter};
use crate::invariants::assert_agree;
use crate::reference::Reference;

/// Tries every walk of up to `depth` moves, and counts the pushes that it makes.
fn explore(game: &mut Game, reference: &Reference, depth: usize) -> usize {
    let mut pushes = 0;
    for direction in DIRECTIONS.into_iter().filter(|_| depth > 0) {
        let expected = reference.after(direction);
        let story = format!("{}moves: {}{}", reference.level, game.moves(), letter(direction));
        assert_eq!(game.step(direction).err().as_ref(), expected.as_ref().err(), "{story}");
        if let Ok(next) = expected {
            assert_agree(game, &next);
            pushes +=
                usize::from(next.crates != reference.crates) + explore(game, &next, depth - 1);
            game.undo();
        }
    }
    pushes
}

/// Runs seven laps of an open row, leaves it at random, and explores from there.
#[test]
fn pushes_after_many_laps_agree_with_the_reference() {
    let mut pushes = 0;
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let (width, height) = (rng.usize(4..7), rng.usize(5..8));
        let mut rows = vec![vec!['.'; width]; height];
        for glyph in ['$', 'O', 'O', '$'].into_iter().take(rng.usize(2..=4)) {
            rows[rng.usize(1..height - 1)][rng.usize(..width)] = glyph;
        }
        let lane = rng.usize(..height);
        rows[lane].fill('.');
        let start_row = if lane < 2 { lane + 1 } else { lane - 1 };
        let level = Level::new(rows, true, (1, start_row as i64), (-1, 0));
        let onward = DIRECTIONS[2 * rng.usize(..2)];
        let mut moves = vec![DIRECTIONS[if lane < 2 { 1 } else { 3 }]];
        moves.extend(vec![onward; 7 * width]);
        moves.extend((0..rng.usize(..12)).map(|_| DIRECTIONS[rng.usize(..4)]));

        let (mut game, mut reference) = (crate::start(&level.to_string()), Reference::new(&level));
        for direction in moves {
            if game.step(direction).is_ok() {
                reference = reference.after(direction).unwrap();
            }
        }
        pushes += explore(&mut game, &reference, 4);
    }
    assert!(pushes > 1_000, "only {pushes} pushes");
}

#[test]
fn numbers_in_reverse_order_light_one_a_lap() {
    for laps in 1..=8 {
        let mut game = crate::start("wrap = true\nmap = ['............', 'C@5.4.3.2.1.']");
        game.play(&format!("U {}R D", 12 * laps - 2)).unwrap();
        assert_eq!(game.lit().len(), laps.min(5));
    }
}
