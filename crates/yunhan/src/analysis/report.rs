//! An analysis as users see it: spans of their own text.

use serde::Serialize;

use super::Analysis;
use crate::span::Span;
use crate::tagger::Role;

/// A text's events and values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reading {
    /// In the order of their predicates.
    pub events: Vec<EventReport>,
    /// In the order of the text.
    pub values: Vec<ValueReport>,
}

/// An event of a [`Reading`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EventReport {
    /// The predicate.
    pub predicate: Span,
    /// Its arguments, in the order of the text.
    pub arguments: Vec<ArgumentReport>,
    /// The event in the paper's bracket notation.
    pub brackets: String,
}

/// An argument of an [`EventReport`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ArgumentReport {
    /// Where it stands.
    #[serde(flatten)]
    pub span: Span,
    /// What it is to the predicate.
    pub role: Role,
}

/// A value of a [`Reading`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ValueReport {
    /// Where it stands.
    #[serde(flatten)]
    pub span: Span,
    /// See [`Value::kind`](crate::value::Value::kind).
    pub kind: &'static str,
    /// The normal form.
    pub normal: String,
}

impl Analysis {
    /// The events and values, as spans of the original text.
    pub fn reading(&self) -> Reading {
        let events = self.events.iter().map(|event| {
            let mut arguments: Vec<_> = event
                .arguments
                .iter()
                .map(|a| ArgumentReport {
                    span: self.text.span(a.extent),
                    role: a.role,
                })
                .collect();
            arguments.sort_by_key(|argument| argument.span.start);
            EventReport {
                predicate: self.text.span(event.predicate),
                arguments,
                brackets: event.to_brackets(&self.text),
            }
        });
        let values = self.mentions.iter().map(|mention| ValueReport {
            span: self.text.span(mention.extent),
            kind: mention.value.kind(),
            normal: mention.value.to_string(),
        });
        Reading {
            events: events.collect(),
            values: values.collect(),
        }
    }
}
