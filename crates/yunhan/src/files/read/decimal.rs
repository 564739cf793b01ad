//! Figures as Excel saves them where a comma is the decimal mark: 1.234,5.

use crate::files::workbook::Cell;

const GROUP: usize = 3;

/// The digits and marks of a cell that holds one figure, between its sign or currency and its unit.
fn figure(cell: &str) -> Option<&str> {
    let figure = cell.trim_matches(|c: char| !c.is_ascii_digit());
    let is_figure = !figure.is_empty()
        && figure
            .chars()
            .all(|c| c.is_ascii_digit() || ".,".contains(c));
    is_figure.then_some(figure)
}

/// Whether `figure` can be read with `mark` before its fraction, and `grouper` between its thousands.
fn reads_with(figure: &str, mark: char, grouper: char) -> bool {
    let (whole, fraction) = figure.split_once(mark).unwrap_or((figure, ""));
    let groups: Vec<&str> = whole.split(grouper).collect();
    let is_grouped = groups[0].len() <= GROUP
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == GROUP);
    !fraction.contains([mark, grouper]) && (groups.len() == 1 || is_grouped)
}

/// Rewrites the figures with a decimal point, if they show that their file has decimal commas. Only semicolons
/// between the cells tell 1,5 from a list of two.
pub(super) fn to_points(cells: &mut [Cell], separator: u8) {
    let figures = || cells.iter().filter_map(|cell| figure(&cell.text));
    let needs_comma = |figure: &str| reads_with(figure, ',', '.') && !reads_with(figure, '.', ',');
    let needs_point = |figure: &str| reads_with(figure, '.', ',') && !reads_with(figure, ',', '.');
    let shows_commas = |figure: &str| {
        needs_comma(figure) && figure.contains(',') && (separator == b';' || figure.contains('.'))
    };
    if !figures().any(shows_commas)
        || figures().any(|figure| needs_point(figure) && figure.contains(','))
    {
        return;
    }
    for cell in cells {
        if let Some(figure) = figure(&cell.text).filter(|figure| reads_with(figure, ',', '.')) {
            cell.text = cell
                .text
                .replacen(figure, &figure.replace('.', "").replace(',', "."), 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_is_a_decimal_mark_only_where_the_file_shows_it() {
        for (separator, given, expected) in [
            (
                b';',
                "6,5元|1,250|-1.200|12,5%|3.1.2024|2.1|1,2,3",
                "6.5元|1.250|-1200|12.5%|3.1.2024|2.1|1,2,3",
            ),
            (b';', "1,250|3", "1,250|3"),
            (b';', "1,2|1,250.5", "1,2|1,250.5"),
            (b',', "1,2|3", "1,2|3"),
            (b',', "1.234,5|0,75", "1234.5|0.75"),
        ] {
            let cell = |text: &str| Cell {
                row: 0,
                column: 0,
                text: text.into(),
                rows: 1,
                columns: 1,
            };
            let mut cells: Vec<Cell> = given.split('|').map(cell).collect();
            to_points(&mut cells, separator);
            assert_eq!(
                cells
                    .iter()
                    .map(|cell| cell.text.as_str())
                    .collect::<Vec<_>>()
                    .join("|"),
                expected
            );
        }
    }
}
