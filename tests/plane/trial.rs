//! Random calls on a small lattice, made on the reference and on real worlds, and compared.

use tautline::Side;
use tautline::plane::{Error, Event, IVec2, MAX_COORDINATE, ObstacleId, Shape, WireId, World};

use crate::reference::{Call, Kind, Reference, Refusal, Solid, Xy, add, is_on, sub, turn};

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

/// What a trial may use. Each level has all that those before it have.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Variety {
    Polygons,
    /// Also rooms, holes, outlines that touch themselves, and hooks.
    Rooms,
    /// Also walls, grown shapes and slides. These depend on the size of a unit, so the lattice is
    /// not stretched.
    Walls,
}

pub struct Trial {
    reach: i64,
    variety: Variety,
    pub reference: Reference,
    images: Vec<Image>,
    calls: Vec<Call>,
}

impl Trial {
    pub fn new(dice: Dice) -> Self {
        let variety = [Variety::Polygons, Variety::Rooms, Variety::Walls][dice(3)];
        let (maps, sizes) =
            if variety == Variety::Walls { (&MAPS[..1], 3) } else { (&MAPS[..], 6) };
        let images = maps.iter().map(|&map| Image { map, world: World::new() }).collect();
        let (reach, reference) = (REACH - dice(sizes) as i64, Reference::default());
        Self { reach, variety, reference, images, calls: Vec::new() }
    }

    /// The real world on the lattice as it is.
    pub fn world(&self) -> &World {
        &self.images[0].world
    }

    /// Makes one call, and checks all that can be seen of it.
    pub fn step(&mut self, dice: Dice) -> (Call, Option<Refusal>) {
        let call = self.random_call(dice);
        let refusal = match call {
            Call::MoveEnd(wire, to) | Call::MoveStart(wire, to)
                if self.variety == Variety::Walls && dice(2) == 0 =>
            {
                self.slide(wire, matches!(call, Call::MoveEnd(..)), to, dice);
                None
            }
            _ => self.make(call.clone(), dice),
        };
        (call, refusal)
    }

    /// A slide must be a series of moves that the reference allows, and keep to its leash.
    fn slide(&mut self, index: usize, is_end: bool, to: Xy, dice: Dice) {
        let (before, to) = (self.world().clone(), self.images[0].of(to));
        let (id, wire) = before.wires().nth(index).unwrap();
        let leash = (dice(3) > 0).then(|| wire.length() + dice(12) as f64 - 4.0);
        let slide = if is_end { World::slide_end } else { World::slide_start };
        let mut slid = before.clone();
        let outcome = slide(&mut slid, id, to, leash).unwrap();
        assert_eq!(slide(&mut reloaded(&before), id, to, leash).as_ref(), Ok(&outcome));
        assert!(leash.is_none_or(|leash| slid[id].length() <= leash.max(wire.length())));
        assert_events(&before, &slid, &outcome.events);
        let call = if is_end { Call::MoveEnd } else { Call::MoveStart };
        for to in outcome.path {
            assert_eq!(self.make(call(index, to.as_i64vec2().into()), dice), None);
        }
        assert_eq!(slid[id], self.world()[id]);
    }

    fn make(&mut self, call: Call, dice: Dice) -> Option<Refusal> {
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
                if index == 0 {
                    let mut loaded = Image { world: reloaded(&before), map: image.map };
                    assert_eq!(loaded.call(&call, (0, PIECES)), outcome);
                    assert_eq!(saved(&loaded.world), saved(&image.world));
                    loaded.assert_matches(&next);
                }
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
        refusal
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
        let Reference { obstacles, wires, .. } = &self.reference;
        let reach = self.reach;
        let mut roll = |low: i64, high: i64| low + dice((high - low + 1) as usize) as i64;
        let (kind, pick) = (roll(0, 99), roll(0, 59) as usize);
        let mut point = |reach: i64| [roll(-reach, reach), roll(-reach, reach)];
        if obstacles.len() < 2 + self.calls.len().min(reach as usize) / 2 || kind < 3 {
            return Call::AddObstacle(self.random_solid(dice));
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
            95.. if self.variety >= Variety::Rooms => {
                Call::Hook(wire, kind as usize % 2, (pick >= 15).then_some(obstacle))
            }
            6..45 => {
                let [x, y] = point(if kind < 25 { 2 } else { reach });
                let by = [[x, 0], [0, y], [x, x], [x, y]][kind as usize % 4];
                let hooked = self.reference.ends().filter(|end| end.1 == Some(obstacle));
                let mut moved = obstacles[obstacle].outlines.concat();
                moved.extend(hooked.map(|end| end.0));
                let fit = |axis: usize| {
                    let values = || moved.iter().map(|point| point[axis]);
                    by[axis]
                        .max(-reach - values().min().unwrap())
                        .min(reach - values().max().unwrap())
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

    fn random_solid(&self, dice: Dice) -> Solid {
        let (reach, pick) = (self.reach, dice([6, 12, 16][self.variety as usize]));
        let (count, is_grown) = (3 + dice(5), self.variety == Variety::Walls && dice(4) == 0);
        let mut point = |reach: i64| [(); 2].map(|()| dice(2 * reach as usize + 1) as i64 - reach);
        let (mut origin, [w, h], [a, b, c]) =
            (point(reach - 1), point(3), [(); 3].map(|()| point(2)));
        let square = |r: i64| vec![[-r, -r], [r, -r], [r, r], [-r, r]];
        let outlines = match pick {
            0 | 1 => vec![vec![[0, 0], [w % 3, 0], [w % 3, h], [0, h]]],
            2 => vec![vec![[0, 0], [3, 0], [3, h], [2, h], [2, h.signum()], [0, h.signum()]]],
            3 => vec![vec![[0, 0], a, b]],
            4 => {
                vec![vec![[0, 0], [w, 0], [w, 1], [w.signum(), 1], [1, 2], [w, 2], [w, 3], [0, 3]]]
            }
            5 => vec![(0..count).map(|_| point(2)).collect()],
            // Two triangles that share a corner, and perhaps an edge.
            6 | 7 => vec![vec![[0, 0], a, b, [0, 0], c, point(2)]],
            // A hole, and a hole that is reached by a cut. Either may touch the outline.
            8 => vec![square(2 + w.abs()), vec![a, b, c], vec![point(4), point(4), a]]
                [..2 + count / 7]
                .to_vec(),
            9 => vec![
                [
                    square(4),
                    vec![[-4, -4], [-2, -2], add(a, [1, -1]), add(b, [1, 1]), [-2, 3], [-2, -2]],
                ]
                .concat(),
            ],
            // A room with a dent, and perhaps a pillar.
            10 | 11 => {
                origin = point(1);
                vec![[square(reach - 1), vec![point(reach - 1)]].concat(), vec![a, b, c]]
                    [..pick - 9]
                    .to_vec()
            }
            _ => vec![(0..2 + count % 2).map(|_| point(2)).collect()],
        };
        let kind = match pick {
            ..10 => Kind::Polygon,
            10 | 11 => Kind::Room,
            _ => Kind::Wall,
        };
        let place = |at| add(origin, at).map(|value| value.clamp(-reach, reach));
        let outlines = outlines.into_iter().map(|it| it.into_iter().map(place).collect()).collect();
        Solid { kind, outlines, is_grown }
    }
}

pub fn saved(world: &World) -> String {
    serde_json::to_string(world).unwrap()
}

pub fn reloaded(world: &World) -> World {
    serde_json::from_str(&saved(world)).unwrap()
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

    fn of_all(&self, points: &[Xy]) -> Vec<IVec2> {
        points.iter().map(|&point| self.of(point)).collect()
    }

    /// Makes the part of a move that lies between two sixtieths of it, or any other call whole.
    fn call(&mut self, call: &Call, (from, to): (i64, i64)) -> Result<Vec<Event>, Error> {
        let part = |whole: IVec2, of: i64| (whole.as_i64vec2() * (to - from) / of).as_ivec2();
        let toward = |here: IVec2, goal| here + part(self.of(goal) - here, PIECES - from);
        let obstacle = |index| self.world.obstacles().nth(index).unwrap().0;
        let wire = |index| self.world.wires().nth(index).unwrap().0;
        match *call {
            Call::AddObstacle(Solid { kind, ref outlines, is_grown }) => {
                let mut outlines = outlines.iter().map(|outline| self.of_all(outline));
                let new = [Shape::polygon, Shape::room, Shape::wall][kind as usize];
                let shape = new(outlines.next().unwrap()).grown(u8::from(is_grown));
                let shape = outlines.fold(shape, Shape::with_hole);
                self.world.add_shape(shape).map(|_| Vec::new())
            }
            Call::Hook(index, end, to) => {
                let (wire, to) = (wire(index), to.map(obstacle));
                [World::hook_start, World::hook_end][end](&mut self.world, wire, to)
                    .map(|()| Vec::new())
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
        let ids = Vec::from_iter(self.world.obstacles().map(|(id, _)| id));
        let outlines = ids.iter().flat_map(|&id| self.world.shape(id).unwrap().outlines().to_vec());
        let expected = reference.obstacles.iter().flat_map(|solid| &solid.outlines);
        assert!(outlines.eq(expected.map(|outline| self.of_all(outline))));
        let hooks = self.world.wires().map(|(_, wire)| [wire.start_hook(), wire.end_hook()]);
        assert!(hooks.eq(reference.hooks.iter().map(|it| it.map(|hook| Some(ids[hook?])))));
        let walls = Vec::from_iter(reference.obstacles.iter().map(Solid::edges));
        for ((_, wire), line) in self.world.wires().zip(&reference.wires) {
            let (points, places) = (Vec::from_iter(wire.points()), self.of_all(line));
            assert_eq!(Vec::from_iter(wire.points().map(IVec2::from)), places);
            assert!(wire.points().rev().eq(points.iter().copied().rev()));
            for (point, three) in points[1..].iter().zip(line.windows(3)) {
                let side =
                    if turn(three[0], three[1], three[2]) > 0 { Side::Cw } else { Side::Ccw };
                let holds =
                    |edges: &Vec<(Xy, Xy)>| edges.iter().any(|&(a, b)| is_on(a, b, three[1]));
                let holder = Some(ids[walls.iter().position(holds).unwrap()]);
                assert_eq!((point.side, point.obstacle), (Some(side), holder));
            }
            let legs = places.windows(2).map(|leg| (leg[1] - leg[0]).as_dvec2().length());
            assert!((legs.sum::<f64>() - wire.length()).abs() <= 1e-12 * wire.length());
        }
    }
}

fn kind(error: &Error) -> Refusal {
    match error {
        Error::NoArea | Error::CrossesItself { .. } => Refusal::BadOutline,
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
