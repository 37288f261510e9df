//! A list that scrolls by wheel, bar or finger, and glides to where it is sent.

use crate::screens::prelude::*;

/// The strip at the right where a click takes hold of the bar.
const BAR: f32 = 26.0;
/// A flick carries on for this many times its last stretch.
const FLICK: f32 = 14.0;

#[derive(Default)]
pub(super) struct Scroll {
    pub window: Rect,
    height: f32,
    /// `None` until the first layout.
    shown: Option<f32>,
    target: f32,
    holds_bar: bool,
    /// How far a finger has just moved.
    speed: f32,
}

impl Scroll {
    pub fn is_placed(&self) -> bool {
        self.shown.is_some()
    }

    /// From a place in the list to its place on the screen.
    pub fn shift(&self) -> Vec2 {
        vec2(0.0, self.window.min.y - self.shown.unwrap_or(0.0).round())
    }

    pub fn aim_at(&mut self, top: f32) {
        self.target = top;
    }

    /// Moves no further than it must to show from `top` to `bottom` of the list.
    pub fn reveal(&mut self, top: f32, bottom: f32) {
        self.target = self.target.max(bottom - self.window.size().y).min(top);
    }

    pub fn set_height(&mut self, height: f32) {
        self.height = height;
        self.target = self.target.min(height - self.window.size().y).max(0.0);
        self.shown.get_or_insert(self.target);
    }

    /// What is left of `input` for the list, with places measured in it.
    pub fn input(&mut self, input: &Input, device: Device) -> Option<Input> {
        let (window, room) = (self.window, self.window.size().y);
        self.holds_bar = match input {
            Input::Click(_, at) => {
                device != Device::Touch && window.contains(*at) && at.x > window.max.x - BAR
            }
            Input::Point(_) => self.holds_bar,
            _ => false,
        };
        match *input {
            Input::Point(at) | Input::Click(_, at) if self.holds_bar => {
                self.target = (at.y - window.min.y) / room * self.height - room / 2.0
            }
            Input::Point(at) | Input::Click(_, at) if !window.contains(at) => {}
            Input::Point(at) => return Some(Input::Point(at - self.shift())),
            Input::Click(button, at) => return Some(Input::Click(button, at - self.shift())),
            Input::Wheel(lines) => self.target -= 60.0 * lines,
            Input::Drag { by, .. } => {
                self.speed = by.y;
                self.target = self.shown.take().unwrap_or(self.target) - by.y;
                self.set_height(self.height);
            }
            Input::Lift => self.target -= FLICK * std::mem::take(&mut self.speed),
            _ => return Some(input.clone()),
        }
        None
    }

    pub fn update(&mut self, seconds: f32, app: &mut AppState) {
        let kept = (-12.0 * seconds).exp();
        self.speed *= kept;
        if let Some(shown) = self.shown.as_mut().filter(|shown| **shown != self.target) {
            let gap = (self.target - *shown) * kept;
            let is_there = gap.abs() < 1.0 || app.settings.reduced_motion;
            *shown = if is_there { self.target } else { self.target - gap };
            app.redraw = true;
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        let (palette, window, mut pen) = (frame.palette, self.window, frame.pen());
        for y in [window.min.y, window.max.y] {
            pen.rounded(Rect::new(0.0, y - 1.0, window.max.x, 1.5), 0.0, palette.rim);
        }
        let share = window.size().y / self.height;
        if share < 1.0 {
            let top = window.min.y + self.shown.unwrap_or(0.0) * share;
            let bar = Rect::new(window.max.x - 8.0, top, 5.0, window.size().y * share);
            pen.rounded(bar, 2.5, palette.pillar);
        }
    }
}
