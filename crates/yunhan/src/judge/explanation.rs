//! The events behind a judgement: both texts', what they share, and their drawings.

use std::sync::Arc;

use serde::Serialize;

use super::drawing::{MOST_DRAWN, drawings};
use crate::analysis::{Analysis, Reading};
use crate::error::Result;
use crate::finding::Finding;
use crate::judge::Judge;
use crate::pair::Pair;
use crate::passage::Index;
use crate::span::Span;
use crate::structure::Structure;

/// In characters: how much of a long text is taken as evidence.
const EVIDENCE: usize = 160;

/// Both texts' events and values, and their maximum common subgraph.
///
/// ```
/// let pair = yunhan::Pair::new("青禾乳业关闭了两家工厂。", "青禾乳业关闭了工厂。");
/// let explanation = yunhan::Judge::fast().explain(&pair, &[])?;
/// assert!(explanation.shared_nodes.contains(&"关闭".to_owned()));
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// If the text has too many events to draw, the passages of it that bear most on the hypothesis.
    pub evidence: Vec<Span>,
    /// The text's graph and the hypothesis's as SVG, with what they share in green and conflicts in red. Of a long
    /// text, only the events of the `evidence` are drawn.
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
        let evidence = self.evidence(&text, &pair.hypothesis, findings)?;
        Ok(Explanation {
            drawings: drawings([&text, &hypothesis], &evidence, findings),
            evidence,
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

    fn evidence(
        &self,
        text: &Analysis,
        hypothesis: &str,
        findings: &[Finding],
    ) -> Result<Vec<Span>> {
        if text.events().len() <= MOST_DRAWN {
            return Ok(Vec::new());
        }
        let document = Arc::new(Structure::parse(text.text().original()));
        let index = Index::of_evidence(
            vec![document],
            self.pipeline.longest_passage(),
            &self.watcher,
        )?;
        let is_quoted = |span: &Span| findings.iter().any(|finding| finding.text.overlaps(span));
        let mut spans: Vec<Span> = (0..index.passages.len())
            .map(|passage| index.span(passage))
            .filter(is_quoted)
            .collect();
        if spans.is_empty() {
            let nearest = index.select(hypothesis, &index.search(hypothesis), EVIDENCE);
            spans.extend(nearest.into_iter().map(|passage| index.span(passage)));
        }
        Ok(spans)
    }
}
