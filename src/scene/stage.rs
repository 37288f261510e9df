//! One moment of play, in either mode, and the order in which it is drawn.

use glam::{DVec2, Vec2, vec2};

use super::cord::{Cord, straightened};
use super::pieces::Art;
use super::terrain::{Terrain, corner_of, ripples};
use super::wire_path::{Knot, stretches};
use super::{Ambience, Layer, Mood, Palette, Pen, Rect, Rgba, Robot, Scene, View, motion};
use crate::grid::{Cell, Direction};
use crate::level::{Board, Mode, Puzzle, Tile};
use crate::rules::{Ahead, Position, RopeGame, ahead};
use crate::wire::Wire;

/// A longer wire is drawn from this many bends back, so that no frame takes long.
const BENDS_IN_A_FRAME: usize = 20_000;
pub(crate) const BENDS_IN_A_STILL: usize = 500_000;

type CellTest<'a> = Box<dyn Fn(Cell) -> bool + 'a>;

pub(crate) struct Stage<'a> {
    board: &'a Board,
    side_on: bool,
    /// Lit, switched on, open or ready, as the tile has it.
    is_on: CellTest<'a>,
    has_crate: CellTest<'a>,
    sliding_crate: Option<DVec2>,
    outlet: Option<DVec2>,
    cord: Cord,
    pub robot: Option<Robot>,
}

impl<'a> Stage<'a> {
    /// A board as it starts, which need not be a valid level.
    pub fn of_board(board: &'a Board, mode: Mode) -> Self {
        let start = board.find(|tile| tile == Tile::Start).next();
        let beside = |start: Cell| Direction::ALL.map(|way| start.step(way)).into_iter();
        let lead = start.and_then(|start| {
            let charger = beside(start).find(|&cell| board.tile(cell) == Tile::Charger)?;
            Some(vec![start.edge_with(charger).in_cells(), start.centre().in_cells()])
        });
        Self {
            board,
            side_on: mode == Mode::Rope,
            is_on: Box::new(|_| false),
            has_crate: Box::new(|cell| board.tile(cell).starts_with_crate()),
            sliding_crate: None,
            outlet: lead.as_ref().map(|lead| lead[0]),
            cord: Cord { stretches: lead.into_iter().collect(), ..Cord::default() },
            robot: start.map(|start| Robot::at(start.centre().in_cells())),
        }
    }

    pub fn of_position(position: &'a Position) -> Self {
        let knots = motion::at_rest(&position.wire().tail(BENDS_IN_A_FRAME), position.solids());
        Self::with_knots(position, &knots)
    }

    fn with_knots(position: &'a Position, knots: &[Knot]) -> Self {
        let (puzzle, wire) = (position.puzzle(), position.wire());
        let mood = if position.is_solved() { Mood::Happy } else { Mood::Calm };
        Self {
            board: &puzzle.board,
            side_on: false,
            is_on: Box::new(|cell| match puzzle.board.tile(cell) {
                Tile::Socket => position.is_ready(),
                Tile::Gate(colour) => position.switch_is_on(colour),
                tile => tile.feels_wire() && position.is_on(cell),
            }),
            has_crate: Box::new(|cell| position.has_crate(cell)),
            sliding_crate: None,
            outlet: Some(wire.outlet().in_cells()),
            cord: taut_cord(puzzle, wire, knots),
            robot: Some(Robot { mood, ..Robot::at(wire.end().in_cells()) }),
        }
    }

    /// For a picture that is drawn once, and so can afford far more of a long wire.
    pub fn of_still(position: &'a Position) -> Self {
        let knots = motion::at_rest(&position.wire().tail(BENDS_IN_A_STILL), position.solids());
        let mut stage = Self::with_knots(position, &knots);
        stage.cord.in_full = true;
        stage
    }

    /// `progress` of the way, from 0 to 1, through a move that the rules allow from `position`.
    pub fn of_move(position: &'a Position, direction: Direction, progress: f64) -> Self {
        let (wire, solids) = (&*position.wire().tail(BENDS_IN_A_FRAME), position.solids());
        let robot = motion::robot_on_the_way(wire, direction, progress);
        let gaze =
            (motion::robot_on_the_way(wire, direction, 1.0) - wire.end().in_cells()).as_vec2();
        let mut stage = match ahead(&position.puzzle().board, solids, position.robot(), direction) {
            Ahead::Push(push) => {
                let mut stage =
                    Self::with_knots(position, &motion::dragging(wire, solids, push, progress));
                let home = solids.extent().fold(push.from);
                stage.has_crate = Box::new(move |cell| {
                    position.has_crate(cell) && solids.extent().fold(cell) != home
                });
                stage.sliding_crate = Some(robot + gaze.as_dvec2() - 0.5);
                stage
            }
            _ => Self::with_knots(position, &motion::swinging(wire, solids, direction, progress)),
        };
        stage.robot = Some(Robot { gaze, ..Robot::at(robot) });
        stage
    }

    /// A winning state that the solver found.
    pub fn of_ending(puzzle: &'a Puzzle, wire: &Wire, crates: &'a [Cell]) -> Self {
        let (board, mut solids) = (&*puzzle.board, puzzle.board.solids());
        board.find(Tile::starts_with_crate).for_each(|cell| solids.set(cell, false));
        crates.iter().for_each(|&cell| solids.set(cell, true));
        Self {
            is_on: Box::new(|cell| board.tile(cell).is_lamp() || board.tile(cell) == Tile::Socket),
            has_crate: Box::new(|cell| crates.contains(&board.extent.fold(cell))),
            cord: taut_cord(puzzle, wire, &motion::at_rest(&wire.tail(BENDS_IN_A_FRAME), &solids)),
            robot: Some(Robot { mood: Mood::Happy, ..Robot::at(wire.end().in_cells()) }),
            ..Self::of_board(board, Mode::Wire)
        }
    }

    pub fn of_rope(game: &'a RopeGame) -> Self {
        const LINKS_A_STRETCH: usize = 16;
        let (puzzle, body, path) = (game.puzzle(), game.body(), game.path());
        let starts = (0..path.len()).step_by(LINKS_A_STRETCH);
        let stretches =
            starts.map(|at| straightened(&path[at..path.len().min(at + LINKS_A_STRETCH + 1)]));
        let used = puzzle.length.map_or(0.0, |length| game.paid_out() / length) as f32;
        let mood = if game.is_solved() { Mood::Happy } else { Mood::Calm };
        let gaze = (body.velocity.as_vec2() / vec2(0.07, 0.25)).clamp_length_max(1.0);
        Self {
            board: &puzzle.board,
            side_on: true,
            is_on: Box::new(|cell| match puzzle.board.tile(cell) {
                Tile::Socket => game.is_ready(),
                tile => tile.is_lamp() && game.is_on(cell),
            }),
            has_crate: Box::new(|_| false),
            sliding_crate: None,
            outlet: Some(path[0]),
            cord: Cord { stretches: stretches.collect(), used, ..Cord::default() },
            robot: Some(Robot { at: body.centre, gaze, mood }),
        }
    }

    /// Flings the middle of each leg this many cells sideways.
    pub fn twang(&mut self, cells: f32) {
        self.cord.twang = cells;
    }

    /// Draws on new layers that are clipped to the view, and leaves the last of them on top.
    pub fn draw(&self, scene: &mut Scene, view: &View, palette: &Palette, ambience: Ambience) {
        let extent = self.board.extent;

        let terrain = Terrain { board: self.board, view, palette };
        if self.side_on {
            terrain.bricks(scene.new_layer(view.port));
            terrain.walls_from_the_side(scene.top());
        } else {
            terrain.floor(scene.new_layer(view.port))
        }
        let layer = scene.new_layer(view.port);
        terrain.rim(layer);
        terrain.water(layer, ambience);
        let plain = |tile| matches!(tile, Tile::Floor | Tile::Wall | Tile::Void | Tile::Water);
        let pieces: Vec<_> = terrain.cells().filter(|&(_, tile)| !plain(tile)).collect();
        // Light goes down first, so that it does not wash over the gate or socket beside it.
        for lights in [true, false] {
            for &(cell, tile) in pieces.iter().filter(|(_, tile)| tile.feels_wire() == lights) {
                art(layer, view, corner_of(cell), palette, ambience)
                    .underlay(tile, (self.is_on)(cell));
            }
        }
        if !self.side_on {
            // Square walls alone on a layer need no blending.
            terrain.walls(scene.new_layer(view.port));
        }
        let layer = scene.new_layer(view.port);
        for (cell, tile) in terrain.cells() {
            let mut art = art(layer, view, corner_of(cell), palette, ambience);
            if tile.is_fixed_solid() {
                art.standing(tile, tile.feels_wire() && (self.is_on)(cell));
            } else if (self.has_crate)(cell) {
                art.crate_box(tile.is_pad());
            }
        }
        let copies =
            |at: DVec2| view.copies(extent, at - 1.0, at + 1.0).map(move |shift| at + shift);
        for corner in self.sliding_crate.into_iter().flat_map(copies) {
            art(layer, view, corner, palette, ambience).crate_box(false);
        }
        self.cord.draw(layer, view, extent, palette, ambience);
        for outlet in self.outlet.into_iter().flat_map(copies) {
            view.pen(layer, outlet).disc(Vec2::ZERO, 0.13, palette.glass);
            view.pen(layer, outlet).disc(Vec2::ZERO, 0.085, palette.wire);
        }
        if let Some(robot) = &self.robot {
            copies(robot.at).for_each(|at| robot.draw(&mut view.pen(layer, at), palette));
        }
        if extent.wrap && !self.side_on {
            terrain.seams(scene.new_layer(view.port));
        }
    }

    pub fn into_ghost(self) -> Ghost {
        Ghost(self.cord, self.board.extent)
    }
}

/// A wire that might be: it is drawn alone, and dashed.
pub(crate) struct Ghost(Cord, crate::grid::Extent);

impl Ghost {
    pub fn draw(&self, layer: &mut Layer, view: &View, colour: Rgba) {
        self.0.draw_ghost(layer, view, self.1, colour);
    }
}

fn art<'a>(
    layer: &'a mut Layer,
    view: &View,
    corner: DVec2,
    palette: &'a Palette,
    ambience: Ambience,
) -> Art<'a> {
    Art { pen: view.pen(layer, corner), palette, ambience }
}

fn taut_cord(puzzle: &Puzzle, wire: &Wire, knots: &[Knot]) -> Cord {
    let used = puzzle.length.map_or(0.0, |length| wire.length() / length) as f32;
    Cord { stretches: stretches(knots, puzzle.board.extent), used, ..Cord::default() }
}

/// One tile by itself, from (0, 0) to (1, 1), for palettes and help.
pub(crate) fn draw_tile(pen: Pen<'_>, tile: Tile, on: bool, palette: &Palette) {
    let (mut art, cell) =
        (Art { pen, palette, ambience: Ambience::default() }, Rect::new(0.0, 0.0, 1.0, 1.0));
    match tile {
        Tile::Void => art.pen.frame(cell.grown(-0.1), 0.12, 0.04, palette.rim),
        Tile::Floor => {
            art.pen.rounded(cell.grown(-0.06), 0.1, palette.floor_alt.mix(palette.rim, 0.6))
        }
        Tile::Wall => art.block(palette.wall),
        Tile::Start => {
            Robot::at(DVec2::ZERO).draw(&mut art.pen.inner(Vec2::splat(0.5), 1.0), palette)
        }
        Tile::Water => {
            art.pen.rounded(cell.grown(-0.04), 0.22, palette.water);
            ripples(&mut art.pen, 0.0, palette.ripple);
        }
        Tile::Crate | Tile::CrateOnPad => art.crate_box(tile.is_pad()),
        _ if tile.is_fixed_solid() => art.standing(tile, on),
        _ => art.underlay(tile, on),
    }
}
