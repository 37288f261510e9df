//! What one leg or bend touches at a moment of an obstacle's move, and when that next changes.

use itertools::{Itertools, chain};

use super::geometry::area::{Aabb, Area, ZERO};
use super::geometry::fraction::Fraction;
use super::ids::ObstacleId;
use super::moment::{Moment, MovingPoint, ScaledPoint};
use super::obstacles::ObstacleSet;
use super::shape::Corner;
use crate::grid::{Segment, Side};

/// An outward corner that lies on a leg.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub spot: MovingPoint,
    pub obstacle: ObstacleId,
    /// The side of the leg that its solid is on.
    pub side: Side,
    /// How far along the leg it is, and how far an edge of it goes on along the leg.
    pub place: ScaledPoint,
    pub reach: ScaledPoint,
}

#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    /// The obstacles as they are before the move.
    pub obstacles: &'a ObstacleSet,
    pub mover: ObstacleId,
    pub mover_bounds: Aabb,
    pub now: Moment,
}

/// Two of a leg's `contacts` that touch the same point of it from opposite sides.
pub(super) fn closed_gap(contacts: &[Contact]) -> Option<[&Contact; 2]> {
    let mut farthest: [Option<&Contact>; 2] = [None; 2];
    for contact in contacts {
        if let Some(other) = farthest[contact.side.opposite() as usize]
            && other.reach >= contact.place
        {
            return Some([contact, other]);
        }
        let own = &mut farthest[contact.side as usize];
        *own = chain!(*own, [contact]).max_by_key(|contact| contact.reach);
    }
    None
}

impl<'a> Surroundings<'a> {
    /// Surroundings in which nothing moves.
    pub fn still(obstacles: &'a ObstacleSet) -> Self {
        let now = Moment { by: ZERO, time: Fraction::ZERO };
        Self { obstacles, mover: ObstacleId(u64::MAX), mover_bounds: Aabb::round([ZERO]), now }
    }

    /// The corners on `leg` in order, including those at its ends. A leg of zero length has none.
    pub fn contacts(&self, leg: [MovingPoint; 2]) -> Vec<Contact> {
        let now = self.now;
        let is_forward = now.place(leg[0]) < now.place(leg[1]);
        let along = |spot| {
            let (x, y) = now.place(spot);
            if is_forward { (x, y) } else { (-x, -y) }
        };
        let mut contacts = Vec::new();
        for rides in [false, true] {
            self.search(leg, rides, now.time, |corner, spot, _| {
                if !corner.is_outward() || !now.is_on(leg, spot) {
                    return;
                }
                let tips = [corner.before, corner.after].map(|tip| spot.with(tip));
                let Some(side) = tips.iter().find_map(|&tip| now.side(leg, tip)) else { return };
                let in_line = tips.into_iter().filter(|&tip| now.side(leg, tip).is_none());
                let (place, obstacle) = (along(spot), corner.obstacle);
                let reach = in_line.map(along).fold(place, ScaledPoint::max);
                contacts.push(Contact { spot, obstacle, side, place, reach });
            });
        }
        contacts.sort_unstable_by_key(|contact| {
            (contact.place, contact.obstacle, contact.side as u8, contact.reach)
        });
        contacts
    }

    /// Finds the oldest corner that has reached a bend from inside its turn: a moving corner if the
    /// bend is fixed, or the reverse. Anything else of that kind which touches the bend would trap
    /// the wire, and the oldest such obstacle is the error.
    pub fn partner(
        &self,
        [before, bend, after]: [MovingPoint; 3],
        side: Side,
    ) -> Result<Option<(MovingPoint, ObstacleId)>, ObstacleId> {
        let (now, mut found) = (self.now, Vec::new());
        let is_within = |tip| {
            let outside = Some(side.opposite());
            now.side([before, bend], tip) != outside && now.side([bend, after], tip) != outside
        };
        self.search([bend; 2], !bend.rides, now.time, |corner, spot, _| {
            // An edge that only ends at the bend is dealt with as part of the next corner.
            let tip = spot.with(corner.after);
            if now.is_on([spot, tip], bend) && now.place(tip) != now.place(bend) {
                let fits = corner.is_outward()
                    && now.place(spot) == now.place(bend)
                    && [corner.before, corner.after].iter().all(|&tip| is_within(spot.with(tip)));
                found.push((fits, corner.obstacle, spot));
            }
        });
        let first = found.into_iter().min_by_key(|&(fits, obstacle, _)| (fits, obstacle));
        first.map(|(fits, id, spot)| if fits { Ok((spot, id)) } else { Err(id) }).transpose()
    }

    /// When an edge that moves relative to `bend` next reaches it, if that is no later than
    /// `until`.
    pub fn next_foreign_edge(&self, bend: MovingPoint, until: Fraction) -> Option<Fraction> {
        let path = Segment::new(bend.at, bend.at + self.now.travel_past(bend, !bend.rides));
        self.earliest([bend; 2], !bend.rides, until, |corner, _| corner.hit_by(path))
    }

    /// When a corner next comes onto a leg, or slides along it into one on its other side.
    pub fn next_contact(&self, leg: [MovingPoint; 2]) -> Option<Fraction> {
        let now = self.now;
        if now.drift(leg).is_none() {
            return self.next_closing(leg);
        }
        let arrival = |corner: &Corner, spot| {
            let time = now.when_in_line(leg, spot).filter(|_| corner.is_outward())?;
            now.at(time).is_on(leg, spot).then_some(time)
        };
        // If both ends of the leg ride, or both are fixed, corners of that kind do not move
        // relative to it.
        let kinds = leg.iter().map(|end| !end.rides).dedup();
        kinds.fold(None, |first, rides| {
            self.earliest(leg, rides, first.unwrap_or(Fraction::ONE), arrival).or(first)
        })
    }

    /// When two corners on a leg that is parallel to the move next meet. Such a leg stays on its
    /// line, so corners can enter it only at its ends, and only adjacent corners can meet next.
    fn next_closing(&self, leg: [MovingPoint; 2]) -> Option<Fraction> {
        let contacts = self.contacts(leg);
        let closings = [Side::Cw, Side::Ccw].into_iter().flat_map(|riding_side| {
            let rivals =
                contacts.iter().filter(move |it| it.spot.rides == (it.side == riding_side));
            rivals.tuple_windows().filter_map(|(a, b)| self.now.when_together(a.spot, b.spot))
        });
        closings.min()
    }

    /// The earliest time in `(now, until]` that `when` gives for any riding (or any fixed) corner.
    fn earliest(
        &self,
        leg: [MovingPoint; 2],
        rides: bool,
        until: Fraction,
        when: impl Fn(&Corner, MovingPoint) -> Option<Fraction>,
    ) -> Option<Fraction> {
        let mut first = None;
        self.search(leg, rides, until, |corner, spot, area| {
            if let Some(time) = when(corner, spot)
                && self.now.is_ahead(time)
                && first.map_or(time <= until, |first| time < first)
            {
                first = Some(time);
                *area = self.area(leg, rides, time).unwrap_or(*area);
            }
        });
        first
    }

    /// Visits the riding (or the fixed) corners whose edges a leg may touch between now and
    /// `until`.
    fn search(
        &self,
        leg: [MovingPoint; 2],
        rides: bool,
        until: Fraction,
        mut visit: impl FnMut(&Corner, MovingPoint, &mut Area),
    ) {
        let Some(area) = self.area(leg, rides, until) else { return };
        let onward = if rides { ZERO - self.now.by } else { self.now.by };
        self.obstacles.corners.search(area, onward, |corner, area| {
            if rides == (corner.obstacle == self.mover) {
                visit(corner, MovingPoint { at: corner.at, rides }, area);
            }
        });
    }

    fn area(&self, leg: [MovingPoint; 2], rides: bool, until: Fraction) -> Option<Area> {
        let area = self.now.swept(leg, rides, until);
        let bounds = if rides { area.bounds.shared_with(self.mover_bounds)? } else { area.bounds };
        Some(Area { bounds, ..area })
    }
}
