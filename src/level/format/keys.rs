//! The keys of a puzzle file: one list for the reader, the editor and the schema.

use crate::level::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileKey {
    Format,
    Title,
    Author,
    Note,
    Hints,
    Theme,
    Mode,
    Length,
    Crossing,
    Wrap,
    Winch,
    Laps,
    Physics,
    Needs,
    Solution,
    Map,
    Practice,
    Meta,
}

/// Each key with its name and its meaning, in the enum's order.
const KEYS: [(FileKey, &str, &str); 18] = [
    (FileKey::Format, "format", "The version of the file format."),
    (FileKey::Title, "title", "Shown to the player. The default is the file's name."),
    (FileKey::Author, "author", "Shown to the player."),
    (FileKey::Note, "note", "A line shown to the player under the title."),
    (FileKey::Hints, "hints", "Your own hints, shown one at a time before the solver's."),
    (FileKey::Theme, "theme", "The room that it is set in, which gives its look and music."),
    (FileKey::Mode, "mode", "A taut wire on a grid, or a slack rope in a platformer that wraps."),
    (FileKey::Length, "length", "In cells. The default is an endless wire, or a rope of 10,000."),
    (FileKey::Crossing, "crossing", "Wire mode: whether the robot may step over its wire."),
    (FileKey::Wrap, "wrap", "Joins the left and right edges."),
    (
        FileKey::Winch,
        "winch",
        "Wire mode: lets the robot haul crates with its wire, by the move T.",
    ),
    (FileKey::Laps, "laps", "Rope mode: the lap on which the socket works; negative is leftward."),
    (
        FileKey::Physics,
        "physics",
        "Rope mode: has no effect on play. Changing it loses players' wins.",
    ),
    (FileKey::Needs, "needs", "Wire mode: the ideas that it must be impossible to win without."),
    (
        FileKey::Solution,
        "solution",
        "Moves that win, with / between twins' turns. Their number is par.",
    ),
    (FileKey::Map, "map", "Rows of equal width: one multi-line string, or an array of strings."),
    (FileKey::Practice, "practice", "Wire mode: a small puzzle that is offered as the first hint."),
    (FileKey::Meta, "meta", "A table for your own use; kept and ignored."),
];

impl FileKey {
    pub fn all() -> impl Iterator<Item = Self> {
        KEYS.iter().map(|entry| entry.0)
    }

    /// Keys may be written in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// The keys that lines of `text` seem to set, whether or not it is valid TOML.
    pub fn set_in(text: &str) -> impl Iterator<Item = Self> {
        text.split(['\n', '\r']).filter_map(|line| {
            let (name, _) = line.split_once('=')?;
            Self::from_name(name.trim_matches(|c: char| !c.is_alphanumeric() && c != '#'))
        })
    }

    pub fn name(self) -> &'static str {
        KEYS[self as usize].1
    }

    pub fn meaning(self) -> &'static str {
        KEYS[self as usize].2
    }

    /// The key's default value as TOML, or `None` if the default cannot be written.
    pub fn default(self) -> Option<&'static str> {
        match self {
            Self::Format | Self::Physics => Some("1"),
            Self::Mode => Some("\"wire\""),
            Self::Crossing => Some("true"),
            Self::Wrap | Self::Winch => Some("false"),
            _ => None,
        }
    }

    pub fn applies_to(self, mode: Mode) -> bool {
        match self {
            Self::Crossing | Self::Winch | Self::Needs | Self::Practice => mode == Mode::Wire,
            Self::Laps | Self::Physics => mode == Mode::Rope,
            _ => true,
        }
    }

    /// The key that a misspelt `name` was most likely meant to be.
    pub fn nearest(name: &str) -> Option<Self> {
        let name: String = name.chars().take(32).flat_map(char::to_lowercase).collect();
        let likeness = |key: &Self| strsim::jaro_winkler(&name, key.name());
        Self::all()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .filter(|key| likeness(key) > 0.75)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Puzzle;

    #[test]
    fn writing_a_default_changes_nothing() {
        for (key, value) in FileKey::all().filter_map(|key| Some((key, key.default()?))) {
            let mode = if key.applies_to(Mode::Wire) { "" } else { "mode = 'rope'" };
            let read =
                |line: &str| format!("{mode}\n{line}\nmap = 'C@X'").parse::<Puzzle>().unwrap();
            assert_eq!(read(&format!("{} = {value}", key.name())).to_toml(), read("").to_toml());
        }
    }
}
