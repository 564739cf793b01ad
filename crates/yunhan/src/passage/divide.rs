//! Divides a document's blocks into passages: sentences, headings and rows, each under what governs it.

use super::{citation, row, ticks};
use crate::span::Extent;
use crate::structure::{Block, Excerpt, Kind, Structure, label_length, note_mark};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A sentence, an item or a row.
    Sentence,
    Heading,
    /// It asserts nothing by itself.
    Question,
    /// The names of a table's columns, which its rows repeat.
    Header,
    /// A line of code, or of a language model's thoughts.
    Verbatim,
    /// A picture, or anything else that was not read.
    Unread,
}

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub source: usize,
    /// The block that it is part of.
    pub block: usize,
    /// Where it stands in its document.
    pub extent: Extent,
    /// What it says, without markup or numbering.
    pub body: Excerpt,
    pub role: Role,
    /// The passage that governs it: a heading, a lead-in, a question, a note's anchor.
    pub heading: Option<usize>,
    /// The speaker or subject that an earlier sentence of its line begins with: 客服：, 白金卡：.
    pub label: Option<Excerpt>,
    /// It is a list item or a table row.
    pub is_item: bool,
}

struct Divider<'a> {
    document: &'a Structure,
    source: usize,
    limit: usize,
    found: Vec<Passage>,
    /// The passages of each block so far.
    ranges: Vec<std::ops::Range<usize>>,
    /// What the last 单位：… named.
    unit: String,
}

/// The passages of `document`, none much longer than `limit` characters.
pub(crate) fn passages(document: &Structure, source: usize, limit: usize) -> Vec<Passage> {
    let mut divider = Divider {
        document,
        source,
        limit,
        found: Vec::new(),
        ranges: Vec::new(),
        unit: String::new(),
    };
    for (index, block) in document.blocks.iter().enumerate() {
        let first = divider.found.len();
        divider.block(index, block);
        divider.ranges.push(first..divider.found.len());
    }
    divider.found
}

impl Divider<'_> {
    fn block(&mut self, index: usize, block: &Block) {
        let was_row = index > 0 && matches!(self.document.blocks[index - 1].kind, Kind::Row(_));
        if was_row && matches!(block.kind, Kind::Paragraph) {
            self.unit.clear();
        }
        let model = Passage {
            source: self.source,
            block: index,
            extent: Extent::default(),
            body: Excerpt::default(),
            role: Role::Sentence,
            heading: self.governor(index),
            label: None,
            is_item: block.number.is_some(),
        };
        let with_role = |role| Passage {
            role,
            ..model.clone()
        };
        match &block.kind {
            Kind::Heading => self.sentences(&block.words, with_role(Role::Heading)),
            Kind::Question => self.sentences(&block.words, with_role(Role::Question)),
            Kind::Paragraph | Kind::Note => self.sentences(&block.words, model),
            Kind::Code | Kind::Thought => {
                for extent in text::pieces(&block.words.text, self.limit) {
                    self.push(
                        block.words.trimmed(extent),
                        None,
                        &with_role(Role::Verbatim),
                    );
                }
            }
            Kind::Header(cells) => {
                self.row(row::header(cells, self.limit), with_role(Role::Header))
            }
            Kind::Row(cells) => self.row(row::sentences(cells, &self.unit, self.limit), model),
            Kind::Record(cells) => self.row(row::fields(cells, self.limit), model),
            Kind::Unread(unread) => {
                let said = unread
                    .digest
                    .map(|digest| format!("{} ({digest:08x})", unread.what));
                if let Some(said) = said {
                    self.push(
                        said.as_str().into(),
                        block.words.origin(),
                        &with_role(Role::Unread),
                    );
                }
            }
        }
    }

    /// The passage that stands for the nearest block above `index` that has words.
    fn governor(&self, index: usize) -> Option<usize> {
        let blocks = &self.document.blocks;
        let above = self
            .document
            .ancestors(index)
            .find(|&above| !self.ranges[above].is_empty())?;
        let mut range = self.ranges[above].clone();
        let mark = blocks[index]
            .number
            .as_ref()
            .filter(|_| matches!(blocks[index].kind, Kind::Note));
        let has_mark = |passage: &usize| {
            mark.is_some_and(|mark| {
                self.document.text()[self.found[*passage].extent].contains(&mark.text)
            })
        };
        /// A note's mark is sought in this many of its block's sentences.
        const SEARCHED: usize = 64;
        let anchor = range.clone().take(SEARCHED).find(has_mark);
        anchor.or(if matches!(blocks[above].kind, Kind::Record(_)) {
            range.next()
        } else {
            range.next_back()
        })
    }

    fn push(&mut self, mut body: Excerpt, extent: Option<Extent>, model: &Passage) {
        let extent = extent.or(body.origin()).unwrap_or_default();
        if body.text.contains("[^") {
            let marks = body.text.match_indices("[^");
            let marks = marks
                .filter_map(|(at, _)| Some(Extent::new(at, at + note_mark(&body.text[at..])?.1)));
            body = body.without(marks);
        }
        body.set_source(self.source);
        if !body.is_empty() {
            self.found.push(Passage {
                extent,
                body,
                ..model.clone()
            });
        }
    }

    fn row(&mut self, sentences: Vec<(Excerpt, Option<Extent>)>, model: Passage) {
        let model = Passage {
            is_item: true,
            ..model
        };
        for (body, extent) in sentences {
            self.push(body, extent, &model);
        }
    }

    fn sentences(&mut self, words: &Excerpt, mut model: Passage) {
        if let Some(unit) = row::table_unit(&words.text) {
            self.unit = unit.to_owned();
        }
        let mut extents = text::pieces(&words.text, self.limit);
        // A citation after the full stop belongs to the sentence before it.
        for index in 1..extents.len() {
            while let Some(length) = citation::leading(&words.text[..][extents[index]]) {
                extents[index - 1].end = extents[index].start + length;
                extents[index] =
                    Extent::new(extents[index - 1].end, extents[index].end).trim(&words.text);
            }
        }
        for extent in extents {
            let sentence = words.trimmed(extent);
            let label = label_length(&sentence.text).map(|length| sentence.part(0, length));
            let origin = sentence.origin();
            self.push(
                ticks::spelled(sentence),
                origin,
                &Passage {
                    label: model.label.clone().filter(|_| label.is_none()),
                    ..model.clone()
                },
            );
            if let Some(mut label) = label.filter(|_| extent.start == 0 || model.label.is_some()) {
                label.set_source(self.source);
                model.label = Some(label);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::passage::composed;

    #[test]
    fn a_sentence_keeps_its_speaker_its_lead_in_and_its_note() {
        assert_eq!(
            composed("金卡：年费200元。不送里程。"),
            ["金卡：年费200元。", "金卡：不送里程。"]
        );
        assert_eq!(
            composed("不得携带下列物品：\n1. 酒")[1],
            "不得携带下列物品：酒。"
        );
        assert_eq!(
            composed("南馆免票[^1]。北馆收费。\n\n[^1]: 周末除外。"),
            ["南馆免票。", "北馆收费。", "南馆免票。周末除外。"]
        );
    }
}
