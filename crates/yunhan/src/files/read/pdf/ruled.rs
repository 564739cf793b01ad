//! Tables that are drawn with lines.

use hayro_interpret::kurbo::Rect;

use super::glyphs::Glyph;
use super::lines::{Fragment, joined, lines};
use super::page::{Cell, Table};

/// In points. Lines this close touch, or are one.
const TOUCHING: f64 = 3.0;
/// More lines than this in one direction, once joined, are a drawing.
const MOST_LINES: usize = 500;

/// A line along one axis.
#[derive(Clone, Copy)]
struct Rule {
    /// Where it stands on the other axis.
    at: f64,
    from: f64,
    to: f64,
}

impl Rule {
    fn reaches(&self, point: f64) -> bool {
        (self.from - TOUCHING..=self.to + TOUCHING).contains(&point)
    }

    fn crosses(&self, other: &Self) -> bool {
        self.reaches(other.at) && other.reaches(self.at)
    }
}

/// Joins the strokes that make up each line.
fn merged(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut whole: Vec<Rule> = Vec::new();
    for level in rules.chunk_by_mut(|a, b| b.at - a.at < TOUCHING) {
        let (at, first) = (level[0].at, whole.len());
        level.sort_by(|a, b| a.from.total_cmp(&b.from));
        for rule in level {
            match whole[first..]
                .last_mut()
                .filter(|last| last.reaches(rule.from))
            {
                Some(last) => last.to = last.to.max(rule.to),
                None => whole.push(Rule { at, ..*rule }),
            }
        }
    }
    whole
}

struct Grid {
    horizontal: Vec<Rule>,
    vertical: Vec<Rule>,
    /// The edges of the columns and of the rows.
    xs: Vec<f64>,
    ys: Vec<f64>,
}

/// Where `rules` stand, and the ends of those `across` them, since a table may be open at its sides.
fn edges(rules: &[Rule], across: &[Rule]) -> Vec<f64> {
    let from = across.iter().map(|rule| rule.from).fold(f64::MAX, f64::min);
    let to = across.iter().map(|rule| rule.to).fold(f64::MIN, f64::max);
    let mut edges: Vec<f64> = rules.iter().map(|rule| rule.at).chain([from, to]).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup_by(|next, kept| *next - *kept < TOUCHING);
    edges
}

fn grids(shapes: &[Rect]) -> Vec<Grid> {
    let (flat, upright): (Vec<&Rect>, Vec<&Rect>) = shapes
        .iter()
        .partition(|shape| shape.width() > shape.height());
    let mut horizontal = merged(
        flat.iter()
            .map(|shape| Rule {
                at: shape.center().y,
                from: shape.x0,
                to: shape.x1,
            })
            .collect(),
    );
    let mut vertical = merged(
        upright
            .iter()
            .map(|shape| Rule {
                at: shape.center().x,
                from: shape.y0,
                to: shape.y1,
            })
            .collect(),
    );
    let mut grids = Vec::new();
    while let Some(seed) = vertical
        .pop()
        .filter(|_| vertical.len().max(horizontal.len()) <= MOST_LINES)
    {
        let (mut own_horizontal, mut own_vertical, mut done) = (Vec::<Rule>::new(), vec![seed], 0);
        while let Some(&rule) = own_vertical.get(done) {
            for across in horizontal.extract_if(.., |other| other.crosses(&rule)) {
                own_vertical.extend(vertical.extract_if(.., |other| other.crosses(&across)));
                own_horizontal.push(across);
            }
            done += 1;
        }
        let (xs, ys) = (
            edges(&own_vertical, &own_horizontal),
            edges(&own_horizontal, &own_vertical),
        );
        if own_horizontal.len() > 1 && xs.len() > 2 && ys.len() > 2 {
            grids.push(Grid {
                horizontal: own_horizontal,
                vertical: own_vertical,
                xs,
                ys,
            });
        }
    }
    grids
}

impl Grid {
    /// The row and column that the middle of `glyph` is in.
    fn place(&self, glyph: &Glyph) -> Option<(usize, usize)> {
        let within = |edges: &[f64], at: f32| {
            edges
                .partition_point(|&edge| edge < f64::from(at))
                .checked_sub(1)
                .filter(|&index| index + 1 < edges.len())
        };
        within(&self.ys, glyph.y - glyph.size / 3.0)
            .zip(within(&self.xs, glyph.x + glyph.width / 2.0))
    }

    /// For each place, the place at which its cell begins.
    fn corners(&self) -> Vec<Vec<(usize, usize)>> {
        let is_ruled = |rules: &[Rule], at: f64, span: &[f64]| {
            rules.iter().any(|rule| {
                (rule.at - at).abs() < TOUCHING && rule.reaches((span[0] + span[1]) / 2.0)
            })
        };
        let mut corners: Vec<Vec<(usize, usize)>> = Vec::new();
        for (row, ys) in self.ys.windows(2).enumerate() {
            let mut own: Vec<(usize, usize)> = Vec::new();
            for (column, xs) in self.xs.windows(2).enumerate() {
                own.push(if column > 0 && !is_ruled(&self.vertical, xs[0], ys) {
                    own[column - 1]
                } else if row > 0
                    && corners[row - 1][column].1 == column
                    && !is_ruled(&self.horizontal, ys[0], xs)
                {
                    corners[row - 1][column]
                } else {
                    (row, column)
                });
            }
            corners.push(own);
        }
        corners
    }

    fn table(&self, glyphs: Vec<Glyph>, strikes: &[Rect]) -> Table {
        let corners = self.corners();
        let mut held: Vec<Vec<Vec<Glyph>>> = corners
            .iter()
            .map(|row| vec![Vec::new(); row.len()])
            .collect();
        for glyph in glyphs {
            let (row, column) = self
                .place(&glyph)
                .map_or((0, 0), |(row, column)| corners[row][column]);
            held[row][column].push(glyph);
        }
        let mut rows = Vec::new();
        for (row, places) in corners.iter().enumerate() {
            let cell = |same: &[(usize, usize)]| {
                let (top, column) = same[0];
                let lines = lines(std::mem::take(&mut held[top][column]), strikes);
                Cell {
                    lines: lines.iter().map(|line| joined(line)).collect(),
                    columns: same.len(),
                    width: self
                        .xs
                        .get(column + same.len())
                        .map(|right| (right - self.xs[column]) as f32),
                    is_continued: top < row,
                }
            };
            rows.extend(divided(places.chunk_by(PartialEq::eq).map(cell).collect()));
        }
        let (left, right) = (self.xs[0] as f32, self.xs[self.xs.len() - 1] as f32);
        Table {
            rows,
            left,
            right,
            top: self.ys[0] as f32,
        }
    }
}

/// A table that is ruled only between its columns has all its rows in one.
fn divided(row: Vec<Cell>) -> Vec<Vec<Cell>> {
    let count = row[0].lines.len();
    let is_figure = |line: &Fragment| {
        line.text
            .chars()
            .all(|c| c.is_ascii_digit() || ".,%-()".contains(c))
    };
    let is_level = |cell: &Cell| {
        let mut pairs = cell.lines.iter().zip(&row[0].lines);
        cell.lines.len() == count
            && pairs.all(|(own, first)| (own.y - first.y).abs() < own.size / 2.0)
    };
    if count < 2
        || !row.iter().all(is_level)
        || !row.iter().any(|cell| cell.lines.iter().all(is_figure))
    {
        return vec![row];
    }
    let nth = |index: usize| {
        row.iter()
            .map(|cell| Cell {
                lines: vec![cell.lines[index].clone()],
                ..*cell
            })
            .collect()
    };
    (0..count).map(nth).collect()
}

/// The tables that `rules` draw. Their glyphs are taken out of `glyphs`.
pub(super) fn tables(glyphs: &mut Vec<Glyph>, rules: &[Rect], strikes: &[Rect]) -> Vec<Table> {
    let mut tables = Vec::new();
    for grid in grids(rules) {
        let inside: Vec<Glyph> = glyphs
            .extract_if(.., |glyph| grid.place(glyph).is_some())
            .collect();
        tables.extend((!inside.is_empty()).then(|| grid.table(inside, strikes)));
    }
    tables
}
