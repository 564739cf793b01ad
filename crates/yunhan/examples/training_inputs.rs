//! Shows the recipes in `training/` their data as the library sees it. Reads JSON lines, and writes one for each.
//!
//! | argument | input | output |
//! | --- | --- | --- |
//! | `words` | `text`, `segmented`, `events` | folded text, words as `[start, end, tag]`, events as lists of `[start, end, role]` |
//! | `conflicts` | a pair | the named signs of each conflict of values, both ways |
//! | `encoder` | a pair | its two sides as the encoder reads them |
//! | `reader` | `source`, `answer`, `question` | the tokens, signs and passages that `check` gives the reader |

use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::{Value, json};
use yunhan::dataset::{Field, Layout, Row, Rows, Task};
use yunhan::event::read_brackets;
use yunhan::text::{Extent, Text, segment, tag_as_given};
use yunhan::training::inputs::{conflict_signs, encoder_input, reader_inputs};
use yunhan::{Analysis, Judge, Result};

fn words(row: &Row) -> Result<Value> {
    let text = Text::new(row.text(Field::Text)?);
    let folded = text.folded();
    let entry = |at: Extent, id| {
        [
            folded[..at.start].chars().count(),
            folded[..at.end].chars().count(),
            id,
        ]
    };
    let words = if row.fields["segmented"] == true {
        tag_as_given(folded)
    } else {
        segment(
            folded,
            Extent {
                start: 0,
                end: folded.len(),
            },
        )
    };
    let words: Vec<_> = words
        .iter()
        .map(|word| entry(word.extent, word.tag_id()))
        .collect();
    let events = read_brackets(&text, &row.events(Field::TextEvents)?.unwrap_or_default())?;
    let events = events.iter().map(|event| {
        let arguments = event
            .arguments
            .iter()
            .map(|argument| entry(argument.extent, argument.role as usize));
        [entry(event.predicate, 0)]
            .into_iter()
            .chain(arguments)
            .collect::<Vec<_>>()
    });
    Ok(json!([folded, words, events.collect::<Vec<_>>()]))
}

fn main() -> Result<()> {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    let sides = |row: &Row| {
        Result::<_>::Ok((
            Analysis::new(row.text(Field::Text)?)?,
            Analysis::new(row.text(Field::Hypothesis)?)?,
        ))
    };
    let output = |row: &Row| match wanted.as_str() {
        "words" => words(row),
        "conflicts" => sides(row)
            .map(|(a, b)| json!([conflict_signs(&a, &b), conflict_signs(&b, &a)].concat())),
        _ => sides(row).map(|(a, b)| json!(encoder_input(&a, &b))),
    };
    let rows =
        Rows::open("-".as_ref(), Task::Pairs, &Layout::default())?.collect::<Result<Vec<_>>>()?;
    let line = |value: Value| value.to_string() + "\n";
    let lines: Result<String> = if wanted == "reader" {
        let answers = rows.iter().map(Row::answer).collect::<Result<Vec<_>>>()?;
        let inputs = reader_inputs(&Judge::accurate()?, &answers)?;
        inputs
            .into_par_iter()
            .map(|input| Ok(line(json!(input?))))
            .collect()
    } else {
        rows.par_iter().map(|row| output(row).map(line)).collect()
    };
    Ok(io::stdout().write_all(lines?.as_bytes())?)
}
