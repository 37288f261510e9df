//! A plain one-thread breadth-first search, with std collections over parent-linked bend stacks.
//! It uses the game's own swing, and knows lamps, fuses, water, length and crossing.

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use crate::grid::{Cell, Direction, Patch, Point, Segment};
use crate::level::{Puzzle, Tile};
use crate::rules::{Sensors, Touch};
use crate::wire::{Bend, BendStack, swing};

struct Link {
    bend: Bend,
    parent: Option<Rc<Link>>,
    length: f64,
    hash: u64,
}

#[derive(Clone)]
struct Stack {
    outlet: Point,
    top: Option<Rc<Link>>,
}

impl Stack {
    fn links(&self) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.top.as_deref(), |link| link.parent.as_deref())
    }

    fn leg(&self, link: &Link) -> Segment {
        Segment::new(link.parent.as_ref().map_or(self.outlet, |up| up.bend.at), link.bend.at)
    }

    fn length(&self) -> f64 {
        self.top.as_ref().map_or(0.0, |link| link.length)
    }
}

impl BendStack for Stack {
    fn pivot(&self) -> Point {
        self.top.as_ref().map_or(self.outlet, |link| link.bend.at)
    }

    fn top(&self) -> Option<(Point, Bend)> {
        self.top.as_ref().map(|link| (self.leg(link).from, link.bend))
    }

    fn push(&mut self, bend: Bend) {
        let mut hasher = DefaultHasher::new();
        (self.top.as_ref().map(|link| link.hash), bend).hash(&mut hasher);
        let length = self.length() + self.pivot().distance(bend.at);
        self.top =
            Some(Rc::new(Link { bend, parent: self.top.take(), length, hash: hasher.finish() }));
    }

    fn pop(&mut self) {
        self.top = self.top.take().and_then(|link| link.parent.clone());
    }
}

impl Hash for Stack {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.top.as_ref().map(|link| link.hash).hash(hasher);
    }
}

impl PartialEq for Stack {
    fn eq(&self, other: &Self) -> bool {
        let (mut ours, mut theirs) = (self.links(), other.links());
        loop {
            match (ours.next(), theirs.next()) {
                (Some(a), Some(b)) if std::ptr::eq(a, b) => return true,
                (Some(a), Some(b)) if a.bend == b.bend => {}
                (a, b) => return a.is_none() && b.is_none(),
            }
        }
    }
}

impl Eq for Stack {}

/// Par, the number of solutions and the number of states. Without `count` it stops at the first win.
pub fn search(puzzle: &Puzzle, count: bool) -> (Option<usize>, u64, u64) {
    let (board, solids) = (&puzzle.board, puzzle.board.solids());
    let sensors = Sensors::new(board.clone());
    let start = (Stack { outlet: puzzle.outlet(), top: None }, puzzle.start);
    let (mut seen, mut queue) = (HashSet::from([start.clone()]), VecDeque::from([(start, 0)]));
    let (mut par, mut solutions) = (None, 0);
    let last_leg = |stack: &Stack, cell: Cell| Segment::new(stack.pivot(), cell.centre());
    while let Some(((stack, cell), moves)) = queue.pop_front() {
        if board.tile(cell) == Tile::Socket {
            let mut lit = HashSet::new();
            for leg in stack.links().map(|link| stack.leg(link)).chain([last_leg(&stack, cell)]) {
                sensors.along(leg, |touch| lit.extend(lamp(touch)));
            }
            if lit.len() == sensors.lamp_count {
                par.get_or_insert(moves);
                solutions += 1;
                if count { continue } else { break }
            }
        }
        for direction in Direction::ALL {
            let (to, (patch, line)) = (cell.step(direction), Patch::of_step(cell, direction));
            let crosses = |link| stack.leg(link).touches(patch, line, board.extent);
            if board.tile(to).stops_robot() || !puzzle.crossing && stack.links().any(crosses) {
                continue;
            }
            let mut next = stack.clone();
            swing(&mut next, &solids, Segment::new(cell.centre(), to.centre()));
            let length = next.length() + last_leg(&next, to).length();
            let next = (next, to);
            if puzzle.length.is_some_and(|limit| length > limit) || seen.contains(&next) {
                continue;
            }
            // Links that the old stack holds too are known to be clear of fuses.
            let new = std::iter::successors(next.0.top.as_ref(), |link| link.parent.as_ref());
            let new = new.take_while(|link| Rc::strong_count(link) == 1);
            let mut blown = false;
            for leg in new.map(|link| next.0.leg(link)).chain([last_leg(&next.0, to)]) {
                sensors.along(leg, |touch| blown |= matches!(touch, Touch::Fuse(_)));
            }
            if !blown {
                seen.insert(next.clone());
                queue.push_back((next, moves + 1));
            }
        }
    }
    (par, solutions, seen.len() as u64)
}

fn lamp(touch: Touch) -> Option<Cell> {
    if let Touch::Lamp(cell) = touch { Some(cell) } else { None }
}
