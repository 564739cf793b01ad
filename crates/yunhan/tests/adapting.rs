//! `check`, adapted to a user's labelled answers.

use serde_json::json;
use yunhan::dataset::{LabelledAnswer, Row};
use yunhan::{Judge, Model, Options};

/// A user for whom a price is wrong unless it is given with its currency.
fn answers(sources: usize) -> Vec<LabelledAnswer> {
    let answer = |number: usize, unit: &str, verdict: &str| {
        let price = 10 + number;
        let row = json!({"source": format!("{number}号展厅的门票为{price}元。"), "claims": [{"text": format!("{number}号展厅的门票为{price}{unit}。"), "verdict": verdict}]});
        Row::new(serde_json::from_value(row).unwrap())
            .labelled_answer()
            .unwrap()
    };
    (1..=sources)
        .flat_map(|number| {
            [
                answer(number, "元", "supported"),
                answer(number, "块", "unsupported"),
            ]
        })
        .collect()
}

#[test]
fn a_saved_model_keeps_what_it_learned_and_judges_pairs_as_before() {
    let (fast, answers) = (Judge::fast(), answers(30));
    let adaptation = fast.adapt(&answers[..58], 0).unwrap();
    assert!(
        adaptation.before.faults_caught < 0.5 && adaptation.after.mean() > 0.9,
        "{:?}",
        [adaptation.before, adaptation.after]
    );
    let adapted = Judge::new(
        Model::from_bytes(&adaptation.model.to_bytes()).unwrap(),
        &Options::default(),
    )
    .unwrap();
    let faithful = |judge: &Judge| {
        [58, 59].map(|unseen| judge.check(&answers[unseen].answer, 0.5).unwrap().faithful)
    };
    assert_eq!(
        (faithful(&fast), faithful(&adapted)),
        ([true, true], [true, false])
    );
    assert_eq!(
        adapted.judge("他来了。", "他没来。").unwrap(),
        fast.judge("他来了。", "他没来。").unwrap()
    );
}

#[test]
fn too_few_sources_or_one_kind_of_answer_are_refused() {
    let error =
        |answers: &[LabelledAnswer]| Judge::fast().adapt(answers, 0).err().unwrap().to_string();
    assert!(error(&answers(4)).contains("5 different sources"));
    assert!(error(&answers(1)[..1]).contains("both"));
}
