//! Limits on the states, work and memory that a search may use.
//!
//! One state can cost a thousand times as much as another, so a budget also counts *work*. One unit
//! is about the time of one look-up in a small table, and each part of the solver charges for what
//! it does. No clock is read, so a search stops at the same point on every machine.
//!
//! A *turn* is a fixed amount of work. Methods that suit different boards are interleaved in turns,
//! and the first to finish gives the answer.
//!
//! A budget also runs searches in parallel. Where there are no threads, as in a browser, rayon runs
//! them one after another. Each is charged separately, so the results are the same either way.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// The work of visiting a state whose moves are all in the caches.
const STATE_WORK: u64 = 6;
/// A limit on states implies a limit on work: this much per state, plus a fixed amount for setting
/// up.
const WORK_PER_STATE: u64 = 64;
const WORK_TO_SET_UP: u64 = 4_000_000;
/// The work allowed by [`Budget::usual`], and by [`Budget::brief`].
const DEFAULT_WORK: u64 = 2_000_000_000;
const BRIEF_WORK: u64 = 120_000_000;
const WORK_BETWEEN_CHECKS: u64 = 4096;
/// The work in one turn of an interleaved search.
pub(crate) const TURN: u64 = 30_000;
/// How many jobs are handed to [`Budget::each`] at a time.
pub(crate) const BATCH: usize = 8;

/// A callback that gets the number of states seen and the fraction of the budget used. It returns
/// `false` to cancel the search.
type ProgressCheck<'a> = &'a (dyn Fn(u64, f64) -> bool + Sync);

/// The budget ran out or the search was cancelled. This proves nothing about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GaveUp;

/// The part of a budget that ran out. It serialises as `"states"`, `"work"` or `"memory"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Limit {
    /// The search looked at as many states as it was allowed.
    States,
    /// The search did as much work as it was allowed. Allowing more states allows more work.
    Work,
    /// The search's tables would have grown too large. Allowing more states does not help.
    Memory,
}

/// The limits that apply to each search, and running totals over all the searches made with it.
pub(crate) struct Budget<'a> {
    max_states: u64,
    max_work: u64,
    max_bytes: usize,
    progress_check: Option<ProgressCheck<'a>>,
    /// In a job of [`Self::each`], the parent's progress, which the job reports instead of its own.
    progress_of_whole: Option<(u64, f64)>,
    search: Option<Search>,
    pub states: u64,
    /// After a search has given up, the limit that stopped it.
    pub limit: Limit,
    /// The total work of the searches that have ended.
    pub(crate) work: u64,
}

/// What the current search has used so far.
#[derive(Clone, Copy)]
struct Search {
    states: u64,
    work: u64,
    turn_ends: u64,
    next_check: u64,
    /// The bytes held by the paused parts of the search.
    waiting_bytes: usize,
    is_spent: bool,
}

impl<'a> Budget<'a> {
    pub const DEFAULT_BYTES: usize = 2 << 30;

    /// Allows `max_states` states, and the work that so many typical states take.
    pub fn new(max_states: u64, max_bytes: usize) -> Self {
        Self {
            max_states,
            max_work: max_states.saturating_mul(WORK_PER_STATE).saturating_add(WORK_TO_SET_UP),
            max_bytes,
            progress_check: None,
            progress_of_whole: None,
            search: None,
            states: 0,
            limit: Limit::Work,
            work: 0,
        }
    }

    /// The default allowance: any number of states, within tens of seconds of work.
    pub fn usual(max_bytes: usize) -> Self {
        Self { max_work: DEFAULT_WORK, ..Self::new(u64::MAX, max_bytes) }
    }

    /// Limits each search to about a second, for answers that are optional.
    pub fn brief(self) -> Self {
        Self { max_work: self.max_work.min(BRIEF_WORK), ..self }
    }

    pub fn watched(self, progress_check: ProgressCheck<'a>) -> Self {
        Self { progress_check: Some(progress_check), ..self }
    }

    /// A budget with no limit but `max_work` and the default memory.
    pub(crate) fn of_work(max_work: u64) -> Self {
        Self { max_work, ..Self::new(u64::MAX, Self::DEFAULT_BYTES) }
    }

    pub(crate) fn max_work(&self) -> u64 {
        self.max_work
    }

    /// The work that the current search has done so far.
    pub(crate) fn work_spent(&mut self) -> u64 {
        self.account().work
    }

    /// Runs two jobs side by side, each with these limits and half of the memory.
    pub fn both<A: Send, B: Send>(
        &self,
        first: impl FnOnce(&mut Self) -> A + Send,
        second: impl FnOnce(&mut Self) -> B + Send,
    ) -> (A, B) {
        rayon::join(|| first(&mut self.part(2)), || second(&mut self.part(2)))
    }

    /// Runs two parts of the current search in parallel, each for a [`Self::turn`] of `work`, and
    /// returns which of them finished. Each part is paired with the bytes that are held outside it.
    pub(crate) fn race(
        &mut self,
        work: u64,
        first: (usize, impl FnOnce(&mut Self) -> Result<(), GaveUp> + Send),
        second: (usize, impl FnOnce(&mut Self) -> Result<(), GaveUp> + Send),
    ) -> Result<[bool; 2], GaveUp> {
        let before = *self.account();
        // Each turn is short enough that the two cannot go far past the limit on states.
        let states_left = self.max_states.saturating_sub(before.states);
        let work =
            work.min((states_left / 2).saturating_add(2).saturating_mul(STATE_WORK).max(TURN));
        let mut parts = [Self { ..*self }, Self { ..*self }];
        let [one, other] = &mut parts;
        let finished = rayon::join(
            || one.turn(work, first.0, first.1) == Ok(Some(())),
            || other.turn(work, second.0, second.1) == Ok(Some(())),
        );
        for mut part in parts {
            let after = *part.account();
            self.states += after.states - before.states;
            let search = self.account();
            search.states += after.states - before.states;
            search.work += after.work - before.work;
            if after.is_spent {
                self.stop(part.limit);
            }
        }
        if finished == (false, false) {
            self.check_limits(0)?;
            self.spend(0, || 0)?;
        }
        Ok(finished.into())
    }

    /// Runs `job` in parallel on up to [`BATCH`] items. Each search in a job may use `work`, and
    /// all of it is charged to the current search.
    pub(crate) fn each<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        work: u64,
        job: impl Fn(&T, &mut Self) -> R + Sync,
    ) -> Result<Vec<R>, GaveUp> {
        self.check_limits(0)?;
        let spent = self.account().work;
        let max_work = work.min(self.max_work - spent);
        let progress = (self.states, spent as f64 / self.max_work as f64);
        let progress_of_whole = self.progress_of_whole.or(Some(progress));
        let run = |item| {
            let mut part = Self { max_work, progress_of_whole, ..self.part(items.len()) };
            (job(item, &mut part), part.states, part.work)
        };
        let done: Vec<_> = items.par_iter().map(run).collect();
        self.states += done.iter().map(|job| job.1).sum::<u64>();
        self.account().work += done.iter().map(|job| job.2).sum::<u64>();
        Ok(done.into_iter().map(|job| job.0).collect())
    }

    /// A budget with zeroed totals for one of `parts` jobs, which share the memory equally.
    fn part(&self, parts: usize) -> Self {
        Self { max_bytes: self.max_bytes / parts, search: None, states: 0, work: 0, ..*self }
    }

    /// Runs one search with the full limits. Nested calls share the limits of the outermost.
    pub(crate) fn search<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        if self.search.is_some() {
            return run(self);
        }
        self.search = Some(Search {
            states: 0,
            work: 0,
            turn_ends: u64::MAX,
            next_check: 0,
            waiting_bytes: 0,
            is_spent: false,
        });
        let result = run(self);
        self.work += self.account().work;
        self.search = None;
        result
    }

    /// Runs `run` for at most `work`, while `waiting_bytes` are held elsewhere. Returns `Ok(None)`
    /// if the turn ended first, and `Err` if the whole budget or an enclosing turn did. A search
    /// can be resumed after its turn provided that it charges for each step before it changes
    /// anything.
    pub(crate) fn turn<T>(
        &mut self,
        work: u64,
        waiting_bytes: usize,
        run: impl FnOnce(&mut Self) -> Result<T, GaveUp>,
    ) -> Result<Option<T>, GaveUp> {
        let search = self.account();
        let outer = *search;
        search.turn_ends = outer.turn_ends.min(outer.work.saturating_add(work));
        search.waiting_bytes += waiting_bytes;
        let result = run(self);
        let search = self.account();
        search.turn_ends = outer.turn_ends;
        search.waiting_bytes = outer.waiting_bytes;
        match result {
            Err(GaveUp) if search.is_spent || search.work >= search.turn_ends => Err(GaveUp),
            result => Ok(result.ok()),
        }
    }

    /// Charges for one state plus `work`. `footprint` returns the bytes in use, and is called only
    /// when the limits are checked.
    #[inline]
    pub(crate) fn visit(
        &mut self,
        work: u64,
        footprint: impl FnOnce() -> usize,
    ) -> Result<(), GaveUp> {
        self.spend(STATE_WORK + work, footprint)?;
        let max_states = self.max_states;
        let search = self.account();
        if search.states >= max_states {
            return Err(self.stop(Limit::States));
        }
        search.states += 1;
        self.states += 1;
        Ok(())
    }

    /// Charges for work that visits no state.
    #[inline]
    pub(crate) fn spend(
        &mut self,
        work: u64,
        footprint: impl FnOnce() -> usize,
    ) -> Result<(), GaveUp> {
        let search = self.account();
        search.work += work;
        if search.work >= search.next_check {
            self.check_limits(footprint())?;
        }
        let search = self.account();
        if search.work < search.turn_ends { Ok(()) } else { Err(GaveUp) }
    }

    #[inline]
    fn account(&mut self) -> &mut Search {
        self.search.as_mut().expect("all spending is inside `search`")
    }

    /// Ends the current search, and records `limit` unless another limit was reached first.
    #[cold]
    fn stop(&mut self, limit: Limit) -> GaveUp {
        if !std::mem::replace(&mut self.account().is_spent, true) {
            self.limit = limit;
        }
        GaveUp
    }

    #[cold]
    fn check_limits(&mut self, bytes: usize) -> Result<(), GaveUp> {
        let search = *self.account();
        // Allow two fifths of the memory: a table that doubles briefly holds both old and new
        // storage.
        let room = self.max_bytes / 5 * 2;
        let shares = [
            (Limit::Memory, (bytes + search.waiting_bytes) as f64 / room as f64),
            (Limit::States, search.states as f64 / self.max_states as f64),
            (Limit::Work, search.work as f64 / self.max_work as f64),
        ];
        let share = shares.iter().map(|&(_, share)| share).fold(0.0, f64::max);
        let (states, shown) = self.progress_of_whole.unwrap_or((self.states, share));
        let called_off = self.progress_check.is_some_and(|carry_on| !carry_on(states, shown));
        if let Some(&(limit, _)) = shares.iter().find(|(_, share)| *share > 1.0) {
            return Err(self.stop(limit));
        }
        if search.is_spent || called_off {
            self.account().is_spent = true;
            return Err(GaveUp);
        }
        self.account().next_check = search.work + WORK_BETWEEN_CHECKS;
        Ok(())
    }
}

pub(crate) fn vec_bytes<T>(vec: &Vec<T>) -> usize {
    vec.capacity() * size_of::<T>()
}

pub(crate) fn map_bytes<K, V>(map: &rustc_hash::FxHashMap<K, V>) -> usize {
    table_bytes(map.capacity(), size_of::<(K, V)>())
}

pub(crate) fn set_bytes<K>(set: &rustc_hash::FxHashSet<K>) -> usize {
    table_bytes(set.capacity(), size_of::<K>())
}

/// A hash table has eight slots for every seven entries of capacity, and a control byte per slot.
/// The sum is ordered to avoid overflow on wasm32.
fn table_bytes(capacity: usize, entry: usize) -> usize {
    let bytes = capacity * (entry + 1);
    bytes + bytes / 7
}
