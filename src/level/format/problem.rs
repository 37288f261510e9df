//! Mistakes in a file, and how they are shown.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// The most problems that are listed for one file.
const MAX_PROBLEMS: usize = 50;
/// The file name shown in messages about text that did not come from a file.
const UNNAMED: &str = "puzzle";
/// A line longer than this is not quoted; only its position is given.
const MAX_QUOTED_BYTES: usize = 4096;

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: line.chars().count() + 1,
        }
    }
}

/// One mistake in a puzzle file. It prints as its cause, followed by how to fix it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) place: Place,
    pub(crate) cause: String,
    pub(crate) help: String,
    /// The line itself, and the bytes of it to underline.
    quote: Option<(String, Range<usize>)>,
}

impl Problem {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }

    pub(crate) fn at(place: Place, cause: &str, help: &str) -> Self {
        Self { place, cause: printable(cause), help: printable(help), quote: None }
    }

    /// Adds the line of `text` that the problem is on, underlining `width` characters.
    pub(crate) fn quoting(self, text: &str, width: usize) -> Self {
        let line = text.split('\n').nth(self.place.line - 1);
        self.quoting_line(line, width)
    }

    fn quoting_line(mut self, line: Option<&str>, width: usize) -> Self {
        self.quote = line.filter(|line| line.len() <= MAX_QUOTED_BYTES).map(|line| {
            let line: String =
                line.chars().map(|c| if c == '\t' { c } else { visible(c) }).collect();
            let byte = |column| line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
            let span = byte(self.place.column - 1)..byte(self.place.column - 1 + width);
            (line, span)
        });
        self
    }

    fn render(&self, file: &str) -> String {
        let group = Group::with_title(Level::ERROR.primary_title(&self.cause));
        let group = match &self.quote {
            Some((line, span)) => group.element(
                Snippet::source(line)
                    .path(file)
                    .line_start(self.line())
                    .annotation(AnnotationKind::Primary.span(span.clone())),
            ),
            None => group.element(Origin::path(file).line(self.line()).char_column(self.column())),
        };
        Renderer::plain().render(&[group.element(Level::HELP.message(&self.help))])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.cause, self.help)
    }
}

/// Why a puzzle cannot be used. It prints each problem as a compiler would.
///
/// ```
/// let error = "lenght = 4\nmap = 'C@.X'".parse::<tautline::Puzzle>().unwrap_err();
/// assert_eq!(error.problems()[0].to_string(), "unknown key `lenght`; did you mean `length`?");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PuzzleError {
    file: String,
    problems: Vec<Problem>,
    unlisted: usize,
}

impl PuzzleError {
    /// The mistakes, up to 50, in the order of the file. Never empty. A fault of the file as a
    /// whole is at line 1, column 1.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(crate) fn new(mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| problem.place);
        Self { file: UNNAMED.to_owned(), problems, unlisted: 0 }
    }

    /// Creates an error about the file as a whole, with no particular place.
    pub(crate) fn whole(cause: &str, help: &str) -> Self {
        Self::new(vec![Problem::at(Place::START, cause, help)])
    }

    pub(crate) fn unreadable(path: &std::path::Path, error: &std::io::Error) -> Self {
        let (cause, help) = match error.kind() {
            std::io::ErrorKind::NotFound => ("there is no such file".into(), "check the path"),
            std::io::ErrorKind::IsADirectory => ("this is a folder".into(), "name a file in it"),
            _ => (format!("cannot read it: {error}"), "check that you may read it"),
        };
        Self::whole(&cause, help).in_file(path)
    }

    /// The first problem and its place, for where there is no room for a report.
    pub(crate) fn in_one_line(&self) -> String {
        let first = &self.problems[0];
        let place = format!(", line {}, column {}", first.line(), first.column());
        match (first.place == Place::START && first.quote.is_none(), &*self.file) {
            (true, UNNAMED) => first.to_string(),
            (true, file) => format!("{file}: {first}"),
            (false, file) => format!("{file}{place}: {first}"),
        }
    }

    pub(crate) fn in_file(mut self, path: &std::path::Path) -> Self {
        self.file = printable(&path.to_string_lossy());
        self
    }
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports: Vec<_> = self.problems.iter().map(|one| one.render(&self.file)).collect();
        f.write_str(&reports.join("\n\n"))?;
        if self.unlisted > 0 {
            write!(f, "\n\nand {} more", self.unlisted)?;
        }
        Ok(())
    }
}

/// The same as `Display`, so that `?` and `unwrap` in a test show the readable report.
impl fmt::Debug for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for PuzzleError {}

/// Collects the problems of one text.
pub(crate) struct Report<'a> {
    pub text: &'a str,
    problems: Vec<Problem>,
    unlisted: usize,
}

impl<'a> Report<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, problems: Vec::new(), unlisted: 0 }
    }

    pub fn add(&mut self, span: Range<usize>, cause: &str, help: &str) {
        self.add_with(|| (span, cause.to_owned(), help.to_owned()));
    }

    /// Adds a problem lazily. A file can have a million problems, so `describe` runs only for those
    /// that are listed.
    pub fn add_with(&mut self, describe: impl FnOnce() -> (Range<usize>, String, String)) {
        if self.problems.len() == MAX_PROBLEMS {
            self.unlisted += 1;
            return;
        }
        let (span, cause, help) = describe();
        let width = self.text.get(span.clone()).map_or(1, |part| part.chars().count());
        let problem = Problem::at(Place::of(self.text, span.start), &cause, &help);
        let before = &self.text[..self.text.floor_char_boundary(span.start)];
        let line = self.text[before.rfind('\n').map_or(0, |at| at + 1)..].split('\n').next();
        self.problems.push(problem.quoting_line(line, width));
    }

    pub fn is_clean(&self) -> bool {
        self.problems.is_empty()
    }

    pub fn into_error(self) -> PuzzleError {
        PuzzleError { unlisted: self.unlisted, ..PuzzleError::new(self.problems) }
    }
}

/// Replaces the characters in a user's text that a terminal, a font or XML would act on.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

pub(crate) fn is_printable(c: char) -> bool {
    visible(c) == c
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

fn visible(c: char) -> char {
    match c {
        '\t' | '\n' => ' ',
        // Unicode has a visible symbol for each ASCII control character.
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or('\u{fffd}'),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ => c,
    }
}
