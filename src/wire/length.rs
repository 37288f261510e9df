//! Fixed-point lengths. They add exactly, so a total does not depend on the order of the sum.

use std::ops::{Add, Sub};

use crate::grid::Segment;

/// Every leg is at least half a cell long, so its `f64` length is a whole number of these units.
const UNITS_PER_CELL: f64 = (1u64 << 53) as f64;

// Packed, because the solver stores millions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(8))]
pub(crate) struct Length(u128);

impl Length {
    pub fn of(leg: Segment) -> Self {
        Self::from_cells(leg.length())
    }

    /// The greatest length for which [`Self::in_cells`] is at most `cells`.
    pub fn at_most(cells: f64) -> Self {
        let [low, high] = [cells, cells.next_up()].map(|cells| Self::from_cells(cells).0);
        let halfway = Self(low.midpoint(high));
        Self(halfway.0 - u128::from(halfway.in_cells() > cells))
    }

    pub fn in_cells(self) -> f64 {
        self.0 as f64 / UNITS_PER_CELL
    }

    fn from_cells(cells: f64) -> Self {
        let units = cells * UNITS_PER_CELL;
        // Converting to 64 bits is one instruction, and is enough for any leg under 1024 cells.
        Self(if units < i64::MAX as f64 { (units as i64).max(0) as u128 } else { units as u128 })
    }
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_takes_in_all_that_rounds_to_it_and_no_more() {
        for cells in [0.5, 1.0, 9.0, 9.0_f64.next_up(), 16.0_f64.next_down(), 12.3, 1e9] {
            let most = Length::at_most(cells);
            assert_eq!((most.in_cells(), (most + Length(1)).in_cells()), (cells, cells.next_up()));
        }
        assert_eq!(Length::at_most(f64::INFINITY), Length(u128::MAX));
    }
}
