//! What must hold of any wire that a game shows.

use tautline::{Cell, Game, Side};

use crate::boards::Level;
use crate::reference::Reference;
use crate::reference::geometry::{
    self, Xy, add, cells_around, centre, every_point, is_corner, turn,
};

/// The point list in half cells.
pub fn line_of(game: &Game) -> Vec<Xy> {
    game.wire().points().map(|point| ((2.0 * point.x) as i64, (2.0 * point.y) as i64)).collect()
}

pub fn xy(cell: Cell) -> Xy {
    (cell.x.into(), cell.y.into())
}

/// Every invariant below holds, and all that the game shows is what the reference expects.
pub fn assert_agree(game: &Game, reference: &Reference) {
    let (level, line) = (reference.level, line_of(game));
    assert_clear(&line, |cell| reference.is_solid(cell));
    assert_taut(game, |cell| reference.is_solid(cell));
    assert_eq!(line, reference.wire);
    assert_eq!(game.wire().length(), geometry::length(&line));
    assert_eq!(xy(game.robot()), reference.robot());
    assert_eq!((game.twin().map(xy), game.active()), (reference.twin(), reference.active));
    assert_eq!(game.is_solved(), reference.is_solved());
    let lamps = reference.on.iter().filter(|&&cell| Level::LAMPS.contains(level.glyph(cell)));
    for (cells, mut expected) in
        [(game.lit(), lamps.copied().collect()), (game.crates(), reference.crates.clone())]
    {
        expected.sort_by_key(|&(x, y): &Xy| (y, x));
        assert_eq!(cells.into_iter().map(xy).collect::<Vec<_>>(), expected);
    }
    // A wire that swings over an idle twin may come to cross itself.
    let may_cross = level.crossing || level.has_twin();
    assert!(may_cross || !crosses_itself(&line, &reference.lap_shifts()), "{line:?}");
}

/// Each bend really turns, to its stated side, round a solid that lies inside the turn.
pub fn assert_taut(game: &Game, is_solid: impl Fn(Xy) -> bool) {
    let sides = game.wire().points().skip(1).map(|point| point.side);
    for (points, side) in line_of(game).windows(3).zip(sides) {
        let &[before, at, after] = points else { unreachable!() };
        let sign = if side.expect("a bend has a side") == Side::Cw { 1 } else { -1 };
        assert!(is_corner(at), "the bend at {at:?} is off the corners");
        assert_eq!(turn(before, at, after), sign, "the bend at {at:?} has the wrong side");
        let holds = |cell| {
            let inside = |from, to| turn(from, to, centre(cell)) == sign;
            is_solid(cell) && inside(before, at) && inside(at, after)
        };
        assert!(cells_around(at).into_iter().any(holds), "nothing holds the bend at {at:?}");
    }
}

/// The line enters no solid, and passes between no two that touch.
pub fn assert_clear(line: &[Xy], is_solid: impl Fn(Xy) -> bool) {
    for piece in every_point(line).windows(2) {
        let (a, b) = (piece[0], piece[1]);
        if is_corner(a) {
            let [nw, ne, se, sw] = cells_around(a).map(&is_solid);
            assert!(!(nw && se || ne && sw), "the wire is between diagonal solids at {a:?}");
        }
        // The cells whose inside the piece's box meets; on a grid line, those on either side.
        let range = |a: i64, b: i64| match a == b {
            true => (a - 1) >> 1..=a >> 1,
            false => a.min(b) >> 1..=(a.max(b) - 1) >> 1,
        };
        let mut cells = range(a.0, b.0).flat_map(|x| range(a.1, b.1).map(move |y| (x, y)));
        if a.0 == b.0 || a.1 == b.1 {
            assert!(!cells.all(&is_solid), "the wire is inside solids from {a:?} to {b:?}");
            continue;
        }
        for cell in cells.filter(|&cell| is_solid(cell)) {
            let corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)];
            let sides = corners.map(|corner| turn(a, b, add(centre(cell), corner)));
            assert!(!(sides.contains(&1) && sides.contains(&-1)), "the wire cuts {cell:?}");
        }
    }
}

/// Whether the line crosses a copy of itself that is moved by one of `shifts`.
fn crosses_itself(line: &[Xy], shifts: &[Xy]) -> bool {
    let points = every_point(line);
    shifts.iter().filter(|shift| shift.0 >= 0).any(|&shift| {
        let mut copy: Vec<_> = points.iter().map(|&point| add(point, shift)).collect();
        let parted = |p: &[Xy], q: &[Xy]| turn(p[0], p[1], q[0]) * turn(p[0], p[1], q[1]) < 0;
        let in_the_open = line.windows(2).any(|p| {
            let mut legs = line.windows(2).map(|q| [add(q[0], shift), add(q[1], shift)]);
            legs.any(|q| parted(p, &q) && parted(&q, p))
        });
        let forwards = changes_sides(&points, &copy);
        copy.reverse();
        in_the_open || forwards || changes_sides(&points, &copy)
    })
}

/// Whether `b` joins `a` from one side, shares a point or a stretch, and leaves by the other.
fn changes_sides(a: &[Xy], b: &[Xy]) -> bool {
    let inner = 1..a.len() - 1;
    let mut pairs = inner.clone().flat_map(|i| inner.clone().map(move |j| (i, j)));
    pairs.any(|(i, j)| {
        let joins = a[i] == b[j] && a[i - 1] != b[j - 1];
        if !joins || a[i - 1] == b[j + 1] || a[i + 1] == b[j - 1] {
            return false;
        }
        let shared = a[i..].iter().zip(&b[j..]).take_while(|(a, b)| a == b).count();
        let (i_out, j_out) = (i + shared, j + shared);
        i_out < a.len()
            && j_out < b.len()
            && is_on_right(&a[i - 1..], b[j - 1]) != is_on_right(&a[i_out - 2..], b[j_out])
    })
}

/// Whether `point` is on the right of the first three points of `line`, seen from the second.
fn is_on_right(line: &[Xy], point: Xy) -> bool {
    let rights = [0, 1].map(|leg| turn(line[leg], line[leg + 1], point) > 0);
    match turn(line[0], line[1], line[2]) {
        1 => rights[0] && rights[1],
        _ => rights[0] || rights[1],
    }
}

#[test]
fn a_crossing_is_found_in_the_open_along_a_shared_face_and_across_laps() {
    let here = [(0, 0)];
    assert!(crosses_itself(&[(0, 1), (6, 0), (6, 4), (1, -3)], &here));
    // Round the cell at (4, 0) to (6, 2), then out over its own way in, or back beside it.
    let lap = [(1, 3), (4, 0), (6, 0), (6, 2), (4, 2)];
    assert!(crosses_itself(&[&lap[..], &[(4, 0), (6, 0), (9, 1)]].concat(), &here));
    assert!(!crosses_itself(&[&lap[..], &[(3, 3)]].concat(), &here));
    let hook = [(0, 0), (8, 4), (8, -4)];
    assert!(!crosses_itself(&hook, &here));
    assert!(crosses_itself(&hook, &[(6, 0)]));
}
