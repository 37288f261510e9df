//! Each limit, from just inside and just outside.

use insta::assert_snapshot;
use tautline::Puzzle;

use crate::{load, refusal};

const MOST_BYTES: usize = 8 << 20;

fn map(width: usize, height: usize) -> String {
    let row = ".".repeat(width) + "\n";
    format!("map = '''\nC@{}{}'''", &row[2..], row.repeat(height - 1))
}

fn padded(bytes: usize) -> String {
    let start = "map = 'C@.X'\n#";
    start.to_owned() + &"-".repeat(bytes - start.len())
}

#[test]
fn the_largest_of_everything_is_read() {
    assert!(map(1024, 1024).parse::<Puzzle>().is_ok());
    assert!(load("full.toml", padded(MOST_BYTES).as_bytes()).is_ok());
    assert!("solution = '10000000R'\nmap = 'C@.X'".parse::<Puzzle>().is_ok());
}

#[test]
fn one_more_is_refused_by_name() {
    let reports = [
        load("large.toml", padded(MOST_BYTES + 1).as_bytes()).unwrap_err(),
        refusal(&map(1025, 2)).to_string(),
        refusal(&map(2, 1025)).to_string(),
        refusal("solution = '5000000R 5000001L'\nmap = 'C@.X'").to_string(),
        refusal(&format!("map = 'C@.X'\n[meta]\na = [\n{}]", "1,\n".repeat(50_000))).to_string(),
        refusal("mode = 'rope'\nlaps = 1000001\nmap = 'C@.X'").to_string(),
    ];
    assert_snapshot!(reports.join("\n\n"));
}

#[test]
fn a_huge_file_is_not_read_to_its_end() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 33).unwrap();
    let error = Puzzle::load(file.path()).unwrap_err();
    assert!(error.to_string().contains("over the limit of 8 MiB"), "{error}");
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    for deep in
        ["[".repeat(20_000), "{a=".repeat(20_000), format!("{{{}a=1}}", "a.".repeat(20_000))]
    {
        let error = refusal(&format!("map = 'C@.X'\nmeta = {deep}"));
        assert!(error.to_string().len() < 1_000, "the report must stay short");
    }
}
