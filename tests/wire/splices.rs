//! Pushes that change a long wire far from its end.

use tautline::Event;

use crate::boards::{DIRECTIONS, Level, letter};
use crate::invariants::assert_agree;
use crate::reference::Reference;

/// Four bends, from the cell on the left of a solid.
const LAP: &str = "URRDDLLU";

fn level(rows: &[&str], start: (i64, i64)) -> Level {
    Level::new(rows.iter().map(|row| row.chars().collect()).collect(), false, start, (-1, 0))
}

/// Plays `moves` beside the reference, and then takes them all back.
fn play_and_undo(level: &Level, moves: &str) -> Vec<Vec<Event>> {
    let (mut game, mut past) = (crate::start(&level.to_string()), vec![Reference::new(level)]);
    let mut events = Vec::new();
    for name in moves.chars().filter(|name| !name.is_whitespace()) {
        let direction = DIRECTIONS.into_iter().find(|&way| letter(way) == name).unwrap();
        events.push(game.step(direction).unwrap());
        past.push(past[past.len() - 1].after(direction).unwrap());
        assert_agree(&game, &past[past.len() - 1]);
    }
    for reference in past.iter().rev().skip(1) {
        assert!(game.undo());
        assert_agree(&game, reference);
    }
    events
}

#[test]
fn a_crate_that_tows_the_first_leg_round_a_pillar_never_runs_out_of_room_for_bends() {
    let mut rows = ["..........."; 7];
    (rows[2], rows[3]) = ("...$.......", "....O....O.");
    let level = level(&rows, (1, 2));
    // The wire hooks over the crate, which then winds it round the pillar, lap after lap.
    let hook = format!("URRRRRRRDD {} UULLLLLLD", LAP.repeat(3));
    let tow = "RR URDD RDLL DLUU LU".repeat(40);
    let events = play_and_undo(&level, &(hook + &tow));
    let pushes = events.iter().filter(|events| matches!(events[..], [_, Event::Pushed(_), ..]));
    assert_eq!(pushes.count(), 8 * 40);
}

#[test]
fn a_push_on_the_first_leg_lights_the_numbers_far_along_the_wire() {
    let rows = [".....1......", ".......2..3.", "...$........", "............", "............"];
    let level = level(&rows, (1, 1));
    let wind = format!("RRRRR {} URRRD {} DDLLLLLL", LAP.repeat(5), LAP.repeat(5));
    let events = play_and_undo(&level, &(wind + "U"));
    let lit = events[events.len() - 1].iter().filter(|event| matches!(event, Event::TurnedOn(_)));
    assert_eq!(lit.count(), 3);
}

#[test]
fn a_push_on_the_first_leg_dyes_the_wire_far_along_it() {
    for (far, lit) in [(".......P..P.", 2), (".......P..a.", 1), (".......a..P.", 0)] {
        let rows = [".....p......", far, "...$........", "............", "............"];
        let wind = format!("RRRRR {} URRRD {} DDLLLLLL U", LAP.repeat(5), LAP.repeat(5));
        let events = play_and_undo(&level(&rows, (1, 1)), &wind);
        let on =
            events[events.len() - 1].iter().filter(|event| matches!(event, Event::TurnedOn(_)));
        assert_eq!(on.count(), lit, "{far}");
    }
}

#[test]
fn a_push_reports_only_the_corners_that_change() {
    let level = level(&["........", "...$..O.", "........"], (1, 1));
    let events = play_and_undo(&level, &format!("URRRRD {} LL", LAP.repeat(5)));
    let changed = |event: &Event| match *event {
        Event::Released(count) | Event::Caught(count) => count,
        _ => 0,
    };
    // The wire's first bend moves with the crate; the twenty round the pillar are not reported.
    assert_eq!(events[events.len() - 1].iter().map(changed).sum::<usize>(), 2);
}
