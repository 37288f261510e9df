//! The robot's physics in rope mode: running, jumping, hanging and climbing. The robot is held by
//! the rope's taut path, never by its nodes.
//!
//! Distances are in cells, speeds in cells per tick, and accelerations in cells per tick squared.

use glam::DVec2;

use super::RopeEvent;
use super::winch::Winch;
use crate::grid::Solids;
use crate::level::moves::Held;
use crate::rope::{TautPath, overlaps, slide, slide_x, slide_y};

/// Half the robot's width and height.
pub(super) const HALF: DVec2 = DVec2::new(0.35, 0.4);

const RUN_SPEED: f64 = 0.125;
const RUN_ACCELERATION: f64 = 0.015;
const RUN_BRAKING: f64 = 0.025;
const AIR_ACCELERATION: f64 = 0.01;
const AIR_BRAKING: f64 = 0.005;
const GRAVITY: f64 = 0.0125;
/// Gravity is stronger when falling, and stronger still when the jump key is released early.
const FALL_GRAVITY: f64 = 0.016;
const CUT_GRAVITY: f64 = 0.04;
/// The take-off speed, which gives a jump 2.5 cells high.
const JUMP_SPEED: f64 = 0.256;
const MAX_SPEED: f64 = 0.35;
/// Coyote time and jump buffering: a jump still works this many ticks after leaving the ground, or
/// if pressed this many ticks before landing.
const LATE_TICKS: u8 = 6;
const EARLY_TICKS: u8 = 7;
/// The robot slides round a ceiling's corner if it overlaps it by at most this much.
const HEAD_ROOM: f64 = 0.32;
/// The robot steps onto a ledge that its feet miss by at most `STEP_UP`, or `HAUL_UP` at the top of
/// a climb.
const STEP_UP: f64 = 0.2;
const HAUL_UP: f64 = 0.5;
const SLIP_SPEED: f64 = 0.1;
const SWING_ACCELERATION: f64 = 0.003;
/// The fraction of its speed that a swing keeps each tick, with and without a direction key held.
const SWING_DAMPING: (f64, f64) = (0.998, 0.988);
/// A hanging robot loses this much speed each tick, and stays put when it has less, so a swing ends.
const REST: f64 = 5e-5;
/// How far past its limit rounding may leave the taut path.
const ROUNDING: f64 = 1e-7;

/// The part of the robot's state that is needed to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub centre: DVec2,
    /// In cells per tick.
    pub velocity: DVec2,
    pub grounded: bool,
    /// Whether the rope carries the robot's weight.
    pub hanging: bool,
}

#[derive(Clone, Debug)]
pub(super) struct RopeRobot {
    pub body: Body,
    pub taut_path: TautPath,
    pub winch: Winch,
    /// The ticks of coyote time left.
    footing: u8,
    /// The ticks for which a press of jump is still buffered.
    pressed: u8,
    jump_was_held: bool,
    /// On the way up in a jump.
    rising: bool,
    /// The ticks since the rope last held the robot back.
    loose_ticks: u8,
}

impl RopeRobot {
    pub fn new(solids: &Solids, anchor: DVec2, centre: DVec2, capacity: f64) -> Self {
        let taut_path = TautPath::new(anchor, centre);
        let grounded = is_grounded(solids, centre);
        Self {
            body: Body { centre, velocity: DVec2::ZERO, grounded, hanging: false },
            winch: Winch::new(capacity, taut_path.length()),
            taut_path,
            footing: 0,
            pressed: 0,
            jump_was_held: false,
            rising: false,
            loose_ticks: u8::MAX,
        }
    }

    pub fn step(&mut self, solids: &Solids, held: Held, report: &mut impl FnMut(RopeEvent)) {
        let before = self.body;
        if self.try_jump(held) {
            report(RopeEvent::Jumped);
        }
        let winding = self.work_winch(held);
        self.accelerate(held);
        self.travel(solids);
        if is_grounded(solids, self.body.centre) && !self.lifts_off(held) {
            self.winch.release();
        }
        self.obey_rope(solids, before);
        if self.body.hanging && self.body.centre.distance_squared(before.centre) < REST * REST {
            self.retreat(solids, before.centre);
        }
        let taut = self.taut_path.length();
        if winding {
            self.winch.cover(taut);
        } else {
            self.winch.follow(taut);
        }
        let holds = self.winch.holds(taut);
        self.body.grounded = self.body.velocity.y >= 0.0 && is_grounded(solids, self.body.centre);
        self.body.hanging = holds && !self.body.grounded && self.is_under_pivot(before.hanging);
        if self.body.grounded && !before.grounded {
            report(RopeEvent::Landed);
        }
        // Report the rope going taut only once when it bounces on and off its limit.
        if holds && self.loose_ticks > 10 {
            report(RopeEvent::Taut);
        }
        self.loose_ticks = if holds { 0 } else { self.loose_ticks.saturating_add(1) };
    }

    /// The robot as it would stand on the ledge that it hangs beside, if the rope reaches there.
    pub fn scrambled_up(&self, solids: &Solids) -> Option<Self> {
        let at = self.body.centre;
        let onward = (self.taut_path.pivot().x - at.x).signum();
        let y = ledge_height(solids, at, onward, 2.0 * HALF.y).filter(|_| !self.body.grounded)?;
        let lifted = DVec2::new(at.x, y);
        let x = slide_x(solids, lifted, HALF, at.x + onward * 2.0 * HALF.x);
        let centre = DVec2::new(x, y);
        if !is_grounded(solids, centre) {
            return None;
        }
        let mut robot = self.clone();
        robot.move_to(solids, lifted);
        robot.move_to(solids, centre);
        robot.body = Body { centre, velocity: DVec2::ZERO, grounded: true, hanging: false };
        robot.pressed = 0;
        robot.winch.release();
        robot.winch.follow(robot.taut_path.length());
        (robot.taut_path.length() <= robot.winch.capacity()).then_some(robot)
    }

    /// Whether the rope leads upward enough to hang from. Starting a hang needs it within 60
    /// degrees of vertical, so that a horizontal rope is no foothold. A swing continues at nearly
    /// any angle.
    fn is_under_pivot(&self, swinging: bool) -> bool {
        let leg = self.body.centre - self.taut_path.pivot();
        leg.y > leg.length() * if swinging { 0.1 } else { 0.5 }
    }

    fn try_jump(&mut self, held: Held) -> bool {
        let supported = self.body.grounded || self.body.hanging && !self.rising;
        self.footing = if supported { LATE_TICKS + 1 } else { self.footing.saturating_sub(1) };
        let fresh = held.jump && !self.jump_was_held;
        self.pressed = if fresh { EARLY_TICKS + 1 } else { self.pressed.saturating_sub(1) };
        self.jump_was_held = held.jump;
        self.rising &= self.body.velocity.y < 0.0;
        let jumps = self.footing > 0 && self.pressed > 0;
        if jumps {
            self.footing = 0;
            self.pressed = 0;
            self.rising = true;
            self.body.velocity.y = self.body.velocity.y.min(0.0) / 4.0 - JUMP_SPEED;
            self.body.grounded = false;
            self.body.hanging = false;
        }
        jumps
    }

    /// On the ground, the winch hauls only on a steep rope. A level one would drag the robot along.
    fn lifts_off(&self, held: Held) -> bool {
        let leg = self.body.centre - self.taut_path.pivot();
        held.up && !held.down && leg.y > leg.x.abs()
    }

    /// Applies the keys to the winch. Returns whether slack is being wound in with the brake off.
    fn work_winch(&mut self, held: Held) -> bool {
        let (taut, up) = (self.taut_path.length(), held.up && !held.down);
        if !self.rising && (!self.body.grounded || self.lifts_off(held)) {
            self.winch.work(held, taut);
            return false;
        }
        self.winch.release();
        if up {
            self.winch.take_up(taut);
        }
        up
    }

    fn accelerate(&mut self, held: Held) {
        let push = f64::from(i8::from(held.right) - i8::from(held.left));
        let Body { velocity, grounded, hanging, .. } = &mut self.body;
        if *hanging {
            *velocity *= if push == 0.0 { SWING_DAMPING.1 } else { SWING_DAMPING.0 };
            *velocity -= velocity.clamp_length_max(REST);
            velocity.x += push * SWING_ACCELERATION;
        } else {
            let onward = push * velocity.x;
            let rate = match (*grounded, push != 0.0) {
                (true, true) if onward >= 0.0 => RUN_ACCELERATION,
                (true, _) => RUN_BRAKING,
                // The speed of a swing carries into the jump that ends it.
                (false, true) if onward > RUN_SPEED => 0.0,
                (false, true) => AIR_ACCELERATION,
                (false, false) => AIR_BRAKING,
            };
            velocity.x += (push * RUN_SPEED - velocity.x).clamp(-rate, rate);
        }
        velocity.y += match (self.rising, held.jump) {
            (true, false) => CUT_GRAVITY,
            _ if *hanging || velocity.y < 0.0 => GRAVITY,
            _ => FALL_GRAVITY,
        };
        *velocity = velocity.clamp(DVec2::splat(-MAX_SPEED), DVec2::splat(MAX_SPEED));
    }

    fn travel(&mut self, solids: &Solids) {
        let target = self.body.centre + self.body.velocity;
        let mut reached = slide(solids, self.body.centre, HALF, target);
        if reached.x != target.x {
            let onward = self.body.velocity.x.signum();
            let ledge = ledge_height(solids, reached, onward, STEP_UP);
            match ledge.filter(|_| self.body.velocity.y >= 0.0) {
                Some(y) => {
                    reached = DVec2::new(reached.x + onward * 0.02, y);
                    self.body.velocity.y = 0.0;
                    return self.move_to(solids, reached);
                }
                None => self.body.velocity.x = 0.0,
            }
        }
        if reached.y > target.y
            && let Some(x) = way_round_ceiling(solids, reached, self.body.velocity.x)
        {
            reached.x += (x - reached.x).clamp(-SLIP_SPEED, SLIP_SPEED);
        } else if reached.y != target.y {
            self.body.velocity.y = 0.0;
        }
        self.move_to(solids, reached);
    }

    /// Brings the robot back within the rope's reach.
    fn obey_rope(&mut self, solids: &Solids, before: Body) {
        let limit = self.winch.limit();
        if self.taut_path.length() <= limit {
            return;
        }
        let reeling = self.winch.is_reeling();
        if reeling && self.haul_over_ledge(solids) {
            return;
        }
        let walking = before.grounded && self.body.centre.y == before.centre.y && !reeling;
        // A pull can free the rope from a corner or catch it on one, and then needs another.
        for _ in 0..4 {
            if self.taut_path.length() > limit + ROUNDING {
                self.pull_in(solids, limit - self.taut_path.length_to_pivot(), walking);
            }
        }
        let outward = (self.body.centre - self.taut_path.pivot()).normalize_or_zero();
        let velocity = &mut self.body.velocity;
        if walking {
            velocity.x = self.body.centre.x - before.centre.x;
        } else {
            *velocity -= outward * (velocity.dot(outward) - self.winch.give()).max(0.0);
        }
        // If the robot cannot be pulled in, the winch stalls, but it never lets out more than it
        // had before.
        if self.taut_path.length() > self.winch.stall_limit() + ROUNDING {
            self.retreat(solids, before.centre);
        }
    }

    /// Moves towards the pivot until it is `reach` away, along a face if one is in the way.
    fn pull_in(&mut self, solids: &Solids, reach: f64, walking: bool) {
        let (from, pivot) = (self.body.centre, self.taut_path.pivot());
        let (leg, reach) = (from - pivot, reach.max(0.0));
        // The offset along one axis that is within reach, when the other axis is blocked at
        // `stuck`.
        let free = |stuck: f64, now: f64| {
            let most = (reach * reach - stuck * stuck).max(0.0).sqrt();
            now.clamp(-most, most)
        };
        let near = |to: DVec2| from + (to - from).clamp_length_max(MAX_SPEED);
        let target = if walking && reach > leg.y.abs() {
            DVec2::new(pivot.x + free(leg.y, leg.x), from.y)
        } else {
            pivot + leg.clamp_length_max(reach)
        };
        let target = near(target);
        let mut at = slide(solids, from, HALF, target);
        let offset = at - pivot;
        if at.x != target.x {
            let y = pivot.y + free(offset.x, offset.y);
            at.y = slide_y(solids, at, HALF, at.y + (y - at.y).clamp(-SLIP_SPEED, SLIP_SPEED));
        } else if at.y != target.y {
            let round = way_round_ceiling(solids, at, 0.0).filter(|_| at.y > target.y);
            let x = round.unwrap_or(pivot.x + free(offset.y, offset.x));
            at.x = slide_x(solids, at, HALF, at.x + (x - at.x).clamp(-SLIP_SPEED, SLIP_SPEED));
            at.y = slide_y(solids, at, HALF, target.y);
        }
        self.move_to(solids, at);
    }

    /// At the top of a climb the rope pulls sideways into the wall, so the robot hops the rest.
    fn haul_over_ledge(&mut self, solids: &Solids) -> bool {
        let (at, pivot) = (self.body.centre, self.taut_path.pivot());
        let onward = (pivot.x - at.x).signum();
        let beside = slide_x(solids, at, HALF, at.x + onward * 0.01) != at.x + onward * 0.01;
        let Some(y) = ledge_height(solids, at, onward, HAUL_UP).filter(|_| beside) else {
            return false;
        };
        let lifted = DVec2::new(at.x, y.max(at.y - SLIP_SPEED));
        let x = slide_x(solids, lifted, HALF, at.x + onward * SLIP_SPEED);
        self.body.velocity = DVec2::new(onward * SLIP_SPEED, 0.0);
        self.move_to(solids, DVec2::new(x, lifted.y));
        self.taut_path.length() <= self.winch.capacity()
    }

    fn retreat(&mut self, solids: &Solids, centre: DVec2) {
        self.body.velocity = DVec2::ZERO;
        self.move_to(solids, centre);
    }

    fn move_to(&mut self, solids: &Solids, centre: DVec2) {
        self.body.centre = centre;
        self.taut_path.move_end(solids, centre);
    }
}

fn is_grounded(solids: &Solids, centre: DVec2) -> bool {
    let lower = centre.y + 1e-4;
    slide_y(solids, centre, HALF, lower) != lower
}

fn is_free(solids: &Solids, centre: DVec2) -> bool {
    overlaps(centre, HALF, |cell| solids.contains(cell)).is_none()
}

/// The robot's height once on the ledge beside it, if that is at most `most` above its feet.
fn ledge_height(solids: &Solids, at: DVec2, onward: f64, most: f64) -> Option<f64> {
    let y = (at.y + HALF.y - 1e-4).floor() - HALF.y;
    let fits = |x: f64| is_free(solids, DVec2::new(x, y));
    (at.y - y <= most && fits(at.x) && fits(at.x + onward * 0.1)).then_some(y)
}

/// The x at which the robot clears the ceiling above it, if that is near and not against the
/// direction of `speed`.
fn way_round_ceiling(solids: &Solids, at: DVec2, speed: f64) -> Option<f64> {
    let line = (at.x + 0.5).floor();
    [line - HALF.x, line + HALF.x].into_iter().find(|&x| {
        (x - at.x).abs() <= HEAD_ROOM
            && (x - at.x) * speed >= 0.0
            && is_free(solids, DVec2::new(x, at.y - 0.1))
    })
}
