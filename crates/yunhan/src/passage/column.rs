//! What a table says only as a whole: which row is the highest in a column, and which grew most.

use super::Index;
use crate::lexicon::{HasAny, words};
use crate::structure::{Block, Cell, Kind};
use crate::text::Text;
use crate::value::Value;

/// A longer table is not gone through for each claim.
const MOST_ROWS: usize = 200;
const MOST_COLUMNS: usize = 3;

fn cells(block: &Block) -> Option<&[Cell]> {
    match &block.kind {
        Kind::Row(cells) if cells.len() > 1 => Some(cells),
        _ => None,
    }
}

fn number(cell: &Cell) -> Option<f64> {
    let value = cell.words.text.parse::<Value>().ok()?;
    Some(value.amount()?.in_base_unit()?.to_f64())
}

/// The names of the rows with the highest and the lowest of `values`, if every row has one and there is no tie.
fn ends<'a>(
    rows: &[&'a [Cell]],
    values: impl Iterator<Item = Option<f64>>,
) -> Option<[&'a str; 2]> {
    let mut ranked: Vec<(f64, &str)> = values
        .zip(rows)
        .map(|(value, row)| Some((value?, row[0].words.text.as_str())))
        .collect::<Option<_>>()?;
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let ([highest, second, ..], [.., last_but_one, lowest]) = (&ranked[..], &ranked[..]) else {
        return None;
    };
    (highest.0 > second.0 && last_but_one.0 > lowest.0).then_some([highest.1, lowest.1])
}

impl Index {
    /// Sentences that rank the rows of the table that `passage` is in, for the columns most like `claim`.
    pub fn rankings(&self, passage: usize, claim: &str) -> Vec<String> {
        let passage = &self.passages[passage];
        let (before, after) = self.documents[passage.source]
            .blocks
            .split_at(passage.block);
        let mut rows: Vec<&[Cell]> = before
            .iter()
            .rev()
            .map_while(cells)
            .take(MOST_ROWS)
            .collect();
        rows.reverse();
        rows.extend(after.iter().map_while(cells).take(MOST_ROWS));
        if cells(&after[0]).is_none() || rows.len() >= MOST_ROWS {
            return Vec::new();
        }
        rows.retain(|row| {
            !Text::new(&row[0].words.text)
                .folded()
                .ends_with_any(words!("names a total"))
        });
        let Some(first) = rows.first() else {
            return Vec::new();
        };
        let name = |column: usize| first[column].column.text.as_str();
        let values = |column: usize| rows.iter().map(move |row| number(row.get(column)?));
        let mut columns: Vec<usize> = (1..first.len())
            .filter(|&column| number(&first[column]).is_some())
            .collect();
        columns.sort_by_key(|&column| {
            std::cmp::Reverse(name(column).chars().filter(|&c| claim.contains(c)).count())
        });
        columns.truncate(MOST_COLUMNS);
        let mut said = Vec::new();
        for &column in &columns {
            let ranked = ends(&rows, values(column));
            said.extend(
                ranked.map(|[high, low]| format!("{}最高的是{high},最低的是{low}", name(column))),
            );
        }
        // Two columns whose names differ only in their figures are one measure at two times.
        let wording = |column: usize| name(column).replace(|c: char| c.is_ascii_digit(), "");
        if let [a, b, ..] = columns[..]
            && wording(a) == wording(b)
        {
            let (earlier, later) = if name(a) < name(b) { (a, b) } else { (b, a) };
            let growth = values(later)
                .zip(values(earlier))
                .map(|(now, then)| Some(now? / then.filter(|then| *then > 0.0)?));
            said.extend(
                ends(&rows, growth).map(|[high, low]| format!("增长最快的是{high},最慢的是{low}")),
            );
        }
        said
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::structure::Structure;

    #[test]
    fn rows_are_ranked_without_their_total() {
        let table = "| 线路 | 2022年客流 | 2023年客流 |\n|-|-|-|\n| 东线 | 50万 | 55万 |\n| 西线 | 8万 | 12万 |\n| 总计 | 58万 | 67万 |";
        let index = Index::of_evidence(
            vec![Arc::new(Structure::parse(table))],
            160,
            &Default::default(),
        )
        .unwrap();
        assert_eq!(
            index.rankings(1, "2023年西线最忙"),
            [
                "2022年客流最高的是东线,最低的是西线",
                "2023年客流最高的是东线,最低的是西线",
                "增长最快的是西线,最慢的是东线"
            ]
        );
    }
}
