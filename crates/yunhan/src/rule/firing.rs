//! What a rule objects to, in folded text, and how that becomes a finding.

use std::fmt;

use crate::align::{Alignment, ValuePair};
use crate::analysis::Analysis;
use crate::conflict::{Compared, Derived};
use crate::finding::{Direction, Effect, Finding, Rule};
use crate::language::{Language, Phrase};
use crate::span::Extent;
use crate::value::Amount;

/// The odds that a contradiction must reach: three in four are then real.
const LEAST_ODDS: f32 = 3.0;
/// The classifier is never taken to be surer than this, either way, so a very sure rule can overrule it.
const CLASSIFIER_RANGE: (f32, f32) = (0.03, 0.97);

/// What some words come to.
#[derive(Clone, Debug)]
pub(crate) enum Normal {
    /// A value's normal form, or other words as they are folded.
    Stated(String),
    /// What the figures among the words work out at.
    Derived(Box<Amount>),
}

impl fmt::Display for Normal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stated(normal) => f.write_str(normal),
            Self::Derived(result) => write!(f, "={result}"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub extent: Extent,
    pub normal: Normal,
}

impl Side {
    pub fn term(analysis: &Analysis, term: usize) -> Self {
        let normal = analysis
            .value(term)
            .map_or_else(|| analysis.word(term).to_owned(), ToString::to_string);
        Self {
            extent: analysis.terms[term].extent,
            normal: Normal::Stated(normal),
        }
    }

    fn phrase(analysis: &Analysis, extent: Extent) -> Self {
        Self {
            extent,
            normal: Normal::Stated(analysis.folded()[extent].to_owned()),
        }
    }
}

/// The words that a rule points at.
#[derive(Clone, Debug)]
pub(crate) struct Sides {
    pub text: Side,
    pub hypothesis: Side,
}

impl Sides {
    pub fn terms(alignment: &Alignment, t: usize, h: usize) -> Self {
        Self {
            text: Side::term(alignment.text, t),
            hypothesis: Side::term(alignment.hypothesis, h),
        }
    }

    pub(super) fn phrases(alignment: &Alignment, text: Extent, hypothesis: Extent) -> Self {
        Self {
            text: Side::phrase(alignment.text, text),
            hypothesis: Side::phrase(alignment.hypothesis, hypothesis),
        }
    }

    /// The stretch of the text that a figure is worked out from, and the figure.
    pub fn derived(alignment: &Alignment, derived: &Derived) -> Self {
        let terms = &alignment.text.terms;
        let extent = terms[derived.first].extent.join(terms[derived.last].extent);
        Self {
            text: Side {
                extent,
                normal: Normal::Derived(derived.result.clone().into()),
            },
            hypothesis: Side::term(alignment.hypothesis, derived.h),
        }
    }
}

/// One side's words as the user wrote them. It prints in quotation marks.
pub(super) struct Quote<'a> {
    words: &'a str,
    pub normal: &'a Normal,
}

impl fmt::Display for Quote<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "“{}”", self.words)
    }
}

/// Puts an objection into a sentence, given the text's words and the hypothesis's.
pub(super) type Wording = fn(Quote, Quote, Language) -> String;

pub(super) fn does_not_follow(a: Quote, b: Quote, language: Language) -> String {
    language.pick(
        format!("{b} does not follow from {a}."),
        format!("由{a}推不出{b}。"),
    )
}

#[derive(Clone, Debug)]
pub(crate) struct Objection {
    pub effect: Effect,
    pub sides: Sides,
    /// For a contradiction, how often such a one is real.
    pub sureness: f32,
    wording: Wording,
}

impl Objection {
    pub(super) fn contradiction(sides: Sides, sureness: f32, wording: Wording) -> Self {
        Self {
            effect: Effect::Contradicts,
            sides,
            sureness,
            wording,
        }
    }

    pub(super) fn block(sides: Sides, wording: Wording) -> Self {
        Self {
            effect: Effect::Blocks,
            sides,
            sureness: 1.0,
            wording,
        }
    }

    /// The two values contradict each other, as surely as they are of the same thing.
    pub(super) fn conflict(alignment: &Alignment, value: &Compared, wording: Wording) -> Self {
        Self::contradiction(
            Sides::terms(alignment, value.pair.t, value.pair.h),
            value.sureness,
            wording,
        )
    }

    /// The hypothesis's value does not follow from the text's.
    pub(super) fn overreach(alignment: &Alignment, value: &Compared) -> Self {
        Self::block(
            Sides::terms(alignment, value.pair.t, value.pair.h),
            does_not_follow,
        )
    }
}

/// An objection and the rule that made it.
#[derive(Clone, Debug)]
pub(crate) struct Firing {
    pub rule: Rule,
    pub objection: Objection,
}

impl Firing {
    /// Whether a contradiction stands, given the classifier's own probability of one. Each is evidence, and their odds
    /// multiply: a sure rule overrules the classifier, and a doubtful one speaks only if the classifier agrees.
    pub fn stands(&self, classified: f32) -> bool {
        let odds = |probability: f32| probability / (1.0 - probability);
        let (least, most) = CLASSIFIER_RANGE;
        odds(self.objection.sureness) * odds(classified.clamp(least, most)) >= LEAST_ODDS
    }

    /// Whether `opposite`, the alignment the other way, finds the text's value agreeing with another of the hypothesis's.
    pub fn is_explained_by(&self, opposite: &Alignment) -> bool {
        let Sides { text, hypothesis } = &self.objection.sides;
        let explains = |pair: &ValuePair| {
            pair.comparison.is_compatible()
                && opposite.hypothesis.terms[pair.h].extent == text.extent
                && opposite.text.terms[pair.t].extent != hypothesis.extent
        };
        !self.rule.is_from_paper() && opposite.values.iter().any(explains)
    }

    /// Whether the two point at any of the same words.
    pub fn overlaps(&self, other: &Self) -> bool {
        let (a, b) = (&self.objection.sides, &other.objection.sides);
        a.text.extent.overlaps(b.text.extent) || a.hypothesis.extent.overlaps(b.hypothesis.extent)
    }

    /// The same firing, for the pair with its texts swapped.
    pub fn swapped(mut self) -> Self {
        let Sides { text, hypothesis } = &mut self.objection.sides;
        std::mem::swap(text, hypothesis);
        self
    }

    /// The finding for a firing on `alignment`, which runs in `direction`.
    pub fn finding(
        &self,
        alignment: &Alignment,
        direction: Direction,
        language: Language,
    ) -> Finding {
        let Objection {
            effect,
            sides,
            wording,
            ..
        } = &self.objection;
        let text = alignment.text.text().span(sides.text.extent);
        let hypothesis = alignment.hypothesis.text().span(sides.hypothesis.extent);
        let phrase = Phrase::written_by(|language| {
            let theirs = Quote {
                words: &text.text,
                normal: &sides.text.normal,
            };
            let ours = Quote {
                words: &hypothesis.text,
                normal: &sides.hypothesis.normal,
            };
            wording(theirs, ours, language)
        });
        let finding = Finding {
            rule: self.rule,
            effect: *effect,
            direction: Direction::Forward,
            message: phrase.get(language).to_owned(),
            phrase,
            text,
            hypothesis,
            text_normal: sides.text.normal.to_string(),
            hypothesis_normal: sides.hypothesis.normal.to_string(),
            source: None,
        };
        if direction == Direction::Backward {
            finding.backward()
        } else {
            finding
        }
    }
}
