//! Wires, events and traces, in text and in JSON.

use tautline::{Direction, Event, Mover, Refusal, WalkError};

use crate::{game, json};

#[test]
fn values_serialise_as_the_commands_print_them() {
    let mut game = game("map = ['.....', 'C@.O.']");
    assert_eq!(json(game.play("UU3RD").unwrap()), r#"[{"move":2,"reason":"blocked"}]"#);
    insta::assert_snapshot!(json(game.wire()), @r#"[{"x":1.0,"y":1.5},{"x":3.0,"y":1.0,"side":"cw"},{"x":4.0,"y":1.0,"side":"cw"},{"x":4.5,"y":1.5}]"#);
    assert_eq!(json(game.robot()), "[4,1]");
    assert_eq!(json(Direction::ALL), r#"["left","up","right","down"]"#);
    assert_eq!(json([Mover::Robot, Mover::Twin]), r#"["robot","twin"]"#);

    let at_cells = [Event::Moved, Event::Pushed, Event::TurnedOn, Event::TurnedOff];
    insta::assert_snapshot!(json(at_cells.map(|event| event(game.robot()))), @r#"[{"moved":[4,1]},{"pushed":[4,1]},{"turned_on":[4,1]},{"turned_off":[4,1]}]"#);
    assert_eq!(json(Event::Hauled(game.robot())), r#"{"hauled":[4,1]}"#);
    let others = [Event::Released(2), Event::Caught(1), Event::Won];
    assert_eq!(json(others), r#"[{"released":2},{"caught":1},"won"]"#);

    use Refusal::*;
    for reason in [Solved, Blocked, Gate, Pinch, Crossing, Length, Fuse, Limit, Slack, Balanced] {
        assert_eq!(json(reason), format!("\"{reason}\""));
    }
}

#[test]
fn a_trace_agrees_with_stepping_and_leaves_the_game_alone() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut game = game("length = 9\nmap = ['......', '.*.$..', '..&@.r', 'X.$*.X']");
    let (mut refused, mut pushed) = (0, 0);
    for _ in 0..20 {
        let moves: String =
            (0..30).map(|_| rng.choice(['L', 'U', 'R', 'D', '/']).unwrap()).collect();
        let before = game.moves();
        let mut trace = game.trace(&moves).unwrap();
        assert_eq!((trace.len(), game.moves()), (moves.replace('/', "").len(), before));
        let mut number = 0;
        for letter in moves.chars() {
            let Some(index) = "LURD".find(letter) else {
                game.hand_over();
                continue;
            };
            let (step, direction) = (trace.next().unwrap(), Direction::ALL[index]);
            number += 1;
            assert_eq!((step.number(), step.direction()), (number, direction));
            assert_eq!(step.mover(), game.active());
            let outcome = game.step(direction);
            assert_eq!(step.refusal(), outcome.clone().err());
            assert_eq!(step.events(), outcome.unwrap_or_default());
            assert_eq!((step.wire(), step.is_solved()), (game.wire(), game.is_solved()));
            assert_eq!((step.lit(), step.crates()), (&*game.lit(), &*game.crates()));
            refused += usize::from(step.refusal().is_some());
            pushed +=
                step.events().iter().filter(|event| matches!(event, Event::Pushed(_))).count();
        }
        assert_eq!(trace.next(), None);
    }
    assert!(refused > 0 && pushed > 0);
}

#[test]
fn a_trace_shows_the_steps_that_are_left() {
    let mut trace = game("map = ['X&@$.', '*rX..']").trace("RL/L/D").unwrap();
    trace.nth(1);
    insta::assert_snapshot!(trace, @"
    # move 3: L (twin)
    0.5 0.5
    2.5 0.5
    # length 2.000000
    # move 4: D
    0.5 0.5
    2 1 cw
    2.5 1.5
    # length 2.288246
    ");
    insta::assert_snapshot!(json(trace.clone().last()), @r#"{"points":[{"x":0.5,"y":0.5},{"x":2.0,"y":1.0,"side":"cw"},{"x":2.5,"y":1.5}],"length":2.288246,"solved":false,"refused":null,"lit":[],"switches":["r"],"crates":[[4,0]]}"#);
    assert_eq!(json(&trace), json(trace.clone().collect::<Vec<_>>()));
    trace.nth(1);
    assert_eq!((trace.to_string(), json(&trace)), (String::new(), "[]".to_owned()));
    assert!(game("map = 'C@.'").trace("R/").is_err());
}

#[test]
fn a_walk_stops_just_before_the_first_refused_move() {
    let mut game = game("map = '.&@..'");
    assert!(matches!(game.walk("R?"), Err(WalkError::Unreadable(_))));
    assert_eq!(game.walk("R/2L/R").unwrap_err().to_string(), "move 3 was refused: blocked");
    assert_eq!((game.moves().as_str(), game.active()), ("R/L", Mover::Twin));
    game.walk("R/").unwrap();
    assert_eq!((game.moves().as_str(), game.active()), ("R/LR/", Mover::Robot));
}

#[test]
fn a_game_prints_its_board_as_it_stands_and_then_its_wire() {
    let mut twins = game("map = ['_$&@%..', 'X.*...X']");
    twins.walk("2R/L").unwrap();
    assert_eq!(twins.to_string(), "%&.._@$\nX.*...X\n1.5 0.5\n5.5 0.5");
    let mut wrapped = game("wrap = true\nmap = ['.@$.', '#C##']");
    wrapped.walk("2L").unwrap();
    assert_eq!(wrapped.to_string(), format!("..$@\n#C##\n{}", wrapped.wire()));
}
