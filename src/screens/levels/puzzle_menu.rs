//! What can be done with a level that is not built in: copying, naming, filing and deleting it.

use std::path::{Path, PathBuf};

use crate::campaign::{Chapter, Level, LevelId, Shelf, shelving};
use crate::level::PuzzleError;
use crate::level::collection::is_zip_name;
use crate::save::{PathKind, Storage, TrackedFile};
use crate::screens::prelude::*;
use crate::screens::screen::{Naming, Question};
use crate::screens::transfer::{download_puzzle, send_out};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item {
    Edit,
    Duplicate,
    Rename,
    /// These two move the level or its chapter by this many places.
    Reorder(isize),
    ReorderChapter(isize),
    ChooseChapter,
    /// The chapter at this place in the library.
    Into(usize),
    IntoNamed,
    RenameChapter,
    Share,
    Download,
    ZipChapter,
    ZipAll,
    Delete,
    DeleteChapter,
    Forget,
    Restore,
    Destroy,
}

pub(crate) struct PuzzleMenu {
    /// The level and its chapter as the player saw them, though another window may have moved them.
    level: Level,
    chapter: Chapter,
    /// The file or zip that holds the level.
    file: TrackedFile,
    /// The item that was last chosen. Any question that is open is about it.
    asked: Option<Item>,
}

/// The player's own chapters that are real folders, so that a file can go in them.
fn own_chapters(app: &AppState) -> impl Iterator<Item = (usize, &Chapter)> {
    app.library.chapters.iter().enumerate().filter(|(_, chapter)| {
        chapter.shelf == Shelf::Own && app.storage.kind(&chapter.folder) == PathKind::Folder
    })
}

/// Where a file from the list is now, unless another window has deleted it or brought it back.
fn current_path(file: &TrackedFile, storage: &dyn Storage) -> Option<PathBuf> {
    let was_deleted = shelving::is_deleted(&file.path, storage);
    file.locate(storage).filter(|path| shelving::is_deleted(path, storage) == was_deleted)
}

/// Where a chapter from the list is now. A renamed folder is found through its puzzles.
fn current_folder(chapter: &Chapter, storage: &dyn Storage) -> PathBuf {
    let mut files = chapter.levels.iter().filter_map(|level| current_path(level.file()?, storage));
    let moved = files.next().filter(|_| !storage.exists(&chapter.folder));
    moved.and_then(|file| Some(file.parent()?.into())).unwrap_or(chapter.folder.clone())
}

impl PuzzleMenu {
    pub fn new(id: LevelId, app: &AppState) -> Self {
        let chapter = app.library.chapters[id.0].clone();
        let level = chapter.levels[id.1].clone();
        let file = level.holder.clone().expect("only a level in a file has this menu");
        Self { level, chapter, file, asked: None }
    }

    fn offers(&self, app: &AppState) -> Vec<Node<Item>> {
        let Self { level, chapter, .. } = self;
        let others = own_chapters(app).filter(|(_, other)| other.folder != chapter.folder);
        let others: Vec<_> =
            others.map(|(index, it)| button(&it.heading.title, Item::Into(index))).collect();
        if let Some(Item::ChooseChapter | Item::IntoNamed) = self.asked {
            return others.into_iter().chain([button("New chapter", Item::IntoNamed)]).collect();
        }
        let is_deleted = chapter.shelf == Shelf::Deleted;
        let is_loose = level.file().is_some() && !is_deleted;
        let is_shelved = shelving::is_in_data(&self.file.path, &*app.storage);
        let is_own = chapter.shelf == Shelf::Own && is_loose;
        let can_swap =
            is_own && !others.is_empty() && chapter.folder != Shelf::Own.root(&*app.storage);
        let items = [
            (is_deleted, Item::Restore, "Bring it back"),
            (is_loose, Item::Edit, "Edit"),
            (!is_deleted, Item::Duplicate, "Duplicate"),
            (is_loose, Item::Rename, "Rename"),
            (is_own && is_shelved, Item::Reorder(-1), "Move earlier"),
            (is_own && is_shelved, Item::Reorder(1), "Move later"),
            (is_own, Item::ChooseChapter, "Put in a chapter"),
            (is_own, Item::RenameChapter, "Rename the chapter"),
            (can_swap, Item::ReorderChapter(-1), "Move the chapter up"),
            (can_swap, Item::ReorderChapter(1), "Move the chapter down"),
            (is_loose, Item::ZipChapter, "Save the chapter as a zip"),
            (is_own && !others.is_empty(), Item::ZipAll, "Save all as a zip"),
            (level.puzzle.is_ok(), Item::Share, app.share_label()),
            (app.page.is_some(), Item::Download, "Download"),
            (is_shelved, Item::Delete, if is_loose { "Delete" } else { "Delete the whole zip" }),
            (
                is_shelved && is_loose && chapter.levels.len() > 1,
                Item::DeleteChapter,
                "Delete the chapter",
            ),
            (is_own && !is_shelved, Item::Forget, "Take off this list"),
            (is_deleted, Item::Destroy, "Delete for good"),
        ];
        items
            .into_iter()
            .filter(|row| row.0)
            .map(|(_, item, label)| small_button(label, item))
            .collect()
    }

    fn finish(&mut self, typed: &str, app: &mut AppState) -> Transition {
        let (Some(item), Some(file)) = (self.asked, current_path(&self.file, &*app.storage)) else {
            app.notify(format!("{} has been deleted or brought back elsewhere.", self.level.name));
            return Transition::Close(Reply::Shelved(self.file.path.clone()));
        };
        match self.carry_out(item, &file, typed, app) {
            Ok(moved) => return Transition::Close(Reply::Shelved(moved)),
            // Deleting is how the player makes room, so it must work when there is none.
            Err(error) if item == Item::Delete => {
                self.asked = Some(Item::Destroy);
                let detail =
                    format!("It cannot be kept under Deleted: {}.", error.problems()[0].cause);
                return confirm("Delete it for good?", detail);
            }
            Err(error) => app.notify(error.in_one_line()),
        }
        Transition::Close(Reply::Shelved(file))
    }

    /// `file` is where the level is now. Returns the file that should then have the focus.
    fn carry_out(
        &self,
        item: Item,
        file: &Path,
        typed: &str,
        app: &mut AppState,
    ) -> Result<PathBuf, PuzzleError> {
        let (storage, Self { level, chapter, .. }) = (&*app.storage.clone(), self);
        let folder = current_folder(chapter, storage);
        match item {
            Item::Duplicate => {
                let own_file = level.file().map(|_| file);
                let stays = chapter.shelf != Shelf::Received && own_file.is_some();
                let folder = if stays { folder } else { Shelf::Own.root(storage) };
                return shelving::duplicate(level, own_file, &folder, storage);
            }
            Item::Rename => shelving::retitle(file, typed, storage)?,
            Item::Reorder(places) => return shelving::reorder(file, places, storage),
            Item::ReorderChapter(places) => {
                drop(shelving::reorder_chapter(&folder, places, storage)?)
            }
            Item::Restore => return shelving::restore(file, storage),
            Item::Into(_) | Item::IntoNamed => {
                let is_it = |&(index, it): &(usize, &Chapter)| {
                    item == Item::Into(index) || it.heading.title == typed
                };
                let old =
                    own_chapters(app).find(is_it).map(|(_, it)| Ok(current_folder(it, storage)));
                let folder = old.unwrap_or_else(|| shelving::new_chapter(typed, storage))?;
                // Making room for a new chapter may have renamed the one that the file is in.
                let moved = shelving::refile(
                    &self.file.locate(storage).unwrap_or(file.into()),
                    &folder,
                    storage,
                )?;
                self.forget(app);
                return Ok(moved);
            }
            Item::RenameChapter => shelving::retitle_chapter(&folder, typed, storage)?,
            Item::Share => app.share(&level.puzzle.clone()?.0),
            Item::Download if is_zip_name(file) => send_out(
                file.file_name().unwrap_or_default().as_ref(),
                &storage.read_puzzle(file)?,
                app,
            ),
            Item::Download => download_puzzle(&level.name, storage.read_puzzle(file)?, app),
            Item::ZipChapter | Item::ZipAll => {
                let own = app.library.chapters.iter().filter(|chapter| chapter.shelf == Shelf::Own);
                let zip = match item {
                    Item::ZipAll => {
                        shelving::zipped(&Vec::from_iter(own), &Shelf::Own.root(storage), storage)
                    }
                    _ => shelving::zipped(&[chapter], &chapter.folder, storage),
                };
                let ending = if is_zip_name(typed.as_ref()) { "" } else { ".zip" };
                send_out(format!("{typed}{ending}").as_ref(), &zip?, app);
            }
            Item::Delete | Item::DeleteChapter => {
                let files = chapter.levels.iter().filter_map(|level| level.holder.as_ref());
                for held in
                    files.filter(|other| item == Item::DeleteChapter || **other == self.file)
                {
                    if let Some(path) =
                        current_path(held, storage).filter(|it| shelving::is_in_data(it, storage))
                    {
                        shelving::delete(&path, storage)?;
                    }
                }
                app.notify(
                    "Moved to Deleted, at the end of the list. It can be brought back.".into(),
                );
                return Ok(file.into());
            }
            Item::Forget => self.forget(app),
            Item::Destroy => shelving::destroy(file, storage)?,
            Item::Edit | Item::ChooseChapter => {}
        }
        Ok(self.file.locate(storage).unwrap_or(file.into()))
    }

    fn forget(&self, app: &mut AppState) {
        let (file, storage) = (self.file.path.clone(), app.storage.clone());
        app.progress
            .change(move |all| all.authored.retain(|other| storage.real_path(other) != file));
    }
}

fn confirm(heading: &'static str, detail: String) -> Transition {
    Transition::Open(Route::Ask(Question {
        heading,
        detail,
        choices: &[Choice::Cancel, Choice::Delete],
    }))
}

impl Tree for PuzzleMenu {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let buttons = self.offers(app).into_iter().chain([command_button("Back", Command::Back)]);
        menu(app.viewport, &self.level.name, buttons.collect())
    }

    fn choose(&mut self, item: Item, app: &mut AppState) -> Transition {
        let (name, title) = (self.level.name.clone(), self.chapter.heading.title.clone());
        let ask = |heading, detail: &str, text| {
            Transition::Open(Route::Name(Naming { heading, detail: detail.into(), text }))
        };
        let zip = |name: String| {
            ask("Save as a zip", "A friend drops it on the game's window.", name + ".zip")
        };
        self.asked = Some(item);
        match item {
            Item::Edit => Transition::Swap(Route::Editor(Subject::File(self.file.clone()))),
            Item::Rename => ask("Rename", "Wins are kept, whatever the title.", name),
            Item::RenameChapter => ask("Rename the chapter", "", title),
            Item::IntoNamed => {
                ask("New chapter", "Or the title of one that you have.", String::new())
            }
            Item::ZipChapter => zip(shelving::file_name_for(&title)),
            Item::ZipAll => zip("puzzles".into()),
            Item::DeleteChapter => confirm(
                "Delete the whole chapter?",
                format!(
                    "All {} puzzles in {title} will be moved to Deleted.",
                    self.chapter.levels.len()
                ),
            ),
            Item::Destroy => {
                confirm("Delete it for good?", format!("{name} cannot be brought back after this."))
            }
            Item::ChooseChapter => Transition::Stay,
            _ => self.finish("", app),
        }
    }
}

impl Screen for PuzzleMenu {
    fn name(&self) -> String {
        self.level.name.clone()
    }

    fn resume(&mut self, reply: Reply, app: &mut AppState) -> Transition {
        match reply {
            Reply::Named(typed) => self.finish(&typed, app),
            Reply::Answered(Choice::Delete) => self.finish("", app),
            _ => Transition::Stay,
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
