//! For a rope level: how far a jump carries from a cell, and how much rope is left there.

use std::sync::LazyLock;

use glam::{DVec2, dvec2};

use crate::grid::{Cell, Segment, shortest_walk};
use crate::level::moves::Held;
use crate::level::{Board, Puzzle};
use crate::rules::RopeGame;
use crate::scene::View;
use crate::screens::prelude::*;
use crate::wire::Wire;

/// The robot's centre at each tick of a running jump, relative to the centre of the cell that it
/// jumps from. It is found by playing a jump off a high ledge under the game's own rules.
static JUMP: LazyLock<Vec<DVec2>> = LazyLock::new(|| {
    let row = |start: &str| format!("{start:.<30}\n");
    let map =
        row("").repeat(4) + &row("C@") + &row("######") + &row("").repeat(14) + &"#".repeat(30);
    let course: Puzzle =
        format!("mode = 'rope'\nmap = '''\n{map}'''").parse().expect("the course is a level");
    let (mut game, take_off) = (RopeGame::start(&course), dvec2(5.5, 4.5));
    let mut path = Vec::new();
    while game.body().centre.y < 18.0 {
        let jump = game.body().centre.x >= take_off.x;
        path.extend(jump.then(|| game.body().centre - take_off));
        game.tick(Held { right: true, jump, ..Held::default() });
    }
    path
});

pub(crate) struct Guides {
    pub cell: Cell,
    arcs: Vec<Vec<DVec2>>,
    /// The rope pulled taut along the shortest way here, and its length.
    rope: Option<(Vec<DVec2>, f64)>,
    length: Option<f64>,
}

impl Guides {
    pub fn from(cell: Cell, puzzle: &Puzzle) -> Self {
        let (board, solids) = (&puzzle.board, puzzle.board.solids());
        let ways = [-1.0, 1.0].into_iter().filter(|_| !solids.contains(cell));
        // Within the lap, since that is what the editor shows.
        let is_open = |at: Cell| !solids.contains(at) && board.extent.fold(at) == at;
        let rope = shortest_walk(puzzle.start, cell, |at| at == cell || is_open(at)).map(|steps| {
            let walk = steps.iter().scan(puzzle.start, |at, &way| {
                *at = at.step(way);
                Some(*at)
            });
            // A solid is reached when the rope is beside it.
            let walk: Vec<_> =
                [puzzle.start].into_iter().chain(walk).filter(|&at| is_open(at)).collect();
            let ends = Segment::new(puzzle.outlet(), walk[walk.len() - 1].centre());
            let wire = Wire::along(&walk, 1, ends, &solids);
            let bends = wire.bends().map(|bend| bend.at);
            let points = [ends.from].into_iter().chain(bends).chain([ends.to]);
            (points.map(|point| point.in_cells()).collect(), wire.length())
        });
        Self {
            cell,
            arcs: ways.map(|way| arc(board, cell, way)).collect(),
            rope,
            length: puzzle.length,
        }
    }

    pub fn explanation(&self) -> Option<String> {
        let (_, used) = self.rope.as_ref()?;
        let left = match self.length {
            Some(length) if length < *used => format!(", {:.1} more than there is", used - length),
            Some(length) => format!("; the ring is the {:.1} left", length - used),
            None => String::new(),
        };
        Some(format!("The dots are a running jump. Getting here takes {used:.1} of rope{left}."))
    }

    pub fn draw(&self, frame: &mut Frame, view: &View) {
        let palette = frame.palette;
        let mut pen = view.pen(frame.scene.top(), DVec2::ZERO);
        if let Some((points, used)) = &self.rope {
            let left = self.length.map(|length| (length - used) as f32);
            let colour =
                if left.is_some_and(|left| left < 0.0) { palette.danger } else { palette.wire };
            pen.line(points.iter().map(|at| at.as_vec2()), 0.05, colour.alpha(0.6));
            if let Some(left) = left.filter(|left| *left > 0.0) {
                pen.ring(self.cell.centre().in_cells().as_vec2(), left, 0.06, colour.alpha(0.6));
            }
        }
        for at in self.arcs.iter().flat_map(|arc| arc.iter().step_by(2)) {
            pen.disc(at.as_vec2(), 0.07, palette.eyes);
        }
    }
}

/// The path of a running jump until it meets a solid. `way` is 1 for right and -1 for left.
fn arc(board: &Board, from: Cell, way: f64) -> Vec<DVec2> {
    let points = JUMP.iter().map(|&offset| from.centre().in_cells() + offset * dvec2(way, 1.0));
    let is_free = |at: &DVec2| !board.tile(Cell::containing(*at)).is_fixed_solid();
    points.take_while(is_free).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_rises_two_and_a_half_cells_and_the_rope_goes_round_a_wall() {
        let map = ["............"; 4].join("\n") + "\n...#........\nC@.#........\n############";
        let puzzle = format!("mode = 'rope'\nlength = 9\nmap = '''\n{map}'''").parse().unwrap();
        let guides = Guides::from(Cell::new(5, 5), &puzzle);
        let top = guides.arcs[1].iter().map(|at| at.y).fold(f64::MAX, f64::min);
        assert!((5.6 - top - 2.5).abs() < 0.1, "{top}");
        // From the outlet over both top corners of the wall: 2.5 + 1 + 1.5 √2.
        assert!(guides.explanation().unwrap().ends_with("5.6 of rope; the ring is the 3.4 left."));
        assert!(Guides::from(Cell::new(3, 4), &puzzle).arcs.is_empty());
    }
}
