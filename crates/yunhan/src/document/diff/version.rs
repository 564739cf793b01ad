//! One version of a document: its passages, and the address of each.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Result;
use crate::passage::{Index, Passage, Role};
use crate::span::Span;
use crate::structure::{Block, Excerpt, Kind, Structure, Style};
use crate::text::Text;
use crate::value::chinese_numeral;
use crate::watcher::Watcher;

/// In characters. Sentences are compared whole where they can be, since two versions would be cut in different places.
pub(super) const LONGEST_PASSAGE: usize = 600;

pub(super) struct Version {
    pub index: Index,
    /// For each block: 第八条第二款（三）, or nothing if no number leads to it.
    addresses: Vec<String>,
    /// For each block, the article or numbered clause that it is in.
    clauses: Vec<Option<usize>>,
    /// The passages that govern others.
    pub governors: FxHashSet<usize>,
    /// For each row and header, its cells hashed in no order.
    pub rows: FxHashMap<usize, u64>,
}

/// Whether other clauses can cite the block by its number alone: 第八条, 3.2.
fn is_citable(block: &Block) -> bool {
    let style = block.number.as_ref().map(|number| number.style);
    matches!(style, Some(Style::Article | Style::Decimal(2..)))
}

fn is_article(block: &Block) -> bool {
    block
        .number
        .as_ref()
        .is_some_and(|number| number.style == Style::Article)
}

impl Version {
    pub fn new(text: &str, watcher: &Watcher) -> Result<Self> {
        let index = Index::of_wording(Structure::parse(text).into(), LONGEST_PASSAGE, watcher)?;
        let blocks = &index.documents[0].blocks;
        let mut clauses: Vec<Option<usize>> = Vec::new();
        for (own, block) in blocks.iter().enumerate() {
            clauses.push(
                is_citable(block)
                    .then_some(own)
                    .or(block.parent.and_then(|parent| clauses[parent])),
            );
        }
        let rows = blocks
            .iter()
            .enumerate()
            .filter_map(|(own, block)| Some((own, unordered(block)?)));
        Ok(Self {
            addresses: addresses(blocks),
            clauses,
            governors: index
                .passages
                .iter()
                .filter_map(|passage| passage.heading)
                .collect(),
            rows: rows.collect(),
            index,
        })
    }

    pub fn document(&self) -> &Structure {
        &self.index.documents[0]
    }

    pub fn passage(&self, passage: usize) -> &Passage {
        &self.index.passages[passage]
    }

    pub fn block(&self, passage: usize) -> &Block {
        &self.document().blocks[self.passage(passage).block]
    }

    /// The block of the article or numbered clause that `passage` is in.
    pub fn clause(&self, passage: usize) -> Option<usize> {
        self.clauses[self.passage(passage).block]
    }

    /// Whether `heading` stands above the article that `passage` is in, as a chapter's does.
    pub fn is_above_article(&self, heading: usize, passage: usize) -> bool {
        let mut above = self.document().ancestors(self.passage(passage).block);
        above.any(|block| {
            is_article(&self.document().blocks[block]) && self.passage(heading).block < block
        }) || is_article(self.block(passage))
    }

    pub fn span(&self, run: &Range<usize>) -> Option<Span> {
        let passages = &self.index.passages[run.clone()];
        let extent = passages
            .iter()
            .map(|passage| passage.extent)
            .reduce(crate::span::Extent::join)?;
        Some(self.document().span(extent))
    }

    pub fn words(&self, run: &Range<usize>) -> Excerpt {
        let mut words = Excerpt::default();
        for passage in &self.index.passages[run.clone()] {
            // Two items that are joined stay two.
            words.glue(if words.text.ends_with(char::is_alphanumeric) {
                "；"
            } else {
                ""
            });
            words.append(&passage.body);
        }
        words
    }

    pub fn address(&self, passage: usize) -> Option<String> {
        Some(self.addresses[self.passage(passage).block].clone())
            .filter(|address| !address.is_empty())
    }

    /// The number of its clause, and the nearest heading.
    pub fn heading(&self, passage: usize) -> Option<String> {
        let (document, block) = (self.document(), self.passage(passage).block);
        let mut blocks = self
            .clause(passage)
            .into_iter()
            .chain([block])
            .chain(document.ancestors(block));
        let number = blocks.find_map(|block| {
            document.blocks[block]
                .number
                .as_ref()
                .filter(|number| number.style != Style::Bullet)
        });
        let mut above = std::iter::once(passage)
            .chain(self.index.headings(passage))
            .map(|above| self.passage(above));
        let title = above.find(|above| matches!(above.role, Role::Heading | Role::Question));
        let heading = format!(
            "{} {}",
            number.map_or("", |number| &number.text),
            title.map_or("", |title| &title.body.text)
        );
        Some(heading.trim().to_owned()).filter(|heading| !heading.is_empty())
    }
}

/// A row is the same whatever the order of its columns, if each has a name of its own.
fn unordered(block: &Block) -> Option<u64> {
    let (Kind::Header(cells) | Kind::Row(cells) | Kind::Record(cells)) = &block.kind else {
        return None;
    };
    let is_header = matches!(block.kind, Kind::Header(_));
    let mut named: Vec<(String, &str)> = cells
        .iter()
        .map(|cell| {
            (
                Text::new(&cell.column.text).folded().to_owned(),
                cell.words.text.as_str(),
            )
        })
        .collect();
    named.sort_unstable();
    let has_links = cells.iter().any(|cell| !cell.words.links.is_empty());
    let are_distinct = is_header || named.windows(2).all(|pair| pair[0].0 != pair[1].0);
    (are_distinct && !has_links).then(|| {
        std::hash::BuildHasher::hash_one(
            &std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default(),
            named,
        )
    })
}

fn addresses(blocks: &[Block]) -> Vec<String> {
    // The unnumbered paragraphs of an article are its 款, which are counted only if there are several.
    let article = |block: &Block| {
        let is_plain = matches!(block.kind, Kind::Paragraph) && block.number.is_none();
        block
            .parent
            .filter(|&parent| is_plain && is_article(&blocks[parent]))
    };
    let mut counts = FxHashMap::<usize, [usize; 2]>::default();
    blocks
        .iter()
        .filter_map(article)
        .for_each(|article| counts.entry(article).or_default()[1] += 1);
    let mut addresses: Vec<String> = Vec::new();
    for block in blocks {
        let mut address = block
            .parent
            .filter(|_| !is_citable(block))
            .map(|parent| addresses[parent].clone())
            .unwrap_or_default();
        let is_part = |parent: &usize| {
            article(block).is_some()
                || (block.number.is_some() && !is_citable(block) && is_article(&blocks[*parent]))
        };
        if let Some([seen, all]) = block
            .parent
            .filter(is_part)
            .and_then(|parent| counts.get_mut(&parent))
        {
            *seen += usize::from(block.number.is_none());
            let numeral = chinese_numeral(*seen).filter(|_| *all > 1);
            address.extend(numeral.map(|numeral| format!("第{numeral}款")));
        }
        if let Some(number) = block
            .number
            .as_ref()
            .filter(|number| number.style != Style::Bullet)
        {
            let is_run_on = address.ends_with(char::is_alphanumeric)
                && number
                    .text
                    .starts_with(|c: char| c.is_alphanumeric() && c != '第');
            address += if is_run_on { " " } else { "" };
            address += &number.text;
        }
        addresses.push(address);
    }
    addresses
}
