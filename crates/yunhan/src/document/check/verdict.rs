//! From a sentence's inquiries to its verdict.

use super::citation::citations;
use super::explain::Explainer;
use super::hypothesis::CLAIMS;
use super::inquiry::{Inquiry, Scope};
use super::reading::Reading;
use super::sentence::{Reply, Sentence};
use super::signs::Sign;
use super::sources::Sources;
use super::{Checker, Claim, Verdict};
use crate::judge::rounded;
use crate::span::Extent;

/// A claim that is contradicted less surely than this is only unsupported: a false accusation costs trust.
const LEAST_CONFLICT: f32 = 0.55;
/// The same in a longer answer to a question, where most claims are true and many are reasoned. On the tuning split,
/// one contradiction in five is false below this, and one in twelve above it.
const LEAST_CONFLICT_IN_REASONING: f32 = 0.75;
/// With no question to reason about, claims restate their sources, and a doubt is more often a fault.
pub(super) const WITHOUT_QUESTION: usize = 2;
/// A citation is wrong only if its sources support the claim less than this. They have less to go on than all together.
const WRONG_CITATION: f32 = 0.25;
/// What an equation that does not hold leaves of each verdict.
const MISCALCULATED: [f32; 3] = [0.005, 0.99, 0.005];
/// What a rule's sure conflict leaves, and a plain condition that is dropped.
const REFUTED: [f32; 3] = [0.04, 0.93, 0.03];
const OVERSTATED: [f32; 3] = [0.2, 0.05, 0.75];
/// What is left of a doubt that rests only on figures which have been worked out.
const WORKED_OUT: [f32; 3] = [0.65, 0.25, 0.1];
/// A clause claims as surely as this many of its words in a row do.
const CLAIMING_WORDS: usize = 3;

/// For each clause, the probability by the reader that it claims something.
pub(super) fn claim_chances(reading: &Reading, sentence: &Sentence, reply: &Reply) -> Vec<f32> {
    let chance = |clause: Extent| {
        let words = reading
            .words
            .iter()
            .filter(|word| clause.overlaps(word.extent));
        let claiming: Vec<f32> = words.map(|word| 1.0 - word.aside).collect();
        let count = CLAIMING_WORDS.min(claiming.len()).max(1);
        let surest = claiming
            .windows(count)
            .map(|run| run.iter().sum::<f32>() / count as f32)
            .fold(0.0, f32::max);
        if sentence.gives_value(clause, &reply.asked) {
            1.0
        } else {
            surest
        }
    };
    sentence.clauses().into_iter().map(chance).collect()
}

/// How many claims the classifier takes an answer to have, which makes it the more lenient with each.
pub(super) fn claims_at_stake(reply: &Reply, inquiries: &[Inquiry]) -> usize {
    let claims = inquiries
        .iter()
        .filter(|inquiry| inquiry.scope == Scope::All && inquiry.is_claim())
        .count();
    if reply.question.folded().is_empty() {
        claims.min(WITHOUT_QUESTION)
    } else {
        claims
    }
}

impl Inquiry {
    /// The probability that its sentence claims anything.
    pub fn claim_chance(&self) -> f32 {
        self.claim_chances.iter().copied().fold(0.0, f32::max)
    }

    pub fn is_claim(&self) -> bool {
        self.claim_chance() >= CLAIMS
    }

    /// Whether a rule is sure that a figure which nothing accounts for conflicts with an otherwise equal sentence.
    fn has_refuted_figure(&self) -> bool {
        self.pairing.surely_conflicts() && self.signs.has_both(Sign::Refuted, Sign::Unfounded)
    }

    /// Its verdict, where that needs no classifier.
    pub fn foregone(&self) -> Option<[f32; 3]> {
        if self.account.miscalculated().next().is_some() {
            return Some(MISCALCULATED);
        }
        if self.has_refuted_figure() || self.opposed_lead.is_some() {
            return Some(REFUTED);
        }
        if self
            .pairing
            .missing
            .as_ref()
            .is_some_and(|missing| missing.is_plain)
        {
            return Some(OVERSTATED);
        }
        if self.selection.windows.is_empty() {
            return Some([0.0, 0.0, 1.0]);
        }
        self.pairing
            .is_final
            .then(|| std::array::from_fn(|class| self.pairing.distribution[class].1))
    }
}

/// The verdict on these probabilities of support, contradiction and neither, for one of an answer's `claims`, and how
/// sure it is.
pub(crate) fn decide(
    [supported, contradicted, _]: [f32; 3],
    min_probability: f32,
    claims: usize,
) -> (Verdict, f32) {
    let least_conflict = if claims > WITHOUT_QUESTION {
        LEAST_CONFLICT_IN_REASONING
    } else {
        LEAST_CONFLICT
    };
    if supported >= min_probability && supported > contradicted {
        (Verdict::Supported, supported)
    } else if contradicted >= least_conflict {
        (Verdict::Contradicted, contradicted)
    } else {
        (Verdict::Unsupported, 1.0 - supported)
    }
}

impl Checker<'_> {
    /// The features of `inquiry` that the model takes.
    pub(super) fn inputs(&self, inquiry: &Inquiry, reply: &Reply, sources: &Sources) -> Vec<f32> {
        let features = inquiry.features(reply, sources);
        self.columns
            .iter()
            .map(|&column| features[column])
            .collect()
    }

    /// The claim that sentence `at` makes, given its `inquiries` and the number of its answer's `claims`, and its probability of having no fault.
    pub(super) fn claim(
        &self,
        reply: &Reply,
        at: usize,
        sources: &Sources,
        inquiries: &[Inquiry],
        claims: usize,
        min_probability: f32,
    ) -> (Claim, f32) {
        let sentence = &reply.sentences[at];
        let mut claim = Claim::none(reply.document.span(sentence.extent));
        let Some(whole) = inquiries.first().filter(|whole| whole.is_claim()) else {
            claim.probability = rounded(1.0 - inquiries.first().map_or(0.0, Inquiry::claim_chance));
            claim.citations = citations(&sentence.marks, reply, sources, Verdict::NoClaim, &[]);
            return (claim, 1.0);
        };
        let explainer = |inquiry| Explainer {
            reply,
            sources,
            inquiry,
            language: self.judge.language(),
        };
        let predict = |inquiry| {
            Inquiry::foregone(inquiry).unwrap_or_else(|| {
                let found = self.model.predict(
                    &self.inputs(inquiry, reply, sources),
                    inquiry.prior(),
                    claims,
                );
                // The encoder cannot do sums, so it does not overrule one.
                if found[0] < WORKED_OUT[0] && explainer(inquiry).blames_only_workings() {
                    WORKED_OUT
                } else {
                    found
                }
            })
        };
        let together = predict(whole);
        let rivals = inquiries
            .iter()
            .filter(|inquiry| matches!(inquiry.scope, Scope::Rival(_)));
        let mut conflicting = rivals
            .map(|rival| (rival, predict(rival)))
            .filter(|(_, found)| found[1] >= LEAST_CONFLICT && together[1] < LEAST_CONFLICT);
        let (deciding, probabilities) = conflicting.next().unwrap_or((whole, together));
        let (verdict, probability) = decide(probabilities, min_probability, claims);
        (claim.verdict, claim.probability) = (verdict, rounded(probability));
        if verdict != Verdict::Supported {
            (claim.faults, claim.unmatched) = (
                explainer(deciding).faults(),
                explainer(deciding).unmatched(),
            );
        }
        claim.findings = explainer(deciding).findings(verdict, &claim.faults);
        claim.evidence = explainer(deciding).evidence(verdict, &claim.findings);
        if let (Scope::Rival(rival), Verdict::Supported) =
            (&deciding.scope, decide(together, min_probability, claims).0)
        {
            let dissent = explainer(whole)
                .evidence(Verdict::Supported, &[])
                .into_iter();
            claim
                .evidence
                .extend(dissent.filter(|evidence| evidence.source_index != *rival));
        }
        // Sources that hold all of a claim's evidence need no second hearing.
        let lacks_evidence = |cited: &[usize]| {
            let mut evidence = claim.evidence.iter();
            verdict != Verdict::Supported || evidence.any(|one| !cited.contains(&one.source_index))
        };
        let cited = inquiries
            .iter()
            .find(|inquiry| matches!(&inquiry.scope, Scope::Cited(cited) if lacks_evidence(cited)))
            .map(predict);
        let least = if verdict == Verdict::Supported {
            WRONG_CITATION.min(min_probability)
        } else {
            min_probability
        };
        let mut supporting: Vec<String> = Vec::new();
        for evidence in claim
            .evidence
            .iter()
            .filter(|evidence| evidence.verdict == Verdict::Supported)
        {
            supporting.extend(Some(evidence.source.clone()).filter(|id| !supporting.contains(id)));
        }
        claim.citations = citations(
            &sentence.marks,
            reply,
            sources,
            cited.map_or(verdict, |cited| decide(cited, least, claims).0),
            &supporting,
        );
        (claim, probabilities[0])
    }
}
