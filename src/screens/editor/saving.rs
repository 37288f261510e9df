//! Saving, and the questions that keep a draft or a file from being lost.

use std::path::Path;

use super::draft::Draft;
use super::file::{File, Recovery};
use crate::level::PuzzleError;
use crate::level::collection::is_toml;
use crate::screens::prelude::*;
use crate::screens::screen::{Naming, Question};

/// What follows once the draft is safe.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Then {
    Stay,
    Close,
    Quit,
}

pub(super) struct Saver {
    pub file: File,
    /// A draft that a crash left behind, until the author has said what to do with it.
    found: Option<Recovery>,
    /// What follows the question that is open.
    then: Then,
    /// For Save as: the file that is to take its place, while the author is asked about overwriting it.
    successor: Option<File>,
}

impl Saver {
    pub fn open(path: &Path, shared: &Shared) -> Result<(Self, Draft), PuzzleError> {
        let file = File::at(path, shared.storage.clone())?;
        let draft = Draft::new(&file.text).map_err(|error| error.in_file(path))?;
        Ok((Self { found: file.recovery(), file, then: Then::Stay, successor: None }, draft))
    }

    pub fn is_dirty(&self, draft: &Draft) -> bool {
        draft.text != self.file.text
    }

    pub fn has_found_draft(&self) -> bool {
        self.found.is_some()
    }

    pub fn offer_found_draft(&self) -> Question {
        Question {
            heading: "Recover your draft?",
            detail: format!(
                "The editor closed with changes to {} that were never saved.",
                self.file.name()
            ),
            choices: &[Choice::Recover, Choice::Discard],
        }
    }

    pub fn ask_if_unsaved(&mut self, then: Then, draft: &Draft) -> Option<Question> {
        self.then = then;
        self.is_dirty(draft).then(|| Question {
            heading: "Save your changes?",
            detail: format!("{} has changes that are not saved.", self.file.name()),
            choices: &[Choice::Save, Choice::Discard, Choice::Cancel],
        })
    }

    pub fn keep_copy(&self, draft: &mut Draft) {
        if let Err(error) = self.file.keep_recovery(&draft.text) {
            draft.remark =
                Some(format!("No copy can be kept against a crash ({error}), so save often."));
        }
    }

    pub fn save(&mut self, then: Then, draft: &mut Draft, shared: &mut Shared) -> Transition {
        self.then = then;
        if !self.file.changed_on_disk() {
            return self.overwrite(draft, shared);
        }
        let cause =
            format!("Something else has written to {} since it was opened.", self.file.name());
        Transition::Open(Route::Ask(Question {
            heading: "The file has changed on disk",
            detail: cause + " If you load it, undo brings your draft back.",
            choices: &[Choice::Cancel, Choice::Overwrite, Choice::Load],
        }))
    }

    pub fn ask_for_name(&self, shared: &Shared) -> Naming {
        let folder = self.file.path.parent().unwrap_or(&self.file.path);
        let detail = match shared.page {
            Some(_) => "It is kept in this browser, under Your puzzles.".into(),
            None => format!("A name in {}, or a whole path.", folder.display()),
        };
        Naming { heading: "Save as", detail, text: self.file.name() }
    }

    pub fn save_as(&mut self, name: &str, draft: &mut Draft, shared: &mut Shared) -> Transition {
        let mut path = self.file.path.parent().unwrap_or(&self.file.path).join(name);
        if !is_toml(&path) {
            path.as_mut_os_string().push(".toml");
        }
        self.then = Then::Stay;
        match File::at(&path, shared.storage.clone()) {
            Ok(file) if file.path == self.file.path => self.save(Then::Stay, draft, shared),
            Ok(file) if file.is_on_disk() => {
                let detail = format!("There is already a file called {}.", file.name());
                self.successor = Some(file);
                let choices = &[Choice::Cancel, Choice::Overwrite];
                Transition::Open(Route::Ask(Question { heading: "Replace it?", detail, choices }))
            }
            Ok(file) => self.move_to(file, draft, shared),
            Err(error) => {
                shared.notify(error.in_one_line());
                Transition::Stay
            }
        }
    }

    /// The old file stays as it was last saved. If the new one cannot be written, nothing changes.
    fn move_to(&mut self, file: File, draft: &mut Draft, shared: &mut Shared) -> Transition {
        let old = std::mem::replace(&mut self.file, file);
        if self.write(draft, shared) {
            old.drop_recovery();
        } else {
            self.file = old;
        }
        Transition::Stay
    }

    pub fn answered(
        &mut self,
        choice: Choice,
        draft: &mut Draft,
        shared: &mut Shared,
    ) -> Transition {
        if let Some(file) = self.successor.take() {
            let agrees = choice == Choice::Overwrite;
            return if agrees { self.move_to(file, draft, shared) } else { Transition::Stay };
        }
        match (choice, self.found.take()) {
            (Choice::Discard, _) => {
                self.file.drop_recovery();
                return self.carry_on();
            }
            // Only a clear "discard" loses a draft; recovering one can be undone.
            (_, Some(found)) => {
                draft.replace(&found.text);
                self.file.draft_is_older = found.is_older;
            }
            (Choice::Save, _) => return self.save(self.then, draft, shared),
            (Choice::Overwrite, _) => return self.overwrite(draft, shared),
            (Choice::Load, _) => match Self::open(&self.file.path, shared) {
                Ok((fresh, _)) => {
                    draft.replace(&fresh.file.text);
                    self.file = fresh.file;
                }
                Err(error) => shared.notify(format!("Cannot load it: {}", error.problems()[0])),
            },
            _ => {}
        }
        Transition::Stay
    }

    fn overwrite(&mut self, draft: &mut Draft, shared: &mut Shared) -> Transition {
        if self.write(draft, shared) { self.carry_on() } else { Transition::Stay }
    }

    /// Tells whether it could.
    fn write(&mut self, draft: &mut Draft, shared: &mut Shared) -> bool {
        let path = self.file.path.clone();
        if let Err(error) = self.file.save(&draft.text) {
            shared.notify(format!(
                "Cannot save {}: {error}. Your draft is still here.",
                path.display()
            ));
            return false;
        }
        let next = match draft.puzzle.as_ref().is_ok_and(|puzzle| puzzle.solution.is_none()) {
            true => "Store its solution to give it a par",
            false => "It is in Levels, under Your puzzles",
        };
        draft.remark = Some(format!("Saved. {next}. {}", path.display()));
        // TOML cannot hold a path that is not Unicode.
        if !shared.progress.authored.contains(&path) && path.to_str().is_some() {
            shared.progress.change(move |progress| progress.authored.extend([path.clone()]));
        }
        true
    }

    fn carry_on(&self) -> Transition {
        match self.then {
            Then::Stay => Transition::Stay,
            Then::Close => Transition::BACK,
            Then::Quit => Transition::Quit,
        }
    }
}
