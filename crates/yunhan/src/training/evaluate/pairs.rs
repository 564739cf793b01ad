//! Scores on labelled pairs, with what each rule did.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

use super::scores::as_map;
use super::{Scores, share};
use crate::error::{Error, Result};
use crate::files::rows::Labelled;
use crate::finding::{Effect, Rule};
use crate::judge::{Judge, Judgement, decide};
use crate::label::{Label, Labels};
use crate::pair::Pair;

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
    labels
        .map(Label::set)
        .min()
        .ok_or_else(|| Error::input("there are no labelled pairs to score"))
}

fn scores(set: Labels, outcomes: impl Iterator<Item = (Label, Label)>) -> Scores {
    let classes: Vec<&str> = set.all().iter().map(|label| label.code()).collect();
    Scores::new(
        &classes,
        outcomes
            .map(|(gold, predicted)| (gold.coarsened(set).code(), predicted.coarsened(set).code())),
    )
}

impl Scores {
    /// Scores a run's ids and labels against `pairs`, every one of which it must label once.
    pub fn of_run(run: &[(String, Label)], pairs: &[Labelled]) -> Result<Self> {
        let labels: FxHashMap<&str, Label> = run
            .iter()
            .map(|(id, label)| (id.as_str(), *label))
            .collect();
        if labels.len() < run.len() {
            return Err(Error::input("the run labels some id twice"));
        }
        let outcome = |pair: &Labelled| {
            let id = pair
                .id
                .as_str()
                .map_or_else(|| pair.id.to_string(), str::to_owned);
            labels
                .get(id.as_str())
                .map(|&label| (pair.label, label))
                .ok_or_else(|| Error::input(format_args!("the run has no line for pair {id}")))
        };
        let outcomes = pairs.iter().map(outcome).collect::<Result<Vec<_>>>()?;
        Ok(scores(
            coarsest(
                outcomes
                    .iter()
                    .flat_map(|&(gold, predicted)| [gold, predicted]),
            )?,
            outcomes.into_iter(),
        ))
    }
}

impl PairScores {
    /// Judges `pairs` in their own set of labels, or in `labels` or the model's if those are coarser.
    pub fn new(judge: &Judge, pairs: &[Labelled], labels: Option<Labels>) -> Result<Self> {
        let set = coarsest(pairs.iter().map(|pair| pair.label))?
            .min(judge.model().finest_labels())
            .min(labels.unwrap_or(Labels::Five));
        let results = judge.with_labels(set)?.judge_all(
            &pairs
                .iter()
                .map(|pair| pair.pair.clone())
                .collect::<Vec<_>>(),
        );
        let (mut judged, mut failures) = (Vec::new(), Vec::new());
        for (pair, result) in pairs.iter().zip(results) {
            match result {
                Ok(judgement) => judged.push(Judged {
                    pair,
                    gold: pair.label.coarsened(set),
                    judgement,
                }),
                Err(error) => failures.push((pair.id.clone(), error)),
            }
        }
        let mut contradicted_by_rules = BTreeMap::new();
        for one in &judged {
            *contradicted_by_rules.entry(one.gold).or_default() +=
                usize::from(one.is_contradicted_by_rule());
        }
        Ok(Self {
            scores: scores(
                set,
                judged.iter().map(|one| (one.gold, one.judgement.label)),
            ),
            calibration_error: calibration_error(&judged),
            phenomena: by_phenomenon(&judged),
            rules: by_rule(&judged),
            contradicted_by_rules,
            mistakes: judged
                .into_iter()
                .filter(|one| !one.is_right())
                .map(Judged::into_mistake)
                .collect(),
            failures,
        })
    }
}

struct Judged<'a> {
    pair: &'a Labelled,
    /// The pair's label, in the set that is scored.
    gold: Label,
    judgement: Judgement,
}

impl Judged<'_> {
    fn is_right(&self) -> bool {
        self.judgement.label == self.gold
    }

    /// Whether it would have been right with only the `heeded` rules.
    fn is_right_with(&self, heeded: &dyn Fn(Rule) -> bool) -> bool {
        decide(&self.judgement.ways, self.gold.set(), heeded).0 == self.gold
    }

    /// Each rule that fired either way, with the strongest of its effects.
    fn effects(&self) -> BTreeMap<Rule, Effect> {
        let Judgement { ways, findings, .. } = &self.judgement;
        let found = findings
            .iter()
            // It only puts the classifier's own verdict into words.
            .filter(|finding| finding.rule != Rule::Word)
            .map(|finding| (finding.rule, finding.effect));
        let mut effects = BTreeMap::new();
        for (rule, effect) in ways
            .iter()
            .flat_map(|way| way.effects.iter().copied())
            .chain(found)
        {
            let strongest = effects.entry(rule).or_insert(effect);
            *strongest = effect.min(*strongest);
        }
        effects
    }

    fn is_contradicted_by_rule(&self) -> bool {
        self.effects()
            .values()
            .any(|&effect| effect == Effect::Contradicts)
    }

    fn into_mistake(self) -> Mistake {
        let Pair {
            text, hypothesis, ..
        } = self.pair.pair.clone();
        Mistake {
            id: self.pair.id.clone(),
            text,
            hypothesis,
            gold: self.gold,
            judgement: self.judgement,
        }
    }
}

fn calibration_error(judged: &[Judged]) -> f64 {
    let mut gaps = [0.0; CALIBRATION_BINS];
    for one in judged {
        let probability = f64::from(one.judgement.probability());
        let bin = ((probability * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1);
        gaps[bin] += probability - f64::from(one.is_right());
    }
    gaps.iter().map(|gap| gap.abs()).sum::<f64>() / judged.len().max(1) as f64
}

fn by_phenomenon(judged: &[Judged]) -> BTreeMap<String, PhenomenonScore> {
    let mut scores = BTreeMap::<String, PhenomenonScore>::new();
    for one in judged {
        let Some(name) = &one.pair.phenomenon else {
            continue;
        };
        let score = scores.entry(name.clone()).or_default();
        score.count += 1;
        score.accuracy += (f64::from(one.is_right()) - score.accuracy) / score.count as f64;
        score.contradictions += usize::from(one.gold.contradicts());
        score.caught_by_rules +=
            usize::from(one.gold.contradicts() && one.is_contradicted_by_rule());
    }
    scores
}

fn by_rule(judged: &[Judged]) -> Vec<(Rule, RuleScore)> {
    let mut scores = BTreeMap::<Rule, (RuleScore, usize)>::new();
    for one in judged {
        for (rule, effect) in one.effects() {
            let (before, after) = (
                one.is_right_with(&|_| false),
                one.is_right_with(&|other| other == rule),
            );
            let (score, real) = scores.entry(rule).or_default();
            score.firings += 1;
            score.mended += usize::from(after && !before);
            score.broke += usize::from(before && !after);
            if effect == Effect::Contradicts {
                score.contradictions += 1;
                *real += usize::from(one.gold.contradicts() || one.gold == Label::No);
                score.precision = Some(share(*real, score.contradictions));
            }
        }
    }
    scores
        .into_iter()
        .map(|(rule, (score, _))| (rule, score))
        .collect()
}
