//! Which events of a pair are drawn, and in which colours.

use crate::analysis::Analysis;
use crate::finding::{Effect, Finding};
use crate::graph::svg::{self, Tint, Tree};
use crate::span::{Extent, Span};
use crate::tagger::{Argument, Event};
use crate::value::Value;

/// More events than this are no longer taken in at a glance.
pub(super) const MOST_DRAWN: usize = 8;

/// What a stretch of words is compared by: its values, and the folded words around them.
struct Meaning<'a> {
    words: Vec<&'a str>,
    values: Vec<&'a Value>,
}

impl<'a> Meaning<'a> {
    fn new(analysis: &'a Analysis, extent: Extent) -> Self {
        let (mut words, mut values, mut done) = (Vec::new(), Vec::new(), extent.start);
        for mention in analysis
            .mentions()
            .iter()
            .filter(|mention| extent.contains(mention.extent))
        {
            words.push(&analysis.folded()[done..mention.extent.start.max(done)]);
            values.push(&mention.value);
            done = done.max(mention.extent.end);
        }
        words.push(&analysis.folded()[done..extent.end]);
        Self { words, values }
    }

    fn is(&self, other: &Self) -> bool {
        self.words == other.words
            && self
                .values
                .iter()
                .zip(&other.values)
                .all(|(a, b)| a.is_same(b))
    }
}

struct Side<'a> {
    analysis: &'a Analysis,
    events: Vec<&'a Event>,
    conflicts: Vec<&'a Span>,
}

fn nodes(event: &Event) -> impl Iterator<Item = Extent> {
    event
        .arguments
        .iter()
        .map(|argument| argument.extent)
        .chain([event.predicate])
}

impl<'a> Side<'a> {
    /// Of too many events, it keeps those in conflict and then those whose predicate `is_wanted`.
    fn new(
        analysis: &'a Analysis,
        conflicts: Vec<&'a Span>,
        is_wanted: impl Fn(&Span) -> bool,
    ) -> Self {
        let mut side = Self {
            analysis,
            events: Vec::new(),
            conflicts,
        };
        let is_in_conflict =
            |event: &&Event| nodes(event).any(|extent| side.is_in_conflict(extent));
        let (mut events, others): (Vec<&Event>, Vec<&Event>) =
            analysis.events().iter().partition(is_in_conflict);
        let is_short = analysis.events().len() <= MOST_DRAWN;
        events.extend(
            others
                .into_iter()
                .filter(|event| is_short || is_wanted(&analysis.text().span(event.predicate))),
        );
        events.truncate(MOST_DRAWN);
        events.sort_by_key(|event| event.predicate);
        side.events = events;
        side
    }

    fn is_in_conflict(&self, extent: Extent) -> bool {
        let span = self.analysis.text().span(extent);
        self.conflicts
            .iter()
            .any(|conflict| conflict.overlaps(&span))
    }

    fn draw(&self, other: &Self) -> String {
        let is_same = |ours: Extent, theirs: Extent| {
            Meaning::new(self.analysis, ours).is(&Meaning::new(other.analysis, theirs))
        };
        let tint = |extent: Extent| match () {
            _ if self.is_in_conflict(extent) => Tint::Conflict,
            _ if other
                .events
                .iter()
                .copied()
                .flat_map(nodes)
                .any(|theirs| is_same(extent, theirs)) =>
            {
                Tint::Shared
            }
            _ => Tint::Plain,
        };
        let tree = |event: &&Event| {
            let is_shared = |ours: &Argument| {
                let alike = other
                    .events
                    .iter()
                    .filter(|theirs| is_same(event.predicate, theirs.predicate));
                alike
                    .flat_map(|theirs| &theirs.arguments)
                    .any(|theirs| theirs.role == ours.role && is_same(ours.extent, theirs.extent))
            };
            self.analysis.tree(event, tint, is_shared)
        };
        svg::draw(&self.events.iter().map(tree).collect::<Vec<Tree>>())
    }
}

/// The events of the text and of the hypothesis as SVG.
pub(super) fn drawings(
    [text, hypothesis]: [&Analysis; 2],
    evidence: &[Span],
    findings: &[Finding],
) -> [String; 2] {
    let conflicts = || {
        findings
            .iter()
            .filter(|finding| finding.effect == Effect::Contradicts)
    };
    let is_evidence = |predicate: &Span| evidence.iter().any(|passage| passage.overlaps(predicate));
    let text = Side::new(
        text,
        conflicts().map(|finding| &finding.text).collect(),
        is_evidence,
    );
    let hypothesis = Side::new(
        hypothesis,
        conflicts().map(|finding| &finding.hypothesis).collect(),
        |_| true,
    );
    [text.draw(&hypothesis), hypothesis.draw(&text)]
}

#[cfg(test)]
mod tests {
    use crate::judge::Judge;
    use crate::pair::Pair;

    /// The words of each node of the text's drawing, after its class.
    fn nodes(text: &str, hypothesis: &str) -> Vec<String> {
        let (judge, pair) = (Judge::fast(), Pair::new(text, hypothesis));
        let findings = judge.judge(text, hypothesis).unwrap().findings;
        let [drawing, _] = judge.explain(&pair, &findings).unwrap().drawings;
        let document = roxmltree::Document::parse(&drawing).unwrap();
        let words = |node: roxmltree::Node| {
            node.children()
                .filter_map(|line| line.text())
                .collect::<String>()
        };
        document
            .descendants()
            .filter_map(|node| Some(format!("{} {}", node.attribute("class")?, words(node))))
            .collect()
    }

    #[test]
    fn each_event_is_drawn_and_only_the_figure_at_fault_is_red() {
        let found = nodes("收入增长15%，利润增长5%，成本增长9%。", "利润增长6%。");
        assert_eq!(
            found.iter().filter(|node| node.ends_with(" 增长")).count(),
            3,
            "{found:?}"
        );
        assert!(
            found.contains(&"conflict 5%".into()) && found.contains(&"plain 15%".into()),
            "{found:?}"
        );
    }

    #[test]
    fn an_equal_value_is_shared_in_its_own_spelling() {
        assert!(
            nodes("這台雷射輸出5毫瓦。", "这台雷射输出0.005瓦。")
                .iter()
                .any(|node| node == "shared 5毫瓦")
        );
        assert!(
            nodes("這台雷射輸出5毫瓦。", "他来了。")
                .iter()
                .any(|node| node == "plain 輸出")
        );
    }

    #[test]
    fn of_a_long_text_only_the_evidence_is_drawn() {
        let text = "工人修好了屋顶。学生打扫了操场。".repeat(5) + "厨师烤了面包。";
        assert_eq!(
            nodes(&text, "厨师烤了面包。"),
            ["shared 烤", "shared 厨师", "shared 面包"]
        );
    }
}
