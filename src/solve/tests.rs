//! The tuned searches against a plain one that knows only the game's own step function.

use std::collections::{HashSet, VecDeque};

use super::*;
use crate::grid::Direction;
use crate::level::{Puzzle, Tile};
use crate::rules::{Game, Position};

fn budget() -> Budget<'static> {
    Budget::new(u64::MAX, Budget::DEFAULT_BYTES)
}

#[derive(Debug, PartialEq)]
struct Truth {
    par: Option<usize>,
    solutions: u64,
    states: u64,
}

/// `None` when there are too many states for a quick test.
fn plain_search(start: &Game) -> Option<Truth> {
    let key = |game: &Game| (game.wire().bends().collect::<Vec<_>>(), game.robot(), game.crates());
    let (mut seen, mut queue) = (HashSet::from([key(start)]), VecDeque::from([start.clone()]));
    let mut truth = Truth { par: None, solutions: 0, states: 0 };
    while let Some(mut game) = queue.pop_front() {
        truth.states += 1;
        if truth.states > 2500 {
            return None;
        }
        if game.is_solved() {
            truth.par.get_or_insert(game.move_count() - start.move_count());
            truth.solutions += 1;
        }
        for direction in Direction::ALL {
            if game.step(direction).is_ok() {
                if seen.insert(key(&game)) {
                    queue.push_back(game.clone());
                }
                game.undo();
            }
        }
    }
    Some(truth)
}

/// The glyphs of `tile` and of what it needs, or none for a tile that every board gets once.
fn with_company(tile: Tile) -> String {
    let glyph = tile.glyph();
    match tile {
        Tile::Charger | Tile::Start => String::new(),
        Tile::Twin | Tile::Dye(_) | Tile::ColourLamp(_) | Tile::DoubleLamp => String::new(),
        Tile::Numbered(last) => (1..=last).map(|number| Tile::Numbered(number).glyph()).collect(),
        Tile::Gate(colour) => format!("{glyph}{glyph}{}", colour.letter()),
        Tile::Pad => format!("{glyph}$"),
        Tile::Floor
        | Tile::Wall
        | Tile::Pillar
        | Tile::Void
        | Tile::Socket
        | Tile::Water
        | Tile::Lamp
        | Tile::SpinLamp(_)
        | Tile::Fuse
        | Tile::Switch(_)
        | Tile::Crate
        | Tile::CrateOnPad => glyph.into(),
    }
}

fn random_puzzle(rng: &mut fastrand::Rng) -> Option<Puzzle> {
    // One board in eight is too large for each step to have a bit of its own.
    let (width, height) =
        if rng.u8(..8) == 0 { (30, 6) } else { (rng.usize(3..9), rng.usize(3..7)) };
    let mut rows = vec![vec!['.'; width]; height];
    let tiles: Vec<_> = Tile::all().collect();
    // A kind first, so that nine numbers weigh no more than one lamp.
    let kinds: Vec<_> = tiles.chunk_by(|a, b| a.is_same_kind(*b)).collect();
    let mut pieces = String::new();
    for _ in 0..rng.usize(1..6) {
        let kind = kinds[rng.usize(..kinds.len())];
        pieces += &with_company(kind[rng.usize(..kind.len().min(3))]);
    }
    for glyph in pieces.chars().chain(['X']) {
        rows[rng.usize(..height)][rng.usize(..width.min(9))] = glyph;
    }
    let (x, y) = (rng.usize(..width.min(9) - 1), rng.usize(..height - 1));
    rows[y][x] = 'C';
    *if rng.bool() { &mut rows[y][x + 1] } else { &mut rows[y + 1][x] } = '@';
    let rows: Vec<String> = rows.iter().map(|row| row.iter().collect()).collect();
    let (length, crossing, wrap) = (f64::from(rng.u8(8..32)) / 2.0, rng.bool(), rng.u8(..3) == 0);
    format!("length = {length}\ncrossing = {crossing}\nwrap = {wrap}\nmap = {rows:?}").parse().ok()
}

fn assert_wins(mut game: Game, steps: &[Direction]) {
    for &step in steps {
        game.step(step).expect("the game accepts the solver's moves");
    }
    assert!(game.is_solved());
}

#[test]
fn agrees_with_a_plain_search_on_random_boards() {
    let mut rng = fastrand::Rng::with_seed(5);
    let (mut compared, mut solvable) = (0, 0);
    for puzzle in (0..1800).filter_map(|_| random_puzzle(&mut rng)) {
        let game = Game::start(&puzzle);
        let Some(truth) = plain_search(&game) else { continue };
        let steps = shortest(game.position(), &mut budget()).unwrap();
        let Census { solutions, states, .. } = census(&puzzle, 0, &mut budget()).unwrap();
        let found = Truth { par: steps.as_ref().map(Vec::len), solutions, states };
        assert_eq!(found, truth, "\n{}", puzzle.to_toml());
        compared += 1;
        if let Some(steps) = steps {
            assert_wins(game, &steps);
            solvable += 1;
        }
    }
    assert!(compared > 1000 && solvable > 300, "{compared} compared, {solvable} solvable");
}

#[test]
fn advice_agrees_with_a_plain_search_from_random_positions() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut rescued = 0;
    for _ in 0..2500 {
        let Some(puzzle) = random_puzzle(&mut rng) else { continue };
        let mut game = Game::after(&puzzle, (0..60).map(|_| Direction::ALL[rng.usize(..4)]));
        let Some(truth) = plain_search(&game) else { continue };
        let can_win = |game: &Game| shortest(game.position(), &mut budget()).unwrap().is_some();
        match advise(
            &puzzle,
            &Vec::from_iter(game.steps().map(|step| step.direction)),
            &mut budget(),
        )
        .unwrap()
        {
            Advice::Winnable { steps, .. } => {
                assert_eq!(Some(steps.len()), truth.par, "{}\n{}", game.moves(), puzzle.to_toml());
                assert_wins(game, &steps);
            }
            Advice::Lost { undo } => {
                assert_eq!(truth.par, None);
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

#[test]
fn the_least_wire_wins_and_a_hair_less_does_not() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut tried = 0;
    for mut puzzle in (0..400).filter_map(|_| random_puzzle(&mut rng)) {
        let mut small = Budget::new(3000, Budget::DEFAULT_BYTES);
        let Ok(Some(least)) = least_wire(&puzzle, &mut small) else { continue };
        for (length, wins) in [(least, true), (least.next_down(), false)] {
            puzzle.length = Some(length);
            assert_eq!(shortest(&Position::new(&puzzle), &mut budget()).unwrap().is_some(), wins);
        }
        tried += 1;
    }
    assert!(tried > 100);
}

#[test]
fn the_quick_proof_never_rules_out_a_puzzle_that_can_be_won() {
    let is_ruled_out = |puzzle: &Puzzle| {
        quick_proof::none_can_win(
            &mut space::Space::new(puzzle),
            &mut bound::Bound::new(&puzzle.board),
        )
    };
    let (mut rng, mut proved) = (fastrand::Rng::with_seed(9), 0);
    for mut puzzle in (0..4000).filter_map(|_| random_puzzle(&mut rng)) {
        if is_ruled_out(&puzzle) {
            assert_eq!(
                census(&puzzle, 0, &mut budget()).unwrap().solutions,
                0,
                "{}",
                puzzle.to_toml()
            );
            proved += 1;
        }
        // With no wire to spare, the winning wire itself must be among those that it tries.
        if let Ok(Some(least)) = least_wire(&puzzle, &mut Budget::new(2000, Budget::DEFAULT_BYTES))
        {
            puzzle.length = Some(least);
            assert!(!is_ruled_out(&puzzle), "{}", puzzle.to_toml());
        }
    }
    assert!(proved > 300, "only {proved} were ruled out");
}

#[test]
fn counts_the_known_number_of_states() {
    for entry in std::fs::read_dir("tests/cases/puzzles").unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let puzzle: Puzzle = text.parse().unwrap();
        let par = shortest(&Position::new(&puzzle), &mut budget()).unwrap().unwrap().len();
        let Census { solutions, states, .. } = census(&puzzle, 0, &mut budget()).unwrap();
        let found = format!("# Par {par}, {solutions} solution(s), {states} reachable states.");
        assert_eq!(Some(found.as_str()), text.lines().next());
    }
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
    let walled_in = "map = ['.......###', 'C@.O.O.#*#', '......X###']".parse().unwrap();
    let mut budget = Budget::new(u64::MAX, 8 << 20);
    assert_eq!(shortest(&Position::new(&walled_in), &mut budget), Err(GaveUp));
    assert!(census(&walled_in, 0, &mut budget).is_err());
}

/// As a player would: one move for each hint, asking afresh each time, and undoing when told to.
#[test]
fn following_hints_wins_every_shipped_puzzle() {
    let mut rng = fastrand::Rng::with_seed(8);
    let files = crate::level::collection::toml_files("puzzles".as_ref());
    let files = files.iter().filter(|file| !crate::level::collection::is_chapter_file(file));
    let puzzles = files.map(|file| Puzzle::load(file).unwrap());
    for puzzle in puzzles.filter(|puzzle| puzzle.mode == crate::level::Mode::Wire) {
        for wander in [15, 120] {
            let strides = (0..wander).map(|_| [Direction::ALL[rng.usize(..4)]; 2]);
            let mut game = Game::after(&puzzle, strides.flatten());
            let mut left = usize::MAX;
            while !game.is_solved() {
                match advise(
                    &puzzle,
                    &Vec::from_iter(game.steps().map(|step| step.direction)),
                    &mut budget(),
                )
                .unwrap()
                {
                    Advice::Winnable { steps, .. } => {
                        assert!(steps.len() < left, "hints for {} go in circles", puzzle.title);
                        left = steps.len();
                        game.step(steps[0]).unwrap();
                    }
                    Advice::Lost { undo } => (0..undo).for_each(|_| assert!(game.undo())),
                    other => panic!("{}: {other:?}", puzzle.title),
                }
            }
        }
    }
}
