//! A tiny random reader against the network that `training/reader` trains, which computes in bfloat16.

use std::sync::Arc;

use serde::Deserialize;
use yunhan_encoder::{Checkpoint, Encoder, Precision, Query, Reader, Reading};

#[derive(Deserialize)]
struct Expected {
    passages: Vec<Vec<u32>>,
    queries: Vec<(Vec<u32>, Vec<u32>, Vec<usize>)>,
    /// Of each query, and then of each of their tokens.
    logits: Vec<f32>,
    /// For each token, its counterpart among the tokens of all passages.
    pointed: Vec<usize>,
}

fn logits(readings: &[Reading]) -> Vec<f32> {
    let words = readings
        .iter()
        .flat_map(|reading| &reading.words)
        .flat_map(|word| word.logits);
    readings
        .iter()
        .flat_map(|reading| reading.logits.clone())
        .chain(words)
        .collect()
}

#[test]
fn it_reads_as_it_was_trained_to_whatever_else_is_read() {
    let expected: Expected =
        serde_json::from_str(include_str!("models/deberta-v3/reader.json")).unwrap();
    let checkpoint = Checkpoint::find("tests/models/deberta-v3", None).unwrap();
    let encoder = Arc::new(Encoder::load(&checkpoint, None, Precision::F32).unwrap());
    let reader = Reader::load(
        encoder,
        &checkpoint,
        &[include_bytes!("models/deberta-v3/reader.safetensors")],
        Precision::F32,
    )
    .unwrap();
    let passages: Vec<&[u32]> = expected.passages.iter().map(Vec::as_slice).collect();
    let queries: Vec<Query> = expected
        .queries
        .into_iter()
        .map(|(ids, signs, passages)| Query {
            ids,
            signs,
            passages,
        })
        .collect();
    let readings = reader.read(&passages, &queries).unwrap();

    let found = logits(&readings);
    let worst = found
        .iter()
        .zip(&expected.logits)
        .map(|(a, b)| (a - b).abs())
        .fold(0.0, f32::max);
    assert!(
        found.len() == expected.logits.len() && worst < 0.06,
        "off by {worst}"
    );

    let counterparts = readings
        .iter()
        .flat_map(|reading| &reading.words)
        .map(|word| word.counterpart.unwrap());
    let pointed = counterparts.map(|(passage, token)| passages[..passage].concat().len() + token);
    let same = pointed
        .zip(&expected.pointed)
        .filter(|(found, expected)| found == *expected)
        .count();
    // Rounding decides between near ties.
    assert!(10 * same >= 8 * expected.pointed.len(), "{same} agree");

    let alone = reader
        .read(
            &passages[2..],
            &[Query {
                passages: vec![0],
                ..queries[1].clone()
            }],
        )
        .unwrap();
    assert_eq!(logits(&alone), logits(&readings[1..2]));
}
