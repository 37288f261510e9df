//! Seeded random numbers.

/// The SplitMix64 generator. It is written out here because a seed must give the same puzzle on
/// every platform, whichever versions of other crates a build has.
pub(super) struct Rng(pub u64);

impl Rng {
    /// Returns a number in `0..bound`.
    pub fn below(&mut self, bound: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as i32
    }

    /// Returns one of `items`, or `None` if there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len() as i32) as usize])
    }
}
