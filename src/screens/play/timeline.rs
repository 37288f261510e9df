//! The timeline under the board, and the buttons for its bookmarks.

use super::session::{Session, score};
use crate::level::Mode;
use crate::screens::prelude::*;
use crate::ui::THUMB;

/// In units, where it need not be large enough for a thumb.
const HEIGHT: f32 = 32.0;
/// Notches that would be closer than this many units are left out.
const CLOSEST_NOTCHES: f32 = 7.0;

/// The moves in one step of the slider. In a rope level a step is a tenth of a second.
pub(super) fn stride(mode: Mode) -> usize {
    if mode == Mode::Rope { 6 } else { 1 }
}

/// `marks` has the place of each bookmark that is on this timeline.
pub(super) fn slider<I>(
    session: &dyn Session,
    mode: Mode,
    marks: Vec<usize>,
    item: I,
    app: &AppState,
) -> Node<I> {
    let (now, length) = (session.move_count(), session.timeline_length());
    let track = row([]).grow().drawn(move |pen, rect, palette| {
        let (y, width) = (rect.centre().y, rect.size().x);
        let at = |count: usize| vec2(rect.min.x + width * count as f32 / length.max(1) as f32, y);
        pen.line([at(0), vec2(rect.max.x, y)], 3.0, palette.muted.alpha(0.4));
        pen.line([at(0), at(now)], 4.0, palette.wire);
        if mode == Mode::Wire && width > CLOSEST_NOTCHES * length as f32 {
            for count in 1..=length {
                pen.disc(at(count), 3.2, if count <= now { palette.wire } else { palette.pillar });
            }
        }
        pen.disc(at(now), 9.0, palette.background);
        pen.disc(at(now), 7.0, if length == 0 { palette.muted } else { palette.text });
        for &count in &marks {
            icons::bookmark(&mut pen.inner(at(count) - vec2(0.0, 10.0), 6.5), true, palette);
        }
    });
    let [value, most] = [now, length].map(|count| count.div_ceil(stride(mode)) as u32);
    let unit = if mode == Mode::Rope { "seconds" } else { "moves" };
    let height = if app.viewport.is_touched { THUMB } else { HEIGHT };
    row([track])
        .padding(12.0, 0.0)
        .at_least(2.0 * THUMB, height)
        .grow()
        .on(Surface::Flat)
        .control(Role::Slider { value, most }, "Timeline", item)
        .hint(&format!("{} of {} {unit}", score(mode, now), score(mode, length)))
}

/// The buttons that set a bookmark and list them. The focus can reach them, for a gamepad's sake.
pub(super) fn bookmark_buttons<I>(
    is_marked: bool,
    [toggle, list]: [I; 2],
    app: &AppState,
) -> [Node<I>; 2] {
    let viewport = app.viewport;
    let is_roomy = !viewport.is_short() && viewport.size.x > 560.0 * viewport.text_scale;
    let face = |sign: Node<I>, action, label| {
        let key = app.key_for(Command::Do(action));
        let face = match (viewport.is_touched, is_roomy) {
            (true, _) => row([sign]).size(THUMB, THUMB),
            (false, false) => row([sign]).size(HEIGHT, HEIGHT).hint(&key),
            (false, true) => {
                row([sign, prompt(&key, label).on(Surface::None)]).padding(4.0, 0.0).hint(&key)
            }
        };
        face.aligned().centred().rigid().on(Surface::Flat)
    };
    let side = if viewport.is_touched { 22.0 } else { 16.0 };
    let ribbon = icon(side, move |pen, palette| icons::bookmark(pen, is_marked, palette));
    [
        face(ribbon, Action::Bookmark, "Bookmark").control(
            Role::Toggle(is_marked),
            "Bookmark",
            toggle,
        ),
        face(icon(side, icons::list), Action::Bookmarks, "List").control(
            Role::Button,
            "Bookmarks",
            list,
        ),
    ]
}
