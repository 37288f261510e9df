//! The nodes that screens are built from. Each function gives one its layout, role and look.

use glam::{Vec2, vec2};
use taffy::prelude::{fr, length, minmax, repeat};
use taffy::{AlignContent, Display, FlexDirection, RepetitionCount};

use super::node::Text;
use super::{Command, Ink, Node, Role, Surface, THUMB, Viewport};
use crate::level::Tile;
use crate::scene::{Palette, Pen, Rect, draw_tile};

pub(crate) fn row<I>(children: impl IntoIterator<Item = Node<I>>) -> Node<I> {
    Node::new(children)
}

pub(crate) fn column<I>(children: impl IntoIterator<Item = Node<I>>) -> Node<I> {
    Node::new(children).with(|it| it.style.flex_direction = FlexDirection::Column)
}

/// A column in a tall window, and a row in any other.
pub(crate) fn lengthwise<I>(
    viewport: Viewport,
    children: impl IntoIterator<Item = Node<I>>,
) -> Node<I> {
    if viewport.is_tall() { column(children) } else { row(children) }
}

/// As many equal columns as fit, none narrower than `least`.
pub(crate) fn grid<I>(least: f32, children: impl IntoIterator<Item = Node<I>>) -> Node<I> {
    let columns = repeat(RepetitionCount::AutoFill, vec![minmax(length(least), fr(1.0))]);
    Node::new(children).with(|it| {
        (it.style.display, it.style.grid_template_columns) = (Display::Grid, vec![columns]);
        it.style.align_content = AlignContent::START;
    })
}

/// Empty, and takes any spare room.
pub(crate) fn space<I>() -> Node<I> {
    Node::new([]).grow_from(0.0)
}

pub(crate) fn text<I>(words: &str, size: f32) -> Node<I> {
    let (ink, most_lines) = (Ink::Text, usize::MAX);
    let text =
        Text { words: words.into(), size, is_bold: false, is_centred: false, ink, most_lines };
    Node::new([]).spoken(Role::Text, words).with(|it| it.text = Some(text))
}

pub(crate) fn heading<I>(words: &str, size: f32) -> Node<I> {
    text(words, size).bold().spoken(Role::Heading, words)
}

/// Small, quiet text that explains something.
pub(crate) fn caption<I>(words: &str) -> Node<I> {
    text(words, 13.0).ink(Ink::Muted)
}

/// A word or two on a plate.
pub(crate) fn tag<I>(words: &str, tint: Option<Ink>) -> Node<I> {
    row([text(words, 11.5).bold().centred()]).padding(7.0, 1.5).on(Surface::Tag(tint))
}

/// `draw` is given a pen that reaches from -1 to 1 each way.
pub(crate) fn icon<I>(side: f32, draw: impl Fn(&mut Pen<'_>, &Palette) + 'static) -> Node<I> {
    Node::new([])
        .size(side, side)
        .drawn(move |pen, rect, palette| draw(&mut pen.inner(rect.centre(), side / 2.0), palette))
}

pub(crate) fn tile_icon<I>(side: f32, tile: Tile, is_on: bool) -> Node<I> {
    icon(side, move |pen, palette| draw_tile(pen.inner(Vec2::NEG_ONE, 2.0), tile, is_on, palette))
}

fn button_face<I>(label: &str, size: f32) -> Node<I> {
    // Any longer label makes the button wide enough for a thumb.
    let least = if label.chars().count() < 5 { 1.25 * THUMB } else { 0.0 };
    let face = row([text(label, size).bold().centred()]).aligned().centred();
    face.padding(0.55 * size, 4.0).at_least(least, THUMB).on(Surface::Button)
}

pub(crate) fn button<I>(label: &str, item: I) -> Node<I> {
    button_face(label, 17.0).control(Role::Button, label, item)
}

pub(crate) fn small_button<I>(label: &str, item: I) -> Node<I> {
    button_face(label, 14.0).control(Role::Button, label, item)
}

/// Choosing it is the same as pressing the key for `command`.
pub(crate) fn command_button<I>(label: &str, command: Command) -> Node<I> {
    let button = button_face(label, 17.0).spoken(Role::Button, label);
    button.with(|it| (it.command, it.is_focusable) = (Some(command), true))
}

/// A key's cap, and what it does. By itself it is only a reminder.
pub(crate) fn prompt<I>(key: &str, label: &str) -> Node<I> {
    let cap =
        row([text(key, 12.0).bold()]).aligned().centred().padding(6.0, 2.0).at_least(0.0, 22.0);
    let parts = (!key.is_empty()).then(|| cap.on(Surface::Tag(Some(Ink::Muted))));
    let prompt =
        row(parts).and([text(label, 13.5).ink(Ink::Muted)]).aligned().gap(6.0).padding(7.0, 5.0);
    prompt.on(Surface::Flat).spoken(Role::Text, format!("{key} {label}").trim())
}

/// The face of a control that has a key: a prompt, or a button for a finger.
pub(crate) fn key_face<I>(viewport: Viewport, key: &str, label: &str) -> Node<I> {
    let face =
        if viewport.is_touched { button_face(label, 14.0).grow() } else { prompt(key, label) };
    face.spoken(Role::Button, label).hint(key)
}

/// A control that only a screen reader offers.
pub(crate) fn unseen_button<I>(label: &str, command: Command) -> Node<I> {
    let button = Node::new([]).spoken(Role::Button, label).shortcut(command);
    button.over(Rect::default()).with(|it| it.is_unseen = true)
}

/// A row of a list of settings, with its name on the left.
pub(crate) fn setting<I>(label: &str, right: impl IntoIterator<Item = Node<I>>) -> Node<I> {
    row([text(label, 16.0).grow()])
        .and(right)
        .aligned()
        .gap(8.0)
        .padding(12.0, 5.0)
        .on(Surface::Flat)
}

pub(crate) fn toggle<I>(label: &str, is_on: bool, item: I) -> Node<I> {
    let switch = Node::new([]).size(48.0, 24.0).drawn(move |pen, track, palette| {
        let (fill, knob, shift) = match is_on {
            true => (palette.good, palette.background, 12.0),
            false => (palette.housing, palette.muted, -12.0),
        };
        pen.rounded(track, 12.0, fill);
        pen.disc(track.centre() + vec2(shift, 0.0), 9.0, knob);
    });
    let state = text(if is_on { "On" } else { "Off" }, 14.0).ink(Ink::Muted);
    setting(label, [state, switch]).at_least(0.0, THUMB).control(Role::Toggle(is_on), label, item)
}

/// From 0 to `most`. Its last child is the track, which alone takes clicks.
pub(crate) fn slider<I>(label: &str, value: u8, most: u8, item: I) -> Node<I> {
    let track =
        Node::new([]).size(15.0 * f32::from(most), 28.0).drawn(move |pen, track, palette| {
            for step in 0..most {
                let height = 8.0 + 18.0 * f32::from(step) / f32::from(most);
                let bar = Rect::new(
                    // Each bar is centred on the place that chooses it.
                    track.min.x + 15.0 * f32::from(step + 1) - 5.5,
                    track.max.y - 2.0 - height,
                    11.0,
                    height,
                );
                pen.rounded(bar, 2.0, if step < value { palette.wire } else { palette.wall });
            }
        });
    let slider = setting(label, [track]).at_least(0.0, THUMB);
    slider.control(Role::Slider { value: value.into(), most: most.into() }, label, item)
}

/// A line of text to edit. Each change comes back to the screen.
pub(crate) fn field<I>(label: &str, text: &str, item: I) -> Node<I> {
    Node::new([])
        .at_least(120.0, THUMB)
        .control(Role::Field, label, item)
        .value(text)
        .with(|it| it.is_focusable = false)
}

/// Buttons side by side, on more rows if they do not fit.
pub(crate) fn button_row<I>(buttons: impl IntoIterator<Item = Node<I>>) -> Node<I> {
    row(buttons.into_iter().map(|button| button.grow_from(0.0))).wrapping().gap(9.0)
}

/// Prompts in the middle of a line, or buttons that share it.
pub(crate) fn prompt_row<I>(
    viewport: Viewport,
    prompts: impl IntoIterator<Item = Node<I>>,
) -> Node<I> {
    // On the narrowest phones, closing up keeps a level's five buttons on one line.
    let (gap, margin) = if viewport.size.x < 350.0 { (3.0, 4.0) } else { (6.0, 8.0) };
    let prompts = row(prompts).wrapping().centred().when(viewport.is_touched, |it| it.gap(gap));
    let widest = 130.0 * viewport.text_scale * prompts.children.len() as f32;
    let prompts = if viewport.is_touched { prompts.width(widest) } else { prompts.grow() };
    row([prompts]).centred().padding(margin, 8.0)
}

pub(crate) fn panel<I>(children: impl IntoIterator<Item = Node<I>>) -> Node<I> {
    column(children).on(Surface::Panel)
}

/// A panel in the middle of the window, over the screen beneath.
pub(crate) fn dialog<I>(
    viewport: Viewport,
    title: &str,
    width: f32,
    body: impl IntoIterator<Item = Node<I>>,
) -> Node<I> {
    let title = heading(title, 22.0).centred().most_lines(3);
    let panel = panel([title]).and(body).gap(12.0).padding(viewport.margin(), 16.0);
    column([panel.width(width * viewport.text_scale)])
        .aligned()
        .centred()
        .padding(10.0, 10.0)
        .on(Surface::Dim)
}

/// A dialog of buttons, in as many columns as it takes to fit them in the window's height.
pub(crate) fn menu<I>(viewport: Viewport, title: &str, buttons: Vec<Node<I>>) -> Node<I> {
    let rows = ((viewport.size.y - 90.0) / (THUMB + 8.0)).floor().max(1.0);
    let columns = (buttons.len() as f32 / rows).ceil();
    let buttons = grid((200.0 * viewport.text_scale).min(viewport.size.x - 80.0), buttons).gap(8.0);
    dialog(viewport, title, 90.0 + 210.0 * columns, [buttons])
}

/// A whole screen: a heading, a body that scrolls, and a row of prompts.
pub(crate) fn page<I>(
    viewport: Viewport,
    header: Node<I>,
    body: Node<I>,
    prompts: Vec<Node<I>>,
) -> Node<I> {
    let margin = viewport.margin();
    let header = header.wrapping().aligned().gap(8.0).padding(margin, 0.75 * margin);
    let body = body.padding(margin, 8.0).grow_from(0.0).at_least(0.0, 2.0 * THUMB).scrolling();
    column([header, body, prompt_row(viewport, prompts)])
}
