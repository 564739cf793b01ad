//! Labelled answers as examples for the classifier of claims, and one more stage fitted to them.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::calibrate::{Guess, Guessed};
use super::example::Example;
use super::perceptron;
use crate::document::Answer;
use crate::document::check::Checker;
use crate::document::check::lessons::Case;
use crate::error::Error;
use crate::evidence::Features;
use crate::files::rows::claims::{Expected, LabelledAnswer, LabelledClaim};
use crate::model::claims::ClaimModel;

/// For cross-validation. Answers with the same sources lie in one.
pub(super) const FOLDS: usize = 5;
// One bit for each class.
const SUPPORTED: u8 = 0b001;
const CONTRADICTED: u8 = 0b010;
const UNSUPPORTED: u8 = 0b100;

/// One answer, as the classifier sees it.
#[derive(Clone)]
pub(super) struct Lesson {
    /// Each with the classes that it may be, unless the labels leave that open.
    cases: Vec<(Case, Option<u8>)>,
    is_faulty: bool,
    /// The same for answers with the same sources.
    group: u32,
    fold: usize,
}

/// The lessons of `answers`, and the position and error of each that could not be checked.
pub(super) fn lessons(
    checker: &Checker,
    answers: &[LabelledAnswer],
    seed: u64,
) -> (Vec<Lesson>, Vec<(usize, Error)>) {
    let plain: Vec<Answer> = answers
        .iter()
        .map(|labelled| labelled.answer.clone())
        .collect();
    let (mut lessons, mut failures) = (Vec::new(), Vec::new());
    for (position, cases) in checker.cases(&plain).into_iter().enumerate() {
        match cases {
            Ok(cases) => lessons.push(Lesson::new(&answers[position], &cases)),
            Err(error) => failures.push((position, error)),
        }
    }
    let mut groups: Vec<u32> = lessons.iter().map(|lesson| lesson.group).collect();
    let place = |group: &u32| {
        (
            fastrand::Rng::with_seed(seed ^ u64::from(*group)).u64(..),
            *group,
        )
    };
    groups.sort_unstable_by_key(place);
    groups.dedup();
    for lesson in &mut lessons {
        lesson.fold = groups.partition_point(|group| place(group) < place(&lesson.group)) % FOLDS;
    }
    (lessons, failures)
}

/// What `gold` says of one of the `cases` in it. Its fault is that of the sentence that has its faulty words.
fn classes(gold: &LabelledClaim, case: &Case, cases: &[Case]) -> Option<u8> {
    let own = match gold.verdict {
        Expected::Supported | Expected::NoClaim => return Some(SUPPORTED),
        Expected::Contradicted => CONTRADICTED,
        Expected::Unsupported => UNSUPPORTED,
        Expected::Bad => CONTRADICTED | UNSUPPORTED,
    };
    if cases
        .iter()
        .filter(|case| gold.overlaps(&case.span))
        .count()
        == 1
    {
        return Some(own);
    }
    let has_the_words = (case.span.start..case.span.end).any(|at| gold.has_in(&gold.words, at));
    (!gold.words.is_empty()).then_some(if has_the_words { own } else { SUPPORTED })
}

impl Lesson {
    fn new(labelled: &LabelledAnswer, cases: &[Case]) -> Self {
        let with_classes = |case: &Case| {
            let golds = labelled
                .claims
                .iter()
                .filter(|gold| gold.overlaps(&case.span));
            let each: Option<Vec<u8>> = golds.map(|gold| classes(gold, case, cases)).collect();
            // A sentence of several claims has the verdict of the worst.
            let worst = each.and_then(|each| {
                each.into_iter()
                    .max_by_key(|classes| classes.reverse_bits() & !SUPPORTED.reverse_bits())
            });
            (case.clone(), worst)
        };
        let texts: String = labelled
            .answer
            .sources
            .iter()
            .map(|source| source.text.as_str())
            .collect();
        Self {
            cases: cases.iter().map(with_classes).collect(),
            is_faulty: labelled.is_faulty(),
            group: crc32fast::hash(texts.as_bytes()),
            fold: 0,
        }
    }

    /// With only the features in `columns`.
    pub fn narrowed(&self, columns: &[usize]) -> Self {
        let mut narrowed = self.clone();
        for (case, _) in &mut narrowed.cases {
            case.dense = columns.iter().map(|&column| case.dense[column]).collect();
        }
        narrowed
    }

    pub fn guessed(&self, model: &ClaimModel) -> Guessed {
        let guess = |(case, classes): &(Case, Option<u8>)| Guess {
            logits: model.logits(&case.dense, case.prior),
            among: case.among,
            foregone: case.foregone,
            is_faulty: classes.map(|classes| classes != SUPPORTED),
        };
        Guessed {
            claims: self.cases.iter().map(guess).collect(),
            is_faulty: self.is_faulty,
        }
    }
}

/// Whether every fold has answers to be scored on.
pub(super) fn fill_every_fold(lessons: &[Lesson]) -> bool {
    (0..FOLDS).all(|fold| {
        lessons
            .iter()
            .any(|lesson| lesson.fold == fold && !lesson.cases.is_empty())
    })
}

/// `base`, with a further stage that corrects it on the `lessons`.
pub(super) fn with_stage<'a>(
    base: &ClaimModel,
    lessons: impl Iterator<Item = &'a Lesson>,
    seed: u64,
) -> ClaimModel {
    let (mut examples, mut seen) = (Vec::new(), FxHashSet::default());
    let mut copies = FxHashMap::<_, usize>::default();
    for lesson in lessons {
        // An answer that is given twice counts twice.
        let texts: Vec<&String> = lesson
            .cases
            .iter()
            .map(|(case, _)| &case.span.text)
            .collect();
        let copy = *copies
            .entry((lesson.group, texts))
            .and_modify(|copy| *copy += 1)
            .or_default();
        for (case, classes) in lesson
            .cases
            .iter()
            .filter(|(case, _)| case.foregone.is_none())
        {
            // The versions of an answer repeat its other claims.
            if let Some(classes) = classes
                .filter(|&classes| seen.insert((lesson.group, copy, classes, &case.span.text)))
            {
                let features = Features {
                    dense: case.dense.clone(),
                    sparse: Vec::new(),
                    logits: Some(base.logits(&case.dense, case.prior)),
                };
                examples.push(Example {
                    features,
                    classes,
                    group: lesson.group,
                });
            }
        }
    }
    let mut model = base.clone();
    model
        .stages
        .extend((!examples.is_empty()).then(|| perceptron::train(&examples, seed)));
    model
}

/// Each lesson, as guessed by a stage that was fitted to the other folds.
pub(super) fn cross_validated(base: &ClaimModel, lessons: &[Lesson], seed: u64) -> Vec<Guessed> {
    let fold = |fold: usize| {
        let model = with_stage(
            base,
            lessons.iter().filter(|lesson| lesson.fold != fold),
            seed,
        );
        let held_out = lessons.iter().filter(move |lesson| lesson.fold == fold);
        held_out.map(move |lesson| lesson.guessed(&model))
    };
    (0..FOLDS).into_par_iter().flat_map_iter(fold).collect()
}
