//! `tautline share`

use std::path::{Path, PathBuf};

use super::input;
use super::output::{Failure, Printer, Verdict, message, write_file};
use crate::level::collection::{Heading, is_chapter_file, is_zip_name};
use crate::level::{Puzzle, code, pack, printable};
use crate::solve::{fit_to_send, without_false_solution};

/// Print a code that holds a whole puzzle, or pack a folder as a zip
#[derive(clap::Args)]
#[command(after_help = "Any command that takes a puzzle file takes a code or a link too.\n\n\
    Examples:\n  tautline share mine.toml\n  tautline share my-puzzles -o my-puzzles.zip")]
pub(super) struct Args {
    /// A puzzle file; with --output, a folder of them
    file: PathBuf,
    /// Print the link BASE#CODE instead
    #[arg(long, value_name = "BASE", value_parser = address)]
    url: Option<String>,
    /// Write a .zip instead
    #[arg(short, long, value_name = "ZIP", conflicts_with = "url")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: &Args, out: &mut Printer) -> Result<Verdict, Failure> {
    if let Some(zip) = &args.output {
        write_zip(&args.file, zip)?;
        return Ok(Verdict::Fine);
    }
    let puzzle = input::puzzle(&args.file)?;
    let sent = without_false_solution(&puzzle);
    if sent.solution != puzzle.solution {
        note_left_out(&args.file);
    }
    let code = code::encode(&sent).map_err(|error| error.in_file(&args.file))?;
    out.line(args.url.as_ref().map_or(code.clone(), |base| code::link(base, &code)))?;
    Ok(Verdict::Fine)
}

fn note_left_out(file: &Path) {
    let file = printable(&file.to_string_lossy());
    message(format!("note: the `solution` of {file} does not win, so it is left out"));
}

fn address(text: &str) -> Result<String, &'static str> {
    if text.contains(char::is_whitespace) || printable(text) != text {
        return Err("a link is one word; write a space as %20");
    }
    Ok(text.to_owned())
}

/// Packs the files of `source`. A mistake in any of them is an error, and no zip is written.
fn write_zip(source: &Path, zip: &Path) -> Result<(), Failure> {
    if !is_zip_name(zip) {
        let name = printable(&zip.to_string_lossy());
        return Err(Failure::Other(format!("`{name}` would be a zip; end it in .zip")));
    }
    input::protect(source, zip)?;
    let mut files = Vec::new();
    for entry in input::open(source).entries() {
        let bytes = entry.bytes?;
        if is_chapter_file(&entry.path) {
            Heading::from_file(&entry.path, &bytes)?;
        } else {
            Puzzle::from_file(&entry.path, &bytes)?;
        }
        let inner = entry.path.strip_prefix(source).ok().filter(|path| path.file_name().is_some());
        let alone = Path::new(entry.path.file_name().unwrap_or_default()).with_extension("toml");
        let sent = fit_to_send(bytes.clone());
        if sent != bytes {
            note_left_out(&entry.path);
        }
        files.push((inner.map_or(alone, Path::to_owned), sent));
    }
    write_file(zip, &pack::write(&files).map_err(|error| error.in_file(source))?)
}
