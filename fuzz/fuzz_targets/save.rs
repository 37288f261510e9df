//! Any bytes are either refused as a saved file, or give one that can be used and saved again.
//!
//! Saved files are not public, so their modules are compiled in here.

#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../src/grid/mod.rs"]
mod grid;
#[path = "../../src/level/mod.rs"]
mod level;
#[path = "../../src/save/progress.rs"]
mod progress;
#[path = "../../src/save/settings.rs"]
mod settings;
#[path = "../../src/save/storage.rs"]
mod storage;
#[path = "../../src/save/store.rs"]
mod store;

use level::Mode;
use progress::{Finder, LevelKey, Progress};
use serde::Deserialize;
use settings::{Action, Settings};
use storage::{Storage, Stored};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match store::parse::<Progress>(bytes) {
        Ok(progress) => use_progress(progress),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    if let Ok(settings) = store::parse::<Settings>(bytes) {
        use_settings(settings, bytes.len());
    }
});

fn use_progress(mut progress: Progress) {
    survives_saving(&progress);
    let table = toml::Table::try_from(&progress).unwrap();
    for name in table["levels"].as_table().unwrap().keys() {
        let key = LevelKey::deserialize(toml::Value::from(name.as_str())).unwrap();
        for (mode, win) in [(Mode::Wire, "RRR"), (Mode::Rope, "3R")] {
            let (best, attempt) = (progress.best(&key, mode), progress.attempt(&key).to_owned());
            progress.add_win(&key, mode, win, Finder::Player);
            assert_eq!(progress.best(&key, mode), Some(best.map_or(3, |best| best.min(3))));
            progress.set_attempt(&key, &attempt);
            assert_eq!(progress.attempt(&key), attempt);
        }
    }
    survives_saving(&progress);
}

fn use_settings(mut settings: Settings, choice: usize) {
    survives_saving(&settings);
    let keys: Vec<String> =
        Action::all().flat_map(|action| settings.keys_of(action)).map(str::to_owned).collect();
    for (index, action) in Action::all().enumerate() {
        let key = keys.get((choice + 7 * index) % (keys.len() + 1)).map_or("F1", String::as_str);
        settings.bind(action, key);
        assert_eq!(settings.keys_of(action)[0], key);
        assert!(settings.action_of(key).is_some());
    }
    survives_saving(&settings);
}

fn survives_saving<T: store::Saved + PartialEq + std::fmt::Debug>(value: &T) {
    let text = format!("format = {}\n{}", T::FORMAT, toml::to_string(value).unwrap());
    assert_eq!(&store::parse::<T>(text.as_bytes()).unwrap(), value);
}
