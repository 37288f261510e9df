//! Playing by mouse or finger: click to walk or tug, with the wire previewed; drag to lead the robot; or swipe.

use crate::grid::{Cell, Direction, shortest_walk};
use crate::level::Tile;
use crate::rules::{Game, Position};
use crate::scene::{Ghost, Stage, View};
use crate::screens::prelude::*;
use crate::ui::Camera;

/// How far a finger goes for a step, and for another after a turn.
const SWIPE: f32 = 18.0;
const TURN: f32 = 40.0;

#[derive(Clone, Copy)]
pub(super) enum PointerMove {
    Step(Direction),
    /// Dragging back the way one came takes the move back.
    Drag(Direction),
    Tug,
    Undo,
    HandOver,
}

#[derive(Default)]
pub(super) struct Pointer {
    /// In pixels, so that the preview follows a camera that moves under it.
    hover: Option<Vec2>,
    /// While dragging: the copy of the robot that is being led.
    leading: Option<Cell>,
    swipe: Option<Swipe>,
}

/// A finger that came down away from the robots. It makes one step, and one more at each turn.
struct Swipe {
    from: Vec2,
    last: Option<Direction>,
}

impl Swipe {
    fn reach(&mut self, to: Vec2) -> Option<Direction> {
        let gone = to - self.from;
        let along = |way: Direction| way.vector().dot(gone);
        let way = Direction::ALL.into_iter().max_by(|&a, &b| along(a).total_cmp(&along(b)))?;
        // A thumb moves in an arc, which is not a turn.
        let (needed, straightness) = self.last.map_or((SWIPE, 0.0), |_| (TURN, 0.92));
        if self.last == Some(way) {
            self.from = to;
        } else if along(way) >= needed.max(straightness * gone.length()) {
            *self = Self { from: to, last: Some(way) };
            return Some(way);
        }
        None
    }
}

/// The copy of the robot that a click is for: the one on the board that is shown
/// whole, or else the one that the camera follows.
fn robot_in(view: &View, position: &Position) -> Cell {
    let (extent, robot) = (position.solids().extent(), position.cell_of(position.active()));
    if view.is_centred_on(extent) { extent.fold(robot) } else { robot }
}

/// Whether any lap's copy of the twin that is waiting is on `cell`.
fn has_partner(position: &Position, cell: Cell) -> bool {
    let (extent, partner) = (position.solids().extent(), position.active().other());
    position.twin().is_some() && extent.fold(position.cell_of(partner)) == extent.fold(cell)
}

/// Whether a click on `cell` tugs. A crate whose arrow is crossed out can still be pushed by a click
/// from beside it, and any crate by dragging the robot into it.
fn tugs(position: &Position, robot: Cell, cell: Cell) -> bool {
    let extent = position.solids().extent();
    let is_beside = Direction::ALL.into_iter().any(|way| robot.step(way) == cell);
    position.next_tug().is_some_and(|tug| {
        extent.fold(tug.pull.cell) == extent.fold(cell) && (tug.refusal.is_none() || !is_beside)
    })
}

impl Pointer {
    pub fn input(
        &mut self,
        input: &Input,
        camera: &Camera,
        position: &Position,
    ) -> Vec<PointerMove> {
        let is_on_a_robot = |at| {
            camera.locate(at).is_some_and(|(view, pixel)| {
                let cell = view.cell_under(pixel);
                cell == robot_in(&view, position) || has_partner(position, cell)
            })
        };
        let at = match (input, &mut self.swipe) {
            (Input::Grab(from), swipe) if !is_on_a_robot(*from) => {
                *swipe = Some(Swipe { from: *from, last: None });
                return Vec::new();
            }
            (Input::Drag { to, .. }, Some(swipe)) => {
                return Vec::from_iter(swipe.reach(*to).map(PointerMove::Step));
            }
            (Input::Point(at) | Input::Click(_, at) | Input::Grab(at), _) => at,
            (Input::Drag { to, .. }, None) => to,
            _ => {
                let hover = self.hover.filter(|_| !matches!(input, Input::Press(_)));
                *self = Self { hover, ..Self::default() };
                return Vec::new();
            }
        };
        let located = camera.locate(*at);
        self.hover = located.map(|(_, pixel)| pixel);
        let Some((view, pixel)) = located else { return Vec::new() };
        let (robot, target) = (robot_in(&view, position), view.cell_under(pixel));
        match (input, self.leading) {
            (Input::Click(Button::Right, _), _) => vec![PointerMove::Undo],
            (Input::Click(..) | Input::Grab(_), _) if has_partner(position, target) => {
                self.leading = Some(target);
                vec![PointerMove::HandOver]
            }
            (Input::Click(..), _) if tugs(position, robot, target) => vec![PointerMove::Tug],
            (Input::Click(..) | Input::Grab(_), _) => {
                self.leading = Some(robot);
                route(position, robot, target).into_iter().map(PointerMove::Step).collect()
            }
            (_, Some(robot)) if robot != target => {
                // A drag may skip cells, so a direct route is followed, but never a detour.
                let (steps, apart) = (
                    route(position, robot, target),
                    (target.x - robot.x).abs() + (target.y - robot.y).abs(),
                );
                steps
                    .iter()
                    .map(|&step| PointerMove::Drag(step))
                    .filter(|_| steps.len() as i32 == apart)
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn followed(&mut self, pointer_move: PointerMove) {
        if let (PointerMove::Step(direction) | PointerMove::Drag(direction), Some(robot)) =
            (pointer_move, &mut self.leading)
        {
            *robot = robot.step(direction);
        }
    }

    /// What a click would do. The game is left as it was.
    pub fn preview(&self, view: &View, game: &mut Game) -> Option<Preview> {
        let pixel = self.hover.filter(|_| self.leading.is_none())?;
        let (from, target) = (robot_in(view, game.position()), view.cell_under(pixel));
        if has_partner(game.position(), target) {
            return Some(Preview::HandOver(target));
        }
        let position = game.position();
        let (steps, moves) = if tugs(position, from, target) {
            (Vec::new(), vec![position.tug_step()])
        } else {
            let steps = route(position, from, target);
            (steps.clone(), steps.into_iter().map(|way| position.step_towards(way)).collect())
        };
        let (allowed, wire) = game.preview(&moves, |position, allowed| {
            (allowed, (allowed > 0).then(|| Stage::of_position(position).into_ghost()))
        });
        Some(Preview::Walk { from, steps, allowed, wire })
    }
}

pub(super) enum Preview {
    HandOver(Cell),
    Walk {
        from: Cell,
        steps: Vec<Direction>,
        /// How many of the steps the rules allow, and the wire after those.
        allowed: usize,
        wire: Option<Ghost>,
    },
}

impl Preview {
    /// Whether a click would move nothing.
    pub fn goes_nowhere(&self) -> bool {
        matches!(self, Self::Walk { allowed: 0, .. })
    }

    pub fn draw(&self, frame: &mut Frame, view: &View) {
        let (palette, layer) = (frame.palette, frame.scene.top());
        let (mut cell, steps, allowed, wire) = match self {
            Self::Walk { from, steps, allowed, wire } => (*from, steps, *allowed, wire),
            Self::HandOver(cell) => {
                let mut pen = view.pen(layer, cell.centre().in_cells());
                return pen.ring(Vec2::ZERO, 0.52, 0.05, palette.text);
            }
        };
        if let Some(wire) = wire {
            wire.draw(layer, view, palette.light.alpha(0.75));
        }
        for (index, &step) in steps.iter().enumerate().take(allowed + 1) {
            cell = cell.step(step);
            let mut pen = view.pen(layer, cell.centre().in_cells());
            if index == allowed {
                [1.0, -1.0].into_iter().for_each(|y| {
                    pen.line([vec2(-0.16, 0.16 * y), vec2(0.16, -0.16 * y)], 0.07, palette.danger)
                });
            } else if index + 1 == steps.len() {
                pen.frame(
                    Rect::around(Vec2::ZERO, Vec2::splat(0.8)),
                    0.2,
                    0.045,
                    palette.text.alpha(0.7),
                );
            } else {
                pen.disc(Vec2::ZERO, 0.06, palette.text.alpha(0.55));
            }
        }
    }
}

/// A shortest walk, or nothing. It pushes a crate or tries a shut gate only as its last step.
fn route(position: &Position, from: Cell, to: Cell) -> Vec<Direction> {
    let board = &position.puzzle().board;
    let is_open = |cell: Cell| {
        let tile = board.tile(cell);
        let is_shut = matches!(tile, Tile::Gate(colour) if !position.switch_is_on(colour));
        let is_taken = tile.stops_robot() || has_partner(position, cell);
        !is_taken && (cell == to || !is_shut && !position.has_crate(cell))
    };
    shortest_walk(from, to, is_open).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::{Library, Track};
    use crate::level::Mode;

    #[test]
    fn past_the_first_level_one_click_wins_nothing_on_the_main_path() {
        let library = Library::campaign();
        let house = library.with_ids().filter(|&(id, _)| library.is_in_house(id));
        for (_, level) in house.skip(1).filter(|(_, level)| level.track == Track::Main) {
            let puzzle = &level.puzzle.as_ref().unwrap().0;
            for socket in
                puzzle.board.find(|tile| tile == Tile::Socket && puzzle.mode == Mode::Wire)
            {
                // A glimpse of the laps on either side can be clicked too.
                for lap in -1..=1 {
                    let target = socket.shifted(lap * puzzle.board.extent.width, 0);
                    let steps = route(&Position::new(puzzle), puzzle.start, target);
                    assert!(!Game::after(puzzle, steps).is_solved(), "{}", level.name);
                }
            }
        }
    }
}
