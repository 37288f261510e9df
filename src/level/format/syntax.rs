//! Parses text to a TOML table, and explains syntax errors in terms that suit a puzzle's author.

use toml::Spanned;
use toml::de::{DeTable, DeValue, Error};
use toml_parser::lexer::TokenKind;

use super::problem::{Report, excerpt};
use crate::level::{Place, PuzzleError};

/// Two bytes of TOML can open a table that takes a kilobyte, so size alone does not bound memory.
/// The largest map, as an array, has about 2,000 tokens.
const MAX_TOKENS: usize = 100_000;
/// The largest file that is parsed with error recovery. The parser copies the text into each error,
/// which is too costly for a large file.
const MAX_RECOVERED_BYTES: usize = 8192;

// `toml::de::Error` has only a message and a span, so errors are told apart by these phrases.
// A test below fails if an update of the parser rewords any of them.
const UNCLOSED_SINGLE_QUOTE: &str = " string, expected `'`";
const UNCLOSED_DOUBLE_QUOTE: &str = " string, expected `\"`";
const MULTI_LINE: &str = "multi-line";
const DUPLICATE_KEY: &str = "duplicate key";
const INVALID_BOOLEAN: &str = "invalid boolean";
const BAD_ESCAPE: &str = "escape";

pub(crate) fn check_token_limit(text: &str) -> Result<(), PuzzleError> {
    let mut report = Report::new(text);
    let mut tokens = toml_parser::Source::new(text).lex().filter(|token| {
        use TokenKind::{Comment, Eof, Newline, Whitespace};
        !matches!(token.kind(), Comment | Eof | Newline | Whitespace)
    });
    if let Some(span) = tokens.nth(MAX_TOKENS).map(|token| token.span()) {
        let cause = "the file is over the limit of 100,000 keys, values and punctuation marks";
        let help = "check that the map is in quotes, and keep bulky data in a string";
        report.add(span.start()..span.end(), cause, help);
        return Err(report.into_error());
    }
    Ok(())
}

/// Parses TOML. On failure it reports only the first error on each line, since later ones follow
/// from it.
pub(crate) fn parse_toml(text: &str) -> Result<DeTable<'_>, PuzzleError> {
    check_token_limit(text)?;
    let mut report = Report::new(text);
    let errors = match DeTable::parse(text) {
        Ok(table) => {
            table.get_ref().values().for_each(|value| check_digits(value, &mut report));
            return if report.is_clean() {
                Ok(table.into_inner())
            } else {
                Err(report.into_error())
            };
        }
        Err(_) if text.len() < MAX_RECOVERED_BYTES => DeTable::parse_recoverable(text).1,
        Err(error) => vec![error],
    };
    let start = |error: &Error| error.span().map_or(0, |span| span.start);
    // Errors after an unclosed quote are caused by it, so they are dropped.
    let opens_quote =
        |error: &&Error| is_open_quote(error) || has_curly(line_at(text, start(error)));
    let end = errors.iter().filter(opens_quote).map(start).min();
    let mut lines = Vec::new();
    for error in errors.iter().filter(|error| end.is_none_or(|end| start(error) <= end)) {
        let line = Place::of(text, start(error)).line;
        if !lines.contains(&line) {
            lines.push(line);
            let cause = format!("this is not valid TOML: {}", error.message());
            report.add(error.span().unwrap_or(0..0), &cause, help(error, text, start(error)));
        }
    }
    Err(report.into_error())
}

/// Reports integers that the parser accepts but that have no value, such as `0x`.
fn check_digits(value: &Spanned<DeValue<'_>>, report: &mut Report<'_>) {
    match value.get_ref() {
        DeValue::Integer(number) => {
            let digits = number.as_str().trim_start_matches(['+', '-']);
            if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(number.radix())) {
                let cause = format!("`{}` is not a number", excerpt(&report.text[value.span()]));
                report.add(value.span(), &cause, "write its digits, or put text in \"quotes\"");
            }
        }
        DeValue::Array(items) => items.iter().for_each(|item| check_digits(item, report)),
        DeValue::Table(table) => table.values().for_each(|item| check_digits(item, report)),
        DeValue::String(_) | DeValue::Float(_) | DeValue::Boolean(_) | DeValue::Datetime(_) => {}
    }
}

/// Maps a straight or curly quote to the straight one, and any other character to `None`.
pub(crate) fn straight_quote(c: char) -> Option<char> {
    match c {
        '\'' | '‘' | '’' | '‚' | '‛' => Some('\''),
        '"' | '“' | '”' | '„' | '‟' | '«' | '»' => Some('"'),
        _ => None,
    }
}

/// Whether `line` has a curly quote, not counting an apostrophe inside a word.
fn has_curly(line: &str) -> bool {
    let mut marks = line.match_indices(|c: char| !c.is_ascii() && straight_quote(c).is_some());
    marks.any(|(at, mark)| mark != "’" || !line[at + mark.len()..].starts_with(char::is_alphabetic))
}

fn line_at(text: &str, at: usize) -> &str {
    text.lines().nth(Place::of(text, at).line - 1).unwrap_or_default()
}

fn is_open_quote(error: &Error) -> bool {
    let message = error.message();
    message.contains(UNCLOSED_SINGLE_QUOTE) || message.contains(UNCLOSED_DOUBLE_QUOTE)
}

fn help(error: &Error, text: &str, at: usize) -> &'static str {
    let says = |words| error.message().contains(words);
    let around = text.as_bytes().get(at.saturating_sub(1)..at + 2);
    let line = line_at(text, at);
    if text.contains('\0') {
        "this looks like UTF-16 with no byte order mark; save the file as UTF-8"
    } else if says(DUPLICATE_KEY) {
        "keep only one of them"
    } else if line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~") {
        "this is a Markdown fence; keep only the lines between the two fences"
    } else if has_curly(line) {
        "this line has curly quotes, as a word processor makes; retype them as straight ones"
    } else if is_open_quote(error) && says(MULTI_LINE) {
        "end the text with the same three quotes that it starts with"
    } else if is_open_quote(error) {
        "close the quote on this line, or put text of several lines between ''' lines"
    } else if says(INVALID_BOOLEAN) {
        "write true or false in lower case, and put any other word in \"quotes\""
    } else if says(BAD_ESCAPE) {
        "write \\\\ for a backslash, or put the text in 'single quotes'"
    } else if matches!(around, Some([b'0'..=b'9', b',', b'0'..=b'9'])) {
        "write a number with no comma, as in 12.5 or 1000"
    } else {
        "each line is key = value; text goes in \"quotes\", the map between ''' lines"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parser_still_uses_each_phrase_that_is_matched() {
        for (text, phrase) in [
            ("a = 'b", UNCLOSED_SINGLE_QUOTE),
            ("a = \"b", UNCLOSED_DOUBLE_QUOTE),
            ("a = '''b", UNCLOSED_SINGLE_QUOTE),
            ("a = \"\"\"b", UNCLOSED_DOUBLE_QUOTE),
            ("a = '''b", MULTI_LINE),
            ("a = \"\"\"b", MULTI_LINE),
            ("a = 1\na = 2", DUPLICATE_KEY),
            ("a = True", INVALID_BOOLEAN),
            ("a = \"\\q\"", BAD_ESCAPE),
        ] {
            let error = DeTable::parse(text).unwrap_err();
            let message = error.message();
            assert!(message.contains(phrase), "{text:?} now gives {message:?}, without {phrase:?}");
        }
    }
}
