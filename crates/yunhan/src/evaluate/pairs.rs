//! Scores on labelled pairs, with what each rule did.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

use super::scores::as_map;
use super::{Scores, share};
use crate::dataset::Labelled;
use crate::{Effect, Error, Judge, Judgement, Label, Labels, Result, Rule};

const CALIBRATION_BINS: usize = 10;

/// What one rule did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RuleScore {
    /// Pairs on which it fired.
    pub firings: usize,
    /// Of those, the ones that it called a contradiction.
    pub contradictions: usize,
    /// The share of those that are one; against two-way labels, that are N.
    pub precision: Option<f64>,
    /// Verdicts that the classifier had wrong and that this rule alone puts right.
    pub mended: usize,
    /// Verdicts that the classifier had right and that this rule alone makes wrong.
    pub broke: usize,
}

/// The pairs that test one phenomenon.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PhenomenonScore {
    /// How many there are.
    pub count: usize,
    /// The share that are right.
    pub accuracy: f64,
    /// How many are contradictions.
    pub contradictions: usize,
    /// How many of those a rule catches.
    pub caught_by_rules: usize,
}

/// A pair that was judged wrongly.
#[derive(Clone, Debug, Serialize)]
pub struct Mistake {
    /// The row's id.
    pub id: Value,
    /// The text.
    pub text: String,
    /// The hypothesis.
    pub hypothesis: String,
    /// The right label.
    pub gold: Label,
    /// What was said instead.
    #[serde(flatten)]
    pub judgement: Judgement,
}

/// A model's scores on labelled pairs.
///
/// ```
/// use yunhan::{Judge, Label, Pair, dataset::Labelled, evaluate::PairScores};
/// let pairs = [Labelled::new(Pair::new("票价5元。", "票价8元。"), Label::Contradiction)];
/// assert_eq!(PairScores::new(&Judge::fast(), &pairs, None)?.scores.accuracy, 1.0);
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct PairScores {
    /// Accuracy, per-class figures and the confusion matrix. A pair that could not be judged is not among them.
    #[serde(flatten)]
    pub scores: Scores,
    /// The expected calibration error over ten bins.
    pub calibration_error: f64,
    /// By the file's own `phenomenon`.
    pub phenomena: BTreeMap<String, PhenomenonScore>,
    /// By rule.
    #[serde(serialize_with = "as_map")]
    pub rules: Vec<(Rule, RuleScore)>,
    /// For each right label, how many of its pairs some rule called a contradiction.
    pub contradicted_by_rules: BTreeMap<Label, usize>,
    /// The pairs judged wrongly.
    #[serde(skip)]
    pub mistakes: Vec<Mistake>,
    /// The id of each pair that could not be judged, and why.
    #[serde(skip)]
    pub failures: Vec<(Value, Error)>,
}

fn coarsest(labels: impl Iterator<Item = Label>) -> Result<Labels> {
    labels.map(Label::set).min().ok_or_else(|| Error::input("there are no labelled pairs to score"))
}

fn scores(set: Labels, outcomes: impl Iterator<Item = (Label, Label)>) -> Scores {
    let classes: Vec<&str> = set.all().iter().map(|label| label.code()).collect();
    Scores::new(
        &classes,
        outcomes.map(|(gold, predicted)| (gold.coarsened(set).code(), predicted.coarsened(set).code())),
    )
}

impl Scores {
    /// Scores a run's ids and labels against `pairs`, every one of which it must label once.
    pub fn of_run(run: &[(String, Label)], pairs: &[Labelled]) -> Result<Self> {
        let labels: FxHashMap<&str, Label> = run.iter().map(|(id, label)| (id.as_str(), *label)).collect();
        if labels.len() < run.len() {
            return Err(Error::input("the run labels some id twice"));
        }
        let outcome = |pair: &Labelled| {
            let id = pair.id.as_str().map_or_else(|| pair.id.to_string(), str::to_owned);
            labels
                .get(id.as_str())
                .map(|&label| (pair.label, label))
                .ok_or_else(|| Error::input(format_args!("the run has no line for pair {id}")))
        };
        let outcomes = pairs.iter().map(outcome).collect::<Result<Vec<_>>>()?;
        Ok(scores(coarsest(outcomes.iter().flat_map(|&(gold, predicted)| [gold, predicted]))?, outcomes.into_iter()))
    }
}

impl PairScores {
    /// Judges `pairs` in their own set of labels, or in `labels` or the model's if those are coarser.
    pub fn new(judge: &Judge, pairs: &[Labelled], labels: Option<Labels>) -> Result<Self> {
        let set = coarsest(pairs.iter().map(|pair| pair.label))?
            .min(judge.model().finest_labels())
            .min(labels.unwrap_or(Labels::Five));
        let results =
            judge.with_labels(set)?.judge_all(&pairs.iter().map(|pair| pair.pair.clone()).collect::<Vec<_>>());
        let (mut judged, mut failures) = (Vec::new(), Vec::new());
        for (pair, result) in pairs.iter().zip(results) {
            match result {
                Ok(judgement) => judged.push((pair, pair.label.coarsened(set), judgement)),
                Err(error) => failures.push((pair.id.clone(), error)),
            }
        }
        let (mut phenomena, mut rules) =
            (BTreeMap::<String, PhenomenonScore>::new(), BTreeMap::<Rule, (RuleScore, usize)>::new());
        let (mut contradicted_by_rules, mut bins) = (BTreeMap::new(), [0.0; CALIBRATION_BINS]);
        for (pair, gold, judgement) in &judged {
            let (is_right, probability) = (judgement.label == *gold, f64::from(judgement.probability()));
            bins[((probability * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1)] +=
                probability - f64::from(is_right);
            let effects = judgement.effects();
            let is_caught = effects.values().any(|&effect| effect == Effect::Contradicts);
            *contradicted_by_rules.entry(*gold).or_default() += usize::from(is_caught);
            if let Some(name) = &pair.phenomenon {
                let score = phenomena.entry(name.clone()).or_default();
                score.count += 1;
                score.accuracy += (f64::from(is_right) - score.accuracy) / score.count as f64;
                score.contradictions += usize::from(gold.contradicts());
                score.caught_by_rules += usize::from(gold.contradicts() && is_caught);
            }
            for (rule, effect) in effects {
                let (before, after) =
                    (judgement.label_with(&|_| false) == *gold, judgement.label_with(&|other| other == rule) == *gold);
                let (score, right) = rules.entry(rule).or_default();
                score.firings += 1;
                score.contradictions += usize::from(effect == Effect::Contradicts);
                *right += usize::from(effect == Effect::Contradicts && (gold.contradicts() || *gold == Label::No));
                score.precision = (score.contradictions > 0).then(|| share(*right, score.contradictions));
                (score.mended, score.broke) =
                    (score.mended + usize::from(after && !before), score.broke + usize::from(before && !after));
            }
        }
        let scores = scores(set, judged.iter().map(|(_, gold, judgement)| (*gold, judgement.label)));
        let mistake = |(pair, gold, judgement): (&Labelled, Label, Judgement)| {
            (judgement.label != gold).then(|| Mistake {
                id: pair.id.clone(),
                text: pair.pair.text.clone(),
                hypothesis: pair.pair.hypothesis.clone(),
                gold,
                judgement,
            })
        };
        Ok(Self {
            calibration_error: bins.iter().map(|gap| gap.abs()).sum::<f64>() / scores.count.max(1) as f64,
            scores,
            phenomena,
            rules: rules.into_iter().map(|(rule, (score, _))| (rule, score)).collect(),
            contradicted_by_rules,
            mistakes: judged.into_iter().filter_map(mistake).collect(),
            failures,
        })
    }
}
