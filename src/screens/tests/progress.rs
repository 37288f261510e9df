//! Progress carried between devices, and between tabs.

use super::*;
use crate::campaign::Library;

const FILE: &str = "home/progress.toml";
const MINE: &str = "format = 2
[series]
easy = 4
[levels.a]
best = 'RRRR'
attempt = 'U'
[levels.b]
best = 'RR'
[levels.rope]
best = '9R 9RJ'";
const THEIRS: &str = "format = 2
authored = ['/elsewhere.toml']
[series]
easy = 2
hard = 1
[levels.a]
best = 'RRR'
attempt = 'D'
finder = 'solver'
[levels.b]
best = 'RRRRR'
[levels.c]
best_led = 'R/R'
attempt = 'L'
[levels.rope]
best = '17RU'";

fn with_progress(text: &str) -> Rig {
    let rig = Rig::new("", |_| Launch::Title);
    rig.write(FILE, text);
    rig.restarted(|_| Launch::Title)
}

/// A record for the first level.
fn first_level(record: &str) -> String {
    let key = toml::Value::try_from(Library::campaign().levels().next().unwrap().key()).unwrap();
    format!("\n[levels.{}]\n{record}", key.as_str().unwrap())
}

fn first_solution() -> String {
    Library::campaign().levels().next().unwrap().puzzle.clone().unwrap().0.solution.unwrap()
}

#[test]
fn an_import_fills_gaps_and_counts_only_levels_that_are_here() {
    let mut rig = with_progress(MINE);
    let theirs = THEIRS.to_owned() + &first_level(&format!("best = '{}'", first_solution()));
    rig.write("sent", &format!("\u{feff}{}", theirs.replace('\n', "\r\n")));
    rig.machine.take_dropped("sent".into());
    rig.expect("Progress imported. Levels won: 1, of which 1 new.");
    insta::assert_snapshot!(rig.read(FILE), @r#"
    format = 3
    endless = 0

    [series]
    easy = 4
    hard = 1

    [levels.7ab1401a34c7f839]
    best = "RRRRDDDRRRRR"

    [levels.a]
    best = "RRRR"
    attempt = "U"

    [levels.b]
    best = "RR"

    [levels.c]
    best_led = "R/R"
    attempt = "L"

    [levels.rope]
    best = "9R 9RJ"
    "#);
}

#[test]
fn an_import_takes_a_shorter_win_only_if_it_wins_and_brings_back_no_help() {
    let (par, real) = (first_solution(), format!("RL{}", first_solution()));
    for (theirs, kept) in [
        (format!("best = '{par}'"), &par),
        ("best = 'U'".into(), &real),
        ("best = 'nonsense'".into(), &real),
        ("attempt = 'R'\nfinder = 'solver'".into(), &real),
    ] {
        let mut rig =
            with_progress(&format!("format = 2{}", first_level(&format!("best = '{real}'"))));
        rig.machine.input(&Input::Text(format!("format = 2{}", first_level(&theirs))));
        assert!(
            rig.read(FILE).ends_with(&first_level(&format!("best = \"{kept}\"\n"))),
            "{theirs}"
        );
    }
}

#[test]
fn a_false_win_that_could_not_be_checked_gives_way_to_a_real_one() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("s d d d d w");
    rig.write(FILE, &rig.read(FILE).replace("DRRRRU", "R"));
    let mut rig = rig.restarted(Launch::Play);
    rig.keys("s d d d d w");
    assert!(rig.read(FILE).contains("best = \"DRRRRU\""));
}

#[test]
fn an_export_is_the_saved_file_and_each_format_imports() {
    let fixtures = [
        include_str!("../../../tests/fixtures/format-1/progress.toml"),
        include_str!("../../../tests/fixtures/format-2/progress.toml"),
        include_str!("../../../tests/fixtures/format-3/progress.toml"),
    ];
    for text in fixtures {
        let mut rig = Rig::new("", |_| Launch::Title);
        rig.machine.input(&Input::Text(text.into()));
        assert_eq!(*rig.machine.app.progress, with_progress(text).machine.app.progress.exported());
        rig.click("Settings");
        rig.click("Export progress");
        assert_eq!(rig.downloaded("tautline-progress.toml"), rig.read(FILE).as_bytes());
    }
}

#[test]
fn a_file_that_is_neither_progress_nor_a_puzzle_is_called_that() {
    let mut rig = with_progress(MINE);
    rig.write("settings.toml", "format = 2\nmusic_volume = 3");
    rig.machine.take_dropped("settings.toml".into());
    rig.expect("settings.toml: this is neither a puzzle nor exported progress");
}

#[test]
fn progress_that_cannot_be_read_is_named_and_changes_nothing() {
    for (text, words) in [
        (THEIRS.replace("format = 2", "format = 9"), "is from a newer Tautline"),
        (THEIRS[..THEIRS.len() - 3].into(), "cannot be read (line 16"),
    ] {
        let mut rig = with_progress(MINE);
        rig.machine.input(&Input::Text(text));
        rig.expect(words);
        assert_eq!(rig.read(FILE), MINE);
    }
}

#[test]
fn a_win_that_another_tab_has_written_over_is_put_back_once() {
    let (mut first, mut second) = (with_progress(MINE), with_progress(THEIRS));
    first.write(FILE, THEIRS);
    first.machine.catch_up();
    assert!(first.read(FILE).contains(r#"best = "RR""#) && first.read(FILE).contains("R/R"));
    let both = first.read(FILE) + "# untouched";
    second.write(FILE, &both);
    second.machine.catch_up();
    assert_eq!(second.read(FILE), both);
    assert_eq!(*second.machine.app.progress, *first.machine.app.progress);
}
