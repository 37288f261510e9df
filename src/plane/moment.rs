//! Exact geometry at a moment during an obstacle's move.
//!
//! Each point is either fixed or *rides* with the moving obstacle. All riding points have the same
//! velocity, so the terms in time squared cancel in a cross product. Three points therefore become
//! collinear at most once, at a rational time, unless they are collinear throughout.

use glam::DVec2;

use super::geometry::area::{Area, ZERO};
use super::geometry::fraction::Fraction;
use crate::grid::{Point, Side, cross};

#[derive(Clone, Copy, Debug)]
pub(super) struct MovingPoint {
    /// The position before the move.
    pub at: Point,
    pub rides: bool,
}

impl MovingPoint {
    /// Another point of the same obstacle.
    pub fn with(self, at: Point) -> Self {
        Self { at, ..self }
    }
}

/// A position at one moment, scaled to integers. Points on one line sort in order along it.
pub(super) type ScaledPoint = (i128, i128);

#[derive(Clone, Copy)]
pub(super) struct Moment {
    /// The obstacle's whole displacement.
    pub by: Point,
    /// The fraction of the move that is done.
    pub time: Fraction,
}

impl Moment {
    pub fn at(self, time: Fraction) -> Self {
        Self { time, ..self }
    }

    pub fn place(self, spot: MovingPoint) -> ScaledPoint {
        let (at, by) = (spot.at, self.travel(spot));
        (self.time.scaled(at.x.into(), by.x.into()), self.time.scaled(at.y.into(), by.y.into()))
    }

    pub fn rounded(self, spot: MovingPoint) -> DVec2 {
        let (at, by) = (spot.at, self.travel(spot));
        DVec2::new(self.time.rounded(at.x, by.x), self.time.rounded(at.y, by.y))
    }

    /// The side of a leg's line that `spot` is on.
    pub fn side(self, leg: [MovingPoint; 2], spot: MovingPoint) -> Option<Side> {
        let (base, rate) = self.turning(leg, spot);
        match self.time.scaled(base, rate) {
            0 => None,
            1.. => Some(Side::Cw),
            _ => Some(Side::Ccw),
        }
    }

    pub fn is_on(self, leg: [MovingPoint; 2], spot: MovingPoint) -> bool {
        self.side(leg, spot).is_none() && {
            let [from, to, place] = [leg[0], leg[1], spot].map(|spot| self.place(spot));
            (from.min(to)..=from.max(to)).contains(&place)
        }
    }

    /// The side of a leg that the obstacle moves towards, which is the same at every moment.
    pub fn drift(self, [from, to]: [MovingPoint; 2]) -> Option<Side> {
        Side::of_turn(to.at - from.at, self.by)
    }

    /// When `spot` passes through a leg's line, if that is yet to come.
    pub fn when_in_line(self, leg: [MovingPoint; 2], spot: MovingPoint) -> Option<Fraction> {
        let (base, rate) = self.turning(leg, spot);
        Fraction::new(-base, rate).filter(|&time| self.is_ahead(time))
    }

    /// When `a` and `b` next coincide, if they do later in the move.
    pub fn when_together(self, a: MovingPoint, b: MovingPoint) -> Option<Fraction> {
        let (gap, closing) = (b.at - a.at, self.travel(a) - self.travel(b));
        let time = Fraction::new(gap.x.into(), closing.x.into());
        time.or(Fraction::new(gap.y.into(), closing.y.into())).filter(|&time| self.is_ahead(time))
    }

    pub fn is_ahead(self, time: Fraction) -> bool {
        self.time < time && time <= Fraction::ONE
    }

    /// The displacement of `spot` over the whole move, relative to corners that ride (or, if
    /// `rides` is false, that are fixed).
    pub fn travel_past(self, spot: MovingPoint, rides: bool) -> Point {
        self.travel(spot) - self.travel(MovingPoint { rides, ..spot })
    }

    /// The area that contains the starting positions of all riding (or fixed) corners that `leg`
    /// can touch between now and `until`.
    pub fn swept(self, leg: [MovingPoint; 2], rides: bool, until: Fraction) -> Area {
        let near = |time: Fraction, spot: MovingPoint| {
            let travel = self.travel_past(spot, rides);
            spot.at + Point::new(time.of(travel.x), time.of(travel.y))
        };
        let [[a, b], [c, d]] = [self.time, until].map(|time| leg.map(|spot| near(time, spot)));
        Area::round(&[a, b, c, d], [b - a, d - c, self.by]).padded()
    }

    fn travel(self, spot: MovingPoint) -> Point {
        if spot.rides { self.by } else { ZERO }
    }

    /// The cross product of `leg` with the vector to `spot` before the move, and its change over
    /// the move.
    fn turning(self, [from, to]: [MovingPoint; 2], spot: MovingPoint) -> (i64, i64) {
        let (leg, reach) = (to.at - from.at, spot.at - from.at);
        let [leg_rate, reach_rate] = [to, spot].map(|spot| self.travel_past(spot, from.rides));
        (cross(leg, reach), cross(leg_rate, reach) + cross(leg, reach_rate))
    }
}
