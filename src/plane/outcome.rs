//! What a call did to the wires, or why it was refused.

use glam::{DVec2, IVec2};

use super::ids::{ObstacleId, WireId};
use super::limits::{MAX_BENDS, MAX_COORDINATE, MAX_CORNERS};
use crate::grid::Side;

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

/// Why a call was refused. The world is as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An end's path, or a new wire, touches an obstacle.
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
    /// A new wire starts in an obstacle, or on its outline.
    #[error("the wire starts in or on {obstacle}; start it in the open")]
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
    /// A polygon's points are all in one line.
    #[error("the polygon has no area; give three or more points that are not in one line")]
    NoArea,
    /// A polygon's outline crosses or touches itself.
    #[error(
        "the polygon's edge from {} to {} crosses or touches another; split it into simple ones",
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
    /// A polygon has more than [`MAX_CORNERS`] points.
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
