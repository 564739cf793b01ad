//! Scores for `check`, on answers that are cut into labelled claims.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Scores, share};
use crate::document::{Answer, Check, Claim, Verdict};
use crate::error::Result;
use crate::files::rows::Row;
use crate::files::rows::claims::{Expected, LabelledAnswer, LabelledClaim, places};
use crate::judge::Judge;

/// The `kind` of a supported claim that cites the wrong source.
const WRONG_CITATION: &str = "citation";

/// A model's scores on labelled answers. A claim is flagged if it is called contradicted or unsupported. A share is
/// `None` where the labels have nothing to take it of.
#[derive(Clone, Debug, Serialize)]
pub struct DocumentScores {
    /// Accuracy, per-verdict figures and the confusion matrix, without the sentences that make no claim.
    #[serde(flatten)]
    pub scores: Scores,
    /// The share of claims that are flagged exactly if they are at fault.
    pub two_way_accuracy: Option<f64>,
    /// The share of supported claims that were flagged.
    pub true_claims_flagged: Option<f64>,
    /// The share of faulty claims that were flagged.
    pub faults_caught: Option<f64>,
    /// The share of faulty claims that passed as supported.
    pub passed_as_supported: f64,
    /// The share of faulty claims that were taken for no claim.
    pub faults_taken_for_no_claim: Option<f64>,
    /// The share of supported claims that were called contradicted.
    pub false_contradictions: f64,
    /// The share of contradicted claims that were called so.
    pub contradictions_caught: f64,
    /// Of what was called contradicted, the share that is at fault.
    pub contradicted_are_faults: Option<f64>,
    /// Of the flagged faults with labelled words, the share whose marks lie at least half on those.
    pub marks_on_the_words: Option<f64>,
    /// Of the claims with marked evidence, the share whose first evidence span overlaps it. One given none is a miss.
    pub first_evidence_overlaps: f64,
    /// The share of sentences with no claim that were called so.
    pub no_claim_recall: f64,
    /// The share of sentences with no claim that were flagged.
    pub no_claim_flagged: Option<f64>,
    /// Of the claims of the kind `citation`, the share with a citation that was not called supported.
    pub wrong_citations_found: Option<f64>,
    /// The same share of the other supported claims that have citations.
    pub right_citations_flagged: Option<f64>,
    /// The scores of whole answers.
    pub answers: AnswerScores,
    /// For each `kind` that the labels name.
    pub kinds: BTreeMap<String, KindScore>,
    /// Each claim judged wrongly, with its right verdict as `gold`.
    #[serde(skip)]
    pub mistakes: Vec<Value>,
}

/// How well faithful answers are told from faulty ones.
#[derive(Clone, Debug, Serialize)]
pub struct AnswerScores {
    /// How many are faithful.
    pub faithful: usize,
    /// The share of those that were called so.
    pub cleared: Option<f64>,
    /// How many have a fault.
    pub faulty: usize,
    /// The share of those that were not called faithful.
    pub stopped: Option<f64>,
    /// The mean of `cleared` and `stopped`.
    pub mean: Option<f64>,
    /// How often a faulty answer has a higher `risk` than a faithful one: the area under the ROC curve.
    pub risk_auc: Option<f64>,
}

/// How the claims of one kind fare.
#[derive(Clone, Debug, Serialize)]
pub struct KindScore {
    /// How many are supported or claim nothing.
    pub sound: usize,
    /// The share of those that were flagged.
    pub flagged: Option<f64>,
    /// How many are at fault.
    pub faulty: usize,
    /// The share of those that were flagged.
    pub caught: Option<f64>,
}

/// A labelled claim, and the sentences that `check` found in it.
struct Outcome<'a> {
    labelled: &'a LabelledAnswer,
    gold: &'a LabelledClaim,
    /// The worst first.
    found: Vec<&'a Claim>,
}

impl<'a> Outcome<'a> {
    fn all((labelled, check): (&'a LabelledAnswer, &'a Check)) -> impl Iterator<Item = Self> {
        labelled.claims.iter().map(move |gold| {
            let mut found: Vec<&Claim> = check
                .claims
                .iter()
                .filter(|claim| gold.overlaps(&claim.span))
                .collect();
            found.sort_by_key(|claim| {
                [
                    Verdict::Contradicted,
                    Verdict::Unsupported,
                    Verdict::Supported,
                ]
                .map(|worse| claim.verdict != worse)
            });
            Self {
                labelled,
                gold,
                found,
            }
        })
    }

    fn said(&self) -> Verdict {
        self.found
            .first()
            .map_or(Verdict::NoClaim, |claim| claim.verdict)
    }

    fn right(&self) -> Verdict {
        self.gold.verdict.verdict(self.said())
    }

    fn is_flagged(&self) -> bool {
        self.said().is_fault()
    }

    fn is_faulty(&self) -> bool {
        self.gold.verdict.is_fault()
    }

    fn marks_the_words(&self) -> bool {
        let faults = self.found.iter().flat_map(|claim| &claim.faults);
        let marked = faults
            .flat_map(|span| span.start..span.end)
            .filter(|at| self.gold.place.contains(at));
        rate(marked, |&at| self.gold.has_in(&self.gold.words, at)).is_some_and(|share| share >= 0.5)
    }

    fn has_the_evidence_first(&self) -> bool {
        let Answer { sources, .. } = &self.labelled.answer;
        self.found
            .first()
            .and_then(|claim| claim.evidence.first())
            .is_some_and(|first| {
                let mut marked = places(&sources[first.source_index].text, &self.gold.evidence);
                marked.any(|place| place.start < first.span.end && first.span.start < place.end)
            })
    }

    fn citation_verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.found
            .iter()
            .flat_map(|claim| &claim.citations)
            .map(|citation| citation.verdict)
    }

    fn mistake(&self) -> Option<Value> {
        let (gold, claim) = (self.gold, self.found.first());
        (self.said() != self.right()).then(|| {
            json!({"id": self.labelled.id, "text": gold.text, "gold": gold.verdict, "kind": gold.kind, "gold_evidence": gold.evidence, "claim": claim})
        })
    }
}

/// The share of `items` for which `holds`.
fn rate<T>(items: impl Iterator<Item = T>, holds: impl Fn(&T) -> bool) -> Option<f64> {
    let (part, whole) = items.fold((0, 0), |(part, whole), item| {
        (part + usize::from(holds(&item)), whole + 1)
    });
    (whole > 0).then(|| share(part, whole))
}

impl AnswerScores {
    fn new(answers: &[LabelledAnswer], checks: &[Check]) -> Self {
        let having = |is_faulty| -> Vec<&Check> {
            let both = answers.iter().zip(checks);
            both.filter(|(answer, _)| answer.is_faulty() == is_faulty)
                .map(|(_, check)| check)
                .collect()
        };
        let (faithful, faulty) = (having(false), having(true));
        let cleared = rate(faithful.iter(), |check| check.faithful);
        let stopped = rate(faulty.iter(), |check| !check.faithful);
        let mut risks: Vec<f64> = faithful.iter().map(|check| check.risk).collect();
        risks.sort_by(f64::total_cmp);
        // A tie counts for a half.
        let twice_below = |check: &&Check| {
            risks.partition_point(|&risk| risk < check.risk)
                + risks.partition_point(|&risk| risk <= check.risk)
        };
        let mean = cleared
            .zip(stopped)
            .map(|(cleared, stopped)| cleared.midpoint(stopped));
        Self {
            faithful: faithful.len(),
            cleared,
            faulty: faulty.len(),
            stopped,
            mean,
            risk_auc: mean.map(|_| {
                share(
                    faulty.iter().map(twice_below).sum(),
                    2 * faithful.len() * faulty.len(),
                )
            }),
        }
    }
}

fn kinds(outcomes: &[Outcome]) -> BTreeMap<String, KindScore> {
    let mut by_kind = BTreeMap::<&String, Vec<&Outcome>>::new();
    for outcome in outcomes {
        outcome
            .gold
            .kind
            .iter()
            .for_each(|kind| by_kind.entry(kind).or_default().push(outcome));
    }
    let score = |(kind, outcomes): (&String, Vec<&Outcome>)| {
        let (faulty, sound): (Vec<&Outcome>, Vec<&Outcome>) = outcomes
            .into_iter()
            .partition(|outcome| outcome.is_faulty());
        let [flagged, caught] =
            [&sound, &faulty].map(|some| rate(some.iter(), |outcome| outcome.is_flagged()));
        (
            kind.clone(),
            KindScore {
                sound: sound.len(),
                flagged,
                faulty: faulty.len(),
                caught,
            },
        )
    };
    by_kind.into_iter().map(score).collect()
}

impl DocumentScores {
    /// Scores rows that have a `source` and `claims`, and perhaps a `question`. Joined in order, a row's claims are its answer.
    pub fn new(judge: &Judge, rows: &[Row], min_probability: f32) -> Result<Self> {
        fn placed<T>((row, result): (&Row, Result<T>)) -> Result<T> {
            result.map_err(|error| error.at(format_args!("row {}", row.number)))
        }
        let labelled: Vec<LabelledAnswer> = rows
            .iter()
            .map(|row| placed((row, row.labelled_answer())))
            .collect::<Result<_>>()?;
        let answers: Vec<Answer> = labelled
            .iter()
            .map(|labelled| labelled.answer.clone())
            .collect();
        let checks: Vec<Check> = rows
            .iter()
            .zip(judge.check_all(&answers, min_probability))
            .map(placed)
            .collect::<Result<_>>()?;
        let outcomes: Vec<Outcome> = labelled
            .iter()
            .zip(&checks)
            .flat_map(Outcome::all)
            .collect();
        Ok(Self::of(&outcomes, AnswerScores::new(&labelled, &checks)))
    }

    fn of(outcomes: &[Outcome], answers: AnswerScores) -> Self {
        let labelled = |verdict| {
            outcomes
                .iter()
                .filter(move |outcome| outcome.gold.verdict == verdict)
        };
        let claims = || {
            outcomes
                .iter()
                .filter(|outcome| outcome.gold.verdict != Expected::NoClaim)
        };
        let faulty = || outcomes.iter().filter(|outcome| outcome.is_faulty());
        let called = |verdict| move |outcome: &&Outcome| outcome.said() == verdict;
        let flagged = |outcome: &&Outcome| outcome.is_flagged();
        let cites_wrongly =
            |outcome: &&Outcome| outcome.gold.kind.as_deref() == Some(WRONG_CITATION);
        let cites_rightly = |outcome: &&Outcome| {
            !cites_wrongly(outcome) && outcome.citation_verdicts().next().is_some()
        };
        let is_doubted = |outcome: &&Outcome| outcome.citation_verdicts().any(Verdict::is_fault);
        let with_words = faulty()
            .filter(flagged)
            .filter(|outcome| !outcome.gold.words.is_empty());
        let with_evidence = outcomes
            .iter()
            .filter(|outcome| !outcome.gold.evidence.is_empty());
        Self {
            scores: Scores::new(
                &Verdict::ALL.map(Verdict::name),
                claims().map(|outcome| (outcome.right().name(), outcome.said().name())),
            ),
            two_way_accuracy: rate(claims(), |outcome| {
                outcome.is_flagged() == outcome.is_faulty()
            }),
            true_claims_flagged: rate(labelled(Expected::Supported), flagged),
            faults_caught: rate(faulty(), flagged),
            passed_as_supported: rate(faulty(), called(Verdict::Supported)).unwrap_or_default(),
            faults_taken_for_no_claim: rate(faulty(), called(Verdict::NoClaim)),
            false_contradictions: rate(
                labelled(Expected::Supported),
                called(Verdict::Contradicted),
            )
            .unwrap_or_default(),
            contradictions_caught: rate(
                labelled(Expected::Contradicted),
                called(Verdict::Contradicted),
            )
            .unwrap_or_default(),
            contradicted_are_faults: rate(
                outcomes.iter().filter(called(Verdict::Contradicted)),
                |outcome| outcome.is_faulty(),
            ),
            marks_on_the_words: rate(with_words, |outcome| outcome.marks_the_words()),
            first_evidence_overlaps: rate(with_evidence, |outcome| {
                outcome.has_the_evidence_first()
            })
            .unwrap_or_default(),
            no_claim_recall: rate(labelled(Expected::NoClaim), called(Verdict::NoClaim))
                .unwrap_or_default(),
            no_claim_flagged: rate(labelled(Expected::NoClaim), flagged),
            wrong_citations_found: rate(
                labelled(Expected::Supported).filter(cites_wrongly),
                is_doubted,
            ),
            right_citations_flagged: rate(
                labelled(Expected::Supported).filter(cites_rightly),
                is_doubted,
            ),
            answers,
            kinds: kinds(outcomes),
            mistakes: outcomes.iter().filter_map(Outcome::mistake).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_claims_kinds_and_marks_are_scored() {
        let row = |text: &str, verdict: &str| {
            let claims =
                json!([{"text": text, "verdict": verdict, "kind": "value", "words": "五年"}]);
            Row::new(
                serde_json::from_value(json!({"source": "本机保修期为三年。", "claims": claims}))
                    .unwrap(),
            )
        };
        let rows = [
            row("本机保修期为三年。", "supported"),
            row("本机保修期为五年。", "bad"),
            row("本机保修期为三年。", "unsupported"),
        ];
        let scores = DocumentScores::new(&Judge::fast(), &rows, 0.5).unwrap();
        assert_eq!(
            (
                scores.answers.cleared,
                scores.answers.stopped,
                scores.answers.risk_auc
            ),
            (Some(1.0), Some(0.5), Some(0.75))
        );
        assert_eq!(
            (
                scores.kinds["value"].caught,
                scores.marks_on_the_words,
                scores.no_claim_flagged
            ),
            (Some(0.5), Some(1.0), None)
        );
        assert_eq!(scores.mistakes.len(), 1);
    }
}
