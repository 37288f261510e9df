//! Levels as plain glyphs, and random ones.

use std::fmt;

use fastrand::Rng;
use tautline::Direction;

use crate::reference::geometry::{Xy, add};

pub const DIRECTIONS: [Direction; 4] =
    [Direction::Left, Direction::Up, Direction::Right, Direction::Down];

pub fn offset(direction: Direction) -> Xy {
    [(-1, 0), (0, -1), (1, 0), (0, 1)][index(direction)]
}

pub fn opposite(direction: Direction) -> Direction {
    DIRECTIONS[(index(direction) + 2) % 4]
}

pub fn letter(direction: Direction) -> char {
    ['L', 'U', 'R', 'D'][index(direction)]
}

fn index(direction: Direction) -> usize {
    DIRECTIONS.iter().position(|&other| other == direction).unwrap()
}

/// What random levels are made of.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// Repeat a glyph to make it commoner. `1` stands for the next number.
    pub glyphs: &'static str,
    pub most_side: usize,
    /// Each level covers up to this share of its cells with `glyphs`.
    pub most_density: f64,
    /// The chance that a level has each rule.
    pub wrap: f64,
    pub no_crossing: f64,
    pub short_wire: f64,
    pub twins: f64,
    /// The share of moves that head one way round the board.
    pub laps: f64,
    /// The chance that a robot beside a crate tries to push it.
    pub pushes: f64,
    /// The chance of a tug where a crate has room to be hauled. Above zero, levels have a winch.
    pub tugs: f64,
}

pub struct Level {
    pub rows: Vec<Vec<char>>,
    pub wrap: bool,
    pub crossing: bool,
    pub winch: bool,
    pub length: Option<f64>,
    start: Xy,
    /// Or to the twin, which takes the charger's place.
    to_charger: Xy,
}

impl Level {
    pub const LAMPS: &str = "*()123456789PA:";

    /// Puts the start and the charger on `rows`.
    pub fn new(rows: Vec<Vec<char>>, wrap: bool, start: Xy, to_charger: Xy) -> Self {
        let mut level =
            Self { rows, wrap, crossing: true, winch: false, length: None, start, to_charger };
        level.set(start, '@');
        level.set(add(start, to_charger), 'C');
        level
    }

    /// Puts a twin in the charger's place, and takes away a socket that would be the only one.
    pub fn with_twin(mut self) -> Self {
        self.set(self.charger(), '&');
        if let [socket] = self.find("X").collect::<Vec<_>>()[..] {
            self.set(socket, '.');
        }
        self
    }

    pub fn random(rng: &mut Rng, recipe: Recipe) -> Self {
        let (width, height) = (rng.usize(3..=recipe.most_side), rng.usize(2..=recipe.most_side));
        let (wrap, density) = (rng.f64() < recipe.wrap, rng.f64() * recipe.most_density);
        let (start, to_charger) = loop {
            let start = (rng.i64(0..width as i64), rng.i64(0..height as i64));
            let to_charger = offset(DIRECTIONS[rng.usize(..4)]);
            let (x, y) = add(start, to_charger);
            if (wrap || (0..width as i64).contains(&x)) && (0..height as i64).contains(&y) {
                break (start, to_charger);
            }
        };
        let mut level = Self::new(vec![vec!['.'; width]; height], wrap, start, to_charger);
        let (mut cells, mut numbers) = (level.find(".").collect::<Vec<_>>(), '1'..='9');
        rng.shuffle(&mut cells);
        for &cell in &cells[..(cells.len() as f64 * density).round() as usize] {
            let has = |glyphs: &str| level.find(glyphs).count();
            let glyph = match char::from(rng.choice(recipe.glyphs.bytes()).unwrap()) {
                '1' => numbers.next().unwrap_or('O'),
                '_' if has("_") == has("$") => '$',
                // A gate needs its switch, and a colour lamp its dye.
                big @ ('R' | 'G' | 'B' | 'P' | 'A')
                    if has(&big.to_lowercase().to_string()) == 0 =>
                {
                    big.to_ascii_lowercase()
                }
                glyph => glyph,
            };
            level.set(cell, glyph);
        }
        level.crossing = rng.f64() >= recipe.no_crossing;
        level.winch = recipe.tugs > 0.0;
        level.length = (rng.f64() < recipe.short_wire).then(|| f64::from(rng.u8(4..60)) / 2.0);
        if recipe.twins > 0.0 && rng.f64() < recipe.twins { level.with_twin() } else { level }
    }

    pub fn width(&self) -> i64 {
        self.rows[0].len() as i64
    }

    /// The longer side.
    pub fn span(&self) -> i64 {
        self.width().max(self.rows.len() as i64)
    }

    pub fn start(&self) -> Xy {
        self.start
    }

    pub fn charger(&self) -> Xy {
        add(self.start, self.to_charger)
    }

    pub fn has_twin(&self) -> bool {
        self.glyph(self.charger()) == '&'
    }

    pub fn outlet(&self) -> Xy {
        add((2 * self.start.0 + 1, 2 * self.start.1 + 1), self.to_charger)
    }

    pub fn fold(&self, (x, y): Xy) -> Xy {
        (if self.wrap { x.rem_euclid(self.width()) } else { x }, y)
    }

    pub fn glyph(&self, cell: Xy) -> char {
        let (x, y) = self.fold(cell);
        *self.rows.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&'-')
    }

    /// The cells that hold any of `glyphs`, in reading order.
    pub fn find(&self, glyphs: &str) -> impl Iterator<Item = Xy> {
        let cells =
            (0..self.rows.len() as i64).flat_map(|y| (0..self.width()).map(move |x| (x, y)));
        cells.filter(move |&cell| glyphs.contains(self.glyph(cell)))
    }

    fn set(&mut self, cell: Xy, glyph: char) {
        let (x, y) = self.fold(cell);
        self.rows[y as usize][x as usize] = glyph;
    }
}

/// The puzzle file.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(length) = self.length {
            writeln!(f, "length = {length}")?;
        }
        writeln!(f, "winch = {}", self.winch)?;
        writeln!(f, "wrap = {}\ncrossing = {}\nmap = '''", self.wrap, self.crossing)?;
        for row in &self.rows {
            writeln!(f, "{}", String::from_iter(row))?;
        }
        writeln!(f, "'''")
    }
}
