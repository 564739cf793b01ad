//! Reading documents, checking answers and comparing versions.

use yunhan::Judge;
use yunhan::document::Verdict::*;
use yunhan::document::{Answer, ChangeKind, Check, Document, Source, Verdict};

fn check(sources: &[&str], answer: &str, question: Option<&str>) -> Check {
    let sources = sources
        .iter()
        .zip(1..)
        .map(|(text, id)| Source::new(format!("{id}"), *text))
        .collect();
    Judge::fast()
        .check(
            &Answer {
                text: answer.into(),
                sources,
                question: question.map(String::from),
            },
            0.5,
        )
        .unwrap()
}

fn verdicts(check: &Check) -> Vec<Verdict> {
    check.claims.iter().map(|claim| claim.verdict).collect()
}

const MANUAL: &str = "# 暖屿电饭煲\n整机保修期为三年。额定功率为800瓦。\n\n| 型号 | 容量（升） | 价格（元） |\n|---|---|---|\n| 标准版 | 3 | 299 |\n| 家庭版 | 5 | 459 |";

#[test]
fn each_sentence_gets_its_verdict_and_evidence() {
    let check = check(
        &[MANUAL],
        "您好！\n1. **额定功率**为0.8千瓦[1]。\n2. 标准版的价格为459元。\n3. 内胆由日本工匠手工锻造。\n还有别的问题吗？",
        None,
    );
    assert_eq!(
        verdicts(&check),
        [NoClaim, Supported, Contradicted, Unsupported, NoClaim]
    );
    assert_eq!(
        (
            check.claims[1].evidence[0].span.text.as_str(),
            check.claims[2].findings[0].text.text.as_str()
        ),
        ("额定功率为800瓦。", "299")
    );
    assert_eq!(check.score, Some(1.0 / 3.0));
}

#[test]
fn an_item_is_contradicted_under_the_opposite_lead_in() {
    let rules =
        "可以携带的物品：\n- 折叠雨伞\n\n禁止携带下列物品：\n- 自热火锅\n- 宠物（导盲犬除外）";
    let allowed = check(&[rules], "可以携带：\n- 折叠雨伞\n- 自热火锅", None);
    assert_eq!(verdicts(&allowed)[1..], [Supported, Contradicted]);
    let finding = &allowed.claims[2].findings[0];
    assert_eq!(finding.text.text, "禁止携带下列物品：");
    let banned = check(&[rules], "禁止携带：\n- 折叠雨伞\n- 自热火锅", None);
    assert_eq!(verdicts(&banned)[1..], [Contradicted, Supported]);
    let excepted = check(&[rules], "可以携带：\n- 导盲犬", None);
    assert_ne!(excepted.claims[1].verdict, Contradicted);
}

#[test]
fn an_answer_with_no_claims_has_no_score() {
    assert_eq!(
        check(&[MANUAL], "抱歉，这个问题我无法回答。", None).score,
        None
    );
}

#[test]
fn an_empty_answer_is_an_error() {
    for text in ["", " \n", "……", "<think>\n先查资料。\n</think>\n"] {
        let answer = Answer {
            text: text.into(),
            sources: vec![Source::new("1", MANUAL)],
            question: None,
        };
        assert_eq!(
            Judge::fast().check(&answer, 0.5).unwrap_err().to_string(),
            "the answer is empty"
        );
    }
}

#[test]
fn tags_in_a_pair_are_not_signs_and_spans_count_them() {
    let judgement = Judge::fast()
        .judge("<p>大桥全长<b>680米</b>。", "大桥全长700米。")
        .unwrap();
    assert_eq!(judgement.label, yunhan::Label::Conflict);
    assert_eq!(
        (
            judgement.findings[0].text.start,
            &judgement.findings[0].text.text[..]
        ),
        (10, "680米")
    );
}

#[test]
fn a_short_answer_is_read_with_its_question() {
    for (question, answer, verdict) in [
        ("整机保修期是多久？", "三年。", Supported),
        ("整机保修期是多久？", "五年。", Contradicted),
        ("整机保修期是三年吗？", "是的，三年。", Supported),
        ("整机保修期是三年吗？", "不是。", Contradicted),
        ("整机保修期是五年吗？", "不是，三年。", Supported),
    ] {
        assert_eq!(
            verdicts(&check(&[MANUAL], answer, Some(question))),
            [verdict],
            "{question}{answer}"
        );
    }
}

#[test]
fn sources_that_disagree_are_both_shown() {
    let check = check(
        &["整机保修期为三年。", "整机保修期为一年。"],
        "整机保修期为三年。",
        None,
    );
    let shown: Vec<_> = check.claims[0]
        .evidence
        .iter()
        .map(|evidence| (evidence.source.as_str(), evidence.verdict))
        .collect();
    assert_eq!(
        (check.claims[0].verdict, shown),
        (Contradicted, vec![("2", Contradicted), ("1", Supported)])
    );
}

#[test]
fn a_pronoun_is_what_came_before() {
    let source = "澜川电器公司有员工800人。青禾乳业公司有员工300人。";
    assert_eq!(
        verdicts(&check(
            &[source],
            "青禾乳业公司生产酸奶。该公司有员工800人。",
            None
        ))[1],
        Contradicted
    );
}

#[test]
fn a_diff_follows_moves_splits_and_renumbering() {
    let old = "第一条 违约金为合同总额的5%。\n第二条 交货地点为宁波。\n第三条 乙方应当提供安装服务。\n第四条 货物由卡车运输，包装使用木箱。\n第五条 本合同自签字之日起生效。\n第六条 保密义务长期有效。";
    let new = "第一条 交货地点为宁波。\n第二条 违约金为合同总额的8%。\n第三条 乙方可以提供安装服务。\n第四条 货物由卡车运输。包装使用木箱。\n第五条 本合同自簽字之日起生效。\n附件另行寄送。";
    let changes = Judge::fast().diff(old, new).unwrap();
    let found: Vec<_> = changes
        .iter()
        .map(|change| (change.heading.as_deref().unwrap(), change.change))
        .collect();
    assert_eq!(found[0], ("第二条", ChangeKind::Conflict));
    assert!(
        found[1].0 == "第三条" && found[1].1 != ChangeKind::Reworded,
        "{found:?}"
    );
    assert_eq!(
        found[2..],
        [
            ("第四条", ChangeKind::Reworded),
            ("第五条", ChangeKind::Reworded),
            ("第六条", ChangeKind::Removed),
            ("第五条", ChangeKind::Added)
        ]
    );
}

#[test]
fn a_duty_that_moves_to_the_other_party_has_changed() {
    let changes = Judge::fast().diff(
        "合同\n一、甲方义务\n承担全部运费。\n二、乙方义务\n按时交付货物。",
        "合同\n一、甲方义务\n二、乙方义务\n按时交付货物。\n承担全部运费。",
    );
    assert_eq!(
        changes
            .unwrap()
            .iter()
            .map(|change| change.change)
            .collect::<Vec<_>>(),
        [ChangeKind::Changed]
    );
}

#[test]
fn a_pdf_is_unwrapped_and_says_what_it_skipped() {
    let document = Document::open("tests/documents/notice.pdf".as_ref()).unwrap();
    assert!(
        document.text.contains("最多可以借阅十本图书"),
        "{}",
        document.text
    );
    assert_eq!(document.skipped, ["pages with no text layer: 1"]);
}

#[test]
fn what_cannot_be_read_says_why() {
    let scanned = std::fs::read("tests/documents/scanned.pdf").unwrap();
    let huge = "字".repeat(yunhan::limit::DOCUMENT + 1);
    let cases: [(&[u8], &str); 5] = [
        (&scanned, "OCR"),
        (b"\xd0\xcf\x11\xe0..", "old .doc"),
        (b"\x89PNG\0\0", "picture"),
        (b"PK\x03\x04\x14\0", "damaged"),
        (huge.as_bytes(), "at most"),
    ];
    cases.iter().for_each(|(bytes, cause)| {
        assert!(
            Document::from_bytes(bytes, "a")
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{cause}"
        )
    });
}

#[test]
fn a_move_between_alternatives_and_a_leading_figure_are_changes() {
    for (old, new, count) in [
        (
            "# 标准版\n月费为10元。\n# 专业版\n月费为50元。",
            "# 标准版\n月费为50元。\n# 专业版\n月费为10元。",
            2,
        ),
        (
            "# 总则\n周一闭馆。\n门票免费。\n# 其他事项\n禁止吸烟。",
            "# 总则\n周一闭馆。\n# 其他事项\n禁止吸烟。\n门票免费。",
            0,
        ),
        ("7、8月不供货。", "6、8月不供货。", 1),
        (
            "1、周一闭馆。\n2、8月不供货。",
            "1、8月不供货。\n2、周一闭馆。",
            0,
        ),
        (
            "周一闭馆。\n乙方承担运费。",
            "周一闭馆。\n~~乙方承担运费。~~",
            1,
        ),
    ] {
        let changes = Judge::fast().diff(old, new).unwrap();
        assert_eq!(
            changes
                .iter()
                .filter(|change| change.change != ChangeKind::Reworded)
                .count(),
            count,
            "{new}"
        );
    }
}

#[test]
fn what_is_struck_out_or_hidden_is_no_evidence() {
    let source = "本机保修期为~~两年~~**三年**。\n<!-- 整机净重20公斤。\n-->\n整机净重12公斤。";
    let found = check(&[source], "本机保修期为两年。整机净重20公斤。", None);
    assert_eq!(verdicts(&found), [Contradicted, Contradicted]);
    assert_eq!(
        found.claims[0].evidence[0].span.text,
        "本机保修期为~~两年~~**三年**。"
    );
    let page = "<p>门票<s>80元</s>40元，10<sup>3</sup>张。<p style='display: none'>周一开放。";
    assert_eq!(
        yunhan::document::Document::from_bytes(page.as_bytes(), "a.html")
            .unwrap()
            .text,
        "门票40元，10³张。\n"
    );
}

#[test]
fn a_changed_figure_is_not_excused_by_a_sum_that_happens_to_give_it() {
    let source = "东库存放大米40吨。西库存放面粉15吨。";
    let found = check(&[source], "东库存放大米55吨。", None);
    assert_eq!(verdicts(&found), [Contradicted]);
    assert_eq!(found.claims[0].findings[0].text.text, "40吨");
}

#[test]
fn a_figure_is_worked_out_and_a_wrong_equation_is_refuted() {
    let (sources, question) = (["寄存费为每件每天8元。"], Some("我要寄存3件，多少钱？"));
    let right = check(&sources, "每天的寄存费为24元。", question);
    let working = right.claims[0].findings.last().unwrap();
    assert_eq!(
        (working.effect, working.text_normal.as_str()),
        (yunhan::Effect::Confirms, "8元×3件")
    );
    let wrong = check(&sources, "每天的寄存费为 8 × 3 = 26元。", question);
    assert_eq!(
        (wrong.faithful, wrong.claims[0].faults[0].text.as_str()),
        (false, "26元")
    );
    assert!(wrong.risk > right.risk);
}

#[test]
fn a_citation_is_judged_by_its_own_source_and_changes_no_verdict() {
    let sources = ["本馆周一闭馆。", "成人门票为40元。"];
    for (mark, source, is_right) in [
        ("[2]", Some("2"), true),
        ("[ID:1]", Some("2"), true),
        ("[1]", Some("1"), false),
        ("[3]", None, false),
    ] {
        let found = check(&sources, &format!("成人门票为40元{mark}。"), None);
        let citation = &found.claims[0].citations[0];
        assert_eq!(
            (citation.span.text.as_str(), citation.source.as_deref()),
            (mark, source)
        );
        assert_eq!(
            (found.faithful, citation.verdict == Verdict::Supported),
            (true, is_right),
            "{mark}"
        );
        assert_eq!(
            citation.supported_by,
            if is_right { vec![] } else { vec!["2"] }
        );
    }
}

#[test]
fn thoughts_and_code_claim_nothing_but_a_value_in_a_courtesy_does() {
    let answer =
        "<think>门票也许是90元。</think>\n```\nprice = 90\n```\n欢迎致电0571-5550 1834咨询。";
    assert_eq!(
        verdicts(&check(&["成人门票为40元。"], answer, None)),
        [Verdict::NoClaim, Verdict::NoClaim, Verdict::Unsupported]
    );
}

#[test]
fn with_no_sources_every_claim_is_unsupported() {
    assert_eq!(
        verdicts(&check(&[], "您好！门票为40元。", None)),
        [Verdict::NoClaim, Verdict::Unsupported]
    );
}

#[test]
fn a_copy_that_drops_its_condition_is_unsupported_unless_the_question_meets_it() {
    let source = ["直营门店消费满500元赠送停车券。"];
    let dropped = check(&source, "直营门店赠送停车券。", None);
    assert_eq!(
        (
            dropped.claims[0].verdict,
            dropped.claims[0].findings[0].text.text.as_str()
        ),
        (Unsupported, "消费满500元")
    );
    let met = check(
        &source,
        "直营门店赠送停车券。",
        Some("我消费满500元了，有什么优惠？"),
    );
    assert!(met.risk < dropped.risk);
}
