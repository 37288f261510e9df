//! Checks the solver on boards whose answers are known.

use super::*;
use crate::grid::{Cell, Direction, Mover};
use crate::level::moves::format_steps;

fn slow(name: &str) -> Puzzle {
    load(&format!("tests/cases/slow/{name}"))
}

/// A few hundredths of a second.
fn small() -> Budget<'static> {
    Budget::of_work(3_000_000)
}

#[test]
fn boards_with_a_huge_search_are_decided_with_little_work() {
    for (name, par) in [
        ("two-crates", Some(31)),
        ("two-crates-short", None),
        ("three-crates", None),
        ("orchard-tight", None),
        ("ponds", None),
        ("eleven-lamps-short", None),
        ("walled-in-lamp", None),
    ] {
        let found = shortest(&Position::new(&slow(name)), &mut small()).expect(name);
        assert_eq!(found.map(|steps| steps.len()), par, "{name}");
    }
    let tally = count_solutions(&slow("two-crates"), Wanted::default(), &mut small());
    assert_eq!(tally.count, Count::Exactly(10));
}

#[test]
fn twins_on_an_empty_board_walk_straight_to_two_sockets() {
    let mut rows = vec![".".repeat(80); 57];
    rows[0] = ".".repeat(79) + "X";
    rows[28] = format!("&@{}X", ".".repeat(77));
    let puzzle: Puzzle = format!("map = {rows:?}").parse().unwrap();
    let mut budget = small();
    let steps = shortest(&Position::new(&puzzle), &mut budget).unwrap().unwrap();
    assert_eq!((steps.len(), budget.states), (185, 186));
}

/// The first board has 1,493,042 states, and the second takes over 30,000 without the bound from
/// crossings.
#[test]
fn most_states_are_left_out_with_no_crossing_and_with_twins() {
    let (puzzle, mut budget) = (load("tests/cases/puzzles/bench-no-crossing"), budget());
    assert_eq!(count_solutions(&puzzle, Wanted::default(), &mut budget).count, Count::Exactly(853));
    assert!(budget.states < 700_000, "{}", budget.states);
    let twins = Position::new(&load("benches/solver/twins/garden"));
    let budget = &mut Budget::new(5000, Budget::DEFAULT_BYTES);
    assert_eq!(shortest(&twins, budget).unwrap().map(|steps| steps.len()), Some(27));
}

#[test]
fn solutions_that_never_end_are_told_from_those_that_do() {
    assert_eq!(count_of(&slow("endless-wrap")), Count::Endless);
    assert_eq!(count_of(&slow("endless-crate")), Count::Endless);
    assert_eq!(count_of(&"map = ['C@.X', '#...']".parse().unwrap()), Count::Exactly(1));
}

#[test]
fn a_count_that_is_cut_short_keeps_what_it_found() {
    let tally = count_solutions(&slow("orchard-loose"), Wanted::default(), &mut small());
    assert!(matches!(tally.count, Count::AtLeast(found) if found == tally.found && found > 1));
}

#[test]
fn why_not_names_the_cause_and_its_cells() {
    let map = |text: &str| text.parse::<Puzzle>().unwrap();
    for (puzzle, words, cells) in [
        (slow("two-crates-short"), "it can with length = 19.5", vec![]),
        (slow("walled-in-lamp"), "light the lamp at (1, 4)", vec![(1, 4)]),
        (Puzzle { length: None, ..slow("ponds") }, "light the lamp at (3, 1)", vec![(3, 1)]),
        (map("map = 'C@#X'"), "no socket that it can reach", vec![(3, 0)]),
        (map("map = 'X&@#X'"), "no socket that it can reach", vec![(0, 0), (4, 0)]),
        (map("map = ['C@.$.X', '_.....']"), "onto the pad at (0, 1)", vec![(0, 1)]),
        // The crate would shut the wire's only way in.
        (map("map = ['C@._$.', '###...', '###X..']"), "cannot cover every pad", vec![(3, 0)]),
        // A winch cannot take a crate away from a wall either.
        (map("winch = true\nmap = ['C@.$.X', '..._..']"), "onto the pad at (3, 1)", vec![(3, 1)]),
        (map("map = ['C@...', '###!.', 'X....']"), "would win but for the fuse", vec![(3, 1)]),
    ] {
        assert_eq!(solution_of(&puzzle), None);
        let reason = why_not(&puzzle, &mut budget());
        assert!(reason.to_string().contains(words), "{reason}");
        assert_eq!(
            reason.cells(&puzzle),
            Vec::from_iter(cells.iter().map(|&(x, y)| Cell::new(x, y)))
        );
    }
}

#[test]
fn a_search_for_a_reason_that_gives_up_gives_no_advice() {
    let reason = why_not(&slow("eleven-lamps-short"), &mut Budget::of_work(10_000));
    assert_eq!(reason, WhyNot::Unexplained { at_any_length: false });
}

#[test]
fn lamps_beyond_those_with_a_bit_still_count() {
    let par = |last_row: &str| {
        let (open, lamps) = (".".repeat(67), "*".repeat(64));
        let text = format!("length = 70\nmap = ['{open}', 'C@{lamps}X', '{last_row:#>67}']");
        shortest(&Position::new(&text.parse().unwrap()), &mut budget()).unwrap().map(|s| s.len())
    };
    assert_eq!(par("#"), Some(67));
    assert_eq!(par("*######"), None);
}

#[test]
fn an_endless_search_gives_up_within_its_memory() {
    let mut budget = Budget::usual(8 << 20);
    let puzzle = NO_PROOF.parse().unwrap();
    assert_eq!(shortest(&Position::new(&puzzle), &mut budget), Err(GaveUp));
    assert_eq!(count_solutions(&puzzle, Wanted::default(), &mut budget).count, Count::AtLeast(0));
}

/// Nothing can hold the wire against the switch, which only a search can show.
const NO_PROOF: &str = "map = ['r......##', '.......RX', 'C@.O.O.##', '.......##']";

#[test]
fn a_lost_position_is_told_even_if_the_way_back_is_too_much_to_search() {
    // The push plugs the only way out, beyond which the wire can wind for ever.
    let map = "map = ['#...#######', 'C@$.#######', '###.......r', '####.O.O...', '####.......', '####R######', '####X######']";
    let played = [Direction::Right.into()];
    let advice = advise(&map.parse().unwrap(), &played, &mut Budget::new(5000, usize::MAX));
    assert_eq!(advice, Ok(Advice::LostSince { undo: 1 }));
}

#[test]
fn a_hint_for_twins_says_who_goes_where() {
    let puzzle = "length = 9\nmap = 'X..&@.X'".parse().unwrap();
    let twin_left = Step::walk(Mover::Twin, Direction::Left);
    for (played, moves, mover, x) in
        [(vec![], "RR/LLL", Mover::Robot, 6), (vec![twin_left], "/LL/RR", Mover::Twin, 0)]
    {
        let Ok(Advice::Winnable { steps, stint, .. }) = advise(&puzzle, &played, &mut budget())
        else {
            panic!("it can be won");
        };
        assert_eq!((format_steps(steps), stint), (moves.into(), Some((mover, Cell::new(x, 0)))));
    }
}

#[test]
fn each_winch_case_has_the_par_and_the_count_that_it_says() {
    let files = crate::level::collection::toml_files("tests/cases/winch".as_ref());
    assert!(!files.is_empty());
    for file in files {
        let text = std::fs::read_to_string(file).unwrap();
        let puzzle: Puzzle = text.parse().unwrap();
        let (par, count) = (solution_of(&puzzle).unwrap().len(), count_of(&puzzle));
        assert!(text.starts_with(&format!("# Par {par}, {count};")), "{par}, {count}\n{text}");
        assert_eq!(solution_of(&Puzzle { winch: false, ..puzzle }), None, "{text}");
    }
}

#[test]
fn a_hint_for_a_tug_says_which_crate_goes_which_way_and_where_to_stand() {
    let puzzle = "winch = true\nmap = ['.....', '..~~.', 'C@.$X', '..~_~']".parse().unwrap();
    let advice = advise(&puzzle, &[], &mut budget());
    let Ok(Advice::Winnable { next_push: Some(haul), tug_from, steps, .. }) = advice else {
        panic!("{advice:?}");
    };
    let played = steps.iter().copied().take_while(|step| step.direction().is_some());
    let stand = Game::after(&puzzle, played).robot();
    assert_eq!((haul.from, haul.direction), (Cell::new(3, 2), Direction::Down));
    assert_eq!(tug_from, Some((Mover::Robot, stand)));
}

/// As a player would: one move for each hint, asking afresh each time, and undoing when told to.
#[test]
fn following_hints_wins_every_shipped_puzzle() {
    let mut rng = fastrand::Rng::with_seed(8);
    let files = crate::level::collection::toml_files("puzzles".as_ref());
    let files =
        [files, crate::level::collection::toml_files("tests/cases/winch".as_ref())].concat();
    let files = files.iter().filter(|file| !crate::level::collection::is_chapter_file(file));
    let puzzles = files.map(|file| Puzzle::load(file).unwrap());
    for puzzle in puzzles.filter(|puzzle| puzzle.mode == crate::level::Mode::Wire) {
        let all = plain::steps(&Game::start(&puzzle));
        for wander in [15, 120] {
            let strides = (0..wander).map(|_| [all[rng.usize(..all.len())]; 2]);
            let mut game = Game::after(&puzzle, strides.flatten());
            let mut left = usize::MAX;
            while !game.is_solved() {
                match advise(&puzzle, &game.steps().collect::<Vec<_>>(), &mut budget()).unwrap() {
                    Advice::Winnable { steps, .. } => {
                        assert!(steps.len() < left, "hints for {} go in circles", puzzle.title);
                        left = steps.len();
                        game.step_with(steps[0], drop).unwrap();
                    }
                    Advice::Lost { undo } => (0..undo).for_each(|_| assert!(game.undo())),
                    other => panic!("{}: {other:?}", puzzle.title),
                }
            }
        }
    }
}
