//! Dates: years, eras, centuries, their parts, and days counted from today.

use std::sync::LazyLock;

use jiff::{ToSpan, civil::Date};
use rustc_hash::FxHashMap;

use super::cursor::{Cursor, require};
use super::numeral::{digits, is_numeral, small};
use crate::value::comparison::Interval;
use crate::value::time::{Dates, Frame, MONTH, YEAR, day_number, split};

static ERAS: LazyLock<FxHashMap<&'static str, i64>> = LazyLock::new(|| {
    let rows = include_str!("../../../resources/eras.tsv").lines().filter_map(|line| line.split_once('\t'));
    rows.filter_map(|(name, year)| Some((name, year.parse().ok()?))).collect()
});

/// What relative dates resolve against.
#[derive(Clone, Copy, Default)]
pub(super) struct Anchors {
    pub today: Option<Date>,
    /// The year that the text calls 今年.
    pub this_year: Option<i64>,
    /// The text's last date, for 次年 and 当天.
    pub last: Option<Dates>,
}

fn dates(frame: Frame, low: i64, length: i64) -> Dates {
    Dates { frame, days: Interval::new(low, low + length - 1) }
}

/// The era name that `text` begins with: its length and its first year.
pub(super) fn era(text: &str) -> Option<(usize, i64)> {
    [12, 9, 6].into_iter().find_map(|length| Some((length, *ERAS.get(text.get(..length)?)?)))
}

pub(super) fn date(cursor: &mut Cursor, anchors: &Anchors) -> Option<Dates> {
    if let Some(found) = cursor
        .attempt(numeric)
        .or_else(|| cursor.attempt(either_order))
        .or_else(|| cursor.attempt(century).or_else(|| cursor.attempt(dynasty)))
        .or_else(|| cursor.attempt(|c| relative_day(c, anchors)))
    {
        return Some(found);
    }
    if let Some(found) = anchors.today.and_then(|today| cursor.attempt(|c| counted_from(c, today))) {
        return Some(found);
    }
    if let Some(month) = cursor.attempt(|c| relative_month(c, anchors)) {
        return Some(cursor.attempt(|c| within_month(c, month)).unwrap_or(month));
    }
    if let Some(year) = cursor.attempt(|c| year(c, anchors)) {
        let part = cursor.attempt(|c| {
            c.skip(&["的"]);
            c.attempt(|c| counted_within(c, year)).or_else(|| within_year(c, year))
        });
        return Some(part.unwrap_or(year));
    }
    let some_year = dates(Frame::SomeYear, 0, YEAR);
    cursor
        .attempt(|c| {
            require(!c.sees(&["初", "末", "底", "中", "春", "夏", "秋", "冬", "全年", "度"]))
                .and_then(|()| within_year(c, some_year))
        })
        .or_else(|| {
            let day = small(cursor, 31).filter(|&day| day > 0)?;
            // 7日内 is a duration, and 3号窗口 a name.
            let dated = cursor.skip(&["日"])
                && !cursor.sees(&["内", "以内", "之内", "游", "以上", "元", "圆", "币", "后", "前"]);
            (dated && (day > 3 || cursor.before().contains(|c: char| c.is_ascii_digit())))
                .then(|| dates(Frame::SomeMonth, day - 1, 1))
        })
}

/// 2024-03-05, 2024/3/5, 2024.03
fn numeric(cursor: &mut Cursor) -> Option<Dates> {
    let (year, _) = digits(cursor).filter(|&(year, count)| count == 4 && (1000..2200).contains(&year))?;
    let separator = cursor.take(&["-", "/", "."])?;
    let (month, width) = digits(cursor).filter(|&(month, width)| (1..=12).contains(&month) && width <= 2)?;
    let start = year * YEAR + (month - 1) * MONTH;
    match cursor.attempt(|c| c.take(&[separator]).and_then(|_| small(c, 31)).filter(|&day| day > 0)) {
        Some(day) => Some(dates(Frame::Calendar, start + day - 1, 1)),
        None => (separator != "." && width == 2 && !cursor.sees(&["年", "赛季", "学年"]))
            .then(|| dates(Frame::Calendar, start, MONTH)),
    }
}

/// The three numbers of 25/12/2020.
pub(super) fn year_last(cursor: &mut Cursor) -> Option<[i64; 3]> {
    let mut part = || digits(cursor).filter(|&(number, _)| (1..=31).contains(&number) && cursor.skip(&["/"]));
    let (first, second) = (part()?.0, part()?.0);
    digits(cursor).filter(|(year, _)| (1000..2200).contains(year)).map(|(year, _)| [first, second, year])
}

/// Such a date, where only one of its numbers can be the month.
fn either_order(cursor: &mut Cursor) -> Option<Dates> {
    let [first, second, year] = year_last(cursor)?;
    let (month, day) = (first.min(second), first.max(second));
    (month <= 12 && (day > 12 || day == month))
        .then(|| dates(Frame::Calendar, year * YEAR + (month - 1) * MONTH + day - 1, 1))
}

/// Each dynasty's names, and its first and last years.
const DYNASTIES: &[(&[&str], (i64, i64))] = &[
    (&["商朝", "商代"], (-1599, -1045)),
    (&["西周"], (-1045, -770)),
    (&["春秋时期"], (-769, -475)),
    (&["战国时期"], (-474, -220)),
    (&["秦朝", "秦代"], (-220, -205)),
    (&["汉朝", "汉代"], (-201, 220)),
    (&["西汉"], (-201, 8)),
    (&["东汉"], (25, 220)),
    (&["三国时期"], (220, 280)),
    (&["西晋"], (266, 316)),
    (&["东晋"], (317, 420)),
    (&["隋朝", "隋代"], (581, 618)),
    (&["唐朝", "唐代"], (618, 907)),
    (&["宋朝", "宋代"], (960, 1279)),
    (&["北宋"], (960, 1126)),
    (&["南宋"], (1127, 1279)),
    (&["元朝", "元代"], (1271, 1367)),
    (&["明朝", "明代"], (1368, 1643)),
    (&["清朝", "清代"], (1644, 1912)),
];

fn dynasty(cursor: &mut Cursor) -> Option<Dates> {
    let (first, last) = cursor.look_up(DYNASTIES)?;
    Some(part_of(cursor, first, last + 1 - first))
}

/// The `years` from `first`, or the part of them that the next word names. Such words have no sharp edges, so each
/// takes in the most that it can mean, in tenths.
fn part_of(cursor: &mut Cursor, first: i64, years: i64) -> Dates {
    let tenths = cursor.look_up(&[
        (&["中后期", "中晚期", "下半叶", "后半叶"], (4, 10)),
        (&["上半叶", "前半叶", "前期"], (0, 5)),
        (&["初年", "初期", "早期", "初叶", "初"], (0, 4)),
        (&["中期", "中叶"], (3, 7)),
        (&["末年", "末期", "晚期", "后期", "末叶", "末"], (6, 10)),
    ]);
    let (from, to) = tenths.unwrap_or((0, 10));
    dates(Frame::Calendar, (first + years * from / 10) * YEAR, (years * to / 10 - years * from / 10) * YEAR)
}

fn century(cursor: &mut Cursor) -> Option<Dates> {
    let before_christ = cursor.skip(&["公元前", "西元前", "前"]);
    cursor.skip(&["公元", "西元"]);
    let century = cursor.attempt(|c| {
        let number = c.look_up(&[(&["上个", "上"], 20), (&["本"], 21)]).or_else(|| small(c, 30))?;
        c.take(&["世纪"]).map(|_| if before_christ { -100 * number + 1 } else { 100 * (number - 1) })
    });
    let decade = cursor.attempt(|c| {
        c.skip(&["的"]);
        let number =
            c.attempt(|c| digits(c).filter(|_| c.sees(&["年代"]))).map(|(value, _)| value).or_else(|| small(c, 90))?;
        require(c.skip(&["年代"]) && number % 10 == 0 && !before_christ)?;
        Some(if number >= 100 { number } else { century.unwrap_or(1900) + number })
    });
    let (first, years) = decade.map(|first| (first, 10)).or(century.map(|first| (first, 100)))?;
    Some(part_of(cursor, first, years))
}

fn year(cursor: &mut Cursor, anchors: &Anchors) -> Option<Dates> {
    let whole = |frame, year: i64| Some(dates(frame, year * YEAR, YEAR));
    if let Some(offset) =
        cursor.look_up(&[(&["今年", "本年"], 0), (&["去年"], -1), (&["前年"], -2), (&["明年"], 1), (&["后年"], 2)])
    {
        let now = anchors.this_year.or(anchors.today.map(|today| today.year().into()));
        return now.map_or(whole(Frame::ThisYear, offset), |now| whole(Frame::Calendar, now + offset));
    }
    if let Some(offset) = cursor.look_up(&[(&["同年", "当年", "该年"], 0), (&["次年", "翌年", "隔年"], 1)])
    {
        let last = anchors.last.filter(|last| matches!(last.frame, Frame::Calendar | Frame::ThisYear))?;
        return whole(last.frame, split(last.days.low).0 + offset);
    }
    cursor.skip(&["中华"]);
    if let Some((length, first)) = era(cursor.rest()) {
        cursor.advance(length);
        let number = if cursor.skip(&["元"]) { 1 } else { small(cursor, 200)? };
        return cursor.take(&["年"]).and_then(|_| whole(Frame::Calendar, first + number - 1));
    }
    let prefix = cursor.take(&["公元前", "西元前", "公元", "西元", "前"]);
    let (number, count) = digits(cursor)?;
    // The first year of 1995-1997年 has no 年 of its own.
    let opens_range = count == 4 && { *cursor }
        .attempt(|c| require(c.skip(&["-", "—", "~", "至", "到"]) && digits(c)?.1 == 4 && c.sees(&["年", ")"])))
        .is_some();
    let closes_range = count == 4
        && cursor.sees(&[")"])
        && cursor.before().trim_end_matches(|c: char| c.is_ascii_digit()).ends_with(['-', '—', '~']);
    let bare =
        count == 4 && (1900..2100).contains(&number) && cursor.sees(&["q1", "q2", "q3", "q4", "上半年", "下半年"]);
    require(opens_range || closes_range || bare || cursor.skip(&["年度", "年", "财年"]))?;
    let before_month = { *cursor }.attempt(|c| small(c, 12).and_then(|_| c.take(&["月"]))).is_some();
    let lasting = cursor.sees(&["历史", "的历史", "之久", "以上", "多", "左右的", "前的"]) && number % 50 == 0;
    match (prefix, count) {
        (Some("前"), ..3) => None,
        (Some(prefix), _) => whole(Frame::Calendar, if prefix.ends_with('前') { 1 - number } else { number }),
        (None, 4) if number < 2200 && !lasting && !(number % 500 == 0 && cursor.sees(&["前"])) => {
            whole(Frame::Calendar, number)
        }
        (None, 3) if before_month || number % 50 != 0 && !cursor.sees(&["历史", "的历史", "间", "之久"]) => {
            whole(Frame::Calendar, number)
        }
        (None, 2) if number < 10 || (before_month && !cursor.text[..cursor.at].is_empty()) => {
            whole(Frame::Calendar, number + if number < 40 { 2000 } else { 1900 })
        }
        _ => None,
    }
}

fn within_year(cursor: &mut Cursor, year: Dates) -> Option<Dates> {
    let months = |first: i64, count: i64| dates(year.frame, year.days.low + (first - 1) * MONTH, count * MONTH);
    if cursor.skip(&["元旦"]) {
        return Some(dates(year.frame, year.days.low, 1));
    }
    let quarter = cursor.attempt(|c| {
        let running = c.skip(&["前"]);
        c.skip(&["第"]);
        let number = if c.skip(&["q"]) {
            small(c, 4)?
        } else if c.skip(&["首季度", "首季"]) {
            1
        } else {
            small(c, 4).filter(|_| c.skip(&["季度"]))?
        };
        (number > 0).then(|| if running { months(1, 3 * number) } else { months(3 * number - 2, 3) })
    });
    let month = cursor.attempt(|c| {
        require(quarter.is_none())?;
        c.skip(&["农历", "闰"]);
        let number =
            c.look_up(&[(&["正", "元"], 1), (&["腊"], 12)]).or_else(|| small(c, 12)).filter(|&number| number > 0)?;
        let opens_range = { *c }
            .attempt(|c| require(c.skip(&["-", "—", "~", "至", "到"]) && small(c, 12)? > number && c.sees(&["月"])))
            .is_some();
        require(opens_range || c.skip(&["月份", "月"]))?;
        Some(months(number, 1))
    });
    if let Some(month) = month {
        return Some(cursor.attempt(|c| within_month(c, month)).unwrap_or(month));
    }
    quarter.or_else(|| {
        require(!cursor.sees(&[
            "初中",
            "初步",
            "初次",
            "初级",
            "初始",
            "春节",
            "春运",
            "春晚",
            "夏季奥",
            "冬",
            "底价",
            "末位",
        ]))?;
        let (first, count) = cursor.look_up(&[
            (&["上半年", "前半年"], (1, 6)),
            (&["下半年", "后半年"], (7, 6)),
            (&["全年", "度"], (1, 12)),
            (&["年初", "初"], (1, 3)),
            (&["年底", "年末", "岁末", "底", "末"], (11, 2)),
            (&["年中"], (5, 4)),
            (&["春天", "春季", "春"], (2, 4)),
            (&["夏天", "夏季", "夏"], (5, 4)),
            (&["秋天", "秋季", "秋"], (8, 4)),
        ])?;
        Some(months(first, count))
    })
}

fn within_month(cursor: &mut Cursor, month: Dates) -> Option<Dates> {
    let day = cursor.attempt(|c| {
        let lunar = c.skip(&["初"]);
        let day = small(c, 31).filter(|&day| day > 0)?;
        let unmarked = lunar
            || c.peek().is_none_or(|c| "-—~至到,。、".contains(c))
            || (day > 9
                && !c.before().ends_with(|c: char| c.is_ascii_digit())
                && c.peek().is_some_and(|c| !is_numeral(c)));
        require(c.skip(&["日", "号"]) || unmarked).map(|()| (day, 1))
    });
    let parts: &[(&[&str], _)] =
        &[(&["上旬", "初"], (1, 10)), (&["中旬"], (11, 10)), (&["下旬", "底", "末"], (21, 11))];
    let (first, count) = day.or_else(|| cursor.look_up(parts))?;
    Some(dates(month.frame, month.days.low + first - 1, count))
}

fn relative_month(cursor: &mut Cursor, anchors: &Anchors) -> Option<Dates> {
    let from = |frame, day: i64, offset: i64| Some(dates(frame, (day.div_euclid(MONTH) + offset) * MONTH, MONTH));
    if let Some(offset) = cursor.look_up(&[(&["同月", "当月"], 0), (&["次月", "翌月"], 1)]) {
        let last = anchors.last.filter(|last| {
            last.days.high - last.days.low < MONTH && matches!(last.frame, Frame::Calendar | Frame::SomeYear)
        })?;
        return from(last.frame, last.days.low, offset);
    }
    let offset = cursor.look_up(&[
        (&["本月", "这个月"], 0),
        (&["上上个月", "上上月"], -2),
        (&["上个月", "上月"], -1),
        (&["下下个月", "下下月"], 2),
        (&["下个月", "下月"], 1),
    ])?;
    anchors.today.map_or(from(Frame::ThisMonth, 0, offset), |today| from(Frame::Calendar, day_number(today), offset))
}

/// 5天前, 过去十年 and 未来两周, which are dates once today is known.
fn counted_from(cursor: &mut Cursor, today: Date) -> Option<Dates> {
    let opens_clause = !cursor.before().ends_with(char::is_alphanumeric);
    let stretch = cursor
        .look_up(&[(&["过去", "最近"], -1), (&["未来", "今后"], 1)])
        .or_else(|| cursor.look_up(&[(&["前"], -1), (&["后"], 1)]).filter(|_| opens_clause));
    require(!cursor.sees(&["0"]))?;
    let count = small(cursor, 500)?;
    let span = cursor.look_up(&[
        (&["天"], count.days()),
        (&["周", "个星期"], count.weeks()),
        (&["个月"], count.months()),
        (&["年"], count.years()),
    ])?;
    let moved = |sign: i64| today.checked_add(span.checked_mul(sign).ok()?).ok().map(day_number);
    // 收货7天后 counts from something else, so only 前 makes a date.
    let (one, other) = match stretch {
        Some(sign) => (moved(sign)?, day_number(today)),
        None => cursor.take(&["之前", "以前", "前"]).and_then(|_| moved(-1)).map(|day| (day, day))?,
    };
    Some(Dates { frame: Frame::Calendar, days: Interval::new(one.min(other), one.max(other)) })
}

/// 第三个月, 前2个月, 最后4个月 and 第二周 of `year`.
fn counted_within(cursor: &mut Cursor, year: Dates) -> Option<Dates> {
    let (mark, count) = (cursor.take(&["第", "前", "最后"])?, small(cursor, 53).filter(|&count| count > 0)?);
    let run = |all: i64| {
        match mark {
            "第" => Some((count - 1, 1)),
            "前" => Some((0, count)),
            _ => Some((all - count, count)),
        }
        .filter(|_| count <= all)
    };
    if cursor.skip(&["个月"]) {
        return run(12).map(|(first, count)| dates(year.frame, year.days.low + first * MONTH, count * MONTH));
    }
    require(year.frame == Frame::Calendar && cursor.skip(&["周"]))?;
    let monday =
        jiff::civil::ISOWeekDate::new(split(year.days.low).0.try_into().ok()?, 1, jiff::civil::Weekday::Monday).ok()?;
    run(monday.weeks_in_year().into()).and_then(|(first, count)| days_after(monday.date(), 7 * first, 7 * count))
}

/// `count` days from the one that is `offset` days after `base`.
fn days_after(base: Date, offset: i64, count: i64) -> Option<Dates> {
    let day = |offset: i64| base.checked_add(offset.days()).ok().map(day_number);
    Some(Dates { frame: Frame::Calendar, days: Interval::new(day(offset)?, day(offset + count - 1)?) })
}

fn relative_day(cursor: &mut Cursor, anchors: &Anchors) -> Option<Dates> {
    if let Some(offset) = cursor.look_up(&[(&["当天", "当日", "同日"], 0), (&["次日", "翌日", "第二天", "隔天"], 1)])
    {
        let last = anchors.last.filter(|last| last.days.low == last.days.high)?;
        let (year, month, day) = split(last.days.low);
        return match last.frame {
            Frame::Calendar => days_after(Date::new(year.try_into().ok()?, month as i8, day as i8).ok()?, offset, 1),
            Frame::SomeYear => {
                let next = days_after(Date::new(2001, month as i8, day as i8).ok()?, offset, 1)?;
                Some(dates(Frame::SomeYear, next.days.low % YEAR, 1))
            }
            frame => Some(dates(frame, last.days.low + offset, 1)),
        };
    }
    let week = cursor.attempt(|c| {
        let weeks = c.look_up(&[(&["上上"], -2), (&["下下"], 2), (&["上"], -1), (&["下"], 1), (&["本", "这"], 0)])?;
        c.skip(&["个"]);
        let weekday = super::time::weekday(c);
        require(weekday.is_some() || c.skip(&["周", "星期", "礼拜"]))?;
        let (first, count) = weekday.map(|day| (day, 1)).or_else(|| c.take(&["末"]).map(|_| (5, 2))).unwrap_or((0, 7));
        Some((weeks * 7 + first, count))
    });
    if let Some((offset, count)) = week {
        let from_today =
            |today: Date| days_after(today, offset - i64::from(today.weekday().to_monday_zero_offset()), count);
        return anchors.today.map_or(Some(dates(Frame::ThisWeek, offset, count)), from_today);
    }
    let offset =
        cursor.look_up(&[(&["大前天"], -3), (&["大后天"], 3), (&["前天"], -2), (&["后天"], 2)]).or_else(|| {
            let offset = cursor.look_up(&[(&["今"], 0), (&["昨"], -1), (&["明"], 1)])?;
            require(!cursor.sees(&["日头条"]) && (cursor.skip(&["天", "日"]) || cursor.sees(&["晚", "早", "晨", "夜"])))
                .map(|()| offset)
        })?;
    anchors.today.map_or(Some(dates(Frame::Today, offset, 1)), |today| days_after(today, offset, 1))
}
