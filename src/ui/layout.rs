//! Finding each widget's rectangle, with `taffy`.

use glam::{Vec2, vec2};
use taffy::prelude::length;
use taffy::{AvailableSpace, NodeId, Size, TaffyTree, compute_leaf_layout};

use super::node::Text;
use super::{THUMB, Viewport, Widget};
use crate::scene::{Rect, font};

/// The height of a line, as a multiple of the text's size.
pub(super) const LEADING: f32 = 1.32;
/// A word wider than this many units is broken rather than given more room.
const WIDEST_WORD: f32 = 200.0;

impl Text {
    /// `scale` is the text size setting.
    pub fn lines(&self, scale: f32, room: f32) -> Vec<String> {
        // Rounding must not wrap text that was measured to fit exactly.
        font::wrap(&self.words, self.size * scale, self.is_bold, room + 0.5, self.most_lines)
    }

    fn measure(&self, scale: f32, known: Option<f32>, available: AvailableSpace) -> Size<f32> {
        let width_of = |words| font::width(words, self.size * scale, self.is_bold).ceil();
        let whole = width_of(&self.words);
        let least = || match self.most_lines {
            1 => 0.0,
            _ => self.words.split(' ').take(100).map(width_of).fold(0.0, f32::max).min(WIDEST_WORD),
        };
        let width = known.unwrap_or_else(|| match available {
            AvailableSpace::MinContent => least(),
            AvailableSpace::Definite(room) if room < whole => room.max(least()),
            _ => whole,
        });
        let lines =
            if width < whole { self.lines(scale, width).len() } else { usize::from(whole > 0.0) };
        Size { width, height: lines as f32 * self.size * scale * LEADING }
    }
}

/// Whether two trees would be laid out alike, so that the work can be saved.
pub(super) fn is_same_layout(old: &[Widget], new: &[Widget]) -> bool {
    let is_same =
        |(a, b): (&Widget, &Widget)| a.parent == b.parent && a.text == b.text && a.style == b.style;
    old.len() == new.len() && old.iter().zip(new).all(is_same)
}

/// Where each widget is before any scrolling. The first fills the window.
pub(super) fn lay_out(widgets: &[Widget], viewport: Viewport) -> Vec<Rect> {
    let mut tree = TaffyTree::<&Widget>::with_capacity(widgets.len());
    // Whole units are not whole pixels, so rounding is left to the pen.
    tree.disable_rounding();
    let mut nodes = Vec::<NodeId>::new();
    for widget in widgets {
        let mut style = widget.style.clone();
        if widget.parent.is_none() {
            style.size = Size::from_lengths(viewport.size.x, viewport.size.y);
        }
        if viewport.is_touched && widget.is_control() && !widget.is_unseen {
            style.min_size = style.min_size.map(|least| {
                let units = least.resolve_to_option(0.0, |_, _| 0.0);
                units.map_or(least, |units| length(units.max(THUMB)))
            });
            // Its width is otherwise left to its contents, which no button may be squeezed below.
            if style.min_size.height.is_auto() {
                style.min_size.height = length(THUMB);
            }
        }
        let node = tree.new_leaf_with_context(style, widget).expect("a tree takes any leaf");
        if let Some(parent) = widget.parent {
            tree.add_child(nodes[parent], node).expect("parents come first");
        }
        nodes.push(node);
    }
    tree.compute_layout_with_measure(nodes[0], Size::max_content(), |input, _, widget, style| {
        let text = widget.and_then(|widget| widget.text.as_ref());
        compute_leaf_layout(
            input,
            style,
            |_, _| 0.0,
            |known, available| {
                text.map_or(Size::ZERO, |text| {
                    text.measure(viewport.text_scale, known.width, available.width)
                })
            },
        )
    })
    .expect("the root is in the tree");
    let mut rects = Vec::<Rect>::new();
    for (widget, node) in widgets.iter().zip(nodes) {
        let taffy::Layout { location, size, .. } = *tree.unrounded_layout(node);
        let origin = widget.parent.map_or(Vec2::ZERO, |parent| rects[parent].min);
        let min = origin + vec2(location.x, location.y);
        rects.push(Rect { min, max: min + vec2(size.width, size.height) });
    }
    rects
}
