//! What the source promises about itself.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// The text of each Rust file at or under `path`.
fn sources(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some_and(|ending| ending != "rs") => Vec::new(),
        Err(_) => vec![fs::read_to_string(path.with_extension("rs")).unwrap()],
    }
}

/// Each stretch of `code`, outside comments, that follows `opener` and stops before an `end`.
fn after<'a>(
    code: &'a str,
    opener: &'a str,
    end: fn(char) -> bool,
) -> impl Iterator<Item = &'a str> {
    let lines = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    lines
        .flat_map(move |line| line.split(opener).skip(1))
        .map(move |rest| rest.split(end).next().unwrap())
}

#[test]
fn a_layer_uses_only_those_before_it() {
    let library = fs::read_to_string("src/lib.rs").unwrap();
    let declared = library.lines().filter_map(|line| {
        line.trim_start_matches("pub ")
            .strip_prefix("mod ")?
            .strip_suffix(';')
    });
    let layers: Vec<&str> = declared.collect();
    assert!(layers.len() > 20, "{layers:?}");
    let mut wrong = Vec::new();
    for (height, layer) in layers.iter().enumerate() {
        for code in sources(&Path::new("src").join(layer)) {
            // A public re-export only gives a name its path.
            let code = code.replace("pub use crate::", "");
            let used = after(&code, "crate::", |c| !c.is_alphanumeric() && c != '_');
            wrong.extend(
                used.filter(|name| !layers[..=height].contains(name))
                    .map(|name| format!("{layer} uses {name}")),
            );
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn every_list_of_cues_is_used_and_every_one_used_is_there() {
    let code = sources(Path::new("src")).concat();
    let used: BTreeSet<&str> = after(&code, "words!(\"", |c| c == '"').collect();
    let cues = fs::read_to_string("resources/cues.txt").unwrap();
    let listed: Vec<&str> = cues
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| Some(line.split_once(": ")?.0))
        .collect();
    let distinct: BTreeSet<&str> = listed.iter().copied().collect();
    assert_eq!(distinct.len(), listed.len(), "a name stands twice");
    assert_eq!(&used ^ &distinct, BTreeSet::new());
}

#[test]
fn the_library_names_no_option_of_the_command() {
    let code = sources(Path::new("src")).concat();
    let options: Vec<&str> = after(&code, " --", char::is_whitespace)
        .filter(|rest| rest.starts_with(char::is_alphabetic))
        .collect();
    assert_eq!(options, [""; 0]);
}
