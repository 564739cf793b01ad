//! A model file that opens can judge. The checksum is put right, or nothing would get past it.
#![no_main]

use yunhan::{Judge, Model, Options};

const CHECKSUM: std::ops::Range<usize> = 17..21;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    if let Some(sum) = bytes.get(CHECKSUM.end..).map(crc32fast::hash) {
        bytes[CHECKSUM].copy_from_slice(&sum.to_le_bytes());
    }
    let Ok(model) = Model::from_bytes(&bytes) else {
        return;
    };
    // An encoder would have to be downloaded.
    if !model.recipe().features.contains(&yunhan::Group::Encoder) {
        let _ = Judge::new(model, &Options::default())
            .and_then(|judge| judge.judge("他买了3本书。", "他买了书。"));
    }
});
