//! Any move string either plays and can be replayed from its output, or is refused whole.

#![no_main]

use tautline::{Game, RopeGame};

const WIRE: &str = "wrap = true\nmap = ['......', 'C@.*..', '....$.', '......']";
const TWINS: &str = "winch = true\nwrap = true\nmap = ['.p..:.', '&@.P..', '....$.', '......']";
const ROPE: &str = "mode = 'rope'\nlength = 14\nmap = [
    '........', '...*....', '......O.', 'C@...!..', '####.###', '........', '########',
]";

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A large count is sound but slow, so it is only read: the mistake after it stops the play.
    let is_long = text.split(|c: char| !c.is_ascii_digit()).any(|count| count.len() > 2);
    let text = if is_long { &format!("{text} ?") } else { text };

    for puzzle in [WIRE, TWINS] {
        let mut game = Game::new(&puzzle.parse().unwrap()).unwrap();
        let mut replay = game.clone();
        match game.play(text) {
            Ok(_) => assert_eq!(replay.play(&game.moves()).unwrap(), []),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
        assert_eq!((game.wire(), game.active()), (replay.wire(), replay.active()));
    }

    let mut game = RopeGame::new(&ROPE.parse().unwrap()).unwrap();
    let mut replay = game.clone();
    match game.play(text) {
        Ok(()) => replay.play(&game.moves()).unwrap(),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    assert!(game.nodes().all(|node| node.x.is_finite() && node.y.is_finite()));
    assert!(game.nodes().eq(replay.nodes()));
});
