//! How the cost of a move on the plane grows with the world and the wire, and how it compares with
//! a funnel over a triangulation, as ratios within one run.

mod funnel;
mod scene;

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use funnel::Funnel;
use scene::{field, laps, lay, slalom, there_and_back};
use tautline::plane::{IVec2, World};

/// The two sides take turns, and the fastest round of each counts.
const ROUNDS: usize = 40;
const ROUND: Duration = Duration::from_millis(2);

/// Makes some moves that leave all as it was, and says how many.
type Moves = Box<dyn FnMut() -> usize>;

fn nanoseconds_a_move(moves: &mut Moves) -> f64 {
    let (start, mut count) = (Instant::now(), 0);
    while start.elapsed() < ROUND {
        count += moves();
    }
    start.elapsed().as_nanos() as f64 / count as f64
}

fn compare(what: &str, mut measured: Moves, mut baseline: Moves) {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        best[0] = best[0].min(nanoseconds_a_move(&mut measured));
        best[1] = best[1].min(nanoseconds_a_move(&mut baseline));
    }
    println!("| {what} | {:.0} | {:.0} | {:.2} |", best[0], best[1], best[0] / best[1]);
}

/// Lays a wire along `behind`, and then takes its end past four more pegs and back.
fn walking(mut world: World, behind: &[IVec2]) -> Moves {
    let (wire, path) = (lay(&mut world, behind), there_and_back(&slalom(0..4, 0)));
    Box::new(move || {
        path.iter().for_each(|&to| drop(black_box(world.move_end(wire, to).unwrap())));
        path.len()
    })
}

/// A wire in every row goes from one side of the field to the other, so little stays in the cache.
fn roaming(columns: Range<i32>, rows: Range<i32>) -> Moves {
    let mut world = field(columns.clone(), rows.clone());
    let paths = rows.map(|row| slalom(columns.clone(), row));
    let walks =
        Vec::from_iter(paths.map(|path| (lay(&mut world, &path[..1]), there_and_back(&path))));
    let mut walks = walks.into_iter().cycle();
    Box::new(move || {
        let (wire, path) = walks.next().unwrap();
        path.iter().for_each(|&to| drop(black_box(world.move_end(wire, to).unwrap())));
        path.len()
    })
}

/// A block picks up the leg that comes to the origin's peg, drags it and lets it go.
fn dragging(mut world: World, path: &[IVec2]) -> Moves {
    lay(&mut world, path);
    let corners = [[-540, 260], [-480, 260], [-480, 320], [-540, 320]];
    let block = world.add_obstacle(corners).unwrap();
    Box::new(move || {
        let steps = [-60; 8].into_iter().chain([60; 8]);
        let events = steps.map(|step| world.move_obstacle(block, [0, step]).unwrap().len());
        assert!(events.sum::<usize>() > 0);
        16
    })
}

/// Lays a wire along `behind`, and then takes its end to and fro along the lower left face of the
/// peg at the origin. If `is_sliding`, each step aims into that face, on a leash. If not, it is a
/// plain move to the place where that slide would stop.
fn skimming(mut world: World, behind: &[IVec2], is_sliding: bool) -> Moves {
    let (wire, at) = (lay(&mut world, behind), |step: i32| IVec2::new(-130, 22) + step * 12);
    world.move_end(wire, at(0)).unwrap();
    let leash = Some(world[wire].length() + 200.0);
    Box::new(move || {
        for to in (1..=8).chain((0..8).rev()).map(at) {
            if is_sliding {
                let slide = world.slide_end(wire, to + IVec2::new(7, -7), leash).unwrap();
                assert_eq!(slide.touching.len(), 1);
            } else {
                black_box(world.move_end(wire, to).unwrap());
            }
        }
        16
    })
}

/// Like [`skimming`], but the end comes at the face from a distance, so a slide has two steps. Each
/// is followed by a plain move back.
fn landing(is_sliding: bool) -> Moves {
    let (mut world, from) = (field(-5..5, -5..5), IVec2::new(-130, 60));
    let wire = lay(&mut world, &slalom(-4..0, 0));
    world.move_end(wire, from).unwrap();
    let leash = Some(world[wire].length() + 200.0);
    Box::new(move || {
        for _ in 0..16 {
            if is_sliding {
                assert_eq!(world.slide_end(wire, [-60, 70], leash).unwrap().path.len(), 3);
            } else {
                black_box(world.move_end(wire, [-71, 81]).unwrap());
            }
            black_box(world.move_end(wire, from).unwrap());
        }
        32
    })
}

/// The same moves as [`walking`]. The triangulation is made once, and is not timed.
fn funnelling(mut world: World, behind: &[IVec2]) -> Moves {
    let (mut funnel, path) = (Funnel::new(&world, behind[0]), there_and_back(&slalom(0..4, 0)));
    let wire = lay(&mut world, &behind[..1]);
    for &to in behind.iter().chain(&path) {
        funnel.move_end(to);
        world.move_end(wire, to).unwrap();
        let points = world[wire].points().map(|point| IVec2::from(point).as_dvec2());
        assert!(points.eq(funnel.points.iter().copied()), "the two wires differ");
    }
    assert!(funnel.points.len() > 1_000);
    Box::new(move || {
        path.iter().for_each(|&to| black_box(&mut funnel).move_end(to));
        path.len()
    })
}

fn main() {
    println!("| Measured, against | ns | Against, ns | Ratio |\n|---|--:|--:|--:|");
    let (many, few) = (field(-200..200, -125..125), field(-5..5, -5..5));
    let (short, through) = (slalom(-4..0, 0), slalom(-4..4, 0));
    let [a, b] = [&many, &few].map(|world| walking(world.clone(), &short));
    compare("An end's move among 100,000 obstacles, and among 100", a, b);
    let [a, b] = [roaming(-200..200, -125..125), roaming(-5..5, -5..5)];
    compare("The same, for ends that roam the whole field", a, b);
    let [a, b] = [true, false].map(|is_sliding| skimming(few.clone(), &short, is_sliding));
    compare("A slide along one wall, and a plain move", a, b);
    compare(
        "A slide onto one wall and a move back, and two plain moves",
        landing(true),
        landing(false),
    );
    let [a, b] = [&many, &few].map(|world| skimming(world.clone(), &short, true));
    compare("A slide among 100,000 obstacles, and among 100", a, b);
    let [a, b] = [many, few].map(|world| dragging(world, &through));
    compare("An obstacle's move among 100,000 obstacles, and among 100", a, b);

    let row = field(-100_001..5, 0..1);
    let [a, b] = [100_001, 11].map(|pegs| walking(row.clone(), &slalom(-pegs..0, 0)));
    compare("An end's move with 100,000 bends behind it, and with 10", a, b);
    let [a, b] = [100_001, 11].map(|pegs| skimming(row.clone(), &slalom(-pegs..0, 0), true));
    compare("A slide with 100,000 bends behind it, and with 10", a, b);
    let [a, b] = [25_000, 3].map(|count| walking(field(-5..5, -5..5), &laps(count)));
    compare("An end's move with those bends in laps of one peg", a, b);
    let row = field(-50_001..50_001, 0..1);
    let [a, b] = [50_000, 5].map(|pegs| dragging(row.clone(), &slalom(-pegs..pegs + 1, 0)));
    compare("An obstacle's move in the middle of 100,000 bends, and of 10", a, b);

    let (world, behind) = (field(-1_002..6, -1..2), slalom(-1_000..0, 0));
    let (a, b) = (funnelling(world.clone(), &behind), walking(world, &behind));
    compare("A funnel's move at 1,000 bends, and Tautline's", a, b);
}
