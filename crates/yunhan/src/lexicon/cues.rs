//! The short lists of cue words in `resources/cues.txt`, which rules and grammars ask for by name.

/// The list of `resources/cues.txt` with this name. A test checks that every name is there.
macro_rules! words {
    ($name:literal) => {{
        static LIST: std::sync::LazyLock<Vec<&str>> =
            std::sync::LazyLock::new(|| $crate::lexicon::list_named($name));
        LIST.as_slice()
    }};
}
pub(crate) use words;

pub(crate) fn list_named(name: &str) -> Vec<&'static str> {
    let mut lines = include_str!("../../resources/cues.txt").lines();
    let words = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    words
        .unwrap_or_else(|| panic!("cues.txt has no list “{name}”"))
        .split(' ')
        .collect()
}

/// Asks whether a text has any word of a list.
pub(crate) trait HasAny {
    fn has_any(&self, words: &[&str]) -> bool;
    fn starts_with_any(&self, words: &[&str]) -> bool;
    fn ends_with_any(&self, words: &[&str]) -> bool;
}

impl HasAny for str {
    fn has_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.contains(word))
    }

    fn starts_with_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.starts_with(word))
    }

    fn ends_with_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.ends_with(word))
    }
}
