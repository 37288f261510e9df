//! Visibility tests: which straight legs a taut wire can have among given solids, and which legs
//! cross.

use crate::grid::{Cell, Patch, Point, Segment, Side, Solids, cross};
use crate::wire::Bend;

/// Each corner that can hold a bend, with the solid that it belongs to.
pub(crate) fn outward_corners(solids: &Solids) -> Vec<(Point, Cell)> {
    let corners = solids.extent().cells().map(Cell::corner);
    corners.filter_map(|corner| Some((corner, solids.holder(corner)?))).collect()
}

/// The bend that a leg from `from` would make at corner `at` of the solid `holder`, or `None` if
/// the leg heads into that solid.
pub(crate) fn bend_from(from: Point, at: Point, holder: Cell) -> Option<Bend> {
    let (heading, inward) = (at - from, holder.centre() - at);
    let runs_into_it = heading.x * inward.x > 0 && heading.y * inward.y > 0;
    let side = Side::of_turn(heading, inward)?;
    (!runs_into_it).then_some(Bend { at, side })
}

/// Whether `leg` enters the inside of a solid.
pub(crate) fn cuts_a_solid(leg: Segment, solids: &Solids) -> bool {
    let span = |a: i32, b: i32| a.min(b) >> 1..(a.max(b) + 1) >> 1;
    let cuts = |cell: Cell| {
        let sides = cell.corners().map(|corner| cross(leg.heading(), corner - leg.from).signum());
        sides.contains(&1) && sides.contains(&-1)
    };
    let columns = span(leg.from.x, leg.to.x);
    span(leg.from.y, leg.to.y).any(|y| {
        let touched = leg.columns_touching(Patch::Square, y).into_iter().flatten();
        let mut cells = touched.filter(|x| columns.contains(x)).map(|x| Cell::new(x, y));
        cells.any(|cell| solids.contains(cell) && cuts(cell))
    })
}

/// Whether `leg` passes between two solids that touch.
pub(crate) fn slips_through(leg: Segment, solids: &Solids) -> bool {
    leg.corners().any(|corner| {
        let sides = corner.cells_around().map(|cell| {
            Side::of_turn(leg.heading(), cell.centre() - corner).filter(|_| solids.contains(cell))
        });
        sides.contains(&Some(Side::Cw)) && sides.contains(&Some(Side::Ccw))
    })
}

/// Whether the segments cross properly: each has the other's ends strictly on opposite sides.
pub(crate) fn cut_across(a: Segment, b: Segment) -> bool {
    let parts = |line: Segment, other: Segment| {
        let side = |end: Point| cross(line.heading(), end - line.from).signum();
        side(other.from) * side(other.to) < 0
    };
    parts(a, b) && parts(b, a)
}

/// Whether a later leg that ends on `corner` and comes from `from` has got under an earlier strand,
/// which runs along `earlier` and then turns to the heading `onward`. A robot that may not cross
/// its wire cannot lay it so, since the strand lies tight against the corner.
///
/// ```text
///  earlier ------- o corner
///            _.-'##\
///       from     ## \ onward
/// ```
pub(crate) fn passes_under(
    earlier: Segment,
    onward: Point,
    corner: Point,
    from: Point,
    solids: &Solids,
) -> bool {
    let (heading, offset) = (earlier.heading(), corner - earlier.from);
    if cross(heading, offset) != 0 {
        return false;
    }
    let along = |point: Point| point.x * heading.x.signum() + point.y * heading.y.signum();
    if !corner.is_corner() || !(1..=along(heading)).contains(&along(offset)) {
        return false;
    }
    let Some(holder) = solids.holder(corner) else { return false };
    let inside = Side::of_turn(heading, holder.centre() - corner);
    let is_inside = |heading| Side::of_turn(heading, from - corner) == inside;
    is_inside(heading) && (corner != earlier.to || is_inside(onward))
}
