//! Compares amounts: brings two onto one scale, and says what each way of hedging allows there.

use super::amount::{Basis, Sense};
use super::comparison::Interval;
use super::{Amount, Aspect, Bound, Comparison, Dimension, Number, Unit};

/// How far a hedge reaches, in per cent. These were set by hand from common usage.
struct Slack {
    of_figure: i64,
    /// Or this much of the last written place, if that is more.
    of_step: i64,
    /// But never more than this much of the figure.
    most: i64,
}

const ABOUT_SURELY: Slack = Slack {
    of_figure: 5,
    of_step: 50,
    most: 20,
};
const ABOUT_PERHAPS: Slack = Slack {
    of_figure: 13,
    of_step: 100,
    most: 30,
};
/// How far under its figure 近 reaches, in per cent.
const NEARLY_SURELY: i64 = 10;
const NEARLY_PERHAPS: i64 = 22;
/// A rounding that loses at most this many per cent follows from the finer figure.
const CLOSE_ROUNDING: i64 = 2;
/// One that loses up to this many (3.4亿 to 3亿) is not wrong, but neither does it follow.
const LOOSE_ROUNDING: i64 = 10;

/// Which side of a number an interval ends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Edge {
    JustBelow,
    At,
    JustAbove,
}

type End = (Number, Edge);
const BELOW_ALL: End = (Number::whole(i128::MIN + 1), Edge::At);
const ABOVE_ALL: End = (Number::whole(i128::MAX), Edge::At);

/// An amount on a scale that it shares with another.
struct Scaled {
    figure: Number,
    step: Number,
    /// What the writer surely allows.
    core: Interval<End>,
    /// What the writer might allow. Only values outside it conflict.
    reach: Interval<End>,
}

impl Amount {
    pub(crate) fn compare(&self, other: &Self) -> Comparison {
        if self == other {
            return Comparison::Equal;
        }
        let by_sense = self
            .by_sense(other)
            .or_else(|| other.by_sense(self).map(Comparison::mirror));
        by_sense
            .or_else(|| compare(self.clone(), other.clone()))
            .unwrap_or(Comparison::Unknown)
    }

    /// Whether the two are one amount in two spellings, and not only two that agree.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let (a, b) = (self.unit, other.unit);
        let is_discount = |amount: &Self| amount.sense == Sense::Discount;
        self.compare(other) == Comparison::Equal
            && std::mem::discriminant(&self.bound) == std::mem::discriminant(&other.bound)
            && (self.per, self.is_negative(), is_discount(self))
                == (other.per, other.is_negative(), is_discount(other))
            && a.dimension == b.dimension
            && (a.dimension != Dimension::Count || a == b)
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.figure < Number::ZERO
    }

    /// Whether the two differ in their sign alone.
    pub(crate) fn is_opposite(&self, other: &Self) -> bool {
        let sum = self
            .in_base_unit()
            .zip(other.in_base_unit())
            .and_then(|(a, b)| a.plus(b));
        sum == Some(Number::ZERO)
            && self.figure != Number::ZERO
            && self.compare(other) == Comparison::Incompatible
    }

    /// Compares it with what `other` comes to, where the words before that change its meaning.
    fn by_sense(&self, other: &Self) -> Option<Comparison> {
        let at = |figure: Number| Self {
            figure,
            bound: Bound::Exactly,
            ..self.clone()
        };
        let end = |figure: Number| match compare(at(figure), other.clone())? {
            Comparison::Equal => Some(Comparison::Narrower),
            comparison => Some(comparison),
        };
        match (other.sense, self.bound) {
            (Sense::Fall, Bound::Exactly) if self.is_negative() && !other.is_negative() => {
                compare(at(self.figure.abs()?), other.clone())
            }
            (Sense::Fall, Bound::Exactly) if self.sense == Sense::Discount => {
                compare(at(Number::whole(100).minus(self.figure)?), other.clone())
            }
            (Sense::Ceiling, Bound::UpTo(high))
                if other.bound == Bound::Exactly && self.sense == Sense::Plain =>
            {
                end(high)
            }
            (Sense::Floor, Bound::UpTo(_))
                if other.bound == Bound::Exactly && self.sense == Sense::Plain =>
            {
                end(self.figure)
            }
            _ => None,
        }
    }

    /// Writes a length per duration as the speed that it is.
    fn as_speed(&mut self) {
        if let Some(Basis { count, unit }) = self.per
            && (self.unit.dimension, unit.dimension) == (Dimension::Length, Dimension::Duration)
            && let Some(size) = count
                .times(unit.size)
                .and_then(|time| self.unit.size.over(time))
        {
            (self.unit, self.per) = (
                Unit {
                    name: "",
                    dimension: Dimension::Speed,
                    size,
                },
                None,
            );
        }
    }

    /// Whether its figure may be compared with `other`'s although their dimensions differ.
    fn leaves_unit_to(&self, other: &Self) -> bool {
        let is_bare = self.unit == Unit::NONE && other.unit.dimension != Dimension::Ratio;
        is_bare || (self.unit.dimension == Dimension::Age && other.unit.name == "年")
    }
}

fn compare(mut a: Amount, mut b: Amount) -> Option<Comparison> {
    let is_same_figure = a.figure == b.figure && a.bound == b.bound;
    // 以上 and 以下 take in the end of a range, whatever they do with a single figure.
    let beside = |own: Bound, other: Bound| match (own, other) {
        (Bound::Upwards, Bound::UpTo(_)) => Bound::AtLeast,
        (Bound::Downwards, Bound::UpTo(_)) => Bound::AtMost,
        _ => own,
    };
    (a.bound, b.bound) = (beside(a.bound, b.bound), beside(b.bound, a.bound));
    if a.unit.dimension != b.unit.dimension {
        a.as_speed();
        b.as_speed();
    }
    let (x, y) = (a.unit.dimension, b.unit.dimension);
    if x != y && a.unit.is_currency() && b.unit.is_currency() {
        // No rate is known, but it is not one.
        let may_be_one = (x == Dimension::YUAN && y.is_local_yuan())
            || (y == Dimension::YUAN && x.is_local_yuan());
        return (is_same_figure && !may_be_one).then_some(Comparison::Incompatible);
    }
    // 25个基点 is 0.25个百分点, and by no reading 25%.
    let is_mistaken =
        |points: &Amount, share: &Amount| points.unit.name == "个基点" && share.unit.name == "%";
    if is_same_figure && (is_mistaken(&a, &b) || is_mistaken(&b, &a)) {
        return Some(Comparison::Incompatible);
    }
    if x != y {
        if !a.leaves_unit_to(&b) && !b.leaves_unit_to(&a) {
            return None;
        }
        (a.unit, b.unit) = (Unit::NONE, Unit::NONE);
    }
    let (per_a, per_b) = match (a.per, b.per) {
        (Some(m), Some(n))
            if m.unit.dimension == n.unit.dimension && (!m.unit.is_count() || m.unit == n.unit) =>
        {
            (m.count.times(m.unit.size)?, n.count.times(n.unit.size)?)
        }
        _ => (Number::ONE, Number::ONE),
    };
    let comparison =
        Scaled::new(&a, per_a, shift(&a, &b)?)?.compare(&Scaled::new(&b, per_b, shift(&b, &a)?)?);
    let may_both_hold =
        comparison == Comparison::Incompatible && !is_same_figure && has_other_basis(&a, &b);
    (!may_both_hold).then_some(comparison)
}

/// What to add to `amount` to compare it with `other`: growing by two times is growing to three
/// times. Any other change cannot be compared with a level.
fn shift(amount: &Amount, other: &Amount) -> Option<Number> {
    match (amount.aspect, other.aspect) {
        (Aspect::By, Aspect::To) => (other.unit.name == "倍").then_some(Number::ONE),
        _ => Some(Number::ZERO),
    }
}

/// Eight hours a day and forty a week: rates over different units need not be proportional.
fn has_other_basis(a: &Amount, b: &Amount) -> bool {
    let is_uneven =
        |basis: Basis| matches!(basis.unit.dimension, Dimension::Duration | Dimension::Count);
    a.per
        .zip(b.per)
        .is_some_and(|(x, y)| x.unit != y.unit && (is_uneven(x) || is_uneven(y)))
}

impl Scaled {
    fn new(amount: &Amount, per: Number, shift: Number) -> Option<Self> {
        let convert = |figure| amount.unit.to_base(figure)?.over(per)?.plus(shift);
        let stretch = |figure: Number| figure.times(amount.unit.size)?.over(per);
        let (figure, step, size) = (
            convert(amount.figure)?,
            stretch(amount.step)?,
            stretch(amount.figure)?,
        );
        let (below, at, above) = (
            (figure, Edge::JustBelow),
            (figure, Edge::At),
            (figure, Edge::JustAbove),
        );
        let around = |slack: Slack| {
            let by = size
                .percent(slack.of_figure)?
                .max(step.percent(slack.of_step)?)
                .min(size.percent(slack.most)?);
            Some(Interval::new(
                (figure.minus(by)?, Edge::At),
                (figure.plus(by)?, Edge::At),
            ))
        };
        let under = |percent| Some((figure.minus(size.percent(percent)?)?, Edge::At));
        let sharp = |low, high| [Interval::new(low, high); 2];
        let [core, reach] = match amount.bound {
            Bound::Exactly => sharp(at, at),
            Bound::About => [around(ABOUT_SURELY)?, around(ABOUT_PERHAPS)?],
            Bound::Nearly => [
                Interval::new(under(NEARLY_SURELY)?, below),
                Interval::new(under(NEARLY_PERHAPS)?, at),
            ],
            Bound::Over => sharp(above, ABOVE_ALL),
            Bound::Upwards => [
                Interval::new(above, ABOVE_ALL),
                Interval::new(at, ABOVE_ALL),
            ],
            Bound::AtLeast => sharp(at, ABOVE_ALL),
            Bound::Under => sharp(BELOW_ALL, below),
            Bound::Downwards => [
                Interval::new(BELOW_ALL, below),
                Interval::new(BELOW_ALL, at),
            ],
            Bound::AtMost => sharp(BELOW_ALL, at),
            Bound::UpTo(high) => sharp(at, (convert(high)?, Edge::At)),
            Bound::Short(high) => sharp(above, (convert(high)?, Edge::JustBelow)),
        };
        Some(Self {
            figure,
            step,
            core,
            reach,
        })
    }

    fn is_exact(&self) -> bool {
        self.reach.low == self.reach.high
    }

    fn is_about(&self) -> bool {
        self.core.low.0 < self.figure && self.figure < self.core.high.0 && self.core != self.reach
    }

    fn compare(&self, other: &Self) -> Comparison {
        if self.is_exact() && other.is_exact() && self.figure != other.figure {
            let rounded = self
                .rounds_to(other)
                .or_else(|| other.rounds_to(self).map(Comparison::mirror));
            return rounded.unwrap_or(Comparison::Incompatible);
        }
        if self.is_about() && other.is_about() && self.figure == other.figure {
            return Comparison::Equal;
        }
        match (
            self.core.compare(other.core),
            self.reach.compare(other.reach),
        ) {
            (Comparison::Incompatible, reach) if reach != Comparison::Incompatible => {
                Comparison::Overlapping
            }
            (core, _) => core,
        }
    }

    /// How it stands to `coarse`, if that is it rounded to the last written digit.
    fn rounds_to(&self, coarse: &Self) -> Option<Comparison> {
        let gap = self.figure.minus(coarse.figure)?.abs()?;
        // A loose rounding must be clear of the tie at half a step.
        let (comparison, of_step) = match gap <= coarse.figure.percent(CLOSE_ROUNDING)? {
            true => (Comparison::Narrower, 50),
            false => (Comparison::Overlapping, 49),
        };
        let is_rounding =
            gap <= coarse.step.percent(of_step)? && gap <= coarse.figure.percent(LOOSE_ROUNDING)?;
        (self.step < coarse.step && is_rounding).then_some(comparison)
    }
}

#[cfg(test)]
mod tests {
    use crate::value::Comparison::*;
    use crate::value::assert_compare;

    #[test]
    fn amounts_compare_by_meaning() {
        assert_compare(&[
            ("1.2亿", Equal, "12000万"),
            ("捌仟陆佰元", Equal, "8600元"),
            ("26万5", Equal, "26.5万元"),
            ("两万三千亿元", Equal, "2.3万亿元"),
            ("１２，３４５", Equal, "一万二千三百四十五"),
            ("三成五", Equal, "35%"),
            ("八五折", Equal, "85%"),
            ("万分之五", Equal, "0.05%"),
            ("翻两番", Equal, "4倍"),
            ("增长了两倍", Equal, "增长到3倍"),
            ("增加了5个", Unknown, "增加到5个"),
            ("5个百分点", Unknown, "5%"),
            ("48.62亿元", Narrower, "48.6亿元"),
            ("48.62亿元", Incompatible, "48.7亿元"),
            ("304辆", Incompatible, "300辆"),
            ("49872名", Narrower, "将近5万人"),
            ("430万元", Narrower, "四百多万元"),
            ("400万元", Incompatible, "四百多万元"),
            ("60分", Incompatible, "超过60分"),
            ("60分", Narrower, "60分及以上"),
            ("34天", Incompatible, "三四天"),
            ("至少5人", Overlapping, "不足8人"),
            ("4万元", Narrower, "3至5万元"),
            ("一米八三", Equal, "183厘米"),
            ("六元五角", Equal, "6.5元"),
            ("三斤二两", Equal, "1600克"),
            ("15亩", Equal, "1公顷"),
            ("一个半小时", Equal, "90分钟"),
            ("212华氏度", Equal, "100℃"),
            ("每小时36公里", Equal, "10米每秒"),
            ("每斤3.5元", Equal, "7元/公斤"),
            ("5美元", Incompatible, "5欧元"),
            ("5美元", Unknown, "35元"),
            ("5公里", Unknown, "5公斤"),
            ("3.4米", Narrower, "三米多高"),
            ("5mW", Incompatible, "5MW"),
        ]);
    }
}
