use serde_json::Value;

use crate::desk::{Desk, ROPE, WIRE, in_repository, puzzle_files, read};

fn validator() -> impl Fn(&str) -> bool {
    let schema = serde_json::from_str(&Desk::new().run("schema").exits(0).out).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    move |text| validator.is_valid(&toml::from_str::<Value>(text).unwrap())
}

#[test]
fn every_shipped_puzzle_is_valid() {
    let is_valid = validator();
    let paths = [
        "puzzles",
        "tests/fixtures/format-1/puzzle.toml",
        "tests/fixtures/format-1/puzzle-rope.toml",
        "tests/fixtures/format-2/puzzle.toml",
        "tests/fixtures/format-3/puzzle.toml",
    ];
    let files: Vec<_> = paths.iter().flat_map(|path| puzzle_files(&in_repository(path))).collect();
    assert!(files.len() > paths.len());
    for file in files {
        assert!(is_valid(&read(&file)), "{file:?}");
    }
}

#[test]
fn the_schema_and_the_reader_refuse_the_same_keys() {
    let is_valid = validator();
    assert!(is_valid(WIRE) && is_valid(ROPE));
    for (line, rest) in [
        ("titel = 'A'", WIRE),
        ("title = 'No map'", ""),
        ("mode = 'chain'", WIRE),
        ("format = 4", WIRE),
        ("laps = 1", WIRE),
        ("length = 0.25", ROPE),
        ("crossing = false", ROPE),
        ("winch = true", ROPE),
        ("wrap = false", ROPE),
    ] {
        let text = format!("{line}\n{rest}");
        assert!(!is_valid(&text), "{line}");
        Desk::with(&text).run("check a.toml").exits(2);
    }
}
