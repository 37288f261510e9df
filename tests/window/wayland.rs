//! The game under Sway, a Wayland compositor, which here runs with no screen.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::FIRST_LIGHT;
use crate::desk::Desk;

/// The user and group `nobody`.
const NOBODY: u32 = 65534;

struct Sway {
    /// It holds the sockets.
    folder: tempfile::TempDir,
    /// Sway itself, and then its keyboard.
    programs: Vec<Child>,
}

impl Sway {
    fn start(desk: &Desk) -> Self {
        let mut sway = Self { folder: tempfile::tempdir().unwrap(), programs: Vec::new() };
        let (folder, config) = (sway.folder.path(), sway.folder.path().join("config"));
        std::fs::write(&config, "xwayland disable\nswaybg_command -\n").unwrap();
        let mut command = sway.command("sway");
        command.arg("--config").arg(config).env_remove("WAYLAND_DISPLAY").stderr(Stdio::null());
        command.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]);
        // Sway refuses to run as root.
        if folder.metadata().unwrap().uid() == 0 {
            chown(folder, Some(NOBODY), Some(NOBODY)).unwrap();
            command.uid(NOBODY).gid(NOBODY);
        }
        sway.programs
            .push(command.spawn().expect("this test needs Sway, which scripts/test installs"));
        desk.until("Sway", || !sway.ask("get_seats").is_empty());
        // Each `wtype` is a keyboard for as long as it runs. Unless one stays, the game has no focus
        // between them, and misses the first keys of the next.
        sway.programs.push(sway.command("wtype").args(["-s", "600000"]).spawn().unwrap());
        desk.until("a keyboard", || sway.ask("get_inputs").contains("keyboard"));
        sway
    }

    fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let folder = self.folder.path();
        command.env("XDG_RUNTIME_DIR", folder).env("SWAYSOCK", folder.join("ipc"));
        command.env("WAYLAND_DISPLAY", "wayland-1")
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        self.connect(&mut command);
        command
    }

    fn output(&self, program: &str, args: &[&str]) -> String {
        String::from_utf8(self.command(program).args(args).output().unwrap().stdout).unwrap()
    }

    fn ask(&self, question: &str) -> String {
        self.output("swaymsg", &["--type", question])
    }

    fn shows(&self, title: &str) -> bool {
        self.ask("get_tree").contains(&format!("\"{title}\""))
    }

    fn keys(&self, keys: &str) {
        self.output("wtype", &keys.split(' ').collect::<Vec<_>>());
    }
}

impl Drop for Sway {
    fn drop(&mut self) {
        for program in self.programs.iter_mut().rev() {
            let _ = program.kill();
            let _ = program.wait();
        }
    }
}

#[test]
fn a_level_is_won_and_its_code_goes_both_ways_through_the_clipboard() {
    // The desk's X display stands in for XWayland, whose clipboard is the wrong one to use.
    let mut desk = Desk::new();
    let sway = Sway::start(&desk);
    desk.write("a.toml", FIRST_LIGHT);
    desk.write("b.toml", &FIRST_LIGHT.replace("First light", "From a friend"));
    let [ours, theirs] = ["a.toml", "b.toml"].map(|file| {
        let code = desk.command(&["share", file]).output().unwrap().stdout;
        String::from_utf8(code).unwrap().trim().to_owned()
    });
    desk.spawn(sway.connect(&mut desk.command(&["play", "a.toml"])));
    desk.until("the window", || sway.shows("First light - Tautline"));

    sway.keys("-k F6");
    desk.expect_in("err", "code is copied");
    desk.until("the code", || sway.output("wl-paste", &["--no-newline"]) == ours);

    // It leaves a process behind to hold the text, which ends with Sway.
    let copied =
        sway.command("wl-copy").arg(theirs).stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(copied.unwrap().success());
    desk.until("the other code", || sway.output("wl-paste", &["--no-newline"]) != ours);
    sway.keys("-M ctrl v -m ctrl");
    desk.until("the pasted puzzle", || sway.shows("From a friend - Tautline"));
    sway.keys("-k Up -k Right -k Right -k Right -k Right -k Down -k Right -k Right");
    desk.expect_in("out", "solved in 8 moves: URRRRDRR\n");
}
