//! What a stage shows, against what the rules say.

use glam::{DVec2, Vec2};

use super::rooms::room::LitRoom;
use super::rooms::terrain::{Terrain, corner_of};
use super::wire::cord::Cord;
use super::wire::range_arc::RangeArc;
use super::wire::taut::TautWire;
use super::wire::wire_path::Ground;
use super::{Ambience, Border, Brush, Layer, Palette, Pen, Rect, Rgba, Scene, Shape};
use super::{Stage, View, draw_tile};
use crate::export::{Poster, Rasteriser};
use crate::grid::{Cell, Direction, Extent, Mover};
use crate::level::{Board, Dye, Mode, Puzzle, Theme, Tile};
use crate::rules::{Event, Game, Hue, Position, Refusal, RopeGame};

fn after(text: &str, moves: &str) -> Game {
    let mut game = Game::start(&text.parse().unwrap());
    assert_eq!(game.play(moves).unwrap(), []);
    game
}

fn cord(position: &Position, most_bends: usize) -> Cord {
    let (puzzle, wire) = (position.puzzle(), position.wire());
    let ground = Ground::new(&puzzle.board, position.solids());
    TautWire { puzzle, wire, ground, most_bends, hue_before: &|leg| position.hue_before(leg) }
        .at_rest()
}

/// The colours in their order along the cord.
fn hues(cord: &Cord) -> Vec<Hue> {
    let mut hues: Vec<_> = cord.stretches.iter().map(|stretch| stretch.hue).collect();
    hues.dedup();
    hues
}

/// The solid shapes of a picture, without their colours.
fn outlines(layer: &Layer) -> Vec<String> {
    let outline = |shape: &Shape| format!("{} {:?}", shape.path.hash, shape.bounds());
    let is_glow = |shape: &&Shape| matches!(shape.brush, Brush::Glow { .. });
    layer.shapes.iter().filter(|shape| !is_glow(shape)).map(outline).collect()
}

fn picture(puzzle: &Puzzle, stage: &Stage<'_>) -> Vec<String> {
    let scene = Poster::new(puzzle, None).scene(stage, "", Ambience::default());
    scene.layers.iter().flat_map(|(_, layer)| outlines(layer)).collect()
}

const PINK: Hue = Hue::Dyed(Dye::Pink);
const AQUA: Hue = Hue::Dyed(Dye::Aqua);

#[test]
fn the_wire_changes_colour_even_at_a_corner_in_a_flat_side() {
    let game = after("map = ['..........', 'C@#p#.#a#.']", "U8RD");
    assert_eq!(hues(&cord(game.position(), 99)), [Hue::Plain, PINK, AQUA]);
    let game = after("map = ['......', 'C@.pa.']", "U4RD");
    assert_eq!(hues(&cord(game.position(), 99)), [Hue::Plain, PINK, Hue::Plain, AQUA]);
}

#[test]
fn a_leg_many_laps_long_ends_in_the_colour_of_its_last_dye() {
    for (steps, hue) in [(7 * 200 + 3, PINK), (7 * 200 + 5, AQUA)] {
        let game = after("wrap = true\nmap = ['.......', 'C@.p.a.']", &format!("U{steps}RD"));
        assert_eq!(hues(&cord(game.position(), 99)).last(), Some(&hue));
    }
}

#[test]
fn a_wire_that_is_too_long_to_draw_keeps_its_colour_and_both_its_twins() {
    let laps = "URRDDLLU".repeat(10);
    let game = after("map = ['........', '&@.p..O.', '........']", &format!("U4RD {laps}"));
    let cord = cord(game.position(), 8);
    assert_eq!(hues(&cord), [Hue::Plain, PINK]);
    assert!(cord.stretches.len() < game.wire().bend_count());
    let [first, .., last] = &cord.stretches[..] else { panic!() };
    assert_eq!(first.points[0], game.wire().end_of(Mover::Twin).in_cells());
    assert!(last.points[1].distance(game.wire().end().in_cells()) < 1e-9);
}

#[test]
fn a_move_of_either_twin_runs_from_one_wire_to_the_next() {
    let map = "map = ['........', '.p&@.$..', '..$...O.', '.O..a...', '........']";
    let (mut rng, mut twin_pushes) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..40 {
        let mut game = after(map, "");
        for _ in 0..40 {
            game.set_active([Mover::Robot, Mover::Twin][rng.usize(..2)]);
            let before = game.position().clone();
            let step = before.step_towards(Direction::ALL[rng.usize(..4)]);
            if game.step_with(step, drop).is_err() {
                continue;
            }
            twin_pushes +=
                usize::from(step.mover == Mover::Twin && before.crates() != game.crates());
            for (progress, exact) in [(1e-6, &before), (1.0 - 1e-6, game.position())] {
                let [moving, still] =
                    [Stage::of_move(&before, step, progress), Stage::of_position(exact)];
                let [ends, exact_ends] = [&moving, &still].map(|stage| {
                    let points = stage.cord.stretches.iter().flat_map(|part| &part.points);
                    let length = points.clone().zip(points.skip(1)).map(|(a, b)| a.distance(*b));
                    (stage.cord.stretches[0].points[0], length.sum::<f64>())
                });
                assert!(ends.0.distance(exact_ends.0) < 1e-3, "{}", game.moves());
                // A strand that only grazes a corner is drawn a little nearer to it.
                assert!((ends.1 - exact_ends.1).abs() < 0.3, "{}", game.moves());
                assert!(moving.robot.unwrap().at.distance(still.robot.unwrap().at) < 1e-3);
            }
        }
    }
    assert!(twin_pushes > 10, "{twin_pushes}");
}

#[test]
fn no_piece_needs_its_colour_to_be_told_from_another() {
    let mut seen = Vec::new();
    // Numbered lamps differ in their text.
    for tile in Tile::all().filter(|tile| !matches!(tile, Tile::Numbered(2..))) {
        let has_states =
            tile.is_lamp() || matches!(tile, Tile::Switch(_) | Tile::Gate(_) | Tile::Socket);
        for on in [false, true].into_iter().filter(|&on| !on || has_states) {
            let mut layer = Layer::default();
            draw_tile(Pen::new(&mut layer, Vec2::ZERO, 40.0), tile, on, Palette::get(false));
            assert!(!seen.contains(&outlines(&layer)), "{tile:?}, on: {on}");
            seen.push(outlines(&layer));
        }
    }
}

#[test]
fn whose_turn_it_is_shows_without_colour() {
    let [robot, twin] = ["", "/"].map(|moves| {
        let game = after("map = '&@'", moves);
        let mut shapes = picture(game.position().puzzle(), &Stage::of_position(game.position()));
        shapes.sort();
        shapes
    });
    assert_ne!(robot, twin);
}

#[test]
fn the_winch_and_whether_a_tug_is_refused_show_without_colour() {
    let shapes = |keys: &str, moves| {
        let game = after(&format!("{keys}\nmap = ['.....', 'C@.$.', '.....', '.....']"), moves);
        let stage = Stage::of_position(game.position());
        let refusal = game.position().next_tug().map(|tug| tug.refusal);
        (picture(game.position().puzzle(), &stage).len(), refusal)
    };
    let added = |moves| {
        let ((with, refusal), (without, _)) = (shapes("winch = true", moves), shapes("", moves));
        (with - without, refusal)
    };
    let [slack, allowed, refused] = ["", "U3RD", "U3RDD2LU"].map(added);
    assert_eq!([slack.1, allowed.1, refused.1], [None, Some(None), Some(Some(Refusal::Blocked))]);
    assert!(0 < slack.0 && slack.0 < allowed.0 && allowed.0 < refused.0);
}

#[test]
fn the_arrow_follows_every_move_undo_and_hand_over() {
    let map = "winch = true\nlength = 9\nmap = ['......', '.$&@$.', '......', '..$.!.', '......']";
    let (mut rng, mut game, mut seen) = (fastrand::Rng::with_seed(2), after(map, ""), [0; 2]);
    for _ in 0..3000 {
        let foreseen = game.position().next_tug();
        let outcome = game.clone().tug();
        let refusal = foreseen.map_or(Some(Refusal::Slack), |tug| tug.refusal);
        assert_eq!(outcome.as_ref().err(), refusal.as_ref(), "{}", game.moves());
        if let (Ok(events), Some(tug)) = (&outcome, foreseen) {
            assert_eq!(events[0], Event::Hauled(tug.pull.haul().unwrap().to()));
        }
        seen[usize::from(outcome.is_ok())] += usize::from(foreseen.is_some());
        match char::from(rng.choice(*b"LURDLURDLURDT/<<>").unwrap()) {
            '<' => drop(game.undo()),
            '>' if rng.u8(..10) == 0 => game.restart(),
            '>' => drop(game.redo()),
            letter => drop(game.play(&letter.to_string()).unwrap()),
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn a_double_lamp_counts_its_visits() {
    let map = "map = ['........', 'C@.:.O..', '........']";
    for (moves, visits) in [("", 0), ("U3RD", 1), ("U5RDD4LU", 2), ("U5RDD4LUU4RD", 2)] {
        assert_eq!(after(map, moves).position().visits(Cell::new(3, 1)), visits, "{moves}");
    }
}

#[test]
fn a_robot_that_wins_a_rope_level_slides_into_the_socket() {
    let puzzle = "mode = 'rope'\nmap = ['C@...X.', '#######']".parse().unwrap();
    let mut game = RopeGame::start(&puzzle);
    let place = |game: &RopeGame, plugged| Stage::of_rope(game, plugged).robot.unwrap().at;
    game.play("20R").unwrap();
    assert_eq!(place(&game, 1.0), game.body().centre);
    game.play("40R").unwrap();
    assert_eq!(place(&game, 0.0), game.body().centre);
    assert!(place(&game, 1.0).distance(Cell::new(5, 0).centre().in_cells()) < 1e-9);
}

#[test]
fn every_theme_has_a_room_of_its_own() {
    let mut seen = Vec::new();
    for theme in Theme::all() {
        let puzzle: Puzzle = format!("theme = '{}'\nmap = 'C@.X'", theme.name()).parse().unwrap();
        let shapes = picture(&puzzle, &Stage::of_position(Game::start(&puzzle).position()));
        assert!(!seen.contains(&shapes), "{theme:?}");
        seen.push(shapes);
    }
}

/// The mean grey of a part of a cell, which is given in cells from its top left.
fn grey_of(scene: &Scene, view: &View, cell: Cell, part: Rect) -> f32 {
    let pixel = |at: Vec2| view.to_pixel(corner_of(cell) + at.as_dvec2()).round();
    let pixels = Rasteriser::new(scene).paint(Rect { min: pixel(part.min), max: pixel(part.max) });
    let grey = pixels
        .data()
        .iter()
        .map(|it| 0.3 * f32::from(it.r) + 0.59 * f32::from(it.g) + 0.11 * f32::from(it.b));
    grey.sum::<f32>() / pixels.data().len() as f32
}

#[test]
fn in_every_room_and_light_each_solid_shows_its_corners_in_greyscale() {
    // Solids of each footprint, far from the robot's light.
    let map = "map = ['C@...........', '.............', '.............', '.O.#.##.#.##.', '........#.##.', '.............']";
    for (theme, light) in itertools::iproduct!(Theme::all(), [0.0, 1.0]) {
        let puzzle = Puzzle { theme, ..map.parse().unwrap() };
        let mut scene = Scene::new(Vec2::splat(900.0), Rgba::BLACK);
        let view = View::fitting(puzzle.board.extent, Border::ROOM, scene.bounds());
        Stage { light, ..Stage::of_start(&puzzle) }.draw(
            &mut scene,
            &view,
            Palette::get(false),
            Ambience::default(),
        );
        for x in [1, 3, 5, 8, 10] {
            let strip = |top, bottom| {
                grey_of(
                    &scene,
                    &view,
                    Cell::new(x, 3),
                    Rect { min: Vec2::new(0.12, top), max: Vec2::new(0.2, bottom) },
                )
            };
            let (floor, outline, top) = (strip(-0.2, -0.05), strip(0.02, 0.04), strip(0.06, 0.1));
            let contrast = (top - floor).abs().max(floor - outline);
            assert!(contrast > 20.0, "{theme:?} at {light}, column {x}: {floor}, {outline}, {top}");
        }
    }
}

#[test]
fn furniture_covers_each_cell_of_any_map_once() {
    let mut rng = fastrand::Rng::with_seed(4);
    for round in 0..200 {
        let extent = Extent { width: rng.i32(1..14), height: rng.i32(1..10), wrap: round % 3 == 0 };
        let board =
            Board::from_fn(extent, |_| if rng.u8(..5) < 3 { Tile::Wall } else { Tile::Floor });
        let lit = LitRoom::new(Theme::usual(Mode::Wire), 0.0, Palette::get(false));
        let view = View::fitting(extent, Border::ROOM, Rect::new(0.0, 0.0, 900.0, 900.0));
        let terrain = Terrain { board: &board, view: &view, room_at: &|_| lit };
        let mut covered = Vec::new();
        for cell in extent.cells() {
            let (width, depth) = terrain.footprint(cell).unwrap_or_default();
            let cells =
                itertools::iproduct!(0..width, 0..depth).map(|(dx, dy)| cell.shifted(dx, dy));
            covered.extend(cells.map(|cell| extent.fold(cell)));
        }
        covered.sort();
        let mut wanted: Vec<_> = board
            .find(|tile| tile == Tile::Wall)
            .filter(|&cell| !terrain.is_outside(cell))
            .collect();
        wanted.sort();
        assert_eq!(covered, wanted, "{:#?}", board.rows().collect::<Vec<_>>());
    }
}

#[test]
fn a_camera_that_moves_shows_the_same_room() {
    let row = |y: usize| {
        (0..40)
            .map(|x| ['.', '#', '.', '.', '-', 'O', '#', '~'][(x * x + 3 * y) % 11 % 8])
            .collect::<String>()
    };
    let rows: Vec<_> =
        ["C@".to_owned() + &".".repeat(38)].into_iter().chain((1..9).map(row)).collect();
    let puzzle: Puzzle = format!("map = {rows:?}").parse().unwrap();
    let pixels_from = |left: f32, width: f32| {
        let mut scene = Scene::new(Vec2::new(1000.0, 400.0), Rgba::BLACK);
        let port = Rect::new(left, 0.0, width, 400.0);
        let view =
            View { port, centre: DVec2::new(f64::from(port.centre().x) / 25.0, 4.0), scale: 25.0 };
        Stage::of_start(&puzzle).draw(&mut scene, &view, Palette::get(false), Ambience::default());
        Rasteriser::new(&scene).paint(Rect::new(450.0, 0.0, 200.0, 400.0))
    };
    let (whole, part) = (pixels_from(0.0, 1000.0), pixels_from(450.0, 200.0));
    let pairs = whole.data_as_u8_slice().iter().zip(part.data_as_u8_slice());
    assert!(pairs.map(|(a, b)| a.abs_diff(*b)).max() < Some(4));
}

#[test]
fn high_contrast_has_no_scenery() {
    let [cellar, nursery] = ["cellar", "nursery"].map(|theme| {
        let game = after(&format!("theme = '{theme}'\nmap = ['.....', 'C@.*X']"), "U3RD");
        let mut scene = Scene::new(Vec2::splat(400.0), Rgba::BLACK);
        let view =
            View::fitting(game.position().puzzle().board.extent, Border::ROOM, scene.bounds());
        let stage = Stage::of_position(game.position());
        stage.draw_surroundings(&mut scene, &view, Palette::get(true));
        stage.draw(&mut scene, &view, Palette::get(true), Ambience::default());
        format!("{scene:?}")
    });
    assert_eq!(cellar, nursery);
}

#[test]
fn the_dots_of_the_reach_lie_where_the_wire_would_run_out() {
    let game = after("length = 7\nmap = ['........', 'C@.O....', '........']", "U3RD");
    let (extent, mut layer) = (game.position().puzzle().board.extent, Layer::default());
    let view = View::fitting(extent, Border::TIGHT, Rect::new(0.0, 0.0, 900.0, 400.0));
    let blocks = |cell| game.position().puzzle().board.tile(cell).is_fixed_solid();
    RangeArc::new(game.wire(), Mover::Robot, 7.0).draw(
        &mut layer,
        &view,
        extent,
        Rgba::WHITE,
        &blocks,
    );
    assert!(layer.shapes.len() > 4);
    // The wire goes from (1, 1.5) over the pillar's top, from (3, 1) to (4, 1).
    let left = 7.0 - 2.0_f64.hypot(0.5) - 1.0;
    for dot in layer.shapes.iter().map(|dot| view.to_world(dot.bounds().centre())) {
        assert!((dot.distance(DVec2::new(4.0, 1.0)) - left).abs() < 0.01, "{dot}");
        assert!((0.99..3.0).contains(&dot.y), "{dot}");
    }
}
