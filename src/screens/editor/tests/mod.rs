mod drawing;
mod solving;

use super::document::draft::Draft;
use super::document::fields::Field;
use crate::level::Document;
use crate::level::collection::{is_chapter_file, toml_files};
use crate::level::{FileKey, Puzzle};
use crate::screens::Launch;
use crate::screens::tests::Rig;
use crate::ui::{Input, Press};

const COMMENTED: &str = "# About this level.
Title = 'Mine'   # working title
# Tight on purpose.
length = 9.0 # was 12
map = '''
  ......
  C@.*.X
  '''  # the board

[meta]
rating = 3 # out of five
";

fn on_disk(rig: &Rig) -> String {
    rig.read("puzzle.toml")
}

#[test]
fn saving_a_shipped_puzzle_unchanged_leaves_the_same_bytes() {
    for file in toml_files("puzzles".as_ref()).iter().filter(|file| !is_chapter_file(file)) {
        let text = std::fs::read_to_string(file).unwrap();
        let mut rig = Rig::new(&text, Launch::Edit);
        rig.keys("^s");
        rig.expect("Saved. ");
        assert_eq!(on_disk(&rig), text);
        // Not only because nothing is rewritten: writing the same map back changes nothing either.
        let mut document = Document::parse(&text).unwrap();
        document.set_board(&document.board());
        assert_eq!(document.text(), text, "{}", file.display());
    }
}

#[test]
fn edits_keep_comments_order_indent_and_line_ends() {
    let mut rig = Rig::new(&COMMENTED.replace('\n', "\r\n"), Launch::Edit);
    rig.keys("ArrowUp ArrowLeft # ^ArrowDown Tab Enter N e w Enter Escape t");
    rig.expect("Length 4.7");
    rig.keys("k");
    rig.expect("Solution DRRRRU");
    rig.keys("^s");
    let saved = on_disk(&rig);
    assert_eq!(saved.matches("\r\n").count(), saved.matches('\n').count());
    insta::assert_snapshot!(saved.replace('\r', ""), @r#"
    # About this level.
    Title = "New"   # working title
    # Tight on purpose.
    length = 4.7 # was 12
    solution = "DRRRRU"
    map = '''
      #.....
      C@.*.X
      ......
      '''  # the board

    [meta]
    rating = 3 # out of five
    "#);
}

#[test]
fn a_removed_key_and_an_array_map_keep_their_comments() {
    let mut draft =
        Draft::new("# Why.\nlength = 5 # note\nmap = [\n  'C@X', # top\n  '...', # low\n]\n")
            .unwrap();
    Field::Key(FileKey::Length).set(&mut draft, "").unwrap();
    draft.resize(3, 3);
    draft.resize(4, 1);
    for comment in ["# Why.", "# note", "# top", "# low"] {
        assert!(draft.text.contains(comment), "{}", draft.text);
    }
    assert_eq!(draft.puzzle.unwrap().rules_toml(), "map = '''\nC@X.\n'''\n");
}

#[test]
fn any_typed_title_reads_back_as_typed() {
    let mut draft = Draft::new(COMMENTED).unwrap();
    let title = "\"\"\" ''' \\ <&> \u{1b}\u{0} \u{202e} 電線\nlength = 1";
    Field::Key(FileKey::Title).set(&mut draft, title).unwrap();
    let puzzle: Puzzle = draft.text.parse().unwrap();
    assert_eq!((puzzle.title(), puzzle.length), (title, Some(9.0)));
}

#[test]
fn undo_and_redo_span_painting_moving_resizing_and_keys() {
    let mut rig = Rig::new(COMMENTED, Launch::Edit);
    rig.keys(
        "ArrowUp ! m Space ArrowRight Space ^ArrowLeft ^ArrowLeft Tab ArrowDown Enter M e Enter Escape ^s",
    );
    let edited = on_disk(&rig);
    assert!(edited.contains("  ..!.\n  C@.*\n") && edited.contains("author = \"Me\""), "{edited}");
    rig.keys("^z ^z ^z ^z ^z ^s");
    assert_eq!(on_disk(&rig), COMMENTED);
    rig.keys("^y ^y ^y ^y ^y ^s");
    assert_eq!(on_disk(&rig), edited);
}

#[test]
fn the_view_follows_the_cursor_across_a_wide_board() {
    let mut rig = Rig::new(&format!("map = 'C@X{}1'", ".".repeat(150)), Launch::Edit);
    // The palette has a numbered lamp of its own.
    let lamps = |rig: &mut Rig| {
        rig.words().split("Title").next().unwrap().split(' ').filter(|word| *word == "1").count()
    };
    assert_eq!(lamps(&mut rig), 1);
    rig.keys(&["ArrowRight"; 160].join(" "));
    rig.machine.scene();
    rig.machine.update(2.0);
    assert_eq!(lamps(&mut rig), 2);
}

#[test]
fn a_won_rope_playtest_can_be_stored_and_keeps_the_draft() {
    let mut rig = Rig::new("map = ['......', 'C@X...', '######']", Launch::Edit);
    rig.keys("Tab ArrowDown ArrowDown ArrowDown ArrowDown ArrowDown Enter Escape F5");
    rig.machine.press(Press { place: "ArrowRight".into(), ..Default::default() });
    rig.expect("Solved!");
    rig.machine.release_all();
    rig.keys("Enter k");
    rig.expect("The stored solution wins");
    rig.expect("Physics 2");
}

#[test]
fn it_asks_before_dropping_changes_or_overwriting_anothers() {
    let mut rig = Rig::new(COMMENTED, Launch::Edit);
    rig.keys("ArrowUp ! Escape");
    rig.expect("Save your changes?");
    rig.keys("Escape F5");
    rig.machine.ask_to_quit();
    rig.write("puzzle.toml", "map = 'C@X'");
    rig.keys("Enter");
    rig.expect("The file has changed on disk");
    assert_eq!(on_disk(&rig), "map = 'C@X'");
    rig.keys("ArrowRight Enter");
    assert!(on_disk(&rig).contains(".!....") && rig.machine.is_over());
}

#[test]
fn a_draft_from_before_the_files_last_change_does_not_overwrite_it_unasked() {
    let mut rig = Rig::new(COMMENTED, Launch::Edit);
    rig.keys("ArrowUp ~");
    rig.write("puzzle.toml", "map = 'C@X'");
    let mut rig = rig.restarted(Launch::Edit);
    rig.keys("Enter ^s");
    rig.expect("The file has changed on disk");
    assert_eq!(on_disk(&rig), "map = 'C@X'");
}

#[test]
fn a_hint_with_a_bar_in_it_survives_an_edit_of_the_others() {
    let mut draft = Draft::new("hints = ['a | b']\nmap = 'C@X'").unwrap();
    let typed = Field::Key(FileKey::Hints).value(&draft).unwrap() + " | c";
    Field::Key(FileKey::Hints).set(&mut draft, &typed).unwrap();
    assert_eq!(draft.puzzle.unwrap().hints, ["a | b", "c"]);
}

#[test]
fn a_draft_is_recovered_after_a_crash_and_then_listed_in_level_select() {
    let mut rig = Rig::new(COMMENTED, Launch::Edit);
    rig.keys("ArrowUp ~");
    let mut rig = rig.restarted(Launch::Edit);
    rig.expect("Recover your draft?");
    rig.keys("Enter ^s");
    assert!(on_disk(&rig).contains(".~...."));
    let mut rig = rig.restarted(|_| Launch::Title);
    rig.click("Levels");
    rig.click("Your puzzles");
    rig.expect("Your puzzles");
    rig.expect("Mine");
    rig.keys("e");
    rig.expect("Playtest");
}

#[test]
fn comments_among_the_hints_and_at_the_head_of_the_file_stay_in_place() {
    let text = "#:schema ./s.json\nmap = 'C@X'\nhints = [\n  'a', # gentle\n  'b', # blunt\n]\n";
    let mut draft = Draft::new(text).unwrap();
    Field::Key(FileKey::Hints).set(&mut draft, "a | c | d").unwrap();
    Field::Key(FileKey::Title).set(&mut draft, "Mine").unwrap();
    insta::assert_snapshot!(draft.text, @r#"
    #:schema ./s.json
    map = 'C@X'
    title = "Mine"
    hints = [
      "a", # gentle
      "c", # blunt
      "d",
    ]
    "#);
}

#[test]
fn a_newer_or_overlong_file_is_refused_as_the_reader_refuses_it() {
    let bulky = format!("map = 'C@X'\n[meta]\nall = [{}]", "1,".repeat(60_000));
    for (text, words) in [("format = 4\nmap = 'C@X'", "upgrade"), (&bulky, "over the limit")] {
        assert!(Draft::new(text).err().unwrap().to_string().contains(words));
    }
}

#[test]
fn a_field_takes_an_input_method_and_the_clipboard() {
    let mut rig = Rig::new(COMMENTED, Launch::Edit);
    assert_eq!(rig.machine.typed(), None);
    rig.keys("Tab Enter ^x");
    assert!(rig.machine.typed().is_some() && rig.clipboard == "Mine");
    rig.machine.input(&Input::Composing("でん".into()));
    rig.keys("Enter");
    rig.machine.input(&Input::Text("電線 ".into()));
    rig.keys("^v Enter ^s");
    assert!(on_disk(&rig).contains("Title = \"電線 Mine\""), "{}", on_disk(&rig));
}

#[test]
fn text_past_a_fields_limit_is_refused_and_nothing_is_cut() {
    let text = format!("title = 'a'\nauthor = '{}'\nmap = 'C@X'", "b".repeat(10_001));
    let mut rig = Rig::new(&text, Launch::Edit);
    rig.clipboard = "c".repeat(10_001);
    for keys in ["Tab Enter ^v", "Enter ArrowDown Enter"] {
        rig.keys(keys);
        rig.expect("A field holds up to 10,000 bytes");
    }
    rig.keys("^s");
    assert_eq!(on_disk(&rig), text);
}

#[test]
fn what_was_being_typed_survives_an_end_that_cannot_be_refused() {
    let mut rig = Rig::new(COMMENTED, Launch::Edit);
    rig.keys("Tab Enter N e w");
    rig.machine.shut_down();
    assert!(rig.machine.is_over());
    let mut rig = rig.restarted(Launch::Edit);
    rig.expect("Recover your draft?");
    rig.keys("Enter ^s");
    assert!(on_disk(&rig).contains("Title = \"New\""));
}

#[test]
fn save_as_leaves_the_old_file_and_asks_before_replacing_another() {
    let mut rig = Rig::new(COMMENTED, Launch::Edit);
    rig.write("taken.toml", "map = 'C@X'");
    rig.keys("ArrowUp ! ^⇧s");
    rig.enter("taken");
    rig.expect("Replace it?");
    rig.keys("Enter ^⇧s");
    rig.enter("v1.2");
    assert_eq!(rig.machine.title(), "v1.2.toml (editor) - Tautline");
    assert_eq!((on_disk(&rig), rig.read("taken.toml")), (COMMENTED.into(), "map = 'C@X'".into()));
    assert_eq!(rig.read("v1.2.toml"), COMMENTED.replace("  ......", "  .!...."));
    rig.keys("^⇧s");
    rig.enter("taken.toml");
    rig.click("Overwrite");
    assert_eq!(rig.read("taken.toml"), rig.read("v1.2.toml"));
    assert_eq!(rig.files_in("home/drafts"), "");
}
