//! The drawing tools above the board, and the handles on its four sides.

use crate::grid::Direction;
use crate::level::transform::Transform;
use crate::scene::{Pen, Rgba};
use crate::screens::editor::canvas::gesture::Method;
use crate::screens::editor::tools::Tool;
use crate::screens::prelude::*;

const BUTTON: f32 = 33.0;
const HANDLE: f32 = 20.0;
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

pub(crate) struct Toolbar {
    pub menu: Menu<Tool>,
}

impl Toolbar {
    pub fn new() -> Self {
        Self { menu: Menu::new(None) }
    }

    /// Takes the rim of `area`, and returns the rest.
    pub fn layout(&mut self, area: Rect) -> Rect {
        const GAP: f32 = 14.0;
        let width = GROUPS.iter().map(|group| group.len() as f32 * BUTTON + GAP).sum::<f32>() - GAP;
        let mut left = area.centre().x - width / 2.0;
        self.menu.clear();
        for group in GROUPS {
            let first = Rect::new(left, area.min.y, BUTTON, BUTTON);
            self.menu.add(layout::row(first, 0.0), group.iter().copied());
            left += group.len() as f32 * BUTTON + GAP;
        }
        self.add_handles(area.cut(BUTTON).1, HANDLE)
    }

    /// The handles take room from `board` only while the tools are in the drawer.
    pub fn layout_for_thumbs(&mut self, drawer: Option<Rect>, board: Rect) -> Rect {
        self.menu.clear();
        let Some(drawer) = drawer else { return board };
        let (tools, area) =
            (GROUPS.concat(), drawer.cut(-THUMB - 14.0).0.cut(-2.0 * THUMB - 12.0).1);
        self.menu.add(layout::fill(area, tools.len(), GROUPS[0].len(), 0.0), tools);
        self.add_handles(board.narrowed(2.0), THUMB)
    }

    /// They stay where they are as the board grows, so that one can be clicked again and again.
    fn add_handles(&mut self, area: Rect, size: f32) -> Rect {
        let port = area.grown(-size - 2.0);
        for side in Direction::ALL {
            let out = side.vector();
            let middle = port.centre() + out * (port.size() + size) / 2.0;
            let place = |by: f32| middle + out.perp().abs() * by * (size / 2.0 + 2.0);
            let handles = [-1.0, 1.0].map(|by| Rect::around(place(by), Vec2::splat(size)));
            self.menu.add(handles, [Tool::Grow(side, -1), Tool::Grow(side, 1)]);
        }
        port
    }

    pub fn draw(&self, frame: &mut Frame, method: Method) {
        for (rect, tool) in self.menu.targets() {
            let (palette, is_chosen) = (frame.palette, tool == Tool::Use(method));
            if let Tool::Grow(..) = tool {
                frame.pen().rounded(rect, 6.0, palette.panel);
            }
            frame.toggle_frame(rect, is_chosen, self.menu.focus == Some(tool));
            let ink = if is_chosen { palette.text } else { palette.muted };
            draw_sign(
                &mut frame.pen().inner(rect.centre(), rect.size().min_element().min(38.0) * 0.28),
                tool,
                ink,
            );
        }
    }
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
