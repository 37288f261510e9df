use serde_json::{Value, json};

use crate::desk::{Desk, ROPE, WIRE, in_repository, read};

const LOOSE: &str = "\
# My first.
Length = 20 # plenty
solution = 'UURRDDDDRRUUUURRDD' # over, under, over
map = [
    '.........', # top
    '..*...*..',
    'C@.....X.',
    '....*....',
    '.........',
]
";

/// What `refine` prints and says, and what `check --unique` then reports.
fn refined(text: &str, options: &str) -> (String, String, Value) {
    let desk = Desk::with(text);
    let run = desk.run(&format!("refine a.toml {options}")).exits(0);
    assert_eq!(desk.read("a.toml"), text);
    let report = Desk::with(&run.out).run("check a.toml --unique --json").exits(0).object();
    (run.out, run.err, report)
}

#[test]
fn a_shorter_wire_is_the_first_choice_and_nothing_else_is_touched() {
    let (text, said, _) = refined(LOOSE, "--unique");
    assert_eq!(text, LOOSE.replace("= 20", "= 12.8"));
    assert!(said.starts_with("edit: length = 12.8\n"), "{said}");
    let (again, said, _) = refined(&text, "--unique");
    assert_eq!((again, said.starts_with("no edit")), (text, true));
}

#[test]
fn a_piece_stops_a_rival_that_needs_no_more_wire() {
    let text = format!("# Over the top.\nsolution = 'U4RD2R'\n{WIRE}");
    let (new, said, _) = refined(&text, "--unique");
    assert_eq!(new.chars().zip(text.chars()).filter(|(a, b)| a != b).count(), 1, "{new}");
    assert!(said.starts_with("edit: pillar `O` at (") && said.contains("or else"), "{said}");
}

#[test]
fn a_wandering_solution_is_shortened_so_that_check_passes() {
    let (text, said, _) = refined(&LOOSE.replace("'UURR", "'UDUURR"), "--unique");
    assert!(text.contains("# over, under, over") && said.contains("a shorter way"), "{said}");
}

#[test]
fn the_authors_route_is_kept_where_an_edit_can_stop_the_short_cut() {
    let text = read(&in_repository("tests/cases/refine/keep-my-route.toml"));
    let (new, said, report) = refined(&text, "--unique");
    assert_eq!((new, &report["par"]), (text.replace(".....#.####", ".....######"), &json!(31)));
    assert!(said.starts_with("edit: wall `#` at (6, 2)\n"), "{said}");
}

#[test]
fn no_piece_is_put_on_a_pinned_cell() {
    let text = format!("solution = 'U4RD2R'\n{WIRE}");
    let (_, said, _) = refined(&text, "--unique --pin 0,2:3,2 --pin 5,2");
    assert!(said.lines().all(|line| line.ends_with("at (4, 2)")), "{said}");
    let run = Desk::with(&text).run("refine a.toml --unique --pin 7,2:0,0").exits(3);
    assert!(run.err.contains("pin fewer cells"), "{run:#?}");
}

#[test]
fn an_idea_that_can_be_dodged_is_made_necessary() {
    let text = format!("needs = ['graze']\nsolution = 'RRURRDRR'\n{WIRE}");
    Desk::with(&text).run("refine a.toml --unique").is_refused_with("`needs` has `graze`");
    let text = read(&in_repository("tests/cases/refine/keep-my-route.toml"));
    let text = format!("needs = ['borrow']\n{text}");
    assert!(Desk::with(&text).run("check a.toml").exits(1).err.contains("letting a switch go off"));
    assert!(refined(&text, "--unique").2["needs"].as_array().unwrap().contains(&json!("borrow")));
}

#[test]
fn giving_up_on_a_harder_version_names_the_effort() {
    let run = Desk::with("map = 'C@.X'").run("refine a.toml --harder --effort 1").exits(3);
    assert!(run.err.contains("the limit of --effort 1"), "{run:#?}");
}

#[test]
fn it_gives_up_where_no_edit_could_do() {
    // Both sockets are as near, and there is no floor to put a piece on.
    let run = Desk::with("solution = 'R'\nmap = ['C@X', '#X#']").run("refine a.toml --unique");
    let run = run.exits(3);
    assert!(run.out.is_empty() && run.err.starts_with("gave up: every edit"), "{run:#?}");
}

#[test]
fn harder_raises_the_grade_and_a_seed_repeats() {
    let easy = "# Easy.\nlength = 12\nmap = ['#......', 'C@.*.*.', '...*...', '......X']\n";
    let (text, said, report) = refined(easy, "--harder --seed 3 --effort 1");
    assert!(text.starts_with("# Easy.\n") && text.contains("map = ['#"), "{text}");
    assert!(report["difficulty"].as_u64() > Some(1) && report["idle"] == json!([]), "{report}");
    assert!(said.starts_with(&format!("par {}, 1 solution", report["par"])), "{said}");
    assert_eq!(Desk::with(easy).run("refine a.toml --harder --seed 3 --effort 1").out, text);
}

#[test]
fn a_board_with_nothing_to_move_is_not_made_harder() {
    let run = Desk::with("map = 'C@'").run("refine a.toml --harder").exits(3);
    assert!(run.err.contains("no piece can move"), "{run:#?}");
}

#[test]
fn bad_requests_are_refused() {
    let desk = Desk::with(WIRE);
    desk.run("refine a.toml").is_refused_with("--unique");
    desk.run("refine a.toml --unique --harder").is_refused_with("--harder");
    desk.run("refine a.toml --unique --seed 1").is_refused_with("--seed");
    desk.run("refine a.toml --harder --pin 3").is_refused_with("write a cell as");
    desk.run("refine a.toml --harder --pin 8,0").is_refused_with("from 0,0 to 7,2");
    desk.run("refine a.toml --unique").is_refused_with("has no `solution`");
    desk.write("a.toml", &format!("solution = 'R'\n{WIRE}"));
    desk.run("refine a.toml --unique").is_refused_with("`solution` does not win");
    Desk::with(ROPE).run("refine a.toml --harder").is_refused_with("a rope level");
}
