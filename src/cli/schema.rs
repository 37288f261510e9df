//! `tautline schema`

use serde_json::{Map, Value, json};

use super::output::{Failure, Output, Verdict};
use crate::level::{FORMAT, Key, MAX_LAPS, MAX_SIDE, MIN_LENGTH, PHYSICS, Theme};

/// The schema describes the clean form; the reader also forgives other letter cases and quotes.
pub(super) fn run(out: &mut Output) -> Result<Verdict, Failure> {
    let properties: Map<_, _> = Key::all().map(|key| (key.name().into(), property(key))).collect();
    let absent = |key: Key| json!({ "not": { "required": [key.name()] } });
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Tautline puzzle",
        "type": "object",
        "required": ["map"],
        "additionalProperties": false,
        "properties": properties,
        "if": { "required": ["mode"], "properties": { "mode": { "const": "rope" } } },
        "then": { "allOf": [absent(Key::Crossing)], "properties": { "wrap": { "const": true } } },
        "else": { "allOf": [absent(Key::Laps), absent(Key::Physics)] },
    });
    out.line(format_args!("{schema:#}"))?;
    Ok(Verdict::Fine)
}

fn property(key: Key) -> Value {
    let version = |newest| json!({ "type": "integer", "minimum": 1, "maximum": newest });
    let mut property = match key {
        Key::Format => version(FORMAT),
        Key::Physics => version(PHYSICS.into()),
        Key::Title | Key::Author | Key::Note | Key::Solution => json!({ "type": "string" }),
        Key::Hints => json!({ "type": "array", "items": { "type": "string" } }),
        Key::Theme => json!({ "enum": Theme::all().map(Theme::name).collect::<Vec<_>>() }),
        Key::Mode => json!({ "enum": ["wire", "rope"] }),
        Key::Length => json!({ "type": "number", "minimum": MIN_LENGTH }),
        Key::Crossing | Key::Wrap => json!({ "type": "boolean" }),
        Key::Laps => json!({ "type": "integer", "minimum": -MAX_LAPS, "maximum": MAX_LAPS }),
        Key::Meta => json!({ "type": "object" }),
        Key::Map => {
            json!({ "type": ["string", "array"], "items": { "type": "string" }, "maxItems": MAX_SIDE })
        }
    };
    if let Some(Ok(default)) = key.default().map(str::parse) {
        property["default"] = default;
    }
    property["description"] = key.meaning().into();
    property
}
