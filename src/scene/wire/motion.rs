//! Animates the wire partway through a move, so that it never cuts through a solid.
//!
//! The moving robot is always at the wire's last point here. For the twin, the caller reverses the
//! wire.

use glam::DVec2;

use super::wire_path::{Ground, Waypoint, WireTip};
use crate::grid::{Cell, Direction, Extent, Point, Segment, Solids, StepKind};
use crate::wire::{Bend, Push, Wire};

/// The most cells in the finer grid that is built for one frame of a push.
const FINE_CELLS: usize = 100_000;

pub(crate) fn at_rest(wire: &Wire, ground: Ground<'_>) -> Vec<Waypoint> {
    ground.waypoints(wire.outlet(), &Vec::from_iter(wire.bends()), WireTip::Centre(wire.end()))
}

fn robot_on_the_way(wire: &Wire, direction: Direction, progress: f64) -> DVec2 {
    wire.end().in_cells().lerp(wire.end().cell().step(direction).centre().in_cells(), progress)
}

/// The wire partway through a plain move. A swing releases bends and then catches others, so each
/// bend is kept or dropped according to whether the wire still turns round it.
pub(crate) fn swinging(
    wire: &Wire,
    ground: Ground<'_>,
    direction: Direction,
    progress: f64,
) -> Vec<Waypoint> {
    let mut after = wire.clone();
    after.lead(wire.end().cell().step(direction).centre(), ground.solids, &mut ());
    let kept = wire.bends_shared_with(&after);
    let robot = robot_on_the_way(wire, direction, progress);
    let holds = |before: Point, bend: Bend| {
        let turn = (bend.at - before).in_cells().perp_dot(robot - bend.at.in_cells());
        turn * bend.side.sign() as f64 > 0.0
    };
    let pivot = |bends: &[Bend]| bends.last().map_or(wire.outlet(), |last| last.at);
    let mut bends: Vec<_> = wire.bends().collect();
    while let Some((&top, rest)) = bends.split_last()
        && rest.len() >= kept
        && !holds(pivot(rest), top)
    {
        bends.pop();
    }
    if bends.len() == kept {
        for bend in after.bends().skip(kept) {
            if !holds(pivot(&bends), bend) {
                break;
            }
            bends.push(bend);
        }
    }
    ground.waypoints(wire.outlet(), &bends, WireTip::Between(robot))
}

/// The wire partway through a push or a tug. It is computed exactly on a finer grid, where the crate
/// can stand between cells. `kind` says whether the robot follows the crate or stands still.
pub(crate) fn dragging(
    wire: &Wire,
    ground: Ground<'_>,
    push: Push,
    kind: StepKind,
    progress: f64,
) -> Vec<Waypoint> {
    let solids = ground.solids;
    let Ok(detour) = push.detour(wire.legs().map(|(_, leg)| leg), solids) else {
        return at_rest(wire, ground);
    };
    let extent = solids.extent();
    // The subdivision is odd, so that cell centres are still centres on the finer grid.
    let fits = |fineness: &i32| extent.area() * fineness.pow(2) as usize <= FINE_CELLS;
    let fineness = [9, 5, 3].into_iter().find(fits).unwrap_or(1);
    let steps = (progress * f64::from(fineness)).round() as i32;
    let (dx, dy) = push.direction.offset();
    let coarse = |cell: Cell| {
        extent.fold(Cell::new(cell.x.div_euclid(fineness), cell.y.div_euclid(fineness)))
    };
    let in_crate =
        |cell: Cell| coarse(cell.shifted(-dx * steps, -dy * steps)) == extent.fold(push.from);
    let fine =
        Extent { width: extent.width * fineness, height: extent.height * fineness, ..extent };
    let fine = if fineness > 1 {
        Solids::from_fn(fine, |cell| {
            in_crate(cell)
                || solids.contains(coarse(cell)) && coarse(cell) != extent.fold(push.from)
        })
    } else {
        let mut solids = solids.clone();
        if steps == 1 {
            push.apply(&mut solids);
        }
        solids
    };
    let scaled = |point: Point| Point::new(point.x * fineness, point.y * fineness);
    let (robot_steps, robot_progress) = match kind {
        StepKind::Walk(_) => (steps, progress),
        StepKind::Tug => (0, 0.0),
    };
    let robot = scaled(wire.end()) + Point::new(2 * dx * robot_steps, 2 * dy * robot_steps);
    let outlet = scaled(wire.outlet());
    let walk: Vec<_> = detour.iter().map(|cell| scaled(cell.centre()).cell()).collect();
    let moved = Wire::along(&walk, fineness, Segment::new(outlet, robot), &fine);
    let end = WireTip::Between(robot_on_the_way(wire, push.direction, robot_progress));
    let mut waypoints =
        ground.finer(&fine, fineness).waypoints(outlet, &Vec::from_iter(moved.bends()), end);
    // The crate is drawn where it really is, up to half a fine cell from where it was put.
    let rest =
        DVec2::new(dx.into(), dy.into()) * (progress - f64::from(steps) / f64::from(fineness));
    for waypoint in &mut waypoints {
        let Some((towards, _)) = waypoint.solid else { continue };
        let inside = (waypoint.at * f64::from(fineness) + towards / 2.0).floor();
        if in_crate(Cell::new(inside.x as i32, inside.y as i32)) {
            waypoint.at += rest;
        }
    }
    waypoints
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Ahead, Game, ahead};
    use crate::scene::wire::wire_path::stretches;

    const PROGRESS: [f64; 7] = [0.0, 0.13, 0.35, 0.5, 0.71, 0.94, 1.0];

    /// How far `point` is inside the cell whose top left is `corner`.
    fn depth(point: DVec2, corner: DVec2) -> f64 {
        0.5 - (point - corner - 0.5).abs().max_element()
    }

    #[test]
    fn no_frame_of_any_move_cuts_a_solid() {
        let map =
            "map = ['.........', 'C@..O..O.', '..$...$..', '.O..O....', '...$..##.', '.........']";
        let (puzzle, mut rng, mut pushes) = (map.parse().unwrap(), fastrand::Rng::with_seed(3), 0);
        for _ in 0..25 {
            let mut game = Game::start(&puzzle);
            for _ in 0..80 {
                let (before, way) = (game.position().clone(), Direction::ALL[rng.usize(..4)]);
                if game.step(way).is_err() {
                    continue;
                }
                let (wire, solids) = (before.wire(), before.solids());
                let ground = Ground::new(&puzzle.board, solids);
                let Ahead::Push(push) = ahead(&puzzle.board, solids, before.robot(), way) else {
                    assert_clear(solids, None, |t| swinging(wire, ground, way, t));
                    continue;
                };
                pushes += 1;
                assert_clear(solids, Some(push), |t| {
                    dragging(wire, ground, push, StepKind::Walk(way), t)
                });
            }
        }
        assert!(pushes > 40);
    }

    #[test]
    fn a_tug_runs_from_one_wire_to_the_next_and_cuts_no_solid() {
        let map = "winch = true\nmap = ['.......', 'C@.$...', '.....O.', '..$....', '.......']";
        let (puzzle, mut rng, mut tugs) = (map.parse().unwrap(), fastrand::Rng::with_seed(4), 0);
        for _ in 0..60 {
            let mut game = Game::after(&puzzle, (0..40).map(|_| Direction::ALL[rng.usize(..4)]));
            let before = game.position().clone();
            let (Some(haul), Ok(_)) = (before.crate_move(before.tug_step()), game.tug()) else {
                continue;
            };
            let (wire, solids) = (before.wire(), before.solids());
            let ground = Ground::new(&puzzle.board, solids);
            let frame = |progress| dragging(wire, ground, haul, StepKind::Tug, progress);
            assert_clear(solids, Some(haul), frame);
            for (progress, exact) in [(0.0, wire), (1.0, game.wire())] {
                let waypoints = frame(progress);
                let drawn: f64 = waypoints.array_windows().map(|[a, b]| a.at.distance(b.at)).sum();
                assert!((drawn - exact.length()).abs() < 1e-9, "{}", game.moves());
            }
            tugs += 1;
        }
        assert!(tugs > 10, "{tugs}");
    }

    /// A crate that comes between two rows that a long leg slants across makes it weave every lap.
    #[test]
    fn a_push_on_a_leg_many_laps_long_is_right_in_every_frame() {
        let maps = [
            "'.....', '.....', '..$..', '.....', '.....', 'C@...'",
            "'.....', '..$..', '.....', 'O....', '.....', 'C@...'",
            "'C@...', '.....', '...$.', '.....', '.O...', '.....'",
        ];
        let (mut rng, mut pushes) = (fastrand::Rng::with_seed(5), 0);
        for map in maps.into_iter().cycle().take(90) {
            let puzzle = format!("wrap = true\nmap = [{map}]").parse().unwrap();
            let mut game = Game::start(&puzzle);
            let rows = rng.usize(1..5);
            let (lane, onward) = (["U", "D"][rng.usize(..2)], ["L", "R"][rng.usize(..2)]);
            game.play(&format!("{rows}{lane} 60{onward}")).unwrap();
            for _ in 0..30 {
                let (before, way) = (game.position().clone(), Direction::ALL[rng.usize(..4)]);
                let (wire, solids) = (before.wire(), before.solids());
                let ground = Ground::new(&puzzle.board, solids);
                let met = ahead(&puzzle.board, solids, before.robot(), way);
                let (Ok(_), Ahead::Push(push)) = (game.step(way), met) else { continue };
                pushes += usize::from(wire.length() > 50.0);
                for (progress, exact) in [(0.0, wire), (1.0, game.wire())] {
                    let waypoints = dragging(wire, ground, push, StepKind::Walk(way), progress);
                    let drawn: f64 =
                        waypoints.array_windows().map(|[a, b]| a.at.distance(b.at)).sum();
                    assert!((drawn - exact.length()).abs() < 1e-9, "{map}: {}", game.moves());
                }
                for progress in PROGRESS {
                    let waypoints = dragging(wire, ground, push, StepKind::Walk(way), progress);
                    let line: Vec<_> = waypoints.iter().map(|waypoint| waypoint.at).collect();
                    // A frame is exact to half a fine cell.
                    assert!(deepest(&line, solids, Some(push), progress) < 0.5 / 9.0);
                }
            }
        }
        assert!(pushes > 20, "{pushes}");
    }

    fn assert_clear(solids: &Solids, push: Option<Push>, frame: impl Fn(f64) -> Vec<Waypoint>) {
        for progress in PROGRESS {
            for stretch in stretches(&frame(progress), solids.extent()) {
                // Blocks are drawn inset and rounded; that much of a cell is not block.
                let deepest = deepest(&stretch, solids, push, progress);
                assert!(deepest < 0.095, "{deepest} deep on {stretch:?}, {progress} of the way");
            }
        }
    }

    /// How far `line` goes into any solid, with the pushed crate `progress` of the way.
    fn deepest(line: &[DVec2], solids: &Solids, push: Option<Push>, progress: f64) -> f64 {
        let extent = solids.extent();
        let corner = |cell: Cell| {
            let pushed = push.filter(|push| extent.fold(push.from) == cell);
            let to = pushed.map_or(cell, |push| cell.step(push.direction));
            cell.corner().in_cells().lerp(to.corner().in_cells(), progress)
        };
        let blocks: Vec<_> = extent.cells().filter(|&c| solids.contains(c)).map(corner).collect();
        let points = line.array_windows().flat_map(|&[from, to]| {
            let count = 20.max(4 * from.distance(to) as i32);
            (0..=count).map(move |i| from.lerp(to, f64::from(i) / f64::from(count)))
        });
        let folded = points.map(|point| point.with_x(point.x.rem_euclid(extent.width.into())));
        let depths = folded.flat_map(|point| blocks.iter().map(move |&block| depth(point, block)));
        depths.fold(0.0, f64::max)
    }
}
