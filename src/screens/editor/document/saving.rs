//! Saving, and the questions that keep a draft or a file from being lost.

use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::file::{File, Recovery};
use crate::campaign::{KeptDraft, shelving};
use crate::level::collection::{is_chapter_file, is_toml};
use crate::level::{FileKey, PuzzleError, quoted};
use crate::save::Stored;
use crate::screens::prelude::*;
use crate::screens::screen::{Naming, Question};
use crate::screens::transfer::NOT_STORED;

/// What follows once the draft is safe.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Then {
    Stay,
    Close,
    Quit,
}

pub(crate) struct Saver {
    pub file: File,
    /// A draft that a crash left behind, until the author has said what to do with it.
    found: Option<Recovery>,
    /// What follows the question that is open.
    then: Then,
    /// For Save as: the file that is to take its place, while the author is asked about overwriting it.
    successor: Option<File>,
}

impl Saver {
    pub fn open(subject: Subject, app: &AppState) -> Result<(Self, Draft), PuzzleError> {
        let storage = app.storage.clone();
        let gone = |what: &str| {
            PuzzleError::whole(&format!("that {what} has been removed elsewhere"), "choose another")
        };
        let (mut file, chosen) = match subject {
            Subject::NewPuzzle => (File::new_puzzle(storage), None),
            Subject::File(file) => {
                (File::at(&file.locate(&*storage).ok_or(gone("puzzle"))?, storage)?, None)
            }
            Subject::Draft(kept_in) => {
                let kept = KeptDraft::read(&kept_in, &*storage).ok_or(gone("draft"))?;
                let file =
                    kept.locate(&*storage).and_then(|path| File::at(&path, storage.clone()).ok());
                let file = file.filter(|file| Draft::new(&file.text).is_ok());
                (file.unwrap_or_else(|| File::new_puzzle(storage)), Some((kept_in, kept)))
            }
        };
        let mut draft = Draft::new(&file.text).map_err(|error| error.in_file(&file.path))?;
        let found = match chosen {
            Some(recovery) => {
                recover(recovery, &mut file, &mut draft);
                None
            }
            None => file.waiting_draft(),
        };
        Ok((Self { file, found, then: Then::Stay, successor: None }, draft))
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

    pub fn keep_copy(&mut self, draft: &mut Draft) {
        if let Err(error) = self.file.keep_recovery(&draft.text) {
            draft.remark =
                Some(format!("No copy can be kept against a crash ({error}), so save often."));
        }
    }

    pub fn save(&mut self, then: Then, draft: &mut Draft, app: &mut AppState) -> Transition {
        self.then = then;
        self.file.follow();
        if !self.file.changed_on_disk() {
            return self.overwrite(draft, app);
        }
        let cause =
            format!("Something else has written to {} since it was opened.", self.file.name());
        Transition::Open(Route::Ask(Question {
            heading: "The file has changed on disk",
            detail: cause + " If you load it, undo brings your draft back.",
            choices: &[Choice::Cancel, Choice::Overwrite, Choice::Load],
        }))
    }

    pub fn ask_for_name(&self, app: &AppState) -> Naming {
        let folder = self.file.path.parent().unwrap_or(&self.file.path);
        let detail = match app.page {
            Some(_) => "It is kept in this browser, under Your puzzles.".into(),
            None => format!("A name in {}, or a whole path.", folder.display()),
        };
        Naming { heading: "Save as", detail, text: self.file.name() }
    }

    pub fn save_as(&mut self, typed: &str, draft: &mut Draft, app: &mut AppState) -> Transition {
        self.then = Then::Stay;
        self.file.follow();
        let (path, title) = self.destination(typed, app);
        if is_chapter_file(&path) {
            app.notify("chapter.toml holds a chapter's title. Choose another name.".into());
            return Transition::Stay;
        }
        if let Some(title) = title.and_then(|title| quoted(title).parse().ok()) {
            draft.edit(|document| document.set(FileKey::Title, title));
        }
        match File::at(&path, app.storage.clone()) {
            Ok(file) if file.path == self.file.path && file.stored.is_some() => {
                self.save(Then::Stay, draft, app)
            }
            Ok(file) if file.stored.is_some() => {
                let detail = format!("There is already a file called {}.", file.name());
                self.successor = Some(file);
                let choices = &[Choice::Cancel, Choice::Overwrite];
                Transition::Open(Route::Ask(Question { heading: "Replace it?", detail, choices }))
            }
            Ok(file) => self.move_to(file, draft, app),
            Err(error) => {
                app.notify(error.in_one_line());
                Transition::Stay
            }
        }
    }

    /// The path that a typed name stands for, and the title that will list the puzzle by that name.
    fn destination<'a>(&self, typed: &'a str, app: &AppState) -> (PathBuf, Option<&'a str>) {
        let storage = &*app.storage;
        let folder = match self.file.path.parent() {
            Some(folder) if !shelving::is_deleted(folder, storage) => folder.to_owned(),
            _ => storage.home().puzzles(),
        };
        let has_ending = is_toml(typed.as_ref());
        let file_name = if has_ending { typed.to_owned() } else { format!("{typed}.toml") };
        let name = &typed[..file_name.len() - ".toml".len()];
        let is_path =
            Path::new(typed).has_root() || typed.starts_with("./") || typed.starts_with("../");
        let is_plain = !name.starts_with('.')
            && !name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c))
            && !is_chapter_file(file_name.as_ref());
        if is_path && app.page.is_none() {
            (folder.join(file_name), None)
        } else if is_plain {
            // Your puzzles shows titles, and renames files as it tidies them.
            let is_title =
                !has_ending && shelving::is_in_data(&storage.real_path(&folder), storage);
            (folder.join(&file_name), is_title.then_some(name))
        } else {
            (storage.unused(&folder.join(shelving::file_name_for(name) + ".toml")), Some(name))
        }
    }

    /// The old file stays as it was last saved. If the new one cannot be written, nothing changes.
    fn move_to(&mut self, mut file: File, draft: &mut Draft, app: &mut AppState) -> Transition {
        self.file.pass_recovery_to(&mut file);
        file.follow();
        let old = std::mem::replace(&mut self.file, file);
        if !self.write(draft, app) {
            self.file = old;
        }
        Transition::Stay
    }

    pub fn answered(
        &mut self,
        choice: Choice,
        draft: &mut Draft,
        app: &mut AppState,
    ) -> Transition {
        if let Some(file) = self.successor.take() {
            let agrees = choice == Choice::Overwrite;
            return if agrees { self.move_to(file, draft, app) } else { Transition::Stay };
        }
        match (choice, self.found.take()) {
            (Choice::Discard, found) => {
                found.into_iter().for_each(|found| self.file.adopt(found));
                self.file.drop_recovery();
                return self.carry_on();
            }
            // Only a clear "discard" loses a draft; recovering one can be undone.
            (_, Some(found)) => recover(found, &mut self.file, draft),
            (Choice::Save, _) => return self.save(self.then, draft, app),
            (Choice::Overwrite, _) => {
                // The file may have moved while the question was open.
                self.file.follow();
                return self.overwrite(draft, app);
            }
            (Choice::Load, _) => match self.read_again(app) {
                Ok(fresh) => {
                    draft.replace(&fresh.text);
                    // Its copy is left on the list of drafts, since only this editor could undo to it.
                    self.file = fresh;
                }
                Err(error) => app.notify(format!("Cannot load it: {}", error.problems()[0])),
            },
            _ => {}
        }
        Transition::Stay
    }

    fn read_again(&mut self, app: &AppState) -> Result<File, PuzzleError> {
        self.file.follow();
        let fresh = File::at(&self.file.path, app.storage.clone())?;
        Draft::new(&fresh.text).map(|_| fresh)
    }

    fn overwrite(&mut self, draft: &mut Draft, app: &mut AppState) -> Transition {
        if self.write(draft, app) { self.carry_on() } else { Transition::Stay }
    }

    /// Writes the draft to its file, and tells whether that worked.
    fn write(&mut self, draft: &mut Draft, app: &mut AppState) -> bool {
        let restored =
            self.file.restore_if_deleted().map_err(|error| error.problems()[0].cause.clone());
        let saved =
            restored.and_then(|()| self.file.save(&draft.text).map_err(|error| error.to_string()));
        let path = self.file.path.clone();
        let next = match draft.puzzle.as_ref().is_ok_and(|puzzle| puzzle.solution.is_none()) {
            true => "Store its solution to give it a par",
            false => "It is in Levels, under Your puzzles",
        };
        match saved {
            Ok(Stored::Lasting) => {
                draft.remark = Some(format!("Saved. {next}. {}", path.display()))
            }
            Ok(Stored::UntilExit) => app.notify(format!("{NOT_STORED} Download it to keep it.")),
            Err(cause) => {
                let path = path.display();
                app.notify(format!("Cannot save {path}: {cause}. Your draft is still here."));
                return false;
            }
        }
        let is_listed =
            shelving::is_in_data(&path, &*app.storage) || app.progress.authored.contains(&path);
        // TOML cannot hold a path that is not Unicode.
        if !is_listed && path.to_str().is_some() {
            app.progress.change(move |progress| progress.authored.extend([path.clone()]));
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

fn recover(recovery: Recovery, file: &mut File, draft: &mut Draft) {
    draft.replace(&recovery.1.text);
    file.adopt(recovery);
}
