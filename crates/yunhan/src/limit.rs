//! The sizes past which input is refused.

use crate::error::{Error, ErrorKind, Result};

/// Characters in one side of a pair.
pub const SIDE: usize = 200_000;
/// Characters in a document.
pub const DOCUMENT: usize = 5_000_000;
/// Bytes in a .docx or .xlsx file once it is unpacked.
pub const UNPACKED: u64 = 500_000_000;
/// Elements and stretches of text in one part of a .docx file. A document of the greatest length has about a third as many.
pub const XML_NODES: u32 = 12_000_000;
/// Levels of elements within elements in a .docx file.
pub const XML_DEPTH: usize = 256;
/// Bytes in one request to the service, and in one row of a file.
pub const REQUEST: usize = 16 << 20;

pub(crate) fn check(text: &str, most: usize, what: &str) -> Result<()> {
    if text.len() > most && text.chars().nth(most).is_some() {
        return Err(Error::new(
            ErrorKind::Limit,
            format_args!("{what} may have at most {most} characters; divide it"),
        ));
    }
    Ok(())
}
