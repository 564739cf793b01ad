//! Every span points into the user's own text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use yunhan::document::{Answer, Source};
use yunhan::text::{Text, sentences};
use yunhan::{Analysis, Judge};

/// Checks every span in `value` against `original`, and counts them.
fn spans(value: &Value, original: &str) -> usize {
    match (value, value["start"].as_u64(), value["end"].as_u64()) {
        (_, Some(start), Some(end)) => {
            assert_eq!(
                value["text"],
                original
                    .chars()
                    .take(end as usize)
                    .skip(start as usize)
                    .collect::<String>()
            );
            1
        }
        (Value::Array(items), ..) => items.iter().map(|item| spans(item, original)).sum(),
        (Value::Object(fields), ..) => fields.values().map(|field| spans(field, original)).sum(),
        _ => 0,
    }
}

#[test]
fn script_width_and_case_fold() {
    assert_eq!(
        Text::new("\u{feff}臺灣　ＧＤＰ看著漲了３％ Café\r\n").folded(),
        "台湾 gdp看着涨了3% cafe"
    );
}

#[test]
fn spans_survive_folding() {
    let text = "😀\u{200b}  臺積電於２０２３年在高雄投資了１２０億元。";
    let reading = Analysis::new(text).unwrap().reading();
    assert_eq!(
        reading
            .values
            .iter()
            .map(|value| value.span.text.as_str())
            .collect::<Vec<_>>(),
        ["２０２３年", "高雄", "１２０億元"]
    );
    assert!(spans(&json!(reading), text) > 5);
}

#[test]
fn an_unbalanced_quote_does_not_swallow_sentences() {
    let text = "他说：“好。天黑了！\n第二行";
    assert_eq!(
        sentences(text)
            .into_iter()
            .map(|extent| &text[extent])
            .collect::<Vec<_>>(),
        ["他说：“好。", "天黑了！", "第二行"]
    );
}

const MESSY: &str = "([甲乙公司收购了不没在北京增长到由比和的是年元0-9😀Ａa臺“”《（）。，：？、|#*\\[\\]\n\t .-]|如果|分别|计划|以为){1,40}";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_command_points_into_its_input(a in MESSY, b in MESSY) {
        static JUDGE: std::sync::LazyLock<Judge> = std::sync::LazyLock::new(Judge::fast);
        let (a, b) = (a + "票价5元", b + "票价8元");
        spans(&json!(Analysis::new(&a).unwrap().reading()), &a);
        let check = JUDGE.check(&Answer { text: b.clone(), sources: vec![Source::new("1", &a)], question: None }, 0.5).unwrap();
        let changes = JUDGE.diff(&a, &b).unwrap();
        let (in_sources, in_answer): (Vec<_>, Vec<_>) = check.claims.iter().flat_map(|claim| claim.findings.clone()).partition(|finding| finding.source.is_some());
        assert_eq!(spans(&json!(in_answer), &b), 2 * in_answer.len());
        check.claims.iter().for_each(|claim| assert_eq!(spans(&json!(claim.faults), &b) > 0, claim.verdict.is_fault()));
        let findings = JUDGE.judge(&a, &b).unwrap().findings.into_iter()
            .chain(in_sources)
            .chain(changes.iter().flat_map(|change| change.findings.clone()));
        findings.for_each(|finding| assert_eq!(spans(&json!(finding.text), &a) + spans(&json!(finding.hypothesis), &b), 2));
        check.claims.iter().for_each(|claim| assert!(spans(&json!(claim), &b) + spans(&json!(claim.evidence), &a) > 0));
        changes.iter().for_each(|change| assert!(spans(&json!(change.old), &a) + spans(&json!(change.new), &b) > 0));
    }
}
