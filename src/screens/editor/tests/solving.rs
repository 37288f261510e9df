//! Seeing the solutions, and tightening a puzzle with the solver's help.

use super::on_disk;
use crate::screens::host::Finding;
use crate::screens::tests::Rig;
use crate::screens::{Answer, Launch};

const TWO_WAYS: &str = "length = 6 # tight\nmap = ['......', 'C@.*.X', '......']";

#[test]
fn the_solutions_stand_side_by_side_and_each_can_be_shown() {
    let mut rig = Rig::new(TWO_WAYS, Launch::Edit);
    rig.expect("Solvable · par 6 · 2 solutions · least wire 4.7");
    rig.expect("1 · 6 moves 2 · 6 moves");
    rig.keys("n n");
    rig.expect("Solution 2 of 2");
    rig.click("1 · 6 moves");
    rig.expect("Solution 1 of 2");
}

#[test]
fn the_tools_use_the_solutions_that_there_are_while_the_count_goes_on() {
    let mut rig = Rig::new(TWO_WAYS, Launch::Edit);
    rig.run_newest_task(|answer| matches!(answer, Answer::Finding(Finding::Shortest(_))));
    rig.expect("at least 2 solutions, counting…");
    rig.keys("n");
    rig.expect("Solution 1 of 2");
    rig.keys("t");
    rig.expect("Length 4.7");
}

#[test]
fn keeping_one_solution_marks_the_cells_that_kill_the_other() {
    for (keys, cell) in [("n", "ArrowUp"), ("n n", "ArrowDown")] {
        let mut rig = Rig::new(TWO_WAYS, Launch::Edit);
        rig.expect("2 · 6 moves");
        rig.keys(&format!("{keys} u"));
        rig.expect("One piece would kill the other solutions");
        rig.keys(&format!("Space ArrowRight ArrowRight {cell} Space ^s"));
        rig.expect("par 6 · 1 solution");
        let saved = on_disk(&rig);
        assert!(saved.contains("'...O..'") && saved.contains("# tight"), "{saved}");
        assert_eq!(saved.find('D') < saved.find('U'), cell == "ArrowUp", "{saved}");
        rig.keys("^z ^s");
        assert_eq!(on_disk(&rig), TWO_WAYS);
    }
}

#[test]
fn a_harder_version_is_offered_and_can_be_accepted_and_undone() {
    let text = "# Mine.\nlength = 9\nmap = ['......', 'C@*.*X', '......', '......']";
    let mut rig = Rig::new(text, Launch::Edit);
    rig.keys("h");
    rig.expect("It has one solution. Once accepted");
    rig.keys("Enter");
    rig.expect("· 1 solution ·");
    rig.keys("^s");
    assert!(on_disk(&rig).starts_with("# Mine.") && on_disk(&rig).contains("solution = "));
    rig.keys("^z ^s");
    assert_eq!(on_disk(&rig), text);
}

#[test]
fn another_order_of_pushes_is_pointed_out() {
    let mut rig =
        Rig::new("length = 6\nmap = ['#_##', '#$##', 'C@.X', '#$##', '#_##']", Launch::Edit);
    rig.expect("Solution 1 can also be reached by another order of pushes.");
    rig.click("1, reordered");
    rig.expect("by another order of pushes ·");
}

#[test]
fn a_board_that_cannot_be_won_says_why() {
    let mut rig = Rig::new("map = ['....###', 'C@.X#*#', '....###']", Launch::Edit);
    rig.expect("Cannot be won");
    rig.expect("lamp at (5, 1)");
}

#[test]
fn the_needs_are_shown_and_a_win_that_dodges_one_can_be_watched() {
    let island = "length = 12\nmap = ['.......', '..~~~..', 'C@~*~.X', '..~~~..']";
    let mut rig = Rig::new(island, Launch::Edit);
    rig.expect("needs afar");
    assert!(!rig.words().contains("Watch the dodge"));
    let mut rig = Rig::new(&format!("needs = ['let-go']\n{island}"), Launch::Edit);
    rig.expect("It can be won without letting a lit lamp go out");
    rig.click("Watch the dodge");
    rig.advance(5.0);
    rig.expect("That is the whole of it");
}

#[test]
fn a_rope_level_gets_its_solution_without_a_playtest() {
    let mut rig =
        Rig::new("mode = 'rope'\nmap = ['........', 'C@.#..X#', '########']", Launch::Edit);
    rig.expect("The solver found a win");
    rig.click("Store the solution");
    rig.expect("The stored solution wins");
    rig.keys("^s");
    assert!(on_disk(&rig).contains("solution = "));
}

#[test]
fn a_rope_level_that_the_solver_cannot_win_is_not_called_impossible() {
    let mut rig = Rig::new("mode = 'rope'\nmap = ['######', 'C@.#X#', '######']", Launch::Edit);
    rig.expect("The solver found no win");
    rig.expect("There may still be one.");
    rig.keys("k");
    rig.expect("The solver has no solution to work from.");
}
