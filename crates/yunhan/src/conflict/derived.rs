//! Figures that the text does not give but fixes: changes, totals, differences and shares.

use super::readings::{Given, Reading, readings};
use crate::align::Alignment;
use crate::value::{Amount, Aspect, Bound, Comparison};

/// With more amounts than this, some sum or difference would match by chance.
const MOST_AMOUNTS: usize = 10;
/// A figure that the text gives in a slot that fits better than this is stated, not worked out.
const STATED_FIT: f32 = 0.6;
/// The text's own figures may be rounded, so a result within this share refutes nothing.
const ROUNDING: f64 = 0.02;

/// What the text's figures do to the hypothesis's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Working {
    Confirms,
    Refutes,
}

/// A figure of the hypothesis, worked out from the text's.
pub(crate) struct Derived {
    pub h: usize,
    /// The first of the text's terms that it is worked out from.
    pub first: usize,
    /// The last of them.
    pub last: usize,
    pub result: Amount,
    pub working: Working,
}

pub(super) fn derive(alignment: &Alignment) -> Vec<Derived> {
    let given = Given::all(alignment.text);
    if !(2..=MOST_AMOUNTS).contains(&given.len()) {
        return Vec::new();
    }
    let is_stated = |h: usize| {
        let mut agreeing = alignment
            .values
            .iter()
            .filter(|pair| pair.h == h && pair.comparison.entails());
        agreeing.any(|pair| pair.same_slot || pair.fit > STATED_FIT)
    };
    let mut derived = Vec::new();
    for (h, value) in alignment.hypothesis.values() {
        if let Some(claim) = value.amount().filter(|_| !is_stated(h)) {
            derived.extend(settle(h, claim, &readings(alignment, h, claim, &given)));
        }
    }
    derived
}

/// Any reading may confirm the `claim`, but only those that are surely meant can refute it.
fn settle(h: usize, claim: &Amount, readings: &[Reading]) -> Option<Derived> {
    let claim = Amount {
        aspect: Aspect::Plain,
        per: None,
        ..claim.clone()
    };
    let derived = |reading: &Reading, working| Derived {
        h,
        first: reading.first,
        last: reading.last,
        result: reading.result.clone(),
        working,
    };
    // Almost anything entails 超过1, so an open bound is confirmed only by the reading that is meant.
    let confirms = |reading: &&Reading| {
        (claim.bound().is_sharp() || reading.is_meant) && reading.result.compare(&claim).entails()
    };
    if let Some(reading) = readings.iter().find(confirms) {
        return Some(derived(reading, Working::Confirms));
    }
    let is_comparable = |result: &Amount| {
        Amount {
            bound: Bound::About,
            ..result.clone()
        }
        .compare(&claim)
            != Comparison::Unknown
    };
    let mut meant = readings
        .iter()
        .filter(|reading| reading.is_meant && is_comparable(&reading.result))
        .peekable();
    let first = *meant.peek()?;
    meant
        .all(|reading| refutes(&reading.result, &claim))
        .then(|| derived(first, Working::Refutes))
}

fn refutes(result: &Amount, claim: &Amount) -> bool {
    let is_near =
        claim
            .in_base_unit()
            .zip(result.in_base_unit())
            .is_some_and(|(claimed, found)| {
                (claimed.to_f64() - found.to_f64()).abs() <= ROUNDING * found.to_f64().abs()
            });
    result.compare(claim) == Comparison::Incompatible
        && !(claim.bound() == Bound::Exactly && is_near)
}

#[cfg(test)]
mod tests {
    use super::Working::{Confirms, Refutes};
    use super::*;
    use crate::analysis::Analysis;

    #[test]
    fn figures_are_confirmed_or_refuted_by_the_texts_own() {
        let (rise, parts) = ("水费从40元涨到50元。", "男生有18人，女生有12人。");
        for (text, hypothesis, expected) in [
            (rise, "水费涨了10元。", Some((Confirms, "10元"))),
            (rise, "水费涨了25%。", Some((Confirms, "25%"))),
            (rise, "水费涨了15元。", Some((Refutes, "10元"))),
            (rise, "电费涨了15元。", None),
            (rise, "水费涨到50元。", None),
            (
                "水费从40元涨了10元。",
                "水费涨到50元。",
                Some((Confirms, "50元")),
            ),
            (parts, "男生和女生共30人。", Some((Confirms, "30人"))),
            (parts, "男生和女生共35人。", Some((Refutes, "30人"))),
            (parts, "全校共35人。", None),
            (
                "全班30人，女生12人。",
                "女生占40%。",
                Some((Confirms, "40%")),
            ),
            (
                "苹果3箱，梨4箱，桃5箱。",
                "水果共12箱。",
                Some((Confirms, "12箱")),
            ),
        ] {
            let sides = [text, hypothesis].map(Analysis::given);
            let derived = derive(&Alignment::new(&sides[0], &sides[1]));
            let found = derived
                .first()
                .map(|one| (one.working, one.result.to_string()));
            assert_eq!(
                found,
                expected.map(|(working, result)| (working, result.to_owned())),
                "{hypothesis}"
            );
        }
    }
}
