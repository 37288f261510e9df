//! Codes, links and zips, in every command that takes a file or a folder.

use crate::desk::{Desk, ROPE, WIRE};

fn pack() -> Desk {
    let desk = Desk::new();
    desk.write("p/10.toml", WIRE);
    desk.write("p/2.toml", &format!("title = '<Two>'\nsolution = 'U4RD2R'\n{WIRE}"));
    desk.write("p/été/chapter.toml", "title = 'Summer'");
    desk.write("p/été/rope.toml", &format!("solution = '160R'\n{ROPE}"));
    desk
}

#[test]
fn a_code_a_link_and_a_file_of_one_stand_for_the_puzzle() {
    let desk = Desk::with(WIRE);
    let code = desk.run("share a.toml").exits(0).out;
    let link = desk.run("share a.toml --url https://example.org/play/#old").exits(0).out;
    assert_eq!(link, format!("https://example.org/play/#{code}"));
    desk.write("message.txt", &format!("Try\r\n{}\r\n{}", &code[..50], &code[50..]));
    desk.run("render a.toml -o a.svg").exits(0);
    for name in [code.trim(), link.trim(), "message.txt"] {
        for line in ["trace a.toml U4R --json", "solve a.toml --count", "share a.toml"] {
            assert_eq!(desk.run(&line.replace("a.toml", name)), desk.run(line), "{name}");
        }
        assert_eq!(desk.run(&format!("check {name} --json")).exits(0).object()["par"], 8);
        desk.run(&format!("render {name} -o b.svg")).exits(0);
        assert_eq!(desk.read("b.svg"), desk.read("a.svg"));
    }
}

#[test]
fn a_code_is_read_from_a_quoted_mail_or_a_chat() {
    let desk = Desk::with(WIRE);
    let code = desk.run("share a.toml").out;
    let (start, middle, end) = (&code[..11], &code[11..60], code[60..].trim());
    for text in [
        format!("Try this one:\n> https://example.org/#{start}\n> {middle}\n> {end}\n"),
        format!("{start}=\r\n{middle}=\r\n{end}"),
        format!("```{start}{middle}{end}```"),
    ] {
        desk.write("mail.txt", &text);
        assert_eq!(desk.run("check mail.txt --json").exits(0).object()["par"], 8, "{text}");
    }
}

#[test]
fn several_codes_are_a_collection() {
    let desk = Desk::with(WIRE);
    desk.write("b.toml", "map = 'C@X'");
    let [a, b] = ["a", "b"].map(|name| desk.run(&format!("share {name}.toml")).out);
    let text = format!("Mine:\nhttps://example.org/#{a}\nYou wrote:\n> https://example.org/#{b}");
    desk.write("mail.txt", &text);
    desk.run("share mail.txt -o mail.zip").exits(0);
    for source in ["mail.txt", "mail.zip", &text] {
        let reports = desk.feed(&["check", source, "--json"], "").exits(0).objects();
        assert_eq!(Vec::from_iter(reports.iter().map(|report| report["par"].clone())), [8, 1]);
        desk.feed(&["solve", source], "").is_refused_with("a collection of 2 puzzles");
    }
    desk.run("solve mail.txt").is_refused_with("name a file in it, such as mail.txt");
    desk.feed(&["solve", &text], "").is_refused_with("one code at a time");
    assert_eq!(desk.run("solve mail.txt/2.toml").exits(0).out, "par 1: R\n");

    desk.write("mail.txt", &format!("{}\n{b}", &a[..60]));
    let run = desk.run("check mail.txt").exits(2);
    assert!(run.err.contains("cut short") && run.out.contains("2.toml: ok"), "{run:#?}");
}

#[test]
fn a_broken_code_says_what_is_wrong() {
    let desk = Desk::with(WIRE);
    let code = desk.run("share a.toml").out;
    let slip = if code.as_bytes()[40] == b'a' { "b" } else { "a" };
    desk.run(&format!("solve {}", &code[..60])).is_refused_with("cut short");
    desk.run(&format!("solve {}", &code[5..])).is_refused_with("near its start");
    desk.run(&format!("solve {}{slip}{}", &code[..40], &code[41..])).is_refused_with("mistyped");
    desk.run("solve https://example.org/play/").is_refused_with("no puzzle code");
    desk.feed(&["share", "a.toml", "--url", "a\nb"], "").is_refused_with("one word");
}

#[test]
fn a_zip_is_the_collection_that_its_folder_is() {
    let desk = pack();
    desk.run("share p -o p.zip").exits(0);
    assert_eq!(desk.run("check p.zip").exits(0).out.replace(".zip", ""), desk.run("check p").out);
    assert_eq!(desk.run("check p.zip/été").exits(0).out.lines().count(), 1);
    assert_eq!(desk.run("solve p.zip/2.toml"), desk.run("solve p/2.toml"));
    desk.run("solve p.zip").is_refused_with("name a file in it, such as p.zip");
    for missing in ["p.zip/3.toml", "p/2.toml/3.toml"] {
        desk.run(&format!("solve {missing}")).is_refused_with("no such file");
    }
    desk.write("q.zip", "<html>");
    assert!(desk.run("check q.zip").exits(2).err.contains("cut short or damaged"));
}

#[test]
fn only_a_sound_folder_is_zipped_and_only_as_a_zip() {
    let desk = pack();
    desk.run("share p -o p/2.toml").is_refused_with("end it in .zip");
    desk.write("p/3.toml", "map = 'C@?'");
    desk.run("share p -o p.zip").is_refused_with("3.toml:1:10");
    assert!(!desk.path("p.zip").exists());
}

#[test]
fn a_contact_sheet_names_every_chapter_and_puzzle_in_order() {
    let desk = pack();
    desk.write("p/3.toml", "map = 'C@?'");
    assert!(desk.run("render p -o p.svg").exits(2).err.contains("3.toml:1:10"));
    let svg = desk.read("p.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let expected = "p|<Two>|2.toml|par 8|3.toml|This file has a mistake|10|10.toml|Summer|\
        rope|rope.toml|rope";
    assert_eq!(Vec::from_iter(texts.filter_map(|node| node.text())).join("|"), expected);
    desk.run("render p -o p.gif").is_refused_with("a contact sheet is a still");
}

#[test]
fn a_wrapping_board_stays_on_its_card() {
    let desk = Desk::new();
    desk.write("p/a.toml", "wrap = true\nmap = ['#####', 'C@..X', '#####']");
    desk.run("render p -o p.png --width 300").exits(0);
    let sheet = desk.picture("p.png");
    assert_eq!(sheet.width(), 300);
    for x in (0..20).chain(280..300) {
        assert!((0..sheet.height()).all(|y| sheet.sample(x, y) == sheet.sample(0, 0)), "{x}");
    }
}

#[test]
fn a_solution_that_does_not_win_is_left_out_of_a_code_and_of_a_zip() {
    let desk = Desk::with(&format!("solution = 'RR'\n{WIRE}"));
    let shared = desk.run("share a.toml").exits(0);
    assert!(shared.err.contains("does not win, so it is left out"), "{}", shared.err);
    desk.run("share a.toml -o a.zip").exits(0);
    desk.run("check a.toml").exits(1);
    desk.run(&format!("check a.zip {}", shared.out.trim())).exits(0);
}
