//! What `check` has learned from labelled answers.
//!
//! Model files hold this type field by field, so a change to it needs a new format version.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::asides::Asides;
use super::classifier::softmax;
use super::perceptron::{CLASSES, Input, Perceptron};
use crate::evidence::Features;

/// No answer is taken to be surer than this, either way.
const LEAST_RISK: f32 = 1e-5;

/// A faulty answer mostly has one fault, so each claim of a longer one is less likely to have it. The odds would grow
/// with the number of claims; this power of it leaves room for answers with several faults.
const PER_CLAIM: f32 = 0.7;
/// In the answers that the lean is fitted to.
const USUAL_CLAIMS: f32 = 4.0;
/// More claims than this make no fault harder to flag.
const MANY_CLAIMS: usize = 6;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct ClaimModel {
    /// It corrects the reader. Otherwise it corrects the verdict on a claim and its nearest passages as a pair.
    pub has_reader: bool,
    /// Where there is a reader, that tells what is a claim.
    pub asides: Asides,
    /// What each dense input of the stages is.
    pub features: Vec<String>,
    /// Each corrects the logits of the one before. A user's training adds one.
    pub stages: Vec<Perceptron>,
    /// What is added to the logit of support, which sets how readily a claim is flagged.
    pub lean: f32,
    /// The slope and the intercept that calibrate an answer's risk.
    pub risk: [f32; 2],
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The probabilities that `logits` give once `lean` is added to that of support, for one of an answer's `claims`.
pub(crate) fn leaning(logits: [f32; CLASSES], lean: f32, claims: usize) -> [f32; CLASSES] {
    let with = |lean: f32| {
        let mut shares = [logits[0] + lean, logits[1], logits[2]];
        softmax(&mut shares);
        shares
    };
    let [supported, contradicted, _] =
        with(lean + PER_CLAIM * (claims.clamp(1, MANY_CLAIMS) as f32 / USUAL_CLAIMS).ln());
    // A stricter standard withholds support, and is no ground for an accusation.
    let contradicted = contradicted.min(with(lean)[1]);
    [supported, contradicted, 1.0 - supported - contradicted]
}

/// The log odds that some claim is at fault, if claims with these probabilities of support fail independently.
pub(crate) fn raw_risk(supported: impl Iterator<Item = f32>) -> f32 {
    let sound = supported
        .product::<f32>()
        .clamp(LEAST_RISK, 1.0 - LEAST_RISK);
    ((1.0 - sound) / sound).ln()
}

impl ClaimModel {
    /// The one that is built in.
    pub fn shipped(has_reader: bool) -> &'static Self {
        fn read(bytes: &[u8]) -> ClaimModel {
            postcard::from_bytes(bytes).expect("what is built in is whole")
        }
        static ACCURATE: LazyLock<ClaimModel> =
            LazyLock::new(|| read(include_bytes!("../../resources/accurate.claims")));
        static FAST: LazyLock<ClaimModel> =
            LazyLock::new(|| read(include_bytes!("../../resources/fast.claims")));
        if has_reader { &ACCURATE } else { &FAST }
    }

    /// The logits after every stage, without the lean.
    pub fn logits(&self, dense: &[f32], prior: [f32; CLASSES]) -> [f32; CLASSES] {
        let mut features = Features {
            dense: dense.to_vec(),
            sparse: Vec::new(),
            logits: Some(prior),
        };
        for stage in &self.stages {
            let logits = stage.logits(&Input::new(&stage.scaler, &features));
            features.logits = Some(logits.map(|logit| logit / stage.temperature));
        }
        features.logits.unwrap_or(prior)
    }

    /// The probabilities that one of an answer's `claims` is supported, contradicted and unsupported.
    pub fn predict(&self, dense: &[f32], prior: [f32; CLASSES], claims: usize) -> [f32; CLASSES] {
        leaning(self.logits(dense, prior), self.lean, claims)
    }

    /// The probability that an answer has a fault, given its claims' probabilities of support.
    pub fn risk(&self, supported: impl Iterator<Item = f32>) -> f32 {
        sigmoid(self.risk[0] * raw_risk(supported) + self.risk[1])
    }
}
