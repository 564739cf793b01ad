//! The zip archives that .docx and .xlsx files are.

use std::io::{self, Cursor, Read};

use crate::error::{Error, ErrorKind, Result};
use crate::limit;

fn damaged(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::unreadable(error).at("this file is damaged or cut short")
}

/// Refuses a zip file that unpacks to more than the limit, whatever sizes it declares.
pub(crate) fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut total = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        total += match entry.size() > limit::UNPACKED {
            true => limit::UNPACKED + 1,
            false => {
                io::copy(&mut entry.take(limit::UNPACKED + 1), &mut io::sink()).map_err(damaged)?
            }
        };
        if total > limit::UNPACKED {
            return Err(Error::new(
                ErrorKind::Limit,
                format_args!(
                    "a .docx or .xlsx file may unpack to at most {} MB; divide it",
                    limit::UNPACKED / 1_000_000
                ),
            ));
        }
    }
    Ok(())
}

/// The checksums of the entries whose names are `wanted`.
pub(crate) fn checksums(bytes: &[u8], wanted: impl Fn(&str) -> bool) -> Vec<u32> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else {
        return Vec::new();
    };
    let count = archive.len();
    let checksum = |index| {
        let entry = archive.by_index_raw(index).ok()?;
        wanted(&entry.name().ok()?).then(|| entry.crc32())
    };
    (0..count).filter_map(checksum).collect()
}
