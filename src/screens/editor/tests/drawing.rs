//! The drawing tools, and that one undo takes each back.

use super::on_disk;
use crate::screens::Launch;
use crate::screens::tests::Rig;

const BOARD: &str = "map = '''\nC@...\n.)...\n.....\n....X\n'''\n";

fn map(rig: &mut Rig) -> String {
    rig.keys("^s");
    on_disk(rig).split("'''").nth(1).unwrap().trim().replace('\n', " ")
}

#[test]
fn each_tool_is_one_step_of_undo() {
    let (down, right) = ("ArrowDown", "ArrowRight");
    let drag = format!("Space {down} {right} Space");
    for (keys, result) in [
        (
            format!("l # {right} Space {down} {down} {right} {right} Space"),
            "C@#.. .).#. ....# ....X",
        ),
        (format!("e ~ {right} {drag}"), "C@~~. .)~~. ..... ....X"),
        (
            format!("w # {right} Space {down} {down} {right} {right} Space"),
            "C@### .)#.# ..### ....X",
        ),
        (format!("f - {right} Space"), "C@--- -)--- ----- ----X"),
        (format!("s {drag} {drag}"), "C.... ..@.. ..).. ....X"),
        (format!("s {drag} Delete"), "C.... ..... ..... ....X"),
        (format!("s {drag} i"), "C.@.. ..(.. ..... ....X"),
        (format!("s {drag} q"), "C)@.. ..... ..... ....X"),
        (format!("s {down} {drag} ^c {right} ^v Space"), "C@... .)... ...). ....."),
        (format!("m {down} {drag}"), "C@... ..... ..).. ....X"),
        (format!("{down} {down} &"), ".@... .)... .&... ....X"),
        ("i".into(), "...@C ...(. ..... X...."),
        ("v".into(), "....X ..... .(... C@..."),
        ("q".into(), "...C ..)@ .... .... X..."),
        ("⇧q".into(), "...X .... .... @).. C..."),
        ("^⇧ArrowLeft".into(), ".C@... ..)... ...... .....X"),
        ("^⇧ArrowDown".into(), ".)... ..... ....X"),
        ("^ArrowLeft".into(), "C@.. .).. .... ...."),
        ("^ArrowDown".into(), "C@... .)... ..... ....X ....."),
        ("^a ^x".into(), "..... ..... ..... ....."),
    ] {
        let mut rig = Rig::new(BOARD, Launch::Edit);
        rig.keys(&keys);
        assert_eq!(map(&mut rig), result, "{keys}");
        rig.keys("^z ^s");
        assert_eq!(on_disk(&rig), BOARD, "{keys}");
        rig.keys("^y");
        assert_eq!(map(&mut rig), result, "{keys}");
    }
}

#[test]
fn the_clipboard_holds_map_text_and_a_larger_map_grows_the_board() {
    let mut rig = Rig::new(BOARD, Launch::Edit);
    rig.keys("s Space ArrowDown ArrowRight Space ^c");
    assert_eq!(rig.clipboard, "@.\n).\n");
    for text in ["  #....O\r\n  *\r\n", "title = 'x'\nmap = ['#....O', '*']"] {
        rig.clipboard = text.into();
        rig.keys("^v Escape");
        assert_eq!(map(&mut rig), "C@... .)... ..... ....X");
        rig.keys("^v ArrowUp ArrowUp ArrowDown Space");
        assert_eq!(map(&mut rig), "C@.... #....O *..... ....X.");
        rig.keys("^z");
    }
    rig.clipboard = "Dear friend,".into();
    rig.keys("^v");
    rig.expect("neither rows of glyphs");
}

#[test]
fn the_stored_solution_follows_a_turn_and_a_wrapping_board_refuses_one() {
    let mut rig = Rig::new("solution = 'URRD' # over\nmap = ['....', 'C@)X']", Launch::Edit);
    rig.keys("q i ^s");
    assert!(on_disk(&rig).starts_with("solution = 'LDDR' # over"), "{}", on_disk(&rig));
    let mut rig = Rig::new("wrap = true\nmap = 'C@X'", Launch::Edit);
    rig.keys("q");
    rig.expect("cannot be turned on its side");
}

#[test]
fn a_stroke_that_leaves_the_board_does_not_join_up_across_it() {
    let rows = ["........"; 4].join("\n");
    let mut rig = Rig::new(&format!("map = '''\n{rows}\nC@.....X\n'''"), Launch::Edit);
    let path = [(7.0, 1.0), (8.0, 1.0), (8.0, -3.0), (-1.0, 3.0), (0.0, 3.0)]
        .map(|(x, y)| rig.cell((8, 5), x, y));
    rig.drag(&path);
    assert_eq!(map(&mut rig), "........ .......O ........ O....... C@.....X");
}

#[test]
fn a_rope_level_says_how_much_rope_the_cursors_cell_takes() {
    let mut rig = Rig::new("mode = 'rope'\nlength = 3\nmap = ['C@...X', '######']", Launch::Edit);
    rig.keys("ArrowRight");
    rig.expect("takes 1.5 of rope; the ring is the 1.5 left");
    rig.keys("ArrowRight ArrowRight");
    rig.expect("0.5 more than there is");
}
