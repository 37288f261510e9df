//! The taut wire: a stack of bends, each with the side it turns to. Knows solids, not lamps.

mod draft;
mod drag;
mod footprint;
mod swing;
mod walk;

use std::fmt;

pub(crate) use draft::Draft;
pub(crate) use drag::{Detour, Push};
pub(crate) use footprint::Footprint;
pub(crate) use swing::{BendStack, Sweep, releases, swing};

use crate::grid::{Point, Segment, Side};

/// A corner where the wire really turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bend {
    pub at: Point,
    pub side: Side,
}

/// One entry of a wire's point list, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WirePoint {
    /// Always a whole number or a half.
    pub x: f64,
    /// Always a whole number or a half.
    pub y: f64,
    /// How the wire turns here; `None` at the outlet and at the robot.
    pub side: Option<Side>,
}

/// The shortest line from the outlet to the robot that winds round the solids as its walk did.
///
/// It prints as one point a line, which makes a good snapshot:
///
/// ```
/// let mut game = tautline::Game::new(&"map = ['.....', 'C@.O.']".parse()?)?;
/// game.play("URRRD")?;
/// assert_eq!(game.wire().to_string(), "1 1.5\n3 1 cw\n4 1 cw\n4.5 1.5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Wire {
    outlet: Point,
    bends: Vec<Bend>,
    /// The length up to each bend. Only ever summed forwards, so it cannot drift.
    lengths: Vec<f64>,
    end: Point,
}

impl Wire {
    /// The outlet, each corner where the wire really turns, and the robot.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = WirePoint> + ExactSizeIterator + '_ {
        (0..self.bends.len() + 2).map(|index| {
            let at = self.point(index).in_cells();
            let bend = index.checked_sub(1).and_then(|index| self.bends.get(index));
            WirePoint { x: at.x, y: at.y, side: bend.map(|bend| bend.side) }
        })
    }

    /// The length in cells.
    pub fn length(&self) -> f64 {
        self.length_to_pivot() + self.last_leg().length()
    }

    pub(crate) fn straight(outlet: Point, end: Point) -> Self {
        Self { outlet, bends: Vec::new(), lengths: Vec::new(), end }
    }

    pub(crate) fn with_bends(outlet: Point, bends: &[Bend], end: Point) -> Self {
        let mut wire = Self::straight(outlet, end);
        bends.iter().for_each(|&bend| wire.push(bend));
        wire
    }

    pub(crate) fn bends(&self) -> &[Bend] {
        &self.bends
    }

    pub(crate) fn end(&self) -> Point {
        self.end
    }

    pub(crate) fn set_end(&mut self, end: Point) {
        self.end = end;
    }

    /// Point 0 is the outlet, and the one after the last bend is the robot.
    pub(crate) fn point(&self, index: usize) -> Point {
        match index.checked_sub(1) {
            None => self.outlet,
            Some(index) => self.bends.get(index).map_or(self.end, |bend| bend.at),
        }
    }

    /// Leg `index` ends at bend `index`, or at the robot.
    pub(crate) fn leg(&self, index: usize) -> Segment {
        Segment::new(self.point(index), self.point(index + 1))
    }

    pub(crate) fn last_leg(&self) -> Segment {
        self.leg(self.bends.len())
    }

    pub(crate) fn legs(&self) -> impl Iterator<Item = Segment> + '_ {
        (0..=self.bends.len()).map(|index| self.leg(index))
    }

    fn length_to_pivot(&self) -> f64 {
        self.lengths.last().copied().unwrap_or(0.0)
    }
}

impl BendStack for Wire {
    fn pivot(&self) -> Point {
        self.point(self.bends.len())
    }

    fn top(&self) -> Option<(Point, Bend)> {
        self.bends.last().map(|&bend| (self.point(self.bends.len() - 1), bend))
    }

    fn push(&mut self, bend: Bend) {
        self.lengths.push(self.length_to_pivot() + self.pivot().distance(bend.at));
        self.bends.push(bend);
    }

    fn pop(&mut self) {
        self.bends.pop();
        self.lengths.pop();
    }
}

impl fmt::Display for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, point) in self.points().enumerate() {
            let separator = if index == 0 { "" } else { "\n" };
            write!(f, "{separator}{} {}", point.x, point.y)?;
            if let Some(side) = point.side {
                write!(f, " {side}")?;
            }
        }
        Ok(())
    }
}
