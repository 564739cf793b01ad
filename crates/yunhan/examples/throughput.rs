//! Prints the seconds that the library takes to judge a file of pairs, loading and reading aside.
//!
//!     cargo run --release --example throughput -- accurate three pairs.jsonl

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use yunhan::Judge;
use yunhan::dataset::{Layout, Rows, Task};

const USAGE: &str = "usage: throughput accurate|fast five|three|two FILE";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [model, labels, file] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let judge = match model.as_str() {
        "accurate" => Judge::accurate()?,
        "fast" => Judge::fast(),
        _ => return Err(USAGE.into()),
    };
    let judge = judge.with_labels(labels.parse()?)?;
    let rows = Rows::open(file.as_ref(), Task::Pairs, &Layout::default())?;
    let pairs = rows
        .map(|row| row?.pair())
        .collect::<yunhan::Result<Vec<_>>>()?;

    // Dictionaries load on first use.
    let first = pairs.first().ok_or("the file holds no pairs")?;
    judge.judge(&first.text, &first.hypothesis)?;

    let started = Instant::now();
    for judgement in judge.judge_all(&pairs) {
        black_box(judgement?);
    }
    println!("{}", started.elapsed().as_secs_f64());
    Ok(())
}
