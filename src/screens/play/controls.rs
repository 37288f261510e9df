//! The keys of a level: as prompts, or as buttons and a stick for thumbs.

use itertools::Itertools;

use super::source::Source;
use crate::grid::Direction;
use crate::level::{Mode, Puzzle};
use crate::screens::prelude::*;

pub(super) const WAYS: [Action; 4] = [Action::Left, Action::Up, Action::Down, Action::Right];

pub(super) fn replay_keys<I>(is_over: bool, is_paused: bool, app: &AppState) -> Vec<Node<I>> {
    let back = app.key_button("Step back", Command::Do(Action::Left));
    let close = app.key_button("Close", Command::Back);
    let pause = app.key_button(if is_paused { "Play" } else { "Pause" }, Command::Confirm);
    let step = app.key_button("Step", Command::Do(Action::Right));
    if is_over { vec![back, close] } else { vec![pause, back, step, close] }
}

pub(super) fn play_keys<I>(puzzle: &Puzzle, source: Source, app: &AppState) -> Vec<Node<I>> {
    let is_touched = app.device == Device::Touch;
    let act = |label, action| Some(app.key_button(label, Command::Do(action)));
    let remind = |label, actions: &[Action]| {
        let keys = actions.iter().map(|&action| app.key_for(Command::Do(action))).join(" ");
        let is_stick = app.device == Device::Pad && actions.len() > 1;
        (!is_touched).then(|| prompt(if is_stick { "Stick" } else { &keys }, label))
    };
    let own = match puzzle.mode {
        Mode::Wire => [
            remind("Move", &WAYS),
            puzzle.twin().and(act("Swap", Action::Jump)),
            act("Tug", Action::Tug).filter(|_| puzzle.winch),
        ],
        Mode::Rope => [
            remind("Run", &[Action::Left, Action::Right]),
            remind("Jump", &[Action::Jump]),
            remind("Climb", &[Action::Up, Action::Down]),
        ],
    };
    // On a touch screen, messages name a button by its action, so this one must say "Undo".
    let undo = if puzzle.mode == Mode::Rope && !is_touched { "Rewind" } else { "Undo" };
    let back = match source {
        Source::Playtest => "Edit",
        Source::Practice => "Back",
        _ => "Menu",
    };
    let back = app.key_button(back, Command::Back);
    let usual =
        [act(undo, Action::Undo), act("Redo", Action::Redo), act("Restart", Action::Restart)];
    own.into_iter().chain(usual).chain([act("Hint", Action::Hint), Some(back)]).flatten().collect()
}

/// A screen reader on a phone takes swipes for itself, so it needs buttons to move with.
pub(super) fn unseen_keys<I>() -> impl Iterator<Item = Node<I>> {
    let step = |way: Action| {
        unseen_button(&format!("Move {}", way.name().to_lowercase()), Command::Do(way))
    };
    WAYS.into_iter()
        .map(step)
        .chain([unseen_button("Describe the board", Command::Do(Action::Describe))])
}

/// A rope level's stick and jump button, at the two ends of a row.
pub(super) fn thumb_pad<I>(side: f32, app: &AppState) -> Node<I> {
    let disc = |share: f32, actions: &[Action]| {
        let held: Vec<_> = actions.iter().map(|&action| (action, app.held.holds(action))).collect();
        row([]).size(side, side).drawn(move |pen, rect, palette| {
            let (middle, radius) = (rect.centre(), share * side / 2.0);
            pen.disc(middle, radius, palette.raised.alpha(0.45));
            pen.ring(middle, radius, 2.0, palette.text.alpha(0.3));
            for &(action, is_held) in &held {
                let ink = if is_held { palette.wire } else { palette.text.alpha(0.8) };
                match action.direction().map(Direction::vector) {
                    Some(way) => {
                        pen.arrowhead(middle + way * 0.82 * radius, way * 0.3 * radius, ink)
                    }
                    None => drop(pen.text("Jump", middle, 17.0, ink).bold()),
                }
            }
        })
    };
    let jump = disc(0.68, &[Action::Jump])
        .spoken(Role::Button, "Jump")
        .shortcut(Command::Do(Action::Jump));
    row([disc(0.92, &WAYS).spoken(Role::Stick, "Stick"), space(), jump]).padding(8.0, 2.0)
}
