//! Tables that are typed or pasted as text: cells between tabs, bars or commas.

use super::flow::Flow;
use super::marker;
use super::piece::{Line, Piece};
use crate::span::Extent;

const SEPARATORS: [u8; 3] = [b'\t', b'|', b','];

/// The records of delimited `text`, each field with its bytes. A quoted field may hold line breaks.
pub(crate) fn records(text: &str, separator: u8) -> Vec<Vec<(String, Extent)>> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let (mut records, mut record) = (Vec::new(), Vec::new());
    let (mut field, mut filled) = (vec![0; text.len() + 1], 0);
    let (mut start, mut at) = (0, 0);
    loop {
        let (result, read, written) =
            reader.read_field(&text.as_bytes()[at..], &mut field[filled..]);
        (at, filled) = (at + read, filled + written);
        match result {
            csv_core::ReadFieldResult::Field { record_end } => {
                let raw = text[start..at].trim_end_matches([char::from(separator), '\r', '\n']);
                let extent = Extent::new(start, start + raw.len()).trim(text);
                record.push((
                    String::from_utf8_lossy(&field[..filled]).trim().to_owned(),
                    extent,
                ));
                (start, filled) = (at, 0);
                records.extend(record_end.then(|| std::mem::take(&mut record)));
            }
            csv_core::ReadFieldResult::End => return records,
            _ => {}
        }
    }
}

fn cells(line: &Line, separator: u8) -> Option<Vec<Extent>> {
    let text = line.words.text.as_str();
    if !text.as_bytes().contains(&separator) {
        return None;
    }
    let mut extents: Vec<Extent> = Vec::new();
    if separator == b',' {
        // A comma of prose has a space after it, or stands in a sentence.
        if text.contains(", ") || text.contains('。') {
            return None;
        }
        let fields = records(text, separator).into_iter().flatten();
        extents.extend(fields.map(|(_, extent)| {
            match text[extent].starts_with('"') && extent.len() > 1 && text[extent].ends_with('"') {
                true => Extent::new(extent.start + 1, extent.end - 1),
                false => extent,
            }
        }));
        return Some(extents).filter(|extents| extents.len() > 2);
    }
    for cell in text.split(char::from(separator)) {
        let start = extents.last().map_or(0, |last| last.end + 1);
        extents.push(Extent::new(start, start + cell.len()));
    }
    if separator == b'|' && text.starts_with('|') {
        extents.remove(0);
        extents.pop_if(|last| last.len() == 0);
    }
    // A tab after a clause's number, or before a paragraph, is spacing.
    let first = text[extents.first().copied()?].trim();
    let is_spacing = extents.iter().skip(1).filter(|cell| cell.len() > 0).count() < 2
        && (first.is_empty()
            || marker::read(first).is_some_and(|marker| marker.length == first.len()));
    Some(extents).filter(|extents| extents.len() > 1 && !is_spacing)
}

/// The rows of the table that `pieces` begin with.
fn rows(pieces: &[Piece], separator: u8) -> Vec<Vec<Extent>> {
    let mut rows: Vec<Vec<Extent>> = Vec::new();
    for piece in pieces {
        let Piece::Line(line) = piece else { break };
        let Some(row) = cells(line, separator) else {
            break;
        };
        let fits = rows
            .first()
            .is_none_or(|first| first.len() == row.len() || (separator != b',' && line.is_soft));
        // Commas group digits too, so they part cells only under a header of names.
        let is_named = separator != b','
            || !rows.is_empty()
            || row
                .iter()
                .all(|&cell| !line.words.text[..][cell].ends_with(|c: char| c.is_ascii_digit()));
        if !fits || !is_named {
            break;
        }
        rows.push(row);
    }
    rows
}

pub(super) fn find_tables(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < pieces.len() {
        let mut tables = SEPARATORS
            .iter()
            .map(|&separator| rows(&pieces[at..], separator));
        let Some(rows) = tables.find(|rows| rows.len() > 1) else {
            let mut piece = std::mem::replace(&mut pieces[at], Piece::Line(Line::default()));
            if let Piece::Line(line) = &mut piece
                && line.words.text.contains('\t')
            {
                line.words = line.words.after(0);
            }
            found.push(piece);
            at += 1;
            continue;
        };
        let mut flow = Flow::default();
        flow.start_table();
        for (row, piece) in rows.iter().zip(&pieces[at..]) {
            let Piece::Line(line) = piece else { continue };
            if !line.words.text.chars().all(|c| "-:|+= ".contains(c)) {
                flow.start_row(false);
                for &cell in row {
                    flow.start_cell(1, 1, false);
                    flow.words().append(&line.words.trimmed(cell));
                }
            }
        }
        found.extend(flow.finish());
        at += rows.len();
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::structure::assert_sketches;

    #[test]
    fn tabs_bars_and_commas_part_cells_but_not_prose() {
        assert_sketches(&[
            ("品名\t单价\n墨水\t6元", "品名=墨水|单价=6元"),
            ("| 品名 | 单价 |\n| 墨水 | 6元 |", "品名=墨水|单价=6元"),
            (
                "品名,单价,库存\n墨水,\"1,200\",3",
                "品名=墨水|单价=1,200|库存=3",
            ),
            (
                "收入1,200,000元\n支出1,100,000元",
                "收入1,200,000元\n支出1,100,000元",
            ),
            ("1.\t先断电。\n2.\t再开盖。", "<1>先断电。\n<2>再开盖。"),
        ]);
    }
}
