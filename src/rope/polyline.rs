//! The line that the rope follows: its nodes, and the corners that its links are bent round.

use std::iter::repeat_n;

use glam::DVec2;

use super::collide::{caught_corner, rows_of};
use crate::grid::Solids;

/// A vertex of the polyline: a node of the rope, or a corner that a link is bent round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub at: DVec2,
    /// The distance from the start of the polyline, in cells.
    pub along: f64,
    pub is_corner: bool,
}

#[derive(Debug, Default)]
pub(super) struct Polyline {
    pub marks: Vec<Mark>,
    /// Runs of nodes that pull on each other, each as the sum of their leads and their number. See
    /// [`Self::space_out`].
    trains: Vec<(f64, f64)>,
}

impl Polyline {
    /// Rebuilds the polyline through `nodes`, adding a corner wherever a straight link would cut
    /// one.
    pub fn trace(&mut self, solids: &Solids, nodes: &[DVec2]) {
        self.marks.clear();
        let mut last = Mark { at: nodes[0], along: 0.0, is_corner: false };
        self.marks.push(last);
        let mut rows = rows_of(last.at);
        for &node in &nodes[1..] {
            if std::mem::replace(&mut rows, rows_of(node)) != rows
                && let Some(corner) = caught_corner(solids, last.at, node)
            {
                last = last.leading_to(corner, true);
                self.marks.push(last);
            }
            last = last.leading_to(node, false);
            self.marks.push(last);
        }
    }

    /// Rebuilds the polyline through `corners` only.
    pub fn follow(&mut self, corners: impl Iterator<Item = DVec2>) {
        self.marks.clear();
        for at in corners {
            let first = Mark { at, along: 0.0, is_corner: true };
            self.marks.push(self.marks.last().map_or(first, |last| last.leading_to(at, true)));
        }
    }

    pub fn length(&self) -> f64 {
        self.marks.last().map_or(0.0, |mark| mark.along)
    }

    /// Turns the `surplus` nodes after the first into plain vertices, or adds nodes at the start if
    /// `surplus` is negative. The polyline's shape is unchanged.
    pub fn renumber(&mut self, surplus: isize) {
        if surplus < 0 {
            self.marks.splice(..0, repeat_n(self.marks[0], surplus.unsigned_abs()));
        } else {
            let nodes = self.marks[1..].iter_mut().filter(|mark| !mark.is_corner);
            nodes.take(surplus.unsigned_abs()).for_each(|mark| mark.is_corner = true);
        }
    }

    /// Slides the inner nodes along the polyline, as little as possible, until the first link is at
    /// most `first` long and the others at most `link`. The `links` links together must be able to
    /// span the polyline.
    ///
    /// A node's *lead* is how far it is ahead of its place in a fully stretched rope. No link is
    /// too long exactly when the leads never increase. So this is isotonic regression, solved in
    /// one pass by pooling adjacent violators.
    pub fn space_out(
        &mut self,
        links: usize,
        first: f64,
        link: f64,
    ) -> impl Iterator<Item = DVec2> {
        let stretched = move |inner: usize| first + inner as f64 * link;
        let inner_count = links - 1;
        self.trains.clear();
        let places = self.marks.iter().filter(|mark| !mark.is_corner).skip(1).take(inner_count);
        for (inner, mark) in places.enumerate() {
            let (mut sum, mut count) = (mark.along - stretched(inner), 1.0);
            while let Some(&(other_sum, other_count)) = self.trains.last()
                && other_sum * count < sum * other_count
            {
                sum += other_sum;
                count += other_count;
                self.trains.pop();
            }
            self.trains.push((sum, count));
        }
        let least = self.length() - stretched(inner_count);
        let leads = self.trains.iter().flat_map(move |&(sum, count)| {
            repeat_n((sum / count).max(least).min(0.0), count as usize)
        });
        self.points_at(leads.enumerate().map(move |(inner, lead)| stretched(inner) + lead))
    }

    /// The point at each of `distances` along the polyline. The distances must not decrease.
    pub fn points_at(&self, distances: impl Iterator<Item = f64>) -> impl Iterator<Item = DVec2> {
        let mut next = 1;
        distances.map(move |along| {
            while next + 1 < self.marks.len() && self.marks[next].along < along {
                next += 1;
            }
            let (from, to) = (self.marks[next - 1], self.marks[next]);
            let share = (along - from.along) / (to.along - from.along).max(1e-12);
            from.at + (to.at - from.at) * share.clamp(0.0, 1.0)
        })
    }
}

impl Mark {
    fn leading_to(self, at: DVec2, is_corner: bool) -> Self {
        Self { at, along: self.along + self.at.distance(at), is_corner }
    }
}
