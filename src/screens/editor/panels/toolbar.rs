//! The editor's tools as controls: signs above the board, handles on its sides, and named buttons.

use crate::grid::Direction;
use crate::level::transform::Transform;
use crate::scene::{Pen, Rgba};
use crate::screens::editor::canvas::gesture::Method;
use crate::screens::editor::tools::{Item, Tool};
use crate::screens::prelude::*;

const GROUPS: [&[Tool]; 3] = [
    &[
        Tool::Use(Method::Draw),
        Tool::Use(Method::Line),
        Tool::Use(Method::Rectangle),
        Tool::Use(Method::Outline),
        Tool::Use(Method::Fill),
        Tool::Use(Method::Select),
        Tool::Use(Method::Move),
    ],
    &[
        Tool::Transform(Transform::MirrorLeftRight),
        Tool::Transform(Transform::MirrorUpDown),
        Tool::Transform(Transform::Clockwise),
    ],
    &[Tool::Undo, Tool::Redo],
];

fn control(face: Node<Item>, role: Role, tool: Tool, app: &AppState) -> Node<Item> {
    let (key, name) = tool.words();
    let label = match tool {
        Tool::Grow(side, by) => {
            format!(
                "{} the {}",
                if by > 0 { "Grow" } else { "Trim" },
                ["left", "top", "right", "bottom"][side as usize]
            )
        }
        _ => name.into(),
    };
    let hint =
        if app.device == Device::Keys { format!("{label}. Key: {key}") } else { label.clone() };
    face.control(role, &label, Item::Tool(tool)).hint(&hint)
}

/// A tool by its name, with its key where there is one to press and room to show it.
pub(crate) fn named(tool: Tool, app: &AppState) -> Node<Item> {
    let (key, name) = tool.words();
    let shows_key =
        app.device == Device::Keys && !key.contains("Shift") && app.viewport.size.x > 700.0;
    control(key_face(app.viewport, if shows_key { key } else { "" }, name), Role::Button, tool, app)
}

fn sign(tool: Tool, method: Method, side: f32, app: &AppState) -> Node<Item> {
    let is_chosen = tool == Tool::Use(method);
    let face = icon(side, move |pen, palette| {
        draw_sign(
            &mut pen.inner(Vec2::ZERO, 0.56),
            tool,
            if is_chosen { palette.text } else { palette.muted },
        )
    });
    let role = if let Tool::Use(_) = tool { Role::Choice(is_chosen) } else { Role::Button };
    control(face.on(Surface::Flat), role, tool, app)
}

pub(crate) fn toolbar(method: Method, has_undo: bool, app: &AppState) -> Node<Item> {
    let group = |tools: &[Tool]| {
        let tools = tools.iter().filter(|&&tool| has_undo || tool != Tool::Undo);
        row(tools.map(|&tool| sign(tool, method, 33.0, app))).wrapping().centred()
    };
    row(GROUPS.map(group)).wrapping().centred().gap(if app.viewport.is_touched {
        4.0
    } else {
        14.0
    })
}

/// `board` with handles that grow and trim each side. They stay where they are as the map grows,
/// so that one can be clicked again and again.
pub(crate) fn with_handles(board: Node<Item>, app: &AppState) -> Node<Item> {
    let pair = |side| {
        [-1, 1].map(|by| sign(Tool::Grow(side, by), Method::Draw, 20.0, app).on(Surface::Card))
    };
    let [left, right] =
        [Direction::Left, Direction::Right].map(|side| column(pair(side)).centred().gap(4.0));
    let [top, bottom] =
        [Direction::Up, Direction::Down].map(|side| row(pair(side)).centred().gap(4.0));
    column([top, row([left, board, right]).gap(2.0).grow(), bottom]).gap(2.0).grow()
}

/// The same handles as buttons with names, for the drawer.
pub(crate) fn resize_buttons(app: &AppState) -> impl Iterator<Item = Node<Item>> {
    itertools::iproduct!(
        Direction::ALL.into_iter().zip(["Left", "Top", "Right", "Bottom"]),
        [(-1, '−'), (1, '+')]
    )
    .map(|((side, name), (by, sign))| {
        control(
            key_face(app.viewport, "", &format!("{name} {sign}")),
            Role::Button,
            Tool::Grow(side, by),
            app,
        )
    })
}

/// Round the pen's origin, reaching to 1 each way.
fn draw_sign(pen: &mut Pen<'_>, tool: Tool, ink: Rgba) {
    const WIDTH: f32 = 0.22;
    let square = Rect::new(-0.95, -0.8, 1.9, 1.6);
    match tool {
        Tool::Use(Method::Draw) => {
            pen.polygon([[0.55, -1.0], [1.0, -0.55], [-0.25, 0.7], [-0.7, 0.25]], ink);
            pen.polygon([[-0.8, 0.42], [-0.42, 0.8], [-1.0, 1.0]], ink);
        }
        Tool::Use(Method::Line) => {
            pen.line([[-0.8, 0.8], [0.8, -0.8]], WIDTH, ink);
            [-0.8, 0.8].into_iter().for_each(|end| pen.disc([end, -end], 0.28, ink));
        }
        Tool::Use(Method::Rectangle) => pen.rounded(square, 0.15, ink),
        Tool::Use(Method::Outline) => pen.frame(square, 0.15, WIDTH, ink),
        Tool::Use(Method::Fill) => {
            pen.disc([0.0, 0.32], 0.68, ink);
            pen.polygon([[0.0, -1.05], [0.59, -0.02], [-0.59, -0.02]], ink);
        }
        Tool::Use(Method::Select) => {
            for (x, y) in itertools::iproduct!([-0.9, 0.9], [-0.8, 0.8]) {
                pen.line([[x * 0.4, y], [x, y], [x, y * 0.4]], WIDTH, ink);
            }
        }
        Tool::Use(Method::Move) => {
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                pen.line([Vec2::ZERO, way * 0.7], WIDTH, ink);
                pen.arrowhead(way * 1.15, way * 0.52, ink);
            }
        }
        Tool::Transform(Transform::Clockwise | Transform::Anticlockwise) => {
            pen.arc(vec2(0.0, 0.1), 0.78, (0.0, 0.75), WIDTH, ink);
            pen.arrowhead(vec2(0.65, -0.68), vec2(0.7, 0.0), ink);
        }
        Tool::Transform(how) => {
            let across = if how == Transform::MirrorLeftRight { Vec2::X } else { Vec2::Y };
            for (out, ink) in [(-across, ink), (across, ink.alpha(0.5))] {
                let along = across.perp().abs() * 0.85;
                pen.polygon([out * 0.18 - along, out * 0.18 + along, out * 1.1], ink);
            }
        }
        Tool::Grow(_, by) => {
            pen.line([Vec2::NEG_X * 0.8, Vec2::X * 0.8], 0.3, ink);
            if by > 0 {
                pen.line([Vec2::NEG_Y * 0.8, Vec2::Y * 0.8], 0.3, ink);
            }
        }
        _ => {
            let way = if tool == Tool::Undo { -1.0 } else { 1.0 };
            let (bend, half) = (vec2(-0.3 * way, 0.2), 0.5 + 0.25 * way);
            pen.arc(bend, 0.6, (1.0 - half, 1.5 - half), WIDTH, ink);
            pen.line([bend + vec2(0.0, -0.6), vec2(0.5 * way, -0.4)], WIDTH, ink);
            pen.line([bend + vec2(0.0, 0.6), vec2(0.3 * way, 0.8)], WIDTH, ink);
            pen.arrowhead(vec2(1.1 * way, -0.4), vec2(0.7 * way, 0.0), ink);
        }
    }
}
