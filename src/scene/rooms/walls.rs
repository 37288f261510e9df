//! A room's walls, seen from above and a little from the south.
//!
//! They stand outside the floor, so they hide none of the puzzle. Only a wall to the north of the
//! floor shows its face, which carries the wallpaper and the things that tell which room this is.

use glam::{Vec2, vec2};

use super::terrain::{Run, Terrain};
use crate::grid::Cell;
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::{Brush, Layer, Rect, Rgba};

/// Wall art has this many units to a cell, and a wall is this many of those units high.
pub(super) const WALL_UNITS: f32 = 60.0;
pub(super) const WALL_ART_HEIGHT: f32 = 92.0;
/// In cells: the height of a wall's face, that of a wall that is only one cell thick, the width of
/// a wall's top, and how much shows of the outside of the south wall.
const TALL: f32 = WALL_ART_HEIGHT / WALL_UNITS;
const LOW: f32 = 0.52;
const THICKNESS: f32 = 0.42;
const OUTER_FACE: f32 = 0.2;
/// The moulding along the inner edge of a wall's top.
const MOULDING: f32 = 0.12;

impl Terrain<'_> {
    /// The height of the wall's face that rises from the north edge of `cell`, or 0.
    fn face_height(&self, cell: Cell) -> f32 {
        match [0, -1, -2].map(|dy| self.is_outside(cell.shifted(0, dy))) {
            // In a thumbnail, a face would be taken for more floor.
            _ if self.view.scale < FINE_SCALE => 0.0,
            [false, true, true] => TALL,
            [false, true, false] => LOW,
            _ => 0.0,
        }
    }

    fn faces(&self, height: f32) -> Vec<Run> {
        self.runs(|cell| self.face_height(cell) == height)
    }

    /// Draws the walls, which the floor must then be drawn over.
    pub fn draw_walls(&self, layer: &mut Layer) {
        let floors = self.runs(|cell| !self.is_outside(cell)).into_iter().map(|run| (run, 0.0));
        let faces =
            [TALL, LOW].map(|height| self.faces(height).into_iter().map(move |run| (run, height)));
        let faces: Vec<_> = faces.into_iter().flatten().collect();
        let insides: Vec<_> = floors.chain(faces.iter().copied()).collect();
        // The walls' tops are drawn as the floors and faces, enlarged. Each pass enlarges them
        // less, and so leaves a band of the pass before showing.
        let passes = [
            (THICKNESS, OUTER_FACE, Rgba::BLACK, 0.62),
            (THICKNESS, 0.0, Rgba::WHITE, 0.12),
            (THICKNESS - 0.035, 0.0, Rgba::BLACK, 0.1),
            (MOULDING + 0.03, 0.0, Rgba::BLACK, 0.42),
            (MOULDING, 0.0, Rgba::WHITE, 0.24),
            (0.025, 0.0, Rgba::BLACK, 0.75),
        ];
        for (growth, drop, tone, share) in passes {
            for &(run, height) in &insides {
                let mut rect = run.band(-height, 1.0).grown(growth);
                rect.max.y += drop;
                self.pen(layer, run.first).rounded(rect, 0.0, top_colour(&run, tone, share));
            }
        }
        for (run, height) in faces {
            self.draw_face(layer, run, height);
        }
    }

    fn draw_face(&self, layer: &mut Layer, run: Run, height: f32) {
        let (room, look) = (run.lit.room, run.lit.on_walls());
        let mut pen = self.pen(layer, run.first);
        pen.rounded(run.band(-height, 0.0), 0.0, room.wall.shaded(look.light));
        for x in 0..run.width {
            room.paper.draw(&mut pen.inner(vec2(x as f32, 0.0), 1.0 / WALL_UNITS), look);
        }
        if height == LOW {
            // The wallpaper is too tall for this wall. The floor to the north hides the rest of it.
            pen.rounded(run.band(-1.0, -LOW), 0.0, top_colour(&run, Rgba::BLACK, 0.1));
            for top in [-1.0, -LOW - MOULDING] {
                let moulding = run.band(top, top + MOULDING);
                pen.rounded(moulding, 0.0, top_colour(&run, Rgba::WHITE, 0.24));
            }
        }
        pen.fade(
            run.band(-height, -0.5 * height),
            [0.3, 0.0].map(|alpha| Rgba::BLACK.alpha(alpha)),
        );
    }

    /// Draws what hangs on the tall walls or stands against them, and the shade at their feet.
    pub fn dress_walls(&self, layer: &mut Layer) {
        if self.view.scale < FINE_SCALE {
            return;
        }
        for (dx, dy, depth, alpha) in [(0, -1, 0.55, 0.4), (-1, 0, 0.35, 0.34), (1, 0, 0.16, 0.22)]
        {
            let is_beside =
                |cell: Cell| !self.is_outside(cell) && self.is_outside(cell.shifted(dx, dy));
            for run in self.runs(is_beside) {
                let (inward, area) = (-vec2(dx as f32, dy as f32) * depth, run.band(0.0, 1.0));
                let foot = if dx > 0 { area.max } else { area.min };
                let along = if dx == 0 { Vec2::X * area.size().x } else { Vec2::NEG_Y * dx as f32 };
                let colours = [alpha, 0.0].map(|alpha| Rgba::BLACK.alpha(alpha));
                let shade = Brush::Linear([foot, foot + inward], colours);
                self.pen(layer, run.first)
                    .cover(Rect::spanning(foot, foot + along + inward), shade);
            }
        }
        for run in self.faces(TALL) {
            let mut cell = run.first;
            while cell.x < run.first.x + run.width {
                let wall = self.whole_wall(cell);
                self.hang(layer, wall);
                cell = wall.first.shifted(wall.width, 0);
            }
        }
        for height in [TALL, LOW] {
            self.faces(height).into_iter().for_each(|run| self.draw_corners(layer, run, height));
        }
    }

    /// Puts a post at each end of a face that has floor beside it, to show where the wall stops.
    fn draw_corners(&self, layer: &mut Layer, run: Run, height: f32) {
        for (dx, x) in [(-1, 0.0), (run.width, run.width as f32 - MOULDING)] {
            if !self.is_outside(run.first.shifted(dx, -1)) {
                let (mut pen, post) =
                    (self.pen(layer, run.first), Rect::new(x, -height, MOULDING, height));
                pen.rounded(post.narrowed(-0.02), 0.0, top_colour(&run, Rgba::BLACK, 0.75));
                pen.rounded(post, 0.0, top_colour(&run, Rgba::WHITE, 0.1));
            }
        }
    }

    /// The tall face that rises from `cell`, in view or not, as far as it goes on this lap. What
    /// hangs on it must not move when the camera does.
    fn whole_wall(&self, cell: Cell) -> Run {
        let (lit, column) = ((self.room_at)(cell), self.board.extent.fold(cell).x);
        let goes_on = |&dx: &i32| {
            let other = cell.shifted(dx, 0);
            self.face_height(other) == TALL && (self.room_at)(other) == lit
        };
        let left = (-column..0).rev().take_while(goes_on).count() as i32;
        let right = (0..self.board.extent.width - column).take_while(goes_on).count() as i32;
        Run { first: cell.shifted(-left, 0), width: left + right, lit }
    }

    /// Fills `wall` with things that are two cells wide and one cell wide, by turns.
    fn hang(&self, layer: &mut Layer, wall: Run) {
        let (room, look) = (wall.lit.room, wall.lit.on_walls());
        let (start, (low, high)) =
            (self.cell_hash(wall.first) + wall.width as usize, self.view.bounds());
        for (turn, x) in (0..wall.width).step_by(3).enumerate() {
            let bays = match wall.width - x {
                1 => vec![(&room.narrow, 0.5, 1)],
                2 => vec![(&room.wide, 1.0, 0)],
                _ => vec![(&room.narrow, 0.5, 0), (&room.wide, 2.0, 0)],
            };
            let is_in_view = (low.x - 3.0..high.x).contains(&f64::from(wall.first.x + x));
            for (drawings, middle, skip) in bays.into_iter().filter(|_| is_in_view) {
                let Some(drawing) = drawings.iter().cycle().nth((start + turn + skip) % 60) else {
                    continue;
                };
                let mut pen = self.pen(layer, wall.first.shifted(x, 0));
                drawing.draw(&mut pen.inner(vec2(middle, 0.0), 1.0 / WALL_UNITS), look);
            }
        }
    }
}

fn top_colour(run: &Run, tone: Rgba, share: f32) -> Rgba {
    run.lit.room.wall_top.mix(tone, share).shaded(run.lit.on_furniture().light)
}
