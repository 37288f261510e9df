//! `tautline render FOLDER`: from a collection's files to a contact sheet.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::Path;

use super::output::{Failure, Verdict, message};
use crate::export::{Section, Sheet, SheetCard};
use crate::level::opened::Entry;
use crate::level::{PuzzleError, group_by_folder};
use crate::scene::Scene;

const MAX_PUZZLES: usize = 1000;
const MAX_PIXELS: f32 = 100e6;

/// The sheet, its title, and whether every file could be read. Mistakes are printed.
pub(super) fn draw(
    root: &Path,
    entries: impl Iterator<Item = Entry>,
    width: Option<u32>,
) -> Result<(Scene, String, Verdict), Failure> {
    let verdict = Cell::new(Verdict::Fine);
    let report = |error: PuzzleError| {
        message(format_args!("{error}\n"));
        verdict.set(Verdict::BadInput);
    };
    let mut count = 0;
    let read_card = |entry: Entry, ()| {
        count += 1;
        if count > MAX_PUZZLES {
            return Err(too_large("1,000 puzzles"));
        }
        Ok(SheetCard {
            file_name: name_of(&entry.path),
            puzzle: entry.puzzle().map_err(report).ok(),
        })
    };
    let folders = group_by_folder(entries.map(|entry| (entry, ())), read_card, |_, error| {
        report(error);
        Ok(())
    })?;
    // `.` and `..` say nothing of the folder's name.
    let mut title = name_of(&root.canonicalize().unwrap_or(root.to_owned()));
    let (mut sections, mut titles) = (Vec::new(), BTreeMap::new());
    for folder in folders {
        let mut heading = folder.heading().title;
        if folder.written.title.is_empty() {
            if folder.path == root {
                heading.clone_from(&title);
            } else if let Some(above) = folder.path.parent().and_then(|above| titles.get(above)) {
                heading = format!("{above}: {heading}");
            }
        }
        if folder.path == root {
            title.clone_from(&heading);
        } else {
            titles.insert(folder.path, heading.clone());
        }
        let cards = folder.puzzles;
        sections.extend((!cards.is_empty()).then_some(Section { title: heading, cards }));
    }
    let sheet = Sheet::new(&title, &sections, width);
    if sheet.size().element_product() > MAX_PIXELS {
        return Err(too_large("100 million pixels"));
    }
    Ok((sheet.scene(), title, verdict.get()))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn too_large(limit: &str) -> Failure {
    Failure::Other(format!("the sheet is over the limit of {limit}; render each subfolder alone"))
}
