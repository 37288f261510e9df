//! Where a refused move goes wrong, and how things would lie if it were made.

use glam::DVec2;
use itertools::Itertools;

use super::{Blame, Position, Refusal};
use crate::grid::{Cell, Extent, Mover, Patch, Point, Segment, Step};
use crate::level::Tile;
use crate::wire::{Push, Wire};

/// Places are in cells, on whichever lap they happen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cause {
    /// The robot that would walk, and the cell that it would enter.
    pub walker: Option<(Mover, Cell)>,
    /// The crate that would move.
    pub push: Option<Push>,
    /// The part of the wire that would lie differently, as it would lie.
    pub wire: Vec<DVec2>,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    /// This cell is in the way of the robot or the crate.
    Obstacle(Cell),
    Gate {
        gate: Cell,
        switches: Vec<Cell>,
    },
    /// The wire would be trapped here, between the crate and `solid`.
    Pinch {
        at: DVec2,
        solid: Cell,
    },
    /// The robot and `strand` would meet here.
    Crossing {
        at: DVec2,
        strand: [DVec2; 2],
    },
    /// The wire would touch `fuse` here.
    Fuse {
        at: DVec2,
        fuse: Cell,
    },
    /// The wire would run out at the first point of `excess`, which goes on to the robot.
    Length {
        excess: Vec<DVec2>,
        short_by: f64,
    },
    /// The wire bends on none of these crates.
    Slack(Vec<Cell>),
    /// Each pull on the crate has a corner that it starts from, and a unit vector.
    Balanced {
        cell: Cell,
        pulls: Vec<(DVec2, DVec2)>,
    },
}

impl Cause {
    /// Explains why `position` refused `step`. Returns `None` if there is no place to show.
    pub fn of(position: &Position, step: Step, reason: Refusal, blame: Blame) -> Option<Self> {
        let (board, here) = (&position.puzzle().board, position.cell_of(step.mover));
        let (extent, push) = (board.extent, position.crate_move(step));
        let ahead = step.direction().map(|way| here.step(way));
        let walker = ahead.map(|cell| (step.mover, cell));
        let old = towards(position.wire(), step.mover);
        let can_lie = match (reason, push) {
            (Refusal::Blocked, None) => ahead.is_some_and(|it| !position.solids().contains(it)),
            (Refusal::Blocked | Refusal::Pinch, _) => false,
            _ => true,
        };
        let laid = can_lie.then(|| wire_after(position, walker, push)).flatten();
        let laid = laid.map_or_else(|| old.clone(), |wire| towards(&wire, step.mover));
        let mut new = in_cells(&laid);
        let fault = match (reason, blame, push) {
            (Refusal::Blocked, _, Some(push)) => Fault::Obstacle(push.to()),
            (Refusal::Blocked, Blame::Cell(cell), None) => Fault::Obstacle(cell),
            (Refusal::Gate, Blame::Cell(gate), _) => {
                let Tile::Gate(colour) = board.tile(gate) else { return None };
                let switches = board.find(|tile| tile == Tile::Switch(colour)).collect();
                Fault::Gate { gate, switches }
            }
            (Refusal::Pinch, Blame::Cell(solid), Some(push)) => {
                let solid = copy_near(solid, middle(push.to()), extent);
                new = squeezed(&old, push, ahead, extent);
                match position.solids().contains(solid) {
                    true => Fault::Pinch { at: middle(solid).midpoint(middle(push.to())), solid },
                    // The crate would cover the wire's own end.
                    false => {
                        let (outlet, crate_cell) = (position.wire().outlet().in_cells(), push.to());
                        let laps = copy_near(crate_cell, outlet, extent).x - crate_cell.x;
                        Fault::Pinch { at: outlet - DVec2::X * f64::from(laps), solid }
                    }
                }
            }
            (Refusal::Crossing, Blame::Strand(strand), _) if let Some(ahead) = ahead => {
                crossing([here, ahead].map(middle), strand, extent)
            }
            // A tug pulls the wire over a robot that stands still.
            (Refusal::Crossing, ..) => {
                Fault::Crossing { at: middle(here), strand: [middle(here); 2] }
            }
            (Refusal::Fuse, Blame::Cell(fuse), _) => {
                let legs = laid.array_windows().rev().map(|&[from, to]| Segment::new(to, from));
                let is_it = |cell: &Cell| extent.fold(*cell) == extent.fold(fuse);
                let touch = |at: Point| Some((at, at.cells_around().into_iter().find(is_it)?));
                let touch = legs.flat_map(Segment::corners).find_map(touch);
                let (at, fuse) = touch.unwrap_or((fuse.centre(), fuse));
                Fault::Fuse { at: at.in_cells(), fuse }
            }
            (Refusal::Length, ..) => overrun(&new, position.puzzle().length?),
            (Refusal::Slack, ..) => Fault::Slack(position.crates()),
            (Refusal::Balanced, Blame::Cell(cell), _) => {
                let on_crate = |at: &Point| cell.corners().contains(at);
                let last = old.iter().rposition(on_crate)?;
                let first = old[..last].iter().rposition(|at| !on_crate(at))? + 1;
                let pull = |(from, to): (usize, usize)| {
                    (old[from].in_cells(), (old[to] - old[from]).in_cells().normalize_or_zero())
                };
                Fault::Balanced {
                    cell,
                    pulls: [(first, first - 1), (last, last + 1)].map(pull).into(),
                }
            }
            _ => return None,
        };
        Some(Self { walker, push, wire: changed_part(&in_cells(&old), &new), fault })
    }
}

fn middle(cell: Cell) -> DVec2 {
    cell.centre().in_cells()
}

fn in_cells(points: &[Point]) -> Vec<DVec2> {
    points.iter().map(|point| point.in_cells()).collect()
}

/// The copy of `cell` on the lap that is nearest `place`.
fn copy_near(cell: Cell, place: DVec2, extent: Extent) -> Cell {
    let laps = ((place.x - middle(cell).x) / f64::from(extent.width)).round() as i32;
    cell.shifted(if extent.wrap { laps * extent.width } else { 0 }, 0)
}

/// The wire's points, ending at `mover`.
fn towards(wire: &Wire, mover: Mover) -> Vec<Point> {
    let wire = wire.seen_from(mover, wire.bend_count());
    [wire.outlet()]
        .into_iter()
        .chain(wire.bends().map(|bend| bend.at))
        .chain([wire.end()])
        .collect()
}

/// The wire after a move that geometry allows, whatever the puzzle's rules say.
fn wire_after(
    position: &Position,
    walker: Option<(Mover, Cell)>,
    push: Option<Push>,
) -> Option<Wire> {
    let (mut wire, mut solids) = (position.wire().clone(), position.solids().clone());
    if let Some(push) = push {
        push.apply(&mut solids);
        let met = wire.legs().filter(|&(_, leg)| push.meets(leg, solids.extent()));
        let splices = push.drag(&wire, met.map(|(rank, _)| rank), &solids).ok()?;
        wire.apply(splices, &mut ());
    }
    match walker {
        Some((Mover::Robot, cell)) => wire.lead(cell.centre(), &solids, &mut ()),
        Some((Mover::Twin, cell)) => wire.lead_twin(cell.centre(), &solids, &mut ()),
        None => {}
    }
    Some(wire)
}

/// The wire as a crate's corners would carry it, if nothing stood in the way. No taut
/// wire exists after a pinch, so this is only a picture of one.
fn squeezed(points: &[Point], push: Push, ahead: Option<Cell>, extent: Extent) -> Vec<DVec2> {
    let way = push.direction.vector().as_dvec2();
    let front = |cell: Cell| [1.0, -1.0].map(|side| middle(cell) + (way + side * way.perp()) / 2.0);
    let carried = |at: Point| {
        let is_on_crate = copy_near(push.from, at.in_cells(), extent).corners().contains(&at);
        at.in_cells() + if is_on_crate { way } else { DVec2::ZERO }
    };
    let mut line = vec![points[0].in_cells()];
    for &[from, to] in points.array_windows() {
        let (start, end) = (carried(from), carried(to));
        if Segment::new(from, to).touches(Patch::Square, push.to(), extent) {
            let target = copy_near(push.to(), start.midpoint(end), extent);
            let corners = front(target).into_iter().sorted_by(|a, b| {
                let aside = |corner: &DVec2| way.perp_dot(*corner - start).abs();
                aside(a).total_cmp(&aside(b))
            });
            let stops = [start].into_iter().chain(corners).chain([end]).collect_vec();
            // A corner bends the wire if it lies between its neighbours, and ahead of them.
            let is_caught = |from: DVec2, corner: DVec2, to: DVec2| {
                let share = way.perp_dot(corner - from) / way.perp_dot(to - from);
                (0.0..=1.0).contains(&share) && way.dot(corner - from.lerp(to, share)) > 0.0
            };
            for (index, &corner) in stops[..3].iter().enumerate().skip(1) {
                let last = line[line.len() - 1];
                let is_hidden = index == 1 && stops[2] != end && !is_caught(last, corner, stops[2]);
                if is_caught(last, corner, end) && !(is_hidden && is_caught(last, stops[2], end)) {
                    line.push(corner);
                }
            }
        }
        line.push(end);
    }
    if let (Some(end), Some(ahead)) = (line.last_mut(), ahead) {
        *end = middle(ahead);
    }
    line
}

/// Where a step from one centre to the next meets `strand`, or its copy on another lap.
fn crossing([from, to]: [DVec2; 2], strand: Segment, extent: Extent) -> Fault {
    let (start, heading) = (strand.from.in_cells(), strand.heading().in_cells());
    let lap = f64::from(extent.width);
    let [first, last] = [heading.x.min(0.0), heading.x.max(0.0)]
        .map(|x| if extent.wrap { ((start.x + x - from.x) / lap).round() as i32 } else { 0 });
    let meeting = |laps: i32| {
        let start = start - DVec2::X * lap * f64::from(laps);
        let share = (start - from).perp_dot(heading) / (to - from).perp_dot(heading);
        // A strand that runs along the step is met half way.
        let at = from.lerp(to, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 });
        let along = ((at - start).dot(heading) / heading.length_squared()).clamp(0.0, 1.0);
        (at.distance(start + heading * along), at, [start, start + heading])
    };
    // The mover's own leg is in its way only on another lap.
    let others = (first..=last).map(meeting).filter(|(.., strand)| !strand.contains(&from));
    let nearest = others.min_by(|a, b| a.0.total_cmp(&b.0));
    let (_, at, strand) = nearest.unwrap_or_else(|| meeting(0));
    Fault::Crossing { at, strand }
}

/// The part of `line` that lies beyond `length`.
fn overrun(line: &[DVec2], length: f64) -> Fault {
    let short_by = line.array_windows().map(|[from, to]| from.distance(*to)).sum::<f64>() - length;
    let (mut excess, mut left) = (vec![line[line.len() - 1]], short_by);
    for &[from, to] in line.array_windows().rev() {
        excess.push(to.move_towards(from, left));
        left -= from.distance(to);
        if left <= 0.0 {
            break;
        }
    }
    excess.reverse();
    Fault::Length { excess, short_by }
}

/// The part of `new` that differs from `old`, with the one shared point on each side of it.
fn changed_part(old: &[DVec2], new: &[DVec2]) -> Vec<DVec2> {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = tail.take_while(|(a, b)| a == b).count();
    new[head.saturating_sub(1)..new.len() - tail.saturating_sub(1)].to_vec()
}
