//! Writes the least file that holds some pages, for tests and fuzzing.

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
