//! A document as its reader sees it: headings, lists and tables, from the document model.

use std::ops::Range;

use maud::{Markup, html};

use super::marks::Marks;
use crate::language::Language;
use crate::span::{Extent, Span};
use crate::structure::{Block, Cell, Excerpt, Kind, Structure, has_unread_element};

/// Lists are indented no further, so that a phone has room for their words.
const DEEPEST: usize = 5;

pub(super) struct View {
    pub document: Structure,
    /// For each block, the code points that it draws on. One with no words has the place of the next.
    pub places: Vec<Range<usize>>,
    /// Markup such as a script, which is not read, after the block that it follows. It is shown as it is written.
    unread: Vec<(usize, Extent)>,
    language: Language,
}

fn cells(block: &Block) -> &[Cell] {
    match &block.kind {
        Kind::Header(cells) | Kind::Row(cells) | Kind::Record(cells) => cells,
        _ => &[],
    }
}

pub(super) fn excerpts(block: &Block) -> impl Iterator<Item = &Excerpt> {
    [&block.words]
        .into_iter()
        .chain(cells(block).iter().map(|cell| &cell.words))
}

impl View {
    pub fn new(text: &str, language: Language) -> Self {
        let document = Structure::parse(text);
        let (mut places, mut next) = (Vec::new(), Extent::new(text.len(), text.len()));
        for block in document.blocks.iter().rev() {
            next = excerpts(block)
                .filter_map(Excerpt::origin)
                .reduce(Extent::join)
                .unwrap_or(Extent::new(next.start, next.start));
            places.push(document.position(next.start)..document.position(next.end));
        }
        places.reverse();
        Self {
            unread: unread(&document),
            document,
            places,
            language,
        }
    }

    pub fn whole(&self, marks: &Marks) -> Markup {
        self.blocks(0..self.places.len(), marks)
    }

    pub fn blocks(&self, range: Range<usize>, marks: &Marks) -> Markup {
        let (blocks, numbers): (_, Vec<usize>) = (&self.document.blocks, range.clone().collect());
        let is_item =
            |at: usize| blocks[at].number.is_some() && matches!(blocks[at].kind, Kind::Paragraph);
        let is_row = |at: usize| matches!(blocks[at].kind, Kind::Header(_) | Kind::Row(_));
        let go_together = |&a: &usize, &b: &usize| {
            (is_item(a) && is_item(b)) || (is_row(a) && matches!(blocks[b].kind, Kind::Row(_)))
        };
        let unread = |after: Range<usize>| {
            let first = self
                .unread
                .partition_point(|&(block, _)| block < after.start);
            html! { @for (_, extent) in self.unread[first..].iter().take_while(|(block, _)| after.contains(block)) { pre.unread { (self.document.text()[*extent].trim()) } } }
        };
        html! {
            div.text lang="zh" {
                @for group in numbers.chunk_by(go_together) {
                    @if is_item(group[0]) {
                        ul { @for &at in group { li style={ "--depth: " (self.depth(at)) } { (self.words(at, marks)) } } }
                    } @else if is_row(group[0]) {
                        (self.table(group, marks))
                    } @else {
                        (self.block(group[0], marks))
                    }
                    (unread(group[0]..group[0] + group.len()))
                }
            }
        }
    }

    fn depth(&self, block: usize) -> usize {
        let is_item = |&above: &usize| {
            self.document.blocks[above].number.is_some()
                && !matches!(self.document.blocks[above].kind, Kind::Heading)
        };
        self.document
            .ancestors(block)
            .take(DEEPEST)
            .filter(is_item)
            .count()
    }

    fn words(&self, block: usize, marks: &Marks) -> Markup {
        let block = &self.document.blocks[block];
        html! {
            @if let Some(number) = &block.number {
                span.number { @if number.text.is_empty() { "•" } @else { (number.text) } } " "
            }
            (marks.draw(&block.words, &self.document))
        }
    }

    fn block(&self, block: usize, marks: &Marks) -> Markup {
        let (words, own) = (self.words(block, marks), &self.document.blocks[block]);
        html! {
            @match &own.kind {
                Kind::Heading if own.parent.is_none() => h3 { (words) },
                Kind::Heading | Kind::Question => h4 { (words) },
                Kind::Code => pre { (words) },
                Kind::Note | Kind::Thought => p.aside { (words) },
                Kind::Unread(unread) => p.aside { (self.language.pick("Not read: ", "未读取：")) (self.unread_words(own, &unread.what, marks)) },
                Kind::Record(cells) => table {
                    @for cell in cells { tr { th { (cell.column.text) } td { (marks.draw(&cell.words, &self.document)) } } }
                },
                _ => p { (words) },
            }
        }
    }

    fn unread_words(&self, block: &Block, what: &str, marks: &Marks) -> Markup {
        let mut words = Excerpt::default();
        words.render(
            &self.language.translate(what),
            block.words.origin().unwrap_or_default(),
        );
        marks.draw(&words, &self.document)
    }

    /// Rows that stand apart from their header still get its names.
    fn table(&self, rows: &[usize], marks: &Marks) -> Markup {
        let first = cells(&self.document.blocks[rows[0]]);
        html! {
            table {
                @if first.iter().any(|cell| !cell.column.is_empty()) {
                    tr { @for cell in first { th { (cell.column.text) } } }
                }
                @for block in rows.iter().map(|&row| &self.document.blocks[row]) {
                    tr {
                        @for words in cells(block).iter().map(|cell| marks.draw(&cell.words, &self.document)) {
                            @if matches!(block.kind, Kind::Header(_)) { th { (words) } } @else { td { (words) } }
                        }
                    }
                }
            }
        }
    }

    /// The blocks that `span` touches.
    pub fn touched(&self, span: &Span) -> impl Iterator<Item = usize> {
        let first = self.places.partition_point(|place| place.end <= span.start);
        (first..self.places.len()).take_while(|&block| self.places[block].start < span.end)
    }

    /// What `span` says, without its markup, and with the name of each cell's column.
    pub fn quote(&self, span: &Span, marks: &Marks) -> Markup {
        let within = |words: &Excerpt| {
            let is_inside = |origin: &Option<u32>| {
                origin.is_some_and(|byte| {
                    (span.start..span.end).contains(&self.document.position(byte as usize))
                })
            };
            let inside: Vec<bool> = words.origins().map(|origin| is_inside(&origin)).collect();
            let (first, last) = (
                inside.iter().position(|&is| is)?,
                inside.iter().rposition(|&is| is)?,
            );
            Some(marks.draw(&words.slice(first, last + 1), &self.document))
        };
        let mut parts: Vec<Markup> = Vec::new();
        for block in self.touched(span).map(|block| &self.document.blocks[block]) {
            parts.extend(within(&block.words));
            let named = |cell: &Cell| {
                within(&cell.words).map(|words| html! { span.cell { @if !cell.column.is_empty() { b { (cell.column.text) } " " } (words) } " " })
            };
            parts.extend(cells(block).iter().filter_map(named));
        }
        html! { span lang="zh" { @if parts.is_empty() { (span.text) } @for part in parts { (part) } } }
    }
}

/// The stretches between the words that hide some content, each with the block before it.
fn unread(document: &Structure) -> Vec<(usize, Extent)> {
    let said = document
        .blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| !matches!(block.kind, Kind::Unread(_)));
    let mut stretches: Vec<(Extent, usize)> = said
        .flat_map(|(at, block)| {
            excerpts(block)
                .flat_map(Excerpt::stretches)
                .map(move |stretch| (stretch, at))
        })
        .collect();
    stretches.sort_unstable();
    let (text, mut gaps, mut done) = (document.text(), Vec::new(), (0, 0));
    for (stretch, block) in stretches
        .into_iter()
        .chain([(Extent::new(text.len(), text.len()), 0)])
    {
        if text
            .get(done.1..stretch.start)
            .is_some_and(has_unread_element)
        {
            gaps.push((done.0, Extent::new(done.1, stretch.start)));
        }
        done = (block.max(done.0), stretch.end.max(done.1));
    }
    gaps
}
