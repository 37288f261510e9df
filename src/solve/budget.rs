//! How much a search may spend.

/// The budget ran out or the search was called off. It says nothing about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GaveUp;

/// Limits for each search that it is lent to, and a tally of all of them.
pub(crate) struct Budget<'a> {
    max_states: u64,
    max_bytes: usize,
    /// Told the states seen and the share of the budget used; returns whether to go on.
    progress_check: Option<&'a dyn Fn(u64, f64) -> bool>,
    in_this_search: u64,
    pub states: u64,
}

impl<'a> Budget<'a> {
    pub const DEFAULT_BYTES: usize = 2 << 30;

    pub fn new(max_states: u64, max_bytes: usize) -> Self {
        Self { max_states, max_bytes, progress_check: None, in_this_search: 0, states: 0 }
    }

    pub fn watched(self, progress_check: &'a dyn Fn(u64, f64) -> bool) -> Self {
        Self { progress_check: Some(progress_check), ..self }
    }

    pub(super) fn begin_search(&mut self) {
        self.in_this_search = 0;
    }

    /// Counts one state. `footprint` gives the bytes held, and is asked only now and then.
    #[inline]
    pub(super) fn spend(&mut self, footprint: impl FnOnce() -> usize) -> Result<(), GaveUp> {
        if self.in_this_search == self.max_states {
            return Err(GaveUp);
        }
        self.in_this_search += 1;
        self.states += 1;
        // From the first state, so that a run of small searches can be called off too.
        if self.in_this_search % 16 == 1 { self.audit(footprint()) } else { Ok(()) }
    }

    fn audit(&self, bytes: usize) -> Result<(), GaveUp> {
        // Any table may be about to double, and holds its old storage while it does.
        let room = self.max_bytes / 5 * 2;
        let carry_on = match self.progress_check {
            Some(progress_check) if self.in_this_search % 1024 == 1 => {
                let states = self.in_this_search as f64 / self.max_states as f64;
                progress_check(self.states, states.max(bytes as f64 / room as f64))
            }
            _ => true,
        };
        if carry_on && bytes <= room { Ok(()) } else { Err(GaveUp) }
    }
}

pub(super) fn vec_bytes<T>(vec: &Vec<T>) -> usize {
    vec.capacity() * size_of::<T>()
}

pub(super) fn map_bytes<K, V>(map: &rustc_hash::FxHashMap<K, V>) -> usize {
    map.capacity() * (size_of::<(K, V)>() + 1) * 8 / 7
}
