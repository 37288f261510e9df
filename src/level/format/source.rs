//! Reads a file and decodes its bytes to text with `\n` line ends.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::paste;
use crate::level::{Place, Problem, Puzzle, PuzzleError};

pub(crate) const MAX_BYTES: usize = 8 << 20;

impl Puzzle {
    /// Reads a puzzle file, in UTF-8 or in UTF-16 with a byte order mark.
    ///
    /// # Errors
    /// When the file cannot be read, is over a limit or has mistakes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PuzzleError> {
        Self::from_file(path.as_ref(), &read_limited(path.as_ref())?)
    }
}

/// Reads no further than the limit, so that a huge or endless file is refused at once.
pub(crate) fn read_up_to_limit(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn read_limited(path: &Path) -> Result<Vec<u8>, PuzzleError> {
    read_up_to_limit(path).map_err(|error| PuzzleError::unreadable(path, &error))
}

/// Decodes a puzzle or chapter file, and repairs damage from pasting; see `paste`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, PuzzleError> {
    plain_text(bytes).map(paste::tidy)
}

/// Takes UTF-8, or UTF-16 with a byte order mark, and any line ends.
pub(crate) fn plain_text(bytes: &[u8]) -> Result<String, PuzzleError> {
    if bytes.len() > MAX_BYTES {
        let help = "a puzzle is a small text file; check that this is the right one";
        return Err(PuzzleError::whole("the file is over the limit of 8 MiB", help));
    }
    // The decoder follows a byte order mark, and stops at the first fault.
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.expect("the size is within the limit"));
    let (outcome, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if outcome == encoding_rs::DecoderResult::InputEmpty {
        return Ok(text);
    }
    let place = Place::of(&text, text.len());
    let problem = Problem::at(place, "the text here is not Unicode", "save the file as UTF-8");
    Err(PuzzleError::new(vec![problem.quoting(&format!("{text}\u{fffd}"), 1)]))
}

/// The byte range in `text` of character `index` of the TOML string that starts at `start`.
pub(crate) fn locate_in_string(text: &str, start: usize, index: usize) -> std::ops::Range<usize> {
    let raw = &text[start..];
    let mut at = match ["'''\n", "\"\"\"\n", "'''", "\"\"\""].iter().find(|q| raw.starts_with(**q))
    {
        Some(quotes) => quotes.len(),
        None => 1,
    };
    if raw.starts_with('\'') {
        let mut rest = raw[at..].chars();
        let width = rest.nth(index).map_or(0, char::len_utf8);
        let end = text.len() - rest.as_str().len();
        return end - width..end;
    }
    let mut passed = 0;
    while let Some(rest) = raw.get(at..).filter(|rest| !rest.is_empty()) {
        let mut chars = rest.chars();
        let width = match (chars.next(), chars.next()) {
            (Some('\\'), Some(kind)) => match kind {
                // A backslash at the end of a line produces no character, nor does the white space
                // after it.
                ' ' | '\t' | '\n' => {
                    at += rest.len() - rest[1..].trim_start_matches([' ', '\t', '\n']).len();
                    continue;
                }
                'x' => 4,
                'u' => 6,
                'U' => 10,
                _ => 2,
            },
            (first, _) => first.map_or(1, char::len_utf8),
        };
        if passed == index {
            return start + at..start + at + width;
        }
        at += width;
        passed += 1;
    }
    start..start + 1
}
