//! Checks the solver against the plain search on random boards.

use std::collections::{HashMap, HashSet};

use super::boards::{random_puzzles, winch_puzzles};
use super::*;
use crate::level::Tile;
use crate::solve::bounds::bound::Bound;
use crate::solve::bounds::crossings::CrossingBound;
use crate::solve::search::a_star::{AStar, SearchStatus};
use crate::solve::search::count::Counter;
use crate::solve::state::space::Space;
use crate::solve::winning_wires::wins::Wins;

/// These boards are over before a search would sharpen its bound, so that is done first here.
fn par_by_the_sharpest_bound(position: &Position) -> Option<usize> {
    let space = &mut Space::new(position.puzzle());
    let start = space.state_of(position);
    let bound = &mut Bound::new(space);
    budget().search(|budget| {
        for _ in 0..20 {
            bound.sharpen(space, 0, budget).unwrap();
        }
        let mut search = AStar::new(space, bound, start);
        loop {
            match search.advance(space, bound, budget).unwrap() {
                SearchStatus::Searching => {}
                SearchStatus::Won(_, steps) => return Some(steps.len()),
                SearchStatus::Exhausted => return None,
            }
        }
    })
}

/// Counts by the list of wires alone, since on these boards a flood would finish before it began.
fn count_by_listing_wires(puzzle: &Puzzle) -> Option<usize> {
    let space = &mut Space::new(puzzle);
    let mut wins = Wins::new(space)?;
    let all = |budget: &mut Budget<'_>| {
        let each = std::iter::from_fn(|| wins.next(space, budget).transpose());
        each.collect::<Result<Vec<_>, _>>().ok()
    };
    Some(Budget::new(20_000, Budget::DEFAULT_BYTES).search(all)?.len())
}

/// What a puzzle showed when it was checked against the plain search.
struct Checked {
    can_be_won: bool,
    is_listed_by_wires: bool,
}

/// Checks par, the count and the list. `None` if the plain search has too many states.
fn assert_agrees(puzzle: &Puzzle) -> Option<Checked> {
    let (game, text) = (Game::start(puzzle), puzzle.to_toml());
    let truth = plain::search(&game)?;
    let par = truth.first().copied();
    assert_eq!(solution_of(puzzle).map(|steps| steps.len()), par, "\n{text}");
    assert_eq!(par_by_the_sharpest_bound(game.position()), par, "\n{text}");
    assert_eq!(count_of(puzzle), Count::Exactly(truth.len() as u64), "\n{text}");
    let by_wires = count_by_listing_wires(puzzle);
    assert!(by_wires.is_none_or(|count| count == truth.len()), "{by_wires:?}\n{text}");

    let (mut moves, mut endings) = (Vec::new(), HashSet::new());
    let mut check = |Solution { steps, wire, crates }| {
        let end = assert_wins(game.clone(), &steps);
        assert_eq!((end.wire(), end.crates()), (&wire, crates));
        assert!(plain::is_new_solution(&end, &mut endings), "\n{text}");
        moves.push(steps.len());
    };
    list_solutions(puzzle, 8, &mut budget(), &mut check).unwrap();
    assert_eq!(moves, truth[..truth.len().min(8)], "\n{text}");
    Some(Checked { can_be_won: par.is_some(), is_listed_by_wires: by_wires.is_some() })
}

#[test]
fn with_a_winch_par_count_and_list_agree_with_a_plain_search() {
    let mut seen = [0; 6];
    // Twins have many states, so few of their boards are small enough, and they get a second sample.
    let twins = winch_puzzles(15, 3000).filter(|puzzle| puzzle.twin().is_some());
    for puzzle in winch_puzzles(14, 300).chain(twins) {
        let Some(checked) = assert_agrees(&puzzle) else { continue };
        let needs_winch =
            checked.can_be_won && solution_of(&Puzzle { winch: false, ..puzzle.clone() }).is_none();
        let kinds = [
            !checked.can_be_won,
            needs_winch && checked.is_listed_by_wires,
            needs_winch && puzzle.twin().is_some(),
            needs_winch && puzzle.wraps(),
            needs_winch && !puzzle.crossing,
            needs_winch && Game::start(&puzzle).crates().len() > 1,
        ];
        seen.iter_mut().zip(kinds).for_each(|(count, is_it)| *count += usize::from(is_it));
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn par_count_and_list_agree_with_a_plain_search() {
    let mut won_with: HashMap<String, usize> = HashMap::new();
    let mut listed_by_wires = 0;
    for puzzle in random_puzzles(5, 2500) {
        let Some(checked) = assert_agrees(&puzzle) else { continue };
        listed_by_wires += usize::from(checked.is_listed_by_wires);
        let has_crates = !Game::start(&puzzle).crates().is_empty();
        let tiles: HashSet<_> =
            puzzle.board.extent.cells().map(|at| puzzle.board.tile(at)).collect();
        let rules =
            [("", true), (" wrap", puzzle.board.extent.wrap), (" no crossing", !puzzle.crossing)];
        let rules = rules.into_iter().chain([(" crates", has_crates)]);
        for (rule, _) in rules.filter(|rule| rule.1 && checked.can_be_won) {
            tiles
                .iter()
                .for_each(|tile| *won_with.entry(tile.name().to_owned() + rule).or_default() += 1);
        }
    }
    assert!(listed_by_wires > 1000, "only {listed_by_wires}");
    for tile in Tile::all() {
        for rule in ["", " wrap", " no crossing", " crates"] {
            let mix = tile.name().to_owned() + rule;
            assert!(won_with.contains_key(&mix), "no board was won with: {mix}");
        }
    }
}

#[test]
fn advice_agrees_with_a_plain_search_from_random_positions() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut rescued = 0;
    for puzzle in random_puzzles(6, 1200).chain(winch_puzzles(6, 150)) {
        let all = plain::steps(&Game::start(&puzzle));
        let mut game = Game::after(&puzzle, (0..60).map(|_| all[rng.usize(..all.len())]));
        let Some(truth) = plain::search(&game) else { continue };
        let (par, text) = (truth.first().copied(), game.moves() + "\n" + &puzzle.to_toml());
        assert_eq!(par_by_the_sharpest_bound(game.position()), par, "{text}");
        let can_win = |game: &Game| shortest(game.position(), &mut budget()).unwrap().is_some();
        match advise(&puzzle, &game.steps().collect::<Vec<_>>(), &mut budget()).unwrap() {
            Advice::Winnable { steps, .. } => {
                assert_eq!(Some(steps.len()), par, "{text}");
                assert_wins(game, &steps);
            }
            Advice::Lost { undo } => {
                assert_eq!(par, None);
                (1..undo).for_each(|_| assert!(game.undo()));
                assert!(!can_win(&game));
                assert!(game.undo() && can_win(&game));
                rescued += 1;
            }
            Advice::LostSince { .. } => panic!("the search gave up"),
            Advice::Impossible => assert!(!can_win(&Game::start(&puzzle))),
        }
    }
    assert!(rescued > 5, "only {rescued} lost positions were met");
}

/// With no wire to spare, the list of wires must still hold the one that wins.
#[test]
fn the_least_wire_wins_and_a_tenth_less_does_not() {
    let mut tried = 0;
    for mut puzzle in random_puzzles(7, 400).chain(winch_puzzles(7, 80)) {
        let mut small = Budget::of_work(200_000);
        let Ok(Some(least)) = least_wire(&puzzle, &mut small) else { continue };
        for (length, wins) in [(least, true), (tightest_length(least) - 0.100_001, false)] {
            puzzle.length = Some(length);
            assert_eq!(solution_of(&puzzle).is_some(), wins, "{}", puzzle.to_toml());
            assert!(count_by_listing_wires(&puzzle).is_none_or(|count| (count > 0) == wins));
        }
        tried += 1;
    }
    assert!(tried > 100);
}

/// Proofs that hold at any length, against the plain search at a generous one.
#[test]
fn each_reason_why_not_is_true() {
    let mut reasons = HashSet::new();
    for puzzle in random_puzzles(10, 500).chain(winch_puzzles(10, 100)) {
        if plain::search(&Game::start(&puzzle)).is_none_or(|truth| !truth.is_empty()) {
            continue;
        }
        let with = |length| Puzzle { length: Some(length), ..puzzle.clone() };
        let reason = why_not(&puzzle, &mut Budget::of_work(400_000));
        let text = format!("{reason}\n{}", puzzle.to_toml());
        match reason {
            WhyNot::TooShort { length, .. } => {
                assert_wins(Game::start(&with(length)), &solution_of(&with(length)).expect(&text));
            }
            WhyNot::NearMiss { at_any_length: false, .. }
            | WhyNot::Unexplained { at_any_length: false } => {}
            _ => {
                let longer = Game::start(&with(puzzle.length.unwrap() + 6.0));
                assert!(plain::search(&longer).is_none_or(|truth| truth.is_empty()), "{text}");
            }
        }
        reasons.insert(std::mem::discriminant(&reason));
    }
    assert!(reasons.len() >= 4);
}

#[test]
fn a_lamp_that_a_solution_lights_is_never_called_untouched() {
    let mut won = 0;
    for puzzle in random_puzzles(11, 3000).filter(|puzzle| puzzle.twin().is_none()) {
        let lamp =
            budget().search(|budget| proofs::untouched::beyond_any_wire(&puzzle, budget)).unwrap();
        let tally = count_solutions(&puzzle, Wanted::default(), &mut Budget::of_work(20_000));
        assert!(lamp.is_none() || tally.found == 0, "{lamp:?}\n{}", puzzle.to_toml());
        won += usize::from(tally.found > 0);
    }
    assert!(won > 300);
}

#[test]
fn solutions_that_are_called_endless_grow_with_the_wire() {
    let mut endless = 0;
    for puzzle in random_puzzles(12, 250).chain(winch_puzzles(12, 40)) {
        let found_with = |length, known: Option<&[Step]>, enough| {
            let wanted = Wanted { known, enough: Some(enough) };
            let puzzle = Puzzle { length, ..puzzle.clone() };
            count_solutions(&puzzle, wanted, &mut Budget::of_work(1_000_000)).count
        };
        let Ok(Some(steps)) = shortest(&Position::new(&puzzle), &mut Budget::of_work(100_000))
        else {
            continue;
        };
        if found_with(None, Some(&steps), 2) == Count::Endless {
            assert!(
                matches!(found_with(None, None, 40), Count::AtLeast(_)),
                "{}",
                puzzle.to_toml()
            );
            endless += 1;
        }
    }
    assert!(endless > 20, "only {endless}");
}

/// The detours that a count leaves out matter only on boards too large for the plain search. So here
/// the count is checked against a flood of every state.
#[test]
fn a_count_with_no_crossing_leaves_out_no_solution() {
    let mut rng = fastrand::Rng::with_seed(16);
    let mut won = 0;
    for _ in 0..3000 {
        let mut cells: Vec<_> = (0..42)
            .map(|_| "..........................OOO~~~#".as_bytes()[rng.usize(..33)])
            .collect();
        for &piece in b"**!rRX" {
            cells[rng.usize(2..42)] = piece;
        }
        cells[..2].copy_from_slice(b"C@");
        let mut rows: Vec<_> = cells.chunks(7).map(String::from_utf8_lossy).collect();
        rows.swap(0, rng.usize(..6));
        let text = format!("crossing = false\nlength = {}\nmap = {rows:?}", rng.u8(10..24));
        let Ok(puzzle) = text.parse::<Puzzle>() else { continue };
        let space = &mut Space::new(&puzzle);
        let (mut open, mut seen, mut wins) =
            (vec![space.start()], HashSet::from([space.start()]), 0);
        while let Some(state) = open.pop() {
            if space.is_won(state) {
                wins += 1;
                continue;
            }
            let next = space.steps().iter().filter_map(|&step| space.step(state, step));
            open.extend(next.filter(|&next| seen.insert(next)));
        }
        let mut counter = Counter::new(&puzzle, u64::MAX);
        budget().search(|budget| {
            // The first turn leaves nothing out, so it is cut short.
            assert_eq!(budget.turn(1, 0, |budget| counter.take_turn(0, budget)), Ok(None));
            while !counter.take_turn(0, budget).unwrap() {}
        });
        assert_eq!(counter.found(), wins, "\n{text}");
        won += usize::from(wins > 0);
    }
    assert!(won > 100, "only {won}");
}

/// A* is exact only if no move lowers its bound by more than one.
#[test]
fn a_move_of_a_twin_changes_the_crossings_by_one_at_most() {
    let mut rng = fastrand::Rng::with_seed(17);
    let mut farthest = 0;
    let twins = random_puzzles(17, 1500).filter(|puzzle| puzzle.twin().is_some());
    for puzzle in twins.filter(|puzzle| Game::start(puzzle).crates().is_empty()) {
        let space = &mut Space::new(&Puzzle { length: None, crossing: true, ..puzzle.clone() });
        let (mut state, mut before) = (space.start(), 0);
        let mut bound = CrossingBound::new(space, &[state]);
        for _ in 0..1200 {
            state = space.step(state, space.steps()[rng.usize(..8)]).unwrap_or(state);
            let now = bound.moves_left(space, state);
            assert!((now - before).abs() <= 1, "{}", puzzle.to_toml());
            (before, farthest) = (now, farthest.max(now));
        }
    }
    assert!(farthest > 15, "only {farthest}");
}
