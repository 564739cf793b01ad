//! Reading order: tells columns of prose from tables that have no lines, by the gutters that run between their text.

use super::lines::{Fragment, Line, joined};
use super::page::Table;
use super::unruled::unruled;

// All in ems.
const NARROWEST_GUTTER: f32 = 0.7;
const NARROWEST_COLUMN: f32 = 7.0;
/// A page has no more columns within columns than this.
const DEEPEST: usize = 4;

pub(super) enum Item {
    /// With the right edge of its column, if the page has several.
    Line(Fragment, Option<f32>),
    Table(Table),
}

pub(super) type Span = (f32, f32);

/// Adds the stretches that `line` covers to `covered`, which is in order.
pub(super) fn cover(covered: &[Span], line: &[Fragment]) -> Vec<Span> {
    let mut spans: Vec<Span> = covered
        .iter()
        .copied()
        .chain(line.iter().map(|fragment| (fragment.left, fragment.right)))
        .collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    spans.dedup_by(|next, kept| {
        let touches = next.0 - kept.1 < NARROWEST_GUTTER * line[0].size;
        kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
        touches
    });
    spans
}

/// How many of `lines`, from the first, have a gutter between them all, and the stretches that they cover.
fn band(lines: &[Line]) -> (usize, Vec<Span>) {
    let (mut count, mut covered) = (1, cover(&[], &lines[0]));
    for line in &lines[1..] {
        let wider = cover(&covered, line);
        if wider.len() < 2 {
            break;
        }
        (count, covered) = (count + 1, wider);
    }
    (count, covered)
}

/// The place of the first gutter that has a column of prose on each side.
fn prose_gutter(lines: &[Line], covered: &[Span]) -> Option<f32> {
    let is_prose = |&(left, right): &Span| {
        let inside = || {
            lines
                .iter()
                .flatten()
                .filter(move |fragment| (left..right).contains(&fragment.left))
        };
        let has_stop = |fragment: &Fragment| {
            fragment.text.contains(['。', '！', '？']) || fragment.text.contains(". ")
        };
        inside().any(|fragment| fragment.width() >= NARROWEST_COLUMN) && inside().any(has_stop)
    };
    let [first, second, ..] = covered[..] else {
        return None;
    };
    (is_prose(&first) && is_prose(&(second.0, covered[covered.len() - 1].1)))
        .then(|| (first.1 + second.0) / 2.0)
}

/// How many of `lines` come before the right-hand column begins, if they end in rows of short cells.
fn rows_above_columns(lines: &[Line], gutter: f32) -> Option<usize> {
    let is_wide = |fragment: &Fragment| fragment.width() >= NARROWEST_COLUMN;
    let begins = lines.iter().position(|line| {
        line.iter()
            .any(|fragment| fragment.left > gutter && is_wide(fragment))
    })?;
    let is_row = |line: &Line| line.len() > 1 && !line.iter().any(is_wide);
    let last = lines[..begins].iter().rposition(is_row)?;
    (last > 0 && is_row(&lines[last - 1])).then_some(last + 1)
}

/// `lines` and the ruled `tables` among them, in reading order.
pub(super) fn items(lines: Vec<Line>, mut tables: Vec<Table>) -> Vec<Item> {
    tables.sort_by(|a, b| b.top.total_cmp(&a.top));
    let mut items = Vec::new();
    arrange(&lines, &mut tables, None, 0, &mut items);
    items
}

/// `tables` are in order up the page.
fn arrange(
    mut lines: &[Line],
    tables: &mut Vec<Table>,
    edge: Option<f32>,
    depth: usize,
    items: &mut Vec<Item>,
) {
    while let Some(first) = lines.first() {
        while let Some(table) = tables.pop_if(|table| table.top < first[0].y) {
            items.push(Item::Table(table));
        }
        let (mut count, mut covered) = band(lines);
        let crosses = |table: &&Table| {
            covered.len() > 1 && table.left < covered[0].1 && covered[1].0 < table.right
        };
        if let Some(table) = tables.iter().rev().find(crosses) {
            (count, covered) =
                band(&lines[..lines.partition_point(|line| line[0].y <= table.top).max(1)]);
        }
        // A table of short cells may stand right above columns, and share their gutter.
        if let Some(gutter) = prose_gutter(&lines[..count], &covered) {
            count = rows_above_columns(&lines[..count], gutter).unwrap_or(count);
            (count, covered) = band(&lines[..count]);
        }
        let gutter = (count > 1 && depth < DEEPEST)
            .then(|| prose_gutter(&lines[..count], &covered))
            .flatten();
        if let Some(gutter) = gutter {
            let bottom = lines[count - 1][0].y;
            for (is_left, edge) in [(true, covered[0].1), (false, covered[covered.len() - 1].1)] {
                let side = |line: &Line| {
                    line.iter()
                        .filter(|fragment| (fragment.left < gutter) == is_left)
                        .cloned()
                        .collect()
                };
                let column: Vec<Line> = lines[..count]
                    .iter()
                    .map(side)
                    .filter(|line: &Line| !line.is_empty())
                    .collect();
                let mut own = tables
                    .extract_if(.., |table| {
                        table.top < bottom && (table.left < gutter) == is_left
                    })
                    .collect();
                arrange(&column, &mut own, Some(edge), depth + 1, items);
            }
        } else {
            let band = &lines[..count];
            let mut done = 0;
            while done < count {
                let table = unruled(&band[done..]);
                let taken = table.as_ref().map_or(1, |(_, taken)| *taken);
                items.push(table.map_or_else(
                    || Item::Line(joined(&band[done]), edge),
                    |(table, _)| Item::Table(table),
                ));
                done += taken;
                // What follows a line of prose may be columns after all.
                if band[0].len() == 1 && count <= 3 {
                    count = done;
                }
            }
        }
        lines = &lines[count..];
    }
    items.extend(tables.drain(..).rev().map(Item::Table));
}
