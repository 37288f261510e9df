//! Progress and settings on a real disk.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;

use super::disk::Disk;
use crate::level::Mode;
use crate::save::{Action, Finder, LevelKey, Progress, Saved, Series, Settings, Storage, Store};

fn open<T: Saved + 'static>(path: PathBuf) -> Store<T> {
    Store::open(Rc::new(Disk::find()), path)
}

fn key(number: usize) -> LevelKey {
    LevelKey::of(&format!("length = {}\nmap = 'C@.X'", number + 3).parse().unwrap())
}

fn win(store: &mut Store<Progress>, number: usize, moves: &'static str) {
    store.change(move |progress| progress.add_win(&key(number), Mode::Wire, moves, Finder::Player));
}

fn best(path: &Path, number: usize) -> Option<usize> {
    open::<Progress>(path.into()).best(&key(number), Mode::Wire)
}

#[test]
fn format_1_progress_opens_whole() {
    let mut progress = open::<Progress>("tests/fixtures/format-1/progress.toml".into());
    let of = |text: &str| LevelKey::of(&text.parse().unwrap());
    let wire =
        of("title = 'Any'\nwrap = true\ncrossing = false\nlength = 9.5\nmap = ['c@.x', '....']");
    let rope = of("mode = 'rope'\nlength = 30.0\nlaps = -1\nmap = ['C@.X', '####']");
    assert_eq!(progress.take_notice(), None);
    assert_eq!((progress.best(&wire, Mode::Wire), progress.attempt(&wire)), (Some(2), "DR"));
    assert_eq!(progress.best(&rope, Mode::Rope), Some(82));
    assert_eq!((progress.current.as_ref(), progress.endless), (Some(&wire), 4));
    assert!(progress.authored.contains(Path::new("my puzzles/é.toml")));
    assert_eq!(progress.best_by(Finder::Player, &wire, Mode::Wire), Some(2));
    
}

#[test]
fn format_2_progress_opens_whole() {
    let mut progress = open::<Progress>("tests/fixtures/format-2/progress.toml".into());
    let key = LevelKey::of(
        &"wrap = true\ncrossing = false\nlength = 9.5\nmap = ['c@.x', '....']".parse().unwrap(),
    );
    assert_eq!(progress.take_notice(), None);
    let bests =
        [Finder::Player, Finder::Solver].map(|finder| progress.best_by(finder, &key, Mode::Wire));
    assert_eq!(bests, [Some(4), Some(2)]);
    assert_eq!((progress.attempt(&key), progress.finder(&key)), ("DR", Finder::Solver));
    let series = [Series::Easy, Series::Medium, Series::Hard, Series::Daily];
    assert_eq!(series.map(|series| progress.passed(series)), [1, 2, 3, 20_812]);
    assert_eq!(progress.endless, 4);
}

#[test]
fn settings_of_each_format_open_whole() {
    for (format, volumes, text_size) in [(1, (3, 3), 100), (2, (0, 9), 100), (3, (0, 9), 120)] {
        let mut settings =
            open::<Settings>(format!("tests/fixtures/format-{format}/settings.toml").into());
        assert_eq!(settings.take_notice(), None);
        assert_eq!((settings.music_volume, settings.effects_volume), volumes);
        assert!(settings.full_screen && settings.high_contrast);
        assert_eq!((settings.reduced_motion, settings.text_size()), (Some(true), text_size));
        let actions = ["KeyJ", "KeyA", "F2", "KeyZ"].map(|key| settings.action_of(key));
        assert_eq!(actions, [Some(Action::Left), None, Some(Action::SaveTest), Some(Action::Undo)]);
    }
}

#[test]
fn a_game_that_was_muted_in_format_1_has_no_music_until_it_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    std::fs::write(&path, "format = 1\nvolume = 0").unwrap();
    let mut settings = open::<Settings>(path.clone());
    assert_eq!((settings.music_volume, settings.effects_volume), (0, 0));
    settings.change(|settings| settings.effects_volume = 5);
    let settings = open::<Settings>(path);
    assert_eq!((settings.music_volume, settings.effects_volume), (0, 5));
}

#[test]
fn rebinding_leaves_no_action_without_a_key() {
    let mut settings = Settings::default();
    settings.bind(Action::Hint, "KeyR");
    assert_eq!(settings.keys_of(Action::Hint), ["KeyR"]);
    assert_eq!(settings.keys_of(Action::Restart), ["KeyH"]);
}

#[test]
fn two_copies_keep_each_others_wins_and_the_better_of_two() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.toml");
    std::thread::scope(|scope| {
        for (first, moves) in [(0, "RR"), (20, "RLRR")] {
            let path = path.clone();
            scope.spawn(move || {
                let mut store = open(path);
                (first..first + 40).for_each(|number| win(&mut store, number, moves));
                while store.is_queued() {
                    store.update(0.0);
                }
            });
        }
    });
    for number in 0..60 {
        assert_eq!(best(&path, number), Some(if number < 40 { 2 } else { 4 }));
    }
}

#[test]
fn a_damaged_or_newer_file_is_kept_and_the_player_is_told_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.toml");
    let files: [(&[u8], &str); 5] = [
        (b"format = 1\n[levels.a]\nbest = \"R", "line 3"),
        (b"format = 1\nendless = 'many'", "line 2"),
        (b"\xff\x00\x00", "not Unicode"),
        (b"", "no format number"),
        (b"format = 99\nstars = 9", "newer Tautline"),
    ];
    for (bytes, told) in files {
        std::fs::write(&path, bytes).unwrap();
        let mut store = open::<Progress>(path.clone());
        let notice = store.take_notice().unwrap();
        assert!(notice.contains(told) && notice.contains("progress.toml"), "{notice}");
        win(&mut store, 0, "RR");
        assert_eq!((store.take_notice(), store.best(&key(0), Mode::Wire)), (None, Some(2)));
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_read_only_file_gives_a_notice_and_the_win_is_saved_once_it_can_be() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.toml");
    let mut store = open::<Progress>(path.clone());
    win(&mut store, 0, "RR");
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(&path, read_only).unwrap();
    win(&mut store, 1, "RR");
    assert!(store.take_notice().unwrap().contains("cannot be saved"));
    assert_eq!(best(&path, 1), None);
    std::fs::set_permissions(&path, writable).unwrap();
    win(&mut store, 2, "RR");
    assert_eq!([0, 1, 2].map(|number| best(&path, number)), [Some(2); 3]);
}

/// Runs itself as a child that does nothing but save, and kills that child.
#[test]
fn killing_the_program_during_saves_loses_no_earlier_win() {
    const CHILD: &str = "TAUTLINE_TEST_SAVES_TO";
    if let Some(path) = std::env::var_os(CHILD) {
        let mut store = open::<Progress>(path.into());
        let first = (0..).find(|&number| store.best(&key(number), Mode::Wire).is_none()).unwrap();
        for number in first..first + 1000 {
            win(&mut store, number, "RR");
            println!("\nsaved {number}");
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let (path, mut rng) = (folder.path().join("progress.toml"), fastrand::Rng::with_seed(1));
    for _ in 0..100 {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args(["killing_the_program_during_saves", "--nocapture"])
            .env(CHILD, &path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.parse().ok());
        let first: usize = saved.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(rng.u64(..3000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let (last, mut store) = (saved.last().unwrap_or(first), open::<Progress>(path.clone()));
        assert_eq!(store.take_notice(), None);
        assert!((0..=last).all(|number| store.best(&key(number), Mode::Wire) == Some(2)));
    }
}

#[test]
fn the_next_save_removes_what_a_killed_one_left_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let names = [".progress.toml.x7Kq2b", ".progress.toml.backup", ".progress.toml.202612"];
    let paths = names.map(|name| folder.path().join(name));
    paths.iter().for_each(|path| std::fs::write(path, "format = ").unwrap());
    win(&mut open(folder.path().join("progress.toml")), 0, "RR");
    assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
}

#[test]
fn format_3_progress_opens_whole() {
    let path = "tests/fixtures/format-3/progress.toml";
    let mut progress = open::<Progress>(path.into());
    assert_eq!(progress.take_notice(), None);
    let [(key, generated)] = progress.unfinished(Series::Medium).collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(*key, LevelKey::of(&generated.text.parse().unwrap()));
    assert_eq!((generated.number, progress.attempt(key)), (3, "DR"));
assert_eq!(progress.attempt(&LevelKey::named("house")), "DDDRRR");
assert_eq!(progress.best(&LevelKey::named("secret-cellar"), Mode::Wire), Some(4));
    assert_eq!(progress.to_file().unwrap(), std::fs::read_to_string(path).unwrap());
}

#[test]
fn moving_a_damaged_file_away_during_play_loses_no_win() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.toml");
    let mut store = open::<Progress>(path.clone());
    win(&mut store, 0, "RR");
    std::fs::write(&path, "<<<<<<<").unwrap();
    win(&mut store, 1, "RR");
    assert!(store.take_notice().unwrap().contains("cannot be read"));
    std::fs::remove_file(&path).unwrap();
    store.flush();
    assert_eq!([0, 1].map(|number| best(&path, number)), [Some(2); 2]);
}

#[test]
fn a_held_file_is_not_waited_for_but_saved_when_it_is_let_go() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.toml");
    let (mut store, lock) = (open(path.clone()), Disk::find().try_lock(&path).unwrap().unwrap());
    win(&mut store, 0, "RR");
    store.update(1.0);
    assert_eq!((store.is_queued(), store.take_notice(), best(&path, 0)), (true, None, None));
    store.update(1.5);
    assert!(!store.is_queued() && store.take_notice().unwrap().contains("another copy"));
    drop(lock);
    // A child process that another test is starting shares the lock for a moment.
    while best(&path, 0).is_none() {
        store.update(0.0);
    }
    assert_eq!((store.take_notice(), best(&path, 0)), (None, Some(2)));
}
