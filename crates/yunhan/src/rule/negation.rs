//! The hypothesis denies what the text says. Run both ways, this covers a denial on either side.

use super::{Effect, Firing, Rule};
use crate::align::{Alignment, MATCH};
use crate::analysis::{Analysis, Class, Stance};

pub(super) fn apply(alignment: &Alignment) -> Vec<Firing> {
    (0..alignment.hypothesis.terms.len()).filter_map(|h| denial(alignment, h)).collect()
}

/// Fires if `h` is the first content word under a negation, and the text says all of it without one.
fn denial(alignment: &Alignment, h: usize) -> Option<Firing> {
    let (text, hypothesis) = (alignment.text, alignment.hypothesis);
    let (terms, clause) = (&hypothesis.terms, hypothesis.clause_of(h));
    let negator = terms[h].negation?;
    let denied = || clause.terms.clone().filter(|&other| terms[other].negation == Some(negator));
    if denied().find(|&other| terms[other].is_content()) != Some(h) {
        return None;
    }
    let t = alignment.targets[h]?;
    // 没有人不喜欢 and 没有以前好吃 deny neither 人 nor 以前, and 免收 already denies what 不收 does.
    let is_doubled = clause
        .terms
        .clone()
        .any(|other| other > h && terms[other].under_negation && terms[other].negation != Some(negator));
    let is_copular = hypothesis.folded()[negator].ends_with(['是', '非', '有', '无'])
        && !hypothesis.folded()[clause.extent].contains(['比', '么']);
    let says_both =
        (0..terms.len()).any(|other| terms[other].negation.is_none() && hypothesis.word(other) == hypothesis.word(h));
    let implies_denial = text.clause_of(t).terms.clone().any(|other| {
        alignment.used[other] < 0.9
            && text.word(other).contains(['免', '禁', '停', '拒', '缺', '否', '取', '失', '难', '少', '止', '废'])
    });
    let is_predicate = matches!(terms[h].class, Class::Verb | Class::Adjective) || hypothesis.event_of(h).is_some();
    let is_echo = text.folded().contains(&hypothesis.folded()[negator.join(terms[h].extent)]);
    let is_lone = !clause.frame().any(|other| other != h && terms[other].class != Class::Light);
    // 未经同意不得转租 is a condition, and 原来不是 is about another time.
    let shifts = [
        "必须",
        "才",
        "除非",
        "原来",
        "之前",
        "以前",
        "从前",
        "现在",
        "曾",
        "过去",
        "本来",
        "后来",
        "不再",
        "一部分",
        "未经",
    ];
    let is_shifted = shifts.iter().any(|word| text.folded().contains(word) != hypothesis.folded().contains(word));
    if is_echo || is_lone || is_shifted || is_doubled || says_both || implies_denial || !(is_predicate || is_copular) {
        return None;
    }
    let (theirs, last) = (text.clause_of(t), denied().next_back()?);
    // A negated relative clause is about the noun that follows it, whatever else is said of that.
    let relative =
        hypothesis.around(last).1.trim_start_matches(['过', '了']).starts_with('的') && last + 1 < clause.terms.end;
    let about = clause.frame().filter(|&other| if relative { (h..=last + 1).contains(&other) } else { other <= last });
    let strict = |other: usize| {
        alignment.best_among(other, theirs.frame()) >= 0.75
            || terms[other].class == Class::Light
            || (terms[other].class == Class::Adverb && other < h)
    };
    let affirmed = denied().filter(|&other| terms[other].is_content()).all(|other| {
        let mentions = (0..text.terms.len()).filter(|&t| alignment.link(other, t).strength >= MATCH);
        mentions.into_iter().all(|t| text.terms[t].negation.is_none())
    });
    let sound = about.into_iter().all(strict) && affirmed && is_alike(alignment, t, h) && !is_partial(hypothesis, h);
    sound.then(|| {
        Firing::on_phrases(
            Rule::Negation,
            Effect::Contradicts,
            alignment,
            text.terms[t].extent,
            negator.join(terms[h].extent),
        )
    })
}

/// Whether the two are both facts, or both permissions, duties or plans.
pub(super) fn is_alike(alignment: &Alignment, t: usize, h: usize) -> bool {
    let (theirs, ours) = (&alignment.text.terms[t], &alignment.hypothesis.terms[h]);
    let forbidden = ours.negation.is_some_and(|negator| {
        let word = &alignment.hypothesis.folded()[negator];
        word.contains(['得', '能', '可', '许', '准', '禁', '需', '须', '用', '必', '会', '应', '法', '权'])
    });
    match (theirs.stance, ours.stance) {
        (Stance::Asserted, Stance::Asserted) | (Stance::Planned, Stance::Planned) => true,
        (Stance::Future | Stance::Permitted | Stance::Obliged, Stance::Asserted) => forbidden,
        (a, b) => a == b && !a.is_unreal(),
    }
}

/// Whether the clause speaks of only some things, or asks.
pub(super) fn is_partial(analysis: &Analysis, term: usize) -> bool {
    let is_some = |other: usize| {
        analysis.terms[other].class == Class::Quantifier
            && !["所有", "全部", "任何", "每", "每个", "完全", "一切"].contains(&analysis.word(other))
    };
    analysis.clause_of(term).frame().any(is_some)
}
