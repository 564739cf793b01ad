//! Splits a sentence into its events, so that each can be judged alone.

use crate::analysis::{Analysis, Stance};
use crate::structure::Excerpt;

/// Words that tie a clause to another, so that it cannot be judged without it.
const TYING: [&str; 18] = [
    "如", "若", "只要", "只有", "除", "虽", "因", "由于", "则", "就", "才", "即可", "以便", "否则",
    "分别", "的,", "时,", "后,",
];

/// Each clause that has an event, with the subject and time that it takes from before; empty if there is only one.
pub(super) fn atoms(sentence: &Excerpt) -> Vec<Excerpt> {
    let Ok(analysis) = Analysis::new(&sentence.text) else {
        return Vec::new();
    };
    if TYING.iter().any(|word| analysis.folded().contains(word))
        || analysis
            .terms
            .iter()
            .any(|term| term.stance >= Stance::Planned)
    {
        return Vec::new();
    }
    let quoted = |extent| {
        Some(analysis.text().span(extent)).map_or_else(Excerpt::default, |span| {
            sentence.slice(span.start, span.end)
        })
    };
    let mut atoms: Vec<Excerpt> = Vec::new();
    for clause in &analysis.clauses {
        let has_event = analysis
            .events()
            .iter()
            .any(|event| clause.extent.contains(event.predicate));
        match atoms.last_mut() {
            Some(last) if !has_event => last.append(&quoted(clause.extent)),
            None if !has_event => {}
            _ => {
                let mut atom = Excerpt::default();
                match atoms.is_empty() {
                    true => atom = sentence.slice(0, analysis.text().span(clause.extent).start),
                    false => clause
                        .inherited
                        .iter()
                        .for_each(|&term| atom.append(&quoted(analysis.terms[term].extent))),
                }
                atom.append(&quoted(clause.extent));
                atoms.push(atom);
            }
        }
    }
    if atoms.len() > 1 { atoms } else { Vec::new() }
}
