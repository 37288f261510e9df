//! Any bytes are either refused as a code or a zip, or give what can be shared again.
//!
//! Their readers are not public, so the modules are compiled in here.

#![no_main]
#![allow(dead_code, unused_imports, unfulfilled_lint_expectations)]

#[path = "../../src/grid/mod.rs"]
mod grid;
#[path = "../../src/level/mod.rs"]
mod level;

use level::{Puzzle, PuzzleError, code, pack};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    assert!(!code::is_in(&text) || code::is_meant(&text) || text.to_lowercase().contains(".toml"));
    // A right checksum lets the bytes reach the inflater, which chance would never do.
    for code in [text.into_owned(), code::wrap(bytes)] {
        match code::puzzle_text(&code).and_then(|text| text.parse::<Puzzle>()) {
            Ok(puzzle) => {
                let again = code::puzzle_text(&code::encode(&puzzle).unwrap()).unwrap();
                assert_eq!(again.parse::<Puzzle>().unwrap().to_toml(), puzzle.to_toml());
            }
            Err(error) => assert_printable(&error),
        }
    }
    match pack::read(bytes) {
        Ok(pack) => {
            let is_name = |part| matches!(part, std::path::Component::Normal(_));
            assert!(pack.files.iter().all(|(path, _)| path.components().all(is_name)));
            assert_eq!(pack::read(&pack::write(&pack.files).unwrap()).unwrap().files, pack.files);
        }
        Err(error) => assert_printable(&error),
    }
});

fn assert_printable(error: &PuzzleError) {
    assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
}
