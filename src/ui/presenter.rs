//! One screen's tree, laid out, with what must be remembered between frames: the focus, how far each
//! list has scrolled, and the text being typed.

use std::collections::BTreeMap;
use std::fmt::Debug;

use glam::{Vec2, vec2};

use super::focus::{can_focus, lineage};
use super::layout::{is_same_layout, lay_out};
use super::scroll::Scroll;
use super::text_field::TextBox;
use super::widgets::column;
use super::{Command, Keypad, Node, Role, TextField, Typed, Viewport, Widget};
use crate::scene::Rect;

/// What has taken hold of the pointer, until it is lifted.
#[derive(Clone, Copy)]
pub(super) enum Hold {
    List(usize),
    Bar(usize),
    Slider(usize),
}

#[derive(Default)]
pub(crate) struct Presenter {
    pub widgets: Vec<Widget>,
    /// Where each widget is before scrolling, and the viewport that this was worked out for.
    unscrolled: Vec<Rect>,
    viewport: Option<Viewport>,
    /// These hold ids, so that they survive changes to the tree.
    pub(super) focus: String,
    pub(super) hover: String,
    /// The widgets that asked for the focus, or to be in view, when last looked at.
    asked: Vec<String>,
    pub(super) scrolls: BTreeMap<String, Scroll>,
    pub(super) field: Option<(String, TextField, TextBox)>,
    pub(super) pointer: Vec2,
    pub(super) hold: Option<Hold>,
}

impl Presenter {
    /// Takes the screen's tree as it now is, and returns the item of each widget.
    pub fn show<I: Debug>(&mut self, tree: Node<I>, viewport: Viewport) -> Vec<Option<I>> {
        let (mut widgets, mut items) = (Vec::new(), Vec::new());
        // Whatever is too much for the window scrolls, so nothing is ever out of reach.
        column([tree.grow()]).scrolling().flatten(None, 0, &mut widgets, &mut items);
        self.adopt(widgets, viewport);
        items
    }

    fn adopt(&mut self, widgets: Vec<Widget>, viewport: Viewport) {
        let old = std::mem::replace(&mut self.widgets, widgets);
        let is_resized = self.viewport.replace(viewport) != Some(viewport);
        if is_resized || !is_same_layout(&old, &self.widgets) {
            self.unscrolled = lay_out(&self.widgets, viewport);
            self.hold = match self.hold {
                // Sliding may itself change what else is on the screen.
                Some(Hold::Slider(slider)) => self.index_of(&old[slider].id).map(Hold::Slider),
                hold => hold.filter(|_| old.len() == self.widgets.len()),
            };
        }
        self.measure_lists();
        let asking = self
            .indices()
            .filter(|&it| self.widgets[it].wants_focus || self.widgets[it].wants_view);
        let asking: Vec<_> = asking.collect();
        let ids = asking.iter().map(|&index| self.widgets[index].id.clone()).collect();
        let asked = std::mem::replace(&mut self.asked, ids);
        for index in asking {
            let Widget { id, wants_focus, .. } = &self.widgets[index];
            match (asked.contains(id) || *id == self.focus, *wants_focus) {
                (false, false) => self.reveal(index),
                (false, true) if self.find(Role::Board).is_none() => self.move_focus(index),
                _ => {}
            }
        }
        if is_resized {
            self.focused().into_iter().for_each(|index| self.reveal(index));
            self.scrolls.values_mut().for_each(Scroll::arrive);
        }
        self.apply_scrolling(viewport);
        self.follow_field(viewport);
    }

    fn measure_lists(&mut self) {
        let mut ends = BTreeMap::<usize, Vec2>::new();
        for (widget, rect) in self.widgets.iter().zip(&self.unscrolled) {
            if let Some(list) = widget.parent.filter(|&parent| self.widgets[parent].scrolls()) {
                let end = ends.entry(list).or_default();
                *end = end.max(rect.max);
            }
        }
        for (list, end) in ends {
            let padding = self.widgets[list].style.padding.map(|side| side.into_raw().value());
            let range = end + vec2(padding.right, padding.bottom) - self.unscrolled[list].max;
            self.scroll(list).set_range(range);
        }
    }

    fn apply_scrolling(&mut self, viewport: Viewport) {
        for index in self.indices() {
            let (mut shift, mut clip) = (Vec2::ZERO, viewport.bounds());
            if let Some(at) = self.widgets[index].parent {
                let parent = &self.widgets[at];
                (shift, clip) = (parent.rect.min - self.unscrolled[at].min, parent.clip);
                if let Some(scroll) = self.scrolls.get(&parent.id).filter(|_| parent.scrolls()) {
                    shift -= scroll.shown.round();
                    clip = clip.within(parent.rect).unwrap_or_default();
                }
            }
            let widget = &mut self.widgets[index];
            (widget.rect, widget.clip) = (self.unscrolled[index].moved(shift), clip);
        }
    }

    /// Opens an editor for the tree's field, or closes it if the field has gone.
    fn follow_field(&mut self, viewport: Viewport) {
        let widget = self.find(Role::Field).map(|index| &self.widgets[index]);
        let kept = self.field.take().filter(|(id, ..)| widget.is_some_and(|it| it.id == *id));
        let opened =
            || Some((widget?.id.clone(), TextField::new(&widget?.value)?, TextBox::default()));
        self.field = kept.or_else(opened);
        if let (Some((_, field, text_box)), Some(widget)) = (&mut self.field, widget) {
            text_box.layout(widget.rect.narrowed(12.0), viewport.text_scale, field);
        }
    }

    pub(super) fn indices(&self) -> std::ops::Range<usize> {
        0..self.widgets.len()
    }

    pub fn find(&self, role: Role) -> Option<usize> {
        self.widgets.iter().position(|widget| widget.role == role && !widget.is_hidden)
    }

    pub(super) fn index_of(&self, id: &str) -> Option<usize> {
        self.widgets.iter().position(|widget| widget.id == id && !widget.is_hidden)
    }

    pub(super) fn scroll(&mut self, list: usize) -> &mut Scroll {
        self.scrolls.entry(self.widgets[list].id.clone()).or_default()
    }

    pub fn focused(&self) -> Option<usize> {
        let chosen = self.index_of(&self.focus).filter(|&index| can_focus(&self.widgets[index]));
        let asking = || self.widgets.iter().position(|widget| widget.wants_focus);
        chosen
            .or(self.find(Role::Board))
            .or_else(asking)
            .or_else(|| self.widgets.iter().position(can_focus))
    }

    pub(super) fn hovered(&self) -> Option<usize> {
        self.index_of(&self.hover)
    }

    /// The control that the player's attention is on. In a menu, the focus follows the pointer.
    pub fn pointed(&self) -> Option<usize> {
        self.find(Role::Board).and(self.hovered()).or(self.focused())
    }

    pub(super) fn move_focus(&mut self, index: usize) {
        self.focus.clone_from(&self.widgets[index].id);
        self.reveal(index);
    }

    fn reveal(&mut self, index: usize) {
        let mut rect = self.unscrolled[index];
        let lists: Vec<_> =
            lineage(&self.widgets, index).filter(|&it| self.widgets[it].scrolls()).collect();
        for list in lists {
            let window = self.unscrolled[list];
            self.scroll(list).reveal(rect, window);
            rect = window;
        }
    }

    /// Tells whether anything has moved.
    pub fn update(&mut self, seconds: f32, is_instant: bool) -> bool {
        self.scrolls.values_mut().fold(false, |moved, it| it.update(seconds, is_instant) | moved)
    }

    pub fn typed(&self) -> Option<Typed> {
        self.field.as_ref().map(|(_, field, text_box)| text_box.typed(field))
    }

    /// The controls that a finger holds down like keys.
    pub fn keypad(&self) -> Keypad {
        let held = self.widgets.iter().filter_map(|widget| match widget.command? {
            command @ Command::Do(_) if !widget.is_hidden => Some((widget.rect, command)),
            _ => None,
        });
        Keypad {
            buttons: held.collect(),
            stick: self.find(Role::Stick).map(|it| self.widgets[it].rect),
        }
    }
}
