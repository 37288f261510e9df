//! Any text is either a puzzle that plays, or has problems that print and point into it.

#![no_main]

use tautline::{Game, Puzzle, RopeGame};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match text.parse::<Puzzle>() {
        Ok(puzzle) => {
            if let Ok(mut game) = Game::new(&puzzle) {
                let fresh = game.wire().clone();
                game.play("RRDDLLUULLUURRDD").unwrap();
                let _ = game.tug();
                game.restart();
                assert_eq!(game.wire(), &fresh);
            } else {
                RopeGame::new(&puzzle).unwrap().play("10R 10RJ 10LU").unwrap();
            }
        }
        Err(error) => {
            let lines = text.split(['\n', '\r']).count();
            assert!(!error.problems().is_empty());
            assert!(error.problems().iter().all(|problem| (1..=lines).contains(&problem.line())));
            assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
        }
    }
});
