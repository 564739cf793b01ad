//! The number or bullet that a line begins with.

use crate::value::Unit;

/// How the items of one list are marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Style {
    /// 第一编, 第一部分
    Part,
    /// 第一章
    Chapter,
    /// 第一节
    Section,
    /// 第一条
    Article,
    /// 一、
    Chinese,
    /// （一）
    ChineseInBrackets,
    /// 1. has one level and 1.2.3 has three.
    Decimal(u8),
    /// （1） and 1)
    InBrackets,
    /// ①
    Circled,
    /// a. and (a)
    Letter,
    Bullet,
}

impl Style {
    /// It names what it is, and so nests in one order only.
    pub fn is_division(self) -> bool {
        self <= Self::Article
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Marker {
    /// In bytes, with its closing mark.
    pub length: usize,
    pub style: Style,
    /// One for each level: 2.1 has two.
    pub figures: Vec<u32>,
    /// It may as well be a figure of the text, as 4.5 or the 7、 of 7、8月, and is a number only in a sequence.
    pub is_doubtful: bool,
}

const CHINESE: &str = "零〇一二三四五六七八九十百千";
const BULLETS: &str = "•·●○▪■◆◇►▶➢➤‣◦";
/// An item's number has at most this many digits; more make a year or an amount.
const MOST_DIGITS: usize = 3;

/// The bytes of the number or bullet that `line` begins with.
#[cfg(feature = "files")]
pub(crate) fn marker_length(line: &str) -> Option<usize> {
    let marker = read(line).filter(|marker| !marker.is_doubtful || marker.figures.len() > 1)?;
    Some(marker.length)
}

pub(super) fn read(line: &str) -> Option<Marker> {
    let (style, figures, rest) = division(line)
        .or_else(|| bracketed(line))
        .or_else(|| decimal(line))
        .or_else(|| single(line))?;
    let length = line.len() - rest.len();
    let is_doubtful = match style {
        Style::Decimal(1) | Style::Chinese => {
            let numerals = if style == Style::Chinese {
                chinese
            } else {
                arabic
            };
            // 2、2023年… is an item, and 7、8月 a pair of months.
            line[..length].ends_with('、')
                && numerals(rest)
                    .is_some_and(|(next, _)| figures[0] > 1 && next > figures[0] && next < 100)
        }
        Style::Decimal(2) => !line[..length].ends_with(['.', '、', '．']),
        Style::Letter => figures[0] > 1,
        _ => false,
    };
    Some(Marker {
        length,
        style,
        figures,
        is_doubtful,
    })
}

type Found<'a> = Option<(Style, Vec<u32>, &'a str)>;

/// The number in Chinese numerals that `text` begins with, and the rest.
fn chinese(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c| CHINESE.contains(c));
    let (mut total, mut digit) = (0_u32, 0);
    for c in text[..text.len() - rest.len()].chars() {
        match c {
            '十' => (total, digit) = (total.saturating_add(digit.max(1) * 10), 0),
            '百' => (total, digit) = (total.saturating_add(digit * 100), 0),
            '千' => (total, digit) = (total.saturating_add(digit * 1000), 0),
            _ => {
                digit = "一二三四五六七八九"
                    .chars()
                    .position(|d| d == c)
                    .map_or(0, |at| at as u32 + 1)
            }
        }
    }
    Some((total.saturating_add(digit), rest)).filter(|_| rest.len() < text.len())
}

fn arabic(text: &str) -> Option<(u32, &str)> {
    let digit = |c: char| {
        c.to_digit(10)
            .or(('０'..='９').contains(&c).then(|| c as u32 - '０' as u32))
    };
    let rest = text.trim_start_matches(|c| digit(c).is_some());
    let digits = text[..text.len() - rest.len()].chars().filter_map(digit);
    let figure = digits.fold(0_u32, |figure, digit| {
        figure.saturating_mul(10).saturating_add(digit)
    });
    Some((figure, rest)).filter(|_| rest.len() < text.len())
}

fn item_figure(text: &str) -> Option<(u32, &str)> {
    arabic(text).filter(|(_, rest)| text[..text.len() - rest.len()].chars().count() <= MOST_DIGITS)
}

/// The figure of 第八条 or 第3章, its style, and what follows.
fn division(line: &str) -> Found<'_> {
    let rest = line.strip_prefix('第')?.trim_start_matches(' ');
    let (figure, rest) = chinese(rest).or_else(|| arabic(rest))?;
    let rest = rest.trim_start_matches(' ');
    let units = [
        (Style::Part, &["编", "編", "部分", "篇", "分编"][..]),
        (Style::Chapter, &["章"]),
        (Style::Section, &["节", "節"]),
        (Style::Article, &["条", "條"]),
    ];
    let (style, rest) = units.iter().find_map(|&(style, names)| {
        Some((
            style,
            names.iter().find_map(|name| rest.strip_prefix(name))?,
        ))
    })?;
    // 第八条之一 was put in after the eighth.
    let rest = rest
        .strip_prefix('之')
        .and_then(chinese)
        .map_or(rest, |(_, rest)| rest);
    // 第八条规定的 only cites one.
    let is_set_off = rest.is_empty()
        || rest.starts_with(|c: char| c.is_whitespace() || "：:、.【（〔[".contains(c));
    is_set_off.then(|| {
        (
            style,
            vec![figure],
            rest.trim_start_matches(['：', ':', '、', '.']),
        )
    })
}

/// The figures of the clause that `text` begins by citing, as 第八条, 第3.2条 or 3.2, and the bytes that it takes.
pub(crate) fn cited_clause(text: &str) -> Option<(Vec<u32>, usize)> {
    let number = text.strip_prefix('第').unwrap_or(text).trim_start();
    let (first, mut rest) = chinese(number).or_else(|| arabic(number))?;
    let mut figures = vec![first];
    while let Some((figure, after)) = rest.strip_prefix('.').and_then(arabic) {
        figures.push(figure);
        rest = after;
    }
    let closed = rest
        .trim_start()
        .strip_prefix(['条', '條'])
        .filter(|rest| !rest.starts_with('之') || chinese(&rest['之'.len_utf8()..]).is_none());
    let rest = closed.or(Some(rest).filter(|_| figures.len() > 1))?;
    Some((figures, text.len() - rest.len()))
}

fn letter(text: &str) -> Option<(u32, &str)> {
    let letter = text.chars().next().filter(char::is_ascii_lowercase)?;
    Some((letter as u32 - 'a' as u32 + 1, &text[1..]))
}

fn bracketed(line: &str) -> Found<'_> {
    let inside = line.strip_prefix(['（', '('])?;
    let styled = |style| move |(figure, rest)| (style, figure, rest);
    let (style, figure, rest) = (chinese(inside).map(styled(Style::ChineseInBrackets)))
        .or_else(|| item_figure(inside).map(styled(Style::InBrackets)))
        .or_else(|| letter(inside).map(styled(Style::Letter)))?;
    let rest = rest.strip_prefix(['）', ')'])?;
    // (360) by itself is a negative figure, and (010) an area code.
    let is_figure = style == Style::InBrackets
        && (rest.trim().is_empty() || inside.starts_with('0') || figure > 99);
    (!is_figure).then(|| (style, vec![figure], rest.trim_start_matches(['、', '．'])))
}

fn decimal(line: &str) -> Found<'_> {
    let (first, mut rest) = item_figure(line)?;
    let mut figures = vec![first];
    while let Some((figure, after)) = rest.strip_prefix(['.', '．']).and_then(item_figure) {
        figures.push(figure);
        rest = after;
    }
    let style = Style::Decimal(figures.len().min(8) as u8);
    if let Some(rest) = rest
        .strip_prefix([')', '）'])
        .filter(|_| figures.len() == 1)
    {
        return Some((Style::InBrackets, figures, rest));
    }
    if let Some(after) = rest.strip_prefix(['.', '、', '．']) {
        // 1.2345 is a fraction, 3.5、4.5 a list of them, and 1.2024年 an item.
        let goes_on = arabic(after).is_some_and(|(_, beyond)| {
            figures.len() > 1 || !(rest.starts_with('、') || beyond.starts_with('年'))
        });
        return (!goes_on && first > 0).then_some((style, figures, after));
    }
    let is_measured = Unit::begins(rest);
    let is_worded = rest
        .trim_start()
        .starts_with(|c: char| c.is_alphabetic() || "“\"《【".contains(c))
        || rest.starts_with(' ');
    // 10.0.0.1 is an address, and 1.0.3 a version.
    let is_clause = figures.iter().all(|figure| (1..100).contains(figure));
    (figures.len() > 1 && is_clause && is_worded && !is_measured).then_some((style, figures, rest))
}

fn single(line: &str) -> Found<'_> {
    if let Some((figure, rest)) = chinese(line) {
        return Some((
            Style::Chinese,
            vec![figure],
            rest.strip_prefix(['、', '．', '.'])?,
        ));
    }
    if let Some((figure, rest)) = letter(line) {
        let rest = rest
            .strip_prefix([')', '）', '、'])
            .or_else(|| rest.strip_prefix(". "))?;
        return Some((Style::Letter, vec![figure], rest));
    }
    let c = line.chars().next()?;
    let rest = &line[c.len_utf8()..];
    let from = |first: char| vec![c as u32 - first as u32 + 1];
    Some(match c {
        '①'..='⑳' => (Style::Circled, from('①'), rest),
        '❶'..='❿' => (Style::Circled, from('❶'), rest),
        '⑴'..='⒇' => (Style::InBrackets, from('⑴'), rest),
        '⒈'..='⒛' => (Style::Decimal(1), from('⒈'), rest),
        '㈠'..='㈩' => (Style::ChineseInBrackets, from('㈠'), rest),
        '-' | '*' | '+' if rest.starts_with([' ', '\t']) => (Style::Bullet, vec![0], rest),
        // Beside an empty box or circle, a full one is a choice.
        '■' | '●' | '○' if rest.contains(['□', '☐', '○', '●']) => return None,
        _ if BULLETS.contains(c) && !rest.starts_with(c) => (Style::Bullet, vec![0], rest),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_told_from_figures() {
        for (line, found) in [
            ("第一百零二条　本法", Some((Style::Article, 102, false))),
            ("第三章", Some((Style::Chapter, 3, false))),
            ("（十二）其他", Some((Style::ChineseInBrackets, 12, false))),
            ("3.1.2 交付", Some((Style::Decimal(3), 2, false))),
            ("⒊30日内", Some((Style::Decimal(1), 3, false))),
            ("2、2023年的", Some((Style::Decimal(1), 2, false))),
            ("3.2 交付", Some((Style::Decimal(2), 2, true))),
            ("7、8月休业", Some((Style::Decimal(1), 7, true))),
            ("三、四线城市", Some((Style::Chinese, 3, true))),
            ("第八条规定的情形", None),
            ("1.5 千克", None),
            ("1.2亿元", None),
            ("0.5 为上限", None),
            ("2024. 3. 1", None),
            ("(360)", None),
            ("-5℃", None),
        ] {
            let last = |marker: Marker| {
                (
                    marker.style,
                    marker.figures[marker.figures.len() - 1],
                    marker.is_doubtful,
                )
            };
            assert_eq!(read(line).map(last), found, "{line}");
        }
    }
}
