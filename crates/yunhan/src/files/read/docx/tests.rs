use super::sample::docx;
use crate::files::read::Document;
use crate::structure::Structure;

/// In `body`, «text» is a plain run.
fn sketch(body: &str, parts: &[(&str, &str)]) -> String {
    let expanded = |xml: &str| xml.replace('«', "<r><t>").replace('»', "</t></r>");
    let owned: Vec<(&str, String)> = parts
        .iter()
        .map(|(kind, xml)| (*kind, expanded(xml)))
        .collect();
    let parts: Vec<(&str, &str)> = owned
        .iter()
        .map(|(kind, xml)| (*kind, xml.as_str()))
        .collect();
    Structure::parse(
        &Document::from_bytes(&docx(&expanded(body), &parts), "a")
            .unwrap()
            .text,
    )
    .sketch()
}

#[test]
fn runs_are_read_as_they_look() {
    for (runs, shown) in [
        ("«2»<r><noBreakHyphen/></r>«4周»", "2-4周"),
        (r#"«5»<r><sym font="Symbol" char="F06D"/></r>«m»"#, "5μm"),
        (
            r#"<r><rPr><rFonts ascii="Wingdings 2"/></rPr><t>R</t></r>«同意»"#,
            "☑同意",
        ),
        (
            r#"«10»<r><rPr><vertAlign val="superscript"/></rPr><t>-3</t></r>"#,
            "10⁻³",
        ),
        (
            "«可»<del><r><delText>不</delText></r></del><ins>«以»</ins><r><rPr><strike/></rPr><t>不</t></r>«退»",
            "可以退",
        ),
        (
            "<r><rPr><rPrChange><rPr><strike/></rPr></rPrChange></rPr><t>不</t></r>«退»",
            "不退",
        ),
        (
            "<r><rPr><vanish/></rPr><t>不</t></r>«退»",
            "退\n!hidden text",
        ),
        (
            "<oMath><r><t>2</t></r><f><num>«1»</num><den>«4»</den></f></oMath>",
            "2又1/4",
        ),
        (
            r#"<sdt><sdtPr><checkbox><checked val="1"/></checkbox></sdtPr><sdtContent>«x»</sdtContent></sdt>«是»"#,
            "☑是",
        ),
        (
            r#"<r><fldChar fldCharType="begin"/><instrText>eq \o\ac(□,√)</instrText><fldChar fldCharType="end"/></r>«是»"#,
            "☑是",
        ),
        (
            r#"<r><fldChar fldCharType="begin"/><instrText>REF a</instrText><fldChar fldCharType="separate"/><t>附件</t><fldChar fldCharType="end"/></r>"#,
            "附件",
        ),
        (
            "«租期»<r><pict><txbxContent><p>«急租。»</p></txbxContent></pict></r>«两年。»",
            "租期两年。\n急租。",
        ),
        ("<pPr><rPr><del/></rPr></pPr>«不»</p><p>«退。»", "不退。"),
    ] {
        assert_eq!(sketch(&format!("<p>{runs}</p>"), &[]), shown);
    }
}

#[test]
fn numbers_count_restart_and_come_from_styles() {
    let numbering = r#"<n><abstractNum abstractNumId="7">
        <lvl ilvl="0"><start val="10"/><numFmt val="chineseCounting"/><lvlText val="第%1条"/></lvl>
        <lvl ilvl="1"><start val="1"/><numFmt val="decimal"/><lvlText val="（%2）"/></lvl>
        </abstractNum><num numId="1"><abstractNumId val="7"/></num></n>"#;
    let styles = r#"<s><style styleId="a"><pPr><numPr><numId val="1"/></numPr></pPr></style><style styleId="b"><basedOn val="a"/></style></s>"#;
    let article = r#"<p><pPr><pStyle val="b"/></pPr>«应当：»</p>"#;
    let item = r#"<p><pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr>«登记。»</p>"#;
    assert_eq!(
        sketch(
            &[article, item, item, article, item].concat(),
            &[("numbering", numbering), ("styles", styles)]
        ),
        "<第十条>#\n 应当：\n  <（1）>登记。\n  <（2）>登记。\n<第十一条>#\n 应当：\n  <（1）>登记。"
    );
}

#[test]
fn notes_headers_and_embedded_pages_keep_their_places() {
    let body = r#"<p>«免票。»<r><footnoteReference id="2"/></r></p><altChunk id="aFChunk"/><sectPr><footerReference id="footer"/></sectPr>"#;
    let parts = [
        (
            "footnotes",
            r#"<f><footnote id="2"><p>«周末除外。»</p></footnote></f>"#,
        ),
        ("aFChunk", "<p>周一闭馆。"),
        (
            "footer",
            r#"<ftr><p>«第»<fldSimple instr="PAGE">«3»</fldSimple>«页»</p><p>«南馆编»</p></ftr>"#,
        ),
    ];
    assert_eq!(
        sketch(body, &parts),
        "免票。[^1]\n <[^1]>^周末除外。\n周一闭馆。\n<[^页眉页脚]>^南馆编"
    );
}

#[test]
fn cells_keep_their_columns_past_gaps_merges_and_deleted_rows() {
    let cell = |own: &str, text: &str| format!("<tc><tcPr>{own}</tcPr><p>«{text}»</p></tc>");
    let rows = [
        format!(
            r#"<trPr><gridBefore val="1"/></trPr>{}{}"#,
            cell("", "春季"),
            cell("", "秋季")
        ),
        [
            cell("", "南馆"),
            cell(r#"<vMerge val="restart"/>"#, "5"),
            cell("", "6"),
        ]
        .concat(),
        format!("<trPr><del/></trPr>{}", cell("", "旧馆")),
        [cell("", "北馆"), cell("<vMerge/>", ""), cell("", "7")].concat(),
    ];
    let table = format!("<tbl><tr>{}</tr></tbl>", rows.join("</tr><tr>"));
    assert_eq!(
        sketch(&table, &[]),
        "=南馆|春季=5|秋季=6\n=北馆|春季=5|秋季=7"
    );
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let deep = "<sdt>".repeat(100_000) + &"</sdt>".repeat(100_000);
    let error = Document::from_bytes(&docx(&deep, &[]), "a").unwrap_err();
    assert_eq!(error.kind(), crate::error::ErrorKind::Limit);
}
