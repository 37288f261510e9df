//! The puzzle reader. It reports every mistake that it can find, not only the first.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use super::problem::{Report, excerpt};
use super::source::locate_in_string;
use super::syntax::parse_toml;
use super::values::{self, Mistake};
use super::{map, sokoban};
use crate::level::moves::MoveSet;
use crate::level::{
    FORMAT, FileKey, MAX_LAPS, MIN_LENGTH, Mode, PHYSICS, Place, Puzzle, PuzzleError,
};
use crate::level::{Idea, Theme, decode, moves};

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        read(&decode(text.as_bytes())?)
    }
}

impl Puzzle {
    pub(crate) fn from_file(path: &Path, bytes: &[u8]) -> Result<Self, PuzzleError> {
        let puzzle = decode(bytes).and_then(|text| read(&text));
        let mut puzzle = puzzle.map_err(|error| error.in_file(path))?;
        if puzzle.title.is_empty() {
            puzzle.title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        Ok(puzzle)
    }
}

struct KeyValue<'a> {
    key_span: Range<usize>,
    value: &'a Spanned<DeValue<'a>>,
}

struct Reader<'a> {
    report: Report<'a>,
    entries: BTreeMap<FileKey, KeyValue<'a>>,
}

fn read(text: &str) -> Result<Puzzle, PuzzleError> {
    if text.trim().is_empty() {
        let help = "write a puzzle in it, such as map = 'C@..X'; if `>` emptied it, restore it \
            from a copy, and next time use `tautline refine FILE -o FILE`";
        return Err(PuzzleError::whole("the file is empty", help));
    }
    read_with(text, |reader| reader.puzzle())
        .map_err(|error| sokoban::refusal(text).unwrap_or(error))
}

/// Reads a `chapter.toml`, which allows only a few of a puzzle's keys.
pub(crate) fn title_and_note(text: &str) -> Result<(String, String), PuzzleError> {
    read_with(text, |reader| {
        let is_foreign = |key: &FileKey| {
            !matches!(key, FileKey::Format | FileKey::Title | FileKey::Note | FileKey::Meta)
        };
        let cause = |key| format!("a chapter has no `{key}`");
        reader.refuse_keys(is_foreign, cause, "give it only a `title` and a `note`");
        reader.check_meta();
        let mut text = |key| reader.get(key, values::text).unwrap_or_default();
        Some((text(FileKey::Title), text(FileKey::Note)))
    })
}

fn read_with<T>(
    text: &str,
    build: impl FnOnce(&mut Reader<'_>) -> Option<T>,
) -> Result<T, PuzzleError> {
    let table = parse_toml(text)?;
    let mut reader = Reader { report: Report::new(text), entries: BTreeMap::new() };
    // A newer format may have keys that this release does not know; they are not mistakes.
    reader.collect(table.iter().filter(|entry| is_format(entry.0.get_ref())));
    reader.get(FileKey::Format, format);
    if reader.report.is_clean() {
        reader.collect(table.iter().filter(|entry| !is_format(entry.0.get_ref())));
        if let Some(built) = build(&mut reader).filter(|_| reader.report.is_clean()) {
            return Ok(built);
        }
    }
    Err(reader.report.into_error())
}

fn is_format(name: &str) -> bool {
    FileKey::from_name(name) == Some(FileKey::Format)
}

type Pair<'a> = (&'a Spanned<std::borrow::Cow<'a, str>>, &'a Spanned<DeValue<'a>>);

impl<'a> Reader<'a> {
    fn collect(&mut self, pairs: impl Iterator<Item = Pair<'a>>) {
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_by_key(|(name, _)| name.span().start);
        for (name, value) in pairs {
            let (key_span, name) = (name.span(), name.get_ref().as_ref());
            match FileKey::from_name(name) {
                Some(key) if self.entries.contains_key(&key) => {
                    let first = excerpt(&self.report.text[self.entries[&key].key_span.clone()]);
                    let cause = format!("`{name}` repeats `{first}` in another spelling");
                    self.report.add(key_span, &cause, "keep only one of them");
                }
                Some(key) => drop(self.entries.insert(key, KeyValue { key_span, value })),
                None => self.report.add_with(|| {
                    let help = match FileKey::nearest(name) {
                        Some(key) => format!("did you mean `{}`?", key.name()),
                        None => "remove it, or move it under [meta] at the end of the file".into(),
                    };
                    (key_span, format!("unknown key `{}`", excerpt(name)), help)
                }),
            }
        }
    }

    fn get<T>(
        &mut self,
        key: FileKey,
        read: impl Fn(&str, &Value) -> Result<T, Mistake>,
    ) -> Option<T> {
        let value = self.entries.get(&key)?.value;
        let result = values::plain(value).and_then(|plain| read(key.name(), &plain));
        result.map_err(|(cause, help)| self.report.add(value.span(), &cause, &help)).ok()
    }

    fn place(&self, key: FileKey) -> Place {
        let entry = self.entries.get(&key);
        entry.map_or(Place::START, |entry| Place::of(self.report.text, entry.key_span.start))
    }

    fn puzzle(&mut self) -> Option<Puzzle> {
        let named_mode = self.get(FileKey::Mode, mode);
        // If the mode is unreadable, skip the checks that depend on it.
        let mode_is_known = named_mode.is_some() || !self.entries.contains_key(&FileKey::Mode);
        let mode = named_mode.unwrap_or(Mode::Wire);
        let solution = self.get(FileKey::Solution, values::text);
        if mode_is_known {
            self.refuse_other_modes_keys(mode);
        }
        self.check_meta();
        let wrap = self.get(FileKey::Wrap, |key, value| wrap(mode, key, value));
        let title = self.get(FileKey::Title, values::text).unwrap_or_default();
        let author = self.get(FileKey::Author, values::text).unwrap_or_default();
        let note = self.get(FileKey::Note, values::text).unwrap_or_default();
        let hints = self.get(FileKey::Hints, values::texts).unwrap_or_default();
        let theme = self.get(FileKey::Theme, theme).unwrap_or(Theme::usual(mode));
        let length = self.get(FileKey::Length, length);
        let crossing = self.get(FileKey::Crossing, values::boolean).unwrap_or(true);
        let winch = self.get(FileKey::Winch, values::boolean);
        let laps = self.get(FileKey::Laps, laps);
        let physics = self.get(FileKey::Physics, physics).unwrap_or(1);
        let needs = self.get(FileKey::Needs, needs).unwrap_or_default();
        let practice = self.practice().map(Arc::new);
        let layout = self.layout(mode, wrap.unwrap_or(mode == Mode::Rope));
        // If the map or `winch` is unreadable, allow the moves that it might have allowed.
        let move_set = MoveSet {
            hand_over: layout.as_ref().is_none_or(|layout| layout.source.is_twin()),
            tug: winch.unwrap_or(self.entries.contains_key(&FileKey::Winch)),
        };
        let solution =
            solution.filter(|moves| mode_is_known && self.check_solution(mode, move_set, moves));
        let layout = layout?;
        Some(Puzzle {
            title,
            author,
            note,
            hints,
            practice,
            needs,
            theme,
            mode,
            length,
            crossing,
            winch: move_set.tug,
            laps,
            physics,
            solution,
            board: Arc::new(layout.board),
            start: layout.start,
            source: layout.source,
            map_place: self.place(FileKey::Map),
            solution_place: self.place(FileKey::Solution),
            needs_place: self.place(FileKey::Needs),
        })
    }

    /// Reads the `[practice]` table, which holds the keys of a small wire puzzle.
    fn practice(&mut self) -> Option<Puzzle> {
        let KeyValue { key_span, value } = self.entries.remove(&FileKey::Practice)?;
        let help = "start it with a line [practice] below the other keys, and give it a `map`";
        let has_map = |table: &&DeTable<'_>| {
            table.keys().any(|key| key.get_ref().eq_ignore_ascii_case("map"))
        };
        let Some(table) = value.get_ref().as_table().filter(has_map) else {
            self.report.add(key_span, "`practice` must be a table that holds a puzzle", help);
            return None;
        };
        let outer = std::mem::take(&mut self.entries);
        self.collect(table.iter());
        let is_foreign = |key: &FileKey| {
            matches!(key, FileKey::Format | FileKey::Mode | FileKey::Theme | FileKey::Practice)
        };
        let cause = |key| format!("a practice board has no `{key}`");
        self.refuse_keys(is_foreign, cause, "remove it, or move it above [practice]");
        let practice = self.puzzle();
        self.entries = outer;
        practice
    }

    fn layout(&mut self, mode: Mode, wrap: bool) -> Option<map::ParsedMap> {
        let Some(entry) = self.entries.get(&FileKey::Map) else {
            let help = "add one above any [table], such as map = 'C@..X'";
            self.report.add(0..0, "there is no `map`", help);
            return None;
        };
        map::read(&mut self.report, entry.key_span.clone(), entry.value, mode, wrap)
    }

    /// Checks only that `meta` is a table. Its contents belong to the author.
    fn check_meta(&mut self) {
        if let Some(KeyValue { value, .. }) = self.entries.get(&FileKey::Meta)
            && !value.get_ref().is_table()
        {
            let help = "start it with a line [meta] at the end of the file";
            self.report.add(value.span(), "`meta` must be a table", help);
        }
    }

    fn refuse_other_modes_keys(&mut self, mode: Mode) {
        let (this, other) = if mode == Mode::Wire { ("wire", "rope") } else { ("rope", "wire") };
        let cause = |key| format!("`{key}` does not apply to {this} mode");
        let help = format!("remove it, or set mode = \"{other}\"");
        self.refuse_keys(|key| !key.applies_to(mode), cause, &help);
    }

    /// Reports and removes each key that `is_foreign`. `cause` gets the key's name.
    fn refuse_keys(
        &mut self,
        is_foreign: impl Fn(&FileKey) -> bool,
        cause: impl Fn(&'static str) -> String,
        help: &str,
    ) {
        for (key, entry) in self.entries.extract_if(.., |key, _| is_foreign(key)) {
            self.report.add(entry.key_span, &cause(key.name()), help);
        }
    }

    /// Checks the solution's syntax, and returns whether there is one. An empty string counts as
    /// none.
    fn check_solution(&mut self, mode: Mode, move_set: MoveSet, text: &str) -> bool {
        let count = moves::count(mode, move_set, text).map_err(|error| {
            let start = self.entries[&FileKey::Solution].value.span().start;
            let span = locate_in_string(self.report.text, start, error.position);
            self.report.add(span, &format!("in `solution`, {}", error.cause), error.help);
        });
        count.is_ok_and(|count| count > 0)
    }
}

fn format(key: &str, value: &Value) -> Result<i64, Mistake> {
    version(key, value, FORMAT)
}

fn physics(key: &str, value: &Value) -> Result<u32, Mistake> {
    version(key, value, PHYSICS.into()).map(|number| number as u32)
}

fn version(key: &str, value: &Value, newest: i64) -> Result<i64, Mistake> {
    match values::whole(key, value)? {
        number if number > newest => Err((
            format!("{key} {number} is newer than this Tautline, which knows {key} {newest}"),
            "upgrade Tautline to open this puzzle".into(),
        )),
        number @ 1.. => Ok(number),
        number => Err((format!("there is no {key} {number}"), format!("write {key} = {newest}"))),
    }
}

fn mode(key: &str, value: &Value) -> Result<Mode, Mistake> {
    let name = values::text(key, value)?;
    match name.trim().to_ascii_lowercase().as_str() {
        "wire" => Ok(Mode::Wire),
        "rope" => Ok(Mode::Rope),
        _ => Err((format!("unknown mode `{}`", excerpt(&name)), "use \"wire\" or \"rope\"".into())),
    }
}

fn theme(key: &str, value: &Value) -> Result<Theme, Mistake> {
    let name = values::text(key, value)?;
    Theme::from_name(&name).ok_or_else(|| {
        let names = Theme::all().map(Theme::name).join(", ");
        (format!("unknown theme `{}`", excerpt(&name)), format!("use one of {names}"))
    })
}

fn needs(key: &str, value: &Value) -> Result<Vec<Idea>, Mistake> {
    let idea = |name: &String| {
        Idea::from_name(name).ok_or_else(|| {
            let names = Idea::all().join(", ");
            (format!("unknown idea `{}`", excerpt(name)), format!("use any of {names}"))
        })
    };
    let ideas: Vec<_> = values::texts(key, value)?.iter().map(idea).try_collect()?;
    Ok(ideas.into_iter().sorted().dedup().collect())
}

fn wrap(mode: Mode, key: &str, value: &Value) -> Result<bool, Mistake> {
    match values::boolean(key, value)? {
        false if mode == Mode::Rope => {
            Err(("rope mode always wraps".into(), "remove `wrap`".into()))
        }
        wrap => Ok(wrap),
    }
}

fn length(key: &str, value: &Value) -> Result<f64, Mistake> {
    match values::number(key, value)? {
        length if !length.is_finite() => Err((
            "`length` is not a finite number".into(),
            "leave it out for an endless wire".into(),
        )),
        length if length < MIN_LENGTH => Err((
            "`length` is too short to reach the robot on its start".into(),
            format!("make it at least {MIN_LENGTH}"),
        )),
        length => Ok(length),
    }
}

fn laps(key: &str, value: &Value) -> Result<i32, Mistake> {
    match values::whole(key, value)? {
        laps if (-MAX_LAPS..=MAX_LAPS).contains(&laps) => Ok(laps as i32),
        _ => Err(("no rope reaches that lap".into(), "use a million laps or fewer".into())),
    }
}
