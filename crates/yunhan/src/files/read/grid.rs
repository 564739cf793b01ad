//! Writes blocks and tables as lines, for the formats that have them as markup.

/// A merged cell is repeated in at most this many rows and columns.
const WIDEST_MERGE: usize = 64;

#[derive(Default)]
pub(super) struct Writer {
    text: String,
    line: String,
    /// How many cells are open. A table inside a cell is read as that cell's text.
    depth: usize,
    row: Vec<String>,
    /// For each column, the last cell above and how many more rows it reaches into.
    above: Vec<(String, usize)>,
}

impl Writer {
    pub fn write(&mut self, text: &str) {
        self.line += text;
    }

    /// Keeps an exponent from running into its number.
    pub fn raise(&mut self) {
        self.line.extend(
            self.line
                .ends_with(|c: char| c.is_ascii_digit())
                .then_some('^'),
        );
    }

    pub fn end_block(&mut self) {
        if self.depth > 0 {
            self.line.push(' ');
        } else {
            let line = std::mem::take(&mut self.line)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            if !line.trim_matches(['#', '-']).is_empty() {
                self.text.extend([&line, "\n"]);
            }
        }
    }

    pub fn start_cell(&mut self) {
        self.end_block();
        self.depth += 1;
    }

    /// Closes a cell that spans `columns` and `rows`, or that goes on from the one above if `rows` is zero.
    pub fn end_cell(&mut self, columns: usize, rows: usize) {
        self.depth = self.depth.saturating_sub(1);
        if self.depth > 0 {
            return;
        }
        self.fill_from_above();
        let own = std::mem::take(&mut self.line)
            .replace('|', "｜")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        for _ in 0..columns.clamp(1, WIDEST_MERGE) {
            let column = self.row.len();
            self.above
                .resize(self.above.len().max(column + 1), Default::default());
            if rows > 0 {
                self.above[column] = (own.clone(), rows.min(WIDEST_MERGE) - 1);
            }
            self.row.push(self.above[column].0.clone());
        }
    }

    fn fill_from_above(&mut self) {
        while let Some((text, reach @ 1..)) = self.above.get_mut(self.row.len()) {
            *reach -= 1;
            self.row.push(text.clone());
        }
    }

    pub fn end_row(&mut self) {
        if self.depth == 0 {
            self.fill_from_above();
            let mut row = std::mem::take(&mut self.row);
            // One cell across the whole table is a caption.
            if row.iter().all(|cell| *cell == row[0]) {
                row.truncate(1);
            }
            self.text += &if row.len() > 1 {
                format!("| {} |\n", row.join(" | "))
            } else {
                row.concat() + "\n"
            };
        }
    }

    /// A blank line keeps one table's header from the next table.
    pub fn end_table(&mut self) {
        if self.depth == 0 {
            self.above.clear();
            self.text.push('\n');
        }
    }

    pub fn finish(mut self) -> String {
        self.depth = 0;
        self.end_block();
        self.text
    }
}
