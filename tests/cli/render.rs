use std::fs::File;

use vello_cpu::Pixmap;

use crate::desk::{Desk, ROPE, WIRE};

const TWINS: &str = "map = ['........', 'Xp.&@.PX', '........']";
const WINS: [(&str, &str); 3] = [(WIRE, "U4RD2R"), (ROPE, "300R"), (TWINS, "U3RD/U3LD")];

fn texts(svg: &str, tag: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    assert!(document.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    let nodes = document.descendants().filter(|node| node.has_tag_name(tag));
    nodes.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

#[test]
fn an_svg_shows_the_state_after_the_moves() {
    for (puzzle, win) in WINS {
        let desk = Desk::with(&format!("solution = '{win}'\n{puzzle}"));
        for (moves, solved) in [("", false), (win, true)] {
            let run = desk.run(&format!("render a.toml {moves} -o a.svg")).exits(0);
            assert_eq!(run.out + &run.err, "");
            let labels = texts(&desk.read("a.svg"), "text");
            assert_eq!(labels.iter().any(|label| label.starts_with("solved")), solved);
            assert!(!texts(&desk.read("a.svg"), "path").is_empty());
        }
    }
}

#[test]
fn a_png_has_the_width_asked_for_and_follows_the_moves() {
    for (puzzle, win) in WINS {
        let desk = Desk::with(puzzle);
        let [start, end] = ["", win].map(|moves| {
            desk.run(&format!("render a.toml {moves} -o a.PNG --width 300")).exits(0);
            desk.picture("a.PNG")
        });
        assert_eq!((start.width(), start.height()), (300, end.height()));
        let board = start.data().len() / 2..;
        assert!(start.data()[board.clone()] != end.data()[board]);
    }
}

#[test]
fn a_gif_plays_the_solution() {
    for (puzzle, win) in WINS {
        let desk = Desk::with(&format!("solution = '{win}'\n{puzzle}"));
        desk.run("render a.toml -o a.gif --width 240").exits(0);
        let film = gif::Decoder::new(File::open(desk.path("a.gif")).unwrap()).unwrap();
        assert_eq!(film.width(), 240);
        let moving = film.into_iter().filter(|frame| frame.as_ref().unwrap().width > 1);
        assert!(moving.count() >= 20);
    }
}

#[test]
fn any_title_stays_text() {
    let desk =
        Desk::with(&format!("title = \"\\\"'</title><b>&amp;\\u0007\\u001b\\uffff 电线\"\n{WIRE}"));
    desk.run("render a.toml -o a.png").exits(0);
    desk.run("render a.toml -o a.svg --width 1200").exits(0);
    let (svg, shown) = (desk.read("a.svg"), "\"'</title><b>&amp;␇␛\u{fffd} 电线".to_owned());
    assert!(texts(&svg, "text").contains(&shown));
    assert_eq!(texts(&svg, "title"), [shown]);
}

#[test]
fn the_largest_map_is_drawn() {
    let rows = format!("{}\n{}\n", "...............*".repeat(64), ".".repeat(1024)).repeat(512);
    let desk = Desk::with(&format!("map = '''\nC@{}'''", &rows[2..]));
    desk.run("render a.toml D3R -o a.png").exits(0);
    assert_eq!(desk.picture("a.png").width(), 2400);
    desk.run("render a.toml D3R -o a.svg").exits(0);
    assert_eq!(texts(&desk.read("a.svg"), "title"), ["a"]);
    desk.run("render a.toml D1000R -o a.gif --width 200").exits(0);
    let film = gif::Decoder::new(File::open(desk.path("a.gif")).unwrap()).unwrap();
    assert_eq!(film.into_iter().count(), 10, "eight frames between the first and the last");
}

#[test]
fn a_refused_move_is_mentioned() {
    let run = Desk::with(WIRE).run("render a.toml UU -o a.svg").exits(0);
    assert!(run.err.starts_with("move 2 was refused: blocked"));
}

#[test]
fn a_failure_leaves_the_old_picture() {
    let desk = Desk::with(WIRE);
    desk.write("a.svg", "old");
    desk.run("render a.toml RQ -o a.svg").is_refused_with("character 2");
    desk.run("render a.toml -o a.svg --width 5").is_refused_with("--width");
    desk.run("render a.toml -o a.toml").is_refused_with(".svg, .png or .gif");
    desk.run("render a.toml -o missing/a.svg").is_refused_with("cannot write");
    assert_eq!([desk.read("a.svg"), desk.read("a.toml")], ["old", WIRE]);
}

#[test]
fn the_start_of_a_long_wire_is_drawn_and_its_hidden_laps_are_not() {
    let desk = Desk::with("map = ['........', 'C@....O.', '........']");
    let [few, many] = [10, 6_000].map(|laps| {
        let moves = format!("4R{}", "URRDDLLU".repeat(laps));
        desk.feed(&["render", "a.toml", "-", "-o", "a.png"], &moves).exits(0);
        desk.picture("a.png")
    });
    // The middle of the first leg, which no lap comes near.
    let column = |picture: &Pixmap| {
        (picture.height() / 3..picture.height())
            .map(|y| picture.sample(picture.width() * 2 / 5, y))
            .collect::<Vec<_>>()
    };
    let is_wire = |pixel: &&vello_cpu::color::PremulRgba8| pixel.r > 200;
    assert!(column(&few).iter().filter(is_wire).count() > 2);
    assert_eq!(column(&few), column(&many));
    desk.feed(
        &["render", "a.toml", "-", "-o", "a.svg"],
        &format!("4R{}", "URRDDLLU".repeat(6_000)),
    );
    assert!(texts(&desk.read("a.svg"), "path").len() < 2_000);
}
