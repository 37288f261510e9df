//! A rope level's checkpoint as the player meets it: a flag, and a line on going back.

use crate::rules::RopeGame;
use crate::scene::View;
use crate::screens::prelude::*;

/// Why the robot is suddenly somewhere else.
#[derive(Clone, Copy)]
pub(super) enum Notice {
    ZappedToStart,
    ZappedToFlag,
    BackAtFlag,
}

impl Notice {
    pub fn line(self, app: &AppState) -> (String, Ink) {
        let [undo, restart] =
            [Action::Undo, Action::Restart].map(|action| app.key_for(Command::Do(action)));
        let further = format!("{restart} goes further back.");
        match self {
            Self::ZappedToStart => {
                let line = "A fuse sent the robot back to the start.";
                (format!("{line} Hold {undo} to rewind instead."), Ink::Danger)
            }
            Self::ZappedToFlag => {
                (format!("A fuse sent the robot back to the flag. {further}"), Ink::Danger)
            }
            Self::BackAtFlag => (format!("Back at the flag. {further}"), Ink::Hint),
        }
    }
}

/// The checkpoint's flag, which runs up its pole when it is planted.
pub(super) fn draw_flag(game: &RopeGame, frame: &mut Frame, view: &View, still: bool) {
    const HOISTING_TICKS: f32 = 12.0;
    let Some(flag) = game.checkpoint().filter(|_| !game.is_solved()) else { return };
    let age = (game.tick_count() - flag.tick) as f32;
    let hoisted = if still { 1.0 } else { age / HOISTING_TICKS };
    let top = -0.1 - 0.95 * hoisted.min(1.0);
    let (palette, extent) = (frame.palette, game.puzzle().board.extent);
    for shift in view.copies(extent, flag.at - 1.0, flag.at + 1.0) {
        let mut pen = view.pen(frame.scene.top(), flag.at + shift);
        // The robot stands in front of the pole's foot.
        let is_hidden = (flag.at + shift - game.body().centre).x.abs() < 0.35;
        let foot = if is_hidden && game.body().grounded { -0.3 } else { 0.38 };
        pen.line([[0.0, foot], [0.0, -1.08]], 0.05, palette.muted);
        pen.polygon([[0.03, top], [0.6, top + 0.2], [0.03, top + 0.4]], palette.eyes);
    }
}
