//! The scene that both engines run: a slack rope drops on a row of pegs while its end is shaken.

use glam::DVec2;

use crate::grid::{Cell, Extent};
use crate::rope::LINK;

pub const TICKS: usize = 60;
const PEG_ROW: i32 = 6;
const PEG_SPACING: i32 = 6;

pub struct Scene {
    pub extent: Extent,
    /// A zigzag of full-length links, just above the pegs.
    pub nodes: Vec<DVec2>,
}

/// A rope with its first node fixed and its last one led.
pub trait Engine {
    fn new(scene: &Scene) -> Self;
    fn tick(&mut self, end: DVec2);
    fn nodes(&self) -> Vec<DVec2>;
}

impl Scene {
    /// `count` nodes between the two ends.
    pub fn new(count: usize) -> Self {
        let mut at = DVec2::new(1.0, f64::from(PEG_ROW) - 0.3);
        let mut nodes = vec![at];
        for link in 0..=count {
            at += DVec2::new(0.96, if link / 10 % 2 == 0 { -0.28 } else { 0.28 }) * LINK;
            nodes.push(at);
        }
        Self { extent: Extent { width: at.x as i32 + 3, height: 16, wrap: true }, nodes }
    }

    pub fn is_peg(cell: Cell) -> bool {
        cell.y == PEG_ROW && cell.x % PEG_SPACING == PEG_SPACING - 1
    }

    pub fn length(&self) -> f64 {
        (self.nodes.len() - 1) as f64 * LINK
    }

    /// The end rises by a cell and a half and comes back.
    pub fn end(&self, tick: usize) -> DVec2 {
        let phase = std::f64::consts::TAU * tick as f64 / TICKS as f64;
        self.nodes[self.nodes.len() - 1] - DVec2::new(0.0, 0.75 * (1.0 - phase.cos()))
    }
}
