//! Moves an end as near to a target as the walls and a leash allow.
//!
//! Floats only choose where to go. Each straight step is then checked and made exactly, as by
//! `move_end`, and the leash is checked against the wire's own length, so rounding can never put an
//! end in a solid or past its leash.
//!
//! A slide is made in rounds. In a round the leash is a circle about the pivot, and each wall that
//! is hit counts as an endless line. The end heads for the point nearest the target that the circle
//! and those lines allow. Another round follows if the pivot has changed, or if the end has slid
//! off the end of a wall. The circle and lines are only true nearby, so after a round that gains
//! nothing the next aims a shorter way.

use glam::{DVec2, IVec2};

use super::chain::End;
use super::geometry::area::{SKIN, nearest_point, to_floats, to_point, to_vector};
use super::ids::WireId;
use super::outcome::{Error, Event, Hit, Slide, in_range, net_events};
use super::wire::Wire;
use super::world::World;
use crate::grid::{Point, Segment, Side};

/// More than an end can be left from a wall by [`SKIN`] and rounding together, in units.
const NEAR: f64 = 2.0;
/// The most rounds in a slide, and the most walls in a round. They bound the time of one call.
const MAX_ROUNDS: usize = 64;
const MAX_WALLS: usize = 64;

impl World {
    /// Moves a wire's last point as near to `to` as it can get by sliding along walls and swinging
    /// round its pivot. It is never [`Blocked`](Error::Blocked).
    ///
    /// A wire that is no longer than `max_length` stays so. One that is longer is first reeled in,
    /// round corners if need be, and never ends longer than it began.
    pub fn slide_end(
        &mut self,
        id: WireId,
        to: impl Into<IVec2>,
        max_length: Option<f64>,
    ) -> Result<Slide, Error> {
        slide(self, id, End::Last, to.into(), max_length)
    }

    /// The same as [`slide_end`](Self::slide_end), for a wire's first point.
    pub fn slide_start(
        &mut self,
        id: WireId,
        to: impl Into<IVec2>,
        max_length: Option<f64>,
    ) -> Result<Slide, Error> {
        slide(self, id, End::First, to.into(), max_length)
    }
}

fn slide(
    world: &mut World,
    id: WireId,
    end: End,
    to: IVec2,
    max_length: Option<f64>,
) -> Result<Slide, Error> {
    let here = world.wire(id).ok_or(Error::NoSuchWire(id))?.at(end);
    let (to, length) = (in_range(to)?, max_length.unwrap_or(f64::INFINITY));
    if length.is_nan() {
        return Err(Error::BadLength { length });
    }
    let mut path = Vec::with_capacity(4);
    path.push(to_vector(here));
    let mut slider = Slider { world, id, end, here, path, events: Vec::new(), hits: Vec::new() };
    if let Err(error) = slider.run(to, length.max(0.0)) {
        return slider.go_back(1).and(Err(error));
    }
    let Slider { here, path, events, hits: mut touching, .. } = slider;
    touching.retain(|hit| distance_to_edge(to_floats(here), hit.edge) <= NEAR);
    touching.iter_mut().for_each(|hit| hit.stop = to_vector(here));
    Ok(Slide { events: net_events(events, |bend| bend), touching, path })
}

struct Slider<'a> {
    world: &'a mut World,
    id: WireId,
    end: End,
    here: Point,
    /// Where the end began, and where each step took it.
    path: Vec<IVec2>,
    events: Vec<Event>,
    hits: Vec<Hit>,
}

impl Slider<'_> {
    fn run(&mut self, to: Point, max_length: f64) -> Result<(), Error> {
        let limit = self.reel_in(max_length)?.max(max_length);
        let distance_from = |point| to_floats(point - to).length();
        let (mut best, mut reach) = (distance_from(self.here), f64::INFINITY);
        for _ in 0..MAX_ROUNDS {
            if self.here == to || reach < NEAR {
                break;
            }
            let (step, steps) = (to_floats(to - self.here), self.path.len());
            let aim = nearest_point(to_floats(self.here) + step.clamp_length_max(reach));
            let is_settled = self.round(aim, limit)?;
            let is_on_leash = self.reel_in(limit)? <= limit;
            let distance = distance_from(self.here);
            // Rounding can gain or lose a unit or two. That must not undo a gentle slide along a
            // wall, nor let short rounds creep along it.
            let allowed = if aim == to { best + NEAR } else { best - NEAR };
            if !is_on_leash || distance > allowed {
                self.go_back(steps)?;
            } else if is_settled && aim == to {
                break;
            } else if distance < best {
                (best, reach) = (distance, 4.0 * reach);
                continue;
            }
            reach = reach.min(step.length()) / 4.0;
        }
        Ok(())
    }

    /// Makes one round. Returns whether its circle and lines were true where it ended, so that the
    /// end can get no nearer to `aim`.
    fn round(&mut self, aim: Point, limit: f64) -> Result<bool, Error> {
        let Some(leash) = self.leash(limit)? else { return Ok(false) };
        Ok(self.advance(aim, leash)?
            && self.wire().length() <= limit
            && (to_floats(self.wire().leg_to(self.end).from) == leash.pivot
                || to_floats(self.here).distance(leash.pivot) < leash.radius - NEAR))
    }

    /// Draws the end along its wire until the wire is no longer than `limit`, or the end is wedged.
    /// Returns the wire's length.
    fn reel_in(&mut self, limit: f64) -> Result<f64, Error> {
        let mut length = self.wire().length();
        while length > limit {
            let steps = self.path.len();
            // The circle is made a little small, so that the end cannot count as within it already.
            if let Some(leash) = self.leash(limit - 0.01)? {
                self.advance(self.here, leash)?;
            }
            if self.wire().length() >= length {
                self.go_back(steps)?;
                break;
            }
            length = self.wire().length();
        }
        Ok(length)
    }

    /// The circle that the end may move in. If the wire runs out at or before its last bend, the
    /// end is first taken back round that bend. It is `None` if a few such steps were not enough.
    fn leash(&mut self, limit: f64) -> Result<Option<Leash>, Error> {
        for _ in 0..4 {
            let leg = self.wire().leg_to(self.end);
            let (pivot, radius) =
                (to_floats(leg.from), self.wire().free_length_at(self.end, limit));
            let Some(side) = self.wire().side_before(self.end).filter(|_| radius < 2.0 * NEAR)
            else {
                return Ok(Some(Leash { pivot, radius }));
            };
            let along = to_floats(leg.heading()).normalize();
            let past_pivot = pivot + (away_from(side, along) - along) * NEAR;
            self.advance(nearest_point(past_pivot), Leash::NONE)?;
        }
        Ok(None)
    }

    /// Heads for `to` within a circle, sliding along the walls that it hits. Returns whether the end
    /// is still beside each of those walls.
    fn advance(&mut self, to: Point, leash: Leash) -> Result<bool, Error> {
        let (mut goal, mut walls) = (leash.nearest(to), Vec::new());
        while goal != self.here {
            let path = Segment::new(self.here, goal);
            let Some((hit, graze)) = self.world.obstacles.first_hit(path, None) else {
                self.step(goal)?;
                break;
            };
            let wall = match graze {
                Some(side) => Wall::along_graze(hit.at, side, path),
                None => Wall { ends: hit.edge.map(DVec2::from), normal: hit.normal },
            };
            if walls.len() == MAX_WALLS || walls.contains(&wall) {
                return Ok(false);
            }
            if graze.is_none() && self.hits.iter().all(|other| other.edge != hit.edge) {
                self.hits.push(hit);
            }
            if wall.clearance(to_floats(self.here)) > NEAR
                && let Some(contact) = wall.nearest(hit.at, &walls, Leash::NONE)
                && self.world.obstacles.first_hit(Segment::new(self.here, contact), None).is_none()
            {
                self.step(contact)?;
            }
            let Some(next) = wall.nearest(to_floats(to), &walls, leash) else { return Ok(false) };
            goal = next;
            walls.push(wall);
        }
        Ok(walls.iter().all(|wall| wall.is_beside(to_floats(self.here))))
    }

    /// Moves the end along a line that is known to be clear.
    fn step(&mut self, to: Point) -> Result<(), Error> {
        self.events.extend(self.world.pull(self.id, self.end, Segment::new(self.here, to))?);
        self.here = to;
        self.path.push(to_vector(to));
        Ok(())
    }

    /// Retraces the path until it has only `steps` points, which restores the wire as it was there.
    fn go_back(&mut self, steps: usize) -> Result<(), Error> {
        for index in (steps..self.path.len()).rev() {
            self.step(to_point(self.path[index - 1]))?;
            self.path.truncate(index);
        }
        Ok(())
    }

    fn wire(&self) -> &Wire {
        &self.world[self.id]
    }
}

#[derive(Clone, Copy)]
struct Leash {
    pivot: DVec2,
    radius: f64,
}

impl Leash {
    const NONE: Self = Self { pivot: DVec2::ZERO, radius: f64::INFINITY };

    /// The radius within which a point stays on the leash when it is rounded.
    fn safe_radius(self) -> f64 {
        (self.radius - SKIN).max(0.0)
    }

    fn nearest(self, to: Point) -> Point {
        let reach = to_floats(to) - self.pivot;
        if reach.length() <= self.radius {
            return to;
        }
        nearest_point(self.pivot + reach.clamp_length_max(self.safe_radius()))
    }
}

/// A line that the end must stay off, on the side that `normal` points to.
#[derive(Clone, Copy, PartialEq)]
struct Wall {
    ends: [DVec2; 2],
    normal: DVec2,
}

impl Wall {
    /// A path that only grazes a corner needs no more than a nudge to get by, so its own line
    /// serves as the wall. The corner's solid is on `side` of it.
    fn along_graze(corner: DVec2, side: Side, path: Segment) -> Self {
        Self { ends: [corner; 2], normal: away_from(side, to_floats(path.heading()).normalize()) }
    }

    /// How far `point` is beyond the skin.
    fn clearance(self, point: DVec2) -> f64 {
        (point - self.ends[0]).dot(self.normal) - SKIN
    }

    fn is_beside(self, point: DVec2) -> bool {
        let [from, to] = self.ends;
        (point - from).dot(to - from) > 0.0 && (point - to).dot(from - to) > 0.0
    }

    /// The point on this wall's skin that is nearest to `target`, among those that are clear of
    /// `others` and, if it can be, on the leash.
    fn nearest(self, target: DVec2, others: &[Self], leash: Leash) -> Option<Point> {
        let (foot, along) = (target - self.normal * self.clearance(target), self.normal.perp());
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for other in others {
            let (clearance, rate) = (other.clearance(foot), other.normal.dot(along));
            match rate {
                1e-12.. => low = low.max(-clearance / rate),
                ..-1e-12 => high = high.min(-clearance / rate),
                _ if clearance < 0.0 => return None,
                _ => {}
            }
        }
        let (radius, offset) = (leash.safe_radius(), self.clearance(leash.pivot));
        let half_chord = (radius + offset) * (radius - offset);
        let (middle, half_chord) = ((leash.pivot - foot).dot(along), half_chord.max(0.0).sqrt());
        let on_leash = 0.0_f64.clamp(middle - half_chord, middle + half_chord);
        (low <= high).then(|| nearest_point(foot + along * on_leash.clamp(low, high)))
    }
}

/// The direction at right angles to `heading` that points away from its `side`.
fn away_from(side: Side, heading: DVec2) -> DVec2 {
    heading.perp() * -side.sign() as f64
}

fn distance_to_edge(point: DVec2, [from, to]: [IVec2; 2]) -> f64 {
    let (reach, edge) = (point - from.as_dvec2(), (to - from).as_dvec2());
    reach.distance(edge * (reach.dot(edge) / edge.length_squared()).clamp(0.0, 1.0))
}
