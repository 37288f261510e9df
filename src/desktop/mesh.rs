//! Shapes as triangles. Edges fade over one pixel, which looks as smooth as multisampling and costs
//! far less on a software driver.

use ggez::graphics::{Color, LinearColor, Vertex};
use glam::{Vec2, vec2};

use crate::scene::{Rect, Rgba, Shape};

const GLOW_SIDES: u32 = 14;
const FADE_BANDS: u32 = 3;

#[derive(Default)]
pub(super) struct Triangles {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

/// Linear light, as the window blends in.
#[derive(Clone, Copy)]
struct Ink {
    colour: [f32; 4],
    /// How far to bend alpha so that a blend looks as it does in sRGB; see `assets/flat.wgsl`.
    bend: f32,
}

impl From<Rgba> for Ink {
    fn from(Rgba([r, g, b, a]): Rgba) -> Self {
        let bend = ((r + g + b) * 1.6 - 1.2).clamp(-0.8, 0.8);
        Self { colour: LinearColor::from(Color::new(r, g, b, a)).into(), bend }
    }
}

impl Triangles {
    /// Leaves out the triangles that lie clear of `clip`: a software driver pays for each.
    pub fn add_within(&mut self, shape: &Shape, clip: Rect) {
        let start = self.indices.len();
        self.add(shape);
        let mut kept = start;
        for first in (start..self.indices.len()).step_by(3) {
            let corner =
                |offset| Vec2::from(self.vertices[self.indices[first + offset] as usize].position);
            let [a, b, c] = [0, 1, 2].map(corner);
            if (Rect { min: a.min(b).min(c), max: a.max(b).max(c) }).within(clip).is_some() {
                self.indices.copy_within(first..first + 3, kept);
                kept += 3;
            }
        }
        self.indices.truncate(kept);
    }

    pub fn add(&mut self, shape: &Shape) {
        match shape {
            // Whole pixels need no fading edge.
            Shape::Box { rect, radii: [0.0, 0.0, 0.0, 0.0], colour } => {
                self.rectangle(*rect, [*colour; 2])
            }
            Shape::Fade { rect, colours } => self.rectangle(*rect, *colours),
            Shape::Box { rect, radii, colour } => {
                self.convex(Shape::outline(*rect, *radii), *colour)
            }
            Shape::Polygon { points, colour } => self.convex(points.clone(), *colour),
            Shape::Line { points, width, colour } => {
                let (inner, outer) = (width / 2.0 - 0.5, width / 2.0 + 0.5);
                // A thin line is all edge.
                let profile: &[_] = if inner < 0.75 {
                    &[(-width, 0.0), (0.0, 1.0), (*width, 0.0)]
                } else {
                    &[(-outer, 0.0), (-inner, 1.0), (inner, 1.0), (outer, 0.0)]
                };
                self.ribbon(points, profile, *colour);
            }
            Shape::Haze { points, width, colour } => {
                self.ribbon(
                    points,
                    &[(-width / 2.0, 0.0), (0.0, 0.9), (width / 2.0, 0.0)],
                    *colour,
                );
            }
            Shape::Glow { centre, radius, edge, colour } if edge.is_empty() => {
                let sides = if *radius < 24.0 { GLOW_SIDES / 2 } else { GLOW_SIDES };
                let angle = |side| std::f32::consts::TAU * side as f32 / sides as f32;
                let edge = (0..sides).map(|side| *centre + Vec2::from_angle(angle(side)) * *radius);
                self.glow(*centre, *radius, &edge.collect::<Vec<_>>(), *colour);
            }
            Shape::Glow { centre, radius, edge, colour } => {
                self.glow(*centre, *radius, edge, *colour)
            }
        }
    }

    /// The two colours are blended in bands, since one long blend in linear light is too pale.
    fn rectangle(&mut self, rect: Rect, [top, bottom]: [Rgba; 2]) {
        let (first, bands) =
            (self.vertices.len() as u32, if top == bottom { 1 } else { FADE_BANDS });
        for share in (0..=bands).map(|band| band as f32 / bands as f32) {
            let (y, ink) = (rect.min.lerp(rect.max, share).y, Ink::from(top.mix(bottom, share)));
            [rect.min.x, rect.max.x].into_iter().for_each(|x| self.vertex(vec2(x, y), ink, 1.0));
        }
        self.stitch(first, bands, 2);
    }

    fn glow(&mut self, centre: Vec2, radius: f32, edge: &[Vec2], colour: Rgba) {
        let (first, ink) = (self.vertices.len() as u32, Ink::from(colour));
        for &end in edge.iter().chain(edge.first()) {
            let reach = (end.distance(centre) / radius).max(f32::EPSILON);
            self.vertex(centre, ink, 1.0);
            let mut strength = 1.0;
            // Rings that lie in shadow close up on its edge.
            for &[(from, inner), (to, outer)] in Shape::GLOW.array_windows() {
                if reach > from {
                    strength = inner + (outer - inner) * (reach.min(to) - from) / (to - from);
                }
                self.vertex(centre.lerp(end, (to / reach).min(1.0)), ink, strength);
            }
        }
        self.stitch(first, edge.len() as u32, Shape::GLOW.len() as u32);
    }

    fn vertex(&mut self, at: Vec2, ink: Ink, strength: f32) {
        let [r, g, b, a] = ink.colour;
        self.vertices.push(Vertex {
            position: at.into(),
            uv: [ink.bend, 0.0],
            color: [r, g, b, a * strength],
        });
    }

    /// Joins `spans + 1` rows of `across` vertices each into a sheet.
    fn stitch(&mut self, first: u32, spans: u32, across: u32) {
        for corner in (0..spans)
            .flat_map(|span| (0..across - 1).map(move |lane| first + span * across + lane))
        {
            self.indices
                .extend([0, 1, across, 1, across + 1, across].map(|offset| corner + offset));
        }
    }

    fn convex(&mut self, mut points: Vec<Vec2>, colour: Rgba) {
        points.dedup_by(|a, b| a.distance_squared(*b) < 0.01);
        if points.len() > 1 && points[0].distance_squared(points[points.len() - 1]) < 0.01 {
            points.pop();
        }
        let (count, first, ink) = (points.len(), self.vertices.len() as u32, Ink::from(colour));
        if count < 3 {
            return;
        }
        let inward = (points[1] - points[0]).perp_dot(points[count - 1] - points[0]).signum();
        for index in 0..=count {
            let [before, at, after] =
                [count - 1, 0, 1].map(|offset| points[(index + offset) % count]);
            let half_pixel = mitre(at - before, after - at) * inward * 0.5;
            self.vertex(at + half_pixel, ink, 1.0);
            self.vertex(at - half_pixel, ink, 0.0);
        }
        self.stitch(first, count as u32, 2);
        self.indices.extend(
            (1..count as u32 - 1)
                .flat_map(|index| [first, first + 2 * index, first + 2 * index + 2]),
        );
    }

    /// `profile` gives the offset and strength of each vertex across the line.
    fn ribbon(&mut self, points: &[Vec2], profile: &[(f32, f32)], colour: Rgba) {
        let mut points = points.to_vec();
        points.dedup_by(|a, b| a.distance_squared(*b) < 0.01);
        let (count, first, ink) = (points.len(), self.vertices.len() as u32, Ink::from(colour));
        if count < 2 {
            return;
        }
        for (index, &at) in points.iter().enumerate() {
            let heading =
                |from: usize| points[from.min(count - 2) + 1] - points[from.min(count - 2)];
            let across = mitre(heading(index.saturating_sub(1)), heading(index));
            profile
                .iter()
                .for_each(|&(offset, strength)| self.vertex(at + across * offset, ink, strength));
        }
        self.stitch(first, count as u32 - 1, profile.len() as u32);
    }
}

/// The offset that keeps a unit's distance to the right of both headings.
fn mitre(incoming: Vec2, outgoing: Vec2) -> Vec2 {
    let middle = (incoming.normalize_or_zero() + outgoing.normalize_or_zero()).perp() / 2.0;
    middle / middle.length_squared().max(0.25)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_input_never_panics_or_draws_nonsense() {
        crate::screens::tests::random_play(|scene| {
            let mut triangles = Triangles::default();
            scene
                .layers
                .iter()
                .flat_map(|(_, layer)| &layer.shapes)
                .for_each(|shape| triangles.add(shape));
            assert!(
                triangles.vertices.iter().flat_map(|vertex| vertex.position).all(f32::is_finite)
            );
        });
    }
}
