//! Nobody's work is lost, and what the game says about saving is true.

use std::io::ErrorKind;

use super::sharing::{chapters, choose, titled, with_own};
use super::*;
use crate::campaign::Library;
use crate::level::{Puzzle, code, pack};
use crate::save::{Finder, LevelKey, Series, fingerprint};
use crate::screens::{Route, Transition};

/// Three puzzles whose names differ only by their numbers, and the list of them.
fn a_b_c() -> Rig {
    let rig = Rig::new("", |_| Launch::Title);
    for (number, title) in (1..).zip(["A", "B", "C"]) {
        rig.write(&format!("home/puzzles/0{number}-puzzle.toml"), &titled(title));
    }
    own_list(&rig)
}

/// Another tab, on Your puzzles.
fn own_list(rig: &Rig) -> Rig {
    let mut rig = rig.another();
    rig.click("Make a puzzle");
    rig.click("Your puzzles");
    rig
}

/// Gives the focus to the saved puzzle called `title`.
fn focus(rig: &mut Rig, title: &str) {
    let library = &rig.machine.app.library;
    let id = library.with_ids().filter(|(_, level)| level.name == title).last().unwrap().0;
    rig.machine.go(Transition::Swap(Route::Levels(Some(id))));
}

fn write_note(rig: &mut Rig, note: &str) {
    rig.click("Note");
    rig.enter(note);
}

fn new_puzzle(rig: &Rig) -> Rig {
    let mut rig = rig.another();
    rig.click("Make a puzzle");
    if !rig.machine.is_editing() {
        rig.click("New puzzle");
    }
    rig
}

fn fill_storage(rig: &Rig) {
    rig.storage.backend.quota.set(Some(rig.storage.backend.used()));
}

#[test]
fn a_draft_follows_its_puzzle_whatever_is_done_to_it_or_its_neighbours() {
    let tidyings = [("B", "Move earlier"), ("C", "Move earlier"), ("A", "Delete"), ("B", "Rename")];
    for (subject, action) in tidyings {
        let mut rig = a_b_c();
        rig.keys("ArrowRight e");
        write_note(&mut rig, "Unsaved");
        let mut rig = own_list(&rig);
        focus(&mut rig, subject);
        choose(&mut rig, action);
        if action == "Rename" {
            rig.enter("B");
        }
        for title in ["C", "A", "B"].into_iter().filter(|&it| (it, action) != ("A", "Delete")) {
            let mut rig = own_list(&rig);
            focus(&mut rig, title);
            rig.keys("e");
            assert_eq!(
                rig.words().contains("Recover your draft?"),
                title == "B",
                "{action} {title}"
            );
        }
    }
}

#[test]
fn an_open_editor_saves_to_its_own_puzzle_after_another_tab_moves_or_deletes_it() {
    for action in ["Move later", "Delete"] {
        let mut editor = a_b_c();
        editor.keys("e");
        choose(&mut own_list(&editor), action);
        write_note(&mut editor, "Mine");
        editor.keys("^s");
        editor.machine.app.refresh_library();
        let puzzles = editor.machine.app.library.levels().flat_map(|level| &level.puzzle);
        let noted = puzzles.filter(|(puzzle, _)| puzzle.note == "Mine");
        assert_eq!(noted.map(|(puzzle, _)| puzzle.title()).collect::<Vec<_>>(), ["A"]);
        assert!(!chapters(&mut editor).contains("Deleted"));
    }
}

#[test]
fn an_action_on_a_stale_list_is_done_to_the_puzzle_that_was_chosen_or_not_at_all() {
    let mut stale = a_b_c();
    let mut other = own_list(&stale);
    choose(&mut other, "Move later");
    choose(&mut stale, "Delete");
    assert_eq!(chapters(&mut stale), "Your puzzles [B, C] Deleted [A]");
    choose(&mut other, "Delete");
    other.expect("A has been deleted or brought back elsewhere");
    assert_eq!(chapters(&mut other), "Your puzzles [B, C] Deleted [A]");
}

#[test]
fn a_level_in_play_stays_itself_when_another_tab_reorders_the_list() {
    let mut player = a_b_c();
    player.keys("Enter");
    (0..3).for_each(|_| player.advance(0.5));
    choose(&mut own_list(&player), "Move later");
    (0..3).for_each(|_| player.advance(0.5));
    assert_eq!(player.machine.title(), "A - Tautline");
}

#[test]
fn a_new_puzzle_in_each_of_two_tabs_is_kept_as_a_draft_and_as_a_file() {
    let rig = Rig::new("", |_| Launch::Title);
    let mut tabs = [new_puzzle(&rig), new_puzzle(&rig)];
    write_note(&mut tabs[0], "First");
    write_note(&mut tabs[1], "Second");
    assert_eq!(chapters(&mut rig.another()), "Unsaved drafts [puzzle-1, puzzle-1-2]");
    let mut after_a_crash = own_list(&rig);
    after_a_crash.keys("ArrowRight Enter");
    after_a_crash.expect("Second");
    tabs.iter_mut().for_each(|tab| tab.keys("^s"));
    assert!(rig.read("home/puzzles/puzzle-1.toml").contains("First"));
    assert!(rig.read("home/puzzles/puzzle-2.toml").contains("Second"));
    assert_eq!(rig.files_in("home/drafts"), "");
}

#[test]
fn drafts_as_both_releases_wrote_them_open_on_their_own_puzzles() {
    let rig = a_b_c();
    let released = |path: &str, base: &str, text: &str| {
        let [name, base] = [path, base].map(|text| fingerprint(text.as_bytes()));
        rig.write(&format!("home/drafts/{name}.toml"), &format!("# from {base}\n{text}"));
    };
    let noted = |title, note| format!("note = '{note}'\n{}", titled(title));
    // B has been moved since, so its draft has the name of A's path.
    released("home/puzzles/01-puzzle.toml", &titled("B"), &noted("B", "Moved"));
    released("home/puzzles/03-puzzle.toml", "older", &noted("C", "Changed"));
    released("home/puzzles/puzzle-1.toml", "new", &noted("D", "Never saved"));
    released("puzzle.toml", ONE_LAMP, &noted("E", "Outside"));
    for (title, note) in [("A", None), ("B", Some("Moved")), ("C", Some("Changed"))] {
        let mut rig = own_list(&rig);
        focus(&mut rig, title);
        rig.keys("e");
        assert_eq!(rig.words().contains("Recover"), note.is_some());
        rig.keys("Enter");
        rig.expect(note.unwrap_or("Title A"));
    }
    let mut list = own_list(&rig);
    focus(&mut list, "D");
    list.keys("Enter");
    list.expect("Never saved");
    rig.write("puzzle.toml", ONE_LAMP);
    let mut outside = rig.restarted(Launch::Edit);
    outside.click("Recover");
    outside.expect("Outside");
}

fn attempt(rig: &Rig) -> String {
    let key = LevelKey::of(&ONE_LAMP.parse().unwrap());
    rig.another().machine.app.progress.attempt(&key).into()
}

#[test]
fn an_idle_tab_leaves_a_newer_attempt_alone_and_takes_it_up() {
    let mut busy = Rig::new(ONE_LAMP, Launch::Play);
    busy.keys("s Escape Escape");
    let mut idle = Rig::start(busy.storage.clone(), Launch::Play);
    busy.keys("d d Escape");
    idle.machine.save_all();
    idle.keys("Escape Escape");
    assert_eq!(attempt(&busy), "DRR");
    idle.advance(1.1);
    idle.keys("d");
    idle.machine.shut_down();
    assert_eq!(attempt(&busy), "DRRR");
}

#[test]
fn an_attempt_that_is_imported_while_its_level_is_open_is_kept() {
    let mut elsewhere = Rig::new(ONE_LAMP, Launch::Play);
    elsewhere.keys("s d Escape");
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.machine.input(&Input::Text(elsewhere.read("home/progress.toml")));
    rig.machine.shut_down();
    assert_eq!(attempt(&rig), "DR");
}

#[test]
fn a_generated_puzzle_comes_back_with_its_attempt_whatever_is_won_or_whichever_day_it_is() {
    for (series, button) in [(Series::Easy, "Easy"), (Series::Daily, "Unfinished")] {
        let mut rig = Rig::new("", |_| Launch::Title);
        rig.machine.go(Transition::Open(Route::Endless(series)));
        rig.expect("with exactly one solution");
        rig.keys("F6");
        let (code, puzzle) = (rig.clipboard.clone(), code::puzzle_text(&rig.clipboard).unwrap());
        let puzzle: Puzzle = puzzle.parse().unwrap();
        let first = &puzzle.solution().unwrap()[..1];
        rig.keys(["a", "w", "d", "s"]["LURD".find(first).unwrap()]);
        rig.machine.shut_down();
        let mut rig = rig.another();
        rig.machine.app.today += 1;
        for (puzzle, key) in Library::campaign().levels().flat_map(|level| level.puzzle.clone()) {
            rig.machine.app.progress.change(move |progress| {
                progress.add_win(&key, puzzle.mode, puzzle.solution().unwrap(), Finder::Player)
            });
        }
        rig.click("Endless");
        rig.click(button);
        rig.keys("F6");
        assert_eq!(rig.clipboard, code);
        rig.expect(&format!("1 / {}", puzzle.par().unwrap()));
    }
}

#[test]
fn endless_mode_is_open_whatever_has_been_won() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.click("Endless");
    rig.click("Medium");
    rig.expect("Medium 1");
}

#[test]
fn an_attempt_that_is_too_long_to_save_says_so() {
    let rope = "mode = 'rope'\nmap = ['C@....X.', '########']";
    let mut rig = Rig::new(rope, Launch::Play);
    let key = LevelKey::of(&rope.parse().unwrap());
    rig.machine.app.progress.change(move |progress| progress.set_attempt(&key, "100000."));
    let mut rig = rig.restarted(Launch::Play);
    rig.keys("Space");
    rig.expect("too long to save");
}

#[test]
fn a_puzzle_is_listed_under_whatever_name_it_is_saved_as() {
    for name in ["Chapter", "chapter.toml", "Level 1/2", ".hidden", "What? Why?", "Plain"] {
        let mut rig = new_puzzle(&Rig::new("", |_| Launch::Title));
        rig.keys("^⇧s");
        rig.enter(name);
        assert_eq!(chapters(&mut rig), format!("Your puzzles [{}]", name.replace(".toml", "")));
    }
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.machine.input(&Input::Text(titled("Chapter")));
    assert_eq!(chapters(&mut rig), "Sent to you [Chapter]");
}

#[test]
fn only_the_puzzles_of_a_zip_are_kept_and_it_can_be_deleted_with_no_room_left() {
    let mut rng = fastrand::Rng::with_seed(1);
    let photo = std::iter::repeat_with(|| rng.u8(..)).take(100_000).collect();
    let files = [("a.toml".into(), titled("A").into()), ("photo.jpg".into(), photo)];
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.machine.take_dropped(rig.storage.borrow_file("set.zip", &pack::write(&files).unwrap()));
    assert!(rig.storage.backend.used() < 1000);
    rig.machine.go(Transition::ToLevels);
    fill_storage(&rig);
    choose(&mut rig, "Delete the whole zip");
    rig.expect("Delete it for good?");
    rig.click("Delete");
    assert_eq!(chapters(&mut rig), "");
}

#[test]
fn a_damaged_save_can_be_downloaded_and_set_aside_and_later_wins_are_saved() {
    for file in ["progress.toml", "settings.toml"] {
        let rig = Rig::new(ONE_LAMP, Launch::Play);
        rig.write(&format!("home/{file}"), "format = 2\n[lev");
        let mut machine =
            Machine::new(&Launch::Play("puzzle.toml".into()), rig.storage.clone()).unwrap();
        machine.app.page = Some("https://example.org/".into());
        let mut rig = Rig { machine, ..rig };
        rig.expect("A saved file is damaged");
        rig.click("Download it and go on");
        assert_eq!(rig.downloaded(file), b"format = 2\n[lev");
        rig.keys("s d d d d w");
        assert_eq!(rig.restarted(Launch::Play).machine.app.journey().tally().solved, 1);
    }
}

#[test]
fn an_export_names_no_local_file() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Edit);
    rig.keys("^s");
    assert!(rig.read("home/progress.toml").contains("puzzle.toml"));
    let mut rig = rig.another();
    rig.click("Settings");
    rig.click("Export progress");
    assert!(
        !String::from_utf8(rig.downloaded("tautline-progress.toml")).unwrap().contains("puzzle")
    );
}

#[test]
fn a_stale_solution_is_renewed_or_left_out_of_whatever_is_sent() {
    let mut rig = Rig::new("solution = 'RRR'\nmap = ['C@..X', '.....']", Launch::Edit);
    let app = |rig: &mut Rig| {
        rig.keys("F6");
        code::puzzle_text(&rig.clipboard).unwrap().parse::<Puzzle>().unwrap().solution
    };
    rig.keys("ArrowRight # ^⇧e");
    assert_eq!(app(&mut rig), None);
    assert_eq!(rig.downloaded("puzzle.toml"), b"map = ['C@#.X', '.....']\n");
    rig.expect("par 5");
    assert_eq!(app(&mut rig).unwrap().len(), 5);
}

#[test]
fn nothing_is_called_saved_or_imported_while_storage_is_blocked_or_full() {
    let progress = include_str!("../../../tests/fixtures/format-2/progress.toml");
    for (fault, on_save, on_import) in [
        (ErrorKind::Unsupported, "only until you leave", "only until you leave"),
        (ErrorKind::StorageFull, "Cannot save", "Nothing is imported"),
    ] {
        let mut rig = new_puzzle(&Rig::new("", |_| Launch::Title));
        rig.storage.backend.fault.set(Some(fault));
        rig.keys("^s");
        assert!(rig.last_notice().contains(on_save), "{}", rig.last_notice());
        assert!(rig.words().contains("Not saved") && !rig.words().contains("Saved"));
        let mut rig = rig.another();
        rig.machine.input(&Input::Text(progress.into()));
        assert!(
            rig.last_notice().contains(on_import)
                && !rig.last_notice().contains("Progress imported")
        );
    }
}

#[test]
fn a_copy_a_download_or_a_deletion_that_fails_says_so() {
    let mut rig = with_own(&["a", "b"]);
    rig.clipboard_refuses = true;
    choose(&mut rig, "Copy its code");
    assert_eq!(rig.last_notice(), "The clipboard refused, so the game has copied nothing.");
    choose(&mut rig, "Delete");
    rig.storage.backend.fault.set(Some(ErrorKind::PermissionDenied));
    focus(&mut rig, "a");
    choose(&mut rig, "Delete for good");
    rig.click("Delete");
    assert!(rig.last_notice().contains("it cannot be deleted"), "{}", rig.last_notice());
    focus(&mut rig, "b");
    choose(&mut rig, "Save the chapter as a zip");
    rig.keys("Enter");
    assert!(rig.last_notice().contains("cannot be saved"), "{}", rig.last_notice());
}

#[test]
fn a_download_is_named_as_the_browser_gets_it() {
    for (typed, name) in [(None, "your-puzzles.zip"), (Some("/set"), "set.zip")] {
        let mut rig = with_own(&["a"]);
        choose(&mut rig, "Save the chapter as a zip");
        typed.into_iter().for_each(|typed| rig.machine.input(&Input::Text(typed.into())));
        rig.keys("Enter");
        assert_eq!(rig.last_notice(), format!("The browser is downloading {name}"));
        assert_eq!(pack::read(&rig.downloaded(name)).unwrap().files.len(), 1);
    }
}

#[test]
fn a_slip_in_a_field_stops_the_save_and_is_named() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Edit);
    rig.keys("ArrowUp !");
    rig.click("Length");
    rig.keys("1 o ^s");
    rig.expect("That is not a value for length");
    assert_eq!(rig.read("puzzle.toml"), ONE_LAMP);
}
