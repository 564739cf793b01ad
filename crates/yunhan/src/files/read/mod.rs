//! Reads files as documents. Each reader turns a parser's events into the pieces of the document model.

mod decimal;
mod docx;
mod pdf;
#[cfg(test)]
mod round_trip;
mod sheets;
mod symbol;

use std::{fs::File, io::Read, path::Path};

use crate::error::{Error, ErrorKind, Result};
use crate::limit;
use crate::structure::{self, Piece, Structure};
use crate::text::decode;

/// The name of the note that a page's header or footer is read as.
const MARGINS: &str = "页眉页脚";

/// The text of a file. Spans in a check or a diff count within [`text`](Self::text). For plain text, Markdown and
/// JSON it is the file's own. For the rest it is Markdown that holds the file's headings, lists, tables and notes,
/// and marks the place of whatever was not read.
///
/// ```
/// let document = yunhan::document::Document::from_bytes("<h1>通知</h1><p>周一闭馆。<img src=a>".as_bytes(), "a.html")?;
/// assert!(document.text.starts_with("# 通知\n周一闭馆。\n"));
/// assert_eq!(document.skipped, ["pictures: 1"]);
/// # Ok::<(), yunhan::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// What could be read.
    pub text: String,
    /// What could not, or was set aside: pictures, pages with no text layer, comments.
    pub skipped: Vec<String>,
}

impl Document {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.to_string_lossy();
        let bytes = read_bounded(path).map_err(|error| error.at(&name))?;
        Self::from_bytes(&bytes, &name)
    }

    /// Reads plain text, Markdown, JSON, HTML, CSV, .xlsx, .docx or PDF. The file's `name` is for messages, and
    /// tells CSV and fragments of HTML from plain text.
    pub fn from_bytes(bytes: &[u8], name: &str) -> Result<Self> {
        let read = || {
            let text = text(bytes, Format::of(bytes, name))?;
            limit::check(&text, limit::DOCUMENT, "a document")?;
            let may_skip = text.contains("![") || text.contains('<');
            let skipped = may_skip.then(|| Structure::parse(&text).skipped());
            Ok(Self {
                text,
                skipped: skipped.unwrap_or_default(),
            })
        };
        read().map_err(|error: Error| error.at(name))
    }
}

/// Stops at the most that a file of its format can be.
fn read_bounded(path: &Path) -> Result<Vec<u8>> {
    /// Enough bytes to tell a format by.
    const HEAD: u64 = 1024;
    let mut input: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(std::io::stdin()),
        false => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    input.by_ref().take(HEAD).read_to_end(&mut bytes)?;
    let most = match Format::of(&bytes, &path.to_string_lossy()) {
        Format::Text | Format::Delimited => 4 * limit::DOCUMENT as u64,
        _ => limit::UNPACKED,
    };
    input.take(most).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        Err(too_long())
    } else {
        Ok(bytes)
    }
}

fn too_long() -> Error {
    let message = format_args!(
        "a document may have at most {} characters; divide it",
        limit::DOCUMENT
    );
    Error::new(ErrorKind::Limit, message)
}

fn text(bytes: &[u8], format: Format) -> Result<String> {
    let pieces: Vec<Piece> = match format {
        Format::Text => return decode(bytes),
        Format::Html => structure::read_html(&decode(bytes)?),
        Format::Delimited => sheets::read_delimited(&decode(bytes)?)?,
        Format::Zip => docx::read(bytes, 0)?.map_or_else(|| sheets::read_workbook(bytes), Ok)?,
        Format::Pdf => pdf::read(bytes)?,
        Format::OldOffice => {
            return Err(Error::input(
                "this is an old .doc or .xls, an RTF or a password-protected file; save it as plain .docx or .xlsx",
            ));
        }
        Format::Picture => {
            return Err(Error::input(
                "this is a picture, which has no text to read; run OCR on it first",
            ));
        }
    };
    Ok(structure::write(pieces))
}

#[derive(Clone, Copy)]
enum Format {
    Text,
    Html,
    Delimited,
    /// .docx or .xlsx.
    Zip,
    Pdf,
    OldOffice,
    Picture,
}

impl Format {
    fn of(bytes: &[u8], name: &str) -> Self {
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
        let head = head
            .trim_start_matches('\u{feff}')
            .trim_start()
            .to_lowercase();
        let extension = Path::new(name)
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        match bytes {
            [b'P', b'K', 3, 4, ..] => Self::Zip,
            [0xd0, 0xcf, 0x11, 0xe0, ..] | [b'{', b'\\', b'r', b't', b'f', ..] => Self::OldOffice,
            // PNG, JPEG, GIF, TIFF in either byte order, BMP, WebP and HEIF.
            [0x89, b'P', b'N', b'G', ..]
            | [0xff, 0xd8, 0xff, ..]
            | [b'G', b'I', b'F', b'8', _, b'a', ..]
            | [b'I', b'I', 42, 0, ..]
            | [b'M', b'M', 0, 42, ..]
            | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]
            | [_, _, _, _, _, _, _, _, b'W', b'E', b'B', b'P', ..]
            | [0, 0, 0, _, b'f', b't', b'y', b'p', ..] => Self::Picture,
            _ if head.starts_with("%pdf-") => Self::Pdf,
            _ if head.starts_with("<!doctype html") || head.starts_with("<html") => Self::Html,
            _ => match extension.as_str() {
                "html" | "htm" | "xhtml" => Self::Html,
                "csv" | "tsv" => Self::Delimited,
                "svg" => Self::Picture,
                _ => Self::Text,
            },
        }
    }
}
