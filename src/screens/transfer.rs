//! Files that leave the game, progress that comes into it, and saved files that are damaged or at
//! risk.

use std::io;
use std::path::Path;

use super::app_state::{AppState, StorageRisk};
use super::screen::{Choice, Question};
use crate::campaign::shelving::file_name_for;
use crate::campaign::{Import, check_win};
use crate::level::{Puzzle, decode};
use crate::save::{LevelKey, PathKind, Progress, SaveError, Saved, Sent, Store, Stored};
use crate::save::{Storage, WinCheck, parse};
use crate::solve::fit_to_send;

/// Ends a message about something that was [`Stored::UntilExit`].
pub(super) const NOT_STORED: &str =
    "The browser cannot store it, so it lasts only until you leave the page.";

/// Puts a file where the player will look for it, and says what happened.
pub(super) fn send_out(name: &Path, bytes: &[u8], app: &mut AppState) {
    app.notify(match app.storage.send_out(name, bytes) {
        Ok(sent) => describe(&sent),
        Err(error) => format!("{} cannot be saved ({error}).", name.display()),
    });
}

/// Sends a puzzle's file out under a name that is made from its title.
pub(super) fn download_puzzle(title: &str, bytes: Vec<u8>, app: &mut AppState) {
    send_out(format!("{}.toml", file_name_for(title)).as_ref(), &fit_to_send(bytes), app);
}

fn describe(sent: &Sent) -> String {
    match sent {
        Sent::File(path) => format!("Saved {}", path.display()),
        Sent::Download(name) => format!("The browser is downloading {name}"),
    }
}

pub(super) fn export_progress(app: &mut AppState) {
    match app.progress.exported().to_file() {
        Ok(text) => send_out("tautline-progress.toml".as_ref(), text.as_bytes(), app),
        Err(error) => app.notify(format!("Your progress cannot be exported: {error}.")),
    }
}

/// Tells whether `import` was meant as progress, rather than as puzzles.
pub(super) fn import_progress(import: &Import, app: &mut AppState) -> bool {
    let bytes = match import {
        Import::Text(text) => text.clone().into_bytes(),
        Import::Dropped(path) if app.storage.kind(path) == PathKind::File => {
            app.storage.read(path).unwrap_or_default()
        }
        Import::Dropped(_) => return false,
    };
    let text = decode(&bytes).unwrap_or_default();
    let starts = ["[levels", "[series]", "endless ="];
    let has_signs = text.lines().any(|line| starts.iter().any(|start| line.starts_with(start)));
    if !has_signs || text.parse::<Puzzle>().is_ok() {
        return false;
    }
    let notice = match parse::<Progress>(&bytes) {
        Ok(other) => merge(&other, app),
        Err(error) => {
            let fix =
                if let SaveError::Newer = error { "Upgrade to use it" } else { "Export it again" };
            format!("Nothing is imported: that progress {error}. {fix}.")
        }
    };
    app.notify(notice);
    true
}

/// Returns what to tell the player.
fn merge(other: &Progress, app: &mut AppState) -> String {
    let AppState { library, progress, .. } = app;
    let check = |key: &LevelKey, moves: &str| {
        let mut puzzles = library.levels().flat_map(|level| &level.puzzle);
        let known = puzzles.find(|(_, other)| other == key);
        known.map_or(WinCheck::Unknown, |(puzzle, _)| check_win(puzzle, moves))
    };
    let won =
        |progress: &Progress| library.levels().filter_map(|level| level.best(progress)).count();
    let before = won(progress);
    let stored = progress.try_change(|progress| progress.import(other, check));
    let tally = format!("Levels won: {}, of which {} new", won(progress), won(progress) - before);
    match stored {
        Ok(Stored::Lasting) => format!("Progress imported. {tally}."),
        Ok(Stored::UntilExit) => format!("{tally}. {NOT_STORED}"),
        Err(error) => format!("Nothing is imported: your progress here {error}."),
    }
}

/// The warning that the browser will delete the player's progress, unless it has been given before.
/// The record that it was given is deleted with the progress, so it is then given again.
pub(super) fn storage_warning(app: &mut AppState) -> Option<Question> {
    let record = app.storage.home().data.join("storage-warning-shown");
    let risk = app.storage_risk.take().filter(|_| !app.storage.exists(&record))?;
    // If this fails, the player is only warned again on the next visit.
    let _ = app.storage.write(&record, b"");
    let (detail, choices): (_, &[_]) = match risk {
        StorageRisk::AfterAWeek => (
            "This browser deletes your progress if you stay away for a week. To keep it, install \
             the game: open the browser's Share menu, and choose Add to Home Screen or Add to \
             Dock. To take your wins along, export them here and import them there, in Settings.",
            &[Choice::NotNow, Choice::ExportProgress],
        ),
        StorageRisk::InAFrame => (
            "The game is inside another site's page, so this browser deletes your progress when \
             you close it. Play in a tab of its own instead. To take your wins along, export them \
             here and import them there, in Settings.",
            &[Choice::NotNow, Choice::OpenTab],
        ),
    };
    Some(Question { heading: "Your progress may not last", detail: detail.into(), choices })
}

/// `notice` says which file is damaged, and how.
pub(super) fn damage_question(notice: String, app: &AppState) -> Question {
    Question {
        heading: "A saved file is damaged",
        detail: notice + " Set it aside to start a new one.",
        choices: match app.page {
            Some(_) => &[Choice::NotNow, Choice::DownloadAndSetAside],
            None => &[Choice::NotNow, Choice::SetAside],
        },
    }
}

/// Sets aside the file that the topmost question was about. If both files are damaged, that is the
/// progress file, because its question opens last.
pub(super) fn set_damaged_file_aside(downloads: bool, app: &mut AppState) {
    fn set_aside<T: Saved + 'static>(
        store: &mut Store<T>,
        download_from: Option<&dyn Storage>,
    ) -> io::Result<String> {
        let download =
            |storage: &dyn Storage| storage.send_out(store.path(), &storage.read(store.path())?);
        let sent = download_from.map(download).transpose()?;
        Ok(match (store.set_aside()?, sent) {
            (_, Some(sent)) => describe(&sent),
            (Some(aside), None) => format!("The damaged file is now {}", aside.display()),
            (None, None) => "The file is no longer damaged.".into(),
        })
    }
    let download_from = downloads.then_some(&*app.storage);
    let result = if app.progress.is_damaged() {
        set_aside(&mut app.progress, download_from)
    } else {
        set_aside(&mut app.settings, download_from)
    };
    app.notify(result.unwrap_or_else(|error| format!("It cannot be set aside ({error}).")));
}
