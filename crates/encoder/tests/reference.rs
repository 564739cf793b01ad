//! Tiny random models against the logits that transformers gave for them.

use std::fs;

use yunhan_encoder::{Checkpoint, Encoder, Precision};

const MODELS: [&str; 3] = ["bert", "deberta-v2", "deberta-v3"];

/// The model, and each pair with its reference logits.
fn load(name: &str, precision: Precision) -> (Encoder, Vec<(String, String, Vec<f32>)>) {
    let folder = format!("tests/models/{name}");
    let cases = serde_json::from_slice(&fs::read(format!("{folder}/logits.json")).unwrap()).unwrap();
    (Encoder::load(&Checkpoint::find(&folder, None).unwrap(), None, precision).unwrap(), cases)
}

#[test]
fn logits_match_transformers_whatever_the_batch() {
    for (precision, tolerance) in [(Precision::F32, 1e-4), (Precision::Int8, 0.05)] {
        for name in MODELS {
            let (encoder, cases) = load(name, precision);
            let tokens: Vec<_> = cases.iter().map(|(a, b, _)| encoder.tokenize(a, b).unwrap()).collect();
            for ((found, (_, _, expected)), alone) in
                encoder.classify(&tokens).unwrap().iter().zip(&cases).zip(tokens.chunks(1))
            {
                let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance);
                assert!(close, "{name} in {precision:?}: {found:?} for {expected:?}");
                assert_eq!(found, &encoder.classify(alone).unwrap()[0], "{name} in {precision:?}");
            }
        }
    }
}

#[test]
fn labels_keep_their_names() {
    assert_eq!(load("bert", Precision::F32).0.labels(), ["neutral", "contradiction", "entailment"]);
}

#[test]
fn a_pair_past_the_window_is_refused_and_not_cut() {
    let error = load("bert", Precision::F32).0.tokenize(&"猫".repeat(100), "狗").unwrap_err();
    assert!(error.to_string().contains("104 tokens"), "{error}");
}

#[test]
fn a_damaged_copy_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    Checkpoint::find("tests/models/bert", None).unwrap().copy_to(folder.path()).unwrap();
    let path = folder.path().join("model.safetensors");
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, bytes).unwrap();
    let checkpoint = Checkpoint::find(folder.path().to_str().unwrap(), None).unwrap();
    assert!(Encoder::load(&checkpoint, None, Precision::F32).err().unwrap().to_string().contains("damaged"));
}
