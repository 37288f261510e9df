//! Text that has been through a chat, a web page or a word processor.

use tautline::Puzzle;

use crate::refusal;

const CLEAN: &str = r#"title = "Wait… it’s “here”, #1" # don't “go”
hints = ["Up", 'Down']
length = 9
map = '''
........
C@..*..X
........
'''
"#;

#[track_caller]
fn assert_reads_clean(text: &str) {
    assert_ne!(text, CLEAN, "the variant must differ");
    let all_but_places = |text: &str| {
        let puzzle = text.parse::<Puzzle>().unwrap_or_else(|error| panic!("{text}\n{error}"));
        format!("{puzzle:?}").split_once("map_place").unwrap().0.to_owned()
    };
    assert_eq!(all_but_places(text), all_but_places(CLEAN));
}

#[track_caller]
fn assert_one_problem(text: &str, line: usize, words: &str) {
    let error = refusal(text);
    let [problem] = error.problems() else { panic!("{error}") };
    assert!(problem.line() == line && problem.to_string().contains(words), "{error}");
}

#[test]
fn text_within_quotes_is_kept_as_it_is() {
    assert_eq!(CLEAN.parse::<Puzzle>().unwrap().title(), "Wait… it’s “here”, #1");
    let fenced = "title = '''\n```\n\u{a0}\u{200b}＃\n```'''\nmap = 'C@'";
    assert_eq!(fenced.parse::<Puzzle>().unwrap().title(), "```\n\u{a0}\u{200b}＃\n```");
    assert_reads_clean(&format!("# ```toml\n{CLEAN}"));
}

#[test]
fn swapped_glyphs_in_the_map() {
    assert_reads_clean(&CLEAN.replace("...", "…"));
    assert_reads_clean(&CLEAN.replace("C@.", "Ｃ＠\u{200b}．"));
}

#[test]
fn odd_spaces() {
    for space in ["\u{a0}", "\u{202f}", "\u{3000}", " \u{200b}"] {
        assert_reads_clean(&CLEAN.replace('\n', &format!("{space}\n{space}{space}")));
        assert_reads_clean(&CLEAN.replace(" = ", &format!("{space}={space}")));
    }
}

#[test]
fn curly_quotes() {
    let (title, rest) = CLEAN.split_once('\n').unwrap();
    assert_reads_clean(&format!("{}\n{rest}", title.replacen('"', "“", 1).replace('"', "”")));
    for hints in ["[“Up”, ‘Down’]", "[„Up“,‚Down‘ ]", "[«\u{a0}Up\u{a0}», ”Down\"]"]
    {
        assert_reads_clean(&CLEAN.replace("[\"Up\", 'Down']", hints));
    }
    for three in ["‘’’", "“””", "’''"] {
        assert_reads_clean(&CLEAN.replace("'''", three));
    }
    assert_eq!("title = ‘It’s’\nmap = ‘C@’".parse::<Puzzle>().unwrap().title(), "It’s");
}

#[test]
fn fences() {
    for (before, after) in [
        ("```toml\n", "```\n"),
        ("```", "```"),
        ("Try this:\n\n  ````\n", "  ````\nIt's hard."),
        ("```toml\n", ""),
    ] {
        assert_reads_clean(&format!("{before}{CLEAN}{after}"));
    }
    assert_one_problem(&format!("Look:\n```toml\n{}```", CLEAN.replace('*', "?")), 8, "`?`");
}

#[test]
fn what_cannot_be_undone_names_its_cause() {
    assert_one_problem(&CLEAN.replace("9", "“9"), 3, "curly quotes");
    assert_one_problem(&CLEAN.replace("9", "\"9”"), 3, "curly quotes");
    assert_one_problem(&format!("{CLEAN}```"), 9, "Markdown fence");
    assert!(refusal(&format!("~~~toml\n{CLEAN}~~~")).to_string().contains("Markdown fence"));
    for swapped in ["—", "–", "®", "🙂"] {
        let text = format!("map = '''\n{swapped}..\nC@.X\n'''");
        assert_one_problem(&text, 2, "autocorrect");
    }
}

#[test]
fn a_number_needs_digits_wherever_it_stands() {
    for number in ["0x", "0o", "0b", "0x_", "0b2", "0xg", "+", "1e", "1_é"] {
        for line in [format!("length = {number}"), format!("meta = {{ a = [1, {number}] }}")] {
            let report = refusal(&format!("map = 'C@X'\n{line}")).to_string();
            assert!(report.contains("puzzle:2:") && !report.contains("too large"), "{report}");
        }
    }
    assert_one_problem("length = 0x\nmap = 'C@X'", 1, "`0x` is not a number");
}
