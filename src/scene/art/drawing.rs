//! Reads a drawing into paths with inks, and draws it.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::{Affine2, Vec2, vec2};
use kurbo::BezPath;
use serde::Deserialize;

use super::ink::{Ink, Look};
use crate::scene::draw::path::{arc, polyline, rounded};
use crate::scene::{Brush, Path, Pen, Rect, Rgba};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Props {
    inks: BTreeMap<String, Rgba>,
    props: BTreeMap<String, String>,
}

static PROPS: LazyLock<Props> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/props.toml")).expect("the props are well formed")
});

/// A brush whose colours are not yet known. A gradient spans its figure's bounds.
#[derive(Clone, Copy, Debug)]
enum Paint {
    Solid(Ink),
    Downward([Ink; 2]),
    Rightward([Ink; 2]),
    Glow(Ink),
}

impl Paint {
    fn read(word: &str, it: Ink) -> Option<Self> {
        let ink = |word| Ink::read(word, it, &PROPS.inks);
        Some(match (word.split_once('>'), word.split_once('|')) {
            (Some((top, bottom)), _) => Self::Downward([ink(top)?, ink(bottom)?]),
            (_, Some((left, right))) => Self::Rightward([ink(left)?, ink(right)?]),
            _ => Self::Solid(ink(word)?),
        })
    }

    /// `None` if nothing would show.
    fn brush(self, bounds: Rect, look: Look) -> Option<Brush> {
        let shown = |ink: Ink| Some(ink.colour(look)).filter(|colour| colour.0[3] > 0.0);
        let gradient = |end: Vec2, inks: [Ink; 2]| {
            let brush = Brush::Linear([bounds.min, end], inks.map(|ink| ink.colour(look)));
            inks.into_iter().find_map(shown).and(Some(brush))
        };
        match self {
            Self::Solid(ink) => shown(ink).map(Brush::Solid),
            Self::Downward(inks) => gradient(bounds.min.with_y(bounds.max.y), inks),
            Self::Rightward(inks) => gradient(bounds.min.with_x(bounds.max.x), inks),
            Self::Glow(ink) => {
                let (centre, radius) = (bounds.centre(), bounds.size().x / 2.0);
                shown(ink).map(|colour| Brush::Glow { centre, radius, colour })
            }
        }
    }
}

#[derive(Debug)]
struct Figure {
    path: Arc<Path>,
    stroke: Option<f32>,
    paint: Paint,
    is_light: bool,
}

/// The curves of a verb that is not a prop, and their width if they are stroked.
fn primitive(verb: &str, words: &[&str]) -> Option<(BezPath, Option<f32>)> {
    let svg = |words: &[&str]| BezPath::from_svg(&words.join(" ")).ok();
    match (verb, words) {
        ("path", _) => return Some((svg(words)?, None)),
        ("trace", [width, rest @ ..]) => return Some((svg(rest)?, Some(width.parse().ok()?))),
        _ => {}
    }
    let points = |numbers: &[f32]| match numbers.as_chunks::<2>() {
        (pairs @ [_, _, ..], []) => Some(polyline(pairs.iter().copied().map(Vec2::from))),
        _ => None,
    };
    let oval = |x, y, across, up, turns| arc(vec2(x, y), vec2(across, up), turns);
    Some(match (verb, &numbers(words)?[..]) {
        ("box", &[x, y, w, h]) => (rounded(Rect::new(x, y, w, h), [0.0; 4]), None),
        ("box", &[x, y, w, h, radius]) => (rounded(Rect::new(x, y, w, h), [radius; 4]), None),
        ("oval" | "glow", &[x, y, radius]) => (oval(x, y, radius, radius, (0.0, 1.0)), None),
        ("oval", &[x, y, across, up]) => (oval(x, y, across, up, (0.0, 1.0)), None),
        ("dome", &[x, y, across, up]) => (oval(x, y, across, up, (0.0, 0.5)), None),
        ("arc", &[x, y, radius, from, to, width]) => {
            (oval(x, y, radius, radius, (from, to)), Some(width))
        }
        ("line", &[width, ref rest @ ..]) => (points(rest)?, Some(width)),
        ("poly", corners) => (points(corners)?, None),
        _ => return None,
    })
}

fn numbers(words: &[&str]) -> Option<Vec<f32>> {
    words.iter().map(|word| word.parse().ok()).collect()
}

/// A drawing with its props and repeats expanded, and with y running down, as on the screen.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Drawing(Vec<Figure>);

impl TryFrom<String> for Drawing {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut drawing = Self::default();
        drawing.add(&text, &[Affine2::from_scale(vec2(1.0, -1.0))], Ink::TINT)?;
        Ok(drawing)
    }
}

impl Drawing {
    pub fn draw(&self, pen: &mut Pen<'_>, look: Look) {
        for Figure { path, stroke, paint, is_light } in &self.0 {
            if let Some(brush) = paint.brush(path.bounds(), look) {
                pen.shape(path.clone(), *stroke, brush).is_light = *is_light;
            }
        }
    }

    /// Adds a copy of `text` at each of `places`.
    fn add(&mut self, text: &str, places: &[Affine2], it: Ink) -> Result<(), String> {
        text.split([';', '\n']).try_for_each(|statement| {
            let words: Vec<_> = statement.split_whitespace().collect();
            self.add_statement(&words, places, it)
                .ok_or_else(|| format!("cannot draw `{statement}`"))
        })
    }

    fn add_statement(&mut self, words: &[&str], places: &[Affine2], it: Ink) -> Option<()> {
        let Some((&verb, rest)) = words.split_first() else { return Some(()) };
        let within = |inner: &[Affine2]| {
            itertools::iproduct!(places, inner).map(|(a, b)| *a * *b).collect::<Vec<_>>()
        };
        if let Some(copies) = repeats(verb) {
            return self.add_statement(rest, &within(&copies), it);
        } else if verb == "shine" {
            let first = self.0.len();
            self.add_statement(rest, places, it)?;
            self.0[first..].iter_mut().for_each(|figure| figure.is_light = true);
            return Some(());
        }
        let (paint, rest) = (Paint::read(rest.first()?, it)?, &rest[1..]);
        match (PROPS.props.get(verb), paint) {
            (Some(prop), Paint::Solid(ink)) => {
                self.add(prop, &within(&[placing(&numbers(rest)?)?]), ink).ok()
            }
            (None, Paint::Solid(ink)) if verb == "glow" => {
                self.add_copies(primitive(verb, rest)?, places, Paint::Glow(ink));
                Some(())
            }
            _ => primitive(verb, rest).map(|outline| self.add_copies(outline, places, paint)),
        }
    }

    fn add_copies(&mut self, outline: (BezPath, Option<f32>), places: &[Affine2], paint: Paint) {
        let (curves, stroke) = outline;
        // Copies in one solid colour share a path, which is quicker to paint.
        let together = if let Paint::Solid(_) = paint { places.len() } else { 1 };
        for group in places.chunks(together) {
            let copy = |place: &Affine2| {
                kurbo::Affine::new(place.to_cols_array().map(f64::from)) * &curves
            };
            let path = Path::new(group.iter().flat_map(copy).collect());
            let stroke = stroke.map(|width| width * group[0].x_axis.length());
            self.0.push(Figure { path, stroke, paint, is_light: false });
        }
    }
}

/// Where a prop goes, from `X Y [SCALE [TURNS]]`.
fn placing(numbers: &[f32]) -> Option<Affine2> {
    let (x, y, scale, turns) = match *numbers {
        [x, y] => (x, y, 1.0, 0.0),
        [x, y, scale] => (x, y, scale, 0.0),
        [x, y, scale, turns] => (x, y, scale, turns),
        _ => return None,
    };
    let angle = turns * std::f32::consts::TAU;
    Some(Affine2::from_scale_angle_translation(vec2(scale, scale.abs()), angle, vec2(x, y)))
}

/// Where each copy goes, for `5*4,0` (five in a row) or `12@` (twelve round the origin).
fn repeats(word: &str) -> Option<Vec<Affine2>> {
    let (count, gap) = word.split_once(['*', '@'])?;
    let count = f32::from(count.parse::<std::num::NonZeroU8>().ok()?.get());
    let copies = (0..count as u8).map(f32::from);
    Some(match gap.split_once(',') {
        Some((x, y)) => {
            let gap = vec2(x.parse().ok()?, y.parse().ok()?);
            copies.map(|copy| Affine2::from_translation(gap * copy)).collect()
        }
        None => {
            copies.map(|copy| Affine2::from_angle(std::f32::consts::TAU * copy / count)).collect()
        }
    })
}
