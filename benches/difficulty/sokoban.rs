//! Plain Sokoban, with no wire, for the model player to play.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::authoring::grade::crates::CrateJudge;
use crate::authoring::grade::plans::{Look, Playable};
use crate::grid::{Cell, Direction, Extent};
use crate::level::{Board, Puzzle, Tile};

const MOST_STATES: usize = 10_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    player: Cell,
    /// An index into `Sokoban::layouts`.
    layout: u32,
}

pub struct Sokoban {
    board: Arc<Board>,
    player: Cell,
    judge: CrateJudge,
    /// Each arrangement of boxes that has been met, and how far it looks from a win.
    layouts: Vec<(Vec<Cell>, Option<i32>)>,
    ids: FxHashMap<Vec<Cell>, u32>,
}

impl Sokoban {
    /// Reads rows of XSB glyphs, which may be of different lengths.
    pub fn new(rows: &[String]) -> Result<Self, String> {
        if let Some(glyph) = rows.concat().chars().find(|&glyph| !"#@+$*. -_".contains(glyph)) {
            return Err(format!("{glyph:?} is not a Sokoban glyph; use `#@+$*.` and spaces"));
        }
        let width = rows.iter().map(String::len).max().unwrap_or(0) as i32;
        let extent = Extent { width, height: rows.len() as i32, wrap: false };
        let glyph = |cell: Cell| rows[cell.y as usize].as_bytes().get(cell.x as usize).copied();
        let player = extent.cells().find(|&cell| matches!(glyph(cell), Some(b'@' | b'+')));
        let player = player.ok_or("the map has no player; add `@`")?;
        let board = Arc::new(Board::from_fn(extent, |cell| match glyph(cell) {
            Some(b'#') => Tile::Wall,
            Some(b'$') => Tile::Crate,
            Some(b'*') => Tile::CrateOnPad,
            Some(b'.' | b'+') => Tile::Pad,
            _ => Tile::Floor,
        }));
        // The judge needs only a board, so the rest of this puzzle does not matter.
        let puzzle = Puzzle { board: board.clone(), .."map = 'C@'".parse().unwrap() };
        let judge = CrateJudge::new(&puzzle);
        Ok(Self { board, player, judge, layouts: Vec::new(), ids: FxHashMap::default() })
    }

    fn layout(&mut self, mut boxes: Vec<Cell>) -> u32 {
        boxes.sort_unstable();
        *self.ids.entry(boxes).or_insert_with_key(|boxes| {
            self.layouts.push((boxes.clone(), self.judge.distance(boxes)));
            self.layouts.len() as u32 - 1
        })
    }

    fn step(&mut self, state: State, way: Direction) -> Option<State> {
        let player = state.player.step(way);
        let (boxes, beyond) = (&self.layouts[state.layout as usize].0, player.step(way));
        if !boxes.contains(&player) {
            return (!self.board.tile(player).stops_robot()).then_some(State { player, ..state });
        }
        if boxes.contains(&beyond) || self.board.tile(beyond).stops_robot() {
            return None;
        }
        let boxes = boxes.iter().map(|&cell| if cell == player { beyond } else { cell });
        let layout = self.layout(boxes.collect());
        self.layouts[layout as usize].1.map(|_| State { player, layout })
    }

    /// The fewest moves that win, if a breadth-first search finds them within [`MOST_STATES`].
    pub fn solution_length(&mut self) -> Option<u32> {
        let start = self.start();
        let (mut open, mut seen) = (VecDeque::from([(start, 0)]), HashSet::from([start]));
        while let Some((state, moves)) = open.pop_front().filter(|_| seen.len() < MOST_STATES) {
            if self.look(state) == Look::Won {
                return Some(moves);
            }
            let next = self.moves(state).into_iter().filter(|&next| seen.insert(next));
            open.extend(next.map(|next| (next, moves + 1)));
        }
        None
    }
}

impl Playable for Sokoban {
    type State = State;

    fn start(&mut self) -> State {
        let boxes = self.board.find(Tile::starts_with_crate).collect();
        State { player: self.player, layout: self.layout(boxes) }
    }

    fn moves(&mut self, state: State) -> Vec<State> {
        Direction::ALL.into_iter().filter_map(|way| self.step(state, way)).collect()
    }

    fn look(&mut self, state: State) -> Look {
        match self.layouts[state.layout as usize] {
            (_, Some(0)) => Look::Won,
            (_, distance) => {
                Look::Open { distance: distance.unwrap_or(0), scene: (state.layout, 0) }
            }
        }
    }

    /// With no wire in the way, every walk is as plain as it looks.
    fn twists(&mut self, _: State, _: State, _: u32) -> u32 {
        0
    }
}
