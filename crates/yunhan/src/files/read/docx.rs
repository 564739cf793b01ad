//! Word's .docx, with tracked changes as accepted and without what is struck out.

use std::io::{BufRead, BufReader, Cursor};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Document, grid::Writer};
use crate::error::{Error, Result};
use crate::files::zipped::check_unpacked_size;

/// What a change took away, the properties that it replaced, and the copy of a text box that old readers get.
const UNSEEN: [&str; 6] = [
    "del",
    "moveFrom",
    "pPrChange",
    "tcPrChange",
    "Fallback",
    "rt",
];

pub(super) fn read(bytes: &[u8]) -> Result<Document> {
    check_unpacked_size(bytes)?;
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(Error::unreadable)?;
    let (mut writer, mut pictures) = (Writer::default(), 0);
    for name in [
        "word/document.xml",
        "word/footnotes.xml",
        "word/endnotes.xml",
    ] {
        match archive.by_name(name) {
            Ok(part) => {
                pictures += read_part(BufReader::new(part), &mut writer)
                    .map_err(|error| Error::unreadable(error).at("this .docx is damaged"))?
            }
            Err(_) if name == "word/document.xml" => {
                return Err(Error::input(
                    "this zip file is not a Word document; save it as .docx, PDF, HTML or text",
                ));
            }
            Err(_) => {}
        }
    }
    let count = |prefixes: &[&str]| {
        archive
            .file_names()
            .flatten()
            .filter(|name| prefixes.iter().any(|prefix| name.starts_with(prefix)))
            .count()
    };
    let mut document = Document {
        text: writer.finish(),
        skipped: Vec::new(),
    };
    document.note(pictures, "pictures and embedded objects");
    document.note(
        count(&["word/header", "word/footer", "word/comments.xml"]),
        "page headers, footers and comment lists",
    );
    Ok(document)
}

fn value(element: &BytesStart) -> Option<String> {
    element
        .attributes()
        .flatten()
        .find(|attribute| attribute.key.local_name().as_ref() == "val")
        .map(|attribute| attribute.value.into_owned())
}

/// Returns how many pictures it passed over.
fn read_part(part: impl BufRead, writer: &mut Writer) -> Result<usize, quick_xml::Error> {
    let (mut reader, mut buffer) = (Reader::from_reader(part), Vec::new());
    let (mut hidden, mut pictures, mut in_text, mut merges) = (0, 0, false, Vec::new());
    let (mut is_struck, mut is_raised) = (false, false);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) if UNSEEN.contains(&element.local_name().as_ref()) => hidden += 1,
            Event::End(element) if UNSEEN.contains(&element.local_name().as_ref()) => hidden -= 1,
            Event::Eof => return Ok(pictures),
            _ if hidden > 0 => {}
            Event::Text(text) if in_text => writer.write(&text),
            Event::GeneralRef(name) if in_text => {
                writer.write(&html_escape::decode_html_entities(&format!("&{};", &*name)))
            }
            Event::Start(element) if element.local_name().as_ref() == "t" => {
                in_text = !is_struck;
                if in_text && is_raised {
                    writer.raise();
                }
            }
            Event::Start(element) | Event::Empty(element) => {
                match (element.local_name().as_ref(), merges.last_mut()) {
                    ("tc", _) => {
                        writer.start_cell();
                        merges.push((1, 1));
                    }
                    ("gridSpan", Some((columns, _))) => {
                        *columns = value(&element)
                            .and_then(|count| count.parse().ok())
                            .unwrap_or(1)
                    }
                    ("vMerge", Some((_, rows))) => {
                        *rows = usize::from(value(&element).as_deref() == Some("restart"))
                    }
                    ("pStyle", None) => {
                        // Chinese Word names its heading styles by their number alone.
                        let style = value(&element)
                            .unwrap_or_default()
                            .to_lowercase()
                            .replace("title", "1");
                        let level = style
                            .trim_start_matches("heading")
                            .parse::<usize>()
                            .ok()
                            .filter(|level| (1..=6).contains(level));
                        level
                            .into_iter()
                            .for_each(|level| writer.write(&format!("{} ", "#".repeat(level))));
                    }
                    ("r", _) => (is_struck, is_raised) = (false, false),
                    ("strike" | "dstrike", _) => {
                        is_struck |=
                            !matches!(value(&element).as_deref(), Some("0" | "false" | "off"))
                    }
                    ("vertAlign", _) => {
                        is_raised = value(&element).as_deref() == Some("superscript")
                    }
                    ("tab", _) => writer.write(" "),
                    ("br" | "cr", _) => writer.end_block(),
                    ("drawing" | "pict" | "object", _) => pictures += 1,
                    _ => {}
                }
            }
            Event::End(element) => match element.local_name().as_ref() {
                "t" => in_text = false,
                "p" => writer.end_block(),
                "tc" => merges
                    .pop()
                    .into_iter()
                    .for_each(|(columns, rows)| writer.end_cell(columns, rows)),
                "tr" => writer.end_row(),
                "tbl" => writer.end_table(),
                _ => {}
            },
            _ => {}
        }
    }
}
