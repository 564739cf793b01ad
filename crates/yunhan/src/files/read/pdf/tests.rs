use super::sample::{pdf, rule, show};
use crate::files::read::Document;
use crate::structure::Structure;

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
    let head = row(200.0, ["项目", "本期", "上期"]) + &row(216.0, ["利息", "3", "4"]);
    let at_top = row(232.0, ["销售商品收到", "81", "75"]) + &row(245.0, ["的现金", "", ""]);
    let centred = row(232.0, ["销售商品收到", "", ""])
        + &row(238.5, ["", "81", "75"])
        + &row(245.0, ["的现金", "", ""]);
    for wrapped in [at_top, centred] {
        assert_eq!(
            sketch(&[head.clone() + &wrapped]),
            "项目=利息|本期=3|上期=4\n项目=销售商品收到的现金|本期=81|上期=75"
        );
    }
}

/// `cells` in the columns that begin at 60, 160 and 240.
fn row(y: f32, cells: [&str; 3]) -> String {
    let placed = cells.into_iter().zip([60.0, 160.0, 240.0]);
    placed
        .filter(|(text, _)| !text.is_empty())
        .map(|(text, x)| show(text, x, y, 10.0))
        .collect()
}

#[test]
fn a_column_is_found_though_its_cells_share_no_line_with_the_others() {
    let page = [
        row(200.0, ["票种", "", "人数"])
            + &row(192.0, ["", "折", ""])
            + &row(208.0, ["", "扣", ""]),
        row(240.0, ["团体", "", "20"]) + &row(232.0, ["", "8.5", ""]) + &row(248.0, ["", "折", ""]),
    ];
    assert_eq!(sketch(&[page.concat()]), "票种=团体|折扣=8.5折|人数=20");
}

#[test]
fn lines_between_rows_say_which_cells_have_wrapped() {
    let page = [
        row(200.0, ["票种", "价格", "说明"]),
        row(225.0, ["团体", "30", "每批至少"]) + &row(243.0, ["", "", "20人"]),
        row(268.0, ["学生", "15", "凭证件"]) + &row(293.0, ["成人", "45", "无"]),
        [208.0, 251.0, 276.0]
            .map(|y| rule(55.0, y, 250.0, 0.0))
            .concat(),
    ];
    assert_eq!(
        sketch(&[page.concat()]).lines().next(),
        Some("票种=团体|价格=30|说明=每批至少20人")
    );
}

#[test]
fn a_number_that_is_too_long_for_its_cell_is_still_one() {
    let grid = [185.0, 205.0, 240.0]
        .map(|y| rule(55.0, y, 245.0, 0.0))
        .concat()
        + &[55.0, 155.0, 235.0, 300.0]
            .map(|x| rule(x, 185.0, 0.0, 55.0))
            .concat();
    let cells = row(200.0, ["品名", "金额", "规格"])
        + &row(220.0, ["钢材", "48500.2", "30"])
        + &row(233.0, ["", "5", "5"]);
    let found = sketch(&[grid + &cells]);
    assert!(
        found.contains("金额=48500.25|") && !found.contains("305"),
        "{found}"
    );
}

#[test]
fn a_justified_line_is_no_row() {
    let line = |y: f32, words: [&str; 3]| {
        let letters = words.concat().len() as f32;
        let (gap, mut x) = ((200.0 - 10.0 * letters) / 2.0, 60.0);
        words
            .map(|word| {
                let start = x;
                x += 10.0 * word.len() as f32 + gap;
                show(word, start, y, 10.0)
            })
            .concat()
    };
    let page = line(200.0, ["Fees", "are", "never"]) + &line(214.0, ["paid", "back", "later"]);
    assert!(sketch(&[page]).starts_with("Fees are never"));
}

/// `cells` that end at 200, 280, 360 and 440, after a `label`.
fn figures(y: f32, label: &str, cells: &[&str]) -> String {
    let placed = cells.iter().zip([200.0, 280.0, 360.0, 440.0]);
    let cell = |(text, end): (&&str, f32)| show(text, end - 10.0 * text.len() as f32, y, 10.0);
    show(label, 60.0, y, 10.0) + &placed.map(cell).collect::<String>()
}

fn centred(y: f32, names: &[(&str, f32)]) -> String {
    let name =
        |&(text, x): &(&str, f32)| show(text, x - 5.0 * text.chars().count() as f32, y, 10.0);
    names.iter().map(name).collect()
}

#[test]
fn centred_names_find_their_figures_and_each_table_keeps_its_own() {
    let page = [
        centred(180.0, &[("单位：吨", 330.0), ("口径：毛重", 415.0)]),
        centred(200.0, &[("春季", 200.0), ("秋季", 360.0)]) + &centred(208.0, &[("仓库", 80.0)]),
        centred(
            216.0,
            &[("入", 160.0), ("出", 240.0), ("入", 320.0), ("出", 400.0)],
        ),
        figures(232.0, "东库", &["1", "2", "3", "4"]),
        show("二、损耗", 60.0, 250.0, 10.0),
        centred(266.0, &[("仓库", 80.0), ("受潮", 160.0)]) + &figures(282.0, "东库", &["7"]),
    ];
    let found = sketch(&[page.concat()]);
    assert!(
        found.contains("仓库=东库|春季入=1|春季出=2|秋季入=3|秋季出=4\n"),
        "{found}"
    );
    assert!(found.ends_with("仓库=东库|受潮=7"), "{found}");
}

#[test]
fn a_label_belongs_to_all_that_it_is_centred_on() {
    let head = row(200.0, ["片区", "城市", "运费"]);
    let tall = [
        row(220.0, ["", "无锡", "6"])
            + &row(228.0, ["南片", "", ""])
            + &row(236.0, ["", "苏州", "7"]),
        row(252.0, ["北片", "徐州", "9"]),
    ];
    assert_eq!(
        sketch(&[head.clone() + &tall.concat()]),
        "片区=南片|城市=无锡|运费=6\n片区=南片|城市=苏州|运费=7\n片区=北片|城市=徐州|运费=9"
    );
    let long = row(220.0, ["长江以南沿", "", ""])
        + &row(238.0, ["海各县及其", "温岭", "8"])
        + &row(256.0, ["岛屿", "", ""]);
    assert_eq!(
        sketch(&[head + &long]),
        "片区=长江以南沿海各县及其岛屿|城市=温岭|运费=8"
    );
}

#[test]
fn blanks_and_tick_boxes_make_no_table() {
    let page = [
        show("押金为", 60.0, 200.0, 10.0)
            + &rule(90.0, 201.5, 40.0, 0.0)
            + &show("元。", 130.0, 200.0, 10.0),
        show("付款：□月付", 60.0, 215.0, 10.0) + &show("■季付", 130.0, 215.0, 10.0),
    ];
    assert_eq!(sketch(&[page.concat()]), "押金为 元。\n付款：□月付 ■季付");
}
