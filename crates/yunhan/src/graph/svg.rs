//! Draws an event graph: predicates in a column on the left, their arguments in a column on the right.

use std::fmt::Write;

use html_escape::encode_text;

use super::EventGraph;

const ROW: f64 = 38.0;
const BOX: f64 = 28.0;
const GAP: f64 = 130.0;
const MARGIN: f64 = 6.0;
const FONT: f64 = 14.0;
/// A longer label is shortened in its box, and shown whole on hovering.
const LONGEST_LABEL: usize = 14;

/// What to colour in a drawing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks<'a> {
    /// The subgraph shared with the other text, in green.
    pub common: EventGraph<'a>,
    /// Folded words at fault. Nodes that hold one are red.
    pub conflicts: Vec<&'a str>,
}

fn label(word: &str) -> String {
    match word.char_indices().nth(LONGEST_LABEL) {
        Some((cut, _)) => format!("{}…", &word[..cut]),
        None => word.to_owned(),
    }
}

fn width(word: &str) -> f64 {
    label(word)
        .chars()
        .map(|c| if c.is_ascii() { 0.62 * FONT } else { FONT })
        .sum::<f64>()
        + 20.0
}

impl EventGraph<'_> {
    /// The graph as an SVG element, drawn as in the paper, with nodes in the order of `folded`, their text.
    pub(crate) fn to_svg(&self, folded: &str, marks: &Marks) -> String {
        let position = |word: &str| (word.as_ptr() as usize).wrapping_sub(folded.as_ptr() as usize);
        let mut predicates: Vec<&str> = self.predicates.iter().copied().collect();
        predicates.sort_by_key(|word| position(word));
        let rank: rustc_hash::FxHashMap<&str, usize> =
            predicates.iter().copied().zip(0..).collect();
        // Each argument lies level with the mean of its predicates, which keeps edges from crossing.
        let mut pulls = std::collections::BTreeMap::<&str, (usize, usize)>::new();
        for (from, to, _) in self.edges.keys() {
            let pull = pulls.entry(to).or_default();
            *pull = (pull.0 + rank[from], pull.1 + 1);
        }
        let mut arguments: Vec<&str> = pulls.keys().copied().collect();
        arguments.sort_by_key(|word| (pulls[word].0 * 60 / pulls[word].1, position(word)));
        let row: rustc_hash::FxHashMap<&str, usize> = arguments.iter().copied().zip(0..).collect();

        let widest = |words: &[&str]| words.iter().map(|word| width(word)).fold(0.0, f64::max);
        let height = predicates.len().max(arguments.len()).max(1) as f64 * ROW;
        let centre = |index: usize, count: usize| (index as f64 + 0.5) * height / count as f64;
        let (left, right) = (
            MARGIN + widest(&predicates),
            MARGIN + widest(&predicates) + GAP,
        );
        let total = right + widest(&arguments) + MARGIN;
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{total:.0}" height="{height}" viewBox="0 0 {total:.0} {height}" font-family="sans-serif" font-size="{FONT}" text-anchor="middle"><title>{}</title>"#,
            encode_text(&predicates.join(", "))
        );
        let mut roles = String::new();
        for edge @ (from, to, role) in self.edges.keys() {
            let (y1, y2) = (
                centre(rank[from], predicates.len()),
                centre(row[to], arguments.len()),
            );
            let (colour, weight) = if marks.common.edges.contains_key(edge) {
                ("#1a7f4b", 2.0)
            } else {
                ("#98a1ad", 1.2)
            };
            let _ = write!(
                svg,
                r#"<path d="M{left:.0} {y1:.0}L{right:.0} {y2:.0}" stroke="{colour}" stroke-width="{weight}"/>"#
            );
            // Edges meet at their ends, so a role sits nearer the end that has fewer of them.
            let along = if pulls[to].1 > 1 { 0.42 } else { 0.78 };
            let (x, y) = (left + GAP * along, y1 + (y2 - y1) * along + 4.0);
            let _ = write!(
                roles,
                r##"<text x="{x:.0}" y="{y:.0}" font-size="11" fill="#3d4654" stroke="#fff" stroke-width="4" paint-order="stroke">{}</text>"##,
                role.name()
            );
        }
        svg += &roles;
        for (words, radius) in [(&predicates, 0.0), (&arguments, BOX / 2.0)] {
            for (index, &word) in words.iter().enumerate() {
                let (fill, stroke) = match word {
                    _ if marks.conflicts.iter().any(|conflict| {
                        word.contains(conflict) || (word.len() > 3 && conflict.contains(word))
                    }) =>
                    {
                        ("#fde8e6", "#c0362c")
                    }
                    _ if marks.common.nodes.contains(word) => ("#e3f5ea", "#1a7f4b"),
                    _ => ("#fff", "#6b7480"),
                };
                let (w, y) = (width(word), centre(index, words.len()));
                let x = if radius == 0.0 { left - w } else { right };
                let _ = write!(
                    svg,
                    r##"<g><title>{}</title><rect x="{x:.0}" y="{:.0}" width="{w:.0}" height="{BOX}" rx="{radius}" fill="{fill}" stroke="{stroke}"/><text x="{:.0}" y="{:.0}" fill="#1c2430">{}</text></g>"##,
                    encode_text(word),
                    y - BOX / 2.0,
                    x + w / 2.0,
                    y + 5.0,
                    encode_text(&label(word))
                );
            }
        }
        svg + "</svg>"
    }
}
