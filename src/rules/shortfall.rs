//! Describes, for an author, where a play that did not win ended and what was still missing.

use super::{Game, RopeEvent, RopeGame};
use crate::grid::Cell;
use crate::level::moves::{self, Run};
use crate::level::{Board, Puzzle, Tile};

/// The most pieces of each kind that are named, so that the message stays short.
const MOST_NAMED: usize = 3;

pub(crate) fn wire_shortfall(game: &Game) -> String {
    let position = game.position();
    let board = &*position.puzzle().board;
    let twin = game.twin().map(|twin| format!(" and the twin {}", whereabouts(board, twin)));
    let mut facts = vec![format!(
        "it ends with the robot {}{}",
        whereabouts(board, game.robot()),
        twin.unwrap_or_default()
    )];
    facts.extend(pieces("lamp", board.find(Tile::is_lamp), |lamp| position.is_on(lamp), "dark"));
    facts.extend(pieces("pad", board.find(Tile::is_pad), |pad| position.has_crate(pad), "bare"));
    facts.join("; ")
}

/// Replays `runs` from the start, since the final state does not show whether a fuse was touched.
pub(crate) fn rope_shortfall(puzzle: &Puzzle, runs: &[Run]) -> String {
    let (mut game, mut fuse, board) = (RopeGame::start(puzzle), None, &*puzzle.board);
    game.run_with(moves::ticks(runs), |_, event| {
        if let RopeEvent::Zapped(cell) = event {
            fuse.get_or_insert(cell);
        }
    });
    let (place, lap) = (whereabouts(board, Cell::containing(game.body().centre)), game.lap());
    let tick = game.tick_count();
    let mut facts = vec![format!("it ends at tick {tick} on lap {lap}, with the robot {place}")];
    facts.extend(fuse.map(|fuse| format!("the fuse at {} sent it back to the start", at(fuse))));
    let wanted = puzzle.laps.filter(|&wanted| wanted != lap);
    facts.extend(wanted.map(|wanted| format!("the socket works only on lap {wanted}")));
    facts.extend(pieces("lamp", board.find(Tile::is_lamp), |lamp| game.is_on(lamp), "dark"));
    facts.join("; ")
}

fn whereabouts(board: &Board, cell: Cell) -> String {
    let cell = board.extent.fold(cell);
    let distance = |socket: &Cell| socket.x.abs_diff(cell.x) + socket.y.abs_diff(cell.y);
    match board.find(|tile| tile == Tile::Socket).min_by_key(distance) {
        Some(socket) if socket == cell => format!("on the socket at {}", at(cell)),
        Some(socket) => format!("at {}, off the socket at {}", at(cell), at(socket)),
        None => format!("at {}", at(cell)),
    }
}

/// Such as "the lamps at (1, 2) and (3, 4) are dark".
fn pieces(
    noun: &str,
    cells: impl Iterator<Item = Cell>,
    is_done: impl Fn(Cell) -> bool,
    state: &str,
) -> Option<String> {
    let mut undone = cells.filter(|&cell| !is_done(cell));
    let mut named: Vec<_> = undone.by_ref().take(MOST_NAMED).map(at).collect();
    named.extend(Some(undone.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    Some(match named.split_last()? {
        (only, []) => format!("the {noun} at {only} is {state}"),
        (last, others) => format!("the {noun}s at {} and {last} are {state}", others.join(", ")),
    })
}

fn at(cell: Cell) -> String {
    format!("({}, {})", cell.x, cell.y)
}
