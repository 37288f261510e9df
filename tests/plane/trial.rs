//! Random calls on a small lattice, made on the reference and on real worlds, and compared.

use tautline::Side;
use tautline::plane::{Error, Event, IVec2, MAX_COORDINATE, ObstacleId, WireId, World};

use crate::reference::{Call, Reference, Refusal, Xy, add, edges, is_on, sub, turn};

/// The lattice goes this far from zero, at most.
const REACH: i64 = 8;
/// A move can be cut at any sixtieth, where ties often fall.
const PIECES: i64 = 60;
const HUGE: i64 = MAX_COORDINATE as i64 / REACH;
const SKEW: i64 = HUGE / 2 - 1;
/// A wire keeps its shape under any linear map. The third takes the lattice to the limit, and the
/// last keeps areas, so that cross products of 57 bits differ by one.
const MAPS: [[Xy; 2]; 4] = [
    [[1, 0], [0, 1]],
    [[PIECES, 0], [0, PIECES]],
    [[HUGE, 0], [0, HUGE]],
    [[SKEW, SKEW - 1], [SKEW + 1, SKEW]],
];

/// Gives a number below the one that it is given.
pub type Dice<'a> = &'a mut dyn FnMut(usize) -> usize;

pub struct Trial {
    reach: i64,
    pub reference: Reference,
    images: [Image; 4],
    calls: Vec<Call>,
}

impl Trial {
    pub fn new(dice: Dice) -> Self {
        let image = |map| Image { map, world: World::new() };
        let (reach, reference) = (REACH - dice(6) as i64, Reference::default());
        Self { reach, reference, images: MAPS.map(image), calls: Vec::new() }
    }

    /// Makes one call, and checks all that can be seen of it.
    pub fn step(&mut self, dice: Dice) -> (Call, Option<Refusal>) {
        let call = self.random_call(dice);
        let expected = self.reference.after(&call);
        let refusal = expected.as_ref().err().copied();
        let next = expected.unwrap_or_else(|_| self.reference.clone());
        let story = Story(&self.calls, &call);
        let is_move =
            matches!(call, Call::MoveObstacle(..) | Call::MoveEnd(..) | Call::MoveStart(..));
        for (index, image) in self.images.iter_mut().enumerate() {
            let before = image.world.clone();
            if index == 1 && is_move {
                let cut = dice(PIECES as usize) as i64;
                let halves = [(0, cut), (cut, PIECES)];
                let is_refused = halves.iter().any(|&part| image.call(&call, part).is_err());
                assert_eq!(is_refused, refusal.is_some(), "cut at {cut}");
                if is_refused {
                    image.world = before;
                }
            } else {
                let outcome = image.call(&call, (0, PIECES));
                assert_eq!(outcome.as_ref().err().map(kind), refusal, "{outcome:?}");
                assert_events(&before, &image.world, &outcome.unwrap_or_default());
            }
            image.assert_matches(&next);
        }
        if let Some(back) = self.reverse(&call).filter(|_| refusal.is_none()) {
            let mut image = self.images[0].clone();
            image.call(&back, (0, PIECES)).expect("a move can be taken back");
            image.assert_matches(&self.reference);
        }
        drop(story);
        self.calls.extend(refusal.is_none().then(|| call.clone()));
        self.reference = next;
        (call, refusal)
    }

    fn reverse(&self, call: &Call) -> Option<Call> {
        let wires = &self.reference.wires;
        match *call {
            Call::MoveObstacle(index, by) => Some(Call::MoveObstacle(index, sub([0, 0], by))),
            Call::MoveEnd(index, _) => Some(Call::MoveEnd(index, *wires[index].last()?)),
            Call::MoveStart(index, _) => Some(Call::MoveStart(index, wires[index][0])),
            _ => None,
        }
    }

    fn random_call(&self, dice: Dice) -> Call {
        let Reference { obstacles, wires } = &self.reference;
        let reach = self.reach;
        let mut roll = |low: i64, high: i64| low + dice((high - low + 1) as usize) as i64;
        let (kind, pick) = (roll(0, 99), roll(0, 59) as usize);
        let mut point = |reach: i64| [roll(-reach, reach), roll(-reach, reach)];
        if obstacles.len() < 2 + self.calls.len().min(reach as usize) / 2 || kind < 3 {
            let (origin, [w, h]) = (point(reach - 1), point(3));
            let shape = match pick % 6 {
                0 | 1 => vec![[0, 0], [w % 3, 0], [w % 3, h], [0, h]],
                2 => vec![[0, 0], [3, 0], [3, h], [2, h], [2, h.signum()], [0, h.signum()]],
                3 => vec![[0, 0], point(2), point(2)],
                4 => vec![[0, 0], [w, 0], [w, 1], [w.signum(), 1], [1, 2], [w, 2], [w, 3], [0, 3]],
                _ => (0..3 + pick / 12).map(|_| point(2)).collect(),
            };
            let place = |at| add(origin, at).map(|value| value.clamp(-reach, reach));
            return Call::AddObstacle(shape.into_iter().map(place).collect());
        }
        if wires.is_empty() || kind == 3 && wires.len() < 3 {
            return Call::AddWire(point(reach), point(reach));
        }
        let (obstacle, wire) = (pick % obstacles.len(), pick % wires.len());
        let is_too_long = wires[wire].len() > 150;
        match kind {
            _ if is_too_long => Call::RemoveWire(wire),
            3 if pick < 20 => Call::RemoveWire(wire),
            3..6 => Call::RemoveObstacle(obstacle),
            6..45 => {
                let [x, y] = point(if kind < 25 { 2 } else { reach });
                let by = [[x, 0], [0, y], [x, x], [x, y]][kind as usize % 4];
                let fit = |axis: usize| {
                    let values = || obstacles[obstacle].iter().map(|point| point[axis]);
                    by[axis]
                        .clamp(-reach - values().min().unwrap(), reach - values().max().unwrap())
                };
                Call::MoveObstacle(obstacle, [fit(0), fit(1)])
            }
            _ => {
                // An end that keeps going one way round the middle piles up laps.
                let is_end = kind < 85;
                let from = if is_end { *wires[wire].last().unwrap() } else { wires[wire][0] };
                let way = if is_end { 1 } else { -1 };
                let tries = [point(reach), point(reach), point(reach)];
                let to = tries.into_iter().find(|&to| turn([0, 0], from, to) == way);
                (if is_end { Call::MoveEnd } else { Call::MoveStart })(wire, to.unwrap_or(tries[0]))
            }
        }
    }
}

/// Tells how to get to a failure.
struct Story<'a>(&'a [Call], &'a Call);

impl Drop for Story<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("after {:?}\nthe call was {:?}", self.0, self.1);
        }
    }
}

/// A real world, in which the lattice is stretched by `map`.
#[derive(Clone)]
struct Image {
    map: [Xy; 2],
    world: World,
}

impl Image {
    fn of(&self, [x, y]: Xy) -> IVec2 {
        self.map.map(|row| i32::try_from(row[0] * x + row[1] * y).unwrap()).into()
    }

    /// Makes the part of a move that lies between two sixtieths of it, or any other call whole.
    fn call(&mut self, call: &Call, (from, to): (i64, i64)) -> Result<Vec<Event>, Error> {
        let part = |whole: IVec2, of: i64| (whole.as_i64vec2() * (to - from) / of).as_ivec2();
        let toward = |here: IVec2, goal| here + part(self.of(goal) - here, PIECES - from);
        let obstacle = |index| self.world.obstacles().nth(index).unwrap().0;
        let wire = |index| self.world.wires().nth(index).unwrap().0;
        match *call {
            Call::AddObstacle(ref polygon) => {
                let points: Vec<_> = polygon.iter().map(|&point| self.of(point)).collect();
                self.world.add_obstacle(points).map(|_| Vec::new())
            }
            Call::MoveObstacle(index, by) => {
                self.world.move_obstacle(obstacle(index), part(self.of(by), PIECES))
            }
            Call::RemoveObstacle(index) => self.world.remove_obstacle(obstacle(index)),
            Call::AddWire(start, end) => {
                self.world.add_wire(self.of(start), self.of(end)).map(|_| Vec::new())
            }
            Call::MoveEnd(index, goal) => {
                self.world.move_end(wire(index), toward(self.world[wire(index)].end(), goal))
            }
            Call::MoveStart(index, goal) => {
                self.world.move_start(wire(index), toward(self.world[wire(index)].start(), goal))
            }
            Call::RemoveWire(index) => self.world.remove_wire(wire(index)).map(|_| Vec::new()),
        }
    }

    fn assert_matches(&self, reference: &Reference) {
        let mapped = |points: &Vec<Xy>| Vec::from_iter(points.iter().map(|&point| self.of(point)));
        let polygons = self.world.obstacles().map(|(_, points)| points.to_vec());
        assert!(polygons.eq(reference.obstacles.iter().map(mapped)));
        assert_eq!(self.world.wires().count(), reference.wires.len());
        for ((_, wire), line) in self.world.wires().zip(&reference.wires) {
            let (points, places) = (Vec::from_iter(wire.points()), mapped(line));
            assert_eq!(Vec::from_iter(wire.points().map(IVec2::from)), places);
            assert!(wire.points().rev().eq(points.iter().copied().rev()));
            for (point, three) in points[1..].iter().zip(line.windows(3)) {
                let side =
                    if turn(three[0], three[1], three[2]) > 0 { Side::Cw } else { Side::Ccw };
                let holds = |polygon: &Vec<Xy>| edges(polygon).any(|(a, b)| is_on(a, b, three[1]));
                let oldest = reference.obstacles.iter().position(holds).unwrap();
                let holder = self.world.obstacles().nth(oldest).map(|(id, _)| id);
                assert_eq!((point.side, point.obstacle), (Some(side), holder));
            }
            let legs = places.windows(2).map(|leg| (leg[1] - leg[0]).as_dvec2().length());
            assert!((legs.sum::<f64>() - wire.length()).abs() <= 1e-12 * wire.length());
        }
    }
}

fn kind(error: &Error) -> Refusal {
    match error {
        Error::NoArea | Error::CrossesItself { .. } => Refusal::NotSimple,
        Error::OnWire { .. } => Refusal::OnWire,
        Error::Blocked { .. } | Error::Inside { .. } => Refusal::Blocked,
        Error::TouchesEnd { .. } => Refusal::TouchesEnd,
        Error::Trapped { .. } => Refusal::Trapped,
        other => panic!("{other}"),
    }
}

/// The events are exactly the bends that only one of the two worlds has.
fn assert_events(before: &World, after: &World, events: &[Event]) {
    type Key = (WireId, ObstacleId, [i32; 2], bool);
    let key = |world: &World, wire, obstacle: ObstacleId, at: IVec2, side| -> Key {
        (wire, obstacle, (at - world[obstacle][0]).into(), side == Side::Cw)
    };
    let bends = |world: &World| {
        let kept = world.wires().filter(|&(id, _)| after.wire(id).is_some());
        let points = kept.flat_map(|(id, wire)| wire.points().map(move |point| (id, point)));
        Vec::from_iter(points.filter_map(|(id, point)| {
            Some(key(world, id, point.obstacle?, point.into(), point.side?))
        }))
    };
    let (mut released, mut caught) = (Vec::new(), Vec::new());
    for event in events {
        let (list, world, bend) = match event {
            Event::Released(bend) => (&mut released, before, bend),
            Event::Caught(bend) => (&mut caught, after, bend),
            other => panic!("{other:?}"),
        };
        list.push(key(world, bend.wire, bend.obstacle, bend.at, bend.side));
    }
    assert!(!released.iter().any(|bend| caught.contains(bend)), "{events:?}");
    let mut sums = [[bends(before), caught].concat(), [bends(after), released].concat()];
    sums.iter_mut().for_each(|sum| sum.sort_unstable());
    assert_eq!(sums[0], sums[1], "{events:?}");
}
