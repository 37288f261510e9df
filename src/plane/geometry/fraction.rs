//! Exact ratios of two cross products, such as the share of a move at which something happens.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fraction {
    top: i64,
    /// Always positive.
    bottom: i64,
}

impl Fraction {
    pub const ZERO: Self = Self { top: 0, bottom: 1 };
    pub const ONE: Self = Self { top: 1, bottom: 1 };

    pub fn new(top: i64, bottom: i64) -> Option<Self> {
        (bottom != 0).then(|| Self { top: top * bottom.signum(), bottom: bottom.abs() })
    }

    /// Returns `base + self * rate` times the denominator. That is an integer, with the same sign
    /// and order as the exact value.
    pub fn scaled(self, base: i64, rate: i64) -> i128 {
        i128::from(base) * i128::from(self.bottom) + i128::from(rate) * i128::from(self.top)
    }

    /// This fraction of `whole`, rounded towards zero.
    pub fn of(self, whole: i32) -> i32 {
        (self.scaled(0, whole.into()) / i128::from(self.bottom)) as i32
    }

    /// Returns `base + self * rate` as a float, for reports and for choosing where to slide.
    pub fn rounded(self, base: i32, rate: i32) -> f64 {
        let (scaled, bottom) = (self.scaled(base.into(), rate.into()), i128::from(self.bottom));
        (scaled / bottom) as f64 + (scaled % bottom) as f64 / bottom as f64
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        self.scaled(-other.top, other.bottom).cmp(&0)
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}
