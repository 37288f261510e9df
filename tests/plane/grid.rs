//! Twins on a board, and the same board as squares on the plane, in half cells.

use std::collections::HashMap;

use fastrand::Rng;
use tautline::plane::{Error, IVec2, ObstacleId, WireId, World};
use tautline::{Cell, Direction, Game, Mover, Refusal};

use crate::{rect, state};

struct Both {
    game: Game,
    world: World,
    wire: WireId,
    crates: HashMap<IVec2, ObstacleId>,
}

impl Both {
    fn new(rows: &[Vec<char>]) -> Self {
        let map: String = rows.iter().map(|row| String::from_iter(row) + "\n").collect();
        let game = Game::new(&format!("map = '''\n{map}'''").parse().unwrap()).unwrap();
        let (mut world, mut crates) = (World::new(), HashMap::new());
        for (y, row) in (0..).zip(rows) {
            for (x, &glyph) in (0..).zip(row).filter(|(_, glyph)| "#$".contains(**glyph)) {
                let square = world.add_obstacle(rect(2 * x, 2 * y, 2 * x + 2, 2 * y + 2)).unwrap();
                crates.extend((glyph == '$').then_some((centre(Cell { x, y }), square)));
            }
        }
        // The board's edge pinches a wire as a wall does.
        let (w, h) = (2 * rows[0].len() as i32, 2 * rows.len() as i32);
        for wall in
            [rect(0, -2, w, 0), rect(0, h, w, h + 2), rect(-2, 0, 0, h), rect(w, 0, w + 2, h)]
        {
            world.add_obstacle(wall).unwrap();
        }
        let wire = world.add_wire(centre(game.twin().unwrap()), centre(game.robot())).unwrap();
        Self { game, world, wire, crates }
    }

    /// Gives whether the step was a push.
    fn step(&mut self, direction: Direction) -> Result<bool, Refusal> {
        let (wire, is_twin) = (&self.world[self.wire], self.game.active() == Mover::Twin);
        let by = offset(direction) * 2;
        let to = by + if is_twin { wire.start() } else { wire.end() };
        if let Err(refusal) = self.game.step(direction) {
            if refusal == Refusal::Pinch {
                let before = state(&self.world);
                let pushed = self.world.move_obstacle(self.crates[&to], by);
                assert!(matches!(pushed, Err(Error::Trapped { .. })), "{pushed:?}");
                assert_eq!(state(&self.world), before);
            }
            return Err(refusal);
        }
        let pushed = self.crates.remove(&to).inspect(|&square| {
            self.world.move_obstacle(square, by).unwrap();
            self.crates.insert(to + by, square);
        });
        let walk = if is_twin { World::move_start } else { World::move_end };
        walk(&mut self.world, self.wire, to).unwrap();
        Ok(pushed.is_some())
    }

    fn assert_same(&self) {
        let (plane, grid) = (&self.world[self.wire], self.game.wire());
        let halved =
            plane.points().map(|it| (f64::from(it.x) / 2.0, f64::from(it.y) / 2.0, it.side));
        assert!(halved.eq(grid.points().map(|it| (it.x, it.y, it.side))), "{plane}\n\n{grid}");
        assert_eq!(plane.length(), 2.0 * grid.length());
    }
}

fn centre(cell: Cell) -> IVec2 {
    IVec2::new(2 * cell.x + 1, 2 * cell.y + 1)
}

fn offset(direction: Direction) -> IVec2 {
    [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y][direction as usize]
}

#[test]
fn twins_and_their_pushes_give_the_same_points() {
    let (mut pushes, mut pinches) = (0, 0);
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let side = rng.usize(6..12);
        let mut glyph = |_| rng.choice("............#$$".as_bytes()).map(|&it| char::from(it));
        let mut row = |_| Vec::from_iter((0..side).filter_map(&mut glyph));
        let mut rows = Vec::from_iter((0..side).map(&mut row));
        rows[side / 2][2..4].copy_from_slice(&['&', '@']);
        let mut both = Both::new(&rows);
        for _ in 0..400 {
            if rng.u8(..10) == 0 {
                both.game.hand_over();
            }
            let outcome = both.step(Direction::ALL[rng.usize(..4)]);
            pushes += usize::from(outcome == Ok(true));
            pinches += usize::from(outcome == Err(Refusal::Pinch));
            both.assert_same();
        }
    }
    assert!(pushes > 1_000 && pinches > 100, "{pushes} pushes and {pinches} pinches");
}

/// The twin walks every corridor depth first and comes home. Gives the most points on the way.
fn tour(mut rows: Vec<Vec<char>>) -> usize {
    // The robot waits in a niche of the wall.
    rows[0][1] = '@';
    rows[1][1] = '&';
    let mut both = Both::new(&rows);
    both.game.hand_over();
    let (mut trail, mut most_points) = (Vec::new(), 0);
    loop {
        let ahead = |way: usize| both.world[both.wire].start() / 2 + offset(Direction::ALL[way]);
        let glyph = |at: IVec2| rows.get(at.y as usize)?.get(at.x as usize);
        let onward = (0..4).find(|&way| glyph(ahead(way)) == Some(&'.'));
        trail.extend(onward.map(|way| (way + 2) % 4));
        let Some(way) = onward.or_else(|| trail.pop()) else { break };
        rows[ahead(way).y as usize][ahead(way).x as usize] = '-';
        both.step(Direction::ALL[way]).unwrap();
        most_points = most_points.max(both.game.wire().points().len());
        both.assert_same();
    }
    assert_eq!(both.world[both.wire].to_string(), "3 3\n3 1");
    most_points
}

#[test]
fn a_twins_tour_of_a_maze_gives_the_same_points() {
    const SIDE: usize = 128;
    let (mut rng, mut rows) = (Rng::with_seed(1), vec![vec!['#'; SIDE]; SIDE]);
    let mut trail = vec![IVec2::ONE];
    rows[1][1] = '.';
    while let Some(&at) = trail.last() {
        let glyph = |at: IVec2| rows.get(at.y as usize)?.get(at.x as usize);
        let ways = Direction::ALL.map(offset).into_iter();
        let ways = Vec::from_iter(ways.filter(|&way| glyph(at + way * 2) == Some(&'#')));
        let Some(way) = rng.choice(ways) else {
            trail.pop();
            continue;
        };
        for cell in [at + way, at + way * 2] {
            rows[cell.y as usize][cell.x as usize] = '.';
        }
        trail.push(at + way * 2);
    }
    let most_points = tour(rows);
    assert!(most_points > 1_000, "only {most_points} points");
}
