//! The clock for decorative animation: pulses, ripples and the socket's beacon.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ambience {
    /// The animation time, in seconds.
    pub time: f32,
    /// The strength of the animation, from 0 (still) to 1.
    pub energy: f32,
}
