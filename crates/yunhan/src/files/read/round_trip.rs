//! Random documents are written in each format and read back: every character is found, in order and in its own cell.

use html_escape::encode_text;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Document;
use super::docx::sample::docx;
use super::pdf::sample::{pdf, rule, show};
use crate::structure::{Kind, Structure};

#[derive(Clone, Debug)]
enum Content {
    Heading(String),
    Paragraph(String),
    Table(Vec<Vec<String>>),
}

/// Chinese and figures among whatever is markup in some format.
const CHARACTERS: &str = r#"[甲乙不元万0-9ab%，（）【】μ℃*_~`|$<>&#=+.,;:!"'\\\[\]()/{}-]"#;

fn table() -> impl Strategy<Value = Vec<Vec<String>>> {
    let cell = proptest::string::string_regex(&format!("{CHARACTERS}{{1,8}}"))
        .unwrap()
        .boxed();
    (2_usize..5).prop_flat_map(move |width| {
        let header: Vec<String> = ["品名", "单价", "库存", "备注"][..width]
            .iter()
            .map(|&name| name.into())
            .collect();
        let rows = prop::collection::vec(prop::collection::vec(cell.clone(), width), 1..4);
        rows.prop_map(move |rows| [vec![header.clone()], rows].concat())
    })
}

fn document() -> impl Strategy<Value = Vec<Content>> {
    let text = |pattern: String| proptest::string::string_regex(&pattern).unwrap();
    let section = (
        text(format!("章{CHARACTERS}{{0,8}}节")),
        text(format!("本{CHARACTERS}{{0,130}}。")),
        prop::option::of(table()),
    );
    prop::collection::vec(section, 1..7).prop_map(|sections| {
        let contents = |(heading, paragraph, table): (_, _, Option<_>)| {
            [Content::Heading(heading), Content::Paragraph(paragraph)]
                .into_iter()
                .chain(table.map(Content::Table))
        };
        sections.into_iter().flat_map(contents).collect()
    })
}

/// Each heading, paragraph and cell.
fn units(contents: &[Content]) -> Vec<String> {
    let own = |content: &Content| match content {
        Content::Heading(text) | Content::Paragraph(text) => vec![text.clone()],
        Content::Table(rows) => rows.concat(),
    };
    contents.iter().flat_map(own).collect()
}

fn read(bytes: &[u8], name: &str) -> Vec<String> {
    let blocks = Structure::parse(&Document::from_bytes(bytes, name).unwrap().text).blocks;
    let own = |block: crate::structure::Block| match block.kind {
        Kind::Header(cells) | Kind::Row(cells) | Kind::Record(cells) => {
            cells.into_iter().map(|cell| cell.words.text).collect()
        }
        _ => vec![block.words.text],
    };
    blocks.into_iter().flat_map(own).collect()
}

/// `forms` are how a heading, a paragraph, a table, a row and a cell are written around `{}`.
fn written(contents: &[Content], forms: [&str; 5], escaped: impl Fn(&str) -> String) -> String {
    let around = |form: usize, inside: String| forms[form].replacen("{}", &inside, 1);
    let row = |cells: &Vec<String>| {
        around(
            3,
            cells.iter().map(|cell| around(4, escaped(cell))).collect(),
        )
    };
    let own = |content: &Content| match content {
        Content::Heading(text) => around(0, escaped(text)),
        Content::Paragraph(text) => around(1, escaped(text)),
        Content::Table(rows) if forms[3].starts_with('|') => {
            format!(
                "{}{}|\n{}\n",
                row(&rows[0]),
                "|-".repeat(rows[0].len()),
                rows[1..].iter().map(row).collect::<String>()
            )
        }
        Content::Table(rows) => around(2, rows.iter().map(row).collect()),
    };
    contents.iter().map(own).collect()
}

/// Lines of 48 characters, ruled tables, and a page number under every 300 points of them.
fn printed(contents: &[Content]) -> Vec<u8> {
    let (mut pages, mut y) = (Vec::<String>::new(), f32::MAX);
    let mut place = |height: f32, draw: &dyn Fn(f32) -> String| {
        if y + height > 420.0 {
            pages.push(show(&(pages.len() + 1).to_string(), 300.0, 770.0, 9.0));
            y = 120.0;
        }
        pages.last_mut().unwrap().push_str(&draw(y));
        y += height;
    };
    for content in contents {
        match content {
            Content::Heading(text) => place(40.0, &|y| show(text, 60.0, y + 20.0, 16.0)),
            Content::Paragraph(text) => {
                for line in text.chars().collect::<Vec<_>>().chunks(48) {
                    place(15.0, &|y| show(&String::from_iter(line), 60.0, y, 10.0));
                }
            }
            Content::Table(rows) => place(20.0 * rows.len() as f32, &|top| {
                let cells = rows
                    .iter()
                    .zip(0_u8..)
                    .flat_map(|(row, y)| row.iter().zip(0_u8..).map(move |(text, x)| (text, x, y)));
                let boxed = |(text, x, y): (&String, u8, u8)| {
                    let (x, y) = (60.0 + 84.0 * f32::from(x), top + 20.0 * f32::from(y));
                    let edges = [
                        rule(x, y, 84.0, 0.0),
                        rule(x, y + 20.0, 84.0, 0.0),
                        rule(x, y, 0.0, 20.0),
                        rule(x + 84.0, y, 0.0, 20.0),
                    ];
                    edges.concat() + &show(text, x + 2.0, y + 14.0, 10.0)
                };
                cells.map(boxed).collect()
            }),
        }
    }
    pdf(&pages)
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn markdown_html_and_word_lose_nothing(contents in document()) {
        let escaped = |text: &str| text.chars().flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c])).collect();
        let markdown = written(&contents, ["## {}\n", "{}\n\n", "", "|{}\n", " {} |"], escaped);
        prop_assert_eq!(read(markdown.as_bytes(), "a.md"), units(&contents));
        let html = written(&contents, ["<h2>{}</h2>", "<p>{}", "<table>{}</table>", "<tr>{}", "<td>{}"], |text| encode_text(text).into());
        prop_assert_eq!(read(html.as_bytes(), "a.html"), units(&contents));
        let forms = [r#"<p><pPr><outlineLvl val="1"/></pPr>{}</p>"#, "<p>{}</p>", "<tbl>{}</tbl>", "<tr>{}</tr>", "<tc><p>{}</p></tc>"];
        let word = written(&contents, forms, |text| format!("<r><t>{}</t></r>", encode_text(text)));
        prop_assert_eq!(read(&docx(&word, &[]), "a.docx"), units(&contents));
    }

    #[test]
    fn pdf_loses_nothing(contents in document()) {
        let unspaced: Vec<String> = read(&printed(&contents), "a.pdf").iter().map(|unit| unit.replace(' ', "")).collect();
        prop_assert_eq!(unspaced, units(&contents));
    }

    #[test]
    fn csv_xlsx_and_json_lose_nothing(rows in table()) {
        let quoted = |row: &Vec<String>| row.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect::<Vec<_>>().join(",");
        prop_assert_eq!(read(rows.iter().map(quoted).collect::<Vec<_>>().join("\r\n").as_bytes(), "a.csv"), rows.concat());
        let mut workbook = rust_xlsxwriter::Workbook::new();
        workbook.add_worksheet().write_row_matrix(2, 1, &rows).unwrap();
        prop_assert_eq!(read(&workbook.save_to_buffer().unwrap(), "a.xlsx"), rows.concat());
        let field = |cell: &String| format!("\"k\":{}", serde_json::json!(cell)).replace('元', r"\u5143");
        let objects = rows.iter().map(|row| format!("{{{}}}", row.iter().map(field).collect::<Vec<_>>().join(",")));
        prop_assert_eq!(read(format!("[{}]", objects.collect::<Vec<_>>().join(",")).as_bytes(), "a.json"), rows.concat());
    }

    #[test]
    fn any_text_is_read_without_a_panic(text in r"([甲第一条。：？\n\t 12.、（）*_~`|$<>\[\]()\\#!-]|<b>|</b>|<td>|<table>|</table>|<li>|\[\^1\]|☐|☑|\|-\|-\|){0,60}") {
        let document = Structure::parse(&text);
        for passage in crate::passage::passages(&document, 0, 24) {
            prop_assert!(document.span(passage.extent).end <= text.chars().count());
        }
    }
}
