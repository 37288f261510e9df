//! A scene as SVG.

use glam::Vec2;
use kurbo::{PathEl, Point};

use crate::level::printable;
use crate::scene::{Align, Brush, Label, MITRE_LIMIT, Rgba, Scene, Shape};

pub(crate) fn svg(scene: &Scene, title: &str) -> String {
    let Vec2 { x: width, y: height } = scene.size;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, sans-serif" stroke-miterlimit="{MITRE_LIMIT}">"#
        ),
        format!("<title>{}</title>", escaped(title)),
        format!(r#"<rect width="{width}" height="{height}" {}/>"#, paint("fill", scene.background)),
    ];
    for &(clip, ref layer) in &scene.layers {
        let (id, Vec2 { x, y }, size) = (lines.len(), clip.min, clip.size());
        let rect = format!(r#"<rect x="{x}" y="{y}" width="{}" height="{}"/>"#, size.x, size.y);
        lines.push(format!(r#"<clipPath id="c{id}">{rect}</clipPath><g clip-path="url(#c{id})">"#));
        for shape in &layer.shapes {
            lines.push(element(shape, lines.len()));
        }
        lines.extend(layer.labels.iter().map(text));
        lines.push("</g>".to_owned());
    }
    lines.join("\n") + "\n</svg>\n"
}

/// `id` is unique within the picture.
fn element(shape: &Shape, id: usize) -> String {
    let gradient = |kind: &str, place: String| {
        let stops: String = shape.brush.stops().into_iter().map(stop).collect();
        format!(r#"<{kind} id="g{id}" gradientUnits="userSpaceOnUse" {place}>{stops}</{kind}>"#)
    };
    let (property, outline) = match shape.stroke {
        Some(width) => ("stroke", format!(r#" fill="none" stroke-width="{width:.2}""#)),
        None => ("fill", String::new()),
    };
    let linked = format!(r#"{property}="url(#g{id})""#);
    let (definition, brush) = match shape.brush {
        Brush::Solid(colour) => (String::new(), paint(property, colour)),
        Brush::Linear([a, b], _) => {
            let ends =
                format!(r#"x1="{:.1}" y1="{:.1}" x2="{:.1}" y2="{:.1}""#, a.x, a.y, b.x, b.y);
            (gradient("linearGradient", ends), linked)
        }
        Brush::Glow { centre: Vec2 { x, y }, radius, .. } => (
            gradient("radialGradient", format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#)),
            linked,
        ),
    };
    let blend = if shape.is_light { r#" style="mix-blend-mode:overlay""# } else { "" };
    let curves: String = shape.curves().map(command).collect();
    format!(r#"{definition}<path d="{curves}" {brush}{outline}{blend}/>"#)
}

/// A tenth of a pixel is as fine as anyone can see, and keeps the file small.
fn command(curve: PathEl) -> String {
    let pair = |at: Point| format!("{:.1},{:.1}", at.x, at.y);
    match curve {
        PathEl::MoveTo(a) => format!("M{}", pair(a)),
        PathEl::LineTo(a) => format!("L{}", pair(a)),
        PathEl::QuadTo(a, b) => format!("Q{} {}", pair(a), pair(b)),
        PathEl::CurveTo(a, b, c) => format!("C{} {} {}", pair(a), pair(b), pair(c)),
        PathEl::ClosePath => "Z".into(),
    }
}

fn stop((offset, colour): (f32, Rgba)) -> String {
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
