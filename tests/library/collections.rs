//! Reading a puzzle's rules, and whole folders and zips.

use std::fs;
use std::io::Write;
use std::path::Path;

use tautline::{Cell, Chapter, Collection, Tile};
use tempfile::TempDir;

use crate::puzzle;

const PLAIN: &str = "map = 'C@X'";
const FILES: [(&str, &str); 7] = [
    ("chapter.toml", "title = 'Pack'"),
    ("10-last/a.toml", PLAIN),
    ("10-last/chapter.toml", "note = 'No title.'"),
    ("2-first/10.toml", PLAIN),
    ("2-first/9.toml", PLAIN),
    ("2-first/notes.txt", "Not a puzzle"),
    ("2-first/.hidden.toml", "Nor this"),
];

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn refusal(path: &Path) -> String {
    Collection::load(path).unwrap_err().to_string()
}

#[test]
fn a_puzzle_tells_its_rules() {
    let keys = "author = 'A'\nnote = 'N'\nhints = ['H']\nlength = 4.5\ncrossing = false";
    let wire = puzzle(&format!("{keys}\n{PLAIN}"));
    assert_eq!((wire.author(), wire.note(), wire.hints()), ("A", "N", &["H".to_owned()][..]));
    assert_eq!((wire.length(), wire.allows_crossing(), wire.wraps()), (Some(4.5), false, false));
    assert_eq!((wire.laps(), wire.physics()), (None, None));
    let rope = puzzle(&format!("mode = 'rope'\nlaps = -2\n{PLAIN}"));
    assert_eq!((rope.length(), rope.allows_crossing(), rope.wraps()), (None, true, true));
    assert_eq!((rope.laps(), rope.physics()), (Some(-2), Some(1)));

    assert_eq!(wire.tiles().last(), Some((Cell { x: 2, y: 0 }, Tile::Socket)));
    assert_eq!([&wire, &rope].map(|it| it.tile(Cell { x: -1, y: 0 })), [Tile::Void, Tile::Socket]);
    for far in [i32::MIN, i32::MAX] {
        assert_eq!([&wire, &rope].map(|it| it.tile(Cell { x: far, y: far })), [Tile::Void; 2]);
    }
}

#[test]
fn a_folder_and_its_zip_come_in_playing_order() {
    let folder = folder_of(&FILES);
    let zipped = folder.path().join("pack.zip");
    let mut zip = zip::ZipWriter::new(fs::File::create(&zipped).unwrap());
    for (name, text) in FILES {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    for root in [folder.path(), &zipped] {
        let all = Collection::load(root).unwrap();
        let paths: Vec<_> = all.puzzles().map(|(path, _)| path).collect();
        let in_order = ["2-first/9.toml", "2-first/10.toml", "10-last/a.toml"];
        assert_eq!(paths, in_order.map(|name| root.join(name)));
        let told =
            |one: &Chapter| format!("{}|{}|{}", one.title(), one.note(), one.puzzles().len());
        let chapters: Vec<_> = all.chapters().iter().map(told).collect();
        assert_eq!(chapters, ["Pack||0", "2-first||2", "10-last|No title.|1"]);
        let alone = Collection::load(root.join("10-last/a.toml")).unwrap();
        assert!(alone.puzzles().map(|(_, puzzle)| puzzle.title()).eq(["a"]));
    }
}

#[test]
fn a_collection_is_never_empty_or_part_read() {
    let folder = folder_of(&[FILES[0], FILES[5]]);
    assert!(refusal(folder.path()).contains("this folder has no puzzle"));
    assert!(refusal(&folder.path().join("chapter.toml")).contains("there is no puzzle here"));
    assert!(refusal(&folder.path().join("absent")).contains("there is no such file"));
    for broken in ["b.toml", "chapter.toml"] {
        let folder = folder_of(&[("a.toml", PLAIN), (broken, "titel = 'B'")]);
        assert!(refusal(folder.path()).contains(&format!("{broken}:1:1")));
    }
}
