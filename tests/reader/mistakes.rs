//! Each mistake, and the words that an author gets for it.

use insta::assert_snapshot;
use tautline::{Game, Puzzle};

use crate::{load, refusal};

/// The reports on several files, as one page.
fn reports<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> String {
    let reports: Vec<_> =
        texts.into_iter().map(|text| refusal(text.as_ref()).to_string()).collect();
    reports.join("\n\n----\n\n")
}

/// The reports on a good map with each of `lines` above it.
fn with_keys(lines: &[&str]) -> String {
    reports(lines.iter().map(|line| format!("{line}\nmap = 'C@.X'\n")))
}

fn with_rows(maps: &[&str]) -> String {
    reports(maps.iter().map(|rows| format!("map = '''\n{rows}\n'''\n")))
}

#[test]
fn bad_toml() {
    assert_snapshot!(reports([
        "title = First light\nmap = 'C@.X'",
        "map = '''\nC@.X\n....\n",
        "map = '\nC@.X\n....\n'",
        "length = 12,5\nmap = 'C@.X'",
        "note = \"a\\q\"\nmap = 'C@.X'",
        "wrap = True\nmap = 'C@.X'",
        "map = 'C@.X'\nmap = 'C@.X'",
        "title: \"First light\"\nmap = 'C@.X'",
    ]));
}

#[test]
fn unknown_keys() {
    assert_snapshot!(with_keys(&["lenght = 4", "Hint = 'Go up.'", "difficulty = 3"]));
}

#[test]
fn one_key_in_two_spellings() {
    assert_snapshot!(with_keys(&["length = 4\nLength = 5", "Length = 4\nlength = 5"]));
}

#[test]
fn keys_of_the_other_mode() {
    let rope = ["mode = 'rope'\ncrossing = false", "mode = 'rope'\nwrap = false"];
    assert_snapshot!(with_keys(&["laps = 2", "physics = 1", rope[0], rope[1]]));
}

#[test]
fn wrong_kinds_of_value() {
    assert_snapshot!(with_keys(&[
        "title = 1984",
        "hints = ['Go up.', 2]",
        "mode = 'chain'",
        "crossing = 'no'",
        "length = 'long'",
        "mode = 'rope'\nlaps = 1.5",
        "meta = 'mine'",
    ]));
}

#[test]
fn unknown_theme() {
    assert_snapshot!(with_keys(&["theme = 'ballroom'"]));
}

#[test]
fn bad_lengths() {
    assert_snapshot!(with_keys(&[
        "length = 0.4",
        "length = -3",
        "length = inf",
        "length = nan",
        "length = 1e999",
        "length = \"1,000\"",
    ]));
}

#[test]
fn newer_versions() {
    let newer = "format = 4\ngravity = 3";
    assert_snapshot!(with_keys(&[newer, "format = 0", "mode = 'rope'\nphysics = 3"]));
}

#[test]
fn no_map() {
    assert_snapshot!(reports([
        "",
        "title = 'Bare'\n[meta]\nmap = 'C@.X'",
        "map = '''\n\n'''",
        "map = ['C@.X', 4]",
    ]));
}

#[test]
fn sokoban_is_named_with_the_glyphs_to_use_here() {
    let level = "  ####\n###  #\n#@$ *.#\n#######";
    for (text, line) in [
        (format!("; My set\n\n{level}\nTitle: A map\n\n{level}\n"), 3),
        (level.to_owned(), 1),
        (format!("title = 'A'\nmap = '''\n{level}\n'''"), 2),
        ("map = ['#####', '#@$.#', '#####']".to_owned(), 1),
        ("map = ['######', '#+$$.#', '######']".to_owned(), 1),
        ("map = ['########', '#C@ $.X#', '########']".to_owned(), 1),
    ] {
        let error = refusal(&text);
        let [problem] = error.problems() else { panic!("{error}") };
        let words = problem.to_string();
        assert!(words.contains("looks like Sokoban") && words.contains("`_` for each goal `.`"));
        assert_eq!(problem.line(), line, "{error}");
    }
}

#[test]
fn a_map_with_one_slip_is_not_taken_for_sokoban() {
    for (text, words) in [
        ("map = '#@.$._#'", "no charger"),
        ("map = '#C@. $._X#'", "a space inside a row"),
        ("#@ $.#\nlenght = 3\nmap = 'C@X'", "unknown key"),
    ] {
        assert!(refusal(text).to_string().contains(words), "{text}");
    }
    "map = '#C@$._X#'".parse::<Puzzle>().unwrap();
}

#[test]
fn bad_glyphs() {
    let rope = refusal("mode = 'rope'\nmap = 'C@.$'");
    let wire = with_rows(&["C@.?", "C@.0", "C@.·", "C@\u{2800}X", "C@ .X\n...."]);
    assert_snapshot!(format!("{wire}\n\n----\n\n{rope}"));
}

#[test]
fn bad_shapes() {
    let narrow = refusal("wrap = true\nmap = 'C@'");
    let rows = with_rows(&["....\nC@.\n....", "......\nC@.X\n....", "C@.X\n\n\n...."]);
    assert_snapshot!(format!("{rows}\n\n----\n\n{narrow}"));
}

#[test]
fn charger_and_start() {
    assert_snapshot!(with_rows(&[".@.X", "C..X", "C@.C", "C@.@", "C...\n.@.X"]));
}

#[test]
fn pieces_that_go_together() {
    assert_snapshot!(with_rows(&["C@.13", "C@.2", "C@.121", "C@.rG", "C@$_%_"]));
}

#[test]
fn twins() {
    let maps = ["C@&.", "&.@.", "&...\n.@..", "&@&.", "&...", "&@.X"];
    assert_snapshot!(with_rows(&maps));
}

#[test]
fn colour_lamps_with_no_dye() {
    assert_snapshot!(with_rows(&["C@.P", "C@pPA"]));
}

#[test]
fn newer_glyphs_in_rope_mode() {
    assert_snapshot!(refusal("mode = 'rope'\nmap = 'C@&pA:'"));
}

#[test]
fn hand_overs_in_a_solution() {
    assert_snapshot!(reports([
        "solution = 'R/R'\nmap = 'C@.X'",
        "solution = 'R2/L'\nmap = 'X&@X'",
        "solution = 'R|L'\nmap = 'X&@X'",
        "solution = 'R/L'\nmap = 'X&.@X'",
    ]));
}

#[test]
fn every_mistake_is_reported_in_file_order() {
    let text = "lenght = 4\nsolution = 'RRQ'\nmap = '''\nC@.?.\n.2.B\n..._.\n'''\nwrap = 'yes'";
    assert_snapshot!(refusal(text));
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let error = refusal(&format!("map = 'C@{}'", "?".repeat(80)));
    assert_eq!(error.problems().len(), 50);
    assert!(error.to_string().ends_with("\n\nand 30 more"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let report = refusal("\"\\e[2J\" = 1\nmap = \"C@\\u0007\" # \u{202e}").to_string();
    assert!(!report.contains(['\x1b', '\x07', '\u{202e}']), "{report:?}");
}

#[test]
fn files_that_cannot_be_used() {
    let rope = "mode = 'rope'\nmap = 'C@.X'".parse().unwrap();
    let unmarked: Vec<_> = "map = 'C@'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let reports = [
        load("latin-1.toml", b"title = 'Caf\xe9'\nmap = 'C@.X'").unwrap_err(),
        load("cut-short.toml", b"\xff\xfem\0a").unwrap_err(),
        load("unmarked-utf-16.toml", &unmarked).unwrap_err(),
        Puzzle::load("no-such-puzzle.toml").unwrap_err().to_string(),
        Puzzle::load("src").unwrap_err().to_string(),
        Game::new(&rope).unwrap_err().to_string(),
    ];
    assert_snapshot!(reports.join("\n\n----\n\n"));
}
