//! The rope's taut path: the shortest line to the robot that winds round the solids as the robot
//! did.
//!
//! The robot hangs from this path, not from the simulated nodes, so it cannot sink as the rope
//! stretches. The path is a stack of bends like the wire's, but its end moves continuously.
//! Positions are converted to fixed point to decide which corners it bends on.

use glam::{DVec2, I64Vec2};

use super::{RADIUS, floor};
use crate::grid::{Point, Scan, Solids};

/// Fixed-point units per cell. Cross products fit in 64 bits for legs of up to a million cells.
const SCALE: f64 = 4096.0;

fn exact(point: DVec2) -> I64Vec2 {
    (point * SCALE).as_i64vec2()
}

fn in_cells(point: I64Vec2) -> DVec2 {
    point.as_dvec2() / SCALE
}

#[derive(Clone, Copy, Debug)]
struct PathBend {
    at: I64Vec2,
    /// 1 clockwise, -1 anticlockwise, 0 at the anchor.
    turn: i64,
    /// The path's length from the anchor to this bend, in cells.
    length: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct TautPath {
    /// The anchor is the first entry, and is never removed.
    bends: Vec<PathBend>,
    end: DVec2,
}

/// What is left of a swing about `pivot`: from `heading` (included) to `to` (excluded).
struct Wedge {
    pivot: I64Vec2,
    heading: I64Vec2,
    turn: i64,
    from: I64Vec2,
    to: I64Vec2,
}

impl TautPath {
    /// Creates a straight path. No solid may lie between `anchor` and `end`.
    pub fn new(anchor: DVec2, end: DVec2) -> Self {
        Self { bends: vec![PathBend { at: exact(anchor), turn: 0, length: 0.0 }], end }
    }

    pub fn end(&self) -> DVec2 {
        self.end
    }

    /// The last bend, or the anchor.
    pub fn pivot(&self) -> DVec2 {
        in_cells(self.top().at)
    }

    pub fn length_to_pivot(&self) -> f64 {
        self.top().length
    }

    pub fn length(&self) -> f64 {
        self.length_to_pivot() + self.pivot().distance(self.end)
    }

    /// The anchor, each bend and the end.
    pub fn points(&self) -> impl Iterator<Item = DVec2> {
        self.bends.iter().map(|bend| in_cells(bend.at)).chain([self.end])
    }

    pub fn bend_count(&self) -> usize {
        self.bends.len() - 1
    }

    /// Moves the end along a straight line that is clear of solids.
    pub fn move_end(&mut self, solids: &Solids, end: DVec2) {
        let (pivot, from, to) = (self.top().at, exact(self.end), exact(end));
        self.end = end;
        let turn = (from - pivot).perp_dot(to - pivot).signum();
        if turn == 0 {
            return;
        }
        let mut wedge = Wedge { pivot, heading: from - pivot, turn, from, to };
        loop {
            let caught = wedge.first_catch(solids);
            if let [.., before, bend] = self.bends[..]
                && bend.turn != turn
                && turn * (bend.at - before.at).perp_dot(caught.unwrap_or(to) - bend.at) >= 0
            {
                self.bends.pop();
                wedge.heading = bend.at - before.at;
                wedge.pivot = before.at;
            } else if let Some(at) = caught {
                let length = self.length_to_pivot() + self.pivot().distance(in_cells(at));
                self.bends.push(PathBend { at, turn, length });
                wedge.heading = at - wedge.pivot;
                wedge.pivot = at;
            } else {
                return;
            }
        }
    }

    fn top(&self) -> PathBend {
        self.bends[self.bends.len() - 1]
    }
}

impl Wedge {
    /// The first corner that the leg swings into; of several in line, the farthest.
    fn first_catch(&self, solids: &Solids) -> Option<I64Vec2> {
        let triangle = [self.pivot, self.from, self.to].map(in_cells);
        let top = triangle[0].y.min(triangle[1].y).min(triangle[2].y);
        let bottom = triangle[0].y.max(triangle[1].y).max(triangle[2].y);
        let mut best: Option<I64Vec2> = None;
        for row in floor(top).max(0)..=(floor(bottom) + 1).min(solids.extent().height) {
            for (below, offset) in [(true, -RADIUS), (false, RADIUS)] {
                let Some((low, high)) = slice(triangle, f64::from(row) + offset) else { continue };
                let corners = solids.corners_with_solid_below(below);
                let (mut low, high) = (2 * floor(low), 2 * floor(high) + 2);
                while let Some(corner) = corners.find(2 * row, low, high, Scan::Rightward) {
                    low = corner.x + 1;
                    let reach = self.reach_to(solids, corner);
                    best = reach.filter(|&reach| self.comes_before(reach, best)).or(best);
                }
            }
        }
        best.map(|reach| self.pivot + reach)
    }

    /// The vector from the pivot to where the rope would bend on `corner`, if the swing meets that
    /// corner.
    fn reach_to(&self, solids: &Solids, corner: Point) -> Option<I64Vec2> {
        let inward = solids.holder(corner)?.centre() - corner;
        let inward = I64Vec2::new(inward.x.into(), inward.y.into());
        let at = exact(corner.in_cells() - inward.as_dvec2() * RADIUS);
        let reach = at - self.pivot;
        let ahead = match self.turn * self.heading.perp_dot(reach) {
            // The leg grazes this corner, and may be swinging away from it.
            0 => self.turn * self.heading.perp_dot(inward) > 0,
            angle => angle > 0,
        };
        let passed = self.turn * reach.perp_dot(self.to - self.pivot) > 0;
        let within = self.turn * (self.to - self.from).perp_dot(at - self.from) > 0;
        (ahead && passed && within).then_some(reach)
    }

    fn comes_before(&self, reach: I64Vec2, rival: Option<I64Vec2>) -> bool {
        rival.is_none_or(|rival| match self.turn * reach.perp_dot(rival) {
            0 => reach.abs().element_sum() > rival.abs().element_sum(),
            angle => angle > 0,
        })
    }
}

/// The least and greatest x of a triangle at height `y`.
fn slice([a, b, c]: [DVec2; 3], y: f64) -> Option<(f64, f64)> {
    let edges = [(a, b), (b, c), (c, a)].into_iter();
    let crossing = edges.filter(|(p, q)| p.y != q.y && p.y.min(q.y) <= y && y <= p.y.max(q.y));
    let xs = crossing.map(|(p, q)| p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y));
    xs.map(|x| (x, x)).reduce(|(low, high), (x, _)| (low.min(x), high.max(x)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, Extent};
    use crate::rope::{overlaps, slide};

    /// Steps of a quarter cell keep landing exactly in line with corners, the hard case.
    #[test]
    fn a_walk_never_cuts_a_solid_and_unwinds_when_retraced() {
        let mut most_bends = 0;
        for seed in 0..60 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let extent = Extent { width: rng.i32(3..12), height: 8, wrap: true };
            let solids =
                Solids::from_fn(extent, |cell| cell != Cell::new(1, 4) && rng.f64() < 0.15);
            let mut walk = vec![DVec2::new(1.5, 4.5)];
            let mut taut_path = TautPath::new(DVec2::new(1.0 + RADIUS, 4.5), walk[0]);
            let mut step = DVec2::ZERO;
            for _ in 0..600 {
                if rng.u8(..8) == 0 {
                    step = DVec2::new(rng.i32(-1..=1).into(), rng.i32(-1..=1).into()) / 4.0;
                }
                let end =
                    slide(&solids, taut_path.end(), DVec2::splat(0.3125), taut_path.end() + step);
                taut_path.move_end(&solids, end);
                walk.push(end);
                let is_clear = |at| {
                    overlaps(at, DVec2::splat(RADIUS - 0.001), |cell| solids.contains(cell))
                        .is_none()
                };
                let mut leg =
                    (0..=100).map(|part| taut_path.pivot().lerp(end, f64::from(part) / 100.0));
                assert!(leg.all(is_clear), "seed {seed}");
                most_bends = most_bends.max(taut_path.bend_count());
            }
            walk.into_iter().rev().for_each(|end| taut_path.move_end(&solids, end));
            assert_eq!(taut_path.bend_count(), 0, "seed {seed}");
        }
        assert!(most_bends > 10);
    }
}
