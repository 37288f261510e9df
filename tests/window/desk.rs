//! A private X display with the real program on it, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Pixels to a unit of the interface, in a 1280 by 720 window.
const UNIT: f32 = 720.0 / 680.0;

/// Drawing in software takes every core, so one window at a time is quickest.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desk {
    pub folder: tempfile::TempDir,
    server: Child,
    display: String,
    program: Option<Child>,
    /// A second copy of the game.
    other: Option<Child>,
    pub window: String,
    _turn: MutexGuard<'static, ()>,
}

impl Desk {
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .arg("-fbdir")
            .arg(folder.path())
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1920x1080x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("window tests need Xvfb and xdotool, which scripts/test installs");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let desk = Self {
            folder,
            server,
            display: format!(":{number}"),
            program: None,
            other: None,
            window: String::new(),
            _turn: turn,
        };
        // With no devices in it, the tests are silent.
        desk.write("alsa.conf", "");
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// `TAUTLINE_PROGRAM` points the tests at an installed copy.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(
            std::env::var_os("TAUTLINE_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_tautline").into()),
        );
        command.args(args).current_dir(self.folder.path()).env_remove("WAYLAND_DISPLAY");
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
            .env("TAUTLINE_HOME", self.path("home"))
            .env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        // Otherwise a file dialog would open on the desktop of whoever runs the tests.
        command.env(
            "DBUS_SESSION_BUS_ADDRESS",
            format!("unix:path={}", self.path("no-bus").display()),
        );
        command
    }

    /// Runs the game, with its output going to the files `out` and `err`.
    pub fn spawn(&mut self, command: &mut Command) {
        self.kill();
        let [out, err] = ["out", "err"].map(|name| std::fs::File::create(self.path(name)).unwrap());
        self.program = Some(command.stdout(out).stderr(err).spawn().unwrap());
    }

    pub fn start(&mut self, args: &[&str]) {
        self.spawn(&mut self.command(args));
        self.focus();
    }

    /// Waits for the game's window, and gives it the keys.
    pub fn focus(&mut self) {
        self.until("a window", || !self.find_window().is_empty());
        self.window = self.find_window();
        self.xdotool(&format!("windowfocus --sync {}", self.window));
    }

    /// Leaves the first copy running, and gives the keys to one that keeps its files in `home`.
    pub fn start_another(&mut self, home: &str) {
        let mut command = self.command(&[]);
        self.other = Some(
            command.env("TAUTLINE_HOME", self.path(home)).stdout(Stdio::null()).spawn().unwrap(),
        );
        let find = |desk: &Self| desk.xdotool("search --onlyvisible --name ^Tautline$");
        self.until("a second window", || !find(self).is_empty());
        self.window = find(self);
        self.xdotool(&format!("windowfocus --sync {}", self.window));
    }

    pub fn is_running(&mut self) -> bool {
        self.program.as_mut().is_some_and(|program| program.try_wait().unwrap().is_none())
    }

    /// Waits for the program to end by itself, and tells whether it ended well.
    pub fn ended_well(&mut self) -> bool {
        self.until("the window to close", || self.find_window().is_empty());
        self.program.take().unwrap().wait().unwrap().success()
    }

    pub fn kill(&mut self) {
        if let Some(mut program) = self.program.take() {
            let _ = program.kill();
            let _ = program.wait();
            self.until("the window to close", || self.find_window().is_empty());
        }
    }

    fn find_window(&self) -> String {
        self.xdotool("search --onlyvisible --name Tautline")
    }

    pub fn xdotool(&self, args: &str) -> String {
        let output = Command::new("xdotool")
            .args(args.split_whitespace())
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8_lossy(&output.unwrap().stdout).trim().to_owned()
    }

    /// Such as `fr` or `us(colemak)`.
    pub fn set_layout(&self, layout: &str) {
        let mut command = Command::new("setxkbmap");
        command.args(["-display", &self.display, "-option", "", "-layout"]);
        assert!(command.args(layout.split(' ')).status().unwrap().success());
    }

    /// The red, green and blue at each point of the screen, where the window has the top left.
    pub fn screenshot(&self) -> impl Fn(usize, usize) -> [u8; 3] + use<> {
        // The server keeps its screen in an XWD file, which ends with the pixels.
        let file = std::fs::read(self.path("Xvfb_screen0")).unwrap();
        move |x, y| {
            let at = file.len() - 4 * (1920 * (1080 - y) - x);
            [file[at + 2], file[at + 1], file[at]]
        }
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn walk(&self, moves: &str) {
        let key = |step| ["Left", "Up", "Right", "Down"]["LURD".find(step).unwrap()];
        self.keys(&moves.chars().map(key).collect::<Vec<_>>().join(" "));
    }

    /// Moves the mouse to a point in units of the interface, and then does `then`.
    pub fn mouse(&self, (x, y): (f32, f32), then: &str) {
        self.xdotool(&format!(
            "mousemove --window {} {:.0} {:.0} {then}",
            self.window,
            x * UNIT,
            y * UNIT
        ));
    }

    pub fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.window))
    }

    #[track_caller]
    pub fn expect_title(&self, part: &str) {
        self.until(part, || self.title().contains(part));
    }

    #[track_caller]
    pub fn expect_in(&self, file: &str, part: &str) {
        self.until(part, || self.read(file).contains(part));
    }

    #[track_caller]
    pub fn until(&self, what: &str, mut has_happened: impl FnMut() -> bool) {
        let start = Instant::now();
        while !has_happened() {
            assert!(
                start.elapsed() < PATIENCE,
                "waited in vain for `{what}` in `{}`\n{}{}",
                self.title(),
                self.read("out"),
                self.read("err")
            );
            std::thread::sleep(Duration::from_millis(30));
        }
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        for program in self.program.iter_mut().chain(&mut self.other) {
            let _ = program.kill();
            let _ = program.wait();
        }
        // Asked rather than killed, so that it removes its socket and lock file.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        let _ = self.server.wait();
    }
}

/// The middle of a cell, on a board that is fitted into a port: left, top, right and bottom.
pub fn cell_in(port: [f32; 4], board: (f32, f32), (x, y): (usize, usize)) -> (f32, f32) {
    let [left, top, right, bottom] = port;
    // The room's walls take 0.7 of a cell at each side, 2.1 above and 0.75 below.
    let scale = ((right - left) / (board.0 + 1.4)).min((bottom - top) / (board.1 + 2.85)).min(92.0);
    (
        left.midpoint(right) + (x as f32 + 0.5 - board.0 / 2.0) * scale,
        top.midpoint(bottom) + (y as f32 + 0.5 - (board.1 - 1.35) / 2.0) * scale,
    )
}
