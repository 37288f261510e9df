//! A change to a wire, worked out without touching or copying it.

use super::{Bend, BendStack, Wire};
use crate::grid::Point;

/// The first `kept` bends of a wire, followed by new ones.
pub(crate) struct Draft<'a> {
    base: &'a Wire,
    pub kept: usize,
    pub added: Vec<Bend>,
}

impl<'a> Draft<'a> {
    pub fn new(base: &'a Wire) -> Self {
        Self { base, kept: base.bends().len(), added: Vec::new() }
    }

    pub fn keeping(base: &'a Wire, kept: usize) -> Self {
        Self { base, kept, added: Vec::new() }
    }

    fn point_from_top(&self, depth: usize) -> Point {
        match self.added.len().checked_sub(depth + 1) {
            Some(index) => self.added[index].at,
            None => self.base.point(self.kept + self.added.len() - depth),
        }
    }
}

impl BendStack for Draft<'_> {
    fn pivot(&self) -> Point {
        self.point_from_top(0)
    }

    fn top(&self) -> Option<(Point, Bend)> {
        let bend = self.added.last().or(self.base.bends()[..self.kept].last())?;
        Some((self.point_from_top(1), *bend))
    }

    fn push(&mut self, bend: Bend) {
        self.added.push(bend);
    }

    fn pop(&mut self) {
        if self.added.pop().is_none() {
            self.kept -= 1;
        }
    }
}
