//! Escaping the characters in TOML and JSON that a terminal would act on, such as U+009B, which
//! starts a command, and U+202E, which reverses the text after it. Every value reads back the same.

use std::io::{self, Write};

use toml_parser::lexer::TokenKind;

use crate::level::{is_printable, quoted};

/// `text` with such characters written as `\u009B`, which both TOML and JSON understand.
pub(super) fn text(text: &str) -> String {
    let escape = |c| if is_safe(c) { String::from(c) } else { format!("\\u{:04X}", c as u32) };
    text.chars().map(escape).collect()
}

/// A string in single quotes cannot hold an escape, so one that needs any gets double quotes.
pub(super) fn toml(source: &str) -> String {
    let tokens = toml_parser::Source::new(source).lex().map(|token| {
        let raw = &source[token.span().start()..token.span().end()];
        if matches!(token.kind(), TokenKind::LiteralString | TokenKind::MlLiteralString)
            && !raw.chars().all(is_safe)
            && let Ok(toml_edit::Value::String(string)) = raw.parse()
        {
            return quoted(string.value());
        }
        text(raw)
    });
    tokens.collect()
}

/// Compact JSON. By itself, serde_json escapes only the control characters of ASCII.
pub(super) struct Json;

impl serde_json::ser::Formatter for Json {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        to: &mut W,
        part: &str,
    ) -> io::Result<()> {
        if part.chars().all(is_safe) {
            return to.write_all(part.as_bytes());
        }
        to.write_all(text(part).as_bytes())
    }
}

fn is_safe(c: char) -> bool {
    matches!(c, '\t' | '\n') || is_printable(c)
}
