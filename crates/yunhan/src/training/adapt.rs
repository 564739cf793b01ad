//! Fits `check` to labelled answers: a user's own, or those that the built-in classifiers are made from.

use super::calibrate::{self, Figures, best_lean, lenient_enough};
use super::claims::{FOLDS, Lesson, cross_validated, fill_every_fold, lessons, with_stage};
use crate::document::check::Checker;
use crate::document::check::lessons::feature_names;
use crate::error::{Error, Result};
use crate::files::rows::LabelledAnswer;
use crate::judge::Judge;
use crate::model::Model;
use crate::model::claims::ClaimModel;

/// A model that has learned from labelled answers, and what it gained.
#[non_exhaustive]
pub struct Adaptation {
    /// The model.
    pub model: Model,
    /// How it did on the answers before.
    pub before: Figures,
    /// How it does now, with each answer scored by a classifier that learned from other sources than its own.
    pub after: Figures,
    /// Each failed answer's position, and why it failed.
    pub failures: Vec<(usize, Error)>,
}

impl Judge {
    /// Fits the final classifier of `check`, its threshold and the risk to `answers`. The judging of pairs stays as it is.
    pub fn adapt(&self, answers: &[LabelledAnswer], seed: u64) -> Result<Adaptation> {
        let faulty = answers.iter().filter(|answer| answer.is_faulty()).count();
        if faulty == 0 || faulty == answers.len() {
            return Err(Error::input(
                "training needs both faithful and faulty answers",
            ));
        }
        let checker = Checker::new(self)?;
        let (lessons, failures) = lessons(&checker, answers, seed);
        if !fill_every_fold(&lessons) {
            let refusal =
                format!("training needs answers with claims on at least {FOLDS} different sources");
            return Err(failures
                .into_iter()
                .next()
                .map_or_else(|| Error::input(&refusal), |(_, error)| error.at(&refusal)));
        }
        let guessed: Vec<_> = lessons
            .iter()
            .map(|lesson| lesson.guessed(checker.model))
            .collect();
        let before = Figures::new(&guessed, checker.model.lean);
        let (claims, after) = self.install(|| fitted(checker.model, &lessons, seed, 1.0));
        // Labels that teach nothing leave the model as it was.
        let (claims, after) = if after.mean() > before.mean() {
            (claims, after)
        } else {
            (checker.model.clone(), before)
        };
        Ok(Adaptation {
            model: Model {
                claims: Some(claims),
                ..self.model().clone()
            },
            before,
            after,
            failures,
        })
    }
}

/// `base` with a further stage and its calibration, and the cross-validated figures of that. It flags no more than the
/// share `most_flagged` of the true claims.
fn fitted(
    base: &ClaimModel,
    lessons: &[Lesson],
    seed: u64,
    most_flagged: f64,
) -> (ClaimModel, Figures) {
    let guessed = cross_validated(base, lessons, seed);
    let lean = lenient_enough(&guessed, best_lean(&guessed), most_flagged);
    let model = ClaimModel {
        lean,
        risk: calibrate::risk(&guessed, lean),
        ..with_stage(base, lessons.iter(), seed)
    };
    (model, Figures::new(&guessed, lean))
}

/// The bytes of `judge`'s built-in classifier of claims, made afresh from `answers`, and the cross-validated figures
/// with each of the `choices` of feature groups, the first of which it takes. It flags no more than the share
/// `most_flagged` of the true claims. Without a reader, what is no claim is learned too. This follows the library's
/// insides, and may change in any release.
pub fn built_in_claims(
    judge: &Judge,
    answers: &[LabelledAnswer],
    choices: &[Vec<&str>],
    most_flagged: f64,
) -> Result<(Vec<u8>, Vec<Figures>)> {
    let names = feature_names();
    let mut base = ClaimModel {
        has_reader: judge.pipeline.has_reader(),
        features: names.to_vec(),
        ..ClaimModel::default()
    };
    if !base.has_reader {
        base.asides = super::asides::train(&Checker::with(judge, &base)?, answers)?;
    }
    let (lessons, mut failures) = lessons(&Checker::with(judge, &base)?, answers, 0);
    if let Some((position, error)) = failures.pop() {
        return Err(error.at(&answers[position].id));
    }
    let with = |groups: &Vec<&str>| {
        let is_chosen = |&column: &usize| {
            names[column]
                .split_once(':')
                .is_some_and(|(group, _)| groups.contains(&group))
        };
        let columns: Vec<usize> = (0..names.len()).filter(is_chosen).collect();
        let base = ClaimModel {
            features: columns
                .iter()
                .map(|&column| names[column].clone())
                .collect(),
            ..base.clone()
        };
        fitted(
            &base,
            &lessons
                .iter()
                .map(|lesson| lesson.narrowed(&columns))
                .collect::<Vec<_>>(),
            0,
            most_flagged,
        )
    };
    let (models, figures): (Vec<ClaimModel>, Vec<Figures>) = choices.iter().map(with).unzip();
    let chosen = models
        .first()
        .ok_or_else(|| Error::usage("choose some groups of features"))?;
    Ok((
        postcard::to_allocvec(chosen).expect("a model is plain data"),
        figures,
    ))
}
