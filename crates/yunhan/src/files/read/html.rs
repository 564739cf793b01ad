//! HTML.

use ego_tree::iter::Edge;
use scraper::{Html, Node, node::Element};

use super::{Document, grid::Writer};

const UNSEEN: [&str; 10] = [
    "script", "style", "head", "template", "noscript", "svg", "rt", "del", "s", "strike",
];
const INLINE: [&str; 21] = [
    "a", "b", "i", "u", "em", "strong", "span", "font", "sub", "sup", "small", "big", "code",
    "mark", "abbr", "time", "ins", "label", "ruby", "img", "wbr",
];

fn is_unseen(element: &Element) -> bool {
    let style = element
        .attr("style")
        .unwrap_or_default()
        .to_lowercase()
        .replace(' ', "");
    UNSEEN.contains(&element.name())
        || element.attr("hidden").is_some()
        || ["display:none", "visibility:hidden", "line-through"]
            .iter()
            .any(|rule| style.contains(rule))
}

pub(super) fn read(markup: &str) -> Document {
    let (mut writer, mut hidden, mut pictures) = (Writer::default(), 0, 0);
    for edge in Html::parse_document(markup).tree.root().traverse() {
        let (Edge::Open(node) | Edge::Close(node)) = edge;
        let opens = matches!(edge, Edge::Open(_));
        match node.value() {
            Node::Text(text) if opens && hidden == 0 => writer.write(text),
            Node::Element(element) if is_unseen(element) => hidden += if opens { 1 } else { -1 },
            Node::Element(element) if hidden == 0 => {
                let span = |name| {
                    element
                        .attr(name)
                        .and_then(|count| count.parse().ok())
                        .unwrap_or(1)
                        .max(1)
                };
                pictures += usize::from(
                    opens
                        && ["img", "iframe", "video", "audio", "object", "canvas"]
                            .contains(&element.name()),
                );
                match (element.name(), opens) {
                    ("td" | "th", true) => writer.start_cell(),
                    ("td" | "th", false) => writer.end_cell(span("colspan"), span("rowspan")),
                    ("tr", false) => writer.end_row(),
                    ("table", false) => writer.end_table(),
                    ("sup", true) => writer.raise(),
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
    let mut document = Document {
        text: writer.finish(),
        skipped: Vec::new(),
    };
    document.note(pictures, "pictures and embedded media");
    document
}
