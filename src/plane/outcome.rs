//! What a call did to the wires, or why it was refused.

use glam::{DVec2, I64Vec2, IVec2};
use itertools::Itertools;

use super::geometry::area::to_point;
use super::ids::{ObstacleId, WireId};
use super::limits::{MAX_BENDS, MAX_COORDINATE, MAX_CORNERS};
use crate::grid::{Point, Side};

/// A corner where a wire turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bend {
    /// The wire that turns.
    pub wire: WireId,
    /// The obstacle that holds it: the oldest, if several have a corner there.
    pub obstacle: ObstacleId,
    /// The corner.
    pub at: IVec2,
    /// How the wire turns, on its way from its start to its end.
    pub side: Side,
}

/// A difference between a wire before a call and after it. A bend that only rides along with its
/// obstacle is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// The wire let go of this corner, which is given where it was before the call.
    Released(Bend),
    /// The wire caught on this corner, which is given where it is now.
    Caught(Bend),
}

/// Where a ray or a sliding end met an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The obstacle that it met.
    pub obstacle: ObstacleId,
    /// Where, rounded to floats.
    pub at: DVec2,
    /// The edge that it met. The obstacle is on its right, on screen.
    pub edge: [IVec2; 2],
    /// The direction straight out of that edge, with length 1. For a level floor it is `[0, -1]`.
    pub normal: DVec2,
    /// A point in the open, just off the edge. For a ray, a straight move from the ray's start can
    /// always reach it. For a slide, it is where the end stopped.
    pub stop: IVec2,
}

/// What a slide did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// The bends that the wire has lost, and then those that it has gained.
    pub events: Vec<Event>,
    /// The edges that the end was pushed against and has stopped beside.
    pub touching: Vec<Hit>,
    /// Where the end began, and then the end of each straight move that it made. To undo the
    /// slide, move the end back through these points.
    pub path: Vec<IVec2>,
}

/// Why a call was refused. The world is as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The path of an end, whether it is moved or rides on a hook, touches an obstacle. Or a new
    /// wire does.
    #[error("{obstacle} is in the way at {at}; stop short of it or go round")]
    #[non_exhaustive]
    Blocked {
        /// The first that it touches.
        obstacle: ObstacleId,
        /// Where, rounded to floats.
        at: DVec2,
        /// The edge to slide along. The obstacle is on its right, on screen.
        edge: [IVec2; 2],
    },
    /// A new wire or a ray starts in an obstacle, or on its outline.
    #[error("the start is in or on {obstacle}; start in the open")]
    #[non_exhaustive]
    Inside {
        /// The oldest that it starts in.
        obstacle: ObstacleId,
    },
    /// A new obstacle touches or covers a wire.
    #[error("the obstacle would be put on {wire}; put it elsewhere and move it there")]
    #[non_exhaustive]
    OnWire {
        /// One such wire.
        wire: WireId,
    },
    /// A moving obstacle would touch an end of a wire.
    #[error("the obstacle would touch the end of {wire} at {at}; move that end first")]
    #[non_exhaustive]
    TouchesEnd {
        /// Whose end it is.
        wire: WireId,
        /// The end, which may be the wire's start.
        at: IVec2,
    },
    /// A moving obstacle would close a gap that a wire runs through.
    #[error("the obstacle would trap {wire} against {against} at {at}; stop short of it")]
    #[non_exhaustive]
    Trapped {
        /// The wire in the gap.
        wire: WireId,
        /// The obstacle on the gap's other side.
        against: ObstacleId,
        /// Where the two would touch, rounded to floats.
        at: DVec2,
    },
    /// An outline's points are all in one line, or a wall has no points.
    #[error("the polygon has no area; give three or more points that are not in one line")]
    NoArea,
    /// Two edges of a shape cross, or lie on each other with open ground on both sides.
    #[error(
        "the polygon's edge from {} to {} crosses another or has no thickness; split the polygon \
         there, or make that part a wall",
        .edge[0], .edge[1]
    )]
    #[non_exhaustive]
    CrossesItself {
        /// One of the edges that meet.
        edge: [IVec2; 2],
    },
    /// A point is, or would move, past [`MAX_COORDINATE`].
    #[error("[{x}, {y}] is past the limit of {MAX_COORDINATE} either way; use a smaller scale")]
    #[non_exhaustive]
    OutOfRange {
        /// The point's x.
        x: i64,
        /// The point's y.
        y: i64,
    },
    /// A radius is negative or past [`MAX_COORDINATE`], or a radius or length is not a number.
    #[error("{length} cannot be used as a length; give a number from 0 to {MAX_COORDINATE}")]
    #[non_exhaustive]
    BadLength {
        /// The length or radius.
        length: f64,
    },
    /// A shape has more than [`MAX_CORNERS`] points.
    #[error("the polygon has over {MAX_CORNERS} points; split it into several")]
    TooManyCorners,
    /// A wire would have more than [`MAX_BENDS`].
    #[error("{wire} would have over {MAX_BENDS} bends; unwind it first")]
    #[non_exhaustive]
    TooManyBends {
        /// Which wire.
        wire: WireId,
    },
    /// The obstacle has been removed, or is another world's.
    #[error("{0} is not in this world")]
    NoSuchObstacle(ObstacleId),
    /// The wire has been removed, or is another world's.
    #[error("{0} is not in this world")]
    NoSuchWire(WireId),
}

pub(super) fn in_range(point: impl Into<I64Vec2>) -> Result<Point, Error> {
    let point = point.into();
    if point.abs().max_element() > MAX_COORDINATE.into() {
        return Err(Error::OutOfRange { x: point.x, y: point.y });
    }
    Ok(to_point(point.as_ivec2()))
}

/// Puts the releases before the catches, and drops each bend that is among both, since it has not
/// changed. `carried` gives the place that a released bend would have now if it had stayed.
pub(super) fn net_events(mut events: Vec<Event>, carried: impl Fn(Bend) -> Bend) -> Vec<Event> {
    let is_catch = |event: &Event| matches!(event, Event::Caught(_));
    if events.iter().map(is_catch).all_equal() {
        return events;
    }
    events.sort_by_key(is_catch);
    let bend_now = |event: &Event| match *event {
        Event::Released(bend) => carried(bend),
        Event::Caught(bend) => bend,
    };
    let mut unmatched = events.iter().filter(|event| is_catch(event)).map(bend_now).counts();
    events.retain(|event| {
        let count = unmatched.get_mut(&bend_now(event)).filter(|count| **count > 0);
        count.map(|count| *count -= 1).is_some() == is_catch(event)
    });
    events
}
