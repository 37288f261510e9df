//! `tautline render FOLDER`: from a collection's files to a contact sheet.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;

use super::output::{Failure, Verdict, message};
use crate::export::{Section, Sheet, SheetCard};
use crate::level::PuzzleError;
use crate::level::collection::{Heading, is_chapter_file};
use crate::level::opened::Entry;
use crate::scene::Scene;

const MAX_PUZZLES: usize = 1000;
const MAX_PIXELS: f32 = 100e6;

/// The sheet, its title, and whether every file could be read. Mistakes are printed.
pub(super) fn draw(
    root: &Path,
    entries: impl Iterator<Item = Entry>,
    width: Option<u32>,
) -> Result<(Scene, String, Verdict), Failure> {
    let mut verdict = Verdict::Fine;
    let mut report = |error: PuzzleError| {
        message(format_args!("{error}\n"));
        verdict = Verdict::BadInput;
    };
    // `.` and `..` say nothing of the folder's name.
    let mut title = name_of(&root.canonicalize().unwrap_or(root.to_owned()));
    let (mut sections, mut titles, mut count) = (Vec::new(), BTreeMap::new(), 0);
    let by_folder = entries.chunk_by(|entry| entry.path.parent().unwrap_or(root).to_owned());
    for (folder, entries) in &by_folder {
        let (mut heading, mut cards) = (Heading::of_folder(&folder), Vec::new());
        if folder == root {
            heading.title.clone_from(&title);
        } else if let Some(above) = folder.parent().and_then(|above| titles.get(above)) {
            heading.title = format!("{above}: {}", heading.title);
        }
        for entry in entries {
            if is_chapter_file(&entry.path) {
                let read = entry.bytes.and_then(|bytes| heading.read(&entry.path, &bytes));
                read.unwrap_or_else(&mut report);
                continue;
            }
            count += 1;
            if count > MAX_PUZZLES {
                return Err(too_large("1,000 puzzles"));
            }
            let file_name = name_of(&entry.path);
            cards.push(SheetCard { file_name, puzzle: entry.puzzle().map_err(&mut report).ok() });
        }
        if folder == root {
            title.clone_from(&heading.title);
        } else {
            titles.insert(folder, heading.title.clone());
        }
        sections.extend((!cards.is_empty()).then_some(Section { title: heading.title, cards }));
    }
    let sheet = Sheet::new(&title, &sections, width);
    if sheet.size().element_product() > MAX_PIXELS {
        return Err(too_large("100 million pixels"));
    }
    Ok((sheet.scene(), title, verdict))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn too_large(limit: &str) -> Failure {
    Failure::Other(format!("the sheet is over the limit of {limit}; render each subfolder alone"))
}
