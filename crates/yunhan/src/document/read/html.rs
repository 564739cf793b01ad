//! HTML.

use ego_tree::iter::Edge;
use scraper::{Html, Node};

use super::{Document, grid::Writer};

const UNSEEN: [&str; 7] = ["script", "style", "head", "template", "noscript", "svg", "rt"];
const INLINE: [&str; 22] = [
    "a", "b", "i", "u", "s", "em", "strong", "span", "font", "sub", "sup", "small", "big", "code", "mark", "abbr",
    "time", "ins", "label", "ruby", "img", "wbr",
];

pub(super) fn read(markup: &str) -> Document {
    let (mut writer, mut hidden, mut pictures) = (Writer::default(), 0, 0);
    for edge in Html::parse_document(markup).tree.root().traverse() {
        let (Edge::Open(node) | Edge::Close(node)) = edge;
        let opens = matches!(edge, Edge::Open(_));
        match node.value() {
            Node::Text(text) if opens && hidden == 0 => writer.write(text),
            Node::Element(element)
                if UNSEEN.contains(&element.name()) || element.name() == "del" || element.attr("hidden").is_some() =>
            {
                hidden += if opens { 1 } else { -1 }
            }
            Node::Element(element) if hidden == 0 => {
                let span = |name| element.attr(name).and_then(|count| count.parse().ok()).unwrap_or(1).max(1);
                pictures += usize::from(
                    opens && ["img", "iframe", "video", "audio", "object", "canvas"].contains(&element.name()),
                );
                match (element.name(), opens) {
                    ("td" | "th", true) => writer.start_cell(),
                    ("td" | "th", false) => writer.end_cell(span("colspan"), span("rowspan")),
                    ("tr", false) => writer.end_row(),
                    ("table", false) => writer.end_table(),
                    (name, _) if INLINE.contains(&name) => {}
                    (name, _) => {
                        writer.end_block();
                        match name.as_bytes() {
                            [b'h', level @ b'1'..=b'6'] if opens => {
                                writer.write(&format!("{} ", "#".repeat(usize::from(level - b'0'))))
                            }
                            b"li" if opens => writer.write("- "),
                            _ => {}
                        }
                    }
                }
            }
            _ => {}
        }
    }
    let mut document = Document { text: writer.finish(), skipped: Vec::new() };
    document.note(pictures, "pictures and embedded media");
    document
}
