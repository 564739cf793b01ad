//! HTML, from the tokens of html5gum: what a browser would show. Unknown elements are inline.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use rustc_hash::FxHashMap;

use super::Excerpt;
use super::flow::Flow;
use super::marker;
use super::piece::Unread;
use super::script::Script;
use crate::span::Extent;
use crate::text::is_han;

const BLOCKS: &str = "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr html legend li main menu nav ol option p pre section summary table tbody td textarea tfoot th thead title tr ul";
const INLINE: &str = "a abbr b big br button cite code col colgroup em font head i img input ins kbd label link mark meta nobr q ruby select small span strong sub sup time tt u var wbr";
/// Their content is not shown, or is shown as struck out.
const UNSEEN: &str = "del noscript rp rt s script strike style template";
const MEDIA: &str = "audio canvas embed iframe object svg video";
const VOID: &str = "area base br col embed hr img input link meta source track wbr";
/// An open element ends at the next of its group, if it is among this many innermost ones.
const IMPLIED_REACH: usize = 8;
/// In bytes: 第一千二百三十四条之一.
const LONGEST_NUMBER: usize = 40;

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// Whether `markup` holds an element that is more than formatting, and yet is not read.
#[cfg(feature = "files")]
pub(crate) fn has_unread_element(markup: &str) -> bool {
    let names = markup
        .split('<')
        .skip(1)
        .filter_map(|tag| tag.split(|c: char| !c.is_ascii_alphanumeric()).next());
    names
        .map(str::to_ascii_lowercase)
        .any(|name| hides_content(&name) || name == "img")
}

/// Whether HTML has such an element. Within Markdown, anything else in angle brackets is text.
pub(super) fn is_element(name: &str) -> bool {
    [BLOCKS, INLINE, UNSEEN, MEDIA]
        .iter()
        .any(|names| is_among(names, name))
}

pub(super) fn hides_content(name: &str) -> bool {
    is_among(UNSEEN, name) || is_among(MEDIA, name)
}

/// The pieces of a whole page.
#[cfg(feature = "files")]
pub(crate) fn read(page: &str) -> Vec<super::Piece> {
    let mut flow = Flow::default();
    Html::default().feed(page, Extent::new(0, page.len()), &mut flow);
    flow.finish()
}

/// What `text` shows, if it has tags.
pub(crate) fn without_tags(text: &str) -> Option<Excerpt> {
    let tags = super::markdown::tags(text);
    if tags.is_empty() {
        return None;
    }
    let (mut html, mut flow, mut done) = (Html::default(), Flow::default(), 0);
    for tag in tags
        .into_iter()
        .chain([Extent::new(text.len(), text.len())])
    {
        if !html.is_hiding() {
            flow.quote(&text[done..tag.start], done);
        }
        html.is_inline = true;
        html.feed(text, tag, &mut flow);
        done = tag.end;
    }
    Some(std::mem::take(flow.words()))
}

/// An element whose end changes something.
struct Element {
    name: String,
    /// The state outside it.
    was_hidden: bool,
    was_bold: bool,
    script: Script,
    /// The number of the next item, in a numbered list.
    next_item: Option<i64>,
    /// Where a link's words begin, and its target.
    link: Option<(usize, String)>,
}

#[derive(Default)]
pub(super) struct Html {
    open: Vec<Element>,
    /// How many elements of each name are open, so that a stray end tag costs nothing.
    counts: FxHashMap<String, usize>,
    is_hidden: bool,
    /// An item's number or bullet, which waits for its first words.
    marker: Option<String>,
    /// Line breaks in the text are the author's, as they are in Markdown.
    pub keeps_lines: bool,
    /// Everything stays on one line of the flow.
    is_inline: bool,
}

fn attribute<'a>(tag: &'a StartTag<usize>, name: &str) -> Option<&'a str> {
    std::str::from_utf8(&tag.attributes.get(name.as_bytes())?.value).ok()
}

fn style(tag: &StartTag<usize>) -> String {
    attribute(tag, "style")
        .unwrap_or_default()
        .to_lowercase()
        .replace(' ', "")
}

impl Html {
    pub fn is_hiding(&self) -> bool {
        self.is_hidden
    }

    fn is_inside(&self, name: &str) -> bool {
        self.counts.get(name).is_some_and(|&count| count > 0)
    }

    /// Reads `extent` of `document`. Elements stay open from one call to the next.
    pub fn feed(&mut self, document: &str, extent: Extent, flow: &mut Flow) {
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(true);
        for Ok(token) in Tokenizer::new_with_emitter(&document[extent], emitter) {
            match token {
                Token::StartTag(tag) => {
                    let origin =
                        Extent::new(extent.start + tag.span.start, extent.start + tag.span.end);
                    self.start(&tag, origin, flow);
                }
                Token::EndTag(tag) => self.end(&String::from_utf8_lossy(&tag.name), flow),
                Token::String(text) if !self.is_hidden => {
                    let origin = Extent::new(
                        document.floor_char_boundary(extent.start + text.span.start),
                        document.ceil_char_boundary(extent.start + text.span.end),
                    );
                    self.text(
                        &String::from_utf8_lossy(&text.value),
                        document,
                        origin,
                        flow,
                    );
                }
                _ => {}
            }
        }
    }

    /// Ends what a Markdown paragraph left open.
    pub fn end_inline(&mut self, flow: &mut Flow) {
        while self
            .open
            .last()
            .is_some_and(|element| !is_among(BLOCKS, &element.name))
        {
            self.pop(flow);
        }
    }

    fn text(&mut self, text: &str, document: &str, origin: Extent, flow: &mut Flow) {
        let is_verbatim = text == &document[origin];
        let keeps_lines = self.is_inside("pre") || (self.keeps_lines && !flow.is_in_table());
        let is_space = |c: char| c.is_ascii_whitespace();
        let mut rest = text;
        while !rest.is_empty() {
            let words = rest.trim_start_matches(is_space);
            let space = &rest[..rest.len() - words.len()];
            let is_wide = |c: char| is_han(c) || "，。；：、！？（）“”".contains(c);
            let line = &flow.words().text;
            // A line break between Chinese characters is no space, as CSS has it.
            let is_number = || {
                line.len() < LONGEST_NUMBER
                    && marker::read(line).is_some_and(|marker| marker.length == line.len())
            };
            let is_wrap = space.contains('\n')
                && line.ends_with(is_wide)
                && words.starts_with(is_wide)
                && !is_number();
            if space.contains('\n') && keeps_lines {
                flow.break_line();
            } else if !space.is_empty() && !is_wrap && !line.is_empty() && !line.ends_with(' ') {
                flow.words().glue(" ");
            }
            let word = &words[..words.find(is_space).unwrap_or(words.len())];
            if let Some(marker) = self.marker.take_if(|_| !word.is_empty()) {
                flow.words().glue(&marker);
            }
            match is_verbatim {
                true => flow.quote(word, origin.end - words.len()),
                false => flow.render(word, origin),
            }
            rest = &words[word.len()..];
        }
    }

    fn start(&mut self, tag: &StartTag<usize>, origin: Extent, flow: &mut Flow) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        self.end_implied(&name, flow);
        let style = style(tag);
        let hides = hides_content(&name)
            || attribute(tag, "hidden").is_some()
            || ["display:none", "visibility:hidden", "line-through"]
                .iter()
                .any(|rule| style.contains(rule));
        let mut element = Element {
            name,
            was_hidden: self.is_hidden,
            was_bold: flow.is_bold,
            script: flow.script,
            next_item: None,
            link: None,
        };
        if !self.is_hidden && (element.name == "img" && !hides || is_among(MEDIA, &element.name)) {
            let address = attribute(tag, "src")
                .or(attribute(tag, "data"))
                .unwrap_or_default();
            flow.skip(
                Unread::content(Unread::PICTURES, address.as_bytes()),
                origin,
            );
        }
        self.is_hidden |= hides;
        if !self.is_hidden {
            self.show(&mut element, tag, flow);
        }
        if is_among(VOID, &element.name) || (tag.self_closing && !is_among(BLOCKS, &element.name)) {
            (self.is_hidden, flow.is_bold, flow.script) =
                (element.was_hidden, element.was_bold, element.script);
        } else {
            *self.counts.entry(element.name.clone()).or_default() += 1;
            self.open.push(element);
        }
    }

    fn show(&mut self, element: &mut Element, tag: &StartTag<usize>, flow: &mut Flow) {
        let figure = |name| attribute(tag, name).and_then(|value| value.trim().parse::<i64>().ok());
        let (name, style) = (element.name.as_str(), style(tag));
        flow.is_bold |= ["b", "strong"].contains(&name) || style.contains("font-weight:bold");
        if name == "sup" || style.contains("vertical-align:super") {
            flow.script = Script::Raised;
        } else if name == "sub" || style.contains("vertical-align:sub") {
            flow.script = Script::Lowered;
        }
        if self.is_inline {
            return self.part_line(name, flow);
        }
        if is_among(BLOCKS, name) {
            flow.end_line();
        }
        match name {
            "br" => flow.break_line(),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => flow.heading = name[1..].parse().ok(),
            "ul" | "ol" => {
                flow.depth += 1;
                element.next_item = (name == "ol").then(|| figure("start").unwrap_or(1));
            }
            "li" => {
                let mut lists = self.open.iter_mut().rev().take(IMPLIED_REACH);
                let list = lists.find(|open| ["ul", "ol"].contains(&open.name.as_str()));
                self.marker = Some(match list.and_then(|list| list.next_item.as_mut()) {
                    Some(next) => {
                        let number = figure("value").unwrap_or(*next);
                        *next = number.saturating_add(1);
                        format!("{number}. ")
                    }
                    None => "- ".to_owned(),
                });
            }
            "table" => flow.start_table(),
            "tr" => flow.start_row(self.is_inside("thead")),
            "td" | "th" => {
                let span = |name| figure(name).map_or(1, |count| count.max(1) as usize);
                flow.start_cell(span("colspan"), span("rowspan"), name == "th");
            }
            "a" => {
                let target = attribute(tag, "href")
                    .filter(|href| !href.starts_with('#') && !href.starts_with("javascript:"));
                element.link = target.map(|target| (flow.words().text.len(), target.to_owned()));
            }
            "input" => match attribute(tag, "type")
                .unwrap_or("text")
                .to_lowercase()
                .as_str()
            {
                "checkbox" | "radio" if attribute(tag, "checked").is_some() => flow.write("☑"),
                "checkbox" | "radio" => flow.write("☐"),
                "hidden" | "password" => {}
                _ => flow.write(attribute(tag, "value").unwrap_or_default()),
            },
            "option" => {
                let mark = if attribute(tag, "selected").is_some() {
                    "☑"
                } else {
                    "☐"
                };
                self.marker = Some(mark.to_owned());
            }
            _ => {}
        }
    }

    fn part_line(&self, name: &str, flow: &mut Flow) {
        if (name == "br" || is_among(BLOCKS, name)) && !flow.words().is_empty() {
            flow.words().glue(if name == "br" { " " } else { "\n" });
        }
    }

    /// `<p>`, `<li>` and the parts of a table need no end tag.
    fn end_implied(&mut self, name: &str, flow: &mut Flow) {
        let (ended, bounds) = match name {
            "li" => ("li", "ul ol"),
            "dt" | "dd" => ("dt dd", "dl"),
            "td" | "th" => ("td th", "table"),
            "tr" => ("tr", "table"),
            "tbody" | "tfoot" => ("thead tbody", "table"),
            "option" => ("option", "select"),
            _ if is_among(BLOCKS, name) => ("p", BLOCKS),
            _ => return,
        };
        let mut innermost = self.open.iter().rev().take(IMPLIED_REACH);
        let found =
            innermost.find(|open| is_among(ended, &open.name) || is_among(bounds, &open.name));
        if let Some(open) = found.filter(|open| is_among(ended, &open.name)) {
            self.end(&open.name.clone(), flow);
        }
    }

    fn end(&mut self, name: &str, flow: &mut Flow) {
        // An inline element's end tag does not end a table that it was left open around.
        let is_block = is_among(BLOCKS, name);
        let mut innermost = self.open.iter().rev().take(IMPLIED_REACH);
        let stop = innermost.find(|open| open.name == name || open.name == "table");
        if !self.is_inside(name) || (!is_block && stop.is_some_and(|open| open.name != name)) {
            return;
        }
        while self.pop(flow).is_some_and(|ended| ended != name) {}
    }

    fn pop(&mut self, flow: &mut Flow) -> Option<String> {
        let element = self.open.pop()?;
        self.counts
            .entry(element.name.clone())
            .and_modify(|count| *count -= 1);
        let name = element.name.as_str();
        if self.is_inline {
            self.part_line(name, flow);
        } else if !self.is_hidden {
            if is_among(BLOCKS, name) {
                flow.end_line();
            }
            match name {
                "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => flow.heading = None,
                "ul" | "ol" => flow.depth = flow.depth.saturating_sub(1),
                "li" | "option" => self.marker = None,
                "table" => flow.end_table(),
                _ => {}
            }
            if let Some((start, target)) = &element.link {
                flow.link_from(*start, target);
            }
        }
        (self.is_hidden, flow.is_bold, flow.script) =
            (element.was_hidden, element.was_bold, element.script);
        Some(element.name)
    }
}

#[cfg(test)]
mod tests {
    use super::without_tags;
    use crate::structure::assert_sketches;

    #[test]
    fn a_page_says_what_a_browser_shows() {
        assert_sketches(&[
            (
                "<p>门票<s>80元</s><x-price>4</x-price>0元，限10<sup>3</sup>张。<p hidden>内部<p>周一闭馆。",
                "门票40元，限10³张。\n周一闭馆。",
            ),
            (
                "<h2>步骤</h2><ol start=3><li><p>断电。<li>开盖。</ol>",
                "#步骤\n <3>断电。\n <4>开盖。",
            ),
            (
                "<div>A&amp;B<script>a<b</script><img src=a.png>。</div>",
                "A&B。\n!pictures",
            ),
            (
                "<p><input type=checkbox checked>自提 <input type=checkbox>快递",
                "☑自提 ☐快递",
            ),
        ]);
    }

    #[test]
    fn tags_in_a_sentence_go_and_signs_stay() {
        let shown = |text| without_tags(text).map(|words| words.text);
        assert_eq!(
            shown("全长<b>680米</b>，<del>免费</del>坡度<5°。").unwrap(),
            "全长680米，坡度<5°。"
        );
        assert_eq!(shown("若a<b and c>d，则List<String>为空"), None);
    }
}
