//! What can be done with a level that is not built in: copying, naming, filing and deleting it.

use std::path::{Path, PathBuf};

use crate::campaign::{Chapter, LevelId, Shelf, shelving};
use crate::level::PuzzleError;
use crate::level::collection::is_zip_name;
use crate::save::{PathKind, Storage, TrackedFile};
use crate::screens::prelude::*;
use crate::screens::screen::{Naming, Question};
use crate::screens::transfer::send_out;
use crate::solve::fit_to_send;

/// As many as the smallest window has room for. Any other is reached by typing its title.
const MOST_CHAPTERS: usize = 14;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Edit,
    Duplicate,
    Rename,
    /// By so many places.
    Reorder(isize),
    ChooseChapter,
    /// By its place in the library.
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
    Back,
}

pub(in crate::screens) struct PuzzleMenu {
    id: LevelId,
    name: String,
    /// The file or zip that holds the level.
    file: TrackedFile,
    items: Vec<(Item, String)>,
    /// What the question that is open is for.
    asked: Item,
    panel: Rect,
    menu: Menu<Item>,
}

/// Those that are real folders, so that a file can go in them.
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

impl PuzzleMenu {
    pub fn new(id: LevelId, app: &AppState) -> Self {
        let chapter = &app.library.chapters[id.0];
        let level = &chapter.levels[id.1];
        let file = level.holder.clone().expect("only a level in a file has this menu");
        let is_loose = level.file().is_some();
        let is_shelved = shelving::is_in_data(&file.path, &*app.storage);
        let is_own = chapter.shelf == Shelf::Own && is_loose;
        let has_chapters = own_chapters(app).any(|(index, _)| index != id.0);
        let is_deleted = chapter.shelf == Shelf::Deleted;
        let items = [
            (is_deleted, Item::Restore, "Bring it back"),
            (is_loose && !is_deleted && app.device == Device::Touch, Item::Edit, "Edit"),
            (!is_deleted, Item::Duplicate, "Duplicate"),
            (is_loose && !is_deleted, Item::Rename, "Rename"),
            (is_own && is_shelved, Item::Reorder(-1), "Move earlier"),
            (is_own && is_shelved, Item::Reorder(1), "Move later"),
            (is_own, Item::ChooseChapter, "Put in a chapter"),
            (is_own, Item::RenameChapter, "Rename the chapter"),
            (is_loose && !is_deleted, Item::ZipChapter, "Save the chapter as a zip"),
            (is_own && has_chapters, Item::ZipAll, "Save all as a zip"),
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
            (true, Item::Back, "Back"),
        ];
        let items: Vec<_> =
            items.into_iter().filter(|row| row.0).map(|row| (row.1, row.2.into())).collect();
        let (name, menu) = (level.name.clone(), Menu::new(Some(items[0].0)));
        Self { id, name, file, items, asked: Item::Back, panel: Rect::default(), menu }
    }

    fn choose(&mut self, item: Item, app: &mut AppState) -> Transition {
        let title = app.library.chapters[self.id.0].heading.title.clone();
        let ask = |heading, detail: &str, text| {
            Transition::Open(Route::Name(Naming { heading, detail: detail.into(), text }))
        };
        self.asked = item;
        match item {
            Item::Back => Transition::Close(Reply::Shelved(self.file.path.clone())),
            Item::Edit => Transition::Swap(Route::Editor(Subject::File(self.file.clone()))),
            Item::Rename => ask("Rename", "Wins are kept, whatever the title.", self.name.clone()),
            Item::RenameChapter => ask("Rename the chapter", "", title),
            Item::IntoNamed => {
                ask("New chapter", "Or the title of one that you have.", String::new())
            }
            Item::ZipChapter | Item::ZipAll => {
                let name = if item == Item::ZipAll {
                    "puzzles".into()
                } else {
                    shelving::file_name_for(&title)
                };
                ask("Save as a zip", "A friend drops it on the game's window.", name + ".zip")
            }
            Item::Destroy => Transition::Open(Route::Ask(Question {
                heading: "Delete it for good?",
                detail: format!("{} cannot be brought back after this.", self.name),
                choices: &[Choice::Cancel, Choice::Delete],
            })),
            Item::ChooseChapter => {
                let others =
                    own_chapters(app).filter(|(index, _)| *index != self.id.0).take(MOST_CHAPTERS);
                self.items = others
                    .map(|(index, chapter)| (Item::Into(index), chapter.heading.title.clone()))
                    .collect();
                self.items
                    .extend([(Item::IntoNamed, "New chapter".into()), (Item::Back, "Back".into())]);
                self.menu.focus = Some(self.items[0].0);
                Transition::Stay
            }
            _ => self.finish("", app),
        }
    }

    fn finish(&mut self, typed: &str, app: &mut AppState) -> Transition {
        let Some(file) = current_path(&self.file, &*app.storage) else {
            app.notify(format!("{} has been deleted or brought back elsewhere.", self.name));
            return Transition::Close(Reply::Shelved(self.file.path.clone()));
        };
        match self.carry_out(&file, typed, app) {
            Ok(moved) => return Transition::Close(Reply::Shelved(moved)),
            // Deleting is how the player makes room, so it must work when there is none.
            Err(error) if self.asked == Item::Delete => {
                self.asked = Item::Destroy;
                return Transition::Open(Route::Ask(Question {
                    heading: "Delete it for good?",
                    detail: format!(
                        "It cannot be kept under Deleted: {}.",
                        error.problems()[0].cause
                    ),
                    choices: &[Choice::Cancel, Choice::Delete],
                }));
            }
            Err(error) => app.notify(error.in_one_line()),
        }
        Transition::Close(Reply::Shelved(file))
    }

    /// `file` is where the level is now. Returns the file that should then have the focus.
    fn carry_out(
        &self,
        file: &Path,
        typed: &str,
        app: &mut AppState,
    ) -> Result<PathBuf, PuzzleError> {
        let storage = &*app.storage.clone();
        let chapter = &app.library.chapters[self.id.0];
        let level = &chapter.levels[self.id.1];
        match self.asked {
            Item::Duplicate => {
                let own_file = level.file().map(|_| file);
                let stays = chapter.shelf != Shelf::Received && own_file.is_some();
                let folder = if stays { chapter.folder.clone() } else { Shelf::Own.root(storage) };
                return shelving::duplicate(level, own_file, &folder, storage);
            }
            Item::Rename => shelving::retitle(file, typed, storage)?,
            Item::Reorder(places) => return shelving::reorder(file, places, storage),
            Item::Restore => return shelving::restore(file, storage),
            Item::Into(index) => {
                return self.refile(file, app.library.chapters[index].folder.clone(), app);
            }
            Item::IntoNamed => {
                let old = own_chapters(app).find(|(_, chapter)| chapter.heading.title == typed);
                let new = || shelving::new_chapter(typed, own_chapters(app).count(), storage);
                return self.refile(
                    file,
                    old.map_or_else(new, |(_, chapter)| Ok(chapter.folder.clone()))?,
                    app,
                );
            }
            Item::RenameChapter => shelving::retitle_chapter(&chapter.folder, typed, storage)?,
            Item::Share => app.share(&level.puzzle.clone()?.0),
            Item::Download => {
                let name = file.file_name().unwrap_or_default();
                send_out(name.as_ref(), &fit_to_send(storage.read_puzzle(file)?), app)
            }
            Item::ZipChapter | Item::ZipAll => self.save_zip(typed, app)?,
            Item::Delete | Item::DeleteChapter => {
                let files = chapter.levels.iter().filter_map(|level| level.holder.as_ref());
                for held in
                    files.filter(|other| self.asked == Item::DeleteChapter || **other == self.file)
                {
                    if let Some(path) = current_path(held, storage)
                        .filter(|path| shelving::is_in_data(path, storage))
                    {
                        shelving::delete(&path, storage)?;
                    }
                }
                app.notify(
                    "Moved to Deleted, at the end of the list. It can be brought back.".into(),
                );
            }
            Item::Forget => self.forget(app),
            Item::Destroy => shelving::destroy(file, storage)?,
            Item::Edit | Item::ChooseChapter | Item::Back => {}
        }
        Ok(file.into())
    }

    fn refile(
        &self,
        file: &Path,
        folder: PathBuf,
        app: &mut AppState,
    ) -> Result<PathBuf, PuzzleError> {
        let moved = shelving::refile(file, &folder, &*app.storage)?;
        self.forget(app);
        Ok(moved)
    }

    fn forget(&self, app: &mut AppState) {
        let (file, storage) = (self.file.path.clone(), app.storage.clone());
        app.progress
            .change(move |all| all.authored.retain(|other| storage.real_path(other) != file));
    }

    fn save_zip(&self, typed: &str, app: &mut AppState) -> Result<(), PuzzleError> {
        let (storage, chapter) = (&*app.storage, &app.library.chapters[self.id.0]);
        let own = app.library.chapters.iter().filter(|chapter| chapter.shelf == Shelf::Own);
        let zip = match self.asked {
            Item::ZipAll => {
                shelving::zipped(&Vec::from_iter(own), &Shelf::Own.root(storage), storage)
            }
            _ => shelving::zipped(&[chapter], &chapter.folder, storage),
        };
        let ending = if is_zip_name(typed.as_ref()) { "" } else { ".zip" };
        send_out(format!("{typed}{ending}").as_ref(), &zip?, app);
        Ok(())
    }
}

impl Screen for PuzzleMenu {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn layout(&mut self, viewport: Viewport, _: &AppState) {
        let (count, columns) = (self.items.len(), viewport.pick(2, 2, 4));
        let height = (THUMB + 9.0) * count.div_ceil(columns) as f32 - 9.0;
        self.panel = viewport.dialog(280.0 * columns as f32, height + 90.0);
        let buttons = self.panel.cut(68.0).1.cut(height).0.narrowed(viewport.margin());
        self.menu.clear();
        self.menu.add_buttons(layout::fill(buttons, count, columns, 9.0), &self.items);
    }

    fn draw(&self, frame: &mut Frame, _: &AppState) {
        let (panel, text) = (self.panel, frame.palette.text);
        frame.dim();
        frame.panel(panel);
        let name = font::fit(&self.name, 22.0, true, panel.size().x - 40.0);
        frame.pen().text(&name, [panel.centre().x, panel.min.y + 36.0], 22.0, text).bold();
        self.menu.draw(frame);
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        let back = input.is(Command::Back).then_some(Item::Back);
        let chosen = self.menu.chosen(input, &mut app.sounds).or(back);
        chosen.map_or(Transition::Stay, |item| self.choose(item, app))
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
