//! Builds a list of splices for a wire, from the outlet onward, without changing or copying the
//! wire.

use super::{Bend, BendStack, Rank, Splice, Wire};
use crate::grid::Point;

/// A bend stack that represents the changed wire up to the end of the open splice.
pub(super) struct Splicer<'a> {
    wire: &'a Wire,
    closed: &'a mut Vec<Splice>,
    /// The splice being built. It always contains the stack's top bend, if there is one.
    open: Splice,
}

impl<'a> Splicer<'a> {
    /// Opens a splice at the point `from`, ranked `after`, which becomes the wire's end instead of
    /// a bend. `closed` holds the earlier splices.
    pub fn cut(wire: &'a Wire, after: Rank, from: Point, closed: &'a mut Vec<Splice>) -> Self {
        let open = Splice { after, from, through: Rank::ROBOT, bends: Vec::new() };
        let mut splicer = Self { wire, closed, open };
        splicer.take_in_top();
        splicer.pop();
        splicer
    }

    /// Joins the wire again at the point ranked `through`.
    pub fn close(self, through: Rank) {
        self.closed.push(Splice { through, ..self.open });
    }

    /// Extends the open splice backwards, so that it holds the bend that it started after.
    fn take_in_top(&mut self) {
        let after = self.open.after;
        if let Some(earlier) = self.closed.pop_if(|earlier| earlier.through == after) {
            self.open = earlier;
        } else if let Some((_, bend)) = self.wire.bends.before(after.plus(1)).next() {
            (self.open.after, self.open.from) = self.wire.point_before(after);
            self.open.bends.push(bend);
        }
    }
}

impl BendStack for Splicer<'_> {
    fn pivot(&self) -> Point {
        self.open.bends.last().map_or(self.open.from, |bend| bend.at)
    }

    fn top(&self) -> Option<(Point, Bend)> {
        let (&top, rest) = self.open.bends.split_last()?;
        Some((rest.last().map_or(self.open.from, |bend| bend.at), top))
    }

    fn push(&mut self, bend: Bend) {
        self.open.bends.push(bend);
    }

    fn pop(&mut self) {
        self.open.bends.pop();
        if self.open.bends.is_empty() {
            self.take_in_top();
        }
    }
}
