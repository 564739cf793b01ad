//! A change, total or difference that the text's own figures refute.

use super::firing::{Normal, Objection, Quote, Sides};
use crate::conflict::Assessment;
use crate::language::Language;

const SURENESS: f32 = 0.96;

pub(super) fn objections(assessment: &Assessment) -> Vec<Objection> {
    let alignment = &assessment.alignment;
    let affirmed = assessment
        .refuted()
        .filter(|derived| alignment.hypothesis.terms[derived.h].negation.is_none());
    affirmed
        .map(|derived| {
            Objection::contradiction(Sides::derived(alignment, derived), SURENESS, wording)
        })
        .collect()
}

/// The figures are the hypothesis's where the conflict was found backwards.
fn wording(a: Quote, b: Quote, language: Language) -> String {
    match (a.normal, b.normal) {
        (Normal::Derived(result), _) => language.pick(
            format!("{a} works out at {result}, not {b}."),
            format!("由{a}算得{result}，而非{b}。"),
        ),
        (_, Normal::Derived(_)) => wording(b, a, language),
        _ => unreachable!("one side of this rule is always worked out"),
    }
}

#[cfg(test)]
mod tests {
    use crate::finding::Rule;
    use crate::rule::assert_says;

    #[test]
    fn a_figure_that_does_not_work_out_contradicts() {
        assert_says(
            Rule::Arithmetic,
            &[
                (
                    "水费从40元涨到50元。",
                    "水费涨了15元。",
                    "40元涨到50元 ≠ 15元",
                ),
                ("水费从40元涨到50元。", "水费涨了10元。", ""),
                ("水费从40元涨到50元。", "水费没有涨15元。", ""),
            ],
        );
    }
}
