//! Reading, writing and editing puzzle files, which are TOML, and reporting their mistakes.

#[cfg(any(feature = "cli", feature = "screens"))]
pub(crate) mod document;
pub(crate) mod keys;
pub(crate) mod map;
pub(crate) mod paste;
pub(crate) mod problem;
pub(crate) mod read;
pub(crate) mod sokoban;
pub(crate) mod source;
pub(crate) mod syntax;
#[cfg(any(feature = "cli", feature = "screens"))]
pub(crate) mod transform;
pub(crate) mod values;
pub(crate) mod write;
