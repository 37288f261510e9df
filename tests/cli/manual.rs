//! The manual's sessions print what it says they do.

use crate::desk::{Desk, in_repository, read};

const FILE: &str = "mine.toml";
/// The tutorial has its reader save the puzzle here too.
const FILE_IN_FOLDER: &str = "my-puzzles/1-slalom.toml";

/// Follows a page as a reader would, and returns how many commands it ran. A `toml` block with a
/// map is saved, a `diff` block changes one line of it, and a `console` block is run.
fn follow(page: &str) -> usize {
    let (desk, page, mut commands) = (Desk::new(), read(&in_repository(page)), 0);
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("toml", text) if text.contains("map =") => {
                [FILE, FILE_IN_FOLDER].into_iter().for_each(|file| desk.write(file, text));
            }
            ("diff", text) => {
                let (old, new) = text.strip_prefix('-').unwrap().split_once("\n+").unwrap();
                assert!(desk.read(FILE).contains(old), "{block}");
                desk.write(FILE, &desk.read(FILE).replace(old, new.trim_end()));
            }
            ("console", text) => {
                for entry in text.split("$ tautline ").skip(1) {
                    let (line, printed) = entry.split_once('\n').unwrap();
                    assert_eq!(run(&desk, line), printed, "{line}");
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    commands
}

/// What reaches the terminal.
fn run(desk: &Desk, line: &str) -> String {
    let Some((line, file)) = line.split_once(" > ") else {
        let outcome = desk.run(line);
        return outcome.err + &outcome.out;
    };
    let outcome = desk.run(line).exits(0);
    desk.write(file, &outcome.out);
    outcome.err
}

#[test]
fn the_tutorial_is_true() {
    assert!(follow("docs/authoring.md") >= 8);
}

#[test]
fn the_examples_of_the_commands_are_true() {
    assert!(follow("docs/commands.md") >= 6);
}

#[test]
fn the_examples_of_the_rules_are_true() {
    assert!(follow("docs/format.md") >= 7);
}
