//! The paper's formulas, tables and rules, on texts of the same shape as its examples.

use yunhan::dataset::Labelled;
use yunhan::evaluate::Scores;
use yunhan::{Analysis, Judge, Label, Labels, Model, Options, Pair, Recipe, Rule};

const TEXT: &str = "林岫在1982年3月9日生于福建泉州，祖籍浙江绍兴并在此长大。";
/// With the stray bracket, the loose 于 and the line names of Table 1.
const EVENTS: &str = "T1_E1: [林岫 Th][在[1982年3月9日 T][生 EP]于[福建泉州 L]
T1_E2: [林岫 Th][祖籍 EP][浙江绍兴 L]
T1_E3: [林岫 Th][在[浙江绍兴 L][长 EP][大 R]";

#[test]
fn similarity_has_the_worked_value() {
    let text = Analysis::with_events(TEXT, EVENTS).unwrap();
    let hypothesis = Analysis::with_events("林岫1982年生。", "[林岫 Th][1982年 T][生 EP]").unwrap();
    let (theirs, ours) = (text.graph(), hypothesis.graph());
    assert_eq!(
        [&theirs, &ours].map(|graph| (graph.nodes.len(), graph.edges.len())),
        [(8, 8), (3, 2)]
    );
    let common = theirs.common(&ours);
    assert_eq!(
        (
            common.nodes.len(),
            common.edges.values().copied().collect::<Vec<_>>()
        ),
        (2, vec![1.0 / 3.0])
    );
    assert!((theirs.similarity(&ours, 0.6) - 1.0 / 6.0).abs() < 1e-12);
    assert_eq!(theirs.similarity(&ours, 0.6), ours.similarity(&theirs, 0.6));
}

#[test]
fn texts_with_no_events_are_not_similar() {
    let nothing = Analysis::new("！").unwrap();
    assert_eq!(nothing.graph().similarity(&nothing.graph(), 0.6), 0.0);
}

#[test]
fn the_labeller_fills_omitted_subjects_and_pronouns() {
    let reading = Analysis::new("林岫是一位画家。他生于泉州，后来移居上海。")
        .unwrap()
        .reading();
    for predicate in ["生", "移居"] {
        let event = reading
            .events
            .iter()
            .find(|event| event.predicate.text == predicate)
            .unwrap();
        assert!(
            event
                .arguments
                .iter()
                .any(|argument| argument.span.text == "林岫"),
            "{}",
            event.brackets
        );
    }
}

#[test]
fn brackets_that_are_written_read_back() {
    let analysis = Analysis::new(TEXT).unwrap();
    let notation: Vec<String> = analysis
        .reading()
        .events
        .into_iter()
        .map(|event| event.brackets)
        .collect();
    assert_eq!(
        Analysis::with_events(TEXT, &notation.join("\n"))
            .unwrap()
            .reading(),
        analysis.reading()
    );
}

#[test]
fn bad_brackets_say_what_is_wrong() {
    for (notation, cause) in [
        ("[林岫 Th]", "exactly one"),
        ("[林岫 X][生 EP]", "not a role"),
        ("[北京 L][生 EP]", "does not occur"),
    ] {
        assert!(
            Analysis::with_events(TEXT, notation)
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{notation}"
        );
    }
}

#[test]
fn the_metrics_give_table_6() {
    let counts = [
        (("Y", "Y"), 233),
        (("Y", "N"), 30),
        (("N", "N"), 104),
        (("N", "Y"), 40),
    ];
    let scores = Scores::new(
        &["Y", "N"],
        counts
            .into_iter()
            .flat_map(|(outcome, count)| std::iter::repeat_n(outcome, count)),
    );
    let figures = [
        scores.accuracy,
        scores.classes[0].1.precision,
        scores.classes[1].1.precision,
        scores.classes[0].1.f1,
    ];
    assert_eq!(
        figures.map(|figure| format!("{figure:.4}")),
        ["0.8280", "0.8535", "0.7761", "0.8694"]
    );
}

/// A model that calls near copies B and everything else I.
fn trained(labels: Labels, rules: &[Rule]) -> Judge {
    let subjects = [
        "张三", "李四", "王五", "赵六", "孙七", "周八", "吴九", "郑十", "小明", "小红",
    ];
    let pairs = subjects.iter().flat_map(|name| {
        let text = format!("{name}昨天在图书馆里认真地读完了一本很厚的小说。");
        [
            (text.replace("小说", "书"), Label::Bidirectional),
            ("天气转凉。".into(), Label::Independent),
        ]
        .map(|(hypothesis, label)| {
            Labelled::new(Pair::new(&text, hypothesis), label.coarsened(labels))
        })
    });
    let mut recipe: Recipe = "overlap".parse().unwrap();
    recipe.rules = rules.to_vec();
    Judge::new(
        Model::train(recipe, &pairs.collect::<Vec<_>>(), &Options::default())
            .unwrap()
            .model,
        &Options::default(),
    )
    .unwrap()
}

#[test]
fn the_three_rules_correct_a_b_verdict() {
    let cases = [
        (
            "这届运动会共有628家赞助厂商，赞助价值高达700万美元。",
            ("700万", "600万"),
            Rule::PaperNumber,
        ),
        (
            "据有关方面的估算，这座油田蕴含石油250亿吨。",
            ("吨", "公斤"),
            Rule::PaperNumber,
        ),
        (
            "在这些受访的居民当中，有近四分之一经常失眠。",
            ("近", "超过"),
            Rule::PaperNumber,
        ),
        (
            "这位著名的水稻育种专家现在居住在湖南长沙。",
            ("湖南长沙", "江西德安"),
            Rule::PaperPlace,
        ),
        (
            "这届规模空前的运动会于2008年8月8日20时开幕。",
            ("20时", "22时"),
            Rule::PaperTime,
        ),
    ];
    for labels in [Labels::Five, Labels::Two] {
        let (with, without) = (trained(labels, &Rule::PAPER), trained(labels, &[]));
        for (text, (from, to), rule) in cases {
            let hypothesis = text.replace(from, to);
            assert_eq!(
                without.judge(text, &hypothesis).unwrap().label,
                Label::Bidirectional.coarsened(labels),
                "{hypothesis}"
            );
            let judgement = with.judge(text, &hypothesis).unwrap();
            assert_eq!(
                (judgement.label, judgement.findings[0].rule),
                (Label::Conflict.coarsened(labels), rule),
                "{hypothesis}"
            );
        }
        assert!(
            with.judge("他买了3本书。", "气温降到了5度以下。")
                .unwrap()
                .findings
                .is_empty()
        );
    }
}
