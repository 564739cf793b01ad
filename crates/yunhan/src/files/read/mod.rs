//! Reads documents as text in which headings begin with `#` and table rows are written as in Markdown.

mod docx;
mod grid;
mod html;
mod pdf;

use std::{fs::File, io::Read, path::Path};

use crate::error::{Error, ErrorKind, Result};
use crate::limit;
use crate::text::decode;

/// The text of a file. Spans in a check or a diff count within [`text`](Self::text), which for plain text and
/// Markdown is the file's own.
///
/// ```
/// let document = yunhan::document::Document::from_bytes("<h1>通知</h1><p>周一闭馆。<img src=a>".as_bytes(), "a.html")?;
/// assert_eq!((document.text.as_str(), document.skipped.len()), ("# 通知\n周一闭馆。\n", 1));
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// What could be read.
    pub text: String,
    /// What could not: pictures, pages with no text layer.
    pub skipped: Vec<String>,
}

impl Document {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let read = || {
            let mut input: Box<dyn Read> = if path == Path::new("-") {
                Box::new(std::io::stdin())
            } else {
                Box::new(File::open(path)?)
            };
            let mut bytes = Vec::new();
            input.by_ref().take(1024).read_to_end(&mut bytes)?;
            let most = if matches!(Format::of(&bytes, &path.to_string_lossy()), Format::Text) {
                4 * limit::DOCUMENT as u64
            } else {
                limit::UNPACKED
            };
            input.take(most).read_to_end(&mut bytes)?;
            if bytes.len() as u64 > most {
                return Err(Error::new(
                    ErrorKind::Limit,
                    format_args!(
                        "a document may have at most {} characters; divide it",
                        limit::DOCUMENT
                    ),
                ));
            }
            Ok(bytes)
        };
        Self::from_bytes(
            &read().map_err(|error| error.at(path.display()))?,
            &path.to_string_lossy(),
        )
    }

    /// Reads plain text, Markdown, HTML, .docx or PDF. The file's `name` is for messages, and to tell HTML fragments.
    pub fn from_bytes(bytes: &[u8], name: &str) -> Result<Self> {
        let document = match Format::of(bytes, name) {
            Format::Text => decode(bytes).map(|text| Self {
                text,
                skipped: Vec::new(),
            }),
            Format::Html => decode(bytes).map(|markup| html::read(&markup)),
            Format::Docx => docx::read(bytes),
            Format::Pdf => pdf::read(bytes),
            Format::OldWord => Err(Error::input(
                "this is an old .doc, an RTF or a password-protected file; save it as plain .docx",
            )),
        };
        document
            .and_then(|document| {
                limit::check(&document.text, limit::DOCUMENT, "a document").map(|()| document)
            })
            .map_err(|error| error.at(name))
    }

    fn note(&mut self, count: usize, what: &str) {
        self.skipped
            .extend((count > 0).then(|| format!("{what}: {count}")));
    }
}

enum Format {
    Text,
    Html,
    Docx,
    Pdf,
    OldWord,
}

impl Format {
    fn of(bytes: &[u8], name: &str) -> Self {
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(256)])
            .trim_start_matches('\u{feff}')
            .trim_start()
            .to_lowercase();
        match bytes {
            [b'P', b'K', 3, 4, ..] => Self::Docx,
            [0xd0, 0xcf, 0x11, 0xe0, ..] | [b'{', b'\\', b'r', b't', b'f', ..] => Self::OldWord,
            _ if head.starts_with("%pdf-") => Self::Pdf,
            _ if head.starts_with("<!doctype html") || head.starts_with("<html") => Self::Html,
            _ if [".html", ".htm", ".xhtml"]
                .iter()
                .any(|ending| name.to_lowercase().ends_with(ending)) =>
            {
                Self::Html
            }
            _ => Self::Text,
        }
    }
}
