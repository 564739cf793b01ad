//! Finds the values in a text, in one pass from left to right.

mod amount;
mod cursor;
mod date;
mod numeral;
mod place;
mod time;

use cursor::{Cursor, require};
use date::Anchors;
use numeral::{is_numeral, unsigned};

use super::time::{Frame, split};
use super::unit::Unit;
use super::{Amount, Bound, Date, Mention, Number, Value};
use crate::text::{Extent, Word};

/// Words that read as a numeral and a measure word, but measure nothing.
const IDIOMS: &[&str] = &[
    "十分",
    "万一",
    "千万",
    "万万",
    "一起",
    "一样",
    "一度",
    "一道",
    "一面",
    "一块",
    "一块儿",
    "一头",
    "一对一",
    "一手",
    "一步",
    "一回",
    "一把",
    "一片",
    "一股",
    "一番",
    "一种",
    "一部",
    "一级",
    "一类",
    "一口",
    "一门",
    "百分",
    "万分",
    "一分",
    "三角",
    "五角",
    "一角",
    "一成",
    "百度",
    "千里",
    "万里",
    "一家",
    "一一",
    "两两",
    "万人",
    "一条",
    "一局",
    "一站",
    "五一",
    "十一",
    "八一",
    "三星",
    "百科",
    "一名",
    "一位",
];

/// Every value in `text`, which `words` segments. Relative dates resolve against `today` if it is given.
pub(crate) fn find_mentions(text: &str, words: &[Word], today: Option<Date>) -> Vec<Mention> {
    let mut scanner =
        Scanner { text, anchors: Anchors { today, ..Anchors::default() }, heading: None, per: None, found: Vec::new() };
    let mut done = 0;
    for (index, word) in words.iter().enumerate() {
        if word.extent.start >= done
            && let Some((place, end)) = place::place(text, &words[index..])
        {
            scanner.found.push(Mention { extent: Extent::new(word.extent.start, end), value: Value::Place(place) });
            done = end;
        }
        for (offset, c) in text[word.extent].char_indices() {
            if word.extent.start + offset >= done {
                done = scanner.scan(word.extent.start + offset, c, &words[index..]);
            }
        }
    }
    scanner.found
}

struct Scanner<'a> {
    text: &'a str,
    anchors: Anchors,
    /// The scale and unit that 单位：万元 gives to the bare numbers after it.
    heading: Option<(Number, Unit)>,
    /// The 每天 of this clause.
    per: Option<(Number, Unit)>,
    found: Vec<Mention>,
}

impl Scanner<'_> {
    /// Reads what begins at `start`, which lies in the first of `words`, and returns where to go on.
    fn scan(&mut self, start: usize, c: char, words: &[Word]) -> usize {
        let mut cursor = Cursor { text: self.text, at: start };
        match c {
            ',' | ';' | '。' | '!' | '?' | '、' => self.per = None,
            '(' | '单' => self.heading = cursor.attempt(heading).or(self.heading),
            'h' if cursor.sees(&["http://", "https://"]) => {
                cursor.advance(cursor.rest().find(|c: char| !c.is_ascii_graphic()).unwrap_or(cursor.rest().len()));
                self.found.push(Mention {
                    extent: Extent::new(start, cursor.at),
                    value: Value::Identifier(self.text[start..cursor.at].to_owned()),
                });
            }
            // 今年（2023年） tells the text what 今年 and 去年 are.
            '今' => {
                let mut ahead = cursor;
                let given = ahead.take(&["今年(", "今年是"]).and_then(|_| date::date(&mut ahead, &self.anchors));
                let year = given.filter(|dates| dates.frame == Frame::Calendar).map(|dates| split(dates.days.low).0);
                self.anchors.this_year = year.or(self.anchors.this_year);
            }
            '每' => {
                cursor.advance(c.len_utf8());
                self.per = amount::per(&mut { cursor });
            }
            _ => {}
        }
        if cursor.at > start {
            return cursor.at;
        }
        let Some(value) = self.value(&mut cursor, c, words) else {
            // Whatever is left of a numeral that could not be read is no number either.
            let run = self.text[start..]
                .find(|c: char| !is_numeral(c) && !c.is_ascii_alphabetic())
                .unwrap_or(self.text.len() - start);
            return start + if c.is_ascii() || run > 6 { run } else { 0 };
        };
        let extent = Extent::new(start, cursor.at);
        let value = match value {
            Value::Amount(amount) => Value::Amount(self.in_context(amount, extent)),
            other => other,
        };
        if let Value::Time(time) = &value
            && let Some(dates) = time.dates.filter(|_| !time.is_open())
        {
            if dates.frame == Frame::Calendar && cursor.sees(&["(今年)"]) {
                self.anchors.this_year = Some(split(dates.days.low).0);
            }
            // A dateline is the day on which its document speaks.
            let is_day = dates.frame == Frame::Calendar && dates.days.low == dates.days.high;
            let before = &self.text[..start];
            let opens = |label: &&str| {
                before
                    .strip_suffix(label)
                    .is_some_and(|rest| !rest.ends_with(char::is_alphanumeric) || rest.ends_with("会议"))
            };
            if is_day && self.anchors.today.is_none() && ["日期:", "时间:"].iter().any(opens) {
                let (year, month, day) = split(dates.days.low);
                self.anchors.today = Date::new(year as i16, month as i8, day as i8).ok();
            }
            self.anchors.last = Some(dates);
        }
        self.found.push(Mention { extent, value });
        cursor.at
    }

    fn value(&self, cursor: &mut Cursor, c: char, words: &[Word]) -> Option<Value> {
        let start = *cursor;
        let inside_word = words[0].extent.start < start.at;
        // A value may end inside a word only if that word is itself a number or a date.
        let fits = |end: &Cursor| {
            let matched = &self.text[start.at..end.at];
            let last = words.iter().take(64).find(|word| word.extent.end >= end.at).unwrap_or(&words[0]);
            let cut = |word: &Word, inside: bool| inside && !["m", "t", "q", "x", "eng"].contains(&word.tag);
            let numerals = matched.chars().filter(|&c| is_numeral(c)).count();
            let has_digits = matched.contains(|c: char| c.is_ascii_digit());
            let starts_well = !cut(&words[0], inside_word)
                || start.follows(&["每"])
                || c.is_ascii()
                || (is_numeral(c) && numerals > 1)
                || (has_digits && !"近约满超上下前后中".contains(c));
            // The segmenter takes the 多长 of 十公里多长 for a word.
            let is_more = matched.ends_with('多') && matched.chars().count() > 2;
            require(starts_well && (has_digits || numerals > 1 || is_more || !cut(last, last.extent.end > end.at)))
        };
        if time::may_begin(c) || (!inside_word && date::era(start.rest()).is_some()) {
            let time = cursor.attempt(|c| time::time(c, &self.anchors).filter(|_| fits(c).is_some()));
            if let Some(time) = time {
                return Some(Value::Time(time));
            }
        }
        if c == '第' {
            cursor.advance(c.len_utf8());
            return unsigned(cursor)
                .filter(|_| !cursor.sees(&["方", "时间", "者"]))
                .map(|rank| Value::Ordinal(rank.figure));
        }
        if let Some(name) = cursor.attempt(identifier) {
            return Some(Value::Identifier(name));
        }
        require(amount::may_begin(c))?;
        let amount = amount::amount(cursor)?;
        fits(cursor)?;
        require(!is_idiom(&self.text[start.at..cursor.at], &amount, *cursor, words[0], self.text))?;
        Some(Value::Amount(amount))
    }

    fn in_context(&mut self, mut amount: Amount, extent: Extent) -> Amount {
        let start = Cursor { text: self.text, at: extent.start };
        if let Some((scale, unit)) =
            self.heading.filter(|_| amount.unit == Unit::NONE && amount.bound == Bound::Exactly)
            && let Some((figure, step)) = amount.figure.times(scale).zip(amount.step.times(scale))
        {
            amount = Amount { figure, step, unit, ..amount };
        }
        // 度 is a kilowatt-hour where electricity is spoken of.
        if self.text[extent].ends_with('度')
            && start.before().chars().rev().take(10).any(|c| c == '电')
            && !start.before().chars().rev().take(10).any(|c| c == '温')
        {
            amount.unit = Unit::named("千瓦时").unwrap_or(amount.unit);
        }
        if start.follows(&["每"]) {
            return amount;
        }
        // 一斤卖三块五 is a price by the 斤, as 每斤 would make it.
        let one = self.found.last().filter(|last| extent.start - last.extent.end <= 9 && amount.unit.is_currency());
        let one = one
            .and_then(|last| last.value.amount())
            .filter(|last| last.figure == Number::ONE && last.unit.dimension == "mass");
        let hourly = Unit::named("小时").filter(|_| start.follows(&["时速", "时速为", "时速达"]));
        amount.per = amount.per.or(self.per).or(one.map(|last| last.unit).or(hourly).map(|unit| (Number::ONE, unit)));
        // The 10股 of 每10股 is part of the rate, and no amount of its own.
        let basis =
            |last: &mut Mention| last.value.amount().is_some_and(|last| amount.per == Some((last.figure, last.unit)));
        self.found.pop_if(basis);
        amount
    }
}

/// 单位：万元, or （亿元） before a number.
fn heading(cursor: &mut Cursor) -> Option<(Number, Unit)> {
    let bracketed = cursor.skip(&["("]);
    require(cursor.skip(&["单位:", "单位为"]) || bracketed)?;
    cursor.skip(&["人民币"]);
    let scale = cursor.look_up(&[
        (&["万亿"], 1_000_000_000_000),
        (&["百万"], 1_000_000),
        (&["万"], 10_000),
        (&["亿"], 100_000_000),
    ]);
    let (unit, length) = Unit::leading(cursor.rest()).filter(|(unit, _)| scale.is_some() || !unit.is_count())?;
    cursor.advance(length);
    require(!bracketed || cursor.skip(&[")"])).map(|()| (Number::whole(scale.unwrap_or(1)), unit))
}

/// Digits that name something: A320, 3.10.2, 0571-88886666, 3号, the 3.10 of Python 3.10.
fn identifier(cursor: &mut Cursor) -> Option<String> {
    let start = *cursor;
    // 03/04/2020 is March in one country and April in another.
    if cursor.attempt(date::year_last).is_some() {
        return Some(cursor.text[start.at..cursor.at].to_owned());
    }
    let is_part = |c: char| c.is_ascii_alphanumeric() || ".-_".contains(c);
    let length = cursor.rest().find(|c| !is_part(c)).unwrap_or(cursor.rest().len());
    let token = cursor.rest()[..length].trim_end_matches(['.', '-', '_']);
    if token.starts_with(|c: char| c.is_ascii_alphanumeric()) && token.contains(|c: char| c.is_ascii_digit()) {
        let mut read = start;
        let counted = amount::amount(&mut read).filter(|_| read.at >= start.at + token.len());
        let bare = counted.as_ref().is_none_or(|amount| amount.unit == Unit::NONE) && read.at <= start.at + token.len();
        let padded = token.len() > 1 && token.starts_with('0') && !token.starts_with("0.");
        let named = start.before().ends_with(|c: char| c.is_ascii_alphabetic() || c == '#')
            || start.follows(&["编号", "号码", "电话", "版本", "型号", "代码", "单号", "号为", "号是"]);
        let network = ["2g", "3g", "4g", "5g", "6g"].contains(&token) && !start.follows(&["重", "含", "量"]);
        if counted.is_none() || network || (bare && (padded || named || token.len() >= 11 && !token.contains('.'))) {
            cursor.advance(token.len());
            return Some(token.to_owned());
        }
    }
    let number =
        unsigned(cursor).filter(|_| cursor.skip(&["号"]) || cursor.sees(&["路公交", "路车", "国道", "年级"]))?;
    require(!cursor.sees(&["召", "称", "码"])).map(|()| format!("{}号", number.figure))
}

/// Whether Chinese numerals that read as `amount` are really part of a word.
fn is_idiom(matched: &str, amount: &Amount, end: Cursor, first: Word, text: &str) -> bool {
    if matched.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let start = Cursor { text, at: end.at - matched.len() };
    let (bare, alone) = (amount.unit == Unit::NONE, start.before().is_empty() && end.rest().is_empty());
    let is_digit = matched.chars().count() == 1;
    // A lone digit is a number where it is what something is, and otherwise part of a word.
    let is_said = (alone || start.follows(&["是", "为", "“", "排名前"]))
        && (end.peek().is_none_or(|c| !c.is_alphanumeric()) || end.sees(&["不", "而", "却", "这", "那", "的"]));
    if is_digit && bare {
        return !("俩仨".contains(matched) || (is_said && !"百千万亿佰仟兆".contains(matched)));
    }
    // 一个 is as often an article as a count.
    let counts = alone || start.follows(&["只有", "仅有", "仅", "共", "共有", "限", "只"]) || amount.unit.name == "次";
    let article = matched.starts_with('一')
        && amount.figure == Number::ONE
        && amount.unit.is_count()
        && amount.bound == Bound::Exactly
        && !counts;
    let in_name = bare && first.extent.end >= end.at && first.tag != "m" && !alone && amount.bound == Bound::Exactly;
    let run_on = bare && end.peek().is_some_and(is_numeral) && !end.sees(&["一些", "一点"]);
    article
        || in_name
        || run_on
        || (IDIOMS.contains(&matched) && !(alone && bare && amount.figure < Number::whole(100)))
}
