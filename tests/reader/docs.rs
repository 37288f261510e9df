//! The puzzles that the manual shows are real, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use tautline::{Game, Mode, Puzzle, RopeGame};

fn wins(puzzle: &Puzzle, moves: &str) -> bool {
    if puzzle.mode() == Mode::Rope {
        let mut game = RopeGame::new(puzzle).unwrap();
        game.play(moves).unwrap();
        return game.is_solved();
    }
    let mut game = Game::new(puzzle).unwrap();
    game.play(moves).unwrap().is_empty() && game.is_solved()
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)))
}

#[test]
fn each_link_in_the_docs_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(file.exists(), "{page:?}: {link}");
            if !heading.is_empty() {
                let target = fs::read_to_string(file).unwrap();
                let mut headings = target.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|line| anchor(line) == heading), "{page:?}: {link}");
            }
        }
    }
}

#[test]
fn each_puzzle_in_the_docs_reads_and_its_solution_wins() {
    let mut won = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
        for block in blocks.filter(|block| block.lines().any(|line| line.starts_with("map ="))) {
            let puzzle: Puzzle = block.parse().unwrap_or_else(|error| panic!("{page:?}\n{error}"));
            let Some(solution) = puzzle.solution() else { continue };
            assert!(wins(&puzzle, solution), "{page:?}{block}");
            won += 1;
        }
    }
    assert!(won > 0);
}
