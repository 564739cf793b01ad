//! Each rule fires where it should, and stays silent where it is unsure.

use yunhan::Effect::{self, Blocks, Contradicts};
use yunhan::dataset::{Field, Layout, Rows, Task};
use yunhan::{Judge, Labels, Rule};

fn judge() -> Judge {
    Judge::fast().with_labels(Labels::Three).unwrap()
}

#[test]
fn each_rule_fires_on_its_kind_of_fault() {
    let cases: &[(&str, &str, Rule, Effect)] = &[
        (
            "这座桥全长860米。",
            "这座桥全长680米。",
            Rule::Number,
            Contradicts,
        ),
        (
            "仓库存有小麦300吨。",
            "仓库存有小麦300公斤。",
            Rule::Unit,
            Contradicts,
        ),
        (
            "到场的观众不足五百人。",
            "到场的观众超过六百人。",
            Rule::Range,
            Contradicts,
        ),
        (
            "到场的观众有五百多人。",
            "到场的观众有530人。",
            Rule::Range,
            Blocks,
        ),
        ("订单满100元可退。", "订单满50元可退。", Rule::Range, Blocks),
        (
            "这家医院成立于1958年。",
            "这家医院成立于1985年。",
            Rule::Time,
            Contradicts,
        ),
        (
            "这家医院成立于1958年。",
            "这家医院成立于1958年3月。",
            Rule::Time,
            Blocks,
        ),
        (
            "公司总部位于杭州。",
            "公司总部位于广东。",
            Rule::Place,
            Contradicts,
        ),
        (
            "公司总部位于浙江。",
            "公司总部位于杭州。",
            Rule::Place,
            Blocks,
        ),
        (
            "东区有商户40家，西区有商户65家。",
            "东区有商户65家。",
            Rule::Binding,
            Contradicts,
        ),
        (
            "这首歌由林栖作词、韩牧作曲。",
            "这首歌由韩牧作词、林栖作曲。",
            Rule::Binding,
            Contradicts,
        ),
        (
            "出勤率从70%提高到了76%。",
            "出勤率提高了9个百分点。",
            Rule::Arithmetic,
            Contradicts,
        ),
        (
            "岳恒集团收购了青禾乳业。",
            "青禾乳业收购了岳恒集团。",
            Rule::Role,
            Contradicts,
        ),
        (
            "董事会批准了这项议案。",
            "董事会没有批准这项议案。",
            Rule::Negation,
            Contradicts,
        ),
        (
            "去年全市的房价上涨。",
            "去年全市的房价下跌。",
            Rule::Antonym,
            Contradicts,
        ),
        (
            "哥哥比弟弟高。",
            "弟弟比哥哥高。",
            Rule::Antonym,
            Contradicts,
        ),
        (
            "公司计划收购这家工厂。",
            "公司收购了这家工厂。",
            Rule::Factuality,
            Blocks,
        ),
        (
            "大家以为老师辞职了。",
            "老师辞职了。",
            Rule::Factuality,
            Contradicts,
        ),
    ];
    let judge = judge();
    let wrong = cases
        .iter()
        .filter_map(|&(text, hypothesis, rule, effect)| {
            let judgement = judge.judge(text, hypothesis).unwrap();
            let fired = judgement
                .findings
                .iter()
                .any(|finding| (finding.rule, finding.effect) == (rule, effect));
            let heeded = if effect == Contradicts {
                judgement.label.contradicts()
            } else {
                !judgement.label.entails()
            };
            (!fired || !heeded)
                .then(|| format!("{hypothesis}: {} {:?}", judgement.label, judgement.findings))
        });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_rule_objects_to_what_follows() {
    let cases = [
        ("小张和小李结婚了。", "小李和小张结婚了。"),
        ("岳恒集团收购了青禾乳业。", "青禾乳业被岳恒集团收购了。"),
        ("主队战胜了客队。", "客队输给了主队。"),
        ("哥哥比弟弟高。", "弟弟比哥哥矮。"),
        ("他不是不喜欢京剧。", "他喜欢京剧。"),
        ("订单满100元可退。", "订单满200元可退。"),
        ("出勤率从70%提高到了76%。", "出勤率提高了6个百分点。"),
        ("产量从200吨增加到350吨。", "产量增加到350吨。"),
    ];
    let judge = judge();
    cases.iter().for_each(|(text, hypothesis)| {
        assert_eq!(
            judge.judge(text, hypothesis).unwrap().findings,
            [],
            "{hypothesis}"
        )
    });
}

#[test]
fn no_rule_falls_into_a_trap() {
    let (judge, mut wrong, mut count) = (judge(), Vec::new(), 0);
    for file in [
        "../../data/cases/traps.jsonl",
        "../../data/cases/reported.jsonl",
    ] {
        for row in Rows::open(file.as_ref(), Task::Pairs, &Layout::default())
            .unwrap()
            .map(Result::unwrap)
        {
            let judgement = judge.judge_all(&[row.pair().unwrap()]).remove(0).unwrap();
            let alarms = judgement.findings.into_iter().filter(|finding| {
                finding.rule != yunhan::Rule::Word
                    && finding.effect == Contradicts
                    && row.text(Field::Label).unwrap() != "contradiction"
            });
            wrong.extend(alarms.map(|finding| finding.message));
            count += 1;
        }
    }
    assert_eq!((count, wrong), (106, vec![]));
}
