//! How a level's card looks.

use super::section::Section;
use crate::campaign::{Level, LevelId, Shelf, Tally, Track};
use crate::level::Mode;
use crate::rules::Game;
use crate::save::Progress;
use crate::scene::{Ambience, Stage, View};
use crate::screens::prelude::*;

/// A longer win would make the list slow to open.
const LONGEST_SHOWN_WIN: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Card(LevelId),
    Thumbnail(LevelId),
    More(LevelId),
    Paste,
    Section(Section),
}

pub(in crate::screens) fn tally<I>(Tally { solved, stars, all }: Tally) -> Node<I> {
    let wins = [icon(20.0, icons::tick), text(&format!("{solved} of {all}"), 16.0)];
    let tally =
        row(wins).and([icon(24.0, icons::star), text(&stars.to_string(), 16.0)]).aligned().gap(7.0);
    tally.spoken(Role::Text, &format!("{solved} of {all} solved, {stars} with a star"))
}

pub(super) const OUT_OF_REACH: &str = "The wire does not reach this yet. Each win adds more.";

/// Whether there is more to do with a level than play it: it is in a file, and is not a draft.
pub(super) fn has_menu(id: LevelId, app: &AppState) -> bool {
    app.library.level(id).is_some_and(|level| level.holder.is_some())
        && app.library.chapters[id.0].shelf != Shelf::Drafts
}

pub(super) fn card(id: LevelId, level: &Level, is_open: bool, app: &AppState) -> Node<Item> {
    let (state, badge) = match is_open {
        false => ("out of reach", None),
        true if level.has_par(&app.progress) => {
            let marks = row([tag("Par", Some(Ink::Good)), icon(23.0, icons::star)]);
            ("solved with a star, in par", Some(marks.aligned().gap(3.0)))
        }
        true if level.has_star(&app.progress) => {
            ("solved with a star", Some(icon(23.0, icons::star)))
        }
        true if app.journey().is_won(level) => ("solved", Some(icon(20.0, icons::tick))),
        true => ("not solved", None),
    };
    let (track, tint) = match level.track {
        Track::Main => ("", None),
        Track::Hard => ("Hard", Some(Ink::Danger)),
        Track::Grounds => ("Rope", Some(Ink::Muted)),
    };
    let plate =
        |parts: Vec<_>| row(parts).aligned().gap(4.0).padding(8.0, 6.0).on(Surface::Tag(None));
    let middle = match (is_open, &level.puzzle) {
        (false, _) => Some(plate(vec![icon(19.0, icons::lock)])),
        (_, Err(error)) => {
            Some(text(&error.problems()[0].cause, 12.0).ink(Ink::Danger).centred().most_lines(4))
        }
        _ => None,
    };
    let corners = row(tint.map(|_| tag(track, tint))).and([space()]).and(badge).aligned();
    let picture =
        column([corners, row(middle).centred().aligned().grow()]).at_least(0.0, 94.0).grow();
    let name = text(&level.name, 13.0).bold().centred().most_lines(2).grow_from(0.0);
    let more = has_menu(id, app).then(|| {
        let label = format!("More for {}", level.name);
        icon(26.0, icons::more)
            .control(Role::Button, &label, Item::More(id))
            .shortcut(Command::More)
    });
    let name = row([name.when(!is_open, |it| it.ink(Ink::Muted))]).and(more).aligned();
    let card = column([picture.canvas(Item::Thumbnail(id)), name])
        .gap(6.0)
        .padding(7.0, 7.0)
        .on(Surface::Card);
    let card = card.control(Role::Button, &level.name, Item::Card(id));
    card.value(format!("{track} {state}").trim()).hint(if is_open { "" } else { OUT_OF_REACH })
}

/// A wire puzzle as the player's best win left it.
pub(super) fn best_win(level: &Level, progress: &Progress) -> Option<Game> {
    let (puzzle, key) =
        level.puzzle.as_ref().ok().filter(|(puzzle, _)| puzzle.mode == Mode::Wire)?;
    let steps = puzzle.read_walk(progress.winning_moves(key)?).ok()?.steps;
    (steps.len() <= LONGEST_SHOWN_WIN).then(|| Game::after(puzzle, steps))
}

pub(super) fn paint_thumbnail(id: LevelId, win: Option<&Game>, frame: &mut Frame, app: &AppState) {
    let (port, unit, palette) = (frame.canvas, frame.viewport.unit, frame.palette);
    let fill = |frame: &mut Frame, colour| {
        frame.pen().inner(Vec2::ZERO, 1.0 / unit).rounded(port, 6.0 * unit, colour)
    };
    fill(frame, palette.background);
    let Some((level, Ok((puzzle, _)))) = app.library.level(id).map(|it| (it, &it.puzzle)) else {
        return;
    };
    let mut stage = match win {
        Some(game) => Stage::of_position(game.position()),
        None => Stage::of_start(puzzle),
    };
    stage.light = f32::from(app.journey().is_won(level));
    let view = View::thumbnail(puzzle.board.extent, puzzle.start, port, 22.0 * unit);
    stage.draw(&mut frame.scene, &view, palette, Ambience::default());
    if !app.journey().is_open(id) {
        frame.new_layer();
        fill(frame, palette.background.alpha(0.62));
    }
}
