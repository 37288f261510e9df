//! On any board, the game agrees with the slow reference of the tests after every move.

#![no_main]
#![allow(dead_code, reason = "the shared modules also serve the tests")]

#[path = "../../tests/wire/boards.rs"]
mod boards;
#[path = "../../tests/wire/invariants.rs"]
mod invariants;
#[path = "../../tests/wire/reference/mod.rs"]
mod reference;

use boards::{DIRECTIONS, Level, offset};
use reference::Reference;
use tautline::Game;

const GLYPHS: &[u8] = b"..................$$$$$O#*()123!rR~XX%ppaaPA:";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [size, rules, place, rest @ ..] = bytes else { return };
    let (width, height) = (usize::from(size % 8) + 3, usize::from(size / 8 % 6) + 3);
    let Some((cells, moves)) = rest.split_at_checked(width * height) else { return };
    let glyph = |byte: &u8| char::from(GLYPHS[usize::from(*byte) % GLYPHS.len()]);
    let rows = cells.chunks(width).map(|row| row.iter().map(glyph).collect()).collect();
    let inside = |number: u8, side: usize| 1 + i64::from(number) % (side as i64 - 2);
    let start = (inside(place % 16, width), inside(place / 16, height));
    let to_charger = offset(DIRECTIONS[usize::from(rules % 4)]);
    let mut level = Level::new(rows, rules & 4 != 0, start, to_charger);
    if *size >= 128 {
        level = level.with_twin();
    }
    level.winch = size & 64 != 0;
    level.crossing = rules & 8 == 0;
    level.length = (rules / 16 > 7).then(|| f64::from(rules / 16) * 1.5);
    let Ok(puzzle) = level.to_string().parse() else { return };

    let mut game = Game::new(&puzzle).unwrap();
    let mut past = vec![Reference::new(&level)];
    for &byte in moves.iter().take(120) {
        if byte >= 240 {
            past.truncate(past.len() - usize::from(game.undo()));
        } else if byte >= 216 {
            assert_eq!(game.play("/").is_ok(), level.has_twin());
            past.last_mut().unwrap().hand_over();
        } else {
            let (direction, before) = (DIRECTIONS[usize::from(byte % 4)], &past[past.len() - 1]);
            let (outcome, expected) = match byte {
                184.. => (game.tug(), before.after_tug()),
                _ => (game.step(direction), before.after(direction)),
            };
            assert_eq!(outcome.err().as_ref(), expected.as_ref().err());
            past.extend(expected);
        }
        invariants::assert_agree(&game, &past[past.len() - 1]);
    }
});
