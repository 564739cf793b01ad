//! Which clauses of a sentence claim something, and the sentence as a hypothesis that stands alone.

use super::sentence::{Reply, Sentence};
use crate::conflict::arithmetic::Figure;
use crate::model::asides;
use crate::model::claims::{ClaimModel, sigmoid};
use crate::passage::Role;
use crate::passage::reply::{self, Part};
use crate::span::Extent;
use crate::structure::Excerpt;
use crate::value::Value;

/// A clause is a claim unless it is likelier not to be. A missed fault is silent, and a needless flag is seen.
pub(super) const CLAIMS: f32 = 0.5;
/// In characters. A longer heading would mostly add words that need no support.
const LONGEST_LEAD: usize = 20;

impl Sentence {
    /// Whether it only leads to what stands under it, by its form.
    fn leads_in(&self) -> bool {
        self.role == Role::Heading || self.body.as_str().ends_with(':')
    }

    /// Whether `clause` gives a value of the subject, and so is checked whatever a model thinks of it.
    pub fn gives_value(&self, clause: Extent, asked: &[Figure]) -> bool {
        let is_value = |figure: &&Figure| {
            let has_digit = figure.spelling.contains(|c: char| c.is_ascii_digit());
            match &figure.value {
                // 以下3点 counts the answer's own parts, and 2024年概况 is a title.
                Value::Amount(amount) if amount.unit.is_count() => has_digit && !self.leads_in(),
                Value::Amount(amount) => has_digit || amount.unit.is_currency(),
                Value::Time(_) | Value::Identifier(_) => has_digit && !self.leads_in(),
                _ => false,
            }
        };
        let mut values = self
            .figures
            .iter()
            .filter(|figure| clause.contains(figure.extent))
            .filter(is_value);
        values.any(|figure| !asked.iter().any(|asked| asked.compare(figure).entails()))
    }

    /// What the model of asides sees of each clause.
    pub fn clause_slots(&self) -> Vec<Vec<usize>> {
        let (text, clauses) = (self.body.as_str(), self.clauses());
        let ending = format!(
            "ends in {}",
            text.chars()
                .next_back()
                .filter(|c| !c.is_alphanumeric())
                .unwrap_or('_')
        );
        let opening = format!("opens with {}", text.chars().take(2).collect::<String>());
        let role = format!("{:?} {} {ending}", self.role, self.is_item);
        let slots = |(position, &clause): (usize, &Extent)| {
            let length = format!("{role} {}", text[clause].chars().count().max(1).ilog2());
            let place = format!(
                "{role} first {} last {}",
                position == 0,
                position + 1 == clauses.len()
            );
            asides::slots(&text[clause], &[&ending, &opening, &role, &length, &place])
        };
        clauses.iter().enumerate().map(slots).collect()
    }
}

/// For each clause, the probability that it claims something. Where there is a reader, it says later.
pub(super) fn claim_chances(model: &ClaimModel, reply: &Reply, sentence: &Sentence) -> Vec<f32> {
    let clauses = sentence.clauses();
    if !sentence.is_checked || model.has_reader {
        return vec![f32::from(sentence.is_checked); clauses.len()];
    }
    let chance =
        |(clause, slots): (Extent, Vec<usize>)| match sentence.gives_value(clause, &reply.asked) {
            true => 1.0,
            false => sigmoid(-model.asides.logit(&slots)),
        };
    clauses
        .into_iter()
        .zip(sentence.clause_slots())
        .map(chance)
        .collect()
}

/// What each sentence claims; nothing for one that is an aside. A pair needs a short reply spelled out with
/// the words of its question, and a reader does not.
pub(super) fn hypotheses(reply: &Reply, chances: &[Vec<f32>], spells_out: bool) -> Vec<Vec<Part>> {
    let mut is_first = spells_out && !reply.question.folded().is_empty();
    let parts = |(sentence, chances): (&Sentence, &Vec<f32>)| {
        let Some(claimed) = claimed(sentence, chances) else {
            return Vec::new();
        };
        // The first claim replies to the question, whatever greeting went before.
        let replied = std::mem::take(&mut is_first)
            .then(|| reply::parts(reply.question.original(), &claimed));
        replied
            .flatten()
            .unwrap_or_else(|| vec![Part::plain(under_lead(sentence, claimed))])
    };
    reply.sentences.iter().zip(chances).map(parts).collect()
}

fn claimed(sentence: &Sentence, chances: &[f32]) -> Option<Excerpt> {
    let is_claim = |&chance: &f32| chance >= CLAIMS;
    let (first, last) = (
        chances.iter().position(is_claim)?,
        chances.iter().rposition(is_claim)?,
    );
    if last - first + 1 == chances.len() {
        return Some(sentence.resolved.clone());
    }
    let clauses = sentence.clauses();
    let span = sentence.body.text.span(clauses[first].join(clauses[last]));
    Some(sentence.body.excerpt.slice(span.start, span.end))
}

/// An item is about what its lead-in names, but a figure there is the lead-in's own claim.
fn under_lead(sentence: &Sentence, claimed: Excerpt) -> Excerpt {
    let is_plain = |lead: &&String| {
        lead.chars().nth(LONGEST_LEAD).is_none() && !lead.contains(|c: char| c.is_ascii_digit())
    };
    let Some(lead) = sentence
        .leads
        .last()
        .filter(|_| sentence.is_item)
        .filter(is_plain)
    else {
        return claimed;
    };
    let mut whole = Excerpt::from(format!("{lead}：").as_str());
    whole.append(&claimed);
    whole
}
