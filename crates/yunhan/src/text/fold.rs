//! Folds script, width and case, and remembers where each character came from.

use std::sync::LazyLock;

use ferrous_opencc::{OpenCC, config::BuiltinConfig};
use unicode_normalization::UnicodeNormalization;

use super::distinct;
use crate::span::{Extent, Span};

static SIMPLIFIER: LazyLock<OpenCC> = LazyLock::new(|| {
    OpenCC::from_config(BuiltinConfig::T2s).expect("the conversion tables are built in")
});

/// A text in simplified script, half width and lower case that maps back to the original. Case stays where it tells
/// two things apart, as in 8Gb and 8GB.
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
        let characters = simplify(original);
        let mut cased_until = 0;
        let places = original.char_indices().zip(&characters).enumerate();
        let spelled = places.flat_map(|(code_point, ((byte, _), &c))| {
            cased_until = distinct::cased_word(&characters, code_point)
                .map_or(cased_until, |length| code_point + length);
            let folded = match c {
                _ if code_point < cased_until => Some(c),
                ',' | '，' if distinct::parts_figures(&characters, code_point) => Some('、'),
                '参' if distinct::is_three(&characters, code_point) => Some('叁'),
                _ => fold(c),
            };
            squared(c)
                .into_iter()
                .chain(folded.filter(|_| !SQUARED.contains(&c)))
                .map(move |c| (code_point, byte, c))
        });
        for (code_point, byte, c) in spelled {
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
    let text: String = text.chars().map(unified).collect();
    let simplified = SIMPLIFIER.convert(&text);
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

/// The usual code point of a character that has look-alikes. PDFs spell many characters as radicals.
fn unified(c: char) -> char {
    /// The supplementary radicals have no decomposition. Each is followed by the character that it stands for.
    const RADICALS: &str = "⺟母⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻑長⻒长⻓长⻔门⻗雨⻘青⻙韦⻚页⻛风⻜飞⻝食⻡首⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫齐⻬齐⻭齿⻮齿⻯龙⻰龙⻱龜⻲龟⻳龟⺎兀⺒巳";
    match c {
        '\u{2e80}'..='\u{2eff}' => RADICALS
            .chars()
            .skip_while(|&radical| radical != c)
            .nth(1)
            .unwrap_or(c),
        // With the micro and ohm signs, and letters and digits of full width.
        '\u{2f00}'..='\u{2fdf}'
        | '\u{f900}'..='\u{faff}'
        | 'µ'
        | '\u{2126}'
        | '０'..='９'
        | 'Ａ'..='Ｚ'
        | 'ａ'..='ｚ' => c.nfkc().next().unwrap_or(c),
        _ => c,
    }
}

/// Units in one square: ㎏.
const SQUARED: std::ops::RangeInclusive<char> = '\u{3380}'..='\u{33df}';

/// The letters of such a unit.
fn squared(c: char) -> Vec<char> {
    if !SQUARED.contains(&c) {
        return Vec::new();
    }
    let letters: Vec<char> = std::iter::once('1').chain(c.nfkc()).collect();
    let is_cased = distinct::cased_word(&letters, 1).is_some();
    letters[1..]
        .iter()
        .filter_map(|&letter| {
            if is_cased {
                Some(letter)
            } else {
                fold(if letter == '∕' { '/' } else { letter })
            }
        })
        .collect()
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
        // Accents go, whether or not they are composed, and a subscript is level with its letter.
        '\u{c0}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' | '₀'..='₉' => {
            c.nfkd().next()?.to_lowercase().next()?
        }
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
        '−' | '–' | '‐' | '‑' | '‒' | '﹣' | '˗' | '➖' => '-',
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        '﹤' => '<',
        '﹥' => '>',
        '﹢' => '+',
        '∼' | '﹏' => '~',
        '〜' => '~',
        '￥' => '¥',
        '‧' | '・' | '•' => '·',
        '\n' | '\u{4e00}'..='\u{9fff}' => c,
        _ if c.is_whitespace() || c.is_control() => ' ',
        _ => c.to_lowercase().next()?,
    })
}
