//! The ideas that a puzzle can be about. `solve/ideas.rs` has the rule for each.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Something that a player may have to discover. A puzzle *needs* an idea if it cannot be won with
/// that idea forbidden. It prints and serialises as its name in the `needs` key, such as `let-go`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Idea {
    /// A move puts out a lit lamp.
    LetGo,
    /// A move takes a crate off a pad.
    OffPad,
    /// At the win, the wire bends on a crate.
    Post,
    /// A tug.
    Haul,
    /// A tug whose wire bends round something else on its way to the crate.
    Pulley,
    /// A pushed crate carries the wire on one of its two front corners.
    Tow,
    /// The wire swings over the waiting twin.
    Skip,
    /// A move shuts the gates of a colour that was open.
    Borrow,
    /// A lamp comes on while no robot is in any of the eight cells round it.
    Afar,
    /// At the win, a lamp is lit though the wire does not bend on it.
    Graze,
    /// At the win, the wire bends on one corner twice.
    Coil,
    /// A step takes the wire off a corner that it was bent on.
    Unwind,
    /// A robot steps over the wire.
    Cross,
    /// A robot crosses the joined edges back towards the wire's other end.
    LapBack,
}

/// In the enum's order: each idea, its name, and words that can follow "needs" or "without".
const IDEAS: [(Idea, &str, &str); 14] = [
    (Idea::LetGo, "let-go", "letting a lit lamp go out"),
    (Idea::OffPad, "off-pad", "taking a crate off a pad"),
    (Idea::Post, "post", "ending with the wire bent on a crate"),
    (Idea::Haul, "haul", "hauling a crate"),
    (Idea::Pulley, "pulley", "hauling round a corner"),
    (Idea::Tow, "tow", "towing the wire with a pushed crate"),
    (Idea::Skip, "skip", "swinging the wire over a twin"),
    (Idea::Borrow, "borrow", "letting a switch go off again"),
    (Idea::Afar, "afar", "lighting a lamp from a distance"),
    (Idea::Graze, "graze", "lighting a lamp by only a graze"),
    (Idea::Coil, "coil", "bending the wire twice on one corner"),
    (Idea::Unwind, "unwind", "unwinding a bend"),
    (Idea::Cross, "cross", "stepping over the wire"),
    (Idea::LapBack, "lap-back", "walking a lap back"),
];

impl Idea {
    /// Every idea, in the order that `check` lists them.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        IDEAS.iter().map(|entry| entry.0)
    }

    /// Its name in the `needs` key.
    pub fn name(self) -> &'static str {
        IDEAS[self as usize].1
    }

    /// What the player does, such as "letting a lit lamp go out".
    pub fn in_words(self) -> &'static str {
        IDEAS[self as usize].2
    }

    /// Looks up an idea, ignoring letter case and accepting a space or `_` for the hyphen.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.trim().replace([' ', '_'], "-");
        Self::all().find(|idea| idea.name().eq_ignore_ascii_case(&name))
    }
}

impl fmt::Display for Idea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
