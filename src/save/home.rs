//! Where the game keeps its files.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Home {
    pub fn find() -> Self {
        let chosen = std::env::var_os("TAUTLINE_HOME").filter(|path| !path.is_empty());
        match (chosen, directories::ProjectDirs::from("", "", "tautline")) {
            (None, Some(usual)) => {
                Self { config: usual.config_dir().into(), data: usual.data_dir().into() }
            }
            (chosen, _) => {
                let folder = PathBuf::from(chosen.unwrap_or(".tautline".into()));
                Self { config: folder.clone(), data: folder }
            }
        }
    }

    pub fn puzzles(&self) -> PathBuf {
        self.data.join("puzzles")
    }
}

/// FNV-1a, in hexadecimal. Saved files are keyed by it, so it must never change.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, step))
}
