//! Finds the values in a text, in one pass from left to right.

mod amount;
mod calendar;
mod clock;
mod cursor;
mod date;
mod digit;
mod identifier;
mod idiom;
mod integer;
mod measure;
mod numeral;
mod place;
mod quantity;
mod relative;
mod setting;
mod spoken;
mod time;
mod within;
mod year;

use calendar::Anchors;
use cursor::{Cursor, require};
use identifier::identifier;
use idiom::is_idiom;
use numeral::{is_numeral, unsigned};

use super::amount::Basis;
use super::time::{Dates, Frame, split};
use super::unit::Unit;
use super::{Amount, Bound, Date, Dimension, Mention, Number, Value};
use crate::span::Extent;
use crate::text::{HAN_BYTES, Word, raised_digit};

/// No value runs over more words than this.
const MOST_WORDS: usize = 64;
/// How many characters before 度 may say that it is of electricity.
const DEGREE_REACH: usize = 10;
/// How many characters may stand between 一斤 and its price.
const PRICE_REACH: usize = 3;

/// Every value in `text`, which `words` segments. Relative dates resolve against `today` if it is given.
pub(crate) fn find_mentions(text: &str, words: &[Word], today: Option<Date>) -> Vec<Mention> {
    let mut scanner = Scanner {
        text,
        anchors: Anchors {
            today,
            ..Anchors::default()
        },
        heading: None,
        per: None,
        found: Vec::new(),
    };
    let mut done = 0;
    for (index, word) in words.iter().enumerate() {
        if word.extent.start >= done
            && let Some((place, end)) = place::place(text, &words[index..])
        {
            scanner.found.push(Mention {
                extent: Extent::new(word.extent.start, end),
                value: Value::Place(place),
            });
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
    per: Option<Basis>,
    found: Vec<Mention>,
}

impl Scanner<'_> {
    /// Reads what begins at `start`, which lies in the first of `words`, and returns where to go on.
    fn scan(&mut self, start: usize, c: char, words: &[Word]) -> usize {
        let mut cursor = Cursor {
            text: self.text,
            at: start,
        };
        match c {
            ',' | ';' | '。' | '!' | '?' | '、' => self.per = None,
            '(' | '单' => self.heading = cursor.attempt(heading).or(self.heading),
            'h' if cursor.sees(&["http://", "https://"]) => {
                cursor.advance(
                    cursor
                        .rest()
                        .find(|c: char| !c.is_ascii_graphic())
                        .unwrap_or(cursor.rest().len()),
                );
                self.found.push(Mention {
                    extent: Extent::new(start, cursor.at),
                    value: Value::Identifier(self.text[start..cursor.at].to_owned()),
                });
            }
            // 今年（2023年） tells the text what 今年 and 去年 are.
            '今' => {
                let mut ahead = cursor;
                let given = ahead
                    .take(&["今年(", "今年是"])
                    .and_then(|_| date::date(&mut ahead, &self.anchors));
                let year = given
                    .filter(|dates| dates.frame == Frame::Calendar)
                    .map(|dates| split(dates.days.low).0);
                self.anchors.this_year = year.or(self.anchors.this_year);
            }
            '每' => {
                cursor.advance(c.len_utf8());
                self.per = measure::per(&mut { cursor });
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
            return start
                + if c.is_ascii() || run > 2 * HAN_BYTES {
                    run
                } else {
                    0
                };
        };
        let extent = Extent::new(start, cursor.at);
        let value = match value {
            Value::Amount(amount) => Value::Amount(self.in_context(amount, extent)),
            other => other,
        };
        if let Value::Time(time) = &value
            && let Some(dates) = time.dates.filter(|_| !time.is_open())
        {
            self.anchor(dates, start, cursor);
        }
        self.found.push(Mention { extent, value });
        cursor.at
    }

    /// Remembers the `dates` that stand from `start` to `cursor`, for relative ones after them.
    fn anchor(&mut self, dates: Dates, start: usize, cursor: Cursor) {
        if dates.frame == Frame::Calendar && cursor.sees(&["(今年)"]) {
            self.anchors.this_year = Some(split(dates.days.low).0);
        }
        // A dateline is the day on which its document speaks.
        let is_day = dates.frame == Frame::Calendar && dates.days.low == dates.days.high;
        let before = &self.text[..start];
        let opens = |label: &&str| {
            before.strip_suffix(label).is_some_and(|rest| {
                !rest.ends_with(char::is_alphanumeric) || rest.ends_with("会议")
            })
        };
        if is_day && self.anchors.today.is_none() && ["日期:", "时间:"].iter().any(opens) {
            let (year, month, day) = split(dates.days.low);
            self.anchors.today = Date::new(year as i16, month as i8, day as i8).ok();
        }
        self.anchors.last = Some(dates);
    }

    fn value(&self, cursor: &mut Cursor, c: char, words: &[Word]) -> Option<Value> {
        let start = *cursor;
        let inside_word = words[0].extent.start < start.at;
        // A value may end inside a word only if that word is itself a number or a date.
        let fits = |end: &Cursor| {
            let matched = &self.text[start.at..end.at];
            let last = words
                .iter()
                .take(MOST_WORDS)
                .find(|word| word.extent.end >= end.at)
                .unwrap_or(&words[0]);
            let cut = |word: &Word, inside: bool| {
                inside && !["m", "t", "q", "x", "eng"].contains(&word.tag)
            };
            let numerals = matched.chars().filter(|&c| is_numeral(c)).count();
            let has_digits = matched.contains(|c: char| c.is_ascii_digit());
            let starts_well = !cut(&words[0], inside_word)
                || start.follows(&["每"])
                || c.is_ascii()
                || (is_numeral(c) && numerals > 1)
                || (has_digits && !"近约满超上下前后中".contains(c));
            // The segmenter takes the 多长 of 十公里多长 for a word.
            let is_more = matched.ends_with('多') && matched.chars().count() > 2;
            require(
                starts_well
                    && (has_digits
                        || numerals > 1
                        || is_more
                        || !cut(last, last.extent.end > end.at)),
            )
        };
        if c == '第' || c == '幺' || (is_numeral(c) && !c.is_ascii()) {
            if let Some(name) = cursor.attempt(spoken::plan) {
                return Some(Value::Identifier(name));
            }
            // They are whatever the same digits would be in that place.
            if let Some(digits) = cursor.attempt(spoken::digits) {
                let written = format!("{}{digits}", setting::clause_before(&start));
                let mut ahead = Cursor {
                    text: &written,
                    at: written.len() - digits.len(),
                };
                let name = ahead.attempt(identifier).map(Value::Identifier);
                return name.or_else(|| amount::amount(&mut ahead).map(Value::Amount));
            }
        }
        if time::may_begin(c) || (!inside_word && year::era(start.rest()).is_some()) {
            let time =
                cursor.attempt(|c| time::time(c, &self.anchors).filter(|_| fits(c).is_some()));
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
        // 25² is not 25, whatever else it is.
        let unread = self.text[cursor.at..]
            .chars()
            .take_while(|&c| raised_digit(c).is_some() || "⁻⁺".contains(c))
            .map(char::len_utf8)
            .sum::<usize>();
        if unread > 0
            && cursor
                .before()
                .ends_with(|c: char| c.is_ascii_alphanumeric())
        {
            cursor.at += unread;
            return Some(Value::Identifier(self.text[start.at..cursor.at].to_owned()));
        }
        require(!is_idiom(
            &self.text[start.at..cursor.at],
            &amount,
            *cursor,
            words[0],
            self.text,
        ))?;
        Some(Value::Amount(amount))
    }

    /// Gives the unit of `last`, which begins at `start`, to the bare figures that it ends a list of: 100、200、300元.
    fn share_unit(&mut self, last: &Amount, mut start: usize) {
        // 1.5、2万元 would need its magnitude shared too, and stays as it is.
        if last.unit == Unit::NONE || last.step > Number::ONE {
            return;
        }
        for mention in self.found.iter_mut().rev() {
            match &mut mention.value {
                Value::Amount(bare)
                    if bare.unit == Unit::NONE && &self.text[mention.extent.end..start] == "、" =>
                {
                    bare.unit = last.unit
                }
                _ => break,
            }
            start = mention.extent.start;
        }
    }

    fn in_context(&mut self, mut amount: Amount, extent: Extent) -> Amount {
        let start = Cursor {
            text: self.text,
            at: extent.start,
        };
        if let Some((scale, unit)) = self
            .heading
            .filter(|_| amount.unit == Unit::NONE && amount.bound == Bound::Exactly)
            && let Some((figure, step)) = amount.figure.times(scale).zip(amount.step.times(scale))
        {
            amount = Amount {
                figure,
                step,
                unit,
                ..amount
            };
        }
        // 度 is a kilowatt-hour where electricity is spoken of.
        if self.text[extent].ends_with('度')
            && start
                .before()
                .chars()
                .rev()
                .take(DEGREE_REACH)
                .any(|c| c == '电')
            && !start
                .before()
                .chars()
                .rev()
                .take(DEGREE_REACH)
                .any(|c| c == '温')
        {
            amount.unit = Unit::named("千瓦时").unwrap_or(amount.unit);
        }
        self.share_unit(&amount, extent.start);
        if start.follows(&["每"]) {
            return amount;
        }
        // 一斤卖三块五 is a price by the 斤, as 每斤 would make it.
        let one = self.found.last().filter(|last| {
            extent.start - last.extent.end <= PRICE_REACH * HAN_BYTES && amount.unit.is_currency()
        });
        let one = one
            .and_then(|last| last.value.amount())
            .filter(|last| last.figure == Number::ONE && last.unit.dimension == Dimension::Mass);
        let hourly = Unit::named("小时").filter(|_| start.follows(&["时速", "时速为", "时速达"]));
        amount.per = amount
            .per
            .or(self.per)
            .or_else(|| setting::period(&start, &amount))
            .or(one.map(|last| last.unit).or(hourly).map(|unit| Basis {
                count: Number::ONE,
                unit,
            }));
        // The 10股 of 每10股 is part of the rate, and no amount of its own.
        let basis = |last: &mut Mention| {
            last.value.amount().is_some_and(|last| {
                amount.per
                    == Some(Basis {
                        count: last.figure,
                        unit: last.unit,
                    })
            })
        };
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
    let (unit, length) =
        Unit::leading(cursor.rest()).filter(|(unit, _)| scale.is_some() || !unit.is_count())?;
    cursor.advance(length);
    require(!bracketed || cursor.skip(&[")"])).map(|()| (Number::whole(scale.unwrap_or(1)), unit))
}
