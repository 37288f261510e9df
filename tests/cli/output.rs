//! What a command writes never replaces its input, and never acts on the terminal.

use std::fs;

use tautline::Puzzle;

use crate::desk::{Desk, WIRE};

fn loose() -> String {
    format!("solution = 'U4RD2R'\n{WIRE}")
}

/// Runs a line that must be refused, and must leave `input` as it was.
#[track_caller]
fn assert_protected(desk: &Desk, line: &str, input: &str) {
    let before = fs::read(desk.path(input)).unwrap();
    desk.run(line).is_refused_with(&format!("would replace the input `{input}`"));
    assert_eq!(fs::read(desk.path(input)).unwrap(), before, "{line}");
}

#[test]
fn a_zip_is_not_replaced_by_what_is_made_from_it() {
    let desk = Desk::new();
    desk.write("p/a.toml", &loose());
    desk.write("p/sub/b.toml", WIRE);
    desk.run("share p -o p.zip").exits(0);
    for line in [
        "share p.zip/a.toml -o p.zip",
        "share p.zip/sub -o ./p/../p.zip",
        "share p.zip -o p.zip",
        "refine p.zip/a.toml --unique -o p.zip",
    ] {
        assert_protected(&desk, line, "p.zip");
    }
    // An older result is no input, even when it lies in the folder.
    for line in ["share p -o p.zip", "share p -o p/p.zip", "render p -o p/p.svg"].repeat(2) {
        desk.run(line).exits(0);
    }
}

#[test]
fn an_input_is_protected_under_any_name() {
    let desk = Desk::new();
    desk.write("a.svg", WIRE);
    assert_protected(&desk, "render a.svg -o a.svg", "a.svg");
    desk.write("p/a.toml", WIRE);
    let links: &[fn(_, _) -> _] = &[
        fs::hard_link,
        #[cfg(unix)]
        std::os::unix::fs::symlink,
    ];
    for (number, link) in links.iter().enumerate() {
        for (command, kind) in [("render", "png"), ("share", "zip")] {
            let name = format!("{number}.{kind}");
            link(desk.path("p/a.toml"), desk.path(&name)).unwrap();
            for source in ["p/a.toml", "p"] {
                let input = std::path::Path::new("p").join("a.toml");
                let input = if source == "p" { input.to_str().unwrap() } else { source };
                assert_protected(&desk, &format!("{command} {source} -o {name}"), input);
            }
        }
    }
}

#[test]
fn refine_may_rewrite_its_own_file_but_not_a_message() {
    let desk = Desk::with(&loose());
    desk.write("mail.txt", &format!("Dear Ann,\n{}", desk.run("share a.toml").out));
    assert_protected(&desk, "refine mail.txt --unique -o mail.txt", "mail.txt");
    let printed = desk.run("refine a.toml --unique").exits(0).out;
    assert_ne!(printed, loose());
    for name in ["b.toml", "a.toml"] {
        assert_eq!(desk.run(&format!("refine a.toml --unique -o {name}")).exits(0).out, "");
        assert_eq!(desk.read(name), printed);
    }
}

#[test]
fn refine_writes_nothing_when_it_gives_up() {
    let desk = Desk::with("map = 'C@'");
    desk.run("refine a.toml --harder -o a.toml").exits(3);
    assert_eq!(desk.read("a.toml"), "map = 'C@'");
}

#[test]
fn a_file_that_the_shell_emptied_is_called_empty() {
    let run = Desk::with("").run("refine a.toml --unique");
    run.is_refused_with("the file is empty");
    run.is_refused_with("-o FILE");
}

const UNSAFE: [char; 2] = ['\u{9b}', '\u{202e}'];

#[test]
fn refine_escapes_what_a_terminal_would_act_on_and_keeps_every_value() {
    let odd = "a\u{9b}2J\u{202e}b";
    let text = format!(
        "# {odd}\ntitle = \"{odd}\"\nauthor = '\\{odd}\"'\nnote = '''\n{odd}\n\t.'''\n\
         hints = [\"\"\"\n{odd}\\\n  \\\\{odd}\"\"\"]\n{}[meta]\n'{odd}' = 1\n",
        loose()
    );
    let out = Desk::with(&text).run("refine a.toml --unique").exits(0).out;
    assert!(!out.contains(UNSAFE) && out.contains(r#"title = "a\u009B2J\u202Eb""#), "{out}");
    let [old, new] = [text, out].map(|text| {
        let puzzle: Puzzle = text.parse().unwrap();
        [puzzle.title(), puzzle.author(), puzzle.note(), &puzzle.hints()[0]].map(str::to_owned)
    });
    assert_eq!(new, old);
}

#[test]
fn no_command_prints_an_odd_file_name_raw() {
    let (desk, name) = (Desk::new(), "a\u{9b}\u{202e}.toml");
    desk.write(name, WIRE);
    assert_eq!(desk.feed(&["check", name, "--json"], "").object()["file"], name);
    for line in ["check _", "check _ --json", "solve _ _", "_", "render _ -o _", "trace _ _"] {
        let run = desk.run(&line.replace('_', name));
        let printed = run.out + &run.err;
        assert!(!printed.is_empty() && !printed.contains(UNSAFE), "{line}: {printed:?}");
    }
}
