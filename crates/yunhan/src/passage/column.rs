//! What a table says only as a whole: which row is the highest in a column, which grew most, and by how much.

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

/// How many characters of a column's `name` the `claim` has, with a number counted only whole: 2022 is not in 2023年.
fn likeness(name: &str, claim: &str) -> usize {
    let numbers = name.split(|c: char| !c.is_ascii_digit());
    let digits: usize = numbers
        .filter(|number| claim.contains(number))
        .map(str::len)
        .sum();
    let others = name
        .chars()
        .filter(|&c| !c.is_ascii_digit() && claim.contains(c));
    digits + others.count()
}

/// How many times its `earlier` column the `later` one of `row` is.
fn factor(row: &[Cell], [earlier, later]: [usize; 2]) -> Option<f64> {
    let then = number(row.get(earlier)?).filter(|then| *then > 0.0)?;
    Some(number(row.get(later)?)? / then)
}

fn is_total(row: &[Cell]) -> bool {
    Text::new(&row[0].words.text)
        .folded()
        .ends_with_any(words!("names a total"))
}

/// A ratio that a table implies for one of its rows.
#[derive(Debug)]
pub(crate) struct Ratio {
    pub value: f64,
    pub expression: String,
}

/// A table, as it bears on a claim.
struct Table<'a> {
    /// Without the totals.
    rows: Vec<&'a [Cell]>,
    totals: Vec<&'a [Cell]>,
    /// The columns of figures that are most like the claim, the most like first.
    columns: Vec<usize>,
}

impl Table<'_> {
    fn name(&self, column: usize) -> &str {
        &self.rows[0][column].column.text
    }

    fn values(&self, column: usize) -> impl Iterator<Item = Option<f64>> {
        self.rows.iter().map(move |row| number(row.get(column)?))
    }

    /// Two columns whose names differ only in their figures are one measure at two times, the earlier first.
    fn times(&self) -> Option<[usize; 2]> {
        let wording = |column: usize| self.name(column).replace(|c: char| c.is_ascii_digit(), "");
        let mut both = *self.columns.first_chunk()?;
        both.sort_by_key(|&column| self.name(column));
        (wording(both[0]) == wording(both[1])).then_some(both)
    }

    /// The share of `row` in the column that is most like the claim.
    fn share(&self, row: &[Cell]) -> Option<Ratio> {
        let column = *self.columns.first()?;
        let (whole, spelled) = match self.totals[..] {
            [] => {
                let sum = self.values(column).sum::<Option<f64>>()?;
                let cells = self.rows.iter().map(|row| row[column].words.text.as_str());
                (sum, format!("({})", cells.collect::<Vec<_>>().join("+")))
            }
            [total] => (
                number(total.get(column)?)?,
                total[column].words.text.clone(),
            ),
            // Subtotals leave it open what the share is of.
            _ => return None,
        };
        Some(Ratio {
            value: number(row.get(column)?)? / whole,
            expression: format!("{}÷{spelled}", row[column].words.text),
        })
    }

    fn growth(&self, row: &[Cell]) -> Option<Ratio> {
        let times = self.times()?;
        let change = factor(row, times)? - 1.0;
        let [then, now] = times.map(|column| &row[column].words.text);
        let (high, low) = if change < 0.0 {
            (then, now)
        } else {
            (now, then)
        };
        Some(Ratio {
            value: change.abs(),
            expression: format!("({high}-{low})÷{then}"),
        })
    }
}

impl Index {
    /// The table that `passage` is a row of.
    fn table(&self, passage: usize, claim: &str) -> Option<Table<'_>> {
        let passage = &self.passages[passage];
        let (before, after) = self.documents[passage.source]
            .blocks
            .split_at(passage.block);
        cells(&after[0])?;
        let mut rows: Vec<&[Cell]> = before
            .iter()
            .rev()
            .map_while(cells)
            .take(MOST_ROWS)
            .collect();
        rows.reverse();
        rows.extend(after.iter().map_while(cells).take(MOST_ROWS));
        if rows.len() >= MOST_ROWS {
            return None;
        }
        let (totals, rows): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| is_total(row));
        let first = *rows.first()?;
        let mut columns: Vec<usize> = (1..first.len())
            .filter(|&column| number(&first[column]).is_some())
            .collect();
        columns
            .sort_by_key(|&column| std::cmp::Reverse(likeness(&first[column].column.text, claim)));
        columns.truncate(MOST_COLUMNS);
        Some(Table {
            rows,
            totals,
            columns,
        })
    }

    /// Sentences that rank the rows of the table that `passage` is in, for the columns most like `claim`.
    pub fn rankings(&self, passage: usize, claim: &str) -> Vec<String> {
        let Some(table) = self.table(passage, claim) else {
            return Vec::new();
        };
        let mut said = Vec::new();
        for &column in &table.columns {
            let (name, ranked) = (table.name(column), ends(&table.rows, table.values(column)));
            said.extend(ranked.map(|[high, low]| format!("{name}最高的是{high},最低的是{low}")));
        }
        if let Some(times) = table.times() {
            let growth = table.rows.iter().map(|row| factor(row, times));
            let ranked = ends(&table.rows, growth);
            said.extend(ranked.map(|[high, low]| format!("增长最快的是{high},最慢的是{low}")));
        }
        said
    }

    /// The share or the growth that the folded `claim` speaks of, for the row that it names in the table of `passage`.
    pub fn ratios(&self, passage: usize, claim: &str) -> Vec<Ratio> {
        let Some(table) = self.table(passage, claim) else {
            return Vec::new();
        };
        let is_named = |row: &&&[Cell]| {
            let name = Text::new(&row[0].words.text);
            !name.folded().is_empty() && claim.contains(name.folded())
        };
        // Of two rows, either could take the other's figure.
        let [row] = table.rows.iter().filter(is_named).collect::<Vec<_>>()[..] else {
            return Vec::new();
        };
        let share = table
            .share(row)
            .filter(|_| claim.has_any(words!("part of a whole")));
        let growth = table
            .growth(row)
            .filter(|_| claim.has_any(words!("change")));
        share.into_iter().chain(growth).collect()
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
                "2023年客流最高的是东线,最低的是西线",
                "2022年客流最高的是东线,最低的是西线",
                "增长最快的是西线,最慢的是东线"
            ]
        );
    }

    #[test]
    fn the_named_row_has_a_share_and_a_growth() {
        let rows = "| 线路 | 2022年客流 | 2023年客流 |\n|-|-|-|\n| 东线 | 50万 | 45万 |\n| 西线 | 8万 | 15万 |";
        let with_total = format!("{rows}\n| 总计 | 80万 | 90万 |");
        for (table, claim, working) in [
            (rows, "2023年西线占25%", "15万÷(45万+15万)=0.25"),
            (&with_total, "2022年西线占10%", "8万÷80万=0.10"),
            (rows, "东线下降10%", "(50万-45万)÷50万=0.10"),
            (rows, "东线和西线各占50%", ""),
            (rows, "东线的准点率是75%", ""),
        ] {
            let document = Arc::new(Structure::parse(table));
            let index = Index::of_evidence(vec![document], 160, &Default::default()).unwrap();
            let spelled = |ratio: &Ratio| format!("{}={:.2}", ratio.expression, ratio.value);
            let found: String = index.ratios(1, claim).iter().map(spelled).collect();
            assert_eq!(found, working, "{claim}");
        }
    }
}
