//! Codes, dropped files, and keeping one's own puzzles in order.

use super::{ONE_LAMP, Rig};
use crate::level::{code, pack};
use crate::save::Storage;
use crate::screens::Launch;

pub(super) fn titled(title: &str) -> String {
    format!("# Kept.\ntitle = '{title}'\n{ONE_LAMP}")
}

/// In level select, on the first of these.
pub(super) fn with_own(titles: &[&str]) -> Rig {
    let rig = Rig::new("", |_| Launch::Title);
    titles
        .iter()
        .for_each(|title| rig.write(&format!("home/puzzles/{title}.toml"), &titled(title)));
    let mut rig = rig.restarted(|_| Launch::Title);
    rig.click("Make a puzzle");
    rig.click("Your puzzles");
    rig
}

pub(super) fn chapters(rig: &mut Rig) -> String {
    rig.machine.app.refresh_library();
    let own = rig.machine.app.library.chapters.iter().filter(|chapter| !chapter.is_built_in());
    let lines = own.map(|chapter| {
        let names: Vec<_> = chapter.levels.iter().map(|level| &*level.name).collect();
        format!("{} [{}]", chapter.heading.title, names.join(", "))
    });
    lines.collect::<Vec<_>>().join(" ")
}

pub(super) fn choose(rig: &mut Rig, item: &str) {
    rig.keys("m");
    rig.click(item);
}

#[test]
fn a_code_that_is_copied_anywhere_plays_when_pasted_and_is_kept_once() {
    for launch in [Launch::Play, Launch::Edit] {
        let mut author = Rig::new(&titled("Gift"), launch);
        author.keys("F6");
        let mut friend = Rig::new("", |_| Launch::Title);
        friend.clipboard = format!("try this! {} :)", author.clipboard);
        friend.keys("^v ^v s d d d d w");
        friend.expect("Solved!");
        assert_eq!(chapters(&mut friend.restarted(|_| Launch::Title)), "Sent to you [Gift]");
    }
}

#[test]
fn a_pasted_file_is_not_taken_for_a_code() {
    let long_walk = format!("solution = '{}RR'", "RL".repeat(40));
    let code = include_str!("../../../tests/fixtures/code-1/code.txt").trim();
    for line in [&long_walk, "author = 'https://example.org/me'", &format!("# After {code}")] {
        let mut rig = Rig::new("", |_| Launch::Title);
        rig.clipboard = format!("{line}\ntitle = 'Mine'\nmap = 'C@.X'");
        rig.keys("^v");
        assert_eq!(rig.machine.title(), "Mine - Tautline", "{line}");
    }
}

#[test]
fn what_is_no_puzzle_is_refused_and_nothing_is_kept() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("^c");
    let cut = rig.clipboard[..rig.clipboard.len() - 9].to_owned();
    for (text, words) in [("hello", "holds no puzzle"), (&cut, "cut short")] {
        rig.clipboard = text.into();
        rig.keys("^v");
        assert!(rig.last_notice().contains(words));
    }
    rig.write("notes/Cargo.toml", "[package]");
    rig.machine.take_dropped("notes".into());
    assert!(rig.last_notice().contains("Cargo.toml"));
    assert_eq!(rig.files_in("home/received"), "");
}

#[test]
fn pasting_over_the_editor_never_closes_the_draft() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Edit);
    rig.keys("F6 ArrowUp ! ^v Escape");
    rig.click("Main menu");
    assert_eq!(rig.machine.title(), "puzzle.toml* (editor) - Tautline");
}

#[test]
fn a_folder_or_zip_keeps_its_title_and_chapters_whether_dropped_or_copied_in() {
    let files = [
        ("chapter.toml", "title = 'Knots'".to_owned()),
        ("1-a/chapter.toml", "title = 'Easy'".into()),
        ("1-a/x.toml", titled("X")),
        ("2-hard/y.toml", titled("Y")),
    ];
    let zip = pack::write(&files.clone().map(|(name, text)| (name.into(), text.into()))).unwrap();
    for (place, is_dropped) in itertools::iproduct!(["pack", "pack.zip"], [true, false]) {
        let mut rig = Rig::new(ONE_LAMP, Launch::Play);
        let path =
            if is_dropped { format!("mail/{place}") } else { format!("home/puzzles/{place}") };
        match place {
            "pack" => {
                files.iter().for_each(|(name, text)| rig.write(&format!("{path}/{name}"), text))
            }
            _ => drop(rig.storage.write(path.as_ref(), &zip).unwrap()),
        }
        if is_dropped {
            (0..2).for_each(|_| rig.machine.take_dropped(path.clone().into()));
            rig.keys("Enter");
            assert_eq!(rig.machine.title(), "X - Tautline");
            rig.storage
                .puzzle_files("mail".as_ref())
                .iter()
                .for_each(|file| rig.storage.remove(file).unwrap());
        }
        assert_eq!(
            chapters(&mut rig.restarted(|_| Launch::Title)),
            "Knots: Easy [X] Knots: 2-hard [Y]"
        );
    }
}

#[test]
fn own_puzzles_are_duplicated_renamed_reordered_and_filed() {
    let mut rig = with_own(&["a", "b"]);
    choose(&mut rig, "Duplicate");
    choose(&mut rig, "Rename");
    rig.enter("The \"third\"");
    assert_eq!(chapters(&mut rig), "Your puzzles [a, The \"third\", b]");
    choose(&mut rig, "Move later");
    rig.keys("ArrowLeft ^ArrowLeft");
    assert_eq!(rig.files_in("home/puzzles"), "01-b.toml 02-a.toml 03-a-copy.toml");
    choose(&mut rig, "Put in a chapter");
    rig.click("New chapter");
    rig.enter("../Warm-up");
    rig.keys("ArrowUp");
    choose(&mut rig, "Put in a chapter");
    rig.click("../Warm-up");
    choose(&mut rig, "Rename the chapter");
    rig.enter("Start");
    assert_eq!(chapters(&mut rig), "Your puzzles [The \"third\"] Start [b, a]");
    assert_eq!(rig.read("home/puzzles/01-warm-up/02-a.toml"), titled("a"));
    assert!(rig.read("home/puzzles/03-a-copy.toml").starts_with("# Kept."));

    choose(&mut rig, "Save all as a zip");
    rig.enter("mine");
    let mut friend = Rig::new("", |_| Launch::Title);
    friend.storage.write("m.zip".as_ref(), &rig.downloaded("mine.zip")).unwrap();
    friend.machine.take_dropped("m.zip".into());
    assert_eq!(chapters(&mut friend), "m [The \"third\"] m: Start [b, a]");
}

#[test]
fn a_deleted_puzzle_can_be_brought_back_after_a_restart() {
    let mut rig = with_own(&["a", "b"]);
    choose(&mut rig, "Delete");
    assert_eq!(chapters(&mut rig), "Your puzzles [b] Deleted [a]");
    rig.write("home/puzzles/a.toml", &titled("new"));
    let mut rig = rig.restarted(|_| Launch::Title);
    ["Levels", "Your puzzles", "More for a", "Delete for good"]
        .into_iter()
        .for_each(|it| rig.click(it));
    rig.keys("Enter");
    rig.click("Bring it back");
    assert_eq!(chapters(&mut rig), "Your puzzles [new, a, b]");
    assert_eq!(rig.read("home/puzzles/a-2.toml"), titled("a"));
}

#[test]
fn several_codes_in_one_text_are_a_collection_whether_pasted_or_dropped() {
    let codes = ["A", "B"].map(|title| code::encode(&titled(title).parse().unwrap()).unwrap());
    let mail = format!("First {}\nand then {}", codes[0], codes[1]);
    let mut rig = Rig::new(&mail, |_| Launch::Title);
    rig.clipboard = mail;
    rig.keys("^v");
    rig.machine.take_dropped("puzzle.toml".into());
    assert_eq!(chapters(&mut rig), "pasted [A, B] puzzle [A, B]");
}
