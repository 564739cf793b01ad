//! Formats made of blocks of lines: the corpus files and CoNLL-U.

use serde_json::{Value, json};

use super::lines::{Line, Lines};
use super::{Record, Records, Task};
use crate::error::{Error, Result};

/// The runs of lines that blank lines, or lines that `open` a block, divide.
fn blocks(mut lines: Lines, opens: fn(&str) -> bool) -> impl Iterator<Item = Result<Vec<Line>>> {
    let mut next = move || {
        let mut block = Vec::new();
        while let Some(line) = lines.next().transpose()? {
            if !block.is_empty() && opens(&line.text) {
                lines.put_back(vec![line]);
                break;
            }
            block.extend(Some(line).filter(|line| !line.is_blank()));
        }
        Ok((!block.is_empty()).then_some(block))
    };
    std::iter::from_fn(move || next().transpose())
}

fn record(value: Value, fault: Option<Error>) -> Result<Record> {
    Ok((
        if let Value::Object(fields) = value {
            fields
        } else {
            Default::default()
        },
        fault,
    ))
}

/// Each text with its events, or each of its pairs. `data/corpus/GUIDELINE.md` gives the layout.
pub(super) fn corpus(lines: Lines, task: Task) -> Records {
    let rows = move |block: Vec<Line>| {
        let text = block[0].text.strip_prefix("T\t").unwrap_or_default();
        let (events, pairs): (Vec<&Line>, Vec<&Line>) = block[1..]
            .iter()
            .partition(|line| line.text.starts_with("E\t"));
        if task == Task::Texts {
            let events: Vec<&str> = events.iter().map(|line| &line.text[2..]).collect();
            return vec![record(
                json!({"text": text, "gold_events": events}),
                block[0].fault.clone(),
            )];
        }
        let pair = |line: &&Line| {
            let fault = line.fault.clone().or(block[0].fault.clone());
            match line.text.split('\t').collect::<Vec<_>>()[..] {
                [label, hypothesis] => record(
                    json!({"text": text, "hypothesis": hypothesis, "label": label}),
                    fault,
                ),
                [label, phenomenon, hypothesis, ..] => record(
                    json!({"text": text, "hypothesis": hypothesis, "label": label, "phenomenon": phenomenon}),
                    fault,
                ),
                _ => record(
                    json!({"text": text}),
                    Some(Error::input(
                        "a pair's line needs a label, a tab and a hypothesis",
                    )),
                ),
            }
        };
        pairs.iter().map(pair).collect()
    };
    Box::new(
        blocks(lines, |line| line.starts_with("T\t"))
            .flat_map(move |block| block.map_or_else(|error| vec![Err(error)], rows)),
    )
}

/// Each sentence's words, with their heads and relations.
pub(super) fn treebank(lines: Lines) -> Records {
    let sentence = |block: Vec<Line>| {
        let rows = block
            .iter()
            .map(|line| line.text.split('\t').collect::<Vec<_>>());
        let words = rows
            .filter(|row| row.len() > 7 && row[0].parse::<usize>().is_ok())
            .map(|row| json!([row[1], row[6].parse::<usize>().unwrap_or(0)]));
        let words: Vec<Value> = words.collect();
        let text: String = words.iter().filter_map(|word| word[0].as_str()).collect();
        (!words.is_empty()).then(|| record(json!({"text": text, "gold_tree": words}), None))
    };
    Box::new(
        blocks(lines, |line| line.starts_with("1\t"))
            .filter_map(move |block| block.map_or_else(|error| Some(Err(error)), sentence)),
    )
}
