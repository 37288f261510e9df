//! The ideas that puzzles need, against a plain search whose rules for them are written afresh,
//! from the game's own events and in floating point.

use std::collections::{HashMap, HashSet, VecDeque};

use glam::{DVec2, dvec2};
use itertools::Itertools;

use super::boards::{random_puzzles, winch_puzzles};
use super::*;
use crate::grid::{Cell, Mover, StepKind};
use crate::level::{Colour, Idea, Mode, Tile};
use crate::rules::Event;
use crate::solve::search::par::shortest_without;

/// The wire in cells, from the end that stays put to `mover`.
fn line(game: &Game, mover: Mover) -> Vec<DVec2> {
    let (wire, bends) = (game.wire(), game.wire().bends().map(|bend| bend.at));
    let points = [wire.outlet()].into_iter().chain(bends).chain([wire.end()]);
    let mut points = points.map(|point| point.in_cells()).collect_vec();
    if mover == Mover::Twin {
        points.reverse();
    }
    points
}

fn side(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    (b - a).perp_dot(point - a)
}

fn lies_on(a: DVec2, b: DVec2, point: DVec2) -> bool {
    side(a, b, point) == 0.0 && (a - point).dot(b - point) <= 0.0
}

fn meet([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    let crosses = side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0;
    crosses || lies_on(a, b, c) || lies_on(a, b, d) || lies_on(c, d, a) || lies_on(c, d, b)
}

fn uses(idea: Idea, before: &Game, step: Step, events: &[Event], after: &Game) -> bool {
    let (board, extent) = (&before.position().puzzle().board, before.position().solids().extent());
    let (old, new) = (line(before, step.mover), line(after, step.mover));
    let (bends, push) = (&new[1..new.len() - 1], before.position().crate_move(step));
    let is_tug = step.kind == StepKind::Tug;
    let lap = |count: i32| dvec2((count * extent.width).into(), 0.0);
    let laps = if extent.wrap { -8..=8 } else { 0..=0 };
    let is_corner_of = |at: DVec2, cell: Cell| {
        let middle = cell.centre().in_cells();
        laps.clone().any(|count| (at - middle - lap(count)).abs() == DVec2::splat(0.5))
    };
    let on_crate =
        |game: &Game, at: DVec2| game.crates().iter().any(|&cell| is_corner_of(at, cell));
    let lamps_in = |wanted: fn(Event) -> Option<Cell>| {
        events
            .iter()
            .filter_map(move |&event| wanted(event))
            .filter(|&cell| board.tile(cell).is_lamp())
    };
    match idea {
        Idea::LetGo => {
            lamps_in(|it| if let Event::TurnedOff(cell) = it { Some(cell) } else { None }).count()
                > 0
        }
        Idea::OffPad => push.is_some_and(|push| board.tile(push.from).is_pad()),
        Idea::Post => after.is_solved() && bends.iter().any(|&at| on_crate(after, at)),
        Idea::Haul => is_tug,
        Idea::Pulley => is_tug && !on_crate(before, old[old.len() - 2]),
        Idea::Tow => push.filter(|_| !is_tug).is_some_and(|push| {
            bends.iter().any(|&at| is_corner_of(at, push.to()) && !is_corner_of(at, push.from))
        }),
        Idea::Skip if before.twin().is_none() => false,
        Idea::Skip => laps.clone().any(|count| {
            let twin = old[0] + lap(count);
            let turn = |line: &[DVec2]| {
                line.array_windows().map(|[a, b]| (*a - twin).angle_to(*b - twin)).sum::<f64>()
            };
            let from = usize::from(count == 0);
            let is_under = new[from..].array_windows().any(|&[a, b]| lies_on(a, b, twin));
            let swept = turn(&old[from..]) + turn(&[old[old.len() - 1], new[new.len() - 1]])
                - turn(&new[from..]);
            is_under || (count != 0 || old[1] == new[1]) && swept.abs() > 6.0
        }),
        Idea::Borrow => Colour::ALL
            .iter()
            .any(|&it| before.position().switch_is_on(it) && !after.position().switch_is_on(it)),
        Idea::Afar => lamps_in(|it| if let Event::TurnedOn(cell) = it { Some(cell) } else { None })
            .any(|lamp| {
                let robots =
                    after.twin().into_iter().chain([after.robot()]).cartesian_product(laps.clone());
                let gap = |(robot, count): (Cell, i32)| {
                    robot.centre().in_cells() + lap(count) - lamp.centre().in_cells()
                };
                robots.map(gap).all(|gap| gap.abs().max_element() > 1.0)
            }),
        Idea::Graze => {
            after.is_solved()
                && board
                    .find(Tile::is_lamp)
                    .any(|lamp| !bends.iter().any(|&at| is_corner_of(at, lamp)))
        }
        Idea::Coil => {
            after.is_solved()
                && bends
                    .iter()
                    .array_combinations()
                    .any(|[a, b]| laps.clone().any(|count| *a == *b + lap(count)))
        }
        Idea::Unwind => {
            push.is_none() && events.iter().any(|event| matches!(event, Event::Released(_)))
        }
        Idea::Cross => {
            !is_tug
                && old.array_windows().enumerate().cartesian_product(laps.clone()).any(
                    |((index, leg), count)| {
                        let is_own = index + 2 == old.len() && count == 0;
                        !is_own
                            && meet(
                                leg.map(|end| end + lap(count)),
                                [old[old.len() - 1], new[new.len() - 1]],
                            )
                    },
                )
        }
        Idea::LapBack => {
            let lap_of = |cell: Cell| cell.x.div_euclid(extent.width);
            let apart = |game: &Game| lap_of(game.robot()).abs_diff(game.twin().map_or(0, lap_of));
            apart(after) < apart(before)
        }
    }
}

/// The fewest moves that win without `idea`. The outer `None` is for too many states.
fn par_without(puzzle: &Puzzle, idea: Idea) -> Option<Option<usize>> {
    let start = Game::start(puzzle);
    let (mut seen, steps) = (HashSet::from([plain::key(&start, false)]), plain::steps(&start));
    let mut queue = VecDeque::from([start]);
    while let Some(game) = queue.pop_front() {
        if game.is_solved() {
            return Some(Some(game.move_count()));
        } else if seen.len() > 2000 {
            return None;
        }
        for &step in &steps {
            let (mut next, mut events) = (game.clone(), Vec::new());
            if next.step_with(step, |event| events.push(event)).is_ok()
                && !uses(idea, &game, step, &events, &next)
                && seen.insert(plain::key(&next, false))
            {
                queue.push_back(next);
            }
        }
    }
    Some(None)
}

/// Boards for the ideas that random ones seldom bring up: the small shipped levels, and these maps
/// with sockets and pads put where a random walk ends, soon after it has used the idea.
fn rare_puzzles() -> Vec<Puzzle> {
    let maps = [
        (Idea::OffPad, "length = 6\nmap = ['~....', 'C@%$.', '~....']"),
        (Idea::Skip, "length = 6\nmap = ['....', '.&*.', '.@..']"),
        (Idea::Skip, "length = 5\nwrap = true\nmap = ['...', '&@O', '~~.']"),
        (Idea::Skip, "length = 9\nmap = ['.....', '.....', '.&@*.', '.....']"),
        (Idea::Pulley, "length = 8\nwinch = true\nmap = ['......', 'C@$.O.', '~~..~.', '~~~...']"),
        (
            Idea::Pulley,
            "length = 9\nwinch = true\nmap = ['......', '.~~~~.', '@~$.O.', 'C~~.~.', '~~~~..']",
        ),
    ];
    let shipped = crate::level::collection::shipped_texts().into_iter();
    let shipped = shipped.filter_map(|text| text.parse::<Puzzle>().ok());
    let is_small = |puzzle: &Puzzle| puzzle.board.extent.area() <= 49 && puzzle.mode == Mode::Wire;
    let (mut rng, mut puzzles) =
        (fastrand::Rng::with_seed(25), shipped.filter(is_small).collect_vec());
    for (idea, map) in maps {
        let open: Puzzle = map.parse().unwrap();
        let walk = |_| {
            let (mut game, mut has_used) = (Game::start(&open), false);
            for _ in 0..150 {
                let (before, mut events) = (game.clone(), Vec::new());
                let step = rng.choice(plain::steps(&game))?;
                if game.step_with(step, |event| events.push(event)).is_ok() {
                    has_used |= uses(idea, &before, step, &events, &game);
                }
                if has_used && rng.u8(..4) == 0 {
                    return ending_as(&game);
                }
            }
            None
        };
        puzzles.extend((0..2000).filter_map(walk).take(25));
    }
    puzzles
}

/// The puzzle of `game`, with sockets under its robots and pads under its crates.
fn ending_as(game: &Game) -> Option<Puzzle> {
    let mut puzzle = game.position().puzzle().clone();
    let board = std::sync::Arc::make_mut(&mut puzzle.board);
    let robots = game.twin().into_iter().chain([game.robot()]).map(|cell| (cell, Tile::Socket));
    for (cell, tile) in robots.chain(game.crates().into_iter().map(|cell| (cell, Tile::Pad))) {
        if board.tile(cell) == Tile::Floor {
            board.set(cell, tile);
        }
    }
    puzzle.to_toml().parse().ok().filter(Puzzle::has_socket)
}

#[test]
fn forbidding_an_idea_gives_the_par_of_a_plain_search() {
    // For each idea: how often forbidding it changed nothing, made par longer, or left no win.
    let mut seen: HashMap<Idea, [usize; 3]> = HashMap::new();
    for puzzle in random_puzzles(21, 1500).chain(winch_puzzles(22, 150)).chain(rare_puzzles()) {
        let Some(steps) = solution_of(&puzzle) else { continue };
        let mut needed = Vec::new();
        let used = proofs::needs::ideas_used(&puzzle, &steps);
        let mut game = Game::start(&puzzle);
        let plainly_used = steps.iter().flat_map(|&step| {
            let (before, mut events) = (game.clone(), Vec::new());
            game.step_with(step, |event| events.push(event)).unwrap();
            Idea::all().filter(|&idea| uses(idea, &before, step, &events, &game)).collect_vec()
        });
        assert_eq!(plainly_used.sorted().dedup().collect_vec(), used, "\n{}", puzzle.to_toml());
        // Few solutions skip, so it is forbidden on every board with twins.
        let skip = puzzle.twin().map(|_| Idea::Skip);
        for idea in used.into_iter().chain(skip).unique() {
            let found = shortest_without(&puzzle, idea, &mut budget()).unwrap().map(|it| it.len());
            needed.extend(found.is_none().then_some(idea));
            let Some(truth) = par_without(&puzzle, idea) else { continue };
            assert_eq!(found, truth, "{idea}\n{}", puzzle.to_toml());
            seen.entry(idea).or_default()[truth.map_or(2, |par| usize::from(par > steps.len()))] +=
                1;
        }
        assert_eq!(needs(&puzzle, &steps, &mut budget()).proved, needed, "\n{}", puzzle.to_toml());
    }
    for idea in Idea::all() {
        let [same, longer, none] = seen.get(&idea).copied().unwrap_or_default();
        assert!(same + longer > 0 && none > 0, "{idea} in {seen:?}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn needs_do_not_depend_on_which_way_up_a_board_is() {
    use crate::level::transform::{Transform, transformed};

    let needs_of = |puzzle: &Puzzle| Solver::new().needs(puzzle).unwrap();
    for puzzle in random_puzzles(23, 400).chain(winch_puzzles(24, 60)) {
        let turn = if puzzle.wraps() { Transform::MirrorUpDown } else { Transform::Clockwise };
        for how in [Transform::MirrorLeftRight, turn] {
            let turned = transformed(&puzzle.to_toml(), how).unwrap().parse().unwrap();
            assert_eq!(needs_of(&turned), needs_of(&puzzle), "{how:?}\n{}", puzzle.to_toml());
        }
    }
}
