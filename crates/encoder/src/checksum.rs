//! The two checksums that the hub gives: SHA-256 of a large file, and Git's id of a small one.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha1::Sha1;
use sha2::{Digest, Sha256};

/// In hexadecimal digits.
pub(crate) const GIT_ID: usize = 40;
pub(crate) const SHA256: usize = 64;

fn digest<Hasher: Digest>(mut source: impl Read) -> io::Result<String> {
    let (mut hasher, mut buffer) = (Hasher::new(), vec![0; 1 << 20]);
    while let count @ 1.. = source.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    Ok(hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}

pub(crate) fn sha256(source: impl Read) -> io::Result<String> {
    digest::<Sha256>(source)
}

/// Whether the file has the `expected` checksum, which is of either kind.
pub(crate) fn matches(path: &Path, expected: &str) -> io::Result<bool> {
    let file = File::open(path)?;
    let found = match expected.len() {
        GIT_ID => digest::<Sha1>(
            format!("blob {}\0", file.metadata()?.len())
                .as_bytes()
                .chain(file),
        )?,
        _ => sha256(file)?,
    };
    Ok(found.eq_ignore_ascii_case(expected))
}
