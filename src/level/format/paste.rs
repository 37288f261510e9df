//! Undoing what chats, web pages and word processors do to a puzzle's text.
//!
//! Nothing changes here that could have been meant: outside the map, only what TOML forbids. Every
//! line keeps its number, so that messages still point into the file.

use super::syntax::{parse_toml, straight_quote};
use crate::level::FileKey;

const FENCE: &str = "```";

pub(crate) fn tidy(text: String) -> String {
    let text = unfenced(&text).unwrap_or(text);
    if text.is_ascii() {
        return text;
    }
    let text = with_plain_punctuation(&text);
    with_plain_map(&text).unwrap_or(text)
}

/// Whether `c` is an invisible character of the kind that is copied along with text from a web
/// page.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Removes a Markdown code fence, and turns the text outside it into comments.
fn unfenced(text: &str) -> Option<String> {
    let (before, rest) = text.split_once(FENCE)?;
    let (inside, after) = rest.rsplit_once(FENCE).unwrap_or((rest, ""));
    let starts_line = before.rsplit('\n').next()?.trim().is_empty();
    if !starts_line || before.contains('=') || after.contains('=') {
        return None;
    }
    let language = inside.split('\n').next().filter(|line| !line.contains(['=', '#']));
    let inside = inside[language.map_or(0, str::len)..].trim_end_matches('`');
    Some([&commented(before), inside, &commented(after)].concat())
}

fn commented(text: &str) -> String {
    let mark = |line: &str| if line.trim().is_empty() { "" } else { "# " };
    text.split_inclusive('\n').flat_map(|line| [mark(line), line]).collect()
}

/// Replaces curly quotes round strings, and unusual spaces between them. The strings' contents are
/// unchanged.
fn with_plain_punctuation(text: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let mut taken = first.len_utf8();
        if matches!(first, '#' | '"' | '\'') {
            let token = toml_parser::Source::new(rest).lex().next();
            taken = token.map_or(taken, |token| token.span().end());
            plain += &rest[..taken];
        } else if let Some(quote) = straight_quote(first) {
            // An unclosed string is left for the reader to report.
            let Some((string, after)) = straightened(rest, quote) else { break };
            plain += &string;
            taken = rest.len() - after.len();
        } else if first.is_whitespace() && !first.is_ascii() {
            plain.push(' ');
        } else if !is_invisible(first) {
            plain.push(first);
        }
        rest = &rest[taken..];
    }
    plain + rest
}

/// Rewrites the string at the start of `text` with the straight `quote`. Returns it and the
/// remaining text.
fn straightened(text: &str, quote: char) -> Option<(String, &str)> {
    let is_quote = |c| straight_quote(c) == Some(quote);
    let past_three = |text| (0..3).try_fold(text, |text: &str, _| text.strip_prefix(is_quote));
    if let Some(inside) = past_three(text) {
        let mut quotes = inside.match_indices(is_quote);
        let (end, after) = quotes.find_map(|(at, _)| Some((at, past_three(&inside[at..])?)))?;
        return Some((format!("{0}{1}{0}", quote.to_string().repeat(3), &inside[..end]), after));
    }
    let inside = text.strip_prefix(is_quote)?;
    let on_the_line = inside.match_indices(|c| c == '\n' || is_quote(c));
    let quotes = on_the_line.take_while(|&(_, mark)| mark != "\n");
    // Double quotes within the text come in pairs, but a single one may be an apostrophe.
    let closers = quotes.step_by(if quote == '"' { 2 } else { 1 });
    let (end, after) =
        closers.map(|(at, mark)| (at, &inside[at + mark.len()..])).find(|(_, after)| {
            let next = after.chars().find(|&c| c == '\n' || !c.is_whitespace());
            next.is_none_or(|next| "\n,]}#=".contains(next))
        })?;
    // French puts a no-break space inside each of its quotes.
    let string = inside[..end].trim_matches(['\u{a0}', '\u{202f}']);
    Some((format!("{quote}{string}{quote}"), after))
}

/// Restores the map's glyphs, such as `...` from an ellipsis. Other values, such as the title, are
/// unchanged.
fn with_plain_map(text: &str) -> Option<String> {
    let is_swapped = |c| c == '…' || is_invisible(c) || from_full_width(c).is_some();
    text.find(is_swapped)?;
    let table = parse_toml(text).ok()?;
    let (_, map) =
        table.iter().find(|(key, _)| FileKey::from_name(key.get_ref()) == Some(FileKey::Map))?;
    let rows = text[map.span()].replace('…', "...").replace(is_invisible, "");
    let rows: String = rows.chars().map(|c| from_full_width(c).unwrap_or(c)).collect();
    Some([&text[..map.span().start], &rows, &text[map.span().end..]].concat())
}

/// Converts a full-width character, as East Asian keyboards type, to ASCII. Quotes are not
/// converted, since they would end the map's string.
fn from_full_width(c: char) -> Option<char> {
    let plain = char::from_u32((c as u32).checked_sub(0xfee0)?)?;
    (plain.is_ascii_graphic() && !"\"'\\".contains(plain)).then_some(plain)
}
