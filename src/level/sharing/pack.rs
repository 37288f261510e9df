//! Reads and writes collections as zip archives, in memory. Zips come from strangers, so names and
//! sizes are checked before anything is unpacked.

use std::io::{Cursor, Read, Write};
use std::iter::once;
use std::path::{Path, PathBuf};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::collection::{is_chapter_file, is_hidden, is_toml, is_zip_name};
use super::collection::{looks_misnamed, natural_order};
use crate::level::format::problem::excerpt;
use crate::level::{MAX_BYTES, PuzzleError};

/// The most entries in a zip, counting folders, pictures and macOS metadata too.
pub(crate) const MAX_ENTRIES: usize = 10_000;
/// The most bytes in all the `.toml` files together. No other files are unpacked.
pub(crate) const MAX_UNPACKED_BYTES: u64 = 32 << 20;
const MAX_INNER_ZIPS: usize = 20;
const MAX_PATH_BYTES: usize = 1024;
/// Some Windows tools write backslashes.
const SEPARATORS: [char; 2] = ['/', '\\'];
const ZIP_AGAIN: &str = "zip the folder of puzzles again";

#[derive(Debug, PartialEq)]
pub(crate) struct Pack {
    /// Puzzles and chapter files, in playing order.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// Files that were skipped, but may have been meant as puzzles.
    pub misnamed: Vec<PathBuf>,
}

pub(crate) fn is_zip(path: &Path, bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || is_zip_name(path)
}

/// Unpacks the `.toml` files of a zip, in playing order.
pub(crate) fn read(bytes: &[u8]) -> Result<Pack, PuzzleError> {
    check_size(bytes)?;
    check_end_marks(bytes)?;
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(refusal)?;
    check_count(zip.len())?;
    let (mut wanted, mut misnamed) = (Vec::new(), Vec::new());
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(refusal)?;
        let name = name_of(entry.name_raw(), entry.name());
        let path: PathBuf = parts(&name).collect();
        if name.ends_with(SEPARATORS) || path.iter().any(|part| part != ".." && is_hidden(part)) {
            continue;
        }
        // Check only the files that will be unpacked, so that an odd name elsewhere does not spoil
        // the zip.
        if is_toml(&path) {
            check_path(&name)?;
            if entry.is_symlink() {
                return Err(odd_path(&name, "is a link"));
            }
            wanted.push((path, index, entry.size()));
        } else if looks_misnamed(&path) && check_path(&name).is_ok() {
            misnamed.push(path);
        }
    }
    check_unpacked(wanted.iter().map(|&(_, _, size)| size))?;
    wanted.sort_by(|a, b| natural_order(&a.0, &b.0));
    if let Some([twice, _]) = wanted.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(odd_path(&twice.0.to_string_lossy(), "comes twice"));
    }
    if wanted.iter().all(|(path, ..)| is_chapter_file(path)) {
        return Err(no_puzzle(misnamed.first()));
    }
    let mut files = Vec::new();
    for (path, index, size) in wanted {
        let (entry, mut bytes) = (zip.by_index(index).map_err(refusal)?, Vec::new());
        // The stated size may be false, so read at most one byte past it. The zip crate verifies
        // the checksum at the end.
        let read = entry.take(size + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
        if read as u64 != size {
            return Err(damaged());
        }
        files.push((path, bytes));
    }
    Ok(Pack { files, misnamed })
}

/// Builds a zip of `files`, whose paths must be relative. [`read`] accepts the result, and the same
/// files always give the same bytes.
pub(crate) fn write(files: &[(PathBuf, Vec<u8>)]) -> Result<Vec<u8>, PuzzleError> {
    check_count(files.len())?;
    check_unpacked(files.iter().map(|(_, bytes)| bytes.len() as u64))?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts.join("/");
        let started = zip.start_file(&name, SimpleFileOptions::default());
        started.map_err(|_| odd_path(&name, "comes twice"))?;
        zip.write_all(bytes).expect("memory takes any bytes");
    }
    let bytes = zip.finish().map_err(refusal)?.into_inner();
    read(&bytes)?;
    Ok(bytes)
}

/// Returns an entry's name, given its raw bytes and the zip crate's decoding of them.
fn name_of(raw: &[u8], decoded: &str) -> String {
    // macOS writes UTF-8 names without setting the flag, so the zip crate decodes them as code page
    // 437.
    if let Ok(name) = str::from_utf8(raw) {
        return name.to_owned();
    }
    // In East Asian code pages the second byte of a character may be that of a backslash. Taking it
    // for a separator would split the name, so it becomes a character that only looks like one.
    let before = once(' ').chain(decoded.chars());
    let kept = |(before, c): (char, char)| if c == '\\' && !before.is_ascii() { '＼' } else { c };
    before.zip(decoded.chars()).map(kept).collect()
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(SEPARATORS).filter(|&part| !part.is_empty() && part != ".")
}

/// Refuses a name that is not a plain path within the collection.
fn check_path(name: &str) -> Result<(), PuzzleError> {
    let is_drive = |part: &str| matches!(part.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', ..]);
    if name.len() > MAX_PATH_BYTES {
        Err(odd_path(name, "is over the limit of 1024 bytes"))
    } else if name.contains(char::is_control) {
        Err(odd_path(name, "has a control character"))
    } else if name.starts_with(SEPARATORS) || parts(name).any(|part| part == ".." || is_drive(part))
    {
        Err(odd_path(name, "leads outside it"))
    } else {
        Ok(())
    }
}

fn check_size(bytes: &[u8]) -> Result<(), PuzzleError> {
    within(bytes.len() <= MAX_BYTES, "the zip is over the limit of 8 MiB")
}

/// Limits the end-of-archive signatures, of which each nested zip adds one. The zip crate tries
/// each signature in turn, and may scan the whole file for each.
fn check_end_marks(bytes: &[u8]) -> Result<(), PuzzleError> {
    let marks = bytes.array_windows().filter(|&four| four == b"PK\x05\x06").count();
    within(marks <= 1 + MAX_INNER_ZIPS, "the zip is over the limit of 20 zips within it")
}

fn check_count(entries: usize) -> Result<(), PuzzleError> {
    within(entries <= MAX_ENTRIES, "the zip is over the limit of 10,000 files and folders")
}

fn check_unpacked(sizes: impl Iterator<Item = u64> + Clone) -> Result<(), PuzzleError> {
    let each_fits = sizes.clone().all(|size| size <= MAX_BYTES as u64);
    within(each_fits, "a file in the zip unpacks past the limit of 8 MiB")?;
    within(sizes.sum::<u64>() <= MAX_UNPACKED_BYTES, "the zip unpacks past the limit of 32 MiB")
}

fn within(fits: bool, cause: &str) -> Result<(), PuzzleError> {
    let help = "leave out all but the puzzles, or split them between several zips";
    if fits { Ok(()) } else { Err(PuzzleError::whole(cause, help)) }
}

fn odd_path(name: &str, fault: &str) -> PuzzleError {
    PuzzleError::whole(&format!("the path `{}` in the zip {fault}", excerpt(name)), ZIP_AGAIN)
}

fn no_puzzle(misnamed: Option<&PathBuf>) -> PuzzleError {
    let help = match misnamed {
        Some(path) => format!("rename `{}` so that it ends in .toml", path.display()),
        None => "zip a folder of .toml files".to_owned(),
    };
    PuzzleError::whole("this zip has no puzzle", &help)
}

fn damaged() -> PuzzleError {
    PuzzleError::whole("the zip is cut short or damaged", "fetch it again, or zip it again")
}

fn refusal(error: ZipError) -> PuzzleError {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            PuzzleError::whole("the zip has a password", "zip it again without one")
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            let help = "zip it again in one piece, with the usual method, Deflate";
            PuzzleError::whole("the zip is packed in a way that Tautline cannot read", help)
        }
        // The zip crate has no error variant for this, and no way to read past it.
        ZipError::InvalidArchive(why) if why.contains("Unicode extra field") => {
            let cause = "a file in the zip has two names that disagree, as after renaming it there";
            PuzzleError::whole(cause, "unpack the zip, and zip the folder again")
        }
        _ => damaged(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &[u8] = b"map = 'C@X'";

    /// Unlike [`write`], this takes any name.
    fn zip_of(names: impl IntoIterator<Item = impl ToString>) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for name in names {
            zip.start_file(name, stored).unwrap();
            zip.write_all(PUZZLE).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    /// Overwrites a field of each record in the zip's directory.
    fn patched(mut zip: Vec<u8>, offset: usize, field: &[u8]) -> Vec<u8> {
        for at in 0..zip.len() {
            if zip[at..].starts_with(b"PK\x01\x02") {
                zip[at + offset..][..field.len()].copy_from_slice(field);
            }
        }
        zip
    }

    /// For bytes that the library would not write. `new` is as long as `old`.
    fn replaced(mut zip: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
        for at in 0..zip.len() {
            if zip[at..].starts_with(old) {
                zip[at..][..new.len()].copy_from_slice(new);
            }
        }
        zip
    }

    fn paths(zip: &[u8]) -> Vec<PathBuf> {
        read(zip).unwrap().files.into_iter().map(|(path, _)| path).collect()
    }

    fn cause(zip: &[u8]) -> String {
        read(zip).unwrap_err().problems()[0].to_string()
    }

    #[test]
    fn each_systems_zip_gives_the_same_collection() {
        let expected = ["p/2.toml", "p/10.TOML", "p/été/a.toml"].map(PathBuf::from);
        let unix = ["p/", "p/été/", "p/été/a.toml", "p/10.TOML", "./p/2.toml", "p/.git/b.toml"];
        let windows = ["p\\été\\a.toml", "p\\10.TOML", "p\\2.toml", "p\\Thumbs.db", "p\\c.toml\\"];
        let litter = ["__MACOSX/p/._2.toml", "__MACOSX/p/3.toml", "p/.DS_Store"];
        let unflagged = patched(zip_of(unix.iter().chain(&litter)), 8, &[0, 0]);
        let code_page = zip_of(["p/~t~/a.toml", "p/10.TOML", "p/2.toml"]);
        let code_page = replaced(code_page, b"~t~", b"\x82t\x82");
        for zip in [zip_of(unix), zip_of(windows), unflagged, code_page] {
            assert_eq!(paths(&zip), expected);
        }
    }

    #[test]
    fn a_backslash_within_a_shift_jis_character_does_not_split_a_name() {
        for folder in ["", "p/", "p\\"] {
            let names = ["1-~~.toml", "2-^^.toml", "3-^^x.toml", "3-~~x.toml"];
            let zip = zip_of(names.map(|name| format!("{folder}{name}")));
            // These are ソ and ダ, which differ only in their second bytes.
            let paths = paths(&replaced(replaced(zip, b"^^", b"\x83\\"), b"~~", b"\x83_"));
            let folder = Path::new(folder.trim_end_matches(SEPARATORS));
            assert_eq!(Vec::from_iter(paths.iter().flat_map(|path| path.parent())), [folder; 4]);
        }
    }

    #[test]
    fn an_entry_that_is_skipped_may_have_any_path() {
        let long = "p/".repeat(600) + "a.png";
        for name in ["/", "p/Icon\r", "../a.txt", "/a.toml.txt", "C:/", "/.a.toml", &long] {
            let pack = read(&zip_of([name, "b.toml"])).unwrap();
            assert_eq!(
                pack,
                Pack { files: vec![("b.toml".into(), PUZZLE.into())], misnamed: vec![] }
            );
        }
        let mut zip = ZipWriter::new_append(Cursor::new(zip_of(["b.toml"]))).unwrap();
        zip.add_symlink("README", "../README", SimpleFileOptions::default()).unwrap();
        assert_eq!(paths(zip.finish().unwrap().get_ref()), [Path::new("b.toml")]);
    }

    #[test]
    fn a_unicode_name_that_is_out_of_date_is_named_as_the_cause() {
        // The field holds a version, the checksum of the plain name that it stands for, and a name.
        let mut options = zip::write::FullFileOptions::default();
        options.add_extra_data(0x7e7e, *b"\x01\0\0\0\0old.toml", false).unwrap();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("new.toml", options).unwrap();
        let zip = replaced(zip.finish().unwrap().into_inner(), b"~~\x0d\0", b"up\x0d\0");
        assert!(cause(&zip).contains("two names that disagree"), "{}", cause(&zip));
    }

    #[test]
    fn what_is_written_is_read_back() {
        let files = [("a.toml", PUZZLE), ("二/chapter.toml", b""), ("二/z.toml", &[b'#'; 999])];
        let files = files.map(|(path, bytes)| (PathBuf::from(path), bytes.to_vec()));
        let zip = write(&files).unwrap();
        assert_eq!(read(&zip).unwrap().files, files);
        assert!(zip.len() < 999);
        assert!(write(&[("../a.toml".into(), PUZZLE.into())]).is_err());
    }

    #[test]
    fn odd_paths_are_refused() {
        for name in
            ["../a.toml", "p/../../a.toml", "p\\..\\a.toml", "/a.toml", "\\a.toml", "C:a.toml"]
        {
            assert!(cause(&zip_of(["b.toml", name])).contains("leads outside"), "{name}");
        }
        assert!(cause(&zip_of(["\x1b[2J.toml"])).contains("`␛[2J.toml` in the zip has a control"));
        assert!(cause(&zip_of(["p/".repeat(600) + "a.toml"])).contains("limit of 1024 bytes"));
        assert!(cause(&zip_of(["p/a.toml", "p\\a.toml"])).contains("comes twice"));
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.add_symlink("a.toml", "../b.toml", SimpleFileOptions::default()).unwrap();
        assert!(cause(zip.finish().unwrap().get_ref()).contains("is a link"));
    }

    #[test]
    fn limits_are_judged_before_anything_is_unpacked() {
        let numbered = |count| zip_of((0..count).map(|number| format!("{number}.toml")));
        let of_size =
            |count, size: usize| patched(numbered(count), 24, &(size as u32).to_le_bytes());
        assert!(cause(&of_size(1, MAX_BYTES + 1)).contains("past the limit of 8 MiB"));
        assert!(cause(&of_size(5, MAX_BYTES)).contains("past the limit of 32 MiB"));
        assert!(cause(&numbered(MAX_ENTRIES + 1)).contains("limit of 10,000 files"));
        assert!(cause(&vec![0; MAX_BYTES + 1]).contains("over the limit of 8 MiB"));
        assert!(cause(&b"PK\x05\x06".repeat(22)).contains("limit of 20 zips"));
        // A size that is stated too small gets no more room.
        assert!(cause(&of_size(1, 3)).contains("damaged"));
    }

    #[test]
    fn other_faults_are_named() {
        let zip = zip_of(["a.toml"]);
        (0..zip.len()).for_each(|end| assert!(cause(&zip[..end]).contains("cut short"), "{end}"));
        assert!(cause(&patched(zip.clone(), 16, &[0; 4])).contains("damaged"));
        assert!(cause(&patched(zip.clone(), 8, &[1, 0])).contains("password"));
        assert!(cause(&patched(zip, 10, &[14, 0])).contains("Deflate"));
        assert!(cause(&zip_of(["chapter.toml", "b.toml.txt"])).contains("rename `b.toml.txt`"));
    }
}
