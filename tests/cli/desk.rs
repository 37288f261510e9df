//! A scratch folder to run the program in, and the puzzles that several tests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tautline");

pub const WIRE: &str = "length = 9\nmap = ['........', 'C@..*..X', '........']\n";
pub const ROPE: &str = "mode = 'rope'\nlaps = 2\nmap = ['.@...X..', '#C######']\n";
/// The gate never opens, which only a search can show, and the wire can wind for ever.
pub const ENDLESS: &str = "map = ['r......##', '.......RX', 'C@.O.O.##', '.......##']\n";

pub struct Desk(TempDir);

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A desk with `text` in `a.toml`.
    pub fn with(text: &str) -> Self {
        let desk = Self::new();
        desk.write("a.toml", text);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn picture(&self, name: &str) -> vello_cpu::Pixmap {
        let bytes = std::fs::read(self.path(name)).unwrap();
        vello_cpu::Pixmap::from_png(std::io::Cursor::new(bytes)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        read(&self.path(name))
    }

    /// Runs a line whose arguments hold no space.
    pub fn run(&self, line: &str) -> Outcome {
        self.feed(&line.split_whitespace().collect::<Vec<_>>(), "")
    }

    pub fn feed(&self, args: &[&str], input: &str) -> Outcome {
        let mut command = Command::new(PROGRAM);
        command.args(args).current_dir(&self.0).write_stdin(input);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("NO_COLOR", "1");
        let output = command.timeout(Duration::from_secs(300)).output().unwrap();
        Outcome {
            code: output.status.code().unwrap_or_else(|| panic!("{args:?} hung or was killed")),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Bad input gives no result, only a message.
    #[track_caller]
    pub fn is_refused_with(&self, words: &str) {
        assert!(self.code == 2 && self.out.is_empty() && self.err.contains(words), "{self:#?}");
    }

    #[track_caller]
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn object(&self) -> Value {
        let [object] = self.objects().try_into().expect("one line");
        object
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// With the same line ends on every checkout.
pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Every puzzle file under `path`.
pub fn puzzle_files(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        let is_puzzle =
            path.extension() == Some("toml".as_ref()) && !path.ends_with("chapter.toml");
        return is_puzzle.then(|| path.to_owned()).into_iter().collect();
    }
    fs::read_dir(path).unwrap().flat_map(|entry| puzzle_files(&entry.unwrap().path())).collect()
}
