//! Two copies of the game over one storage, doing random things in random order.
//!
//! Each own puzzle has an `author` of its own, and each edit writes a `note` of its own. So the test
//! can tell from the storage alone whose text is whose, and whether any is missing.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::campaign::{KeptDraft, Level, LevelId, Shelf};
use crate::level::Puzzle;
use crate::save::{LevelKey, Progress, Saved, parse};
use crate::screens::screen::Subject;
use crate::screens::{Route, Transition};

/// Every puzzle is won by walking right to the socket. Its length gives it a key of its own.
fn own_puzzle(number: usize) -> String {
    format!("author = 'by{number}'\nlength = {}\nmap = ['C@..X', '.....', '.....']", 20 + number)
}

enum Doing {
    Nothing,
    Playing(LevelKey),
    /// With the note of the draft that this editor has kept, if it has.
    Editing {
        author: String,
        kept: Option<String>,
    },
}

struct Tab {
    rig: Rig,
    doing: Doing,
    /// The levels that it has moved in, and may still have to save.
    moved: BTreeSet<LevelKey>,
}

/// What must be in the storage.
#[derive(Default)]
struct Expected {
    /// By author, the note that was last saved.
    puzzles: BTreeMap<String, String>,
    draft_notes: BTreeSet<String>,
    notes_typed: usize,
    wins: BTreeSet<LevelKey>,
}

struct Trial {
    rng: fastrand::Rng,
    storage: Rc<Flat<Memory>>,
    copies: Vec<Tab>,
    expected: Expected,
    exports: Vec<String>,
    keys: BTreeSet<LevelKey>,
}

/// The word on the screen that starts with `prefix` and goes on with a number.
fn word_after(prefix: &str, rig: &mut Rig) -> String {
    let is_it = |word: &&str| word.strip_prefix(prefix).is_some_and(|it| it.parse::<u32>().is_ok());
    rig.words().split(' ').find(is_it).unwrap_or_default().into()
}

impl Tab {
    fn new(mut rig: Rig) -> Self {
        rig.machine.go(Transition::Open(Route::Levels(None)));
        Self { rig, doing: Doing::Nothing, moved: BTreeSet::new() }
    }

    /// Opens `route` over the title screen, with the list as stale as it was.
    fn open(&mut self, route: Route) {
        let machine = &mut self.rig.machine;
        let stale = machine.app.library.chapters.clone();
        machine.go(Transition::Quit);
        machine.go(Transition::Open(Route::Title));
        machine.app.library.chapters = stale;

        machine.go(Transition::Open(route));
        self.doing = Doing::Nothing;
        self.rig.advance(0.0);
    }

    fn pick(&self, shelves: &[Shelf], rng: &mut fastrand::Rng) -> Option<(LevelId, Level)> {
        let library = &self.rig.machine.app.library;
        let levels =
            library.with_ids().filter(|(id, _)| shelves.contains(&library.chapters[id.0].shelf));
        rng.choice(levels.collect::<Vec<_>>()).map(|(id, level)| (id, level.clone()))
    }
}

impl Trial {
    fn new(seed: u64) -> Self {
        let (first, mut expected) = (Rig::new("", |_| Launch::Title), Expected::default());
        for number in 1..=3 {
            // Names that differ only by their numbers take each other's places when reordered.
            first.write(&format!("home/puzzles/0{number}-puzzle.toml"), &own_puzzle(number));
            expected.puzzles.insert(format!("by{number}"), String::new());
        }
        let copies = vec![Tab::new(first.another()), Tab::new(first.another())];
        let (rng, (exports, keys)) = (fastrand::Rng::with_seed(seed), Default::default());
        Self { rng, storage: first.storage, copies, expected, exports, keys }
    }

    fn is_full(&self) -> bool {
        self.storage.backend.quota.get().is_some()
    }

    fn progress(&self) -> Progress {
        let bytes = self.storage.read("home/progress.toml".as_ref());
        bytes.map(|bytes| parse(&bytes).unwrap()).unwrap_or_default()
    }

    fn puzzles_under(&self, folder: &str) -> Vec<(PathBuf, Puzzle)> {
        let read = |file: PathBuf| {
            let puzzle = Puzzle::from_file(&file, &self.storage.read(&file).ok()?).ok()?;
            Some((file, puzzle))
        };
        self.storage.puzzle_files(folder.as_ref()).into_iter().filter_map(read).collect()
    }

    /// Returns the name of what it did.
    fn step(&mut self, index: usize) -> Option<&'static str> {
        match (self.rng.u8(..21), &self.copies[index].doing) {
            (0..=8, Doing::Playing(key)) => self.play(index, key.clone()),
            (0..=5, Doing::Editing { .. }) => self.type_a_note(index),
            (6..=8, Doing::Editing { .. }) => self.save(index),
            (0..=2 | 9, _) => self.open_level(index),
            (3..=5 | 10 | 19, _) => self.open_editor(index),
            (6..=8 | 11..=13, _) => self.organise(index),
            (14, _) => {
                self.exports.push(self.progress().to_file().unwrap());
                let text = self.rng.choice(&self.exports)?.clone();
                let file = self.storage.borrow_file("export.toml", text.as_bytes());
                self.copies[index].rig.machine.take_dropped(file);
                Some("import")
            }
            (15 | 16, _) => {
                self.copies[index].rig.machine.save_all();
                Some("hide")
            }
            (17 | 18, _) => {
                let (rig, is_crash) = (&mut self.copies[index].rig, self.rng.bool());
                if !is_crash {
                    rig.machine.shut_down();
                }
                let (fresh, moved) = (Tab::new(rig.another()), self.copies[index].moved.clone());
                self.copies[index] = Tab { moved, ..fresh };
                Some(if is_crash { "crash" } else { "close" })
            }
            _ => {
                let quota = self.storage.backend.used() + self.rng.usize(..200);
                self.storage.backend.quota.set((!self.is_full()).then_some(quota));
                Some("run out of room, or make some")
            }
        }
    }

    fn open_level(&mut self, index: usize) -> Option<&'static str> {
        let copy = &mut self.copies[index];
        let (id, level) = copy.pick(&[Shelf::Own], &mut self.rng)?;
        copy.open(Route::Level(id));
        self.keys.insert(level.key()?.clone());
        copy.doing = Doing::Playing(level.key()?.clone());
        Some("open a level")
    }

    fn play(&mut self, index: usize, key: LevelKey) -> Option<&'static str> {
        let is_full = self.is_full();
        let Tab { rig, moved, doing } = &mut self.copies[index];
        moved.insert(key.clone());
        let wins = rig.printed.len();
        rig.keys(["s", "s d", "w", "w w d d d d d d d d d"][self.rng.usize(..4)]);
        if rig.printed.len() == wins {
            return Some("play");
        }
        *doing = Doing::Nothing;
        self.expected.wins.extend((!is_full).then_some(key));
        Some("win")
    }

    fn open_editor(&mut self, index: usize) -> Option<&'static str> {
        let copy = &mut self.copies[index];
        let chosen = copy.pick(&[Shelf::Own, Shelf::Drafts], &mut self.rng);
        let chosen = chosen.filter(|_| self.rng.u8(..5) > 0).map(|(_, level)| level);
        let file = chosen.as_ref().and_then(Level::file).cloned();
        let is_draft = file.as_ref().is_some_and(|file| file.path.starts_with("home/drafts"));
        copy.open(Route::Editor(match file {
            Some(file) if is_draft => Subject::Draft(file.path),
            Some(file) => Subject::File(file),
            None => Subject::NewPuzzle,
        }));
        let rig = &mut copy.rig;
        let recovers = rig.machine.title().starts_with("Recover");
        if recovers {
            rig.click("Recover");
        }
        rig.machine.is_editing().then_some(())?;
        if word_after("by", rig).is_empty() {
            rig.click("Author");
            rig.enter(&format!("by{}", self.rng.u32(100..)));
        }
        let author = word_after("by", rig);
        if let Some(level) = chosen.filter(|_| !is_draft) {
            assert_eq!(author, level.puzzle.unwrap().0.author, "another puzzle was opened");
        }
        let kept = (recovers || is_draft).then(|| word_after("edit", rig));
        copy.doing = Doing::Editing { author, kept };
        Some(if recovers || is_draft { "recover" } else { "open the editor" })
    }

    fn type_a_note(&mut self, index: usize) -> Option<&'static str> {
        let (note, is_full) = (format!("edit{}", self.expected.notes_typed), self.is_full());
        let Tab { rig, doing: Doing::Editing { kept, .. }, .. } = &mut self.copies[index] else {
            return None;
        };
        rig.click("Note");
        rig.enter(&note);
        self.expected.notes_typed += 1;
        if !is_full || !rig.words().contains("No copy can be kept") {
            kept.replace(note.clone()).map(|old| self.expected.draft_notes.remove(&old));
            self.expected.draft_notes.insert(note);
        }
        Some("edit")
    }

    fn save(&mut self, index: usize) -> Option<&'static str> {
        let Tab { rig, doing: Doing::Editing { author, kept }, .. } = &mut self.copies[index]
        else {
            return None;
        };
        rig.keys("^s");
        if rig.machine.title().starts_with("The file has changed") {
            rig.click("Overwrite");
        }
        rig.words().contains("Saved. ").then_some(())?;
        kept.take().map(|old| self.expected.draft_notes.remove(&old));
        self.expected.puzzles.insert(author.clone(), word_after("edit", rig));
        Some("save")
    }

    fn organise(&mut self, index: usize) -> Option<&'static str> {
        let copy = &mut self.copies[index];
        let (id, level) = copy.pick(&[Shelf::Own, Shelf::Deleted], &mut self.rng)?;
        let actions: &[_] = match level.file()?.path.starts_with("home/deleted") {
            true => &["Bring it back"],
            false => &["Rename", "Move earlier", "Move later", "Put in a chapter", "Delete"],
        };
        let (action, author) = (*self.rng.choice(actions)?, level.puzzle.ok()?.0.author);
        let title = format!("Title {}", self.rng.u32(..));
        let deleted = |trial: &Self| -> BTreeSet<_> {
            let puzzles = trial.puzzles_under("home/deleted").into_iter();
            puzzles.map(|(_, puzzle)| puzzle.author).collect()
        };
        let before = deleted(self);
        let copy = &mut self.copies[index];
        copy.open(Route::PuzzleMenu(id));
        copy.rig.click(action);
        if action == "Put in a chapter" {
            copy.rig.click("New chapter");
        }
        if copy.rig.machine.typed().is_some() {
            copy.rig.enter(if action == "Rename" { &title } else { "Box" });
        }
        // The other half of the time, the list stays as it was.
        if self.rng.bool() {
            copy.rig.machine.app.refresh_library();
        }
        assert!(deleted(self).symmetric_difference(&before).all(|changed| *changed == author));
        let renamed = self.puzzles_under("home").into_iter().filter(|(_, it)| it.title == title);
        renamed.for_each(|(_, puzzle)| assert_eq!(puzzle.author, author));
        Some(action)
    }

    fn check(&mut self, before: &Progress, was_import: bool) {
        let (progress, expected) = (self.progress(), &self.expected);
        let best = |progress: &Progress, key| progress.winning_moves(key).map(str::len);
        assert!(expected.wins.iter().all(|key| best(&progress, key).is_some()), "a win is lost");
        for key in &self.keys {
            assert!(
                best(before, key)
                    .is_none_or(|old| best(&progress, key).is_some_and(|new| new <= old))
            );
            let may_change = self.copies.iter().any(|copy| copy.moved.contains(key))
                || was_import && before.attempt(key).is_empty();
            assert!(
                may_change || progress.attempt(key) == before.attempt(key),
                "an attempt is replaced"
            );
        }

        let saved =
            ["home/puzzles", "home/deleted"].map(|folder| self.puzzles_under(folder)).concat();
        for (author, note) in &expected.puzzles {
            let is_it = |puzzle: &Puzzle| puzzle.author == *author && puzzle.note == *note;
            assert!(saved.iter().any(|(_, puzzle)| is_it(puzzle)), "{author} {note} is lost");
        }
        let mut missing = expected.draft_notes.clone();
        for (_, draft) in KeptDraft::all(&*self.storage) {
            let Puzzle { author, note, .. } = draft.text.parse().unwrap();
            missing.remove(&note);
            let file = draft.locate(&*self.storage);
            let owner = saved.iter().find(|(path, _)| Some(path) == file.as_ref());
            assert!(owner.is_none_or(|(_, puzzle)| puzzle.author == author), "{note} is another's");
        }
        assert_eq!(missing, BTreeSet::new(), "drafts are lost");
    }
}

#[test]
fn two_copies_doing_random_things_lose_nothing() {
    let mut done = BTreeMap::<_, usize>::new();
    for seed in 0..4 {
        let mut trial = Trial::new(seed);
        for _ in 0..250 {
            let (before, index) = (trial.progress(), trial.rng.usize(..2));
            let Some(what) = trial.step(index) else { continue };
            println!("seed {seed}: copy {index}: {what}");
            *done.entry(what).or_default() += 1;
            // Half the time the next step comes before the copy has saved, or seen what the other has.
            let settles = trial.rng.bool();
            if settles {
                trial.copies[index].rig.advance(1.1);
            }
            trial.check(&before, what == "import");
            if settles && !trial.is_full() {
                trial.copies[index].rig.machine.app.progress.flush();
                trial.copies[index].moved.clear();
            }
        }
    }
    assert!(done.len() == 18 && done.values().all(|&count| count >= 10), "{done:#?}");
}
