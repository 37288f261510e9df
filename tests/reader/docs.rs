//! The puzzles that the manual shows are real.

use std::fs;
use std::path::Path;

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

#[test]
fn each_puzzle_in_the_docs_reads_and_its_solution_wins() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut won = 0;
    for page in pages.chain([root.join("README.md")]) {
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
