//! How a walk winds, as the runs of open cells that it passes through.
//!
//! Cut the board into maximal runs along one axis. A walk is a list of runs, and going into a run
//! and straight back out cancels. What is left fixes the winding, and has no angle in it.
//!
//! ```text
//!  a a a a a
//!  b b # c c     over the wall is b a c; under it is b d c
//!  d d d d d
//! ```

use super::geometry::{Xy, centre, turn};

/// Stands for the end of a run that goes right round a wrapping board.
const ENDLESS: i64 = 1 << 24;

/// The open cells `first..=last` of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    row: i64,
    first: i64,
    last: i64,
}

/// The gap between two runs, on the line `y` from `left` to `right`, in half cells.
#[derive(Clone, Copy)]
struct Door {
    y: i64,
    left: i64,
    right: i64,
}

impl Run {
    fn door_to(self, next: Self) -> Option<Door> {
        let (first, last) = (self.first.max(next.first), self.last.min(next.last));
        let y = 2 * self.row.max(next.row);
        (first <= last).then_some(Door { y, left: 2 * first, right: 2 * last + 2 })
    }
}

pub struct Corridor(Vec<Run>);

impl Corridor {
    /// A run of over `longest` cells is taken to have no end.
    pub fn of(walk: &[Xy], longest: i64, is_solid: impl Fn(Xy) -> bool) -> Self {
        let mut runs: Vec<Run> = Vec::new();
        for &(x, row) in walk {
            if runs.last().is_some_and(|run| run.row == row) {
                continue;
            }
            let end = |way: i64| {
                let mut cells = (0..=longest).map(|distance| x + way * distance);
                cells.find(|x| is_solid((x + way, row))).unwrap_or(way * ENDLESS)
            };
            let run = Run { row, first: end(-1), last: end(1) };
            match runs[..] {
                [.., before, _] if before == run => drop(runs.pop()),
                _ => runs.push(run),
            }
        }
        Self(runs)
    }

    /// Slides a crate one cell along its row, `way` being 1 or -1. The runs keep their order and
    /// only their ends move, so the wire is pinched exactly when a door that it uses closes.
    pub fn slide(mut self, way: i64, is_the_crate: impl Fn(Xy) -> bool) -> Option<Self> {
        for run in &mut self.0 {
            for (end, beyond) in [(&mut run.first, -1), (&mut run.last, 1)] {
                if end.abs() != ENDLESS && is_the_crate((*end + beyond, run.row)) {
                    *end += way;
                }
            }
        }
        self.0.windows(2).all(|pair| pair[0].door_to(pair[1]).is_some()).then_some(self)
    }

    /// A walk through the same runs.
    pub fn walk(&self, from: Xy, to: Xy) -> Vec<Xy> {
        let (mut walk, mut x) = (vec![from], from.0);
        for (index, run) in self.0.iter().enumerate() {
            let next = self.0.get(index + 1);
            let exit = next.map_or(to.0, |next| x.clamp(next.first, next.last));
            while x != exit {
                x += (exit - x).signum();
                walk.push((x, run.row));
            }
            walk.extend(next.map(|next| (x, next.row)));
        }
        walk
    }

    /// The shortest line through every door, listing only the points where it turns.
    pub fn shortest_line(&self, outlet: Xy, robot: Xy) -> Vec<Xy> {
        let point = |(x, y)| Door { y, left: x, right: x };
        let mut doors = vec![point(outlet)];
        doors.extend(self.0.windows(2).map(|pair| pair[0].door_to(pair[1]).unwrap()));
        doors.push(point(centre(robot)));
        // Two doors in a row on one line make a U-turn, which hugs the solids between them.
        let mut line = vec![outlet];
        let mut stretch: Vec<Door> = Vec::new();
        for pair in doors.windows(2) {
            let (door, next) = (pair[0], pair[1]);
            if door.y == next.y {
                let near = |a: Door, b: Door| (b.left.clamp(a.left, a.right), a.y);
                stretch.pop();
                stretch.push(point(near(door, next)));
                funnel(&mut line, &stretch);
                line.push(near(next, door));
                stretch.clear();
            } else {
                stretch.push(next);
            }
        }
        funnel(&mut line, &stretch);
        line.dedup();
        let mut turns: Vec<Xy> = Vec::new();
        for next in line {
            if matches!(turns[..], [.., a, b] if turn(a, b, next) == 0) {
                turns.pop();
            }
            turns.push(next);
        }
        turns
    }
}

/// Extends `line` through doors that lead all up or all down, the last of them a point.
fn funnel(line: &mut Vec<Xy>, mut doors: &[Door]) {
    while let Some(last) = doors.last() {
        let apex = line[line.len() - 1];
        let left_of = |a: Xy, b: Xy| turn(apex, b, a) * (last.y - apex.1) > 0;
        let posts =
            |index: usize| [doors[index].left, doors[index].right].map(|x| (x, doors[index].y));
        let (mut left, mut right) = (0, 0);
        let mut bend = (doors.len() - 1, 0);
        for index in 1..doors.len() {
            let [new_left, new_right] = posts(index);
            if left_of(new_right, posts(left)[0]) {
                bend = (left, 0);
                break;
            }
            if left_of(posts(right)[1], new_left) {
                bend = (right, 1);
                break;
            }
            if left_of(posts(left)[0], new_left) {
                left = index;
            }
            if left_of(new_right, posts(right)[1]) {
                right = index;
            }
        }
        line.push(posts(bend.0)[bend.1]);
        doors = &doors[bend.0 + 1..];
    }
}
