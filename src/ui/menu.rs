//! Things to choose between, by pointer, keys or gamepad alike.

use glam::{Vec2, vec2};

use super::{Button, Frame, Input, Viewport, layout};
use crate::grid::Direction;
use crate::scene::{Palette, Rect, font};
use crate::sound::Sound;

/// A key and what it does. One with an item can be clicked.
pub(crate) struct Prompt<T> {
    pub key: String,
    pub label: &'static str,
    pub item: Option<T>,
}

impl<T> Prompt<T> {
    pub fn new(key: impl Into<String>, label: &'static str, item: Option<T>) -> Self {
        Self { key: key.into(), label, item }
    }

    pub fn width(&self) -> f32 {
        cap_width(&self.key) + font::width(self.label, 13.5, false) + 20.0
    }
}

enum Look {
    Button(String),
    /// A prompt as a button, which never shows the focus.
    Thumb(&'static str),
    Prompt {
        key: String,
        label: &'static str,
    },
    /// Its screen draws it.
    Custom,
}

struct Widget<T> {
    rect: Rect,
    item: Option<T>,
    look: Look,
}

pub(crate) struct Menu<T> {
    pub focus: Option<T>,
    widgets: Vec<Widget<T>>,
}

impl<T: Copy + PartialEq> Menu<T> {
    pub fn new(focus: Option<T>) -> Self {
        Self { focus, widgets: Vec::new() }
    }

    /// Call before laying the menu out again.
    pub fn clear(&mut self) {
        self.widgets.clear();
    }

    /// Adds targets that the screen draws itself.
    pub fn add(
        &mut self,
        rects: impl IntoIterator<Item = Rect>,
        items: impl IntoIterator<Item = T>,
    ) {
        let widget = |(rect, item)| Widget { rect, item: Some(item), look: Look::Custom };
        self.widgets.extend(rects.into_iter().zip(items).map(widget));
    }

    pub fn add_buttons(
        &mut self,
        rects: impl IntoIterator<Item = Rect>,
        items: &[(T, impl AsRef<str>)],
    ) {
        let items =
            items.iter().map(|(item, label)| (Some(*item), Look::Button(label.as_ref().into())));
        let widget = |(rect, (item, look))| Widget { rect, item, look };
        self.widgets.extend(rects.into_iter().zip(items).map(widget));
    }

    /// Adds a button for each prompt that has an item. `place` is told how many do.
    pub fn add_thumbs<R: Iterator<Item = Rect>>(
        &mut self,
        mut prompts: Vec<Prompt<T>>,
        place: impl FnOnce(usize) -> R,
    ) {
        prompts.retain(|prompt| prompt.item.is_some());
        for (rect, Prompt { label, item, .. }) in place(prompts.len()).zip(prompts) {
            self.widgets.push(Widget { rect, item, look: Look::Thumb(label) });
        }
    }

    /// Adds a row in the middle of `strip`.
    pub fn add_prompts(&mut self, viewport: Viewport, strip: Rect, prompts: Vec<Prompt<T>>) {
        if viewport.is_for_thumbs() {
            return self.add_thumbs(prompts, |count| layout::buttons(strip, count, 120.0));
        }
        let centre = strip.centre();
        let mut left = centre.x - prompts.iter().map(Prompt::width).sum::<f32>() / 2.0;
        for prompt in prompts {
            let rect = Rect::new(left, centre.y - 16.0, prompt.width(), 32.0);
            let Prompt { key, label, item } = prompt;
            self.widgets.push(Widget { rect, item, look: Look::Prompt { key, label } });
            left = rect.max.x;
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        for Widget { rect, item, look } in &self.widgets {
            let focused = item.is_some() && *item == self.focus;
            match look {
                Look::Button(label) => draw_button(frame, *rect, label, focused),
                Look::Thumb(label) => draw_button(frame, *rect, label, false),
                Look::Prompt { key, label } => draw_prompt(frame, *rect, key, label, focused),
                Look::Custom => {}
            }
        }
    }

    pub fn targets(&self) -> impl DoubleEndedIterator<Item = (Rect, T)> {
        self.widgets.iter().filter_map(|widget| Some((widget.rect, widget.item?)))
    }

    pub fn rect_of(&self, item: T) -> Option<Rect> {
        self.targets().find(|target| target.1 == item).map(|target| target.0)
    }

    /// For a menu that only the pointer uses: the focus follows it, and a click chooses.
    pub fn clicked(&mut self, input: &Input) -> Option<T> {
        let (Input::Point(at) | Input::Click(_, at)) = input else { return None };
        let under = self.targets().rev().find(|(rect, _)| rect.contains(*at));
        self.focus = under.map(|target| target.1);
        self.focus.filter(|_| matches!(input, Input::Click(Button::Left, _)))
    }

    /// The item that `input` chooses, if it chooses one.
    pub fn chosen(&mut self, input: &Input, sounds: &mut Vec<Sound>) -> Option<T> {
        let before = self.focus;
        let chosen = self.clicked(input).or(self.focus.filter(|_| input.confirms()));
        self.focus =
            input.direction().and_then(|way| self.neighbour(way)).or(self.focus).or(before);
        let moved = (self.focus != before).then_some(Sound::Tick);
        sounds.extend(chosen.map(|_| Sound::Choose).or(moved));
        chosen
    }

    /// The nearest target that way; from the end of a column or row, the one at its other end.
    fn neighbour(&self, way: Direction) -> Option<T> {
        let Some(from) = self.focus.and_then(|focus| self.rect_of(focus)) else {
            return self.targets().next().map(|target| target.1);
        };
        let along = way.vector();
        let cost = |rect: &Rect| {
            let gap = rect.centre() - from.centre();
            let (ahead, aside) = (gap.dot(along), gap.perp_dot(along).abs());
            // Sideways keeps to the row; up and down prefer the column, but a short row will do.
            let in_reach = ahead.abs() > 1.0 && (along.x == 0.0 || aside < from.size().y / 2.0);
            let clear = (rect.min - from.max).max(from.min - rect.max).max(Vec2::ZERO);
            in_reach.then_some((
                ahead < 0.0,
                (ahead + 4.0 * clear.perp_dot(along).abs()) as i32,
                aside as i32,
            ))
        };
        let costs = self.targets().filter_map(|(rect, item)| Some((cost(&rect)?, item)));
        costs.min_by_key(|(cost, _)| *cost).map(|(_, item)| item)
    }
}

fn cap_width(key: &str) -> f32 {
    if key.is_empty() { 0.0 } else { (font::width(key, 12.0, true) + 12.0).max(22.0) }
}

fn draw_button(frame: &mut Frame, rect: Rect, label: &str, focused: bool) {
    let Palette { wire, raised, background, text, .. } = *frame.palette;
    let (face, ink) = if focused { (wire, background) } else { (raised, text) };
    let (side, room) = (frame.palette.side(face), rect.size().x - 6.0);
    let usual = (rect.size().y * 0.42).min(if rect.size().x < 90.0 { 13.5 } else { 17.0 });
    let mut pen = frame.pen();
    pen.rounded(rect.moved(vec2(0.0, 3.0)), 10.0, side);
    pen.rounded(rect, 10.0, face);
    // A long label shrinks a little, then takes two lines, and only then is cut.
    let size = ((room - 8.0) / font::width(label, 1.0, true)).min(usual);
    let spaces = label.match_indices(' ').map(|(at, _)| at);
    let middle = spaces.min_by_key(|at| at.abs_diff(label.len() / 2)).filter(|_| size < 13.0);
    let (lines, size) = match middle {
        Some(at) => (vec![(&label[..at], -8.0), (&label[at + 1..], 8.0)], 13.0),
        None => (vec![(label, 0.0)], size.max(11.5)),
    };
    for (line, drop) in lines {
        pen.text(&font::fit(line, size, true, room), rect.centre() + vec2(0.0, drop), size, ink)
            .bold();
    }
}

fn draw_prompt(frame: &mut Frame, rect: Rect, key: &str, label: &str, hovered: bool) {
    let Palette { raised, text, muted, wire, panel, .. } = *frame.palette;
    let (mut pen, middle) = (frame.pen(), rect.centre().y);
    if hovered {
        pen.rounded(rect, 8.0, panel);
    }
    let cap = Rect::new(rect.min.x + 6.0, middle - 11.0, cap_width(key), 22.0);
    if !key.is_empty() {
        pen.rounded(cap, 5.0, raised);
        pen.text(key, cap.centre(), 12.0, text).bold();
    }
    pen.text(label, [cap.max.x + 6.0, middle], 13.5, if hovered { wire } else { muted }).left();
}
