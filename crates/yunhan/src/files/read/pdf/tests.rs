use crate::files::read::Document;
use crate::structure::Structure;

/// The operators that show `text` at `x`, and `y` from the top. Every character is one em wide.
pub fn show(text: &str, x: f32, y: f32, size: f32) -> String {
    let codes: String = text
        .encode_utf16()
        .map(|code| format!("{code:04x}"))
        .collect();
    format!("BT /F {size} Tf {x} {} Td <{codes}> Tj ET\n", 800.0 - y)
}

pub fn rule(x: f32, y: f32, width: f32, height: f32) -> String {
    format!(
        "{x} {} m {} {} l S\n",
        800.0 - y,
        x + width,
        800.0 - y - height
    )
}

/// Pages of 600 by 800 points, in a font that is not embedded and has no ToUnicode map.
pub fn pdf(pages: &[String]) -> Vec<u8> {
    let kids: String = (0..pages.len())
        .map(|page| format!("{} 0 R ", 4 + 2 * page))
        .collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Count {} /Kids [{kids}] >>", pages.len()),
        "<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<< /Type /Font \
         /Subtype /CIDFontType0 /BaseFont /STSong-Light /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >> \
         /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >> >>] >>"
            .to_owned(),
    ];
    for content in pages {
        let resources = "/MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >>";
        objects.push(format!(
            "<< /Type /Page /Parent 2 0 R {resources} /Contents {} 0 R >>",
            objects.len() + 2
        ));
        objects.push(format!(
            "<< /Length {} >>\nstream\n{content}\nendstream",
            content.len()
        ));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (count, start) = (objects.len() + 1, file.len());
    format!("{file}xref\n0 {count}\n{table}trailer\n<< /Size {count} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF").into_bytes()
}

fn sketch(pages: &[String]) -> String {
    Structure::parse(&Document::from_bytes(&pdf(pages), "a").unwrap().text).sketch()
}

#[test]
fn a_sentence_goes_on_past_the_page_number_and_the_header() {
    let margins =
        |number: &str| show("南馆须知", 60.0, 40.0, 9.0) + &show(number, 300.0, 770.0, 9.0);
    let pages = [
        margins("7") + &show("遗失借书证的，应当缴纳工本费", 60.0, 700.0, 10.0),
        margins("8") + &show("20元。", 60.0, 90.0, 10.0),
    ];
    assert_eq!(
        sketch(&pages),
        "遗失借书证的，应当缴纳工本费20元。\n<[^页眉页脚]>^南馆须知"
    );
}

#[test]
fn powers_overprinting_strikes_and_watermarks_change_no_figure() {
    let page = [
        show("上限为10", 60.0, 200.0, 10.0)
            + &show("3", 110.0, 196.0, 6.0)
            + &show("个。", 116.0, 200.0, 10.0),
        show("押金100元。", 60.0, 240.0, 10.0) + &show("押金100元。", 60.3, 240.2, 10.0),
        show("门票8060元。", 60.0, 280.0, 10.0) + &rule(80.0, 277.0, 20.0, 0.0),
        format!(
            "q 0.7 0.7 -0.7 0.7 500 100 cm {} Q",
            show("样本", 0.0, 400.0, 40.0)
        ),
    ];
    assert_eq!(
        sketch(&[page.concat()]),
        "上限为10³个。\n押金100元。\n门票60元。\n!watermarks and slanted text (样本)"
    );
}

#[test]
fn columns_are_read_in_turn_and_tables_by_row() {
    let laid_out = |rows: &[&[&str]], step: f32| {
        let cells = rows
            .iter()
            .zip(0_u8..)
            .flat_map(|(row, y)| row.iter().zip(0_u8..).map(move |(text, x)| (text, x, y)));
        cells
            .map(|(text, x, y)| {
                show(
                    text,
                    60.0 + step * f32::from(x),
                    200.0 + 15.0 * f32::from(y),
                    10.0,
                )
            })
            .collect::<String>()
    };
    let columns = laid_out(
        &[
            &["南馆每天上午九点开门，不", "北馆每天上午十点开门，可"],
            &["收门票。", "以预约。"],
        ],
        250.0,
    );
    assert_eq!(
        sketch(&[columns]),
        "南馆每天上午九点开门，不收门票。\n北馆每天上午十点开门，可以预约。"
    );
    let table = laid_out(
        &[
            &["品名", "单价", "库存"],
            &["墨水", "6.5", "20"],
            &["宣纸", "", "15"],
        ],
        80.0,
    );
    assert_eq!(
        sketch(&[table]),
        "品名=墨水|单价=6.5|库存=20\n品名=宣纸|单价=|库存=15"
    );
}

#[test]
fn a_first_cell_that_wraps_stays_in_its_row() {
    let line = |y: f32, cells: [&str; 3]| {
        let filled = cells
            .into_iter()
            .zip([60.0, 160.0, 240.0])
            .filter(|(text, _)| !text.is_empty());
        filled
            .map(|(text, x)| show(text, x, y, 10.0))
            .collect::<String>()
    };
    let head = line(200.0, ["项目", "本期", "上期"]) + &line(216.0, ["利息", "3", "4"]);
    let at_top = line(232.0, ["销售商品收到", "81", "75"]) + &line(245.0, ["的现金", "", ""]);
    let centred = line(232.0, ["销售商品收到", "", ""])
        + &line(238.5, ["", "81", "75"])
        + &line(245.0, ["的现金", "", ""]);
    for wrapped in [at_top, centred] {
        assert_eq!(
            sketch(&[head.clone() + &wrapped]),
            "项目=利息|本期=3|上期=4\n项目=销售商品收到的现金|本期=81|上期=75"
        );
    }
}
