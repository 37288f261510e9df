//! Reading one value forgivingly: a number or a boolean may stand in quotes.

use serde::Deserialize;
use toml::Value;
use toml::de::{DeValue, ValueDeserializer};

use super::problem::excerpt;

/// A mistake's cause, and how to fix it.
pub(crate) type Mistake = (String, String);

pub(crate) fn plain(value: &toml::Spanned<DeValue<'_>>) -> Result<Value, Mistake> {
    Value::deserialize(ValueDeserializer::from(value.clone()))
        .map_err(|_| ("this number is too large".to_owned(), "use a smaller one".to_owned()))
}

fn wrong(key: &str, value: &Value, wanted: &str, example: &str) -> Mistake {
    let found = match value {
        Value::String(text) => format!("\"{}\"", excerpt(text)),
        Value::Array(_) => "an array".to_owned(),
        Value::Table(_) => "a table".to_owned(),
        other => format!("`{other}`"),
    };
    (format!("`{key}` must be {wanted}, not {found}"), format!("write it as {key} = {example}"))
}

pub(crate) fn text(key: &str, value: &Value) -> Result<String, Mistake> {
    value.as_str().map(str::to_owned).ok_or_else(|| wrong(key, value, "text", "\"...\""))
}

pub(crate) fn texts(key: &str, value: &Value) -> Result<Vec<String>, Mistake> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let not_text = |item| wrong(key, item, "texts in quotes", "[\"first\", \"second\"]");
    items
        .iter()
        .map(|item| item.as_str().map(str::to_owned).ok_or_else(|| not_text(item)))
        .collect()
}

pub(crate) fn boolean(key: &str, value: &Value) -> Result<bool, Mistake> {
    let quoted = || value.as_str()?.trim().to_ascii_lowercase().parse().ok();
    value.as_bool().or_else(quoted).ok_or_else(|| wrong(key, value, "true or false", "true"))
}

pub(crate) fn number(key: &str, value: &Value) -> Result<f64, Mistake> {
    let not_a_number = || wrong(key, value, "a number", "12");
    let text = match value {
        Value::Integer(number) => return Ok(*number as f64),
        Value::Float(number) => return Ok(*number),
        Value::String(text) => text.trim(),
        _ => return Err(not_a_number()),
    };
    let number = text.replacen(',', ".", 1).parse().map_err(|_| not_a_number())?;
    if let Some((whole, part)) = text.split_once(',') {
        let digits = whole.trim_start_matches(['+', '-']);
        if part.len() == 3 && (1..=3).contains(&digits.len()) && !digits.starts_with('0') {
            return Err((
                format!("\"{text}\" could mean {whole}{part} or {number}"),
                format!("write {key} = {whole}{part} or {key} = {number}, without quotes"),
            ));
        }
    }
    Ok(number)
}

pub(crate) fn whole(key: &str, value: &Value) -> Result<i64, Mistake> {
    let number = number(key, value)?;
    if number.fract() == 0.0 {
        Ok(number as i64)
    } else {
        Err(wrong(key, value, "a whole number", "1"))
    }
}
