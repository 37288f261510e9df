//! Saving, and the questions that keep a draft or a file from being lost.

use super::Editor;
use crate::app::screens::ask::Ask;
use crate::app::screens::prelude::*;

/// What follows once the draft is safe.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Then {
    Stay,
    Close,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    Recover,
    Unsaved(Then),
    Overwrite(Then),
}

impl Editor {
    pub(super) fn ask(&mut self, question: Question) -> Go {
        self.question = Some(question);
        let name = self.file.name();
        Go::open(match question {
            Question::Recover => Ask::new(
                "Recover your draft?",
                &format!("The editor closed with changes to {name} that were never saved."),
                &["Recover", "Discard"],
            ),
            Question::Unsaved(_) => Ask::new(
                "Save your changes?",
                &format!("{name} has changes that are not saved."),
                &["Save", "Discard", "Cancel"],
            ),
            Question::Overwrite(_) => Ask::new(
                "The file has changed on disk",
                &format!(
                    "Something else has written to {name} since it was opened. If you load it, undo brings your draft back."
                ),
                &["Cancel", "Overwrite", "Load it"],
            ),
        })
    }

    pub(super) fn save(&mut self, then: Then, shared: &mut Shared) -> Go {
        if self.file.changed_on_disk() {
            self.ask(Question::Overwrite(then))
        } else {
            self.overwrite(then, shared)
        }
    }

    fn overwrite(&mut self, then: Then, shared: &mut Shared) -> Go {
        let path = self.file.path.clone();
        if let Err(error) = self.file.save(&self.draft.text) {
            shared.notify(format!(
                "Cannot save {}: {error}. Your draft is still here.",
                path.display()
            ));
            return Go::Stay;
        }
        let lacks_par = self.draft.puzzle.as_ref().is_ok_and(|puzzle| puzzle.solution.is_none());
        let next = if lacks_par {
            "Store its solution with K to give it a par"
        } else {
            "It is in Levels, under Your puzzles"
        };
        self.remark = Some(format!("Saved. {next}. {}", path.display()));
        // TOML cannot hold a path that is not Unicode.
        if !shared.progress.authored.contains(&path) && path.to_str().is_some() {
            shared.progress.change(move |progress| progress.authored.extend([path.clone()]));
        }
        Self::carry_on(then)
    }

    fn carry_on(then: Then) -> Go {
        match then {
            Then::Stay => Go::Stay,
            Then::Close => Go::BACK,
            Then::Quit => Go::Quit,
        }
    }

    fn load_from_disk(&mut self, shared: &mut Shared) {
        match Self::open(&self.file.path, shared) {
            Ok(fresh) => {
                self.draft.replace(&fresh.file.text);
                self.file = fresh.file;
            }
            Err(error) => shared.notify(format!("Cannot load it: {}", error.problems()[0])),
        }
    }

    pub(super) fn answered(&mut self, reply: Reply, shared: &mut Shared) -> Go {
        match (self.question.take(), reply, self.recovered.take()) {
            (Some(Question::Recover), Reply::Choice(1), _) => self.file.drop_recovery(),
            // Only a clear "discard" loses a draft; recovering one can be undone.
            (Some(Question::Recover), _, Some((text, is_older))) => {
                self.draft.replace(&text);
                self.file.draft_is_older = is_older;
            }
            (Some(Question::Unsaved(then)), Reply::Choice(0), _) => return self.save(then, shared),
            (Some(Question::Unsaved(then)), Reply::Choice(1), _) => {
                self.file.drop_recovery();
                return Self::carry_on(then);
            }
            (Some(Question::Overwrite(then)), Reply::Choice(1), _) => {
                return self.overwrite(then, shared);
            }
            (Some(Question::Overwrite(_)), Reply::Choice(2), _) => self.load_from_disk(shared),
            _ => {}
        }
        Go::Stay
    }
}
