//! Rewriting a TOML array so that each comment stays with its item.

use toml_edit::{Array, RawString, Value};

pub(super) fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or("")
}

/// Returns `values` with the layout and comments of `old`. A removed item's comments move to the
/// end.
pub(super) fn array_like(old: &Array, values: &Array) -> Array {
    let suffix = |index| text(old.get(index).and_then(|item| item.decor().suffix()));
    let end = [suffix(old.len().wrapping_sub(1)), text(Some(old.trailing()))].concat();
    // The text before each item and before `]`: the end of the previous line, then any lines above
    // the item.
    let gaps = old.iter().map(|item| text(item.decor().prefix())).chain([end.as_str()]);
    let (beside, above): (Vec<_>, Vec<_>) =
        gaps.map(|gap| gap.split_at(gap.find('\n').unwrap_or(0))).unzip();
    let last_indent = above[old.len().saturating_sub(1)];
    let indent = last_indent.rfind('\n').map_or(" ", |line_end| &last_indent[line_end..]);
    let join = |beside: &str, above: &str| {
        let must_end_line = beside.contains('#') && !above.starts_with('\n');
        [beside, if must_end_line { "\n" } else { "" }, above].concat()
    };

    let inner_suffix = |index: usize| if index + 1 < old.len() { suffix(index) } else { "" };
    let (sources, mut array, mut before) = (sources(old, values), old.clone(), beside[0]);
    array.clear();
    for (value, &source) in values.iter().zip(&sources) {
        let prefix = join(before, source.map_or(indent, |index| above[index]));
        let suffix = source.map_or("", inner_suffix);
        array.push_formatted(value.clone().decorated(prefix, suffix));
        before = source.map_or("", |index| beside[index + 1]);
    }
    let gone = (0..old.len()).filter(|&index| !sources.contains(&Some(index)));
    let lines = gone.flat_map(|index| [above[index], inner_suffix(index), beside[index + 1]]);
    let orphans = lines.flat_map(str::lines).filter(|line| line.contains('#'));
    let kept = orphans.fold(before.to_owned(), |kept, line| format!("{kept}\n{line}"));
    array.set_trailing(join(&kept, above[old.len()]));
    array
}

/// Matches each new item to an old one: by position, or by equal text if the number of items has
/// changed.
fn sources(old: &Array, new: &Array) -> Vec<Option<usize>> {
    let mut unclaimed: Vec<_> = old.iter().map(Some).collect();
    let mut claim = |index: usize, is_fit: &dyn Fn(&Value) -> bool| {
        unclaimed.get_mut(index)?.take_if(|item| is_fit(item)).map(|_| index)
    };
    let mut by_text = |value: &Value| {
        let mut candidates = (0..old.len()).filter(|_| old.len() != new.len());
        candidates.find_map(|index| claim(index, &|item| item.as_str() == value.as_str()))
    };
    let matched: Vec<_> = new.iter().map(&mut by_text).collect();
    let by_place =
        |(index, found): (usize, Option<usize>)| found.or_else(|| claim(index, &|_| true));
    matched.into_iter().enumerate().map(by_place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(old: &str, new: &[&str]) -> String {
        let old: Value = old.parse().unwrap();
        let array = array_like(old.as_array().unwrap(), &new.iter().copied().collect());
        let read: Value = array.to_string().parse().unwrap();
        assert!(read.as_array().unwrap().iter().filter_map(Value::as_str).eq(new.iter().copied()));
        array.to_string().replace('"', "'")
    }

    #[test]
    fn comments_follow_their_items() {
        let old = "[ # all\n  # first\n  'a', # one\n  'b', # two\n]";
        assert_eq!(rewritten(old, &["a", "b"]), old);
        assert_eq!(rewritten(old, &["a", "c"]), old.replace("'b'", "'c'"));
        assert_eq!(
            rewritten(old, &["z", "a", "b", "c"]),
            "[ # all\n  'z',\n  # first\n  'a', # one\n  'b', # two\n  'c',\n]"
        );
        assert_eq!(rewritten(old, &["b"]), "[ # all\n  'b', # two\n  # first\n # one\n]");
    }

    #[test]
    fn any_layout_stays_toml() {
        for old in ["[]", "['a', 'b']", "['a', # one\n'b']", "[\n'a' # one\n,'b' # two\n]"] {
            for new in [&[][..], &["b"], &["b", "a", "c"]] {
                let comments = |text: &str| text.matches('#').count();
                assert_eq!(comments(&rewritten(old, new)), comments(old), "{old} as {new:?}");
            }
        }
    }
}
