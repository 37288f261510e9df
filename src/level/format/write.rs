//! Writing a puzzle as TOML 1.0, which every editor reads.

use std::fmt::Write;

use crate::level::{Mode, Puzzle, Theme, is_printable};

/// A one-line TOML string that reads back as `text`, and is safe to print.
pub(crate) fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        let _ = match c {
            '"' | '\\' => write!(out, "\\{c}"),
            '\n' => write!(out, "\\n"),
            _ if !is_printable(c) => write!(out, "\\u{:04X}", c as u32),
            _ => write!(out, "{c}"),
        };
    }
    out + "\""
}

impl Puzzle {
    pub(crate) fn to_toml(&self) -> String {
        let mut text = String::new();
        for (key, value) in [("title", &self.title), ("author", &self.author), ("note", &self.note)]
        {
            if !value.is_empty() {
                text += &format!("{key} = {}\n", quoted(value));
            }
        }
        if !self.hints.is_empty() {
            let hints: Vec<_> = self.hints.iter().map(|hint| quoted(hint)).collect();
            text += &format!("hints = [{}]\n", hints.join(", "));
        }
        if self.theme != Theme::usual(self.mode) {
            text += &format!("theme = {}\n", quoted(self.theme.name()));
        }
        if !self.needs.is_empty() {
            let names: Vec<_> = self.needs.iter().map(|idea| quoted(idea.name())).collect();
            text += &format!("needs = [{}]\n", names.join(", "));
        }
        if let Some(solution) = &self.solution {
            text += &format!("solution = {}\n", quoted(solution));
        }
        text += &self.rules_toml();
        if let Some(practice) = &self.practice {
            text += &format!("\n[practice]\n{}", practice.to_toml());
        }
        text
    }

    /// Writes only the keys that affect play. Saved progress is keyed by a hash of this text, so it
    /// must never change for any existing puzzle.
    pub(crate) fn rules_toml(&self) -> String {
        let rope = self.mode == Mode::Rope;
        let lines = [
            rope.then(|| "mode = \"rope\"".to_owned()),
            // Debug formatting keeps a huge length a float. As an integer it would overflow in
            // TOML.
            self.length.map(|n| {
                if n < 1e15 { format!("length = {n}") } else { format!("length = {n:?}") }
            }),
            (!self.crossing).then(|| "crossing = false".to_owned()),
            (self.board.extent.wrap && !rope).then(|| "wrap = true".to_owned()),
            self.winch.then(|| "winch = true".to_owned()),
            self.laps.map(|laps| format!("laps = {laps}")),
            (self.physics != 1).then(|| format!("physics = {}", self.physics)),
            Some("map = '''".to_owned()),
        ];
        let lines = lines.into_iter().flatten().chain(self.board.rows());
        lines.map(|line| line + "\n").collect::<String>() + "'''\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_winch_that_is_there_changes_the_rules_text() {
        for (key, line) in [("winch = false", ""), ("winch = true", "winch = true\n")] {
            let puzzle: Puzzle = format!("{key}\nmap = 'C@X'").parse().unwrap();
            assert_eq!(puzzle.rules_toml(), format!("{line}map = '''\nC@X\n'''\n"));
        }
    }

    #[test]
    fn the_physics_key_gives_the_rules_text_that_saved_wins_are_keyed_by() {
        for (key, line) in [("", ""), ("physics = 1", ""), ("physics = 2", "physics = 2\n")] {
            let puzzle: Puzzle = format!("mode = 'rope'\n{key}\nmap = 'C@X'").parse().unwrap();
            assert_eq!(
                puzzle.rules_toml(),
                format!("mode = \"rope\"\n{line}map = '''\nC@X\n'''\n")
            );
        }
    }
}
