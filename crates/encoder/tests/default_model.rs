//! The default encoder against the logits that transformers gave for it.

use yunhan_encoder::{Checkpoint, Encoder, Precision};

#[test]
#[ignore = "needs YUNHAN_ENCODER, a folder from `yunhan fetch --dir`"]
fn f32_logits_match_transformers() {
    let checkpoint = Checkpoint::find(&std::env::var("YUNHAN_ENCODER").unwrap(), None).unwrap();
    let encoder = Encoder::load(&checkpoint, None, Precision::F32).unwrap();
    let cases: Vec<(String, String, Vec<f32>)> =
        serde_json::from_str(include_str!("models/default-logits.json")).unwrap();
    for (text, hypothesis, expected) in cases {
        let found = encoder
            .classify(&[encoder.tokenize(&text, &hypothesis).unwrap()])
            .unwrap()
            .remove(0);
        println!("{found:?} for {expected:?}");
        assert!(
            found
                .iter()
                .zip(&expected)
                .all(|(a, b)| (a - b).abs() < 1e-3),
            "{hypothesis}"
        );
    }
}
