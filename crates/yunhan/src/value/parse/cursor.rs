//! A position in folded text, which the value grammars advance.

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn before(&self) -> &'a str {
        self.text[..self.at].trim_end_matches(' ')
    }

    /// What follows, past a space.
    pub fn rest(&self) -> &'a str {
        self.text[self.at..].trim_start_matches(' ')
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Moves `length` bytes into [`rest`](Self::rest).
    pub fn advance(&mut self, length: usize) {
        self.at = self.text.len() - self.rest().len() + length;
    }

    pub fn sees(&self, words: &[&str]) -> bool {
        let rest = self.rest();
        words.iter().any(|word| rest.starts_with(word))
    }

    pub fn follows(&self, words: &[&str]) -> bool {
        let before = self.before();
        words.iter().any(|word| before.ends_with(word))
    }

    /// Takes the first of `words` that comes next.
    pub fn take(&mut self, words: &[&'static str]) -> Option<&'static str> {
        let rest = self.rest();
        let (word, length) = words
            .iter()
            .find_map(|word| Some((word, spelled(rest, word)?)))?;
        self.advance(length);
        Some(word)
    }

    pub fn skip(&mut self, words: &[&'static str]) -> bool {
        self.take(words).is_some()
    }

    /// Takes the first word of `table` that comes next, and gives its meaning.
    pub fn look_up<T: Copy>(&mut self, table: &[(&[&'static str], T)]) -> Option<T> {
        table
            .iter()
            .find_map(|&(words, meaning)| self.take(words).map(|_| meaning))
    }

    /// Whether `grammar` would match here.
    pub fn looks_like<T>(mut self, grammar: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        grammar(&mut self).is_some()
    }

    /// Runs `grammar`, and moves only if it matches.
    pub fn attempt<T>(&mut self, grammar: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = grammar(&mut ahead)?;
        *self = ahead;
        Some(found)
    }
}

/// The length of `word` at the start of `text`, where it may have spaces in it, as text from a PDF has.
fn spelled(text: &str, word: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().filter(|&(_, byte)| byte != b' ');
    word.bytes().try_fold(0, |_, wanted| {
        bytes
            .next()
            .filter(|found| found.1 == wanted)
            .map(|found| found.0 + 1)
    })
}

/// Lets a grammar state a condition with `?`.
pub(super) fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
