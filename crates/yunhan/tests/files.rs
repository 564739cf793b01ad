//! Files as people save them give the rows of a clean one.

use std::io::Cursor;

use yunhan::dataset::{LabelledSet, Layout, Rows, Task};
use yunhan::{Label, Pair, Remedy, Result};

const CLEAN: &str = "text,hypothesis,label\n他住在台北市的一間公寓裡。,他住在台北。,entailment\n\"票價五元,含稅。\",票價八元。,contradiction\n";

fn rows(bytes: impl Into<Vec<u8>>, layout: &Layout) -> Result<Rows> {
    Rows::new(Cursor::new(bytes.into()), "file", Task::Pairs, layout)
}

fn read(bytes: impl Into<Vec<u8>>, layout: &Layout) -> Result<Vec<(Pair, Label)>> {
    let mut set = LabelledSet::default();
    set.add(rows(bytes, layout)?, layout)?;
    set.failures.pop().map_or(
        Ok(set
            .pairs
            .into_iter()
            .map(|row| (row.pair, row.label))
            .collect()),
        |failure| Err(failure.1),
    )
}

#[test]
fn ordinary_variants_read_as_the_clean_file() {
    let tabs = CLEAN
        .replace("。,", "。\t")
        .replace("\",", "\t")
        .replace('"', "")
        .replace("text,hypothesis,", "text\thypothesis\t");
    let objects = [
        r#"{"Sentence1": "他住在台北市的一間公寓裡。", "sentence2": "他住在台北。", "gold_label": "Entailment"}"#,
        r#"{"premise": "票價五元,含稅。", "hypothesis": "票價八元。", "label": "矛盾"}"#,
    ];
    let variants: Vec<(&str, Vec<u8>)> = vec![
        ("byte-order mark", format!("\u{feff}{CLEAN}").into()),
        (
            "UTF-16",
            format!("\u{feff}{tabs}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        ),
        ("GB18030", encoding_rs::GB18030.encode(CLEAN).0.into()),
        ("Big5", encoding_rs::BIG5.encode(CLEAN).0.into()),
        (
            "CRLF and empty rows",
            CLEAN.replace('\n', "\r\n,,\r\n\r\n").into(),
        ),
        ("lone CR", CLEAN.replace('\n', "\r").into()),
        ("semicolons", tabs.replace('\t', ";").into()),
        ("a title", format!("测试数据,,\n\n{CLEAN}").into()),
        ("no header", tabs.split_once('\n').unwrap().1.into()),
        (
            "Chinese names",
            CLEAN
                .replace("text,hypothesis,label", " 前提 ,假設,标签")
                .replace("entailment", "蘊含")
                .into(),
        ),
        (
            "initials",
            CLEAN
                .replace("entailment", "E")
                .replace("contradiction", "c")
                .into(),
        ),
        ("a Markdown fence", format!("```csv\n{CLEAN}```\n").into()),
        ("JSON lines", objects.join("\n\n").into()),
        ("JSON", format!("[\n{}\n]", objects.join(",\n")).into()),
        (
            "wrapped JSON",
            format!("{{\"data\": [{}]}}", objects.join(",")).into(),
        ),
    ];
    let clean = read(CLEAN, &Layout::default()).unwrap();
    assert_eq!(
        clean[1],
        (
            Pair::new("票價五元,含稅。", "票價八元。"),
            Label::Contradiction
        )
    );
    let wrong = variants
        .into_iter()
        .map(|(name, bytes)| (name, read(bytes, &Layout::default())))
        .filter(|found| found.1.as_ref() != Ok(&clean));
    assert_eq!(wrong.collect::<Vec<_>>(), []);
}

#[test]
fn rite_files_may_have_bare_ampersands_and_any_line_ends() {
    let xml = "<?xml version=\"1.0\"?>\r<dataset type=\"mc\">\r\n<pair id=\"7\" label=\"F\" category=\"x\">\r<t1>AT&T &amp; 甲&#20057;</t1><t2> 丙 </t2></pair></dataset>";
    assert_eq!(
        read(xml, &Layout::default()).unwrap(),
        [(Pair::new("AT&T & 甲乙", "丙"), Label::Forward)]
    );
}

#[test]
fn what_is_ambiguous_names_its_cause_and_its_remedy() {
    let numeric = CLEAN
        .replace("entailment", "0")
        .replace("contradiction", "2");
    let remedy = |file: &str| read(file, &Layout::default()).unwrap_err().remedy();
    assert_eq!(remedy(&numeric), Some(Remedy::OrderLabels));
    let renamed = numeric.replace("text,hypothesis", "原文,改写");
    assert_eq!(remedy(&renamed), Some(Remedy::NameColumns));
    for columns in [["原文", "改写"], ["1", "2"]] {
        let layout = Layout {
            columns: columns.map(String::from).into(),
            label_order: ["entailment", "neutral", "contradiction"]
                .map(String::from)
                .into(),
            sheet: None,
        };
        assert_eq!(
            read(renamed.clone(), &layout),
            read(CLEAN, &Layout::default())
        );
    }
}

#[test]
fn a_broken_row_costs_no_other() {
    let good = "他住在北京的一间公寓里。";
    let files: [Vec<u8>; 4] = [
        format!("text,hypothesis\n{good},乙\n\"甲,丙,丁\n{good},乙\n").into(),
        format!("text\thypothesis\n{good}\t乙\n\"甲\t丙\t丁\n{good}\t乙\n").into(),
        format!("{{\"text\": \"{good}\", \"hypothesis\": \"乙\"}}\n{{\"text\": \n{{\"text\": \"{good}\", \"hypothesis\": \"乙\"}}").into(),
        [format!("text,hypothesis\n{good},乙\n").as_bytes(), b"\xff\xfe,x\n", format!("{good},乙").as_bytes()].concat(),
    ];
    for file in files {
        let pairs: Vec<_> = rows(file, &Layout::default())
            .unwrap()
            .map(|row| row.unwrap().pair().ok())
            .collect();
        assert_eq!(
            pairs,
            [
                Some(Pair::new(good, "乙")),
                None,
                Some(Pair::new(good, "乙"))
            ]
        );
    }
}

#[test]
fn a_quoted_cell_may_hold_lines_and_quotes() {
    let mut rows = rows(
        "text,hypothesis\n\"甲\n\"\"乙\"\"\",丙\n",
        &Layout::default(),
    )
    .unwrap();
    assert_eq!(
        rows.next().unwrap().unwrap().pair().unwrap(),
        Pair::new("甲\n\"乙\"", "丙")
    );
}
