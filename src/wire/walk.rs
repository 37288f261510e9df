//! From a wire to a walk over cells that winds the same way, and back.
//!
//! Cells that follow each other in a walk are neighbours, or else whole laps apart in one row.
//! Such a jump stands for repeats of the lap before it, so a long leg costs as a short one does.

use super::{Bend, BendStack, swing};
use crate::grid::{Cell, Extent, Patch, Point, Segment, Solids};

/// The laps walked in full before a jump. They are enough to pass over and under the solids of two
/// rows, which pins the wire between them.
const LAPS_BEFORE_JUMP: i32 = 3;

/// Returns a walk over open cells that winds as `legs` do.
pub(crate) fn cells_along(legs: impl Iterator<Item = Segment>, solids: &Solids) -> Vec<Cell> {
    let off_the_board = Cell::new(0, -1);
    cells_along_with(legs, solids.extent(), |cell| solids.contains(cell), off_the_board)
}

/// As [`cells_along`], for any test of solids. No jump starts on a copy of `keep_clear`.
pub(super) fn cells_along_with(
    legs: impl Iterator<Item = Segment>,
    extent: Extent,
    is_solid: impl Fn(Cell) -> bool,
    keep_clear: Cell,
) -> Vec<Cell> {
    let mut walk: Vec<Cell> = Vec::new();
    for leg in legs {
        for_each_cell(leg, extent, &is_solid, keep_clear, |cell| {
            match walk.last() {
                Some(&last) if last == cell => return,
                // Through a corner: go round whichever side of it is open.
                Some(&last) if last.x != cell.x && last.y != cell.y => {
                    let sides = [Cell::new(cell.x, last.y), Cell::new(last.x, cell.y)];
                    walk.push(sides[usize::from(is_solid(sides[0]))]);
                }
                _ => {}
            }
            walk.push(cell);
        });
    }
    walk
}

/// The cells that `leg` runs through; along a grid line, an open cell beside it.
fn for_each_cell(
    leg: Segment,
    extent: Extent,
    is_solid: impl Fn(Cell) -> bool,
    keep_clear: Cell,
    mut visit: impl FnMut(Cell),
) {
    let Point { x: dx, y: dy } = leg.heading();
    let lead_in = LAPS_BEFORE_JUMP * extent.width + 2;
    let mut cell = (leg.from - Point::new(i32::from(dx < 0), i32::from(dy < 0))).cell();
    // Stay in one row where possible, so that the walk spans at most two rows after a detour.
    let keeps_above = dy == 0 && dx.abs() > 2 * lead_in && !extent.row(cell.y - 1).any(&is_solid);
    let mut row_start = cell.x;
    loop {
        let across = cell.shifted(-i32::from(dx == 0), -i32::from(dy == 0));
        let open = if keeps_above || is_solid(cell) { across } else { cell };
        visit(open);
        if (cell.x - row_start).abs() > lead_in
            && extent.fold(open) != keep_clear
            && let Some(columns) = leg.columns_touching(Patch::Square, cell.y)
        {
            let ahead = if dx > 0 { columns.end() - cell.x } else { cell.x - columns.start() };
            let spare_laps = ahead / extent.width - 1;
            if spare_laps > 0 {
                cell.x += dx.signum() * spare_laps * extent.width;
                continue;
            }
        }
        let exit = cell.shifted(i32::from(dx > 0), i32::from(dy > 0)).corner() - leg.from;
        let (goes_x, goes_y) = (exit.x.abs() < dx.abs(), exit.y.abs() < dy.abs());
        let order =
            (i64::from(exit.x) * i64::from(dy)).abs() - (i64::from(exit.y) * i64::from(dx)).abs();
        let next = match (goes_x, goes_y) {
            (false, false) => return,
            (true, true) if order == 0 => cell.shifted(dx.signum(), dy.signum()),
            (true, true) if order > 0 => cell.shifted(0, dy.signum()),
            (true, _) => cell.shifted(dx.signum(), 0),
            (false, true) => cell.shifted(0, dy.signum()),
        };
        if next.y != cell.y {
            row_start = next.x;
        }
        cell = next;
    }
}

/// Moves the wire's end from `ends.from` to `ends.to` along `walk`. Consecutive cells of the walk
/// are `stride` cells of `solids` apart; that exceeds 1 only on the finer grid used for animation.
pub(crate) fn follow(
    stack: &mut impl BendStack,
    solids: &Solids,
    ends: Segment,
    walk: &[Cell],
    stride: i32,
) {
    let mut walker = Walker { stack, solids, stride, end: ends.from };
    for (index, &cell) in walk.iter().enumerate() {
        let jump = cell.x - walker.end.cell().x;
        if jump.abs() > stride {
            let period = jump.signum() * solids.extent().width;
            let lap_start = walk[index - 1].shifted(-period, 0);
            let before = walk[..index].iter().rposition(|&cell| cell == lap_start);
            walker.repeat(&walk[before.map_or(0, |at| at + 1)..index], period, jump / period);
        }
        walker.go(cell);
    }
    swing(walker.stack, solids, Segment::new(walker.end, ends.to));
    // A corner that the wire ends on is not a bend.
    if stack.pivot() == ends.to {
        stack.pop();
    }
}

struct Walker<'a, S> {
    stack: &'a mut S,
    solids: &'a Solids,
    stride: i32,
    end: Point,
}

impl<S: BendStack> Walker<'_, S> {
    fn go(&mut self, cell: Cell) {
        swing(self.stack, self.solids, Segment::new(self.end, cell.centre()));
        self.end = cell.centre();
    }

    /// Repeats the walk `lap` `times` more times, each `period` columns further on.
    fn repeat(&mut self, lap: &[Cell], period: i32, times: i32) {
        let here = self.end.cell();
        let (top, bottom) = (lap.iter())
            .fold((here.y, here.y), |(top, bottom), cell| (top.min(cell.y), bottom.max(cell.y)));
        if bottom - top > self.stride {
            // The wire weaves, so every lap has bends of its own.
            for time in 1..=times {
                lap.iter().for_each(|cell| self.go(cell.shifted(time * period, 0)));
            }
        } else if let Some(row) = (top..=bottom).find(|&row| self.solids.row_is_open(row)) {
            // Two adjacent rows enclose no solid, so every route along them winds the same way.
            self.go(Cell::new(here.x, row));
            self.go(Cell::new(here.x + times * period, row));
        } else if let Some((_, bend)) = self.stack.top() {
            // Solids in both rows pin the wire to the line between them, and that leg only grows.
            let shift = Point::new(2 * times * period, 0);
            self.stack.pop();
            self.stack.push(Bend { at: bend.at + shift, ..bend });
            self.end = self.end + shift;
        }
    }
}
