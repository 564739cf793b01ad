//! Fits a built-in classifier of claims, for `training/claims.py`.
//!
//! It reads labelled answers as JSON lines. Its arguments are the model, the file to write, the share of true claims
//! that it may flag, and then choices of feature groups, each joined by commas.
//! It keeps the first choice, and prints the cross-validated figures of each as a line of JSON.

use yunhan::dataset::{Layout, Rows, Task};
use yunhan::training::built_in_claims;
use yunhan::{Judge, Model, Options, Result};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [model, output, most_flagged, choices @ ..] = &arguments[..] else {
        panic!("give a model, an output, a share and some groups of features");
    };
    let most_flagged = most_flagged.parse().expect("the share is a number");
    let rows = Rows::open("-".as_ref(), Task::Answers, &Layout::default())?;
    let answers = rows
        .map(|row| row?.labelled_answer())
        .collect::<Result<Vec<_>>>()?;
    let choices: Vec<Vec<&str>> = choices
        .iter()
        .map(|groups| groups.split(',').collect())
        .collect();
    let judge = Judge::new(Model::named(model)?, &Options::default())?;
    let (bytes, figures) = built_in_claims(&judge, &answers, &choices, most_flagged)?;
    figures
        .iter()
        .for_each(|figures| println!("{}", serde_json::json!(figures)));
    Ok(std::fs::write(output, bytes)?)
}
