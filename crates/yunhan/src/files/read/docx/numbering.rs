//! Automatic numbering (ECMA-376, part 1, 17.9).

use roxmltree::Node;
use rustc_hash::{FxHashMap, FxHashSet};

use super::package::Element;
use super::styles::{Look, Styles};

const LEVELS: usize = 9;

#[derive(Default)]
pub(super) struct Numbering<'a> {
    lists: FxHashMap<&'a str, Node<'a, 'a>>,
    definitions: FxHashMap<&'a str, Node<'a, 'a>>,
    /// The last number at each level. Lists that share a definition count on from each other.
    counters: FxHashMap<&'a str, [Option<usize>; LEVELS]>,
    /// The lists and levels whose own start has been used.
    started: FxHashSet<(&'a str, usize)>,
}

impl<'a> Numbering<'a> {
    pub fn new(root: Node<'a, 'a>) -> Self {
        let by = |key: &str| {
            root.children()
                .filter_map(|node| Some((node.get(key)?, node)))
                .collect()
        };
        Self {
            lists: by("numId"),
            definitions: by("abstractNumId"),
            ..Self::default()
        }
    }

    fn definition(&self, list: &str) -> Option<Node<'a, 'a>> {
        self.definitions
            .get(self.lists.get(list)?.value("abstractNumId")?)
            .copied()
    }

    /// Counts a paragraph with the properties `own`, and gives its number as it is shown, and its level from 0.
    pub fn next(&mut self, own: Option<Node>, styles: &Styles<'a>) -> Option<(String, usize)> {
        let numbered = || {
            styles
                .properties(own)
                .filter_map(|properties| properties.child("numPr"))
        };
        let (&id, &list) = self
            .lists
            .get_key_value(numbered().find_map(|numbered| numbered.value("numId"))?)?;
        let mut definition = self.definition(id)?;
        if let Some(style) = definition.value("numStyleLink") {
            let linked = styles
                .of_style(Some(style))
                .find_map(|properties| properties.child("numPr")?.value("numId"));
            definition = self.definition(linked?)?;
        }
        let style = own.and_then(|own| own.value("pStyle"));
        let by_style = || {
            definition
                .children()
                .find(|level| style.is_some() && level.value("pStyle") == style)?
                .get("ilvl")?
                .parse()
                .ok()
        };
        let depth = numbered()
            .find_map(|numbered| numbered.number("ilvl"))
            .or_else(by_style)
            .unwrap_or(0)
            .min(LEVELS - 1);

        let at = |node: Node<'a, 'a>, depth: usize| {
            node.children()
                .find(|child| child.get("ilvl").and_then(|own| own.parse().ok()) == Some(depth))
        };
        let level = |depth| {
            at(list, depth)
                .and_then(|changed| changed.child("lvl"))
                .or(at(definition, depth))
        };
        let own_start = |depth| at(list, depth).and_then(|changed| changed.number("startOverride"));
        let start = |depth| {
            own_start(depth)
                .or(level(depth).and_then(|level| level.number("start")))
                .unwrap_or(0)
        };
        let counters = self
            .counters
            .entry(definition.get("abstractNumId")?)
            .or_default();
        if own_start(depth).is_some() && self.started.insert((id, depth)) {
            counters[depth] = None;
        }
        counters[depth] = Some(counters[depth].map_or(start(depth), |last| last.saturating_add(1)));
        for (other, counter) in counters.iter_mut().enumerate() {
            let restarts_after = level(other)
                .and_then(|level| level.number("lvlRestart"))
                .unwrap_or(LEVELS);
            if other < depth {
                counter.get_or_insert(start(other));
            } else if other > depth && depth < restarts_after {
                *counter = None;
            }
        }

        let shown = level(depth)?;
        let mut text = shown.value("lvlText").unwrap_or_default().to_owned();
        if shown.value("numFmt") == Some("bullet") {
            return Some((bullet(&text, shown), depth));
        }
        for (above, count) in counters.iter().enumerate() {
            let format = level(above).and_then(|level| level.value("numFmt"));
            let format = format.filter(|_| shown.switch("isLgl") != Some(true));
            text = text.replace(
                &format!("%{}", above + 1),
                &spelled(count.unwrap_or(0), format.unwrap_or_default()),
            );
        }
        // A bare figure would run into the text.
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            text.push('.');
        }
        Some((text, depth))
    }
}

/// A box says something, and any other bullet does not.
fn bullet(stored: &str, level: Node) -> String {
    let font = level
        .child("rPr")
        .and_then(|own| Look::default().with(own).font);
    let shown = stored
        .chars()
        .next()
        .map(|c| font.map_or(c, |font| font.shown(c)));
    shown
        .filter(|&c| "☐☑☒".contains(c))
        .unwrap_or('-')
        .to_string()
}

fn spelled(count: usize, format: &str) -> String {
    let nth = |signs: &str| signs.chars().nth(count.checked_sub(1)?).map(String::from);
    let from = |first: char| {
        (first..)
            .take(20)
            .nth(count.checked_sub(1)?)
            .map(String::from)
    };
    let letters = || {
        Some(
            char::from(b'a' + (count.checked_sub(1)? % 26) as u8)
                .to_string()
                .repeat(count.div_ceil(26).min(LEVELS)),
        )
    };
    let spelled = match format {
        "none" => Some(String::new()),
        "decimalZero" => Some(format!("{count:02}")),
        "lowerLetter" => letters(),
        "upperLetter" => letters().map(|letters| letters.to_uppercase()),
        "lowerRoman" => roman(count).map(|roman| roman.to_lowercase()),
        "upperRoman" => roman(count),
        "ideographTraditional" => nth("甲乙丙丁戊己庚辛壬癸"),
        "ideographZodiac" => nth("子丑寅卯辰巳午未申酉戌亥"),
        "chineseLegalSimplified" | "ideographLegalTraditional" => nth("壹贰叁肆伍陆柒捌玖拾"),
        "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => from('①'),
        "decimalEnclosedParen" => from('⑴'),
        "decimalEnclosedFullstop" => from('⒈'),
        "ideographEnclosedCircle" => nth("㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩"),
        _ if format.contains("Counting") || format == "ideographDigital" => {
            crate::value::chinese_numeral(count)
        }
        _ => None,
    };
    spelled.unwrap_or_else(|| count.to_string())
}

fn roman(mut count: usize) -> Option<String> {
    let signs = [
        (100, "C"),
        (90, "XC"),
        (50, "L"),
        (40, "XL"),
        (10, "X"),
        (9, "IX"),
        (5, "V"),
        (4, "IV"),
        (1, "I"),
    ];
    let mut roman = Some(String::new()).filter(|_| (1..400).contains(&count))?;
    for (value, sign) in signs {
        roman += &sign.repeat(count / value);
        count %= value;
    }
    Some(roman)
}
