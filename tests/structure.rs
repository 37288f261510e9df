//! The rules of docs/architecture.md on what may use what, checked against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each may use only those before it.
const LAYERS: &str = "grid wire plane rope level rules solve authoring scene export picture atomic save \
    campaign sound ui screens desktop web cli";
/// These alone know the platform. Three files of `level` serve `Puzzle::load` and its like.
const PLATFORM: [&str; 7] = [
    "desktop",
    "web",
    "cli",
    "atomic",
    "level::format::source",
    "level::sharing::collection",
    "level::sharing::input",
];
const PLATFORM_WORDS: &str = "ggez web_sys fs:: File::open thread:: Instant SystemTime env:: process:: \
    stdout stderr print! println! .exists() .is_file() .is_dir() .canonicalize() ::load( read_limited(";

/// Each module's code by its path, such as `ui::layout`, without comments and tests.
fn modules() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut modules, mut open) = (BTreeMap::new(), vec![root.clone()]);
    while let Some(path) = open.pop() {
        if let Ok(entries) = path.read_dir() {
            open.extend(entries.map(|entry| entry.unwrap().path()));
            continue;
        }
        let stem = path.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = stem.iter().map(|part| part.to_str().unwrap()).collect();
        if stem.extension().is_none()
            && !parts.iter().any(|part| part.ends_with("tests") || *part == "snapshots")
        {
            let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
            let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: Vec<_> = lines.filter(|line| !line.trim().starts_with("//")).collect();
            modules.insert(parts.join("::").trim_end_matches("::mod").to_owned(), code.join("\n"));
        }
    }
    modules.retain(|name, _| name != "lib" && name != "main");
    modules
}

/// The paths that `text` starts with, where `a::{b, c::d}` is two, and the text after them.
fn paths(text: &str) -> (Vec<String>, &str) {
    let text = text.trim_start();
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_:*".contains(c)).unwrap_or(text.len());
    let (stem, mut rest) = text.split_at(end);
    if !stem.ends_with("::") || !rest.starts_with('{') {
        return (vec![stem.to_owned()], rest);
    }
    let mut all = Vec::new();
    while !rest.starts_with('}') {
        let (inner, after) = paths(&rest[1..]);
        all.extend(
            inner.iter().filter(|path| !path.is_empty()).map(|path| format!("{stem}{path}")),
        );
        rest = &after[after.find([',', '}']).unwrap()..];
    }
    (all, &rest[1..])
}

/// Every path that `module` names, from the crate's root, and whether it only passes it on.
fn mentions(module: &str, code: &str) -> Vec<(String, bool)> {
    let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
    let starts = code.char_indices().map(|(at, _)| at).filter(|&at| {
        let is_rooted = code[at..].starts_with("crate::") || code[at..].starts_with("super::");
        (is_rooted || code[..at].ends_with("use ")) && !code[..at].ends_with("(in ")
    });
    let absolute = |path: &str| match path.split_once("::") {
        Some(("crate", rest)) => rest.to_owned(),
        Some(("super", rest)) => format!("{parent}::{rest}").trim_start_matches(':').to_owned(),
        _ => format!("{module}::{path}"),
    };
    let found = starts.flat_map(|at| {
        let line = code[..at].rsplit('\n').next().unwrap();
        let is_export =
            line.starts_with("pub") && line.ends_with("use ") && !module.ends_with("prelude");
        paths(&code[at..]).0.into_iter().map(move |path| (absolute(&path), is_export))
    });
    found.collect()
}

/// For each module, those that define what it uses.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let all: BTreeMap<_, _> =
        modules().iter().map(|(name, code)| (name.clone(), mentions(name, code))).collect();
    let home_of = |path: &str| {
        let mut path = path.to_owned();
        loop {
            let module =
                all.keys().rfind(|name| format!("{path}::").starts_with(&format!("{name}::")))?;
            let item = path[module.len()..].split("::").nth(1).unwrap_or("self");
            let mut exports = all[module].iter().filter(|mention| mention.1);
            match exports
                .find(|export| export.0.ends_with(&format!("::{item}")) && export.0 != path)
            {
                Some(export) => path = export.0.clone(),
                None => return Some(module.clone()),
            }
        }
    };
    let used = |(name, mentions): (&String, &Vec<(String, bool)>)| {
        let homes =
            mentions.iter().filter(|mention| !mention.1).filter_map(|mention| home_of(&mention.0));
        (name.clone(), homes.filter(|home| home != name).collect())
    };
    all.iter().map(used).collect()
}

#[test]
fn a_folder_uses_only_those_above_it() {
    let rank = |module: &str| {
        let folder = module.split("::").next();
        LAYERS.split_whitespace().position(|layer| Some(layer) == folder).expect(module)
    };
    let imports = imports();
    assert!(imports["screens::menus::pause"].contains("screens::prelude"));
    assert!(imports["screens::prelude"].contains("ui::widgets"));
    for (module, used) in imports {
        used.iter()
            .for_each(|other| assert!(rank(other) <= rank(&module), "{module} uses {other}"));
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    // What uses nothing that is left, or is used by nothing that is left, is in no circle.
    while let Some(end) = left.keys().find(|&module| {
        !left[module].iter().any(|other| left.contains_key(other))
            || !left.values().any(|used| used.contains(module))
    }) {
        left.remove(&end.clone());
    }
    assert!(left.is_empty(), "{left:#?}");
}

#[test]
fn no_folder_has_more_than_sixteen_loose_files() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut open = vec![root.clone()];
    while let Some(folder) = open.pop() {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let (folders, files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
        assert!(files.len() <= 16, "{} has {} files; group them", folder.display(), files.len());
        open.extend(folders);
    }
}

#[test]
fn only_hosts_and_commands_know_of_files_threads_and_clocks() {
    for (module, code) in modules() {
        let is_platform = PLATFORM.iter().any(|name| module.starts_with(name));
        // The solver's folder `proofs::` happens to end in `fs::`.
        let code = code.replace("proofs::", "");
        let word = PLATFORM_WORDS.split_whitespace().find(|word| code.contains(word));
        assert!(is_platform || word.is_none(), "{module} says {word:?}");
    }
}
