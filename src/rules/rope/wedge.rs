//! A robot whose rope ends just over the lip of a wall.
//!
//! ```text
//!   ------*-[R]     The rope is too short to let it down, and to lift it past
//!   ######|         the corner it would need more rope than there is.
//! ```
//!
//! It would be stuck there for good, so it is allowed to scramble up on to the wall.

use super::robot::RopeRobot;
use crate::grid::Solids;
use crate::level::moves::Held;

/// The spare rope, in cells, that is enough for the robot to be hauled past a corner.
const DETOUR: f64 = 0.2;

/// Frees a wedged robot that is climbing, jumping or pushing back. Call it when `held` has failed
/// to move the robot.
pub(super) fn free(robot: &mut RopeRobot, solids: &Solids, held: Held) {
    let back = if robot.taut_path.pivot().x < robot.body.centre.x { held.left } else { held.right };
    if (held.up || held.jump || back)
        && let Some(scrambled) = way_out(robot, solids)
    {
        *robot = scrambled;
    }
}

/// The robot on top of the lip, if the last of the rope holds it at one.
fn way_out(robot: &RopeRobot, solids: &Solids) -> Option<RopeRobot> {
    let RopeRobot { winch, taut_path, .. } = robot;
    let has_run_out =
        winch.holds(taut_path.length()) && taut_path.length() + DETOUR > winch.capacity();
    has_run_out.then(|| robot.scrambled_up(solids))?
}
