//! Move strings, played directly or given as a `solution`.

use insta::assert_snapshot;
use tautline::{Game, Puzzle};

use crate::refusal;

fn open_floor() -> Game {
    Game::new(&"wrap = true\nmap = ['...', 'C@.', '...']".parse().unwrap()).unwrap()
}

fn rope(solution: &str) -> String {
    format!("mode = 'rope'\nsolution = '{solution}'\nmap = 'C@.X'")
}

#[test]
fn counts_case_and_white_space() {
    for moves in ["URRRLLD", "urrrlld", "U3R2LD", " u 3r\t2L\r\n1d ", "\u{feff}U003R0U2LD"] {
        let mut game = open_floor();
        game.play(moves).unwrap();
        assert_eq!(game.moves(), "URRRLLD", "{moves:?}");
    }
    assert_eq!(open_floor().play("").unwrap(), []);
}

#[test]
fn hand_overs() {
    for moves in ["RR/LL/U", "2r / 2l / u", "//RR/L//L///U", "RR/LL/U//", "R/0U/R/LL/U"] {
        let mut game = Game::new(&"map = ['......', '..&@..']".parse().unwrap()).unwrap();
        assert_eq!(game.play(moves).unwrap(), []);
        assert_eq!(game.moves(), "RR/LL/U", "{moves:?}");
    }
}

#[test]
fn wire_mistakes() {
    let strings =
        ["URX", "U,R", "R3", "3 R", "-2R", "R→", "R\u{1b}", "U/", "10000001R", "U10000000R"];
    let huge = format!("{}R", "9".repeat(40));
    let lines = strings.into_iter().chain([huge.as_str()]).map(|moves| {
        format!("{}: {}\n", moves.escape_debug(), open_floor().play(moves).unwrap_err())
    });
    assert_snapshot!(lines.collect::<String>());
}

#[test]
fn winch_mistakes() {
    let keys = [
        "solution = 'R2T'",
        "winch = true\nsolution = 'TX'",
        "winch = 'maybe'\nsolution = 'T'",
        "mode = 'rope'\nwinch = true",
    ];
    let reports = keys.map(|keys| refusal(&format!("{keys}\nmap = 'C@.X'")).to_string());
    assert_snapshot!(reports.join("\n\n"));
}

#[test]
fn rope_solutions() {
    for solution in ["40R 12RJ 30.", " 1l\t2udj ", "10000000."] {
        assert_eq!(rope(solution).parse::<Puzzle>().unwrap().solution(), Some(solution));
    }
}

#[test]
fn rope_mistakes() {
    let strings = ["RJ", "40", "40R12J", "40Q", "9999999R 2."];
    assert_snapshot!(strings.map(|moves| refusal(&rope(moves)).to_string()).join("\n\n"));
}
