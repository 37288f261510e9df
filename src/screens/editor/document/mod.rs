//! The draft, and the file that it is saved to.

pub(super) mod draft;
pub(super) mod fields;
pub(super) mod file;
pub(super) mod saving;
