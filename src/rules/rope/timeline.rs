//! Undo history for rope mode. It stores every tick's keys and a few snapshots, and restores any
//! moment by replaying from an earlier snapshot.

use super::RopeEvent;
use super::state::{LevelData, RopeState};
use crate::level::moves::{Held, MAX_MOVES};

/// The ticks between the newest snapshots.
const SPACING: usize = 16;
/// The most snapshots kept at each spacing before it doubles; fewer for a long rope.
const MAX_PER_SPACING: usize = 32;
/// What all snapshots together may take, in bytes.
const BUDGET: usize = 64 << 20;

#[derive(Clone, Copy, Debug)]
enum Action {
    Tick(Held),
    Restart,
}

#[derive(Clone, Debug)]
pub(super) struct Timeline {
    state: RopeState,
    /// The steps from `now` on have been undone.
    steps: Vec<Action>,
    now: usize,
    /// Saved states, oldest first, each with the number of steps that lead to it.
    snapshots: Vec<(usize, RopeState)>,
}

impl Timeline {
    pub fn new(world: &LevelData) -> Self {
        Self { state: RopeState::new(world), steps: Vec::new(), now: 0, snapshots: Vec::new() }
    }

    pub fn state(&self) -> &RopeState {
        &self.state
    }

    /// The keys of each tick since the last restart.
    pub fn attempt(&self) -> Vec<Held> {
        let steps = self.steps[self.now - self.state.ticks..self.now].iter();
        steps
            .filter_map(|step| if let Action::Tick(held) = step { Some(*held) } else { None })
            .collect()
    }

    /// Plays `ticks` until the level is won or the record is as long as a move string may be. Each
    /// event is reported with the number of its tick among `ticks`, counting from 1.
    pub fn play(
        &mut self,
        world: &LevelData,
        ticks: impl Iterator<Item = Held> + Clone,
        report: &mut impl FnMut(usize, RopeEvent),
    ) {
        let goal = self.now + ticks.clone().count();
        for (number, held) in (1..).zip(ticks) {
            if self.state.solved || self.state.ticks == MAX_MOVES {
                break;
            }
            self.record(Action::Tick(held));
            self.advance(world, goal, &mut |event| report(number, event));
        }
    }

    pub fn restart(&mut self, world: &LevelData) {
        if self.state.ticks > 0 {
            self.record(Action::Restart);
            self.advance(world, self.now + 1, &mut drop);
        }
    }

    pub fn undo(&mut self, world: &LevelData, steps: usize) -> bool {
        let goal = self.now.saturating_sub(steps);
        if goal == self.now {
            return false;
        }
        while self.snapshots.pop_if(|(at, _)| *at > goal).is_some() {}
        let snapshot = self.snapshots.last().cloned();
        (self.now, self.state) = snapshot.unwrap_or_else(|| (0, RopeState::new(world)));
        self.replay_to(world, goal);
        true
    }

    pub fn redo(&mut self, world: &LevelData, steps: usize) -> bool {
        let (start, goal) = (self.now, self.now.saturating_add(steps).min(self.steps.len()));
        self.replay_to(world, goal);
        goal > start
    }

    /// Drops the steps that were undone, so that they cannot be redone.
    pub fn forget_undone(&mut self) {
        self.steps.truncate(self.now);
    }

    fn record(&mut self, step: Action) {
        self.forget_undone();
        self.steps.push(step);
    }

    fn replay_to(&mut self, world: &LevelData, goal: usize) {
        while self.now < goal {
            self.advance(world, goal, &mut drop);
        }
    }

    /// Takes the next step on the way to `goal`.
    fn advance(&mut self, world: &LevelData, goal: usize, report: &mut impl FnMut(RopeEvent)) {
        match self.steps[self.now] {
            Action::Tick(held) => self.state.tick(world, held, report),
            Action::Restart => self.state = RopeState::new(world),
        }
        self.now += 1;
        if self.now.is_multiple_of(SPACING) && is_worth_keeping(self.now, &self.state, goal) {
            self.snapshots.push((self.now, self.state.clone()));
            let mut total = 0;
            self.snapshots.retain(|(at, state)| is_worth_keeping(*at, state, goal));
            let over = self.snapshots.iter().rposition(|(_, state)| {
                total += state.weight();
                total > BUDGET
            });
            self.snapshots.drain(..over.map_or(0, |index| index + 1));
        }
    }
}

/// Whether to keep the snapshot at step `at`. Snapshots thin out with age like the marks on a
/// ruler: the rounder the number, the longer it is kept. So they are few, and the replay for a
/// rewind is short compared with the rewind.
fn is_worth_keeping(at: usize, state: &RopeState, now: usize) -> bool {
    let per_spacing = (BUDGET / 16 / state.weight()).clamp(1, MAX_PER_SPACING);
    (now.saturating_sub(at) >> at.trailing_zeros()) < 2 * per_spacing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snapshots_stay_few_and_near_over_the_longest_record() {
        let world = LevelData::new(&"mode = 'rope'\nmap = 'C@.'".parse().unwrap());
        let mut timeline = Timeline::new(&world);
        timeline.play(&world, std::iter::repeat_n(Held::default(), MAX_MOVES + 5), &mut |_, _| ());
        assert_eq!(timeline.state.ticks, MAX_MOVES);
        assert!(timeline.snapshots.len() < 600, "{}", timeline.snapshots.len());
        for pair in timeline.snapshots.windows(2) {
            let (gap, age) = (pair[1].0 - pair[0].0, MAX_MOVES - pair[0].0);
            assert!(gap <= SPACING.max(age / 16), "a gap of {gap} at {age} ticks back");
        }
    }
}
