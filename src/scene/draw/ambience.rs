//! Movement that means nothing: pulses, ripples, the socket's beacon.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ambience {
    /// In seconds.
    pub time: f32,
    /// From 0, when all is still, to 1.
    pub energy: f32,
}
