//! Which control an input is for, and what it does to that control.

use glam::{Vec2, vec2};

use super::focus::{self, can_focus, lineage};
use super::presenter::{Hold, Presenter};
use super::{Button, Clipboard, Command, Input, Key, Press, Role};
use crate::scene::Rect;

/// The strip at the right of a list where a click takes hold of its bar, in units.
const BAR: f32 = 14.0;
const UNITS_PER_WHEEL_LINE: f32 = 60.0;

/// What the screen is told. A widget is named by its index in the tree.
pub(crate) enum Event {
    Chosen(usize),
    Slid(usize, u32),
    /// The open field now holds this.
    Typed(String),
    Clipboard(Clipboard),
    /// The input is not for any control, so it is the screen's own.
    Input(Input),
}

impl Presenter {
    pub fn input(&mut self, input: &Input) -> Vec<Event> {
        if self.field.as_mut().is_some_and(|(_, field, text_box)| text_box.point(input, field)) {
            return Vec::new();
        }
        let events = match (input, &mut self.field) {
            (_, Some((_, field, _))) if field.takes(input) => {
                let copied = field.input(input).map(Event::Clipboard);
                Some(copied.into_iter().chain([Event::Typed(field.text())]).collect())
            }
            (Input::Press(press), None) => self.press(press),
            _ => self.point(input),
        };
        events.unwrap_or_else(|| vec![Event::Input(input.clone())])
    }

    /// Returns `None` for a press that is the screen's own.
    fn press(&mut self, press: &Press) -> Option<Vec<Event>> {
        self.hover.clear();
        let (board, way) = (self.find(Role::Board), press.menu_direction());
        if let (Key::PageUp | Key::PageDown, Some(list)) = (press.key, self.list_near_focus()) {
            let page = 0.8 * self.widgets[list].rect.size().y;
            self.scroll(list)
                .glide_by(vec2(0.0, if press.key == Key::PageUp { -page } else { page }));
            return Some(Vec::new());
        }
        let from = self.focused().filter(|_| !press.ctrl)?;
        let to = match (self.widgets[from].role, way.map(|way| way.offset().0)) {
            _ if press.means(Command::Next) => {
                let first = self.widgets.iter().position(|it| it.wants_focus);
                let first = first.filter(|_| Some(from) == board && !press.shift);
                Some(first.or(focus::next(&self.widgets, from, press.shift))?)
            }
            (Role::Board, _) => return None,
            _ if press.means(Command::Back) => Some(board?),
            (Role::Slider { .. }, Some(step @ (-1 | 1))) => {
                return Some(self.nudge(from, step));
            }
            (_, Some(_)) => focus::neighbour(&self.widgets, from, way?),
            _ if press.repeat => return None,
            _ if press.means(Command::Confirm) => return Some(self.choose(from)),
            _ if press.means(Command::More) => return self.more_of(from),
            _ => return None,
        };
        to.into_iter().for_each(|to| self.move_focus(to));
        Some(Vec::new())
    }

    /// Returns `None` for input that the screen should get too.
    fn point(&mut self, input: &Input) -> Option<Vec<Event>> {
        match (input, self.hold) {
            (Input::Point(at) | Input::Drag { to: at, .. }, Some(Hold::Slider(slider))) => {
                return Some(self.slide(slider, *at));
            }
            (Input::Point(at), Some(Hold::Bar(list))) => {
                let (window, scroll) = (self.widgets[list].rect, self.scroll(list));
                let (height, share) = (window.size().y, (at.y - window.min.y) / window.size().y);
                scroll
                    .jump_to(scroll.shown.with_y(share * (scroll.range.y + height) - height / 2.0));
            }
            (Input::Drag { by, .. }, Some(Hold::List(list))) => self.scroll(list).drag(*by),
            (Input::Lift, hold) => {
                if let Some(Hold::List(list)) = hold {
                    self.scroll(list).let_go();
                }
                self.hold = None;
                return None;
            }
            (Input::Point(at), _) => {
                self.hover_over(*at);
                return None;
            }
            (Input::Click(button, at), _) => return self.click(*button, *at),
            (Input::Grab(at), _) => {
                self.hold = Some(match self.timeline_at(*at) {
                    Some(slider) => Hold::Slider(slider),
                    None => Hold::List(self.list_at(*at)?),
                })
            }
            (Input::Wheel(lines), _) => {
                let is_menu = self.find(Role::Board).is_none();
                let list =
                    self.list_at(self.pointer).or(self.list_near_focus().filter(|_| is_menu))?;
                let scroll = self.scroll(list);
                let axis = if scroll.range.y > 0.0 { Vec2::Y } else { Vec2::X };
                scroll.glide_by(-axis * UNITS_PER_WHEEL_LINE * lines);
            }
            _ => return None,
        }
        Some(Vec::new())
    }

    fn click(&mut self, button: Button, at: Vec2) -> Option<Vec<Event>> {
        let is_on_bar = |list: &usize| at.x > self.widgets[*list].rect.max.x - BAR;
        let bar = self.list_at(at).filter(is_on_bar);
        let control = self.hover_over(at);
        if self.find(Role::Board).is_some() {
            // The keys go back to the board, whatever was clicked.
            self.focus.clear();
        }
        let Some(control) = control else {
            self.hold = Some(Hold::Bar(bar?));
            return self.point(&Input::Point(at));
        };
        match (self.widgets[control].role, button) {
            (Role::Board, _) => None,
            (_, Button::Right) => self.more_of(control),
            // A click on a slider's label changes nothing.
            (Role::Slider { .. }, _) if at.x >= self.track_of(control).min.x - 12.0 => {
                self.hold = Some(Hold::Slider(control));
                Some(self.slide(control, at))
            }
            _ => Some(self.choose(control)),
        }
    }

    /// Returns the control at `at`.
    fn hover_over(&mut self, at: Vec2) -> Option<usize> {
        let control = self.topmost(at, |index| self.widgets[index].is_control());
        self.pointer = at;
        self.hover = control.map(|index| self.widgets[index].id.clone()).unwrap_or_default();
        let focusable = lineage(&self.widgets, control?).find(|&it| can_focus(&self.widgets[it]));
        if let (Some(index), None) = (focusable, self.find(Role::Board)) {
            self.focus.clone_from(&self.widgets[index].id);
        }
        control
    }

    fn topmost(&self, at: Vec2, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        self.indices().rfind(|&index| {
            let widget = &self.widgets[index];
            widget.rect.contains(at)
                && widget.clip.contains(at)
                && !widget.is_hidden
                && is_wanted(index)
        })
    }

    /// A slider beside a board takes a finger's drag. In a menu, that drag scrolls the list.
    fn timeline_at(&self, at: Vec2) -> Option<usize> {
        let is_slider = |index: usize| matches!(self.widgets[index].role, Role::Slider { .. });
        self.find(Role::Board).and(self.topmost(at, is_slider))
    }

    fn overflows(&self, index: usize) -> bool {
        let scroll =
            self.scrolls.get(&self.widgets[index].id).filter(|_| self.widgets[index].scrolls());
        scroll.is_some_and(|scroll| scroll.range != Vec2::ZERO)
    }

    /// The list that a drag from `at` would scroll. A drag on a board is the board's.
    fn list_at(&self, at: Vec2) -> Option<usize> {
        let is_board = |index: usize| self.widgets[index].role == Role::Board;
        self.topmost(at, |index| self.overflows(index) || is_board(index))
            .filter(|&it| !is_board(it))
    }

    /// The list that holds the focus, or else the first that has more to show. The editor's board
    /// has its own use for Page Up, so its lists count only while they have the focus.
    fn list_near_focus(&self) -> Option<usize> {
        let holding = self.focused().into_iter().flat_map(|index| lineage(&self.widgets, index));
        let is_editor =
            self.find(Role::Board).is_some() && self.widgets.iter().any(|it| it.wants_focus);
        holding.chain(self.indices().filter(|_| !is_editor)).find(|&index| self.overflows(index))
    }

    pub(super) fn choose(&self, index: usize) -> Vec<Event> {
        let is_choosable =
            matches!(self.widgets[index].role, Role::Button | Role::Choice(_) | Role::Toggle(_));
        Vec::from_iter(is_choosable.then_some(Event::Chosen(index)))
    }

    /// Chooses the button inside `index` that offers more to do with it.
    fn more_of(&self, index: usize) -> Option<Vec<Event>> {
        let is_inside = |&other: &usize| lineage(&self.widgets, other).any(|above| above == index);
        let mut inside = (index..self.widgets.len()).take_while(is_inside);
        Some(self.choose(inside.find(|&other| self.widgets[other].command == Some(Command::More))?))
    }

    fn track_of(&self, slider: usize) -> Rect {
        self.widgets
            .iter()
            .rfind(|it| it.parent == Some(slider))
            .map(|it| it.rect)
            .unwrap_or_default()
    }

    fn slide(&self, slider: usize, to: Vec2) -> Vec<Event> {
        let (Role::Slider { value, most }, track) =
            (self.widgets[slider].role, self.track_of(slider))
        else {
            return Vec::new();
        };
        let wanted = ((to.x - track.min.x) / track.size().x * most as f32).round();
        self.nudge(slider, (wanted - value as f32) as i32)
    }

    pub(super) fn nudge(&self, slider: usize, by: i32) -> Vec<Event> {
        let Role::Slider { value, most } = self.widgets[slider].role else { return Vec::new() };
        let wanted = value.saturating_add_signed(by).min(most);
        Vec::from_iter((wanted != value).then_some(Event::Slid(slider, wanted)))
    }
}
