//! Splits text into sentences.

use crate::span::Extent;

/// A quotation or bracket that is not closed within this many characters is taken to be unbalanced.
const LONGEST_QUOTATION: usize = 200;

/// The sentences of `text`, folded or not, without the white space around them.
///
/// ```
/// let text = "涨了7.45元。他说：“好。走吧！”然后走了。";
/// let found: Vec<&str> = yunhan::text::sentences(text).into_iter().map(|extent| &text[extent]).collect();
/// assert_eq!(found, ["涨了7.45元。", "他说：“好。走吧！”", "然后走了。"]);
/// ```
pub fn sentences(text: &str) -> Vec<Extent> {
    let mut found = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(c) = text[at..].chars().next() {
        let before = &text[start..at];
        at += c.len_utf8();
        let ends = match quotation(c, &text[at..]) {
            Some((inside, closer)) => {
                at += inside.len() + closer.len_utf8();
                // A quotation that opens its sentence is followed by who said it.
                inside.ends_with(is_stop)
                    && "”」\"".contains(closer)
                    && !before.trim_start().is_empty()
            }
            None => {
                c == '\n'
                    || is_stop(c)
                    || (matches!(c, '.' | '．') && is_full_stop(before, &text[at..]))
            }
        };
        if ends {
            if c != '\n' {
                at = text.len()
                    - text[at..]
                        .trim_start_matches(|c| is_stop(c) || "”」』’)）.".contains(c))
                        .len();
            }
            found.push(Extent::new(start, at).trim(text));
            start = at;
        }
    }
    found.push(Extent::new(start, text.len()).trim(text));
    found.retain(|sentence| sentence.len() > 0);
    found
}

/// The sentences of `text`, with any of over `limit` characters divided, at punctuation where it has some.
pub(crate) fn pieces(text: &str, limit: usize) -> Vec<Extent> {
    let mut found = Vec::new();
    for Extent { mut start, end } in sentences(text) {
        while let Some((length, _)) = text[start..end].char_indices().nth(limit) {
            let window = &text[start..start + length];
            let last = |fits: &dyn Fn(char) -> bool| {
                let (at, c) = window
                    .char_indices()
                    .rev()
                    .take(limit * 3 / 4)
                    .find(|&(_, c)| fits(c))?;
                Some(at + c.len_utf8())
            };
            let cut = last(&|c| is_stop(c) || ";；".contains(c))
                .or_else(|| last(&|c| ",，、 ".contains(c)))
                .or_else(|| last(&|c| !c.is_ascii_alphanumeric() && c != '.'))
                .unwrap_or(length);
            found.push(Extent::new(start, start + cut).trim(text));
            start += cut;
        }
        found.push(Extent::new(start, end).trim(text));
    }
    found.retain(|piece| piece.len() > 0);
    found
}

fn is_stop(c: char) -> bool {
    matches!(c, '。' | '！' | '？' | '!' | '?')
}

/// A dot ends a sentence after Chinese, or after an English word that is too long to be an initial or a title.
fn is_full_stop(before: &str, after: &str) -> bool {
    let word = before
        .chars()
        .rev()
        .take_while(char::is_ascii_alphabetic)
        .take(4)
        .count();
    let after_chinese = before.ends_with(super::is_han)
        && !before.ends_with(|c| "一二三四五六七八九十".contains(c));
    after_chinese || (word == 4 && after.starts_with(' '))
}

/// What stands between `opener` and its closer, and the closer.
fn quotation(opener: char, rest: &str) -> Option<(&str, char)> {
    let closer = match opener {
        '“' => '”',
        '「' => '」',
        '『' => '』',
        '《' => '》',
        '（' => '）',
        '(' => ')',
        '"' => '"',
        _ => return None,
    };
    let (at, found) = rest
        .char_indices()
        .take(LONGEST_QUOTATION)
        .find(|&(_, c)| c == closer || c == '\n')?;
    (found == closer).then(|| (&rest[..at], closer))
}
