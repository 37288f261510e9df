//! The screens under a host that lives in memory.

mod controls;
mod copies;
mod damage;
mod every_screen;
mod house;
mod keeping;
mod phone;
mod play;
mod playing;
mod progress;
mod rope;
mod screen_reader;
mod sharing;
mod sound;
mod twins;
mod winch;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use glam::{Vec2, vec2};

use super::host::{Finding, Study, Task};
use super::{Answer, JobId, Launch, Machine, Request};
use crate::grid::Extent;
use crate::save::{Flat, Memory, Storage};
use crate::scene::Rect;
use crate::sound::{Mix, Sound};
use crate::ui::{
    Button, Clipboard, ClipboardResult, Input, Key, PadButton, PadEvent, Phase, Press,
};
use crate::ui::{Camera, Element, Gesture, Role};

const ONE_LAMP: &str = "length = 7\nmap = ['......', 'C@.(.X', '......']";

/// As it reaches a browser's worker, or comes back.
fn as_sent<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// The whole of a host.
pub(super) struct Rig {
    pub machine: Machine,
    pub storage: Rc<Flat<Memory>>,
    pub clipboard: String,
    clipboard_refuses: bool,
    printed: Vec<String>,
    announced: Vec<String>,
    heard: Vec<Sound>,
    mixes: Vec<Mix>,
    /// They wait until a test waits for something.
    tasks: BTreeMap<JobId, Box<Task>>,
}

impl Rig {
    /// `launch` is given the path of a file that holds `text`.
    pub fn new(text: &str, launch: impl Fn(PathBuf) -> Launch) -> Self {
        let storage = Rc::new(Flat::new(Memory::default(), "home"));
        storage.write("puzzle.toml".as_ref(), text.as_bytes()).unwrap();
        Self::start(storage, launch)
    }

    /// As after a crash.
    pub fn restarted(self, launch: impl Fn(PathBuf) -> Launch) -> Self {
        Self::start(self.storage, launch)
    }

    fn start(storage: Rc<Flat<Memory>>, launch: impl Fn(PathBuf) -> Launch) -> Self {
        let machine = Machine::new(&launch("puzzle.toml".into()), storage.clone()).unwrap();
        let (clipboard, printed, announced, heard, mixes, tasks) = Default::default();
        let mut rig = Self {
            machine,
            storage,
            clipboard,
            clipboard_refuses: false,
            printed,
            announced,
            heard,
            mixes,
            tasks,
        };
        rig.advance(0.0);
        rig
    }

    /// A second tab or window, on the title screen.
    pub fn another(&self) -> Self {
        Self::start(self.storage.clone(), |_| Launch::Title)
    }

    pub fn downloaded(&self, name: &str) -> Vec<u8> {
        self.storage.backend.downloads.borrow()[name].clone()
    }

    pub fn last_notice(&self) -> &str {
        self.machine.app.notice.as_ref().map_or("", |notice| &notice.words)
    }

    pub fn read(&self, path: &str) -> String {
        String::from_utf8(self.storage.read(path.as_ref()).unwrap()).unwrap()
    }

    pub fn write(&self, path: &str, text: &str) {
        self.storage.write(path.as_ref(), text.as_bytes()).unwrap();
    }

    pub fn advance(&mut self, seconds: f32) {
        self.machine.update(seconds);
        for request in self.machine.take_requests() {
            match request {
                Request::Start(job, task) => drop(self.tasks.insert(job, as_sent(&task))),
                Request::Cancel(job) => drop(self.tasks.remove(&job)),
                Request::Announce(words) => self.announced.push(words),
                Request::Print(line) => self.printed.push(line),
                Request::Clipboard(Clipboard::Copy(text)) if self.clipboard_refuses => {
                    self.machine.clipboard_result(ClipboardResult::NotCopied(text))
                }
                Request::Clipboard(Clipboard::Copy(text)) => {
                    self.clipboard = text;
                    self.machine.clipboard_result(ClipboardResult::Copied)
                }
                Request::Clipboard(Clipboard::Paste) => {
                    self.machine.clipboard_result(ClipboardResult::Pasted(self.clipboard.clone()))
                }
                Request::Play(sound) => self.heard.push(as_sent(&sound)),
                Request::Mix(mix) => self.mixes.push(as_sent(&mix)),
                Request::Log(_)
                | Request::ChooseFiles
                | Request::KeepStorage
                | Request::OpenTab => {}
            }
        }
    }

    /// Names of keys with spaces between; `^` holds Ctrl, `⇧` Shift, and a single character is typed.
    pub fn keys(&mut self, keys: &str) {
        for name in keys.split(' ') {
            let (ctrl, name) = name.strip_prefix('^').map_or((false, name), |name| (true, name));
            let (shift, name) = name.strip_prefix('⇧').map_or((false, name), |name| (true, name));
            let (key, is_typed) = (Key::named(name), name.chars().count() == 1);
            let text = if is_typed {
                name
            } else if key == Key::Space {
                " "
            } else {
                ""
            };
            let place = key.code().unwrap_or_default();
            self.machine.press(Press {
                place: place.clone(),
                key,
                text: text.into(),
                ctrl,
                shift,
                ..Press::default()
            });
            self.machine.release(&place);
            self.advance(0.01);
        }
    }

    /// Presses the keys for a move string with no counts in it.
    pub fn walk(&mut self, moves: &str) {
        let key = |step| ["a", "w", "d", "s", "Space", "t"]["LURD/T".find(step).unwrap()];
        moves.chars().for_each(|step| self.keys(key(step)));
    }

    /// Presses at the first point, moves through the rest, and lets go.
    pub fn drag(&mut self, points: &[Vec2]) {
        self.machine.input(&Input::Click(Button::Left, points[0]));
        points[1..].iter().for_each(|&at| self.machine.input(&Input::Point(at)));
        self.machine.input(&Input::Lift);
        self.advance(0.01);
    }

    /// The control with this label on the top screen.
    #[track_caller]
    pub fn control(&mut self, label: &str) -> Element {
        self.machine.layout();
        let mut controls = self.machine.outline().elements.into_iter();
        let found = controls
            .rfind(|it| it.label == label && !matches!(it.role, Role::Text | Role::Heading));
        found.unwrap_or_else(|| panic!("no `{label}` in: {}", self.words()))
    }

    /// The middle of that control in pixels, once it has been scrolled into view.
    #[track_caller]
    fn find(&mut self, label: &str) -> Vec2 {
        let id = self.control(label).id;
        self.machine.perform(&id, Gesture::Focus);
        // Long enough for the scroll to end, and for the next tap not to be a double one.
        (0..3).for_each(|_| self.advance(0.2));
        self.control(label).rect.expect("it is in view").centre()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let at = self.find(label);
        self.drag(&[self.machine.in_units(at)]);
    }

    /// The middle of a cell of the board, in units, if the whole board is in view and not zoomed.
    pub fn cell(&mut self, (width, height): (i32, i32), x: f64, y: f64) -> Vec2 {
        let port = self.control("Board").rect.unwrap();
        let (viewport, extent) = (self.machine.app.viewport, Extent { width, height, wrap: false });
        let port = Rect { min: port.min / viewport.unit, max: port.max / viewport.unit };
        let view = Camera::new().layout(viewport, port, extent, &[glam::DVec2::ONE], false);
        self.machine.in_units(view.to_pixel(glam::dvec2(x, y) + 0.5))
    }

    /// Replaces the text in the field that is open, and confirms it.
    pub fn enter(&mut self, text: &str) {
        self.keys("^a");
        self.machine.input(&Input::Text(text.into()));
        self.keys("Enter");
    }

    pub fn files_in(&self, folder: &str) -> String {
        let files = self.storage.puzzle_files(folder.as_ref());
        let names =
            files.iter().map(|file| file.strip_prefix(folder).unwrap().display().to_string());
        names.collect::<Vec<_>>().join(" ")
    }

    /// Does the task that was started last, and leaves the rest waiting.
    pub fn run_newest_task(&mut self, wanted: impl Fn(&Answer) -> bool) {
        let (job, task) = self.tasks.pop_last().unwrap();
        let is_harder = matches!(*task, Task::Study(Study::Harder(_), _));
        let machine = std::cell::RefCell::new(&mut self.machine);
        // One harder version is enough to look at.
        let has_enough = AtomicBool::new(false);
        let send = |answer| {
            has_enough.fetch_or(
                is_harder && matches!(answer, Answer::Finding(Finding::Variation(..))),
                Relaxed,
            );
            if wanted(&answer) {
                machine.borrow_mut().answer(job, as_sent(&answer));
            }
        };
        task.run(Task::USUAL_BYTES, &|| !has_enough.load(Relaxed), &send);
        self.advance(0.01);
    }

    fn pad(&mut self, buttons: &[PadButton]) {
        for &button in buttons {
            self.machine.pad_event(PadEvent::Down(button));
            self.machine.pad_event(PadEvent::Up(button));
        }
    }

    /// Agrees to the price of the solver's help, once the author's hints have been read.
    fn ask_the_solver(&mut self) {
        self.keys("Escape");
        self.click("Hints so far");
        self.click("Ask the solver");
    }

    pub fn words(&mut self) -> String {
        let labels = self.machine.scene().layers.into_iter().flat_map(|(_, layer)| layer.labels);
        labels.map(|label| label.text).collect::<Vec<_>>().join(" ")
    }

    /// Lets time and background work run until the screen says `words`.
    #[track_caller]
    pub fn expect(&mut self, words: &str) {
        for _ in 0..600 {
            if self.words().contains(words) {
                return;
            }
            if !self.tasks.is_empty() {
                self.run_newest_task(|_| true);
            }
            self.advance(0.02);
        }
        panic!("`{words}` never appeared in: {}", self.words());
    }
}

#[test]
fn random_input_never_panics_or_draws_nonsense() {
    let keys = "ArrowLeft ArrowUp ArrowRight ArrowDown ArrowRight ArrowDown Enter Escape Space Tab z y r h l p t k n m \
        F5 F6 d e w f s i v q u ^c ^⇧s ^⇧ArrowUp & : Delete \
        * $ # 1 é ^z ^y ^s ^ArrowRight ^ArrowUp ^ArrowLeft ^a ^x ^v + - Backspace ] Home";
    let keys: Vec<_> = keys.split_whitespace().collect();
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..24 {
        let rope = "mode = 'rope'\nlength = 9\nmap = ['......', '...*..', 'C@..X!', '###.##']";
        let mut rig = match round % 4 {
            0 => Rig::new("", |_| Launch::Title),
            1 => Rig::new("wrap = true\nmap = ['......', 'C@.$._', '.*..X.']", Launch::Play),
            2 => Rig::new(rope, Launch::Play),
            _ => Rig::new(ONE_LAMP, Launch::Edit),
        };
        for _ in 0..300 {
            let at = vec2(rng.f32() * 1200.0, rng.f32() * 700.0);
            match rng.u8(..26) {
                0 => rig.machine.resize(at * 2.0, 1.0 + rng.f32()),
                1 => rig.machine.input(&Input::Wheel(rng.f32() * 20.0 - 10.0)),
                2..5 => rig.machine.input(&Input::Click(
                    if rng.u8(..5) == 0 { Button::Right } else { Button::Left },
                    at,
                )),
                5..7 => rig.machine.input(&Input::Point(at)),
                7..9 => rig.machine.input(&Input::Lift),
                20.. => {
                    let phase = [
                        Phase::Down,
                        Phase::Down,
                        Phase::Move,
                        Phase::Up,
                        Phase::Up,
                        Phase::Cancel,
                    ];
                    rig.machine.touch(rng.i32(0..2), phase[rng.usize(..6)], at)
                }
                9 => rig.advance(rng.f32() * 2.0),
                _ => rig.keys(keys[rng.usize(..keys.len())]),
            }
            for shape in rig.machine.scene().layers.iter().flat_map(|(_, layer)| &layer.shapes) {
                assert!(shape.place.is_finite() && shape.path.curves().is_finite(), "{shape:?}");
            }
        }
    }
}
