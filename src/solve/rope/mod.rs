//! A best-effort search for a win of a rope level.
//!
//! Simulating the rope costs about a hundred times as much as moving the robot, and the robot never
//! feels it. So the search moves a [`Scout`], which has only the taut path, and guesses the lamps
//! from that. Each new way of arriving at a socket is then replayed in the real game, the likeliest
//! first, and only a replay that wins is reported.
//!
//! Keys are held for several ticks at a time, and states that are nearly alike count as one. So a
//! win need not be the shortest, and finding none proves nothing.

mod frontier;
mod lamp_guess;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::iter::{repeat_n, successors};

use glam::DVec2;
use itertools::{Itertools, iproduct};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use self::frontier::Frontier;
use self::lamp_guess::LampGuess;
use super::budget::{Budget, GaveUp, map_bytes, set_bytes, vec_bytes};
use crate::grid::Cell;
use crate::level::moves::Held;
use crate::level::{Puzzle, Tile};
use crate::rope::{LINK, floor};
use crate::rules::{Body, LevelData, RopeGame, Scout};

/// Keys are held for at least this many ticks, and then until the robot's motion has changed.
const LEAST_TICKS: u8 = 8;
const MOST_TICKS: u8 = 48;
/// States count as one within this many cells, and this many cells per tick.
const PLACE_STEP: f64 = 0.5;
const SPEED_STEP: DVec2 = DVec2::new(0.04, 0.1);
/// How many times less often a state is tried: for each dark lamp, for each lap that does not lie
/// between the start and the socket, and when its bends leave too little rope to reach a socket.
const PER_DARK_LAMP: f64 = 1.2;
const PER_LAP_ASTRAY: f64 = 1.5;
const WHEN_TOO_SHORT: f64 = 1000.0;
/// The most laps astray, besides one for each lamp.
const SPARE_LAPS: usize = 2;
/// With more sockets than this, one is taken to be in reach.
const MOST_SOCKETS: usize = 64;
/// At the socket a replay waits this long for the rope to settle, and then winds in for as long.
const SETTLING_TICKS: u8 = 90;
/// The work of one tick of a scout, of filing a state, and of one tick of one of the rope's nodes.
const TICK_WORK: u64 = 30;
const FILING_WORK: u64 = 90;
const NODE_WORK: f64 = 10.0;

/// Returns a game that has been won, or `None` if the search ran out of things to try. `puzzle` must
/// be a rope level.
pub(crate) fn find_rope_win(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
) -> Result<Option<RopeGame>, GaveUp> {
    if !puzzle.has_socket() {
        return Ok(None);
    }
    let level = &LevelData::new(puzzle);
    let mut search = Search::new(level);
    budget.search(|budget| {
        search.expand(None, Scout::new(level), budget)?;
        loop {
            let next = search.frontier.pop();
            // Replays get a third of the work, and all of it once nothing else is left.
            while (next.is_none() || 2 * search.replay_work <= search.scout_work)
                && let Some(Reverse((_, arrival))) = search.arrivals.pop()
            {
                if let Some(game) = search.replay(arrival, budget)? {
                    return Ok(Some(game));
                }
            }
            let Some((_, link)) = next else { return Ok(None) };
            let mut scout = search.visited[link.from as usize].scout.clone();
            link.ticks().for_each(|held| _ = scout.tick(level, held));
            search.expand(Some(link), scout, budget)?;
        }
    })
}

/// How a state is reached: by holding some keys from a visited state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    from: u32,
    held: Held,
    ticks: u8,
}

impl Link {
    fn ticks(self) -> impl Iterator<Item = Held> + Clone {
        repeat_n(self.held, self.ticks.into())
    }
}

struct Visited {
    scout: Scout,
    /// `None` for the start.
    link: Option<Link>,
}

/// The robot's motion, rounded so that states that are nearly alike are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Motion {
    place: Cell,
    speed: Cell,
    grounded: bool,
    hanging: bool,
}

impl Motion {
    fn of(scout: &Scout) -> Self {
        let Body { centre, velocity, grounded, hanging } = scout.body();
        Self {
            place: cell_of(centre / PLACE_STEP),
            speed: cell_of(velocity / SPEED_STEP + 0.5),
            grounded,
            hanging,
        }
    }
}

/// The key by which the frontier groups states. It takes from each group in turn.
#[derive(PartialEq, Eq, Hash)]
struct Niche {
    cell: Cell,
    grounded: bool,
    hanging: bool,
    dark_lamps: u32,
    is_too_short: bool,
}

fn cell_of(point: DVec2) -> Cell {
    Cell::new(floor(point.x), floor(point.y))
}

struct Search<'a> {
    level: &'a LevelData,
    sockets: Vec<DVec2>,
    lamps: LampGuess,
    visited: Vec<Visited>,
    /// The heap memory of the scouts in `visited`.
    path_bytes: usize,
    /// Within a niche the shortest rope goes first. Its length is in links.
    frontier: Frontier<Niche, (u32, Link)>,
    /// The shortest rope, in whole cells, with which each state has been seen, by the state's hash.
    seen: FxHashMap<u64, u32>,
    /// The arrivals at a socket that wait to be replayed, by their dark lamps and then their rope.
    arrivals: BinaryHeap<Reverse<((u32, u32), Link)>>,
    seen_arrivals: FxHashSet<u64>,
    scout_work: u64,
    replay_work: u64,
}

impl<'a> Search<'a> {
    fn new(level: &'a LevelData) -> Self {
        let board = &level.puzzle.board;
        Self {
            level,
            sockets: board
                .find(|tile| tile == Tile::Socket)
                .map(|cell| cell.centre().in_cells())
                .collect(),
            lamps: LampGuess::new(board),
            visited: Vec::new(),
            path_bytes: 0,
            frontier: Frontier::new(),
            seen: FxHashMap::default(),
            arrivals: BinaryHeap::new(),
            seen_arrivals: FxHashSet::default(),
            scout_work: 0,
            replay_work: 0,
        }
    }

    fn bytes(&self) -> usize {
        vec_bytes(&self.visited)
            + self.path_bytes
            + self.lamps.bytes()
            + self.frontier.bytes()
            + map_bytes(&self.seen)
            + set_bytes(&self.seen_arrivals)
            + 32 * self.arrivals.len()
    }

    /// Visits a state, and files what each choice of keys leads to.
    fn expand(
        &mut self,
        link: Option<Link>,
        start: Scout,
        budget: &mut Budget<'_>,
    ) -> Result<(), GaveUp> {
        let (from, motion) = (self.visited.len() as u32, Motion::of(&start));
        self.path_bytes += 32 * (start.taut_path().bend_count() + 2);
        self.visited.push(Visited { scout: start.clone(), link });
        for held in choices(&start, link.is_some_and(|link| link.held.jump)) {
            let mut scout = start.clone();
            for ticks in 1..=MOST_TICKS {
                self.scout_work += TICK_WORK;
                budget.visit(TICK_WORK, || self.bytes())?;
                if !scout.tick(self.level, held) {
                    break;
                }
                let link = Link { from, held, ticks };
                self.note_arrival(&scout, link);
                let has_landed = scout.body().grounded && !motion.grounded;
                if has_landed || ticks >= LEAST_TICKS && Motion::of(&scout) != motion {
                    self.file(&scout, link);
                    break;
                }
            }
            let work = FILING_WORK + std::mem::take(&mut self.lamps.work);
            self.scout_work += work;
            budget.spend(work, || self.bytes())?;
        }
        Ok(())
    }

    /// Adds a state to the frontier, unless one like it has been seen with no more rope out.
    fn file(&mut self, scout: &Scout, link: Link) {
        let path = scout.taut_path();
        let (dark, length) = (self.lamps.dark(path), path.length());
        let state = (Motion::of(scout), link.held.jump, cell_of(path.pivot()), dark);
        let shortest = self.seen.entry(FxBuildHasher.hash_one(state)).or_insert(u32::MAX);
        if length as u32 + 2 > *shortest {
            return;
        }
        *shortest = length as u32;
        let (lap, goal) = (self.level.lap_of(path.end().x), self.level.puzzle.laps.unwrap_or(0));
        let laps_astray = lap.abs_diff(lap.clamp(goal.min(0), goal.max(0))) as usize;
        // Without this limit, the search of a looping world would never end.
        if laps_astray > SPARE_LAPS + self.level.lamp_count() {
            return;
        }
        let Body { centre, grounded, hanging, .. } = scout.body();
        let (dark_lamps, is_too_short) = (dark.count_ones(), !self.may_reach_socket(scout));
        // `powi` may round differently on another platform.
        let factors = repeat_n(PER_DARK_LAMP, dark_lamps as usize)
            .chain(repeat_n(PER_LAP_ASTRAY, laps_astray))
            .chain(is_too_short.then_some(WHEN_TOO_SHORT));
        let interval = (16.0 * factors.product::<f64>()) as u64;
        let niche = Niche { cell: cell_of(centre), grounded, hanging, dark_lamps, is_too_short };
        self.frontier.push(niche, interval, ((length / LINK) as u32, link));
    }

    /// Whether the rope is long enough to reach a socket without giving up a bend.
    fn may_reach_socket(&self, scout: &Scout) -> bool {
        let (puzzle, path) = (&self.level.puzzle, scout.taut_path());
        let (Some(length), width) = (puzzle.length, f64::from(puzzle.board.extent.width)) else {
            return true;
        };
        self.sockets.len() > MOST_SOCKETS
            || self.sockets.iter().any(|&socket| {
                let lap =
                    puzzle.laps.map_or(((path.pivot().x - socket.x) / width).round(), f64::from);
                path.length_to_pivot() + path.pivot().distance(socket + DVec2::X * lap * width)
                    <= length + 1.0
            })
    }

    /// If the robot is in a socket on the right lap, in a way that is new, queues a replay.
    fn note_arrival(&mut self, scout: &Scout, link: Link) {
        let (puzzle, body, path) = (&self.level.puzzle, scout.body(), scout.taut_path());
        let cell = cell_of(body.centre);
        if puzzle.board.tile(cell) != Tile::Socket
            || puzzle.laps.is_some_and(|lap| lap != self.level.lap_of(body.centre.x))
        {
            return;
        }
        let bends = path.points().map(cell_of).collect_vec();
        let slack = (scout.paid_out() - path.length()) as u32;
        let arrival = FxBuildHasher.hash_one((bends, body.grounded, body.hanging, slack));
        if self.seen_arrivals.insert(arrival) {
            let rank = (self.lamps.dark(path).count_ones(), path.length() as u32);
            self.arrivals.push(Reverse((rank, link)));
        }
    }

    /// Plays the keys that lead to `arrival` in the real game, and returns the game if they win.
    fn replay(
        &mut self,
        arrival: Link,
        budget: &mut Budget<'_>,
    ) -> Result<Option<RopeGame>, GaveUp> {
        let links =
            successors(Some(arrival), |link| self.visited[link.from as usize].link).collect_vec();
        let ending = [Held::default(), Held { up: true, ..Held::default() }];
        let ending = ending.map(|held| Link { held, ticks: SETTLING_TICKS, ..arrival });
        let mut game = RopeGame::start(&self.level.puzzle);
        for link in links.into_iter().rev().chain(ending) {
            let work = (f64::from(link.ticks) * NODE_WORK * game.paid_out() / LINK) as u64;
            self.replay_work += work;
            budget.spend(work, || self.bytes())?;
            game.run(link.ticks());
        }
        Ok(Some(game).filter(RopeGame::is_solved))
    }
}

/// The keys that are worth holding next. `is_jump_held` tells whether the last ones included jump.
fn choices(scout: &Scout, is_jump_held: bool) -> impl Iterator<Item = Held> + use<> {
    let body = scout.body();
    let is_rising = body.velocity.y < 0.0 && !body.hanging;
    let may_jump = if is_jump_held { is_rising } else { !is_rising };
    let none = Held::default();
    let actions = [
        Some(none),
        may_jump.then_some(Held { jump: true, ..none }),
        (!is_rising).then_some(Held { up: true, ..none }),
        (!is_rising && !body.grounded).then_some(Held { down: true, ..none }),
    ];
    let ways = [(false, true), (true, false), (false, false)];
    iproduct!(actions.into_iter().flatten(), ways).map(|(held, (left, right))| Held {
        left,
        right,
        ..held
    })
}
