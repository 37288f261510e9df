//! Solving, counting and listing, with a budget.

use tautline::{Cell, Count, Game, Limit, SolveError, Solver};

use crate::{json, puzzle};

const TWO_WAYS: &str = "length = 9\nmap = ['........', 'C@..*..X', '........']";
const ENDLESS: &str = "map = ['......', 'C@.O.X', '......']";

#[test]
fn each_answer_can_be_played() {
    let twins = "length = 8\nmap = ['........', 'Xp.&@.PX', '........']";
    for (text, par) in [(TWO_WAYS, 8), (twins, 10), ("map = ['C@$._', '...X#']", 3)] {
        let (puzzle, solver) = (puzzle(text), Solver::new());
        let (best, all) =
            (solver.solve(&puzzle).unwrap().unwrap(), solver.list(&puzzle, 99).unwrap());
        assert_eq!((best.move_count(), all[0].move_count()), (par, par), "{text}");
        assert_eq!(solver.count(&puzzle).unwrap(), Count::Exactly(all.len() as u64));
        assert!(all.is_sorted_by_key(|solution| solution.move_count()));
        for solution in all.iter().chain([&best]) {
            let mut game = Game::new(&puzzle).unwrap();
            assert!(game.play(&solution.moves()).unwrap().is_empty() && game.is_solved());
            assert_eq!((solution.wire(), solution.crates()), (game.wire(), &*game.crates()));
        }
    }
}

#[test]
fn a_solution_prints_as_its_moves() {
    let best = Solver::new().solve(&puzzle("map = ['C@$_', '##X#']")).unwrap().unwrap();
    assert_eq!(best.crates(), [Cell { x: 3, y: 0 }]);
    assert_eq!(format!("{best} {best:?}"), r#"RD Solution("RD")"#);
    insta::assert_snapshot!(json(best), @r#"{"moves":"RD","points":[{"x":1.0,"y":0.5},{"x":2.0,"y":1.0,"side":"cw"},{"x":2.5,"y":1.5}],"crates":[[3,0]]}"#);
}

#[test]
fn no_solution_and_endlessly_many_are_answers() {
    let solver = Solver::new();
    for text in ["map = 'C@..'", "map = 'C@#X'", "length = 2\nmap = 'C@..X'"] {
        assert!(solver.solve(&puzzle(text)).unwrap().is_none());
        assert_eq!(solver.count(&puzzle(text)).unwrap(), Count::Exactly(0));
        assert!(solver.list(&puzzle(text), 2).unwrap().is_empty());
    }
    assert_eq!(solver.count(&puzzle(ENDLESS)).unwrap(), Count::Endless);
    for most in [0, 1, 7] {
        assert_eq!(solver.list(&puzzle(ENDLESS), most).unwrap().len(), most);
    }
}

#[test]
fn a_search_that_gives_up_tells_what_it_learnt() {
    let solver = Solver::new().max_states(2000);
    let Err(SolveError::GaveUp { states, found, .. }) = solver.list(&puzzle(ENDLESS), usize::MAX)
    else {
        panic!("an endless list came to an end");
    };
    assert!(states > 0 && found.len() > 2 && found[0].move_count() == 6, "{states} {found:?}");

    let orchard =
        puzzle("length = 60\nmap = ['.......', '..O.O..', 'C@....X', '..O.O..', '.......']");
    assert!(matches!(solver.count(&orchard), Ok(Count::AtLeast(1..))));
    for none in [solver.max_states(0), solver.max_bytes(0)] {
        assert!(matches!(none.solve(&orchard), Err(SolveError::GaveUp { .. })));
        assert!(matches!(none.count(&orchard), Err(SolveError::GaveUp { .. })));
        assert!(matches!(none.list(&orchard, 2), Err(SolveError::GaveUp { .. })));
    }
}

#[test]
fn a_search_that_gives_up_names_the_limit_that_stopped_it() {
    let shut = puzzle("map = ['r......##', '.......RX', 'C@.O.O.##', '.......##']");
    for (solver, expected, words) in [
        (Solver::new().max_states(500), Limit::States, "at state 500; allow more"),
        (Solver::new().max_bytes(1 << 20), Limit::Memory, "limit on memory; raise `max_bytes`"),
        (Solver::new().max_states(u64::MAX).max_bytes(1 << 20), Limit::Memory, "on memory"),
    ] {
        for error in [solver.solve(&shut).unwrap_err(), solver.list(&shut, 2).unwrap_err()] {
            assert!(
                matches!(error, SolveError::GaveUp { limit, .. } if limit == expected),
                "{error}"
            );
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}

#[test]
fn a_rope_level_has_a_search_of_its_own() {
    let (rope, solver) = (puzzle("mode = 'rope'\nmap = ['.@.X', '#C##']"), Solver::new());
    assert!(matches!(solver.solve(&rope), Err(SolveError::RopeLevel { .. })));
    assert!(matches!(solver.count(&rope), Err(SolveError::RopeLevel { .. })));
    assert!(matches!(solver.list(&rope, 2), Err(SolveError::RopeLevel { .. })));
    assert!(solver.solve_rope(&rope).unwrap().unwrap().is_solved());
    assert!(matches!(solver.max_states(1).solve_rope(&rope), Err(SolveError::GaveUp { .. })));
    assert!(matches!(
        solver.solve_rope(&puzzle("map = 'C@X'")),
        Err(SolveError::WirePuzzle { .. })
    ));
}

#[test]
fn an_error_names_its_puzzle_as_a_failed_test_shows_it() {
    let error = |text: &str| Solver::new().max_states(1).solve(&puzzle(text)).unwrap_err();
    let rope = error("title = 'Pier'\nmode = 'rope'\nmap = 'C@X'");
    insta::assert_debug_snapshot!(rope, @"`Pier` is a rope level, which has no par or count; call `solve_rope`, or skip it by its `mode`");
    insta::assert_debug_snapshot!(error(ENDLESS), @"gave up on the puzzle at state 1; allow more, or make it smaller");
}
