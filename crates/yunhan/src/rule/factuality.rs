//! What the text only plans, reports, supposes or denies is stated as a fact.

use super::{Effect, Firing, Rule};
use crate::align::{Alignment, MATCH};
use crate::analysis::{Class, Stance};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    // A hypothesis that hedges at all may be hedging this.
    if hypothesis.terms.iter().any(|term| term.stance != Stance::Asserted || term.under_negation) {
        return Vec::new();
    }
    let fired = hypothesis.events().iter().filter_map(|event| {
        let h = clause_core(hypothesis, event)?;
        let (t, clause) = (alignment.targets[h]?, hypothesis.clause_of(h));
        let theirs = &text.terms[t];
        let only_there = (0..text.terms.len())
            .all(|other| alignment.link(h, other).strength < MATCH || text.terms[other].stance.is_unreal());
        let repeats_cue = hypothesis.folded().contains(&text.folded()[theirs.cue]);
        let between = text.folded().get(theirs.cue.end..theirs.extent.start).unwrap_or_default();
        // In 原定3月发射的探测器有缺陷 the plan ends at 的.
        let is_past_cue = theirs.stance == Stance::Planned && between.contains('的');
        let describes = is_past_cue
            || theirs.under_negation
            || text.around(t).1.starts_with('的')
            || hypothesis.around(h).1.starts_with('的');
        let all_said = (0..hypothesis.terms.len())
            .all(|other| alignment.coverage[other] >= MATCH || hypothesis.terms[other].class == Class::Light);
        // Doubt about 他的钱 still takes it that 他有钱.
        let is_presupposed = !hypothesis.terms[h].extent.overlaps(event.predicate)
            && !text.folded()[text.clause_of(t).extent].contains(&hypothesis.folded()[event.predicate]);
        if !theirs.stance.is_unreal()
            || is_presupposed
            || !only_there
            || repeats_cue
            || describes
            || !all_said
            || !alignment.says_all(clause.terms.clone(), text.clause_of(t))
        {
            return None;
        }
        let is_false = matches!(theirs.stance, Stance::False | Stance::Counterfactual);
        let effect = if is_false { Effect::Contradicts } else { Effect::Blocks };
        let mut firing = Firing::on_phrases(
            Rule::Factuality,
            effect,
            alignment,
            theirs.cue.join(theirs.extent),
            event.predicate.join(hypothesis.terms[h].extent),
        );
        firing.text.1 = format!("{}: {}", theirs.stance.name(), text.word(t));
        Some(firing)
    });
    fired.take(1).collect()
}

/// The word that an event turns on: its predicate, or for 是 and 有, the last word of its clause.
fn clause_core(analysis: &crate::Analysis, event: &crate::event::Event) -> Option<usize> {
    let predicate = analysis.terms_in(event.predicate).next()?;
    if analysis.terms[predicate].is_content() {
        Some(predicate)
    } else {
        analysis.clause_of(predicate).terms.clone().next_back()
    }
}
