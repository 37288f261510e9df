//! From the exact wire to a line with thickness: round at the corners, with strands that share a
//! corner lying side by side.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::grid::{Extent, Point, Segment, Side, Solids};
use crate::level::Board;
use crate::rules::Hue;
use crate::scene::board::block::{INSET, RADIUS};
use crate::wire::Bend;

/// The spacing between strands that share a corner, in cells.
const LANE: f64 = 0.135;
/// The most width that all lanes take, in cells. Many strands squeeze together instead of spreading
/// into the next cell.
const ALL_LANES: f64 = 0.42;
/// With more lanes, each strand's dark edge would hide its neighbour. Further strands share lanes.
const MOST_LANES: usize = 8;
/// Past these limits, the corners that a leg only grazes are ignored, and it is drawn straight.
const MAX_GRAZES_A_LEG: usize = 256;
const MAX_GRAZES: usize = 1_000_000;
/// The most waypoints for which two strands are compared, to decide which of them is on the inside.
const LOOKAHEAD: usize = 32;

/// A point that the wire passes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub at: DVec2,
    /// The diagonal towards the solid, and the side of the wire that it is on.
    pub solid: Option<(DVec2, Side)>,
    /// The colour that a dye at this point gives the wire.
    pub dye: Option<Hue>,
}

impl Waypoint {
    fn loose(at: DVec2) -> Self {
        Self { at, solid: None, dye: None }
    }

    /// The same waypoint, met from the wire's other end.
    pub fn reversed(self) -> Self {
        Self { solid: self.solid.map(|(towards, side)| (towards, side.opposite())), ..self }
    }
}

/// The board and solids that a wire lies among. One cell of `board` is `fineness` cells of `solids`
/// across.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub board: &'a Board,
    pub solids: &'a Solids,
    pub fineness: i32,
    has_dyes: bool,
}

impl<'a> Ground<'a> {
    pub fn new(board: &'a Board, solids: &'a Solids) -> Self {
        Self { board, solids, fineness: 1, has_dyes: board.has_dyes() }
    }

    pub fn finer(self, solids: &'a Solids, fineness: i32) -> Self {
        Self { solids, fineness, ..self }
    }

    /// The outlet, each corner that the wire touches, and `end`.
    pub fn waypoints(self, outlet: Point, bends: &[Bend], end: WireTip) -> Vec<Waypoint> {
        // One lap at each end of a leg is enough to meet all its dyes in the order that matters.
        let extent = self.solids.extent();
        let late = if self.has_dyes { extent.width.max(extent.height) as usize } else { 0 };
        let early = MAX_GRAZES_A_LEG.min(MAX_GRAZES / (bends.len() + 1)).max(late);
        let (mut from, mut waypoints) = (outlet, vec![Waypoint::loose(self.place(outlet))]);
        let last = if let WireTip::Centre(centre) = end { Some(centre) } else { None };
        for to in bends.iter().map(|bend| bend.at).chain(last) {
            let leg = Segment::new(from, to);
            let mut corners = leg.corners();
            let last_few: Vec<_> = corners.by_ref().rev().take(late + 1).collect();
            let touched = corners.take(early).chain(last_few.into_iter().rev());
            waypoints.extend(touched.filter_map(|corner| self.waypoint(corner, leg.heading())));
            from = to;
        }
        waypoints.push(Waypoint::loose(match end {
            WireTip::Centre(centre) => self.place(centre),
            WireTip::Between(at) => at,
        }));
        waypoints
    }

    /// Along a flat side the wire needs a waypoint only where its colour may change.
    fn waypoint(self, corner: Point, heading: Point) -> Option<Waypoint> {
        let dye = self.dye_at(corner);
        let beside = || corner.cells_around().into_iter().find(|&cell| self.solids.contains(cell));
        let cell = self.solids.holder(corner).or_else(|| dye.and_then(|_| beside()))?;
        let towards = cell.centre() - corner;
        let solid = Side::of_turn(heading, towards).map(|side| (towards.in_cells() * 2.0, side));
        Some(Waypoint { at: self.place(corner), solid, dye })
    }

    fn dye_at(self, corner: Point) -> Option<Hue> {
        let span = 2 * self.fineness;
        if !self.has_dyes || corner.x % span != 0 || corner.y % span != 0 {
            return None;
        }
        Hue::given_at(self.board, Point::new(corner.x / self.fineness, corner.y / self.fineness))
    }

    fn place(self, point: Point) -> DVec2 {
        point.in_cells() / f64::from(self.fineness)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum WireTip {
    Centre(Point),
    /// The robot is between cells, so the last leg grazes nothing.
    Between(DVec2),
}

/// The wire as stretches in order: each a straight leg and the curve that follows it.
pub(crate) fn stretches(waypoints: &[Waypoint], extent: Extent) -> Vec<Vec<DVec2>> {
    // Each waypoint becomes a circle. Its radius is negative where the wire goes anticlockwise.
    let circle = |(waypoint, lane): (&Waypoint, f64)| match waypoint.solid {
        Some((towards, side)) => {
            let radius = f64::from(INSET + RADIUS);
            (waypoint.at + towards * radius, (radius + lane) * side.sign() as f64)
        }
        None => (waypoint.at, 0.0),
    };
    let circles: Vec<_> = waypoints.iter().zip(lanes(waypoints, extent)).map(circle).collect();
    // For each leg, the unit vector to its right.
    let normals: Vec<_> = (circles.array_windows())
        .map(|[(from, r0), (to, r1)]| {
            let gap = *to - *from;
            let tilt = ((r1 - r0) / gap.length().max(1e-9)).clamp(-0.9, 0.9).asin();
            DVec2::from_angle(gap.to_angle() + FRAC_PI_2 - tilt)
        })
        .collect();
    let mut start = circles[0].0;
    let stretch = |(index, &normal): (usize, &DVec2)| {
        let (centre, radius) = circles[index + 1];
        let turn = normals.get(index + 1).map_or(0.0, |next| normal.angle_to(*next));
        let on_circle =
            |share: f64| centre - DVec2::from_angle(turn * share).rotate(normal) * radius;
        let mut points = vec![start];
        if turn * radius > 0.0 {
            let steps = (turn.abs() / PI * 7.0).ceil();
            points.extend((0..=steps as u32).map(|step| on_circle(f64::from(step) / steps)));
        } else {
            points.push(on_circle(0.5));
        }
        // Stretches meet a little way along the next leg, where their ends are square to each other.
        let onward =
            normals.get(index + 1).map(|next| points[points.len() - 1] - next.perp() * 0.03);
        points.extend(onward);
        start = points[points.len() - 1];
        points
    };
    normals.iter().enumerate().map(stretch).collect()
}

/// How far outside the innermost strand the wire lies at each waypoint.
fn lanes(waypoints: &[Waypoint], extent: Extent) -> Vec<f64> {
    let mut visits: FxHashMap<(i64, i64), Vec<usize>> = FxHashMap::default();
    for (index, waypoint) in
        waypoints.iter().enumerate().filter(|(_, waypoint)| waypoint.solid.is_some())
    {
        let at = (waypoint.at * 64.0).round().as_i64vec2();
        let x = if extent.wrap { at.x.rem_euclid(64 * i64::from(extent.width)) } else { at.x };
        visits.entry((x, at.y)).or_default().push(index);
    }
    let mut lanes = vec![0.0; waypoints.len()];
    for mut strands in visits.into_values().filter(|strands| strands.len() > 1) {
        if strands.len() <= LOOKAHEAD {
            strands.sort_by_cached_key(|&index| turns_ahead(waypoints, index));
        }
        let (count, used) = (strands.len(), strands.len().min(MOST_LANES));
        let gap = LANE.min(ALL_LANES / (used - 1) as f64);
        for (order, index) in strands.into_iter().enumerate() {
            lanes[index] = gap * (order * used / count) as f64;
        }
    }
    lanes
}

/// A sort key for strands that share a corner: the wire's turns from this waypoint on, followed
/// with the solid on the right. The strand that keeps further right lies inside, and sorts first.
fn turns_ahead(waypoints: &[Waypoint], index: usize) -> Vec<i32> {
    let Some((towards, side)) = waypoints[index].solid else { return Vec::new() };
    let next = |&index: &usize| {
        index.checked_add_signed(side.sign() as isize).filter(|&i| i < waypoints.len())
    };
    let path: Vec<_> = std::iter::successors(Some(index), next).take(LOOKAHEAD).collect();
    let mut heading = -towards.perp();
    let turn = |[from, to]: &[usize; 2]| {
        let leg = waypoints[*to].at - waypoints[*from].at;
        -(std::mem::replace(&mut heading, leg).angle_to(leg) * 1e4).round() as i32
    };
    path.array_windows().map(turn).collect()
}
