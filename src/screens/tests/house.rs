//! The house as the campaign's map, and what changes from one frame to the next.

use glam::vec2;

use super::{ONE_LAMP, Rig};
use crate::campaign::Track;
use crate::export::rasterise;
use crate::grid::Direction;
use crate::level::Theme;
use crate::save::{Finder, LevelKey};
use crate::scene::Damage;
use crate::screens::{Launch, Route, Transition};
use crate::ui::PadButton;

/// The campaign's title screen, with the main path won as far as `last`, which is not.
fn just_before(last: &str) -> Rig {
    let mut rig = Rig::new("", |_| Launch::Title);
    let app = &mut rig.machine.app;
    let main = app.library.levels().filter(|level| level.track == Track::Main);
    for (puzzle, key) in
        main.take_while(|level| level.name != last).flat_map(|level| level.puzzle.clone())
    {
        let moves = puzzle.solution().unwrap().to_owned();
        app.progress
            .change(move |progress| progress.add_win(&key, puzzle.mode, &moves, Finder::Player));
    }
    rig
}

/// Continues, and wins that level.
fn win(rig: &mut Rig) {
    let app = &rig.machine.app;
    let level = app.library.level(app.journey().current().unwrap()).unwrap();
    let (puzzle, _) = level.puzzle.clone().unwrap();
    let (key, moves) = (LevelKey::of(&puzzle), puzzle.solution().unwrap().to_owned());
    rig.machine.app.progress.change(move |progress| progress.set_attempt(&key, &moves));
    rig.keys("Enter");
}

#[test]
fn every_level_of_the_campaign_is_in_a_room_and_every_room_has_some() {
    let rig = Rig::new("", |_| Launch::Title);
    let library = &rig.machine.app.library;
    let counts: Vec<_> = Theme::all().map(|room| library.in_room(room).count()).collect();
    assert!(counts.iter().all(|&count| count >= 4), "{counts:?}");
    assert_eq!(counts.iter().sum::<usize>(), library.levels().count());
}

#[test]
fn the_house_is_walked_by_keys_pad_and_mouse_and_a_shut_room_says_what_opens_it() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.keys("ArrowDown Enter");
    rig.expect("Cellar · Reach");
    rig.keys("ArrowUp Enter");
    rig.expect("Solve 2 more in the cellar");
    rig.pad(&[PadButton::Arrow(Direction::Left), PadButton::A]);
    assert_eq!(rig.machine.title(), "Garden - Tautline");
    rig.expect("Garland");
    rig.keys("Escape");
    rig.click("Cellar");
    rig.click("Plug in");
    assert_eq!(rig.machine.title(), "Plug in - Tautline");
    rig.expect("something wakes");
    rig.keys("ArrowRight");
    assert!(!rig.words().contains("something wakes"));
}

#[test]
fn the_arrows_reach_every_room() {
    let (mut rig, mut rng) = (Rig::new("", |_| Launch::Title), fastrand::Rng::with_seed(1));
    rig.machine.go(Transition::Open(Route::House(None)));
    let mut reached = std::collections::BTreeSet::new();
    for _ in 0..400 {
        rig.keys(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"][rng.usize(..4)]);
        reached.extend(rig.machine.outline().focus);
    }
    assert_eq!(reached.len(), Theme::all().count(), "{reached:?}");
}

#[test]
fn a_rooms_last_win_shows_it_coming_on_and_leads_to_the_next() {
    let mut rig = just_before("Railings");
    win(&mut rig);
    rig.expect("Room lit!");
    rig.keys("Enter");
    rig.expect("The boiler coughs");
    rig.keys("Enter");
    assert_eq!(rig.machine.title(), "Hall - Tautline");
    rig.keys("Escape Escape");
    assert_eq!(rig.machine.title(), "Tautline");
}

#[test]
fn the_title_shows_new_wins_on_coming_back_by_the_main_menu() {
    let mut rig = just_before("Railings");
    win(&mut rig);
    rig.expect("Room lit!");
    rig.machine.go(Transition::Home);
    rig.advance(0.0);
    let [dark, .., lit] = rig.mixes[..] else { panic!("{:?}", rig.mixes) };
    assert_eq!(lit.music.piece, "house");
    assert!(lit.music.light > dark.music.light);
}

#[test]
fn the_ending_lights_the_house_and_then_rests() {
    let library = &Rig::new("", |_| Launch::Title).machine.app.library;
    let (_, finale) = library.with_ids().find(|&(id, _)| library.is_finale(id)).unwrap();
    let mut rig = just_before(&finale.name);
    win(&mut rig);
    rig.expect("Room lit!");
    rig.keys("Enter");
    rig.expect("the main switch drops");
    (0..150).for_each(|_| rig.advance(0.1));
    assert!(rig.words().contains("Every light is on"));
    rig.machine.app.redraw = false;
    rig.advance(0.1);
    assert!(!rig.machine.app.redraw);
    rig.keys("Enter");
    assert_eq!(rig.machine.title(), "The house - Tautline");
}

#[test]
fn no_pixel_changes_outside_the_damage_and_a_still_scene_has_none() {
    let (mut rig, mut damage) = (Rig::new(ONE_LAMP, Launch::Play), Damage::default());
    rig.machine.resize(vec2(400.0, 300.0), 0.5);
    let mut last = rasterise(&rig.machine.scene());
    assert_eq!(damage.since_last(&rig.machine.scene()), [rig.machine.scene().bounds()]);
    let mut partial = 0;
    for key in "ArrowDown ArrowRight ArrowRight h z y Escape ArrowDown Escape ArrowRight".split(' ')
    {
        rig.keys(key);
        rig.advance(0.05);
        let scene = rig.machine.scene();
        let (patches, picture) = (damage.since_last(&scene), rasterise(&scene));
        for index in (0..400 * 300).filter(|&index| picture.data()[index] != last.data()[index]) {
            let at = vec2((index % 400) as f32, (index / 400) as f32);
            assert!(patches.iter().any(|patch| patch.contains(at)), "{key}: {at}");
        }
        partial += usize::from(patches != [scene.bounds()]);
        assert_eq!(damage.since_last(&scene), []);
        last = picture;
    }
    assert!(partial >= 6, "{partial}");
}
