//! Tautline's rope, with its taut path.

use glam::DVec2;

use crate::grid::Solids;
use crate::rope::{Rope, TautPath};
use crate::scene::{Engine, Scene};

pub struct Ours {
    solids: Solids,
    taut_path: TautPath,
    rope: Rope,
    length: f64,
}

impl Engine for Ours {
    fn new(scene: &Scene) -> Self {
        Self {
            solids: Solids::from_fn(scene.extent, Scene::is_peg),
            taut_path: TautPath::new(scene.nodes[0], scene.end(0)),
            rope: Rope::along(scene.nodes.iter().copied(), scene.length()),
            length: scene.length(),
        }
    }

    fn tick(&mut self, end: DVec2) {
        self.taut_path.move_end(&self.solids, end);
        let asleep = self.rope.step(&self.solids, &self.taut_path, self.length);
        assert_eq!(asleep, 0, "the comparison is of moving nodes");
    }

    fn nodes(&self) -> Vec<DVec2> {
        self.rope.nodes().to_vec()
    }
}
