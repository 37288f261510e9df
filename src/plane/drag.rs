//! Dragging a wire with an obstacle that slides in a straight line.
//!
//! The wire changes its shape only at certain moments: when a bend comes straight, when a corner
//! reaches a leg, and when the obstacle and another meet on the wire. A queue holds the next such
//! moment for each leg and bend that the move disturbs. Any number may fall together, so none is
//! handled by its cause. Instead the wire there is worked out afresh from what it touches:
//!
//! 1. Drop the bends that are straight now.
//! 2. Where a corner that rides and one that stands share a bend, choose which goes on holding it.
//! 3. Find the bends that each leg will have an instant later.
//!
//! Each step also refuses solids that meet with the wire between them. Doing this where nothing
//! happens changes nothing, so an entry of the queue that has gone stale is harmless.
//!
//! A saved and loaded wire has other links than the original, and must give the same answers. So
//! no answer depends on the order of links: of several traps at one moment, the leftmost is told.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};

use super::chain::{Chain, Hold, Link};
use super::geometry::area::to_vector;
use super::geometry::fraction::Fraction;
use super::ids::{ObstacleId, WireId};
use super::moment::{MovingPoint, ScaledPoint};
use super::outcome::Error;
use super::surroundings::{Contact, Surroundings, closed_gap};

/// The legs and bends to re-examine at one moment.
#[derive(Default)]
struct Due {
    bends: Vec<Link>,
    legs: Vec<Link>,
}

/// Drags the wire through the whole move, given the legs that the obstacle touches on its way or
/// that are hooked to it. Points that ride keep their old coordinates, and bends that ride are all
/// in the journal.
pub(super) fn drag(
    chain: &mut Chain,
    wire: WireId,
    around: Surroundings<'_>,
    legs: &[Link],
) -> Result<(), Error> {
    let bends = legs.iter().flat_map(|&leg| [leg, chain.after(leg)]).collect();
    let queue = BTreeMap::from([(Fraction::ZERO, Due { bends, legs: legs.to_vec() })]);
    let mut drag = Drag { chain, wire, around, queue, traps: Vec::new() };
    while let Some((time, due)) = drag.queue.pop_first() {
        drag.around.now.time = time;
        drag.settle(due)?;
    }
    Ok(())
}

struct Drag<'a> {
    chain: &'a mut Chain,
    wire: WireId,
    around: Surroundings<'a>,
    queue: BTreeMap<Fraction, Due>,
    /// Where the wire is trapped at this moment, and against what.
    traps: Vec<(ScaledPoint, ObstacleId, MovingPoint)>,
}

impl Drag<'_> {
    fn settle(&mut self, Due { mut bends, mut legs }: Due) -> Result<(), Error> {
        let goes_on = self.around.now.time < Fraction::ONE;
        // Of two bends that meet, the one that comes first here is dropped.
        bends.sort_unstable_by_key(|&bend| to_vector(self.chain.node(bend).at).to_array());
        for &bend in &bends {
            if let Some(hold) = self.chain.node(bend).hold {
                legs.extend([self.chain.before(bend), bend]);
                self.drop_if_straight(bend, hold);
            }
        }
        self.check_traps()?;

        legs.retain(|&leg| self.chain.has_leg(leg));
        bends.retain(|&bend| self.chain.node(bend).hold.is_some());
        for bend in distinct(bends) {
            let (hold, turn) = (self.hold(bend), self.turn(bend));
            match self.around.partner(turn, hold.side) {
                Ok(Some(partner)) if goes_on => legs.extend(self.hand_over(bend, partner)),
                Ok(_) => {}
                Err(other) => self.trap([hold.obstacle, other], turn[1]),
            }
        }
        self.check_traps()?;

        let mut changed = Vec::new();
        for leg in distinct(legs) {
            let contacts = self.around.contacts(self.ends(leg));
            if let Some([contact, other]) = closed_gap(&contacts) {
                self.trap([contact.obstacle, other.obstacle], contact.spot);
            } else if goes_on {
                changed.push(leg);
                changed.extend(self.split(leg, contacts));
            }
            if self.chain.is_over_limit() {
                return Err(Error::TooManyBends { wire: self.wire });
            }
        }
        self.check_traps()?;
        self.plan(&changed);
        Ok(())
    }

    /// Removes `bend` if the wire is straight there. A bend at the same point as its neighbour
    /// counts as straight, and the neighbour keeps the turn.
    fn drop_if_straight(&mut self, bend: Link, hold: Hold) {
        let (now, [before, at, after]) = (self.around.now, self.turn(bend));
        self.chain.note(bend);
        if now.side([before, at], after).is_some() {
            return;
        }
        for neighbour in [self.chain.before(bend), self.chain.after(bend)] {
            if let Some(other) = self.chain.node(neighbour).hold
                && other.side != hold.side
                && now.place(self.spot(neighbour)) == now.place(at)
            {
                return self.trap([hold.obstacle, other.obstacle], at);
            }
        }
        self.chain.remove(bend);
    }

    /// As two coinciding corners separate, each leg takes the outer one: the moving corner if the
    /// move is outward for that leg. A leg parallel to the move follows the other leg. If the legs
    /// take different corners, the new bend is returned.
    fn hand_over(&mut self, bend: Link, partner: (MovingPoint, ObstacleId)) -> Option<Link> {
        let (Hold { obstacle, side }, [before, at, after]) = (self.hold(bend), self.turn(bend));
        let is_outward = |leg| self.around.now.drift(leg).map(|drift| drift != side);
        let [inward, onward] = [[before, at], [at, after]].map(is_outward);
        let [first, second] = [inward.or(onward), onward.or(inward)].map(|rides| {
            let (spot, obstacle) = if rides == Some(at.rides) { (at, obstacle) } else { partner };
            (spot.at, Hold { obstacle, side })
        });
        self.chain.set(bend, first.0, Some(first.1));
        (second != first).then(|| self.chain.insert_after(bend, second.0, second.1))
    }

    /// Gives a leg the bends that it has an instant later, and returns them.
    ///
    /// What rides is then on one line and what stands is on another, and the wire runs between the
    /// two. Only corners that push it, or that it is pushed against, are in its way. It bends
    /// wherever it crosses over from the one kind to the other.
    ///
    /// ```text
    ///       P---P       P           ^ the move
    ///     /       \   /   \
    ///   A           S       S---B   P pushes from below, and S stands above
    /// ```
    fn split(&mut self, leg: Link, mut contacts: Vec<Contact>) -> Vec<Link> {
        let (now, ends) = (self.around.now, self.ends(leg));
        let Some(drift) = now.drift(ends) else { return Vec::new() };
        let is_between = |spot| ends.iter().all(|&end| now.place(end) != now.place(spot));
        contacts.retain(|it| it.spot.rides == (it.side != drift) && is_between(it.spot));
        contacts.dedup_by_key(|contact| contact.place);
        let kinds = chain!([ends[0]], contacts.iter().map(|contact| contact.spot), [ends[1]]);
        let turns = kinds.tuple_windows().map(|(a, b, c)| a.rides != b.rides || b.rides != c.rides);
        let mut last = leg;
        let bends = contacts.iter().zip(turns).filter(|&(_, turns)| turns);
        let inserted = bends.map(|(&Contact { spot, obstacle, side, .. }, _)| {
            last = self.chain.insert_after(last, spot.at, Hold { obstacle, side });
            last
        });
        inserted.collect()
    }

    /// Queues the next event for each of `legs`, and for the bends at their ends.
    fn plan(&mut self, legs: &[Link]) {
        for &leg in legs {
            if let Some(time) = self.around.next_contact(self.ends(leg)) {
                self.queue.entry(time).or_default().legs.push(leg);
            }
        }
        let ends = legs.iter().flat_map(|&leg| [leg, self.chain.after(leg)]);
        for bend in distinct(ends.filter(|&end| self.chain.node(end).hold.is_some()).collect()) {
            let [before, at, after] = self.turn(bend);
            let straight = self.around.now.when_in_line([before, at], after);
            let met = self.around.next_foreign_edge(at, straight.unwrap_or(Fraction::ONE));
            if let Some(time) = met.or(straight) {
                self.queue.entry(time).or_default().bends.push(bend);
            }
        }
    }

    fn trap(&mut self, [one, other]: [ObstacleId; 2], spot: MovingPoint) {
        let against = if one == self.around.mover { other } else { one };
        self.traps.push((self.around.now.place(spot), against, spot));
    }

    fn check_traps(&self) -> Result<(), Error> {
        let first = self.traps.iter().min_by_key(|&&(place, against, _)| (place, against));
        let Some(&(_, against, spot)) = first else { return Ok(()) };
        Err(Error::Trapped { wire: self.wire, against, at: self.around.now.rounded(spot) })
    }

    fn hold(&self, bend: Link) -> Hold {
        self.chain.node(bend).hold.expect("it is a bend")
    }

    fn spot(&self, link: Link) -> MovingPoint {
        let rides = self.chain.carrier(link) == Some(self.around.mover);
        MovingPoint { at: self.chain.node(link).at, rides }
    }

    fn ends(&self, leg: Link) -> [MovingPoint; 2] {
        [leg, self.chain.after(leg)].map(|link| self.spot(link))
    }

    fn turn(&self, bend: Link) -> [MovingPoint; 3] {
        [self.chain.before(bend), bend, self.chain.after(bend)].map(|link| self.spot(link))
    }
}

fn distinct(mut links: Vec<Link>) -> Vec<Link> {
    links.sort_unstable();
    links.dedup();
    links
}
