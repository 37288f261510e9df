//! The title and the counters above the board.

use itertools::Itertools;

use super::session::{Readout, Session, laps_away, score};
use super::source::Source;
use crate::level::{Mode, Puzzle, PuzzleError, Tile};
use crate::screens::prelude::*;

const VALUE_SIZE: f32 = 19.0;

pub(super) fn header<I>(
    puzzle: &Puzzle,
    source: Source,
    session: &dyn Session,
    app: &AppState,
) -> Node<I> {
    let [chapter, place] = source.caption(app);
    let author = (!puzzle.author.is_empty()).then(|| format!("by {}", puzzle.author));
    let above = caption(&[chapter, place, author].into_iter().flatten().join(" · ")).most_lines(2);
    let rule = (!puzzle.crossing).then(|| tag("No stepping over", Some(Ink::Danger)));
    let size = if app.viewport.margin() < 20.0 { 20.0 } else { 23.0 };
    let title = [
        row([above]).and(rule).wrapping().aligned().gap(4.0),
        heading(&puzzle.title, size).most_lines(2),
    ];
    let title = column(title).centred().grow_from(100.0);

    let counted = if puzzle.mode == Mode::Rope { "Time" } else { "Moves" };
    let count = score(puzzle.mode, session.move_count());
    let moves = match puzzle.par().map(|par| score(puzzle.mode, par)) {
        Some(par) => {
            figure(&format!("{counted} / par"), &format!("{count} / {par}"), false, None, app)
        }
        None => figure(counted, &count, false, None, app),
    };
    let others =
        goals(puzzle, &session.readout(app), session.is_solved(), app).wrapping().gap(14.0);
    let header = match app.viewport.is_tall() {
        true => column([row([title, moves]).gap(8.0), others]).gap(4.0),
        false => row([title, others, moves]).gap(18.0),
    };
    header.padding(app.viewport.margin(), 0.45 * app.viewport.margin())
}

/// A value under its name, with a picture of what is counted.
pub(super) fn figure<I>(
    name: &str,
    value: &str,
    is_done: bool,
    tile: Option<Tile>,
    app: &AppState,
) -> Node<I> {
    // Measured in zeros, so that the row does not shuffle as the digits change.
    let zeros = value.replace(|c: char| c.is_ascii_digit(), "0");
    let width = font::width(&zeros, VALUE_SIZE * app.viewport.text_scale, true).ceil();
    let digits = text(value, VALUE_SIZE).bold().ink(if is_done { Ink::Good } else { Ink::Text });
    let digits =
        row([digits.at_least(width, 0.0)]).and(tile.map(|tile| tile_icon(20.0, tile, is_done)));
    column([caption(name), digits.aligned().gap(4.0)])
        .centred()
        .rigid()
        .spoken(Role::Text, &format!("{name}: {value}"))
}

/// The wire that is left, the lamps, the pads and the lap.
pub(super) fn goals<I>(
    puzzle: &Puzzle,
    readout: &Readout,
    is_solved: bool,
    app: &AppState,
) -> Node<I> {
    let cord = if puzzle.mode == Mode::Rope { "Rope" } else { "Wire" };
    let wire = match puzzle.length {
        None => figure(&format!("{cord} used"), &format!("{:.1}", readout.used), false, None, app),
        Some(length) => {
            let used = (readout.used / length).min(1.0) as f32;
            let gauge = row([]).at_least(0.0, 25.0).drawn(move |pen, rect, palette| {
                let bar = |share: f32| {
                    Rect::new(rect.min.x, rect.centre().y - 6.0, share * rect.size().x, 12.0)
                };
                pen.rounded(bar(1.0), 6.0, palette.raised);
                // Like its label, it shows what is left.
                let colour = if is_solved { palette.good } else { palette.wire_at(used) };
                pen.rounded(bar(1.0 - used), 6.0, colour);
            });
            let words = format!("{cord}: {:.1} left of {length}", spare(length, readout.used));
            column([caption(&words), gauge])
                .centred()
                .at_least(146.0 * app.viewport.text_scale, 0.0)
        }
    };
    let tallies =
        [("Lamps", readout.lamps, Tile::Lamp), ("Pads", readout.pads, Tile::Pad)].into_iter();
    let tallies = tallies.filter(|(_, (_, all), _)| *all > 0).map(|(name, (done, all), tile)| {
        figure(name, &format!("{done}/{all}"), done == all, Some(tile), app)
    });
    let lap = puzzle.laps.map(|goal| {
        figure(
            "Socket",
            &font::capitalised(&laps_away(readout.lap, goal)),
            readout.lap == goal,
            None,
            app,
        )
    });
    row([wire]).and(tallies).and(lap)
}

/// Rounded down, so that the game never promises wire that is not there.
pub(super) fn spare(length: f64, used: f64) -> f64 {
    ((length - used).max(0.0) * 10.0).floor() / 10.0
}

/// The mistakes in the file of a level that is being played as it is edited.
pub(super) fn mistakes<I>(error: &PuzzleError) -> Node<I> {
    const SHOWN: usize = 3;
    let lines = error.problems().iter().take(SHOWN).map(|problem| {
        text(&format!("Line {}, column {}: {problem}", problem.line(), problem.column()), 14.0)
            .most_lines(3)
    });
    let rest = (error.problems().len() > SHOWN).then(|| text("The terminal lists the rest.", 14.0));
    let title = text("The file has a mistake, so this is the last good board", 15.0)
        .bold()
        .ink(Ink::Danger);
    panel([title]).and(lines).and(rest).gap(4.0).padding(14.0, 12.0).width(800.0)
}
