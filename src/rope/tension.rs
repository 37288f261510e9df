//! Pulling the sag out of a rope that has become too long.
//!
//! Relaxing one link at a time moves a pull by one link a pass, which is why long Verlet ropes
//! stretch. Here one tension acts on the whole rope at once, as an implicit step: a tridiagonal
//! system, stable at any strength, whose limit is the straight line from corner to corner.

use glam::DVec2;

use super::collide::{NODE, limited, slide};
use super::polyline::Polyline;
use crate::grid::Solids;

/// The furthest that one pull moves a node, in cells, so that no link comes to straddle a tile.
const MAX_PULL: f64 = 0.25;
/// The tension in a slack rope.
const STIFFNESS: f64 = 0.008;
/// Links that are bunched up shorter than this have no direction to speak of.
const SHORTEST: f64 = 0.01;
/// A tiny offset that keeps values out of the subnormal range, which is very slow on some
/// processors. A pull decays along a straight rope and would otherwise get there. It is far too
/// small to move a node.
const SUBNORMAL_GUARD: f64 = 1e-100;

/// One row of the tridiagonal system after forward elimination: this mark's shift is `shift` plus
/// `carry` times the next mark's.
#[derive(Clone, Copy, Debug, Default)]
struct Equation {
    shift: DVec2,
    carry: f64,
    /// The way that unit tension pulls the mark.
    force: DVec2,
}

#[derive(Debug, Default)]
pub(super) struct Tension {
    rows: Vec<Equation>,
}

impl Tension {
    /// Moves `nodes` to shorten their `polyline` by `excess`, as far as `strength` allows. Returns
    /// the fraction of that strength that was needed, which is over 1 if it was not enough.
    pub fn pull(
        &mut self,
        solids: &Solids,
        polyline: &Polyline,
        nodes: &mut [DVec2],
        strength: f64,
        excess: f64,
    ) -> f64 {
        let share = excess / self.solve(polyline, strength, false);
        self.apply(solids, polyline, nodes, share.min(1.0));
        share
    }

    /// Rounds the kinks in a slack rope, but leaves alone the folds that lie on the ground.
    pub fn smooth(
        &mut self,
        solids: &Solids,
        polyline: &Polyline,
        nodes: &mut [DVec2],
        share: f64,
    ) {
        self.solve(polyline, STIFFNESS, true);
        self.apply(solids, polyline, nodes, share);
    }

    /// Solves for each mark's shift, and returns roughly how much the shifts shorten the polyline.
    fn solve(&mut self, polyline: &Polyline, strength: f64, slack: bool) -> f64 {
        self.eliminate(polyline, strength, slack);
        let (mut next, mut shortening) = (DVec2::ZERO, 1e-12);
        for row in self.rows.iter_mut().rev() {
            row.shift += next * row.carry;
            next = row.shift;
            shortening += row.force.dot(row.shift);
        }
        shortening
    }

    fn apply(&self, solids: &Solids, polyline: &Polyline, nodes: &mut [DVec2], share: f64) {
        let rows = self.rows.iter().zip(&polyline.marks[1..]).filter(|(_, mark)| !mark.is_corner);
        for (node, (row, _)) in nodes[1..].iter_mut().zip(rows) {
            let shift = limited(row.shift * share, MAX_PULL);
            *node = slide(solids, *node, NODE, *node + shift);
        }
    }

    /// The forward elimination, with one equation for each inner mark. The ends and the corners are
    /// fixed.
    fn eliminate(&mut self, polyline: &Polyline, strength: f64, slack: bool) {
        let leg = |index: usize| {
            let (from, to) = (polyline.marks[index], polyline.marks[index + 1]);
            let inverse = 1.0 / (to.along - from.along).max(SHORTEST);
            ((to.at - from.at) * inverse, strength * inverse)
        };
        self.rows.clear();
        let (mut row, (mut heading_in, mut weight_in)) = (Equation::default(), leg(0));
        for index in 1..polyline.marks.len() - 1 {
            let (heading_out, weight_out) = leg(index);
            let lies_flat = slack && heading_in.y == 0.0 && heading_out.y == 0.0;
            row = if polyline.marks[index].is_corner || lies_flat {
                Equation::default()
            } else {
                let force = heading_out - heading_in;
                let inverse = 1.0 / (1.0 + weight_in + weight_out - weight_in * row.carry);
                let shift = (force * strength + SUBNORMAL_GUARD + row.shift * weight_in) * inverse;
                Equation { shift, carry: weight_out * inverse, force }
            };
            self.rows.push(row);
            heading_in = heading_out;
            weight_in = weight_out;
        }
    }
}
