//! The sentences of an answer or a long hypothesis, each made to stand alone.

use rayon::prelude::*;

use super::{Passage, Role as PassageRole, citation, passages};
use crate::analysis::{Analysis, Class};
use crate::error::Result;
use crate::span::Extent;
use crate::structure::{Excerpt, Structure};
use crate::tagger::{Role, is_anaphor};
use crate::watcher::Watcher;

const LONGEST_TOPIC: usize = 24;
const MOST_HEADINGS: usize = 3;

pub(crate) struct Statement {
    pub passage: Passage,
    /// The headings and lead-ins that it stands under, innermost first.
    pub headings: Vec<Excerpt>,
    /// Its words, with a leading pronoun or an omitted subject filled from what came before.
    pub resolved: Excerpt,
}

/// Character positions in a passage's body.
#[derive(Default)]
struct Opening {
    /// A subject that names someone or something.
    named: Option<(usize, usize)>,
    /// A pronoun for such a subject, or the empty place where one is left out.
    gap: Option<(usize, usize)>,
    has_subject: bool,
}

pub(crate) fn statements(
    document: &Structure,
    limit: usize,
    watcher: &Watcher,
) -> Result<Vec<Statement>> {
    let mut passages = passages(document, 0, limit);
    let read = |passage: &mut Passage| {
        watcher.check()?;
        if let Some(body) = citation::without_marks(&passage.body) {
            passage.body = body;
        }
        let analysis = Analysis::new(&passage.body.text);
        Ok(analysis
            .map(|analysis| opening(&analysis))
            .unwrap_or_default())
    };
    let openings: Vec<Opening> = passages.par_iter_mut().map(read).collect::<Result<_>>()?;
    // The last named subject, and whether the last sentence was still about it.
    let mut topic: Option<(Excerpt, bool)> = None;
    let statements = passages.iter().zip(openings).map(|(passage, opening)| {
        let mut resolved = passage.body.clone();
        match (opening.gap, &topic) {
            (Some((start, end)), Some((name, is_current)))
                if *is_current
                    || passage
                        .body
                        .slice(start, end)
                        .text
                        .starts_with(['该', '該', '他', '她']) =>
            {
                resolved = passage.body.slice(0, start);
                resolved.append(name);
                resolved.append(&passage.body.slice(end, passage.body.len()));
            }
            _ => topic
                .iter_mut()
                .for_each(|(_, is_current)| *is_current &= !opening.has_subject),
        }
        topic = opening
            .named
            .map(|(start, end)| (passage.body.slice(start, end), true))
            .or(topic.take());
        let headings = std::iter::successors(passage.heading, |&heading| passages[heading].heading);
        Statement {
            passage: passage.clone(),
            headings: headings
                .take(MOST_HEADINGS)
                .map(|heading| passages[heading].body.clone())
                .collect(),
            resolved,
        }
    });
    let has_words = |statement: &Statement| {
        statement.passage.role != PassageRole::Unread
            && statement.resolved.text.contains(char::is_alphanumeric)
    };
    Ok(statements.filter(has_words).collect())
}

fn opening(analysis: &Analysis) -> Opening {
    let folded = analysis.folded();
    let position = |extent| Some(analysis.text().span(extent)).map(|span| (span.start, span.end));
    let mut opening = Opening::default();
    let Some(first) = analysis.events().first() else {
        return opening;
    };
    let subject = first
        .filling(&[Role::A, Role::Th, Role::P])
        .filter(|subject| subject.end <= first.predicate.start)
        .min();
    let words = || {
        analysis
            .tokens()
            .iter()
            .map(|token| token.word.extent)
            .take_while(|word| word.end <= first.predicate.start)
    };
    // jieba reads 该公司 as one word or as two.
    let pronoun = words()
        .zip(words().skip(1).map(Some).chain([None]))
        .find_map(|(word, next)| {
            let phrase = if &folded[word] == "该" {
                word.join(next?)
            } else {
                word
            };
            let refers_to_subject = !folded[phrase].starts_with('此')
                && !folded[phrase].ends_with('们')
                && (!folded[phrase].starts_with('该') || is_named_kind(&folded[phrase]));
            (is_anaphor(&folded[phrase])
                && refers_to_subject
                && subject.is_none_or(|subject| phrase.start <= subject.start))
            .then_some(phrase)
        });
    opening.has_subject = subject.is_some() && pronoun.is_none();
    opening.gap = pronoun.and_then(position).or_else(|| {
        (subject.is_none()
            && analysis
                .terms
                .iter()
                .take_while(|term| term.extent.end <= first.predicate.start)
                .all(|term| !term.is_nominal())
            && !folded[..first.predicate.start].contains(',')
            && analysis
                .terms
                .iter()
                .all(|term| term.stance != crate::analysis::Stance::Conditional)
            && analysis
                .events()
                .iter()
                .all(|event| event.subject().is_none()))
        .then_some((0, 0))
    });
    if let Some(subject) = subject.filter(|_| pronoun.is_none()) {
        // Of 澜岳食品2023年的营收, the name is 澜岳食品.
        let terms = analysis.terms_in(subject);
        let name = terms.clone().take_while(|&term| {
            term == terms.start
                || (analysis.terms[term].is_nominal()
                    && analysis.terms[term - 1].extent.end == analysis.terms[term].extent.start)
        });
        let is_name = |term: usize| {
            analysis.terms[term].class == Class::Name
                || (term > terms.start && is_named_kind(analysis.word(term)))
        };
        let extent = name
            .clone()
            .map(|term| analysis.terms[term].extent)
            .reduce(Extent::join);
        opening.named = extent
            .filter(|_| name.clone().any(is_name))
            .and_then(position)
            .filter(|(start, end)| (2..=LONGEST_TOPIC).contains(&(end - start)));
    }
    opening
}

/// Whether the word ends as the names of bodies and products do, so that 该 before it points at a name.
fn is_named_kind(word: &str) -> bool {
    [
        "公司", "集团", "企业", "银行", "校", "院", "馆", "厂", "店", "机构", "品牌", "产品", "队",
        "市", "县", "药",
    ]
    .iter()
    .any(|kind| word.ends_with(kind))
}
