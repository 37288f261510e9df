//! What a screen is, and how one leads to another. Screens name each other only by [`Route`].

use std::fmt::Debug;
use std::path::PathBuf;

use super::app_state::AppState;
use crate::campaign::{Import, LevelId};
use crate::level::Puzzle;
use crate::save::{Generated, Series, TrackedFile};
use crate::scene::Rect;
use crate::sound::Music;
use crate::ui::{Command, Frame, Input, Node};

/// How a screen looks, and what its controls do. The `ui` layer places and paints them.
pub(super) trait Tree: Screen {
    /// Whatever can be chosen or painted on the screen. Its `Debug` text is the node's id.
    type Item: Debug + Clone;

    fn view(&self, app: &AppState) -> Node<Self::Item>;

    fn choose(&mut self, _item: Self::Item, _app: &mut AppState) -> Transition {
        Transition::Stay
    }

    /// The focus or the pointer has come to another control, which has this hint.
    fn point(&mut self, _item: Option<&Self::Item>, _hint: &str) {}

    fn slide(&mut self, _item: Self::Item, _value: u32, _app: &mut AppState) {}

    /// The open field now holds `text`.
    fn typed(&mut self, _text: String) {}

    /// Says where the screen's board is, in units, before each input and each frame.
    fn place_board(&mut self, _port: Rect, _app: &AppState) {}

    fn paint(&self, _item: &Self::Item, _frame: &mut Frame, _app: &AppState) {}
}

/// A screen's life on the stack.
pub(super) trait Screen {
    /// For the window's title.
    fn name(&self) -> String;

    /// Input that no control has taken.
    fn input(&mut self, input: &Input, _app: &mut AppState) -> Transition {
        if input.is(Command::Back) { Transition::BACK } else { Transition::Stay }
    }

    /// Whether `input` should come to [`Self::input`] even if a control would take it.
    fn captures(&self, _input: &Input) -> bool {
        false
    }

    /// Called for every visible screen. Only the top one's transition is followed.
    fn update(&mut self, _seconds: f32, _on_top: bool, _app: &mut AppState) -> Transition {
        Transition::Stay
    }

    /// The screen above has closed.
    fn resume(&mut self, _reply: Reply, _app: &mut AppState) -> Transition {
        Transition::Stay
    }

    /// Saves the screen's state. Called when the screen closes, and when the program may end.
    fn leave(&mut self, _app: &mut AppState) {}

    /// A question that must be answered before the program may end.
    fn before_quit(&mut self) -> Option<Question> {
        None
    }

    /// The program is ending with no chance to ask: keep what would be lost.
    fn rescue(&mut self) {}

    /// Whether it has its own use for what is pasted. Elsewhere, that is a puzzle to play.
    fn takes_text(&self) -> bool {
        false
    }

    /// Whether its view has a place for notices. If not, they go in a strip under it.
    fn shows_notices(&self) -> bool {
        false
    }

    fn is_overlay(&self) -> bool {
        false
    }

    /// With `None`, the music of the screens beneath goes on, or the house's if they have none.
    fn music(&self, _app: &AppState) -> Option<Music> {
        None
    }

    /// Whether it shows pulses or ripples.
    fn is_lively(&self) -> bool {
        false
    }
}

pub(crate) enum Transition {
    Stay,
    Open(Route),
    Swap(Route),
    Close(Reply),
    /// Back to the topmost open house or level select. If neither is open, level select takes this
    /// screen's place.
    ToLevels,
    /// Back to the house, where the robot walks to this level and opens it.
    ToHouse(Option<LevelId>),
    /// Closes all screens but the first, or only those above the editor if that is open.
    Home,
    /// Stores imported puzzles and opens them, or merges imported progress.
    Receive(Import),
    Quit,
}

impl Transition {
    pub const BACK: Self = Self::Close(Reply::Nothing);
}

/// A screen to open.
pub(crate) enum Route {
    Title,
    /// The robot walks to this level and opens it.
    House(Option<LevelId>),
    /// The list that has this level, or else the current one.
    Levels(Option<LevelId>),
    Level(LevelId),
    EndlessMenu,
    /// The series' unfinished puzzle, or else its next one.
    Endless(Series),
    /// A generated puzzle that has been begun.
    Unfinished(Generated),
    /// The puzzle, after these moves.
    Playtest(Box<Puzzle>, String),
    /// The small board that a level offers as its first hint.
    Practice(Box<Puzzle>),
    /// The puzzle playing itself: these moves, or else its solution.
    Replay(Box<Puzzle>, Option<String>),
    Editor(Subject),
    /// The pause menu, with the extra choices that this level offers.
    Pause(Box<Puzzle>, Vec<LevelChoice>),
    Hints(HintList),
    /// The puzzle, the moves to each of its bookmarks, and whether its board is shown turned.
    Bookmarks(Box<Puzzle>, Vec<String>, bool),
    Solved(Banner),
    Ask(Question),
    Name(Naming),
    /// What can be done with a level that is not built in.
    PuzzleMenu(LevelId),
    /// If a puzzle is given, the help also explains what that puzzle uses.
    Help(Option<Box<Puzzle>>),
    /// The board in words, a paragraph at a time.
    Description(Vec<String>),
    Settings,
    Ending,
}

/// What the editor opens.
pub(crate) enum Subject {
    NewPuzzle,
    /// It need not exist yet.
    File(TrackedFile),
    /// The draft that is kept in this file.
    Draft(PathBuf),
}

/// What a screen that closes tells the one beneath it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Nothing,
    Answered(Choice),
    Chose(LevelChoice),
    /// The moves of a won playtest.
    Played(String),
    Named(String),
    /// A level has been changed or moved, and is now in this file.
    Shelved(PathBuf),
}

/// What the player asks of a level from its pause or solved screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LevelChoice {
    Undo,
    Next,
    /// Another puzzle of endless mode.
    Skip,
    Restart,
    Replay,
    /// The list of hints.
    Hints,
    /// The next hint, at the price that the list has named.
    NextHint,
    /// These two name a bookmark by its place in the list that was given.
    GoTo(usize),
    Unmark(usize),
    ShowSolution,
    Share,
    Edit,
    Levels,
    House,
    Practice,
}

pub(crate) struct Banner {
    pub heading: &'static str,
    pub verdict: String,
    /// The win was made without the solver's help.
    pub has_star: bool,
    /// It was also made in par.
    pub at_par: bool,
    /// The first button. With `None`, the button for `away` comes first.
    pub next: Option<LevelChoice>,
    /// The last button, which leads to the house or to the list of levels.
    pub away: LevelChoice,
}

/// The hints that have been given, and what the next would be.
pub(crate) struct HintList {
    /// The level has a practice board, which comes before the other hints.
    pub has_practice: bool,
    pub entries: Vec<HintEntry>,
    /// The label of the button that gives the next hint, if there is one.
    pub next: Option<&'static str>,
    /// What that hint costs, or why there is none.
    pub footnote: &'static str,
}

pub(crate) enum HintEntry {
    Author(String),
    /// With the number of moves that had been made.
    Solver(usize, String),
}

pub(crate) struct Question {
    pub heading: &'static str,
    pub detail: String,
    /// The first has the focus, so it should be the one that loses nothing.
    pub choices: &'static [Choice],
}

pub(crate) struct Naming {
    pub heading: &'static str,
    pub detail: String,
    /// What the field starts with.
    pub text: String,
}

/// An answer to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    TitleScreen,
    NewPuzzle,
    OwnPuzzles,
    Recover,
    Save,
    Discard,
    Cancel,
    Overwrite,
    Load,
    Delete,
    SetAside,
    DownloadAndSetAside,
    NotNow,
    ExportProgress,
    OpenTab,
    ShowSolution,
}

impl Choice {
    pub fn label(self) -> &'static str {
        match self {
            Self::TitleScreen => "Title screen",
            Self::NewPuzzle => "New puzzle",
            Self::OwnPuzzles => "Your puzzles",
            Self::Recover => "Recover",
            Self::Save => "Save",
            Self::Discard => "Discard",
            Self::Cancel => "Cancel",
            Self::Overwrite => "Overwrite",
            Self::Load => "Load it",
            Self::Delete => "Delete",
            Self::SetAside => "Set it aside",
            Self::DownloadAndSetAside => "Download it and go on",
            Self::NotNow => "Not now",
            Self::ExportProgress => "Export progress",
            Self::OpenTab => "Open a new tab",
            Self::ShowSolution => "Show it",
        }
    }
}
