//! Draws events one under another: a predicate on the left, and a row for each of its arguments on the right.
//!
//! Each role has a stretch of line to itself and long words are wrapped, so nothing is cut or printed over.

use std::fmt::Write;

use html_escape::encode_text;

use crate::tagger::Role;

// In pixels.
const FONT: f64 = 14.0;
const LINE: f64 = 20.0;
const PADDING: f64 = 10.0;
const MARGIN: f64 = 4.0;
/// Between the two columns. The roles stand in its right part.
const GAP: f64 = 76.0;
const FORK: f64 = 16.0;
const BETWEEN_EVENTS: f64 = 12.0;
const WIDEST_LINE: f64 = 14.0 * FONT;
const GREEN: &str = "#1a7f4b";
const GREY: &str = "#6b7480";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tint {
    Plain,
    /// The other text has it too.
    Shared,
    Conflict,
}

pub(crate) struct Node {
    /// As the user wrote them.
    pub words: String,
    pub tint: Tint,
}

pub(crate) struct Branch {
    pub role: Role,
    pub argument: Node,
    pub is_shared: bool,
}

/// One event.
pub(crate) struct Tree {
    pub predicate: Node,
    pub branches: Vec<Branch>,
}

/// No font of the usual ones is wider than this.
fn width(text: &str) -> f64 {
    let share = |c: char| match c {
        'A'..='Z' | 'm' | 'w' | '%' | '@' | '&' => 1.0,
        _ if c.is_ascii() => 0.66,
        _ => 1.0,
    };
    text.chars().map(share).sum::<f64>() * FONT
}

impl Node {
    fn lines(&self) -> Vec<String> {
        let mut lines = vec![String::new()];
        // XML has no place for control characters.
        for c in self
            .words
            .chars()
            .map(|c| if c.is_control() { ' ' } else { c })
        {
            match lines.last_mut() {
                Some(line) if width(line) < WIDEST_LINE => line.push(c),
                _ => lines.push(c.into()),
            }
        }
        lines
    }

    fn width(&self) -> f64 {
        self.lines()
            .iter()
            .map(|line| width(line))
            .fold(0.0, f64::max)
            + 2.0 * PADDING
    }

    fn height(&self) -> f64 {
        self.lines().len() as f64 * LINE + 2.0 * MARGIN
    }

    /// With its left side at `x` and its centre at `y`.
    fn draw(&self, x: f64, y: f64, radius: f64, svg: &mut String) {
        let (class, fill, stroke) = match self.tint {
            Tint::Plain => ("plain", "#fff", GREY),
            Tint::Shared => ("shared", "#e3f5ea", GREEN),
            Tint::Conflict => ("conflict", "#fde8e6", "#c0362c"),
        };
        let (width, height) = (self.width(), self.height());
        let top = y - height / 2.0;
        let _ = write!(
            svg,
            r#"<g class="{class}"><rect x="{x:.0}" y="{top:.0}" width="{width:.0}" height="{height}" rx="{radius}" fill="{fill}" stroke="{stroke}"/>"#
        );
        for (number, line) in (1..).zip(self.lines()) {
            let (centre, baseline) = (x + width / 2.0, top + f64::from(number) * LINE - 1.0);
            let _ = write!(
                svg,
                r##"<text x="{centre:.0}" y="{baseline:.0}" fill="#1c2430">{}</text>"##,
                encode_text(&line)
            );
        }
        *svg += "</g>";
    }
}

impl Tree {
    /// Draws it from `top` down, with its predicate ending at `left`, and says where it ends.
    fn draw(&self, left: f64, top: f64, svg: &mut String) -> f64 {
        let row = |node: &Node| node.height() + 2.0 * MARGIN;
        let rows: f64 = self
            .branches
            .iter()
            .map(|branch| row(&branch.argument))
            .sum();
        let height = rows.max(row(&self.predicate));
        let (middle, fork, right) = (top + height / 2.0, left + FORK, left + GAP);
        self.predicate
            .draw(left - self.predicate.width(), middle, 0.0, svg);
        let mut next = middle - rows / 2.0;
        for Branch {
            role,
            argument,
            is_shared,
        } in &self.branches
        {
            let y = next + row(argument) / 2.0;
            let (colour, weight) = if *is_shared {
                (GREEN, 2.0)
            } else {
                (GREY, 1.0)
            };
            let _ = write!(
                svg,
                r#"<path d="M{left:.0} {middle:.0}L{fork:.0} {y:.0}H{right:.0}" fill="none" stroke="{colour}" stroke-width="{weight}"/>"#
            );
            let _ = write!(
                svg,
                r##"<text x="{:.0}" y="{:.0}" font-size="11" fill="#3d4654">{}</text>"##,
                fork.midpoint(right),
                y - MARGIN,
                role.name()
            );
            argument.draw(right, y, FONT, svg);
            next += row(argument);
        }
        top + height
    }
}

/// The `trees` as an SVG element.
pub(crate) fn draw(trees: &[Tree]) -> String {
    let left = MARGIN
        + trees
            .iter()
            .map(|tree| tree.predicate.width())
            .fold(0.0, f64::max);
    let arguments = trees
        .iter()
        .flat_map(|tree| &tree.branches)
        .map(|branch| branch.argument.width());
    let width = left + GAP + arguments.fold(0.0, f64::max) + MARGIN;
    let (mut body, mut height) = (String::new(), MARGIN);
    for tree in trees {
        height = tree.draw(left, height, &mut body) + BETWEEN_EVENTS;
    }
    let predicates: Vec<String> = trees
        .iter()
        .map(|tree| tree.predicate.lines().concat())
        .collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="{FONT}" text-anchor="middle"><title>{}</title>{body}</svg>"#,
        encode_text(&predicates.join(", "))
    )
}
