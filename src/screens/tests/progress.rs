//! Progress carried between devices, and between tabs.

use super::*;
use crate::save::Progress;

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

#[test]
fn an_import_keeps_the_better_of_each_win() {
    let mut rig = with_progress(MINE);
    rig.write("sent", &format!("\u{feff}{}", THEIRS.replace('\n', "\r\n")));
    rig.machine.take_dropped("sent".into());
    rig.expect("Levels won: 4, with 1 new here");
    insta::assert_snapshot!(rig.read(FILE), @r#"
    format = 2
    from_format_1 = false
    endless = 0
    authored = []

    [series]
    easy = 4
    hard = 1

    [levels.a]
    best = "RRR"
    attempt = "U"
    finder = "solver"

    [levels.b]
    best = "RR"

    [levels.c]
    best_led = "R/R"
    attempt = "L"

    [levels.rope]
    best = "17RU"
    "#);
}

#[test]
fn an_export_is_the_saved_file_and_each_released_format_imports() {
    let fixtures = [
        include_str!("../../../tests/fixtures/format-1/progress.toml"),
        include_str!("../../../tests/fixtures/format-2/progress.toml"),
    ];
    for text in fixtures {
        let mut rig = Rig::new("", |_| Launch::Title);
        rig.machine.input(&Input::Text(text.into()));
        let mut expected = (*with_progress(text).machine.shared.progress).clone();
        expected.authored.clear();
        assert_eq!(*rig.machine.shared.progress, expected);
        rig.click("Settings");
        rig.click("Export progress");
        assert_eq!(rig.read("Downloads/tautline-progress.toml"), rig.read(FILE));
    }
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
    first.machine.shared.progress.catch_up(Progress::add_wins_of);
    assert!(first.read(FILE).contains(r#"best = "RR""#) && first.read(FILE).contains("R/R"));
    let both = first.read(FILE) + "# untouched";
    second.write(FILE, &both);
    second.machine.shared.progress.catch_up(Progress::add_wins_of);
    assert_eq!(second.read(FILE), both);
    assert_eq!(*second.machine.shared.progress, *first.machine.shared.progress);
}
