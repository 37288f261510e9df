//! A rope's snapshot, and playing it by the tick.

use glam::{DVec2, dvec2};
use tautline::{Collection, Keys, Puzzle, RopeEvent, RopeGame, RopeNode};

use crate::{json, puzzle};

const PEG: &str = "mode = 'rope'\nmap = ['........', '........', '.@..*..!', '#C######']";

fn won(level: &Puzzle) -> RopeGame {
    let mut game = RopeGame::new(level).unwrap();
    game.play(level.solution().unwrap()).unwrap();
    game
}

#[test]
fn the_snapshot_of_a_released_replay_stays_the_same() {
    insta::assert_snapshot!(won(&Puzzle::load("tests/fixtures/physics-1/course.toml").unwrap()));
}

#[test]
fn an_outline_is_short_and_passes_by_every_node() {
    let at = |node: RopeNode| dvec2(node.x, node.y);
    let miss = |node: DVec2, [from, to]: [DVec2; 2]| {
        let way = (to - from).normalize_or_zero();
        node.distance(from + way * (node - from).dot(way).clamp(0.0, from.distance(to)))
    };
    let all = Collection::load("puzzles").unwrap();
    for (path, level) in all.puzzles().filter(|(_, level)| level.mode() == tautline::Mode::Rope) {
        let game = won(level);
        let outline: Vec<_> = game.outline().into_iter().map(at).collect();
        let nodes: Vec<_> = game.nodes().map(at).collect();
        assert!(outline.len() * 4 < nodes.len(), "{path:?}: {} nodes\n{game}", nodes.len());
        assert_eq!(outline[0], nodes[0]);
        assert!(outline[outline.len() - 1].distance(game.robot().into()) < 0.01);
        for node in nodes {
            // A tenth, and what rounding adds.
            assert!(outline.array_windows().any(|&line| miss(node, line) < 0.108), "{path:?}");
        }
    }
}

#[test]
fn ticks_can_be_stepped_taken_back_and_repeated() {
    let mut game = RopeGame::new(&puzzle(PEG)).unwrap();
    let keys =
        [Keys::RIGHT, Keys::RIGHT | Keys::JUMP, Keys::NONE, Keys::LEFT | Keys::UP, Keys::DOWN];
    let mut seen = vec![json(game.nodes().collect::<Vec<_>>())];
    for held in keys.into_iter().flat_map(|held| [held; 12]) {
        game.step(held);
        seen.push(json(game.nodes().collect::<Vec<_>>()));
    }
    assert_eq!(game.moves(), "12R 12RJ 12. 12LU 12D");
    let is_as_seen =
        |game: &RopeGame| json(game.nodes().collect::<Vec<_>>()) == seen[game.tick_count()];
    let mut played = RopeGame::new(&puzzle(PEG)).unwrap();
    played.play(&game.moves()).unwrap();
    assert!(is_as_seen(&played));

    game.restart();
    assert_eq!((game.tick_count(), game.undo(), game.tick_count()), (0, true, 60));
    for tick in (0..60).rev() {
        assert!(game.undo() && game.tick_count() == tick && is_as_seen(&game));
    }
    assert!(!game.undo());
    for tick in 1..=60 {
        assert!(game.redo() && game.tick_count() == tick && is_as_seen(&game));
    }
    game.step(Keys::NONE);
    assert!(!game.redo());
}

#[test]
fn a_tick_tells_what_it_did() {
    let mut game = RopeGame::new(&puzzle(PEG)).unwrap();
    let keys =
        [[Keys::RIGHT; 16], [Keys::RIGHT | Keys::JUMP; 16], [Keys::RIGHT; 16], [Keys::RIGHT; 16]];
    let events: Vec<RopeEvent> =
        keys.concat().into_iter().flat_map(|held| game.step(held)).collect();
    insta::assert_snapshot!(json(events), @r#"["jumped",{"turned_on":[4,2]},"landed",{"zapped":[7,2]}]"#);
}

#[test]
fn a_walk_stops_just_before_the_first_fuse() {
    let mut game = RopeGame::new(&puzzle(PEG)).unwrap();
    game.walk("16R").unwrap();
    let error = game.walk("16RJ 500R").unwrap_err();
    let tick = game.tick_count() - 16 + 1;
    assert_eq!(error.to_string(), format!("tick {tick} touched the fuse at (7, 2)"));
    assert_eq!((json(game.lit()).as_str(), game.redo()), ("[[4,2]]", false));
    assert_eq!(json(game.step(Keys::RIGHT)), r#"[{"zapped":[7,2]}]"#);
}
