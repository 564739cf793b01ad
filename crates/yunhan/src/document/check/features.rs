//! What the classifier of claims sees: the worst words, what is accounted for, and the pair's features.
//!
//! A saved model finds these by name, so one whose meaning changes needs a new name.

use std::sync::LazyLock;

use super::account::Standing;
use super::binding::Binding;
use super::hypothesis::CLAIMS;
use super::inquiry::Inquiry;
use super::pairing::FEATURE_NAMES;
use super::reading::{Reading, Word};
use super::sentence::{Reply, Sentence};
use super::signs::Sign;
use super::sources::Sources;
use crate::feature::FeatureVector;
use crate::model::classifier::softmax;
use crate::passage::Role;
use crate::passage::window::is_foreign;
use crate::span::Extent;
use crate::value::Comparison;

/// No verdict that goes into the classifier is surer than this.
const LEAST_PROBABILITY: f32 = 1e-3;

/// Every feature's name, as `group: name`.
pub(super) static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let own = FeatureVector::names(|dense| Summary::default().put(dense));
    own.into_iter()
        .chain(FEATURE_NAMES.iter().cloned())
        .collect()
});

/// What the features are computed from.
#[derive(Default)]
struct Summary<'a> {
    /// The signs of each letter, digit or Chinese character of each clause that claims something.
    clauses: Vec<Vec<u32>>,
    standings: &'a [Standing],
    contests: Vec<Contest>,
    words: &'a [Word],
    /// The reader's verdict on the whole, and by the words.
    verdicts: [[f32; 3]; 2],
    as_a_pair: Option<[f32; 3]>,
    sureness: f32,
    omitted: [f32; 2],
    foreign_share: f32,
    is_item: bool,
    is_heading: bool,
    has_question: bool,
}

/// A figure of the claim that has rivals in the evidence.
struct Contest {
    binding: Binding,
    is_stated: bool,
    is_derived: bool,
    /// The reader's probability that it is at fault.
    doubt: f32,
    /// The reader looks for it at a figure that differs.
    points_to_rival: bool,
}

fn logarithms(probabilities: [f32; 3]) -> [f32; 3] {
    probabilities.map(|probability| probability.max(LEAST_PROBABILITY).ln())
}

impl Reading {
    /// The log probabilities of the verdicts by the whole sentence, and by its words, of which one at fault is enough.
    fn verdicts(&self) -> [[f32; 3]; 2] {
        let odds = |fault: fn(&Word) -> f32| {
            self.words
                .iter()
                .map(|word| fault(word) / (word.supported + word.aside).max(LEAST_PROBABILITY))
                .sum::<f32>()
        };
        let by_words = [
            1.0,
            odds(|word| word.contradicted),
            odds(|word| word.not_given),
        ];
        let mut whole = self.logits;
        softmax(&mut whole);
        [
            whole,
            by_words.map(|odds| odds / by_words.iter().sum::<f32>()),
        ]
        .map(logarithms)
    }
}

impl Inquiry {
    /// The logits that the classifier corrects.
    pub fn prior(&self) -> [f32; 3] {
        let read = self.reading.as_ref().map(Reading::verdicts);
        let verdicts: Vec<[f32; 3]> = read.into_iter().flatten().chain(self.as_a_pair()).collect();
        std::array::from_fn(|class| {
            verdicts.iter().map(|verdict| verdict[class]).sum::<f32>() / verdicts.len() as f32
        })
    }

    /// The log probabilities of the verdicts on it as a pair, if it was judged as one.
    fn as_a_pair(&self) -> Option<[f32; 3]> {
        let distribution = &self.pairing.distribution;
        (!distribution.is_empty())
            .then(|| logarithms(std::array::from_fn(|class| distribution[class].1)))
    }

    /// In the order of [`NAMES`].
    pub fn features(&self, reply: &Reply, sources: &Sources) -> Vec<f32> {
        let sentence = &reply.sentences[self.sentence];
        let windows = &self.selection.windows;
        let foreign = windows
            .iter()
            .filter(|&&window| is_foreign(sources.window(window).words.as_str()))
            .count();
        let omitted = |is_worded| {
            self.pairing
                .missing
                .as_ref()
                .filter(|missing| missing.is_worded == is_worded)
                .map_or(0.0, |missing| missing.weight)
        };
        let summary = Summary {
            clauses: self.clause_signs(sentence),
            standings: &self.account.standings,
            contests: self.contests(sentence, sources),
            words: self.reading.as_ref().map_or(&[], |reading| &reading.words),
            verdicts: self
                .reading
                .as_ref()
                .map(Reading::verdicts)
                .unwrap_or_default(),
            as_a_pair: self.as_a_pair(),
            sureness: self.pairing.sureness,
            omitted: [true, false].map(omitted),
            foreign_share: foreign as f32 / windows.len().max(1) as f32,
            is_item: sentence.is_item,
            is_heading: sentence.role == Role::Heading,
            has_question: !reply.question.folded().is_empty(),
        };
        let mut dense = FeatureVector::default();
        summary.put(&mut dense);
        [dense.values, self.pairing.features.clone()].concat()
    }

    fn contests(&self, sentence: &Sentence, sources: &Sources) -> Vec<Contest> {
        let words = self.reading.iter().flat_map(|reading| &reading.words);
        let mut contests = Vec::new();
        let figures = sentence.figures.iter().zip(&self.account.standings);
        for ((figure, standing), binding) in figures.zip(&self.bindings) {
            let Some(binding) = *binding else { continue };
            let own = words
                .clone()
                .filter(|word| word.extent.overlaps(figure.extent));
            let is_rival = |(window, at): (usize, Extent)| {
                sources.window(window).figures.iter().any(|theirs| {
                    theirs.extent.overlaps(at) && theirs.compare(figure) == Comparison::Incompatible
                })
            };
            if !matches!(standing, Standing::Asked | Standing::Repeated) {
                contests.push(Contest {
                    binding,
                    is_stated: matches!(standing, Standing::Stated(_)),
                    is_derived: standing.is_founded() && !matches!(standing, Standing::Stated(_)),
                    doubt: own.clone().map(Word::fault).fold(0.0, f32::max),
                    points_to_rival: own.filter_map(|word| word.counterpart).any(is_rival),
                });
            }
        }
        contests
    }

    fn clause_signs(&self, sentence: &Sentence) -> Vec<Vec<u32>> {
        let claims = sentence
            .clauses()
            .into_iter()
            .zip(&self.claim_chances)
            .filter(|(_, chance)| **chance >= CLAIMS);
        let signs = |(clause, _): (Extent, _)| {
            let characters = sentence.body.as_str()[clause]
                .char_indices()
                .filter(|(_, c)| c.is_alphanumeric());
            characters
                .map(|(at, c)| {
                    self.signs.of(Extent::new(
                        clause.start + at,
                        clause.start + at + c.len_utf8(),
                    ))
                })
                .collect()
        };
        claims.map(signs).collect()
    }
}

impl Summary<'_> {
    fn put(&self, dense: &mut FeatureVector) {
        self.put_words(dense);
        self.put_coverage(dense);
        self.put_bindings(dense);
        let [supported, contradicted, unsupported] = self.as_a_pair.unwrap_or_default();
        dense.put("pair: judged", self.as_a_pair.is_some());
        dense.put("pair: contradicted", contradicted - supported);
        dense.put("pair: unsupported", unsupported - supported);
        let count = |is_wanted: fn(&Standing) -> bool| {
            (self
                .standings
                .iter()
                .filter(|standing| is_wanted(standing))
                .count() as f32)
                .sqrt()
        };
        dense.put(
            "figures: stated",
            count(|standing| matches!(standing, Standing::Stated(_) | Standing::Follows(_))),
        );
        dense.put(
            "figures: given",
            count(|standing| matches!(standing, Standing::Asked | Standing::Repeated)),
        );
        dense.put(
            "figures: derived",
            count(|standing| matches!(standing, Standing::Derived(_))),
        );
        dense.put(
            "figures: within a range",
            count(|standing| *standing == Standing::Within),
        );
        dense.put(
            "figures: plausible",
            count(|standing| *standing == Standing::Plausible),
        );
        dense.put(
            "figures: unfounded",
            count(|standing| *standing == Standing::Unfounded),
        );
        let has = |sign: Sign| {
            self.clauses
                .iter()
                .flatten()
                .any(|signs| signs & sign.bit() != 0)
        };
        dense.put("figures: agrees", has(Sign::Agrees));
        dense.put("figures: differs", has(Sign::Differs));
        dense.put("rules: surest contradiction", self.sureness);
        dense.put("rules: blocked", has(Sign::Blocked));
        dense.put("rules: opposed", has(Sign::Opposed));
        dense.put("rules: omitted condition", self.omitted[0].sqrt());
        dense.put("rules: omitted qualifier", self.omitted[1].sqrt());
        dense.put("setting: foreign evidence", self.foreign_share);
        dense.put("setting: item", self.is_item);
        dense.put("setting: heading", self.is_heading);
        dense.put("setting: question", self.has_question);
    }

    fn put_words(&self, dense: &mut FeatureVector) {
        for (by, [supported, contradicted, unsupported]) in
            ["whole", "words"].into_iter().zip(self.verdicts)
        {
            dense.put(
                format_args!("words: contradicted by {by}"),
                contradicted - supported,
            );
            dense.put(
                format_args!("words: unsupported by {by}"),
                unsupported - supported,
            );
        }
        let worst = |fault: fn(&Word) -> f32| self.words.iter().map(fault).fold(0.0, f32::max);
        dense.put("words: worst not given", worst(|word| word.not_given));
        dense.put("words: worst contradicted", worst(|word| word.contradicted));
        dense.put(
            "words: all at fault",
            self.words.iter().map(Word::fault).sum::<f32>().sqrt(),
        );
        dense.put(
            "words: share aside",
            self.words.iter().map(|word| word.aside).sum::<f32>() / self.words.len().max(1) as f32,
        );
    }

    fn put_bindings(&self, dense: &mut FeatureVector) {
        let most = |value: &dyn Fn(&Contest) -> Option<f32>| {
            self.contests.iter().filter_map(value).reduce(f32::max)
        };
        let stated =
            |value: fn(&Contest) -> f32| most(&|contest| contest.is_stated.then(|| value(contest)));
        let margin = stated(|contest| contest.binding.margin);
        let fit = |is_derived: bool| {
            most(&|contest| {
                (!contest.is_stated && contest.is_derived == is_derived)
                    .then_some(contest.binding.fit)
            })
        };
        for (name, value) in [
            ("contested", margin.map(|_| 1.0)),
            ("worst margin", margin),
            ("out of place", margin.map(|margin| margin.max(0.0).sqrt())),
            (
                "out of place and doubted",
                stated(|contest| (contest.binding.margin.max(0.0) * contest.doubt).sqrt()),
            ),
            (
                "in place and doubted",
                stated(|contest| ((-contest.binding.margin).max(0.0) * contest.doubt).sqrt()),
            ),
            (
                "rival's fit",
                stated(|contest| contest.binding.fit * f32::from(contest.binding.margin > 0.0)),
            ),
            (
                "points to a rival",
                stated(|contest| f32::from(contest.points_to_rival)),
            ),
            ("rival of a derived figure", fit(true)),
            ("rival of an unfounded figure", fit(false)),
        ] {
            dense.put(format_args!("binding: {name}"), value.unwrap_or(0.0));
        }
    }

    fn put_coverage(&self, dense: &mut FeatureVector) {
        let all = self.clauses.concat();
        let share = |signs: &[u32], wanted: u32| {
            signs.iter().filter(|signs| *signs & wanted != 0).count() as f32
                / signs.len().max(1) as f32
        };
        let given = [
            Sign::Stated,
            Sign::Asked,
            Sign::Follows,
            Sign::Derived,
            Sign::Repeated,
        ]
        .iter()
        .fold(0, |bits, sign| bits | sign.bit());
        let accounted = given | Sign::Copied2.bit() | Sign::Echoed.bit() | Sign::Aligned.bit();
        for (name, wanted) in [
            ("characters", Sign::Copied1.bit()),
            ("pairs", Sign::Copied2.bit()),
            ("runs of 4", Sign::Copied4.bit()),
            ("runs of 8", Sign::Copied8.bit()),
            ("accounted", accounted),
        ] {
            // A clause of a few characters is mostly a connective.
            let clauses = self.clauses.iter().filter(|clause| clause.len() > 4);
            let gaps = all.split(|signs| signs & wanted != 0).map(<[u32]>::len);
            dense.put(format_args!("coverage: {name}"), share(&all, wanted));
            dense.put(
                format_args!("coverage: {name} in the worst clause"),
                clauses
                    .map(|clause| share(clause, wanted))
                    .fold(1.0, f32::min),
            );
            dense.put(
                format_args!("coverage: longest gap in {name}"),
                (gaps.clone().max().unwrap_or(0) as f32).sqrt(),
            );
            dense.put(
                format_args!("coverage: all gaps in {name}"),
                (gaps.sum::<usize>() as f32).sqrt(),
            );
        }
        dense.put(
            "coverage: echoes the question",
            share(&all, Sign::Echoed.bit()),
        );
        dense.put("coverage: length", (all.len() as f32).ln_1p());
    }
}
