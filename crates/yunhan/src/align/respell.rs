//! Rewrites the text's values in the hypothesis's spelling, for an encoder that cannot do arithmetic.

use super::Alignment;
use super::derived::TOTALS;
use crate::value::{Aspect, Value};

impl crate::Analysis {
    /// This text and `hypothesis` as the encoder reads them, which `training/adapter` learns from.
    #[doc(hidden)]
    pub fn encoder_input(&self, hypothesis: &Self) -> [String; 2] {
        [&Alignment::new(self, hypothesis).respelled(), hypothesis.folded()].map(unstopped)
    }
}

/// Without its last full stop, and with none after a percentage. The tokenizer reads 4.8%。 as 4.8 and %。 but 4.8%，as
/// 4, a dot and 8%, and the encoder then takes them for different numbers.
pub(crate) fn unstopped(text: &str) -> String {
    text.strip_suffix(['。', '.']).filter(|rest| !rest.is_empty()).unwrap_or(text).replace("%。", "%;")
}

impl Alignment<'_> {
    /// The folded text, with each value that entails its counterpart spelled as the hypothesis spells it.
    pub fn respelled(&self) -> String {
        let mut edits = std::collections::BTreeMap::new();
        for pair in self.values.iter().filter(|pair| pair.entails() && pair.fit >= 0.3) {
            let (ours, theirs) = (self.hypothesis.word(pair.h), self.text.word(pair.t));
            let extent = self.text.terms[pair.t].extent;
            if theirs.contains(ours) && !ours.starts_with(|c: char| c.is_ascii_digit()) || theirs.starts_with(ours) {
                continue;
            }
            // The 每斤 of a rate stands apart from its figure, so the hypothesis's comes along.
            let per = |value: Option<&Value>| value.and_then(Value::amount).and_then(|amount| amount.per);
            if per(self.text.value(pair.t)).zip(per(self.hypothesis.value(pair.h))).is_some_and(|(a, b)| a != b) {
                let (before, _) = self.hypothesis.around(pair.h);
                let rate = before.rfind('每').map_or("", |at| &before[at..]);
                edits.entry(extent).or_insert_with(|| format!("{theirs}({rate}{ours})"));
            }
            // A place keeps its own name, which the hypothesis may also need.
            let keeps =
                matches!(self.text.value(pair.t), Some(Value::Place(_))) || self.hypothesis.folded().contains(theirs);
            edits.entry(extent).or_insert_with(|| if keeps { format!("{theirs}({ours})") } else { ours.to_owned() });
        }
        for derived in self.derived.iter().filter(|derived| derived.confirms) {
            let clause = self.text.clause_of(derived.from.1);
            let last = self.text.terms[clause.terms.end - 1].extent.end;
            let (before, _) = self.hypothesis.around(derived.h);
            let is_plain = self
                .hypothesis
                .value(derived.h)
                .and_then(Value::amount)
                .is_some_and(|amount| amount.aspect() == Aspect::Plain);
            let verb = if is_plain && TOTALS.iter().any(|cue| before.contains(cue)) {
                "合计"
            } else {
                &before[before.char_indices().rev().nth(2).map_or(0, |(at, _)| at)..]
            };
            edits
                .entry(crate::text::Extent::new(last, last))
                .or_insert_with(|| format!(",{verb}{}", self.hypothesis.word(derived.h)));
        }
        let (mut text, mut done) = (String::new(), 0);
        for (extent, spelling) in edits {
            text.extend([&self.text.folded()[done..extent.start], &spelling]);
            done = extent.end;
        }
        text + &self.text.folded()[done..]
    }
}
