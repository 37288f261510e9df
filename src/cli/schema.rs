//! `tautline schema`

use serde_json::{Map, Value, json};

use super::output::{Failure, Printer, Verdict};
use crate::level::{FORMAT, FileKey, Idea, MAX_LAPS, MAX_SIDE, MIN_LENGTH, Mode, PHYSICS, Theme};

/// The schema describes the clean form; the reader also forgives other letter cases and quotes.
pub(super) fn run(out: &mut Printer) -> Result<Verdict, Failure> {
    let properties: Map<_, _> =
        FileKey::all().map(|key| (key.name().into(), property(key))).collect();
    let absent = |key: FileKey| json!({ "not": { "required": [key.name()] } });
    let refused_in =
        |mode| Vec::from_iter(FileKey::all().filter(|key| !key.applies_to(mode)).map(absent));
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Tautline puzzle",
        "type": "object",
        "required": ["map"],
        "additionalProperties": false,
        "properties": properties,
        "if": { "required": ["mode"], "properties": { "mode": { "const": "rope" } } },
        "then": {
            "allOf": refused_in(Mode::Rope),
            "properties": { "wrap": { "const": true } },
        },
        "else": { "allOf": refused_in(Mode::Wire) },
    });
    out.line(format_args!("{schema:#}"))?;
    Ok(Verdict::Fine)
}

fn property(key: FileKey) -> Value {
    let version = |newest| json!({ "type": "integer", "minimum": 1, "maximum": newest });
    let mut property = match key {
        FileKey::Format => version(FORMAT),
        FileKey::Physics => version(PHYSICS.into()),
        FileKey::Title | FileKey::Author | FileKey::Note | FileKey::Solution => {
            json!({ "type": "string" })
        }
        FileKey::Hints => json!({ "type": "array", "items": { "type": "string" } }),
        FileKey::Theme => json!({ "enum": Theme::all().map(Theme::name).collect::<Vec<_>>() }),
        FileKey::Mode => json!({ "enum": ["wire", "rope"] }),
        FileKey::Length => json!({ "type": "number", "minimum": MIN_LENGTH }),
        FileKey::Crossing | FileKey::Wrap | FileKey::Winch => json!({ "type": "boolean" }),
        FileKey::Laps => json!({ "type": "integer", "minimum": -MAX_LAPS, "maximum": MAX_LAPS }),
        FileKey::Needs => {
            json!({ "type": "array", "items": { "enum": Idea::all().collect::<Vec<_>>() } })
        }
        FileKey::Practice => json!({ "$ref": "#" }),
        FileKey::Meta => json!({ "type": "object" }),
        FileKey::Map => {
            json!({ "type": ["string", "array"], "items": { "type": "string" }, "maxItems": MAX_SIDE })
        }
    };
    if let Some(Ok(default)) = key.default().map(str::parse) {
        property["default"] = default;
    }
    property["description"] = key.meaning().into();
    property
}
