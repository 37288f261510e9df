//! The file's keys as rows that can be typed in.

use toml_edit::Value;

use super::draft::Draft;
use crate::level::{FORMAT, FileKey, MAX_SIDE, Mode, Theme, quoted};

const HINT_SEPARATOR: &str = " | ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Key(FileKey),
    Width,
    Height,
}

impl Field {
    pub fn all(mode: Mode) -> impl Iterator<Item = Self> {
        let is_listed = move |key: &FileKey| {
            key.applies_to(mode) && (*key != FileKey::Wrap || mode == Mode::Wire)
        };
        let keys = FileKey::all()
            .filter(is_listed)
            .filter(|key| !matches!(key, FileKey::Map | FileKey::Format | FileKey::Practice));
        keys.chain([FileKey::Format]).map(Self::Key).chain([Self::Width, Self::Height])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Width => "width",
            Self::Height => "height",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Key(FileKey::Hints) => "Your own hints, with | between them.",
            Self::Key(FileKey::Needs) => "The ideas that it must need, such as: post, let-go",
            Self::Key(FileKey::Meta) => "A table for your own use, such as { version = 2 }.",
            Self::Key(key) => key.meaning(),
            Self::Width | Self::Height => {
                "In cells. The + and − round the board grow or trim any side."
            }
        }
    }

    /// What an absent key means.
    pub fn default(self, mode: Mode) -> &'static str {
        match self {
            Self::Key(FileKey::Title) => "file name",
            Self::Key(FileKey::Length) if mode == Mode::Rope => "10,000",
            Self::Key(FileKey::Length) => "endless",
            Self::Key(FileKey::Laps) => "any",
            Self::Key(FileKey::Theme) => Theme::usual(mode).name(),
            Self::Key(key) => key.default().map_or("none", |value| value.trim_matches('"')),
            Self::Width | Self::Height => "none",
        }
    }

    pub fn value(self, draft: &Draft) -> Option<String> {
        match self {
            Self::Width => Some(draft.board.extent.width.to_string()),
            Self::Height => Some(draft.board.extent.height.to_string()),
            Self::Key(key) => match draft.document.get(key)?.as_array() {
                Some(items) => Some(
                    items
                        .iter()
                        .filter_map(Value::as_str)
                        .map(|hint| hint.replace('|', "||"))
                        .collect::<Vec<_>>()
                        .join(if key == FileKey::Needs { ", " } else { HINT_SEPARATOR }),
                ),
                None => draft.document.plain(key),
            },
        }
    }

    /// If this field has only a few values, sets the next one and returns true.
    pub fn toggle(self, draft: &mut Draft) -> bool {
        match self {
            Self::Key(FileKey::Mode) => draft.switch_mode(),
            Self::Key(FileKey::Theme) => draft.edit(|document| {
                let from_this = Theme::all().cycle().skip_while(|&theme| theme != document.theme());
                if let Some(next) = from_this.take(2).last() {
                    document.set(FileKey::Theme, next.name().into());
                }
            }),
            Self::Key(key @ (FileKey::Crossing | FileKey::Wrap | FileKey::Winch)) => {
                draft.edit(|document| {
                    let unusual = key != FileKey::Crossing;
                    if document.is(key, &unusual.to_string()) {
                        document.remove(key)
                    } else {
                        document.set(key, unusual.into())
                    }
                })
            }
            _ => return false,
        }
        true
    }

    /// Empty text removes the key. The error says what to type instead.
    pub fn set(self, draft: &mut Draft, typed: &str) -> Result<(), String> {
        if self.value(draft).unwrap_or_default() == typed {
            return Ok(());
        }
        let (typed, extent) = (typed.trim(), draft.board.extent);
        let side = || {
            typed
                .parse()
                .ok()
                .filter(|side| (1..=MAX_SIDE as i32).contains(side))
                .ok_or(format!("Type a number from 1 to {MAX_SIDE}."))
        };
        match self {
            Self::Width => draft.resize(side()?, extent.height),
            Self::Height => draft.resize(extent.width, side()?),
            Self::Key(key) if typed.is_empty() => draft.edit(|document| document.remove(key)),
            Self::Key(key) => {
                let value = value_of(key, typed).ok_or(format!(
                    "That is not a value for {}. {}",
                    key.name(),
                    self.meaning()
                ))?;
                draft.edit(|document| document.set(key, value));
            }
        }
        Ok(())
    }
}

fn value_of(key: FileKey, typed: &str) -> Option<Value> {
    match key {
        FileKey::Hints => {
            // A doubled bar is a bar; a noncharacter stands in for it while the rest are split on.
            let typed = typed.replace("||", "\u{ffff}");
            let hints = typed.split('|').map(str::trim).filter(|hint| !hint.is_empty());
            let hints: Vec<_> = hints.map(|hint| quoted(&hint.replace('\u{ffff}', "|"))).collect();
            format!("[{}]", hints.join(", ")).parse().ok()
        }
        FileKey::Needs => {
            let names = typed.split([',', ' ']).filter(|name| !name.is_empty());
            Some(Value::Array(names.collect()))
        }
        FileKey::Meta => typed.parse().ok().filter(Value::is_inline_table),
        // The editor could not show a newer one.
        FileKey::Format => {
            typed.parse::<i64>().ok().filter(|&format| format <= FORMAT).map(Value::from)
        }
        FileKey::Length | FileKey::Laps | FileKey::Physics => {
            // The reader takes a decimal comma in quotes, and explains one that is ambiguous.
            let with_comma = || {
                typed.replace(',', ".").parse::<f64>().ok().and_then(|_| quoted(typed).parse().ok())
            };
            typed
                .parse()
                .ok()
                .filter(|value: &Value| value.is_integer() || value.is_float())
                .or_else(with_comma)
        }
        _ => quoted(typed).parse().ok(),
    }
}
