//! Scores for `check`, on sources whose answers are cut into labelled claims.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Scores, share};
use crate::document::{Answer, Claim, Verdict};
use crate::error::{Error, Result};
use crate::files::rows::Row;
use crate::judge::Judge;

#[derive(Deserialize)]
struct GoldClaim {
    text: String,
    verdict: Verdict,
    #[serde(default)]
    evidence: Vec<String>,
}

/// A model's scores on labelled documents. Sentences that make no claim are left out of all but the last.
#[derive(Clone, Debug, Serialize)]
pub struct DocumentScores {
    /// Accuracy, per-verdict figures and the confusion matrix.
    #[serde(flatten)]
    pub scores: Scores,
    /// The share of contradicted and unsupported claims that passed as supported.
    pub passed_as_supported: f64,
    /// The share of supported claims that were called contradicted.
    pub false_contradictions: f64,
    /// The share of contradicted claims that were called so.
    pub contradictions_caught: f64,
    /// Of the claims with marked evidence, the share whose first evidence span overlaps it. One given none is a miss.
    pub first_evidence_overlaps: f64,
    /// The share of sentences with no claim that were called so.
    pub no_claim_recall: f64,
    /// Each claim judged wrongly, with its right verdict as `gold`.
    #[serde(skip)]
    pub mistakes: Vec<Value>,
}

impl DocumentScores {
    /// Scores rows that have a `source` and `claims`. Joined in order, a row's claims are its answer.
    pub fn new(judge: &Judge, rows: &[Row], min_probability: f32) -> Result<Self> {
        let read = |row: &Row| {
            let claims: Vec<GoldClaim> =
                serde_json::from_value(row.fields.get("claims").cloned().unwrap_or_default())
                    .map_err(|error| Error::unreadable(error).at("claims"))?;
            Ok((
                Answer {
                    text: claims.iter().map(|claim| claim.text.as_str()).collect(),
                    sources: row.sources()?,
                    question: None,
                },
                claims,
            ))
        };
        let at_row = |row: &Row, error: Error| error.at(format_args!("row {}", row.number));
        let (answers, gold): (Vec<Answer>, Vec<Vec<GoldClaim>>) = rows
            .iter()
            .map(|row| read(row).map_err(|error| at_row(row, error)))
            .collect::<Result<_>>()?;
        let (mut outcomes, mut mistakes, mut marked, mut overlapping) =
            (Vec::new(), Vec::new(), 0, 0);
        for (((row, answer), gold), check) in rows
            .iter()
            .zip(&answers)
            .zip(&gold)
            .zip(judge.check_all(&answers, min_probability))
        {
            let (check, mut start) = (check.map_err(|error| at_row(row, error))?, 0);
            for wanted in gold {
                let end = start + wanted.text.chars().count();
                // A labelled claim of several sentences has the verdict of the worst.
                let severity = |claim: &&Claim| {
                    [
                        Verdict::Contradicted,
                        Verdict::Unsupported,
                        Verdict::Supported,
                    ]
                    .iter()
                    .position(|&verdict| verdict == claim.verdict)
                    .unwrap_or(3)
                };
                let found = check
                    .claims
                    .iter()
                    .filter(|claim| claim.span.start < end && start < claim.span.end)
                    .min_by_key(severity);
                let verdict = found.map_or(Verdict::NoClaim, |claim| claim.verdict);
                outcomes.push((wanted.verdict, verdict));
                marked += usize::from(!wanted.evidence.is_empty());
                overlapping +=
                    usize::from(found.is_some_and(|claim| overlaps(claim, wanted, answer)));
                mistakes.extend((verdict != wanted.verdict).then(|| json!({"id": row.id(), "text": wanted.text, "gold": wanted.verdict, "gold_evidence": wanted.evidence, "claim": found})));
                start = end;
            }
        }
        let rate = |golds: &[Verdict], said: Verdict| {
            let among = outcomes.iter().filter(|outcome| golds.contains(&outcome.0));
            share(
                among.clone().filter(|outcome| outcome.1 == said).count(),
                among.count(),
            )
        };
        let claims = outcomes
            .iter()
            .filter(|outcome| outcome.0 != Verdict::NoClaim)
            .map(|(gold, said)| (gold.name(), said.name()));
        Ok(Self {
            scores: Scores::new(&Verdict::ALL.map(Verdict::name), claims),
            passed_as_supported: rate(
                &[Verdict::Contradicted, Verdict::Unsupported],
                Verdict::Supported,
            ),
            false_contradictions: rate(&[Verdict::Supported], Verdict::Contradicted),
            contradictions_caught: rate(&[Verdict::Contradicted], Verdict::Contradicted),
            first_evidence_overlaps: share(overlapping, marked),
            no_claim_recall: rate(&[Verdict::NoClaim], Verdict::NoClaim),
            mistakes,
        })
    }
}

fn overlaps(claim: &Claim, wanted: &GoldClaim, answer: &Answer) -> bool {
    claim.evidence.first().is_some_and(|first| {
        let source = &answer.sources[first.source_index].text;
        wanted
            .evidence
            .iter()
            .flat_map(|marked| source.match_indices(marked.as_str()))
            .any(|(byte, marked)| {
                let start = source[..byte].chars().count();
                start < first.span.end && first.span.start < start + marked.chars().count()
            })
    })
}
