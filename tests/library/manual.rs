//! What the library's two pages say, beyond the programs in them, which run as doctests.

use std::collections::BTreeMap;
use std::fs::read_to_string;
use std::path::{Path, PathBuf};

use tautline::RopeGame;

use crate::{game, puzzle};

/// A doctest cannot hold these, since it hides each line that starts with `#`.
#[test]
fn the_manual_shows_what_is_printed() {
    let manual = include_str!("../../docs/library.md").replace('\r', "");
    let trace = game("map = ['....', 'C@*.']").trace("RU").unwrap();
    let level = "mode = 'rope'\nmap = ['........', '........', '.@..*...', '#C######']";
    let mut rope = RopeGame::new(&puzzle(level)).unwrap();
    rope.walk("16R 16RJ 50R").unwrap();
    for printed in [trace.to_string(), rope.to_string()] {
        assert!(manual.contains(&format!("```text\n{printed}\n```")), "{printed}");
    }
}

#[test]
fn each_page_lists_every_public_name_and_call() {
    let plane = sources(Path::new("src/plane"));
    let mut others = sources(Path::new("src"));
    others.retain(|path| !plane.contains(path));
    for (page, root, files) in
        [("docs/library.md", "src/lib.rs", others), ("docs/plane.md", "src/plane/mod.rs", plane)]
    {
        let (page, mut calls) = (read_to_string(page).unwrap(), 0);
        let (_, table) = page.split_once("## The public API").unwrap();
        let methods = public_methods(&files);
        for name in exports(&read_to_string(root).unwrap()) {
            let is_about = |row: &&str| {
                row.split('|').nth(1).is_some_and(|it| it.contains(&format!("`{name}`")))
            };
            let row = table.lines().find(is_about).unwrap_or_else(|| panic!("no row for {name}"));
            for method in methods.get(&name).into_iter().flatten() {
                assert!(row.contains(&format!("`{method}`")), "{name}::{method} is not listed");
                calls += 1;
            }
        }
        assert!(calls > 30, "only {calls} calls were found");
    }
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The types and constants that a module's `pub use` lines name.
fn exports(code: &str) -> Vec<String> {
    let lists = code.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap());
    lists
        .flat_map(words)
        .filter(|word| word.starts_with(char::is_uppercase))
        .map(Into::into)
        .collect()
}

/// The `pub fn`s in `impl` blocks, by the name of their type. It relies on rustfmt's layout. A name
/// that several types share counts only in the folder where it is declared `pub`.
fn public_methods(files: &[PathBuf]) -> BTreeMap<String, Vec<String>> {
    let codes = Vec::from_iter(files.iter().map(|path| read_to_string(path).unwrap()));
    let is_public_beside = |path: &Path, name: &str| {
        let declares =
            |line: &str| words(line).take(3).skip(2).eq([name]) && line.starts_with("pub ");
        let mut homes = files.iter().zip(&codes).filter(|(_, code)| code.lines().any(declares));
        homes.any(|(home, _)| home.iter().take(2).eq(path.iter().take(2)))
    };
    let mut methods: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (path, code) in files.iter().zip(&codes) {
        for block in code.split("\nimpl").skip(1).map(|rest| rest.split("\n}").next().unwrap()) {
            let owner = words(block).find(|word| word.starts_with(char::is_uppercase)).unwrap();
            let signatures = block.lines().filter_map(|line| line.strip_prefix("    pub "));
            let names = signatures.filter_map(|line| words(line.split_once("fn ")?.1).next());
            let names = Vec::from_iter(names.map(str::to_owned));
            if !names.is_empty() && is_public_beside(path, owner) {
                methods.entry(owner.to_owned()).or_default().extend(names);
            }
        }
    }
    methods
}
