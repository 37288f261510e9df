//! Moving the focus with the arrows or Tab.

use glam::Vec2;

use super::{Role, Widget};
use crate::grid::Direction;

pub(super) fn can_focus(widget: &Widget) -> bool {
    widget.is_focusable && !widget.is_hidden
}

/// The widget at `index`, then its parent, and so on up to the root.
pub(super) fn lineage(widgets: &[Widget], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |&index| widgets[index].parent)
}

/// The next in reading order, or the one before. After the last comes the first.
pub(super) fn next(widgets: &[Widget], from: usize, is_backward: bool) -> Option<usize> {
    let mut others =
        (from + 1..widgets.len()).chain(0..from).filter(|&index| can_focus(&widgets[index]));
    if is_backward { others.next_back() } else { others.next() }
}

/// The nearest control that way. From the end of a column or row, it is the one at the other end.
pub(super) fn neighbour(widgets: &[Widget], from: usize, way: Direction) -> Option<usize> {
    let list_of = |index| lineage(widgets, index).find(|&index| widgets[index].scrolls());
    let (along, list) = (way.vector(), list_of(from));
    let cost = |index: usize| {
        // From outside its list, a widget that is scrolled out of sight counts as being at the edge.
        let [origin, rect] =
            [&widgets[from], &widgets[index]].map(|Widget { rect, clip, .. }| {
                let shown = rect.centre().max(clip.min).min(clip.max);
                if list_of(index) == list { *rect } else { rect.moved(shown - rect.centre()) }
            });
        let gap = rect.centre() - origin.centre();
        let (ahead, aside) = (gap.dot(along), gap.perp_dot(along).abs());
        let clear = (rect.min - origin.max).max(origin.min - rect.max).max(Vec2::ZERO);
        // Sideways keeps to the row. Up and down prefer the column, but a shorter row will do.
        let is_in_line = match along.x == 0.0 {
            true => ahead.abs() > origin.size().y.min(rect.size().y) / 2.0,
            false => ahead.abs() > 1.0 && aside < origin.size().y.max(rect.size().y) / 2.0,
        };
        // A list is followed to its end before the focus leaves it, since the rest is out of sight.
        // The first widget is the whole window, which is not such a list.
        let distance = ahead + 4.0 * clear.perp_dot(along).abs();
        is_in_line.then_some((
            ahead < 0.0,
            ahead > 0.0 && list != Some(0) && list_of(index) != list,
            distance as i32,
            aside as i32,
        ))
    };
    let others = (0..widgets.len())
        .filter(|&index| can_focus(&widgets[index]) && widgets[index].role != Role::Board);
    others.filter_map(|index| Some((cost(index)?, index))).min().map(|(_, index)| index)
}
