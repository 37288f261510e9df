//! Share codes: a whole puzzle as one word that survives a URL and a chat message.
//!
//! ```text
//!  tautline1-170-k5xg...       base 32 of: CRC-32 of the rest, big-endian | the TOML, deflated
//!          |  |
//!    version  how many characters follow
//! ```
//!
//! Base 64 would be a sixth shorter, but chats read its `_` as italics and turn `--` into a dash.
//! The count tells a cut code from a mistyped one, and finds the end of one that was wrapped.

use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::collection::is_toml;
use super::paste::is_invisible;
use super::{Key, MAX_BYTES, Puzzle, PuzzleError};

const NAME: &str = "tautline";
const VERSION: usize = 1;
const MAX_CHARACTERS: usize = 1_000_000;
const COPY_AGAIN: &str = "copy the whole of it again, from `tautline` to its last character";

/// Comments and `[meta]` are the author's own, and stay behind.
pub(crate) fn encode(puzzle: &Puzzle) -> Result<String, PuzzleError> {
    let text = puzzle.to_toml();
    if text.len() > MAX_BYTES {
        return Err(too_much_inside());
    }
    let code = wrap(&compress_to_vec(text.as_bytes(), 9));
    Header::find(&code).expect("it was just written").check_length()?;
    Ok(code)
}

pub(crate) fn link(base: &str, code: &str) -> String {
    let page = base.split_once('#').map_or(base, |(page, _)| page);
    format!("{page}#{code}")
}

/// A puzzle file is never a code, whatever codes, addresses or long words it holds.
fn is_a_file(text: &str) -> bool {
    text.split(['\n', '\r']).any(|line| {
        let name = line.split_once('=').map_or("", |(name, _)| name);
        Key::from_name(name.trim_matches(|c: char| !c.is_alphanumeric() && c != '#')).is_some()
    })
}

/// Whether `text` brings a code.
pub(crate) fn is_in(text: &str) -> bool {
    Header::find(text).is_some() && !is_a_file(text)
}

/// Whether an argument that names no file was meant as a code or a link, even a broken one.
pub(crate) fn is_meant(argument: &str) -> bool {
    /// No file is likely to have a word this long in its name.
    const LONG_WORD: usize = 60;
    let fragment = argument.rsplit('#').next().unwrap_or_default();
    let mut words = argument.split(|c: char| !c.is_ascii_alphanumeric());
    let has_signs = is_in(argument)
        || fragment.starts_with(&format!("{NAME}{VERSION}-"))
        || words.any(|word| word.len() >= LONG_WORD);
    !is_a_file(argument) && (argument.contains("://") || has_signs && !is_toml(argument.as_ref()))
}

/// The puzzle file in the code that `text` holds. It has not been read as a puzzle yet.
pub(crate) fn puzzle_text(text: &str) -> Result<String, PuzzleError> {
    let Some(header) = Header::find(text) else {
        let cause = "there is no puzzle code here, or it is cut short or mistyped near its start";
        return Err(PuzzleError::whole(cause, COPY_AGAIN));
    };
    if header.version > VERSION {
        let cause = format!("this code is of version {}, newer than this Tautline", header.version);
        return Err(PuzzleError::whole(&cause, "upgrade Tautline, or check it for a typing slip"));
    }
    header.check_length()?;
    let bytes = BASE32_NOPAD.decode(header.characters()?.as_bytes()).map_err(|_| mistyped())?;
    let (sum, deflated) = bytes.split_first_chunk().ok_or_else(mistyped)?;
    if header.version != VERSION || *sum != checksum(deflated) {
        return Err(mistyped());
    }
    let text = decompress_to_vec_with_limit(deflated, MAX_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { too_much_inside() } else { mistyped() }
    })?;
    String::from_utf8(text).map_err(|_| mistyped())
}

/// The code that carries `deflated`.
pub(crate) fn wrap(deflated: &[u8]) -> String {
    let characters = BASE32_NOPAD.encode(&[&checksum(deflated), deflated].concat());
    format!("{NAME}{VERSION}-{}-{}", characters.len(), characters.to_ascii_lowercase())
}

struct Header<'a> {
    version: usize,
    count: usize,
    /// The code's characters, and whatever follows them.
    rest: &'a str,
}

impl<'a> Header<'a> {
    /// The last one, since the address in a link may look like one too.
    fn find(text: &'a str) -> Option<Self> {
        // A phone starts each message with a capital.
        text.to_ascii_lowercase().rmatch_indices(NAME).find_map(|(at, _)| {
            let (version, rest) = number_and_hyphen(&text[at + NAME.len()..])?;
            let (count, rest) = number_and_hyphen(rest)?;
            Some(Self { version, count, rest })
        })
    }

    fn check_length(&self) -> Result<(), PuzzleError> {
        if self.count > MAX_CHARACTERS {
            let cause = "the code is over the limit of a million characters";
            return Err(PuzzleError::whole(cause, "share the puzzle as a file"));
        }
        Ok(())
    }

    /// In capitals, without the breaks that mail and chat put in a long word.
    fn characters(&self) -> Result<String, PuzzleError> {
        let unbroken = self.rest.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c));
        let found: String = unbroken.take(self.count).collect();
        let (has, count) = (found.chars().count(), self.count);
        if has < count {
            let cause = format!("this code is cut short: it has {has} of its {count} characters");
            return Err(PuzzleError::whole(&cause, COPY_AGAIN));
        }
        Ok(found.to_ascii_uppercase())
    }
}

fn number_and_hyphen(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest.strip_prefix('-')?))
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_be_bytes()
}

fn mistyped() -> PuzzleError {
    PuzzleError::whole("this code is mistyped, or a part of it is missing", COPY_AGAIN)
}

fn too_much_inside() -> PuzzleError {
    let cause = "the puzzle in the code is over the limit of 8 MiB";
    PuzzleError::whole(cause, "make the puzzle smaller")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::collection::shipped_texts;

    const FIXTURE: &str = include_str!("../../tests/fixtures/code-1/code.txt").trim_ascii();

    fn cause(text: &str) -> String {
        puzzle_text(text).expect_err(text).problems()[0].cause.clone()
    }

    #[test]
    fn every_shipped_puzzle_survives_the_round_trip() {
        for text in shipped_texts() {
            let puzzle: Puzzle = text.parse().unwrap();
            let code = encode(&puzzle).unwrap();
            assert!(code.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'), "{code}");
            let back: Puzzle = puzzle_text(&code).unwrap().parse().unwrap();
            let unplaced = |puzzle| {
                let nowhere = crate::level::Place::START;
                format!("{:?}", Puzzle { map_place: nowhere, solution_place: nowhere, ..puzzle })
            };
            assert_eq!(unplaced(back), unplaced(puzzle));
        }
    }

    #[test]
    fn version_1_stays_readable() {
        let expected = include_str!("../../tests/fixtures/code-1/puzzle.toml");
        assert_eq!(puzzle_text(FIXTURE).unwrap(), expected.replace('\r', ""));
    }

    #[test]
    fn a_code_is_found_as_people_pass_it_on() {
        let (head, tail) = FIXTURE.split_at(72);
        for text in [
            link("https://example.org/tautline1-2-3/?a=b#old", FIXTURE),
            format!("Try this: `{FIXTURE}`. It is hard!"),
            format!("<https://example.org/#{FIXTURE}>"),
            format!("{head}\r\n  {tail} and tell me"),
            format!("{head}\u{200b}{tail}"),
            FIXTURE.to_uppercase(),
        ] {
            assert!(is_in(&text), "{text}");
            assert_eq!(puzzle_text(&text), puzzle_text(FIXTURE));
        }
        assert!(!is_in(&format!("# after {FIXTURE}\nMap = 'C@X'")));
    }

    #[test]
    fn every_cut_and_every_slip_is_refused() {
        let body = FIXTURE.rfind('-').unwrap() + 1;
        for at in 0..FIXTURE.len() {
            let (before, after) = (&FIXTURE[..at], &FIXTURE[at + 1..]);
            assert!(cause(before).contains("cut short"), "{before}");
            assert!(cause(&format!("{before}{after}")).contains("code"));
            for slip in ["a", "q", "7", "1", "é"].into_iter().filter(|s| *s != &FIXTURE[at..=at]) {
                let slipped = format!("{before}{slip}{after}");
                assert!(is_meant(&slipped));
                assert!(cause(&slipped).contains(if at < body { "code" } else { "mistyped" }));
            }
        }
    }

    #[test]
    fn limits_and_newer_versions_are_named() {
        let bomb = wrap(&compress_to_vec(&vec![b' '; MAX_BYTES + 1], 1));
        assert!(cause(&bomb).contains("limit of 8 MiB"));
        assert!(cause("tautline1-1000001-a").contains("limit of a million characters"));
        assert!(cause(&FIXTURE.replacen('1', "2", 1)).contains("newer than this Tautline"));
    }

    #[test]
    fn a_missing_file_is_not_taken_for_a_code() {
        for name in ["mine.toml", "tautline", "tautline1-2-final.toml", "tautline/1-first"] {
            assert!(!is_meant(name), "{name}");
        }
    }
}
