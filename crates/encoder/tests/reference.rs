//! Tiny random models against the logits that transformers gave for them.

use std::fs;

use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use sha2::{Digest, Sha256};
use yunhan_encoder::{Checkpoint, Encoder, Precision};

const MODELS: [&str; 3] = ["bert", "deberta-v2", "deberta-v3"];

/// The model, and each pair with its reference logits.
fn load(name: &str, precision: Precision) -> (Encoder, Vec<(String, String, Vec<f32>)>) {
    let folder = format!("tests/models/{name}");
    let cases =
        serde_json::from_slice(&fs::read(format!("{folder}/logits.json")).unwrap()).unwrap();
    (
        Encoder::load(&Checkpoint::find(&folder, None).unwrap(), None, precision).unwrap(),
        cases,
    )
}

#[test]
fn logits_match_transformers_whatever_the_batch() {
    for (precision, tolerance) in [(Precision::F32, 1e-4), (Precision::Int8, 0.05)] {
        for name in MODELS {
            let (encoder, cases) = load(name, precision);
            let tokens: Vec<_> = cases
                .iter()
                .map(|(a, b, _)| encoder.tokenize(a, b).unwrap())
                .collect();
            for ((found, (_, _, expected)), alone) in encoder
                .classify(&tokens)
                .unwrap()
                .iter()
                .zip(&cases)
                .zip(tokens.chunks(1))
            {
                let close = found
                    .iter()
                    .zip(expected)
                    .all(|(a, b)| (a - b).abs() < tolerance);
                assert!(close, "{name} in {precision:?}: {found:?} for {expected:?}");
                assert_eq!(
                    found,
                    &encoder.classify(alone).unwrap()[0],
                    "{name} in {precision:?}"
                );
            }
        }
    }
}

#[test]
fn labels_keep_their_names() {
    assert_eq!(
        load("bert", Precision::F32).0.labels(),
        ["neutral", "contradiction", "entailment"]
    );
}

#[test]
fn a_pair_past_the_window_is_refused_and_not_cut() {
    let error = load("bert", Precision::F32)
        .0
        .tokenize(&"猫".repeat(100), "狗")
        .unwrap_err();
    assert!(error.to_string().contains("104 tokens"), "{error}");
}

#[test]
fn a_damaged_copy_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    Checkpoint::find("tests/models/bert", None)
        .unwrap()
        .copy_to(folder.path())
        .unwrap();
    let path = folder.path().join("model.safetensors");
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, bytes).unwrap();
    let checkpoint = Checkpoint::find(folder.path().to_str().unwrap(), None).unwrap();
    assert!(
        Encoder::load(&checkpoint, None, Precision::F32)
            .err()
            .unwrap()
            .to_string()
            .contains("damaged")
    );
}

fn tensor_file<'a>(tensors: Vec<(String, TensorView<'a>)>, base: Option<String>) -> Vec<u8> {
    safetensors::serialize(tensors, base.map(|base| [("base".to_owned(), base)].into())).unwrap()
}

#[test]
fn an_adapter_adds_its_product_to_the_weights_that_it_names() {
    const LAYER: &str = "bert.encoder.layer.0.output.dense";
    const RANK: usize = 2;
    let file = fs::read("tests/models/bert/model.safetensors").unwrap();
    let original = SafeTensors::deserialize(&file).unwrap();
    let weight = original.tensor(&format!("{LAYER}.weight")).unwrap();
    let &[outputs, inputs] = weight.shape() else {
        panic!()
    };
    let wave = |count: usize| {
        (0..count)
            .map(|index| (index as f32).sin())
            .collect::<Vec<f32>>()
    };
    let (down, up) = (wave(RANK * inputs), wave(outputs * RANK));
    let view = |shape: [usize; 2], values| {
        TensorView::new(
            Dtype::F32,
            shape.into(),
            bytemuck::cast_slice::<f32, u8>(values),
        )
        .unwrap()
    };

    // The same change, made by hand to a copy of the model.
    let (halves, _) = weight.data().as_chunks();
    let mut changed: Vec<f32> = halves
        .iter()
        .map(|&bytes| half::f16::from_le_bytes(bytes).to_f32())
        .collect();
    for (index, value) in changed.iter_mut().enumerate() {
        let (row, column) = (index / inputs, index % inputs);
        *value += (0..RANK)
            .map(|k| up[row * RANK + k] * down[k * inputs + column])
            .sum::<f32>();
    }
    let mut tensors = original.tensors();
    tensors
        .iter_mut()
        .find(|(name, _)| *name == format!("{LAYER}.weight"))
        .unwrap()
        .1 = view([outputs, inputs], &changed);
    let copy = tempfile::tempdir().unwrap();
    fs::write(
        copy.path().join("model.safetensors"),
        tensor_file(tensors, None),
    )
    .unwrap();
    for name in ["config.json", "vocab.txt"] {
        fs::copy(format!("tests/models/bert/{name}"), copy.path().join(name)).unwrap();
    }

    let logits = |folder: &str, base: Option<String>| {
        let parts = vec![
            (format!("{LAYER}.lora_A"), view([RANK, inputs], &down)),
            (format!("{LAYER}.lora_B"), view([outputs, RANK], &up)),
        ];
        let adapter = base.is_some().then(|| &*tensor_file(parts, base).leak());
        let encoder = Encoder::load(
            &Checkpoint::find(folder, None).unwrap(),
            adapter,
            Precision::F32,
        )
        .unwrap();
        encoder
            .classify(&[encoder.tokenize("猫在睡觉", "狗在跑").unwrap()])
            .unwrap()
            .remove(0)
    };
    let distance = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f32>();
    let checksum: String = Sha256::digest(&file)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let (plain, adapted) = (
        logits("tests/models/bert", None),
        logits("tests/models/bert", Some(checksum)),
    );
    assert!(distance(&adapted, &logits(copy.path().to_str().unwrap(), None)) < 1e-4);
    assert!(distance(&adapted, &plain) > 1e-2);
    assert_eq!(
        logits("tests/models/bert", Some("of other weights".into())),
        plain
    );
}

#[test]
fn a_table_of_positions_that_the_configuration_turns_off_is_not_used() {
    let (original, folder) = ("tests/models/deberta-v2", tempfile::tempdir().unwrap());
    for name in ["model.safetensors", "vocab.txt"] {
        fs::copy(format!("{original}/{name}"), folder.path().join(name)).unwrap();
    }
    let mut config: serde_json::Value =
        serde_json::from_slice(&fs::read(format!("{original}/config.json")).unwrap()).unwrap();
    config["position_biased_input"] = false.into();
    fs::write(folder.path().join("config.json"), config.to_string()).unwrap();
    let logits = || {
        let encoder = Encoder::load(
            &Checkpoint::find(folder.path().to_str().unwrap(), None).unwrap(),
            None,
            Precision::F32,
        )
        .unwrap();
        encoder
            .classify(&[encoder.tokenize("猫在睡觉", "狗在跑").unwrap()])
            .unwrap()
    };
    let with_table = logits();
    let file = fs::read(format!("{original}/model.safetensors")).unwrap();
    let mut tensors = SafeTensors::deserialize(&file).unwrap().tensors();
    tensors.retain(|(name, _)| !name.contains("position_embeddings"));
    fs::write(
        folder.path().join("model.safetensors"),
        tensor_file(tensors, None),
    )
    .unwrap();
    assert_eq!(with_table, logits());
}

#[test]
fn pickled_weights_are_refused_with_the_command_that_converts_them() {
    let folder = tempfile::Builder::new().prefix("it's").tempdir().unwrap();
    fs::write(folder.path().join("pytorch_model.bin"), b"").unwrap();
    let error = Checkpoint::find(folder.path().to_str().unwrap(), None)
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("save_pretrained") && error.contains(r"it'\''s"),
        "{error}"
    );
}
