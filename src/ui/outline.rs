//! A screen as a screen reader is given it. The hosts turn this into AccessKit's nodes or ARIA's.

use itertools::Itertools;

use super::focus::{can_focus, lineage};
use super::{Event, Presenter, Role, Viewport};
use crate::level::printable;
use crate::scene::Rect;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    pub id: String,
    pub role: Role,
    pub label: String,
    pub value: String,
    pub hint: String,
    pub is_focusable: bool,
    /// The part of it that can be seen, in pixels.
    pub rect: Option<Rect>,
}

impl Element {
    /// What to say after its label and its role.
    pub fn description(&self) -> String {
        let state = if self.role == Role::Button { &self.value } else { "" };
        [state, &self.hint].iter().filter(|part| !part.is_empty()).join(". ")
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outline {
    /// In reading order.
    pub elements: Vec<Element>,
    /// The id of the element that has the keys.
    pub focus: Option<String>,
}

/// What a screen reader does to an element.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Gesture {
    Click,
    Focus,
    /// Moves a slider by so many steps.
    Nudge(i8),
}

impl Presenter {
    pub fn outline(&self, viewport: Viewport) -> Outline {
        // The label of a control, or of a group that has one, stands for all the text inside it.
        let is_spoken_for = |index: usize| {
            lineage(&self.widgets, index)
                .skip(1)
                .any(|above| self.widgets[above].role != Role::Group)
        };
        let spoken = self.widgets.iter().enumerate().filter(|&(index, it)| {
            !it.is_hidden && (it.is_control() || !it.label.is_empty() && !is_spoken_for(index))
        });
        let elements = spoken.map(|(_, widget)| Element {
            id: widget.id.clone(),
            role: widget.role,
            label: printable(&widget.label),
            value: printable(&widget.value),
            hint: printable(&widget.hint),
            is_focusable: widget.is_focusable,
            rect: widget.rect.within(widget.clip).map(|rect| viewport.pixels(rect)),
        });
        let focus = self.find(Role::Field).or(self.focused());
        Outline { elements: elements.collect(), focus: focus.map(|it| self.widgets[it].id.clone()) }
    }

    pub fn perform(&mut self, id: &str, gesture: Gesture) -> Vec<Event> {
        let Some(index) = self.index_of(id) else { return Vec::new() };
        if can_focus(&self.widgets[index]) {
            self.move_focus(index);
        }
        match gesture {
            Gesture::Click => self.choose(index),
            Gesture::Nudge(by) => self.nudge(index, by.into()),
            Gesture::Focus => Vec::new(),
        }
    }
}
