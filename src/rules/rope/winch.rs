//! The winch: how much rope is out, and whether it holds the robot.

use crate::level::moves::Held;

/// An unbraked winch pays out more than the taut path needs, so that the rope drapes: a length in
/// cells, plus a fraction of the path.
const DRAPE: (f64, f64) = (0.25, 0.02);
/// The slack wound in per tick: a length in cells, plus a fraction of the rope.
const TAKE_UP: (f64, f64) = (0.4, 0.002);
const CLIMB_SPEED: f64 = 0.07;
const LOWER_SPEED: f64 = 0.08;
/// The shortest rope, in cells, which leaves room for the robot to hang under the charger.
const LEAST_ROPE: f64 = 0.4;
/// A rope with less slack than this is taut.
const TAUT: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Brake {
    Off,
    /// Winding in slack until the rope takes the robot's weight.
    Catching,
    On,
}

#[derive(Clone, Debug)]
pub(super) struct Winch {
    paid_out: f64,
    capacity: f64,
    brake: Brake,
    /// The rope that the braked winch let out in this tick; negative in a climb.
    turned: f64,
}

impl Winch {
    pub fn new(capacity: f64, taut: f64) -> Self {
        let mut winch = Self { paid_out: 0.0, capacity, brake: Brake::Off, turned: 0.0 };
        winch.follow(taut);
        winch
    }

    pub fn paid_out(&self) -> f64 {
        self.paid_out
    }

    /// The longest that the taut path may be.
    pub fn limit(&self) -> f64 {
        if self.brake == Brake::Off { self.capacity } else { self.paid_out }
    }

    /// The longest that the taut path may be when the robot cannot be hauled in.
    pub fn stall_limit(&self) -> f64 {
        self.limit() - self.turned.min(0.0)
    }

    pub fn capacity(&self) -> f64 {
        self.capacity
    }

    pub fn is_reeling(&self) -> bool {
        self.turned < 0.0
    }

    /// The speed at which the rope lets the robot move away from the pivot.
    pub fn give(&self) -> f64 {
        self.turned.max(0.0)
    }

    pub fn holds(&self, taut: f64) -> bool {
        taut > self.limit() - TAUT
    }

    pub fn release(&mut self) {
        self.brake = Brake::Off;
        self.turned = 0.0;
    }

    /// Applies the up and down keys, for a robot that the rope may be carrying.
    pub fn work(&mut self, held: Held, taut: f64) {
        if held.up != held.down && self.brake == Brake::Off {
            self.brake = Brake::Catching;
        }
        let (up, down) = (held.up && !held.down, held.down && !held.up);
        if self.paid_out > taut + TAUT && (up || self.brake == Brake::Catching) {
            self.take_up(taut);
        } else if self.brake != Brake::Off {
            self.brake = Brake::On;
            let before = self.paid_out;
            if up {
                self.paid_out = (before - CLIMB_SPEED).max(LEAST_ROPE).min(before);
            } else if down {
                self.paid_out = (taut + LOWER_SPEED).max(before).min(self.capacity);
            }
            self.turned = self.paid_out - before;
        }
    }

    /// Winds in slack, but never pulls on the robot.
    pub fn take_up(&mut self, taut: f64) {
        let shorter = self.paid_out - TAKE_UP.0 - TAKE_UP.1 * self.paid_out;
        self.paid_out = shorter.max(taut).min(self.paid_out);
    }

    /// Pays out enough rope for a taut path of length `taut`, after the robot has pulled or could
    /// not be hauled in.
    pub fn follow(&mut self, taut: f64) {
        let drape = if self.brake == Brake::Off { DRAPE.0 + DRAPE.1 * taut } else { 0.0 };
        self.cover(taut + drape);
    }

    /// Ends a tick by paying out until there is `length` of rope, or all that there is.
    pub fn cover(&mut self, length: f64) {
        self.turned = 0.0;
        if length > self.paid_out + 1e-6 {
            self.paid_out = length.min(self.capacity);
        }
    }
}
