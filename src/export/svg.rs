//! A scene as SVG.

use glam::Vec2;

use super::needs_clip;
use crate::level::printable;
use crate::scene::{Align, Label, Rgba, Scene, Shape};

pub(crate) fn svg(scene: &Scene, title: &str) -> String {
    let Vec2 { x: width, y: height } = scene.size;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, sans-serif" stroke-miterlimit="2">"#
        ),
        format!("<title>{}</title>", escaped(title)),
        format!(r#"<rect width="{width}" height="{height}" {}/>"#, paint("fill", scene.background)),
    ];
    for &(clip, ref layer) in &scene.layers {
        if needs_clip(scene, clip) {
            let (id, Vec2 { x, y }, size) = (lines.len(), clip.min, clip.size());
            let rect = format!(r#"<rect x="{x}" y="{y}" width="{}" height="{}"/>"#, size.x, size.y);
            lines.push(format!(
                r#"<clipPath id="c{id}">{rect}</clipPath><g clip-path="url(#c{id})">"#
            ));
        }
        for shape in &layer.shapes {
            lines.push(element(shape, lines.len()));
        }
        lines.extend(layer.labels.iter().map(text));
        lines.extend(needs_clip(scene, clip).then(|| "</g>".to_owned()));
    }
    lines.join("\n") + "\n</svg>\n"
}

/// `id` is unique within the picture.
fn element(shape: &Shape, id: usize) -> String {
    let polygon = |points: &[Vec2], colour| {
        format!(r#"<polygon points="{}" {}/>"#, list(points), paint("fill", colour))
    };
    let line = |points: &[Vec2], width: f32, colour| {
        let (points, stroke) = (list(points), paint("stroke", colour));
        format!(r#"<polyline points="{points}" fill="none" stroke-width="{width:.2}" {stroke}/>"#)
    };
    match shape {
        Shape::Box { rect, radii, colour } if radii.iter().all(|&radius| radius == radii[0]) => {
            let (at, size) = (rect.min, rect.size());
            let radius = radii[0].min(size.min_element() / 2.0);
            // Smoothing would show seams between floor tiles when the picture is scaled.
            let edge = if radius == 0.0 {
                r#"shape-rendering="crispEdges""#.into()
            } else {
                format!(r#"rx="{radius:.1}""#)
            };
            let fill = paint("fill", *colour);
            format!(
                r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" {edge} {fill}/>"#,
                at.x, at.y, size.x, size.y
            )
        }
        Shape::Box { rect, radii, colour } => polygon(&Shape::outline(*rect, *radii), *colour),
        Shape::Polygon { points, colour } => polygon(points, *colour),
        Shape::Line { points, width, colour } => line(points, *width, *colour),
        Shape::Haze { points, width, colour } => Shape::HAZE
            .map(|(share, strength)| line(points, width * share, colour.alpha(strength)))
            .concat(),
        Shape::Fade { rect, colours: [top, bottom] } => {
            let stops = stop(0.0, *top) + &stop(1.0, *bottom);
            let corners = list(&Shape::outline(*rect, [0.0; 4]));
            let fade =
                format!(r#"<linearGradient id="g{id}" x2="0" y2="1">{stops}</linearGradient>"#);
            format!(r#"{fade}<polygon points="{corners}" fill="url(#g{id})"/>"#)
        }
        Shape::Glow { centre: Vec2 { x, y }, radius, edge, colour } => {
            let stops = Shape::GLOW.map(|(share, strength)| stop(share, colour.alpha(strength)));
            let disc = format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#);
            let glow = format!(r#"id="g{id}" gradientUnits="userSpaceOnUse" {disc}"#);
            let outline = match edge.is_empty() {
                true => format!("circle {disc}"),
                false => format!(r#"polygon points="{}""#, list(edge)),
            };
            let stops = stops.concat();
            format!(
                r#"<radialGradient {glow}>{stops}</radialGradient><{outline} fill="url(#g{id})"/>"#
            )
        }
    }
}

fn stop(offset: f32, colour: Rgba) -> String {
    let (ink, opacity) = (hex(colour), colour.0[3]);
    format!(r#"<stop offset="{offset}" stop-color="{ink}" stop-opacity="{opacity:.3}"/>"#)
}

fn text(label: &Label) -> String {
    let anchor = match label.align {
        Align::Left => "start",
        Align::Centre => "middle",
        Align::Right => "end",
    };
    format!(
        r#"<text x="{:.1}" y="{:.1}" font-size="{:.1}" font-weight="{}" text-anchor="{anchor}" {}>{}</text>"#,
        label.at.x,
        label.baseline(),
        label.size,
        if label.bold { 700 } else { 400 },
        paint("fill", label.colour),
        escaped(&label.text)
    )
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn list(points: &[Vec2]) -> String {
    points
        .iter()
        .map(|point| format!("{:.1},{:.1}", point.x, point.y))
        .collect::<Vec<_>>()
        .join(" ")
}

fn hex(colour: Rgba) -> String {
    let [r, g, b, _] = colour.bytes();
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn paint(property: &str, colour: Rgba) -> String {
    match colour.0[3] {
        1.0 => format!(r#"{property}="{}""#, hex(colour)),
        alpha => format!(r#"{property}="{}" {property}-opacity="{alpha:.3}""#, hex(colour)),
    }
}
