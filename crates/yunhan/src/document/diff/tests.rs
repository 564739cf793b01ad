use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Change, ChangeKind};
use crate::judge::Judge;

fn of_substance(old: &str, new: &str) -> Vec<Change> {
    static JUDGE: std::sync::LazyLock<Judge> = std::sync::LazyLock::new(Judge::fast);
    let mut changes = JUDGE.diff(old, new).unwrap();
    changes.retain(|change| change.change != ChangeKind::Reworded);
    changes
}

#[test]
fn a_passage_is_compared_with_what_governs_it() {
    for (old, new, reason) in [
        (
            "# 南馆\n九点开门。\n不收门票。\n# 北馆\n十点开门。",
            "# 南馆\n九点开门。\n# 北馆\n十点开门。\n不收门票。",
            "under “南馆”",
        ),
        (
            "可以带入：\n- 水\n- 伞\n\n不得带入：\n- 酒",
            "可以带入：\n- 水\n\n不得带入：\n- 酒\n- 伞",
            "under “不得带入”",
        ),
        (
            "第一条 图书可外借。但孤本除外。\n第二条 期刊可复印。",
            "第一条 图书可外借。\n第二条 期刊可复印。但孤本除外。",
            "now follows",
        ),
        (
            "# 换墨\n1. 取出墨盒。\n2. 按下复位键。",
            "# 换墨\n1. 按下复位键。\n2. 取出墨盒。",
            "ordered steps",
        ),
        (
            "第一条 禁止吸烟。\n第二条 违反第一条的，停借。",
            "第一条 保持安静。\n第二条 禁止吸烟。\n第三条 违反第一条的，停借。",
            "another clause",
        ),
        (
            "见[须知](http://a.cn/1)。",
            "见[须知](http://a.cn/2)。",
            "link",
        ),
        ("平面图：\n\n![](a.png)", "平面图：\n\n![](b.png)", "by eye"),
        (
            "读者不得续借。",
            "读者无需续借。",
            "(a prohibition) becomes “无需” (an exemption)",
        ),
    ] {
        let reasons: Vec<String> = of_substance(old, new)
            .into_iter()
            .map(|change| change.reason)
            .collect();
        assert!(
            reasons.iter().any(|found| found.contains(reason)),
            "{new}: {reasons:?}"
        );
    }
}

#[test]
fn renumbering_and_moves_that_change_nothing_are_no_change() {
    for (old, new) in [
        (
            "第一条 禁止吸烟。\n第二条 保持安静。\n第三条 违反本须知第一条的，停借。",
            "第一条 保持安静。\n第二条 禁止吸烟。\n第三条 违反本须知第二条的，停借。",
        ),
        (
            "第一章 入馆\n第一条 凭证入馆。\n第二条 禁止吸烟。\n第二章 借阅\n第三条 限借十册。",
            "第一章 入馆\n第一条 凭证入馆。\n第二章 借阅\n第二条 限借十册。\n第三条 禁止吸烟。",
        ),
        (
            "不得带入下列物品：\n1. 酒\n2. 火种",
            "不得带入下列物品：\n1. 火种\n2. 酒",
        ),
        (
            "|馆|座位|电脑|\n|-|-|-|\n|南馆|80|6|",
            "|电脑|馆|座位|\n|-|-|-|\n|6|南馆|80|",
        ),
    ] {
        assert_eq!(of_substance(old, new), [], "{new}");
    }
}

#[test]
fn a_change_has_its_full_address() {
    let text = |item: &str| {
        format!(
            "第二章 借阅\n第八条 读者凭证借书。\n下列资料不外借：\n（一）孤本；\n（二）{item}。"
        )
    };
    assert_eq!(
        of_substance(&text("手稿"), &text("拓片"))[0]
            .address
            .as_deref(),
        Some("第八条第二款（二）")
    );
}

/// Between each ‹ and › is one digit, sign or symbol of the content.
const CONTENT: &str = "# 收费标准（20‹2›4年版）\n第一条 押金为‹1›,‹5›0‹0›.5元，日息‹0›.0‹5›‹%›，期限【‹3›0】日。\n\n\
    ‹2›.‹5› 毫升为一剂，存于‹-›‹1›8℃，误差‹±›‹2›，含量‹≤›9‹‰›，菌数10‹⁴›个，须‹3›‹~›‹7›天。\n\n\
    | 型号 | 净利 | 备份 |\n|---|---|---|\n| X‹2›00 | (‹3›6) | ‹✓› |\n| v‹1›.‹2›.3 | ‹4›‹/›‹5› | ‹9›:‹3›0 |\n\n\
    - 电话0‹1›0-555‹0›1234，比例‹1›‹:›‹3›，公式a‹+›b‹=›c\n- 取件：‹☑›自提 ‹☐›快递，售价‹¥›‹8›，见附件‹2›、‹3›\n";

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn one_changed_digit_sign_or_symbol_is_always_of_substance(place: prop::sample::Index, other: prop::sample::Index, is_deleted: bool) {
        let places: Vec<usize> = CONTENT.match_indices('‹').map(|(at, mark)| at + mark.len()).collect();
        let at = *place.get(&places);
        let own = CONTENT[at..].chars().next().unwrap();
        let kinds = ["0123456789", "⁴⁵⁶", "☑☐", "✓✗", "¥$€", "%‰", "≤≥", "-+±=/:~×"];
        let others: Vec<char> = kinds.iter().find(|kind| kind.contains(own)).unwrap().chars().filter(|&c| c != own).collect();
        // A zero may go from the edge of a figure and leave it equal.
        let replacement = if is_deleted && own != '0' && own != '¥' { String::new() } else { other.get(&others).to_string() };
        let new = format!("{}{replacement}{}", &CONTENT[..at], &CONTENT[at + own.len_utf8()..]);
        let [old, new] = [CONTENT, &new].map(|text| text.replace(['‹', '›'], ""));
        prop_assert!(!of_substance(&old, &new).is_empty(), "{own} to {replacement:?} after {}", &CONTENT[CONTENT.floor_char_boundary(at - 20)..at]);
    }
}
