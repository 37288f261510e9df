//! Swings the wire's last leg as its end moves.
//!
//! The leg sweeps a triangle about the pivot. It catches the first outward corner in that triangle,
//! which becomes the new pivot, and it releases the pivot on coming into line with the previous
//! leg. The sweep then continues until the end arrives. The end's path must be clear of solids.

use super::Bend;
use crate::grid::{Point, Scan, Segment, Side, Solids, cross};

/// A wedge is searched by columns if it has this many rows for each column.
const TALL: usize = 2;

/// Anything that stores a wire's bends, last one on top.
pub(crate) trait BendStack {
    /// The last bend, or the outlet when there is none.
    fn pivot(&self) -> Point;
    /// The last bend and the point before it.
    fn top(&self) -> Option<(Point, Bend)>;
    fn push(&mut self, bend: Bend);
    fn pop(&mut self);
}

/// Moves the wire's end along `step`: between centres in one row or neighbours in one column, or
/// between a corner and the centre of a cell that it belongs to.
pub(crate) fn swing(stack: &mut impl BendStack, solids: &Solids, step: Segment) {
    swing_among(stack, step, |sweep| sweep.first_catch(solids));
}

/// The swing algorithm for any kind of obstacles, given a function that finds the first corner in a
/// sweep.
#[inline]
pub(crate) fn swing_among(
    stack: &mut impl BendStack,
    step: Segment,
    first_catch: impl Fn(&Sweep) -> Option<Point>,
) {
    let Some(mut sweep) = Sweep::start(stack.pivot(), step) else { return };
    loop {
        let caught = first_catch(&sweep);
        let next = caught.unwrap_or(step.to);
        if let Some((before, bend)) = stack.top()
            && releases(bend.at - before, bend.side, sweep.turn, next - bend.at)
        {
            stack.pop();
            sweep = sweep.released_to(before);
        } else if let Some(at) = caught {
            stack.push(Bend { at, side: sweep.turn });
            sweep = sweep.caught_on(at);
        } else {
            return;
        }
    }
}

/// Whether a bend is released by the time that its leg has swung to heading `next`. Exactly in line
/// counts as released.
pub(crate) fn releases(incoming: Point, side: Side, turn: Side, next: Point) -> bool {
    side != turn && turn.sign() * cross(incoming, next) >= 0
}

/// What is left of a swing: the wedge from `heading` (included) to the step's end (excluded).
///
/// ```text
///  pivot o-----------+ step.from
///          `-.  *    |       * is the first catch
///             `-.    |
///                `-. v step.to
/// ```
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub pivot: Point,
    pub turn: Side,
    pub heading: Point,
    pub step: Segment,
}

impl Sweep {
    /// `None` when the step runs along the leg, which then does not swing.
    pub fn start(pivot: Point, step: Segment) -> Option<Self> {
        let heading = step.from - pivot;
        let turn = Side::of_turn(heading, step.to - pivot)?;
        Some(Self { pivot, turn, heading, step })
    }

    /// The rest of a swing, from the moment when `leg` and the leg after it came in line.
    pub fn after_release(leg: Segment, turn: Side, step: Segment) -> Self {
        Self { pivot: leg.from, turn, heading: leg.heading(), step }
    }

    pub fn caught_on(self, corner: Point) -> Self {
        Self { pivot: corner, heading: corner - self.pivot, ..self }
    }

    fn released_to(self, before: Point) -> Self {
        Self::after_release(Segment::new(before, self.pivot), self.turn, self.step)
    }

    /// The first corner that the leg swings into; of several in line, the farthest.
    pub fn first_catch(&self, solids: &Solids) -> Option<Point> {
        let mut best: Option<Point> = None;
        self.for_each_row(|y| {
            let Some(corner) = self.first_in_row(solids, y) else { return };
            let reach = corner - self.pivot;
            let earlier = best.is_none_or(|best| {
                let rival = best - self.pivot;
                match Side::of_turn(reach, rival) {
                    Some(side) => side == self.turn,
                    None => reach.y.abs() > rival.y.abs(),
                }
            });
            if earlier {
                best = Some(corner);
            }
        });
        best
    }

    /// Visits each grid line on which the wedge may contain a corner, some perhaps twice. A tall,
    /// thin wedge has no corner on most lines, so those are found from its few columns.
    fn for_each_row(&self, visit: impl FnMut(i32)) {
        let (rows, across) = (self.rows(), self.transposed());
        if rows.len() <= TALL * (across.rows().len() + 1) {
            return rows.for_each(visit);
        }
        let spans = across.rows().filter_map(|x| across.wedge_in_row(x));
        spans.flat_map(|(top, bottom)| even_lines(top, bottom)).for_each(visit);
    }

    fn rows(&self) -> impl ExactSizeIterator<Item = i32> + use<> {
        let [a, b, c] = [self.pivot.y, self.step.from.y, self.step.to.y];
        even_lines(a.min(b).min(c), a.max(b).max(c))
    }

    fn transposed(&self) -> Self {
        let flip = |point: Point| Point::new(point.y, point.x);
        Self {
            pivot: flip(self.pivot),
            turn: self.turn.opposite(),
            heading: flip(self.heading),
            step: Segment::new(flip(self.step.from), flip(self.step.to)),
        }
    }

    fn first_in_row(&self, solids: &Solids, y: i32) -> Option<Point> {
        let (low, high) = self.wedge_in_row(y)?;
        let sign = self.turn.sign() as i32;
        if y == self.pivot.y {
            // The whole row is in line, so only the side that the solid is on matters.
            let rightward = low > self.pivot.x;
            let from_far = if rightward { Scan::Leftward } else { Scan::Rightward };
            let in_the_way = solids.corners_with_solid_below(rightward == (sign > 0));
            return in_the_way.find(y, low, high, from_far);
        }
        let scan = if sign * (y - self.pivot.y) > 0 { Scan::Leftward } else { Scan::Rightward };
        let corners = solids.outward_corners();
        let corner = corners.find(y, low, high, scan)?;
        if cross(self.heading, corner - self.pivot) != 0 || self.in_the_way(solids, corner) {
            return Some(corner);
        }
        // The leg grazes this corner and is swinging away from it.
        match scan {
            Scan::Leftward => corners.find(y, low, corner.x - 1, scan),
            Scan::Rightward => corners.find(y, corner.x + 1, high, scan),
        }
    }

    fn in_the_way(&self, solids: &Solids, corner: Point) -> bool {
        let side = |cell: crate::grid::Cell| Side::of_turn(self.heading, cell.centre() - corner);
        solids.holder(corner).and_then(side) == Some(self.turn)
    }

    /// The x range that the wedge covers on line `y`. A step is either horizontal or one cell long,
    /// so the bounding box of the step and the pivot excludes every corner beyond the step.
    fn wedge_in_row(&self, y: i32) -> Option<(i32, i32)> {
        let (from, to) = (self.step.from - self.pivot, self.step.to - self.pivot);
        let mut low = i64::from(from.x.min(to.x).min(0));
        let mut high = i64::from(from.x.max(to.x).max(0));
        let (sign, dy) = (self.turn.sign(), i64::from(y - self.pivot.y));
        // Each edge of the wedge, as `slope * dx <= bound`.
        for (slope, bound) in [
            (sign * i64::from(self.heading.y), sign * i64::from(self.heading.x) * dy),
            (-sign * i64::from(to.y), -sign * i64::from(to.x) * dy - 1),
        ] {
            match slope {
                0 if bound < 0 => return None,
                0 => {}
                1.. => high = high.min(bound.div_euclid(slope)),
                _ => low = low.max(-bound.div_euclid(-slope)),
            }
        }
        (low <= high).then(|| (self.pivot.x + low as i32, self.pivot.x + high as i32))
    }
}

fn even_lines(low: i32, high: i32) -> impl ExactSizeIterator<Item = i32> {
    ((low + 1) >> 1..(high >> 1) + 1).map(|line| 2 * line)
}
