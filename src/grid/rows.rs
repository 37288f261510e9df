//! A set of corners, indexed by row so that a search skips empty stretches and whole laps.

use super::{Extent, Point};

/// Which end of a range a search starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scan {
    Rightward,
    Leftward,
}

#[derive(Clone, Debug)]
pub(crate) struct RowBits {
    extent: Extent,
    words_per_row: usize,
    words: Vec<u64>,
}

impl RowBits {
    pub fn new(extent: Extent) -> Self {
        let words_per_row = (extent.width as usize + 1).div_ceil(64);
        let words = vec![0; words_per_row * (extent.height as usize + 1)];
        Self { extent, words_per_row, words }
    }

    /// `corner` must be on the board or its border.
    pub fn set(&mut self, corner: Point, present: bool) {
        let cell = self.extent.fold(corner.cell());
        let word = &mut self.words[cell.y as usize * self.words_per_row + cell.x as usize / 64];
        *word = *word & !(1 << (cell.x % 64)) | u64::from(present) << (cell.x % 64);
    }

    /// Finds the first corner in the set on the grid line `y`, with x in `low..=high`. All are in
    /// half cells, so `y` is even.
    pub fn find(&self, y: i32, low: i32, high: i32, scan: Scan) -> Option<Point> {
        let (low, high) = ((low + 1) >> 1, high >> 1);
        if low > high {
            return None;
        }
        let row = &self.words[(y / 2) as usize * self.words_per_row..][..self.words_per_row];
        let width = self.extent.width;
        let column = if self.extent.wrap {
            // The row repeats every lap, so it is enough to search the rest of this lap and all of
            // the next.
            let (first, onward) = match scan {
                Scan::Rightward => (low.div_euclid(width), 1),
                Scan::Leftward => (high.div_euclid(width), -1),
            };
            [first, first + onward].into_iter().find_map(|lap| {
                let base = lap * width;
                let (low, high) = ((low - base).max(0), (high - base).min(width - 1));
                find_bit(row, low, high, scan).map(|x| x + base)
            })
        } else {
            find_bit(row, low.max(0), high.min(width), scan)
        };
        column.map(|x| Point::new(2 * x, y))
    }
}

fn find_bit(row: &[u64], low: i32, high: i32, scan: Scan) -> Option<i32> {
    if low > high {
        return None;
    }
    let in_word = |index: i32| {
        let base = index * 64;
        let word = row[index as usize]
            & (u64::MAX << (low - base).max(0))
            & (u64::MAX >> (base + 63 - high).max(0));
        (word != 0).then(|| match scan {
            Scan::Rightward => base + word.trailing_zeros() as i32,
            Scan::Leftward => base + word.ilog2() as i32,
        })
    };
    let mut words = low / 64..high / 64 + 1;
    match scan {
        Scan::Rightward => words.find_map(in_word),
        Scan::Leftward => words.rev().find_map(in_word),
    }
}
