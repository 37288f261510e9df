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
    AddObstacle(Solid),
    MoveObstacle(usize, Xy),
    RemoveObstacle(usize),
    AddWire(Xy, Xy),
    MoveEnd(usize, Xy),
    MoveStart(usize, Xy),
    RemoveWire(usize),
    /// A wire, 0 for its start or 1 for its end, and an obstacle.
    Hook(usize, usize, Option<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    BadOutline,
    OnWire,
    Blocked,
    TouchesEnd,
    Trapped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Polygon,
    Room,
    Wall,
}

/// An obstacle, kept just as it was given: seams, repeated points and all.
#[derive(Clone, Debug)]
pub struct Solid {
    pub kind: Kind,
    pub outlines: Vec<Vec<Xy>>,
    /// Whether it reaches one unit past its lines, as a wall always does.
    pub is_grown: bool,
}

impl Solid {
    pub fn edges(&self) -> Vec<(Xy, Xy)> {
        let strips = self.strips();
        self.own_edges().chain(strips.iter().flat_map(|strip| edges(strip))).collect()
    }

    fn own_edges(&self) -> impl Iterator<Item = (Xy, Xy)> {
        self.outlines.iter().filter(|_| self.kind != Kind::Wall).flat_map(|it| edges(it))
    }

    /// What a square of side 2 covers as it slides along each line.
    fn strips(&self) -> Vec<[Xy; 6]> {
        let lines = match self.kind {
            Kind::Wall => self.outlines[0].windows(2).map(|it| (it[0], it[1])).collect(),
            _ => Vec::from_iter(self.own_edges().filter(|_| self.is_grown)),
        };
        let strip = |(a, b): (Xy, Xy)| {
            let [x, y] = sub(b, a).map(|change| if change < 0 { -1 } else { 1 });
            [(a, -x, -y), (a, x, -y), (b, x, -y), (b, x, y), (b, -x, y), (a, -x, y)]
                .map(|(at, x, y)| add(at, [x, y]))
        };
        lines.into_iter().map(strip).collect()
    }

    pub fn touches(&self, a: Xy, b: Xy) -> bool {
        self.edges().into_iter().any(|edge| meet(edge, (a, b)))
            || is_within(self.own_edges(), nudged(a)) != (self.kind == Kind::Room)
            || self.strips().iter().any(|strip| is_within(edges(strip), nudged(a)))
    }

    /// No edges cross, and each stretch of edge has solid on one side, or is a seam between solids.
    fn is_usable(&self) -> bool {
        let all = Vec::from_iter(self.own_edges());
        let mut has_boundary = false;
        for &(a, b) in &all {
            let stops = all.iter().map(|edge| edge.0).filter(|&at| is_on(a, b, at));
            let mut stops = Vec::from_iter(stops.map(|at| (dot(at, sub(b, a)), at)));
            stops.sort_unstable();
            stops.dedup();
            for (from, to) in stops.windows(2).map(|pair| (pair[0].1, pair[1].1)) {
                let copies = all.iter().filter(|&&(c, d)| is_on(c, d, from) && is_on(c, d, to));
                let beside = nudged(add(from, to)).map(|value| value / 2.0);
                match (copies.count(), is_within(self.own_edges(), beside)) {
                    (1, _) => has_boundary = true,
                    (2, is_within) if is_within != (self.kind == Kind::Room) => {}
                    _ => return false,
                }
            }
        }
        let has_area = |it: &Vec<Xy>| edges(it).any(|(a, b)| turn(a, b, it[0]) != 0);
        self.kind == Kind::Wall
            || has_boundary
                && self.outlines.iter().all(has_area)
                && !all.iter().any(|&edge| all.iter().any(|&other| cross(edge, other)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Reference {
    pub obstacles: Vec<Solid>,
    pub wires: Vec<Vec<Xy>>,
    /// For each wire, the obstacles that its start and its end are hooked to.
    pub hooks: Vec<[Option<usize>; 2]>,
}

impl Reference {
    pub fn after(&self, call: &Call) -> Result<Self, Refusal> {
        let refuse_if = |is_bad: bool, why| if is_bad { Err(why) } else { Ok(()) };
        let is_blocked = |a, b| self.obstacles.iter().any(|solid| solid.touches(a, b));
        let mut next = self.clone();
        match *call {
            Call::AddObstacle(ref solid) => {
                refuse_if(!solid.is_usable(), Refusal::BadOutline)?;
                let mut legs = self.wires.iter().flat_map(|wire| wire.windows(2));
                refuse_if(legs.any(|leg| solid.touches(leg[0], leg[1])), Refusal::OnWire)?;
                next.obstacles.push(solid.clone());
            }
            Call::MoveObstacle(_, [0, 0]) => {}
            Call::MoveObstacle(index, by) => {
                let mover = &self.obstacles[index];
                let mut free = self.ends().filter(|end| end.1 != Some(index));
                refuse_if(free.any(|(at, _)| mover.touches(at, sub(at, by))), Refusal::TouchesEnd)?;
                for (at, _) in self.ends().filter(|end| end.1 == Some(index)) {
                    let mut others = self.obstacles.iter().enumerate().filter(|it| it.0 != index);
                    refuse_if(others.any(|it| it.1.touches(at, add(at, by))), Refusal::Blocked)?;
                }
                next.obstacles[index]
                    .outlines
                    .iter_mut()
                    .flatten()
                    .for_each(|at| *at = add(*at, by));
                for (wire, hooks) in next.wires.iter_mut().zip(&self.hooks) {
                    let rides = hooks.map(|hook| hook == Some(index));
                    *wire = self.tightened(&self.lifted(wire), by, Some((index, rides)))?;
                }
            }
            Call::RemoveObstacle(index) => {
                next.obstacles.remove(index);
                let slip = |wire: &Vec<Xy>| next.tightened(&self.lifted(wire), [0, 1], None);
                next.wires = self.wires.iter().map(slip).collect::<Result<_, _>>()?;
                for hook in next.hooks.iter_mut().flatten() {
                    *hook = hook.filter(|&it| it != index).map(|it| it - usize::from(it > index));
                }
            }
            Call::AddWire(start, end) => {
                refuse_if(is_blocked(start, end), Refusal::Blocked)?;
                next.wires.push(vec![start, end]);
                next.hooks.push([None; 2]);
            }
            Call::MoveEnd(index, to) | Call::MoveStart(index, to) => {
                let (wire, is_end) = (&self.wires[index], matches!(call, Call::MoveEnd(..)));
                let from = if is_end { wire[wire.len() - 1] } else { wire[0] };
                refuse_if(is_blocked(from, to), Refusal::Blocked)?;
                let mut path = self.lifted(wire);
                path.insert(if is_end { path.len() } else { 0 }, nudged(to));
                next.wires[index] = self.tightened(&path, [0, 1], None)?;
            }
            Call::RemoveWire(index) => drop((next.wires.remove(index), next.hooks.remove(index))),
            Call::Hook(index, end, to) => next.hooks[index][end] = to,
        }
        Ok(next)
    }

    /// Each wire's start and end, and what it is hooked to.
    pub fn ends(&self) -> impl Iterator<Item = (Xy, Option<usize>)> {
        let ends = self.wires.iter().flat_map(|wire| [wire[0], wire[wire.len() - 1]]);
        ends.zip(self.hooks.iter().flatten().copied())
    }

    /// Whether a wire could lie along `wire`: lifted, it meets nothing, and it tightens to itself.
    pub fn could_hold(&self, wire: &[Xy]) -> bool {
        let area = |a: Float, b: Float, c: Float| {
            (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        };
        let is_cut = |leg: &[Float], [c, d]: [Float; 2]| {
            area(leg[0], leg[1], c) * area(leg[0], leg[1], d) < 0.0
                && area(c, d, leg[0]) * area(c, d, leg[1]) < 0.0
        };
        // The edges are shifted by much less than a hair, so that no point of the path is on one.
        let shifted = |at: Xy| [at[0] as f64 + 1e-8 * std::f64::consts::E, at[1] as f64 + 1e-8];
        let is_open = |at| !self.obstacles.iter().any(|solid| solid.touches(at, at));
        let walls = Vec::from_iter(self.obstacles.iter().flat_map(Solid::edges));
        is_open(wire[0])
            && is_open(wire[wire.len() - 1])
            && wire.windows(3).all(|it| turn(it[0], it[1], it[2]) != 0)
            && !self
                .lifted(wire)
                .windows(2)
                .any(|leg| walls.iter().any(|&(c, d)| is_cut(leg, [c, d].map(shifted))))
            && self.tightened(&self.lifted(wire), [0, 1], None).is_ok_and(|taut| taut == wire)
    }

    /// A path that winds as `wire` does and touches nothing.
    fn lifted(&self, wire: &[Xy]) -> Vec<Float> {
        let unit = |[x, y]: Float| [x / x.hypot(y), y / x.hypot(y)];
        let lift = |at: Xy, way: Float| [0, 1].map(|i| at[i] as f64 + HAIR * unit(way)[i]);
        let mut path = vec![nudged(wire[0])];
        let walls = Vec::from_iter(self.obstacles.iter().flat_map(Solid::edges));
        for (index, leg) in wire.windows(2).enumerate() {
            let (a, b, heading) = (leg[0], leg[1], sub(leg[1], leg[0]));
            let mut grazes = Vec::new();
            for (at, tip) in walls.iter().copied().flat_map(both_ways) {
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

    /// The taut form of `path`, once `mover` has gone by `way` with those ends that ride on it.
    fn tightened(
        &self,
        path: &[Float],
        way: Xy,
        mover: Option<(usize, [bool; 2])>,
    ) -> Result<Vec<Xy>, Refusal> {
        // In these coordinates the ruled lines are upright, and the move is downward.
        let ([wx, wy], travel) = (float(way), dot(way, way) as f64);
        let turned = |[x, y]: Float| [wx * y - wy * x, wx * x + wy * y];
        let back = |[u, v]: Float| [(wx * v - wy * u) / travel, (wx * u + wy * v) / travel];
        let mut walls = Vec::new();
        let (mover, rides) = mover.unwrap_or((usize::MAX, [false; 2]));
        for (index, solid) in self.obstacles.iter().enumerate() {
            let shift = if mover == index { travel } else { 0.0 };
            walls.extend(
                solid.edges().into_iter().map(|(a, b)| (turned(float(a)), turned(float(b)), shift)),
            );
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

        let carried = |[x, y]: Float, rides: bool| [x, if rides { y + travel } else { y }];
        let (start, end) = (carried(path[0], rides[0]), carried(path[path.len() - 1], rides[1]));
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

fn cross((a, b): (Xy, Xy), (c, d): (Xy, Xy)) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0
}

fn meet((a, b): (Xy, Xy), (c, d): (Xy, Xy)) -> bool {
    cross((a, b), (c, d))
        || [c, d].iter().any(|&end| is_on(a, b, end))
        || [a, b].iter().any(|&end| is_on(c, d, end))
}

fn both_ways((a, b): (Xy, Xy)) -> [(Xy, Xy); 2] {
    [(a, b), (b, a)]
}

fn edges(polygon: &[Xy]) -> impl Iterator<Item = (Xy, Xy)> {
    let next = polygon.iter().cycle().skip(1);
    polygon.iter().copied().zip(next.copied()).filter(|(a, b)| a != b)
}

/// Whether an odd number of `edges` pass above a point that is on no ruled line.
fn is_within(edges: impl Iterator<Item = (Xy, Xy)>, [x, y]: Float) -> bool {
    let edges = edges.map(|(a, b)| (float(a), float(b)));
    edges.filter(|&(a, b)| (a[0] < x) != (b[0] < x) && height(a, b, x) < y).count() % 2 == 1
}
