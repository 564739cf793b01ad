//! Table rows as sentences, so that a cell carries its row, its column and its unit.

use super::ticks;
use crate::lexicon::{HasAny, words};
use crate::span::Extent;
use crate::structure::{Cell, Excerpt};
use crate::text::{self, Text};
use crate::value::Unit;

/// Each with the bytes of the document that it stands for.
type Sentences = Vec<(Excerpt, Option<Extent>)>;

/// A line that says 单位 more often than this is no note on a table.
const MOST_NOTES: usize = 3;

/// The unit that a line above a table names: 单位：万元.
pub(super) fn table_unit(text: &str) -> Option<&str> {
    // It may stand among others: 编制单位：某公司 单位：元 币种：人民币.
    let notes = text
        .rmatch_indices("单位")
        .chain(text.rmatch_indices("單位"));
    notes.take(MOST_NOTES).find_map(|(start, name)| {
        let value = text[start + name.len()..].trim_start_matches(['：', ':', ' ']);
        let after = value.trim_start_matches(|c: char| !c.is_whitespace() && !"，；".contains(c));
        unit_note(&text[start..text.len() - after.len()]).map(|(_, unit)| unit)
    })
}

/// The unit that `text` names, as in 收入（亿元） or 单位：万元, and the byte at which that note begins.
fn unit_note(text: &str) -> Option<(usize, &str)> {
    /// In bytes.
    const LONGEST: usize = 30;
    let start = text
        .rfind("单位")
        .or_else(|| text.rfind("單位"))
        .or_else(|| text.rfind(['（', '(']))
        .or_else(|| text.find('/'))?;
    let unit = text[start..]
        .trim_start_matches(['（', '(', '/', '单', '單', '位', '：', ':'])
        .trim_end_matches(['）', ')', '。'])
        .trim();
    let folded = Text::new(Some(unit).filter(|unit| (1..=LONGEST).contains(&unit.len()))?);
    let name = folded
        .folded()
        .trim_start_matches("人民币")
        .trim_start_matches(['百', '千', '万', '亿']);
    let is_whole =
        |(_, length): (Unit, usize)| length == name.len() || name[length..].starts_with('/');
    let is_unit = name.is_empty() || name == "%" || Unit::leading(name).is_some_and(is_whole);
    is_unit.then(|| (text[..start].trim_end_matches(['（', '(', ' ']).len(), unit))
}

fn is_bare_figure(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit())
        && text
            .chars()
            .all(|c| c.is_ascii_digit() || ".,-−+~ ".contains(c))
}

/// Accountants write a loss in brackets: (360).
fn signed(words: &Excerpt) -> Option<Excerpt> {
    let inside = words.text.strip_prefix(['(', '（'])?;
    let start = words.text.len() - inside.len();
    let figure = inside.strip_suffix([')', '）'])?;
    let is_figure = figure.starts_with(|c: char| c.is_ascii_digit())
        && figure
            .trim_end_matches('%')
            .chars()
            .all(|c| c.is_ascii_digit() || ".,".contains(c));
    let mut signed = Excerpt::default();
    signed.render("-", words.part(0, start).origin().unwrap_or_default());
    signed.append(&words.part(start, start + figure.len()));
    is_figure.then_some(signed)
}

/// A name that is repeated for each cell, cut so that the repeats stay in proportion.
fn shortened(name: &Excerpt, limit: usize) -> Excerpt {
    name.slice(0, limit / 3)
}

/// The row as sentences of about `limit` characters at most: 调味品：2023年为27.35亿元，2022年为25.10亿元。
pub(super) fn sentences(row: &[Cell], table_unit: &str, limit: usize) -> Sentences {
    let Some((first, cells)) = row.split_first() else {
        return Vec::new();
    };
    let is_long = first.words.text.chars().nth(limit / 3).is_some();
    let row_unit = unit_note(&first.words.text).filter(|_| !is_long);
    let mut clauses: Vec<(Excerpt, Excerpt)> = Vec::new();
    clauses.extend(is_long.then(|| (Excerpt::default(), first.words.clone())));
    let mut takes_row_unit = false;
    for cell in cells.iter().filter(|cell| !cell.words.is_empty()) {
        let mut name = shortened(&cell.column, limit);
        let is_reference = name.text.ends_with_any(words!("heads references"));
        let signed = signed(&cell.words).filter(|_| !is_reference);
        let mut value = signed.unwrap_or_else(|| ticks::spelled(cell.words.clone()));
        if is_bare_figure(&value.text) && !is_reference {
            let is_ratio = [&name, &first.words]
                .iter()
                .any(|name| name.text.ends_with_any(words!("has no unit")));
            if let Some((start, unit)) = unit_note(&name.text) {
                value.glue(unit);
                name = name.part(0, start);
            } else if let Some((_, unit)) = row_unit {
                value.glue(unit);
                takes_row_unit = true;
            } else if !is_ratio {
                value.glue(table_unit);
            }
        }
        clauses.push((name, value));
    }
    let mut label = Excerpt::default();
    // A note under a table is a row of one cell, which names nothing.
    if is_long && clauses.len() == 1 {
        return packed(&label, clauses, whole(row), limit);
    }
    // A figure or a mark says nothing without its column.
    if !first.words.text.contains(char::is_alphabetic) && !first.words.is_empty() {
        label.append(&shortened(&first.column, limit));
    }
    match row_unit.filter(|_| takes_row_unit) {
        Some((start, _)) => label.append(&first.words.part(0, start)),
        None => label.append(&ticks::spelled(shortened(&first.words, limit))),
    }
    // A form has its names beside its values: 姓名, 林舟, 性别, 女.
    if row.len().is_multiple_of(2)
        && row.len() > 2
        && row.iter().all(|cell| cell.column.is_empty())
        && row
            .iter()
            .step_by(2)
            .all(|cell| !cell.words.text.contains(|c: char| c.is_ascii_digit()))
    {
        let field = |pair: &[Cell]| {
            (
                shortened(&pair[0].words, limit),
                ticks::spelled(pair[1].words.clone()),
            )
        };
        if row
            .iter()
            .step_by(2)
            .all(|cell| cell.words.text.chars().nth(limit / 3).is_none())
        {
            return packed(
                &Excerpt::default(),
                row.chunks(2).map(field).collect(),
                whole(row),
                limit,
            );
        }
    }
    packed(&label, clauses, whole(row), limit)
}

/// A JSON object's fields. The first names the record wherever it has to be divided.
pub(super) fn fields(record: &[Cell], limit: usize) -> Sentences {
    let field = |cell: &Cell| (shortened(&cell.column, limit), cell.words.clone());
    let mut clauses: Vec<_> = record.iter().map(field).collect();
    let mut label = Excerpt::default();
    if clauses.len() > 1 && clauses[0].0.len() + clauses[0].1.len() < limit / 3 {
        let (name, value) = clauses.remove(0);
        label = clause(&name, &value);
    }
    let start = record.first().and_then(|first| first.column.origin());
    packed(
        &label,
        clauses,
        start.into_iter().chain(whole(record)).reduce(Extent::join),
        limit,
    )
}

pub(super) fn header(names: &[Cell], limit: usize) -> Sentences {
    let named = names.iter().filter(|name| !name.words.is_empty());
    let clauses = named.map(|name| (Excerpt::default(), name.words.clone()));
    packed(&Excerpt::default(), clauses.collect(), whole(names), limit)
}

fn whole(cells: &[Cell]) -> Option<Extent> {
    cells
        .iter()
        .filter_map(|cell| cell.words.origin())
        .reduce(Extent::join)
}

fn clause(name: &Excerpt, value: &Excerpt) -> Excerpt {
    let mut clause = name.clone();
    if !name.is_empty() && !name.text.ends_with(['：', ':']) {
        clause.glue("为");
    }
    clause.append(value);
    clause
}

/// `clauses`, each a name and a value, in as few sentences as fit, each after `label`.
fn packed(
    label: &Excerpt,
    clauses: Vec<(Excerpt, Excerpt)>,
    whole: Option<Extent>,
    limit: usize,
) -> Sentences {
    let mut sentences: Sentences = Vec::new();
    for (name, value) in clauses {
        let room = limit
            .saturating_sub(label.len() + name.len() + 3)
            .max(limit / 4);
        let parts = match value.text.chars().nth(room) {
            None => vec![value],
            Some(_) => text::pieces(&value.text, room)
                .into_iter()
                .map(|extent| value.trimmed(extent))
                .collect(),
        };
        for part in parts {
            let clause = clause(&name, &part);
            match sentences
                .last_mut()
                .filter(|(last, _)| last.len() + clause.len() < limit)
            {
                Some((last, extent)) => {
                    last.glue(if last.text.ends_with(['。', '；']) {
                        ""
                    } else {
                        "，"
                    });
                    last.append(&clause);
                    *extent = extent
                        .iter()
                        .copied()
                        .chain(part.origin())
                        .reduce(Extent::join);
                }
                None => {
                    let mut sentence = label.clone();
                    sentence.glue(if label.is_empty() || label.text.ends_with(['：', ':']) {
                        ""
                    } else {
                        "："
                    });
                    sentence.append(&clause);
                    sentences.push((sentence, part.origin()));
                }
            }
        }
    }
    if sentences.is_empty() && !label.is_empty() {
        sentences.push((label.clone(), whole));
    }
    if let [(_, extent)] = &mut sentences[..] {
        *extent = whole;
    }
    for (sentence, _) in &mut sentences {
        sentence.glue(if sentence.text.ends_with('。') {
            ""
        } else {
            "。"
        });
    }
    sentences
}

#[cfg(test)]
mod tests {
    use crate::passage::composed;

    #[test]
    fn a_cell_has_its_row_its_column_its_unit_and_its_sign() {
        let table = "单位：万元\n\n|项目|本年|附注|增长率|人数（人）|\n|-|-|-|-|-|\n|利润|(1,250)|(3)|4.5|12|";
        assert_eq!(
            composed(table)[1],
            "利润：本年为-1,250万元，附注为(3)，增长率为4.5，人数为12人。"
        );
        assert_eq!(
            composed("编制单位：某厂 单位：元 币种：人民币\n\n|项目|金额|\n|-|-|\n|存货|90|")[1],
            "存货：金额为90元。"
        );
        assert_eq!(
            composed("|功能|基础版|\n|-|-|\n|备份|✗|"),
            ["备份：基础版为否。"]
        );
        assert_eq!(
            composed(r#"{"单号":"A1","已付":508.0}"#),
            ["单号为A1：已付为508.0。"]
        );
    }

    #[test]
    fn every_part_of_a_long_row_keeps_its_name() {
        let found = composed(&format!(
            "|品名|说明|\n|-|-|\n|墨水|{}|",
            "请勿倒置。".repeat(20)
        ));
        assert!(
            found.len() > 1 && found.iter().all(|part| part.starts_with("墨水：说明为")),
            "{found:?}"
        );
        assert_eq!(found.concat().matches("请勿倒置").count(), 20);
    }
}
