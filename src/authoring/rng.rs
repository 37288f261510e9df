//! Seeded random numbers.

/// The SplitMix64 generator. It is written out here because players share seeds, and no crate
/// promises that its sequence will never change.
pub(super) struct Rng(pub u64);

impl Rng {
    /// Returns a number in `0..bound`.
    pub fn below(&mut self, bound: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as i32
    }
}
