//! Checks an answer against its sources, sentence by sentence.
//!
//! An answer is divided (`sentence`), and each sentence is put to the `sources` (`inquiry`): its figures are
//! accounted for (`account`, `binding`), it is aligned with its nearest passages (`pairing`) and, if the model has a
//! reader, read against all of its evidence (`reading`) and, if that leaves doubt in a plain restatement, judged as a
//! pair too (`crosscheck`). A classifier gives the `verdict` from the `features`.

mod account;
mod binding;
mod citation;
mod condition;
mod crosscheck;
mod explain;
mod features;
mod foreign;
mod hypothesis;
mod inquiry;
#[cfg(feature = "training")]
pub(crate) mod lessons;
mod namesake;
mod pairing;
mod polarity;
mod reading;
mod report;
mod sentence;
mod signs;
mod sources;
mod verdict;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use report::{Answer, Check, Citation, Claim, Counts, Evidence, Source, Verdict};

use inquiry::Inquiry;
use sentence::Reply;
use sources::Sources;

use crate::error::{Error, Result};
use crate::judge::{Judge, Pipeline, Reader, rounded};
use crate::model::claims::ClaimModel;

/// How sure a claim must be, by default, to count as supported.
pub const MIN_PROBABILITY: f32 = 0.5;
/// This many answers with the same sources are read together.
const TOGETHER: usize = 16;

impl Judge {
    /// Checks one answer. A claim is `supported` only with at least `min_probability`.
    ///
    /// ```
    /// use yunhan::document::{Answer, Source, Verdict};
    /// let sources = vec![Source::new("手册", "本机保修期为三年。净重12公斤。")];
    /// let answer = Answer { text: "您好！本机保修期为五年。".into(), sources, question: None };
    /// let check = yunhan::Judge::fast().check(&answer, 0.5)?;
    /// assert!(!check.faithful);
    /// assert_eq!(check.claims[1].verdict, Verdict::Contradicted);
    /// assert_eq!(check.claims[1].faults[0].text, "五年");
    /// assert_eq!(check.claims[1].findings[0].text.text, "三年");
    /// # Ok::<(), yunhan::Error>(())
    /// ```
    pub fn check(&self, answer: &Answer, min_probability: f32) -> Result<Check> {
        self.check_all(std::slice::from_ref(answer), min_probability)
            .remove(0)
    }

    /// Checks many answers on every thread. Answers with the same sources share the work on those.
    pub fn check_all(&self, answers: &[Answer], min_probability: f32) -> Vec<Result<Check>> {
        let checker = match (0.0..=1.0).contains(&min_probability) {
            true => Checker::new(self),
            false => Err(Error::usage("min_probability must be from 0 to 1")),
        };
        match checker {
            Ok(checker) => checker.map(answers, |reply, sources, inquiries| {
                Ok(checker.check(reply, sources, inquiries, min_probability))
            }),
            Err(error) => answers.iter().map(|_| Err(error.clone())).collect(),
        }
    }
}

/// A judge, with what it needs to check answers.
pub(crate) struct Checker<'a> {
    judge: &'a Judge,
    reader: Option<&'a Reader>,
    /// The judge's own, but without the encoder where the reader takes its place.
    pipeline: Pipeline,
    pub model: &'a ClaimModel,
    /// Where each of the model's features stands among those that are computed.
    columns: Vec<usize>,
}

impl<'a> Checker<'a> {
    pub fn new(judge: &'a Judge) -> Result<Self> {
        judge.require_directed("check")?;
        let has_reader = judge.pipeline.has_reader();
        let own = judge.model().claims.as_ref();
        if own.is_some_and(|own| own.has_reader != has_reader) {
            return Err(Error::model(
                "this model learned to check answers with another encoder; use the one that it was trained with",
            ));
        }
        Self::with(
            judge,
            own.unwrap_or_else(|| ClaimModel::shipped(has_reader)),
        )
    }

    pub fn with(judge: &'a Judge, model: &'a ClaimModel) -> Result<Self> {
        let reader = judge.pipeline.reader()?;
        let columns =
            crate::feature::columns(model.features.iter().map(String::as_str), &features::NAMES);
        Ok(Self {
            judge,
            pipeline: if reader.is_some() {
                judge.pipeline.without_features()
            } else {
                judge.pipeline.clone()
            },
            reader,
            model,
            columns: columns.map_err(crate::model::unknown)?,
        })
    }

    /// Gives `finish` each answer with its sources and its inquiries, which have been read.
    fn map<T: Send>(
        &self,
        answers: &[Answer],
        finish: impl Fn(&Reply, &Sources, &[Inquiry]) -> Result<T> + Sync,
    ) -> Vec<Result<T>> {
        self.map_groups(answers, |sources, mut inquired| {
            let read = self.read(sources, &inquired).and_then(|readings| {
                give_readings(readings, &mut inquired);
                self.reader
                    .map_or(Ok(()), |_| self.crosscheck(sources, &mut inquired))
            });
            let finished = inquired.into_par_iter().map(|inquired| {
                let (reply, inquiries) = inquired?;
                read.clone()?;
                finish(&reply, sources, &inquiries)
            });
            finished.collect()
        })
    }

    /// Gives `finish` a few answers that have the same sources at a time, with their inquiries.
    fn map_groups<T: Send>(
        &self,
        answers: &[Answer],
        finish: impl Fn(&Sources, Vec<Inquired>) -> Vec<Result<T>> + Sync,
    ) -> Vec<Result<T>> {
        let mut groups = FxHashMap::<&[Source], Vec<usize>>::default();
        for (position, answer) in answers.iter().enumerate() {
            groups.entry(&answer.sources).or_default().push(position);
        }
        let group = |(given, positions): (&&[Source], &Vec<usize>)| -> Vec<(usize, Result<T>)> {
            let sources = match Sources::new(self.judge, self.reader, given) {
                Ok(sources) => sources,
                Err(error) => {
                    return positions
                        .iter()
                        .map(|&position| (position, Err(error.clone())))
                        .collect();
                }
            };
            let inquired = |&position: &usize| {
                let reply = Reply::new(self.judge, &answers[position])?;
                let inquiries = self.inquire(&reply, &sources)?;
                Ok((reply, inquiries))
            };
            let together = |positions: &[usize]| -> Vec<_> {
                positions
                    .iter()
                    .copied()
                    .zip(finish(
                        &sources,
                        positions.par_iter().map(inquired).collect(),
                    ))
                    .collect()
            };
            positions
                .par_chunks(TOGETHER)
                .flat_map_iter(together)
                .collect()
        };
        let mut found: Vec<(usize, Result<T>)> = self
            .pipeline
            .install(|| groups.par_iter().flat_map_iter(group).collect());
        found.sort_by_key(|(position, _)| *position);
        found.into_iter().map(|(_, result)| result).collect()
    }

    /// A reading for each inquiry in turn, or none at all if there is no reader.
    fn read(&self, sources: &Sources, inquired: &[Inquired]) -> Result<Vec<reading::Reading>> {
        let Some(reader) = self.reader else {
            return Ok(Vec::new());
        };
        let inquiries = inquired
            .iter()
            .flatten()
            .flat_map(|(reply, inquiries)| inquiries.iter().map(move |inquiry| (reply, inquiry)));
        let asked =
            inquiries.map(|(reply, inquiry)| reading::asked(reader, reply, sources, inquiry));
        reading::read(
            reader,
            sources,
            &asked.collect::<Result<Vec<_>>>()?,
            &self.judge.watcher,
        )
    }

    fn check(
        &self,
        reply: &Reply,
        sources: &Sources,
        inquiries: &[Inquiry],
        min_probability: f32,
    ) -> Check {
        let count = verdict::claims_at_stake(reply, inquiries);
        let claim = |at: usize| {
            let start = inquiries.partition_point(|inquiry| inquiry.sentence < at);
            let end = inquiries.partition_point(|inquiry| inquiry.sentence <= at);
            self.claim(
                reply,
                at,
                sources,
                &inquiries[start..end],
                count,
                min_probability,
            )
        };
        let (claims, sound): (Vec<Claim>, Vec<f32>) = (0..reply.sentences.len())
            .into_par_iter()
            .map(claim)
            .unzip();
        let mut counts = Counts::default();
        claims.iter().for_each(|claim| counts.add(claim.verdict));
        let skipped = sources
            .given
            .iter()
            .zip(&sources.index.documents)
            .map(|(source, document)| (source.id.clone(), document.skipped()));
        Check {
            faithful: counts.contradicted + counts.unsupported == 0,
            risk: rounded(self.model.risk(sound.into_iter())),
            claims,
            counts,
            score: counts.score(),
            skipped: skipped.filter(|(_, skipped)| !skipped.is_empty()).collect(),
        }
    }
}

/// An answer with its inquiries, in the order of its sentences.
type Inquired = Result<(Reply, Vec<Inquiry>)>;

fn give_readings(readings: Vec<reading::Reading>, inquired: &mut [Inquired]) {
    let mut readings = readings.into_iter();
    for (reply, inquiries) in inquired.iter_mut().flatten() {
        for (inquiry, reading) in inquiries.iter_mut().zip(&mut readings) {
            inquiry.claim_chances =
                verdict::claim_chances(&reading, &reply.sentences[inquiry.sentence], reply);
            inquiry.reading = Some(reading);
        }
    }
}
