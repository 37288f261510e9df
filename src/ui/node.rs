//! The tree that a screen describes itself with. Layout follows CSS flexbox, by way of `taffy`.

use std::fmt::Debug;
use std::rc::Rc;

use taffy::prelude::{TaffyAuto, length, percent};
use taffy::{
    AlignItems, FlexWrap, JustifyContent, LengthPercentageAuto, Overflow, Position, Style,
};

use super::Command;
use crate::scene::{Palette, Pen, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// It only arranges or decorates other nodes.
    #[default]
    Group,
    Heading,
    Text,
    /// A paragraph that takes the focus, so that keys can scroll through a page of them.
    Entry,
    Button,
    /// One of several buttons, and whether it is the chosen one.
    Choice(bool),
    Toggle(bool),
    Slider {
        value: u32,
        most: u32,
    },
    /// A line of text. While one is in the tree, it has the keys.
    Field,
    /// A canvas that takes the pointer, and the keys too unless Tab has moved the focus off it.
    Board,
    /// The thumb stick of a rope level.
    Stick,
}

/// What is painted behind a node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Surface {
    #[default]
    None,
    Background,
    /// Darkens the screen beneath.
    Dim,
    Panel,
    Button,
    /// Nothing, until it is pointed at or chosen.
    Flat,
    Card,
    /// A small rounded plate behind a label, tinted with this ink if it has one.
    Tag(Option<Ink>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Text,
    Muted,
    Story,
    Good,
    Danger,
    Hint,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Text {
    pub words: String,
    /// In units, before the text size setting.
    pub size: f32,
    pub is_bold: bool,
    pub is_centred: bool,
    pub ink: Ink,
    /// Text that needs more lines than this ends in an ellipsis.
    pub most_lines: usize,
}

pub(super) type Drawing = Rc<dyn Fn(&mut Pen<'_>, Rect, &Palette)>;

/// What the screen itself paints in a node.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Painted {
    #[default]
    No,
    /// Inside the node.
    Canvas,
    /// Before all other nodes, and over the whole window if it likes.
    Backdrop,
}

/// A node without its children or its item.
#[derive(Clone, Default)]
pub(crate) struct Widget {
    /// The same from one frame to the next, and unique on its screen.
    pub id: String,
    pub role: Role,
    /// These three are what a screen reader says. The value is a field's text, or a card's state.
    pub label: String,
    pub value: String,
    pub hint: String,
    /// The key or pad button that does the same as choosing it.
    pub command: Option<Command>,
    pub is_focusable: bool,
    /// It takes the focus when it first asks. Beside a board, it is where Tab goes first.
    pub wants_focus: bool,
    /// It is scrolled into view when it first asks.
    pub wants_view: bool,
    /// It keeps its place, but cannot be seen, heard or used.
    pub is_hidden: bool,
    /// Only a screen reader knows of it.
    pub is_unseen: bool,
    pub style: Style,
    pub surface: Surface,
    pub text: Option<Text>,
    pub painted: Painted,
    pub(super) drawing: Option<Drawing>,
    /// The presenter fills in the rest. The parent is an index, and the rectangles are in units.
    pub parent: Option<usize>,
    pub rect: Rect,
    /// The part of the window that its scrolling ancestors let it show in.
    pub clip: Rect,
}

impl Widget {
    pub fn is_control(&self) -> bool {
        !matches!(self.role, Role::Group | Role::Heading | Role::Text)
    }

    pub fn scrolls(&self) -> bool {
        self.style.overflow.y == Overflow::Scroll
    }
}

/// `I` is the screen's own type for the things that can be chosen or painted on it.
pub(crate) struct Node<I> {
    pub(super) widget: Widget,
    pub(super) item: Option<I>,
    pub(super) children: Vec<Self>,
}

impl<I: Debug> Node<I> {
    /// Appends this node and all below it, parents first. `place` is its number among its siblings.
    pub(super) fn flatten(
        self,
        parent: Option<usize>,
        place: usize,
        widgets: &mut Vec<Widget>,
        items: &mut Vec<Option<I>>,
    ) {
        let (Self { mut widget, item, children }, index) = (self, widgets.len());
        let above = parent.map(|parent| &widgets[parent]);
        widget.id = match (&item, widget.command) {
            (Some(item), _) => format!("{item:?}"),
            (None, Some(command)) => format!("{command:?}"),
            (None, None) => format!("{}/{place}", above.map_or("", |above| &above.id)),
        };
        widget.is_hidden |= above.is_some_and(|above| above.is_hidden);
        widgets.push(Widget { parent, ..widget });
        items.push(item);
        for (place, child) in children.into_iter().enumerate() {
            child.flatten(Some(index), place, widgets, items);
        }
    }
}

impl<I> Node<I> {
    pub(super) fn new(children: impl IntoIterator<Item = Self>) -> Self {
        // Absolutely positioned children are then placed relative to this node.
        let style = Style { position: Position::Relative, ..Style::default() };
        Self {
            widget: Widget { style, ..Widget::default() },
            item: None,
            children: children.into_iter().collect(),
        }
    }

    pub(super) fn with(mut self, change: impl FnOnce(&mut Widget)) -> Self {
        change(&mut self.widget);
        self
    }

    fn with_text(self, change: impl FnOnce(&mut Text)) -> Self {
        self.with(|it| it.text.as_mut().map_or((), change))
    }

    /// Adds children after those that it has.
    pub fn and(mut self, more: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(more);
        self
    }

    pub fn when(self, condition: bool, change: impl FnOnce(Self) -> Self) -> Self {
        if condition { change(self) } else { self }
    }

    /// Makes it something that can be focused and chosen. Its children become its face.
    pub fn control(mut self, role: Role, label: &str, item: I) -> Self {
        self.item = Some(item);
        self.spoken(role, label).with(|it| it.is_focusable = true)
    }

    /// Gives it a role and a label, which a screen reader says in place of its children's.
    pub fn spoken(self, role: Role, label: &str) -> Self {
        self.with(|it| (it.role, it.label) = (role, label.into()))
    }

    /// Makes the screen paint this node: its `paint` is called with `item`.
    pub fn canvas(mut self, item: I) -> Self {
        self.item = Some(item);
        self.with(|it| it.painted = Painted::Canvas)
    }

    pub fn backdrop(self, item: I) -> Self {
        self.canvas(item).with(|it| it.painted = Painted::Backdrop)
    }

    pub fn drawn(self, draw: impl Fn(&mut Pen<'_>, Rect, &Palette) + 'static) -> Self {
        self.with(|it| it.drawing = Some(Rc::new(draw)))
    }

    /// Gives it the key for `command`. It then needs no focus, so the focus skips it.
    pub fn shortcut(self, command: Command) -> Self {
        self.with(|it| (it.command, it.is_focusable) = (Some(command), false))
    }

    pub fn value(self, value: &str) -> Self {
        self.with(|it| it.value = value.into())
    }

    pub fn hint(self, hint: &str) -> Self {
        self.with(|it| it.hint = hint.into())
    }

    pub fn wants_focus(self, wants: bool) -> Self {
        self.with(|it| it.wants_focus = wants)
    }

    pub fn wants_view(self, wants: bool) -> Self {
        self.with(|it| it.wants_view = wants)
    }

    pub fn hidden(self, is_hidden: bool) -> Self {
        self.with(|it| it.is_hidden = is_hidden)
    }

    pub fn on(self, surface: Surface) -> Self {
        self.with(|it| it.surface = surface)
    }

    pub fn bold(self) -> Self {
        self.with_text(|text| text.is_bold = true)
    }

    pub fn ink(self, ink: Ink) -> Self {
        self.with_text(|text| text.ink = ink)
    }

    pub fn most_lines(self, lines: usize) -> Self {
        self.with_text(|text| text.most_lines = lines)
    }

    /// Centres its text, or its children along its own direction.
    pub fn centred(self) -> Self {
        self.with_text(|text| text.is_centred = true)
            .with(|it| it.style.justify_content = JustifyContent::SAFE_CENTER)
    }

    /// Centres its children across its own direction, where they would otherwise be stretched.
    pub fn aligned(mut self) -> Self {
        // Text that is not stretched would otherwise not wrap.
        self.children.iter_mut().for_each(|child| child.widget.style.max_size.width = percent(1.0));
        self.with(|it| it.style.align_items = AlignItems::SAFE_CENTER)
    }

    pub fn gap(self, gap: f32) -> Self {
        self.with(|it| it.style.gap = length(gap))
    }

    pub fn padding(self, x: f32, y: f32) -> Self {
        let (x, y) = (length(x), length(y));
        self.with(|it| it.style.padding = taffy::Rect { left: x, right: x, top: y, bottom: y })
    }

    /// Children that do not fit go on to another line.
    pub fn wrapping(self) -> Self {
        self.with(|it| it.style.flex_wrap = FlexWrap::Wrap)
    }

    /// Takes a share of any spare room, starting from the size of its contents.
    pub fn grow(self) -> Self {
        self.with(|it| it.style.flex_grow = 1.0)
    }

    /// Takes a share of any spare room, starting from `size`.
    pub fn grow_from(self, size: f32) -> Self {
        self.grow().with(|it| it.style.flex_basis = length(size))
    }

    /// It is narrower only if its parent is.
    pub fn width(self, width: f32) -> Self {
        self.with(|it| {
            (it.style.size.width, it.style.max_size.width) = (length(width), percent(1.0))
        })
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        self.at_least(width, height)
            .with(|it| it.style.size = taffy::Size::from_lengths(width, height))
    }

    /// Sets a minimum size. With zero, the contents decide that side's minimum.
    pub fn at_least(self, width: f32, height: f32) -> Self {
        let side = |side| if side > 0.0 { length(side) } else { LengthPercentageAuto::AUTO };
        self.with(|it| it.style.min_size = taffy::Size { width: side(width), height: side(height) })
    }

    pub fn at_most_high(self, height: f32) -> Self {
        self.with(|it| it.style.max_size.height = length(height))
    }

    /// It keeps its size, however little room there is.
    pub fn rigid(self) -> Self {
        self.with(|it| it.style.flex_shrink = 0.0)
    }

    /// Its children keep their sizes, and it scrolls if they do not fit.
    pub fn scrolling(mut self) -> Self {
        self.children.iter_mut().for_each(|child| child.widget.style.flex_shrink = 0.0);
        self.with(|it| {
            it.style.overflow = taffy::Point { x: Overflow::Scroll, y: Overflow::Scroll }
        })
    }

    /// Lies over this part of its parent, whose corners are (0, 0) and (1, 1).
    pub fn over(self, part: Rect) -> Self {
        let [left, top, right, bottom] =
            [part.min.x, part.min.y, 1.0 - part.max.x, 1.0 - part.max.y].map(percent);
        self.with(|it| {
            (it.style.position, it.style.inset) =
                (Position::Absolute, taffy::Rect { left, right, top, bottom })
        })
    }

    /// Lies over the whole of its parent.
    pub fn floating(self) -> Self {
        self.over(Rect::new(0.0, 0.0, 1.0, 1.0))
    }
}
