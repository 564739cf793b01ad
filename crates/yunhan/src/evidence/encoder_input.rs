//! What the encoder reads. It cannot do arithmetic, so the text's values are respelled as the hypothesis has them.

use std::collections::BTreeMap;

use super::respective::spelled_out;
use crate::align::{Alignment, ValuePair};
use crate::conflict::{Assessment, Derived};
use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::text::raised_digit;
use crate::value::{Aspect, Bound, Comparison, Dimension, Sense, Unit, Value};

/// A value that fits its slot less well than this agrees only by chance, and keeps its spelling.
const LEAST_FIT: f32 = 0.3;
/// A worked-out figure is put into the text with this many of the characters before it: 提高了.
const VERB: usize = 3;

pub(crate) struct EncoderInput {
    pub text: String,
    pub hypothesis: String,
}

impl EncoderInput {
    /// Both sides folded, with their values as they are written.
    pub fn plain(alignment: &Alignment) -> Self {
        Self::new(alignment.text.folded(), alignment)
    }

    /// As `plain`, but each value that entails its counterpart is spelled as the hypothesis spells
    /// it, and each figure that is worked out follows the clause that it comes from.
    pub fn respelled(assessment: &Assessment) -> Self {
        let alignment = &assessment.alignment;
        let text = alignment.text;
        let mut edits = BTreeMap::new();
        for value in assessment
            .values
            .iter()
            .filter(|value| value.entails && value.pair.fit >= LEAST_FIT)
        {
            if let Some(spelling) = spelling(alignment, &value.pair) {
                edits
                    .entry(text.terms[value.pair.t].extent)
                    .or_insert(spelling);
            }
        }
        let after_clause = |term: usize| {
            let end = text.terms[text.clause_of(term).terms.end - 1].extent.end;
            Extent::new(end, end)
        };
        for derived in assessment.confirmed() {
            edits
                .entry(after_clause(derived.last))
                .or_insert_with(|| added_clause(alignment, derived));
        }
        for pair in &alignment.values {
            if let Some(note) = period_note(alignment, pair) {
                let spelling = || format!("{}({note})", text.word(pair.t));
                edits
                    .entry(text.terms[pair.t].extent)
                    .or_insert_with(spelling);
            }
            if let Some(item) = item_of_list(alignment, pair) {
                let clause = || format!(",其中有一个是{}", alignment.hypothesis.word(pair.h));
                edits.entry(after_clause(item)).or_insert_with(clause);
            }
        }
        let (mut respelled, mut done) = (String::new(), 0);
        for (extent, spelling) in edits {
            respelled.extend([&text.folded()[done..extent.start], &spelling]);
            done = extent.end;
        }
        let input = Self::new(&(respelled + &text.folded()[done..]), alignment);
        Self {
            text: spelled_out(&input.text),
            hypothesis: spelled_out(&input.hypothesis),
        }
    }

    fn new(text: &str, alignment: &Alignment) -> Self {
        Self {
            text: unstopped(&with_powers(text)),
            hypothesis: unstopped(&with_powers(alignment.hypothesis.folded())),
        }
    }
}

/// What the text's period says of the hypothesis's time, which the encoder does not see: that it begins then, ends
/// then or takes it in.
fn period_note(alignment: &Alignment, pair: &ValuePair) -> Option<String> {
    let (Value::Time(period), Value::Time(time)) = (pair.theirs, pair.ours) else {
        return None;
    };
    // 3月至5月间 says only when it was, and not that it lasted.
    if !period.is_range() || time.is_range() || alignment.text.word(pair.t).ends_with('间') {
        return None;
    }
    let hypothesis = alignment.hypothesis;
    let clause = &hypothesis.folded()[hypothesis.clause_of(pair.h).extent];
    let ours = hypothesis.word(pair.h);
    if clause.has_any(words!("ending")) {
        period.ends_at(time).then(|| format!("{ours}结束"))
    } else if clause.has_any(words!("beginning")) {
        period.begins_at(time).then(|| format!("{ours}开始"))
    } else {
        (pair.comparison == Comparison::Wider).then(|| format!("包括{ours}"))
    }
}

/// The item of the text's list of values that the hypothesis gives to one of its subjects, without saying which.
fn item_of_list(alignment: &Alignment, pair: &ValuePair) -> Option<usize> {
    let item = pair
        .comparison
        .entails()
        .then_some(pair.t)
        .or(pair.elsewhere)?;
    let is_unnamed = alignment
        .hypothesis
        .before(pair.h)
        .has_any(words!("one of them"));
    (is_unnamed && alignment.text.before(item).contains("分别")).then_some(item)
}

/// The tokenizer lowers a raised figure, and would make 106 of 10⁶.
fn with_powers(text: &str) -> String {
    let mut marked = String::with_capacity(text.len());
    for c in text.chars() {
        if (raised_digit(c).is_some() || c == '⁻') && marked.ends_with(|c: char| c.is_ascii_digit())
        {
            marked.push('^');
        }
        marked.push(c);
    }
    marked
}

/// Without its last full stop, and with none after a percentage. The tokenizer reads 4.8%。 as 4.8 and %。 but 4.8%，as
/// 4, a dot and 8%, and the encoder then takes them for different numbers.
fn unstopped(text: &str) -> String {
    text.strip_suffix(['。', '.'])
        .filter(|rest| !rest.is_empty())
        .unwrap_or(text)
        .replace("%。", "%;")
}

/// What to write for the text's value, unless it shows the hypothesis's already.
fn spelling(alignment: &Alignment, pair: &ValuePair) -> Option<String> {
    let (theirs, ours) = (
        alignment.text.word(pair.t),
        alignment.hypothesis.word(pair.h),
    );
    // The 亏损 or 最高 that makes the two agree comes along.
    if let (Value::Amount(a), Value::Amount(b)) = (pair.theirs, pair.ours)
        && a.sense != b.sense
        && (a.figure != b.figure || a.bound != b.bound)
        && (a.sense == Sense::Discount
            || b.sense == Sense::Discount
            || a.is_negative() != b.is_negative()
            || matches!(a.bound, Bound::UpTo(_)))
    {
        let before = alignment.hypothesis.before(pair.h);
        let start = before.char_indices().nth_back(VERB).map_or(0, |(at, _)| at);
        return Some(format!("{theirs}(即{}{ours})", &before[start..]));
    }
    if theirs.starts_with(ours)
        || (theirs.contains(ours) && !ours.starts_with(|c: char| c.is_ascii_digit()))
    {
        return None;
    }
    // The 每斤 of a rate stands apart from its figure, so the hypothesis's comes along.
    let per = |value: &Value| value.amount()?.per;
    if per(pair.theirs)
        .zip(per(pair.ours))
        .is_some_and(|(a, b)| a != b)
    {
        let before = alignment.hypothesis.before(pair.h);
        let rate = before
            .rfind('每')
            .or(before.rfind('一'))
            .or(before.rfind(['年', '月', '日']))
            .map_or("", |at| &before[at..]);
        return Some(format!("{theirs}({rate}{ours})"));
    }
    // A place keeps its own name, which the hypothesis may also need.
    let is_needed =
        matches!(pair.theirs, Value::Place(_)) || alignment.hypothesis.folded().contains(theirs);
    // Only what is certainly the same may be hidden, and 3次 is not 3人.
    let units = pair
        .theirs
        .amount()
        .zip(pair.ours.amount())
        .map(|(a, b)| [a.unit, b.unit]);
    let is_other_count = |[a, b]: [Unit; 2]| {
        a != b
            && [a, b].iter().all(|unit| {
                unit.dimension == Dimension::Count && !["个", "名", "位"].contains(&unit.name)
            })
    };
    let is_needed = is_needed || units.is_some_and(is_other_count);
    Some(if is_needed {
        format!("{theirs}({ours})")
    } else {
        ours.to_owned()
    })
}

fn added_clause(alignment: &Alignment, derived: &Derived) -> String {
    let hypothesis = alignment.hypothesis;
    let before = hypothesis.before(derived.h);
    let is_level = hypothesis
        .amount(derived.h)
        .is_some_and(|amount| amount.aspect() == Aspect::Plain);
    let verb = if is_level && before.has_any(words!("total")) {
        "合计"
    } else {
        &before[before
            .char_indices()
            .nth_back(VERB - 1)
            .map_or(0, |(at, _)| at)..]
    };
    format!(",{verb}{}", hypothesis.word(derived.h))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Analysis;

    #[test]
    fn only_values_that_follow_are_respelled() {
        for (text, hypothesis, respelled) in [
            ("堤坝全长1200米。", "堤坝全长1.2公里。", "堤坝全长1.2公里"),
            (
                "堤坝全长1200米。",
                "堤坝全长超过1公里。",
                "堤坝全长超过1公里",
            ),
            ("堤坝全长1200米。", "堤坝全长2.1公里。", "堤坝全长1200米"),
            ("堤坝全长一千多米。", "堤坝全长1200米。", "堤坝全长一千多米"),
            ("剧团来自长沙。", "剧团来自湖南。", "剧团来自长沙(湖南)"),
            ("大米每斤3元。", "大米每公斤6元。", "大米每斤3元(每公斤6元)"),
            (
                "水费从40元涨到50元。",
                "水费上涨了10元。",
                "水费从40元涨到50元,上涨了10元",
            ),
            (
                "男生有18人，女生有12人。",
                "男生和女生共30人。",
                "男生有18人,女生有12人,合计30人",
            ),
            (
                "2011.05-2014.08，他在船厂做工。",
                "他2013年在船厂做工。",
                "2011.05-2014.08(包括2013年),他在船厂做工",
            ),
            (
                "封路从7月2日23点持续到7月3日4点。",
                "封路7月3日4点结束。",
                "封路从7月2日23点持续到7月3日4点(7月3日4点结束)",
            ),
            (
                "展期为5月3日至9日。",
                "展览5月6日结束。",
                "展期为5月3日至9日",
            ),
            (
                "三个班分别有41人、45人、38人。",
                "有一个班有45人。",
                "三个班分别有41人、45人、38人,其中有一个是45人",
            ),
            (
                "利率为4.8%。期限不变。",
                "期限不变。",
                "利率为4.8%;期限不变",
            ),
        ] {
            let sides = [text, hypothesis].map(Analysis::given);
            let input = EncoderInput::respelled(&Assessment::new(&sides[0], &sides[1]));
            assert_eq!(input.text, respelled);
            assert_eq!(input.hypothesis, hypothesis.trim_end_matches('。'));
        }
    }
}
