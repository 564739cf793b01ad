//! Divides a document into passages, each under its headings.

use super::excerpt::{Excerpt, Stretch};
use super::markup::{self, LIST_ITEM, Marker};
use super::table;
use crate::span::{Extent, Span};
use crate::text::{self};

const LONGEST_HEADING: usize = 40;
/// The level of a line that ends in a colon, which governs only the list or table that follows it.
const LEAD_IN: u8 = 18;
const UNNUMBERED: u8 = 9;

/// A sentence, a heading or a table row.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub source: usize,
    /// Where it stands in its document.
    pub span: Span,
    /// What it says, without markup or numbering.
    pub body: Excerpt,
    /// The passage that heads it, counted within its document.
    pub heading: Option<usize>,
    /// The number of the clause that it is in: 第三条, 2.1.
    pub number: String,
    pub is_heading: bool,
    /// It is a list item or a table row.
    pub is_item: bool,
    /// Its line's position among the document's.
    pub line: usize,
}

struct Divider<'a> {
    source: usize,
    limit: usize,
    found: Vec<Passage>,
    /// The open headings' levels and passages, outermost first.
    headings: Vec<(u8, usize)>,
    number: &'a str,
    /// The figure of the last line that was numbered with one.
    item: u32,
    line: usize,
    header: Option<Vec<Stretch<'a>>>,
    /// The last 单位：… seen.
    unit: &'a str,
}

/// The passages of `document`, none longer than `limit` characters.
pub(crate) fn passages(source: usize, document: &str, limit: usize) -> Vec<Passage> {
    let shown = super::unseen::blanked(document);
    let lines: Vec<Stretch> = Stretch {
        text: &shown,
        start: 0,
    }
    .split(&['\n'])
    .flat_map(|line| line.split(&['\r']))
    .collect();
    let mut divider = Divider {
        source,
        limit,
        found: Vec::new(),
        headings: Vec::new(),
        number: "",
        item: 0,
        line: 0,
        header: None,
        unit: "",
    };
    for (index, &line) in lines.iter().enumerate() {
        if line.text.is_empty() {
            divider.header = None;
            continue;
        }
        divider.line = index;
        let next = lines[index + 1..]
            .iter()
            .copied()
            .find(|line| !line.text.is_empty());
        match table::cells(line)
            .filter(|_| divider.header.is_some() || next.and_then(table::cells).is_some())
        {
            Some(cells)
                if cells
                    .iter()
                    .all(|cell| cell.text.chars().count() < limit / 2)
                    || table::is_rule(&cells) =>
            {
                divider.row(line, cells)
            }
            Some(_) => divider.sentences(line, true),
            None => divider.prose(line, next),
        }
    }
    if shown != document {
        let characters: Vec<char> = document.chars().collect();
        divider.found.iter_mut().for_each(|Passage { span, .. }| {
            span.text = characters[span.start..span.end].iter().collect()
        });
    }
    divider.found
}

impl<'a> Divider<'a> {
    fn push(&mut self, stretch: Stretch, body: Excerpt, is_item: bool) -> bool {
        let has_words = body.text.contains(char::is_alphanumeric);
        let (heading, number) = (
            self.headings.last().map(|open| open.1),
            self.number.to_owned(),
        );
        self.found.extend(has_words.then(|| Passage {
            source: self.source,
            span: stretch.span(),
            body,
            heading,
            number,
            is_heading: false,
            is_item,
            line: self.line,
        }));
        has_words
    }

    fn head(&mut self, stretch: Stretch, level: u8) {
        self.headings.retain(|open| open.0 < level);
        if self.push(stretch, markup::words(self.source, stretch), false) {
            let last = self.found.len() - 1;
            self.found[last].is_heading = true;
            self.headings.push((level, last));
        }
    }

    fn row(&mut self, line: Stretch<'a>, cells: Vec<Stretch<'a>>) {
        if table::is_rule(&cells) {
            return;
        }
        let header = self.header.take();
        for sentence in table::sentences(
            self.source,
            &cells,
            header.as_deref().unwrap_or_default(),
            self.unit,
            self.limit,
        ) {
            // A row of long cells can outgrow the limit even with one cell a sentence.
            for start in (0..sentence.len()).step_by(self.limit) {
                if self.push(line, sentence.slice(start, start + self.limit), true)
                    && header.is_none()
                {
                    self.found
                        .last_mut()
                        .into_iter()
                        .for_each(|first| first.is_heading = true);
                }
            }
        }
        self.header = header.or(Some(cells));
    }

    fn prose(&mut self, line: Stretch<'a>, next: Option<Stretch>) {
        if self.header.take().is_some() {
            self.unit = "";
        }
        if line.text.contains(['单', '單']) {
            self.unit = table::unit_note(line.text).map_or(self.unit, |note| note.1);
        }
        let bold = line.text.starts_with("**");
        // 7、8月 opens with a figure, unless the last item was the sixth.
        let figure = line
            .text
            .split_once(['、', '.', '．'])
            .and_then(|(figure, rest)| Some((figure.parse::<u32>().ok()?, rest)));
        let is_figure = figure.is_some_and(|(figure, rest)| {
            figure > 1
                && figure - 1 != self.item
                && line.text[..line.text.len() - rest.len()].ends_with('、')
                && (1..=2).contains(&rest.bytes().take_while(u8::is_ascii_digit).count())
        });
        self.item = figure
            .filter(|_| !is_figure)
            .map_or(self.item, |found| found.0);
        let marker = markup::marker(line.text.trim_start_matches("**")).filter(|_| !is_figure);
        let rest = line.from(marker.map_or(0, |marker| marker.length + if bold { 2 } else { 0 }));
        match marker {
            Some(Marker { level, length }) if level < LIST_ITEM => {
                self.headings.retain(|open| open.0 < level);
                self.number = line.text[..length + if bold { 2 } else { 0 }]
                    .trim_matches(['#', '*', ' ', '、', '.', '．', '：', ':']);
            }
            None => self.headings.retain(|open| open.0 != LEAD_IN),
            Some(_) => {}
        }
        let bare = rest.text.trim_end_matches('*');
        let length = bare.chars().take(LONGEST_HEADING + 1).count();
        let is_phrase = length <= LONGEST_HEADING
            && !bare.contains(['。', '；', '！'])
            && !bare.trim_end_matches(['：', ':']).contains(['：', '，']);
        let level = match marker.map(|marker| marker.level) {
            _ if next.is_none() || !is_phrase => None,
            Some(LIST_ITEM) => None,
            Some(level) => Some(level),
            None if bare.ends_with(['：', ':']) => Some(LEAD_IN),
            None if self.found.is_empty() => Some(0),
            None => (length <= 20
                && !bare.contains("单位")
                && next.is_some_and(|next| bold || next.text.len() > bare.len()))
            .then_some(UNNUMBERED),
        };
        // 一、活动时间。自9月15日起… opens with its own heading, which an article of a law or contract does not.
        let run_in = rest.text.char_indices().take(9).find(|&(at, c)| {
            c == '。' && at + 3 < rest.text.len() && !rest.text[..at].contains(char::is_numeric)
        });
        match (
            level,
            marker
                .filter(|marker| marker.level < 20 && !self.number.ends_with(['条', '條']))
                .zip(run_in),
        ) {
            (Some(level), _) => self.head(rest, level),
            (None, Some((marker, (at, _)))) => {
                self.head(rest.part(Extent::new(0, at)), marker.level);
                self.sentences(rest.from(at + '。'.len_utf8()), false);
            }
            (None, None) => self.sentences(rest, marker.is_some()),
        }
    }

    fn sentences(&mut self, line: Stretch, is_item: bool) {
        let mut extents = text::pieces(line.text, self.limit);
        for extent in &mut extents {
            // A citation mark or a closing ** after the full stop belongs to no sentence.
            while let Some(length) = markup::citation(&line.text[*extent])
                .or(line.text[*extent].starts_with("** ").then_some(2))
            {
                *extent = Extent::new(extent.start + length, extent.end).trim(line.text);
            }
        }
        for sentence in line.parts(extents) {
            // Clauses may be numbered within one line: …。第四条 交货地点为宁波。
            let numbered = markup::marker(sentence.text).filter(|marker| {
                (10..LIST_ITEM).contains(&marker.level)
                    && !sentence.text.starts_with(|c: char| c.is_ascii_digit())
            });
            let sentence = sentence.from(numbered.map_or(0, |marker| marker.length));
            self.push(sentence, markup::words(self.source, sentence), is_item);
        }
    }
}
