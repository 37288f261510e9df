//! The public operations on a world. Each validates its input, changes the wires, and then commits
//! or rolls back.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::identity;
use std::fmt;
use std::ops::Index;

use glam::IVec2;
use itertools::Itertools;

use super::chain::{Chain, End, Hold, Link};
use super::drag::drag;
use super::geometry::area::{ZERO, to_point, to_vector};
use super::geometry::fraction::Fraction;
use super::ids::{ObstacleId, WireId};
use super::legs::Legs;
use super::moment::Moment;
use super::obstacles::{Obstacle, ObstacleSet};
use super::outcome::{Bend, Error, Event, Hit, in_range};
use super::pull;
use super::shape::Shape;
use super::surroundings::Surroundings;
use super::wire::Wire;
use crate::grid::{Point, Segment};

/// Obstacles, and any number of wires that wind round them and ignore each other.
///
/// A call that is refused changes nothing. One that moves a wire returns the bends that it
/// released, and then those that it caught.
#[derive(Clone)]
pub struct World {
    pub(super) obstacles: ObstacleSet,
    wires: BTreeMap<WireId, Wire>,
    legs: Legs,
    /// Each wire's hooks again, so that a moving obstacle finds its own without a scan.
    hooks: BTreeSet<(ObstacleId, WireId, End)>,
    pub(super) next_obstacle: ObstacleId,
    pub(super) next_wire: WireId,
}

impl Default for World {
    fn default() -> Self {
        let (obstacles, wires, legs, hooks) = Default::default();
        Self { obstacles, wires, legs, hooks, next_obstacle: ObstacleId(0), next_wire: WireId(0) }
    }
}

impl World {
    /// An empty plane.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a polygon, convex or not. This is short for [`add_shape`](Self::add_shape) with
    /// [`Shape::polygon`].
    pub fn add_obstacle(
        &mut self,
        points: impl IntoIterator<Item = impl Into<IVec2>>,
    ) -> Result<ObstacleId, Error> {
        self.add_shape(Shape::polygon(points))
    }

    /// Adds an obstacle of any shape. It may touch or overlap others, and a wire never passes
    /// between two that touch. It may not touch or cover a wire.
    pub fn add_shape(&mut self, shape: Shape) -> Result<ObstacleId, Error> {
        let id = self.next_obstacle;
        let obstacle = Obstacle { corners: shape.corners(id)?, shape };
        self.file_ends();
        let touched = self.legs.met_by(&obstacle.corners, ZERO).into_keys();
        let near = self.legs.wires_near(obstacle.bounds()).into_iter();
        let within = near.filter(|wire| obstacle.covers(self.wires[wire].at(End::First)));
        if let Some(wire) = touched.chain(within).min() {
            return Err(Error::OnWire { wire });
        }
        self.obstacles.insert(id, obstacle);
        self.next_obstacle.0 += 1;
        Ok(id)
    }

    /// Slides an obstacle `by` this much in a straight line. It drags and releases wire, carries the
    /// ends that are hooked to it, and passes through other obstacles. It may not touch any other
    /// end, carry an end into another obstacle, or trap a wire against one.
    pub fn move_obstacle(
        &mut self,
        id: ObstacleId,
        by: impl Into<IVec2>,
    ) -> Result<Vec<Event>, Error> {
        self.file_ends();
        let obstacle = self.obstacles.obstacles.get(&id).ok_or(Error::NoSuchObstacle(id))?;
        let shift = by.into();
        obstacle.shape.check_range(shift)?;
        let by = to_point(shift);
        let mut met = self.legs.met_by(&obstacle.corners, by);
        for &wire in met.keys() {
            let chain = &self.wires[&wire].chain;
            for end in End::BOTH.into_iter().filter(|end| chain.carrier(end.link()) != Some(id)) {
                let at = chain.node(end.link()).at;
                let path = Segment::new(at, at - by);
                if obstacle.corners.iter().any(|corner| corner.hit_by(path).is_some()) {
                    return Err(Error::TouchesEnd { wire, at: to_vector(at) });
                }
            }
        }
        for (wire, end) in self.hooked_to(id) {
            let chain = &self.wires[&wire].chain;
            let at = chain.node(end.link()).at;
            self.obstacles
                .check_clear(Segment::new(at, in_range(to_vector(at + by))?), Some(id))?;
            // The leg at either end is named by the link before that end, or by the start itself.
            met.entry(wire).or_default().push(chain.before(end.link()));
        }

        let (now, mover_bounds) = (Moment { by, time: Fraction::ZERO }, obstacle.bounds());
        let around = Surroundings { obstacles: &self.obstacles, mover: id, mover_bounds, now };
        change_all(&mut self.wires, &met, |chain, wire, legs| drag(chain, wire, around, legs))?;

        let mut obstacle = self.obstacles.remove(id)?;
        obstacle.shift(by);
        self.obstacles.insert(id, obstacle);
        for wire in met.keys() {
            carry(&mut held(&mut self.wires, *wire).chain, &self.obstacles, id, by);
        }
        let carried = |bend: Bend| {
            if bend.obstacle == id { Bend { at: bend.at + shift, ..bend } } else { bend }
        };
        Ok(self.commit_all(met.into_keys(), carried))
    }

    /// Takes an obstacle away. The wires slip off it and pull taut, and its hooks come loose.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<Vec<Event>, Error> {
        let obstacle = self.obstacles.remove(id)?;
        self.file_ends();
        let met = self.legs.met_by(&obstacle.corners, ZERO);
        let slipped = change_all(&mut self.wires, &met, |chain, _, legs| {
            let is_loose = |link: &Link| chain.node(*link).hold.is_some_and(|it| it.obstacle == id);
            let loose = legs.iter().copied().filter(is_loose).collect();
            pull::slip(chain, &self.obstacles, loose);
            Ok(())
        });
        slipped.inspect_err(|_| self.obstacles.insert(id, obstacle))?;
        for (wire, end) in self.hooked_to(id) {
            self.hook(wire, end, None)?;
        }
        Ok(self.commit_all(met.into_keys(), identity))
    }

    /// Adds a straight wire, which may have no length. It may not touch an obstacle.
    pub fn add_wire(
        &mut self,
        start: impl Into<IVec2>,
        end: impl Into<IVec2>,
    ) -> Result<WireId, Error> {
        let (start, end) = (in_range(start.into())?, in_range(end.into())?);
        self.obstacles.check_open(start)?;
        self.obstacles.check_clear(Segment::new(start, end), None)?;
        Ok(self.insert_wire(Wire::straight(start, end)))
    }

    /// Moves a wire's last point `to` there in a straight line, which may not touch an obstacle.
    /// The events are in the order in which they happened.
    pub fn move_end(&mut self, id: WireId, to: impl Into<IVec2>) -> Result<Vec<Event>, Error> {
        self.move_either(id, End::Last, to.into())
    }

    /// The same as [`move_end`](Self::move_end), for a wire's first point.
    pub fn move_start(&mut self, id: WireId, to: impl Into<IVec2>) -> Result<Vec<Event>, Error> {
        self.move_either(id, End::First, to.into())
    }

    /// Hooks a wire's last point to an obstacle, or unhooks it if that is `None`. A hooked end stays
    /// where it is, and then rides with the obstacle. It can still be moved, and stays hooked.
    pub fn hook_end(&mut self, id: WireId, to: impl Into<Option<ObstacleId>>) -> Result<(), Error> {
        self.hook(id, End::Last, to.into())
    }

    /// The same as [`hook_end`](Self::hook_end), for a wire's first point.
    pub fn hook_start(
        &mut self,
        id: WireId,
        to: impl Into<Option<ObstacleId>>,
    ) -> Result<(), Error> {
        self.hook(id, End::First, to.into())
    }

    /// The first obstacle on the straight line `from` a point in the open `to` another, if any.
    pub fn cast_ray(
        &self,
        from: impl Into<IVec2>,
        to: impl Into<IVec2>,
    ) -> Result<Option<Hit>, Error> {
        let ray = Segment::new(in_range(from.into())?, in_range(to.into())?);
        self.obstacles.check_open(ray.from)?;
        Ok(self.obstacles.cast(ray))
    }

    /// Takes a wire away, and gives it as it lay, unhooked.
    pub fn remove_wire(&mut self, id: WireId) -> Result<Wire, Error> {
        End::BOTH.into_iter().try_for_each(|end| self.hook(id, end, None))?;
        let wire = self.wires.remove(&id).ok_or(Error::NoSuchWire(id))?;
        wire.unfile(id, &mut self.legs);
        Ok(wire)
    }

    /// The same as `world[id]`, for a wire that may have been removed.
    pub fn wire(&self, id: WireId) -> Option<&Wire> {
        self.wires.get(&id)
    }

    /// The same as `world[id]`, for an obstacle that may have been removed.
    pub fn obstacle(&self, id: ObstacleId) -> Option<&[IVec2]> {
        Some(&self.shape(id)?.outlines[0])
    }

    /// An obstacle's whole shape, moved to where it is now, unless it has been removed.
    pub fn shape(&self, id: ObstacleId) -> Option<&Shape> {
        self.obstacles.obstacles.get(&id).map(|obstacle| &obstacle.shape)
    }

    /// Every wire, oldest first.
    pub fn wires(&self) -> impl Iterator<Item = (WireId, &Wire)> {
        self.wires.iter().map(|(&id, wire)| (id, wire))
    }

    /// Every obstacle and its points, oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &[IVec2])> {
        self.obstacles.obstacles.iter().map(|(&id, obstacle)| (id, &obstacle.shape.outlines[0][..]))
    }

    /// Gives the next id to a wire that has not been committed yet.
    pub(super) fn insert_wire(&mut self, mut wire: Wire) -> WireId {
        let id = self.next_wire;
        wire.commit(id, &mut self.legs, identity);
        self.wires.insert(id, wire);
        self.next_wire.0 += 1;
        id
    }

    fn hook(&mut self, id: WireId, end: End, to: Option<ObstacleId>) -> Result<(), Error> {
        let wire = self.wires.get_mut(&id).ok_or(Error::NoSuchWire(id))?;
        if let Some(gone) = to.filter(|to| !self.obstacles.obstacles.contains_key(to)) {
            return Err(Error::NoSuchObstacle(gone));
        }
        if let Some(old) = std::mem::replace(&mut wire.chain.hooks[end as usize], to) {
            self.hooks.remove(&(old, id, end));
        }
        self.hooks.extend(to.map(|obstacle| (obstacle, id, end)));
        Ok(())
    }

    fn hooked_to(&self, id: ObstacleId) -> Vec<(WireId, End)> {
        let hooks = self.hooks.range((id, WireId(0), End::First)..=(id, self.next_wire, End::Last));
        hooks.map(|&(_, wire, end)| (wire, end)).collect()
    }

    fn move_either(&mut self, id: WireId, end: End, to: IVec2) -> Result<Vec<Event>, Error> {
        let path = Segment::new(self.wire(id).ok_or(Error::NoSuchWire(id))?.at(end), in_range(to)?);
        self.obstacles.check_clear(path, None)?;
        self.pull(id, end, path)
    }

    /// Moves an end of one of the world's wires along `path`, which must be clear.
    pub(super) fn pull(
        &mut self,
        id: WireId,
        end: End,
        path: Segment,
    ) -> Result<Vec<Event>, Error> {
        let wire = held(&mut self.wires, id);
        pull::move_end(&mut wire.chain, &self.obstacles, end, path);
        check_bends(&wire.chain, id).inspect_err(|_| wire.chain.roll_back())?;
        Ok(wire.commit(id, &mut self.legs, identity))
    }

    /// Brings `legs` up to date, as is needed before any change to an obstacle.
    fn file_ends(&mut self) {
        for id in std::mem::take(&mut self.legs.unfiled) {
            held(&mut self.wires, id).file_ends(id, &mut self.legs);
        }
    }

    /// Each wire's releases and its catches are sorted by place. Their order in the journal follows
    /// the links, which a saved and loaded wire does not keep.
    fn commit_all(
        &mut self,
        wires: impl Iterator<Item = WireId>,
        carried: impl Fn(Bend) -> Bend,
    ) -> Vec<Event> {
        let rank = |event: &Event| {
            let (Event::Released(bend) | Event::Caught(bend)) = *event;
            (matches!(event, Event::Caught(_)), bend.at.to_array(), bend.side as u8)
        };
        let commit = |id| held(&mut self.wires, id).commit(id, &mut self.legs, &carried);
        wires.map(commit).flat_map(|events| events.into_iter().sorted_by_key(rank)).collect()
    }
}

fn check_bends(chain: &Chain, wire: WireId) -> Result<(), Error> {
    if chain.is_over_limit() { Err(Error::TooManyBends { wire }) } else { Ok(()) }
}

fn held(wires: &mut BTreeMap<WireId, Wire>, id: WireId) -> &mut Wire {
    wires.get_mut(&id).expect("only the world's wires have legs on file")
}

/// Changes each wire that an obstacle meets, or none of them.
fn change_all(
    wires: &mut BTreeMap<WireId, Wire>,
    met: &BTreeMap<WireId, Vec<Link>>,
    change: impl Fn(&mut Chain, WireId, &[Link]) -> Result<(), Error>,
) -> Result<(), Error> {
    let outcome = met.iter().try_for_each(|(&id, legs)| {
        let chain = &mut held(wires, id).chain;
        change(chain, id, legs)?;
        check_bends(chain, id)
    });
    outcome.inspect_err(|_| met.keys().for_each(|&id| held(wires, id).chain.roll_back()))
}

/// Finishes a drag: moves the hooked ends and riding bends to their obstacle's new position, and
/// records which obstacle holds each bend.
fn carry(chain: &mut Chain, obstacles: &ObstacleSet, mover: ObstacleId, by: Point) {
    for link in End::BOTH.map(End::link) {
        if chain.carrier(link) == Some(mover) {
            chain.set(link, chain.node(link).at + by, None);
        }
    }
    for link in chain.noted() {
        let node = chain.node(link);
        if let Some(hold) = node.hold {
            let at = if hold.obstacle == mover { node.at + by } else { node.at };
            chain.set(link, at, Some(Hold { obstacle: obstacles.holder(at), ..hold }));
        }
    }
}

/// Panics if the wire has been removed; [`World::wire`] does not.
impl Index<WireId> for World {
    type Output = Wire;

    #[track_caller]
    fn index(&self, id: WireId) -> &Wire {
        self.wire(id).expect("the wire is in this world")
    }
}

/// An obstacle's outline as it was given, moved to where it is now. Panics if it has been
/// removed; [`World::obstacle`] does not.
impl Index<ObstacleId> for World {
    type Output = [IVec2];

    #[track_caller]
    fn index(&self, id: ObstacleId) -> &[IVec2] {
        self.obstacle(id).expect("the obstacle is in this world")
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.obstacles()).entries(self.wires()).finish()
    }
}
