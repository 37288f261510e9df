//! The names of the rooms that a puzzle can be set in. How each looks and sounds is in `assets/`.

use serde::{Deserialize, Deserializer, de};

use crate::level::Mode;

/// Puzzle files refer to these names, so none may ever be removed.
const NAMES: [&str; 17] = [
    "cellar",
    "hall",
    "pantry",
    "bathroom",
    "laundry",
    "library",
    "workshop",
    "storeroom",
    "gallery",
    "studio",
    "greenhouse",
    "nursery",
    "clock-tower",
    "attic",
    "garden",
    "orchard",
    "roof",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Theme(&'static str);

impl Theme {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        NAMES.into_iter().map(Self)
    }

    /// Looks up a theme, ignoring letter case and accepting a space or `_` for the hyphen.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.trim().replace([' ', '_'], "-");
        Self::all().find(|theme| theme.0.eq_ignore_ascii_case(&name))
    }

    /// The default theme, for a puzzle that names none.
    pub fn usual(mode: Mode) -> Self {
        Self(if mode == Mode::Rope { "garden" } else { "hall" })
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

impl<'de> Deserialize<'de> for Theme {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::from_name(&name).ok_or_else(|| de::Error::unknown_variant(&name, &NAMES))
    }
}
