//! Takes pairs as far as the classifier's input: analysis, alignment, features and the encoder, a batch a thread.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Options;
use super::neural::{Neural, Reader};
use crate::analysis::Analysis;
use crate::conflict::Assessment;
use crate::error::{Error, ErrorKind, Result};
use crate::evidence::{Extractor, Features};
use crate::lexicon::Lexicons;
use crate::limit;
use crate::model::Recipe;
use crate::pair::Pair;
use crate::value::Date;
use crate::watcher::Watcher;

/// Bytes of text in one thread's batch: about 500 tokens.
const BATCH: usize = 2200;
/// What a pair's special tokens cost, in bytes of text.
const OVERHEAD: usize = 12;
/// More threads than this for each core only contend.
const THREADS_PER_CORE: usize = 4;
/// The most characters that are judged as one piece, where there is no encoder to set a limit.
const WINDOW: usize = 480;
/// Alignment is quadratic, so this is the most characters a side where a pair must be taken whole.
const LONGEST_WHOLE: usize = 2000;

/// One pair that is short enough to be read whole.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    /// Each side, with its events in bracket notation if they are given.
    pub text: (&'a str, Option<&'a str>),
    pub hypothesis: (&'a str, Option<&'a str>),
    pub both_ways: bool,
}

impl<'a> Job<'a> {
    pub fn new(pair: &'a Pair, both_ways: bool) -> Self {
        Self {
            text: (&pair.text, pair.text_events.as_deref()),
            hypothesis: (&pair.hypothesis, pair.hypothesis_events.as_deref()),
            both_ways,
        }
    }

    pub fn forward(text: &'a str, hypothesis: &'a str) -> Self {
        Self {
            text: (text, None),
            hypothesis: (hypothesis, None),
            both_ways: false,
        }
    }

    fn cost(&self) -> usize {
        (self.text.0.len() + self.hypothesis.0.len() + OVERHEAD) << usize::from(self.both_ways)
    }
}

/// A pair, ready for the classifier and the rules.
pub(crate) struct Examined<'a> {
    /// Forward and backward.
    pub assessments: [Assessment<'a>; 2],
    /// Forward, then backward if the job asked for both ways.
    pub features: Vec<Features>,
}

#[derive(Clone)]
pub(crate) struct Pipeline {
    recipe: Recipe,
    pub lexicons: Arc<Lexicons>,
    neural: Option<Arc<Neural>>,
    pub today: Option<Date>,
    pub pool: Arc<rayon::ThreadPool>,
}

pub(super) fn thread_pool(threads: usize) -> Result<Arc<rayon::ThreadPool>> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = if threads == 0 {
        cores
    } else {
        threads.min(THREADS_PER_CORE * cores)
    };
    Ok(Arc::new(
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|error| Error::caused_by(ErrorKind::Usage, error))?,
    ))
}

impl Pipeline {
    pub fn new(recipe: &Recipe, options: &Options) -> Result<Self> {
        let pool = thread_pool(options.threads)?;
        let lexicons = options
            .lexicons
            .as_deref()
            .map(Lexicons::load)
            .transpose()?
            .unwrap_or_default();
        // The dictionaries load on first use; using them now hides that behind the encoder's loading.
        let warm_up = || Analysis::new("他在北京住了3年。");
        let (neural, _) = pool.install(|| {
            rayon::join(
                || {
                    recipe
                        .has_encoder()
                        .then(|| Neural::load(options))
                        .transpose()
                },
                warm_up,
            )
        });
        Ok(Self {
            recipe: recipe.clone(),
            lexicons: Arc::new(lexicons),
            neural: neural?.map(Arc::new),
            today: options.today,
            pool,
        })
    }

    /// The same, computing no features and running no encoder.
    pub fn without_features(&self) -> Self {
        let recipe = Recipe {
            features: Vec::new(),
            ..self.recipe.clone()
        };
        Self {
            recipe,
            neural: None,
            ..self.clone()
        }
    }

    /// Whether its encoder is the one that the reader was trained on.
    pub fn has_reader(&self) -> bool {
        self.neural
            .as_ref()
            .is_some_and(|neural| neural.has_reader())
    }

    /// The reader, which is loaded when it is first wanted.
    pub fn reader(&self) -> Result<Option<&Reader>> {
        let neural = self.neural.as_deref().filter(|neural| neural.has_reader());
        neural
            .map(|neural| self.install(|| neural.reader()))
            .transpose()
    }

    /// The most characters, both sides together, that are judged as one piece.
    pub fn window(&self) -> usize {
        self.neural
            .as_ref()
            .map_or(WINDOW, |neural| neural.window().min(WINDOW))
    }

    /// The most characters in one passage, so that a claim and two passages fit the window.
    pub fn longest_passage(&self) -> usize {
        self.window() / 3
    }

    pub fn extractor(&self) -> Extractor<'_> {
        self.recipe
            .extractor(Some(&*self.lexicons).filter(|lexicons| !lexicons.files.is_empty()))
    }

    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// Examines each job, and gives it to `decide`.
    pub fn map<T: Send>(
        &self,
        jobs: &[Job],
        watcher: &Watcher,
        decide: impl Fn(&Examined) -> T + Sync,
    ) -> Vec<Result<T>> {
        self.map_numbered(jobs, watcher, |_, examined| decide(examined))
    }

    /// As [`map`](Self::map), and `decide` is told each job's position too.
    pub fn map_numbered<T: Send>(
        &self,
        jobs: &[Job],
        watcher: &Watcher,
        decide: impl Fn(usize, &Examined) -> T + Sync,
    ) -> Vec<Result<T>> {
        let batches = batches(jobs, self.pool.current_num_threads());
        let done = AtomicUsize::new(0);
        let run = |batch: &Range<usize>| {
            let results = watcher
                .report(done.load(Ordering::Relaxed), jobs.len())
                .and_then(|()| {
                    self.batch(&jobs[batch.clone()], &|at, examined| {
                        decide(batch.start + at, examined)
                    })
                });
            done.fetch_add(batch.len(), Ordering::Relaxed);
            results.unwrap_or_else(|error| batch.clone().map(|_| Err(error.clone())).collect())
        };
        self.install(|| {
            batches
                .par_iter()
                .with_max_len(1)
                .flat_map_iter(run)
                .collect()
        })
    }

    fn batch<T>(
        &self,
        jobs: &[Job],
        decide: &impl Fn(usize, &Examined) -> T,
    ) -> Result<Vec<Result<T>>> {
        let analyse = |(text, events), side| {
            let whole = limit::check(
                text,
                LONGEST_WHOLE,
                "for training, an SVM or given events, a side",
            );
            whole
                .and_then(|()| Analysis::with(text, events, self.today))
                .map_err(|error| error.at(side))
        };
        let analyses: Vec<Result<_>> = jobs
            .iter()
            .map(|job| {
                Ok((
                    analyse(job.text, "text")?,
                    analyse(job.hypothesis, "hypothesis")?,
                ))
            })
            .collect();
        let mut tokens = Vec::new();
        let gathered = jobs.iter().zip(&analyses).map(|(job, sides)| {
            let (text, hypothesis) = sides.as_ref().map_err(Clone::clone)?;
            let assessments = [
                Assessment::new(text, hypothesis),
                Assessment::new(hypothesis, text),
            ];
            let asked = &assessments[..1 + usize::from(job.both_ways)];
            if let Some(neural) = &self.neural {
                tokens.extend(
                    asked
                        .iter()
                        .map(|one| neural.tokenize(one))
                        .collect::<Result<Vec<_>>>()?,
                );
            }
            let features = asked
                .iter()
                .map(|one| self.extractor().extract(one))
                .collect();
            Ok(Examined {
                assessments,
                features,
            })
        });
        let mut gathered: Vec<Result<Examined>> = gathered.collect();
        if let Some(neural) = &self.neural {
            let features = gathered
                .iter_mut()
                .flatten()
                .flat_map(|examined| &mut examined.features);
            features
                .zip(neural.logits(&tokens)?)
                .for_each(|(features, logits)| features.logits = Some(logits));
        }
        Ok(gathered
            .into_iter()
            .enumerate()
            .map(|(at, examined)| examined.map(|examined| decide(at, &examined)))
            .collect())
    }
}

/// Batches are even, and as many as a multiple of the threads, so that none waits for another at the end.
fn batches(jobs: &[Job], threads: usize) -> Vec<Range<usize>> {
    let total: usize = jobs.iter().map(Job::cost).sum();
    let count = total.div_ceil(BATCH).next_multiple_of(threads);
    let (mut batches, mut start, mut filled) = (Vec::new(), 0, 0);
    for (index, job) in jobs.iter().enumerate() {
        filled += job.cost();
        let next = jobs.get(index + 1).map_or(0, Job::cost);
        if (filled + next / 2) * count >= (batches.len() + 1) * total {
            batches.push(start..index + 1);
            start = index + 1;
        }
    }
    batches.extend(Some(start..jobs.len()).filter(|rest| !rest.is_empty()));
    batches
}
