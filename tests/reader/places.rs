//! A mistake is placed where the author's editor shows it, however the map is written.

use crate::refusal;

#[track_caller]
fn assert_place(text: &str, line: usize, column: usize) {
    for line_end in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            let error = refusal(&format!("{mark}{}", text.replace('\n', line_end)));
            let places: Vec<_> = error.problems().iter().map(|p| (p.line(), p.column())).collect();
            assert_eq!(places, [(line, column)], "{error}");
        }
    }
}

#[test]
fn in_a_multi_line_string() {
    assert_place("map = '''\nC@..\n..?.\n'''", 3, 3);
    assert_place("map = '''C@?.\n....'''", 1, 12);
    assert_place("title = 'é'\nmap = \"\"\"\n\n\nC@..\n...?\"\"\"", 6, 4);
}

#[test]
fn in_indented_rows() {
    assert_place("map = '''\n    C@..  \n    ..?.\n    '''", 3, 7);
    assert_place("map = '''\n\tC@..\n\t\t?...\n'''", 3, 3);
    assert_place("map = '''\n\u{3000}C@..\n\u{3000}..?.\n'''", 3, 4);
}

#[test]
fn in_an_array() {
    assert_place("map = ['C@..', '..?.']", 1, 19);
    assert_place("map = [\n  'C@..', # é\n  \"  .?..\",\n]", 3, 7);
    assert_place("map = [\n  'C@..',\n  '',\n  '....',\n]", 3, 4);
}

#[test]
fn in_a_string_with_escapes() {
    assert_place(r#"map = "C@..\n..?.""#, 1, 16);
    assert_place(r#"map = "\tC\u0040\x2e\U0000002E\n.?..""#, 1, 34);
    assert_place(r#"map = "C@.\u003f""#, 1, 11);
    assert_place("map = \"\"\"\nC@\\\n    ..\n..\\  \n\n  ?.\n\"\"\"", 6, 3);
}

#[test]
fn of_ragged_rows() {
    assert_place("map = '''\n  C@..\n  ......\n  ....\n'''", 3, 7);
    assert_place("map = '''\n  C@..\n  ..\n  ....\n'''", 3, 4);
}

#[test]
fn in_a_solution() {
    assert_place("solution = 'RR?'\nmap = 'C@.X'", 1, 15);
    assert_place("map = 'C@.X'\nsolution = '''\n  RR\n  R?\n'''", 4, 4);
}

#[test]
fn columns_count_characters() {
    assert_place("hints = ['光', 'é'] é\nmap = 'C@.X'", 1, 20);
}
