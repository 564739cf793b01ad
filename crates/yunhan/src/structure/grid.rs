//! Makes a table of cells as a file stores them: finds its captions, header and bands, and repeats merged cells.

use super::Excerpt;
use super::piece::{Line, Piece, Row, Table, Unread};

/// As many columns as a worksheet has.
const WIDEST_CELL: usize = 16_384;
/// A name in a header stands over at most this many blank columns.
const WIDEST_BLANK: usize = 32;

/// A cell as it is stored.
#[derive(Default)]
pub(super) struct Slot {
    pub pieces: Vec<Piece>,
    pub columns: usize,
    /// Zero if it is the rest of the cell above.
    pub rows: usize,
    pub is_header: bool,
}

#[derive(Default)]
pub(super) struct Grid {
    /// Each with whether the markup calls it a header.
    rows: Vec<(bool, Vec<Slot>)>,
}

/// A cell, once however many places it covers.
#[derive(Default)]
pub(super) struct Merged {
    pub words: Excerpt,
    pub is_bold: bool,
    pub is_header: bool,
}

/// The grid with a cell in every place.
#[derive(Default)]
pub(super) struct Layout {
    pub cells: Vec<Merged>,
    /// Indexes into `cells`.
    pub rows: Vec<Vec<usize>>,
    pub width: usize,
    /// What the cells held besides words.
    rest: Vec<Piece>,
}

impl Grid {
    pub fn start_row(&mut self, is_header: bool) {
        self.rows.push((is_header, Vec::new()));
    }

    pub fn start_cell(&mut self, mut slot: Slot) {
        if self.rows.is_empty() {
            self.start_row(false);
        }
        let last = self.rows.len() - 1;
        slot.is_header |= self.rows[last].0;
        slot.columns = slot.columns.clamp(1, WIDEST_CELL);
        self.rows[last].1.push(slot);
    }

    pub fn open_cell(&mut self) -> Option<&mut Vec<Piece>> {
        Some(&mut self.rows.last_mut()?.1.last_mut()?.pieces)
    }

    /// `room` is the characters that repeating merged cells may still add to the document.
    pub fn into_pieces(self, room: &mut usize) -> Vec<Piece> {
        let slots = self.rows.into_iter().map(|(_, slots)| slots);
        let rows: Vec<Vec<Slot>> = slots.filter(|slots| !slots.is_empty()).collect();
        if is_page_layout(&rows) {
            return rows
                .into_iter()
                .flatten()
                .flat_map(|slot| slot.pieces)
                .collect();
        }
        Layout::new(rows, room).into_pieces()
    }
}

/// A frame around a page's text, and no table of data.
fn is_page_layout(rows: &[Vec<Slot>]) -> bool {
    let mut pieces = rows.iter().flatten().flat_map(|slot| &slot.pieces);
    rows.iter()
        .all(|slots| slots.len() == 1 && !slots[0].is_header)
        || (rows.len() <= 3
            && rows[0].iter().all(|slot| !slot.is_header)
            && pieces.any(|piece| match piece {
                Piece::Heading(..) => true,
                Piece::Table(_) => rows.len() == 1 || rows[0].len() == 1,
                _ => false,
            }))
}

/// Adds `more` to a cell. Two figures are kept apart by more than a space, which may group digits.
fn extend_cell(words: &mut Excerpt, more: &Excerpt) {
    let is_digit = |c: char| c.is_ascii_digit();
    if words.text.ends_with(is_digit) && more.text.starts_with(is_digit) {
        words.glue("；");
    } else if !words.is_empty() && !more.is_empty() {
        words.glue(" ");
    }
    words.append(more);
}

impl Layout {
    fn new(rows: Vec<Vec<Slot>>, room: &mut usize) -> Self {
        let mut layout = Self {
            cells: vec![Merged::default()],
            ..Self::default()
        };
        // For each column, how many more rows the cell above covers.
        let mut reach: Vec<usize> = Vec::new();
        let mut is_cut = false;
        for slots in rows {
            let mut row: Vec<usize> = Vec::new();
            let above = layout.rows.last().cloned().unwrap_or_default();
            // Whether there is room to repeat a cell once more.
            let mut repeats = |cell: &Merged| {
                let left = room.checked_sub(cell.words.len() + 1);
                *room = left.unwrap_or(0);
                is_cut |= left.is_none();
                left.is_some()
            };
            for slot in slots.into_iter().map(Some).chain([None]) {
                while reach.get(row.len()).is_some_and(|&rows| rows > 0) {
                    reach[row.len()] -= 1;
                    match above.get(row.len()) {
                        Some(&cell) if repeats(&layout.cells[cell]) => row.push(cell),
                        _ => reach.clear(),
                    }
                }
                let Some(slot) = slot else { break };
                let (columns, rows) = (slot.columns, slot.rows);
                let continued = above.get(row.len()).copied().filter(|_| rows == 0);
                let continued = continued.filter(|&cell| repeats(&layout.cells[cell]));
                let cell = layout.fill(slot, continued);
                for column in 0..columns {
                    if column > 0 && !repeats(&layout.cells[cell]) {
                        break;
                    }
                    reach.resize(reach.len().max(row.len() + 1), 0);
                    reach[row.len()] = rows.saturating_sub(1);
                    row.push(cell);
                }
            }
            // A short row leaves a gap before a tall cell further right.
            let tall = reach
                .iter()
                .rposition(|&rows| rows > 0)
                .map_or(0, |last| last + 1);
            for (column, rows) in reach.iter_mut().enumerate().take(tall).skip(row.len()) {
                let cell = above.get(column).copied().filter(|_| *rows > 0);
                *rows = rows.saturating_sub(1);
                row.extend(Some(cell.unwrap_or(0)).filter(|&cell| repeats(&layout.cells[cell])));
            }
            reach.truncate(row.len());
            layout.rows.push(row);
        }
        if is_cut {
            let unread = Unread::aside("tables whose merged cells are too many to repeat");
            layout.rest.push(Piece::Unread(unread, Default::default()));
        }
        let cells = &layout.cells;
        let used = |row: &Vec<usize>| row.iter().rposition(|&cell| !cells[cell].words.is_empty());
        layout.width = layout
            .rows
            .iter()
            .filter_map(used)
            .max()
            .map_or(0, |last| last + 1);
        layout
            .rows
            .retain(|row| used(row).is_some() || row.iter().all(|&cell| cells[cell].is_header));
        layout
            .rows
            .iter_mut()
            .for_each(|row| row.truncate(layout.width));
        layout
    }

    /// Puts what `slot` holds into the cell that it continues, or a new one.
    fn fill(&mut self, slot: Slot, continued: Option<usize>) -> usize {
        let index = continued.filter(|&cell| cell > 0).unwrap_or_else(|| {
            self.cells.push(Merged {
                is_bold: true,
                is_header: slot.is_header,
                ..Merged::default()
            });
            self.cells.len() - 1
        });
        let cell = &mut self.cells[index];
        for piece in slot.pieces {
            match piece {
                // A note that is anchored in a cell follows the table.
                Piece::Line(line) if super::shape::note_definition(&line.words.text).is_some() => {
                    self.rest.push(Piece::Line(line));
                }
                Piece::Line(line) => {
                    cell.is_bold &= line.is_bold;
                    extend_cell(&mut cell.words, &line.words.after(0));
                }
                Piece::Heading(_, words) | Piece::Code(words) => {
                    extend_cell(&mut cell.words, &words)
                }
                other => self.rest.push(other),
            }
        }
        index
    }

    pub fn words(&self, row: usize, column: usize) -> &Excerpt {
        &self.cells[self.rows[row].get(column).copied().unwrap_or(0)].words
    }

    fn column_name(&self, rows: std::ops::Range<usize>, column: usize) -> Excerpt {
        // Above the last row, a blank is the rest of the wide cell to its left.
        let cell = |row: usize| {
            let reach = if row + 1 < rows.end {
                column.min(1)
            } else {
                column
            };
            let place = (reach..=column)
                .rev()
                .take(WIDEST_BLANK)
                .find(|&place| !self.words(row, place).is_empty())?;
            Some(self.rows[row][place])
        };
        let mut cells: Vec<usize> = rows.clone().filter_map(cell).collect();
        cells.dedup();
        let mut name = Excerpt::default();
        for cell in cells {
            extend_cell(&mut name, &self.cells[cell].words);
        }
        name
    }

    fn into_pieces(mut self) -> Vec<Piece> {
        let line = |words: &Excerpt| {
            Piece::Line(Line {
                words: words.clone(),
                ..Line::default()
            })
        };
        let captions: Vec<_> = (0..self.rows.len())
            .map_while(|row| self.captions(row))
            .collect();
        let top = captions.len();
        let mut pieces: Vec<Piece> = captions.into_iter().flatten().map(line).collect();
        if top < self.rows.len() && self.width > 0 {
            let body = top + self.header_rows(top);
            let name = |column| self.column_name(top..body, column);
            let mut columns: Vec<Excerpt> = (0..self.width).map(name).collect();
            if columns.iter().all(Excerpt::is_empty) {
                columns.clear();
            }
            let row = |row: usize| match self.band(row) {
                Some(words) => Row::Band(words.clone()),
                // With no columns to stand under, a wide cell is said once.
                None if columns.is_empty() && self.rows[row].iter().all(|&cell| cell > 0) => {
                    let cells = self.distinct(row);
                    Row::Cells(cells.map(|cell| self.cells[cell].words.clone()).collect())
                }
                None => {
                    let cells = 0..self.rows[row].len();
                    Row::Cells(
                        cells
                            .map(|column| self.words(row, column).clone())
                            .collect(),
                    )
                }
            };
            let rows = (body..self.rows.len()).map(row).collect();
            pieces.push(Piece::Table(Table { columns, rows }));
        }
        pieces.append(&mut self.rest);
        pieces
    }
}

#[cfg(test)]
mod tests {
    use crate::structure::assert_sketches;

    fn table(rows: &str) -> String {
        format!(
            "<table><tr><td>{}</table>",
            rows.replace('/', "<tr><td>").replace('|', "<td>")
        )
    }

    #[test]
    fn an_unmarked_first_row_is_a_header_unless_it_is_data() {
        assert_sketches(&[
            (&table("品名|单价/墨水|6元"), "品名=墨水|单价=6元"),
            (
                &table("承租人|林舟/租期|两年"),
                "=承租人|=林舟\n=租期|=两年",
            ),
            (&table("墨水|6|20/宣纸|8|15"), "=墨水|=6|=20\n=宣纸|=8|=15"),
            (&table("|2022|2021/收入|5|4"), "=收入|2022=5|2021=4"),
            (
                &table("姓名|林舟|性别|女/年龄|30|籍贯|绍兴"),
                "=姓名|=林舟|=性别|=女\n=年龄|=30|=籍贯|=绍兴",
            ),
            (&table("只有一栏。/第二行。"), "只有一栏。\n第二行。"),
        ]);
    }

    #[test]
    fn fields_above_a_header_are_captions_and_a_form_has_no_header() {
        assert_sketches(&[
            (
                &table("填表人：林舟||单位：吨/仓库|入库|出库/东库|8|5"),
                "填表人：林舟\n单位：吨\n仓库=东库|入库=8|出库=5",
            ),
            (
                "<table><tr><td>姓　名<td>林舟<td>性　别<td>女<td>照片<tr><td>住址<td colspan=4>绍兴</table>",
                "=姓　名|=林舟|=性　别|=女|=照片\n=住址|=绍兴",
            ),
        ]);
    }

    #[test]
    fn a_blank_in_the_first_of_two_header_rows_is_part_of_its_neighbour() {
        assert_sketches(&[(
            "地区,春季,,秋季,\n,线上,线下,线上,线下\n广州,1,2,3,4",
            "地区=广州|春季 线上=1|春季 线下=2|秋季 线上=3|秋季 线下=4",
        )]);
    }

    #[test]
    fn merged_cells_are_repeated_in_headers_bands_and_rows() {
        assert_sketches(&[
            (
                "<table><tr><td colspan=3>销量表<tr><td rowspan=2>地区<td colspan=2>春季<tr><td>线上<td>线下\
                 <tr><td colspan=3>南方<tr><td>广州<td rowspan=2>7<td>8<tr><td>南宁<td>9</table>",
                "#销量表\n #南方\n  地区=广州|春季 线上=7|春季 线下=8\n  地区=南宁|春季 线上=7|春季 线下=9",
            ),
            (
                "|品名|价格|\n|-|-|\n|墨水|30<br>25元|",
                "品名=墨水|价格=30；25元",
            ),
        ]);
    }
}
