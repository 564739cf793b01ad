//! Judges pairs: the pipeline, the classifier and the rules together.

mod drawing;
mod explanation;
mod faults;
mod judgement;
mod long;
mod markup;
mod neural;
mod options;
mod outcome;
mod pipeline;
mod reason;
mod verdict;

use std::sync::Arc;

use rayon::prelude::*;

pub use explanation::Explanation;
pub use judgement::Judgement;
pub(crate) use judgement::{Outcome, rounded};
pub(crate) use long::conjunction;
pub(crate) use neural::Reader;
pub use neural::fetch;
pub use options::Options;
pub(crate) use pipeline::{Examined, Job, Pipeline};
pub(crate) use verdict::Distribution;
#[cfg(feature = "training")]
pub(crate) use verdict::decide;

use crate::analysis::Analysis;
use crate::error::{Error, Remedy, Result};
use crate::finding::Rule;
use crate::label::Labels;
use crate::language::Language;
use crate::limit;
use crate::model::Model;
use crate::pair::Pair;
use crate::watcher::Watcher;
use markup::Shown;

/// A model, loaded and ready. Clones share it, and any number of threads may use one at once.
///
/// ```
/// use yunhan::{Judge, Label};
/// let judgement = Judge::fast().judge("东海油田蕴含石油250亿吨。", "东海油田蕴含石油250亿公斤。")?;
/// assert_eq!(judgement.label, Label::Conflict);
/// assert_eq!(judgement.findings[0].hypothesis.text, "250亿公斤");
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone)]
pub struct Judge {
    model: Arc<Model>,
    pub(crate) pipeline: Pipeline,
    rules: Vec<Rule>,
    labels: Labels,
    language: Language,
    pub(crate) watcher: Watcher,
}

impl Judge {
    /// The `fast` model with default options. It is built in, and needs no download.
    pub fn fast() -> Self {
        Model::named("fast")
            .and_then(|model| Self::new(model, &Options::default()))
            .expect("the fast model is built in")
    }

    /// The `accurate` model with default options. Its first use downloads the encoder.
    pub fn accurate() -> Result<Self> {
        Self::new(Model::named("accurate")?, &Options::default())
    }

    /// Loads what `model` needs.
    pub fn new(model: Model, options: &Options) -> Result<Self> {
        let mut options = options.clone();
        options.encoder = options.encoder.or(model.encoder.clone());
        if options.encoder_labels.is_empty() {
            options.encoder_labels.clone_from(&model.encoder_labels);
        }
        options.lexicons = options.lexicons.filter(|_| !model.lexicons.is_empty());
        let pipeline = Pipeline::new(&model.recipe, &options)?;
        if !pipeline
            .lexicons
            .files
            .iter()
            .map(|file| file.checksum)
            .eq(model.lexicons.iter().map(|file| file.checksum))
        {
            let names: Vec<&str> = model
                .lexicons
                .iter()
                .map(|file| file.name.as_str())
                .collect();
            return Err(Error::model(format_args!(
                "this model needs the lexicons it was trained with; give a folder of just these ({})",
                names.join(", ")
            )).with_remedy(Remedy::GiveLexicons));
        }
        let (rules, labels) = (
            options.rules.unwrap_or_else(|| model.recipe.rules.clone()),
            model.labels(),
        );
        let judge = Self {
            model: Arc::new(model),
            pipeline,
            rules,
            labels,
            language: options.language,
            watcher: options.watcher,
        };
        judge.with_labels(options.labels.unwrap_or(labels))
    }

    /// The same judge, giving `labels`.
    pub fn with_labels(&self, labels: Labels) -> Result<Self> {
        if labels > self.model.finest_labels() {
            return Err(Error::usage(
                "this model was trained on Y and N, and can give only two labels",
            ));
        }
        Ok(Self {
            labels,
            ..self.clone()
        })
    }

    /// The same judge, writing in `language`.
    pub fn with_language(&self, language: Language) -> Self {
        Self {
            language,
            ..self.clone()
        }
    }

    /// The same judge, reporting to `watcher`.
    pub fn with_watcher(&self, watcher: Watcher) -> Self {
        Self {
            watcher,
            ..self.clone()
        }
    }

    /// The same judge on `threads` threads of its own, so that neither's work queues behind the other's.
    pub fn with_threads(&self, threads: usize) -> Result<Self> {
        let mut judge = self.clone();
        judge.pipeline.pool = pipeline::thread_pool(threads)?;
        Ok(judge)
    }

    /// The model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The labels that it gives.
    pub fn labels(&self) -> Labels {
        self.labels
    }

    /// The language that it writes in.
    pub fn language(&self) -> Language {
        self.language
    }

    /// Loads now what the first `check` would otherwise wait for.
    pub fn warm_up(&self) -> Result<()> {
        self.pipeline.install(|| self.pipeline.reader().map(drop))
    }

    /// Analyses one text as the judge does, with its events in bracket notation if they are given.
    pub fn analyse(&self, text: &str, events: Option<&str>) -> Result<Analysis> {
        self.pipeline
            .install(|| Analysis::with(text, events, self.pipeline.today))
    }

    /// Runs `work` on the judge's threads, where rayon's parallel iterators share them with it.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pipeline.install(work)
    }

    /// Judges one pair.
    pub fn judge(&self, text: &str, hypothesis: &str) -> Result<Judgement> {
        self.judge_all(&[Pair::new(text, hypothesis)]).remove(0)
    }

    /// Judges many pairs on every thread. Each result is what [`judge`](Self::judge) would give.
    pub fn judge_all(&self, pairs: &[Pair]) -> Vec<Result<Judgement>> {
        let shown: Vec<Option<Shown>> = pairs.iter().map(Shown::of).collect();
        let plain = |(pair, shown): (&Pair, &Option<Shown>)| {
            shown.as_ref().map_or_else(|| pair.clone(), Shown::pair)
        };
        let outcomes = match shown.iter().any(Option::is_some) {
            true => self.pair_outcomes(&pairs.iter().zip(&shown).map(plain).collect::<Vec<_>>()),
            false => self.pair_outcomes(pairs),
        };
        let finish = |((outcome, pair), shown): ((Result<Outcome>, &Pair), Option<Shown>)| {
            let mut outcome = outcome?;
            if let Some(shown) = shown {
                shown.restore(&mut outcome, pair);
            }
            Ok(Judgement::new(outcome, self.labels, self.language))
        };
        self.install(|| {
            outcomes
                .into_par_iter()
                .zip(pairs)
                .zip(shown)
                .map(finish)
                .collect()
        })
    }

    fn pair_outcomes(&self, pairs: &[Pair]) -> Vec<Result<Outcome>> {
        let own = self.model.classes[0].set();
        let both_ways = own != Labels::Five
            && (self.labels == Labels::Five || self.rules.iter().any(|rule| rule.is_from_paper()));
        let is_long = |pair: &&Pair| {
            let given_events = pair.text_events.is_some() || pair.hypothesis_events.is_some();
            self.model.recipe.directed
                && !given_events
                && pair
                    .text
                    .chars()
                    .chain(pair.hypothesis.chars())
                    .nth(self.pipeline.window())
                    .is_some()
        };
        let jobs: Vec<Job> = pairs
            .iter()
            .filter(|pair| !is_long(pair))
            .map(|pair| Job::new(pair, both_ways))
            .collect();
        let long = |pair: &Pair| {
            self.watcher.report(0, pairs.len())?;
            limit::check(&pair.text, limit::SIDE, "the text")?;
            limit::check(&pair.hypothesis, limit::SIDE, "the hypothesis")?;
            self.long_outcome(pair, both_ways)
        };
        let short = || self.outcomes(&jobs);
        let (short, long) = self.pipeline.install(|| {
            rayon::join(short, || {
                pairs
                    .par_iter()
                    .filter(is_long)
                    .map(long)
                    .collect::<Vec<_>>()
            })
        });
        let (mut short, mut long) = (short.into_iter(), long.into_iter());
        pairs
            .iter()
            .filter_map(|pair| {
                if is_long(&pair) {
                    long.next()
                } else {
                    short.next()
                }
            })
            .collect()
    }

    pub(crate) fn require_directed(&self, work: &str) -> Result<()> {
        let refusal = || {
            Error::usage(format_args!(
                "{work} needs a model made by the fast or the accurate recipe"
            ))
        };
        self.model.recipe.directed.then_some(()).ok_or_else(refusal)
    }

    pub(crate) fn outcomes(&self, jobs: &[Job]) -> Vec<Result<Outcome>> {
        self.pipeline
            .map(jobs, &self.watcher, |examined| self.outcome(examined))
    }
}
