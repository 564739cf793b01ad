//! Markdown and plain text, from the events of pulldown-cmark.

mod latex;
mod mask;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

pub(super) use mask::tags;

use super::Excerpt;
use super::flow::Flow;
use super::html::Html;
use super::piece::{Piece, Unread};
use crate::span::Extent;
use mask::Masked;

pub(crate) fn read(text: &str) -> Vec<Piece> {
    let mut reader = Reader {
        text,
        masked: &Masked::new(text),
        flow: Flow::default(),
        html: Html::default(),
        links: Vec::new(),
        marker: None,
        row_end: 0,
    };
    reader.html.keeps_lines = true;
    let mut done = 0;
    for (whole, inside) in thoughts(text) {
        reader.parse(done..whole.start);
        let thought = reader.quoted(inside.trim(text));
        reader.flow.add(Piece::Thought(thought));
        done = whole.end;
    }
    reader.parse(done..text.len());
    reader.flow.finish()
}

/// Whether a backslash, which is not itself escaped, stands before byte `at`.
fn is_escaped(text: &str, at: usize) -> bool {
    /// Nobody types a longer run of them.
    const LONGEST: usize = 64;
    text[..at]
        .bytes()
        .rev()
        .take(LONGEST)
        .take_while(|&byte| byte == b'\\')
        .count()
        % 2
        == 1
}

/// Each `<think>` block, with and without its tags. A chat template may have supplied the first opening tag.
fn thoughts(text: &str) -> Vec<(Extent, Extent)> {
    let (mut found, mut done) = (Vec::new(), 0);
    for (at, _) in text.match_indices("</think") {
        let tags = [("<think>", "</think>"), ("<thinking>", "</thinking>")];
        let Some((opener, closer)) = tags
            .into_iter()
            .find(|(_, closer)| text[at..].starts_with(closer))
        else {
            continue;
        };
        let (start, inside) = match text[done..at].find(opener) {
            Some(offset) => (done + offset, done + offset + opener.len()),
            None => (done, if done == 0 { 0 } else { at }),
        };
        // One that stands in a line of text is being talked about.
        let is_own_line =
            |before: &str| before.trim_end_matches(' ').ends_with('\n') || before.trim().is_empty();
        if (inside > start && is_own_line(&text[done..start]))
            || (inside == 0 && is_own_line(&text[..at]))
        {
            found.push((
                Extent::new(start, at + closer.len()),
                Extent::new(inside, at),
            ));
        }
        done = at + closer.len();
    }
    found
}

struct Reader<'a> {
    text: &'a str,
    masked: &'a Masked,
    flow: Flow,
    html: Html,
    /// Where the words of each open link begin in the line, and its target.
    links: Vec<Option<(usize, String)>>,
    /// The numbers or bullets of the items that have begun, which wait for their first words.
    marker: Option<Extent>,
    /// Where the last cell of the row ended.
    row_end: usize,
}

impl Reader<'_> {
    fn quoted(&self, extent: Extent) -> Excerpt {
        let mut words = Excerpt::default();
        words.quote(&self.text[extent], extent.start);
        words
    }

    fn parse(&mut self, range: Range<usize>) {
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
        let mut events = Parser::new_ext(&self.masked.text[range.clone()], options)
            .into_offset_iter()
            .map(|(event, at)| {
                (
                    event,
                    Extent::new(range.start + at.start, range.start + at.end),
                )
            });
        while let Some((event, extent)) = events.next() {
            let Event::Start(tag) = event else {
                self.event(event, extent);
                continue;
            };
            // What is inside these is read here or not at all.
            let is_whole = matches!(
                tag,
                Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Image { .. } | Tag::Strikethrough
            );
            let mut depth = usize::from(is_whole);
            let mut inside: Vec<Extent> = Vec::new();
            while depth > 0 {
                match events.next() {
                    Some((Event::Start(_), _)) => depth += 1,
                    Some((Event::End(_), _)) | None => depth -= 1,
                    Some((_, extent)) => inside.push(extent),
                }
            }
            self.start(tag, extent, inside.into_iter().reduce(Extent::join));
        }
        self.end_block();
    }

    /// `inside` is what a code block or a picture holds.
    fn start(&mut self, tag: Tag, extent: Extent, inside: Option<Extent>) {
        match tag {
            Tag::Heading { level, .. } => {
                self.end_block();
                // A rule typed under a sentence does not make a heading of it.
                let source = &self.text[extent];
                let is_sentence = !source.starts_with('#')
                    && (source.contains('。') || source.trim_end().lines().count() > 2);
                self.flow.heading = (!is_sentence).then_some(level as u8);
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(_)) => {
                let code = self.quoted(inside.unwrap_or_default().trim(self.text));
                self.flow.add(Piece::Code(code));
            }
            // People indent paragraphs far more often than code.
            Tag::CodeBlock(CodeBlockKind::Indented) => self.indented(extent),
            Tag::HtmlBlock => self.html.feed(self.text, extent, &mut self.flow),
            Tag::List(_) => {
                self.flow.end_line();
                self.flow.depth += 1;
            }
            Tag::Item => {
                self.flow.end_line();
                let item = self.text[extent].trim_start();
                let start = extent.end - item.len();
                let marker = Extent::new(
                    start,
                    start + item.find(char::is_whitespace).unwrap_or(item.len()),
                );
                self.marker = Some(self.marker.map_or(marker, |outer| outer.join(marker)));
            }
            Tag::Table(_) => self.flow.start_table(),
            Tag::TableHead | Tag::TableRow => self.flow.start_row(matches!(tag, Tag::TableHead)),
            Tag::TableCell => {
                self.flow.start_cell(1, 1, false);
                self.row_end = self.row_end.max(extent.end);
            }
            Tag::Strong => self.flow.is_bold = true,
            Tag::Link {
                link_type,
                dest_url,
                ..
            } => {
                self.write_marker();
                let target =
                    (link_type == LinkType::Inline).then(|| self.target(&dest_url, extent));
                self.links
                    .push(target.map(|target| (self.flow.words().text.len(), target)));
            }
            Tag::Image { dest_url, .. } => {
                let what = &self.text[inside.unwrap_or_default()];
                let unread = match dest_url.strip_prefix(Unread::SCHEME) {
                    Some(digest) => Unread {
                        what: what.to_owned(),
                        digest: u32::from_str_radix(digest, 16).ok(),
                    },
                    None => Unread::content(Unread::PICTURES, self.text[extent].as_bytes()),
                };
                self.flow.skip(unread, extent);
            }
            _ => {}
        }
    }

    /// A link's target as the text has it, and not as it was masked.
    fn target(&self, masked: &str, link: Extent) -> String {
        let start = self.masked.text[..][link]
            .rfind(masked)
            .map(|at| link.start + at);
        start
            .and_then(|start| self.text.get(start..start + masked.len()))
            .unwrap_or(masked)
            .to_owned()
    }

    fn indented(&mut self, extent: Extent) {
        self.end_block();
        let mut start = extent.start;
        for line in self.text[extent].split_inclusive('\n') {
            let words = Extent::new(start, start + line.len()).trim(self.text);
            start += line.len();
            // Markup at the head of the line is left to the outline, so that this never recurses far.
            match self.masked.text[..][words].contains(['*', '`', '[', '<', '\\', '~', '&'])
                && self.text[words].starts_with(|c: char| c.is_alphabetic() || c == '*')
            {
                true => self.inline(words),
                false => self.quote(words),
            }
            self.flow.break_line();
        }
        self.end_block();
    }

    fn inline(&mut self, line: Extent) {
        let events =
            Parser::new_ext(&self.masked.text[..][line], Options::empty()).into_offset_iter();
        for (event, at) in events {
            let extent = Extent::new(line.start + at.start, line.start + at.end);
            match event {
                Event::Start(tag @ (Tag::Strong | Tag::Link { .. })) => {
                    self.start(tag, extent, None)
                }
                Event::End(TagEnd::Strong | TagEnd::Link)
                | Event::Text(_)
                | Event::Code(_)
                | Event::InlineHtml(_) => self.event(event, extent),
                _ => {}
            }
        }
    }

    fn event(&mut self, event: Event, extent: Extent) {
        match event {
            Event::InlineHtml(_) => self.html.feed(self.text, extent, &mut self.flow),
            Event::Text(_) | Event::Code(_) if self.html.is_hiding() => {}
            Event::Text(text) if *text == self.masked.text[..][extent] => self.quote(extent),
            Event::Text(text) => {
                self.write_marker();
                self.flow.render(&text, extent);
            }
            Event::Code(_) => {
                self.write_marker();
                let code = self.text[extent].trim_matches('`');
                self.flow
                    .quote(code, extent.start + (extent.len() - code.len()) / 2);
            }
            Event::TaskListMarker(is_ticked) => {
                self.write_marker();
                self.flow.render(if is_ticked { "☑" } else { "☐" }, extent);
            }
            Event::SoftBreak | Event::HardBreak => self.flow.break_line(),
            Event::End(TagEnd::Strong) => self.flow.is_bold = false,
            Event::End(TagEnd::Link) => {
                if let Some((start, target)) = self.links.pop().flatten() {
                    self.flow.link_from(start, &target);
                }
            }
            Event::End(TagEnd::TableRow) => self.excess_cells(extent),
            Event::End(TagEnd::Table) => self.flow.end_table(),
            Event::End(TagEnd::List(_)) => {
                self.end_block();
                self.flow.depth = self.flow.depth.saturating_sub(1);
            }
            Event::End(
                TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableCell,
            )
            | Event::Rule => self.end_block(),
            _ => {}
        }
    }

    /// GFM drops the cells that a row has beyond its header's.
    fn excess_cells(&mut self, row: Extent) {
        let mut start = self.row_end.clamp(row.start, row.end);
        for cell in self.text[start..row.end].split('|') {
            if !cell.trim().is_empty() {
                self.flow.start_cell(1, 1, false);
                self.quote(Extent::new(start, start + cell.len()).trim(self.text));
            }
            start += cell.len() + 1;
        }
    }

    fn write_marker(&mut self) {
        if let Some(marker) = self.marker.take() {
            self.flow.words().quote(&self.text[marker], marker.start);
            self.flow.words().glue(" ");
        }
    }

    /// Adds `extent` of the text, with its formulas as they read.
    fn quote(&mut self, extent: Extent) {
        self.write_marker();
        let mut done = extent.start;
        for (formula, read) in self.masked.formulas_in(extent) {
            self.flow.quote(&self.text[done..formula.start], done);
            self.flow.render(read, *formula);
            done = formula.end;
        }
        self.flow.quote(&self.text[done..extent.end], done);
    }

    fn end_block(&mut self) {
        // 360. on a line of its own is a figure, and no empty item.
        if let Some(marker) = self.marker.take() {
            self.flow.words().quote(&self.text[marker], marker.start);
        }
        self.html.end_inline(&mut self.flow);
        self.flow.end_line();
        self.flow.heading = None;
    }
}

#[cfg(test)]
mod tests {
    use crate::structure::assert_sketches;

    #[test]
    fn markup_is_read_and_not_shown() {
        assert_sketches(&[
            (
                "**注意：**票价~~80元。~~`40`元&amp;[详情](http://a.cn)。",
                "注意：票价40元&详情。",
            ),
            ("|型号|运费|\n|-|-|\n|A\\|B|8|9|", "型号=A|B|运费=8|=9"),
            ("- [x] 已付\n- [ ] 已发", "<>☑已付\n<>☐已发"),
            ("周一闭馆。\n---\n\n```sh\nls\n```", "周一闭馆。\n`ls"),
            (
                "    **周一**闭馆。\n\n    周二开馆。",
                "周一闭馆。\n周二开馆。",
            ),
            (
                "<think>\n先查资料。\n</think>\n周一闭馆。",
                "~先查资料。\n周一闭馆。",
            ),
            (
                "先查资料。\n</think>\n周一闭馆。",
                "~先查资料。\n周一闭馆。",
            ),
            ("浓度为 $2 . 5 \\times 10^{-3}$ 。", "浓度为 2.5×10⁻³ 。"),
            ("见图![](a.png)所示。<!-- 待改 -->", "见图所示。\n!pictures"),
        ]);
    }

    #[test]
    fn what_only_looks_like_markup_is_text() {
        for text in [
            "保修3~~5年，寿命8~~10年。",
            "保修3年~~5年，寿命8年~~10年。",
            "温度5~8度，湿度40~60。",
            "尺寸为3*4*5，即长*宽*高。",
            "电话138****0000，联系张**、李**。",
            "谢谢~~明天见~~",
            ">5岁可以入场。",
            "若a<b and c>d，请填<用户名>或<name>。",
            "[1]: 收费标准",
            "套餐A为$5，套餐B为$8。",
            "以<s>开头，<!--未闭合。",
            "2024. 3. 1 生效。",
        ] {
            assert_sketches(&[(text, text)]);
        }
    }
}
