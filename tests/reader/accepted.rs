//! Untidy files that must play exactly as the clean one does.

use tautline::{Game, Mode, Puzzle};

use crate::load;

const CLEAN: &str = "\
title = \"First light\"
mode = \"wire\"
length = 12.6
crossing = false
wrap = false
map = '''
........
C@..*XO.
........
'''
";

/// Runs into the edge, the length limit and the wire, and then wins.
const MOVES: &str = "LULL 7R 2D 7L R 2U D 3R U";

fn trace(puzzle: &Puzzle) -> String {
    let mut game = Game::new(puzzle).unwrap();
    let states = MOVES.split(' ').map(|moves| {
        let refused = game.play(moves).unwrap();
        format!("{}\n{refused:?} {:?} solved: {}\n", game.wire(), game.lit(), game.is_solved())
    });
    states.collect()
}

#[track_caller]
fn assert_reads_clean(bytes: impl AsRef<[u8]>) {
    assert_ne!(bytes.as_ref(), CLEAN.as_bytes(), "the variant must differ");
    let puzzle = load("a.toml", bytes.as_ref()).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(puzzle.title(), "First light");
    assert_eq!(trace(&puzzle), trace(&CLEAN.parse().unwrap()));
}

fn with_map(map: &str) -> String {
    format!("{}map = {map}\n", CLEAN.split("map = ").next().unwrap())
}

#[test]
fn the_trace_depends_on_every_rule() {
    let clean = trace(&CLEAN.parse().unwrap());
    assert!(clean.ends_with("solved: true\n"), "{clean}");
    for (from, to) in [("12.6", "12"), ("g = false", "g = true"), ("p = false", "p = true")] {
        assert_ne!(trace(&CLEAN.replace(from, to).parse().unwrap()), clean, "{to}");
    }
}

#[test]
fn byte_order_marks() {
    let marked = format!("\u{feff}{CLEAN}");
    assert_reads_clean(&marked);
    assert_eq!(trace(&marked.parse().unwrap()), trace(&CLEAN.parse().unwrap()));
    for text in [marked.replace('\n', "\r\n"), marked] {
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_reads_clean(text.encode_utf16().flat_map(unit).collect::<Vec<_>>());
        }
    }
}

#[test]
fn line_ends() {
    assert_reads_clean(CLEAN.replace('\n', "\r\n"));
    assert_reads_clean(CLEAN.replace('\n', "\r"));
    assert_reads_clean(CLEAN.replacen('\n', "\r\n", 7).replacen("\r\n", "\r", 2));
    assert_reads_clean(CLEAN.trim_end());
}

#[test]
fn white_space_round_the_rows() {
    assert_reads_clean(CLEAN.replace('\n', "\n    "));
    assert_reads_clean(CLEAN.replace('\n', " \t\n"));
    assert_reads_clean(with_map("'''\n\t........\n  C@..*XO.  \n........'''"));
    assert_reads_clean(with_map("'''\n\n \n........\nC@..*XO.\n........\n\t\n\n'''"));
}

#[test]
fn every_way_to_write_the_map() {
    assert_reads_clean(with_map("['........', \"C@..*XO.\", '........']"));
    assert_reads_clean(with_map(
        "[\n  '',\n  ' ........', # top\n  'C@..*XO. ',\n  '........',\n]",
    ));
    assert_reads_clean(CLEAN.replace("'''", "\"\"\""));
    assert_reads_clean(with_map(r#""........\nC\u0040..*XO.\r\n........""#));
}

#[test]
fn any_letter_case() {
    assert_reads_clean(CLEAN.replace("map", "MAP").replace("length", "Length"));
    assert_reads_clean(CLEAN.replace("mode = \"wire\"", "Mode = \"WIRE\""));
    assert_reads_clean(CLEAN.replace("C@..*XO.", "c@..*xo."));
    assert_eq!("mode = 'Rope'\nmap = 'C@.'".parse::<Puzzle>().unwrap().mode(), Mode::Rope);
}

#[test]
fn numbers_and_booleans_in_quotes() {
    for length in ["\"12.6\"", "\"12,6\"", "' 12,60 '", "1.26e1"] {
        assert_reads_clean(CLEAN.replace("12.6", length));
    }
    assert_reads_clean(CLEAN.replace("false", "\"false\""));
    assert_reads_clean(CLEAN.replace("false", "'False'"));
    assert_reads_clean(format!("format = \"1\"\n{CLEAN}"));
}

#[test]
fn meta_is_ignored() {
    assert_reads_clean(format!(
        "{CLEAN}[meta]\nlength = 1\nmap = 2\n[[meta.notes]]\nday = 2020-01-02"
    ));
    assert_reads_clean(format!("{CLEAN}[META]\nid = 123456789012345678901234567890"));
}

#[test]
fn titles_in_any_script() {
    for title in ["Première lumière", "最初の光", "أول ضوء", "Первый свет 💡"]
    {
        let text = CLEAN.replace("First light", title);
        assert_eq!(text.parse::<Puzzle>().unwrap().title(), title);
    }
}

#[test]
fn a_path_with_spaces_and_accents_gives_the_default_title() {
    let puzzle = load("mes énigmes/côte à côte.toml", b"map = 'C@X'").unwrap();
    assert_eq!(puzzle.title(), "côte à côte");
}

#[test]
fn format_1_stays_readable() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
    let puzzle = Puzzle::load(format!("{folder}/puzzle.toml")).unwrap();
    let mut game = Game::new(&puzzle).unwrap();
    assert_eq!(game.play(puzzle.solution().unwrap()).unwrap(), []);
    assert!(game.is_solved());
    assert_eq!((puzzle.title(), game.lit().len(), game.crates().len()), ("Everything", 12, 2));

    let rope = Puzzle::load(format!("{folder}/puzzle-rope.toml")).unwrap();
    assert_eq!((rope.title(), rope.mode()), ("Everything, slack", Mode::Rope));
}

#[test]
fn format_2_stays_readable() {
    let puzzle: Puzzle = include_str!("../fixtures/format-2/puzzle.toml").parse().unwrap();
    let mut game = Game::new(&puzzle).unwrap();
    assert_eq!(game.play(puzzle.solution().unwrap()).unwrap(), []);
    assert!(game.is_solved());
    assert_eq!((puzzle.title(), game.lit().len()), ("Everything, twice", 3));
}

#[test]
fn format_3_stays_readable() {
    let puzzle: Puzzle = include_str!("../fixtures/format-3/puzzle.toml").parse().unwrap();
    let mut game = Game::new(&puzzle).unwrap();
    assert_eq!(game.play(puzzle.solution().unwrap()).unwrap(), []);
    assert!(game.is_solved());
    assert_eq!((puzzle.title(), puzzle.has_winch()), ("Haul away", true));
}

#[test]
fn the_newer_glyphs_need_no_format_key() {
    for format in ["", "format = 1", "format = 2"] {
        format!("{format}\nmap = '&@pPaA:'").parse::<Puzzle>().unwrap();
    }
}
