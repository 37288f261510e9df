//! A puzzle file that is being edited. Each edit changes only its own part of the text, so the
//! author's comments, key order and spacing survive.

mod array;

use toml_edit::{DocumentMut, Item, Value};

use self::array::{array_like, text};
use super::syntax::check_token_limit;
use crate::grid::{Cell, Extent};
use crate::level::{Board, FORMAT, FileKey, MAX_SIDE, Mode, Theme, Tile};

#[derive(Clone)]
pub(crate) struct Document(DocumentMut);

impl Document {
    /// `None` unless it is TOML within the reader's limits, in a known format, with a map of known
    /// glyphs. Short rows are filled with floor.
    pub fn parse(text: &str) -> Option<Self> {
        check_token_limit(text).ok()?;
        let document = Self(text.parse().ok()?);
        let format =
            document.plain(FileKey::Format).and_then(|format| format.trim().parse::<f64>().ok());
        if format.is_some_and(|format| format > FORMAT as f64) {
            return None;
        }
        let rows = document.rows();
        let is_drawable = |row: &String| {
            row.len() <= MAX_SIDE && row.chars().all(|glyph| Tile::from_glyph(glyph).is_some())
        };
        ((1..=MAX_SIDE).contains(&rows.len()) && rows.iter().all(is_drawable)).then_some(document)
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// The key as the author spelt it.
    fn spelling(&self, key: FileKey) -> Option<String> {
        self.0
            .iter()
            .map(|(name, _)| name)
            .find(|name| FileKey::from_name(name) == Some(key))
            .map(str::to_owned)
    }

    pub fn get(&self, key: FileKey) -> Option<&Item> {
        self.0.get(&self.spelling(key)?)
    }

    /// A string's contents, or any other value as it is written.
    pub fn plain(&self, key: FileKey) -> Option<String> {
        let mut value = self.get(key)?.clone().into_value().ok()?;
        value.decor_mut().clear();
        Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    }

    pub fn is(&self, key: FileKey, word: &str) -> bool {
        self.plain(key).is_some_and(|value| value.trim().eq_ignore_ascii_case(word))
    }

    pub fn theme(&self) -> Theme {
        let named = self.plain(FileKey::Theme).and_then(|name| Theme::from_name(&name));
        named.unwrap_or(Theme::usual(self.mode()))
    }

    pub fn mode(&self) -> Mode {
        if self.is(FileKey::Mode, "rope") { Mode::Rope } else { Mode::Wire }
    }

    pub fn set(&mut self, key: FileKey, mut value: Value) {
        if let Some(old) = self.spelling(key).and_then(|name| self.0.get_mut(&name)) {
            match (old, value.as_inline_table()) {
                (Item::Table(table), Some(new)) => {
                    table.retain(|name, _| new.contains_key(name));
                    for (name, value) in new {
                        replace(
                            table.entry(name).or_insert(Item::None),
                            value.clone().decorated(" ", ""),
                        );
                    }
                }
                (Item::Value(Value::Array(old)), _) if let Some(new) = value.as_array() => {
                    *old = array_like(old, new);
                }
                (old, _) if key == FileKey::Solution && old.as_value().is_some_and(is_literal) => {
                    replace(old, value.as_str().and_then(literal).unwrap_or(value))
                }
                (old, _) => replace(old, value),
            }
            return;
        }
        // A new key goes just above the map, which reads best last; but never above the file's own
        // opening comment, which may be a `#:schema` line.
        value.decor_mut().clear();
        let order: Vec<_> = self.0.iter().map(|(name, _)| name.to_owned()).collect();
        let map = order
            .iter()
            .position(|name| FileKey::from_name(name) == Some(FileKey::Map))
            .unwrap_or(0);
        let opening =
            order.first().and_then(|name| self.0.key(name)?.leaf_decor().prefix()?.as_str());
        let place =
            if map == 0 && opening.is_some_and(|text| text.contains('#')) { 1 } else { map };
        let rank = |name: &str| {
            order.iter().position(|old| old == name).map_or(2 * place, |index| 2 * index + 1)
        };
        self.0.insert(key.name(), value.into());
        self.0.sort_values_by(|a, _, b, _| rank(a).cmp(&rank(b)));
    }

    /// Removes `key`, but keeps the comments above and beside it.
    pub fn remove(&mut self, key: FileKey) {
        let Some(name) = self.spelling(key) else { return };
        let following = self.0.iter().skip_while(|(other, _)| *other != name).skip(1);
        let next =
            following.filter(|(_, item)| item.is_value()).map(|(name, _)| name.to_owned()).next();
        let Some((key, item)) = self.0.remove_entry(&name) else { return };
        let beside = text(item.as_value().and_then(|value| value.decor().suffix()));
        let mut kept = text(key.leaf_decor().prefix()).trim_end_matches([' ', '\t']).to_owned();
        if beside.contains('#') {
            kept += &format!("{}\n", beside.trim());
        }
        match next.as_deref().and_then(|name| self.0.key_mut(name)) {
            Some(mut next) => {
                let prefix = kept + text(next.leaf_decor().prefix());
                next.leaf_decor_mut().set_prefix(prefix);
            }
            None => {
                let trailing = kept + text(Some(self.0.trailing()));
                self.0.set_trailing(trailing);
            }
        }
    }

    fn rows(&self) -> Vec<String> {
        let Some(map) = self.get(FileKey::Map) else { return Vec::new() };
        let strings =
            map.as_array().into_iter().flatten().filter_map(Value::as_str).chain(map.as_str());
        strings
            .flat_map(str::lines)
            .map(|row| row.trim().to_owned())
            .filter(|row| !row.is_empty())
            .collect()
    }

    pub fn board(&self) -> Board {
        let rows = self.rows();
        let width = rows.iter().map(String::len).max().unwrap_or(1) as i32;
        // The editor shows a single lap, so the board does not wrap here.
        let extent = Extent { width, height: rows.len() as i32, wrap: false };
        let glyph = |cell: Cell| rows[cell.y as usize].as_bytes().get(cell.x as usize).copied();
        Board::from_fn(extent, |cell| {
            glyph(cell).and_then(|glyph| Tile::from_glyph(glyph.into())).unwrap_or(Tile::Floor)
        })
    }

    /// Keeps the map's form: an array with its comments, or a string with its indent.
    pub fn set_board(&mut self, board: &Board) {
        let old = self.get(FileKey::Map);
        if let Some(old) = old.and_then(Item::as_array) {
            let are_literal = old.iter().any(is_literal);
            let quoted = |row: String| literal(&row).filter(|_| are_literal).unwrap_or(row.into());
            let rows = board.rows().map(quoted);
            return self.set(FileKey::Map, Value::Array(rows.collect()));
        }
        let old = old.and_then(Item::as_str).unwrap_or_default();
        let indent =
            |line: &str| line.chars().take_while(|c| matches!(c, ' ' | '\t')).collect::<String>();
        let row_indent =
            old.lines().find(|line| !line.trim().is_empty()).map(indent).unwrap_or_default();
        let last_indent = old
            .rsplit('\n')
            .next()
            .filter(|line| line.trim().is_empty())
            .map(indent)
            .unwrap_or_default();
        let rows: String = board.rows().map(|row| format!("{row_indent}{row}\n")).collect();
        if let Ok(value) = format!("'''\n{rows}{last_indent}'''").parse() {
            self.set(FileKey::Map, value);
        }
    }
}

fn replace(old: &mut Item, mut value: Value) {
    if let Some(old) = old.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *old = value.into();
}

fn is_literal(value: &Value) -> bool {
    value.clone().decorated("", "").to_string().starts_with('\'')
}

/// `text` as a TOML literal string in single quotes, or `None` if it would need escapes.
fn literal(text: &str) -> Option<Value> {
    format!("'{text}'").parse().ok().filter(|value: &Value| value.as_str() == Some(text))
}
