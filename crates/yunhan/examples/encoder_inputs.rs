//! Prints each pair of standard input as the encoder would read it, for the recipes in `training/`.

use std::io::{self, Write};

use rayon::prelude::*;
use yunhan::Analysis;
use yunhan::dataset::{Layout, Row, Rows, Task};

fn inputs(row: &Row) -> yunhan::Result<String> {
    let pair = row.pair()?;
    let (text, hypothesis) = (Analysis::new(&pair.text)?, Analysis::new(&pair.hypothesis)?);
    Ok(serde_json::json!([text.respelled_for(&hypothesis), hypothesis.text().folded()]).to_string() + "\n")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rows = Rows::open("-".as_ref(), Task::Pairs, &Layout::default())?.collect::<Result<Vec<_>, _>>()?;
    Ok(io::stdout().write_all(rows.par_iter().map(inputs).collect::<Result<String, _>>()?.as_bytes())?)
}
