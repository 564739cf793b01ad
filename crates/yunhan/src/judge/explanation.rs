//! The events behind a judgement: both texts', what they share, and their drawings.

use serde::Serialize;

use crate::analysis::{Analysis, Reading};
use crate::error::Result;
use crate::finding::{Effect, Finding};
use crate::graph::Marks;
use crate::judge::Judge;
use crate::pair::Pair;
use crate::span::Span;

/// Both texts' events and values, and their maximum common subgraph.
///
/// ```
/// let pair = yunhan::Pair::new("青禾乳业关闭了两家工厂。", "青禾乳业关闭了工厂。");
/// let explanation = yunhan::Judge::fast().explain(&pair, &[])?;
/// assert!(explanation.shared_nodes.contains(&"关闭".to_owned()));
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// The text's events and values.
    pub text: Reading,
    /// The hypothesis's.
    pub hypothesis: Reading,
    /// The nodes of both graphs, folded.
    pub shared_nodes: Vec<String>,
    /// The edges of both, each as a predicate, a role and an argument.
    pub shared_edges: Vec<[String; 3]>,
    /// Formula 7, at the model's β.
    pub similarity: f64,
    /// The text's graph and the hypothesis's as SVG, with what they share in green and conflicts in red.
    #[serde(skip)]
    pub drawings: [String; 2],
}

impl Judge {
    /// Lays out the events of `pair`. The drawings mark the contradictions among its `findings`.
    pub fn explain(&self, pair: &Pair, findings: &[Finding]) -> Result<Explanation> {
        let text = self.analyse(&pair.text, pair.text_events.as_deref())?;
        let hypothesis = self.analyse(&pair.hypothesis, pair.hypothesis_events.as_deref())?;
        let (theirs, ours) = (text.graph(), hypothesis.graph());
        let common = theirs.common(&ours);
        let drawing = |analysis: &Analysis, side: fn(&Finding) -> &Span| {
            let spans = findings
                .iter()
                .filter(|finding| finding.effect == Effect::Contradicts)
                .map(side);
            let conflicts = spans
                .map(|span| &analysis.folded()[analysis.text().extent(span.start, span.end)])
                .collect();
            analysis.graph().to_svg(
                analysis.folded(),
                &Marks {
                    common: common.clone(),
                    conflicts,
                },
            )
        };
        Ok(Explanation {
            drawings: [
                drawing(&text, |finding| &finding.text),
                drawing(&hypothesis, |finding| &finding.hypothesis),
            ],
            shared_nodes: common.nodes.iter().map(|&node| node.to_owned()).collect(),
            shared_edges: common
                .edges
                .keys()
                .map(|&(from, to, role)| [from, role.name(), to].map(str::to_owned))
                .collect(),
            similarity: theirs.similarity(&ours, self.model().recipe().beta),
            text: text.reading(),
            hypothesis: hypothesis.reading(),
        })
    }
}
