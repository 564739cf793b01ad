//! How the asker's own figures stand to the limits that the evidence sets.

use super::Figure;
use super::quantity::Quantity;
use crate::value::{Bound, Comparison, Dimension, Sense, Value};

/// A figure is compared with this many limits, the nearest ones.
const MOST_LIMITS: usize = 2;

/// How `figure` stands to the nearest of `limits`, in words that the encoder reads: 10天不符合7天内.
pub(crate) fn comparisons<'a>(
    figure: &Figure,
    limits: impl Iterator<Item = &'a Figure>,
) -> Vec<String> {
    let mut found: Vec<(f64, String)> = Vec::new();
    for limit in limits {
        if let Some((distance, relation)) = relation(&figure.value, &limit.value) {
            let note = format!("{}{relation}{}", figure.spelling, limit.spelling);
            if found.iter().all(|known| known.1 != note) {
                found.push((distance, note));
            }
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found
        .into_iter()
        .take(MOST_LIMITS)
        .map(|(_, note)| note)
        .collect()
}

/// How far apart the two are, and the word for how they stand.
fn relation(value: &Value, limit: &Value) -> Option<(f64, &'static str)> {
    /// A figure that is not worded as a limit counts as this much further off, on a logarithmic scale.
    const UNWORDED: f64 = 2.0;
    let fits = match value.compare(limit) {
        Comparison::Narrower => Some("符合"),
        Comparison::Incompatible => Some("不符合"),
        _ => None,
    };
    match (value, limit) {
        (Value::Amount(ours), Value::Amount(theirs)) if ours.bound.is_sharp() => {
            let [a, b] = [ours, theirs].map(|amount| Quantity::at(amount.figure, amount));
            let is_alike = a.dimension == b.dimension
                && (a.dimension != Dimension::Count || ours.unit == theirs.unit);
            let distance = (a.value / b.value).ln().abs();
            if !is_alike || !distance.is_finite() || a.dimension == Dimension::Bare {
                return None;
            }
            if theirs.bound.is_lower().is_some() || matches!(theirs.bound, Bound::UpTo(_)) {
                return Some((distance, fits?));
            }
            let is_limit = matches!(theirs.sense, Sense::Ceiling | Sense::Floor);
            // Prices and fees abound, and few of them are limits.
            let is_told = distance > 0.0 && (is_limit || !ours.unit.is_currency());
            let word = if a.value > b.value {
                "超过"
            } else {
                "不到"
            };
            is_told.then_some((distance + if is_limit { 0.0 } else { UNWORDED }, word))
        }
        (Value::Time(ours), Value::Time(theirs)) => {
            if fits == Some("符合") || theirs.is_range() {
                return Some((0.0, fits?));
            }
            let (ours, theirs) = (ours.moments().pop()?, theirs.moments().pop()?);
            let word = if ours.until(theirs).is_some() {
                "早于"
            } else {
                "晚于"
            };
            (ours.grain == theirs.grain && !ours.takes_in(theirs)).then_some((UNWORDED, word))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::super::figures;
    use super::*;
    use crate::text::Text;

    #[test]
    fn the_askers_figure_is_set_against_the_limits_of_its_own_kind() {
        for (asked, evidence, expected) in [
            (
                "箱子重26公斤",
                "23公斤以下免费，每件限长158厘米。",
                "26公斤不符合23公斤以下",
            ),
            ("孩子4岁", "3至6岁半价。", "4岁符合3至6岁"),
            ("买了900元", "抵扣上限为500元，运费8元。", "900元超过500元"),
            ("16:20到", "15:30停止入场。", "16:20晚于15:30"),
            ("去3个人", "每人限带2件。", ""),
        ] {
            let [asked, evidence] = [asked, evidence].map(|text| figures(&Text::new(text), None));
            assert_eq!(comparisons(&asked[0], evidence.iter()).join(" "), expected);
        }
    }
}
