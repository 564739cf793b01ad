//! Table rows as sentences, so that a cell carries its row, its column and its unit.

use super::excerpt::{Excerpt, Stretch};
use super::markup::words;
use crate::text::Text;
use crate::value::Unit;

/// The cells of a line of a Markdown or tab-separated table.
pub(super) fn cells(line: Stretch<'_>) -> Option<Vec<Stretch<'_>>> {
    let mut cells: Vec<Stretch> = line
        .split(if line.text.contains('\t') {
            &['\t']
        } else {
            &['|']
        })
        .collect();
    if line.text.starts_with('|') && line.text.ends_with('|') && cells.len() > 2 {
        cells.pop();
        cells.remove(0);
    }
    (cells.len() > 1).then_some(cells)
}

/// Whether the row only rules off the header.
pub(super) fn is_rule(cells: &[Stretch]) -> bool {
    cells
        .iter()
        .all(|cell| cell.text.chars().all(|c| "-: ".contains(c)))
}

/// The unit that `text` names, as in 收入（亿元） or 单位：万元, and the byte at which that note begins.
pub(super) fn unit_note(text: &str) -> Option<(usize, &str)> {
    let start = text
        .rfind("单位")
        .or_else(|| text.rfind("單位"))
        .or_else(|| text.rfind(['（', '(']))
        .or_else(|| text.find('/'))?;
    let unit = text[start..]
        .trim_start_matches(['（', '(', '/', '单', '單', '位', '：', ':'])
        .trim_end_matches(['）', ')', '。'])
        .trim();
    let folded = Text::new(unit);
    let name = folded
        .folded()
        .trim_start_matches("人民币")
        .trim_start_matches(['百', '万', '亿']);
    let is_unit = !unit.is_empty()
        && (name.is_empty()
            || Unit::leading(name).is_some_and(|(_, length)| {
                length == name.len() || name[length..].starts_with('/')
            }));
    is_unit.then(|| (text[..start].trim_end_matches(['（', '(']).len(), unit))
}

/// The row as sentences of about `limit` characters at most, such as 调味品：2023年为27.35亿元，2022年为25.10亿元。
pub(super) fn sentences(
    source: usize,
    row: &[Stretch],
    header: &[Stretch],
    table_unit: &str,
    limit: usize,
) -> Vec<Excerpt> {
    let without_unit = |cell: Stretch| {
        words(
            source,
            Stretch {
                text: &cell.text[..unit_note(cell.text).map_or(cell.text.len(), |note| note.0)],
                ..cell
            },
        )
    };
    let mut label = Excerpt::default();
    if let Some(&first) = header
        .first()
        .filter(|_| row[0].text.chars().all(|c| c.is_ascii_digit()))
    {
        label.append(&without_unit(first));
    }
    label.append(&without_unit(row[0]));
    let mut sentences: Vec<Excerpt> = Vec::new();
    for (column, &cell) in row
        .iter()
        .enumerate()
        .skip(1)
        .filter(|(_, cell)| !cell.text.is_empty())
    {
        let mut clause = Excerpt::default();
        if let Some(&name) = header.get(column).filter(|name| !name.text.is_empty()) {
            clause.append(&without_unit(name));
            clause.glue("为");
        }
        clause.append(&words(source, cell));
        if cell.text.ends_with(|c: char| c.is_ascii_digit())
            && cell
                .text
                .chars()
                .all(|c| c.is_ascii_digit() || ".,-+~ ".contains(c))
        {
            let own = header
                .get(column)
                .and_then(|name| unit_note(name.text))
                .or_else(|| unit_note(row[0].text));
            clause.glue(own.map_or(table_unit, |note| note.1));
        }
        match sentences
            .last_mut()
            .filter(|last| last.len() + clause.len() < limit)
        {
            Some(last) => last.glue("，"),
            None => sentences.push(label.clone()),
        }
        let last = sentences.len() - 1;
        if sentences[last].len() == label.len() && label.len() > 0 {
            sentences[last].glue("：");
        }
        sentences[last].append(&clause);
    }
    if sentences.is_empty() {
        sentences.push(label);
    }
    sentences
        .iter_mut()
        .for_each(|sentence| sentence.glue("。"));
    sentences
}
