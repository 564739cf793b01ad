//! Checks an answer against its sources, sentence by sentence.

mod aside;
mod atoms;
mod plan;
mod report;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use report::{Answer, Check, Claim, Counts, Evidence, Source, Verdict};

use plan::{Plan, Question};

use crate::error::{Error, Result};
use crate::finding::Effect;
use crate::judge::{Distribution, Job, Judge, Outcome, conjunction, likeliest, rounded, total};
use crate::label::{Label, Labels};
use crate::limit;
use crate::passage::Index;
use crate::passage::reply::Part;
use crate::structure::{Block, Excerpt, Kind, Quoted, Structure};

/// How sure a claim must be, by default, to count as supported.
pub const MIN_PROBABILITY: f32 = 0.5;
/// A sentence that is judged less surely than this is judged again: on less evidence, and event by event.
const SURE: f32 = 0.8;
/// A claim that is contradicted less surely than this is only unsupported: a false accusation costs trust.
const LEAST_CONFLICT: f32 = 0.55;
/// One source outweighs another's support only if it contradicts at least this surely.
const SURE_CONFLICT: f32 = 0.8;

/// What spans are traced back to.
struct Origins<'a> {
    ids: &'a [&'a str],
    sources: &'a [Arc<Structure>],
    answer: &'a [Arc<Structure>],
}

/// The judge's reply to a [`Question`].
struct Reply {
    distribution: Distribution,
    outcome: Outcome,
}

impl Judge {
    /// Checks one answer. A claim is `supported` only with at least `min_probability`.
    ///
    /// ```
    /// use yunhan::document::{Answer, Source, Verdict};
    /// let sources = vec![Source::new("手册", "本机保修期为三年。净重12公斤。")];
    /// let answer = Answer { text: "您好！本机保修期为五年。".into(), sources, question: None };
    /// let check = yunhan::Judge::fast().check(&answer, 0.5)?;
    /// assert_eq!(check.claims[1].verdict, Verdict::Contradicted);
    /// assert_eq!(check.claims[1].findings[0].text.text, "三年");
    /// # Ok::<(), yunhan::Error>(())
    /// ```
    pub fn check(&self, answer: &Answer, min_probability: f32) -> Result<Check> {
        self.check_all(std::slice::from_ref(answer), min_probability)
            .remove(0)
    }

    /// Checks many answers on every thread. Answers with the same sources share an index.
    pub fn check_all(&self, answers: &[Answer], min_probability: f32) -> Vec<Result<Check>> {
        let mut indexes: FxHashMap<&[Source], Result<Index>> = answers
            .iter()
            .map(|answer| (&answer.sources[..], Err(Error::input(""))))
            .collect();
        self.pipeline.install(|| {
            indexes
                .par_iter_mut()
                .for_each(|(sources, index)| *index = self.index(sources));
            let check = |answer: &Answer| {
                self.check_against(
                    answer,
                    indexes[&answer.sources[..]]
                        .as_ref()
                        .map_err(Clone::clone)?,
                    min_probability,
                )
            };
            answers.par_iter().map(check).collect()
        })
    }

    /// What `check` would first ask of the model for each sentence of `answer`.
    #[cfg(feature = "training")]
    pub(crate) fn plans(&self, answer: &Answer) -> Result<Vec<Plan>> {
        let index = self.index(&answer.sources)?;
        self.plan(answer, &Structure::parse(&answer.text), &index)
    }

    fn index(&self, sources: &[Source]) -> Result<Index> {
        self.require_directed("check")?;
        sources.iter().try_for_each(|source| {
            limit::check(&source.text, limit::DOCUMENT, "a document")
                .map_err(|error| error.at(&source.id))
        })?;
        let documents = sources
            .iter()
            .map(|source| Arc::new(Structure::parse(&source.text)));
        let index = Index::of_evidence(
            documents.collect(),
            self.pipeline.longest_passage(),
            &self.watcher,
        )?;
        if !index.has_words() {
            Err(Error::input("the source has no text"))
        } else {
            Ok(index)
        }
    }

    fn check_against(&self, answer: &Answer, index: &Index, min_probability: f32) -> Result<Check> {
        limit::check(&answer.text, limit::DOCUMENT, "an answer")?;
        limit::check(
            answer.question.as_deref().unwrap_or_default(),
            limit::SIDE,
            "a question",
        )?;
        if !(0.0..=1.0).contains(&min_probability) {
            return Err(Error::usage("the least probability must be from 0 to 1"));
        }
        let ids: Vec<&str> = answer
            .sources
            .iter()
            .map(|source| source.id.as_str())
            .collect();
        let document = Arc::new(Structure::parse(&answer.text));
        let plans = self.plan(answer, &document, index)?;
        let is_said = |block: &Block| !matches!(block.kind, Kind::Thought | Kind::Unread(_));
        if plans.is_empty() || !document.blocks.iter().any(is_said) {
            return Err(Error::input("the answer is empty"));
        }
        let origins = Origins {
            ids: &ids,
            sources: &index.documents,
            answer: &[document],
        };
        let questions: Vec<&Question> = plans.iter().flat_map(|plan| &plan.questions).collect();
        let mut replies = self.ask(
            &questions
                .iter()
                .map(|question| (&question.premise, &question.part))
                .collect::<Vec<_>>(),
            &origins,
        )?;
        self.ask_closest(&questions, &mut replies, &origins)?;
        self.ask_by_event(&questions, &mut replies, &origins)?;
        let mut replies = replies.into_iter();
        let claims: Vec<Claim> = plans
            .iter()
            .map(|plan| {
                claim(
                    plan,
                    replies.by_ref().take(plan.questions.len()).collect(),
                    index,
                    &ids,
                    min_probability,
                )
            })
            .collect();
        let mut counts = Counts::default();
        claims.iter().for_each(|claim| counts.add(claim.verdict));
        Ok(Check {
            claims,
            counts,
            score: counts.score(),
            skipped: ids
                .iter()
                .zip(&index.documents)
                .map(|(&id, document)| (id.to_owned(), document.skipped()))
                .filter(|(_, skipped)| !skipped.is_empty())
                .collect(),
        })
    }

    fn ask(&self, questions: &[(&Excerpt, &Part)], origins: &Origins) -> Result<Vec<Reply>> {
        let jobs: Vec<Job> = questions
            .iter()
            .filter(|question| !question.0.is_empty())
            .map(|(premise, part)| Job::forward(&premise.text, &part.claim.text))
            .collect();
        let mut outcomes = self.outcomes(&jobs).into_iter();
        let reply = |&(premise, part): &(&Excerpt, &Part)| {
            let Some(mut outcome) = (!premise.is_empty())
                .then(|| outcomes.next())
                .flatten()
                .transpose()?
            else {
                return Ok(Reply {
                    distribution: Labels::Three
                        .all()
                        .iter()
                        .copied()
                        .zip([0.0, 0.0, 1.0])
                        .collect(),
                    outcome: Outcome::default(),
                });
            };
            outcome.relocate(
                Quoted {
                    excerpt: premise,
                    documents: origins.sources,
                },
                Quoted {
                    excerpt: &part.claim,
                    documents: origins.answer,
                },
                origins.ids,
            );
            let mut distribution = outcome.ways[0].corrected(&|_| true);
            if part.is_denied {
                (distribution[0].1, distribution[1].1, outcome) =
                    (distribution[1].1, distribution[0].1, Outcome::default());
            }
            Ok(Reply {
                distribution,
                outcome,
            })
        };
        questions.iter().map(reply).collect()
    }

    /// Loosely related passages blur a plain answer. Where the closest passage settles a doubtful claim, it has half the say.
    fn ask_closest(
        &self,
        questions: &[&Question],
        replies: &mut [Reply],
        origins: &Origins,
    ) -> Result<()> {
        let is_doubtful = |&index: &usize| {
            replies[index]
                .distribution
                .iter()
                .all(|entry| entry.1 < SURE)
        };
        let narrowed = |index: usize| {
            Some((
                index,
                (questions[index].closest.as_ref()?, &questions[index].part),
            ))
        };
        let (doubtful, asked): (Vec<usize>, Vec<_>) = (0..replies.len())
            .filter(is_doubtful)
            .filter_map(narrowed)
            .unzip();
        for (index, mut reply) in doubtful.into_iter().zip(self.ask(&asked, origins)?) {
            let (whole, label) = (&mut replies[index], likeliest(&reply.distribution));
            if label != Label::Neutral {
                reply
                    .distribution
                    .iter_mut()
                    .zip(&whole.distribution)
                    .for_each(|(own, other)| own.1 = (own.1 + other.1) / 2.0);
                if likeliest(&reply.distribution) == label
                    && likeliest(&whole.distribution) != label
                {
                    whole.outcome = reply.outcome;
                }
                whole.distribution = reply.distribution;
            }
        }
        Ok(())
    }

    /// One wrong clause can hide in a sentence that is otherwise right.
    fn ask_by_event(
        &self,
        questions: &[&Question],
        replies: &mut [Reply],
        origins: &Origins,
    ) -> Result<()> {
        let is_doubtful = |&index: &usize| {
            let distribution = &replies[index].distribution;
            likeliest(distribution).entails()
                && total(distribution, Label::entails) < SURE
                && !questions[index].part.is_denied
        };
        let split = |index: usize| {
            atoms::atoms(&questions[index].part.claim)
                .into_iter()
                .map(move |atom| (index, Part::plain(atom)))
        };
        let atoms: Vec<(usize, Part)> = (0..replies.len())
            .filter(is_doubtful)
            .flat_map(split)
            .collect();
        let asked: Vec<_> = atoms
            .iter()
            .map(|(index, atom)| (&questions[*index].premise, atom))
            .collect();
        for ((index, _), reply) in atoms.iter().zip(self.ask(&asked, origins)?) {
            let whole = &mut replies[*index];
            if total(&reply.distribution, Label::entails) < (1.0 - SURE) / 2.0
                && likeliest(&whole.distribution).entails()
            {
                *whole = reply;
            }
        }
        Ok(())
    }
}

fn verdict(distribution: &Distribution) -> Verdict {
    match likeliest(distribution) {
        Label::Entailment => Verdict::Supported,
        Label::Contradiction => Verdict::Contradicted,
        _ => Verdict::Unsupported,
    }
}

fn claim(
    plan: &Plan,
    replies: Vec<Reply>,
    index: &Index,
    ids: &[&str],
    min_probability: f32,
) -> Claim {
    let mut claim = Claim {
        span: plan.span.clone(),
        verdict: Verdict::NoClaim,
        probability: 1.0,
        evidence: Vec::new(),
        findings: Vec::new(),
        unmatched: Vec::new(),
    };
    if replies.is_empty() {
        return claim;
    }
    let all: Vec<(&Question, Reply)> = plan.questions.iter().zip(replies).collect();
    let conflicts = |reply: &Reply| total(&reply.distribution, Label::contradicts) >= SURE_CONFLICT;
    // For each part, a source that surely conflicts decides, and otherwise the sources together.
    let deciding = all.chunk_by(|_, next| next.0.is_rival).map(|asked| {
        asked[1..]
            .iter()
            .find(|(_, reply)| conflicts(reply))
            .unwrap_or(&asked[0])
    });
    let deciding: Vec<&(&Question, Reply)> = deciding.collect();
    let distribution = conjunction(
        &deciding
            .iter()
            .map(|(_, reply)| reply.distribution.clone())
            .collect::<Vec<_>>(),
    );
    let supported = total(&distribution, Label::entails);
    (claim.verdict, claim.probability) = match verdict(&distribution) {
        Verdict::Supported if supported < min_probability => {
            (Verdict::Unsupported, rounded(1.0 - supported))
        }
        Verdict::Contradicted if total(&distribution, Label::contradicts) < LEAST_CONFLICT => {
            (Verdict::Unsupported, rounded(1.0 - supported))
        }
        verdict => (
            verdict,
            rounded(distribution.iter().map(|entry| entry.1).fold(0.0, f32::max)),
        ),
    };
    let agreeing = deciding.iter().copied().filter(|(_, reply)| {
        verdict(&reply.distribution) == claim.verdict || claim.verdict == Verdict::Unsupported
    });
    let dissenting = all.iter().filter(|(question, reply)| {
        question.is_rival
            && claim.verdict == Verdict::Contradicted
            && verdict(&reply.distribution) == Verdict::Supported
    });
    for (question, reply) in agreeing.chain(dissenting).collect::<Vec<_>>() {
        let shown = verdict(&reply.distribution);
        if shown != Verdict::Supported {
            claim
                .findings
                .extend(reply.outcome.findings.iter().cloned());
            claim.unmatched.extend(
                reply
                    .outcome
                    .unmatched
                    .iter()
                    .filter(|span| {
                        plan.span.start <= span.start
                            && span.start < span.end
                            && span.end <= plan.span.end
                    })
                    .cloned(),
            );
        }
        let mut passages: Vec<_> = question
            .passages
            .iter()
            .map(|&passage| (index.passages[passage].source, index.span(passage)))
            .filter(|_| claim.verdict != Verdict::Unsupported || shown == Verdict::Contradicted)
            .collect();
        let conflict = reply
            .outcome
            .findings
            .iter()
            .find(|finding| finding.effect == Effect::Contradicts);
        passages.sort_by_key(|(source, span)| {
            !conflict.is_some_and(|finding| {
                finding.source.as_deref() == Some(ids[*source])
                    && (span.start..span.end).contains(&finding.text.start)
            })
        });
        for (source, span) in passages {
            if !claim
                .evidence
                .iter()
                .any(|known| known.source_index == source && known.span == span)
            {
                claim.evidence.push(Evidence {
                    span,
                    source: ids[source].to_owned(),
                    verdict: shown,
                    source_index: source,
                });
            }
        }
    }
    // A finding in words that the question supplied has no place in the answer but the sentence itself.
    claim
        .findings
        .iter_mut()
        .filter(|finding| finding.hypothesis.text.is_empty())
        .for_each(|finding| finding.hypothesis = plan.span.clone());
    claim
}
