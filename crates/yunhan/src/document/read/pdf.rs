//! PDF with a text layer.

use super::Document;
use crate::{Error, Result};

pub(super) fn read(_bytes: &[u8]) -> Result<Document> {
    Err(Error::input("pdf"))
}
