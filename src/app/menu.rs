//! Things to choose between, by pointer, keys or gamepad alike.

use glam::{Vec2, vec2};

use super::input::{Button, Input};
use super::shared::Shared;
use super::synth::Sound;
use super::ui::{Ui, prompt_width};
use crate::grid::Direction;
use crate::scene::Rect;

pub(super) struct Menu<T> {
    pub focus: Option<T>,
    /// As last drawn.
    targets: Vec<(Rect, T)>,
}

impl<T: Copy + PartialEq> Menu<T> {
    pub fn new(focus: Option<T>) -> Self {
        Self { focus, targets: Vec::new() }
    }

    /// Call before laying the targets out again.
    pub fn clear(&mut self) {
        self.targets.clear();
    }

    /// Adds a target, and tells whether it has the focus.
    pub fn add(&mut self, rect: Rect, item: T) -> bool {
        self.targets.push((rect, item));
        self.focus == Some(item)
    }

    pub fn button(&mut self, ui: &mut Ui, rect: Rect, item: T, label: &str) {
        let focused = self.add(rect, item);
        ui.button(rect, label, focused);
    }

    /// Buttons the size of `first`, each `step` on from the last.
    pub fn buttons(&mut self, ui: &mut Ui, first: Rect, step: Vec2, items: &[(T, &str)]) {
        for (index, &(item, label)) in items.iter().enumerate() {
            self.button(ui, first.moved(step * index as f32), item, label);
        }
    }

    /// A row of keys and their meanings, centred on `centre`. Those with an item can be clicked.
    pub fn prompts(&mut self, ui: &mut Ui, centre: Vec2, prompts: &[(&str, &str, Option<T>)]) {
        let total: f32 = prompts.iter().map(|(key, label, _)| prompt_width(key, label)).sum();
        let mut left = centre.x - total / 2.0;
        for &(key, label, item) in prompts {
            let rect = Rect::new(left, centre.y - 16.0, prompt_width(key, label), 32.0);
            let hovered = item.is_some_and(|item| self.add(rect, item));
            ui.prompt(rect, key, label, hovered);
            left = rect.max.x;
        }
    }

    pub fn targets(&self) -> impl Iterator<Item = (Rect, T)> {
        self.targets.iter().copied()
    }

    pub fn rect_of(&self, item: T) -> Option<Rect> {
        self.targets.iter().find(|target| target.1 == item).map(|target| target.0)
    }

    /// For a menu that only the pointer uses: the focus follows it, and a click chooses.
    pub fn clicked(&mut self, input: &Input) -> Option<T> {
        let (Input::Point(at) | Input::Click(_, at)) = input else { return None };
        self.focus =
            self.targets.iter().rev().find(|(rect, _)| rect.contains(*at)).map(|target| target.1);
        self.focus.filter(|_| matches!(input, Input::Click(Button::Left, _)))
    }

    /// The item that `input` chooses, if it chooses one.
    pub fn chosen(&mut self, input: &Input, shared: &mut Shared) -> Option<T> {
        let before = self.focus;
        let chosen = self.clicked(input).or(self.focus.filter(|_| input.confirms()));
        self.focus =
            input.direction().and_then(|way| self.neighbour(way)).or(self.focus).or(before);
        let moved = (self.focus != before).then_some(Sound::Tick);
        shared.sounds.extend(chosen.map(|_| Sound::Choose).or(moved));
        chosen
    }

    /// The nearest target that way; from the end of a column or row, the one at its other end.
    fn neighbour(&self, way: Direction) -> Option<T> {
        let Some(from) = self.focus.and_then(|focus| self.rect_of(focus)) else {
            return self.targets.first().map(|target| target.1);
        };
        let along = vec2(way.offset().0 as f32, way.offset().1 as f32);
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
        let costs = self.targets.iter().filter_map(|(rect, item)| Some((cost(rect)?, *item)));
        costs.min_by_key(|(cost, _)| *cost).map(|(_, item)| item)
    }
}
