//! PDF with a text layer.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pdf_extract::{Dictionary, Object, PlainTextOutput, Stream};

use super::Document;
use crate::error::{Error, Result};
use crate::limit;
use crate::text::is_han;

/// A map from two-byte codes to the same code points.
const UCS2: &str = "begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange \
                    2 beginbfrange <0000> <D7FF> <0000> <E000> <FFFD> <E000> endbfrange endcmap";

pub(super) fn read(bytes: &[u8]) -> Result<Document> {
    // The library panics on what it does not support, such as the older Chinese font encodings.
    let loaded = catch_unwind(|| pdf_extract::Document::load_mem(bytes))
        .ok()
        .and_then(|loaded| loaded.ok());
    let mut pdf = loaded
        .ok_or_else(|| Error::input("this PDF is damaged, cut short or protected by a password"))?;
    map_unicode_fonts(&mut pdf);
    let (mut text, mut unread) = (String::new(), Vec::new());
    for &number in pdf.get_pages().keys() {
        let mut page = String::new();
        let extracted = catch_unwind(AssertUnwindSafe(|| {
            pdf_extract::output_doc_page(&pdf, &mut PlainTextOutput::new(&mut page), number)
        }));
        match extracted.is_ok_and(|result| result.is_ok()) && page.contains(char::is_alphanumeric) {
            true => text.extend([page.as_str(), "\n"]),
            false => unread.push(number.to_string()),
        }
        limit::check(&text, 2 * limit::DOCUMENT, "a document")?;
    }
    if text.is_empty() {
        return Err(Error::input(
            "this PDF has no text layer that can be read; if it is scanned, run OCR on it first",
        ));
    }
    let skipped = (!unread.is_empty())
        .then(|| format!("pages with no readable text layer: {}", unread.join(", ")));
    Ok(Document {
        text: unwrapped(&text),
        skipped: skipped.into_iter().collect(),
    })
}

/// Fonts such as STSong-Light are addressed by code point, which the library reads only through a ToUnicode map.
fn map_unicode_fonts(pdf: &mut pdf_extract::Document) {
    let map = pdf.add_object(Stream::new(Dictionary::new(), UCS2.into()));
    for font in pdf
        .objects
        .values_mut()
        .filter_map(|object| object.as_dict_mut().ok())
    {
        if font
            .get(b"Encoding")
            .and_then(Object::as_name)
            .is_ok_and(|name| {
                name.starts_with(b"Uni") && !name.windows(4).any(|part| part == b"UTF8")
            })
        {
            font.set("Encoding", Object::Name("Identity-H".into()));
            font.set("ToUnicode", map);
        }
    }
}

/// Joins the lines that only the page's width broke, and closes the gaps that justified type leaves between characters.
fn unwrapped(text: &str) -> String {
    let width = |line: &str| {
        line.chars()
            .map(|c| if c.is_ascii() { 1 } else { 2 })
            .sum::<usize>()
    };
    let lines: Vec<String> = text
        .lines()
        .map(|line| closed_up(line.trim()))
        .filter(|line| !line.is_empty())
        .collect();
    let mut widths: Vec<usize> = lines.iter().map(|line| width(line)).collect();
    widths.sort_unstable();
    let full = widths[widths.len() * 9 / 10].max(36) * 85 / 100;
    let ending =
        |line: &String| match width(line) >= full && !line.ends_with(['。', '！', '？', '：']) {
            true if line.ends_with(|c: char| c.is_ascii_alphabetic()) => " ",
            true => "",
            false => "\n",
        };
    lines
        .iter()
        .flat_map(|line| [line.as_str(), ending(line)])
        .collect()
}

fn closed_up(line: &str) -> String {
    let is_spaced_out = line
        .split(' ')
        .filter(|part| part.chars().count() == 1 && part.contains(is_han))
        .count()
        * 2
        > line.split(' ').count();
    if is_spaced_out {
        line.replace(' ', "")
    } else {
        line.to_owned()
    }
}
