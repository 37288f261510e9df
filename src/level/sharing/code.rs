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
use itertools::Itertools;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::collection::is_toml;
use super::pack::{MAX_ENTRIES, MAX_UNPACKED_BYTES};
use crate::level::format::paste::is_invisible;
use crate::level::{FileKey, MAX_BYTES, Puzzle, PuzzleError};

const NAME: &str = "tautline";
const VERSION: usize = 1;
const MAX_CHARACTERS: usize = 1_000_000;
/// Every real code is longer than this, since it holds a checksum and a map.
const MIN_CHARACTERS: usize = 16;
const COPY_AGAIN: &str = "copy the whole of it again, from `tautline` to its last character";

/// Encodes `puzzle` as a share code. Comments and `[meta]` are private to the author, and are left
/// out.
pub(crate) fn encode(puzzle: &Puzzle) -> Result<String, PuzzleError> {
    let text = puzzle.to_toml();
    if text.len() > MAX_BYTES {
        return Err(too_much_inside());
    }
    let code = wrap(&compress_to_vec(text.as_bytes(), 9));
    Code::all_in(&code).iter().try_for_each(Code::check_length)?;
    Ok(code)
}

pub(crate) fn link(base: &str, code: &str) -> String {
    let page = base.split_once('#').map_or(base, |(page, _)| page);
    format!("{page}#{code}")
}

/// Whether `text` is a puzzle file. One is never treated as a code, even if it contains something
/// like one.
fn is_a_file(text: &str) -> bool {
    FileKey::set_in(text).next().is_some()
}

/// Whether `text` contains a share code.
pub(crate) fn is_in(text: &str) -> bool {
    !is_a_file(text) && !Code::all_in(text).is_empty()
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

/// Decodes the single code in `text` to the text of a puzzle file, which is not yet validated.
pub(crate) fn puzzle_text(text: &str) -> Result<String, PuzzleError> {
    puzzle_texts(text)?.into_iter().exactly_one().unwrap_or_else(|all| {
        let cause = format!("there are {} codes here", all.count());
        Err(PuzzleError::whole(&cause, "give one at a time"))
    })
}

/// Decodes each code in `text` to a puzzle file's text, or to an error. The list is never empty.
/// The size limits of a zip apply to the codes together.
pub(crate) fn puzzle_texts(text: &str) -> Result<Vec<Result<String, PuzzleError>>, PuzzleError> {
    let codes = Code::all_in(text);
    if codes.is_empty() {
        let cause = "there is no puzzle code here, or it is cut short or mistyped near its start";
        return Err(PuzzleError::whole(cause, COPY_AGAIN));
    }
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for code in &codes {
        bytes += texts.push_mut(code.puzzle_text()).as_ref().map_or(0, String::len) as u64;
        if texts.len() > MAX_ENTRIES || bytes > MAX_UNPACKED_BYTES {
            let cause = "the codes are over the limit of 10,000 puzzles or 32 MiB unpacked";
            return Err(PuzzleError::whole(cause, "split them between several files"));
        }
    }
    Ok(texts)
}

/// Builds a code from compressed bytes, adding the prefix, length and checksum.
pub(crate) fn wrap(deflated: &[u8]) -> String {
    let characters = BASE32_NOPAD.encode(&[&checksum(deflated), deflated].concat());
    format!("{NAME}{VERSION}-{}-{}", characters.len(), characters.to_ascii_lowercase())
}

/// A code as it was found, which may be cut short or mistyped.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Code {
    version: usize,
    count: usize,
    /// The code's characters in upper case: at most `count` of them.
    characters: String,
}

impl Code {
    /// Finds the codes in `text`, in order. A repeated code, as in a quoted reply, counts once.
    fn all_in(text: &str) -> Vec<Self> {
        // Ignore case, since phones capitalise the start of a message.
        let text = unwrapped(text).to_ascii_lowercase();
        let headers = text.match_indices(NAME).filter_map(|(at, _)| {
            let (version, rest) = number_and_hyphen(&text[at + NAME.len()..])?;
            let (count, rest) = number_and_hyphen(rest)?;
            Some((at, version, count, text.len() - rest.len()))
        });
        let (mut headers, mut codes) = (headers.peekable(), Vec::new());
        while let Some((_, version, count, start)) = headers.next() {
            let next = headers.peek().map(|&(at, ..)| at);
            let rest = &text[start..next.unwrap_or(text.len())];
            let characters = rest.chars().filter(|c| !c.is_whitespace()).take(count);
            let characters = characters.map(|c| c.to_ascii_uppercase()).collect();
            let code = Self { version, count, characters };
            // The address in a link may start like a code, and so may a name such as `tautline1-2-b`.
            let is_address = rest.ends_with('#') && !rest.contains(' ') && !rest.contains("://");
            let word = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
            let is_name = count.max(word) < MIN_CHARACTERS;
            let is_alone = codes.is_empty() && next.is_none();
            if is_alone || !is_name && (!is_address || code.deflated().is_ok()) {
                codes.push(code);
            }
        }
        codes.into_iter().unique().collect()
    }

    fn puzzle_text(&self) -> Result<String, PuzzleError> {
        let text = decompress_to_vec_with_limit(&self.deflated()?, MAX_BYTES).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { too_much_inside() } else { mistyped() }
        })?;
        String::from_utf8(text).map_err(|_| mistyped())
    }

    /// Returns the compressed bytes, if the code is complete and its checksum matches.
    fn deflated(&self) -> Result<Vec<u8>, PuzzleError> {
        let Self { version, count, characters } = self;
        if *version > VERSION {
            let cause = format!("this code is of version {version}, newer than this Tautline");
            return Err(PuzzleError::whole(
                &cause,
                "upgrade Tautline, or check it for a typing slip",
            ));
        }
        self.check_length()?;
        let has = characters.chars().count();
        if has < *count {
            let cause = format!("this code is cut short: it has {has} of its {count} characters");
            return Err(PuzzleError::whole(&cause, COPY_AGAIN));
        }
        let bytes = BASE32_NOPAD.decode(characters.as_bytes()).map_err(|_| mistyped())?;
        let (sum, deflated) = bytes.split_first_chunk().ok_or_else(mistyped)?;
        if *version != VERSION || *sum != checksum(deflated) {
            return Err(mistyped());
        }
        Ok(deflated.to_vec())
    }

    fn check_length(&self) -> Result<(), PuzzleError> {
        if self.count > MAX_CHARACTERS {
            let cause = "the code is over the limit of a million characters";
            return Err(PuzzleError::whole(cause, "share the puzzle as a file"));
        }
        Ok(())
    }
}

/// `text` as one line, without what mail and chat add where they break a long word: the `>` that
/// starts a quoted line, the `=` that ends a continued one, and invisible characters.
fn unwrapped(text: &str) -> String {
    let text = text.replace(is_invisible, "");
    let lines = text.split(['\n', '\r']).map(|line| {
        let line = line.trim_start_matches(|c: char| c == '>' || c.is_whitespace());
        line.trim_end_matches(|c: char| c == '=' || c.is_whitespace())
    });
    lines.collect()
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
    use crate::level::sharing::collection::shipped_texts;

    const FIXTURE: &str = include_str!("../../../tests/fixtures/code-1/code.txt").trim_ascii();

    fn cause(text: &str) -> String {
        puzzle_text(text).expect_err(text).problems()[0].cause.clone()
    }

    fn unplaced(puzzle: &Puzzle) -> Puzzle {
        let [map_place, solution_place, needs_place] = [crate::level::Place::START; 3];
        let practice = puzzle.practice().map(|board| unplaced(board).into());
        Puzzle { map_place, solution_place, needs_place, practice, ..puzzle.clone() }
    }

    #[test]
    fn every_shipped_puzzle_survives_the_round_trip() {
        for text in shipped_texts() {
            let puzzle: Puzzle = text.parse().unwrap();
            let code = encode(&puzzle).unwrap();
            assert!(code.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'), "{code}");
            let back: Puzzle = puzzle_text(&code).unwrap().parse().unwrap();
            assert_eq!(format!("{:?}", unplaced(&back)), format!("{:?}", unplaced(&puzzle)));
        }
    }

    #[test]
    fn version_1_stays_readable() {
        let expected = include_str!("../../../tests/fixtures/code-1/puzzle.toml");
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
    fn a_code_may_be_broken_anywhere_as_mail_breaks_it() {
        for at in 1..FIXTURE.len() {
            let (head, tail) = FIXTURE.split_at(at);
            for gap in ["\n", "\r\n> ", "\n> > ", "\n>>", "=\r\n", "=\n> ", "\u{ad}"] {
                let text = format!("Try this one:\n> https://example.org/#{head}{gap}{tail}\nBye");
                assert!(is_in(&text), "{text}");
                assert_eq!(puzzle_text(&text), puzzle_text(FIXTURE), "{text}");
            }
        }
    }

    #[test]
    fn several_codes_are_all_found_and_each_counts_once() {
        let (first, other) = (puzzle_text(FIXTURE), wrap(&compress_to_vec(b"map = 'C@X'", 9)));
        let both = Ok(vec![first.clone(), Ok("map = 'C@X'".to_owned())]);
        for text in [
            format!("{FIXTURE}\n{other}"),
            format!("{FIXTURE}\nexample.org/#{other}"),
            format!("[{FIXTURE}](https://example.org/#{FIXTURE}) or {other}\n> {FIXTURE}"),
            format!(
                "In tautline1-2-final: {FIXTURE} https://example.org/tautline1-2030-05/#{other}"
            ),
        ] {
            assert_eq!(puzzle_texts(&text), both, "{text}");
            assert_eq!(cause(&text), "there are 2 codes here");
        }
        let cut =
            puzzle_texts(&format!("{}\nhttps://example.org/#{other}", &FIXTURE[..40])).unwrap();
        assert!(matches!(&cut[..], [Err(error), Ok(_)] if error.to_string().contains("cut short")));
        let data = FIXTURE.rsplit('-').next().unwrap();
        let miscounted = puzzle_texts(&format!("tautline1-9-{data} {other}")).unwrap();
        assert!(matches!(&miscounted[..], [Err(_), Ok(_)]));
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
        let large = |byte| wrap(&compress_to_vec(&vec![byte; MAX_BYTES], 1));
        assert!(cause(&b"abcde".map(large).join(" ")).contains("32 MiB unpacked"));
        let many = (0..=MAX_ENTRIES).map(|number| format!("tautline1-99-{number}")).join(" ");
        assert!(cause(&many).contains("limit of 10,000 puzzles"));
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
