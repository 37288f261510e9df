//! Each thing that the editor can be told to do, with its key and its words.

use super::canvas::gesture::Method;
use super::document::fields::Field;
use crate::grid::Direction;
use crate::level::Tile;
use crate::level::transform::Transform;
use crate::ui::{Key, Press};

/// Whatever can be chosen or painted in the editor.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Board,
    Tool(Tool),
    Brush(Tile),
    Field(Field),
    /// The line that a field is being typed in.
    Typing(#[expect(dead_code, reason = "it gives each field its own id")] Field),
    /// A solution or a suggestion in the gallery, and its picture.
    Card(usize),
    Thumbnail(usize),
    BackToDraft,
    Tab(Tab),
}

/// Where there is no room for all the controls at once, a drawer shows one kind at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tab {
    Tiles,
    Tools,
    Rules,
    Solver,
    File,
}

/// What is asked of the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolverTool {
    Store,
    Tighten,
    Next,
    Keep,
    Harder,
    Accept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Test,
    /// Plays the win that does without an intended idea.
    WatchDodge,
    Share,
    Save,
    SaveAs,
    Download,
    /// Closes the suggestions, gesture or selection if there is one, or else the editor.
    Close,
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Use(Method),
    Transform(Transform),
    /// Moves that side of the map out by so many cells.
    Grow(Direction, i32),
    Solver(SolverTool),
}

/// A tool, its key as it is shown, and its name. No letter here is a glyph.
#[rustfmt::skip]
const TOOLS: [(Tool, &str, &str); 31] = [
    (Tool::Test, "F5", "Playtest"),
    (Tool::Test, "Ctrl+P", "Playtest"),
    (Tool::WatchDodge, "J", "Watch the dodge"),
    (Tool::Share, "F6", "Share"),
    (Tool::Save, "Ctrl+S", "Save"),
    (Tool::SaveAs, "Ctrl+Shift+S", "Save as"),
    (Tool::Download, "Ctrl+Shift+E", "Download"),
    (Tool::Undo, "Ctrl+Z", "Undo"),
    (Tool::Redo, "Ctrl+Y", "Redo"),
    (Tool::Redo, "Ctrl+Shift+Z", "Redo"),
    (Tool::SelectAll, "Ctrl+A", "Select all"),
    (Tool::Copy, "Ctrl+C", "Copy"),
    (Tool::Cut, "Ctrl+X", "Cut"),
    (Tool::Paste, "Ctrl+V", "Paste"),
    (Tool::Use(Method::Draw), "D", "Draw"),
    (Tool::Use(Method::Line), "L", "Line"),
    (Tool::Use(Method::Rectangle), "E", "Rectangle"),
    (Tool::Use(Method::Outline), "W", "Outline"),
    (Tool::Use(Method::Fill), "F", "Fill"),
    (Tool::Use(Method::Select), "S", "Select, to move, cut or copy"),
    (Tool::Use(Method::Move), "M", "Move a tile"),
    (Tool::Transform(Transform::MirrorLeftRight), "I", "Mirror the selection or the puzzle"),
    (Tool::Transform(Transform::MirrorUpDown), "V", "Flip the selection or the puzzle"),
    (Tool::Transform(Transform::Clockwise), "Q", "Turn the selection or the puzzle"),
    (Tool::Transform(Transform::Anticlockwise), "Shift+Q", "Turn it back"),
    (Tool::Solver(SolverTool::Store), "K", "Store the solution"),
    (Tool::Solver(SolverTool::Tighten), "T", "Tightest length"),
    (Tool::Solver(SolverTool::Next), "N", "See each"),
    (Tool::Solver(SolverTool::Keep), "U", "Keep this one"),
    (Tool::Solver(SolverTool::Harder), "H", "Make it harder"),
    (Tool::Solver(SolverTool::Accept), "Enter", "Accept"),
];

impl Tool {
    pub fn of(press: &Press) -> Option<Self> {
        if let (Key::Arrow(way), true) = (press.key, press.ctrl) {
            return Some(Self::edge_key(way, press.shift));
        }
        let key = match press.key {
            Key::Function(number) => format!("F{number}"),
            Key::Enter => "Enter".into(),
            _ => ('a'..='z').find(|&letter| press.is_letter(letter))?.to_uppercase().to_string(),
        };
        let ctrl = if press.ctrl { "Ctrl+" } else { "" };
        let shift = if press.shift { "Shift+" } else { "" };
        let named = |name: String| TOOLS.iter().find(|row| row.1 == name).map(|row| row.0);
        named(format!("{ctrl}{shift}{key}")).or(named(format!("{ctrl}{key}")))
    }

    /// An arrow moves the right or bottom side; with Shift, the left or top.
    fn edge_key(way: Direction, shift: bool) -> Self {
        let is_forward = matches!(way, Direction::Right | Direction::Down);
        if is_forward == shift { Self::Grow(way.opposite(), -1) } else { Self::Grow(way, 1) }
    }

    pub fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Grow(..))
    }

    /// Its key and its name.
    pub fn words(self) -> (&'static str, &'static str) {
        let row = TOOLS.iter().find(|row| row.0 == self).map(|row| (row.1, row.2));
        row.unwrap_or(match self {
            Self::Grow(Direction::Left | Direction::Up, _) => {
                ("Ctrl+Shift+arrows", "Grow or trim this side")
            }
            Self::Grow(..) => ("Ctrl+arrows", "Grow or trim this side"),
            _ => ("Esc", "Close"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tool_hides_a_glyph_or_another_tool() {
        for (index, (_, key, _)) in TOOLS.into_iter().enumerate() {
            let glyphs = [key.to_lowercase(), key.into()].map(|key| key.parse().ok());
            assert!(glyphs.into_iter().flatten().all(|glyph| Tile::from_glyph(glyph).is_none()));
            assert_eq!(TOOLS.iter().position(|row| row.1 == key), Some(index));
        }
    }
}
