//! A slow wire that shares no code or method with the real one: no swing, no events, no index.
//!
//! Rule a line through every corner, parallel to the move. Lift the wire a hair off the obstacles,
//! and list the gaps between obstacles in which it crosses those lines. The list is its winding.
//! A move only slides the gaps' ends along their lines, and traps the wire exactly when it shuts a
//! listed gap. The new wire is the shortest line through the gaps.
//!
//! Floats serve, since on a small lattice what is not a tie is far from one.

pub type Xy = [i64; 2];
type Float = [f64; 2];

const HAIR: f64 = 1e-5;

#[derive(Clone, Debug)]
pub enum Call {
    AddObstacle(Vec<Xy>),
    MoveObstacle(usize, Xy),
    RemoveObstacle(usize),
    AddWire(Xy, Xy),
    MoveEnd(usize, Xy),
    MoveStart(usize, Xy),
    RemoveWire(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotSimple,
    OnWire,
    Blocked,
    TouchesEnd,
    Trapped,
}

#[derive(Clone, Debug, Default)]
pub struct Reference {
    pub obstacles: Vec<Vec<Xy>>,
    pub wires: Vec<Vec<Xy>>,
}

impl Reference {
    pub fn after(&self, call: &Call) -> Result<Self, Refusal> {
        let refuse_if = |is_bad: bool, why| if is_bad { Err(why) } else { Ok(()) };
        let is_blocked = |a, b| self.obstacles.iter().any(|polygon| touches(polygon, a, b));
        let mut next = self.clone();
        match *call {
            Call::AddObstacle(ref polygon) => {
                refuse_if(!is_simple(polygon), Refusal::NotSimple)?;
                let mut legs = self.wires.iter().flat_map(|wire| wire.windows(2));
                refuse_if(legs.any(|leg| touches(polygon, leg[0], leg[1])), Refusal::OnWire)?;
                next.obstacles.push(polygon.clone());
            }
            Call::MoveObstacle(_, [0, 0]) => {}
            Call::MoveObstacle(index, by) => {
                let mut ends = self.wires.iter().flat_map(|wire| [wire[0], wire[wire.len() - 1]]);
                let touched = ends.any(|end| touches(&self.obstacles[index], end, sub(end, by)));
                refuse_if(touched, Refusal::TouchesEnd)?;
                next.obstacles[index].iter_mut().for_each(|point| *point = add(*point, by));
                for wire in &mut next.wires {
                    *wire = self.tightened(&self.lifted(wire), by, Some(index))?;
                }
            }
            Call::RemoveObstacle(index) => {
                next.obstacles.remove(index);
                let slip = |wire: &Vec<Xy>| next.tightened(&self.lifted(wire), [0, 1], None);
                next.wires = self.wires.iter().map(slip).collect::<Result<_, _>>()?;
            }
            Call::AddWire(start, end) => {
                refuse_if(is_blocked(start, end), Refusal::Blocked)?;
                next.wires.push(vec![start, end]);
            }
            Call::MoveEnd(index, to) | Call::MoveStart(index, to) => {
                let (wire, is_end) = (&self.wires[index], matches!(call, Call::MoveEnd(..)));
                let from = if is_end { wire[wire.len() - 1] } else { wire[0] };
                refuse_if(is_blocked(from, to), Refusal::Blocked)?;
                let mut path = self.lifted(wire);
                path.insert(if is_end { path.len() } else { 0 }, nudged(to));
                next.wires[index] = self.tightened(&path, [0, 1], None)?;
            }
            Call::RemoveWire(index) => drop(next.wires.remove(index)),
        }
        Ok(next)
    }

    /// A path that winds as `wire` does and touches nothing.
    fn lifted(&self, wire: &[Xy]) -> Vec<Float> {
        let unit = |[x, y]: Float| [x / x.hypot(y), y / x.hypot(y)];
        let lift = |at: Xy, way: Float| [0, 1].map(|i| at[i] as f64 + HAIR * unit(way)[i]);
        let mut path = vec![nudged(wire[0])];
        for (index, leg) in wire.windows(2).enumerate() {
            let (a, b, heading) = (leg[0], leg[1], sub(leg[1], leg[0]));
            let mut grazes = Vec::new();
            for (at, tip) in self.obstacles.iter().flat_map(|it| edges(it)).flat_map(both_ways) {
                let side = turn(a, b, tip);
                if is_on(a, b, at) && at != a && at != b && side != 0 {
                    let away = float([side * heading[1], -side * heading[0]]);
                    grazes.push((dot(at, heading), lift(at, away)));
                }
            }
            grazes.sort_by_key(|graze| graze.0);
            path.extend(grazes.iter().map(|graze| graze.1));
            path.push(wire.get(index + 2).map_or(nudged(b), |&c| {
                let [inward, onward] = [heading, sub(c, b)].map(float).map(unit);
                lift(b, [inward[0] - onward[0], inward[1] - onward[1]])
            }));
        }
        path
    }

    /// The taut form of `path`, once `mover` has gone by `way`.
    fn tightened(&self, path: &[Float], way: Xy, mover: Option<usize>) -> Result<Vec<Xy>, Refusal> {
        // In these coordinates the ruled lines are upright, and the move is downward.
        let ([wx, wy], travel) = (float(way), dot(way, way) as f64);
        let turned = |[x, y]: Float| [wx * y - wy * x, wx * x + wy * y];
        let back = |[u, v]: Float| [(wx * v - wy * u) / travel, (wx * u + wy * v) / travel];
        let mut walls = Vec::new();
        for (index, polygon) in self.obstacles.iter().enumerate() {
            let shift = if mover == Some(index) { travel } else { 0.0 };
            walls.extend(edges(polygon).map(|(a, b)| (turned(float(a)), turned(float(b)), shift)));
        }
        let mut lines: Vec<f64> = walls.iter().map(|wall| wall.0[0]).collect();
        lines.sort_by(f64::total_cmp);
        lines.dedup();

        let path: Vec<Float> = path.iter().copied().map(turned).collect();
        let mut gaps: Vec<Gap> = Vec::new();
        for leg in path.windows(2) {
            let (a, b) = (leg[0], leg[1]);
            let mut crossed: Vec<_> = lines.iter().filter(|&&x| (a[0] < x) != (b[0] < x)).collect();
            if a[0] > b[0] {
                crossed.reverse();
            }
            for &x in crossed {
                let gap = Gap::round([x, height(a, b, x)], &walls);
                if gaps.pop_if(|last| (last.x, last.walls_above) == (x, gap.walls_above)).is_none()
                {
                    gaps.push(gap);
                }
            }
        }
        if gaps.iter().any(|gap| gap.top > gap.bottom - 1e-9) {
            return Err(Refusal::Trapped);
        }

        let (start, end) = (path[0], path[path.len() - 1]);
        let corners: Vec<_> = walls.iter().map(|&([x, y], _, shift)| [x, y + shift]).collect();
        let is_corner =
            |at: &Float| corners.iter().any(|it| it[0] == at[0] && (it[1] - at[1]).abs() < 1e-9);
        let bends = thread(start, &gaps, end).into_iter().filter(is_corner);
        let whole = |at: Float| back(at).map(|value| value.round() as i64);
        let mut wire = vec![whole(start)];
        for at in bends.chain([end]).map(whole) {
            while matches!(wire[..], [.., a, b] if turn(a, b, at) == 0) {
                wire.pop();
            }
            wire.push(at);
        }
        Ok(wire)
    }
}

/// An open stretch of a ruled line, as it is after the move.
#[derive(Clone, Copy)]
struct Gap {
    x: f64,
    top: f64,
    bottom: f64,
    /// Which of the line's gaps it was before the move.
    walls_above: usize,
}

impl Gap {
    fn round([x, y]: Float, walls: &[(Float, Float, f64)]) -> Self {
        let mut gap = Self { x, top: -1e6, bottom: 1e6, walls_above: 0 };
        for &(a, b, shift) in walls {
            if a[0] != b[0] && (a[0] - x) * (b[0] - x) <= 0.0 {
                let wall = height(a, b, x);
                if wall < y {
                    gap.top = gap.top.max(wall + shift);
                    gap.walls_above += 1;
                } else {
                    gap.bottom = gap.bottom.min(wall + shift);
                }
            }
        }
        gap
    }
}

/// Points of the shortest line through `gaps`. It turns back along one line from gap to gap, by
/// their nearest ends, and between those places it runs one way.
fn thread(start: Float, gaps: &[Gap], end: Float) -> Vec<Float> {
    let pin = |[x, y]: Float| Gap { x, top: y, bottom: y, walls_above: 0 };
    let mut gaps = [&[pin(start)], gaps, &[pin(end)]].concat();
    for index in 1..gaps.len() - 2 {
        let (a, b) = (gaps[index], gaps[index + 1]);
        if a.x == b.x {
            let heights = if a.top < b.top { [a.bottom, b.top] } else { [a.top, b.bottom] };
            gaps[index..index + 2].copy_from_slice(&heights.map(|y| pin([a.x, y])));
        }
    }
    let (mut points, mut index, mut at) = (Vec::new(), 0, start);
    while index < gaps.len() - 1 {
        // The steepest and the flattest line of sight, each with the gap's end that limits it.
        let mut limits = [(f64::NEG_INFINITY, index, at), (f64::INFINITY, index, at)];
        for (next, gap) in gaps.iter().enumerate().skip(index + 1) {
            let sight = |y: f64| ((y - at[1]) / (gap.x - at[0]).abs(), next, [gap.x, y]);
            let (top, bottom) = (sight(gap.top), sight(gap.bottom));
            let stop = if gap.x == at[0] {
                Some(top)
            } else if top.0 > limits[1].0 {
                Some(limits[1])
            } else if bottom.0 < limits[0].0 {
                Some(limits[0])
            } else {
                (gap.top == gap.bottom).then_some(top)
            };
            if let Some(stop) = stop {
                (_, index, at) = stop;
                break;
            }
            limits[0] = if top.0 > limits[0].0 { top } else { limits[0] };
            limits[1] = if bottom.0 < limits[1].0 { bottom } else { limits[1] };
        }
        points.push(at);
    }
    points
}

/// Off every ruled line.
fn nudged([x, y]: Xy) -> Float {
    [x as f64 + 1e-7, y as f64 + 1e-7 * std::f64::consts::PI]
}

fn height(a: Float, b: Float, x: f64) -> f64 {
    a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0])
}

fn float(point: Xy) -> Float {
    point.map(|value| value as f64)
}

pub fn add(a: Xy, b: Xy) -> Xy {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn sub(a: Xy, b: Xy) -> Xy {
    [a[0] - b[0], a[1] - b[1]]
}

fn dot(a: Xy, b: Xy) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}

/// 1 for a clockwise turn on screen.
pub fn turn(a: Xy, b: Xy, c: Xy) -> i64 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()
}

pub fn is_on(a: Xy, b: Xy, point: Xy) -> bool {
    turn(a, b, point) == 0 && dot(sub(a, point), sub(b, point)) <= 0
}

fn meet((a, b): (Xy, Xy), (c, d): (Xy, Xy)) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0
        || [c, d].iter().any(|&end| is_on(a, b, end))
        || [a, b].iter().any(|&end| is_on(c, d, end))
}

fn both_ways((a, b): (Xy, Xy)) -> [(Xy, Xy); 2] {
    [(a, b), (b, a)]
}

pub fn edges(polygon: &[Xy]) -> impl Iterator<Item = (Xy, Xy)> {
    let next = polygon.iter().cycle().skip(1);
    polygon.iter().copied().zip(next.copied()).filter(|(a, b)| a != b)
}

fn touches(polygon: &[Xy], a: Xy, b: Xy) -> bool {
    // So long and so flat that it passes through no other point of the lattice.
    let ray = (a, add(a, [1009, 1]));
    edges(polygon).any(|edge| meet(edge, (a, b)))
        || edges(polygon).filter(|&edge| meet(edge, ray)).count() % 2 == 1
}

fn is_simple(polygon: &[Xy]) -> bool {
    let all: Vec<_> = edges(polygon).collect();
    let is_apart = |first: usize| {
        let ((a, b), (_, c)) = (all[first], all[(first + 1) % all.len()]);
        let mut others = (2..all.len() - 1).map(|offset| all[(first + offset) % all.len()]);
        !is_on(a, b, c) && !is_on(b, c, a) && !others.any(|other| meet((a, b), other))
    };
    all.len() >= 3 && (0..all.len()).all(is_apart)
}
