//! Turns labelled documents into the pairs that `check` would put to the model, for the recipes in `training/`.

use std::io::{self, Write};

use serde_json::json;
use yunhan::Judge;
use yunhan::dataset::{Layout, Rows, Task};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (judge, mut output) = (Judge::fast(), io::stdout().lock());
    for row in Rows::open("-".as_ref(), Task::Answers, &Layout::default())? {
        let mut row = row?;
        let claims = row.fields["claims"].as_array().cloned().unwrap_or_default();
        row.fields.insert(
            "answer".into(),
            claims.iter().filter_map(|claim| claim["text"].as_str()).collect::<String>().into(),
        );
        for (span, text, hypothesis) in judge.check_inputs(&row.answer()?)? {
            let claim = claims.iter().find(|claim| claim["text"] == span.text);
            writeln!(output, "{}", json!({"text": text, "hypothesis": hypothesis, "claim": claim}))?;
        }
    }
    Ok(())
}
