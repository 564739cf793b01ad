//! Answers whose claims are labelled, as `docs/documents.md` describes them.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::Row;
use crate::document::{Answer, Verdict};
use crate::error::{Error, Result};
use crate::span::Span;

/// An answer, cut into claims that each have their right verdict.
#[derive(Clone, Debug)]
pub struct LabelledAnswer {
    /// The row's id.
    pub id: Value,
    /// Its text is that of the claims, joined.
    pub answer: Answer,
    pub(crate) claims: Vec<LabelledClaim>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Expected {
    Supported,
    Contradicted,
    Unsupported,
    /// Contradicted or unsupported.
    Bad,
    NoClaim,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct LabelledClaim {
    pub text: String,
    pub verdict: Expected,
    pub kind: Option<String>,
    /// Its words at fault.
    #[serde(default, deserialize_with = "one_or_more")]
    pub words: Vec<String>,
    /// Its clauses that claim nothing.
    #[serde(default, deserialize_with = "one_or_more")]
    pub asides: Vec<String>,
    /// The words of the sources that decide it.
    #[serde(default, deserialize_with = "one_or_more")]
    pub evidence: Vec<String>,
    /// Where it stands in the answer, in code points.
    #[serde(skip)]
    pub place: Range<usize>,
}

fn one_or_more<'de, D: Deserializer<'de>>(from: D) -> std::result::Result<Vec<String>, D::Error> {
    let texts: Vec<String> = match Value::deserialize(from)? {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text],
        list => serde_json::from_value(list).map_err(serde::de::Error::custom)?,
    };
    Ok(texts.into_iter().filter(|text| !text.is_empty()).collect())
}

impl Expected {
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Contradicted | Self::Unsupported | Self::Bad)
    }

    /// The verdict that is right, which is the one that was `said` if either would do.
    pub fn verdict(self, said: Verdict) -> Verdict {
        match self {
            Self::Supported => Verdict::Supported,
            Self::Contradicted => Verdict::Contradicted,
            Self::Bad if said.is_fault() => said,
            Self::Unsupported | Self::Bad => Verdict::Unsupported,
            Self::NoClaim => Verdict::NoClaim,
        }
    }
}

/// Each place, in code points, where one of the `parts` stands in `text`.
pub(crate) fn places<'a>(
    text: &'a str,
    parts: &'a [String],
) -> impl Iterator<Item = Range<usize>> + 'a {
    let found = parts
        .iter()
        .flat_map(move |part| text.match_indices(part.as_str()));
    found.map(|(byte, part)| {
        let start = text[..byte].chars().count();
        start..start + part.chars().count()
    })
}

impl LabelledClaim {
    pub fn overlaps(&self, span: &Span) -> bool {
        span.start < self.place.end && self.place.start < span.end
    }

    /// Whether the answer's character at `position` is in one of its `parts`.
    pub fn has_in(&self, parts: &[String], position: usize) -> bool {
        let within = position.wrapping_sub(self.place.start);
        places(&self.text, parts).any(|place| place.contains(&within))
    }
}

impl LabelledAnswer {
    pub(crate) fn is_faulty(&self) -> bool {
        self.claims.iter().any(|claim| claim.verdict.is_fault())
    }
}

impl Row {
    /// The row as an answer with labelled `claims`.
    pub fn labelled_answer(&self) -> Result<LabelledAnswer> {
        let sources = self.sources()?;
        let claims = self
            .fields
            .get("claims")
            .ok_or_else(|| Error::input("there are no claims"))?;
        let mut claims = Vec::<LabelledClaim>::deserialize(claims)
            .map_err(|error| Error::unreadable(error).at("claims"))?;
        let mut start = 0;
        for claim in &mut claims {
            claim.place = start..start + claim.text.chars().count();
            start = claim.place.end;
        }
        let text = claims.iter().map(|claim| claim.text.as_str()).collect();
        Ok(LabelledAnswer {
            id: self.id(),
            answer: Answer {
                text,
                sources,
                question: self.question()?,
            },
            claims,
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(claims: Value) -> Result<LabelledAnswer> {
        let row = json!({"source": ["甲"], "question": "多久？", "claims": claims});
        Row::new(serde_json::from_value(row).unwrap()).labelled_answer()
    }

    #[test]
    fn claims_know_their_places_and_their_words() {
        let claims = json!([{"text": "好的。", "verdict": "no_claim", "words": null}, {"text": "保修五年。", "verdict": "bad", "words": "五年"}]);
        let labelled = read(claims).unwrap();
        let faulty = &labelled.claims[1];
        let marked: Vec<usize> = (0..8)
            .filter(|&at| faulty.has_in(&faulty.words, at))
            .collect();
        assert_eq!(
            (labelled.answer.text.as_str(), marked),
            ("好的。保修五年。", vec![5, 6])
        );
    }

    #[test]
    fn an_unknown_verdict_is_named() {
        let error = read(json!([{"text": "好。", "verdict": "fine"}]))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("fine") && error.contains("supported"),
            "{error}"
        );
    }
}
