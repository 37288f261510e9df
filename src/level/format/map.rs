//! Reading the map: its shape, its glyphs, and the pieces that must go together.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::problem::Report;
use super::sokoban;
use super::source::locate_in_string;
use crate::grid::{Cell, Extent};
use crate::level::{Board, Colour, Dye, MAX_SIDE, Mode, Tile, WireSource};

const MIN_WRAP_WIDTH: usize = 3;

pub(crate) struct ParsedMap {
    pub board: Board,
    pub start: Cell,
    pub source: WireSource,
}

/// A row without its indent, and where it stands in the file.
struct MapRow<'a> {
    glyphs: &'a str,
    /// The byte offset of the row's TOML string in the file, and the index of the row's first
    /// character in that string.
    string_start: usize,
    first_char: usize,
}

struct MapReader<'r, 'a> {
    report: &'r mut Report<'a>,
    key_span: Range<usize>,
    rows: Vec<MapRow<'a>>,
}

pub(crate) fn read<'a>(
    report: &mut Report<'a>,
    key_span: Range<usize>,
    value: &'a Spanned<DeValue<'a>>,
    mode: Mode,
    wrap: bool,
) -> Option<ParsedMap> {
    let mut reader = MapReader { report, key_span, rows: Vec::new() };
    reader.split_rows(value)?;
    if sokoban::is_level(&Vec::from_iter(reader.rows.iter().map(|row| row.glyphs))) {
        reader.fault(sokoban::CAUSE, sokoban::HELP);
        return None;
    }
    let board = reader.board(mode, wrap)?;
    let ends = reader.ends(&board);
    if mode == Mode::Wire {
        reader.check_numbers(&board);
        reader.check_gates(&board);
        reader.check_pads(&board);
        reader.check_dyes(&board);
        reader.check_sockets(&board);
    }
    ends.map(|(start, source)| ParsedMap { board, start, source })
}

impl<'a> MapReader<'_, 'a> {
    fn fault_at(&mut self, cell: Cell, describe: impl FnOnce() -> (String, String)) {
        let (row, text) = (&self.rows[cell.y as usize], self.report.text);
        self.report.add_with(|| {
            let span = locate_in_string(text, row.string_start, row.first_char + cell.x as usize);
            let (cause, help) = describe();
            (span, cause, help)
        });
    }

    fn fault(&mut self, cause: &str, help: &str) {
        self.report.add(self.key_span.clone(), cause, help);
    }

    fn split_rows(&mut self, value: &'a Spanned<DeValue<'a>>) -> Option<()> {
        let strings = value.get_ref().as_array().map_or(std::slice::from_ref(value), |all| all);
        let mut blanks_after = 0;
        for string in strings {
            let Some(text) = string.get_ref().as_str() else {
                let help = "put the rows between ''' lines, or each in quotes in an array";
                self.report.add(string.span(), "the map's rows must be text", help);
                return None;
            };
            let mut line_start = 0;
            for line in text.split('\n') {
                let glyphs = line.trim();
                let indent = line.chars().take_while(|c| c.is_whitespace()).count();
                let first_char = line_start + if glyphs.is_empty() { 0 } else { indent };
                line_start += line.chars().count() + 1;
                blanks_after = if glyphs.is_empty() { blanks_after + 1 } else { 0 };
                // One blank row is enough to report a gap, however many there are.
                if !glyphs.is_empty() || blanks_after == 1 && !self.rows.is_empty() {
                    self.rows.push(MapRow {
                        glyphs,
                        string_start: string.span().start,
                        first_char,
                    });
                }
                if self.rows.len() > MAX_SIDE && !glyphs.is_empty() {
                    self.fault("the map is over the limit of 1024 rows", "make it smaller");
                    return None;
                }
            }
        }
        self.rows.pop_if(|row| row.glyphs.is_empty());
        if self.rows.is_empty() {
            self.fault("the map is empty", "draw at least a charger and a start: C@");
            return None;
        }
        Some(())
    }

    /// Builds the board. It continues past mistakes, so that later checks can still run.
    fn board(&mut self, mode: Mode, wrap: bool) -> Option<Board> {
        let widths: Vec<_> = self.rows.iter().map(|row| row.glyphs.chars().count()).collect();
        if let Some(y) = widths.iter().position(|&width| width > MAX_SIDE) {
            let cause = "the map is over the limit of 1024 columns";
            self.fault_at(Cell::new(0, y as i32), || (cause.into(), "make it smaller".into()));
            return None;
        }
        // The commonest width is the intended one; on a tie, the first row's.
        // A stray space is reported on its own, so its row fits with or without it.
        let count_tiles = |row: &MapRow| row.glyphs.chars().filter(|c| !c.is_whitespace()).count();
        let tiles: Vec<_> = self.rows.iter().map(count_tiles).collect();
        let fits = |y: usize, width: usize| widths[y] == width || tiles[y] == width;
        // A glyph that a word processor put in may stand for several, so its row's width is unknown.
        let is_sure: Vec<_> =
            self.rows.iter().map(|row| !row.glyphs.contains(is_autocorrected)).collect();
        let votes =
            |&width: &usize| (0..widths.len()).filter(|&y| is_sure[y] && fits(y, width)).count();
        let usual = widths.iter().rev().copied().filter(|&width| width > 0).max_by_key(votes)?;
        if wrap && usual < MIN_WRAP_WIDTH {
            self.fault("a map that wraps must be at least 3 cells wide", "add a column");
        }
        let width = widths.iter().copied().max()? as i32;
        let extent = Extent { width, height: widths.len() as i32, wrap };
        let mut board = Board::from_fn(extent, |_| Tile::Floor);
        for (y, &width) in widths.iter().enumerate() {
            let glyphs = self.rows[y].glyphs;
            for (x, glyph) in glyphs.chars().enumerate() {
                let cell = Cell::new(x as i32, y as i32);
                match Tile::from_glyph(glyph).filter(|tile| tile.exists_in(mode)) {
                    Some(tile) => board.set(cell, tile),
                    None => self.fault_at(cell, || bad_glyph(glyph, mode)),
                }
            }
            if is_sure[y] && !fits(y, usual) {
                let cell = Cell::new(width.saturating_sub(1).min(usual) as i32, y as i32);
                self.fault_at(cell, || ragged(width, usual));
            }
        }
        Some(board)
    }

    /// Finds the one cell with `tile`, and reports a missing or second one. `source` is the charger
    /// or the twin, which the advice names.
    fn exactly_one(&mut self, board: &Board, tile: Tile, source: Tile) -> Option<Cell> {
        let (name, glyph) = (tile.name(), tile.glyph());
        let mut found = board.find(|other| other == tile);
        let first = found.next();
        if first.is_none() {
            let source = format!("the {} `{}`", source.name(), source.glyph());
            let help = format!("add one `{glyph}`; {source} and the start `@` share an edge");
            self.fault(&format!("the map has no {name}"), &help);
        }
        let mut alone = true;
        for cell in found {
            alone = false;
            self.fault_at(cell, || {
                (format!("a second {name}"), format!("keep only one `{glyph}`"))
            });
        }
        first.filter(|_| alone)
    }

    /// Finds the wire's two ends: the robot's start, and the charger or twin beside it.
    fn ends(&mut self, board: &Board) -> Option<(Cell, WireSource)> {
        let kind = match (board.first(Tile::Charger), board.first(Tile::Twin)) {
            (None, Some(_)) => Tile::Twin,
            (_, None) => Tile::Charger,
            (Some(_), Some(twin)) => {
                let cause = "the map has both a charger and a twin";
                let help = "a twin takes the charger's place, so keep only `C` or `&`";
                self.fault_at(twin, || (cause.into(), help.into()));
                self.exactly_one(board, Tile::Start, Tile::Twin);
                return None;
            }
        };
        let (source, start) =
            (self.exactly_one(board, kind, kind), self.exactly_one(board, Tile::Start, kind));
        let (source, start) = (source?, start?);
        let beside = board.source_beside(start);
        if beside.is_none() {
            let cause = format!("the {} is away from the start", kind.name());
            let help =
                format!("put `{}` directly left of, right of, above or below `@`", kind.glyph());
            self.fault_at(source, || (cause, help));
        }
        Some((start, beside?))
    }

    fn check_numbers(&mut self, board: &Board) {
        let mut expected = 1;
        for number in 1..=9 {
            let mut lamps = board.find(|tile| tile == Tile::Numbered(number));
            let Some(first) = lamps.next() else { continue };
            let help = "number the lamps from 1 with no gap or repeat";
            if number != expected {
                let cause = format!("there is a lamp {number} but no lamp {}", number - 1);
                self.fault_at(first, || (cause, help.into()));
            }
            for cell in lamps {
                self.fault_at(cell, || (format!("a second lamp {number}"), help.into()));
            }
            expected = number + 1;
        }
    }

    fn check_gates(&mut self, board: &Board) {
        for colour in Colour::ALL {
            if let (Some(gate), None) =
                (board.first(Tile::Gate(colour)), board.first(Tile::Switch(colour)))
            {
                let help = format!("add a switch `{}`, or remove the gate", colour.letter());
                self.fault_at(gate, || ("this gate has no switch".into(), help));
            }
        }
    }

    fn check_dyes(&mut self, board: &Board) {
        for dye in Dye::ALL {
            if let (Some(lamp), None) =
                (board.first(Tile::ColourLamp(dye)), board.first(Tile::Dye(dye)))
            {
                let help = format!("add a dye `{}`, or remove the lamp", Tile::Dye(dye).glyph());
                self.fault_at(lamp, || ("this colour lamp has no dye".into(), help));
            }
        }
    }

    fn check_sockets(&mut self, board: &Board) {
        let has_twin = board.first(Tile::Twin).is_some();
        let sockets: Vec<_> = board.find(|tile| tile == Tile::Socket).take(2).collect();
        if let (true, &[socket]) = (has_twin, &sockets[..]) {
            let help = "add a second `X`: each twin finishes on a socket of its own";
            self.fault_at(socket, || ("one socket for two robots".into(), help.into()));
        }
    }

    fn check_pads(&mut self, board: &Board) {
        let crates = board.find(|tile| tile == Tile::Crate).count();
        if let Some(pad) = board.find(|tile| tile == Tile::Pad).nth(crates) {
            let help = "add a crate `$`, or remove a pad `_`";
            self.fault_at(pad, || ("there are fewer crates than pads".into(), help.into()));
        }
    }
}

/// Whether autocorrect may have made `glyph`: a dash from hyphens, a sign from `(c)` or `(r)`, or
/// an emoji from `:)`.
fn is_autocorrected(glyph: char) -> bool {
    matches!(glyph, '‐'..='―' | '−' | '©' | '®' | '☹' | '☺' | '😀'..='🙄')
}

fn bad_glyph(glyph: char, mode: Mode) -> (String, String) {
    if glyph.is_whitespace() {
        return ("a space inside a row".into(), "remove it, or write `.` for floor".into());
    }
    let known = Tile::all().filter(|tile| tile.exists_in(mode)).flat_map(|t| [' ', t.glyph()]);
    let help = match glyph {
        '0' => "a pillar is the letter `O`, and lamps are numbered from 1".to_owned(),
        _ if is_autocorrected(glyph) => {
            "autocorrect put this in place of what was typed, such as `--` or `:)`; retype it"
                .into()
        }
        _ => format!("use one of{}", known.collect::<String>()),
    };
    match Tile::from_glyph(glyph) {
        Some(tile) => (format!("rope mode has no {} `{glyph}`", tile.name()), help),
        None if glyph.is_ascii_graphic() => (format!("unknown glyph `{glyph}`"), help),
        None => (format!("unknown glyph `{glyph}` (U+{:04X})", glyph as u32), help),
    }
}

fn ragged(width: usize, usual: usize) -> (String, String) {
    if width == 0 {
        return ("a blank line inside the map".into(), "remove it".into());
    }
    let help = "make the rows equal; `-` fills a cell that is not drawn";
    (format!("this row is {width} wide, but the map is {usual} wide"), help.into())
}
