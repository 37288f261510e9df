//! Scenery as data: the small language that the art in `assets/` is written in.
//! `assets/props.toml` describes it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{Affine2, Vec2, vec2};
use serde::Deserialize;

use crate::scene::draw::pen::heading;
use crate::scene::{Pen, Rect, Rgba};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Props {
    inks: BTreeMap<String, Rgba>,
    props: BTreeMap<String, String>,
}

static PROPS: LazyLock<Props> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/props.toml")).expect("the props are well formed")
});

/// How an ink's colour responds to the room's light.
#[derive(Clone, Copy, Debug)]
enum Finish {
    Shaded,
    Fixed,
    OnlyLit,
    OnlyDark,
}

#[derive(Clone, Copy, Debug)]
struct Ink(Rgba, Finish);

impl Ink {
    /// Parses an ink's name. The name `it` stands for the ink that the prop was called with.
    fn read(word: &str, it: Self) -> Option<Self> {
        let (word, percent) = word.split_once('/').unwrap_or((word, "100"));
        let name = word.trim_matches(['=', '*', '~', '+', '-']);
        let Self(colour, finish) =
            if name == "it" { it } else { Self(*PROPS.inks.get(name)?, Finish::Shaded) };
        let finish = match word.chars().next()? {
            '=' => Finish::Fixed,
            '*' => Finish::OnlyLit,
            '~' => Finish::OnlyDark,
            _ => finish,
        };
        let colour = word.chars().fold(colour, |colour, sign| match sign {
            '+' => colour.mix(Rgba::WHITE, 0.22),
            '-' => colour.mix(Rgba::BLACK, 0.22),
            _ => colour,
        });
        Some(Self(colour.alpha(percent.parse::<f32>().ok()? / 100.0), finish))
    }

    fn in_light(self, light: f32) -> Rgba {
        match self.1 {
            Finish::Shaded => self.0.shaded(light),
            Finish::Fixed => self.0,
            Finish::OnlyLit => self.0.alpha(light),
            Finish::OnlyDark => self.0.alpha(1.0 - light),
        }
    }
}

#[derive(Debug)]
enum Primitive {
    Box {
        rect: Rect,
        radius: f32,
    },
    /// A gradient from the ink at `rect.min.y` to transparent at `rect.max.y`.
    Fade(Rect),
    /// An arc of an ellipse, starting at its right and measured in turns.
    Oval {
        centre: Vec2,
        radii: Vec2,
        turns: f32,
    },
    Arc {
        centre: Vec2,
        radius: f32,
        turns: (f32, f32),
        width: f32,
    },
    Line {
        points: Vec<Vec2>,
        width: f32,
    },
    Polygon(Vec<Vec2>),
    Glow {
        centre: Vec2,
        radius: f32,
    },
}

impl Primitive {
    fn read(verb: &str, numbers: &[f32]) -> Option<Self> {
        let points = |numbers: &[f32]| match numbers.as_chunks::<2>() {
            (pairs @ [_, _, ..], []) => Some(pairs.iter().copied().map(Vec2::from).collect()),
            _ => None,
        };
        let oval = |x, y, radii, turns| Self::Oval { centre: vec2(x, y), radii, turns };
        Some(match (verb, numbers) {
            ("box", &[x, y, w, h]) => Self::Box { rect: Rect::new(x, y, w, h), radius: 0.0 },
            ("box", &[x, y, w, h, radius]) => Self::Box { rect: Rect::new(x, y, w, h), radius },
            ("fade", &[x, y, w, h]) => Self::Fade(Rect::new(x, y, w, h)),
            ("oval", &[x, y, radius]) => oval(x, y, Vec2::splat(radius), 1.0),
            ("oval", &[x, y, across, up]) => oval(x, y, vec2(across, up), 1.0),
            ("dome", &[x, y, across, up]) => oval(x, y, vec2(across, up), 0.5),
            ("arc", &[x, y, radius, from, to, width]) => {
                Self::Arc { centre: vec2(x, y), radius, turns: (from, to), width }
            }
            ("line", &[width, ref rest @ ..]) => Self::Line { points: points(rest)?, width },
            ("poly", _) => Self::Polygon(points(numbers)?),
            ("glow", &[x, y, radius]) => Self::Glow { centre: vec2(x, y), radius },
            _ => return None,
        })
    }

    fn draw(&self, pen: &mut Pen<'_>, place: Affine2, colour: Rgba) {
        let (at, size) = (|point: Vec2| place.transform_point2(point), place.x_axis.length());
        let upright = |Rect { min, max }| Rect::spanning(at(min), at(max));
        let pixels = size * pen.scale;
        let curve = |centre: Vec2, radii: Vec2, (from, to): (f32, f32)| {
            let steps = (to - from).abs() * 5.0 * (radii.abs().max_element() * pixels).sqrt();
            let steps = steps.ceil().max(4.0);
            let turn = move |step| from + (to - from) * step as f32 / steps;
            (0..=steps as u32).map(move |step| at(centre + heading(turn(step)) * radii))
        };
        match *self {
            Self::Box { rect, radius } => pen.rounded(upright(rect), radius * size, colour),
            Self::Fade(rect) => {
                let ends = [colour, colour.alpha(0.0)];
                let starts_at_the_top = at(rect.min).y < at(rect.max).y;
                pen.fade(upright(rect), if starts_at_the_top { ends } else { [ends[1], ends[0]] });
            }
            Self::Oval { centre, radii, turns } => {
                pen.polygon(curve(centre, radii, (0.0, turns)), colour)
            }
            Self::Arc { centre, radius, turns, width } => {
                pen.line(curve(centre, Vec2::splat(radius), turns), width * size, colour)
            }
            Self::Line { ref points, width } => {
                // No line is under a pixel wide, so a finer one is fainter instead.
                pen.line(points.iter().copied().map(at), width * size, colour.alpha(width * pixels))
            }
            Self::Polygon(ref points) => pen.polygon(points.iter().copied().map(at), colour),
            Self::Glow { centre, radius } => pen.glow(at(centre), radius * size, colour),
        }
    }
}

/// A parsed drawing, with its props and repeats expanded to primitives.
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Drawing(Vec<(Primitive, Affine2, Ink)>);

impl TryFrom<String> for Drawing {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut drawing = Self::default();
        // Art has y up, and the screen has it down.
        let upright = Affine2::from_scale(vec2(1.0, -1.0));
        drawing.add(&text, upright, Ink(Rgba::WHITE, Finish::Shaded))?;
        Ok(drawing)
    }
}

impl Drawing {
    /// `light` runs from 0, in the dark, to 1.
    pub fn draw(&self, pen: &mut Pen<'_>, light: f32) {
        self.draw_through(pen, Affine2::IDENTITY, light);
    }

    pub fn draw_mirrored(&self, pen: &mut Pen<'_>, light: f32) {
        self.draw_through(pen, Affine2::from_scale(vec2(-1.0, 1.0)), light);
    }

    fn draw_through(&self, pen: &mut Pen<'_>, lens: Affine2, light: f32) {
        for (figure, place, ink) in &self.0 {
            let colour = ink.in_light(light);
            if colour.0[3] > 0.0 {
                figure.draw(pen, lens * *place, colour);
            }
        }
    }

    fn add(&mut self, text: &str, place: Affine2, it: Ink) -> Result<(), String> {
        text.split([';', '\n']).try_for_each(|statement| {
            let words: Vec<_> = statement.split_whitespace().collect();
            self.add_statement(&words, place, it)
                .ok_or_else(|| format!("cannot draw `{statement}`"))
        })
    }

    fn add_statement(&mut self, words: &[&str], place: Affine2, it: Ink) -> Option<()> {
        let Some((&verb, rest)) = words.split_first() else { return Some(()) };
        if let Some(copies) = repeats(verb) {
            return copies.iter().try_for_each(|&copy| self.add_statement(rest, place * copy, it));
        }
        let ink = Ink::read(rest.first()?, it)?;
        let numbers: Vec<f32> =
            rest[1..].iter().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let Some(prop) = PROPS.props.get(verb) else {
            self.0.push((Primitive::read(verb, &numbers)?, place, ink));
            return Some(());
        };
        let (at, scale) = match numbers[..] {
            [x, y] => (vec2(x, y), 1.0),
            [x, y, scale] => (vec2(x, y), scale),
            _ => return None,
        };
        let inner = Affine2::from_scale_angle_translation(vec2(scale, scale.abs()), 0.0, at);
        self.add(prop, place * inner, ink).ok()
    }
}

/// Where each copy goes, for `5*4,0` (five in a row) or `12@` (twelve round the origin).
fn repeats(word: &str) -> Option<Vec<Affine2>> {
    let (count, gap) = word.split_once(['*', '@'])?;
    let count = f32::from(count.parse::<u8>().ok()?);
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
