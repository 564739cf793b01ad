//! Training, saving and opening models.

use std::fs;

use yunhan::dataset::{Labelled, LabelledSet, Layout, Rows, Task};
use yunhan::evaluate::PairScores;
use yunhan::{Judge, Labels, Model, Options, Recipe, Remedy};

fn corpus(file: &str, count: usize) -> Vec<Labelled> {
    let (mut set, layout) = (LabelledSet::default(), Layout::default());
    set.add(
        Rows::open(
            format!("../../data/corpus/{file}").as_ref(),
            Task::Pairs,
            &layout,
        )
        .unwrap()
        .take(count),
        &layout,
    )
    .unwrap();
    set.pairs
}

fn quick(name: &str) -> Recipe {
    let mut recipe: Recipe = name.parse().unwrap();
    if name != "fast" {
        (recipe.cost, recipe.gamma) = (Some(8.0), Some(0.03));
    }
    recipe
}

#[test]
fn every_recipe_learns_and_is_repeatable() {
    let (train, dev) = (
        corpus("train/business.tsv", 400),
        corpus("dev/business.tsv", 200),
    );
    for name in ["overlap", "wust", "wust-sls", "wust-es", "fast"] {
        let [bytes, again] = [(); 2].map(|()| {
            Model::train(quick(name), &train, &Options::default())
                .unwrap()
                .model
                .to_bytes()
        });
        assert!(bytes == again, "{name}");
        let judge = Judge::new(Model::from_bytes(&bytes).unwrap(), &Options::default()).unwrap();
        let accuracy = PairScores::new(&judge, &dev, None).unwrap().scores.accuracy;
        assert!(accuracy > 0.5, "{name}: {accuracy}");
    }
}

#[test]
fn files_of_every_format_version_open_and_judge_as_they_did() {
    // They learned from 86 pairs, so a verdict here is a fingerprint and need not be right.
    for (file, label, probability) in [
        ("1-wust-es.model", "C", "0.49"),
        ("1-fast.model", "F", "0.92"),
    ] {
        let judge = Judge::new(
            Model::named(&format!("tests/models/{file}")).unwrap(),
            &Options::default(),
        )
        .unwrap();
        let judgement = judge
            .judge(
                "青禾乳业去年关闭了两家工厂，并把总部迁到了武汉。",
                "青禾乳业关闭了工厂。",
            )
            .unwrap();
        assert_eq!(
            (
                judgement.label.code(),
                format!("{:.2}", judgement.probability()).as_str()
            ),
            (label, probability),
            "{file}"
        );
    }
}

/// `tests/models/1-*-corpus.model` were saved by release 0.1.0, from the business and news pairs of
/// `data/corpus/train`. `released` is what that release scored with one on `data/corpus/dev`.
fn assert_keeps_its_accuracy(recipe: &str, released: f64) {
    let model = Model::named(&format!("tests/models/1-{recipe}-corpus.model")).unwrap();
    assert_eq!(model.recipe().name, recipe);
    // Saved again, it is in today's format.
    let judge = Judge::new(
        Model::from_bytes(&model.to_bytes()).unwrap(),
        &Options::default(),
    )
    .unwrap();
    let domains = ["business", "encyclopaedia", "everyday", "news"];
    let dev = domains
        .map(|domain| corpus(&format!("dev/{domain}.tsv"), usize::MAX))
        .concat();
    let scores = PairScores::new(&judge, &dev, None).unwrap().scores;
    assert_eq!(scores.count, 1365);
    assert!(
        scores.accuracy >= released - 0.02,
        "{recipe}: {}",
        scores.accuracy
    );
}

#[test]
fn released_models_lose_at_most_two_points() {
    assert_keeps_its_accuracy("wust-es", 0.7355);
    assert_keeps_its_accuracy("fast", 0.8542);
}

#[test]
#[ignore = "downloads the encoder"]
fn a_released_accurate_model_loses_at_most_two_points() {
    assert_keeps_its_accuracy("accurate", 0.9451);
}

#[test]
fn a_cut_foreign_or_newer_file_says_which_it_is() {
    let whole = fs::read("tests/models/1-wust-es.model").unwrap();
    let changed = |at: usize| [&whole[..at], &[whole[at] + 1], &whole[at + 1..]].concat();
    for (bytes, cause) in [
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        (changed(30), "damaged"),
        (changed(14), "newer"),
        (b"{}".to_vec(), "not a yunhan model"),
    ] {
        assert!(
            Model::from_bytes(&bytes)
                .err()
                .unwrap()
                .to_string()
                .contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn a_model_asks_for_its_lexicons() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (
            "cilin.txt",
            "Aa01A01= 下降 下滑\nAa01A02= 增长\nBa01A01= 工厂\n",
        ),
        ("glossary.txt", "下降/V/fall|降\n增长/V/rise|升\n"),
        ("whole.dat", "0 event|事件 0\n1 fall|降 0\n2 rise|升 0\n"),
        ("antonyms.txt", "增长@下降\n"),
    ];
    files
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let lexicons = yunhan::Lexicons::load(folder.path()).unwrap();
    // Tian and Zhao: 0.96 cos(2°) (2 - 1 + 1) / 2. Liu and Li: 1.6 / (1.6 + 2).
    assert!(
        (lexicons.cilin("下降", "增长") - 0.9594).abs() < 1e-4
            && lexicons.cilin("下降", "工厂") == 0.1
    );
    assert!(
        (lexicons.hownet("下降", "增长") - 0.4444).abs() < 1e-4
            && lexicons.are_antonyms("下降", "增长")
    );

    let mut options = Options::default();
    options.lexicons = Some(folder.path().into());
    let model = Model::train(quick("wust"), &corpus("train/business.tsv", 60), &options)
        .unwrap()
        .model;
    assert!(Judge::new(model.clone(), &options).is_ok());
    let error = Judge::new(
        Model::from_bytes(&model.to_bytes()).unwrap(),
        &Options::default(),
    )
    .err()
    .unwrap();
    assert!(
        error.to_string().contains("cilin.txt") && error.remedy() == Some(Remedy::GiveLexicons)
    );
}

#[test]
fn a_two_way_model_gives_no_more_than_two_labels() {
    let mut pairs = corpus("train/business.tsv", 60);
    pairs
        .iter_mut()
        .for_each(|pair| pair.label = pair.label.coarsened(Labels::Two));
    let judge = Judge::new(
        Model::train(quick("overlap"), &pairs, &Options::default())
            .unwrap()
            .model,
        &Options::default(),
    )
    .unwrap();
    assert!(judge.labels() == Labels::Two && judge.with_labels(Labels::Five).is_err());
}
