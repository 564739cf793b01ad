//! Puts each piece under what governs it: headings, numbered clauses, lead-ins, labels and questions.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::marker::Style;
use super::piece::{Line, Piece, Row, Table, Unread};
use super::sequence::{markers, number};
use super::shape::{
    has_colon, has_figure, is_phrase, label_length, note_definition, note_mark, role_length,
    run_in_title,
};
use super::{Block, Cell, Excerpt, Kind, Number};
use crate::lexicon::{HasAny, words};
use crate::text::is_han;

/// In characters: a numbered heading, and an unnumbered one.
const LONGEST_HEADING: usize = 40;
const LONGEST_LABEL: usize = 20;
/// Deeper blocks are read as siblings, which bounds the work for each.
const DEEPEST: usize = 24;

/// Why a block may govern those after it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    /// An unmarked first line that names the document.
    Title,
    /// A heading by its markup, of this level.
    Heading(u8),
    Numbered,
    /// A few words on a line of their own.
    Label,
    Question,
    /// A sentence that ends in a colon.
    LeadIn,
    Item,
}

/// A block that later ones may still belong to.
struct Open {
    block: usize,
    role: Role,
    style: Option<Style>,
    depth: u8,
    has_children: bool,
    /// What belongs to it has come to an end, unless a list goes on.
    is_spent: bool,
}

/// A line's number, if it has one, and the words after it.
struct Parsed {
    number: Option<Number>,
    words: Excerpt,
    depth: u8,
    is_bold: bool,
}

impl Parsed {
    fn style(&self) -> Option<Style> {
        self.number.as_ref().map(|number| number.style)
    }

    /// Whether a label has anything under it, and is not one of several bare items.
    fn heads(&self, next: Next, is_title: bool) -> bool {
        let text = self.words.text.as_str();
        match next {
            Next::Nothing => false,
            Next::Line(next)
                if next.is_bare()
                    && next.is_bold >= self.is_bold
                    && !has_colon(&next.words.text) =>
            {
                has_colon(text) || is_title || (!has_figure(text) && has_figure(&next.words.text))
            }
            _ => true,
        }
    }

    /// A few words with no number and no punctuation.
    fn is_bare(&self) -> bool {
        self.number.is_none() && is_phrase(&self.words.text, LONGEST_LABEL)
    }
}

#[derive(Default)]
struct Outline {
    blocks: Vec<Block>,
    open: Vec<Open>,
    /// The block that each note's mark first stands in.
    anchors: FxHashMap<String, usize>,
    /// The last line was a few words that headed nothing, as a list without bullets has.
    is_in_bare_list: bool,
}

pub(super) fn blocks(pieces: Vec<Piece>) -> Vec<Block> {
    let mut markers = markers(&pieces).into_iter();
    let mut parse = |piece: &mut Piece| {
        let (words, depth, is_bold) = match piece {
            Piece::Heading(_, words) => (std::mem::take(words), 0, false),
            Piece::Line(Line {
                words,
                depth,
                is_bold,
                ..
            }) => (std::mem::take(words), *depth, *is_bold),
            _ => return None,
        };
        let marker = markers.next().flatten();
        Some(Parsed {
            number: marker.as_ref().map(|marker| number(marker, &words.text)),
            words: marker.map_or(words.clone(), |marker| words.after(marker.length)),
            depth,
            is_bold,
        })
    };
    let mut pieces = pieces
        .into_iter()
        .map(|mut piece| (parse(&mut piece), piece))
        .peekable();
    let mut outline = Outline::default();
    while let Some((parsed, piece)) = pieces.next() {
        let next = match pieces.peek() {
            None
            | Some((_, Piece::Heading(..) | Piece::Unread(Unread { digest: None, .. }, _))) => {
                Next::Nothing
            }
            Some((Some(parsed), _)) => Next::Line(parsed),
            Some(_) => Next::Other,
        };
        match (piece, parsed) {
            (Piece::Heading(level, _), Some(parsed)) => outline.heading(level, parsed),
            (_, Some(parsed)) => outline.line(parsed, next),
            (Piece::Table(table), _) => outline.table(table),
            (Piece::Code(words), _) => drop(outline.push(Kind::Code, words, None)),
            (Piece::Thought(words), _) => drop(outline.push(Kind::Thought, words, None)),
            (Piece::Unread(unread, origin), _) => {
                let mut words = Excerpt::default();
                words.render(&unread.what, origin);
                let parent = outline.open.last().map(|open| open.block);
                outline.push_under(parent, Kind::Unread(unread), words, None);
            }
            _ => {}
        }
    }
    outline.blocks
}

#[derive(Clone, Copy)]
enum Next<'a> {
    Line(&'a Parsed),
    /// A table, code or a picture.
    Other,
    /// The section ends.
    Nothing,
}

impl Outline {
    fn push(&mut self, kind: Kind, words: Excerpt, number: Option<Number>) -> usize {
        let parent = self.open.last_mut().map(|open| {
            open.has_children = true;
            open.block
        });
        self.push_under(parent, kind, words, number)
    }

    fn push_under(
        &mut self,
        parent: Option<usize>,
        kind: Kind,
        words: Excerpt,
        number: Option<Number>,
    ) -> usize {
        let index = self.blocks.len();
        let cells = if let Kind::Row(cells) | Kind::Header(cells) = &kind {
            &cells[..]
        } else {
            &[]
        };
        for text in cells
            .iter()
            .map(|cell| &cell.words.text)
            .chain([&words.text])
        {
            let marks = text
                .match_indices("[^")
                .filter_map(|(at, _)| note_mark(&text[at..]));
            for (name, _) in marks.filter(|_| !matches!(kind, Kind::Note)) {
                self.anchors.entry(name.to_owned()).or_insert(index);
            }
        }
        self.blocks.push(Block {
            kind,
            words,
            number,
            parent,
        });
        index
    }

    /// Adds a block that may govern those after it.
    fn begin(&mut self, role: Role, kind: Kind, line: Parsed) {
        let (style, depth) = (line.style(), line.depth);
        let block = self.push(kind, line.words, line.number);
        if self.open.len() < DEEPEST {
            self.open.push(Open {
                block,
                role,
                style,
                depth,
                has_children: false,
                is_spent: false,
            });
        }
    }

    /// Closes the innermost open block that `is_sibling`, unless one that `shields` it comes first.
    fn close(
        &mut self,
        is_sibling: impl Fn(&Open) -> bool,
        shields: impl Fn(&Open) -> bool,
    ) -> Option<Open> {
        let at = self
            .open
            .iter()
            .rposition(|open| is_sibling(open) || shields(open))?;
        is_sibling(&self.open[at]).then(|| self.open.drain(at..).next())?
    }

    /// Closes the items and lead-ins that an unnumbered block at `depth` is no part of.
    fn leave_lists(&mut self, depth: u8) {
        let is_left = |open: &mut Open| match open.role {
            Role::Item => depth == 0 || open.depth > depth || open.depth == 0,
            Role::LeadIn => open.is_spent || open.depth > depth,
            _ => open.depth > depth,
        };
        while let Some(left) = self.open.pop_if(is_left) {
            if let Some(above) = self.open.last_mut().filter(|_| left.role == Role::Item) {
                above.is_spent = true;
            }
        }
    }

    fn heading(&mut self, level: u8, line: Parsed) {
        self.open.retain(|open| {
            matches!(open.role, Role::Heading(above) if above < level)
                || (open.role == Role::Title && level > 1)
        });
        self.is_in_bare_list = false;
        let is_question = line.words.text.ends_with(['？', '?']);
        let start = role_length(&line.words.text, words!("marks a question")).unwrap_or(0);
        let kind = if is_question {
            Kind::Question
        } else {
            Kind::Heading
        };
        self.begin(
            Role::Heading(level),
            kind,
            Parsed {
                words: line.words.after(start),
                ..line
            },
        );
    }

    fn line(&mut self, line: Parsed, next: Next) {
        let text = line.words.text.as_str();
        let was_in_bare_list = std::mem::take(&mut self.is_in_bare_list);
        let hashes = text.bytes().take_while(|&byte| byte == b'#').count();
        if let Some((name, length)) = note_definition(text) {
            let parent = self.anchors.get(name).copied();
            let number = Number {
                text: format!("[^{name}]"),
                style: Style::Bullet,
                ordinal: 0,
            };
            self.push_under(parent, Kind::Note, line.words.after(length), Some(number));
        } else if (1..=6).contains(&hashes)
            && text[hashes..].starts_with(is_han)
            && is_phrase(text, LONGEST_HEADING)
            && !text[hashes..].contains('#')
        {
            // Chinese is typed without the space that Markdown wants after #.
            self.heading(
                hashes as u8,
                Parsed {
                    words: line.words.after(hashes),
                    ..line
                },
            );
        } else if line.number.is_some() {
            self.numbered(line, next);
        } else if self.is_question(&line, next) {
            self.leave_lists(line.depth);
            self.close(
                |open| open.role == Role::Question,
                |open| matches!(open.role, Role::Heading(_)),
            );
            self.question(line);
        } else {
            self.unnumbered(line, next, was_in_bare_list);
        }
    }

    /// A line that only asks, with its answer below or beside it.
    fn is_question(&self, line: &Parsed, next: Next) -> bool {
        let text = line.words.text.as_str();
        let is_marked = role_length(text, words!("marks a question")).is_some();
        let asks = text.ends_with(['？', '?'])
            && !text.contains(['。', '！'])
            && label_length(text).is_none();
        let is_answered = match next {
            Next::Line(next) => {
                role_length(&next.words.text, words!("marks an answer")).is_some()
                    || (asks && !next.words.text.ends_with(['？', '?']))
            }
            Next::Other => asks,
            Next::Nothing => false,
        };
        (is_marked && text.contains(['？', '?'])) || ((is_marked || asks) && is_answered)
    }

    fn question(&mut self, line: Parsed) {
        let words = line
            .words
            .after(role_length(&line.words.text, words!("marks a question")).unwrap_or(0));
        let mut ends = words
            .text
            .match_indices(['？', '?'])
            .map(|(at, mark)| at + mark.len());
        let end = ends.clone().find(|&end| {
            role_length(words.text[end..].trim_start(), words!("marks an answer")).is_some()
        });
        let end = end.or(ends.next_back()).unwrap_or(words.text.len());
        self.begin(
            Role::Question,
            Kind::Question,
            Parsed {
                words: words.part(0, end),
                ..line
            },
        );
        let answer = words.after(end);
        if !answer.is_empty() {
            let start = role_length(&answer.text, words!("marks an answer")).unwrap_or(0);
            self.push(Kind::Paragraph, answer.after(start), None);
        }
    }

    fn numbered(&mut self, line: Parsed, next: Next) {
        let Some(style) = line.style() else { return };
        let sibling = if style.is_division() {
            let is_inside = |open: &Open| {
                open.style
                    .is_some_and(|other| other.is_division() && other >= style)
            };
            self.open.truncate(
                self.open
                    .iter()
                    .position(is_inside)
                    .unwrap_or(self.open.len()),
            );
            while self
                .open
                .pop_if(|open| matches!(open.role, Role::Item | Role::LeadIn | Role::Question))
                .is_some()
            {}
            None
        } else {
            while self
                .open
                .pop_if(|open| open.depth > line.depth && line.depth > 0)
                .is_some()
            {}
            let is_nested = |open: &Open| open.depth > 0 && open.depth < line.depth;
            let is_first = line
                .number
                .as_ref()
                .is_some_and(|number| number.ordinal <= 1);
            self.close(
                |open| {
                    open.style == Some(style)
                        && !is_nested(open)
                        && !matches!(open.role, Role::Heading(_))
                },
                |open| {
                    matches!(open.role, Role::Heading(_))
                        || open.style.is_some_and(Style::is_division)
                        || (is_first
                            && open.role == Role::LeadIn
                            && !open.has_children
                            && open.style.is_none()
                            && style == Style::Bullet)
                },
            )
        };
        if self.is_question(&line, next) {
            return self.question(line);
        }
        let heads_something = match next {
            Next::Line(next) => next.style().is_none_or(|other| {
                (other != style && !other.is_division()) || next.depth > line.depth.max(1)
            }),
            Next::Other => true,
            Next::Nothing => false,
        };
        // The last of a list of short items heads nothing, whatever follows it.
        let ends_list =
            sibling.is_some_and(|sibling| sibling.role == Role::Item && !sibling.has_children);
        let is_title = is_phrase(&line.words.text, LONGEST_HEADING)
            && match style {
                Style::Part | Style::Chapter | Style::Section => true,
                Style::Article => {
                    !line.words.text.ends_with(['：', ':'])
                        && (heads_something || line.words.is_empty())
                }
                Style::Bullet => false,
                _ => heads_something && (!ends_list || line.is_bold || style == Style::Chinese),
            };
        if is_title {
            return self.begin(Role::Numbered, Kind::Heading, line);
        }
        let title = run_in_title(&line.words.text, style);
        if title.is_none() && !style.is_division() {
            return self.begin(Role::Item, Kind::Paragraph, line);
        }
        let (title, length) = title.unwrap_or_default();
        let rest = Parsed {
            number: None,
            words: line.words.after(length),
            ..line
        };
        self.begin(
            Role::Numbered,
            Kind::Heading,
            Parsed {
                words: line.words.trimmed(title),
                ..line
            },
        );
        self.paragraph(rest);
    }

    fn unnumbered(&mut self, line: Parsed, next: Next, was_in_bare_list: bool) {
        self.leave_lists(line.depth);
        let text = line.words.text.as_str();
        let is_title = self.blocks.is_empty()
            && is_phrase(text, LONGEST_HEADING)
            && text.ends_with_any(words!("ends a title"));
        let is_label = is_title || self.may_be_label(&line, was_in_bare_list);
        if !(is_label && line.heads(next, is_title)) {
            self.is_in_bare_list = line.is_bare() && !self.follows_label();
            return self.paragraph(line);
        }
        // A label before a list that starts again stands above that list, and not in its last clause.
        if let Next::Line(Parsed {
            number: Some(number),
            ..
        }) = next
            && number.ordinal == 1
        {
            self.close(
                |open| open.style == Some(number.style) && open.role == Role::Numbered,
                |open| matches!(open.role, Role::Heading(_)),
            );
        }
        // One label right under another is inside it, unless both are fields of a form that are left blank.
        let is_next_field = has_colon(text)
            && !line.is_bold
            && self
                .blocks
                .last()
                .is_some_and(|last| has_colon(&last.words.text));
        if is_next_field || !self.follows_label() {
            self.close(
                |open| open.role == Role::Label,
                |open| matches!(open.role, Role::Heading(_) | Role::Numbered | Role::Item),
            );
        }
        self.begin(
            if is_title { Role::Title } else { Role::Label },
            Kind::Heading,
            line,
        );
    }

    /// Whether the line is a few words that are no lead-in, no item and no label's value.
    fn may_be_label(&self, line: &Parsed, was_in_bare_list: bool) -> bool {
        let text = line.words.text.as_str();
        if line.is_bold {
            return is_phrase(text, LONGEST_HEADING);
        }
        if has_colon(text) {
            return is_phrase(text, LONGEST_LABEL)
                && label_length(text).is_some()
                && !text.has_any(words!("leads in"));
        }
        let opens_list = self
            .open
            .last()
            .is_some_and(|open| open.role == Role::LeadIn && !open.has_children);
        let is_value = has_figure(text) && self.follows_label();
        is_phrase(text, LONGEST_LABEL) && !(was_in_bare_list || opens_list || is_value)
    }

    /// Whether the last block is a label with nothing under it yet.
    fn follows_label(&self) -> bool {
        self.open
            .last()
            .is_some_and(|open| open.role == Role::Label && !open.has_children)
    }

    fn paragraph(&mut self, mut line: Parsed) {
        if self
            .open
            .iter()
            .any(|open| matches!(self.blocks[open.block].kind, Kind::Question))
        {
            line.words = line
                .words
                .after(role_length(&line.words.text, words!("marks an answer")).unwrap_or(0));
        }
        if line.words.text.ends_with(['：', ':']) {
            while self
                .open
                .pop_if(|open| open.role == Role::LeadIn && open.has_children)
                .is_some()
            {}
            return self.begin(Role::LeadIn, Kind::Paragraph, line);
        }
        if let Some(above) = self.open.last_mut() {
            above.is_spent = line.words.text.ends_with(['。', '！', '？']);
        }
        self.push(Kind::Paragraph, line.words, None);
    }

    fn table(&mut self, table: Table) {
        self.is_in_bare_list = false;
        let columns: Vec<Arc<Excerpt>> = table.columns.into_iter().map(Arc::new).collect();
        let unnamed = Arc::new(Excerpt::default());
        if !columns.is_empty() {
            let cell = |name: &Arc<Excerpt>| Cell {
                column: Arc::clone(&unnamed),
                words: Excerpt::clone(name),
            };
            self.push(
                Kind::Header(columns.iter().map(cell).collect()),
                Excerpt::default(),
                None,
            );
        }
        let mut band = None;
        for row in table.rows {
            match row {
                Row::Band(words) => band = Some(self.push(Kind::Heading, words, None)),
                Row::Cells(cells) => {
                    let cell = |(column, words)| Cell {
                        column: Arc::clone(columns.get(column).unwrap_or(&unnamed)),
                        words,
                    };
                    let kind = Kind::Row(cells.into_iter().enumerate().map(cell).collect());
                    let row = self.push(kind, Excerpt::default(), None);
                    self.blocks[row].parent = band.or(self.blocks[row].parent);
                }
            }
        }
        if let Some(above) = self.open.last_mut() {
            above.is_spent = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::structure::assert_sketches;

    #[test]
    fn clauses_nest_by_their_numbers() {
        assert_sketches(&[
            (
                "第一章 总则\n第一条 下列人员免票：\n（一）儿童；\n（二）军人。\n免票须登记。\n第二条【退票】不予退票。\n第二章 附则",
                "<第一章>#总则\n <第一条>#\n  下列人员免票：\n   <（一）>儿童；\n   <（二）>军人。\n  免票须登记。\n <第二条>#退票\n  不予退票。\n<第二章>#附则",
            ),
            (
                "1. 付款\n1.1 先付三成。\n1.2 余款月结。\n2. 交货\n送到仓库。",
                "<1>#付款\n <1.1>先付三成。\n <1.2>余款月结。\n<2>#交货\n 送到仓库。",
            ),
            (
                "- 水果\n  - 梨\n- 蔬菜\n\n都有货。",
                "<>水果\n <>梨\n<>蔬菜\n都有货。",
            ),
            (
                "1. 转租\n2. 改建\n\n违者解约。",
                "<1>转租\n<2>改建\n违者解约。",
            ),
            ("3.5 是及格线。", "3.5 是及格线。"),
            ("7、8月不供货。", "7、8月不供货。"),
        ]);
    }

    #[test]
    fn labels_and_lead_ins_govern_what_follows_them() {
        assert_sketches(&[
            (
                "夏季\n九点开门。\n冬季\n十点开门。",
                "#夏季\n 九点开门。\n#冬季\n 十点开门。",
            ),
            ("押金\n300元\n租金\n900元", "#押金\n 300元\n#租金\n 900元"),
            (
                "入园须知\n周一闭园。\n门票\n成人40元。",
                "#入园须知\n 周一闭园。\n #门票\n  成人40元。",
            ),
            (
                "游客不得有下列行为：\n吸烟\n投喂\n\n谢谢合作。",
                "游客不得有下列行为：\n 吸烟\n 投喂\n 谢谢合作。",
            ),
            (
                "可以携带以下物品：\n- 水\n\n不得携带以下物品：\n- 酒\n\n入口有寄存处。",
                "可以携带以下物品：\n <>水\n不得携带以下物品：\n <>酒\n入口有寄存处。",
            ),
            (
                "南馆\n一、开放时间\n九点。\n北馆\n一、开放时间\n十点。",
                "#南馆\n <一>#开放时间\n  九点。\n#北馆\n <一>#开放时间\n  十点。",
            ),
        ]);
    }

    #[test]
    fn answers_stand_under_their_questions_and_notes_under_their_anchors() {
        assert_sketches(&[
            (
                "Q1：能退票吗？\nA1：不能。\n问：有车位吗？答：有。",
                "?能退票吗？\n 不能。\n?有车位吗？\n 有。",
            ),
            ("### 能退票吗？\n不能。", "?能退票吗？\n 不能。"),
            (
                "# 南馆[^1]\n# 北馆\n\n[^1]: 周一闭馆。",
                "#南馆[^1]\n#北馆\n <[^1]>^周一闭馆。",
            ),
        ]);
    }
}
