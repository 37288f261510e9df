//! Which lamps, switches, dyes and fuses a leg of the wire touches.

use std::sync::Arc;

use super::hue::Hue;
use crate::grid::{Cell, Point, RowBits, Scan, Segment, Side};
use crate::level::{Board, Colour, Dye, Tile};

/// The number of separate visits that light a double lamp.
pub(crate) const VISITS_TO_LIGHT: u32 = 2;

/// A touch that counts: a spin lamp passed the wrong way gives none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    Lamp(Cell),
    Switch(Cell, Colour),
    Fuse(Cell),
    /// The numbered lamps at one corner, as a bit for each number.
    Numbers(u16),
    /// A colour lamp sees the wire's colour so far, so it is reported before a dye at the same
    /// corner.
    ColourLamp(Cell, Dye),
    /// The wire has this colour from here on.
    Dye(Hue),
    /// The wire comes to a double lamp from somewhere other than that lamp's own rim.
    Visit(Cell),
}

#[derive(Debug)]
pub(crate) struct Sensors {
    board: Arc<Board>,
    corners: RowBits,
    /// The numbered lamps, in their order.
    pub numbered: Vec<Cell>,
    pub lamp_count: usize,
    any: bool,
}

impl Sensors {
    pub fn new(board: Arc<Board>) -> Self {
        let (mut corners, mut any) = (RowBits::new(board.extent), false);
        for cell in board.find(Tile::feels_wire) {
            any = true;
            for corner in cell.corners() {
                corners.set(corner, true);
            }
        }
        let mut numbered: Vec<_> = board.find(|tile| matches!(tile, Tile::Numbered(_))).collect();
        numbered.sort_by_key(|&cell| board.tile(cell).glyph());
        Self { lamp_count: board.find(Tile::is_lamp).count(), board, corners, numbered, any }
    }

    /// A quick conservative test of whether `leg` can touch anything. The robot's leg is often only
    /// half a cell wide or high, and then it meets no corner.
    #[inline]
    pub fn may_feel(&self, leg: Segment) -> bool {
        let is_narrow = leg.heading().x.abs() == 1 || leg.heading().y.abs() == 1;
        self.any && (leg.to.is_corner() || !is_narrow)
    }

    /// Visits the touches along `leg` in order, with cells on lap 0. Its first point belongs to
    /// the leg before.
    pub fn along(&self, leg: Segment, mut visit: impl FnMut(Touch)) {
        if !self.may_feel(leg) {
            return;
        }
        let heading = leg.heading();
        if heading.y != 0 || leg.from.y & 1 == 1 {
            return leg.corners().for_each(|corner| self.at(corner, heading, &mut visit));
        }
        // A horizontal leg touches the same things on every lap. Each lap can light one more
        // number, and two laps settle all dyes and visits, so further laps are skipped. Skipping
        // whole laps keeps the final dye the same.
        let lap = 2 * self.board.extent.width;
        let spare_laps = (heading.x.abs() / lap - self.numbered.len() as i32 - 2).max(0);
        let (mut at, end) = (leg.from.x, leg.to.x - heading.x.signum() * spare_laps * lap);
        while let Some(corner) = match heading.x {
            1.. => self.corners.find(leg.from.y, at + 1, end, Scan::Rightward),
            _ => self.corners.find(leg.from.y, end, at - 1, Scan::Leftward),
        } {
            self.at(corner, heading, &mut visit);
            at = corner.x;
        }
    }

    fn at(&self, corner: Point, heading: Point, visit: &mut impl FnMut(Touch)) {
        let (mut numbers, mut has_dye) = (0, false);
        for cell in corner.cells_around() {
            let home = self.board.extent.fold(cell);
            match self.board.tile(home) {
                Tile::Lamp => visit(Touch::Lamp(home)),
                Tile::SpinLamp(side) => {
                    if Side::of_turn(heading, cell.centre() - corner) == Some(side) {
                        visit(Touch::Lamp(home));
                    }
                }
                Tile::Numbered(number) => numbers |= 1 << number,
                Tile::Switch(colour) => visit(Touch::Switch(home, colour)),
                Tile::Fuse => visit(Touch::Fuse(home)),
                Tile::ColourLamp(dye) => visit(Touch::ColourLamp(home, dye)),
                Tile::Dye(_) => has_dye = true,
                Tile::DoubleLamp => {
                    if starts_visit(heading, cell.centre() - corner) {
                        visit(Touch::Visit(home));
                    }
                }
                Tile::Floor
                | Tile::Wall
                | Tile::Pillar
                | Tile::Void
                | Tile::Charger
                | Tile::Start
                | Tile::Twin
                | Tile::Socket
                | Tile::Water
                | Tile::Gate(_)
                | Tile::Crate
                | Tile::Pad
                | Tile::CrateOnPad => {}
            }
        }
        if numbers != 0 {
            visit(Touch::Numbers(numbers));
        }
        if has_dye && let Some(hue) = Hue::given_at(&self.board, corner) {
            visit(Touch::Dye(hue));
        }
    }
}

/// Whether a wire that reaches a lamp's corner on `heading` starts a new visit. `towards` points
/// from the corner to the lamp's centre. A visit goes on only along one of the lamp's faces, so
/// each leg can be judged alone.
///
/// ```text
///  ---> 1 ---> 2     a visit starts at 1, and goes on at 2 and 3
///       | lamp |
///       +------3
/// ```
fn starts_visit(heading: Point, towards: Point) -> bool {
    let is_square = heading.x == 0 || heading.y == 0;
    let is_behind = heading.x * towards.x + heading.y * towards.y < 0;
    !(is_square && is_behind)
}
