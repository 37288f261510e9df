//! A tour of every corridor of a large maze.

use fastrand::Rng;
use tautline::Direction;

use crate::boards::{DIRECTIONS, Level, offset, opposite};
use crate::invariants::{assert_clear, assert_taut, line_of};
use crate::reference::geometry::{Xy, add};

const SIDE: usize = 128;

/// Carves a maze depth first from (1, 1), and gives the moves that did it, there and back.
fn carve(rng: &mut Rng) -> (Vec<Vec<char>>, Vec<Direction>) {
    let mut rows = vec![vec!['#'; SIDE]; SIDE];
    let (mut at, mut trail, mut tour) = ((1, 1), Vec::new(), Vec::new());
    rows[1][1] = '.';
    loop {
        let is_new = |direction: &Direction| {
            let (x, y): Xy = add(at, add(offset(*direction), offset(*direction)));
            rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&'#')
        };
        let onward = rng.choice(DIRECTIONS.into_iter().filter(is_new).collect::<Vec<_>>());
        trail.extend(onward);
        let Some(direction) = onward.or_else(|| trail.pop().map(opposite)) else {
            return (rows, tour);
        };
        for _ in 0..2 {
            at = add(at, offset(direction));
            rows[at.1 as usize][at.0 as usize] = '.';
            tour.push(direction);
        }
    }
}

#[test]
fn a_tour_of_a_maze_and_back_leaves_no_bend() {
    let (rows, tour) = carve(&mut Rng::with_seed(1));
    let level = Level::new(rows, false, (1, 1), (-1, 0));
    let is_solid = |cell| !".@".contains(level.glyph(cell));
    let mut game = crate::start(&level.to_string());
    let mut most_points = 0;
    for (index, &direction) in tour.iter().enumerate() {
        game.step(direction).unwrap();
        most_points = most_points.max(game.wire().points().len());
        if index % 97 == 0 {
            assert_taut(&game, is_solid);
            assert_clear(&line_of(&game), is_solid);
        }
    }
    assert!(most_points > 1_000, "only {most_points} points");
    assert_eq!(game.wire().to_string(), "1 1.5\n1.5 1.5");
}
