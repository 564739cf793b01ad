//! What the text's value, where it stands, means for the hypothesis's.

use super::coexist::may_both_hold;
use super::plain::plain_sureness;
use super::sureness::sureness;
use crate::align::{Alignment, ValuePair};
use crate::analysis::{Analysis, Stance};
use crate::lexicon::{HasAny, words};
use crate::value::{Bound, Comparison};

/// Less sure than this, two values are taken to be of different things. On the corpus, 0.55 names
/// a tenth fewer conflicts, and 0.3 lowers the precision of `fast` on CFEVER.
const LEAST_SURENESS: f32 = 0.4;

pub(crate) struct Compared<'a> {
    pub pair: ValuePair<'a>,
    /// Both stand under a negation or in a condition, where the wider value entails the narrower.
    pub is_downward: bool,
    /// The text's value, where it stands, entails the hypothesis's.
    pub entails: bool,
    /// Both sides state their value as it is: not under a negation, in a condition or as one
    /// choice of several.
    pub is_outright: bool,
    /// Unless it entails, the probability that the two values are of the same thing.
    pub sureness: f32,
    /// They cannot both hold.
    pub conflicts: bool,
    /// The hypothesis's value says more than the text's.
    pub overreaches: bool,
}

impl<'a> Compared<'a> {
    pub(super) fn new(alignment: &Alignment, pair: &ValuePair<'a>) -> Self {
        let (theirs, ours) = (
            &alignment.text.terms[pair.t],
            &alignment.hypothesis.terms[pair.h],
        );
        let is_downward =
            is_downward(alignment.text, pair.t) && is_downward(alignment.hypothesis, pair.h);
        let entails = if is_downward {
            pair.comparison.mirror()
        } else {
            pair.comparison
        }
        .entails();
        let is_as_real =
            theirs.stance == ours.stance || !(theirs.stance.is_unreal() || ours.stance.is_unreal());
        let is_withheld =
            [Stance::Alternative, Stance::False, Stance::Denied].contains(&theirs.stance);
        let is_affirmed = theirs.negation.is_none() && ours.negation.is_none();
        let mut compared = Self {
            pair: *pair,
            is_downward,
            entails,
            is_outright: is_as_real && is_affirmed && !is_withheld && !is_downward,
            sureness: if entails {
                0.0
            } else {
                sureness(alignment, pair).max(plain_sureness(alignment, pair))
            },
            conflicts: false,
            overreaches: pair.same_slot
                && theirs.negation.is_some() == ours.negation.is_some()
                && pair.comparison.is_compatible()
                && !entails
                && pair.elsewhere.is_none(),
        };
        compared.conflicts = pair.comparison == Comparison::Incompatible
            && compared.is_direct()
            && !may_both_hold(alignment, pair);
        compared
    }

    /// Whether both sides state their value outright, and likely of the same thing.
    pub fn is_direct(&self) -> bool {
        self.sureness >= LEAST_SURENESS && self.is_outright
    }

    /// Whether the text's value bounds what its sentence holds for.
    pub fn is_threshold(&self, text: &Analysis) -> bool {
        let t = self.pair.t;
        is_downward(text, t) || (text.after(t).starts_with('的') && is_bounded(text, t))
    }
}

fn is_bounded(analysis: &Analysis, term: usize) -> bool {
    analysis.amount(term).is_some_and(|amount| {
        amount.bound().is_lower().is_some() || matches!(amount.bound(), Bound::UpTo(_))
    })
}

/// Whether a wider value in the place of `term` would say more.
fn is_downward(analysis: &Analysis, term: usize) -> bool {
    let this = &analysis.terms[term];
    let is_condition = this.stance == Stance::Conditional
        && analysis.clause_of(term).extent.contains(this.cue)
        && (analysis.amount(term).is_none() || is_bounded(analysis, term));
    let is_threshold = is_bounded(analysis, term) && has_consequence(analysis, term);
    this.negation.is_some() != (is_threshold || is_condition)
}

/// 满100元可退 and 60岁以上的，免票 say what holds for everything in the range.
fn has_consequence(analysis: &Analysis, term: usize) -> bool {
    let after = analysis.after(term);
    let is_case = after.ends_with(',')
        && after
            .trim_end_matches(',')
            .ends_with_any(words!("ends a case"));
    // Whatever is said after 满 and its figure is what reaching it brings.
    let is_reached = analysis.word(term).starts_with('满')
        && analysis.clause_of(term).terms.contains(&(term + 1))
        && !after.starts_with('了');
    (is_case || is_reached || after.has_any(words!("consequence")))
        && !analysis
            .before(term)
            .ends_with_any(words!("modal before a figure"))
}

#[cfg(test)]
mod tests {
    use crate::analysis::Analysis;
    use crate::conflict::Assessment;

    #[test]
    fn values_entail_conflict_or_overreach_by_where_they_stand() {
        for (text, hypothesis, expected) in [
            ("堤坝全长1200米。", "堤坝全长1.2公里。", "entails"),
            ("堤坝全长1200米。", "堤坝全长超过1公里。", "entails"),
            ("堤坝全长1200米。", "堤坝全长2100米。", "conflicts"),
            ("堤坝全长一千多米。", "堤坝全长1200米。", "overreaches"),
            ("堤坝全长1200米。", "河道宽80米。", "open"),
            ("堤坝不是1200米。", "堤坝是2100米。", "open"),
            ("堤坝计划修1200米。", "堤坝修了2100米。", "open"),
            ("消费满300元可抽奖。", "消费满500元可抽奖。", "entails"),
            ("消费满300元送雨伞。", "消费满200元送雨伞。", "overreaches"),
            ("消费满300元可抽奖。", "消费满200元可抽奖。", "overreaches"),
        ] {
            let sides = [text, hypothesis].map(Analysis::given);
            let value = &Assessment::new(&sides[0], &sides[1]).values[0];
            let found = match (value.entails, value.conflicts, value.overreaches) {
                (true, false, false) => "entails",
                (false, true, false) => "conflicts",
                (false, false, true) => "overreaches",
                (false, false, false) => "open",
                _ => "several at once",
            };
            assert_eq!(found, expected, "{text}{hypothesis}");
        }
    }
}
