//! The walks in `tests/cases`, as written and under each symmetry of the board.

use std::fs;

use serde::Deserialize;
use tautline::{Game, Puzzle};

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    map: String,
    moves: String,
    points: Vec<Point>,
    measured: Option<f64>,
    lit: Option<Vec<[i32; 2]>>,
    crates: Option<Vec<[i32; 2]>>,
    length: Option<f64>,
    crossing: Option<bool>,
    #[serde(default)]
    wrap: bool,
    refused: Option<String>,
    #[serde(default)]
    solved: bool,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(from = "WrittenPoint")]
struct Point(f64, f64, Option<String>);

/// A case gives a point either as an array, or as the line that `trace` prints.
#[derive(Deserialize)]
#[serde(untagged)]
enum WrittenPoint {
    Array(f64, f64, #[serde(default)] Option<String>),
    Line(String),
}

impl From<WrittenPoint> for Point {
    fn from(written: WrittenPoint) -> Self {
        match written {
            WrittenPoint::Array(x, y, side) => Self(x, y, side),
            WrittenPoint::Line(line) => {
                let words: Vec<_> = line.split(' ').collect();
                let side = words.get(2).map(|&side| side.to_owned());
                Self(words[0].parse().unwrap(), words[1].parse().unwrap(), side)
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Mirror {
    LeftRight,
    UpDown,
    Diagonal,
}

fn swap(text: &str, pairs: &[(char, char)]) -> String {
    let both_ways = || pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    text.chars().map(|c| both_ways().find(|pair| pair.0 == c).map_or(c, |pair| pair.1)).collect()
}

impl Case {
    /// Every mirror turns clockwise into anticlockwise, for bends and spin lamps alike.
    fn mirrored(mut self, mirror: Mirror) -> Self {
        let mut rows: Vec<Vec<char>> = self.map.lines().map(|row| row.chars().collect()).collect();
        let (width, height) = (rows[0].len(), rows.len());
        let letters: &[_] = match mirror {
            Mirror::LeftRight => {
                rows.iter_mut().for_each(|row| row.reverse());
                &[('L', 'R')]
            }
            Mirror::UpDown => {
                rows.reverse();
                &[('U', 'D')]
            }
            Mirror::Diagonal => {
                rows = (0..width).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
                &[('L', 'U'), ('R', 'D')]
            }
        };
        let map: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        self.map = swap(&map, &[('(', ')')]);
        self.moves = swap(&self.moves, letters);
        for Point(x, y, side) in &mut self.points {
            (*x, *y) = match mirror {
                Mirror::LeftRight => (width as f64 - *x, *y),
                Mirror::UpDown => (*x, height as f64 - *y),
                Mirror::Diagonal => (*y, *x),
            };
            *side = side.take().map(|side| if side == "cw" { "ccw" } else { "cw" }.to_owned());
        }
        for [x, y] in self.lit.iter_mut().chain(&mut self.crates).flatten() {
            (*x, *y) = match mirror {
                Mirror::LeftRight => (width as i32 - 1 - *x, *y),
                Mirror::UpDown => (*x, height as i32 - 1 - *y),
                Mirror::Diagonal => (*y, *x),
            };
        }
        self.name += &format!(", mirrored {mirror:?}");
        self
    }

    fn check(&self) {
        let Self { name, map, wrap, .. } = self;
        let length = self.length.map_or(String::new(), |length| format!("length = {length}"));
        let crossing = self.crossing.unwrap_or(true);
        let rules = format!("crossing = {crossing}\nwinch = {}", self.moves.contains('T'));
        let text = format!("{length}\n{rules}\nwrap = {wrap}\nmap = '''\n{map}'''");
        let mut game = crate::start(&text);
        let refusals = game.play(&self.moves).unwrap();
        let count = self.moves.replace('/', "").len();
        let last = refusals.last().filter(|refused| refused.number == count);
        let points = game.wire().points();
        let points: Vec<_> =
            points.map(|at| Point(at.x, at.y, at.side.map(|side| side.to_string()))).collect();
        assert_eq!(points, self.points, "{name}");
        if let Some(measured) = self.measured {
            assert!((game.wire().length() - measured).abs() < 1e-6, "{name}");
        }
        for (expected, cells) in [(&self.lit, game.lit()), (&self.crates, game.crates())] {
            let Some(mut expected) = expected.clone() else { continue };
            expected.sort_by_key(|&[x, y]| (y, x));
            assert_eq!(Vec::from_iter(cells.iter().map(|at| [at.x, at.y])), expected, "{name}");
        }
        assert_eq!(last.map(|refused| refused.reason.to_string()), self.refused, "{name}");
        assert_eq!(game.is_solved(), self.solved, "{name}");
    }
}

fn cases() -> Vec<Case> {
    let files = [
        include_str!("../cases/wire.toml"),
        include_str!("../cases/format-2.toml"),
        include_str!("../cases/winch.toml"),
    ];
    let lists = files.map(|text| toml::from_str::<Cases>(text).unwrap().case);
    assert!(lists.iter().all(|cases| !cases.is_empty()));
    lists.concat()
}

#[test]
fn as_written() {
    cases().iter().for_each(Case::check);
}

#[test]
fn mirrored() {
    for case in cases() {
        case.clone().mirrored(Mirror::LeftRight).check();
        case.clone().mirrored(Mirror::UpDown).check();
        case.mirrored(Mirror::LeftRight).mirrored(Mirror::UpDown).check();
    }
}

#[test]
fn transposed() {
    for case in cases().into_iter().filter(|case| !case.wrap) {
        case.clone().mirrored(Mirror::Diagonal).check();
        case.mirrored(Mirror::Diagonal).mirrored(Mirror::LeftRight).check();
    }
}

#[test]
fn each_solution_wins_with_no_move_refused() {
    let folder = |name| format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"));
    let files =
        ["puzzles", "winch"].into_iter().flat_map(|name| fs::read_dir(folder(name)).unwrap());
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let puzzle = Puzzle::load(&path).unwrap();
        let mut game = Game::new(&puzzle).unwrap();
        assert_eq!(game.play(puzzle.solution().unwrap()).unwrap(), [], "{path:?}");
        assert!(game.is_solved(), "{path:?}");
    }
}
