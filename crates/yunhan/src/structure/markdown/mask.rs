//! Hides from the parser what only looks like markup: 3~~5年, 长*宽*高, >5岁, <用户名>, LaTeX.
//!
//! The parser reads a copy in which such bytes are letters. Words are then quoted from the original.

use rustc_hash::FxHashMap;

use super::{is_escaped, latex};
use crate::span::Extent;
use crate::structure::html;

const FILLER: u8 = b'x';
/// A tag's end is sought within this many bytes, unless it holds a picture.
const LONGEST_TAG: usize = 2000;
/// A unit between a figure and a tilde has at most this many characters: 3小时~~5小时.
const LONGEST_UNIT: usize = 2;

pub(super) struct Masked {
    /// As long as the original, with its characters in the same places.
    pub text: String,
    /// In order, each with how it reads.
    formulas: Vec<(Extent, String)>,
}

impl Masked {
    pub fn new(text: &str) -> Self {
        let mut bytes = text.as_bytes().to_vec();
        let mut hide = |extent: Extent| bytes[extent.start..extent.end].fill(FILLER);
        let formulas = latex::formulas(text);
        formulas.iter().for_each(|(extent, _)| hide(*extent));
        false_tags(text, &mut hide);
        false_tildes(text, &mut hide);
        false_stars(text, &mut hide);
        false_blocks(text, &mut hide);
        Self {
            text: String::from_utf8(bytes).expect("whole characters were replaced"),
            formulas,
        }
    }

    pub fn formulas_in(&self, extent: Extent) -> impl Iterator<Item = &(Extent, String)> {
        let first = self
            .formulas
            .partition_point(|(formula, _)| formula.start < extent.start);
        self.formulas[first..]
            .iter()
            .take_while(move |(formula, _)| formula.end <= extent.end)
    }
}

/// The tags and comments of `text`, in order.
pub(crate) fn tags(text: &str) -> Vec<Extent> {
    let mut found: Vec<Extent> = Vec::new();
    // Where each kind of end tag last stands.
    let mut last_ends = FxHashMap::<String, Option<usize>>::default();
    let mut is_closed = |closer: String, at: usize| {
        let last = last_ends
            .entry(closer)
            .or_insert_with_key(|closer| text.rfind(closer.as_str()));
        last.is_some_and(|last| last > at)
    };
    for (at, _) in text.match_indices('<') {
        let rest = &text[at + 1..];
        if found.last().is_some_and(|last| at < last.end) {
            continue;
        }
        let length = if rest.starts_with("!--") {
            is_closed("-->".into(), at)
                .then(|| rest.find("-->"))
                .flatten()
                .map(|end| end + "-->".len())
        } else {
            let is_whole = |(name, _): &(String, usize)| {
                rest.starts_with('/')
                    || !html::hides_content(name)
                    || is_closed(format!("</{name}>"), at)
            };
            tag(rest).filter(is_whole).map(|(_, length)| length)
        };
        found.extend(length.map(|length| Extent::new(at, at + 1 + length)));
    }
    found
}

/// The name and the length of the tag that goes on after `<` with `rest`.
fn tag(rest: &str) -> Option<(String, usize)> {
    let named = rest.strip_prefix('/').unwrap_or(rest);
    let length = named
        .bytes()
        .take(16)
        .take_while(u8::is_ascii_alphanumeric)
        .count();
    let (name, after) = (named[..length].to_lowercase(), &named[length..]);
    let reach = if name == "img" {
        usize::MAX
    } else {
        LONGEST_TAG
    };
    if !html::is_element(&name) && name != "!doctype" {
        return None;
    }
    let end = after
        .bytes()
        .take(reach)
        .position(|byte| b"<>".contains(&byte))?;
    let attributes = after[..end].trim_end_matches('/');
    let is_tag = after[end..].starts_with('>')
        && (attributes.trim().is_empty()
            || (attributes.starts_with(char::is_whitespace)
                && (attributes.contains('=') || !attributes.trim().contains(' '))));
    is_tag.then_some((name, rest.len() - after.len() + end + 1))
}

fn false_tags(text: &str, hide: &mut impl FnMut(Extent)) {
    let mut tags = tags(text).into_iter().peekable();
    for (at, _) in text.match_indices('<') {
        while tags.next_if(|tag| tag.end <= at).is_some() {}
        let rest = &text[at + 1..];
        let is_markup = tags.peek().is_some_and(|tag| tag.start <= at)
            || text[..at].ends_with("](")
            || rest.starts_with("http")
            || rest
                .get(..8)
                .is_some_and(|word| word.eq_ignore_ascii_case("!doctype"));
        if !is_markup && !is_escaped(text, at) {
            hide(Extent::new(at, at + 1));
        }
    }
}

/// The runs of `mark` in `text`, but for an escaped one.
fn runs(text: &str, mark: char) -> Vec<Extent> {
    let mut runs: Vec<Extent> = Vec::new();
    for (at, _) in text
        .match_indices(mark)
        .filter(|&(at, _)| !is_escaped(text, at))
    {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(Extent::new(at, at + 1)),
        }
    }
    runs
}

/// CommonMark sees no end in `注意：**请`, since Chinese has no spaces. With its punctuation hidden, it does.
fn help_flanking(text: &str, run: Extent, hide: &mut impl FnMut(Extent)) {
    if let Some(c) = text[..run.start]
        .chars()
        .next_back()
        .filter(|&c| "：。，！？；）】》”%％:℃".contains(c))
    {
        hide(Extent::new(run.start - c.len_utf8(), run.start));
    }
    if let Some(c) = text[run.end..]
        .chars()
        .next()
        .filter(|&c| "“《（【¥￥".contains(c))
    {
        hide(Extent::new(run.end, run.end + c.len_utf8()));
    }
}

fn false_tildes(text: &str, hide: &mut impl FnMut(Extent)) {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut runs = runs(text, '~');
    runs.retain(|&run| {
        let is_fence = run.len() > 2 && (run.start == 0 || text[..run.start].ends_with('\n'));
        if run.len() != 2 && !is_fence {
            hide(run);
        }
        run.len() == 2
    });
    let mut runs = runs.into_iter().peekable();
    while let Some(opener) = runs.next() {
        let (before, after) = (&text[..opener.start], &text[opener.end..]);
        let closer = runs
            .peek()
            .copied()
            .filter(|closer| !text[opener.end..closer.start].contains("\n\n"));
        let beyond = closer.map_or("", |closer| &text[closer.end..]);
        let is_range = after.starts_with(is_digit)
            && (before.ends_with(is_digit)
                || (before.chars().rev().take(LONGEST_UNIT + 1).any(is_digit)
                    && beyond.starts_with(is_digit)));
        // 谢谢~~明天见~~ is only a cheerful line.
        let is_cheerful = before.ends_with(char::is_alphabetic)
            && (beyond.is_empty() || beyond.starts_with(['\r', '\n']))
            && closer.is_some_and(|closer| !text[opener.end..closer.start].contains(is_digit));
        match closer {
            Some(closer) if !is_range && !is_cheerful => {
                runs.next();
                help_flanking(text, opener, hide);
                help_flanking(text, closer, hide);
            }
            _ => hide(opener),
        }
    }
}

fn false_stars(text: &str, hide: &mut impl FnMut(Extent)) {
    for run in runs(text, '*') {
        let sides = [
            text[..run.start].chars().next_back(),
            text[run.end..].chars().next(),
        ];
        let is_between =
            |test: fn(&char) -> bool| sides.iter().all(|side| side.as_ref().is_some_and(test));
        if is_between(char::is_ascii_digit)
            || (run.len() == 1 && is_between(|c| c.is_alphanumeric() || "()（）%".contains(*c)))
        {
            hide(run);
        } else if run.len() > 1 {
            help_flanking(text, run, hide);
        }
    }
}

fn false_blocks(text: &str, hide: &mut impl FnMut(Extent)) {
    // A link's definition would vanish, and so would a note or a reference that looks like one.
    for (at, _) in text.match_indices("]:") {
        hide(Extent::new(at + 1, at + 2));
    }
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let words = line.trim_start_matches([' ', '\t']);
        let at = start + line.len() - words.len();
        let is_bound = words
            .strip_prefix('>')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '='));
        // A row of cells whose first is empty is not indented.
        let is_row = line.starts_with('\t') && words.contains('\t');
        if is_bound && !is_row {
            hide(Extent::new(at, at + 1));
        } else if is_row {
            hide(Extent::new(start, start + 1));
        }
        start += line.len();
    }
}
