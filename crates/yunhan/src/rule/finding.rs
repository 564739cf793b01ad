//! What a rule found, for the pipeline and for people.

use serde::Serialize;

use super::Rule;
use crate::Language;
use crate::align::Alignment;
use crate::text::{Extent, Span};

/// What a finding does to the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// It makes the verdict a contradiction.
    Contradicts,
    /// It rules out entailment in its direction.
    Blocks,
}

/// Which entailment a finding bears on. A contradiction bears on both, and is given as forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// From the text to the hypothesis.
    Forward,
    /// From the hypothesis to the text.
    Backward,
}

/// A rule's reason for changing or confirming a verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// The rule that fired.
    pub rule: Rule,
    /// What it does to the verdict.
    pub effect: Effect,
    /// Which entailment it bears on.
    pub direction: Direction,
    /// The words in the text.
    pub text: Span,
    /// The words in the hypothesis.
    pub hypothesis: Span,
    /// The normal form of the text's words.
    pub text_normal: String,
    /// The normal form of the hypothesis's words.
    pub hypothesis_normal: String,
    /// A sentence for people.
    pub message: String,
    /// In a check, the id of the source that `text` points into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

/// A value of the hypothesis that follows from the text although it is spelled otherwise.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Agreement {
    /// The value in the text, or the stretch that it is worked out from.
    pub text: Span,
    /// The value in the hypothesis.
    pub hypothesis: Span,
    /// The normal form of the text's value.
    pub text_normal: String,
    /// The normal form of the hypothesis's value.
    pub hypothesis_normal: String,
}

/// A finding in folded text.
#[derive(Clone, Debug)]
pub(crate) struct Firing {
    pub rule: Rule,
    pub effect: Effect,
    /// For a contradiction, how often such a one is real.
    pub sureness: f32,
    pub text: (Extent, String),
    pub hypothesis: (Extent, String),
}

impl Firing {
    /// A firing on term `t` of the text and term `h` of the hypothesis.
    pub(super) fn on_terms(rule: Rule, effect: Effect, alignment: &Alignment, t: usize, h: usize) -> Self {
        let side = |analysis: &crate::Analysis, term: usize| {
            let normal = analysis.value(term).map_or_else(|| analysis.word(term).to_owned(), ToString::to_string);
            (analysis.terms[term].extent, normal)
        };
        Self {
            rule,
            effect,
            sureness: rule.usual_sureness(),
            text: side(alignment.text, t),
            hypothesis: side(alignment.hypothesis, h),
        }
    }

    /// A firing on two phrases, whose normal forms are their folded spellings.
    pub(super) fn on_phrases(
        rule: Rule,
        effect: Effect,
        alignment: &Alignment,
        text: Extent,
        hypothesis: Extent,
    ) -> Self {
        let side = |analysis: &crate::Analysis, extent: Extent| (extent, analysis.folded()[extent].to_owned());
        Self {
            rule,
            effect,
            sureness: rule.usual_sureness(),
            text: side(alignment.text, text),
            hypothesis: side(alignment.hypothesis, hypothesis),
        }
    }

    /// Whether a contradiction stands, given the classifier's own probability of one. Each is evidence, and their odds
    /// multiply: a sure rule overrules the classifier, and a doubtful one speaks only if the classifier agrees.
    pub fn stands(&self, classified: f32) -> bool {
        const LEAST_ODDS: f32 = 3.0;
        let odds = |probability: f32| probability / (1.0 - probability);
        odds(self.sureness) * odds(classified.clamp(0.03, 0.97)) >= LEAST_ODDS
    }

    /// Whether `opposite`, the alignment the other way, finds the text's value agreeing with another of the hypothesis's.
    pub fn is_explained_by(&self, opposite: &Alignment) -> bool {
        let mut agreeing = opposite.values.iter().filter(|pair| pair.comparison.is_compatible());
        !self.rule.is_from_paper()
            && agreeing.any(|pair| {
                opposite.hypothesis.terms[pair.h].extent == self.text.0
                    && opposite.text.terms[pair.t].extent != self.hypothesis.0
            })
    }

    /// The same firing, for the pair with its texts swapped.
    pub fn swapped(self) -> Self {
        Self { text: self.hypothesis, hypothesis: self.text, ..self }
    }

    /// The finding for a firing on `alignment`, which runs in `direction`.
    pub fn finding(&self, alignment: &Alignment, direction: Direction, language: Language) -> Finding {
        let mut sides = [(alignment.text, &self.text), (alignment.hypothesis, &self.hypothesis)]
            .map(|(analysis, (extent, normal))| (analysis.text().span(*extent), normal.clone()));
        let message = self.message(&sides[0].0.text, &sides[1].0.text, language);
        if direction == Direction::Backward {
            sides.reverse();
        }
        let [(text, text_normal), (hypothesis, hypothesis_normal)] = sides;
        Finding {
            rule: self.rule,
            effect: self.effect,
            direction,
            text,
            hypothesis,
            text_normal,
            hypothesis_normal,
            message,
            source: None,
        }
    }

    fn message(&self, a: &str, b: &str, language: Language) -> String {
        let (english, chinese) = match (self.rule, self.effect) {
            (Rule::Factuality, Effect::Blocks) => {
                (format!("“{a}” does not state “{b}” as a fact."), format!("“{a}”并未把“{b}”当作事实。"))
            }
            (Rule::Factuality, _) => {
                (format!("“{a}” means that “{b}” is not so."), format!("“{a}”表明“{b}”并非事实。"))
            }
            (Rule::Binding, Effect::Blocks) => (
                format!("“{b}” is said of something else; here it is “{a}”."),
                format!("“{b}”说的是别的事物，此处为“{a}”。"),
            ),
            (_, Effect::Blocks) => (format!("“{b}” does not follow from “{a}”."), format!("由“{a}”推不出“{b}”。")),
            (Rule::Number | Rule::PaperNumber, _) => {
                (format!("The amounts differ: “{a}” against “{b}”."), format!("数量不同：“{a}”与“{b}”。"))
            }
            (Rule::Unit, _) => (format!("The units differ: “{a}” against “{b}”."), format!("单位不同：“{a}”与“{b}”。")),
            (Rule::Range, _) => {
                (format!("“{a}” and “{b}” exclude each other."), format!("“{a}”与“{b}”的范围互不相容。"))
            }
            (Rule::Time | Rule::PaperTime, _) => {
                (format!("The times differ: “{a}” against “{b}”."), format!("时间不同：“{a}”与“{b}”。"))
            }
            (Rule::Place | Rule::PaperPlace, _) => {
                (format!("The places differ: “{a}” against “{b}”."), format!("地点不同：“{a}”与“{b}”。"))
            }
            (Rule::Binding, _) => (
                format!("“{a}” and “{b}” belong to different subjects or events."),
                format!("“{a}”与“{b}”分属不同的主体或事件。"),
            ),
            (Rule::Arithmetic, _) => {
                let (given, claimed, result) = if self.text.1.starts_with('=') {
                    (a, b, &self.text.1[1..])
                } else {
                    (b, a, &self.hypothesis.1[1..])
                };
                (
                    format!("“{given}” works out at {result}, not “{claimed}”."),
                    format!("由“{given}”算得{result}，而非“{claimed}”。"),
                )
            }
            (Rule::Role, _) => {
                (format!("The parties differ: “{a}” against “{b}”."), format!("角色不一致：“{a}”与“{b}”。"))
            }
            (Rule::Negation, _) => (
                format!("One denies what the other says: “{a}” against “{b}”."),
                format!("一方肯定，一方否定：“{a}”与“{b}”。"),
            ),
            (Rule::Antonym, _) => (format!("“{a}” is the opposite of “{b}”."), format!("“{a}”与“{b}”意思相反。")),
        };
        language.pick(english, chinese)
    }
}

pub(crate) fn agreements(alignment: &Alignment) -> Vec<Agreement> {
    let agreement = |text: Extent, normal: String, h: usize| Agreement {
        text: alignment.text.text().span(text),
        hypothesis: alignment.hypothesis.text().span(alignment.hypothesis.terms[h].extent),
        text_normal: normal,
        hypothesis_normal: alignment.hypothesis.value(h).map(ToString::to_string).unwrap_or_default(),
    };
    let terms = &alignment.text.terms;
    let respelled = alignment.values.iter().filter(|pair| {
        pair.entails() && pair.fit >= 0.4 && alignment.text.word(pair.t) != alignment.hypothesis.word(pair.h)
    });
    let stated = respelled
        .filter_map(|pair| Some(agreement(terms[pair.t].extent, alignment.text.value(pair.t)?.to_string(), pair.h)));
    let derived = alignment.derived.iter().filter(|derived| derived.confirms);
    stated
        .chain(derived.map(|one| {
            agreement(terms[one.from.0].extent.join(terms[one.from.1].extent), format!("={}", one.result), one.h)
        }))
        .collect()
}
