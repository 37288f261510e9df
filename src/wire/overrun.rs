//! Tests whether a drag carries the wire onto or past a robot that stands still.
//!
//! Draw a line through the robot's centre, in the direction that the crate moves. A drag keeps
//! every strand that crosses this line, and moves a strand only forwards along it. So a strand
//! has reached the robot exactly when more strands lie level with it or ahead of it than before.
//! Only the legs that the drag replaces need to be counted.

use itertools::Itertools;

use super::{Push, Rank, Splice, Wire};
use crate::grid::{Direction, Extent, Point, Segment};

impl Push {
    /// Whether `splices`, which this push makes to `wire`, carry a strand onto or past `robot`, on
    /// any lap.
    pub fn overruns(self, robot: Point, wire: &Wire, splices: &[Splice], extent: Extent) -> bool {
        let ahead = |leg| crossings_ahead(leg, robot, self.direction, extent);
        let gain = |splice: &Splice| {
            let old = wire.legs_after(splice.after, splice.from);
            let old = old.take_while(|&(rank, _)| rank <= splice.through).map(|(_, leg)| leg);
            let end = (splice.through == Rank::ROBOT).then_some(wire.end);
            let bends = splice.bends.iter().map(|bend| bend.at);
            let new = [splice.from].into_iter().chain(bends).chain(end).tuple_windows();
            let new = new.map(|(from, to)| Segment::new(from, to));
            new.map(ahead).sum::<i64>() - old.map(ahead).sum::<i64>()
        };
        splices.iter().map(gain).sum::<i64>() > 0
    }
}

/// How many copies of `robot` have `leg` crossing their line, level with them or ahead of them.
///
/// All the copies on a wrapping board share one horizontal line, and endlessly many of them lie
/// behind a crossing. They are then counted from lap 0, which gives the same differences.
fn crossings_ahead(leg: Segment, robot: Point, direction: Direction, extent: Extent) -> i64 {
    let (forward_x, forward_y) = direction.offset();
    // A point as its distances from the robot: forwards along the line, and across it.
    let place = |point: Point| {
        let Point { x, y } = point - robot;
        (i64::from(x * forward_x + y * forward_y), i64::from(if forward_x == 0 { x } else { y }))
    };
    let [a, b] = [leg.from, leg.to].map(place);
    let (low, high) = if a.1 < b.1 { (a, b) } else { (b, a) };
    let (rise, span) = (high.0 - low.0, high.1 - low.1);
    // How far ahead of the robot the leg's line crosses the robot's, multiplied by `span`.
    let lead = low.0 * span - low.1 * rise;
    let lap = 2 * i64::from(extent.width);
    if extent.wrap && forward_x == 0 {
        // Each copy has a line of its own, and the lead changes by the same amount on each lap.
        let (first, last) = (low.1.div_euclid(lap) + 1, (high.1 - 1).div_euclid(lap));
        let (first, last) = match rise * lap {
            0 if lead < 0 => return 0,
            0 => (first, last),
            change @ 1.. => (first.max(-lead.div_euclid(change)), last),
            change => (first, last.min(lead.div_euclid(-change))),
        };
        (last - first + 1).max(0)
    } else if low.1 >= 0 || high.1 <= 0 {
        0
    } else if extent.wrap {
        lead.div_euclid(span * lap)
    } else {
        i64::from(lead >= 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;

    #[test]
    fn a_wrapping_board_counts_as_each_lap_would_by_itself() {
        let mut rng = fastrand::Rng::with_seed(1);
        let flat = Extent { width: 3, height: 6, wrap: false };
        for _ in 0..5000 {
            let mut cell = || Cell::new(rng.i32(-20..20), rng.i32(0..6));
            let (robot, from, to) = (cell(), cell().corner(), cell());
            let leg = Segment::new(from, if rng.bool() { to.corner() } else { to.centre() });
            let direction = Direction::ALL[rng.usize(..4)];
            let on_lap = |lap: i32, leg| {
                crossings_ahead(leg, robot.shifted(3 * lap, 0).centre(), direction, flat)
            };
            let by_laps = |leg| (-30..30).map(|lap| on_lap(lap, leg)).sum::<i64>();
            let at_once = |leg| {
                crossings_ahead(leg, robot.centre(), direction, Extent { wrap: true, ..flat })
            };
            // Only differences matter, so compare the leg with itself a few cells further on.
            let (dx, dy) = direction.offset();
            let shift = Point::new(4 * dx, 4 * dy);
            let moved = Segment::new(leg.from + shift, leg.to + shift);
            assert_eq!(at_once(moved) - at_once(leg), by_laps(moved) - by_laps(leg), "{leg:?}");
        }
    }
}
