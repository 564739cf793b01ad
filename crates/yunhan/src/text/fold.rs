//! Folds script, width and case, and remembers where each character came from.

use std::sync::LazyLock;

use ferrous_opencc::{OpenCC, config::BuiltinConfig};

use unicode_normalization::UnicodeNormalization;

use crate::span::{Extent, Span};

static SIMPLIFIER: LazyLock<OpenCC> = LazyLock::new(|| {
    OpenCC::from_config(BuiltinConfig::T2s).expect("the conversion tables are built in")
});

/// A text in simplified script, half width and lower case that maps back to the original.
///
/// ```
/// let text = yunhan::text::Text::new("臺灣ＧＤＰ");
/// assert_eq!(text.folded(), "台湾gdp");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Text {
    original: String,
    folded: String,
    origins: Vec<Origin>,
}

/// Where one folded character starts, in each of the three ways of counting.
#[derive(Clone, Copy, Debug)]
struct Origin {
    folded_byte: u32,
    byte: u32,
    code_point: u32,
}

impl Text {
    /// Folds `original`. Invisible characters and accents go, and a run of spaces becomes one.
    pub fn new(original: &str) -> Self {
        let mut folded = String::with_capacity(original.len());
        let mut origins = Vec::with_capacity(original.len() / 2);
        for (code_point, ((byte, _), c)) in
            original.char_indices().zip(simplify(original)).enumerate()
        {
            // Only case tells a milliwatt from a megawatt.
            let is_milli = original[byte..].starts_with("mW")
                && folded.trim_end().ends_with(|c: char| c.is_ascii_digit());
            let Some(c) = fold(if is_milli { '毫' } else { c }) else {
                continue;
            };
            if c == ' ' && (folded.is_empty() || folded.ends_with([' ', '\n'])) {
                continue;
            }
            origins.push(Origin {
                folded_byte: folded.len() as u32,
                byte: byte as u32,
                code_point: code_point as u32,
            });
            folded.push(c);
        }
        folded.truncate(folded.trim_end().len());
        origins.truncate(
            origins.partition_point(|origin| (origin.folded_byte as usize) < folded.len()),
        );
        Self {
            original: original.to_owned(),
            folded,
            origins,
        }
    }

    /// The text as it was given.
    pub fn original(&self) -> &str {
        &self.original
    }

    /// The text that every later stage reads.
    pub fn folded(&self) -> &str {
        &self.folded
    }

    /// The part of the original that `extent` of the folded text came from.
    pub fn span(&self, extent: Extent) -> Span {
        let index = |byte| {
            self.origins
                .partition_point(|origin| (origin.folded_byte as usize) < byte)
        };
        let origins = &self.origins[index(extent.start)..index(extent.end)];
        let (Some(first), Some(last)) = (origins.first(), origins.last()) else {
            return Span::default();
        };
        let end = self.original.ceil_char_boundary(last.byte as usize + 1);
        Span {
            text: self.original[first.byte as usize..end].to_owned(),
            start: first.code_point as usize,
            end: last.code_point as usize + 1,
        }
    }

    /// The part of the folded text that code points `start..end` of the original became.
    pub(crate) fn extent(&self, start: usize, end: usize) -> Extent {
        let byte = |code_point| {
            let index = self
                .origins
                .partition_point(|origin| (origin.code_point as usize) < code_point);
            self.origins
                .get(index)
                .map_or(self.folded.len(), |origin| origin.folded_byte as usize)
        };
        Extent::new(byte(start), byte(end))
    }
}

/// One simplified character for each character of `text`: OpenCC's t2s tables never change a length.
fn simplify(text: &str) -> Vec<char> {
    let simplified = SIMPLIFIER.convert(text);
    let mut chars: Vec<char> = simplified.chars().collect();
    if simplified != text {
        // Taiwan writes the particle 着 as 著, which t2s leaves because it also means "to write" and "marked".
        for i in 1..chars.len() {
            let in_word = "显名原巨土卓编专论昭所合译遗新》".contains(chars[i - 1])
                || chars
                    .get(i + 1)
                    .is_some_and(|&next| "名作称述书者有录".contains(next));
            if chars[i] == '著' && !in_word {
                chars[i] = '着';
            }
        }
    }
    chars
}

fn fold(c: char) -> Option<char> {
    Some(match c {
        '\u{200b}'..='\u{200f}'
        | '\u{2060}'
        | '\u{feff}'
        | '\u{ad}'
        | '\u{fe0f}'
        | '\r'
        | '\u{300}'..='\u{36f}' => {
            return None;
        }
        // Accents go, whether or not they are composed. PDFs spell some characters with look-alike radicals.
        '\u{c0}'..='\u{24f}'
        | '\u{1e00}'..='\u{1eff}'
        | '\u{2f00}'..='\u{2fdf}'
        | '\u{f900}'..='\u{faff}' => c.nfkd().next()?.to_lowercase().next()?,
        '\u{ff01}'..='\u{ff5e}' => {
            char::from(u8::try_from(c as u32 - 0xfee0).ok()?).to_ascii_lowercase()
        }
        '「' => '“',
        '」' => '”',
        '『' => '‘',
        '』' => '’',
        '﹪' => '%',
        '﹐' => ',',
        '｡' => '。',
        '−' | '–' => '-',
        '〜' => '~',
        '￥' => '¥',
        '‧' | '・' | '•' => '·',
        '\n' | '\u{4e00}'..='\u{9fff}' => c,
        _ if c.is_whitespace() || c.is_control() => ' ',
        _ => c.to_lowercase().next()?,
    })
}
