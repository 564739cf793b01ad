//! What every judgement promises, whatever its label.

use yunhan::dataset::{Layout, Rows, Task};
use yunhan::{ErrorKind, Judge, Judgement, Label, Labels, Model, Options, Pair, Watcher, limit};

fn pairs() -> Vec<Pair> {
    let rows = Rows::open(
        "../../data/corpus/dev/news.tsv".as_ref(),
        Task::Pairs,
        &Layout::default(),
    )
    .unwrap();
    rows.take(150)
        .map(|row| row.unwrap().pair().unwrap())
        .collect()
}

fn judged(judge: &Judge, pairs: &[Pair]) -> Vec<Judgement> {
    judge
        .judge_all(pairs)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

/// The accurate recipe on a tiny random encoder, which needs no download.
fn with_tiny_encoder() -> Judge {
    let mut options = Options::default();
    (options.encoder, options.precision) = (
        Some("../encoder/tests/models/deberta-v3".into()),
        yunhan::Precision::F32,
    );
    Judge::new(Model::named("accurate").unwrap(), &options).unwrap()
}

#[test]
fn a_result_depends_on_neither_threads_nor_neighbours() {
    for judge in [Judge::fast(), with_tiny_encoder()] {
        let pairs = pairs();
        let alone: Vec<Judgement> = pairs
            .chunks(1)
            .flat_map(|pair| judged(&judge, pair))
            .collect();
        assert!(
            judged(&judge.with_threads(1).unwrap(), &pairs) == alone
                && judged(&judge.with_threads(3).unwrap(), &pairs) == alone
        );
    }
}

#[test]
fn swapping_the_texts_swaps_f_and_r_and_keeps_the_rest() {
    let (judge, pairs) = (Judge::fast(), pairs());
    let swapped: Vec<Pair> = pairs
        .iter()
        .map(|pair| Pair::new(&pair.hypothesis, &pair.text))
        .collect();
    for (one, other) in judged(&judge, &pairs).iter().zip(judged(&judge, &swapped)) {
        let mirrored = [
            (Label::Forward, Label::Reverse),
            (Label::Reverse, Label::Forward),
        ]
        .into_iter()
        .find(|swap| swap.0 == one.label);
        assert_eq!(
            (mirrored.map_or(one.label, |swap| swap.1), one.probability()),
            (other.label, other.probability())
        );
    }
}

#[test]
fn the_label_is_the_likeliest_of_probabilities_that_sum_to_one() {
    for labels in [Labels::Five, Labels::Three, Labels::Two] {
        for judgement in judged(&Judge::fast().with_labels(labels).unwrap(), &pairs()) {
            assert!(
                (judgement
                    .probabilities
                    .iter()
                    .map(|entry| entry.1)
                    .sum::<f32>()
                    - 1.0)
                    .abs()
                    < 1e-4
            );
            assert!(
                judgement
                    .probabilities
                    .iter()
                    .all(|&(label, p)| label == judgement.label
                        || (0.0..judgement.probability()).contains(&p))
            );
        }
    }
}

#[test]
fn texts_that_fold_alike_are_b_and_texts_with_no_words_are_not() {
    let judge = Judge::fast();
    assert_eq!(
        judge
            .judge("這間醫院有ＣＴ。", "这间医院有ct。")
            .unwrap()
            .label,
        Label::Bidirectional
    );
    for (text, hypothesis) in [("😀", "😭"), ("他来了。", "“"), ("...", "他来了。")] {
        assert_eq!(
            judge.judge(text, hypothesis).unwrap().label,
            Label::Independent
        );
    }
}

#[test]
fn a_bad_pair_costs_only_itself() {
    let too_long = "字".repeat(limit::SIDE + 1);
    let pairs = [
        Pair::new(" \n", "他来了。"),
        Pair::new("It rains.", "It is wet."),
        Pair::new(too_long, "字"),
    ];
    let kinds: Vec<_> = Judge::fast()
        .judge_all(&pairs)
        .into_iter()
        .map(|result| result.err().map(|error| error.kind()))
        .collect();
    assert_eq!(
        kinds,
        [Some(ErrorKind::Input), None, Some(ErrorKind::Limit)]
    );
}

#[test]
fn nothing_in_a_long_text_is_cut() {
    let filler: String = pairs()
        .iter()
        .step_by(13)
        .map(|pair| pair.text.as_str())
        .collect::<String>()
        .repeat(3);
    let (judge, text) = (Judge::fast(), format!("{filler}地下车库共有320个车位。"));
    assert_eq!(
        judge.judge(&text, "地下车库共有320个车位。").unwrap().label,
        Label::Forward
    );
    for hypothesis in [
        "地下车库共有180个车位。".to_owned(),
        text.replace("320个", "180个"),
    ] {
        let judgement = judge.judge(&text, &hypothesis).unwrap();
        assert_eq!(
            (judgement.label, judgement.findings[0].text.start),
            (Label::Conflict, filler.chars().count() + 6)
        );
    }
    assert!(
        judge
            .judge(&"很长的句子没有标点".repeat(2_000), "句子很短。")
            .is_ok()
    );
}

#[test]
fn a_watcher_can_stop_the_work() {
    let results = Judge::fast()
        .with_watcher(Watcher::new(|_, _| false))
        .judge_all(&pairs());
    assert!(
        results
            .iter()
            .all(|result| result.as_ref().unwrap_err().kind() == ErrorKind::Cancelled)
    );
}

#[test]
fn an_encoder_with_unnamed_labels_says_how_to_name_them() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["config.json", "model.safetensors", "vocab.txt"] {
        let bytes = std::fs::read(format!("../encoder/tests/models/bert/{file}")).unwrap();
        let unnamed = String::from_utf8(bytes.clone())
            .map_or(bytes, |text| text.replace("id2label", "unused").into());
        std::fs::write(folder.path().join(file), unnamed).unwrap();
    }
    let mut options = Options::default();
    (options.encoder, options.precision) = (
        folder.path().to_str().map(str::to_owned),
        yunhan::Precision::F32,
    );
    let load = |options: &Options| Judge::new(Model::named("accurate").unwrap(), options);
    assert_eq!(
        load(&options).err().unwrap().remedy(),
        Some(yunhan::Remedy::OrderEncoderLabels)
    );
    let mut probabilities = |order: [&str; 3]| {
        options.encoder_labels = order.map(String::from).into();
        load(&options)
            .unwrap()
            .with_labels(Labels::Three)
            .unwrap()
            .judge("猫在睡觉", "猫在跑")
            .unwrap()
            .probabilities
    };
    let (one, other) = (
        probabilities(["entailment", "neutral", "contradiction"]),
        probabilities(["contradiction", "neutral", "entailment"]),
    );
    assert!((one[0].1 - other[1].1).abs() < 1e-6 && (one[0].1 - one[1].1).abs() > 1e-3);
}

#[test]
fn a_figure_after_an_ellipsis_is_read_once() {
    let judgement = Judge::fast()
        .judge("门票...50元 20人。", "门票30元。")
        .unwrap();
    assert!(!judgement.label.entails());
}

#[test]
fn two_measures_that_differ_at_once_conflict_but_two_offers_do_not() {
    let contradicts = |text, hypothesis| {
        Judge::fast()
            .judge(text, hypothesis)
            .unwrap()
            .findings
            .iter()
            .any(|finding| finding.rule == yunhan::Rule::Number)
    };
    assert!(contradicts(
        "这张书桌售价600元，宽80厘米。",
        "这张书桌售价750元，宽90厘米。"
    ));
    assert!(!contradicts("消费满100元减20元。", "消费满200元减50元。"));
}
